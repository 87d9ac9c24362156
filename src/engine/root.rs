//! Finds the move at the root: from the tables where they have the position, and otherwise by a search.

use std::time::Duration;

use super::{
    Limits, Options, Score, SearchResult, Signals, Weights,
    endings::{Advice, Adviser},
    limits::Timer,
    search::{MAX_JUMPS_IN_NODE, Shared, Worker},
    stored_endings::{UNSURE_WIN, cut_at_first_error, keep_best},
    table_choice::{MOST_SOLVED_PIECES, TableChoice},
    threads,
    transpositions::TranspositionTable,
};
use crate::{
    Game, Move, Position, Variant,
    diagnostics::Result,
    jobs::chance,
    movegen::{Generator, RawMove, State, Storage},
    tablebase::{Reader, Tablebases},
};

/// Hides the width and storage of a `Searcher`.
pub(super) trait AnySearcher: Send + Sync {
    fn memory_bytes(&self) -> usize;

    fn restart(&mut self, seed: u64);

    fn set_files(&mut self, variant: &Variant, tablebases: &Tablebases) -> Result<()>;

    fn evaluate(&self, position: &Position) -> Score;

    /// Searches the moves that are wanted. It gives `None` if there are none, or the game is won.
    fn search(
        &mut self,
        game: &Game,
        is_wanted: &dyn Fn(&Move) -> bool,
        limits: Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&SearchResult),
    ) -> Result<Option<SearchResult>>;
}

/// A searcher holds all that an engine keeps from one search to the next.
pub(super) struct Searcher<const N: usize, S: Storage> {
    generator: Generator<N, S>,
    transpositions: TranspositionTable,
    /// Has one for each thread.
    workers: Vec<Worker<N, S>>,
    endings: Option<TableChoice<N, S>>,
    files: Option<Reader<N, S>>,
    random: fastrand::Rng,
}

impl<const N: usize, S: Storage> Searcher<N, S> {
    pub fn new(
        variant: &Variant,
        generator: &Generator<N, S>,
        options: Options,
        weights: Option<&Weights>,
    ) -> Self {
        Self {
            generator: generator.clone().within(MAX_JUMPS_IN_NODE),
            transpositions: TranspositionTable::new(options.memory_bytes),
            workers: vec![Worker::new(variant, generator, options, weights); options.threads],
            endings: options
                .has_tables
                .then(|| TableChoice::new(generator, options.plays_many_games)),
            files: None,
            random: fastrand::Rng::with_seed(options.seed),
        }
    }

    /// Solves the tables that are wanted. If they choose the move, `found` is then the answer.
    fn consult_tables(
        &mut self,
        game: &Game,
        moves: &[RawMove<N, S>],
        timer: &mut Timer<'_>,
        found: &mut SearchResult,
    ) -> Option<Advice<N, S>> {
        let root: State<N, S> = game.position().state.narrow();
        let endings = self.endings.as_mut()?;
        let must_stop = &mut || timer.has_no_time_for_tables();
        endings.prepare(game.variant(), &self.generator, root.materials(), must_stop);
        let tables = endings.tables()?;
        tables.probe(&root)?;
        let mut adviser = Adviser::new(&self.generator, tables, game.referee(), timer);
        let advice = adviser.advise(moves)?;
        if let Advice::Play(mv, score) = advice {
            found.line = vec![Move::new(game.variant(), mv)];
            found.nodes = adviser.nodes();
            if let Some(score) = score {
                found.score = Score(score);
                adviser.extend_line(&mut found.line);
            }
            found.time = timer.started.elapsed();
        }
        Some(advice)
    }
}

impl<const N: usize, S: Storage> AnySearcher for Searcher<N, S> {
    fn memory_bytes(&self) -> usize {
        self.transpositions.bytes()
    }

    fn evaluate(&self, position: &Position) -> Score {
        Score(
            self.workers[0]
                .evaluator
                .clone()
                .score::<S>(&position.state.narrow()),
        )
    }

    fn set_files(&mut self, variant: &Variant, tablebases: &Tablebases) -> Result<()> {
        self.files = tablebases.reader(variant, &self.generator)?;
        Ok(())
    }

    fn restart(&mut self, seed: u64) {
        self.transpositions.clear();
        for worker in &mut self.workers {
            worker.restart(seed);
        }
        self.random.seed(seed);
        if let Some(endings) = &mut self.endings {
            endings.forget();
        }
    }

    fn search(
        &mut self,
        game: &Game,
        is_wanted: &dyn Fn(&Move) -> bool,
        limits: Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&SearchResult),
    ) -> Result<Option<SearchResult>> {
        let mut timer = Timer::start(limits, signals);
        let mut moves: Vec<RawMove<N, S>> = game
            .position()
            .moves()?
            .into_iter()
            .filter(is_wanted)
            .map(|mv| mv.narrow())
            .collect();
        if moves.is_empty() || game.position().result().is_some() {
            return Ok(None);
        }
        chance::shuffle(&mut moves, &mut self.random);
        let root: State<N, S> = game.position().state.narrow();
        let mut found = SearchResult {
            position: game.position().clone(),
            line: vec![Move::new(game.variant(), moves[0])],
            score: Score(self.workers[0].evaluator.score(&root)),
            depth: 0,
            nodes: 0,
            time: Duration::ZERO,
        };

        let all_moves = moves.clone();
        let mut known = self
            .files
            .as_ref()
            .map_or(Ok(None), |it| keep_best(it, game, &mut moves))?;
        let is_in_files = known.is_some();
        // Its own tables can settle a win that the files are not sure of, and stand in for an ending that they lack.
        let stored_pieces = self.files.as_ref().map_or(0, Reader::most_pieces);
        let needs_own_tables = match known {
            Some(score) => score.abs() == UNSURE_WIN,
            None => {
                stored_pieces < MOST_SOLVED_PIECES
                    || root.piece_count() <= MOST_SOLVED_PIECES.into()
            }
        };
        let advice =
            needs_own_tables.then(|| self.consult_tables(game, &all_moves, &mut timer, &mut found));
        match advice.flatten() {
            Some(Advice::Play(_, None)) if is_in_files => {}
            Some(Advice::Play(..)) => {
                found.depth = limits.depth.min(found.line.len() as u32);
                report(&found);
                return Ok(Some(found));
            }
            Some(Advice::Holds(holding)) => (moves, known) = (holding, Some(0)),
            None => {}
        }

        // To the tables all the moves that are left are alike. A search without them keeps some chances.
        let endings = self
            .endings
            .as_ref()
            .and_then(TableChoice::tables)
            .filter(|_| known.is_none());
        let files = self.files.as_ref();
        let has_all_defences = moves.len() == all_moves.len();
        let as_known = |found: &SearchResult| {
            let mut found = found.clone();
            let is_seen_out = found
                .score
                .plies_to_end()
                .is_some_and(|plies| plies > 0 || has_all_defences);
            if let Some(score) = known.filter(|&it| it == 0 || !is_seen_out) {
                found.score = Score(score);
                if let Some(files) = files.filter(|_| is_in_files) {
                    cut_at_first_error(files, game, &mut found.line);
                }
            }
            found
        };
        found.line = vec![Move::new(game.variant(), moves[0])];
        self.transpositions.start_search();
        let shared = Shared {
            generator: &self.generator,
            transpositions: &self.transpositions,
            endings,
            files: files.filter(|_| known.is_none()),
            game,
        };
        let report = &mut |so_far: &SearchResult| report(&as_known(so_far));
        let mut found = threads::search(
            shared,
            &mut self.workers,
            &moves,
            &mut timer,
            &found,
            report,
        )?;
        // A win stops at a table only where no count can change it, so this takes no proof.
        let is_won = found.score.plies_to_end().is_some();
        if let Some(endings) = endings.filter(|_| is_won) {
            Adviser::new(&self.generator, endings, game.referee(), &mut timer)
                .extend_line(&mut found.line);
        }
        Ok(Some(as_known(&found)))
    }
}
