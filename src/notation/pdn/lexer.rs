//! The words of PDN's move text. It knows no variant: whether a square exists is judged later.

use super::tag;
use crate::notation::move_text::plain_letter;

const RESULTS: [&str; 7] = ["1-0", "0-1", "2-0", "0-2", "1-1", "0-0", "½-½"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Move,
    MoveNumber,
    Mark,
    Result,
    Star,
    /// In braces.
    Comment,
    UnclosedComment,
    LineComment,
    Setup,
    Open,
    Close,
    /// A tag, or prose in square brackets.
    Bracket,
    /// Dots or a dash in place of a move.
    Gap,
    Stray,
}

pub(super) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, ',' | '\u{feff}')
}

/// The token that `text` starts with, and its length. `text` is not empty, and does not start with a space.
pub(super) fn next(text: &str) -> (Token, usize) {
    let run = |is_part: fn(char) -> bool| text.find(|letter| !is_part(letter)).unwrap_or(text.len());
    let found = match text.as_bytes()[0] {
        b'0'..=b'9' => number(text),
        b'{' => Some(comment(text)),
        b'%' | b';' => Some((Token::LineComment, run(|letter| letter != '\n'))),
        b'[' => Some((Token::Bracket, 1)),
        b'(' => Some(bracketed_mark(text).map_or((Token::Open, 1), |length| (Token::Mark, length))),
        b')' => Some((Token::Close, 1)),
        b'*' => Some((Token::Star, 1)),
        b'!' | b'?' => Some((Token::Mark, run(|letter| matches!(letter, '!' | '?')))),
        b'$' => Some((Token::Mark, 1 + digits(&text[1..]))).filter(|&(_, length)| length > 1),
        b'/' => setup(text),
        _ if text.starts_with(['.', '…']) => Some((Token::Gap, run(|letter| matches!(letter, '.' | '…')))),
        _ => result(text).or_else(|| lettered_move(text)),
    };
    found.unwrap_or_else(|| {
        let first = text.ceil_char_boundary(1);
        let length = text[first..]
            .find(|letter| is_space(letter) || "(){[".contains(letter))
            .map_or(text.len(), |end| first + end);
        (if text[..length].chars().all(|letter| "-–—".contains(letter)) { Token::Gap } else { Token::Stray }, length)
    })
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn bracketed_mark(text: &str) -> Option<usize> {
    let marks = text[1..].bytes().take_while(|byte| b"!?".contains(byte)).count();
    (marks > 0 && text[1 + marks..].starts_with(')')).then_some(marks + 2)
}

/// A comment whose brace is missing must not swallow the games after it.
fn comment(text: &str) -> (Token, usize) {
    let close = text.find('}');
    let inside = &text[..close.unwrap_or(text.len())];
    match (tag::next_line_of_tags(inside), close) {
        (Some(tags), _) if close.is_none() || inside[tags..].contains('{') => (Token::UnclosedComment, tags),
        (_, Some(close)) => (Token::Comment, close + 1),
        (_, None) => (Token::UnclosedComment, text.len()),
    }
}

fn setup(text: &str) -> Option<(Token, usize)> {
    let rest = text[1..].trim_start_matches(' ').strip_prefix("FEN")?;
    let end = rest.find(['/', '\n']).filter(|&end| rest[end..].starts_with('/'))?;
    Some((Token::Setup, text.len() - rest.len() + end + 1))
}

fn number(text: &str) -> Option<(Token, usize)> {
    let length = digits(text);
    if text[length..].starts_with(['.', '…']) {
        return Some((Token::MoveNumber, text.len() - text[length..].trim_start_matches(['.', '…']).len()));
    }
    result(text).or_else(|| numeric_move(text))
}

/// `1-1` is a result, but `1-18` and `1-1x12` are not.
fn result(text: &str) -> Option<(Token, usize)> {
    if !text.starts_with(['0', '1', '2', '½']) || text.as_bytes().get(1).is_some_and(u8::is_ascii_digit) {
        return None;
    }
    let length =
        text.find(|letter: char| !(letter.is_ascii_digit() || "-–:/½x".contains(letter))).unwrap_or(text.len());
    let word = text[..length].replace([':', '–'], "-");
    (RESULTS.contains(&word.as_str()) || ["1/2-1/2", "1/2"].contains(&word.as_str())).then_some((Token::Result, length))
}

/// What follows the sign that `text` starts with.
fn after_sign(text: &str) -> Option<&str> {
    text.strip_prefix(|letter: char| !letter.is_whitespace() && plain_letter(letter) == ' ')
}

/// Tables pad squares to two places, as in `1- 7`.
fn numeric_move(text: &str) -> Option<(Token, usize)> {
    fn after_square(text: &str) -> Option<&str> {
        let length = digits(text);
        (1..=3).contains(&length).then(|| &text[length..])
    }
    fn after_step(text: &str) -> Option<&str> {
        let square = after_sign(text)?;
        // After a space, a number with a dot is the next move's.
        after_square(square)
            .or_else(|| after_square(square.trim_start_matches([' ', '\n'])).filter(|rest| !rest.starts_with('.')))
    }
    let mut rest = after_step(after_square(text)?.trim_start_matches(' '))?;
    while let Some(further) = after_step(rest) {
        rest = further;
    }
    Some((Token::Move, text.len() - rest.len()))
}

/// `c3-d4`, `c3d4`, or the short `cd4`.
fn lettered_move(text: &str) -> Option<(Token, usize)> {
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
    let spaced = || after_sign(start.trim_start_matches(' ')).and_then(|_| after_step(start.trim_start_matches(' ')));
    let mut rest = after_step(start).or_else(spaced)?;
    while let Some(further) = after_step(rest) {
        rest = further;
    }
    Some((Token::Move, text.len() - rest.len()))
}

/// Whether a move written so would be taken for a result.
pub(super) fn is_result(text: &str) -> bool {
    result(text).is_some()
}
