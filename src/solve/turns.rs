//! Shares the time and the memory between tables and searches.

use std::time::Duration;

use web_time::Instant;

use super::{
    Answer, Limit, Proved, Solver, Stop, explorer::Explorer, stage::Stage, strategy::win_stands,
};
use crate::{
    Game, Progress,
    endgame::TablesBySize,
    movegen::{Generator, Model},
    text::count,
};

/// One node of a search takes about as long as this much of a table.
const TABLE_BYTES_PER_NODE: u64 = 32;
/// Once all is proved, a search may add this many nodes, or as many as it has, to make the length
/// of a win exact.
const NODES_FOR_LENGTH: usize = 2_000_000;
/// For the program itself, and for all that is too small to count.
const SPARE_MEMORY: usize = 12 << 20;
/// Smaller tables take too little time to tell what larger ones will.
const LEAST_TIMED_BYTES: u64 = 1 << 18;

pub(super) struct Turns<'a, const N: usize, M: Model> {
    solver: Solver,
    generator: &'a Generator<N, M>,
    game: &'a Game,
    progress: &'a Progress,
    tables: TablesBySize<N>,
    /// Tables alone can then give the whole answer.
    can_reach_root: bool,
    time_for_tables: Duration,
}

impl<'a, const N: usize, M: Model> Turns<'a, N, M> {
    pub fn new(
        solver: Solver,
        generator: &'a Generator<N, M>,
        game: &'a Game,
        progress: &'a Progress,
    ) -> Self {
        let tables = TablesBySize::new(game.position(), generator.flat());
        Self {
            solver,
            generator,
            game,
            progress,
            can_reach_root: tables.can_reach_root(solver.memory as u64),
            tables,
            time_for_tables: Duration::ZERO,
        }
    }

    pub fn take(mut self, answer: &mut Answer) -> Result<(), Stop> {
        loop {
            let next_tables = self.tables.bytes_when_grown();
            let Some(bytes) = next_tables.filter(|&bytes| self.has_room_for_tables(bytes)) else {
                return self.search(answer, self.solver.positions);
            };
            match self.search(answer, (bytes / TABLE_BYTES_PER_NODE) as usize) {
                Err(Stop::At(Limit::Positions | Limit::Memory)) => self.grow_tables()?,
                ended => return ended,
            }
            answer.table_pieces = self.tables.most_pieces();
        }
    }

    fn has_room_for_tables(&self, bytes: u64) -> bool {
        // Tables that stop short of the root must leave a search some memory, and some time.
        let memory = self.solver.memory as u64 / if self.can_reach_root { 1 } else { 2 };
        let growth = bytes as f64 / self.tables.bytes().max(LEAST_TIMED_BYTES) as f64;
        let seconds = growth * self.time_for_tables.as_secs_f64();
        let time_left = self.progress.time_left();
        bytes <= memory
            && bytes / TABLE_BYTES_PER_NODE <= self.solver.positions as u64
            && time_left.is_none_or(|left| 2.5 * seconds < left.as_secs_f64())
    }

    fn grow_tables(&mut self) -> Result<(), Stop> {
        let pieces = count(usize::from(self.tables.most_pieces()) + 1, "piece");
        self.progress.set_note(format!("the endings of {pieces}"));
        let started = Instant::now();
        self.tables.grow(self.progress)?;
        self.time_for_tables += started.elapsed();
        Ok(())
    }

    fn search(&self, answer: &mut Answer, most_nodes: usize) -> Result<(), Stop> {
        let taken = self.tables.bytes() as usize + SPARE_MEMORY.min(self.solver.memory / 2);
        let memory = self.solver.memory.saturating_sub(taken);
        let explorer = Explorer::new(
            self.game.position(),
            self.generator,
            &self.tables,
            memory,
            self.progress,
        );
        let mut stage = Stage::new(explorer, answer, self.progress)?;
        let ended = self.prove_all(&mut stage, answer, most_nodes);
        stage.add_to(answer)?;
        if !answer.beats_draw_rules {
            let value_of = |state: &_| stage.value_of(state);
            answer.beats_draw_rules = win_stands(self.game, self.generator, value_of);
        }
        ended
    }

    fn prove_all(
        &self,
        stage: &mut Stage<'_, N, M>,
        answer: &mut Answer,
        most_nodes: usize,
    ) -> Result<(), Stop> {
        stage.limit_nodes(most_nodes);
        // A win is proved again, since more tables may show a shorter one.
        if answer.proved != Proved::Draw {
            stage.prove_root(answer)?;
        }
        if self.solver.proves_moves {
            stage.prove_moves(answer)?;
        }
        let for_length = stage.positions() + stage.positions().max(NODES_FOR_LENGTH);
        let is_last_try = for_length < most_nodes && !self.can_reach_root;
        if is_last_try {
            stage.limit_nodes(for_length);
        }
        match stage.shorten() {
            Ok(is_shortest) => answer.is_shortest = is_shortest,
            Err(Stop::At(_)) if is_last_try => {}
            Err(stop) => return Err(stop),
        }
        Ok(())
    }
}
