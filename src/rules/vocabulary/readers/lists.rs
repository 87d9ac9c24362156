//! Reads lists of squares, such as `white rows 1-2, Kd4 black 1-19`.

use crate::{
    diagnostics::{Code, Diagnostic, nearest, quote},
    rules::{
        model::{
            Board, Choice, Kind, ListItem, ListedSquares, Lists, Piece, Shorthand, Side, Square,
        },
        vocabulary::Values,
    },
    syntax::{Token, TokenKind},
};

impl Lists {
    /// Reads one list for both sides, or a list after each side's name. An error has `code`.
    pub fn read(values: &mut Values<'_>, code: Code) -> Option<Self> {
        let Some(mut side) = values.take_choice::<Side>() else {
            let items = values.list(|values| ListItem::read(values, Side::White, code))?;
            return Some(Self {
                items,
                is_for_both: true,
                ..Self::default()
            });
        };
        let mut items = Vec::new();
        loop {
            values.take(TokenKind::Assign);
            let starts_other_side = |values: &Values<'_>| {
                values
                    .peek()
                    .is_some_and(|it| it.is_word(side.opponent().word()))
            };
            if values.peek().is_some() && !starts_other_side(values) {
                let read_item = |values: &mut Values<'_>| ListItem::read(values, side, code);
                items.extend(values.list_until(starts_other_side, read_item)?);
            }
            side = side.opponent();
            if !values.take_word(side.word()) {
                return Some(Self {
                    items,
                    ..Self::default()
                });
            }
        }
    }

    /// Says whether `word` is a square or a word of a list, or is a slip for one.
    pub fn could_start_with(word: &Token) -> bool {
        let words = Self::WORDS.iter().map(|&(word, _)| word);
        word.text.contains(|it: char| it.is_ascii_digit()) || nearest(&word.text, words).is_some()
    }

    /// Does as `read` does, and refuses a side's name with nothing after it.
    pub fn read_some(values: &mut Values<'_>, code: Code) -> Option<Self> {
        let lists = Self::read(values, code)?;
        if lists.items.is_empty() {
            values.expect(TokenKind::Word, "a square")?;
        }
        Some(lists)
    }
}

impl ListItem {
    /// Reads one item of the list of `side`. An error has `code`.
    pub(super) fn read(values: &mut Values<'_>, side: Side, code: Code) -> Option<Self> {
        let is_excluded = values.take_word(Lists::NOT.0);
        let start = values.peek();
        let (kind, squares) = if values.take_word("rows") || values.take_word("row") {
            let rows = values.range("a row", 1..=Board::MAX_SIZE.into())?;
            let rows = *rows.start() as u8..=*rows.end() as u8;
            (Kind::Man, ListedSquares::Rows(rows))
        } else if let Some(region) = values.take_choice() {
            (Kind::Man, ListedSquares::Named(region))
        } else {
            read_squares(values, code)?
        };
        if let Some(slash) = values.peek().filter(|next| next.text == "/") {
            let error = Diagnostic::error(code, "a list of squares cannot hold a column")
                .at(&slash.span, "only a FEN has this")
                .help("pieces start alone; to play from columns, give a position as a FEN");
            return values.fail(error);
        }
        Some(Self {
            piece: Piece { side, kind },
            squares,
            is_excluded,
            written_at: Some(start?.span.to(&values.last_span())),
        })
    }
}

/// Reads a square, a range of numbers or a rectangle.
fn read_squares(values: &mut Values<'_>, code: Code) -> Option<(Kind, ListedSquares)> {
    let first = read_token(values)?;
    // A word may hold the hyphen itself.
    let mut text = first.text.clone();
    if values.take(TokenKind::Range).is_some() {
        text = format!("{text}-{}", read_token(values)?.text);
    }
    let ItemError { what, help } = match parse(&text, first.span.text().starts_with('K')) {
        Ok(parsed) => return Some(parsed),
        Err(error) => error,
    };
    let span = first.span.to(&values.last_span());
    let words = || Lists::WORDS.iter().map(|&(word, _)| word);
    let is_word = !text.contains(|letter: char| letter.is_ascii_digit());
    let what = if is_word { NOT_A_SQUARE.what } else { what };
    let error = Diagnostic::error(code, format!("{} is {what}", quote(span.text())));
    let error = error.at(&span, what);
    values.fail(match nearest(&text, words()) {
        Some(word) if word == text => error.help(format!("`{word}` cannot stand here")),
        Some(word) if is_word => error.suggest(&span, word),
        _ if is_word => error.help(NOT_A_SQUARE.help),
        _ => error.help(help),
    })
}

fn read_token<'a>(values: &mut Values<'a>) -> Option<&'a Token> {
    values
        .take(TokenKind::Number)
        .or_else(|| values.expect(TokenKind::Word, "a square"))
}

struct ItemError {
    what: &'static str,
    help: &'static str,
}

const NOT_A_SQUARE: ItemError = ItemError {
    what: "not a square",
    help: "write a name such as `c3` or a number such as `31`, with `K` before a king's; or \
           `31-50`, `a1-d3`, `rows 1-3` or `all` for many",
};
const NOT_A_RANGE: ItemError = ItemError {
    what: "not a range of squares",
    help: "write rising numbers, as in `31-50`, or two corners of a rectangle, as in `a1-d3`",
};

/// Parses one item. `text` is in lower case, and `is_capital` says whether it was typed with a
/// capital K first.
fn parse(text: &str, is_capital: bool) -> Result<(Kind, ListedSquares), ItemError> {
    let after_k = text.strip_prefix('k');
    if let Some(number) = after_k.and_then(|digits| digits.parse().ok()) {
        let either = Shorthand::KingOrColumnK { number, is_capital };
        return Ok((Kind::Man, ListedSquares::Unsettled(either)));
    }
    if let Some((first, last)) = after_k.and_then(|rest| rest.split_once("-k"))
        && let (Ok(first), Ok(last)) = (first.parse(), last.parse())
        && first < last
    {
        let numbers = first..=last;
        let either = Shorthand::KingsOrColumnK {
            numbers,
            is_capital,
        };
        return Ok((Kind::Man, ListedSquares::Unsettled(either)));
    }
    // The end of a range of kings may have its own K.
    let of_king = after_k.and_then(|rest| {
        parse_squares(rest)
            .or_else(|_| parse_squares(&rest.replacen("-k", "-", 1)))
            .ok()
    });
    match parse_squares(text) {
        Ok(squares) => Ok((Kind::Man, squares)),
        Err(error) => of_king.map(|it| (Kind::King, it)).ok_or(error),
    }
}

fn parse_squares(text: &str) -> Result<ListedSquares, ItemError> {
    let Some((first, last)) = text.split_once('-') else {
        let number = text.parse().ok().map(|it| Shorthand::Numbers(it..=it));
        let square = Square::from_name(text).map(ListedSquares::One);
        return number
            .map(ListedSquares::Unsettled)
            .or(square)
            .ok_or(NOT_A_SQUARE);
    };
    let numbers = first.parse().ok().zip(last.parse().ok());
    let numbers = numbers
        .filter(|(first, last)| first <= last)
        .map(|(first, last)| Shorthand::Numbers(first..=last));
    let corners = Square::from_name(first).zip(Square::from_name(last));
    let rectangle = corners.map(|(first, last)| match first.corners_with(last) {
        [low, high] if low.row == high.row => {
            ListedSquares::Unsettled(Shorthand::AlongRow(low..=high))
        }
        corners => ListedSquares::Rectangle(corners),
    });
    numbers
        .map(ListedSquares::Unsettled)
        .or(rectangle)
        .ok_or(NOT_A_RANGE)
}
