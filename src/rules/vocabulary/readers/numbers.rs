//! Turns numbers and ranges into the squares that they name in the file that states them.

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::model::{Board, Kind, ListItem, ListedSquares, Lists, Origin, Shorthand, Square},
};

/// The limit is twice what both sides could list on the largest board.
const MAX_ITEMS: usize = 1024;

impl Lists {
    /// Turns every shorthand into squares. Returns the errors, which have `code`, and the warnings.
    pub fn settle(&mut self, board: Board, origin: Origin, code: Code) -> Vec<Diagnostic> {
        let mut errors = self.tell_ranges_of_pieces_from_columns(board, code == Code::SetupSquare);
        self.tell_pieces_from_columns(board);
        errors.extend(self.number_meant_as_row(board));
        let numbered = board.numbered(origin);
        for item in &mut self.items {
            if let ListedSquares::Unsettled(Shorthand::Numbers(numbers)) = &item.squares
                && numbers.start() == numbers.end()
                && let Some(&square) = numbered.get(usize::from(*numbers.start()).wrapping_sub(1))
            {
                item.squares = ListedSquares::One(square);
            }
        }
        let named = self.named_alone();
        for item in std::mem::take(&mut self.items) {
            if self.items.len() >= MAX_ITEMS {
                let message = format!("these lists pass the limit of {MAX_ITEMS} squares");
                let error = Diagnostic::error(code, message).help("list each square once");
                errors.push(error.at(item.written_at.as_ref(), "from here on"));
                break;
            }
            let ListedSquares::Unsettled(shorthand) = &item.squares else {
                self.items.push(item);
                continue;
            };
            match squares_of(shorthand, board, &numbered) {
                Ok(squares) => {
                    let is_left = |&square: &Square| {
                        item.is_excluded || !named.contains(&(item.piece.side, square))
                    };
                    self.items
                        .extend(squares.into_iter().filter(is_left).map(|square| ListItem {
                            squares: ListedSquares::One(square),
                            ..item.clone()
                        }));
                }
                Err(RangeError { message, help }) => {
                    let error = Diagnostic::error(code, message).help(help);
                    errors.push(error.at(item.written_at.as_ref(), "not on this file's board"));
                }
            }
        }
        errors
    }

    /// Decides what each `k3-k5` means. It is kings where a setup puts pieces on a board that is not
    /// drawn, with a warning if it looks like column k. Anywhere else it is a part of that column. Another
    /// kind's letter must be a capital to outrank its column.
    fn tell_ranges_of_pieces_from_columns(
        &mut self,
        board: Board,
        is_setup: bool,
    ) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for item in &mut self.items {
            let ListedSquares::Unsettled(Shorthand::PiecesOrColumn {
                prefix,
                numbers,
                is_capital,
            }) = item.squares.clone()
            else {
                continue;
            };
            let (first, last) = (*numbers.start(), *numbers.end());
            let column = prefix.square(first).zip(prefix.square(last));
            let column = column.filter(|&(_, last)| board.spans(last));
            let is_of_kings = prefix.kind == Kind::King && !board.is_drawn();
            let may_be_pieces = is_setup && !item.is_excluded && (is_capital || is_of_kings);
            if let Some((first, last)) = column
                && !may_be_pieces
            {
                item.squares = ListedSquares::Rectangle([first, last]);
                continue;
            }
            item.piece.kind = prefix.kind;
            item.squares = ListedSquares::Unsettled(Shorthand::Numbers(numbers));
            if column.is_some() && !is_capital {
                let message = format!("this puts kings on the squares numbered {first} to {last}");
                let warning = Diagnostic::warning(Code::KingsByNumber, message)
                    .at(item.written_at.as_ref(), "not column k")
                    .help(format!("write `k{last}-k{first}` for men in column k, or `K{first}-{last}` for kings"));
                warnings.push(warning);
            }
        }
        warnings
    }

    /// Decides what each `K5` means. On a board with a column k, `K5` is that square unless the
    /// lists have numbers. On any other it is a king, and so is `k5` unless the lists have names. So it
    /// is with any kind's letter.
    fn tell_pieces_from_columns(&mut self, board: Board) {
        let mut has_numbers = false;
        let mut has_names = false;
        for item in &self.items {
            match item.squares {
                ListedSquares::One(_)
                | ListedSquares::Rectangle(_)
                | ListedSquares::Unsettled(Shorthand::AlongRow(_)) => has_names = true,
                ListedSquares::Unsettled(Shorthand::Numbers(_)) => has_numbers = true,
                ListedSquares::Unsettled(Shorthand::PieceOrColumn {
                    prefix,
                    number,
                    is_capital,
                }) => {
                    let is_square = prefix
                        .square(number)
                        .is_some_and(|it| board.is_playable(it));
                    has_numbers |= is_capital && !is_square;
                }
                ListedSquares::Rows(_)
                | ListedSquares::Named(_)
                | ListedSquares::Unsettled(Shorthand::PiecesOrColumn { .. }) => {}
            }
        }
        for item in &mut self.items {
            let ListedSquares::Unsettled(Shorthand::PieceOrColumn {
                prefix,
                number,
                is_capital,
            }) = item.squares
            else {
                continue;
            };
            let is_piece = if is_capital {
                has_numbers
            } else {
                board.width <= prefix.column && !has_names
            };
            match prefix.square(number).filter(|_| !is_piece) {
                Some(square) => item.squares = ListedSquares::One(square),
                None => {
                    item.piece.kind = prefix.kind;
                    item.squares = ListedSquares::Unsettled(Shorthand::Numbers(number..=number));
                }
            }
        }
    }

    /// Warns of a number that looks like a row. In `white rows 1, 3` the 3 is a square, as it is
    /// not in `setup rows 1, 3`.
    fn number_meant_as_row(&self, board: Board) -> Option<Diagnostic> {
        self.items.windows(2).find_map(|pair| {
            let (ListedSquares::Rows(rows), ListedSquares::Unsettled(Shorthand::Numbers(numbers))) =
                (&pair[0].squares, &pair[1].squares)
            else {
                return None;
            };
            let is_like_row = pair[0].piece == pair[1].piece
                && numbers.start().abs_diff((*rows.end()).into()) <= 2
                && *numbers.end() <= board.height.into();
            let span = pair[1].written_at.as_ref().filter(|_| is_like_row)?;
            let typed = span.text();
            let message = format!("`{typed}` here is by square number, and not by row");
            Some(
                Diagnostic::warning(Code::NumberAfterRows, message)
                    .at(span, "`rows` applies to its own item")
                    .help(format!(
                        "write `rows {typed}`, or put the squares before the rows"
                    )),
            )
        })
    }
}

/// Describes a range that leaves the board.
struct RangeError {
    message: String,
    help: String,
}

fn squares_of(
    shorthand: &Shorthand,
    board: Board,
    numbered: &[Square],
) -> Result<Vec<Square>, RangeError> {
    match shorthand {
        Shorthand::Numbers(numbers) => {
            let [first, last] = [numbers.start(), numbers.end()].map(|&it| usize::from(it));
            let squares = numbered.get(first.wrapping_sub(1)..last);
            squares.map(<[Square]>::to_vec).ok_or_else(|| RangeError {
                message: format!(
                    "square {} is off the board",
                    if first == 0 { 0 } else { last }
                ),
                help: format!("the squares run from 1 to {}", numbered.len()),
            })
        }
        Shorthand::AlongRow(ends) => {
            if !board.spans(*ends.end()) {
                return Err(RangeError {
                    message: format!("{} is off the board", ends.end()),
                    help: format!("the squares run from a1 to {}", board.far_corner()),
                });
            }
            Ok(board.squares().filter(|it| ends.contains(it)).collect())
        }
        Shorthand::PieceOrColumn { .. } | Shorthand::PiecesOrColumn { .. } => Ok(Vec::new()),
    }
}
