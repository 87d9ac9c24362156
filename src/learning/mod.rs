//! Games for learning agents: moves as numbered actions, and positions as planes of numbers.

mod actions;
mod fork;
mod games;
mod planes;
mod slot;

use std::{panic, thread};

use actions::{Actions, Pair};
use games::{AnyGames, Games};
use planes::Planes;
use slot::{Chosen, Shared};

use crate::{
    Game, Move, Position, Side,
    diagnostics::{Code, Diagnostic, Error, Result, grouped},
    movegen::with_generator,
};

/// For one view of all the games.
const MAX_BYTES: usize = 1 << 30;
/// Fewer take their step sooner than a thread starts.
const GAMES_FOR_A_THREAD: usize = 512;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub size: usize,
    /// A game that is not over by then is cut short.
    pub max_plies: usize,
    /// Whether a game that ends gives way to a new one, in the same step.
    pub restarts: bool,
    pub threads: usize,
    pub seed: u64,
}

/// Games from one start, which take a step together.
pub struct Batch {
    /// One for each thread.
    parts: Vec<Box<dyn AnyGames>>,
    /// The last may have fewer.
    part_size: usize,
    size: usize,
    coding: Coding,
    random: fastrand::Rng,
}

struct Coding {
    actions: Actions,
    planes: Planes,
}

/// How a step ended for one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StepResult {
    /// For the side that acted: 1 if it has won, -1 if it has lost.
    pub reward: i8,
    pub is_over: bool,
    pub is_cut_short: bool,
}

/// Room for all the games, one after another. Every number in it is written.
pub struct Buffers<'a> {
    /// By row, column and plane.
    pub planes: &'a mut [u8],
    /// 1 for each action that is legal.
    pub masks: &'a mut [i8],
    /// 0 if White is to act, and 1 if Black is.
    pub turns: &'a mut [i8],
}

impl<'a> Buffers<'a> {
    fn in_parts(self, coding: &Coding, games: usize) -> impl Iterator<Item = Self> + use<'a> {
        let planes = self.planes.chunks_mut(games * coding.planes.len());
        let masks = self.masks.chunks_mut(games * coding.actions.count());
        let all = planes.zip(masks).zip(self.turns.chunks_mut(games));
        all.map(|((planes, masks), turns)| Self {
            planes,
            masks,
            turns,
        })
    }
}

impl Batch {
    pub fn new(start: &Position, options: Options) -> Result<Self> {
        Game::new(start.clone()).unless_over()?;
        let coding = Coding {
            actions: Actions::new(start.variant()),
            planes: Planes::new(start),
        };
        let (size, most) = (
            options.size,
            MAX_BYTES / (coding.actions.count() + coding.planes.len()),
        );
        if !(1..=most).contains(&size) {
            let message = format!(
                "a batch of this variant has from 1 to {} games",
                grouped(most)
            );
            return Err(Diagnostic::error(Code::OutOfRange, message).into());
        }
        let part_size = size.div_ceil(options.threads.min(size / GAMES_FOR_A_THREAD).max(1));
        let mut parts: Vec<Box<dyn AnyGames>> = Vec::new();
        for first in (0..size).step_by(part_size) {
            with_generator!(start.variant().generator(), generator => {
                let shared = Shared::new(generator, start, options)?;
                parts.push(Box::new(Games::new(shared, part_size.min(size - first))));
            });
        }
        Ok(Self {
            parts,
            part_size,
            size,
            coding,
            random: fastrand::Rng::with_seed(options.seed),
        })
    }

    pub fn action_count(&self) -> usize {
        self.coding.actions.count()
    }

    /// Rows, columns and planes.
    pub fn shape(&self) -> [usize; 3] {
        self.coding.planes.shape
    }

    /// The greatest number that a plane can hold.
    pub fn highest(&self) -> u8 {
        self.coding.planes.highest
    }

    pub fn restart(&mut self) {
        self.parts.iter_mut().for_each(|part| part.restart());
    }

    /// Whether it has just the room that `step` and `draw` need.
    pub fn fits(&self, buffers: &Buffers<'_>) -> bool {
        let needed = [self.coding.planes.len(), self.action_count(), 1].map(|it| it * self.size);
        [
            buffers.planes.len(),
            buffers.masks.len(),
            buffers.turns.len(),
        ] == needed
    }

    /// Takes an action for each game, and draws what the next to act sees. If an action is not
    /// legal, no game changes.
    pub fn step(&mut self, actions: &[i64], buffers: Buffers<'_>) -> Result<Vec<StepResult>> {
        let chosen = self.read(actions)?;
        let mut results = vec![StepResult::default(); self.size];
        let (coding, size) = (&self.coding, self.part_size);
        let lists = chosen.chunks(size).zip(results.chunks_mut(size));
        let parts = self
            .parts
            .iter_mut()
            .zip(lists)
            .zip(buffers.in_parts(coding, size));
        let mut jobs = parts.map(|((part, (chosen, results)), buffers)| {
            move || part.step(coding, chosen, results, buffers)
        });
        // A pool's threads would be gone in a forked process.
        thread::scope(|scope| {
            let own = jobs.next();
            let helpers: Vec<_> = jobs.map(|job| scope.spawn(job)).collect();
            let own = own.map_or(Ok(()), |job| job());
            let joined = helpers.into_iter().map(|it| {
                it.join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause))
            });
            joined.fold(own, Result::and)
        })?;
        Ok(results)
    }

    /// As `observer` sees each game, or else as the side to act does.
    pub fn draw(&self, observer: Option<Side>, buffers: Buffers<'_>) {
        for (part, buffers) in self
            .parts
            .iter()
            .zip(buffers.in_parts(&self.coding, self.part_size))
        {
            part.draw(&self.coding, observer, buffers);
        }
    }

    /// For each game, the action of a random legal move. It is 0 for a game that has ended.
    pub fn sample(&mut self) -> Vec<i64> {
        let mut actions = Vec::with_capacity(self.size);
        for choices in choices_of(&self.parts) {
            let pair = self.random.choice(choices);
            actions.push(pair.map_or(0, |&pair| self.coding.actions.of(pair) as i64));
        }
        actions
    }

    /// The moves that are complete. `None` if there is no such game.
    pub fn game(&self, index: usize) -> Option<Game> {
        (index < self.size).then(|| self.parts[index / self.part_size].game(index % self.part_size))
    }

    /// The next action on the way to `wanted`. `None` if it cannot be played in that game.
    pub fn action_for(&self, index: usize, wanted: &Move) -> Option<usize> {
        self.game(index)?.position().play(wanted).ok()?;
        let part = &self.parts[index / self.part_size];
        Some(
            self.coding
                .actions
                .of(part.choice_for(index % self.part_size, wanted)?),
        )
    }

    fn read(&self, actions: &[i64]) -> Result<Vec<Chosen>> {
        if actions.len() != self.size {
            let (given, games) = (actions.len(), self.size);
            let message = format!("each game needs one action: got {given} for {games}");
            return Err(Diagnostic::error(Code::OutOfRange, message).into());
        }
        let mut all = Vec::with_capacity(self.size);
        for (choices, &action) in choices_of(&self.parts).zip(actions) {
            let pair = self.coding.actions.pair(action);
            let chosen = pair.and_then(|pair| Chosen::among(choices, pair));
            all.push(chosen.ok_or_else(|| refusal(all.len(), action))?);
        }
        Ok(all)
    }
}

fn choices_of(parts: &[Box<dyn AnyGames>]) -> impl Iterator<Item = &[Pair]> {
    parts.iter().flat_map(|part| part.choices().of_each_game())
}

fn refusal(game: usize, action: i64) -> Error {
    let message = format!("action {action} is not legal in game {game}");
    let error = Diagnostic::error(Code::IllegalMove, message);
    error
        .help("the action mask has a 1 for each legal action")
        .into()
}
