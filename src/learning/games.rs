//! One thread's share of a batch, at the width of its board.

use super::{
    Buffers, Coding, StepResult,
    actions::Pair,
    slot::{Chosen, Shared, Slot},
};
use crate::{Game, Move, Side, diagnostics::Result, movegen::Storage};

/// In games: far enough for the memory to arrive.
const PREFETCH_DISTANCE: usize = 4;

pub(super) trait AnyGames: Send + Sync {
    fn choices(&self) -> &Choices;
    fn restart(&mut self);
    /// After an error, all the other games have still taken their step.
    fn step(
        &mut self,
        coding: &Coding,
        chosen: &[Chosen],
        results: &mut [StepResult],
        buffers: Buffers<'_>,
    ) -> Result<()>;
    fn draw(&self, coding: &Coding, observer: Option<Side>, buffers: Buffers<'_>);
    fn game(&self, index: usize) -> Game;
    fn choice_for(&self, index: usize, wanted: &Move) -> Option<Pair>;
}

/// Those of all the games, side by side, so that another thread can read them quickly.
#[derive(Default)]
pub(super) struct Choices {
    pairs: Vec<Pair>,
    /// Where each game's end.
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

    /// Gives those that it has added.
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
}

impl<const N: usize, S: Storage> Games<N, S> {
    pub fn new(shared: Shared<N, S>, size: usize) -> Self {
        let mut games = Self {
            slots: vec![Slot::new(&shared); size],
            shared,
            choices: Choices::default(),
        };
        games.restart();
        games
    }
}

impl<const N: usize, S: Storage> AnyGames for Games<N, S> {
    fn choices(&self) -> &Choices {
        &self.choices
    }

    fn restart(&mut self) {
        self.choices.clear();
        for slot in &mut self.slots {
            slot.restart(&self.shared);
            self.choices.add(slot);
        }
    }

    fn step(
        &mut self,
        coding: &Coding,
        chosen: &[Chosen],
        results: &mut [StepResult],
        buffers: Buffers<'_>,
    ) -> Result<()> {
        let mut status = Ok(());
        self.choices.clear();
        for (index, buffers) in buffers.in_parts(coding, 1).enumerate() {
            if let Some(later) = self.slots.get(index + PREFETCH_DISTANCE) {
                later.prefetch();
            }
            let slot = &mut self.slots[index];
            match slot.act(&self.shared, chosen[index]) {
                Ok(result) => results[index] = result,
                Err(error) => status = Err(error),
            }
            draw_game(coding, slot, self.choices.add(slot), None, buffers);
        }
        status
    }

    fn draw(&self, coding: &Coding, observer: Option<Side>, buffers: Buffers<'_>) {
        let games = self.slots.iter().zip(self.choices.of_each_game());
        for ((slot, choices), buffers) in games.zip(buffers.in_parts(coding, 1)) {
            draw_game(coding, slot, choices, observer, buffers);
        }
    }

    fn game(&self, index: usize) -> Game {
        self.slots[index].game(&self.shared)
    }

    fn choice_for(&self, index: usize, wanted: &Move) -> Option<Pair> {
        self.slots[index].choice_for(wanted)
    }
}

#[inline(always)]
fn draw_game<const N: usize, S: Storage>(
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
    coding
        .planes
        .draw(&slot.state, slot.fork.as_deref(), observer, buffers.planes);
    buffers.turns[0] = i8::from(turn == Side::Black);
}
