//! Plays one thread's share of a batch, at the width of its board.

use super::{
    Buffers, StepResult,
    actions::Pair,
    coding::Coding,
    opponent::Replier,
    slot::{Chosen, Shared, Slot},
};
use crate::{Game, Move, Position, Side, diagnostics::Result, movegen::Storage};

/// A game's memory is asked for this many games ahead, which gives it time to arrive.
const PREFETCH_DISTANCE: usize = 4;

/// This trait hides the width and the storage of [`Games`].
pub(super) trait AnyGames: Send + Sync {
    /// Adds a game. Its choices are not listed until `list_choices` or `restart`.
    fn add(&mut self, start: &Position) -> Result<()>;
    /// Does [`Slot::resume`] for one game.
    fn resume(
        &mut self,
        index: usize,
        moves: &[Move],
        pending: &[Pair],
        agent: Option<Side>,
    ) -> Result<bool>;
    fn list_choices(&mut self);
    fn choices(&self) -> &Choices;
    fn restart(&mut self, replier: Option<Replier<'_>>) -> Result<()>;
    /// Takes a step in each game. After an error in one, all the others have still taken theirs.
    fn step(
        &mut self,
        coding: &Coding,
        chosen: &[Option<Chosen>],
        replier: Option<Replier<'_>>,
        results: &mut [StepResult],
        buffers: Buffers<'_>,
    ) -> Result<()>;
    fn final_observations(&self) -> &[u8];
    fn observe(&self, coding: &Coding, observer: Option<Side>, buffers: Buffers<'_>);
    fn game(&self, index: usize) -> Game;
    fn pending(&self, index: usize) -> &[Pair];
    fn choice_for(&self, index: usize, wanted: &Move) -> Option<Pair>;
}

/// The choices of all the games lie side by side, so that another thread can read them quickly.
#[derive(Default)]
pub(super) struct Choices {
    pairs: Vec<Pair>,
    /// Each game's pairs end at its index here.
    ends: Vec<usize>,
}

impl Choices {
    pub fn of_each_game(&self) -> impl Iterator<Item = &[Pair]> {
        let starts = [0].iter().chain(&self.ends);
        starts
            .zip(&self.ends)
            .map(|(&start, &end)| &self.pairs[start..end])
    }

    fn clear(&mut self) {
        self.pairs.clear();
        self.ends.clear();
    }

    /// Adds the choices of `slot`, and gives them.
    fn add<const N: usize, S: Storage>(&mut self, slot: &Slot<N, S>) -> &[Pair] {
        let start = self.pairs.len();
        slot.add_choices(&mut self.pairs);
        self.ends.push(self.pairs.len());
        &self.pairs[start..]
    }
}

pub(super) struct Games<const N: usize, S: Storage> {
    shared: Shared<N, S>,
    slots: Vec<Slot<N, S>>,
    choices: Choices,
    final_observations: Vec<u8>,
}

impl<const N: usize, S: Storage> Games<N, S> {
    pub fn new(shared: Shared<N, S>) -> Self {
        Self {
            shared,
            slots: Vec::new(),
            choices: Choices::default(),
            final_observations: Vec::new(),
        }
    }

    /// Takes the step of one game: the action, the opponent's reply, and a new start if it has ended.
    fn step_game(
        &mut self,
        coding: &Coding,
        index: usize,
        chosen: Chosen,
        replier: &mut Option<Replier<'_>>,
    ) -> Result<StepResult> {
        let (shared, slot) = (&self.shared, &mut self.slots[index]);
        let mut result = slot.act(shared, chosen)?;
        if let Some(replier) = replier {
            result = slot.reply(shared, replier, index)?.unwrap_or(result);
        }
        if result.has_ended() {
            let start = self.final_observations.len();
            self.final_observations
                .resize(start + coding.planes.len(), 0);
            let observer = coding.agent.unwrap_or(slot.state.side);
            slot.observe(
                &coding.planes,
                observer,
                &mut self.final_observations[start..],
            );
            if shared.restarts {
                slot.restart(shared, replier, index)?;
            }
        }
        Ok(result)
    }
}

impl<const N: usize, S: Storage> AnyGames for Games<N, S> {
    fn add(&mut self, start: &Position) -> Result<()> {
        self.slots.push(Slot::new(&self.shared, start)?);
        Ok(())
    }

    fn resume(
        &mut self,
        index: usize,
        moves: &[Move],
        pending: &[Pair],
        agent: Option<Side>,
    ) -> Result<bool> {
        self.slots[index].resume(&self.shared, moves, pending, agent)
    }

    fn list_choices(&mut self) {
        self.choices.clear();
        for slot in &self.slots {
            self.choices.add(slot);
        }
    }

    fn choices(&self) -> &Choices {
        &self.choices
    }

    fn restart(&mut self, mut replier: Option<Replier<'_>>) -> Result<()> {
        let mut status = Ok(());
        for (index, slot) in self.slots.iter_mut().enumerate() {
            status = status.and(slot.restart(&self.shared, &mut replier, index));
        }
        self.list_choices();
        status
    }

    fn step(
        &mut self,
        coding: &Coding,
        chosen: &[Option<Chosen>],
        mut replier: Option<Replier<'_>>,
        results: &mut [StepResult],
        buffers: Buffers<'_>,
    ) -> Result<()> {
        let mut status = Ok(());
        self.choices.clear();
        self.final_observations.clear();
        for (index, buffers) in buffers.in_parts(coding, 1).enumerate() {
            if let Some(later) = self.slots.get(index + PREFETCH_DISTANCE) {
                later.prefetch();
            }
            if let Some(chosen) = chosen[index] {
                match self.step_game(coding, index, chosen, &mut replier) {
                    Ok(result) => results[index] = result,
                    Err(error) => status = Err(error),
                }
            }
            let slot = &self.slots[index];
            observe_game(coding, slot, self.choices.add(slot), coding.agent, buffers);
        }
        status
    }

    fn final_observations(&self) -> &[u8] {
        &self.final_observations
    }

    fn observe(&self, coding: &Coding, observer: Option<Side>, buffers: Buffers<'_>) {
        let games = self.slots.iter().zip(self.choices.of_each_game());
        for ((slot, choices), buffers) in games.zip(buffers.in_parts(coding, 1)) {
            observe_game(coding, slot, choices, observer, buffers);
        }
    }

    fn game(&self, index: usize) -> Game {
        self.slots[index].game(&self.shared)
    }

    fn pending(&self, index: usize) -> &[Pair] {
        self.slots[index].pending()
    }

    fn choice_for(&self, index: usize, wanted: &Move) -> Option<Pair> {
        self.slots[index].choice_for(wanted)
    }
}

#[inline(always)]
fn observe_game<const N: usize, S: Storage>(
    coding: &Coding,
    slot: &Slot<N, S>,
    choices: &[Pair],
    observer: Option<Side>,
    buffers: Buffers<'_>,
) {
    let turn = slot.state.side;
    let observer = observer.unwrap_or(turn);
    buffers.masks.fill(0);
    for &pair in choices {
        buffers.masks[coding.actions.of(pair)] = i8::from(observer == turn);
    }
    slot.observe(&coding.planes, observer, buffers.observations);
    buffers.turns[0] = i8::from(turn == Side::Black);
}
