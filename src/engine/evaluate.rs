//! The score of a quiet position.

use super::{
    Options,
    aims::Aims,
    columns,
    score::DECIDED,
    weights::{self, MAN, Tapered},
};
use crate::{
    Square, Variant,
    movegen::{Generator, Model, State, batch::InstructionSet},
    rules::{Goal, Kind, Side},
    table::Bitboard,
};

const SAFE_MOVE: Tapered = Tapered { early: 2, late: 3 };
/// For each direction from which a man cannot be jumped because a friend stands behind it.
const SUPPORT: Tapered = Tapered { early: 2, late: 1 };
/// For each man more on one wing than on the other.
const LOPSIDED: Tapered = Tapered {
    early: -3,
    late: -2,
};
/// A man this near the zone with nothing in its way is most of a king.
const RUNAWAY_MOVES: u32 = 3;
const GIVEAWAY_PIECE: i32 = -10;
const GIVEAWAY_MOVE: i32 = 10;

pub(super) struct Evaluator<const N: usize> {
    generator: Generator<N>,
    start_pieces: i32,
    sides: [SideWeights<N>; 2],
    wings: [Bitboard<N>; 2],
    /// By bit.
    places: Vec<Square>,
    aims: Aims,
    options: Options,
    instructions: InstructionSet,
}

struct SideWeights<const N: usize> {
    man: i32,
    king: i32,
    hunt: Hunt,
    /// By kind and bit.
    squares: [Vec<Tapered>; 2],
    near_zone: Bitboard<N>,
    /// By bit.
    runs: Vec<Run<N>>,
}

/// How a side that is ahead gets at the other's last pieces.
#[derive(Clone, Copy)]
enum Hunt {
    FromAfar,
    ByKingsClosingIn,
    /// Its men are never crowned.
    ByAllClosingIn,
}

/// A man's way to the zone.
#[derive(Clone, Copy)]
struct Run<const N: usize> {
    /// The squares that must be free of enemies.
    path: Bitboard<N>,
    gain: i32,
}

impl<const N: usize> Evaluator<N> {
    pub fn new(variant: &Variant, generator: Generator<N>, options: Options) -> Self {
        let rules = variant.play();
        let layout = variant.layout();
        let side_weights = |side| {
            let king = if rules.goal.ends_at_first_king() {
                8 * MAN
            } else {
                weights::king_value(rules, side)
            };
            let man = weights::man_value(rules, side);
            let distances = weights::distances_to_zone(variant, side);
            let gain = |distance: Option<u32>| {
                (king - MAN).max(0) * (5 - distance.unwrap_or(5).min(5) as i32) / 9
            };
            let paths = weights::paths_ahead(variant, side)
                .into_iter()
                .map(|path| path.iter().map(|&it| layout.bit(it)).collect());
            SideWeights {
                man,
                king: man + king - MAN,
                hunt: match rules.piece(side, Kind::King).captures.flies() {
                    _ if !rules.can_crown(side) => Hunt::ByAllClosingIn,
                    true => Hunt::FromAfar,
                    false => Hunt::ByKingsClosingIn,
                },
                squares: weights::square_values(variant, side),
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
        let width = rules.board.width;
        let across = |square| rules.board.as_drawn(square).0;
        Self {
            start_pieces: rules.setup.pieces(rules.board).len() as i32,
            sides: Side::BOTH.map(side_weights),
            wings: [
                layout.set(|it| across(it) * 5 < width * 2),
                layout.set(|it| (width - 1 - across(it)) * 5 < width * 2),
            ],
            places: (0..layout.bits_used())
                .map(|bit| layout.square(bit as u8))
                .collect(),
            aims: Aims::new(variant, &generator),
            generator,
            options,
            instructions: InstructionSet::best(),
        }
    }

    /// For the side to move, in hundredths of a man.
    pub fn score<M: Model>(&self, position: &State<N, M>) -> i32 {
        let generator = &self.generator;
        let state = &position.resize();
        let score = self.instructions.with_popcount(
            #[inline(always)]
            || {
                if generator.goal == Goal::Giveaway {
                    self.score_giveaway(generator, state)
                } else {
                    self.score_normal(generator, state)
                        + columns::score(state, position.under.into())
                }
            },
        );
        let noise = match self.options.noise {
            0 => 0,
            most => {
                (state.own.mix(state.foe.mix(self.options.seed)) % (2 * most as u64 + 1)) as i32
                    - most
            }
        };
        (score + self.aims.score(generator, state) + noise).clamp(-DECIDED / 2, DECIDED / 2)
    }

    #[inline(always)]
    fn score_normal(&self, generator: &Generator<N>, state: &State<N>) -> i32 {
        let pieces = (state.own | state.foe).len() as i32;
        let own = self.placement(generator, state, state.side);
        let foe = self.placement(generator, state, state.side.opponent());
        let early_share = pieces.min(self.start_pieces);
        let placement = ((own.early - foe.early) * early_share
            + (own.late - foe.late) * (self.start_pieces - early_share))
            / self.start_pieces;

        let material =
            self.material(state, state.side) - self.material(state, state.side.opponent());
        // A lead counts for more as the board empties, so the side ahead seeks exchanges.
        let lead =
            material + material * (self.start_pieces - early_share) / (4 * self.start_pieces);
        let ahead = if material > 0 {
            state.side
        } else {
            state.side.opponent()
        };
        let [stronger, weaker] = [ahead, ahead.opponent()].map(|side| state.pieces(side));
        let hunters = match self.sides[ahead as usize].hunt {
            Hunt::ByKingsClosingIn => stronger & state.kings,
            Hunt::ByAllClosingIn => stronger,
            Hunt::FromAfar => {
                // One flying king holds off a small army, unless so little material loses.
                let is_hard_to_win =
                    weaker.meets(state.kings) && stronger.len() <= 3 && generator.wins.is_empty();
                return (lead + placement) / if is_hard_to_win { 4 } else { 1 };
            }
        };
        lead + placement - material.signum() * self.gap(hunters, weaker)
    }

    /// A piece is a burden, but the side with moves to choose from decides who must capture.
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
            score += sign * (GIVEAWAY_PIECE * pieces.len() as i32 + GIVEAWAY_MOVE * moves);
        }
        score
    }

    #[inline(always)]
    fn material(&self, state: &State<N>, side: Side) -> i32 {
        let SideWeights { man, king, .. } = self.sides[side as usize];
        let pieces = state.pieces(side);
        let kings = (pieces & state.kings).len() as i32;
        // The first king does most of what kings can do.
        man * pieces.len() as i32 + (king - man) * (kings.min(1) + 2 * kings) / 3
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
        add(
            LOPSIDED,
            (men & self.wings[0])
                .len()
                .abs_diff((men & self.wings[1]).len()),
        );

        if !foe.meets(state.kings) {
            let runs = (men & weights.near_zone)
                .bits()
                .map(|bit| weights.runs[usize::from(bit)]);
            let gain = runs
                .filter(|run| !run.path.meets(foe))
                .map(|run| run.gain)
                .max()
                .unwrap_or(0);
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

    /// How far short jumpers are from their nearest prey. Closing in is the only way they can win.
    #[inline(always)]
    fn gap(&self, hunters: Bitboard<N>, prey: Bitboard<N>) -> i32 {
        let distance = |one: u8, other: u8| {
            let one = self.places[usize::from(one)];
            let other = self.places[usize::from(other)];
            i32::from(
                one.column
                    .abs_diff(other.column)
                    .max(one.row.abs_diff(other.row)),
            )
        };
        hunters
            .bits()
            .filter_map(|hunter| prey.bits().map(|it| distance(hunter, it)).min())
            .sum::<i32>()
            * 2
    }
}
