//! Holds the tags of a game that is being written.

use super::{
    Record,
    game_type::GameType,
    identity::RULES_TAG,
    names::{is_standard_name, variant_named},
    result::GameResult,
    tag,
};
use crate::Variant;

#[derive(Clone, Debug, Default)]
pub(super) struct Tags(Vec<(String, String)>);

impl Tags {
    pub fn of(record: &Record) -> Self {
        Self(
            record
                .tags
                .iter()
                .map(|tag| (tag.name.clone(), tag.value.clone()))
                .collect(),
        )
    }

    fn position(&self, name: &str) -> Option<usize> {
        let has_name = |(own, _): &(String, String)| own.eq_ignore_ascii_case(name);
        let saying = self
            .0
            .iter()
            .position(|tag| has_name(tag) && tag::says_something(&tag.1));
        saying.or_else(|| self.0.iter().position(has_name))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        Some(self.0[self.position(name)?].1.trim()).filter(|value| tag::says_something(value))
    }

    pub fn set(&mut self, name: &str, value: &str) {
        let tag = (name.to_owned(), value.to_owned());
        match self.position(name) {
            Some(index) => self.0[index] = tag,
            None => self.0.push(tag),
        }
    }

    /// Does as `set` does, but keeps tags that said otherwise under another name. `None` leaves no
    /// tag of this name.
    pub fn supersede(&mut self, name: &str, value: Option<&str>) {
        for (old_name, old_value) in &mut self.0 {
            if old_name.eq_ignore_ascii_case(name)
                && tag::says_something(old_value)
                && Some(old_value.trim()) != value
            {
                *old_name = format!("Original{name}");
            }
        }
        if let Some(value) = value {
            self.set(name, value);
        }
    }

    /// Makes the tags name `variant`, for us and for other programs. Those that are right stay as
    /// they are.
    pub fn set_variant(&mut self, variant: &Variant) {
        let is_bundled = variant.bundled_name().is_some();
        self.supersede(
            RULES_TAG,
            (!is_bundled)
                .then(|| variant.rules().flat_on_one_line())
                .as_deref(),
        );

        let wanted = GameType::of(variant);
        if !self
            .game_type()
            .is_some_and(|stated| stated.is_right_for(variant))
        {
            self.supersede(
                "GameType",
                wanted.map(|wanted| wanted.to_string()).as_deref(),
            );
        }

        let is_same = |other: &Variant| {
            if is_bundled {
                other.name() == variant.name()
            } else {
                other.plays_as(variant)
            }
        };
        let numbered = self.game_type().and_then(GameType::usual);
        let needs_name = variant.rules().labels.game_type.is_none()
            && numbered.map_or(is_bundled, |usual| !is_same(usual));
        let named = self
            .get("Variant")
            .filter(|name| !is_standard_name(name))
            .and_then(variant_named);
        if named.map_or(needs_name, |named| !is_same(named)) {
            self.supersede(
                "Variant",
                needs_name.then(|| variant.bundled_name().unwrap_or(variant.title())),
            );
        }
    }

    fn game_type(&self) -> Option<GameType> {
        self.get("GameType").and_then(GameType::read)
    }

    /// Gives the points of a win that the GameType fixes, unless a `ResultFormat` overrules it.
    pub fn points(&self) -> Option<u16> {
        self.game_type()
            .filter(|_| self.get("ResultFormat").is_none())?
            .points()
    }

    pub fn put_result_in_form(&mut self) {
        if let Some((score, points)) = self
            .get("Result")
            .and_then(GameResult::read)
            .zip(self.points())
        {
            self.set("Result", score.text(points));
        }
    }

    pub fn into_pairs(self) -> Vec<(String, String)> {
        self.0
    }

    pub fn text(&self) -> String {
        self.0
            .iter()
            .map(|(name, value)| tag::write(name, value) + "\n")
            .collect()
    }
}
