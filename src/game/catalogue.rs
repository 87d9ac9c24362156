//! Finds variants by name, and describes them.

use std::{path::Path, sync::OnceLock};

use super::Variant;
use crate::{
    diagnostics::Result,
    rules::{Files, RuleFile},
};

impl Variant {
    /// Finds the variant that a path or a name means, as the command line does.
    ///
    /// A file `NAME.rules` in the current folder comes before a bundled variant of that name.
    pub fn find(name: impl AsRef<Path>) -> Result<Self> {
        let files = Files::on_disk();
        Self::from_file(RuleFile::find(name.as_ref(), &files)?, &files)
    }

    /// Gives a line for the user on each of its files that is used instead of a bundled variant.
    pub fn shadowing_notices(&self) -> Vec<String> {
        self.files()
            .iter()
            .filter_map(RuleFile::shadowing_notice)
            .collect()
    }

    /// Writes a rule file to start a new variant from, with every setting and its help.
    ///
    /// `extends` is the name or the quoted path by which that file can find this variant. With it,
    /// the settings are inherited, and are written as comments. Without it, they are all stated.
    pub fn template(&self, title: &str, extends: Option<&str>) -> String {
        self.rules().template(title, extends)
    }

    /// Describes the rules in plain English, as a heading and a few sentences for each part.
    /// Each named kind of piece has a part with the heading `Piece`.
    pub fn description(&self) -> Vec<(&'static str, String)> {
        self.rules().parts()
    }

    /// Returns the bundled variants, compiled once, in the order of their names.
    pub(crate) fn all_bundled() -> &'static [Self] {
        static ALL: OnceLock<Vec<Variant>> = OnceLock::new();
        ALL.get_or_init(|| Self::bundled_names().flat_map(Self::bundled).collect())
    }
}
