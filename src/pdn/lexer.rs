//! Splits PDN's move text into words. It knows no variant: whether a square exists is checked
//! later.

use super::tag;
use crate::{
    Variant,
    notation::{after_crown_mark, plain_letter},
};

const RESULTS: [&str; 7] = ["1-0", "0-1", "2-0", "0-2", "1-1", "0-0", "1/2-1/2"];
const HALF: &str = "1/2";
/// Each pair is one side's score as it may be typed, and as it is spelt.
const SCORES: [(&str, &str); 7] = [
    ("1/2", HALF),
    ("0.5", HALF),
    ("0,5", HALF),
    ("½", HALF),
    ("0", "0"),
    ("1", "1"),
    ("2", "2"),
];
pub(super) const DOTS: [char; 2] = ['.', '…'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Move,
    /// Digits such as `3228` are a move only where one is due.
    Digits,
    MoveNumber,
    Mark,
    Result,
    Star,
    /// A comment stands in braces.
    Comment,
    UnclosedComment,
    /// The token is only the `%` or `;`, since either may turn out to be a plain sign.
    LineComment,
    Setup,
    Open,
    Close,
    /// A bracket is a tag, or prose in square brackets.
    Bracket,
    /// A gap is dots or a dash in place of a move.
    Gap,
    Stray,
}

/// The move forms are the kinds of text that are taken for a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum MoveForms {
    /// These are PDN's own. In a game of draughts, the `A` of `d4xf6A` points to a footnote.
    #[default]
    Standard,
    /// These add placings such as `@c3`, the marks of `c3xd3A` and `a1xc3/b2`, and the `~` of a huff or
    /// a bonus.
    All,
}

impl MoveForms {
    pub fn of(variant: &Variant) -> Self {
        let rules = variant.rules_of_play();
        match rules.has_hand()
            || rules.has_removals()
            || rules.takes_by_steps()
            || rules.board.is_drawn()
        {
            true => Self::All,
            false => Self::Standard,
        }
    }
}

impl Token {
    pub fn starts_game(self) -> bool {
        matches!(
            self,
            Self::Bracket | Self::Move | Self::Digits | Self::MoveNumber | Self::Setup
        )
    }
}

pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = Token> {
    std::iter::from_fn(move || {
        let rest = Some(skip_space(text)).filter(|rest| !rest.is_empty())?;
        let (token, length) = next(rest, MoveForms::All);
        text = &rest[if token == Token::LineComment {
            line_length(rest)
        } else {
            length
        }..];
        Some(token)
    })
}

pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, ',' | '\u{feff}')
}

/// Passes over white space, and over `\r` and `\n` that are spelt with a backslash, as in text
/// copied out of a program's strings.
pub(super) fn skip_space(mut text: &str) -> &str {
    loop {
        // Nearly every gap is plain spaces before a digit or a letter.
        text = text.trim_ascii_start();
        if text
            .as_bytes()
            .first()
            .is_some_and(u8::is_ascii_alphanumeric)
        {
            return text;
        }
        text = text.trim_start_matches(is_space);
        let after = text
            .strip_prefix('\\')
            .and_then(|escape| escape.strip_prefix(['r', 'n']));
        match after.filter(|rest| {
            !rest.starts_with(char::is_alphabetic)
                || lettered_move(rest, MoveForms::Standard).is_some()
        }) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// Counts the line ends in what `skip_space` has passed over. A spelt one that a real one follows
/// is not counted twice.
pub(super) fn line_ends(space: &str) -> usize {
    space
        .matches('\n')
        .count()
        .max(space.matches("\\n").count())
}

pub(super) fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// Reads the token that `text` starts with, and gives it with its length. `text` is not empty, and
/// does not start with a space.
pub(super) fn next(text: &str, forms: MoveForms) -> (Token, usize) {
    if forms == MoveForms::Standard {
        return next_bare(text, forms);
    }
    if let Some(rest) = after_square_name(text).and_then(|rest| rest.strip_prefix('~')) {
        // With no move after it, a huff has taken the last piece.
        let bare = Some(rest).filter(|it| !it.is_empty() && !it.starts_with(is_space));
        let bare = bare
            .map(|it| next_bare(it, forms))
            .filter(|&(token, _)| token == Token::Move);
        return (
            Token::Move,
            text.len() - rest.len() + bare.map_or(0, |(_, length)| length),
        );
    }
    let (token, length) = next_bare(text, forms);
    let bonus = text[length..].strip_prefix('~').and_then(after_square_name);
    match bonus.filter(|_| token == Token::Move) {
        Some(rest) => (token, text.len() - rest.len()),
        None => (token, length),
    }
}

/// Gives what follows the name or the number of a square, if `text` starts with one.
fn after_square_name(text: &str) -> Option<&str> {
    let row = text
        .strip_prefix(|letter| ('a'..='p').contains(&plain_letter(letter)))
        .unwrap_or(text);
    (1..=3).contains(&digits(row)).then(|| &row[digits(row)..])
}

/// Does as `next` does, and takes no huff or bonus for a part of a move.
fn next_bare(text: &str, forms: MoveForms) -> (Token, usize) {
    let run =
        |is_part: fn(char) -> bool| text.find(|letter| !is_part(letter)).unwrap_or(text.len());
    let found = match text.as_bytes()[0] {
        b'0'..=b'9' => number(text, forms),
        b'{' => Some(comment(text)),
        b'%' | b';' => Some((Token::LineComment, 1)),
        b'[' => Some((Token::Bracket, 1)),
        b'(' => Some(bracketed_mark(text).map_or((Token::Open, 1), |length| (Token::Mark, length))),
        b')' => Some((Token::Close, 1)),
        b'*' => Some((Token::Star, 1)),
        b'!' | b'?' => Some((Token::Mark, run(|letter| matches!(letter, '!' | '?')))),
        b'$' => Some((Token::Mark, 1 + digits(&text[1..]))).filter(|&(_, length)| length > 1),
        b'/' => setup(text),
        b'@' if forms == MoveForms::All => placing(text),
        _ if text.starts_with(DOTS) => Some((Token::Gap, run(|letter| DOTS.contains(&letter)))),
        _ => result(text).or_else(|| lettered_move(text, forms)),
    };
    found.unwrap_or_else(|| {
        let first = text.ceil_char_boundary(1);
        let length = text[first..]
            .find(|letter| is_space(letter) || "(){[".contains(letter))
            .map_or(text.len(), |end| first + end);
        (
            if text[..length].chars().all(|letter| "-–—".contains(letter)) {
                Token::Gap
            } else {
                Token::Stray
            },
            length,
        )
    })
}

/// Says whether `text` is two or three digits, which may be a move with no sign that has a square
/// below 10.
pub(super) fn is_short_digits(text: &str) -> bool {
    (2..=3).contains(&text.len()) && digits(text) == text.len()
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn bracketed_mark(text: &str) -> Option<usize> {
    let marks = text[1..]
        .bytes()
        .take_while(|byte| b"!?".contains(byte))
        .count();
    (marks > 0 && text[1 + marks..].starts_with(')')).then_some(marks + 2)
}

/// Reads a comment. One whose brace is missing must not swallow the games after it.
fn comment(text: &str) -> (Token, usize) {
    let close = text.find('}');
    let inside = &text[..close.unwrap_or(text.len())];
    match (tag::next_line_of_tags(inside), close) {
        (Some(tags), _) if close.is_none() || inside[tags..].contains('{') => {
            (Token::UnclosedComment, tags)
        }
        (_, Some(close)) => (Token::Comment, close + 1),
        (_, None) => (Token::UnclosedComment, text.len()),
    }
}

fn setup(text: &str) -> Option<(Token, usize)> {
    let rest = text[1..].trim_start_matches(' ').strip_prefix("FEN")?;
    // A slash between the quotes is a column's.
    let quoted = rest
        .trim_start_matches(' ')
        .strip_prefix('"')
        .and_then(|fen| {
            let close = fen
                .find(['"', '\n'])
                .filter(|&end| fen[end..].starts_with('"'))?;
            Some(rest.len() - fen.len() + close)
        });
    let start = quoted.unwrap_or(0);
    let end = rest[start..]
        .find(['/', '\n'])
        .map(|end| start + end)
        .filter(|&end| rest[end..].starts_with('/'))?;
    Some((Token::Setup, text.len() - rest.len() + end + 1))
}

fn number(text: &str, forms: MoveForms) -> Option<(Token, usize)> {
    let after = &text[digits(text)..];
    let move_number = || {
        after.starts_with(DOTS).then(|| {
            (
                Token::MoveNumber,
                text.len() - after.trim_start_matches(DOTS).len(),
            )
        })
    };
    let is_whole_word =
        after.is_empty() || after.starts_with(|next| is_space(next) || "!?*(){\\".contains(next));
    let is_pairs = digits(text) >= 4 && digits(text).is_multiple_of(2) && is_whole_word;
    // No result starts with two digits.
    let result = if digits(text) == 1 {
        result(text)
    } else {
        None
    };
    result
        .or_else(move_number)
        .or_else(|| numeric_move(text, forms))
        .or(is_pairs.then_some((Token::Digits, digits(text))))
}

/// Gives the result that `text` starts with, as PDN spells it, and what follows. `1-1` is one, but
/// `1-18` and `1-1x12` are not.
pub(super) fn read_result(text: &str) -> Option<(&'static str, &str)> {
    fn score(text: &str) -> Option<(&'static str, &str)> {
        SCORES
            .iter()
            .find_map(|&(typed, score)| Some((score, text.strip_prefix(typed)?)))
    }
    let (first, rest) = score(text)?;
    let second = rest
        .trim_start_matches(' ')
        .strip_prefix(['-', '–', ':'])
        .and_then(|rest| score(rest.trim_start_matches(' ')));
    let (second, rest) = second.or((first == HALF).then_some((HALF, rest)))?;
    let goes_on = digits(after_sign(rest).unwrap_or(rest)) > 0;
    RESULTS
        .into_iter()
        .find(|result| !goes_on && result.split_once('-') == Some((first, second)))
        .map(|result| (result, rest))
}

fn result(text: &str) -> Option<(Token, usize)> {
    read_result(text).map(|(_, rest)| (Token::Result, text.len() - rest.len()))
}

/// Gives what follows the sign that `text` starts with.
fn after_sign(text: &str) -> Option<&str> {
    text.strip_prefix(|letter: char| !letter.is_whitespace() && plain_letter(letter) == ' ')
}

/// Reads a move by numbers, which tables pad to two places, as in `1- 7`.
fn numeric_move(text: &str, forms: MoveForms) -> Option<(Token, usize)> {
    fn after_square(text: &str) -> Option<&str> {
        let length = digits(text);
        (1..=3).contains(&length).then(|| &text[length..])
    }
    fn after_step(text: &str) -> Option<&str> {
        let square = after_sign(text)?;
        // After a space, a number with a dot is the next move's.
        after_square(square).or_else(|| {
            after_square(square.trim_start_matches([' ', '\n']))
                .filter(|rest| !rest.starts_with('.'))
        })
    }
    let has_marks = forms == MoveForms::All && after_square(text)?.starts_with(['x', ':']);
    let after_mark = |text| match has_marks {
        true => after_victim_mark(text, after_square),
        false => text,
    };
    let mut rest = after_mark(after_step(after_square(text)?.trim_start_matches(' '))?);
    while let Some(further) = after_step(rest) {
        rest = after_mark(further);
    }
    Some(move_before(text, rest))
}

/// Reads `@c3` or `@13`.
fn placing(text: &str) -> Option<(Token, usize)> {
    let rest =
        after_square_name(&text[1..]).filter(|rest| !rest.starts_with(char::is_alphanumeric))?;
    Some((Token::Move, text.len() - rest.len()))
}

/// Reads `c3-d4`, `c3d4`, or the short `cd4`.
fn lettered_move(text: &str, forms: MoveForms) -> Option<(Token, usize)> {
    fn after_column(text: &str) -> Option<&str> {
        text.strip_prefix(|letter| ('a'..='p').contains(&plain_letter(letter)))
    }
    fn after_square(text: &str) -> Option<&str> {
        let row = after_column(text)?;
        (1..=2).contains(&digits(row)).then(|| &row[digits(row)..])
    }
    fn after_step(text: &str) -> Option<&str> {
        after_square(after_sign(text).map_or(text, |square| square.trim_start_matches(' ')))
    }
    let start = after_square(text).or_else(|| after_column(text))?;
    let spaced = || {
        after_sign(start.trim_start_matches(' '))
            .and_then(|_| after_step(start.trim_start_matches(' ')))
    };
    let has_marks = forms == MoveForms::All && start.starts_with(['x', ':']);
    let after_mark = |text| match after_manner_mark(text) {
        _ if !has_marks => text,
        Some(rest) => rest,
        None => after_victim_mark(text, after_square),
    };
    let mut rest = after_mark(after_step(start).or_else(spaced)?);
    while let Some(further) = after_step(rest) {
        rest = after_mark(further);
    }
    Some(move_before(text, rest))
}

/// Gives what follows the `A` of an approach or the `W` of a withdrawal, if `text` starts with one.
fn after_manner_mark(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['A', 'W'])?;
    (!rest.starts_with(|next: char| next.is_alphanumeric() && next != 'x')).then_some(rest)
}

/// Passes over a slash and the square of a piece that is taken, if `text` starts with those.
fn after_victim_mark(text: &str, after_square: fn(&str) -> Option<&str>) -> &str {
    text.strip_prefix('/')
        .and_then(after_square)
        .unwrap_or(text)
}

/// Gives the move that `text` starts with, whose last square `rest` follows.
fn move_before(text: &str, rest: &str) -> (Token, usize) {
    let rest = after_crown_mark(rest).unwrap_or(rest);
    (Token::Move, text.len() - rest.len())
}
