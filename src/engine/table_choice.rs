//! Chooses which endgame tables a search uses, by the material at its root.

use crate::endgame::{MAX_SHARED_POSITIONS, Materials, Store, Tables, pieces};

/// A tier is one choice of tables. With at most `root` pieces on the board, the engine takes the
/// tables of up to `solved` pieces that can arise, if they have no more than `positions` positions.
/// It takes the first that fits.
struct Tier {
    root: u32,
    solved: u16,
    positions: u64,
}

#[rustfmt::skip]
const TIERS: [Tier; 3] = [
    Tier { root: 3, solved: 3, positions: MAX_SHARED_POSITIONS },
    Tier { root: 4, solved: 4, positions: 800_000 },
    Tier { root: 5, solved: 3, positions: 2_000_000 },
];

/// A table choice keeps an engine's tables fitted to the game as its material changes.
pub(super) struct TableChoice<const N: usize> {
    pub tables: Tables<N>,
    /// Holds the material that tables were last chosen for.
    root: Option<Materials>,
    /// Holds the sets that are still to be solved, the next one last.
    missing: Vec<Materials>,
    /// The store is opened when it is first needed.
    store: Option<Store>,
}

impl<const N: usize> TableChoice<N> {
    pub fn new(tables: Tables<N>) -> Self {
        Self {
            tables,
            root: None,
            missing: Vec::new(),
            store: None,
        }
    }

    /// Solves the tables for a search from `root`, until they are done or it `must_stop`.
    pub fn prepare(&mut self, root: Materials, must_stop: &mut dyn FnMut() -> bool) {
        if self.root.replace(root) != Some(root) {
            self.missing = self.wanted(root);
            self.tables.keep_only(&self.missing);
            self.missing.retain(|&it| !self.tables.has(it));
            self.missing.reverse();
        }
        while let Some(&materials) = self.missing.last() {
            let store = self
                .store
                .get_or_insert_with(|| Store::shared(self.tables.variant()));
            match store.solve(&mut self.tables, materials, must_stop) {
                Ok(true) => _ = self.missing.pop(),
                Ok(false) => break,
                // The material is past a limit, and the search does without it.
                Err(_) => self.missing.clear(),
            }
        }
    }

    /// Lets go of all its tables. The store still has them.
    pub fn forget(&mut self) {
        self.root = None;
        self.missing.clear();
        self.tables.keep_only(&[]);
    }

    fn wanted(&self, root: Materials) -> Vec<Materials> {
        let fits = |tier: &Tier| {
            let sets = self.tables.sets_within(root, tier.solved);
            (self.tables.positions_in(&sets) <= tier.positions).then_some(sets)
        };
        let mut tiers = TIERS
            .iter()
            .filter(|tier| u32::from(pieces(root)) <= tier.root);
        tiers.find_map(fits).unwrap_or_default()
    }
}
