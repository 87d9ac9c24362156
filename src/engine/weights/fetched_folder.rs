//! Fetches the files of `weights/` for the static site, which loads one only when an engine needs it.

use std::{borrow::Cow, sync::OnceLock};

use crate::{Variant, envelope::Owner};

/// A `WeightsHost` is where the static site finds its built-in weights.
#[derive(Debug)]
pub struct WeightsHost {
    /// Lists the files, with a space between them. Each is named after its bundled variant.
    pub names: &'static str,
    /// Gives the contents of a file. It does not return if it fails.
    pub fetch: fn(&str) -> Vec<u8>,
}

static HOST: OnceLock<WeightsHost> = OnceLock::new();

impl WeightsHost {
    /// Makes it the source of the built-in weights. This must come before any engine is made.
    pub fn install(self) {
        HOST.get_or_init(|| self);
    }
}

/// Gives the name of each file of weights, with the rules that it was trained for.
pub(super) fn list() -> impl Iterator<Item = (&'static str, Owner)> {
    let names = HOST.get().map_or("", |host| host.names).split(' ');
    names.filter_map(|name| {
        let variant = Variant::bundled(name.strip_suffix(".weights")?).ok()?;
        Some((name, Owner::of(&variant)))
    })
}

pub(super) fn read(name: &str) -> Cow<'static, [u8]> {
    HOST.get()
        .map_or(Vec::new(), |host| (host.fetch)(name))
        .into()
}
