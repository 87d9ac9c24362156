//! Lets a game keep its referee at the width and storage of its variant, since the form that holds
//! any variant's position is eight times as large as most games need.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use super::{Move, Outcome, Position, Referee};
use crate::movegen::{AnyState, Generator, Storage, with_generator};

/// `AnyReferee` is a `Referee` of any width and storage, whose methods these are.
pub(super) trait AnyReferee: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn push(&mut self, mv: &Move, next: &AnyState);
    fn pop(&mut self);
    fn state(&self, plies: usize) -> AnyState;
    fn draw(&self) -> Option<Outcome>;
    fn boxed_clone(&self) -> Box<dyn AnyReferee>;
}

/// Makes a referee for a game that begins at `start`.
pub(super) fn referee_from(start: &Position) -> Box<dyn AnyReferee> {
    fn in_form_of<const N: usize, S: Storage>(
        _: &Generator<N, S>,
        start: &Position,
    ) -> Box<dyn AnyReferee> {
        Box::new(Referee::<N, S>::new(&start.variant, start.state.narrow()))
    }
    with_generator!(start.variant.generator(), generator => in_form_of(generator, start))
}

impl<const N: usize, S: Storage> AnyReferee for Referee<N, S> {
    fn push(&mut self, mv: &Move, next: &AnyState) {
        Referee::push(self, &mv.narrow(), &next.narrow());
    }

    fn pop(&mut self) {
        Referee::pop(self);
    }

    fn state(&self, plies: usize) -> AnyState {
        Referee::state(self, plies).widen()
    }

    fn draw(&self) -> Option<Outcome> {
        Referee::draw(self)
    }

    fn boxed_clone(&self) -> Box<dyn AnyReferee> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyReferee> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
