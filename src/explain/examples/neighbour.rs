//! Lists the variants that differ from one in a single setting.

use std::collections::HashSet;

use crate::{
    Variant,
    explain::check::first_move_error,
    rules::{Breadth, Change, warnings},
};

/// A neighbour is a variant with one setting changed.
#[derive(Clone, Debug)]
pub(crate) struct Neighbour {
    /// The value is in the words that `show --flat` would use.
    pub change: Change,
    pub variant: Variant,
}

impl Neighbour {
    /// Lists the neighbours of `variant` that have no errors, each with other rules than the rest.
    pub fn all(variant: &Variant, breadth: Breadth) -> Vec<Self> {
        Self::among(variant, variant.rules().alternatives(breadth))
    }

    /// Does as `all` does, for some `changes`.
    pub fn among(variant: &Variant, changes: Vec<Change>) -> Vec<Self> {
        let mut seen = HashSet::from([variant.fingerprint()]);
        let neighbour = |change: Change| {
            let key = change.key;
            let changed = variant.changed(variant.title(), &[change]).ok()?;
            seen.insert(changed.fingerprint()).then_some(Self {
                change: Change::none(key, changed.rules()),
                variant: changed,
            })
        };
        changes.into_iter().filter_map(neighbour).collect()
    }

    /// Says whether `check` would have nothing to say of its file.
    pub fn is_sound(&self) -> bool {
        warnings(self.variant.resolved()).is_empty() && first_move_error(&self.variant).is_none()
    }

    /// Gives the name of the setting, such as `king.landing`.
    pub fn setting(&self) -> String {
        self.change.key.path(&self.variant.rules_of_play().kinds)
    }
}
