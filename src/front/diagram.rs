//! A position drawn for a terminal.

use anstyle::{Ansi256Color, Style};

use crate::{
    Move, Piece, Position, Side, Square,
    rules::{Pattern, SquareNames},
};

const LIGHT_SQUARE: Ansi256Color = Ansi256Color(223);
const DARK_SQUARE: Ansi256Color = Ansi256Color(137);
/// On a plain board the two shades only help the eye along a line.
const PLAIN_SQUARES: [Ansi256Color; 2] = [Ansi256Color(137), Ansi256Color(173)];
const MOVED_SQUARE: Ansi256Color = Ansi256Color(71);
const TAKEN_SQUARE: Ansi256Color = Ansi256Color(167);
const WHITE: Ansi256Color = Ansi256Color(231);
const BLACK: Ansi256Color = Ansi256Color(16);

pub(super) struct Diagram<'a> {
    pub position: &'a Position,
    pub last_move: Option<&'a Move>,
    pub bottom: Side,
    pub has_colour: bool,
}

impl Diagram<'_> {
    pub const KEY: &'static str = "w and b are men, W and B kings. The last move left *, ended in \
                                   [ ], and took the pieces on x.";
    pub const COLOUR_KEY: &'static str = "○ and ● are men, ♔ and ♚ kings. The last move is green, \
                                          and the pieces that it took are red.";

    /// With coordinates, and beside it the squares' numbers if moves are written with those.
    pub fn draw(&self) -> String {
        let board = self.position.variant().play().board;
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
            lines.push(format!(
                "{:>3} {cells}      {}",
                row + 1,
                self.numbers(squares())
            ));
        }
        let letters: String = columns()
            .map(|column| format!(" {} ", Square { row: 0, column }.letter()))
            .collect();
        lines.push(format!("    {letters}"));
        lines
            .iter()
            .map(|line| line.trim_end().to_owned() + "\n")
            .collect()
    }

    fn numbers(&self, row: impl Iterator<Item = Square>) -> String {
        let variant = self.position.variant();
        let board = variant.play().board;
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
        let board = self.position.variant().play().board;
        let piece = self.position.piece_at(square);
        let is_end = self.last_move.is_some_and(|last| last.to() == square);
        let is_passed = self
            .last_move
            .is_some_and(|last| last.path().any(|it| it == square));
        let is_taken = self
            .last_move
            .is_some_and(|last| last.captured().any(|it| it == square));
        let sign = match piece {
            Some(piece) => self.sign(piece),
            None if is_taken => 'x',
            None if self.has_colour || !board.is_playable(square) => ' ',
            None if self.last_move.is_some_and(|last| last.from() == square) => '*',
            None => '.',
        };
        if !self.has_colour {
            return if is_end {
                format!("[{sign}]")
            } else {
                format!(" {sign} ")
            };
        }
        let ground = match board.pattern {
            _ if is_passed => MOVED_SQUARE,
            _ if is_taken => TAKEN_SQUARE,
            Pattern::Plain => PLAIN_SQUARES[usize::from((square.row + square.column) % 2)],
            _ if board.is_playable(square) => DARK_SQUARE,
            _ => LIGHT_SQUARE,
        };
        let ink = if piece.is_some_and(|piece| piece.side() == Side::White) {
            WHITE
        } else {
            BLACK
        };
        let style = Style::new()
            .bold()
            .fg_color(Some(ink.into()))
            .bg_color(Some(ground.into()));
        format!("{style} {sign} {style:#}")
    }

    fn sign(&self, piece: Piece) -> char {
        // The sides differ in shape as well as colour, which is lost when a board is copied.
        let signs = if self.has_colour {
            [['○', '♔'], ['●', '♚']]
        } else {
            [['w', 'W'], ['b', 'B']]
        };
        signs[piece.side as usize][piece.kind as usize]
    }
}
