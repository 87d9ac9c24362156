//! Shares a batch's games among threads, and checks what the caller gives it.

use std::{fmt, panic, thread};

use fastrand::Rng;

use super::{
    Buffers, Options, StepResult,
    actions::{Actions, Pair},
    coding::Coding,
    games::{AnyGames, Games},
    opponent::Replier,
    planes::Planes,
    slot::{Chosen, Shared},
};
use crate::{
    Game, Move, Position, Progress, Side,
    diagnostics::{Code, Diagnostic, Error, Result, grouped},
    movegen::with_generator,
};

/// The buffers of one step may take this many bytes.
const MAX_BYTES: usize = 1 << 30;
/// Fewer games than this take their step sooner than a thread starts.
const GAMES_FOR_A_THREAD: usize = 512;

/// A batch is many games of one variant, which take each step together.
///
/// The methods that take a [`Progress`] use it only for an [`Opponent`](super::Opponent)'s moves. If
/// it is cancelled, an engine plays the best moves that it has found so far.
pub struct Batch {
    /// Each thread has one part.
    parts: Vec<Box<dyn AnyGames>>,
    /// Each part has this many games, but the last may have fewer.
    part_size: usize,
    coding: Coding,
    options: Options,
    for_samples: Rng,
    for_opponent: Rng,
    final_observations: Vec<u8>,
}

/// A snapshot holds all that changes as a [`Batch`] is played. With the same options, it
/// [resumes](Batch::resume) as the batch would have gone on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Snapshot {
    /// Each game is here with its start and its complete moves.
    pub games: Vec<Game>,
    /// For each game, these actions have been taken toward a move that is not complete.
    pub pending_actions: Vec<Vec<i64>>,
    /// These are the states of the random numbers for samples and for the opponent.
    pub seeds: [u64; 2],
    /// These are the [final observations](Batch::final_observations) of the last step.
    pub final_observations: Vec<u8>,
}

impl Batch {
    /// Starts the games. `starts` has one position for them all, or one for each, and a game always
    /// starts again from its own.
    ///
    /// It fails if the starts have different rules, if one could end before the agent acts, or if the
    /// buffers of a step would take more than 1 GB.
    pub fn new(starts: &[Position], options: Options, progress: &Progress) -> Result<Self> {
        let mut batch = Self::at_starts(starts, options)?;
        batch.restart(progress)?;
        Ok(batch)
    }

    /// Makes the batch of which `snapshot` was taken. It fails as [`new`](Self::new) does, and for a
    /// snapshot that no batch with these options could have given.
    pub fn resume(snapshot: &Snapshot, options: Options) -> Result<Self> {
        if [snapshot.games.len(), snapshot.pending_actions.len()] != [options.size; 2] {
            return Err(out_of_range(format!(
                "the snapshot is not of {} games",
                options.size
            )));
        }
        let starts: Vec<Position> = snapshot.games.iter().map(Game::start).collect();
        let mut batch = Self::at_starts(&starts, options)?;
        for (index, game) in snapshot.games.iter().enumerate() {
            let pair = |&action| batch.coding.actions.pair(action);
            let pending: Option<Vec<Pair>> =
                snapshot.pending_actions[index].iter().map(pair).collect();
            let (part, place) = (
                &mut batch.parts[index / batch.part_size],
                index % batch.part_size,
            );
            let is_resumed = match pending {
                Some(pending) => part.resume(place, game.moves(), &pending, batch.coding.agent)?,
                None => false,
            };
            if !is_resumed {
                let message = format!("game {index} of the snapshot cannot arise in this batch");
                return Err(Diagnostic::error(Code::IllegalMove, message).into());
            }
        }
        if !snapshot
            .final_observations
            .len()
            .is_multiple_of(batch.coding.planes.len())
        {
            return Err(out_of_range(
                "the snapshot's observations have another shape".to_owned(),
            ));
        }
        batch.parts.iter_mut().for_each(|part| part.list_choices());
        [batch.for_samples, batch.for_opponent] = snapshot.seeds.map(Rng::with_seed);
        batch
            .final_observations
            .clone_from(&snapshot.final_observations);
        Ok(batch)
    }

    /// Sets each game up at its start, with no choices listed yet.
    fn at_starts(starts: &[Position], options: Options) -> Result<Self> {
        check_starts(starts, &options)?;
        let (variant, size) = (starts[0].variant(), options.size);
        let coding = Coding {
            actions: Actions::new(variant),
            planes: Planes::new(starts, options.draw_counts),
            agent: options.opponent.as_ref().map(|it| it.side.opponent()),
        };
        let most = MAX_BYTES / (coding.actions.count() + coding.planes.len());
        if !(1..=most).contains(&size) {
            let most = grouped(most);
            return Err(out_of_range(format!(
                "a batch of this variant has from 1 to {most} games"
            )));
        }
        let least = options.opponent.as_ref().map_or(GAMES_FOR_A_THREAD, |_| 1);
        let part_size = size.div_ceil(options.threads.min(size / least).max(1));
        let mut parts: Vec<Box<dyn AnyGames>> = Vec::new();
        for first in (0..size).step_by(part_size) {
            let mut part: Box<dyn AnyGames> = with_generator!(variant.generator(), generator => {
                Box::new(Games::new(Shared::new(generator, variant, &options)))
            });
            for index in first..size.min(first + part_size) {
                part.add(&starts[index % starts.len()])?;
            }
            parts.push(part);
        }
        Ok(Self {
            parts,
            part_size,
            coding,
            for_samples: Rng::with_seed(options.seed),
            for_opponent: Rng::with_seed(!options.seed),
            options,
            final_observations: Vec::new(),
        })
    }

    /// Counts its games.
    pub fn size(&self) -> usize {
        self.options.size
    }

    /// Counts the actions, legal or not, which is the length of one game's mask.
    pub fn action_count(&self) -> usize {
        self.coding.actions.count()
    }

    /// Gives the rows, columns and planes of one observation.
    pub fn shape(&self) -> [usize; 3] {
        self.coding.planes.shape
    }

    /// Gives the greatest number that an observation can hold.
    pub fn highest(&self) -> u8 {
        self.coding.planes.highest
    }

    /// Starts every game again. An opponent who moves first makes that move.
    pub fn restart(&mut self, progress: &Progress) -> Result<()> {
        self.final_observations.clear();
        let repliers = repliers(
            &self.options,
            self.for_opponent.u64(..),
            self.part_size,
            progress,
        );
        let parts = self.parts.iter_mut().zip(repliers);
        side_by_side(
            parts.map(|(part, replier)| -> Job<'_> { Box::new(move || part.restart(replier)) }),
        )
    }

    /// Takes an action in each game, lets an opponent reply, and writes what the next side to act
    /// sees into `buffers`.
    ///
    /// If an action is not legal, or a length is wrong, it fails and no game changes. If one game
    /// fails later, as at the limit on jumps, the others still take their step, and that one has no
    /// legal action until the batch is restarted.
    pub fn step(
        &mut self,
        actions: &[i64],
        buffers: Buffers<'_>,
        progress: &Progress,
    ) -> Result<Vec<StepResult>> {
        buffers.check(&self.coding, self.size())?;
        let chosen = self.read(actions)?;
        let mut results = vec![StepResult::default(); self.size()];
        let (coding, size) = (&self.coding, self.part_size);
        let lists = chosen.chunks(size).zip(results.chunks_mut(size));
        let repliers = repliers(&self.options, self.for_opponent.u64(..), size, progress);
        let inputs = lists.zip(buffers.in_parts(coding, size)).zip(repliers);
        let parts = self.parts.iter_mut().zip(inputs);
        let status = side_by_side(parts.map(
            |(part, (((chosen, results), buffers), replier))| -> Job<'_> {
                Box::new(move || part.step(coding, chosen, replier, results, buffers))
            },
        ));
        self.final_observations.clear();
        for part in &self.parts {
            self.final_observations.extend(part.final_observations());
        }
        status.map(|()| results)
    }

    /// Gives the last observation of each game that ended in the last step, in the order of the
    /// games. The observer is the side that would have acted next, or the agent if it has an opponent.
    pub fn final_observations(&self) -> &[u8] {
        &self.final_observations
    }

    /// Writes each game into `buffers` as `observer` sees it, or else as the side to act does. A side
    /// that is not to act has no legal action. It fails if a buffer has the wrong length.
    pub fn observe(&self, observer: Option<Side>, buffers: Buffers<'_>) -> Result<()> {
        buffers.check(&self.coding, self.size())?;
        let buffers = buffers.in_parts(&self.coding, self.part_size);
        for (part, buffers) in self.parts.iter().zip(buffers) {
            part.observe(&self.coding, observer.or(self.coding.agent), buffers);
        }
        Ok(())
    }

    /// Gives the action of a random legal move for each game, or 0 for one that has ended.
    pub fn sample(&mut self) -> Vec<i64> {
        let mut actions = Vec::with_capacity(self.size());
        for choices in choices_of(&self.parts) {
            let pair = self.for_samples.choice(choices);
            actions.push(pair.map_or(0, |&pair| self.coding.actions.of(pair) as i64));
        }
        actions
    }

    /// Gives a copy of one game with its complete moves, or `None` if there is no such game.
    pub fn game(&self, index: usize) -> Option<Game> {
        let (part, place) = self.locate(index)?;
        Some(part.game(place))
    }

    /// Gives the next action on the way to `wanted`, or `None` if that game cannot play it.
    pub fn action_for(&self, index: usize, wanted: &Move) -> Option<i64> {
        let (part, place) = self.locate(index)?;
        part.game(place).position().play(wanted).ok()?;
        Some(self.coding.actions.of(part.choice_for(place, wanted)?) as i64)
    }

    /// Records where every game stands.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = Snapshot {
            seeds: [&self.for_samples, &self.for_opponent].map(Rng::get_seed),
            final_observations: self.final_observations.clone(),
            ..Snapshot::default()
        };
        for (part, place) in (0..).map_while(|index| self.locate(index)) {
            let pending = part.pending(place).iter();
            let actions = pending.map(|&pair| self.coding.actions.of(pair) as i64);
            snapshot.pending_actions.push(actions.collect());
            snapshot.games.push(part.game(place));
        }
        snapshot
    }

    fn locate(&self, index: usize) -> Option<(&dyn AnyGames, usize)> {
        (index < self.size())
            .then(|| (&*self.parts[index / self.part_size], index % self.part_size))
    }

    /// Checks each action. A game that has ended for good gets `None`.
    fn read(&self, actions: &[i64]) -> Result<Vec<Option<Chosen>>> {
        if actions.len() != self.size() {
            let (given, games) = (actions.len(), self.size());
            return Err(out_of_range(format!(
                "each game needs one action: got {given} for {games}"
            )));
        }
        let mut all = Vec::with_capacity(self.size());
        for (choices, &action) in choices_of(&self.parts).zip(actions) {
            let pair = self.coding.actions.pair(action);
            let chosen = pair.and_then(|pair| Chosen::among(choices, pair));
            if chosen.is_none() && (self.options.restarts || !choices.is_empty()) {
                return Err(illegal_action(all.len(), action));
            }
            all.push(chosen);
        }
        Ok(all)
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Batch").field(&self.options).finish()
    }
}

fn check_starts(starts: &[Position], options: &Options) -> Result<()> {
    if options.max_plies == 0 {
        return Err(out_of_range("max_plies must be 1 or more".to_owned()));
    }
    if starts.is_empty() || ![1, options.size].contains(&starts.len()) {
        let (given, games) = (starts.len(), options.size);
        return Err(out_of_range(format!(
            "a batch needs one start, or one for each game: got {given} for {games}"
        )));
    }
    for start in starts {
        starts[0].variant().check_owns(start)?;
        Game::new(start.clone()).unless_over()?;
        if let Some(opponent) = &options.opponent {
            opponent.check_start(start, options.max_plies)?;
        }
    }
    Ok(())
}

/// Gives each part its replier, if there is an opponent. A game's seed depends on its place in the
/// whole batch, and so not on the number of threads.
fn repliers<'a>(
    options: &'a Options,
    seed: u64,
    part_size: usize,
    progress: &'a Progress,
) -> impl Iterator<Item = Option<Replier<'a>>> {
    (0..).step_by(part_size).map(move |first| {
        let opponent = options.opponent.as_ref()?;
        Some(Replier::new(opponent, seed.wrapping_add(first), progress))
    })
}

type Job<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

/// Runs the first job here, and each other on a new thread. A pool's threads would be gone in a
/// forked process.
fn side_by_side<'a>(mut jobs: impl Iterator<Item = Job<'a>>) -> Result<()> {
    thread::scope(|scope| {
        let own = jobs.next();
        let helpers: Vec<_> = jobs.map(|job| scope.spawn(job)).collect();
        let own = own.map_or(Ok(()), |job| job());
        let joined = helpers.into_iter().map(|it| {
            it.join()
                .unwrap_or_else(|cause| panic::resume_unwind(cause))
        });
        joined.fold(own, Result::and)
    })
}

fn choices_of(parts: &[Box<dyn AnyGames>]) -> impl Iterator<Item = &[Pair]> {
    parts.iter().flat_map(|part| part.choices().of_each_game())
}

fn out_of_range(message: String) -> Error {
    Diagnostic::error(Code::OutOfRange, message).into()
}

fn illegal_action(game: usize, action: i64) -> Error {
    let message = format!("action {action} is not legal in game {game}");
    let error = Diagnostic::error(Code::IllegalMove, message);
    error
        .help("the action mask has a 1 for each legal action")
        .into()
}
