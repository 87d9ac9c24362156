//! Seats the players of a match, and plays its games.

use std::sync::{Mutex, MutexGuard, PoisonError};

use web_time::Instant;

use super::{
    Entrant, Foul, GameEnd, MatchGame, MatchOptions, OpeningBook, Player, PlayerError, TimeControl,
    letter, play_all, play_out, random_for,
};
use crate::{
    Game, Progress, Side,
    diagnostics::{Code, Result},
};

/// A pairing is some entrants, with the players that they have started.
pub(crate) struct Pairing<'a> {
    entrants: &'a [&'a dyn Entrant],
    book: &'a OpeningBook,
    options: MatchOptions,
    idle_players: IdlePlayers,
}

/// Holds, for each entrant, the players that are between games.
struct IdlePlayers(Vec<Mutex<Vec<Box<dyn Player>>>>);

impl IdlePlayers {
    fn of(&self, entrant: usize) -> MutexGuard<'_, Vec<Box<dyn Player>>> {
        self.0[entrant]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> Pairing<'a> {
    pub fn new(
        entrants: &'a [&'a dyn Entrant],
        book: &'a OpeningBook,
        options: MatchOptions,
    ) -> Self {
        Self {
            entrants,
            book,
            options,
            idle_players: IdlePlayers(entrants.iter().map(|_| Mutex::default()).collect()),
        }
    }

    /// Plays its shard of `games` between the first two entrants, and gives `keep` each in order.
    pub fn play(
        &self,
        games: u64,
        progress: &Progress,
        keep: &mut (dyn FnMut(MatchGame) -> Result<()> + Send),
    ) -> Result<()> {
        self.play_each(&[[0, 1]], games, progress, &mut |_, played| keep(played))
    }

    /// Plays its shard of `games` between each of `pairs`, which take turns at each opening. It gives `keep` each
    /// game in order, with the index of its pair.
    pub fn play_each(
        &self,
        pairs: &[[usize; 2]],
        games: u64,
        progress: &Progress,
        keep: &mut (dyn FnMut(usize, MatchGame) -> Result<()> + Send),
    ) -> Result<()> {
        let shard = self.options.shard;
        let number = |nth: u64| 2 * shard.task(nth / 2) + nth % 2;
        let mut share = 2 * shard.share_of(games.div_ceil(2));
        if share > 0 && number(share - 1) == games {
            share -= 1;
        }
        let count = pairs.len() as u64;
        let play = |task: u64, progress: &Progress| {
            let pair = (task % count) as usize;
            Ok((
                pair,
                self.play_one(pairs[pair], number(task / count), progress)?,
            ))
        };
        play_all(share * count, progress, &play, &mut |(pair, played)| {
            keep(pair, played)
        })
    }

    fn play_one(
        &self,
        entrants: [usize; 2],
        number: u64,
        progress: &Progress,
    ) -> Result<MatchGame> {
        let mut opening = self.book.draw(self.options.seed, number / 2, progress)?;
        // The players and the referee must agree on which moves are legal.
        let is_streak_cleared = !entrants
            .iter()
            .all(|&it| self.entrants[it].can_follow(&opening));
        if is_streak_cleared {
            opening = Game::new(opening.position().without_streaks());
        }
        let side_of_a = Side::BOTH[(number % 2) as usize];
        let mut played = MatchGame {
            number,
            entrants,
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
        let controls = entrants.map(|it| self.entrants[it].time_control());
        let mut clocks = controls.map(|control| control.map(TimeControl::start));
        played.end = play_out(&mut played.game, max_plies, progress, &mut |game| {
            let entrant = usize::from(game.position().side_to_move() != side_of_a);
            if let Some(clock) = clocks[entrant] {
                players[entrant].show_clock(clock);
            }
            let asked = Instant::now();
            let chosen = players[entrant].choose(game, progress)?;
            let taken = asked.elapsed();
            if chosen.is_some() {
                let (time, moves) = &mut played.time_used[entrant];
                *time += taken;
                *moves += 1;
            }
            if let (Some(control), Some(clock)) = (controls[entrant], &mut clocks[entrant]) {
                let late = |left| {
                    Foul::new(format!(
                        "ran out of time, by taking {taken:.1?} with {left:.1?} left"
                    ))
                };
                *clock = control
                    .after_move(*clock, taken)
                    .ok_or_else(|| late(clock.remaining))?;
            }
            Ok(chosen)
        })?;
        for (entrant, mut player) in players.into_iter().enumerate() {
            if player.end(&played) {
                self.idle_players.of(entrants[entrant]).push(player);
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
        let entrant = played.entrants[played.entrant_of(side)];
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
        let summary = || format!("{} cannot play", letter(entrant));
        seated.map_err(|failing| match failing {
            PlayerError::Forfeit(foul) => foul.to_error(&summary()).into(),
            PlayerError::Fatal(error) if error.code() == Code::EngineFailed => {
                error.first().clone().within(summary()).into()
            }
            PlayerError::Fatal(error) => error,
        })
    }
}
