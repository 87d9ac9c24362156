//! Defines the move generator's type, and chooses its width and storage for a variant.

use std::{marker::PhantomData, ops::Deref};

use super::{Flat, Kinds, Stacks, Storage};
use crate::{
    cpu::InstructionSet,
    jobs::{Progress, Stop},
    rules::{Duty, RulesOfPlay},
    table::{Layout, Table},
};

/// Limits the jumps tried in listing one position's captures. Each landing square counts as one.
pub(crate) const MAX_JUMPS: u32 = 1 << 24;

/// A generator lists and makes the moves that a table allows, on bitboards of `N` words.
#[derive(Clone, Debug)]
pub(crate) struct Generator<const N: usize, S: Storage = Flat> {
    table: Table<N>,
    pub(super) max_jumps: u32,
    /// Listing one position's captures can take seconds, and gives up when this is cancelled.
    stop: Option<Stop>,
    /// Under the huff, this one lists the captures that are due.
    pub(super) strict: Option<Box<Self>>,
    pub instructions: InstructionSet,
    storage: PhantomData<S>,
}

impl<const N: usize, S: Storage> Generator<N, S> {
    /// Makes a generator. The `layout` must fit in `N` words.
    pub fn new(rules: &RulesOfPlay, layout: &Layout) -> Self {
        let strict = || RulesOfPlay {
            obligation: Duty::Mandatory,
            ..rules.clone()
        };
        let table = Table::new(rules, layout);
        let mut strict = table
            .has_huff
            .then(|| Box::new(Self::new(&strict(), layout)));
        if let Some(strict) = &mut strict {
            strict.table.short_cuts.clone_from(&table.short_cuts);
        }
        Self {
            strict,
            table,
            max_jumps: MAX_JUMPS,
            stop: None,
            instructions: InstructionSet::best(),
            storage: PhantomData,
        }
    }

    /// Makes a generator of this type for other rules. Their `layout` must fit this width.
    pub fn of_same_width(&self, rules: &RulesOfPlay, layout: &Layout) -> Self {
        Self::new(rules, layout).within(self.max_jumps)
    }

    /// Makes a generator that sees only the tops, and takes a piece of a named kind for a king.
    pub fn flat(&self) -> Generator<N> {
        Generator {
            table: self.table.clone(),
            max_jumps: self.max_jumps,
            stop: self.stop.clone(),
            strict: None,
            instructions: self.instructions,
            storage: PhantomData,
        }
    }

    /// Sets a lower limit than `MAX_JUMPS`, for work that must give up on a slow position.
    pub fn within(self, max_jumps: u32) -> Self {
        let strict = self.strict.map(|it| Box::new(it.within(max_jumps)));
        Self {
            max_jumps,
            strict,
            ..self
        }
    }

    /// Makes it give up on a slow position once `progress` is cancelled.
    pub fn stop_with(&mut self, progress: &Progress) {
        self.stop = Some(Stop::of(progress));
        if let Some(strict) = &mut self.strict {
            strict.stop_with(progress);
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_due)
    }
}

impl<const N: usize, S: Storage> Deref for Generator<N, S> {
    type Target = Table<N>;

    #[inline(always)]
    fn deref(&self) -> &Table<N> {
        &self.table
    }
}

/// Holds a generator at the narrowest width that holds its board.
#[derive(Clone, Debug)]
pub(crate) enum AnyGenerator {
    Narrow(Generator<1>),
    Middle(Generator<2>),
    Wide(Generator<4>),
    Stacked(Generator<1, Stacks>),
    NarrowKinds(Generator<1, Kinds<1>>),
    WideKinds(Generator<4, Kinds<4>>),
}

impl AnyGenerator {
    pub fn new(rules: &RulesOfPlay, layout: &Layout, max_jumps: u32) -> Self {
        Self::with_room(rules, layout, layout.bits_used(), max_jumps)
    }

    /// Does as `new` does, at a width that holds so many `bits`.
    pub fn with_room(rules: &RulesOfPlay, layout: &Layout, bits: usize, max_jumps: u32) -> Self {
        match bits {
            _ if rules.has_stacks() => {
                Self::Stacked(Generator::new(rules, layout).within(max_jumps))
            }
            ..=64 if rules.has_kinds_or_removals() => {
                Self::NarrowKinds(Generator::new(rules, layout).within(max_jumps))
            }
            _ if rules.has_kinds_or_removals() => {
                Self::WideKinds(Generator::new(rules, layout).within(max_jumps))
            }
            ..=64 => Self::Narrow(Generator::new(rules, layout).within(max_jumps)),
            65..=128 => Self::Middle(Generator::new(rules, layout).within(max_jumps)),
            _ => Self::Wide(Generator::new(rules, layout).within(max_jumps)),
        }
    }
}

/// Matches on the width and the storage once, so that `$body` is compiled for each.
macro_rules! with_generator {
    ($any:expr, $generator:ident => $body:expr) => {
        match $any {
            $crate::movegen::AnyGenerator::Narrow($generator) => $body,
            $crate::movegen::AnyGenerator::Middle($generator) => $body,
            $crate::movegen::AnyGenerator::Wide($generator) => $body,
            $crate::movegen::AnyGenerator::Stacked($generator) => $body,
            $crate::movegen::AnyGenerator::NarrowKinds($generator) => $body,
            $crate::movegen::AnyGenerator::WideKinds($generator) => $body,
        }
    };
}
pub(crate) use with_generator;
