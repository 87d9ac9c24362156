//! Gathers what solving or reading a table needs to know of the rules.

use super::{
    Countdown, Materials,
    cell::Cell,
    index::Index,
    symmetry::{Symmetries, Symmetry, TransformSet},
};
use crate::{
    Side, Variant,
    cpu::InstructionSet,
    game::ImmediateDraws,
    movegen::{Generator, RawMove, State, Storage},
    rules::Kind,
    table::{Bitboard, WIDEST},
};

/// The table rules are the rules of a variant as its endgame tables see them.
pub(crate) struct TableRules<const N: usize, S: Storage> {
    pub variant: Variant,
    pub generator: Generator<N, S>,
    pub symmetries: Symmetries,
    pub instructions: InstructionSet,
    pub(super) depths: Depths,
    draws: ImmediateDraws<N>,
}

impl<const N: usize, S: Storage> TableRules<N, S> {
    pub fn new(variant: &Variant, generator: &Generator<N, S>) -> Self {
        Self {
            variant: variant.clone(),
            generator: generator.clone(),
            symmetries: Symmetries::new(variant),
            instructions: InstructionSet::best(),
            depths: Depths::new(variant),
            draws: ImmediateDraws::new(variant),
        }
    }

    /// Makes the index of `materials`, folded along all its symmetries.
    pub fn index(&self, materials: Materials) -> Index<N, S> {
        self.index_along(materials, self.symmetries.of(materials))
    }

    pub fn index_along(&self, materials: Materials, transforms: TransformSet) -> Index<N, S> {
        Index::new(
            &self.generator,
            materials,
            Symmetry::each_of(&self.variant, transforms),
        )
    }

    /// Counts the first numbers of `index` that a [`Directory`](super::Directory) can ask for.
    pub fn stored_numbers(&self, [white, black]: Materials, index: &Index<N, S>) -> u64 {
        index.size() >> u8::from(white == black && self.symmetries.reversal.is_some())
    }

    pub fn countdown(&self, materials: Materials) -> Countdown {
        Countdown::new(
            self.variant.rules_of_play(),
            materials,
            self.depths.men_only_advance,
        )
    }

    /// Gives the value of a position in which the game is over.
    #[inline(always)]
    pub fn value_at_once(&self, state: &State<N, S>, has_no_move: bool) -> Option<Cell> {
        let by_line = self.generator.decision(state).map(|end| end.winner);
        let by_moves = has_no_move.then(|| self.generator.winner_without_moves(state));
        match by_line.or(by_moves) {
            Some(Some(winner)) if winner == state.side => Some(Cell::win(0)),
            Some(Some(_)) => Some(Cell::loss(0)),
            Some(None) => Some(Cell::DRAW),
            None => self.draws.apply_to(state).then_some(Cell::DRAW),
        }
    }

    /// Gives the plies that `state` allows, if a king on the long diagonal makes them fewer than all of `countdown`.
    #[inline(always)]
    pub fn own_limit(&self, countdown: &Countdown, state: &State<N, S>) -> Option<u16> {
        countdown
            .diagonal_limit
            .filter(|_| self.starts_diagonal_count(state))
    }

    #[inline(never)]
    fn starts_diagonal_count(&self, state: &State<N, S>) -> bool {
        let mut endings = self.variant.rules_of_play().endings.iter();
        endings.any(|ending| {
            let holds = |first| {
                state.has_armies(&ending.armies, first, self.generator.long_diagonal, false)
            };
            ending.armies.needs_long_diagonal() && Side::BOTH.into_iter().any(holds)
        })
    }

    /// Says whether a quiet move takes a man where it can never come back from.
    #[inline(always)]
    pub fn is_advance(&self, state: &State<N, S>, mv: &RawMove<N, S>) -> bool {
        let depths = &self.depths.of_bits[state.side as usize];
        !state.kings.has(mv.from) && depths[usize::from(mv.from)] != depths[usize::from(mv.to)]
    }
}

/// The depths say how far a man has come. No move lowers a man's depth, and one that keeps it can be undone.
pub(super) struct Depths {
    /// Holds a depth for each `Side` and bit.
    pub of_bits: [[u8; 256]; 2],
    /// Says whether every move of a man adds to its depth.
    pub men_only_advance: bool,
}

impl Depths {
    fn new(variant: &Variant) -> Self {
        let (rules, layout) = (variant.rules_of_play(), variant.layout());
        let mut depths = Self {
            of_bits: [[0; 256]; 2],
            men_only_advance: !rules.has_cycle_of_kinds(),
        };
        if rules.has_cycle_of_kinds() {
            return depths;
        }
        for side in Side::BOTH {
            let mut steps = Vec::new();
            for from in rules.board.squares() {
                let ends = layout.bits(&rules.moves_from(side, Kind::Man, from));
                steps.extend(ends.into_iter().map(|to| (layout.bit(from), to)));
            }
            let reach = reach(&steps);
            let of_bits = &mut depths.of_bits[side as usize];
            let mut has_risen = true;
            while std::mem::take(&mut has_risen) {
                for &(from, to) in &steps {
                    let can_return = reach[usize::from(to)].has(from);
                    let depth = of_bits[usize::from(from)] + u8::from(!can_return);
                    has_risen |= depth > of_bits[usize::from(to)];
                    of_bits[usize::from(to)] = depth.max(of_bits[usize::from(to)]);
                    depths.men_only_advance &= !can_return;
                }
            }
        }
        depths
    }
}

/// Gives, for each bit, all that one or more of `steps` lead to from there.
fn reach(steps: &[(u8, u8)]) -> Vec<Bitboard<WIDEST>> {
    let mut reach = vec![Bitboard::none(); 256];
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for &(from, to) in steps {
            let further = reach[usize::from(to)] | Bitboard::bit(to);
            has_grown |= further.meets(!reach[usize::from(from)]);
            reach[usize::from(from)] |= further;
        }
    }
    reach
}
