//! Defines tracks, which say in one way for every board what lies ahead of a square.

use super::{Direction, Kind, Reach, RulesOfPlay, Side, Square};

/// A track is the way from one square along one line, in one sense.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    /// A track has the direction of its first step, as its side sees that.
    pub direction: Direction,
    /// Lists the squares to the end of the line, the nearest first. There is at least one.
    pub ahead: Vec<Square>,
    /// Lists the squares of the same line in the other sense.
    pub behind: Vec<Square>,
}

impl RulesOfPlay {
    /// Lists every track that leaves `from`.
    pub fn tracks(&self, side: Side, from: Square) -> Vec<Track> {
        let track = |direction: Direction| Track {
            direction,
            ahead: self.board.ray(from, side, direction).collect(),
            behind: self.board.ray(from, side, direction.reverse()).collect(),
        };
        let tracks = Direction::all().map(track);
        tracks.filter(|it| !it.ahead.is_empty()).collect()
    }

    /// Lists where a piece on `from` can move to on an empty board.
    pub fn moves_from(&self, side: Side, kind: Kind, from: Square) -> Vec<Square> {
        let moves = self.piece(side, kind).moves;
        let mut ends = Vec::new();
        for track in self.tracks(side, from) {
            match moves.reach(track.direction) {
                Some(Reach::Flying) => ends.extend(track.ahead),
                Some(Reach::Step | Reach::InLine) => ends.push(track.ahead[0]),
                None => {}
            }
        }
        ends
    }
}
