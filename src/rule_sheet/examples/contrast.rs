//! Finds the examples that set a rule against what a player might expect instead.

use std::cmp::Reverse;

use super::{Example, Illustrator};
use crate::{
    Move, Position, Variant,
    explain::examples::Contrast,
    rules::{Change, RulesOfPlay},
};

/// A diagram has room for this many arrows of moves that are not allowed.
const MOST_REFUSED: usize = 2;

impl Illustrator {
    pub(super) fn unlike_change(&mut self, change: &Change) -> Option<Example> {
        let other = self
            .variant
            .changed(self.variant.title(), std::slice::from_ref(change));
        self.unlike(&other.ok()?)
    }

    /// Finds a position that has other moves under `other`, if the two have the same positions.
    pub fn unlike(&mut self, other: &Variant) -> Option<Example> {
        let [own, theirs] = [&self.variant, other].map(Variant::rules_of_play);
        if (own.board, &own.kinds) != (theirs.board, &theirs.kinds) {
            return None;
        }
        let other = Self::form_of(other);
        self.plainest(false, &|position| set_against(position, position, &other))
    }

    /// Finds a capture that only the criterion of this index rules out.
    pub(super) fn criterion(&mut self, index: usize) -> Option<Example> {
        let first =
            |criteria: usize| move |rules: &mut RulesOfPlay| rules.priority.truncate(criteria);
        let [with, without] = [index + 1, index]
            .map(|it| Self::form_of(&self.variant.altered(|rules| first(it)(&mut rules.play))));
        self.plainest(false, &|position| {
            set_against(position, &Position::new(&with, position.state), &without)
        })
    }
}

/// Makes an example of `position`, from how `ruled` differs from the same under `other`.
fn set_against(position: &Position, ruled: &Position, other: &Variant) -> Option<Example> {
    Contrast::between(ruled, other).filter(|&it| it != Contrast::Result)?;
    let twin = ruled.under(other)?;
    let (own, theirs) = (ruled.moves().ok()?, twin.moves().ok()?);
    let looks_like = |one: &Move, other: &Move| {
        (one.from(), one.to(), one.raw().taken) == (other.from(), other.to(), other.raw().taken)
    };
    let refused = theirs
        .iter()
        .filter(|it| !own.iter().any(|own| looks_like(own, it)));
    let refused = Vec::from_iter(
        refused
            .take(MOST_REFUSED)
            .filter_map(|it| twin.route(it).ok()),
    );

    let pieces_after = |at: &Position, mv: &Move| Vec::from_iter(at.after(mv).pieces());
    let is_special = |mv: &Move| {
        !theirs
            .iter()
            .any(|it| looks_like(it, mv) && pieces_after(&twin, it) == pieces_after(ruled, mv))
    };
    let legal = position.moves().ok()?;
    let played = legal
        .iter()
        .min_by_key(|mv| (!is_special(mv), Reverse(mv.pieces_taken())))?;
    if refused.is_empty() && !is_special(played) {
        return None;
    }
    Some(Example {
        refused,
        ..Example::new(position, played)?
    })
}
