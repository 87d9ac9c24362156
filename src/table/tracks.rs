//! Compiles the rules that shifts cannot follow to a table of the ways from each square.

use super::{Bitboard, CaptureTracks, Layout};
use crate::{
    cpu::InstructionSet,
    rules::{
        Continuation, Hops, Kind, Manner, Moving, Permission, Reversal, RulesOfPlay, Side, Stride,
        Turning,
    },
};

/// The tracks hold, for each piece and square, the squares that its moves and captures pass.
///
/// A [`Ray`](super::Ray) moves all the pieces at once, and so is faster. But it needs a step that
/// is the same all over the board, and cannot tell where one piece has been.
#[derive(Debug)]
pub(crate) struct Tracks<const N: usize> {
    /// Has one entry for each `Side` and `Kind`.
    moves: [[MoveTracks<N>; Kind::COUNT]; 2],
    captures: [[CaptureTracks<N>; Kind::COUNT]; 2],
    pub turns: Turns,
    pub may_revisit: bool,
    /// Holds the squares on which each `Side` may place a man.
    pub hand_zones: [Bitboard<N>; 2],
    /// Says whether a side must place all its men before it may move one.
    pub places_first: bool,
    pub instructions: InstructionSet,
}

/// The turns are the ways in which one jump may follow another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turns {
    pub straight_on: bool,
    pub aside: bool,
    pub back: bool,
}

/// Holds the quiet moves of one side's pieces of one kind.
#[derive(Debug)]
pub(crate) struct MoveTracks<const N: usize> {
    /// Has one entry for each bit.
    ways: Vec<Ways<N>>,
    /// Says whether every move is one step.
    pub only_steps: bool,
    pub hops: Hops,
}

/// The ways are the quiet moves that a piece has from one square.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ways<const N: usize> {
    pub steps: Bitboard<N>,
    /// Holds the squares from which a step leads to this one.
    pub steps_here: Bitboard<N>,
    /// Holds the squares from which a slide can lead to this one.
    pub slides_here: Bitboard<N>,
    /// Holds the squares over which a hop lands on this one.
    pub hurdles_here: Bitboard<N>,
    /// Holds the first square of each step and each slide.
    pub neighbours: Bitboard<N>,
    pub slides: Vec<Slide>,
    pub hops: Vec<Hop<N>>,
}

/// A slide is a flying move or a move in line.
#[derive(Clone, Debug)]
pub(crate) struct Slide {
    pub is_in_line: bool,
    pub ahead: Vec<u8>,
}

/// A hop passes over one square, and lands on the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop<const N: usize> {
    pub over: u8,
    pub landing: Bitboard<N>,
}

impl<const N: usize> Tracks<N> {
    /// Says whether `rules` are beyond what shifts can follow.
    pub fn are_needed(rules: &RulesOfPlay) -> bool {
        rules.board.is_drawn()
            || rules.has_hand()
            || rules.has_range()
            || rules.continuation == Continuation::None
            || rules.turning != Turning::Allowed
            || rules.revisiting == Permission::Forbidden
            || rules
                .all_pieces()
                .any(|it| it.moves.hops() || it.captures.takes_by_steps())
    }

    pub(super) fn new(rules: &RulesOfPlay, layout: &Layout) -> Self {
        let turns = Turns {
            straight_on: rules.continuation != Continuation::None
                && rules.turning != Turning::Required,
            aside: rules.can_turn(),
            back: rules.can_turn() && rules.reversal == Reversal::Allowed,
        };
        let moves = |side| Kind::ALL.map(|kind| MoveTracks::new(rules, layout, side, kind));
        let captures =
            |side| Kind::ALL.map(|kind| CaptureTracks::new(rules, layout, turns, side, kind));
        Self {
            moves: Side::each(moves),
            captures: Side::each(captures),
            turns,
            may_revisit: rules.revisiting == Permission::Allowed,
            hand_zones: Side::each(|side| layout.set(|it| rules.can_place_on(side, it))),
            places_first: rules.hand.moving == Moving::After,
            instructions: InstructionSet::best(),
        }
    }

    /// Counts the tracks of one kind of piece, as a line for `show --table`.
    pub(super) fn summary(&self, side: Side, kind: Kind) -> String {
        let ways = &self.moves(side, kind).ways;
        let steps: u32 = ways.iter().map(|it| it.steps.len()).sum();
        let slides: usize = ways.iter().map(|it| it.slides.len()).sum();
        let hops: usize = ways.iter().map(|it| it.hops.len()).sum();
        let captures = self.captures(side, kind).len();
        format!("steps {steps}; slides {slides}; hops {hops}; captures {captures}")
    }

    #[inline(always)]
    pub fn moves(&self, side: Side, kind: Kind) -> &MoveTracks<N> {
        &self.moves[side as usize][kind as usize]
    }

    #[inline(always)]
    pub fn captures(&self, side: Side, kind: Kind) -> &CaptureTracks<N> {
        &self.captures[side as usize][kind as usize]
    }
}

impl Turns {
    #[inline(always)]
    pub fn allow_any(self) -> bool {
        self.straight_on || self.aside
    }
}

impl<const N: usize> MoveTracks<N> {
    fn new(rules: &RulesOfPlay, layout: &Layout, side: Side, kind: Kind) -> Self {
        let piece = rules.piece(side, kind);
        let mut ways = vec![Ways::default(); layout.bits_used()];
        for square in rules.board.squares() {
            let from = layout.bit(square);
            for track in rules.tracks(side, square, piece.moves) {
                let mut ahead = layout.bits(&track.ahead);
                if let [over, landing, ..] = ahead[..]
                    && piece.moves.has(Manner::Hopping, track.direction)
                {
                    ways[usize::from(landing)].hurdles_here |= Bitboard::bit(over);
                    let landing = Bitboard::bit(landing);
                    ways[usize::from(from)].hops.push(Hop { over, landing });
                }
                let own = &mut ways[usize::from(from)];
                own.neighbours |=
                    Bitboard::bit(ahead[0]).only_if(piece.moves.contains(track.direction));
                match piece.moves.stride(track.direction) {
                    Some(Stride::Step) => {
                        own.steps |= Bitboard::bit(ahead[0]);
                        ways[usize::from(ahead[0])].steps_here |= Bitboard::bit(from);
                    }
                    Some(stride) => {
                        if stride == Stride::Flying {
                            ahead.truncate(piece.range.steps());
                        }

                        own.slides.push(Slide {
                            is_in_line: stride == Stride::InLine,
                            ahead: ahead.clone(),
                        });
                        for to in ahead {
                            ways[usize::from(to)].slides_here |= Bitboard::bit(from);
                        }
                    }
                    None => {}
                }
            }
        }
        Self {
            only_steps: ways
                .iter()
                .all(|it| it.slides.is_empty() && it.hops.is_empty()),
            hops: piece.hops,
            ways,
        }
    }

    #[inline(always)]
    pub fn at(&self, bit: u8) -> &Ways<N> {
        &self.ways[usize::from(bit)]
    }
}
