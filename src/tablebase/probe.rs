//! Says what the files make of a position in a game, with the counts as they stand.

use std::fmt;

use super::reader::{Detail, Entry, Reader, countdown_of};
use crate::{
    diagnostics::Result,
    endgame::Cell,
    game::Referee,
    movegen::{RawMove, State, Storage},
};

/// A `Wdl` is a win, a draw or a loss for the side to move. A greater one is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Wdl {
    /// The other side can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move can force a win.
    Win,
}

impl Wdl {
    /// Gives `win`, `draw` or `loss`.
    pub fn word(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }

    #[inline(always)]
    fn of(cell: Cell) -> Self {
        match cell {
            Cell::DRAW => Self::Draw,
            _ if cell.is_win() => Self::Win,
            _ => Self::Loss,
        }
    }

    fn turned(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][self as usize]
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.word())
    }
}

/// A probe is what the tablebases say of the position that a game has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    result: Option<Wdl>,
    without_counts: Wdl,
}

impl Probe {
    /// Gives the result of perfect play under all the rules. It is `None` for a win that the files neither
    /// prove to come in time, nor to come too late.
    pub fn result(self) -> Option<Wdl> {
        self.result
    }

    /// Gives the result with the draw rules that count moves or repeats left out.
    pub fn without_counts(self) -> Wdl {
        self.without_counts
    }

    #[inline(always)]
    fn sure(result: Wdl) -> Self {
        Self {
            result: Some(result),
            without_counts: result,
        }
    }

    /// Gives the probe of a game that starts at a position that has `cell`.
    #[inline(always)]
    fn at_start(cell: Cell, is_exact: bool) -> Self {
        let without_counts = Wdl::of(cell);
        let result = if cell.is_late() {
            is_exact.then_some(Wdl::Draw)
        } else {
            Some(without_counts)
        };
        Self {
            result,
            without_counts,
        }
    }

    fn turned(self) -> Self {
        Self {
            result: self.result.map(Wdl::turned),
            without_counts: self.without_counts.turned(),
        }
    }
}

/// A ranked move is a move with its probe for the side that makes it.
#[derive(Clone, Copy)]
pub(crate) struct RankedMove<const N: usize, S: Storage> {
    pub mv: RawMove<N, S>,
    pub probe: Probe,
    /// Holds its distance, if the files have it.
    cell: Option<Cell>,
}

impl<const N: usize, S: Storage> RankedMove<N, S> {
    /// Gives a key to sort by. A sure win is best, then one that may be late, then one that is late, and of
    /// each the nearest. Losses go the other way.
    pub fn merit(&self) -> (i8, Cell) {
        let sign = self.probe.without_counts as i8 - 1;
        let strength = match self.probe.result {
            Some(Wdl::Draw) => 1,
            None => 2,
            Some(_) => 3,
        };
        // A move that has no distance restarts no count, and so is slower than any that has one.
        (
            sign * strength,
            self.cell.filter(|_| sign != 0).unwrap_or(Cell::DRAW),
        )
    }
}

impl<const N: usize, S: Storage> Reader<N, S> {
    /// Probes a game that starts at `state`.
    #[inline(never)]
    pub fn probe_start(&self, state: &State<N, S>) -> Result<Option<Probe>> {
        Ok(self
            .look_up(state)?
            .map(|(cell, entry)| Probe::at_start(cell, entry.stored.values.header.is_exact)))
    }

    /// Probes the last position of `line`, in which the game must not be over.
    #[inline(never)]
    pub fn probe(&self, line: &Referee<N, S>) -> Result<Option<Probe>> {
        let Some((cell, entry)) = self.look_up(&line.position())? else {
            return Ok(None);
        };
        let is_exact = entry.stored.values.header.is_exact;
        let probe = Probe::at_start(cell, is_exact);
        if cell == Cell::DRAW || cell.is_late() || is_as_at_start(line, entry.countdown.limit) {
            return Ok(Some(probe));
        }
        let result = self.result_after_history(line, probe.without_counts, is_exact)?;
        Ok(Some(Probe { result, ..probe }))
    }

    /// Gives the value of `state`, with the entry of its ending.
    #[inline(never)]
    fn look_up(&self, state: &State<N, S>) -> Result<Option<(Cell, &Entry<N, S>)>> {
        if const { !Self::CAN_EXIST } || !self.may_have(state) {
            return Ok(None);
        }
        self.rules.instructions.with_popcount(
            #[inline(always)]
            || match self.directory.find(state) {
                Some(found) => Ok(self
                    .cell(&found, Detail::Value)?
                    .map(|cell| (cell, found.table))),
                None => Ok(None),
            },
        )
    }

    /// Says what the moves of `line` make of a win or a loss that would come in time without them.
    #[cold]
    fn result_after_history(
        &self,
        line: &Referee<N, S>,
        at_start: Wdl,
        is_exact: bool,
    ) -> Result<Option<Wdl>> {
        let Some(distance) = self.distance(&line.position())? else {
            return Ok(None);
        };
        if u32::from(distance) > line.plies_left() {
            return Ok(is_exact.then_some(Wdl::Draw));
        }
        let avoids_repeats = self.avoids(&line.position(), &mut line.nearly_repeated())?;
        Ok(avoids_repeats.then_some(at_start))
    }

    /// Says whether the win from `state` is sure to pass through none of `others`. Each of its moves shortens
    /// the distance or can never be undone, so it passes no position that has a longer one.
    pub fn avoids(
        &self,
        state: &State<N, S>,
        others: &mut dyn Iterator<Item = State<N, S>>,
    ) -> Result<bool> {
        for other in others.filter(|it| it.piece_count() == state.piece_count()) {
            let Some(own) = self.distance(state)? else {
                return Ok(false);
            };
            if self.distance(&other)?.is_some_and(|it| it < own) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives the move of perfect play by the distances, if the files have them and the game is not over.
    pub fn best_move(&self, state: &State<N, S>) -> Result<Option<RawMove<N, S>>> {
        if const { !Self::CAN_EXIST } || self.rules.value_at_once(state, false).is_some() {
            return Ok(None);
        }
        let Some(countdown) = self.directory.find(state).as_ref().map(countdown_of) else {
            return Ok(None);
        };
        let (mut moves, mut best) = (Vec::new(), None);
        let listed = self.rules.generator.list_moves(state, &mut moves);
        listed.map_err(|jumps| self.rules.variant.too_many_jumps(jumps))?;
        for mv in moves {
            let Some(cell) = self.best_among(&countdown, state, &[mv])? else {
                return Ok(None);
            };
            // Of moves that are as good, the winner takes the most, and so ends the game soonest.
            let next = self.rules.generator.play(state, &mv);
            let merit = (
                cell,
                mv.taken.len(),
                mv.crowns,
                !self.rules.generator.can_capture(&next),
            );
            best = best
                .filter(|&(_, most)| most >= merit)
                .or(Some((mv, merit)));
        }
        Ok(best.map(|(mv, _)| mv))
    }

    /// Gives the distance of a win or a loss that the counts allow, if the files have it.
    pub fn distance(&self, state: &State<N, S>) -> Result<Option<u16>> {
        if const { !Self::CAN_EXIST } || !self.may_have(state) {
            return Ok(None);
        }
        let cell = self
            .directory
            .find(state)
            .map_or(Ok(None), |it| self.cell(&it, Detail::Distance))?;
        Ok(cell
            .filter(|&it| it != Cell::DRAW && !it.is_late())
            .map(Cell::plies))
    }

    /// Does as `probe` does, and takes a game that is over too.
    pub fn probe_any(&self, line: &Referee<N, S>) -> Result<Option<Probe>> {
        let state = line.position();
        if let Some(end) = self
            .rules
            .value_at_once(&state, !self.rules.generator.has_move(&state))
        {
            return Ok(Some(Probe::sure(Wdl::of(end))));
        }
        let result = |probe: Probe| line.draw().map_or(probe.result, |_| Some(Wdl::Draw));
        Ok(self.probe(line)?.map(|it| Probe {
            result: result(it),
            ..it
        }))
    }

    /// Ranks `moves` from the last position of `line`, if the files have that position and all after them.
    pub fn rank(
        &self,
        line: &mut Referee<N, S>,
        moves: &[RawMove<N, S>],
    ) -> Result<Option<Vec<RankedMove<N, S>>>> {
        let state = line.position();
        if const { !Self::CAN_EXIST } || !self.may_have(&state) {
            return Ok(None);
        }
        let Some(countdown) = self.directory.find(&state).as_ref().map(countdown_of) else {
            return Ok(None);
        };
        let mut ranked = Vec::new();
        for &mv in moves {
            line.push(&mv, &self.rules.generator.play(&state, &mv));
            let (after, is_drawn) = (self.probe_any(line), line.draw().is_some());
            line.pop();
            let Some(mut probe) = after?.map(Probe::turned) else {
                return Ok(None);
            };
            if is_drawn && probe.result == Some(Wdl::Draw) {
                probe = Probe::sure(Wdl::Draw);
            }
            ranked.push(RankedMove {
                mv,
                probe,
                cell: self.best_among(&countdown, &state, &[mv])?,
            });
        }
        Ok(Some(ranked))
    }
}

/// Says whether a win from the end of `line` has all of `limit`, and no repetition to fear.
#[inline(always)]
fn is_as_at_start<const N: usize, S: Storage>(line: &Referee<N, S>, limit: u16) -> bool {
    line.plies_left() >= limit.into()
        && (line.is_clear_of_history() || line.nearly_repeated().next().is_none())
}
