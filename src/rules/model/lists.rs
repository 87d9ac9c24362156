//! Holds lists of squares: one for each side, or one for both.

use std::{collections::HashSet, fmt, ops::RangeInclusive};

use super::{Board, Choice, Kind, Piece, Region, Side, Square, SquareSet, Word};
use crate::diagnostics::Span;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lists {
    pub items: Vec<ListItem>,
    /// A list that names no side is for both, whatever side its items have.
    pub is_for_both: bool,
    /// Holds the squares that the setup gives each `Side`, if an item refers to them.
    pub homes: [SquareSet; 2],
}

/// An item is what stands between two commas. Where it was written is no part of what it is.
#[derive(Clone, Debug)]
pub(crate) struct ListItem {
    pub piece: Piece,
    pub squares: ListedSquares,
    /// After `not`, the item takes its squares out of those before it.
    pub is_excluded: bool,
    pub written_at: Option<Span>,
}

impl PartialEq for ListItem {
    fn eq(&self, other: &Self) -> bool {
        (self.piece, &self.squares, self.is_excluded)
            == (other.piece, &other.squares, other.is_excluded)
    }
}

impl Eq for ListItem {}

/// All but single squares follow the board that a child has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ListedSquares {
    One(Square),
    /// Rows count from 1 at the side's own edge.
    Rows(RangeInclusive<u8>),
    /// A rectangle has its lower left corner, and then its upper right.
    Rectangle([Square; 2]),
    Named(Region),
    /// The item stays a shorthand until the file's board and numbering are known.
    Unsettled(Shorthand),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shorthand {
    Numbers(RangeInclusive<u16>),
    AlongRow(RangeInclusive<Square>),
    /// `K5` may be a king on square 5, or a man in column k. So it is with any kind's letter.
    PieceOrColumn {
        prefix: Prefix,
        number: u16,
        is_capital: bool,
    },
    /// `k3-k5` may be kings on squares 3 to 5, or a part of column k.
    PiecesOrColumn {
        prefix: Prefix,
        numbers: RangeInclusive<u16>,
        is_capital: bool,
    },
}

/// Gives the letter that goes before a piece's square, if it has one.
pub(crate) type Letters<'a> = &'a dyn Fn(Piece) -> Option<char>;

/// This column's letter also marks a king.
const COLUMN_K: u8 = b'k' - b'a';

/// A prefix is a kind's letter, which may also be that of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prefix {
    pub kind: Kind,
    pub column: u8,
}

impl Prefix {
    pub const KING: Self = Self {
        kind: Kind::King,
        column: COLUMN_K,
    };

    /// Gives the letter in lower case.
    pub fn letter(self) -> char {
        char::from(b'a' + self.column)
    }

    /// Gives the square of its column in the row that has `number`.
    pub fn square(self, number: u16) -> Option<Square> {
        let row = u8::try_from(number).ok()?.checked_sub(1)?;
        Some(Square {
            row,
            column: self.column,
        })
    }
}

/// Holds one square of a list. Outside a setup, the piece is a man.
pub(crate) struct Placed<'a> {
    pub square: Square,
    pub piece: Piece,
    pub item: &'a ListItem,
}

impl<'a> Placed<'a> {
    pub fn written_at(&self) -> Option<&'a Span> {
        self.item.written_at.as_ref()
    }
}

impl Lists {
    /// These words can stand in any list.
    pub const WORDS: &[Word] = &[
        ("white", "White's squares follow"),
        ("black", "Black's squares follow"),
        ("rows", "whole rows, counted from the side's own edge"),
        Region::WORDS[0],
        Region::WORDS[1],
        Region::WORDS[2],
        Region::WORDS[3],
        Self::NOT,
        Region::WORDS[4],
        Region::WORDS[5],
    ];

    pub const NOT: Word = (
        "not",
        "before an item: takes its squares out of those before it",
    );

    /// Lists `pieces` square by square, in one order whatever order they come in.
    pub fn of(mut pieces: Vec<(Square, Piece)>) -> Self {
        pieces.sort_by_key(|&(square, piece)| (square, piece.side));
        pieces.dedup();
        let item = |(square, piece)| ListItem::new(piece, ListedSquares::One(square));
        Self {
            items: pieces.into_iter().map(item).collect(),
            ..Self::default()
        }
    }

    /// Lists the same squares one by one, each moved to where `image` puts it.
    pub fn mapped(&self, board: Board, image: impl Fn(Square) -> Square) -> Self {
        let mut pieces = Vec::new();
        for side in Side::BOTH {
            pieces.extend(
                self.squares(board, side)
                    .map(|it| (image(it), Piece::man(side))),
            );
        }
        Self::of(pieces)
    }

    fn items_of(&self, side: Side) -> impl Iterator<Item = &ListItem> {
        let is_own = move |item: &&ListItem| self.is_for_both || item.piece.side == side;
        self.items.iter().filter(is_own)
    }

    /// Lists every square with its piece. A square that a side names alone outranks its other
    /// items, and is there as often as it is named.
    pub fn placed(&self, board: Board) -> Vec<Placed<'_>> {
        let mut placed: Vec<Placed<'_>> = Vec::new();
        for item in &self.items {
            let is_meant = |side: &Side| self.is_for_both || item.piece.side == *side;
            for side in Side::BOTH.into_iter().filter(is_meant) {
                let covers = |square| self.covers(item, &board, side, square);
                let gives_way = |it: &Placed<'_>| item.is_excluded || !it.item.is_one_square();
                placed.retain(|it| !(it.piece.side == side && covers(it.square) && gives_way(it)));
                if item.is_excluded {
                    continue;
                }
                let squares: Vec<Square> = match item.squares {
                    ListedSquares::One(square) => vec![square],
                    _ => {
                        let own = placed.iter().filter(|it| it.piece.side == side);
                        let filled: HashSet<Square> = own.map(|it| it.square).collect();
                        let is_filled_now = |it: &Square| covers(*it) && !filled.contains(it);
                        board.squares().filter(is_filled_now).collect()
                    }
                };
                placed.extend(squares.into_iter().map(|square| Placed {
                    square,
                    piece: Piece { side, ..item.piece },
                    item,
                }));
            }
        }
        placed
    }

    /// Returns whether the list of `side` has `square`, which must be playable.
    pub fn has(&self, board: &Board, side: Side, square: Square) -> bool {
        let covers = |item: &&ListItem| self.covers(item, board, side, square);
        let deciding = self.items_of(side).filter(covers).last();
        deciding.is_some_and(|item| !item.is_excluded)
    }

    pub fn squares(&self, board: Board, side: Side) -> impl Iterator<Item = Square> {
        board
            .squares()
            .filter(move |&it| self.has(&board, side, it))
    }

    fn covers(&self, item: &ListItem, board: &Board, side: Side, square: Square) -> bool {
        match &item.squares {
            ListedSquares::One(listed) => *listed == square,
            // A square named alone may be off the board, where it has no row.
            ListedSquares::Rows(rows) => {
                board.contains(square) && rows.contains(&(board.advance(side, square) + 1))
            }
            ListedSquares::Rectangle([low, high]) => {
                (low.column..=high.column).contains(&square.column)
                    && (low.row..=high.row).contains(&square.row)
            }
            ListedSquares::Named(Region::All) => true,
            ListedSquares::Named(Region::Dark) => square.is_like_a1(),
            ListedSquares::Named(Region::Light) => !square.is_like_a1(),
            ListedSquares::Named(Region::Home) => self.homes[side as usize].contains(square),
            ListedSquares::Named(Region::EnemyHome) => {
                self.homes[side.opponent() as usize].contains(square)
            }
            ListedSquares::Named(Region::None) | ListedSquares::Unsettled(_) => false,
        }
    }

    /// Lists the squares that are named alone, each with the side that names it.
    pub fn named_alone(&self) -> HashSet<(Side, Square)> {
        let named = self.items.iter().filter_map(|item| match item.squares {
            ListedSquares::One(square) if !item.is_excluded => Some((item.piece.side, square)),
            _ => None,
        });
        named.collect()
    }

    /// Returns the list of `side` as a file would give it. Where order does not matter, single
    /// squares come last and are sorted.
    fn written_for(&self, side: Side, letter_of: Letters<'_>) -> String {
        let mut items: Vec<&ListItem> = self.items_of(side).collect();
        for run in items.chunk_by_mut(|one, next| one.is_excluded == next.is_excluded) {
            run.sort_by_key(|item| match item.squares {
                ListedSquares::One(square) => Some((square, item.piece.kind)),
                _ => None,
            });
        }
        let items: Vec<String> = items
            .into_iter()
            .map(|item| item.written(letter_of(item.piece)))
            .collect();
        items.join(", ")
    }

    /// Returns both lists as a file would give them.
    pub fn written(&self, letter_of: Letters<'_>) -> String {
        if self.items.is_empty() {
            return Region::None.word().to_owned();
        }
        if self.is_for_both {
            return self.written_for(Side::White, letter_of);
        }
        let lists = Side::BOTH.into_iter().filter_map(|side| {
            let items = self.written_for(side, letter_of);
            (!items.is_empty()).then(|| format!("{} {items}", side.word()))
        });
        lists.collect::<Vec<_>>().join(" ")
    }
}

impl ListItem {
    pub fn new(piece: Piece, squares: ListedSquares) -> Self {
        Self {
            piece,
            squares,
            is_excluded: false,
            written_at: None,
        }
    }

    fn written(&self, letter: Option<char>) -> String {
        let not = if self.is_excluded { "not " } else { "" };
        format!("{not}{}{}", String::from_iter(letter), self.squares)
    }

    pub fn is_one_square(&self) -> bool {
        matches!(self.squares, ListedSquares::One(_))
    }

    pub fn is_rows(&self) -> bool {
        matches!(self.squares, ListedSquares::Rows(_))
    }

    /// Returns whether its squares are those of a side's setup.
    pub fn is_home(&self) -> bool {
        matches!(
            self.squares,
            ListedSquares::Named(Region::Home | Region::EnemyHome)
        )
    }
}

impl fmt::Display for ListedSquares {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(square) => write!(out, "{square}"),
            Self::Rows(run) if run.start() == run.end() => {
                write!(out, "rows {}", run.start())
            }
            Self::Rows(run) => write!(out, "rows {}-{}", run.start(), run.end()),
            // Written upwards, a part of column k could be taken for kings.
            Self::Rectangle([low, high]) if [low.column, high.column] == [COLUMN_K; 2] => {
                write!(out, "{high}-{low}")
            }
            Self::Rectangle([low, high]) => write!(out, "{low}-{high}"),
            Self::Named(region) => out.write_str(region.word()),
            Self::Unsettled(_) => out.write_str(Region::None.word()),
        }
    }
}

impl fmt::Display for Lists {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written(&|_| None))
    }
}
