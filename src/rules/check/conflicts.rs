//! Finds settings of captures that cannot go together.

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{Directions, Kind, Permission, Pieces, Side},
        read::DraftRules,
        vocabulary::Key,
    },
};

pub(super) fn conflicts(draft: &DraftRules) -> Vec<Diagnostic> {
    let (play, origins) = (&draft.rules.play, &draft.origins);
    let mut errors = Vec::new();
    if play.revisiting == Permission::Forbidden
        && draft.is_known(Key::Revisiting)
        && let Some(key) = capture_line(draft, Directions::flies)
    {
        let message = "`revisiting forbidden` cannot go with flying captures";
        errors.push(
            Diagnostic::error(Code::Conflict, message)
                .at(
                    origins.of(Key::Revisiting),
                    "needs one landing square for each jump",
                )
                .at(origins.of(key), "this piece flies")
                .help(format!(
                    "remove one: write `revisiting allowed`, or give `{} {{ }}` a `capture` \
                     without `flying`",
                    key.block().name()
                )),
        );
    }
    errors
}

/// Finds a `capture` line whose directions `are_wanted`.
pub(super) fn capture_line(draft: &DraftRules, are_wanted: fn(Directions) -> bool) -> Option<Key> {
    let pieces = Side::BOTH
        .into_iter()
        .flat_map(|side| Kind::BOTH.map(|kind| Pieces::of(side, kind)));
    pieces
        .filter(|&it| are_wanted(draft.rules.play.rules_of(it).captures))
        .map(|it| draft.origins.deciding(Key::Capture(it)))
        .find(|&key| draft.is_known(key))
}
