//! Reads lists of squares, such as `white rows 1-2, Kd4 black 1-19`.

use crate::{
    diagnostics::{Code, Diagnostic, nearest, quote},
    rules::{
        model::{
            Board, Choice, Kind, ListItem, ListedSquares, Lists, Piece, Prefix, Shorthand, Side,
            Square,
        },
        vocabulary::Values,
    },
    syntax::{Token, TokenKind},
};

impl Lists {
    /// Reads one list for both sides, or a list after each side's name. An error has `code`.
    /// `prefixes` holds the letters that each `Side` may put before a square.
    pub fn read(values: &mut Values<'_>, code: Code, prefixes: [&[Prefix]; 2]) -> Option<Self> {
        let Some(mut side) = values.take_choice::<Side>() else {
            let items =
                values.list(|values| ListItem::read(values, Side::White, code, prefixes[0]))?;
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
                let read_item = |values: &mut Values<'_>| {
                    ListItem::read(values, side, code, prefixes[side as usize])
                };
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
        let lists = Self::read(values, code, [&[Prefix::KING]; 2])?;
        if lists.items.is_empty() {
            values.expect(TokenKind::Word, "a square")?;
        }
        Some(lists)
    }
}

impl ListItem {
    /// Reads one item of the list of `side`. An error has `code`.
    pub(super) fn read(
        values: &mut Values<'_>,
        side: Side,
        code: Code,
        prefixes: &[Prefix],
    ) -> Option<Self> {
        let is_excluded = values.take_word(Lists::NOT.0);
        let start = values.peek();
        let (kind, squares) = if values.take_word("rows") || values.take_word("row") {
            let rows = values.range("a row", 1..=Board::MAX_SIZE.into())?;
            let rows = *rows.start() as u8..=*rows.end() as u8;
            (Kind::Man, ListedSquares::Rows(rows))
        } else if let Some(region) = values.take_choice() {
            (Kind::Man, ListedSquares::Named(region))
        } else {
            read_squares(values, side, code, prefixes)?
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
fn read_squares(
    values: &mut Values<'_>,
    side: Side,
    code: Code,
    prefixes: &[Prefix],
) -> Option<(Kind, ListedSquares)> {
    // The grammar takes the letter of `X5` for the sign of `8x5`.
    let times = values.take(TokenKind::Times);
    let word = read_token(values)?;
    let first = times.unwrap_or(word);
    // A word may hold the hyphen itself.
    let mut text = times.map_or(String::new(), |it| it.text.to_lowercase()) + &word.text;
    if values.take(TokenKind::Range).is_some() {
        text = format!("{text}-{}", read_token(values)?.text);
    }
    let ItemError { what, help } = match parse(
        &text,
        first.span.text().starts_with(char::is_uppercase),
        prefixes,
    ) {
        Ok(parsed) => return Some(parsed),
        Err(error) => error,
    };
    let span = first.span.to(&values.last_span());
    let words = || Lists::WORDS.iter().map(|&(word, _)| word);
    let is_word = !text.contains(|letter: char| letter.is_ascii_digit());
    let letter = span
        .text()
        .chars()
        .next()
        .filter(|it| it.is_ascii_uppercase() && code == Code::SetupSquare);
    if let Some(letter) = letter.filter(|_| parse_squares(&text[1..]).is_ok()) {
        let error = Diagnostic::error(
            code,
            format!("{side} has no kind of piece with the letter `{letter}`"),
        );
        let help = format!(
            "`K` is a king; a block such as `piece prince {{ letter {letter} }}` adds a kind"
        );
        return values.fail(
            error
                .at(&span, "not a square, or a piece on one")
                .help(help),
        );
    }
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
/// capital first.
fn parse(
    text: &str,
    is_capital: bool,
    prefixes: &[Prefix],
) -> Result<(Kind, ListedSquares), ItemError> {
    let of_men = parse_squares(text).map(|squares| (Kind::Man, squares));
    let Some(&prefix) = prefixes.iter().find(|it| text.starts_with(it.letter())) else {
        return of_men;
    };
    let (rest, second) = (&text[1..], format!("-{}", prefix.letter()));
    if let Ok(number) = rest.parse() {
        let either = Shorthand::PieceOrColumn {
            prefix,
            number,
            is_capital,
        };
        return Ok((Kind::Man, ListedSquares::Unsettled(either)));
    }
    if let Some((first, last)) = rest.split_once(&second)
        && let (Ok(first), Ok(last)) = (first.parse(), last.parse())
        && first < last
    {
        let numbers = first..=last;
        let either = Shorthand::PiecesOrColumn {
            prefix,
            numbers,
            is_capital,
        };
        return Ok((Kind::Man, ListedSquares::Unsettled(either)));
    }
    // The end of a range may have the letter again.
    let of_kind = parse_squares(rest).or_else(|_| parse_squares(&rest.replacen(&second, "-", 1)));
    of_men.or_else(|error| {
        of_kind
            .map(|squares| (prefix.kind, squares))
            .map_err(|_| error)
    })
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
