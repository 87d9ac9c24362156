//! Finds the table that has a position, which may be that of the colours reversed.

use hashbrown::HashTable;

use super::{Materials, pieces, symmetry::Symmetry};
use crate::{
    Side,
    movegen::{State, Storage},
    rules::Kind,
    table::Bits,
};

/// A directory holds one `T` for each of some sets of material. Where the rules treat the sides alike, that
/// of White against Black serves for Black against White too.
pub(crate) struct Directory<T> {
    reversal: Option<Symmetry>,
    entries: Vec<(Materials, T)>,
    /// Holds each key, with the index of its entry and whether the colours are reversed there.
    keys: HashTable<(Key, usize, bool)>,
    most_pieces: u32,
}

/// A key has five bits for the number of pieces of each side and kind. No table has room for more.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key(u64);

/// `Found` is a table, with a position as that table has it.
pub(crate) struct Found<'a, T, const N: usize, S: Storage> {
    pub table: &'a T,
    pub state: State<N, S>,
    pub is_reversed: bool,
}

impl Key {
    #[inline(always)]
    fn new(materials: Materials) -> Self {
        let mut key = 0;
        for kind in Kind::ALL.into_iter().rev() {
            key = key << 10
                | u64::from(materials[0].of(kind)) << 5
                | u64::from(materials[1].of(kind));
        }
        Self(key)
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        Bits([self.0]).mix(0)
    }
}

impl<T> Directory<T> {
    pub fn new(reversal: Option<Symmetry>) -> Self {
        Self {
            reversal,
            entries: Vec::new(),
            keys: HashTable::new(),
            most_pieces: 0,
        }
    }

    /// Adds the table of `materials`, or replaces it.
    pub fn insert(&mut self, materials @ [white, black]: Materials, table: T) {
        if let Some(entry) = self.entries.iter_mut().find(|(it, _)| *it == materials) {
            entry.1 = table;
            return;
        }
        let index = self.entries.len();
        self.entries.push((materials, table));
        self.most_pieces = self.most_pieces.max(pieces(materials).into());
        let mut add = |key: Key, is_reversed| {
            let entry = self
                .keys
                .entry(key.hash(), |it| it.0 == key, |it| it.0.hash());
            entry.or_insert((key, index, is_reversed));
        };
        add(Key::new(materials), false);
        if self.reversal.is_some() {
            add(Key::new([black, white]), true);
        }
    }

    /// Lets go of all the tables but those that are wanted.
    pub fn retain(&mut self, is_wanted: impl Fn(Materials) -> bool) {
        let old = std::mem::replace(self, Self::new(self.reversal.clone()));
        for (materials, table) in old.entries {
            if is_wanted(materials) {
                self.insert(materials, table);
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Materials, T)> {
        self.entries.iter()
    }

    pub fn tables_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|(_, table)| table)
    }

    /// Gives the table that serves for `materials`, and whether the colours are reversed there.
    #[inline(always)]
    pub fn get(&self, materials: Materials) -> Option<(&T, bool)> {
        let key =
            (u32::from(pieces(materials)) <= self.most_pieces).then(|| Key::new(materials))?;
        let &(_, index, is_reversed) = self.keys.find(key.hash(), |it| it.0 == key)?;
        Some((&self.entries[index].1, is_reversed))
    }

    /// Says quickly whether it may have a table for `state`.
    #[inline(always)]
    pub fn may_have<const N: usize, S: Storage>(&self, state: &State<N, S>) -> bool {
        (state.own | state.foe).len() <= self.most_pieces && !state.has_men_in_hand()
    }

    /// Finds the table of `state`, which must have no men in hand. Between equal armies it reverses the
    /// colours if Black is to move, so such a table need only have the positions with White to move.
    #[inline(always)]
    pub fn find<const N: usize, S: Storage>(
        &self,
        state: &State<N, S>,
    ) -> Option<Found<'_, T, N, S>> {
        let materials = [state.material(Side::White), state.material(Side::Black)];
        let (table, is_reversed) = self.get(materials)?;
        let is_twin = materials[0] == materials[1] && state.side == Side::Black;
        Some(
            match self.reversal.as_ref().filter(|_| is_reversed || is_twin) {
                Some(reversal) => Found {
                    table,
                    state: reversal.of_colours(state),
                    is_reversed: true,
                },
                None => Found {
                    table,
                    state: *state,
                    is_reversed: false,
                },
            },
        )
    }
}
