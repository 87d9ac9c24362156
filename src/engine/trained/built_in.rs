//! Embeds the trained weights of `weights/` in the crate.

use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, File, include_dir};

use super::{Weights, weights::FORMAT};
use crate::{Variant, envelope::Owner};

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/weights");

/// Holds one file of weights, which is decoded when it is first needed.
struct BuiltIn {
    file: &'static File<'static>,
    owner: Owner,
    weights: OnceLock<Option<Weights>>,
}

static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let built_in = |file: &'static File<'_>| {
        Some(BuiltIn {
            file,
            owner: FORMAT.peek(file.contents())?,
            weights: OnceLock::new(),
        })
    };
    FOLDER.files().filter_map(built_in).collect()
});

impl Weights {
    /// Gives the weights that are built in for the rules of `variant`, if there are any.
    pub fn built_in(variant: &Variant) -> Option<Self> {
        let wanted = Owner::of(variant);
        let BuiltIn { file, weights, .. } = ALL.iter().find(|it| it.owner.plays_as(&wanted))?;
        let name = file.path().display().to_string();
        weights
            .get_or_init(|| Self::from_bytes(&name, file.contents(), variant).ok())
            .clone()
    }
}
