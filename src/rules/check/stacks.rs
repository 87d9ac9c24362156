//! Finds what cannot go with `prisoners stacked`.

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{Kind, Pieces, Side, Stride},
        read::DraftRules,
        vocabulary::Key,
    },
};

pub(super) fn conflicts(draft: &DraftRules) -> Vec<Diagnostic> {
    let play = &draft.rules.play;
    if !play.has_stacks() || !draft.is_known(Key::Prisoners) {
        return Vec::new();
    }
    let mut errors = Vec::new();
    let mut refuse = |key: Key, what: String, help: String| {
        if let Some(span) = draft.origins.of(key).filter(|_| draft.is_known(key)) {
            let error =
                Diagnostic::error(Code::NotWithStacks, format!("stacks cannot have {what}"))
                    .at(span, "not with stacks")
                    .at(draft.origins.of(Key::Prisoners), "pieces are stacked");
            errors.push(error.help(help));
        }
    };
    if play.streak.is_some() {
        refuse(
            Key::Streak,
            "a `streak`".to_owned(),
            "add `king { streak none }`".to_owned(),
        );
    }
    if play.has_hand() {
        let help = "add `hand { men 0 }`, and put the men in the setup";
        refuse(Key::Men, "men in hand".to_owned(), help.to_owned());
    }
    let mut in_line = Vec::new();
    for (side, kind) in Side::BOTH
        .into_iter()
        .flat_map(|it| Kind::BOTH.map(|kind| (it, kind)))
    {
        let key = draft.origins.deciding(Key::Move(Pieces::of(side, kind)));
        let mut moves = play.piece(side, kind).moves.iter();
        if moves.any(|(_, stride)| stride == Stride::InLine) && !in_line.contains(&key) {
            in_line.push(key);
            let help = format!(
                "give `{} {{ }}` a `move` without `in-line`",
                key.block().heading(&play.kinds)
            );
            refuse(key, "moves in line".to_owned(), help);
        }
    }
    if !play.board.fits_one_word() {
        let help = match play.board.is_drawn() {
            true => "draw at most 64 points",
            false => "use at most 11 x 11 checkered or mirrored, or else 64 for width times height",
        };
        refuse(
            Key::Board,
            format!("a board of {}, which is past the limit", play.board),
            help.to_owned(),
        );
    }
    errors
}
