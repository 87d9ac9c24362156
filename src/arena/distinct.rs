//! Counts the games that are not repeats, which add no evidence.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use crate::Game;

#[derive(Clone, Debug, Default)]
pub(super) struct Distinct(HashSet<u64>);

impl Distinct {
    /// Records a game. Games with the same moves still differ if their `players` do.
    pub fn add(&mut self, game: &Game, players: impl Hash) {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        self.0
            .insert(hasher.hash_one((game.start(), game.moves(), players)));
    }

    pub fn len(&self) -> u64 {
        self.0.len() as u64
    }
}
