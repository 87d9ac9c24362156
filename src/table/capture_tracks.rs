//! Compiles one piece's captures to tracks, which are found by where they start and land.

use super::{Bitboard, Layout, Turns};
use crate::rules::{
    Direction, Kind, Landing, Manner, PieceRules, RulesOfPlay, Side, Stride, Takes, Track,
};

/// Holds the captures of one side's men, or of its kings.
#[derive(Debug)]
pub(crate) struct CaptureTracks<const N: usize> {
    /// Holds the captures that have one victim and one landing square, in the order of their starts
    /// and then of their landings.
    short: Vec<CaptureTrack<N>>,
    /// Holds where in `short` those of each start and landing begin and end.
    ranges: Vec<[u16; 2]>,
    /// Has one entry for each bit.
    squares: Vec<CaptureSquare<N>>,
    /// Says whether two short captures with the same start and landing follow different lines.
    pub has_twins: bool,
    pub flies: bool,
    /// Says whether one jump can offer several landing squares.
    pub lands_far: bool,
}

/// Holds the captures that start or land on one square.
#[derive(Clone, Debug, Default)]
pub(crate) struct CaptureSquare<const N: usize> {
    /// Holds where the short captures from here land.
    pub landings: Bitboard<N>,
    /// Holds where the short captures that land here start.
    pub takeoffs: Bitboard<N>,
    pub flights: Vec<CaptureTrack<N>>,
}

/// A capture track is one way in which a piece on `from` may take another.
#[derive(Clone, Debug)]
pub(crate) struct CaptureTrack<const N: usize> {
    pub from: u8,
    pub direction: Direction,
    /// Holds the manner of a capture by a step.
    pub manner: Option<Manner>,
    /// A flight may find its victim, and so its landing, further ahead than these.
    pub victim: u8,
    pub landing: u8,
    /// Lists the squares beyond the victim whose pieces are taken with it, as far as they form a
    /// line.
    pub line: Vec<u8>,
    /// Lists the squares that the piece passes or lands on, the nearest first.
    pub ahead: Vec<u8>,
    /// A piece that goes straight on along this track has come from this square.
    before: Option<u8>,
    /// Holds the landings of the short captures that may follow this one, if it is short too.
    pub onward: Bitboard<N>,
}

impl<const N: usize> CaptureTracks<N> {
    pub(super) fn new(
        rules: &RulesOfPlay,
        layout: &Layout,
        turns: Turns,
        side: Side,
        kind: Kind,
    ) -> Self {
        let piece = rules.piece(side, kind);
        let mut all = Self {
            short: Vec::new(),
            ranges: vec![[0; 2]; layout.bits_used().pow(2)],
            squares: vec![CaptureSquare::default(); layout.bits_used()],
            has_twins: false,
            flies: piece.captures.flies(),
            lands_far: piece.captures.flies() && piece.landing != Landing::Behind,
        };
        for square in rules.board.squares() {
            for track in rules.tracks(side, square, piece.captures) {
                all.add(&piece, layout, layout.bit(square), &track);
            }
        }
        all.index_short_captures();
        all.find_onward_landings(turns);
        all
    }

    /// Adds the captures that `piece` has along one track.
    fn add(&mut self, piece: &PieceRules, layout: &Layout, from: u8, track: &Track) {
        let [ahead, behind] = [&track.ahead, &track.behind].map(|it| layout.bits(it));
        let capture = |victim, landing, passes: &[u8]| CaptureTrack {
            from,
            direction: track.direction,
            manner: None,
            victim,
            landing,
            line: Vec::new(),
            ahead: passes.to_vec(),
            before: behind.first().copied(),
            onward: Bitboard::none(),
        };
        if let [victim, landing, ..] = ahead[..] {
            let flights = &mut self.squares[usize::from(from)].flights;
            match piece.captures.stride(track.direction) {
                Some(Stride::Flying) => flights.push(capture(victim, landing, &ahead)),
                Some(_) => self.short.push(capture(victim, landing, &ahead[..2])),
                None => {}
            }
        }
        for (manner, victims) in [
            (Manner::Approaching, &ahead[1..]),
            (Manner::Withdrawing, &behind[..]),
        ] {
            if let [victim, ref line @ ..] = *victims
                && piece.captures.has(manner, track.direction)
            {
                self.short.push(CaptureTrack {
                    manner: Some(manner),
                    line: match piece.takes {
                        Takes::One => Vec::new(),
                        Takes::Line => line.to_vec(),
                    },
                    ..capture(victim, ahead[0], &ahead[..1])
                });
            }
        }
    }

    fn index_short_captures(&mut self) {
        self.short.sort_by_key(|it| (it.from, it.landing));
        let mut start = 0;
        let have_same_ends = |one: &CaptureTrack<N>, next: &CaptureTrack<N>| {
            (one.from, one.landing) == (next.from, next.landing)
        };
        for run in self.short.chunk_by(have_same_ends) {
            let (from, landing, end) = (run[0].from, run[0].landing, start + run.len() as u16);
            self.ranges[usize::from(from) * self.squares.len() + usize::from(landing)] =
                [start, end];
            self.squares[usize::from(from)].landings |= Bitboard::bit(landing);
            self.squares[usize::from(landing)].takeoffs |= Bitboard::bit(from);
            self.has_twins |= run.iter().any(|it| it.ahead[0] != run[0].ahead[0]);
            start = end;
        }
    }

    fn find_onward_landings(&mut self, turns: Turns) {
        for index in 0..self.short.len() {
            let at = self.short[index].landing;
            let came_from = self.short[index].square_before(at);
            let may_follow = |&landing: &u8| {
                let mut next = self.between(at, landing).iter();
                next.any(|it| it.may_follow(came_from, turns))
            };
            self.short[index].onward = self.at(at).landings.bits().filter(may_follow).collect();
        }
    }

    #[inline(always)]
    pub fn at(&self, bit: u8) -> &CaptureSquare<N> {
        &self.squares[usize::from(bit)]
    }

    /// Lists the short captures from one square to another.
    #[inline(always)]
    pub fn between(&self, from: u8, landing: u8) -> &[CaptureTrack<N>] {
        let [start, end] =
            self.ranges[usize::from(from) * self.squares.len() + usize::from(landing)];
        &self.short[start.into()..end.into()]
    }

    /// Gives those of `pieces` that may have a capture. It is quick, and errs towards more.
    #[inline(always)]
    pub fn candidates(&self, pieces: Bitboard<N>, empty: Bitboard<N>) -> Bitboard<N> {
        if self.flies {
            return pieces;
        }
        let mut candidates = Bitboard::none();
        if self.short.is_empty() {
            return candidates;
        }
        if empty.len() < 2 * pieces.len() {
            for landing in empty.bits() {
                candidates |= self.at(landing).takeoffs;
            }
            return candidates & pieces;
        }
        pieces
    }
}

impl<const N: usize> CaptureTrack<N> {
    /// Says whether a piece that has just landed on `from`, by way of `came_from`, may go on so.
    #[inline(always)]
    pub fn may_follow(&self, came_from: u8, turns: Turns) -> bool {
        if self.before == Some(came_from) {
            turns.straight_on
        } else if self.ahead[0] == came_from {
            turns.back
        } else {
            turns.aside
        }
    }

    /// Gives the nearest square on which the piece can land when it takes `victim`.
    pub fn square_behind(&self, victim: u8) -> u8 {
        let mut from_victim = self.ahead.iter().skip_while(|&&it| it != victim);
        from_victim.nth(1).copied().unwrap_or(self.landing)
    }

    /// Gives the square that the piece passes last before it lands on `landing`.
    #[inline(always)]
    pub fn square_before(&self, landing: u8) -> u8 {
        let mut before = self.from;
        for &square in &self.ahead {
            if square == landing {
                break;
            }
            before = square;
        }
        before
    }
}
