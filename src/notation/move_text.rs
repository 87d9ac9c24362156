//! Reading a move, and finding the legal move that it means.

use std::borrow::Cow;

use crate::{
    Move, Position, Square, Variant,
    game::AnyPly,
    movegen::{Distinction, Route, RouteQuery},
    table::Bitboard,
    text::{Code, Diagnostic, Result, grouped, or_list, quote},
};

/// Room for the longest capture on the largest board.
const MAX_MOVE_BYTES: usize = 2048;
const MAX_MOVES_LISTED: usize = 40;

/// The squares that a move's text names.
#[derive(Clone, Debug)]
pub(crate) struct MoveText {
    pub from_column: u8,
    /// The short form `cd4` gives no row.
    pub from_row: Option<u8>,
    pub pauses: Vec<Square>,
    pub to: Square,
    /// Only a hint of what was meant: real records mix the signs.
    pub has_capture_sign: bool,
}

/// Why text that names squares is no one move.
#[derive(Debug)]
pub(crate) enum Misfit {
    Illegal,
    Ambiguous(Vec<AnyPly>),
}

impl MoveText {
    /// The fault is a clause for a message.
    pub fn read(variant: &Variant, text: &str) -> Result<Self, String> {
        if text.len() > MAX_MOVE_BYTES {
            return Err("it is too long".to_owned());
        }
        let plain = plain_text(text.trim_end_matches(['!', '?', ' ']));
        let mut names = split_squares(&plain);
        let from_column = names.next_if(|name| name.len() == 1 && name.as_bytes()[0].is_ascii_lowercase());
        let (mut first, mut pauses, mut last) = (None, Vec::new(), None);
        for name in names {
            let square = variant.read_square(name)?;
            if first.is_none() && from_column.is_none() {
                first = Some(square);
            } else {
                pauses.extend(last.replace(square));
            }
        }
        let from_column = first.map(Square::column).or(from_column.map(|letter| letter.as_bytes()[0] - b'a'));
        match (from_column, last) {
            (Some(from_column), Some(to)) => Ok(Self {
                from_column,
                from_row: first.map(Square::row),
                pauses,
                to,
                has_capture_sign: text.contains(['x', 'X', ':', '×']),
            }),
            _ => Err("a move names where it starts and where it ends".to_owned()),
        }
    }

    /// Whether `text` would be a move on some board.
    pub fn is_well_formed(text: &str) -> bool {
        let plain = plain_text(&text[..text.floor_char_boundary(MAX_MOVE_BYTES)]);
        let is_square = |name: &str| name.parse::<u8>().is_ok() || Square::from_name(name).is_some();
        split_squares(&plain).all(is_square) && split_squares(&plain).count() > 1
    }

    pub fn starts_on(&self, square: Square) -> bool {
        square.column == self.from_column && self.from_row.is_none_or(|row| row == square.row)
    }

    /// The one legal move that the text fits, or else the one whose whole path it is.
    pub fn fit(&self, position: &Position) -> Result<Result<AnyPly, Misfit>> {
        let layout = position.variant.layout();
        let to = layout.bit(self.to);
        let has_ends = |ply: &AnyPly| ply.to == to && self.starts_on(layout.square(ply.from));
        let starts = match self.from_row {
            Some(row) => Bitboard::bit(layout.bit(Square { row, column: self.from_column })),
            None => layout.set(|square| self.starts_on(square)),
        };
        let mut fitting = position.plies_between(starts, to)?;
        let is_whole =
            |ply: &AnyPly| self.from_row.is_some() && ply.taken.len().max(1) as usize == self.pauses.len() + 1;
        if !self.pauses.is_empty() && !fitting.is_empty() {
            let follows = |route: &Route| {
                let mut jumps = route.jumps[..route.jumps.len() - 1].iter();
                self.pauses.iter().all(|&pause| jumps.any(|jump| jump.landings.has(layout.bit(pause))))
            };
            let query =
                RouteQuery { starts, wants_move: &has_ends, wants_route: &follows, one_for_each: Distinction::Move };
            fitting = position.routes(query)?.iter().map(|route| route.ply).collect();
        }
        if fitting.len() > 1 && fitting.iter().any(is_whole) {
            fitting.retain(is_whole);
        }
        Ok(match fitting[..] {
            [] => Err(Misfit::Illegal),
            [only] => Ok(only),
            _ => Err(Misfit::Ambiguous(fitting)),
        })
    }
}

/// Lower case, with typographic signs and the Cyrillic twins of Latin letters made plain, and every sign a space.
pub(crate) fn plain_letter(letter: char) -> char {
    match letter {
        '-' | 'x' | 'X' | ':' | '×' | '‐'..='—' | '−' | 'х' | 'Х' | '\t' | '\n' | '\u{a0}' => ' ',
        'а' | 'А' => 'a',
        'В' => 'b',
        'с' | 'С' => 'c',
        'е' | 'Е' => 'e',
        'Н' => 'h',
        _ => letter.to_ascii_lowercase(),
    }
}

/// Lower-case ASCII, which nearly every move is, needs no copy.
fn plain_text(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if is_plain { Cow::Borrowed(text) } else { text.chars().map(plain_letter).collect() }
}

/// Splits at signs and before each letter, so `c3d4` and `cd4` come apart, and cuts a lone `3228` into pairs.
fn split_squares(plain: &str) -> std::iter::Peekable<impl Iterator<Item = &str>> {
    let is_pairs_of_digits =
        plain.len() >= 4 && plain.len().is_multiple_of(2) && plain.bytes().all(|byte| byte.is_ascii_digit());
    let is_sign = |byte: u8| byte.is_ascii() && plain_letter(byte.into()) == ' ';
    let mut rest = plain;
    let next = move || {
        rest = &rest[rest.bytes().position(|byte| !is_sign(byte))?..];
        let more = rest.as_bytes()[1..].iter().take_while(|&&byte| !is_sign(byte) && !byte.is_ascii_lowercase());
        let name;
        (name, rest) = rest.split_at(if is_pairs_of_digits { 2 } else { 1 + more.count() });
        Some(name)
    };
    std::iter::from_fn(next).peekable()
}

impl Position {
    /// Reads a move such as `c3-d4`, `32x21` or `cd4`. The error says why it is not one legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move> {
        self.to_move(&self.read_ply(text)?)
    }

    pub(crate) fn read_ply(&self, text: &str) -> Result<AnyPly> {
        match self.read_move_text(text)?.fit(self)? {
            Ok(ply) => Ok(ply),
            Err(misfit) => Err(self.misfit(text, &misfit)?.into()),
        }
    }

    pub(crate) fn read_move_text(&self, text: &str) -> Result<MoveText> {
        MoveText::read(&self.variant, text).map_err(|fault| {
            // For a word, naming its first odd letter as "not a square" would only puzzle.
            let reason = if text.contains(|letter: char| letter.is_ascii_digit()) {
                format!(": {fault}")
            } else {
                String::new()
            };
            let message = format!("{} is not a move{reason}", quote(text));
            Diagnostic::error(Code::BadMove, message).help(self.legal_moves_advice()).into()
        })
    }

    pub(crate) fn misfit(&self, text: &str, misfit: &Misfit) -> Result<Diagnostic> {
        Ok(match misfit {
            Misfit::Illegal => {
                let message = format!("{} is not a legal move for {}", quote(text), self.side_to_move());
                Diagnostic::error(Code::IllegalMove, message).help(self.legal_moves_advice())
            }
            Misfit::Ambiguous(plies) => {
                let listed = &plies[..plies.len().min(MAX_MOVES_LISTED)];
                let mut moves = self.moves_between(listed.iter().map(|ply| ply.from).collect(), Some(listed[0].to))?;
                moves.retain(|legal| listed.contains(legal.ply()));
                Diagnostic::error(Code::AmbiguousMove, format!("{} fits {} moves", quote(text), grouped(plies.len())))
                    .help(format!("write {}", or_list(moves.iter().map(Move::in_full))))
            }
        })
    }

    pub(crate) fn legal_moves_advice(&self) -> String {
        match self.moves() {
            Ok(moves) if moves.is_empty() => "the game is over: no move is legal".to_owned(),
            Ok(moves) => format!("legal moves: {}", list_of_moves(&moves)),
            Err(error) => error.first().message().to_owned(),
        }
    }
}

/// Separated by spaces, and cut short if there are too many to read.
pub(crate) fn list_of_moves(moves: &[Move]) -> String {
    let mut names: Vec<String> = moves.iter().take(MAX_MOVES_LISTED).map(Move::to_string).collect();
    if moves.len() > MAX_MOVES_LISTED {
        names.push(format!("and {} more", grouped(moves.len() - MAX_MOVES_LISTED)));
    }
    if moves.is_empty() { "none".to_owned() } else { names.join(" ") }
}
