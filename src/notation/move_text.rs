//! Reads a move's text, as far as that can be done without a position.

use std::borrow::Cow;

use super::Numbering;
use crate::rules::{Manner, Square};

/// The limit leaves room for the longest capture on the largest board.
const MAX_MOVE_BYTES: usize = 2048;

/// Keyboards and word processors give these for the `~` of a huff or a bonus.
pub(super) const TILDES: [char; 4] = ['~', '˜', '∼', '～'];

/// Holds the squares that a move's text names.
#[derive(Clone, Debug)]
pub(crate) struct MoveText {
    pub from_column: u8,
    /// The short form `cd4` gives no row.
    pub from_row: Option<u8>,
    pub pauses: Vec<Square>,
    pub to: Square,
    /// Each mark comes with the index of its landing, among the pauses and then `to`.
    pub marks: Vec<(usize, StepMark)>,
    /// The sign is only a hint of what was meant: real records mix the signs.
    pub has_capture_sign: bool,
    /// A placing is written `@c3`, and starts where it ends.
    pub is_placing: bool,
    /// A huff is written before its move, as in `d4~22-18`.
    pub huffed: Option<Square>,
    /// A huff alone is written `d4~`, and has that square for both its ends.
    pub is_huff_alone: bool,
    /// A bonus is written after its capture, as in `c3xe3~a1`.
    pub bonus: Option<Square>,
}

/// A step mark follows a landing square, to tell apart two captures that land there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepMark {
    /// It is written `A` or `W`.
    By(Manner),
    /// It is written with a slash and the square of the piece that is jumped, as in `a1xc3/b2`.
    Over(Square),
}

impl StepMark {
    pub fn text(self, name: impl Fn(Square) -> String) -> String {
        match self {
            Self::By(Manner::Approaching) => "A".to_owned(),
            Self::By(Manner::Withdrawing) => "W".to_owned(),
            Self::By(Manner::Hopping) => String::new(),
            Self::Over(victim) => format!("/{}", name(victim)),
        }
    }
}

impl MoveText {
    /// Reads a move's squares. The error is a clause for a message.
    pub fn read(numbering: &Numbering, text: &str) -> Result<Self, String> {
        if text.len() > MAX_MOVE_BYTES {
            return Err("it is too long".to_owned());
        }
        let Some((before, after)) = text.split_once(TILDES) else {
            return Self::read_bare(numbering, text);
        };
        if after.contains(TILDES) {
            return Err("a move has only one `~`".to_owned());
        }
        let square = |text: &str| numbering.read(plain_text(without_marks(text)).trim());
        if !is_one_square(before) {
            let bonus = Some(square(after).map_err(|_| "a square must follow the `~` of a bonus")?);
            return Ok(Self {
                bonus,
                ..Self::read_bare(numbering, before)?
            });
        }
        let offender = square(before)?;
        let huffed = Some(offender);
        Ok(match without_marks(after).trim() {
            "" => Self {
                huffed,
                is_huff_alone: true,
                is_placing: false,
                ..Self::placing(offender)
            },
            rest => Self {
                huffed,
                ..Self::read_bare(numbering, rest)?
            },
        })
    }

    /// Gives the text without its huff or its bonus.
    pub fn bare(&self) -> Self {
        Self {
            huffed: None,
            bonus: None,
            ..self.clone()
        }
    }

    fn read_bare(numbering: &Numbering, text: &str) -> Result<Self, String> {
        let plain = plain_text(without_marks(text));
        if let Some(name) = plain.trim_start().strip_prefix('@') {
            return numbering.read(name.trim()).map(Self::placing);
        }
        let mut names = split_squares(&plain);
        let from_column =
            names.next_if(|name| name.len() == 1 && name.as_bytes()[0].is_ascii_lowercase());
        let mut first = None;
        let mut pauses = Vec::new();
        let mut last = None;
        let mut marks = Vec::new();
        while let Some(name) = names.next() {
            let mark = match name {
                _ if last.is_none() => None,
                "a" => Some(StepMark::By(Manner::Approaching)),
                "w" => Some(StepMark::By(Manner::Withdrawing)),
                "/" => Some(StepMark::Over(
                    numbering.read(names.next().unwrap_or(name))?,
                )),
                _ => None,
            };
            if let Some(mark) = mark {
                marks.push((pauses.len(), mark));
                continue;
            }
            let square = numbering.read(name)?;
            if first.is_none() && from_column.is_none() {
                first = Some(square);
            } else {
                pauses.extend(last.replace(square));
            }
        }
        let from_column = first
            .map(Square::column)
            .or(from_column.map(|letter| letter.as_bytes()[0] - b'a'));
        match (from_column, last) {
            (Some(from_column), Some(to)) => Ok(Self {
                from_column,
                from_row: first.map(Square::row),
                pauses,
                to,
                marks,
                has_capture_sign: text.contains(['x', 'X', ':', '×']),
                is_placing: false,
                huffed: None,
                is_huff_alone: false,
                bonus: None,
            }),
            _ => Err("a move names where it starts and where it ends".to_owned()),
        }
    }

    fn placing(to: Square) -> Self {
        Self {
            from_column: to.column,
            from_row: Some(to.row),
            pauses: Vec::new(),
            to,
            marks: Vec::new(),
            has_capture_sign: false,
            is_placing: true,
            huffed: None,
            is_huff_alone: false,
            bonus: None,
        }
    }

    /// Returns whether `text` would be a move on some board.
    pub fn is_well_formed(text: &str) -> bool {
        match text.split_once(TILDES) {
            Some((huffed, "")) => is_one_square(huffed),
            Some((huffed, rest)) if is_one_square(huffed) => Self::is_bare_well_formed(rest),
            Some((rest, bonus)) => Self::is_bare_well_formed(rest) && is_one_square(bonus),
            None => Self::is_bare_well_formed(text),
        }
    }

    fn is_bare_well_formed(text: &str) -> bool {
        let plain = plain_text(without_marks(
            &text[..text.floor_char_boundary(MAX_MOVE_BYTES)],
        ));

        if let Some(name) = plain.strip_prefix('@') {
            return is_square(name);
        }
        split_squares(&plain).all(is_square) && split_squares(&plain).count() > 1
    }

    /// Gives the same move, cut off after so many of its landings, of which there is at least one.
    pub fn first_steps(&self, steps: usize) -> Self {
        let mut cut = self.clone();
        cut.to = self.pauses.get(steps - 1).copied().unwrap_or(self.to);
        cut.pauses.truncate(steps - 1);
        cut.marks.retain(|&(index, _)| index < steps);
        cut.has_capture_sign = true;
        cut.bonus = None;
        cut
    }

    pub fn starts_on(&self, square: Square) -> bool {
        square.column == self.from_column && self.from_row.is_none_or(|row| row == square.row)
    }
}

fn is_square(name: &str) -> bool {
    name.parse::<u8>().is_ok() || Square::from_name(name).is_some()
}

fn is_one_square(text: &str) -> bool {
    is_square(plain_text(without_marks(text)).trim())
}

/// Returns what follows the crown mark that `text` starts with, as the `K` of `d6d8K` or the `=K`
/// of `7-2=K`. Like a capture's sign, it is only a hint.
pub(crate) fn after_crown_mark(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('=').unwrap_or(text);
    let rest = rest.strip_prefix(['K', 'k'])?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

/// Returns the move alone, with no crown mark or `!?` after it.
fn without_marks(text: &str) -> &str {
    let text = text.trim_end_matches(['!', '?', ' ']);
    let marks = text.rsplit(|letter: char| letter.is_ascii_digit()).next();
    match marks.filter(|&marks| after_crown_mark(marks) == Some("")) {
        Some(marks) => &text[..text.len() - marks.len()],
        None => text,
    }
}

/// Makes a letter plain: lower case, Latin for its Cyrillic twin, and a space for every sign.
pub(crate) fn plain_letter(letter: char) -> char {
    match letter {
        '-' | 'x' | 'X' | ':' | '×' | '‐'..='—' | '−' | 'х' | 'Х' | '\t' | '\n' | '\u{a0}' => {
            ' '
        }
        'а' | 'А' => 'a',
        'В' => 'b',
        'с' | 'С' => 'c',
        'е' | 'Е' => 'e',
        'Н' => 'h',
        _ => letter.to_ascii_lowercase(),
    }
}

/// Makes every letter plain. Lower-case ASCII, which nearly every move is, needs no copy.
fn plain_text(text: &str) -> Cow<'_, str> {
    let is_plain = text
        .bytes()
        .all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if is_plain {
        Cow::Borrowed(text)
    } else {
        text.chars().map(plain_letter).collect()
    }
}

/// Splits at signs, around a slash and before each letter, so `c3d4` and `cd4` come apart, and cuts a lone `3228`
/// into pairs.
fn split_squares(plain: &str) -> std::iter::Peekable<impl Iterator<Item = &str>> {
    let is_pairs_of_digits = plain.len() >= 4
        && plain.len().is_multiple_of(2)
        && plain.bytes().all(|byte| byte.is_ascii_digit());
    let is_sign = |byte: u8| byte.is_ascii() && plain_letter(byte.into()) == ' ';
    let mut rest = plain;
    let next = move || {
        rest = &rest[rest.bytes().position(|byte| !is_sign(byte))?..];
        let more = rest.as_bytes()[1..]
            .iter()
            .take_while(|&&byte| !is_sign(byte) && !byte.is_ascii_lowercase() && byte != b'/');
        let name;
        (name, rest) = rest.split_at(if is_pairs_of_digits {
            2
        } else if rest.starts_with('/') {
            1
        } else {
            1 + more.count()
        });
        Some(name)
    };
    std::iter::from_fn(next).peekable()
}

/// Lists the moves of a line such as `1. c3-d4 f6-e5, 2. d4xf6`, without numbers and commas.
pub(crate) fn move_words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|letter: char| letter.is_whitespace() || letter == ',');
    let without_number = |word| match str::rsplit_once(word, '.') {
        Some((number, rest))
            if number
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'.') =>
        {
            rest
        }
        _ => word,
    };
    words.map(without_number).filter(|word| !word.is_empty())
}
