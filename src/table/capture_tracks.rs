//! Compiles one piece's captures to tracks.

use std::{array, collections::BTreeMap};

use super::{Bitboard, Layout, Turns};
use crate::rules::{
    Direction, Kind, Landing, Manner, PieceRules, RulesOfPlay, Side, Stride, Takes, Track,
};

/// The short captures from one square are tested a few or many at a time. Either number is fixed, so
/// that the tests compile to vector instructions.
const FEW: usize = 4;
const MANY: usize = 16;

/// With more shapes than this, it is quicker to look at each piece than at each shape.
const MOST_SHAPES: usize = 24;

/// A track set has a bit for each of the short captures from one square, of which the limit on lines
/// allows 64.
pub(crate) type TrackSet = Bitboard<1>;

/// Holds the captures of one side's pieces of one kind.
#[derive(Debug)]
pub(crate) struct CaptureTracks<const N: usize> {
    /// Has one entry for each bit.
    squares: Vec<CaptureSquare<N>>,
    /// Has `tests_per_square` entries for each bit. They are as many for all, so that the processor
    /// can foresee the end of a loop over them.
    tests: Vec<Test<N>>,
    tests_per_square: usize,
    /// Says whether no square has more than `FEW` short captures.
    has_few: bool,
    shapes: Vec<Shape<N>>,
    pub flies: bool,
    /// Says whether one jump can offer several landing squares.
    pub lands_far: bool,
    pub takes_lines: bool,
    /// A flight has at most this many steps to its victim, and as many beyond.
    pub range: usize,
}

/// Holds the captures that start or land on one square.
#[derive(Clone, Debug, Default)]
struct CaptureSquare<const N: usize> {
    /// A short capture has one victim to look for, and one landing square.
    short: Vec<CaptureTrack>,
    flights: Vec<CaptureTrack>,
    /// Holds where the short captures that land here start.
    takeoffs: Bitboard<N>,
}

/// A test holds the victims and the landings of some short captures from one square, with the bit of
/// each in a `TrackSet`.
#[derive(Clone, Copy, Debug, Default)]
struct Test<const N: usize> {
    victims: [Bitboard<N>; MANY],
    landings: [Bitboard<N>; MANY],
    tracks: [TrackSet; MANY],
}

/// A shape is all the short captures whose victims and landings are the same numbers of bits away.
#[derive(Clone, Copy, Debug)]
struct Shape<const N: usize> {
    starts: Bitboard<N>,
    /// Holds the bits to rotate by, to bring the victim and then the landing onto the start.
    rotations: [u64; 2],
}

/// A capture track is one way in which a piece on `from` may take another.
#[derive(Clone, Debug)]
pub(crate) struct CaptureTrack {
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
    /// Holds the first squares of `line`, and then `from` for each that it lacks.
    pub line_start: [u8; 2],
    /// Lists the squares that the piece passes or lands on, the nearest first.
    pub ahead: Vec<u8>,
    /// A piece that goes straight on along this track has come from this square.
    before: Option<u8>,
    /// Holds the short captures from `landing` that the rules on turning let follow this one.
    pub onward: TrackSet,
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
            tests: Vec::new(),
            tests_per_square: 0,
            has_few: false,
            shapes: Vec::new(),
            squares: vec![CaptureSquare::default(); layout.bits_used()],

            range: piece.range.steps(),
            takes_lines: piece.takes == Takes::Line,
            flies: piece.captures.flies(),
            lands_far: piece.captures.flies() && piece.landing != Landing::Behind,
        };
        for square in rules.board.squares() {
            for track in rules.tracks(side, square, piece.captures) {
                all.add(&piece, layout, layout.bit(square), &track);
            }
        }
        all.make_tests();
        all.find_shapes();
        all.find_onward_tracks(turns);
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
            line_start: [from; 2],
            ahead: passes.to_vec(),
            before: behind.first().copied(),
            onward: Bitboard::none(),
        };
        let CaptureSquare { short, flights, .. } = &mut self.squares[usize::from(from)];
        if let [victim, landing, ..] = ahead[..] {
            match piece.captures.stride(track.direction) {
                Some(Stride::Flying) => flights.push(capture(victim, landing, &ahead)),
                Some(_) => short.push(capture(victim, landing, &ahead[..2])),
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
                let line = match piece.takes {
                    Takes::One => &[],
                    Takes::Line => line,
                };
                short.push(CaptureTrack {
                    manner: Some(manner),
                    line: line.to_vec(),
                    line_start: array::from_fn(|index| line.get(index).copied().unwrap_or(from)),
                    ..capture(victim, ahead[0], &ahead[..1])
                });
            }
        }
    }

    fn make_tests(&mut self) {
        let most = self
            .squares
            .iter()
            .map(|it| it.short.len())
            .max()
            .unwrap_or(0);
        (self.tests_per_square, self.has_few) = (most.div_ceil(MANY), most <= FEW);
        self.tests = vec![Test::default(); self.tests_per_square * self.squares.len()];
        for from in 0..self.squares.len() {
            for index in 0..self.squares[from].short.len() {
                let CaptureTrack {
                    victim, landing, ..
                } = self.squares[from].short[index];
                let test = &mut self.tests[from * self.tests_per_square + index / MANY];
                test.victims[index % MANY] = Bitboard::bit(victim);
                test.landings[index % MANY] = Bitboard::bit(landing);
                test.tracks[index % MANY] = Bitboard::bit(index as u8);
                self.squares[usize::from(landing)].takeoffs |= Bitboard::bit(from as u8);
            }
        }
    }

    fn find_shapes(&mut self) {
        let mut starts: BTreeMap<[u64; 2], Bitboard<N>> = BTreeMap::new();
        for track in self.squares.iter().flat_map(|it| &it.short) {
            let rotation =
                |bit| (i64::from(track.from) - i64::from(bit)).rem_euclid(64 * N as i64) as u64;
            *starts
                .entry([track.victim, track.landing].map(rotation))
                .or_default() |= Bitboard::bit(track.from);
        }
        let shape = |(rotations, starts)| Shape { starts, rotations };
        self.shapes = starts.into_iter().map(shape).collect();
    }

    fn find_onward_tracks(&mut self, turns: Turns) {
        for from in 0..self.squares.len() {
            for index in 0..self.squares[from].short.len() {
                let track = &self.squares[from].short[index];
                let came_from = track.square_before(track.landing);
                let next = (0..).zip(&self.squares[usize::from(track.landing)].short);
                let onward = next.filter(|(_, next)| next.may_follow(came_from, turns));
                self.squares[from].short[index].onward = onward.map(|(bit, _)| bit).collect();
            }
        }
    }

    pub fn len(&self) -> usize {
        let from_one = |square: &CaptureSquare<N>| square.short.len() + square.flights.len();
        self.squares.iter().map(from_one).sum()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.tests.is_empty() && !self.flies
    }

    #[inline(always)]
    pub fn short(&self, from: u8, index: u8) -> &CaptureTrack {
        &self.squares[usize::from(from)].short[usize::from(index)]
    }

    #[inline(always)]
    pub fn flights(&self, from: u8) -> &[CaptureTrack] {
        &self.squares[usize::from(from)].flights
    }

    /// Gives the short captures from `from` that take one of `prey`, and land on one of `free`.
    #[inline(always)]
    pub fn open_from(&self, from: u8, prey: Bitboard<N>, free: Bitboard<N>) -> TrackSet {
        match (self.tests_per_square, usize::from(from)) {
            (1, from) if self.has_few => self.tests[from].open::<FEW>(prey, free),
            (1, from) => self.tests[from].open::<MANY>(prey, free),
            (_, from) => self.open_in_all_tests(from, prey, free),
        }
    }

    #[cold]
    fn open_in_all_tests(&self, from: usize, prey: Bitboard<N>, free: Bitboard<N>) -> TrackSet {
        let tests = &self.tests[from * self.tests_per_square..][..self.tests_per_square];
        tests.iter().fold(TrackSet::none(), |all, test| {
            all | test.open::<MANY>(prey, free)
        })
    }

    /// Gives those of `pieces` that have a short capture.
    #[inline(always)]
    pub fn short_jumpers(
        &self,
        pieces: Bitboard<N>,
        prey: Bitboard<N>,
        empty: Bitboard<N>,
    ) -> Bitboard<N> {
        let mut jumpers = Bitboard::none();
        if self.shapes.len() <= MOST_SHAPES {
            for shape in &self.shapes {
                let [to_victim, to_landing] = shape.rotations;
                jumpers |= shape.starts & prey.rotate(to_victim) & empty.rotate(to_landing);
            }
            return jumpers & pieces;
        }
        let mut candidates = pieces;
        if empty.len() < pieces.len() {
            let mut takeoffs = Bitboard::none();
            for landing in empty.bits() {
                takeoffs |= self.squares[usize::from(landing)].takeoffs;
            }
            candidates &= takeoffs;
        }
        for from in candidates.bits() {
            jumpers |= Bitboard::bit(from).only_if(!self.open_from(from, prey, empty).is_empty());
        }
        jumpers
    }
}

impl<const N: usize> Test<N> {
    /// Gives those of its first `COUNT` captures that take one of `prey`, and land on one of `free`.
    #[inline(always)]
    fn open<const COUNT: usize>(&self, prey: Bitboard<N>, free: Bitboard<N>) -> TrackSet {
        let mut open = TrackSet::none();
        for index in 0..COUNT {
            let missing = self.victims[index] & !prey | self.landings[index] & !free;
            open |= self.tracks[index].only_if(missing.is_empty());
        }
        open
    }
}

impl CaptureTrack {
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
