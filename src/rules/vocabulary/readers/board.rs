//! Reads a board's size and pattern.

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{Board, Pattern},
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
