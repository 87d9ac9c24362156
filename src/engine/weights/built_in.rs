//! Finds the trained weights of `weights/` that belong to a variant.

use std::sync::{LazyLock, OnceLock};

use super::{Weights, weights_folder};
use crate::{Variant, envelope::Owner};

/// Holds one file of weights, which is decoded when it is first needed.
struct BuiltIn {
    name: &'static str,
    owner: Owner,
    weights: OnceLock<Weights>,
}

static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let built_in = |(name, owner)| BuiltIn {
        name,
        owner,
        weights: OnceLock::new(),
    };
    weights_folder::list().map(built_in).collect()
});

impl Weights {
    /// Gives the weights that are built in for the rules of `variant`, if there are any.
    pub fn built_in(variant: &Variant) -> Option<Self> {
        let wanted = Owner::of(variant);
        let BuiltIn { name, weights, .. } = ALL.iter().find(|it| it.owner.plays_as(&wanted))?;
        let decode = || Self::from_bytes(name, &weights_folder::read(name), variant);
        Some(
            weights
                .get_or_init(|| decode().expect("built-in weights are whole"))
                .clone(),
        )
    }

    /// Gives the names of the bundled variants that the built-in weights were trained for.
    pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
        ALL.iter().filter_map(|it| it.name.strip_suffix(".weights"))
    }
}
