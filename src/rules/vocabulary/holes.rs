//! Reads the squares that are taken off a board.

use super::Values;
use crate::{
    diagnostics::{Code, Diagnostic, quote},
    rules::model::{Square, SquareSet},
    syntax::TokenKind,
};

pub(super) fn read(values: &mut Values<'_>) -> Option<SquareSet> {
    let mut holes = SquareSet::default();
    values.list_or_none(|values| {
        let token = values
            .take(TokenKind::Number)
            .or_else(|| values.expect(TokenKind::Word, "a square"))?;
        let square = Square::from_name(&token.text).and_then(|it| Square::new(it.column, it.row));
        let (what, help) = match square {
            Some(square) if !holes.contains(square) => {
                holes.insert(square);
                return Some(());
            }
            Some(_) => ("listed twice", "remove one"),
            None if token.kind == TokenKind::Number => (
                "not an algebraic square",
                "a hole has no number: write a letter and a row, as in `holes d4, e5`",
            ),
            None => (
                "not a square of any board",
                "write a letter and a row, as in `holes d4, e5`",
            ),
        };
        let message = format!("{} is {what}", quote(token.span.text()));
        let error = Diagnostic::error(Code::HoleSquare, message).at(&token.span, what);
        values.fail(error.help(help))
    })?;
    Some(holes)
}
