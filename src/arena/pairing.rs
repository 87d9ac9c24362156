//! Seats the players of a match, and plays its games.

use std::sync::{Mutex, MutexGuard, PoisonError};

use web_time::Instant;

use super::{
    Entrant, GameEnd, MatchGame, MatchOptions, OpeningBook, PLAYERS, Player, PlayerError, play_all,
    play_out, random_for,
};
use crate::{
    Game, Progress, Side,
    diagnostics::{Code, Result},
};

/// A pairing is two entrants, with the players that they have started.
pub(crate) struct Pairing<'a> {
    entrants: [&'a dyn Entrant; 2],
    book: &'a OpeningBook,
    options: MatchOptions,
    idle_players: IdlePlayers,
}

/// Holds, for A and B, the players that are between games.
#[derive(Default)]
struct IdlePlayers([Mutex<Vec<Box<dyn Player>>>; 2]);

impl IdlePlayers {
    fn of(&self, entrant: usize) -> MutexGuard<'_, Vec<Box<dyn Player>>> {
        self.0[entrant]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> Pairing<'a> {
    pub fn new(
        entrants: [&'a dyn Entrant; 2],
        book: &'a OpeningBook,
        options: MatchOptions,
    ) -> Self {
        Self {
            entrants,
            book,
            options,
            idle_players: IdlePlayers::default(),
        }
    }

    /// Plays its shard of `games`, and gives `keep` each in order.
    pub fn play(
        &self,
        games: u64,
        progress: &Progress,
        keep: &mut (dyn FnMut(MatchGame) -> Result<()> + Send),
    ) -> Result<()> {
        let shard = self.options.shard;
        let number = |nth: u64| 2 * shard.task(nth / 2) + nth % 2;
        let mut share = 2 * shard.share_of(games.div_ceil(2));
        if share > 0 && number(share - 1) == games {
            share -= 1;
        }
        play_all(
            share,
            progress,
            &|nth, progress| self.play_one(number(nth), progress),
            keep,
        )
    }

    fn play_one(&self, number: u64, progress: &Progress) -> Result<MatchGame> {
        let mut opening = self.book.draw(self.options.seed, number / 2, progress)?;
        // The players and the referee must agree on which moves are legal.
        let is_streak_cleared = !self.entrants.iter().all(|it| it.can_follow(&opening));
        if is_streak_cleared {
            opening = Game::new(opening.position().without_streaks());
        }
        let side_of_a = Side::BOTH[(number % 2) as usize];
        let mut played = MatchGame {
            number,
            game: opening,
            is_streak_cleared,
            side_of_a,
            end: GameEnd::Unfinished,
            time_used: Default::default(),
        };
        let mut seeds = random_for(!self.options.seed, number);
        let mut seat = |side| self.seat(&played, side, seeds.u64(..), progress);
        let mut players = [seat(side_of_a)?, seat(side_of_a.opponent())?];
        let max_plies = played
            .game
            .moves()
            .len()
            .saturating_add(self.options.max_plies);
        played.end = play_out(&mut played.game, max_plies, progress, &mut |game| {
            let entrant = usize::from(game.position().side_to_move() != side_of_a);
            let asked = Instant::now();
            let chosen = players[entrant].choose(game, progress)?;
            if chosen.is_some() {
                let (time, moves) = &mut played.time_used[entrant];
                *time += asked.elapsed();
                *moves += 1;
            }
            Ok(chosen)
        })?;
        for (entrant, mut player) in players.into_iter().enumerate() {
            if player.end(&played) {
                self.idle_players.of(entrant).push(player);
            }
        }
        Ok(played)
    }

    /// Finds a player that is ready to take `side`. No game is lost before it has begun: a player
    /// that has failed since its last one is replaced, and if a new one fails the match stops.
    fn seat(
        &self,
        played: &MatchGame,
        side: Side,
        seed: u64,
        progress: &Progress,
    ) -> Result<Box<dyn Player>> {
        let entrant = played.entrant_of(side);
        let begin =
            |mut player: Box<dyn Player>| player.begin(&played.game, side, seed).map(|()| player);
        let idle = self.idle_players.of(entrant).pop();
        let seated = match idle.map(begin) {
            None | Some(Err(PlayerError::Forfeit(_))) => {
                progress.unless_cancelled()?;
                let new = self.entrants[entrant].new_player(played.game.variant(), progress);
                new.and_then(begin)
            }
            Some(seated) => seated,
        };
        progress.unless_cancelled()?;
        let summary = || format!("{} cannot play", PLAYERS[entrant]);
        seated.map_err(|failing| match failing {
            PlayerError::Forfeit(foul) => foul.to_error(&summary()).into(),
            PlayerError::Fatal(error) if error.code() == Code::EngineFailed => {
                error.first().clone().within(summary()).into()
            }
            PlayerError::Fatal(error) => error,
        })
    }
}
