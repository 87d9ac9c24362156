//! Compiles the rules that shifts cannot follow to a table of the ways from each square.

use super::{Bitboard, Layout};
use crate::rules::{
    Continuation, Direction, Hops, Kind, Landing, Manner, Moving, Permission, PieceRules, Reversal,
    RulesOfPlay, Side, Square, Stride, Takes, Track, Turning,
};

/// The tracks hold, for each piece and square, the squares that its moves and captures pass.
///
/// A [`Ray`](super::Ray) moves all the pieces at once, and so is faster. But it needs a step that
/// is the same all over the board, and cannot tell where one piece has been.
#[derive(Debug)]
pub(crate) struct Tracks<const N: usize> {
    /// Has one entry for each `Side` and `Kind`.
    pieces: [[PieceTracks<N>; 2]; 2],
    pub turns: Turns,
    pub may_revisit: bool,
    /// Holds the squares on which each `Side` may place a man.
    pub hand_zones: [Bitboard<N>; 2],
    /// Says whether a side must place all its men before it may move one.
    pub places_first: bool,
}

/// The turns are the ways in which one jump may follow another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turns {
    pub straight_on: bool,
    pub aside: bool,
    pub back: bool,
}

/// Holds the tracks of one side's men, or of its kings.
#[derive(Debug)]
pub(crate) struct PieceTracks<const N: usize> {
    /// Has one entry for each bit.
    pub ways: Vec<Ways<N>>,
    /// Says whether every quiet move is one step.
    pub only_steps: bool,
    pub hops: Hops,
    /// Says whether one jump can offer several landing squares.
    pub lands_far: bool,
}

/// The ways are all that a piece can do from one square.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ways<const N: usize> {
    pub steps: Bitboard<N>,
    pub slides: Vec<Slide>,
    pub hops: Vec<Hop<N>>,
    pub captures: Vec<CaptureTrack>,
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

/// A capture track is one way in which a piece on `from` may take another.
#[derive(Clone, Debug)]
pub(crate) struct CaptureTrack {
    pub from: u8,
    pub direction: Direction,
    /// A piece that goes straight on along this track has come from this square.
    pub before: Option<u8>,
    /// Lists the squares that the piece passes or lands on, the nearest first.
    pub ahead: Vec<u8>,
    pub strike: Strike,
    /// Lists the squares beyond the victim whose pieces are taken with it, as far as they form a line.
    pub line: Vec<u8>,
    /// Holds the manner of a capture by a step.
    pub manner: Option<Manner>,
}

/// A strike says where on a track the victim stands, and where the piece lands.
#[derive(Clone, Debug)]
pub(crate) enum Strike {
    Short {
        victim: u8,
        landing: u8,
    },
    /// The victim is the first piece ahead.
    Flying,
}

impl<const N: usize> Tracks<N> {
    /// Says whether `rules` are beyond what shifts can follow.
    pub fn are_needed(rules: &RulesOfPlay) -> bool {
        rules.board.is_drawn()
            || rules.has_hand()
            || rules.continuation == Continuation::None
            || rules.turning != Turning::Allowed
            || rules.revisiting == Permission::Forbidden
            || rules
                .all_pieces()
                .any(|it| it.moves.hops() || it.captures.takes_by_steps())
    }

    pub(super) fn new(rules: &RulesOfPlay, layout: &Layout) -> Self {
        let goes_on = rules.continuation != Continuation::None;
        let aside = rules.can_turn();
        Self {
            pieces: Side::BOTH
                .map(|side| Kind::BOTH.map(|kind| PieceTracks::new(rules, layout, side, kind))),
            turns: Turns {
                straight_on: goes_on && rules.turning != Turning::Required,
                aside,
                back: aside && rules.reversal == Reversal::Allowed,
            },
            may_revisit: rules.revisiting == Permission::Allowed,
            hand_zones: Side::BOTH.map(|side| layout.set(|it| rules.can_place_on(side, it))),
            places_first: rules.hand.moving == Moving::After,
        }
    }

    #[inline(always)]
    pub fn piece(&self, side: Side, kind: Kind) -> &PieceTracks<N> {
        &self.pieces[side as usize][kind as usize]
    }
}

impl Turns {
    #[inline(always)]
    pub fn allow_any(self) -> bool {
        self.straight_on || self.aside
    }
}

impl<const N: usize> PieceTracks<N> {
    fn new(rules: &RulesOfPlay, layout: &Layout, side: Side, kind: Kind) -> Self {
        let piece = rules.piece(side, kind);
        let mut ways = vec![Ways::default(); layout.bits_used()];
        for from in rules.board.squares() {
            let ways = &mut ways[usize::from(layout.bit(from))];
            for track in rules.tracks(side, from) {
                ways.add_moves(&piece, layout, &track);
                ways.add_captures(&piece, layout, from, &track);
            }
        }
        Self {
            only_steps: ways
                .iter()
                .all(|it| it.slides.is_empty() && it.hops.is_empty()),
            hops: piece.hops,
            lands_far: piece.captures.flies() && piece.landing != Landing::Behind,
            ways,
        }
    }

    #[inline(always)]
    pub fn from(&self, bit: u8) -> &Ways<N> {
        &self.ways[usize::from(bit)]
    }
}

impl<const N: usize> Ways<N> {
    fn add_moves(&mut self, piece: &PieceRules, layout: &Layout, track: &Track) {
        let ahead = layout.bits(&track.ahead);
        if let [over, landing, ..] = ahead[..]
            && piece.moves.has(Manner::Hopping, track.direction)
        {
            let landing = Bitboard::bit(landing);
            self.hops.push(Hop { over, landing });
        }
        match piece.moves.stride(track.direction) {
            Some(Stride::Step) => self.steps |= Bitboard::bit(ahead[0]),
            Some(stride) => self.slides.push(Slide {
                is_in_line: stride == Stride::InLine,
                ahead,
            }),
            None => {}
        }
    }

    fn add_captures(&mut self, piece: &PieceRules, layout: &Layout, from: Square, track: &Track) {
        let [ahead, behind] = [&track.ahead, &track.behind].map(|it| layout.bits(it));
        let jump = |strike, passes: &[u8]| CaptureTrack {
            from: layout.bit(from),
            direction: track.direction,
            before: behind.first().copied(),
            ahead: passes.to_vec(),
            strike,
            line: Vec::new(),
            manner: None,
        };
        self.captures
            .extend(match (piece.captures.stride(track.direction), &ahead[..]) {
                (Some(Stride::Flying), [_, _, ..]) => Some(jump(Strike::Flying, &ahead)),
                (Some(_), &[victim, landing, ..]) => {
                    Some(jump(Strike::Short { victim, landing }, &ahead[..2]))
                }
                _ => None,
            });
        for (manner, victims) in [
            (Manner::Approaching, &ahead[1..]),
            (Manner::Withdrawing, &behind[..]),
        ] {
            if let [victim, ref line @ ..] = *victims
                && piece.captures.has(manner, track.direction)
            {
                self.captures.push(CaptureTrack {
                    line: if piece.takes == Takes::Line {
                        line.to_vec()
                    } else {
                        Vec::new()
                    },
                    manner: Some(manner),
                    ..jump(
                        Strike::Short {
                            victim,
                            landing: ahead[0],
                        },
                        &ahead[..1],
                    )
                });
            }
        }
    }
}

impl CaptureTrack {
    /// Gives the nearest square on which the piece can land when it takes `victim`.
    pub fn square_behind(&self, victim: u8) -> u8 {
        let mut from_victim = self.ahead.iter().skip_while(|&&it| it != victim);
        from_victim.nth(1).copied().unwrap_or(self.ahead[0])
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
