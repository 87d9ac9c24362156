//! Two players against each other, each taking both sides of every opening.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use web_time::Instant;

use super::{Entrant, Failing, Foul, Openings, Player, random_for};
use crate::{
    Game, Outcome, Side,
    rules::Verdict,
    text::Result,
    work::{Progress, Shard, in_order},
};

/// What reports call the two entrants.
#[cfg(feature = "cli")]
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
    pub side_of_a: Side,
    pub ending: Ending,
    /// For A and B: the time that they took, and the moves that they made in it.
    pub thought: [(Duration, u32); 2],
}

pub(crate) enum Ending {
    ByRule(Outcome),
    /// At the cap on length.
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
type Bench = [Mutex<Vec<Box<dyn Player>>>; 2];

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
        let idle = |entrant: usize| {
            bench[entrant]
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let mut played = MatchGame {
            number,
            game: self.openings.draw(self.seed, number / 2, progress)?,
            side_of_a: Side::BOTH[(number % 2) as usize],
            ending: Ending::Unfinished,
            thought: Default::default(),
        };
        let mut players = [0, 1].map(|entrant| idle(entrant).pop());
        match self.referee(&mut played, &mut players, progress) {
            Ok(ending) => played.ending = ending,
            Err((_, Failing::Fatal(error))) => return Err(error),
            Err((loser, Failing::Forfeit(foul))) => {
                // Ctrl-C reaches outside engines too, and that is no fault of theirs.
                progress.unless_cancelled()?;
                played.ending = Ending::Forfeit { loser, foul };
            }
        }
        for (entrant, player) in players.into_iter().enumerate() {
            if let Some(mut player) = player
                && player.end(&played.game, played.verdict())
            {
                idle(entrant).push(player);
            }
        }
        Ok(played)
    }

    /// Plays the game out, unless a side fails.
    fn referee(
        &self,
        played: &mut MatchGame,
        players: &mut [Option<Box<dyn Player>>; 2],
        progress: &Progress,
    ) -> Result<Ending, (Side, Failing)> {
        let sides = [played.side_of_a, played.side_of_a.opponent()];
        let mut seeds = random_for(!self.seed, played.number);
        let mut seated = Vec::new();
        for ((seat, entrant), side) in players.iter_mut().zip(self.entrants).zip(sides) {
            let blame = |failing| (side, failing);
            let player = match seat {
                Some(player) => player,
                none => none.insert(
                    entrant
                        .new_player(played.game.variant(), progress)
                        .map_err(blame)?,
                ),
            };
            player
                .begin(&played.game, side, seeds.u64(..))
                .map_err(blame)?;
            seated.push(player);
        }
        let cap = played.game.plies().len() + self.max_plies;
        loop {
            let side = played.game.position().side_to_move();
            let fatal = |error| (side, Failing::Fatal(error));
            progress.unless_cancelled().map_err(fatal)?;
            match played.game.outcome().map_err(fatal)? {
                Some(outcome) => return Ok(Ending::ByRule(outcome)),
                None if played.game.plies().len() >= cap => return Ok(Ending::Unfinished),
                None => {}
            }
            let entrant = played.entrant_of(side);
            let asked = Instant::now();
            let ply = seated[entrant].choose(&played.game, progress);
            played.game.push(ply.map_err(|failing| (side, failing))?);
            let (time, moves) = &mut played.thought[entrant];
            *time += asked.elapsed();
            *moves += 1;
        }
    }
}
