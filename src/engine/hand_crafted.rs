//! Implements the hand-crafted evaluation, which needs no training: fixed terms, applied to what
//! follows from the rules.

use super::{
    columns,
    geometry::Geometry,
    goal_terms::GoalTerms,
    kind_terms::KindTerms,
    piece_values::{self, MAN, Tapered},
};
use crate::{
    Variant,
    movegen::{Generator, State, Storage},
    rules::{Goal, Kind, Side},
    table::Bitboard,
};

const SAFE_MOVE: Tapered = Tapered { early: 2, late: 3 };
/// Rewards each direction from which a man cannot be jumped because a friend stands behind it.
const SUPPORT: Tapered = Tapered { early: 2, late: 1 };
/// Penalises each man more on one wing than on the other.
const LOPSIDED: Tapered = Tapered {
    early: -3,
    late: -2,
};
/// A man this near the zone with nothing in its way is most of a king.
const RUNAWAY_MOVES: u32 = 3;
const GIVEAWAY_PIECE: i32 = -10;
const GIVEAWAY_MOVE: i32 = 10;
/// Rewards each piece that can capture, where there are no other moves.
const LAST_MOVER: i32 = 30;

pub(super) struct HandCrafted<const N: usize> {
    style: Style,
    start_pieces: i32,
    sides: [SideWeights<N>; 2],
    geometry: Geometry<N>,
    goal_terms: GoalTerms,
    kind_terms: Option<Box<KindTerms>>,
}

/// A style is what decides a game, and so what is worth counting.
#[derive(Clone, Copy)]
enum Style {
    Material,
    Giveaway,
    /// Nothing is captured, and only the way to the goal counts.
    Race,
    /// Every move is a capture, and the last side to have one wins.
    LastMove,
}

struct SideWeights<const N: usize> {
    man: i32,
    king: i32,
    chase_style: ChaseStyle,
    /// Holds the value of each square, by kind and bit.
    squares: [Vec<Tapered>; 2],
    near_zone: Bitboard<N>,
    /// Holds a man's run from each bit.
    runs: Vec<Run<N>>,
}

/// Says how a side that is ahead gets at the other's last pieces.
#[derive(Clone, Copy)]
enum ChaseStyle {
    FromAfar,
    ByKingsClosingIn,
    /// All its pieces close in, since its men are never crowned.
    ByAllClosingIn,
}

/// A run is a man's way to the crowning zone.
#[derive(Clone, Copy)]
struct Run<const N: usize> {
    /// Holds the squares that must be free of enemies.
    path: Bitboard<N>,
    gain: i32,
}

impl<const N: usize> HandCrafted<N> {
    pub fn new(variant: &Variant, generator: &Generator<N>) -> Self {
        let rules = variant.rules_of_play();
        let layout = variant.layout();
        let side_weights = |side| {
            let king = if rules.goal.ends_at_first_king() {
                8 * MAN
            } else {
                piece_values::king_value(rules, side)
            };
            let man = piece_values::man_value(rules, side);
            let distances = piece_values::distances_to_zone(variant, side, Kind::Man);
            let gain = |distance: Option<u32>| {
                (king - MAN).max(0) * (5 - distance.unwrap_or(5).min(5) as i32) / 9
            };
            let paths = piece_values::paths_ahead(variant, side)
                .into_iter()
                .map(|path| path.iter().map(|&it| layout.bit(it)).collect());
            SideWeights {
                man,
                king: man + king - MAN,
                chase_style: match rules.piece(side, Kind::King).captures.flies() {
                    _ if !rules.can_crown(side) => ChaseStyle::ByAllClosingIn,
                    true => ChaseStyle::FromAfar,
                    false => ChaseStyle::ByKingsClosingIn,
                },
                squares: piece_values::square_values(variant, side),
                near_zone: layout.set(|square| {
                    distances[usize::from(layout.bit(square))].is_some_and(|it| it <= RUNAWAY_MOVES)
                }),
                runs: paths
                    .zip(&distances)
                    .map(|(path, &distance)| Run {
                        path,
                        gain: gain(distance),
                    })
                    .collect(),
            }
        };
        let goal_terms = GoalTerms::new(variant, generator);
        Self {
            style: match rules.goal {
                _ if goal_terms.is_race() => Style::Race,
                Goal::Giveaway => Style::Giveaway,
                _ if rules.has_only_captures() && rules.is_blocked_lost() => Style::LastMove,
                _ => Style::Material,
            },
            start_pieces: variant.start().state.piece_count() as i32,
            sides: Side::each(side_weights),
            geometry: Geometry::new(variant),
            kind_terms: generator
                .needs_kinds
                .then(|| Box::new(KindTerms::new(variant))),
            goal_terms,
        }
    }

    /// Scores a position for the side to move, in hundredths of a man.
    #[inline(always)]
    pub fn score<S: Storage>(&self, generator: &Generator<N>, position: &State<N, S>) -> i32 {
        let state = &position.tops();
        let score = match self.style {
            Style::Material => {
                let material = self.material(position, state.side)
                    - self.material(position, state.side.opponent());
                let huff = self
                    .kind_terms::<S>()
                    .map_or(0, |terms| terms.huff(position));
                self.score_normal(generator, state, material + huff)
                    + columns::score(state, position.storage.stacks())
            }
            Style::Giveaway => self.score_giveaway(generator, state),
            Style::Race => 0,
            Style::LastMove => score_last_move(generator, state),
        };
        score + self.goal_terms.score(generator, position)
    }

    /// Gives the terms of kinds, in a way that leaves no trace of them in other games' code.
    #[inline(always)]
    fn kind_terms<S: Storage>(&self) -> Option<&KindTerms> {
        self.kind_terms.as_deref().filter(|_| S::HAS_KINDS)
    }

    #[inline(always)]
    fn score_normal(&self, generator: &Generator<N>, state: &State<N>, material: i32) -> i32 {
        let pieces = state.piece_count() as i32;
        let own = self.placement(generator, state, state.side);
        let foe = self.placement(generator, state, state.side.opponent());
        let early_share = pieces.min(self.start_pieces);
        let placement = ((own.early - foe.early) * early_share
            + (own.late - foe.late) * (self.start_pieces - early_share))
            / self.start_pieces;

        // A lead counts for more as the board empties, so the side ahead seeks exchanges.
        let lead =
            material + material * (self.start_pieces - early_share) / (4 * self.start_pieces);
        let ahead = if material > 0 {
            state.side
        } else {
            state.side.opponent()
        };
        let (stronger, weaker) = (state.pieces(ahead), state.pieces(ahead.opponent()));
        let hunters = match self.sides[ahead as usize].chase_style {
            ChaseStyle::ByKingsClosingIn => stronger & state.kings,
            ChaseStyle::ByAllClosingIn => stronger,
            ChaseStyle::FromAfar => {
                // One flying king holds off a small army, unless so little material loses.
                let is_hard_to_win =
                    weaker.meets(state.kings) && stronger.len() <= 3 && generator.wins.is_empty();
                return (lead + placement) / if is_hard_to_win { 4 } else { 1 };
            }
        };
        lead + placement - material.signum() * 2 * self.geometry.gap(hunters, weaker)
    }

    /// Scores a losing game. A piece is a burden, but the side with moves to choose from decides
    /// who must capture.
    #[inline(always)]
    fn score_giveaway(&self, generator: &Generator<N>, state: &State<N>) -> i32 {
        let mut score = 0;
        for (side, sign) in [(state.side, 1), (state.side.opponent(), -1)] {
            let pieces = state.pieces(side);
            let mut moves = 0;
            for kind in Kind::BOTH {
                let movers = pieces
                    & if kind == Kind::King {
                        state.kings
                    } else {
                        !state.kings
                    };
                for ray in &generator.side(side).piece(kind).moves {
                    moves += (ray.ahead.step(movers) & generator.empty(state)).len() as i32;
                }
            }
            score += sign
                * (GIVEAWAY_PIECE * (pieces.len() as i32 + i32::from(state.in_hand(side)))
                    + GIVEAWAY_MOVE * moves);
        }
        score
    }

    #[inline(always)]
    fn material<S: Storage>(&self, state: &State<N, S>, side: Side) -> i32 {
        if let Some(terms) = self.kind_terms::<S>().filter(|it| it.has_own_worths) {
            return terms.material(state, side);
        }
        let SideWeights { man, king, .. } = self.sides[side as usize];
        let pieces = state.pieces(side);
        let kings = (pieces & state.kings).len() as i32;
        // The first king does most of what kings can do.
        man * (pieces.len() as i32 + i32::from(state.in_hand(side)))
            + (king - man) * (kings.min(1) + 2 * kings) / 3
    }

    #[inline(always)]
    fn placement(&self, generator: &Generator<N>, state: &State<N>, side: Side) -> Tapered {
        let weights = &self.sides[side as usize];
        let empty = generator.empty(state);
        let own = state.pieces(side);
        let foe = state.pieces(side.opponent());
        let men = own & !state.kings;
        let mut sum = Tapered::default();
        let mut add = |value: Tapered, times: u32| {
            sum = Tapered {
                early: sum.early + value.early * times as i32,
                late: sum.late + value.late * times as i32,
            };
        };

        let mut attacked = Bitboard::none();
        for ray in &generator.side(side.opponent()).piece(Kind::Man).captures {
            attacked |= ray.ahead.step(foe) & ray.back.step(empty);
            if ray.direction.is_forward() {
                add(SUPPORT, (ray.back.step(men) & men).len());
            }
        }
        let mut destinations = Bitboard::none();
        for (kind, pieces) in [(Kind::Man, men), (Kind::King, own & state.kings)] {
            if pieces.is_empty() {
                continue;
            }
            for bit in pieces.bits() {
                add(weights.squares[kind as usize][usize::from(bit)], 1);
            }
            for ray in &generator.side(side).piece(kind).moves {
                destinations |= ray.destinations(pieces, empty);
            }
        }
        add(SAFE_MOVE, (destinations & !attacked).len());
        add(LOPSIDED, self.geometry.lopsidedness(men));

        if !foe.meets(state.kings) {
            let mut gain = 0;
            for bit in (men & weights.near_zone).bits() {
                let run = weights.runs[usize::from(bit)];
                if !run.path.meets(foe) {
                    gain = gain.max(run.gain);
                }
            }
            add(
                Tapered {
                    early: gain,
                    late: gain,
                },
                1,
            );
        }
        sum
    }
}

/// Scores a game in which the side that keeps more captures in store wins.
#[inline(never)]
fn score_last_move<const N: usize>(generator: &Generator<N>, state: &State<N>) -> i32 {
    let [own, foe] = [*state, state.turned()].map(|it| generator.jumpers(&it).len() as i32);
    LAST_MOVER * (own - foe)
}
