//! Searches the root by iterative deepening, a ply deeper each time, with aspiration windows.

use std::time::Duration;

use super::{
    Limits, Options, Score, SearchResult, Signals, Weights,
    endings::{Advice, Adviser},
    evaluate::Evaluator,
    limits::Timer,
    ordering::History,
    score::{WIN, plies_to_proof},
    stored_endings::{UNSURE_WIN, cut_at_first_error, keep_best},
    table_choice::{MOST_SOLVED_PIECES, TableChoice},
    transpositions::TranspositionTable,
    tree::{MAX_JUMPS_IN_NODE, Memory, Search, Stopped, Window},
};
use crate::{
    Game, Move, Position, Variant,
    diagnostics::Result,
    jobs::chance,
    movegen::{Generator, RawMove, State, Storage},
    tablebase::{Reader, Tablebases},
};

/// An iteration first looks this far to each side of the last one's score.
const ASPIRATION: i32 = 16;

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
    evaluator: Evaluator<N>,
    memory: Memory,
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
            evaluator: Evaluator::new(variant, generator.flat(), options, weights),
            memory: Memory {
                transpositions: TranspositionTable::new(options.memory_bytes),
                history: History::new::<N>(generator.goal),
            },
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
        self.memory.transpositions.bytes()
    }

    fn evaluate(&self, position: &Position) -> Score {
        Score(self.evaluator.score::<S>(&position.state.narrow()))
    }

    fn set_files(&mut self, variant: &Variant, tablebases: &Tablebases) -> Result<()> {
        self.files = tablebases.reader(variant, &self.generator)?;
        Ok(())
    }

    fn restart(&mut self, seed: u64) {
        self.memory.transpositions.clear();
        self.memory.history = History::new::<N>(self.generator.goal);
        self.evaluator.set_seed(seed);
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
        let root = game.position().state.narrow();
        let mut found = SearchResult {
            position: game.position().clone(),
            line: vec![Move::new(game.variant(), moves[0])],
            score: Score(self.evaluator.score(&root)),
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
        self.memory.transpositions.start_search();
        let (generator, evaluator, probed) = (
            &self.generator,
            &self.evaluator,
            files.filter(|_| known.is_none()),
        );
        let mut search = Search::new(
            generator,
            evaluator,
            &mut self.memory,
            endings,
            probed,
            game,
            timer,
        );
        search.deepen(&root, &mut moves, limits, &mut found, &mut |so_far| {
            report(&as_known(so_far))
        });
        if let Some(fault) = search.fault {
            return Err(fault);
        }
        // A win stops at a table only where no count can change it, so this takes no proof.
        let is_won = found.score.plies_to_end().is_some();
        if let Some(endings) = endings.filter(|_| is_won) {
            Adviser::new(generator, endings, game.referee(), &mut search.timer)
                .extend_line(&mut found.line);
        }
        Ok(Some(as_known(&found)))
    }
}

impl<const N: usize, S: Storage> Search<'_, N, S> {
    fn deepen(
        &mut self,
        root: &State<N, S>,
        moves: &mut [RawMove<N, S>],
        limits: Limits,
        found: &mut SearchResult,
        report: &mut dyn FnMut(&SearchResult),
    ) {
        for depth in 1..=limits.depth {
            let result = self.search_with_aspiration(root, moves, depth, found);
            found.nodes = self.nodes;
            found.time = self.timer.started.elapsed();
            if let Err(Stopped) = result {
                break;
            }
            self.timer.note_iteration(depth);
            report(found);
            let is_forced = moves.len() == 1 && !limits.is_analysis && depth >= 4;
            let is_decided = plies_to_proof(found.score.0)
                .is_some_and(|plies| plies.unsigned_abs() + 4 <= depth);
            if is_forced || is_decided || self.timer.should_not_go_deeper(self.nodes) {
                break;
            }
        }
    }

    /// Searches in a window around the last score, and widens it until the new score is inside.
    fn search_with_aspiration(
        &mut self,
        root: &State<N, S>,
        moves: &mut [RawMove<N, S>],
        depth: u32,
        found: &mut SearchResult,
    ) -> Result<(), Stopped> {
        let mut margin = if depth < 4 { 2 * WIN } else { ASPIRATION };
        let around = |score: i32, margin: i32| Window {
            alpha: (score - margin).max(-WIN),
            beta: (score + margin).min(WIN),
        };
        let mut window = around(found.score.0, margin);
        loop {
            let score = self.search_root(root, moves, depth, window, found)?;
            margin *= 3;
            match score {
                _ if score <= window.alpha => window.alpha = around(score, margin).alpha,
                _ if score >= window.beta => window.beta = around(score, margin).beta,
                _ => return Ok(()),
            }
        }
    }

    /// Searches each root move once. It records each better move as it is found, so that an
    /// iteration cut short is not wasted.
    fn search_root(
        &mut self,
        root: &State<N, S>,
        moves: &mut [RawMove<N, S>],
        depth: u32,
        mut window: Window,
        found: &mut SearchResult,
    ) -> Result<i32, Stopped> {
        let mut best = -WIN;
        for index in 0..moves.len() {
            let mv = moves[index];
            let score = self.search_move(root, &mv, index, depth as i32 - 1, 0, window)?;
            best = best.max(score);
            if score > window.alpha {
                moves[..=index].rotate_right(1);
                found.line = [mv]
                    .iter()
                    .chain(self.line_after_root())
                    .map(|&mv| Move::new(found.position.variant(), mv))
                    .collect();
                found.score = Score(score);
                found.depth = depth;
                window.alpha = score;
                if score >= window.beta {
                    break;
                }
            }
        }
        Ok(best)
    }
}
