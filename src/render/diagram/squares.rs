//! Draws a board of squares.

use anstyle::Style;

use super::{Diagram, paint};
use crate::{
    Side, Square,
    rules::{Pattern, SquareNames},
};

impl Diagram<'_> {
    pub(super) fn draw_squares(&self) -> String {
        let board = self.position.variant().rules_of_play().board;
        let seen = |count: u8, is_reversed: bool| {
            (0..count).map(move |index| {
                if is_reversed {
                    count - 1 - index
                } else {
                    index
                }
            })
        };
        let columns = || seen(board.width, self.bottom == Side::Black);
        let mut lines = Vec::new();
        for row in seen(board.height, self.bottom == Side::White) {
            let squares = || columns().map(move |column| Square { row, column });
            let cells: String = squares().map(|square| self.cell(square)).collect();
            let numbers = self.numbers(squares());
            lines.push(format!(
                "{:>3} {cells}      {numbers}{}{}",
                row + 1,
                if numbers.is_empty() { "" } else { "    " },
                self.columns(squares())
            ));
        }
        let letters: String = columns()
            .map(|column| self.padded(&format!(" {}", Square { row: 0, column }.letter())))
            .collect();
        lines.push(format!("    {letters}"));
        lines
            .iter()
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect()
    }

    fn numbers(&self, row: impl Iterator<Item = Square>) -> String {
        let variant = self.position.variant();
        let board = variant.rules_of_play().board;
        if variant.notation().squares == SquareNames::Algebraic {
            return String::new();
        }
        let digits = variant.numbering().squares().len().to_string().len();
        let width = digits + usize::from(board.pattern == Pattern::Plain);
        let name = |square| {
            if board.is_playable(square) {
                variant.square_name(square)
            } else {
                String::new()
            }
        };
        row.map(|square| format!("{:>width$}", name(square)))
            .collect()
    }

    fn cell(&self, square: Square) -> String {
        let board = self.board();
        let ground = match board.pattern {
            Pattern::Plain => paint::SHADES[usize::from(!square.is_like_a1())],
            _ if board.is_playable(square) => paint::DARK,
            _ => paint::LIGHT,
        };
        let (text, style) = if board.holes.contains(square) {
            (" # ".to_owned(), Style::new())
        } else if board.is_playable(square) {
            (self.contents(square), self.style(square, ground))
        } else {
            ("   ".to_owned(), self.style(square, ground))
        };
        format!("{style}{}{style:#}", self.padded(&text))
    }

    /// Pads `text` to the width of a square, which may need room for a height or a letter.
    fn padded(&self, text: &str) -> String {
        let rules = self.position.variant().rules_of_play();
        let width = 3 + usize::from(rules.has_stacks() || !rules.kinds.named().is_empty());
        format!("{text:width$}")
    }
}
