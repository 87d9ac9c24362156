//! Adds the huff and the bonus, by which a move removes a piece that it does not jump.
//!
//! The rest of the generator lists *bare moves*, which have neither. A huff goes before a bare move of the
//! position that it leaves, and a bonus goes after a bare capture.

use super::{
    AnyEffects, Counting, Generator, Penalties, RawMove, Removed, State, Storage, TooManyJumps,
    twins::TwinFilter,
};
use crate::table::Bitboard;

impl<const N: usize, S: Storage> State<N, S> {
    /// Gives the position with the piece on `huffed` gone, and no other left to huff.
    #[inline(always)]
    pub fn after_huff(&self, huffed: Option<u8>) -> Self {
        let mut state = *self;
        state.remove(huffed.map_or(Bitboard::none(), Bitboard::bit));
        state.set_offenders(Bitboard::none());
        state
    }

    /// Gives the offenders, unless the side to move has no piece with which to go on.
    #[inline(always)]
    fn huffable(&self) -> Bitboard<N> {
        self.offenders()
            .only_if(!self.own.is_empty() || self.in_hand(self.side) > 0)
    }

    #[inline(always)]
    fn has_no_enemy(&self) -> bool {
        self.foe.is_empty() && self.in_hand(self.side.opponent()) == 0
    }
}

impl<const N: usize, S: Storage> RawMove<N, S> {
    #[inline(always)]
    fn with(self, penalties: Penalties) -> Self {
        Self {
            effects: AnyEffects::from(penalties).into(),
            ..self
        }
    }

    /// Gives the move without its huff or its bonus.
    #[inline(always)]
    pub fn bare(self) -> Self {
        let effects = AnyEffects {
            penalties: Penalties::default(),
            ..self.effects.into()
        };
        Self {
            effects: effects.into(),
            ..self
        }
    }
}

impl<const N: usize, S: Storage> Generator<N, S> {
    #[inline(always)]
    pub fn has_removals(&self) -> bool {
        S::HAS_KINDS && (self.has_huff || self.has_bonus)
    }

    /// Says whether some move starts with a huff.
    #[inline(always)]
    pub fn can_huff(&self, state: &State<N, S>) -> bool {
        let has_move_after = |bit| {
            let after = state.after_huff(Some(bit));
            after.has_no_enemy() || self.has_bare_move(&after)
        };
        S::HAS_KINDS && !self.is_won_by_king(state) && state.huffable().bits().any(has_move_after)
    }

    /// Does as `list` does, for rules that have the huff or the bonus.
    #[inline(never)]
    pub(super) fn list_with_removals(
        &self,
        state: &State<N, S>,
        counting: Counting,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        let jumps = self.list_unmerged(state, counting, moves)?;
        if counting == Counting::Moves && (self.has_bonus || !state.offenders().is_empty()) {
            let mut filter = TwinFilter::new();
            for mv in moves.iter().filter(|mv| mv.is_capture()) {
                // The choices of one capture's bonus are no twins, so only its first is added.
                let Penalties { removed, .. } = mv.penalties();
                if removed.bonus().is_none()
                    || removed.bonus() == self.left_after(state, mv).bits().next()
                {
                    filter.add(self, state, mv, removed.huffed());
                }
            }
            if filter.may_have_twins {
                self.merge_twins(state, moves);
            }
        }
        Ok(jumps)
    }

    /// Lists every way to make a move, though two of them may have the same ends and result.
    pub fn list_unmerged(
        &self,
        state: &State<N, S>,
        counting: Counting,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        let mut jumps = self.list_bare(state, counting, moves)?;
        if self.has_bonus {
            self.add_bonuses(state, moves)?;
            return Ok(jumps);
        }
        jumps += self.mark_offences(state, Removed::Nothing, moves)?;
        let mut after_huff = Vec::new();
        for bit in state.huffable().only_if(!self.is_won_by_king(state)).bits() {
            let after = state.after_huff(Some(bit));
            if after.has_no_enemy() {
                let removed = Removed::LastPiece(bit);
                moves.push(RawMove::quiet(bit, bit, false).with(Penalties {
                    removed,
                    is_offence: false,
                }));
                continue;
            }
            jumps += self.list_bare(&after, counting, &mut after_huff)?;
            jumps += self.mark_offences(&after, Removed::Huff(bit), &mut after_huff)?;
            moves.append(&mut after_huff);
            if jumps > self.max_jumps {
                return Err(TooManyJumps(Box::new(state.widen())));
            }
        }
        Ok(jumps)
    }

    /// Does as `count` does, for rules that have the huff or the bonus.
    #[inline(never)]
    pub(super) fn count_with_removals(
        &self,
        state: &State<N, S>,
        counting: Counting,
        spare: &mut Vec<RawMove<N, S>>,
    ) -> Result<usize, TooManyJumps> {
        if !self.has_bonus && state.offenders().is_empty() {
            return self.count_bare(state, counting, spare);
        }
        let (mut count, mut filter, mut needs_list) = (0, TwinFilter::new(), false);
        let mut huffable = state.huffable().bits();
        let mut huffed = None;
        loop {
            let after = state.after_huff(huffed);
            spare.clear();
            count += self.count_bare(&after, counting, spare)?;
            for mv in spare.iter().take_while(|mv| mv.is_capture()) {
                if self.has_bonus {
                    count += self.left_after(state, mv).len().saturating_sub(1) as usize;
                }
                filter.add(self, state, mv, huffed);
            }
            huffed = huffable.next();
            let Some(bit) = huffed else { break };
            needs_list |= self.is_won_by_king(state) || state.after_huff(Some(bit)).has_no_enemy();
        }
        if needs_list || filter.may_have_twins {
            self.list_with_removals(state, counting, spare)?;
            return Ok(spare.len());
        }
        Ok(count)
    }

    /// Gives the mover's pieces that have a capture that is due under the huff.
    #[inline(never)]
    pub fn pieces_with_due_captures(&self, state: &State<N, S>) -> Bitboard<N> {
        let jumpers = self.jumpers(state);
        let Some(strict) = &self.strict else {
            return Bitboard::none();
        };
        if strict.side(state.side).ranking.is_level() || jumpers.len() < 2 {
            return jumpers;
        }
        // The moves of this position have been listed, so this is within the limit on jumps.
        let mut due = Vec::new();
        _ = strict.search_captures(state, jumpers, &mut due);
        due.iter().map(|mv| mv.from).collect()
    }

    /// Gives each of the bare `moves` of `state` its huff, and says which are offences. Counts the jumps
    /// tried.
    fn mark_offences(
        &self,
        state: &State<N, S>,
        removed: Removed,
        moves: &mut [RawMove<N, S>],
    ) -> Result<u32, TooManyJumps> {
        let captures = moves.iter().take_while(|mv| mv.is_capture()).count();
        if captures == 0 && removed == Removed::Nothing {
            return Ok(0);
        }
        // A lone capture is due. So is any where none can be cut short or outranked.
        let has_lesser = |strict: &&Self| {
            let is_long = |mv: &RawMove<N, S>| mv.taken.len() > 1;
            !strict.side(state.side).ranking.is_level() || moves[..captures].iter().any(is_long)
        };
        let strict = self
            .strict
            .as_deref()
            .filter(|_| captures > 1)
            .filter(has_lesser);
        let (mut due, mut jumps) = (Vec::new(), 0);
        if let Some(strict) = strict {
            jumps = strict.list_bare(state, Counting::Moves, &mut due)?;
            due.sort_unstable();
        }
        for mv in moves {
            let is_due = mv.is_capture() && (strict.is_none() || due.binary_search(mv).is_ok());
            *mv = mv.with(Penalties {
                removed,
                is_offence: captures > 0 && !is_due,
            });
        }
        Ok(jumps)
    }

    /// Replaces each capture with one for each enemy piece that it leaves on the board.
    fn add_bonuses(
        &self,
        state: &State<N, S>,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<(), TooManyJumps> {
        let captures = moves.iter().take_while(|mv| mv.is_capture()).count();
        if captures * state.foe.len() as usize > self.max_jumps as usize {
            return Err(TooManyJumps(Box::new(state.widen())));
        }
        for index in 0..captures {
            let capture = moves[index];
            let with_bonus = |bit| {
                capture.with(Penalties {
                    removed: Removed::Bonus(bit),
                    is_offence: false,
                })
            };
            let mut choices = self.left_after(state, &capture).bits().map(with_bonus);
            moves[index] = choices.next().unwrap_or(capture);
            moves.extend(choices);
        }
        Ok(())
    }

    #[inline(always)]
    fn left_after(&self, state: &State<N, S>, capture: &RawMove<N, S>) -> Bitboard<N> {
        state.foe & !capture.taken | self.survivors(state)
    }
}
