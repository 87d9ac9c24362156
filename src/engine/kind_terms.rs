//! Scores what only a game with kinds or the huff has: each kind's worth, its way to its own zone, and the
//! offenders.

use super::{piece_values, worth};
use crate::{
    Variant,
    movegen::{State, Storage},
    rules::{Kind, KindSet, Side},
};

/// An offender is as good as taken, for this many tenths of its worth.
const OFFENDER_TENTHS: i32 = 9;
/// A piece one move from its zone has a third of what it would gain there. Two away has half that, and so on.
const NEAR_ZONE: i32 = 3;

pub(super) struct KindTerms {
    kinds: &'static [Kind],
    /// Says whether the worths here stand in for those of men and kings.
    pub has_own_worths: bool,
    /// Has one entry for each `Side` and `Kind`.
    pieces: [[PieceTerms; Kind::COUNT]; 2],
}

struct PieceTerms {
    worth: i32,
    /// Holds the enemy kinds that it can take.
    targets: KindSet,
    /// Holds, for each bit, what it gains by being near its zone. A man's way is scored elsewhere.
    nearness: Vec<i32>,
}

/// The standing of one side counts the pieces that the enemy's kinds make safe, and those that they leave
/// with nothing to take.
#[derive(Clone, Copy, Default)]
pub(super) struct Standing {
    pub unassailable: i32,
    pub harmless: i32,
}

impl KindTerms {
    pub fn new(variant: &Variant) -> Self {
        let rules = variant.rules_of_play();
        let of_side = |side| {
            let worths = worth::of_kinds(rules, side);
            let man = piece_values::man_value(rules, side);
            Kind::ALL.map(|kind| {
                let (piece, own) = (rules.piece(side, kind), worths[kind as usize]);
                let nearness = match rules.crowning(side, kind).filter(|_| kind != Kind::Man) {
                    Some(next) => {
                        let gain = worths[next as usize] - own;
                        let near = |distance: Option<u32>| {
                            distance.map_or(0, |it| gain / (NEAR_ZONE * it.max(1) as i32))
                        };
                        piece_values::distances_to_zone(variant, side, kind)
                            .into_iter()
                            .map(near)
                            .collect()
                    }
                    None => Vec::new(),
                };
                PieceTerms {
                    worth: own + man - piece_values::MAN,
                    targets: piece.takeable(),
                    nearness,
                }
            })
        };
        Self {
            kinds: rules.kinds.all(),
            has_own_worths: rules.has_kinds(),
            pieces: Side::each(of_side),
        }
    }

    /// Adds up the worth of the pieces of `side`, with its men in hand.
    #[inline(never)]
    pub fn material<const N: usize, S: Storage>(&self, state: &State<N, S>, side: Side) -> i32 {
        let terms = &self.pieces[side as usize];
        let mut sum = terms[Kind::Man as usize].worth * i32::from(state.in_hand(side));
        for &kind in self.kinds {
            let (pieces, terms) = (
                state.of_kind(state.pieces(side), kind),
                &terms[kind as usize],
            );
            sum += terms.worth * pieces.len() as i32;
            for bit in pieces.only_if(!terms.nearness.is_empty()).bits() {
                sum += terms.nearness[usize::from(bit)];
            }
        }
        sum
    }

    /// Gives what the side to move can gain by a huff.
    #[inline(never)]
    pub fn huff<const N: usize, S: Storage>(&self, state: &State<N, S>) -> i32 {
        let enemies = &self.pieces[state.side.opponent() as usize];
        let worths = state
            .offenders()
            .bits()
            .map(|bit| enemies[state.kind_at(bit) as usize].worth);
        worths.max().unwrap_or(0) * OFFENDER_TENTHS / 10
    }

    #[inline(never)]
    pub fn standing<const N: usize, S: Storage>(
        &self,
        state: &State<N, S>,
        side: Side,
    ) -> Standing {
        let (own, foe) = (state.pieces(side), state.pieces(side.opponent()));
        let (mut enemies, mut assailable) = (KindSet::default(), KindSet::default());
        for &kind in self
            .kinds
            .iter()
            .filter(|&&kind| !state.of_kind(foe, kind).is_empty())
        {
            enemies = enemies.with(kind);
            assailable =
                assailable.union(self.pieces[side.opponent() as usize][kind as usize].targets);
        }
        let mut standing = Standing::default();
        for &kind in self.kinds {
            let pieces = state.of_kind(own, kind).len() as i32;
            standing.unassailable += if assailable.has(kind) { 0 } else { pieces };
            standing.harmless += if self.pieces[side as usize][kind as usize]
                .targets
                .meets(enemies)
            {
                0
            } else {
                pieces
            };
        }
        standing
    }
}
