//! Finds good moves in any variant, by alpha-beta search.
//!
//! ```
//! use draughtsman::engine::{Engine, Limits, Options};
//! use draughtsman::{Game, Variant};
//!
//! let variant = Variant::bundled("english")?;
//! let game = Game::new(variant.position("W:W22,26,30,31:B9,15")?);
//!
//! let mut engine = Engine::new(&variant, Options::default());
//! let found = engine.search(&game, Limits::depth(8))?;
//! assert!(found.score().hundredths() > 100);
//! println!("{} scores {}", game.position().route(&found.best_move())?, found.score());
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod columns;
mod deepening;
mod endings;
mod evaluate;
mod evaluation;
mod freedom;
mod geometry;
mod goal_terms;
mod hand_crafted;
mod kind_terms;
mod level;
mod limits;
pub(crate) mod network;

mod ordering;
mod piece_values;
mod quiescence;
mod race;
mod result;

mod patterns;
mod root;
mod score;
mod score_cache;
mod search;
mod settled;
mod shallow_search;
mod stored_endings;
mod symmetry;
mod table_choice;
mod threads;
mod transpositions;
mod tree;
pub(crate) mod weights;
mod window;
mod worth;

use std::fmt;

pub(crate) use evaluate::Evaluator;
pub use evaluation::Evaluation;
pub use level::Level;
pub(crate) use limits::Signals;
pub use limits::{Limits, MAX_DEPTH};
pub(crate) use piece_values::MAN;
pub use result::SearchResult;
use root::{AnySearcher, Searcher};
pub use score::Score;
pub(crate) use shallow_search::ShallowSearch;
pub use weights::Weights;

use crate::{
    Game, Move, Position, Progress, Variant,
    diagnostics::{Code, Diagnostic, Result},
    movegen::with_generator,
    tablebase::Tablebases,
};

/// No search runs on more threads than this.
pub const MAX_THREADS: usize = 256;

/// These options set up an [`Engine`]. The default is 32 MB, one thread, seed 0, and endgame tables.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub(crate) memory_bytes: usize,
    /// With this, a match gives it all that memory, and not only what its searches can fill.
    pub(crate) takes_all_memory: bool,
    pub(crate) threads: usize,
    pub(crate) seed: u64,
    /// Limits the error added to each evaluation, in hundredths of a man.
    pub(crate) noise: i32,
    pub(crate) has_tables: bool,
    /// With this, it leaves out the tables that would take longer to solve than many quick games take to play.
    pub(crate) plays_many_games: bool,
    /// Without this, it ignores any tablebases that it is given.
    pub(crate) reads_files: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            memory_bytes: 32 << 20,
            takes_all_memory: false,
            threads: 1,
            seed: 0,
            noise: 0,
            has_tables: true,
            plays_many_games: false,
            reads_files: true,
        }
    }
}

impl Options {
    /// Sets the size of the transposition table. If the system has less, the engine takes less.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self {
            memory_bytes: bytes,
            ..self
        }
    }

    /// Sets how many threads a search runs on, from 1 to [`MAX_THREADS`]. They share the transposition table. With more
    /// than one, the same seed and limits no longer give the same move.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: threads.clamp(1, MAX_THREADS),
            ..self
        }
    }

    /// Sets the seed that decides between moves that score the same.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets whether it solves the endings of three or four pieces that a game comes near. They take
    /// up to 256 MB more, which engines for the same rules share, and up to half of a move's time.
    #[must_use]
    pub fn with_endgame_tables(self, has_tables: bool) -> Self {
        Self { has_tables, ..self }
    }

    /// Sets it up for many games, each searched within `limits`. With no clock, it then leaves out its slowest tables.
    pub(crate) fn for_many_games(self, limits: Limits) -> Self {
        Self {
            plays_many_games: limits.time.is_none(),
            ..self
        }
    }
}

/// An engine searches games of one variant, on the caller's thread and any more that its options ask for. It keeps
/// its transposition table from one search to the next.
pub struct Engine {
    variant: Variant,
    searcher: Box<dyn AnySearcher>,
    reads_files: bool,
}

impl Engine {
    /// Makes an engine that has seen no position, with the [default](Evaluation::BuiltIn)
    /// evaluation.
    pub fn new(variant: &Variant, options: Options) -> Self {
        Self::with_checked_weights(variant, options, Weights::built_in(variant).as_ref())
    }

    /// Makes an engine with another evaluation. It fails if that has weights for other rules.
    pub fn with_evaluation(
        variant: &Variant,
        options: Options,
        evaluation: &Evaluation,
    ) -> Result<Self> {
        let weights = evaluation.weights(variant)?;
        Ok(Self::with_checked_weights(
            variant,
            options,
            weights.as_ref(),
        ))
    }

    fn with_checked_weights(
        variant: &Variant,
        options: Options,
        weights: Option<&Weights>,
    ) -> Self {
        let searcher: Box<dyn AnySearcher> = with_generator!(variant.generator(), generator => {
            Box::new(Searcher::new(variant, generator, options, weights))
        });
        Self {
            variant: variant.clone(),
            searcher,
            reads_files: options.reads_files,
        }
    }

    /// Makes it use the files that `tablebases` has for its rules. It then plays their endings perfectly, and its
    /// search stops at them. An engine below [level](Level) 4 ignores them.
    ///
    /// It fails if one of those files is damaged, and so does any search that comes to a damaged part.
    pub fn with_tablebases(mut self, tablebases: &Tablebases) -> Result<Self> {
        if self.reads_files {
            self.searcher.set_files(&self.variant, tablebases)?;
        }
        Ok(self)
    }

    /// Finds a move for the side to move. The game's history counts, for the draw rules.
    ///
    /// It fails if the position is won already, or the game is of another variant.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Result<SearchResult> {
        self.search_with(game, limits, &Progress::new(), |_| {})
    }

    /// Does as [`search`](Self::search) does, and gives `report` the result of each iteration. If
    /// `progress` is cancelled, the best move so far is the answer.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: Limits,
        progress: &Progress,
        report: impl FnMut(&SearchResult),
    ) -> Result<SearchResult> {
        self.search_or_ponder(game, limits, &Signals::of(progress), report)
    }

    pub(crate) fn search_or_ponder(
        &mut self,
        game: &Game,
        limits: Limits,
        signals: &Signals,
        report: impl FnMut(&SearchResult),
    ) -> Result<SearchResult> {
        self.search_among(game, &|_| true, limits, signals, report)
    }

    /// Finds the best `lines` moves, or all that there are, the best first. Each has a search of
    /// its own, and they share the time.
    pub fn best_lines(
        &mut self,
        game: &Game,
        lines: usize,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Vec<SearchResult>> {
        if lines <= 1 {
            return Ok(vec![self.search_with(game, limits, progress, |_| {})?]);
        }
        let lines = lines.min(game.position().moves()?.len()).max(1);
        let (limits, signals) = (limits.shared_by(lines), Signals::of(&progress.for_part()));
        progress.begin(lines as u64);
        let mut found: Vec<SearchResult> = Vec::new();
        for _ in 0..lines {
            let is_new = |mv: &Move| found.iter().all(|earlier| earlier.line[0] != *mv);
            found.push(self.search_among(game, &is_new, limits, &signals, |_| {})?);
            progress.advance(1);
        }
        found.sort_by_cached_key(|it| std::cmp::Reverse(it.score));
        Ok(found)
    }

    /// Searches only the moves that are wanted, of which there must be one.
    pub(crate) fn search_among(
        &mut self,
        game: &Game,
        is_wanted: &dyn Fn(&Move) -> bool,
        limits: Limits,
        signals: &Signals,
        mut report: impl FnMut(&SearchResult),
    ) -> Result<SearchResult> {
        self.variant.check_owns(game.position())?;
        if let Some(mut found) =
            self.searcher
                .search(game, is_wanted, limits, signals, &mut report)?
        {
            if limits.claims_draw && game.draw().is_some() {
                found.score = Score(0);
                found.line.truncate(1);
            }
            return Ok(found);
        }
        let result = game
            .outcome()
            .map(|outcome| outcome.describe(game.variant().rules_of_play()));
        let message = format!("there is no move to find. {}", result.unwrap_or_default());
        Err(Diagnostic::error(Code::GameOver, message).into())
    }

    /// Scores `position` as it stands, with no search, so a capture that is due is not seen. It
    /// fails for a position of another variant.
    pub fn evaluate(&self, position: &Position) -> Result<Score> {
        self.variant.check_owns(position)?;
        Ok(self.searcher.evaluate(position))
    }

    /// Gives the size of its transposition table: less than its options ask for, if the system had
    /// no more.
    pub fn memory_bytes(&self) -> usize {
        self.searcher.memory_bytes()
    }

    /// Forgets all that it has seen, and then plays as a new engine with `seed` would. That is quicker
    /// than making one.
    pub fn restart(&mut self, seed: u64) {
        self.searcher.restart(seed);
    }

    /// Answers an offer of a draw from the side to move. It accepts when it is behind, or when it
    /// is level and half the pieces are gone.
    pub fn accepts_draw(&mut self, game: &Game, limits: Limits) -> Result<bool> {
        let lead = -self.search(game, limits.for_analysis())?.score.0;
        let is_late =
            2 * game.position().state.piece_count() <= game.variant().start().state.piece_count();
        Ok(lead
            <= if is_late {
                piece_values::MAN / 4
            } else {
                -piece_values::MAN / 2
            })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Engine").field(&self.variant).finish()
    }
}
