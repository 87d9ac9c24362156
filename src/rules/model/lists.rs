//! Holds each side's list of squares, in `setup` and in `zone`.

use std::{collections::HashSet, fmt, ops::RangeInclusive};

use super::{Board, Choice, Piece, Side, Square};
use crate::diagnostics::Span;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lists {
    pub items: Vec<ListItem>,
}

/// An item is what stands between two commas. Where it was written is no part of what it is.
#[derive(Clone, Debug)]
pub(crate) struct ListItem {
    pub piece: Piece,
    pub squares: ListedSquares,
    pub written_at: Option<Span>,
}

impl PartialEq for ListItem {
    fn eq(&self, other: &Self) -> bool {
        self.piece == other.piece && self.squares == other.squares
    }
}

impl Eq for ListItem {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ListedSquares {
    One(Square),
    /// Rows count from 1 at the side's own edge, on whatever board a child has.
    Rows(RangeInclusive<u8>),
    /// The item stays a shorthand until the file's board and numbering are known.
    Unsettled(Shorthand),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shorthand {
    Numbers(RangeInclusive<u16>),
    AlongRow(RangeInclusive<Square>),
    /// `K5` may be a king on square 5, or a man in column k.
    KingOrColumnK {
        number: u16,
        is_capital: bool,
    },
}

/// Holds one square of a list. In a zone, the piece is a man.
pub(crate) struct Placed<'a> {
    pub square: Square,
    pub piece: Piece,
    pub written_at: Option<&'a Span>,
    pub is_from_rows: bool,
}

impl Lists {
    /// Lists `pieces` square by square, in one order whatever order they come in.
    pub fn of(mut pieces: Vec<(Square, Piece)>) -> Self {
        pieces.sort_by_key(|&(square, piece)| (square, piece.side));
        pieces.dedup();
        let item = |(square, piece)| ListItem {
            piece,
            squares: ListedSquares::One(square),
            written_at: None,
        };
        Self {
            items: pieces.into_iter().map(item).collect(),
        }
    }

    /// Lists every square with its piece. A square that a side names on its own replaces that
    /// square in its rows.
    pub fn placed(&self, board: Board) -> Vec<Placed<'_>> {
        let named = self.named_alone();
        let mut placed = Vec::new();
        let mut rows_filled = HashSet::new();
        for item in &self.items {
            let side = item.piece.side;
            let at = |square| Placed {
                square,
                piece: item.piece,
                written_at: item.written_at.as_ref(),
                is_from_rows: matches!(item.squares, ListedSquares::Rows(_)),
            };
            match &item.squares {
                ListedSquares::One(square) => placed.push(at(*square)),
                ListedSquares::Rows(rows) => {
                    for row in rows.clone().filter(|&row| rows_filled.insert((side, row))) {
                        let is_filled = |&square: &Square| {
                            board.advance(side, square) + 1 == row
                                && !named.contains(&(side, square))
                        };
                        placed.extend(board.squares().filter(is_filled).map(at));
                    }
                }
                ListedSquares::Unsettled(_) => {}
            }
        }
        placed
    }

    /// Returns whether the list of `side` has `square`, which must be playable.
    pub fn has(&self, board: &Board, side: Side, square: Square) -> bool {
        let mut own = self.items.iter().filter(|item| item.piece.side == side);
        own.any(|item| match &item.squares {
            ListedSquares::One(listed) => *listed == square,
            ListedSquares::Rows(rows) => rows.contains(&(board.advance(side, square) + 1)),
            ListedSquares::Unsettled(_) => false,
        })
    }

    /// Lists each row past the board's last, with where it was written.
    pub fn rows_off(&self, board: Board) -> impl Iterator<Item = (u8, Option<&Span>)> {
        self.items
            .iter()
            .filter_map(move |item| match &item.squares {
                ListedSquares::Rows(rows) if *rows.end() > board.height => {
                    Some((*rows.end(), item.written_at.as_ref()))
                }
                _ => None,
            })
    }

    pub fn named_alone(&self) -> HashSet<(Side, Square)> {
        let named = self.items.iter().filter_map(|item| match item.squares {
            ListedSquares::One(square) => Some((item.piece.side, square)),
            _ => None,
        });
        named.collect()
    }

    /// Returns the list of `side` as a file would give it: its rows, then its squares in order.
    fn written(&self, side: Side) -> Vec<String> {
        let mut rows = Vec::new();
        let mut squares = Vec::new();
        for item in self.items.iter().filter(|item| item.piece.side == side) {
            match &item.squares {
                ListedSquares::One(square) => squares.push((*square, item.piece.is_king())),
                ListedSquares::Rows(run) if run.start() == run.end() => {
                    rows.push(format!("rows {}", run.start()))
                }
                ListedSquares::Rows(run) => {
                    rows.push(format!("rows {}-{}", run.start(), run.end()))
                }
                ListedSquares::Unsettled(_) => {}
            }
        }
        squares.sort_unstable();
        let name = |(square, is_king)| format!("{}{square}", if is_king { "K" } else { "" });
        rows.into_iter()
            .chain(squares.into_iter().map(name))
            .collect()
    }
}

impl fmt::Display for Lists {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = Side::BOTH.into_iter().filter_map(|side| {
            let items = self.written(side);
            (!items.is_empty()).then(|| format!("{} {}", side.word(), items.join(", ")))
        });
        out.write_str(&lists.collect::<Vec<_>>().join(" "))
    }
}
