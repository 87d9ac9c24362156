//! Lists and counts the legal moves of a position.

use std::collections::BTreeSet;

use super::{
    AnyRawMove, Distinction, Generator, RawMove, RouteQuery, State, Storage, TooManyJumps,
    captures::{AnySink, Chain, Sink},
    storage::called_if_long,
};
use crate::table::{Bitboard, Tracks};

/// A counting says whether captures that differ only in the order of their jumps count once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    Moves,
    Routes,
}

impl<const N: usize, S: Storage> Generator<N, S> {
    #[inline(always)]
    pub fn has_move(&self, state: &State<N, S>) -> bool {
        self.has_bare_move(state) || self.can_huff(state)
    }

    #[inline(always)]
    pub(super) fn has_bare_move(&self, state: &State<N, S>) -> bool {
        called_if_long::<N, S, _>(
            #[inline(always)]
            || self.has_quiet_move(state) || self.can_capture(state),
        )
    }

    #[inline(always)]
    pub fn can_capture(&self, state: &State<N, S>) -> bool {
        !self.jumpers(state).is_empty()
    }

    /// Says whether any quiet move that the board has room for is legal.
    #[inline(always)]
    pub fn allows_quiet_moves(&self, state: &State<N, S>) -> bool {
        let is_capture_due = self.must_capture && self.can_capture(state);
        !is_capture_due && !self.is_won_by_king(state)
    }

    /// Replaces the contents of `moves` with the legal moves. Gives the jumps tried, as a measure
    /// of the work.
    #[inline(never)]
    pub fn list_moves(
        &self,
        state: &State<N, S>,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        self.list_moves_inline(state, moves)
    }

    /// Does as `list_moves` does, inlined for the hottest loops.
    #[inline(always)]
    pub fn list_moves_inline(
        &self,
        state: &State<N, S>,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        if const { S::HAS_KINDS } {
            return self.list(state, Counting::Moves, moves);
        }
        if let Some(tracks) = &self.tracks {
            return self.list_on(tracks, state, Counting::Moves, moves);
        }
        let jumpers = self.jumpers(state);
        moves.clear();
        if !jumpers.is_empty() {
            return self.list_with(state, jumpers, Counting::Moves, moves);
        }
        self.push_quiet_moves(state, !Bitboard::none(), moves);
        Ok(0)
    }

    /// Does as `list_moves` does, given the pieces that can capture.
    #[inline(always)]
    pub fn list_moves_with(
        &self,
        state: &State<N, S>,
        jumpers: Bitboard<N>,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        match S::HAS_KINDS || self.tracks.is_some() {
            true => self.list_moves(state, moves),
            false => self.list_with(state, jumpers, Counting::Moves, moves),
        }
    }

    /// Does as `list_moves` does, but under `Counting::Routes` lists a move once for each route.
    #[inline(always)]
    pub fn list(
        &self,
        state: &State<N, S>,
        counting: Counting,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        if const { S::HAS_KINDS } && self.has_removals() {
            return self.list_with_removals(state, counting, moves);
        }
        self.list_bare(state, counting, moves)
    }

    /// Does as `list` does, with no huff or bonus. The captures come first.
    #[inline(always)]
    pub(super) fn list_bare(
        &self,
        state: &State<N, S>,
        counting: Counting,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        match &self.tracks {
            Some(tracks) => self.list_on(tracks, state, counting, moves),
            None => self.list_with(state, self.jumpers(state), counting, moves),
        }
    }

    /// Does as `list` does, for rules that have tracks.
    #[inline(never)]
    fn list_on(
        &self,
        tracks: &Tracks<N>,
        state: &State<N, S>,
        counting: Counting,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        if counting == Counting::Moves
            && let Some(jumps) = self.list_short_captures(tracks, state, moves)
        {
            if moves.is_empty() || !self.must_capture {
                self.push_quiet_moves_on(tracks, state, !Bitboard::none(), moves);
            }
            return Ok(jumps);
        }
        self.list_with(state, self.jumpers(state), counting, moves)
    }

    /// Does as `list` does, given the pieces that can capture.
    #[inline(always)]
    fn list_with(
        &self,
        state: &State<N, S>,
        jumpers: Bitboard<N>,
        counting: Counting,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        if let Some(walked) = self.list_common_captures(state, jumpers, false, moves) {
            if counting == Counting::Moves {
                merge_routes(moves);
            }
            return Ok(walked.jumps);
        }
        self.list_by_search(state, jumpers, counting, moves)
    }

    /// Does as `list_with` does, for any captures.
    #[inline(never)]
    fn list_by_search(
        &self,
        state: &State<N, S>,
        jumpers: Bitboard<N>,
        counting: Counting,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        moves.clear();

        let jumps = self.list_captures(state, jumpers, counting, moves)?;
        if jumpers.is_empty() || !self.must_capture {
            self.push_quiet_moves(state, !Bitboard::none(), moves);
        }
        Ok(jumps)
    }

    /// Adds the captures of `jumpers`, which are all the pieces that have one, to the empty list `moves`.
    #[inline(always)]
    pub(super) fn list_captures(
        &self,
        state: &State<N, S>,
        jumpers: Bitboard<N>,
        counting: Counting,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, TooManyJumps> {
        let mut jumps = 0;
        if !jumpers.is_empty() {
            if const { S::HAS_KINDS }
                && let Some(tracks) = self
                    .short_cuts
                    .as_ref()
                    .filter(|_| counting == Counting::Moves)
            {
                match self.list_short_captures(tracks, state, moves) {
                    Some(jumps) => return Ok(jumps),
                    None => moves.clear(),
                }
            }
            if counting == Counting::Routes && self.can_repeat_routes(state.side) {
                let routes =
                    self.routes(state, RouteQuery::one_for_each(Distinction::OrderOfJumps))?;
                moves.extend(routes.iter().map(|route| route.mv.narrow()));
            } else {
                jumps = self.search_captures(state, jumpers, moves)?;
            }
            if counting == Counting::Moves {
                merge_routes(moves);
            }
        }
        Ok(jumps)
    }

    /// Counts the moves that `list` would give. `spare` is room to list them in, if need be.
    #[inline(always)]
    pub fn count(
        &self,
        state: &State<N, S>,
        counting: Counting,
        spare: &mut Vec<RawMove<N, S>>,
    ) -> Result<usize, TooManyJumps> {
        if const { S::HAS_KINDS } && self.has_removals() {
            return self.count_with_removals(state, counting, spare);
        }
        self.count_bare(state, counting, spare)
    }

    /// Counts the moves that `list_bare` would give. With `Kinds`, `spare` then starts with any captures.
    #[inline(always)]
    pub(super) fn count_bare(
        &self,
        state: &State<N, S>,
        counting: Counting,
        spare: &mut Vec<RawMove<N, S>>,
    ) -> Result<usize, TooManyJumps> {
        if let Some(tracks) = &self.tracks {
            return self.count_on(tracks, state, counting, spare);
        }
        let jumpers = self.jumpers(state);
        if jumpers.is_empty() {
            return Ok(self.count_quiet_moves(state) as usize);
        }
        if self.must_capture
            && let Some(count) = self.count_single_jumps(state, jumpers)
        {
            return Ok(count as usize);
        }
        if const { S::HAS_KINDS } && !self.must_capture {
            spare.clear();
            self.list_captures(state, jumpers, counting, spare)?;
            return Ok(spare.len() + self.count_quiet_moves(state) as usize);
        }
        if let Some(walked) = self.list_common_captures(state, jumpers, true, spare) {
            if counting == Counting::Moves {
                merge_routes(spare);
            }
            return Ok(spare.len() + walked.unlisted as usize);
        }
        self.list_by_search(state, jumpers, counting, spare)
            .map(|_| spare.len())
    }

    /// Does as `count` does, for rules that have tracks.
    #[inline(never)]
    fn count_on(
        &self,
        tracks: &Tracks<N>,
        state: &State<N, S>,
        counting: Counting,
        spare: &mut Vec<RawMove<N, S>>,
    ) -> Result<usize, TooManyJumps> {
        if counting == Counting::Routes || self.list_short_captures(tracks, state, spare).is_none()
        {
            let jumpers = self.jumpers_on(tracks, state);
            if !jumpers.is_empty() {
                return self
                    .list_with(state, jumpers, counting, spare)
                    .map(|_| spare.len());
            }
            spare.clear();
        }
        Ok(match spare.len() {
            captures @ 1.. if self.must_capture => captures,
            captures => captures + self.count_quiet_moves_on(tracks, state) as usize,
        })
    }

    /// Lists the legal bare moves of the pieces on `starts` that end on `end`.
    pub fn list_between(
        &self,
        state: &State<N, S>,
        starts: Bitboard<N>,
        end: u8,
    ) -> Result<Vec<AnyRawMove>, TooManyJumps> {
        let mut moves = Vec::new();
        let jumpers = self.jumpers(state);
        if jumpers.meets(starts) {
            let mut captures = WithEnds {
                starts,
                end,
                moves: BTreeSet::new(),
            };
            let sink: &mut AnySink<'_, N, S> = &mut captures;
            self.search_captures(state, self.rivals(state, jumpers, starts), sink)?;
            moves.extend(captures.moves);
        }
        if jumpers.is_empty() || !self.must_capture {
            self.push_quiet_moves(state, starts, &mut moves);
        }
        Ok(moves
            .into_iter()
            .filter(|mv| mv.to == end)
            .map(RawMove::widen)
            .collect())
    }

    /// Says whether `mv` is one of the legal moves.
    pub fn is_legal(&self, state: &State<N, S>, mv: &RawMove<N, S>) -> Result<bool, TooManyJumps> {
        if self.has_removals() {
            let mut moves = Vec::new();
            return self
                .list_moves(state, &mut moves)
                .map(|_| moves.contains(mv));
        }
        let start = Bitboard::bit(mv.from);
        if mv.is_capture() {
            return Ok(self
                .list_between(state, start, mv.to)?
                .contains(&mv.widen()));
        }
        Ok(self.is_quiet_move(state, mv) && self.allows_quiet_moves(state))
    }

    /// Lists the quiet moves of the pieces on `starts`. There are none while a capture is due.
    pub fn legal_quiet_moves(&self, state: &State<N, S>, starts: Bitboard<N>) -> Vec<AnyRawMove> {
        let mut moves = Vec::new();
        if self.allows_quiet_moves(state) {
            self.push_quiet_moves(state, starts, &mut moves);
        }
        moves.into_iter().map(RawMove::widen).collect()
    }

    /// Gives those of `jumpers` whose captures must be searched to know the legal ones from
    /// `starts`.
    pub(super) fn rivals(
        &self,
        state: &State<N, S>,
        jumpers: Bitboard<N>,
        starts: Bitboard<N>,
    ) -> Bitboard<N> {
        if self.side(state.side).ranking.is_level() || !jumpers.meets(starts) {
            jumpers & starts
        } else {
            jumpers
        }
    }
}

/// Sorts captures, and keeps one of those that differ only in their routes.
#[inline(always)]
fn merge_routes<const N: usize, S: Storage>(moves: &mut Vec<RawMove<N, S>>) {
    #[inline(never)]
    fn sort<const N: usize, S: Storage>(moves: &mut Vec<RawMove<N, S>>) {
        moves.sort_unstable();
        moves.dedup();
    }
    // Most are in order already, and differ in their ends.
    for next in 1..moves.len() {
        let ends = |mv: &RawMove<N, S>| u16::from_be_bytes([mv.from, mv.to]);
        if ends(&moves[next - 1]) >= ends(&moves[next]) {
            return sort(moves);
        }
    }
}

impl<const N: usize, S: Storage> Sink<N, S> for Vec<RawMove<N, S>> {
    #[inline(always)]
    fn clear(&mut self) {
        Vec::clear(self);
    }

    #[inline(always)]
    fn push(&mut self, mv: RawMove<N, S>, _: &Chain<'_, N, S>) {
        Vec::push(self, mv);
    }

    #[inline(always)]
    fn len(&self) -> usize {
        Vec::len(self)
    }
}

/// Keeps only the captures with certain ends, of which there are few even where there are millions
/// in all.
struct WithEnds<const N: usize, S: Storage> {
    starts: Bitboard<N>,
    end: u8,
    moves: BTreeSet<RawMove<N, S>>,
}

impl<const N: usize, S: Storage> Sink<N, S> for WithEnds<N, S> {
    fn clear(&mut self) {
        self.moves.clear();
    }

    fn push(&mut self, mv: RawMove<N, S>, _: &Chain<'_, N, S>) {
        if mv.to == self.end && self.starts.has(mv.from) {
            self.moves.insert(mv);
        }
    }

    fn len(&self) -> usize {
        self.moves.len()
    }
}
