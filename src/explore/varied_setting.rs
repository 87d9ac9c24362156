//! Reads a setting with the values that are to be tried for it.

use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, or_list, quote},
    explain::examples::Neighbour,
    rules::{Breadth, Change, Key},
};

/// A varied setting is one setting, with the values to try.
#[derive(Clone, Debug)]
pub struct VariedSetting {
    pub(super) key: Key,
    pub(super) values: Vec<Change>,
}

impl VariedSetting {
    /// Reads text such as `king.landing=anywhere,behind`. Where a value has commas of its own, `|`
    /// separates the values instead. A setting alone stands for its own value and those near it.
    ///
    /// It fails if the setting is unknown, or if blocks for one side override it.
    pub fn read(text: &str, variant: &Variant) -> Result<Self> {
        let (name, list) = text.split_once('=').unwrap_or((text, ""));
        let key = Key::named(name, &variant.rules_of_play().kinds)?;
        let list = list.trim().trim_matches(['"', '\'']);
        let separator = if list.contains('|') { '|' } else { ',' };
        let typed = list.split(separator).filter(|it| !it.trim().is_empty());
        let values = typed.map(|value| Change::typed(key, value));
        match values.collect::<Result<Vec<_>, _>>()? {
            values if values.is_empty() => Self::near_own_value(key, variant),
            values => Self { key, values }.unless_overridden(variant),
        }
    }

    /// Fails if blocks for one side keep every value from changing the game.
    fn unless_overridden(self, variant: &Variant) -> Result<Self> {
        let Some(sides) = self.key.for_each_side() else {
            return Ok(self);
        };
        let has_effect = |keys: &[Key]| {
            self.values.iter().any(|Change { value, .. }| {
                let changes = keys.iter().map(|&key| Change {
                    key,
                    value: value.clone(),
                });
                let changed = variant.changed(variant.title(), &Vec::from_iter(changes));
                !changed.is_ok_and(|it| it.plays_as(variant))
            })
        };
        if has_effect(&[self.key]) {
            return Ok(self);
        }
        let kinds = &variant.rules_of_play().kinds;
        let overriding = sides.into_iter().filter(|&it| has_effect(&[it]));
        let overriding = Vec::from_iter(overriding.map(|it| quote(&it.path(kinds))));
        if overriding.is_empty() {
            return Ok(self);
        }
        let name = quote(&self.key.path(kinds));
        let message =
            format!("{name} would change nothing, since a block for one side overrides it");
        let error = Diagnostic::error(Code::UnknownSetting, message);
        Err(error.help(format!("vary {}", or_list(overriding))).into())
    }

    fn near_own_value(key: Key, variant: &Variant) -> Result<Self> {
        let changes = variant.rules().alternatives_for(key, Breadth::Ideas);
        let others = Neighbour::among(variant, changes);
        if others.is_empty() {
            let name = key.path(&variant.rules_of_play().kinds);
            let message = format!(
                "no other value of {} is known to change this game",
                quote(&name)
            );
            let error = Diagnostic::error(Code::UnknownValue, message);
            return Err(error
                .help(format!("list the values, as in `{name}=ONE,OTHER`"))
                .into());
        }
        let others = others.into_iter().map(|it| it.change);
        let values = [Change::none(key, variant.rules())]
            .into_iter()
            .chain(others);
        Ok(Self {
            key,
            values: values.collect(),
        })
    }

    /// Joins those of `varied` that are of one setting, and drops each value that is repeated.
    pub(super) fn joined(varied: &[Self]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for change in varied.iter().flat_map(|it| &it.values) {
            match all.iter_mut().find(|it| it.key == change.key) {
                Some(same) if same.values.contains(change) => {}
                Some(same) => same.values.push(change.clone()),
                None => all.push(Self {
                    key: change.key,
                    values: vec![change.clone()],
                }),
            }
        }
        all
    }
}
