//! Extracts the features that pattern weights see in a position.
//!
//! The index of each weight is part of the format of weights files.

use super::{
    kinds::KindFeatures,
    runners::{self, Runners},
    sign,
    windows::{self, Patterns},
};
use crate::{
    Variant,
    engine::{
        columns,
        geometry::Geometry,
        goal_terms::GoalTerms,
        symmetry::{self, View},
    },
    movegen::{Generator, State, Storage},
    rules::{Kind, Side},
    table::Bitboard,
};

/// Counts the fields of [`Terms`].
const TERMS: usize = 11;
/// A balance of material has a weight of its own while neither side has this many men. Kings are
/// counted up to one less than `KINGS`.
const MEN: usize = 10;
const KINGS: usize = 5;
const ARMIES: usize = MEN * KINGS;
/// Brings scores in hundredths of a man near the size of the other terms.
const COARSENING: i32 = 8;

/// `Features` maps the positions of one variant to the weights that count in them.
pub(super) struct Features<const N: usize> {
    sides: [SideFeatures<N>; 2],
    sides_are_alike: bool,

    patterns: Patterns<N>,
    geometry: Geometry<N>,
    goal_terms: GoalTerms,
    kinds: Option<Box<KindFeatures>>,
    start_pieces: i32,
    weights: usize,
}

/// The terms are the counts of one side that each have a weight.
struct Terms {
    men: i32,
    kings: i32,
    has_king: bool,
    /// Counts the squares that men can step to, and where no enemy man could then take them.
    safe_steps: i32,
    safe_king_moves: i32,
    unsafe_king_moves: i32,
    /// Counts how many more men stand on one wing than on the other.
    lopsidedness: i32,
    /// Measures how far short kings are from their prey, while their side is ahead.
    hunting_distance: i32,
    is_to_move: bool,
    /// Holds a hand-crafted score of the whole position, for the side to move only, as does `goal`.
    buried_pieces: i32,
    goal: i32,
}

impl Terms {
    /// Lists them in the order of their weights.
    #[inline(always)]
    fn in_order(self) -> [i32; TERMS] {
        [
            self.men,
            self.kings,
            self.has_king.into(),
            self.safe_steps,
            self.safe_king_moves,
            self.unsafe_king_moves,
            self.lopsidedness,
            self.hunting_distance,
            self.is_to_move.into(),
            self.buried_pieces,
            self.goal,
        ]
    }
}

/// Says where one side's weights are.
struct SideFeatures<const N: usize> {
    first_term: usize,
    first_balance: usize,
    first_runner: usize,
    runners: Runners<N>,
    /// Holds the index of a piece's weight, by kind and bit.
    squares: [Vec<u32>; 2],
    /// Says whether its kings must come close to take a piece.
    has_short_kings: bool,
}

impl<const N: usize> Features<N> {
    pub fn new(variant: &Variant, generator: &Generator<N>) -> Self {
        let (rules, layout) = (variant.rules_of_play(), variant.layout());
        let board = rules.board;
        let sides_are_alike = symmetry::sides_are_alike(rules);
        let wings_are_alike = symmetry::wings_are_alike(rules);
        let area = usize::from(board.width) * usize::from(board.height);
        let mut windows = Vec::new();
        let mut next = 0;
        let sides = Side::each(|side| {
            let first_term = if sides_are_alike { 0 } else { next };
            let first_balance = first_term + TERMS;
            let first_runner = first_balance + ARMIES * ARMIES;
            let first_square = first_runner + runners::CASES;
            next = first_square + 2 * area;
            windows.extend(windows::on_half(board, side, wings_are_alike, &mut next));
            let offset = |bit: usize| {
                View::of(side).offset(board, layout.square(bit as u8), wings_are_alike)
            };
            SideFeatures {
                first_term,
                first_balance,
                first_runner,
                runners: Runners::new(variant, side),
                squares: Kind::BOTH.map(|kind| {
                    let first = first_square + kind as usize * area;
                    (0..layout.bits_used())
                        .map(|bit| (first + offset(bit)) as u32)
                        .collect()
                }),
                has_short_kings: !rules.piece(side, Kind::King).captures.flies(),
            }
        });
        let kinds = generator.needs_kinds.then(|| {
            Box::new(KindFeatures::new(
                variant,
                sides_are_alike,
                wings_are_alike,
                &mut next,
            ))
        });
        Self {
            kinds,
            sides,
            sides_are_alike,
            patterns: Patterns::new(variant, &windows),
            geometry: Geometry::new(variant),
            goal_terms: GoalTerms::new(variant, generator),
            start_pieces: variant.start().state.piece_count() as i32,
            weights: next,
        }
    }

    /// Counts the pairs of weights.
    pub fn weights(&self) -> usize {
        self.weights
    }

    /// Gives the shares of the early and of the late weights: the pieces left, and those gone.
    #[inline(always)]
    pub fn phase<S: Storage>(&self, state: &State<N, S>) -> [i32; 2] {
        let left = (state.piece_count() as i32).min(self.start_pieces);
        [left, self.start_pieces - left]
    }

    /// Gives `visit` the index of each pair of weights that counts, and how many times it counts
    /// for White.
    #[inline(always)]
    pub fn visit<S: Storage>(
        &self,
        generator: &Generator<N>,
        position: &State<N, S>,
        mut visit: impl FnMut(usize, i32),
    ) {
        let state = &position.tops();
        self.patterns.visit(state, &mut visit);
        if const { S::HAS_KINDS }
            && let Some(kinds) = &self.kinds
        {
            kinds.visit(&self.geometry, position, &mut visit);
        }

        let white = self.terms(generator, position, Side::White).in_order();
        let black = self.terms(generator, position, Side::Black).in_order();
        for term in 0..TERMS {
            if self.sides_are_alike {
                visit(term, white[term] - black[term]);
            } else {
                visit(self.sides[0].first_term + term, white[term]);
                visit(self.sides[1].first_term + term, -black[term]);
            }
        }

        let armies = [army(state, Side::White), army(state, Side::Black)];
        for side in Side::BOTH {
            let features = &self.sides[side as usize];
            if let (Some(own), Some(foe)) =
                (armies[side as usize], armies[side.opponent() as usize])
            {
                visit(features.first_balance + own * ARMIES + foe, sign(side));
            }
            visit(
                features.first_runner + features.runners.case(state),
                sign(side),
            );
            for kind in Kind::BOTH {
                let squares = &features.squares[kind as usize];
                for bit in state.of_kind(state.pieces(side), kind).bits() {
                    visit(squares[usize::from(bit)] as usize, sign(side));
                }
            }
        }
    }

    #[inline(always)]
    fn terms<S: Storage>(
        &self,
        generator: &Generator<N>,
        position: &State<N, S>,
        side: Side,
    ) -> Terms {
        let state: &State<N> = &position.tops();
        let (own, foe) = (state.pieces(side), state.pieces(side.opponent()));
        let (men, kings) = (own & !state.kings, own & state.kings);
        let empty = generator.empty(state);
        let mut attacked = Bitboard::none();
        for ray in &generator.side(side.opponent()).piece(Kind::Man).captures {
            attacked |= ray.ahead.step(foe) & ray.back.step(empty);
        }
        let mut steps = Bitboard::none();
        for ray in &generator.side(side).piece(Kind::Man).moves {
            steps |= ray.ahead.step(men) & empty;
        }
        let mut reached = Bitboard::none();
        let mut gap = 0;
        if !kings.is_empty() {
            for ray in &generator.side(side).piece(Kind::King).moves {
                reached |= ray.destinations(kings, empty);
            }
            if self.sides[side as usize].has_short_kings && own.len() > foe.len() {
                gap = self.geometry.gap(kings, foe);
            }
        }
        let is_to_move = side == state.side;
        let [buried, goal_terms] = match is_to_move {
            true => [
                columns::score(state, position.storage.stacks()),
                self.goal_terms.score(generator, position),
            ],
            false => [0; 2],
        };
        Terms {
            men: men.len() as i32 + i32::from(state.in_hand(side)),
            kings: kings.len() as i32,
            has_king: !kings.is_empty(),
            safe_steps: (steps & !attacked).len() as i32,
            safe_king_moves: (reached & !attacked).len() as i32,
            unsafe_king_moves: (reached & attacked).len() as i32,
            lopsidedness: self.geometry.lopsidedness(men) as i32,
            hunting_distance: gap,
            is_to_move,
            buried_pieces: buried / COARSENING,
            goal: goal_terms / COARSENING,
        }
    }
}

/// Gives the number of a side's material, below `ARMIES`, if it is small enough to have one.
#[inline(always)]
fn army<const N: usize>(state: &State<N>, side: Side) -> Option<usize> {
    let material = state.material(side);
    let (men, kings) = (usize::from(material.men), usize::from(material.kings));
    (men < MEN).then(|| men * KINGS + kings.min(KINGS - 1))
}
