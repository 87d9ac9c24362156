//! Reads a board's size, pattern and holes.

use crate::{
    diagnostics::{Code, Diagnostic, quote},
    rules::{
        model::{Board, Pattern, Square, SquareSet},
        vocabulary::Values,
    },
    syntax::TokenKind,
};

impl Board {
    /// Reads the size and the pattern. The holes are another setting, and are kept.
    pub fn read(&mut self, values: &mut Values<'_>) -> Option<()> {
        let sizes = 3..=u16::from(Self::MAX_SIZE);
        let width = values.number("a board's width", sizes.clone());
        let start = values.last_span();
        if width.is_none()
            && values
                .peek()
                .is_none_or(|next| next.kind != TokenKind::Times)
        {
            return None;
        }
        values.expect(TokenKind::Times, "`x`")?;
        let height = values.number("a board's height", sizes);
        let size = start.to(&values.last_span());
        let pattern = if values.take_word("chequered") {
            Some(Pattern::Checkered)
        } else {
            values.choice()
        };
        let (width, height, pattern) = (width? as u8, height? as u8, pattern?);
        if pattern == Pattern::Hexagonal && (width != height || width.is_multiple_of(2)) {
            let across = (width.max(height) - 1) | 1;
            let message = format!("a hexagon cannot be {width} x {height}");
            return values.fail(
                Diagnostic::error(Code::OutOfRange, message)
                    .at(
                        &size,
                        "both are the odd number of cells from corner to corner",
                    )
                    .help(format!(
                        "`{across} x {across}` has {} cells along each edge",
                        across.div_ceil(2)
                    )),
            );
        }
        (self.width, self.height, self.pattern) = (width, height, pattern);
        Some(())
    }
}

impl SquareSet {
    /// Reads the squares that are taken off a board.
    pub fn read_holes(values: &mut Values<'_>) -> Option<Self> {
        let mut holes = Self::default();
        values.list_or_none(|values| {
            let token = values
                .take(TokenKind::Number)
                .or_else(|| values.expect(TokenKind::Word, "a square"))?;
            let square =
                Square::from_name(&token.text).and_then(|it| Square::new(it.column, it.row));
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
}
