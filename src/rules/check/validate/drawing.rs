//! Finds `lines` that do not fit the board, and a drawn board that lacks them.

use super::squares::{MAX_ERRORS, unplayable};
use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{model::Stroke, read::DraftRules, vocabulary::Key},
};

pub(super) fn drawing_errors(draft: &DraftRules) -> Vec<Diagnostic> {
    let (play, origins) = (&draft.rules.play, &draft.origins);
    let (board, strokes) = (play.board, &play.drawing.strokes);
    if !draft.is_known(Key::Lines) || (!board.is_drawn() && strokes.is_empty()) {
        return Vec::new();
    }
    if !board.is_drawn() {
        let (width, height) = (board.width, board.height);
        let error = Diagnostic::error(Code::Conflict, "only a drawn board has `lines`")
            .at(origins.of(Key::Lines), "nothing to draw on")
            .at(origins.of(Key::Board), "not `drawn`")
            .help(format!(
                "write `board {width} x {height} drawn`; or `lines none` clears inherited lines"
            ));
        return vec![error];
    }
    if strokes.is_empty() {
        let error = Diagnostic::error(Code::MissingSetting, "a drawn board needs `lines`")
            .at(origins.of(Key::Board), "the paper is blank")
            .help(format!(
                "add a line such as `lines grid a1-{}`",
                board.far_corner()
            ));
        return vec![error];
    }
    let off_paper = |stroke: &Stroke| {
        let &square = stroke.squares.iter().find(|&&it| !board.spans(it))?;
        Some(unplayable(
            draft,
            Code::BadLine,
            square,
            stroke.written_at.as_ref(),
        ))
    };
    let mut errors: Vec<Diagnostic> = strokes
        .iter()
        .filter_map(off_paper)
        .take(MAX_ERRORS)
        .collect();
    if !play.listed_holes.items.is_empty() {
        errors.push(
            Diagnostic::error(Code::Conflict, "a drawn board cannot have `holes`")
                .at(origins.of(Key::Holes), "its lines say which points it has")
                .at(origins.of(Key::Board), "the board")
                .help("end the lines before those points; `holes none` clears inherited holes"),
        );
    }
    errors
}
