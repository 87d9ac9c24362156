//! Finds letters that two kinds share, and what cannot go with kinds, the huff or a bonus.

use crate::{
    diagnostics::{Code, Diagnostic, Span},
    rules::{
        model::{Becomes, Bonus, Duty, Kind, Pieces, Taken},
        read::DraftRules,
        vocabulary::Key,
    },
};

pub(super) fn conflicts(draft: &DraftRules) -> Vec<Diagnostic> {
    let (play, origins) = (&draft.rules.play, &draft.origins);
    let mut errors = shared_letters(draft);
    if let Some((what, span)) = first_addition(draft) {
        let error = |code, other: &str| {
            Diagnostic::error(code, format!("{what} cannot go with {other}"))
                .at(span, "asked for here")
        };
        if play.has_stacks() && draft.is_known(Key::Prisoners) {
            let error = error(Code::NotWithStacks, "stacks");
            let error = error.at(origins.of(Key::Prisoners), "pieces are stacked");
            errors.push(error.help("remove it, or add `capture { prisoners removed }`"));
        } else if play.streak.is_some() && draft.is_known(Key::Streak) {
            let error = error(Code::Conflict, "a `streak`");
            let error = error.at(origins.of(Key::Streak), "a limit on one king's moves");
            errors.push(error.help("add `king { streak none }`"));
        }
    }
    if (play.obligation, play.bonus) == (Duty::Huff, Bonus::One)
        && draft.is_known(Key::Obligation)
        && draft.is_known(Key::Bonus)
    {
        errors.push(
            Diagnostic::error(Code::Conflict, "the huff cannot go with a bonus")
                .at(
                    origins.of(Key::Obligation),
                    "a piece is removed before a move",
                )
                .at(origins.of(Key::Bonus), "and one after it")
                .help("write `bonus none`, or another `obligation`"),
        );
    }
    errors
}

/// Finds a setting that stacks and streaks have no room for, with a name for it.
fn first_addition(draft: &DraftRules) -> Option<(&'static str, &Span)> {
    let (play, origins) = (&draft.rules.play, &draft.origins);
    let mut keys = vec![
        ("the huff", Key::Obligation, play.obligation == Duty::Huff),
        ("a bonus", Key::Bonus, play.bonus == Bonus::One),
    ];
    for (side, kind) in play.each_piece() {
        let (pieces, rules) = (Pieces::of(side, kind), play.piece(side, kind));
        keys.extend([
            (
                "`becomes`",
                Key::Becomes(pieces),
                rules.becomes != Becomes::Nothing,
            ),
            (
                "`taken becomes`",
                Key::Taken(pieces),
                rules.taken != Taken::Removed,
            ),
        ]);
    }
    let stated = |(what, key, is_asked): (_, Key, bool)| {
        let key = origins.deciding(key);
        Some((
            what,
            origins
                .of(key)
                .filter(|_| is_asked && draft.is_known(key))?,
        ))
    };
    let named = origins
        .of_kind(Kind::Third)
        .map(|span| ("a new kind of piece", span));
    named.or_else(|| keys.into_iter().find_map(stated))
}

fn shared_letters(draft: &DraftRules) -> Vec<Diagnostic> {
    let play = &draft.rules.play;
    let letter = |pieces: Pieces| Some((pieces, play.pieces.block(pieces).letter?));
    let letters = Vec::from_iter(Pieces::all_of(&play.kinds).filter_map(letter));
    let mut errors = Vec::new();
    for (index, &(pieces, letter)) in letters.iter().enumerate() {
        let is_twin = |it: &&(Pieces, char)| it.1 == letter && it.0.kind != pieces.kind;
        if let Some(&(first, _)) = letters[..index].iter().find(is_twin) {
            let [one, other] = [first, pieces].map(|it| play.kinds.name(it.kind));
            let message = format!("the {one} and the {other} both have the letter `{letter}`");
            errors.push(
                Diagnostic::error(Code::BadKind, message)
                    .at(draft.origins.of(Key::Letter(pieces)), "again here")
                    .at(draft.origins.of(Key::Letter(first)), "first here")
                    .help("give each kind a letter of its own"),
            );
        }
    }
    errors
}
