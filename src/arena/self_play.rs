//! Plays the engine against itself, and sums the games up.

use std::ops::Range;

use super::{
    ENGINE_MEMORY, OpeningBook, Openings, SelfPlayGame, Summary, USUAL_GAMES, USUAL_MAX_PLIES,
    USUAL_SEED, play_all, play_out, random_for, warnings::forced_result,
};
use crate::{
    Progress, Shard,
    diagnostics::Result,
    engine::{self, Engine, Evaluation, Limits},
    tablebase::Tablebases,
};

/// These options say how the engine plays itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SelfPlayOptions {
    /// Sets how many games are played. The default is 200, or one for each listed opening.
    pub games: Option<u64>,
    /// Each move is searched to this depth. The default is 6.
    pub depth: u32,
    /// Both sides use this evaluation.
    pub evaluation: Evaluation,
    /// Both sides use these files, if they are for the rules that are played.
    pub tablebases: Tablebases,
    /// The same seed gives the same games. The default is 1.
    pub seed: u64,
    /// A game is unfinished at this length, its opening included. The default is 400.
    pub max_plies: usize,
    /// Only this part of the games is played.
    pub shard: Shard,
}

impl Default for SelfPlayOptions {
    fn default() -> Self {
        Self {
            games: None,
            depth: 6,
            evaluation: Evaluation::BuiltIn,
            tablebases: Tablebases::default(),
            seed: USUAL_SEED,
            max_plies: USUAL_MAX_PLIES,
            shard: Shard::WHOLE,
        }
    }
}

/// Self-play is a number of games of the engine against itself, which show what a variant is like.
///
/// ```
/// use draughtsman::arena::{Openings, SelfPlay, SelfPlayOptions};
/// use draughtsman::{Game, Progress, Variant};
///
/// let start = Game::new(Variant::bundled("english")?.start());
/// let mut options = SelfPlayOptions::default();
/// (options.games, options.depth) = (Some(4), 1);
///
/// let mut self_play = SelfPlay::new(Openings::random(start), options);
/// self_play.play(&Progress::new(), |_game, _summary_so_far| Ok(()))?;
/// assert_eq!(self_play.summary().games(), 4);
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Debug)]
pub struct SelfPlay {
    openings: Openings,
    options: SelfPlayOptions,
    summary: Summary,
}

impl SelfPlay {
    /// Sets the self-play up, and plays nothing yet.
    pub fn new(mut openings: Openings, options: SelfPlayOptions) -> Self {
        if let Openings::Random { start, plies } = &mut openings {
            *plies = options
                .max_plies
                .saturating_sub(start.moves().len())
                .min(*plies);
        }
        Self {
            summary: Summary::new(openings.first_player()),
            openings,
            options,
        }
    }

    /// Plays the games, and gives `keep` each in order, with the summary so far. If the work is
    /// cancelled or fails, the games that were finished are still kept and summed up.
    pub fn play(
        &mut self,
        progress: &Progress,
        mut keep: impl FnMut(&SelfPlayGame, &Summary) -> Result<()> + Send,
    ) -> Result<()> {
        let Self {
            openings,
            options,
            summary,
        } = self;
        let book = OpeningBook::new(openings, &options.evaluation, &progress.for_part())?;
        *summary = Summary::new(openings.first_player());
        summary.forced_result = forced_result(openings, &progress.for_part())?;
        let games = options.games.or(openings.count()).unwrap_or(USUAL_GAMES);
        play_itself(&book, options, 0..games, progress, &mut |played| {
            summary.add(&played);
            keep(&played, summary)
        })?;
        progress.unless_cancelled()
    }

    /// Sums up the games that have been played.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

/// Plays the games that have these `numbers`, or its shard of them.
pub(crate) fn play_itself(
    book: &OpeningBook,
    options: &SelfPlayOptions,
    numbers: Range<u64>,
    progress: &Progress,
    keep: &mut (dyn FnMut(SelfPlayGame) -> Result<()> + Send),
) -> Result<()> {
    let games = options.shard.share_of(numbers.end - numbers.start);
    let play = |nth, progress: &Progress| {
        play_one(
            book,
            options,
            numbers.start + options.shard.task(nth),
            progress,
        )
    };
    play_all(games, progress, &play, keep)
}

fn play_one(
    book: &OpeningBook,
    options: &SelfPlayOptions,
    number: u64,
    progress: &Progress,
) -> Result<SelfPlayGame> {
    let mut game = book.draw(options.seed, number, progress)?;
    let limits = Limits::depth(options.depth);
    let settings = engine::Options::default()
        .for_many_games(limits)
        .with_memory(ENGINE_MEMORY)
        .with_seed(random_for(!options.seed, number).u64(..));
    let mut engine = Engine::with_evaluation(game.variant(), settings, &options.evaluation)?
        .with_tablebases(&options.tablebases)?;
    let end = play_out(&mut game, options.max_plies, progress, &mut |game| {
        let found = engine.search_with(game, limits, progress, |_| {})?;
        Ok(Some(found.best_move()))
    })?;
    let mut choices = 0;
    for plies in 0..game.moves().len() {
        progress.unless_cancelled()?;
        choices += game.position_after(plies).moves()?.len();
    }
    Ok(SelfPlayGame {
        number,
        game,
        end,
        choices,
    })
}
