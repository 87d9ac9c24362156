//! Finds variants by name, and by the names and numbers that other programs give them.

use std::{path::Path, sync::OnceLock};

use super::Variant;
use crate::rules::foreign::{GAME_TYPES, SITE_NAMES, STANDARD, STANDARD_NAMES};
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
    pub fn description(&self) -> Vec<(&'static str, String)> {
        self.rules().describe()
    }

    /// Returns the bundled variants, compiled once, in the order of their names.
    pub(crate) fn all_bundled() -> &'static [Self] {
        static ALL: OnceLock<Vec<Variant>> = OnceLock::new();
        ALL.get_or_init(|| Self::bundled_names().flat_map(Self::bundled).collect())
    }

    pub(crate) fn with_game_type(number: u16) -> Option<&'static Self> {
        let own = Self::all_bundled()
            .iter()
            .find(|variant| variant.rules().labels.game_type == Some(number));
        own.or_else(|| Self::known_as(GAME_TYPES.iter().find(|&&(other, _)| other == number)?.1))
    }

    /// Finds a bundled variant by name, alias, title or a site's name for it, however that is
    /// spaced, as in `Pool checkers` or `Frysk!`.
    pub(crate) fn known_as(name: &str) -> Option<&'static Self> {
        let name = squeezed(name);
        let spellings = ["draughts", "checkers"]
            .iter()
            .filter_map(|game| name.strip_suffix(game))
            .chain([name.as_str()])
            .map(|name| {
                if STANDARD_NAMES.contains(&name) {
                    STANDARD
                } else {
                    name
                }
            })
            .map(|name| {
                SITE_NAMES
                    .iter()
                    .find(|&&(site, _)| site == name)
                    .map_or(name, |&(_, bundled)| bundled)
            });
        spellings.rev().find_map(|name| {
            Self::all_bundled()
                .iter()
                .find(|variant| variant.answers_to(name))
        })
    }

    /// Returns whether `name` only means a site's usual game.
    pub(crate) fn is_standard_name(name: &str) -> bool {
        STANDARD_NAMES.contains(&squeezed(name).as_str())
    }

    fn answers_to(&self, squeezed_name: &str) -> bool {
        let aliases = self.rules().labels.aliases.iter().map(String::as_str);
        aliases
            .chain([self.name(), self.title()])
            .any(|name| squeezed(name) == squeezed_name)
    }
}

fn squeezed(name: &str) -> String {
    name.chars()
        .filter(|letter| letter.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
