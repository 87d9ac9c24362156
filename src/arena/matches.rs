//! Two players against each other, each taking both sides of every opening.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use web_time::Instant;

use super::{Entrant, Failing, Foul, Openings, Player, random_for};
use crate::{
    Game, Outcome, Side,
    diagnostics::{Code, Result},
    jobs::{Progress, Shard, in_order},
    rules::Verdict,
};

/// What reports call the two entrants.
pub(crate) const PLAYERS: [&str; 2] = ["A", "B"];

/// Its games are numbered from 0. An even one and the next are a pair, with one opening.
pub(crate) struct Match<'a> {
    /// A, then B.
    pub entrants: [&'a dyn Entrant; 2],
    pub openings: Openings,
    pub games: u64,
    pub seed: u64,
    /// After the opening.
    pub max_plies: usize,
    /// A share of the pairs.
    pub shard: Shard,
}

pub(crate) struct MatchGame {
    pub number: u64,
    pub game: Game,
    /// It starts where its opening ends, with no king on a streak.
    pub is_streak_cleared: bool,
    pub side_of_a: Side,
    pub ending: Ending,
    /// For A and B: the time that they took, and the moves that they made in it.
    pub thought: [(Duration, u32); 2],
}

pub(crate) enum Ending {
    ByRule(Outcome),
    /// At the cap on length, or at a protocol's own.
    Unfinished,
    Forfeit {
        loser: Side,
        foul: Foul,
    },
}

impl MatchGame {
    pub fn verdict(&self) -> Verdict {
        match self.ending {
            Ending::ByRule(outcome) => Outcome::verdict(Some(outcome)),
            Ending::Unfinished => Verdict::Ongoing,
            Ending::Forfeit { loser, .. } => Verdict::won_by(loser.opponent()),
        }
    }

    /// 0 for A and 1 for B.
    pub fn entrant_of(&self, side: Side) -> usize {
        usize::from(side != self.side_of_a)
    }
}

/// For A and B, the players that are between games.
#[derive(Default)]
struct Bench([Mutex<Vec<Box<dyn Player>>>; 2]);

impl Bench {
    fn of(&self, entrant: usize) -> MutexGuard<'_, Vec<Box<dyn Player>>> {
        self.0[entrant]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Match<'_> {
    /// Plays on the current thread pool, and gives `keep` each game in order. If the match is
    /// cancelled or fails, `keep` still gets every game that was finished.
    pub fn run(
        &self,
        progress: &Progress,
        mut keep: impl FnMut(MatchGame) -> Result<()> + Send,
    ) -> Result<()> {
        let number = |nth: u64| 2 * self.shard.task(nth / 2) + nth % 2;
        let mut share = 2 * self.shard.share_of(self.games.div_ceil(2));
        if share > 0 && number(share - 1) == self.games {
            share -= 1;
        }
        progress.begin(share);
        let bench = Bench::default();
        let play = |nth| {
            self.play(number(nth), &bench, &progress.for_part())
                .inspect(|_| progress.advance(1))
        };
        in_order(share, play, |_, played| keep(played))
    }

    fn play(&self, number: u64, bench: &Bench, progress: &Progress) -> Result<MatchGame> {
        progress.unless_cancelled()?;
        let mut opening = self.openings.draw(self.seed, number / 2, progress)?;
        // The players and the referee must agree on which moves are legal.
        let is_streak_cleared = !self.entrants.iter().all(|it| it.can_follow(&opening));
        if is_streak_cleared {
            opening = Game::new(opening.position().without_streaks());
        }
        let mut played = MatchGame {
            number,
            game: opening,
            is_streak_cleared,
            side_of_a: Side::BOTH[(number % 2) as usize],
            ending: Ending::Unfinished,
            thought: Default::default(),
        };
        let mut seeds = random_for(!self.seed, number);
        let mut seat = |side| self.seat(&played, side, seeds.u64(..), bench, progress);
        let mut players = [seat(played.side_of_a)?, seat(played.side_of_a.opponent())?];
        played.ending = match self.referee(&mut played, &mut players, progress) {
            Ok(ending) => ending,
            Err(Failing::Fatal(error)) => return Err(error),
            Err(Failing::Forfeit(foul)) => {
                // Ctrl-C can reach outside engines too, and that is no error of theirs.
                progress.unless_cancelled()?;
                let loser = played.game.position().side_to_move();
                Ending::Forfeit { loser, foul }
            }
        };
        for (entrant, mut player) in players.into_iter().enumerate() {
            if player.end(&played.game, played.verdict()) {
                bench.of(entrant).push(player);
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
        bench: &Bench,
        progress: &Progress,
    ) -> Result<Box<dyn Player>> {
        let entrant = played.entrant_of(side);
        let begin =
            |mut player: Box<dyn Player>| player.begin(&played.game, side, seed).map(|()| player);
        let idle = bench.of(entrant).pop();
        let seated = match idle.map(begin) {
            None | Some(Err(Failing::Forfeit(_))) => {
                progress.unless_cancelled()?;
                let new = self.entrants[entrant].new_player(played.game.variant(), progress);
                new.and_then(begin)
            }
            Some(seated) => seated,
        };
        progress.unless_cancelled()?;
        let summary = format!("{} cannot play", PLAYERS[entrant]);
        seated.map_err(|failing| match failing {
            Failing::Forfeit(foul) => foul.to_error(&summary).into(),
            Failing::Fatal(error) if error.code() == Code::EngineFailed => {
                error.first().clone().within(summary).into()
            }
            Failing::Fatal(error) => error,
        })
    }

    /// Plays the game out, unless the side to move fails.
    fn referee(
        &self,
        played: &mut MatchGame,
        players: &mut [Box<dyn Player>; 2],
        progress: &Progress,
    ) -> Result<Ending, Failing> {
        let cap = played.game.moves().len() + self.max_plies;
        loop {
            progress.unless_cancelled()?;
            match played.game.outcome() {
                Some(outcome) => return Ok(Ending::ByRule(outcome)),
                None if played.game.moves().len() >= cap => return Ok(Ending::Unfinished),
                None => {}
            }
            let entrant = played.entrant_of(played.game.position().side_to_move());
            let asked = Instant::now();
            let Some(mv) = players[entrant].choose(&played.game, progress)? else {
                return Ok(Ending::Unfinished);
            };
            played.game.push(mv);
            let (time, moves) = &mut played.thought[entrant];
            *time += asked.elapsed();
            *moves += 1;
        }
    }
}
