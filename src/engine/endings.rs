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
    game::{AnyPly, Referee},
    movegen::{Generator, Model, Ply, State},
};

/// Past either of these, a proof is given up and the table's move is played.
const MAX_NODES: u64 = 1 << 20;
const MAX_HEIGHT: usize = 250;
const NODES_BETWEEN_CLOCK_READINGS: u64 = 256;

pub(super) enum Advice<const N: usize, M: Model> {
    /// A move and its score, which is `None` if no proof was reached either way.
    Play(Ply<N, M>, Option<i32>),
    /// The position is drawn, and these moves keep it so.
    Holds(Vec<Ply<N, M>>),
}

/// The score of a table's value at `height`, if no count can change it.
#[inline(always)]
pub(super) fn sure_score<const N: usize, M: Model>(
    value: Value,
    referee: &Referee<N, M>,
    height: usize,
) -> Option<i32> {
    match value.plies() {
        Some(plies) if u32::from(plies) > referee.plies_surely_left() => None,
        _ => Some(score(value, height)),
    }
}

fn score(value: Value, height: usize) -> i32 {
    let win = |plies: u16| (WIN - height as i32 - i32::from(plies)).max(DECIDED + 1);
    match value {
        Value::Win(plies) => win(plies),
        Value::Draw => 0,
        Value::Loss(plies) => -win(plies),
    }
}

pub(super) struct Prover<'a, 'b, const N: usize, M: Model> {
    generator: &'a Generator<N, M>,
    tables: &'a OnDemand<N>,
    referee: Referee<N, M>,
    timer: &'a mut Timer<'b>,
    /// A win that is longer than this could pass through a position that draws by repetition.
    longest_safe_win: u16,
    known: HashMap<u64, Value>,
    pub nodes: u64,
}

/// The proof has reached a limit.
struct GivenUp;

impl<'a, 'b, const N: usize, M: Model> Prover<'a, 'b, N, M> {
    pub fn new(
        generator: &'a Generator<N, M>,
        tables: &'a OnDemand<N>,
        referee: Referee<N, M>,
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
    pub fn advise(&mut self, root: &State<N, M>, moves: &[Ply<N, M>]) -> Option<Advice<N, M>> {
        let ranked = ranked(self.generator, self.tables, root, moves);
        let &(first, in_table) = ranked.first()?;
        if in_table == Value::Draw {
            let holding = ranked.iter().filter(|(_, value)| *value == Value::Draw);
            return Some(Advice::Holds(holding.map(|(ply, _)| *ply).collect()));
        }
        Some(match self.best(root, &ranked, 0) {
            Ok((ply, value)) => Advice::Play(ply, Some(score(value, 0))),
            Err(GivenUp) => Advice::Play(first, None),
        })
    }

    /// Adds `line` to the game, and then the best play from its end as far as that is proved: to
    /// the end of the game, or in a drawn table only as far as the first reply.
    pub fn extend_line(mut self, line: &mut Vec<AnyPly>) {
        for ply in &*line {
            self.push(&ply.resize());
        }
        while let Some(ply) = self.next_in_line(line.len()) {
            self.push(&ply);
            line.push(ply.resize());
        }
    }

    fn next_in_line(&mut self, plies_so_far: usize) -> Option<Ply<N, M>> {
        let state = self.referee.position();
        let goes_on = match self.tables.value(&state)?.plies() {
            Some(plies_left) => plies_left > 0,
            None => plies_so_far < 2,
        };
        if !goes_on || self.referee.draw().is_some() {
            return None;
        }
        let ranked = all_ranked(self.generator, self.tables, &state);
        self.best(&state, &ranked, 0).ok().map(|(ply, _)| ply)
    }

    fn push(&mut self, ply: &Ply<N, M>) {
        let next = self.generator.play(&self.referee.position(), ply);
        self.referee.push(ply, &next);
    }

    /// The winner's first move that wins in time, or the loser's first that draws. Failing that,
    /// the table's best.
    fn best(
        &mut self,
        state: &State<N, M>,
        ranked: &[(Ply<N, M>, Value)],
        height: usize,
    ) -> Result<(Ply<N, M>, Value), GivenUp> {
        let mut best: Option<(Ply<N, M>, Value)> = None;
        for &(ply, in_table) in ranked {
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
            let next = self.generator.play(state, &ply);
            self.referee.push(&ply, &next);
            let value = self.value(&next, height + 1);
            self.referee.pop();
            let value = value?.one_ply_earlier();
            if best.is_none_or(|(_, best)| value.merit() > best.merit()) {
                best = Some((ply, value));
            }
        }
        best.ok_or(GivenUp)
    }

    /// The value of the referee's last position under all the draw rules.
    fn value(&mut self, state: &State<N, M>, height: usize) -> Result<Value, GivenUp> {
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
        if self.nodes > MAX_NODES || height > MAX_HEIGHT || (reads_clock && self.timer.must_stop(0))
        {
            return Err(GivenUp);
        }
        let ranked = all_ranked(self.generator, self.tables, state);
        let (_, value) = self.best(state, &ranked, height)?;
        self.known.insert(hash, value);
        Ok(value)
    }
}

/// The moves with their values in the tables, best first. None if the tables lack any.
fn ranked<const N: usize, M: Model>(
    generator: &Generator<N, M>,
    tables: &OnDemand<N>,
    state: &State<N, M>,
    moves: &[Ply<N, M>],
) -> Vec<(Ply<N, M>, Value)> {
    let valued = |ply: &Ply<N, M>| {
        let after = tables.value(&generator.play(state, ply))?;
        Some((*ply, after.one_ply_earlier()))
    };
    let all: Option<Vec<_>> = moves.iter().map(valued).collect();
    let mut ranked = all.unwrap_or_default();
    ranked.sort_by_key(|(_, value)| Reverse(value.merit()));
    ranked
}

fn all_ranked<const N: usize, M: Model>(
    generator: &Generator<N, M>,
    tables: &OnDemand<N>,
    state: &State<N, M>,
) -> Vec<(Ply<N, M>, Value)> {
    let mut moves = Vec::new();
    match generator.list_moves(state, &mut moves) {
        Ok(_) => ranked(generator, tables, state, &moves),
        Err(_) => Vec::new(),
    }
}
