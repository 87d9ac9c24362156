//! Defines tracks, which say in one way for every board what lies ahead of a square.

use super::{Direction, Directions, Kind, Line, Manner, Range, RulesOfPlay, Side, Square, Stride};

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
    /// Lists the tracks that leave `from` in one of `directions`.
    pub fn tracks(&self, side: Side, from: Square, directions: Directions) -> Vec<Track> {
        if self.board.is_drawn() && directions.in_any_way().next().is_some() {
            let mut tracks = self.drawn_tracks(side, from);
            tracks.retain(|track| directions.in_any_way().any(|it| it == track.direction));
            return tracks;
        }
        let track = |direction: Direction| Track {
            direction,
            ahead: self.board.ray(from, side, direction).collect(),
            behind: self.board.ray(from, side, direction.reverse()).collect(),
        };
        let tracks = directions.in_any_way().map(track);
        tracks.filter(|it| !it.ahead.is_empty()).collect()
    }

    fn drawn_tracks(&self, side: Side, from: Square) -> Vec<Track> {
        let sign = if side == Side::White { 1 } else { -1 };
        let track = |ahead: &[Square], behind: &[Square]| {
            let (right, up) = from.offset_to(*ahead.first()?);
            Some(Track {
                direction: Direction::of_step(sign * right, sign * up)?,
                ahead: ahead.to_vec(),
                behind: behind.to_vec(),
            })
        };
        let mut tracks = Vec::new();
        for line in &self.drawing.lines {
            if let Some([one, other]) = line.senses_from(from) {
                tracks.extend(track(&one, &other));
                tracks.extend(track(&other, &one));
            }
        }
        tracks
    }

    /// Lists the lines of a board that is played on points.
    pub fn lines(&self) -> Vec<Line> {
        if self.board.is_drawn() {
            return self.drawing.lines.clone();
        }
        let mut lines = Vec::new();
        for from in self.board.squares() {
            let tracks = self
                .tracks(Side::White, from, Directions::every())
                .into_iter();
            for track in tracks.filter(|it| it.behind.is_empty() && from < it.ahead[0]) {
                lines.push(Line {
                    points: [&[from], &track.ahead[..]].concat(),
                    is_ring: false,
                    is_curved: false,
                });
            }
        }
        lines
    }

    /// Lists where a piece on `from` can move to on an empty board, and where one hop can take it.
    pub fn moves_from(&self, side: Side, kind: Kind, from: Square) -> Vec<Square> {
        let piece = self.piece(side, kind);
        self.ends_from(side, from, piece.moves, piece.range)
    }

    /// Does as `moves_from` does, for a piece that has these `moves`.
    pub fn ends_from(
        &self,
        side: Side,
        from: Square,
        moves: Directions,
        range: Range,
    ) -> Vec<Square> {
        let mut ends = Vec::new();
        for track in self.tracks(side, from, moves) {
            match moves.stride(track.direction) {
                Some(Stride::Flying) => ends.extend(track.ahead.iter().take(range.steps())),
                Some(Stride::Step | Stride::InLine) => ends.push(track.ahead[0]),
                None => {}
            }
            if moves.has(Manner::Hopping, track.direction) {
                ends.extend(track.ahead.get(1));
            }
        }
        ends
    }
}
