//! Shares the time and the memory between tables and searches.

use std::time::Duration;

use web_time::Instant;

use super::{
    Limit, Options, Solution, Unproved, explorer::Explorer, files::StoredEndings,
    findings::Findings, knowledge::Knowledge, root_search::RootSearch, strategy::DrawCheck,
    table_growth::GrowingTables,
};
use crate::{
    Game, Position, Progress, Variant,
    diagnostics::count,
    movegen::{Generator, Storage},
};

/// One node of a search takes about as long as this much of a table.
const TABLE_BYTES_PER_NODE: u64 = 32;
/// Once all is proved, a search may add this many nodes, or as many as it has, to make the length
/// of a win exact.
const NODES_FOR_LENGTH: usize = 2_000_000;
/// A first, small search under the counts settles a game whose counts have nearly run out.
const NODES_FOR_QUICK_SEARCH: usize = 5_000;
/// If that has settled everything, this much more is spent on the value without the counts.
const NODES_AFTER_QUICK_SEARCH: usize = 200_000;
/// Smaller tables take too little time to tell what larger ones will.
const LEAST_TIMED_BYTES: u64 = 1 << 18;

/// A scheduler lets the proof search and the growth of tables take turns.
pub(super) struct Scheduler<'a, const N: usize, S: Storage> {
    options: Options,
    /// Holds the game's variant, made to stop with `progress`.
    variant: &'a Variant,
    generator: &'a Generator<N, S>,
    files: &'a StoredEndings<N, S>,
    game: &'a Game,
    progress: &'a Progress,
    endings: GrowingTables<N, S>,
    /// Says whether the tables can grow to hold the root, and so give the whole answer.
    can_reach_root: bool,
    time_for_tables: Duration,
}

impl<'a, const N: usize, S: Storage> Scheduler<'a, N, S> {
    pub fn new(
        options: Options,
        variant: &'a Variant,
        generator: &'a Generator<N, S>,
        files: &'a StoredEndings<N, S>,
        game: &'a Game,
        progress: &'a Progress,
    ) -> Self {
        let endings = GrowingTables::new(
            &Position::new(variant, game.position().state),
            generator,
            files.most_pieces(),
        );
        Self {
            options,
            variant,
            generator,
            files,
            game,
            progress,
            can_reach_root: endings.can_reach_root(options.memory as u64),
            endings,
            time_for_tables: Duration::ZERO,
        }
    }

    pub fn run(mut self, solution: &mut Solution) -> Result<(), Unproved> {
        self.quick_search(solution)?;
        solution.table_pieces = self.files.most_pieces();
        loop {
            let next_tables = self.endings.bytes_when_grown();
            let Some(bytes) = next_tables.filter(|&bytes| self.has_room_for_tables(bytes)) else {
                return self.search(solution, self.options.positions);
            };
            match self.search(solution, (bytes / TABLE_BYTES_PER_NODE) as usize) {
                Err(Unproved::At(Limit::Positions | Limit::Memory)) => self.grow_tables()?,
                ended => return ended,
            }
            solution.table_pieces = self.endings.most_pieces();
        }
    }

    fn quick_search(&mut self, solution: &mut Solution) -> Result<(), Unproved> {
        let nodes = NODES_FOR_QUICK_SEARCH.min(self.options.positions);
        if solution.draw_on_board().is_none() {
            // Without the files, it can find how long a short win takes.
            match self.search_under_counts(
                solution,
                &solution.findings.clone(),
                &StoredEndings::new(None),
                nodes,
            ) {
                Ok(()) | Err(Unproved::At(Limit::Positions | Limit::Memory | Limit::Jumps)) => {}
                ended => return ended,
            }
        }
        let has_length = solution.is_shortest() || !solution.proved().is_decisive();
        if solution.findings.has_every_value() && has_length {
            self.options.positions = self.options.positions.min(NODES_AFTER_QUICK_SEARCH);
        }
        Ok(())
    }

    fn has_room_for_tables(&self, bytes: u64) -> bool {
        // Tables that stop short of the root must leave a search some memory, and some time.
        let memory = self.options.memory as u64 / if self.can_reach_root { 1 } else { 2 };
        let growth = bytes as f64 / self.endings.bytes().max(LEAST_TIMED_BYTES) as f64;
        let seconds = growth * self.time_for_tables.as_secs_f64();
        let time_left = self.progress.time_left();
        bytes <= memory
            && bytes / TABLE_BYTES_PER_NODE <= self.options.positions as u64
            && time_left.is_none_or(|left| 2.5 * seconds < left.as_secs_f64())
    }

    fn grow_tables(&mut self) -> Result<(), Unproved> {
        let pieces = count(usize::from(self.endings.most_pieces()) + 1, "piece");
        self.progress.set_note(format!("the endings of {pieces}"));
        let started = Instant::now();
        self.endings
            .grow(self.options.memory as u64, self.progress)?;
        self.time_for_tables += started.elapsed();
        Ok(())
    }

    /// Searches without the counts, which is far less work. Only the wins that it leaves in doubt
    /// are then searched under them.
    fn search(&self, solution: &mut Solution, most_nodes: usize) -> Result<(), Unproved> {
        let ended = self.search_without_counts(solution, most_nodes);
        match (&ended, solution.unsettled(self.options.proves_moves)) {
            (Ok(()) | Err(Unproved::At(Limit::Positions | Limit::Memory)), Some(unsettled)) => self
                .search_under_counts(solution, &unsettled, self.files, most_nodes)
                .and(ended),
            _ => ended,
        }
    }

    fn search_without_counts(
        &self,
        solution: &mut Solution,
        most_nodes: usize,
    ) -> Result<(), Unproved> {
        let probe = |state: &_| self.endings.tables.probe(state);
        let knowledge = Knowledge::new(self.variant, self.generator, &probe, self.files);
        let mut root_search = self.root_search(knowledge, solution, most_nodes)?;
        let known = &solution.without_counts;
        let ended = root_search.prove_root(known.proved).and_then(|()| {
            // The moves may take all the time that is left.
            root_search.add_to(&mut solution.findings, DrawCheck::Counts);
            self.prove_rest(&mut root_search, known, most_nodes, self.can_reach_root)
        });
        root_search.add_to(&mut solution.without_counts, DrawCheck::None);
        root_search.add_to(&mut solution.findings, DrawCheck::Counts);
        solution.positions = root_search.positions() as u64;
        ended
    }

    /// Proves what is open in `known`, under the draw rules that count moves or repeats.
    fn search_under_counts(
        &self,
        solution: &mut Solution,
        known: &Findings,
        files: &StoredEndings<N, S>,
        most_nodes: usize,
    ) -> Result<(), Unproved> {
        let (variant, line) = (self.variant, self.game.referee::<N, S>());
        let probe = |state: &_| self.endings.tables.probe(state);
        let knowledge = Knowledge::new(variant, self.generator, &probe, files)
            .under_counts(line.nearly_repeated().collect());
        let mut root_search = self.root_search(knowledge, solution, most_nodes)?;
        let ended = root_search
            .prove_root(known.proved)
            .and_then(|()| self.prove_rest(&mut root_search, known, most_nodes, false));
        root_search.add_to(
            &mut solution.findings,
            DrawCheck::after_counts(variant, &line),
        );
        solution.positions = root_search.positions() as u64;
        ended
    }

    fn root_search<'s>(
        &'s self,
        knowledge: Knowledge<'s, N, S>,
        solution: &Solution,
        most_nodes: usize,
    ) -> Result<RootSearch<'s, N, S>, Unproved> {
        let memory = self.options.memory_beside(self.endings.bytes());
        let explorer = Explorer::new(&self.game.referee(), knowledge, memory, self.progress);
        let mut root_search = RootSearch::new(explorer, self.game, &solution.moves, self.progress)?;
        root_search.limit_nodes(most_nodes);
        Ok(root_search)
    }

    /// Proves the moves, and then the length of a win, which may be left to later tables.
    fn prove_rest(
        &self,
        root_search: &mut RootSearch<'_, N, S>,
        known: &Findings,
        most_nodes: usize,
        tables_will_tell: bool,
    ) -> Result<(), Unproved> {
        if self.options.proves_moves {
            root_search.prove_moves(&known.moves)?;
        }
        let for_length = root_search.positions() + root_search.positions().max(NODES_FOR_LENGTH);
        let is_last_try = for_length < most_nodes && !tables_will_tell;
        if is_last_try {
            root_search.limit_nodes(for_length);
        }
        match root_search.shorten() {
            Err(Unproved::At(_)) if is_last_try => Ok(()),
            ended => ended,
        }
    }
}
