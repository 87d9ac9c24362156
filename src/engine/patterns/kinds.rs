//! Extracts the features that only a game with kinds or the huff has. Their weights follow all the others,
//! which take every piece but a man for a king.

use super::sign;
use crate::{
    Variant,
    engine::{geometry::Geometry, kind_terms::KindTerms, symmetry::View},
    movegen::{State, Storage},
    rules::{Kind, RulesOfPlay, Side},
    table::Bitboard,
};

/// Counts the terms that `visit` lists for each side.
const TERMS: usize = 6;
/// A number of pieces of one kind has a weight for each number of each enemy kind. Both are counted up to one
/// less than this.
const COUNTED: usize = 3;
/// Brings scores in hundredths of a man near the size of the other terms.
const COARSENING: i32 = 64;

pub(super) struct KindFeatures {
    kinds: &'static [Kind],
    terms: KindTerms,
    /// Lists, for each `Side`, every kind that outranks some enemy kinds, with those.
    hunts: [Vec<(Kind, Vec<Kind>)>; 2],
    sides: [SideFeatures; 2],
}

/// Says where one side's weights are.
struct SideFeatures {
    first_term: usize,
    /// Each kind has a weight here for each of its pieces.
    first_count: usize,
    first_balance: usize,
    /// Holds the index of a piece's weight, by kind and bit. The men's are elsewhere.
    squares: Vec<Vec<u32>>,
}

impl KindFeatures {
    /// Numbers its weights from `next`, which it moves past them.
    pub fn new(
        variant: &Variant,
        sides_are_alike: bool,
        wings_are_alike: bool,
        next: &mut usize,
    ) -> Self {
        let (rules, layout) = (variant.rules_of_play(), variant.layout());
        let (board, kinds, first) = (rules.board, rules.kinds.all(), *next);
        let area = usize::from(board.width) * usize::from(board.height);
        let sides = Side::each(|side| {
            let first_term = if sides_are_alike { first } else { *next };
            let first_count = first_term + TERMS;
            let first_balance = first_count + kinds.len();
            let first_square = first_balance + (kinds.len() * COUNTED).pow(2);
            *next = first_square + (kinds.len() - 1) * area;
            let offset =
                |bit| View::of(side).offset(board, layout.square(bit as u8), wings_are_alike);
            let of_kind = |nth| {
                (0..layout.bits_used())
                    .map(|bit| (first_square + nth * area + offset(bit)) as u32)
                    .collect()
            };
            SideFeatures {
                first_term,
                first_count,
                first_balance,
                squares: (0..kinds.len() - 1).map(of_kind).collect(),
            }
        });
        Self {
            kinds,
            terms: KindTerms::new(variant),
            hunts: Side::each(|side| hunts(rules, side)),
            sides,
        }
    }

    /// Counts the pieces of `side` that outrank some enemy piece, and adds up how far each is from the nearest.
    #[inline(never)]
    fn chase<const N: usize, S: Storage>(
        &self,
        geometry: &Geometry<N>,
        state: &State<N, S>,
        side: Side,
    ) -> [i32; 2] {
        let (mut count, mut gap) = (0, 0);
        for (kind, outranked) in &self.hunts[side as usize] {
            let hunters = state.of_kind(state.pieces(side), *kind);
            let mut prey = Bitboard::none();
            for &victim in outranked {
                prey |= state.of_kind(state.pieces(side.opponent()), victim);
            }
            if !prey.is_empty() {
                count += hunters.len() as i32;
                gap += geometry.gap(hunters, prey);
            }
        }
        [count, gap]
    }

    /// Does as `Features::visit` does, for its own weights.
    #[inline(always)]
    pub fn visit<const N: usize, S: Storage>(
        &self,
        geometry: &Geometry<N>,
        state: &State<N, S>,
        visit: &mut impl FnMut(usize, i32),
    ) {
        let materials = state.materials();
        for side in Side::BOTH {
            let features = &self.sides[side as usize];
            let standing = self.terms.standing(state, side);
            let huff = if side == state.side {
                self.terms.huff(state)
            } else {
                0
            };
            let [hunters, gap] = self.chase(geometry, state, side);
            let terms: [i32; TERMS] = [
                self.terms.material(state, side) / COARSENING,
                huff / COARSENING,
                standing.unassailable,
                standing.harmless,
                hunters,
                gap,
            ];
            for (term, times) in terms.into_iter().enumerate() {
                visit(features.first_term + term, times * sign(side));
            }
            let row = |side: Side, kind: Kind| {
                kind as usize * COUNTED
                    + usize::from(materials[side as usize].of(kind)).min(COUNTED - 1)
            };
            for (&kind, squares) in self.kinds[1..].iter().zip(&features.squares) {
                let pieces = state.of_kind(state.pieces(side), kind);
                if pieces.is_empty() {
                    continue;
                }
                visit(
                    features.first_count + kind as usize,
                    pieces.len() as i32 * sign(side),
                );
                for bit in pieces.bits() {
                    visit(squares[usize::from(bit)] as usize, sign(side));
                }
                for &enemy in self.kinds {
                    let balance =
                        row(side, kind) * self.kinds.len() * COUNTED + row(side.opponent(), enemy);
                    visit(features.first_balance + balance, sign(side));
                }
            }
        }
    }
}

/// Pairs each kind of `side` with the enemy kinds that it outranks: it can take them, and they cannot take it.
fn hunts(rules: &RulesOfPlay, side: Side) -> Vec<(Kind, Vec<Kind>)> {
    let takes = |side, taker, victim| rules.piece(side, taker).takeable().has(victim);
    let mut hunts = Vec::new();
    for &kind in rules.kinds.all() {
        let is_outranked =
            |&enemy: &Kind| takes(side, kind, enemy) && !takes(side.opponent(), enemy, kind);
        let outranked = Vec::from_iter(rules.kinds.all().iter().copied().filter(is_outranked));
        if !outranked.is_empty() {
            hunts.push((kind, outranked));
        }
    }
    hunts
}
