//! One engine for every rule file.

mod evaluate;
mod level;
mod limits;
mod ordering;
mod score;
mod transpositions;
mod tree;
mod weights;

pub(crate) use level::Level;
pub(crate) use limits::{Limits, MAX_DEPTH, Signals};
pub(crate) use score::Score;

use std::time::Duration;

use crate::{
    Game, Variant,
    game::AnyPly,
    movegen::{Generator, with_generator},
    text::{Code, Diagnostic, Result},
};

/// The result of one iteration.
#[derive(Clone, Debug)]
pub(crate) struct Iteration {
    /// Never empty: the move to make comes first.
    pub line: Vec<AnyPly>,
    pub score: Score,
    pub depth: u32,
    pub nodes: u64,
    pub time: Duration,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub memory_bytes: usize,
    /// Decides between moves that score the same, and the errors of `noise`.
    pub seed: u64,
    /// The largest error added to each evaluation, in hundredths of a man.
    pub noise: i32,
}

impl Options {
    pub fn with_seed(seed: u64) -> Self {
        Self { memory_bytes: 32 << 20, seed, noise: 0 }
    }
}

/// Keeps what it has learnt from one move to the next.
pub(crate) struct Engine(Box<dyn AnySearcher + Send>);

trait AnySearcher {
    fn memory_bytes(&self) -> usize;

    /// `None` if there is no legal move.
    fn search(
        &mut self,
        game: &Game,
        limits: Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&Iteration),
    ) -> Result<Option<Iteration>>;
}

impl Engine {
    pub fn new(variant: &Variant, options: Options) -> Self {
        fn for_width<const N: usize>(variant: &Variant, generator: &Generator<N>, options: Options) -> Engine {
            Engine(Box::new(tree::Searcher::new(variant, generator, options)))
        }
        with_generator!(variant.generator(), generator => for_width(variant, generator, options))
    }

    /// The size of its table, which is less than its options asks for if the system had no more.
    pub fn memory_bytes(&self) -> usize {
        self.0.memory_bytes()
    }

    /// `game` must be of the engine's variant.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Result<Iteration> {
        self.search_aloud(game, limits, &Signals::default(), |_| {})
    }

    /// The answer to an offer from the side to move: yes when behind, or level with half the pieces gone.
    pub fn accepts_draw(&mut self, game: &Game, limits: Limits) -> Result<bool> {
        let lead = -self.search(game, Limits { is_analysis: true, ..limits })?.score.0;
        let is_late = 2 * game.position().pieces().count() <= game.variant().start().pieces().count();
        Ok(lead <= if is_late { weights::MAN / 4 } else { -weights::MAN / 2 })
    }

    /// Reports each iteration, and obeys `signals` from other threads.
    pub fn search_aloud(
        &mut self,
        game: &Game,
        limits: Limits,
        signals: &Signals,
        mut report: impl FnMut(&Iteration),
    ) -> Result<Iteration> {
        if let Some(found) = self.0.search(game, limits, signals, &mut report)? {
            return Ok(found);
        }
        let result = game.outcome()?.map(|outcome| outcome.describe(game.variant().play())).unwrap_or_default();
        Err(Diagnostic::error(Code::GameOver, format!("there is no move to find. {result}")).into())
    }
}
