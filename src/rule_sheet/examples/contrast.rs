//! Finds the examples that set a rule against what a player might expect instead.

use std::cmp::Reverse;

use super::{Example, Illustrator};
use crate::{
    Move, Position, Variant,
    explain::examples::Contrast,
    rules::{Change, Key},
};

/// A diagram has room for this many arrows of moves that are not allowed.
const MOST_REFUSED: usize = 2;

impl Illustrator {
    pub(super) fn unlike_change(&mut self, change: &Change) -> Option<Example> {
        let other = self
            .variant
            .changed(self.variant.title(), std::slice::from_ref(change));
        self.unlike(&other.ok()?, Some(change.key))
    }

    /// Finds a position that has other moves under `other`, if the two have the same positions.
    /// `key` is the one setting in which they differ, if that is known.
    pub fn unlike(&mut self, other: &Variant, key: Option<Key>) -> Option<Example> {
        let [own, theirs] = [&self.variant, other].map(Variant::rules_of_play);
        if (own.board, &own.kinds) != (theirs.board, &theirs.kinds) {
            return None;
        }
        let other = Self::form_of(other);
        // A rule of how a capture goes on is best shown by two that begin alike.
        let is_of_course = matches!(
            key,
            Some(Key::Timing | Key::Continuation | Key::Turning | Key::Revisiting)
        );
        let begins_alike = |it: &Example| {
            it.refused
                .iter()
                .all(|refused| refused.path().take(2).eq(it.played.path().take(2)))
        };
        let mut example = self.plainest(false, &|position| {
            set_against(position, position, &other).filter(|it| !is_of_course || begins_alike(it))
        })?;
        example
            .others
            .retain(|_| matches!(key, Some(Key::Obligation | Key::Priority)));
        Some(example)
    }

    /// Finds a capture that only the criterion of this index rules out.
    pub(super) fn criterion(&mut self, index: usize) -> Option<Example> {
        let with_first = |criteria| {
            self.variant
                .altered(|it| it.play.priority.truncate(criteria))
        };
        let [with, without] = [index + 1, index].map(|it| Self::form_of(&with_first(it)));
        self.plainest(false, &|position| {
            set_against(position, &Position::new(&with, position.state), &without)
        })
    }
}

/// Makes an example of `position`, from how `ruled` differs from the same under `other`.
fn set_against(position: &Position, ruled: &Position, other: &Variant) -> Option<Example> {
    // A huff would only distract from the rule.
    if position.offenders().next().is_some() {
        return None;
    }
    Contrast::between(ruled, other).filter(|&it| it != Contrast::Result)?;
    let twin = ruled.under(other)?;
    let (own, theirs) = (ruled.moves().ok()?, twin.moves().ok()?);
    let refused = theirs
        .iter()
        .filter(|it| !own.iter().any(|own| own.looks_like(it)));
    let mut refused = Vec::from_iter(
        refused
            .take(MOST_REFUSED)
            .filter_map(|it| twin.route(it).ok()),
    );
    if refused.iter().any(|it| it.as_move().is_capture()) {
        refused.truncate(1);
    }

    let pieces_after = |at: &Position, mv: &Move| Vec::from_iter(at.after(mv).pieces());
    let is_special = |mv: &Move| {
        !theirs
            .iter()
            .any(|it| it.looks_like(mv) && pieces_after(&twin, it) == pieces_after(ruled, mv))
    };
    let mut legal = position.moves().ok()?;
    legal.retain(|it| !it.is_offence() || is_special(it));
    let is_on_the_way = |mv: &Move| {
        refused
            .iter()
            .any(|it| it.path().skip(1).any(|it| mv.to() == Some(it)))
    };
    let played = legal.iter().min_by_key(|mv| {
        (
            !is_special(mv),
            !is_on_the_way(mv),
            Reverse(mv.pieces_taken()),
        )
    })?;
    if refused.is_empty() && !is_special(played) {
        return None;
    }
    // With nothing to refuse, the point is the choice: what the other rules would insist on.
    let rivals = theirs
        .iter()
        .filter(|it| refused.is_empty() && it.to() != played.to());
    let others = Vec::from_iter(
        rivals
            .take(MOST_REFUSED)
            .filter_map(|it| position.route(it).ok()),
    );
    Some(Example {
        others,
        refused,
        ..Example::new(position, played)?
    })
}
