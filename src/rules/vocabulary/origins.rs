//! Records where each setting was written.

use std::{collections::HashMap, sync::Arc};

use super::Key;
use crate::{
    diagnostics::{Source, Span},
    rules::model::Kind,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Origins {
    /// Most settings have one line.
    spans: HashMap<Key, Vec<Span>>,
    /// Holds where the nearest file that has a block for a named kind first names it.
    kinds: HashMap<Kind, Span>,
}

impl Origins {
    /// Returns the line that states `key`, unless the setting is left at its default.
    pub fn of(&self, key: Key) -> Option<&Span> {
        self.all_of(key).first()
    }

    /// Returns the key that gives `key` its value: for a side with no line of its own, the one for
    /// both.
    pub fn deciding(&self, key: Key) -> Key {
        let is_stated = self.of(key).is_some();
        key.for_side(None).filter(|_| !is_stated).unwrap_or(key)
    }

    pub fn all_of(&self, key: Key) -> &[Span] {
        self.spans.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Returns where `source` itself, and not a parent, states the setting.
    pub fn within(&self, key: Key, source: &Arc<Source>) -> Option<&Span> {
        self.of(key).filter(|span| span.is_in(source))
    }

    pub fn record(&mut self, key: Key, span: Span) {
        let spans = self.spans.entry(key).or_default();
        if spans
            .first()
            .is_some_and(|parent| !parent.is_in(&span.source))
        {
            spans.clear();
        }
        spans.push(span);
    }

    pub fn of_kind(&self, kind: Kind) -> Option<&Span> {
        self.kinds.get(&kind)
    }

    pub fn record_kind(&mut self, kind: Kind, span: Span) {
        self.kinds.insert(kind, span);
    }

    pub fn forget(&mut self, key: Key) {
        self.spans.remove(&key);
    }
}
