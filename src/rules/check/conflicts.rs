//! Finds settings that cannot go together.

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{Directions, Permission, Pieces, Removal},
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
                    key.block().heading(&play.kinds)
                )),
        );
    }
    if play.has_hand()
        && play.streak.is_some()
        && draft.is_known(Key::Men)
        && draft.is_known(Key::Streak)
    {
        errors.push(
            Diagnostic::error(Code::Conflict, "men in hand cannot go with a `streak`")
                .at(origins.of(Key::Men), "men start in hand")
                .at(origins.of(Key::Streak), "a limit while the side has a man")
                .help("add `king { streak none }`"),
        );
    }
    if let Some(key) = capture_line(draft, Directions::takes_by_steps) {
        errors.extend(with_approach(draft, key));
    }
    errors
}

/// Finds what cannot go with the line `key`, which has `approaching` or `withdrawing`.
fn with_approach(draft: &DraftRules, key: Key) -> Option<Diagnostic> {
    let (play, origins) = (&draft.rules.play, &draft.origins);
    let error = |code, message: &str| {
        Diagnostic::error(code, format!("approach and withdrawal {message}"))
            .at(origins.of(key), "this piece takes by a step")
    };
    if play.has_stacks() && draft.is_known(Key::Prisoners) {
        let error = error(Code::NotWithStacks, "cannot go with stacks");
        let error = error.at(origins.of(Key::Prisoners), "pieces are stacked");
        Some(error.help("write `prisoners removed`, or let the piece capture by jumps"))
    } else if play.board.is_drawn() && draft.is_known(Key::Board) {
        let error = error(Code::Conflict, "cannot go with a drawn board");
        let error = error.at(origins.of(Key::Board), "the board");
        Some(error.help("Fanorona's board is `board 9 x 5 alquerque`, and `holes` can shape one"))
    } else if play.removal == Removal::AfterMove && draft.is_known(Key::Removal) {
        let error = error(Code::Conflict, "need `removal immediate`");
        let error = error.at(origins.of(Key::Removal), "pieces stay until the move ends");
        Some(error.help("add `capture { removal immediate }`"))
    } else {
        None
    }
}

/// Finds a `capture` line whose directions `are_wanted`.
fn capture_line(draft: &DraftRules, are_wanted: fn(Directions) -> bool) -> Option<Key> {
    let pieces = draft
        .rules
        .play
        .each_piece()
        .map(|(side, kind)| Pieces::of(side, kind));
    pieces
        .filter(|&it| are_wanted(draft.rules.play.rules_of(it).captures))
        .map(|it| draft.origins.deciding(Key::Capture(it)))
        .find(|&key| draft.is_known(key))
}
