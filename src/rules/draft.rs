//! Rules on their way to being resolved: each file's settings laid over its parent's.

use super::{
    Key, Labels, Origins, Rules,
    read::{Statement, Statements},
    values::Values,
};
use crate::text::Report;

#[derive(Default)]
pub(super) struct Draft {
    pub rules: Rules,
    pub origins: Origins,
    /// Settings whose value a fault has left unknown.
    pub in_doubt: Vec<Key>,
    pub ancestor_game_type: Option<u16>,
}

impl Draft {
    /// Drops what a child does not inherit.
    pub fn inherit(&mut self) {
        self.ancestor_game_type = self.rules.labels.game_type.or(self.ancestor_game_type);
        self.rules.labels = Labels::default();
        for key in Key::all().filter(|key| !key.is_inherited()) {
            self.origins.forget(key);
        }
    }

    pub fn apply(&mut self, statements: &Statements, report: &mut Report) {
        if statements
            .lines
            .iter()
            .any(|stated| stated.key == Key::Ending)
        {
            self.rules.play.endings.clear();
        }
        self.in_doubt.extend(&statements.in_doubt);
        for Statement { key, line } in &statements.lines {
            self.origins.record(*key, line.place());
            let read =
                |values: &mut Values<'_>| (key.setting().read)(values, &mut self.rules, key.kind());
            if *key != Key::Extends && Values::read_all(line, key.usage(), report, read).is_none() {
                self.in_doubt.push(*key);
            }
        }
    }

    /// False if a fault, here or in finding a parent, leaves the setting's value unknown.
    pub fn is_known(&self, key: Key) -> bool {
        !self.in_doubt.contains(&key)
            && (self.origins.of(key).is_some() || !self.in_doubt.contains(&Key::Extends))
    }
}
