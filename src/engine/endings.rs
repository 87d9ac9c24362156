//! Chooses the engine's move from the endgame tables, where they have the position.
//!
//! A table's win may be longer than the rules that count moves allow, and yet another way may win
//! in time. So each win goes to the [prover](crate::endgame::prover) before it is believed.

use super::{
    limits::Timer,
    score::{DECIDED, WIN},
};
use crate::{
    Move,
    endgame::{
        Tables, Value,
        prover::{Detours, GivenUp, Guide, Prover},
    },
    game::Referee,
    movegen::{Generator, RawMove, State, Storage},
};

/// Past either of these, a proof is given up and the table's move is played.
const MAX_NODES: u64 = 1 << 20;
const MAX_PLY: usize = 250;
/// Where rules count the moves of endings, many of a table's wins fail, and showing that takes long. So a training's
/// quick searches give a proof only this many times their own nodes.
const PROOF_NODES_PER_QUICK_NODE: u64 = 10;
const EXPANSIONS_BETWEEN_CLOCK_READINGS: u64 = 256;

/// Advice is what the tables say to do at the root.
pub(super) enum Advice<const N: usize, S: Storage> {
    /// Play this move. Its score is `None` if no proof was reached either way.
    Play(RawMove<N, S>, Option<i32>),
    /// The position is drawn, and these moves keep it so.
    Holds(Vec<RawMove<N, S>>),
}

/// Gives the score of a table's value at `ply`, if no count can change it.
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

/// An adviser chooses moves from the tables, in one game.
pub(super) struct Adviser<'a, 'b, const N: usize, S: Storage> {
    guide: TableGuide<'a, 'b, N, S>,
    prover: Prover<'a, N, S>,
    line: Referee<N, S>,
}

impl<'a, 'b, const N: usize, S: Storage> Adviser<'a, 'b, N, S> {
    pub fn new(
        generator: &'a Generator<N, S>,
        tables: &'a Tables<N, S>,
        line: Referee<N, S>,
        timer: &'a mut Timer<'b>,
    ) -> Self {
        let longest_safe_win = line.longest_safe_win(|state| tables.probe(state)?.plies());
        let endings = &line.variant().rules_of_play().endings;
        let most_nodes = if endings.iter().any(|ending| ending.moves > 0) {
            let quick_nodes = timer.limits.enough_nodes;
            MAX_NODES.min(quick_nodes.saturating_mul(PROOF_NODES_PER_QUICK_NODE))
        } else {
            MAX_NODES
        };
        Self {
            guide: TableGuide {
                generator,
                tables,
                timer,
                most_nodes,
                longest_safe_win,
                expansions: 0,
            },
            prover: Prover::new(generator, Detours::Allowed, usize::MAX),
            line,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.prover.nodes
    }

    /// Chooses among `moves`, if the tables have the position. Of equal moves, it takes the first.
    pub fn advise(&mut self, moves: &[RawMove<N, S>]) -> Option<Advice<N, S>> {
        let ranked = self.prover.rank(&mut self.guide, &mut self.line, moves);
        let &(first, in_table) = ranked.first()?;
        if in_table == Value::Draw {
            let holding = ranked.iter().filter(|(_, value)| *value == Value::Draw);
            return Some(Advice::Holds(holding.map(|(mv, _)| *mv).collect()));
        }
        Some(
            match self
                .prover
                .best(&mut self.guide, &mut self.line, &ranked, 0)
            {
                Ok((mv, value)) => Advice::Play(mv, Some(score(value, 0))),
                Err(GivenUp) => Advice::Play(first, None),
            },
        )
    }

    /// Adds `moves` to the game, and then adds to them the best play from there as far as that is
    /// proved: to the end of the game, or in a drawn table only as far as the first reply.
    pub fn extend_line(mut self, moves: &mut Vec<Move>) {
        for mv in &*moves {
            self.push(&mv.narrow());
        }
        while let Some(mv) = self.next_in_line(moves.len()) {
            self.push(&mv);
            moves.push(Move::new(self.line.variant(), mv));
        }
    }

    fn next_in_line(&mut self, plies_so_far: usize) -> Option<RawMove<N, S>> {
        let goes_on = match self.guide.value(&self.line)?.plies() {
            Some(plies_left) => plies_left > 0,
            None => plies_so_far < 2,
        };
        if !goes_on || self.line.draw().is_some() {
            return None;
        }
        let moves = self.guide.moves(&self.line.position()).ok()?;
        let ranked = self.prover.rank(&mut self.guide, &mut self.line, &moves);
        let best = self
            .prover
            .best(&mut self.guide, &mut self.line, &ranked, 0);
        best.ok().map(|(mv, _)| mv)
    }

    fn push(&mut self, mv: &RawMove<N, S>) {
        let next = self.guide.generator.play(&self.line.position(), mv);
        self.line.push(mv, &next);
    }
}

/// A table guide steers a proof by the tables, within the engine's limits.
struct TableGuide<'a, 'b, const N: usize, S: Storage> {
    generator: &'a Generator<N, S>,
    tables: &'a Tables<N, S>,
    timer: &'a mut Timer<'b>,
    most_nodes: u64,
    /// A win that is longer than this could pass through a position that draws by repetition.
    longest_safe_win: u16,
    expansions: u64,
}

impl<const N: usize, S: Storage> TableGuide<'_, '_, N, S> {
    fn moves(&self, state: &State<N, S>) -> Result<Vec<RawMove<N, S>>, GivenUp> {
        let mut moves = Vec::new();
        self.generator
            .list_moves(state, &mut moves)
            .or(Err(GivenUp))?;
        Ok(moves)
    }
}

impl<const N: usize, S: Storage> Guide<N, S> for TableGuide<'_, '_, N, S> {
    fn value(&mut self, line: &Referee<N, S>) -> Option<Value> {
        self.tables.probe(&line.position())
    }

    fn is_too_short_to_fail(&self, line: &Referee<N, S>, plies: u16) -> bool {
        plies <= self.longest_safe_win && u32::from(plies) <= line.plies_surely_left()
    }

    fn can_remember(&self, _: &Referee<N, S>) -> bool {
        true
    }

    fn expand(
        &mut self,
        state: &State<N, S>,
        ply: usize,
        nodes: u64,
    ) -> Result<Vec<RawMove<N, S>>, GivenUp> {
        let reads_clock = self
            .expansions
            .is_multiple_of(EXPANSIONS_BETWEEN_CLOCK_READINGS);
        self.expansions += 1;
        if nodes > self.most_nodes || ply > MAX_PLY || (reads_clock && self.timer.must_stop(0)) {
            return Err(GivenUp);
        }
        self.moves(state)
    }
}
