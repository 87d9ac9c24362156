//! Gathers more combinations than are wanted, and keeps the finest that pass the check.

use std::cmp::Reverse;

use super::{Games, Options, Puzzle, SourceGame, finder::Finder};
use crate::{
    Game, Progress, Variant,
    diagnostics::{Code, Result, count},
    jobs::{allowing_cancel, in_order},
};

/// Games are looked through this many at a time, whatever the number of threads.
const BATCH: u64 = 16;
/// Puzzles are checked this many at a time, so that work which is stopped early has some to give.
const ROUND: usize = 6;
/// This many combinations are gathered for each that is checked, so that there is a choice.
const CHOICE: usize = 4;
/// A round looks through no more batches than this, however few combinations they have.
const MOST_BATCHES_IN_ROUND: usize = 12;

/// No games are looked through after this share of the time, so that what they gave can be checked.
const SHARE_FOR_GATHERING: f64 = 0.8;

/// A selection is the puzzles so far, and the combinations that wait to be checked.
pub(super) struct Selection<'a, 'g> {
    finder: Finder<'a>,
    games: Option<Games<'g>>,
    games_seen: u64,
    waiting: Vec<Puzzle>,
    kept: Vec<Puzzle>,
}

impl<'a, 'g> Selection<'a, 'g> {
    pub fn new(
        variant: &'a Variant,
        games: Option<Games<'g>>,
        options: &'a Options,
    ) -> Result<Self> {
        if games.is_none() {
            Game::check_start(variant)?;
        }
        Ok(Self {
            finder: Finder { variant, options },
            games,
            games_seen: 0,
            waiting: Vec::new(),
            kept: Vec::new(),
        })
    }

    /// Works until it has enough puzzles, or the games run out.
    pub fn fill(&mut self, progress: &Progress) -> Result<()> {
        let all = self.finder.options.count;
        progress.begin(all as u64);
        let gathering = &progress.share_of_time(SHARE_FOR_GATHERING);
        let (mut has_games, mut checked) = (true, 0);
        while self.kept.len() < all && (has_games || !self.waiting.is_empty()) {
            let wanted = (all - self.kept.len()).min(ROUND);
            for _ in 0..MOST_BATCHES_IN_ROUND {
                if has_games && checked + self.waiting.len() < CHOICE * (checked + wanted) {
                    allowing_cancel(self.gather(gathering).map(|has_more| has_games = has_more))?;
                    has_games &= !gathering.is_cancelled();
                }
            }
            checked += wanted.min(self.waiting.len());
            self.check_finest(wanted, progress)?;
        }
        Ok(())
    }

    /// Gives the puzzles, the easiest first.
    pub fn into_puzzles(mut self) -> Vec<Puzzle> {
        self.kept.sort_by_key(|it| (it.depth, it.line.len()));
        self.kept
    }

    /// Looks through one more batch of games, and says whether there may be more.
    fn gather(&mut self, progress: &Progress) -> Result<bool> {
        let Self {
            finder,
            waiting,
            kept,
            ..
        } = self;
        let recorded = self
            .games
            .as_mut()
            .map(|it| Vec::from_iter(it.take(BATCH as usize)));
        let games = recorded.as_ref().map_or(BATCH, |it| it.len() as u64);
        let first = self.games_seen;

        let look = |nth: u64| {
            let Options {
                evaluation, seed, ..
            } = finder.options;
            let part = &progress.for_part();
            let game = match &recorded {
                Some(recorded) => recorded[nth as usize].clone(),
                None => SourceGame::played(finder.variant, evaluation, *seed, first + nth, part)?,
            };
            finder.variant.check_owns(game.game.position())?;
            finder.look_through(&game, part)
        };
        in_order(games, &|nth| or_nothing(look(nth)), &mut |nth, found| {
            for puzzle in found {
                if !waiting.iter().chain(&*kept).any(|it| it.is_like(&puzzle)) {
                    waiting.push(puzzle);
                }
            }
            let [games, found] = [
                count(first + nth + 1, "game"),
                count(waiting.len() + kept.len(), "combination"),
            ];
            progress.set_note(format!("{found} in {games}"));
            Ok(())
        })?;
        self.games_seen += games;
        Ok(games == BATCH)
    }

    fn check_finest(&mut self, wanted: usize, progress: &Progress) -> Result<()> {
        let Self {
            finder,
            waiting,
            kept,
            ..
        } = self;
        waiting.sort_by_key(|it| Reverse(it.beauty()));
        let finest = Vec::from_iter(waiting.drain(..wanted.min(waiting.len())));
        progress.set_note(String::new());
        let confirm = |nth: u64| or_nothing(finder.confirm(&finest[nth as usize], progress));
        in_order(finest.len() as u64, &confirm, &mut |_, confirmed| {
            if let Some(puzzle) = confirmed.filter(|new| !kept.iter().any(|it| it.is_like(new))) {
                kept.push(puzzle);
                progress.advance(1);
            }
            Ok(())
        })
    }
}

/// Passes over work that has met a position with too many captures to list.
fn or_nothing<T: Default>(found: Result<T>) -> Result<T> {
    found.or_else(|error| match error.code() {
        Code::TooManyJumps => Ok(T::default()),
        _ => Err(error),
    })
}
