//! Perfect play where the tables have the position.
//!
//! A table's win may be longer than the rules that count moves allow, and yet another way may win
//! in time. So each win is proved: along the moves that the table says win, with the real referee,
//! until what is left is too short for any count to matter.

use std::{cmp::Reverse, collections::HashMap};

use super::{
    limits::Timer,
    score::{DECIDED, WIN},
};
use crate::{
    endgame::{OnDemand, Value},
    game::{Move, Referee},
    movegen::{Generator, RawMove, State, Storage},
};

/// Past either of these, a proof is given up and the table's move is played.
const MAX_NODES: u64 = 1 << 20;
const MAX_PLY: usize = 250;
const NODES_BETWEEN_CLOCK_READINGS: u64 = 256;

pub(super) enum Advice<const N: usize, S: Storage> {
    /// A move and its score, which is `None` if no proof was reached either way.
    Play(RawMove<N, S>, Option<i32>),
    /// The position is drawn, and these moves keep it so.
    Holds(Vec<RawMove<N, S>>),
}

/// The score of a table's value at `ply`, if no count can change it.
#[inline(always)]
pub(super) fn sure_score<const N: usize, S: Storage>(
    value: Value,
    referee: &Referee<N, S>,
    ply: usize,
) -> Option<i32> {
    match value.plies() {
        Some(plies) if u32::from(plies) > referee.plies_surely_left() => None,
        _ => Some(score(value, ply)),
    }
}

fn score(value: Value, ply: usize) -> i32 {
    let win = |plies: u16| (WIN - ply as i32 - i32::from(plies)).max(DECIDED + 1);
    match value {
        Value::Win(plies) => win(plies),
        Value::Draw => 0,
        Value::Loss(plies) => -win(plies),
    }
}

pub(super) struct Prover<'a, 'b, const N: usize, S: Storage> {
    generator: &'a Generator<N, S>,
    tables: &'a OnDemand<N>,
    referee: Referee<N, S>,
    timer: &'a mut Timer<'b>,
    /// A win that is longer than this could pass through a position that draws by repetition.
    longest_safe_win: u16,
    known: HashMap<u64, Value>,
    pub nodes: u64,
}

/// The proof has reached a limit.
struct GivenUp;

impl<'a, 'b, const N: usize, S: Storage> Prover<'a, 'b, N, S> {
    pub fn new(
        generator: &'a Generator<N, S>,
        tables: &'a OnDemand<N>,
        referee: Referee<N, S>,
        timer: &'a mut Timer<'b>,
    ) -> Self {
        Self {
            generator,
            tables,
            longest_safe_win: referee.longest_safe_win(|state| tables.value(state)?.plies()),
            referee,
            timer,
            known: HashMap::new(),
            nodes: 0,
        }
    }

    /// `None` if the tables do not have `root`. Of equal `moves`, it takes the first.
    pub fn advise(&mut self, root: &State<N, S>, moves: &[RawMove<N, S>]) -> Option<Advice<N, S>> {
        let ranked = ranked(self.generator, self.tables, root, moves);
        let &(first, in_table) = ranked.first()?;
        if in_table == Value::Draw {
            let holding = ranked.iter().filter(|(_, value)| *value == Value::Draw);
            return Some(Advice::Holds(holding.map(|(mv, _)| *mv).collect()));
        }
        Some(match self.best(root, &ranked, 0) {
            Ok((mv, value)) => Advice::Play(mv, Some(score(value, 0))),
            Err(GivenUp) => Advice::Play(first, None),
        })
    }

    /// Adds `line` to the game, and then the best play from its end as far as that is proved: to
    /// the end of the game, or in a drawn table only as far as the first reply.
    pub fn extend_line(mut self, line: &mut Vec<Move>) {
        for mv in &*line {
            self.push(&mv.narrow());
        }
        while let Some(mv) = self.next_in_line(line.len()) {
            self.push(&mv);
            line.push(Move::new(self.referee.variant(), mv));
        }
    }

    fn next_in_line(&mut self, plies_so_far: usize) -> Option<RawMove<N, S>> {
        let state = self.referee.position();
        let goes_on = match self.tables.value(&state)?.plies() {
            Some(plies_left) => plies_left > 0,
            None => plies_so_far < 2,
        };
        if !goes_on || self.referee.draw().is_some() {
            return None;
        }
        let ranked = all_ranked(self.generator, self.tables, &state);
        self.best(&state, &ranked, 0).ok().map(|(mv, _)| mv)
    }

    fn push(&mut self, mv: &RawMove<N, S>) {
        let next = self.generator.play(&self.referee.position(), mv);
        self.referee.push(mv, &next);
    }

    /// The winner's first move that wins in time, or the loser's first that draws. Failing that,
    /// the table's best.
    fn best(
        &mut self,
        state: &State<N, S>,
        ranked: &[(RawMove<N, S>, Value)],
        ply: usize,
    ) -> Result<(RawMove<N, S>, Value), GivenUp> {
        let mut best: Option<(RawMove<N, S>, Value)> = None;
        for &(mv, in_table) in ranked {
            // Counts can only turn a result into a draw.
            let at_most = match in_table {
                Value::Win(_) => in_table,
                _ => Value::Draw,
            };
            if best.is_some_and(|(_, value)| {
                matches!(value, Value::Win(_)) || value.merit() >= at_most.merit()
            }) {
                break;
            }
            let next = self.generator.play(state, &mv);
            self.referee.push(&mv, &next);
            let value = self.value(&next, ply + 1);
            self.referee.pop();
            let value = value?.one_ply_earlier();
            if best.is_none_or(|(_, best)| value.merit() > best.merit()) {
                best = Some((mv, value));
            }
        }
        best.ok_or(GivenUp)
    }

    /// The value of the referee's last position under all the draw rules.
    fn value(&mut self, state: &State<N, S>, ply: usize) -> Result<Value, GivenUp> {
        self.nodes += 1;
        let in_table = self.tables.value(state).ok_or(GivenUp)?;
        let Some(plies @ 1..) = in_table.plies() else {
            return Ok(in_table);
        };
        if self.referee.draw().is_some() {
            return Ok(Value::Draw);
        }
        if plies <= self.longest_safe_win && u32::from(plies) <= self.referee.plies_surely_left() {
            return Ok(in_table);
        }
        let hash = self.referee.hash();
        if let Some(&value) = self.known.get(&hash) {
            return Ok(value);
        }
        let reads_clock = (self.known.len() as u64).is_multiple_of(NODES_BETWEEN_CLOCK_READINGS);
        if self.nodes > MAX_NODES || ply > MAX_PLY || (reads_clock && self.timer.must_stop(0)) {
            return Err(GivenUp);
        }
        let ranked = all_ranked(self.generator, self.tables, state);
        let (_, value) = self.best(state, &ranked, ply)?;
        self.known.insert(hash, value);
        Ok(value)
    }
}

/// The moves with their values in the tables, best first. None if the tables lack any.
fn ranked<const N: usize, S: Storage>(
    generator: &Generator<N, S>,
    tables: &OnDemand<N>,
    state: &State<N, S>,
    moves: &[RawMove<N, S>],
) -> Vec<(RawMove<N, S>, Value)> {
    let valued = |mv: &RawMove<N, S>| {
        let after = tables.value(&generator.play(state, mv))?;
        Some((*mv, after.one_ply_earlier()))
    };
    let all: Option<Vec<_>> = moves.iter().map(valued).collect();
    let mut ranked = all.unwrap_or_default();
    ranked.sort_by_key(|(_, value)| Reverse(value.merit()));
    ranked
}

fn all_ranked<const N: usize, S: Storage>(
    generator: &Generator<N, S>,
    tables: &OnDemand<N>,
    state: &State<N, S>,
) -> Vec<(RawMove<N, S>, Value)> {
    let mut moves = Vec::new();
    match generator.list_moves(state, &mut moves) {
        Ok(_) => ranked(generator, tables, state, &moves),
        Err(_) => Vec::new(),
    }
}
