//! Reads lists of squares, such as `white rows 1-2, Kd4 black 1-19`.

use crate::{
    diagnostics::{Code, Diagnostic, quote},
    rules::{
        model::{
            Board, Choice, Kind, ListItem, ListedSquares, Lists, Piece, Shorthand, Side, Square,
        },
        vocabulary::Values,
    },
    syntax::{Token, TokenKind},
};

impl Lists {
    /// Reads what follows the name of `side`, the other side's list too. An error has `code`.
    pub fn read(values: &mut Values<'_>, mut side: Side, code: Code) -> Option<Self> {
        let mut items = Vec::new();
        loop {
            values.take(TokenKind::Assign);
            let starts_other_side = |values: &Values<'_>| {
                values
                    .peek()
                    .is_some_and(|it| it.is_word(side.opponent().word()))
            };
            if values.peek().is_some() && !starts_other_side(values) {
                let read_item = |values: &mut Values<'_>| read_item(values, side, code);
                items.extend(values.list_until(starts_other_side, read_item)?);
            }
            side = side.opponent();
            if !values.take_word(side.word()) {
                return Some(Self { items });
            }
        }
    }
}

fn read_item(values: &mut Values<'_>, side: Side, code: Code) -> Option<ListItem> {
    let first = read_token(values)?;
    let (kind, squares) = if first.is_word("rows") || first.is_word("row") {
        let rows = values.range("a row", 1..=Board::MAX_SIZE.into())?;
        (
            Kind::Man,
            ListedSquares::Rows(*rows.start() as u8..=*rows.end() as u8),
        )
    } else {
        // A word may hold the hyphen itself.
        let mut text = first.text.clone();
        if values.take(TokenKind::Range).is_some() {
            text = format!("{text}-{}", read_token(values)?.text);
        }
        match parse(&text, first.span.text().starts_with('K')) {
            Ok(parsed) => parsed,
            Err(ItemError { what, help }) => {
                let span = first.span.to(&values.last_span());
                let error = Diagnostic::error(code, format!("{} is {what}", quote(span.text())));
                return values.fail(error.at(&span, what).help(help));
            }
        }
    };
    if let Some(slash) = values.peek().filter(|next| next.text == "/") {
        let error = Diagnostic::error(code, "a list of squares cannot hold a column")
            .at(&slash.span, "only a FEN has this")
            .help("pieces start alone; to play from columns, give a position as a FEN");
        return values.fail(error);
    }
    Some(ListItem {
        piece: Piece { side, kind },
        squares,
        written_at: Some(first.span.to(&values.last_span())),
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
           `31-50`, `a1-h1` or `rows 1-3` for many",
};
const NOT_A_RANGE: ItemError = ItemError {
    what: "not a range of squares",
    help: "write rising numbers, as in `31-50`, or squares along one row, as in `a1-h1`",
};

/// Parses one item. `text` is in lower case, and `is_capital` says whether it was typed with a
/// capital K first.
fn parse(text: &str, is_capital: bool) -> Result<(Kind, ListedSquares), ItemError> {
    let after_k = text.strip_prefix('k');
    if let Some(number) = after_k.and_then(|digits| digits.parse().ok()) {
        let either = Shorthand::KingOrColumnK { number, is_capital };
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
    let along_row = Square::from_name(first)
        .zip(Square::from_name(last))
        .filter(|(first, last)| first.row == last.row && first <= last)
        .map(|(first, last)| Shorthand::AlongRow(first..=last));
    numbers
        .or(along_row)
        .map(ListedSquares::Unsettled)
        .ok_or(NOT_A_RANGE)
}
