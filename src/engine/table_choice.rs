//! Chooses which endgame tables a search solves for itself, by the material at its root.

use crate::{
    Variant,
    endgame::{Class, MAX_SHARED_POSITIONS, Materials, Store, Tables, pieces},
    movegen::{Generator, Storage},
};

/// A tier is one choice of tables. With at most `root` pieces on the board, the engine takes the tables of
/// up to `solved` pieces that can arise, if they have no more than `positions` positions. It takes the first
/// that fits.
struct Tier {
    root: u16,
    solved: u16,
    positions: u64,
}

/// No tier has tables of more pieces than this.
pub(super) const MOST_SOLVED_PIECES: u16 = 4;
/// A board of at most this many squares is small, as a checkered 8 x 8 is.
const SMALL_BOARD: u32 = 32;

/// Lists the tiers of some rules. On a small board, all the four-piece endings of men and kings fit in the
/// store together. Those with more kinds or with streaks do not, so an engine that plays many quick games
/// would solve them again and again.
#[rustfmt::skip]
fn tiers<const N: usize, S: Storage>(generator: &Generator<N, S>, plays_many_games: bool) -> [Tier; 4] {
    let is_small = generator.playable.len() <= SMALL_BOARD;
    let all_fit = is_small && !S::HAS_KINDS && generator.streak.is_none();
    let has_every_four = all_fit || (is_small && !plays_many_games);
    [
        Tier { root: 3, solved: 3, positions: 1 << 24 },
        Tier { root: 4, solved: 4, positions: if has_every_four { MAX_SHARED_POSITIONS } else { 800_000 } },
        Tier { root: 5, solved: 4, positions: if all_fit { MAX_SHARED_POSITIONS } else { 0 } },
        Tier { root: 5, solved: 3, positions: 2_000_000 },
    ]
}

/// A table choice keeps an engine's tables fitted to the game as its material changes.
pub(super) struct TableChoice<const N: usize, S: Storage> {
    /// The tables and their store are opened when they are first needed.
    opened: Option<(Tables<N, S>, Store)>,
    /// Holds the material that tables were last chosen for.
    root: Option<Materials>,
    /// Holds the classes that are still to be solved, the next one last.
    missing: Vec<Class>,
    tiers: [Tier; 4],
}

impl<const N: usize, S: Storage> TableChoice<N, S> {
    pub fn new(generator: &Generator<N, S>, plays_many_games: bool) -> Self {
        Self {
            opened: None,
            root: None,
            missing: Vec::new(),
            tiers: tiers(generator, plays_many_games),
        }
    }

    /// Gives the tables, if any are solved.
    pub fn tables(&self) -> Option<&Tables<N, S>> {
        self.opened
            .as_ref()
            .map(|(tables, _)| tables)
            .filter(|it| !it.is_empty())
    }

    /// Solves the tables for a search from `root`, until they are done or it `must_stop`.
    pub fn prepare(
        &mut self,
        variant: &Variant,
        generator: &Generator<N, S>,
        root: Materials,
        must_stop: &mut dyn FnMut() -> bool,
    ) {
        if S::HAS_STACKS || self.tiers.iter().all(|tier| pieces(root) > tier.root) {
            return self.forget();
        }
        let open = || (Tables::new(variant, generator), Store::shared(variant));
        let (tables, store) = self.opened.get_or_insert_with(open);
        if self.root.replace(root) != Some(root) {
            self.missing = wanted(tables, &self.tiers, root);
            tables.keep_only(&self.missing);
            self.missing.retain(|class| !tables.has(class[0]));
            self.missing.reverse();
        }
        while let Some(class) = self.missing.last() {
            match store.solve(tables, class, must_stop) {
                Ok(true) => _ = self.missing.pop(),
                Ok(false) => break,
                // The material is past a limit, and the search does without it.
                Err(_) => self.missing.clear(),
            }
        }
    }

    /// Lets go of all its tables. The store still has them.
    pub fn forget(&mut self) {
        self.missing.clear();
        if let (Some(_), Some((tables, _))) = (self.root.take(), &mut self.opened) {
            tables.keep_only(&[]);
        }
    }
}

fn wanted<const N: usize, S: Storage>(
    tables: &Tables<N, S>,
    tiers: &[Tier],
    root: Materials,
) -> Vec<Class> {
    let fits = |tier: &Tier| {
        let classes = tables.classes_within(root, tier.solved);
        (tables.positions_in(&classes) <= tier.positions).then_some(classes)
    };
    let mut tiers = tiers
        .iter()
        .filter(|tier| pieces(root) <= tier.root && tier.positions > 0);
    tiers.find_map(fits).unwrap_or_default()
}
