//! The weights in `weights/`, which are built into the crate.

use std::sync::OnceLock;

use super::{Weights, weights::FORMAT};
use crate::{Variant, envelope::Owner};

/// Each file's name and bytes.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/weights.rs"));

impl Weights {
    /// Those that an engine for `variant` uses unless it is given others, if there are any.
    pub fn built_in(variant: &Variant) -> Option<Self> {
        static READ: [OnceLock<Option<Weights>>; FILES.len()] = [const { OnceLock::new() }; _];
        let wanted = Owner::of(variant);
        let is_wanted = |bytes| FORMAT.peek(bytes).is_some_and(|it| it.plays_as(&wanted));
        let ((name, bytes), read) = FILES
            .iter()
            .zip(&READ)
            .find(|((_, bytes), _)| is_wanted(bytes))?;
        read.get_or_init(|| Self::from_bytes(name, bytes, variant).ok())
            .clone()
    }
}
