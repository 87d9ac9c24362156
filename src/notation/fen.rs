//! Reads PDN's FEN as people really write it, and writes it one way.

use super::{Numbering, move_text::TILDES};
use crate::{
    diagnostics::quote,
    movegen::Pile,
    rules::{Kind, MenInHand, Piece, RulesOfPlay, Side, Square, SquareNames},
};

/// The limit is several times the longest FEN of a full 16 x 16 board.
pub(crate) const MAX_FEN_BYTES: usize = 1 << 16;

/// Holds what a FEN says. Its pieces stand where pieces can.
pub(crate) struct Fen {
    pub to_move: Side,
    pub pieces: Vec<(Square, Piece)>,
    /// Lists what lies under some of the pieces, from the top down.
    pub piles: Vec<(Square, Pile)>,
    /// Lists kings, with the quiet moves that each has made in a row.
    pub streaks: Vec<(Square, u8)>,
    pub hands: MenInHand,
    pub offenders: Vec<Square>,
}

impl Fen {
    /// Reads a FEN. The error is a clause for a message.
    pub fn read(text: &str, play: &RulesOfPlay, numbering: &Numbering) -> Result<Self, String> {
        read(text, play, numbering)
    }

    /// Gives the text that `read` reads back as all of this.
    pub fn write(
        mut self,
        play: &RulesOfPlay,
        numbering: &Numbering,
        names: SquareNames,
    ) -> String {
        if names == SquareNames::Numeric {
            self.pieces
                .sort_unstable_by_key(|&(square, _)| numbering.number(square));
        }
        // One buffer, since JSON asks for a FEN for every move.
        let mut text = String::with_capacity(8 + 5 * self.pieces.len());
        text.push(self.to_move.letter());
        for side in Side::BOTH {
            text.extend([':', side.letter()]);
            let own = self.pieces.iter().filter(|(_, piece)| piece.side == side);
            for (nth, &(square, piece)) in own.enumerate() {
                if nth > 0 {
                    text.push(',');
                }
                if self.offenders.contains(&square) {
                    text.push('~');
                }
                text.extend(play.letter_of(piece));
                match names {
                    SquareNames::Algebraic => square.push_name(&mut text),
                    SquareNames::Numeric => text += &numbering.name(square, names),
                }
                if let Some((_, pile)) = self.piles.iter().find(|(tall, _)| *tall == square) {
                    text.push('/');
                    text.extend(pile.pieces().map(Piece::letter));
                }
            }
            if let men @ 1.. = self.hands.of(side) {
                let has_squares = self.pieces.iter().any(|(_, piece)| piece.side == side);
                text += &format!("{}@{men}", if has_squares { "," } else { "" });
            }
        }
        if !self.streaks.is_empty() {
            text.push(':');
            for side in Side::BOTH {
                text += &self.write_streak(side, numbering, names);
            }
        }
        text
    }

    fn write_streak(&self, side: Side, numbering: &Numbering, names: SquareNames) -> String {
        let is_own = |king| {
            let mut pieces = self.pieces.iter();
            pieces.any(|&(square, piece)| square == king && piece.side == side)
        };
        match self.streaks.iter().find(|&&(king, _)| is_own(king)) {
            None => "+0".to_owned(),
            Some(&(king, moves @ ..10)) => format!("+{moves}{}", numbering.name(king, names)),
            Some(&(king, moves)) => format!("+{moves}/{}", numbering.name(king, names)),
        }
    }
}

fn read(fen: &str, play: &RulesOfPlay, numbering: &Numbering) -> Result<Fen, String> {
    if fen.len() > MAX_FEN_BYTES {
        return Err("it is longer than the limit of 64 KiB".to_owned());
    }
    let is_padding = |letter: char| letter.is_whitespace() || "\u{feff}\"'“”".contains(letter);
    let fen = fen.trim_matches(is_padding);
    let tag = fen
        .strip_prefix('[')
        .map(|tag| tag.trim_start().trim_end_matches(']'));
    let fen = tag
        .and_then(|tag| tag.split_at_checked(3))
        .filter(|(name, _)| name.eq_ignore_ascii_case("fen"))
        .map_or(fen, |(_, value)| value);
    let fen = fen
        .trim_matches(is_padding)
        .trim_end_matches('.')
        .replace(['–', '—', '−'], "-")
        .replace(TILDES, "~");

    let mut fields = fen.split(':').map(str::trim);
    let to_move = fields.next().unwrap_or_default();
    // PDN 3.0 writes `?` for a side to move that is not known.
    let to_move = side_of(to_move)
        .or((to_move == "?").then_some(play.first))
        .ok_or_else(|| {
            format!(
                "it starts with {}, not the side to move, W or B",
                quote(to_move)
            )
        })?;
    let mut pieces: Vec<(Square, Piece)> = Vec::new();
    let mut piles = Vec::new();
    let mut offenders = Vec::new();
    let mut sides_given = Vec::new();
    let mut streaks = "";
    let mut hands = [None; 2];
    for field in fields.filter(|field| !field.is_empty()) {
        let (letter, list) = field.split_at(field.ceil_char_boundary(1));
        let Some(side) = side_of(letter) else {
            // `H0` and `F1` are move counters, which some sites add.
            if !sides_given.is_empty() && "HhFf".contains(letter) && list.parse::<u32>().is_ok() {
                continue;
            }
            if !sides_given.is_empty() && letter == "+" {
                streaks = list;
                continue;
            }
            return Err(format!("{} does not start with W or B", quote(field)));
        };
        if sides_given.contains(&side) {
            return Err(format!("it lists {side}'s pieces twice"));
        }
        sides_given.push(side);
        for item in items(list) {
            if let Some(digits) = item.strip_prefix('@') {
                let men = digits
                    .parse()
                    .map_err(|_| format!("{} is not `@` and 0 to 255 men in hand", quote(&item)))?;
                if hands[side as usize].replace(men).is_some() {
                    return Err(format!("it gives {side}'s hand twice"));
                }
                continue;
            }
            let (top, under) = item
                .split_once('/')
                .map_or((&*item, None), |(top, under)| (top, Some(under)));
            // People also put the mark after the piece's letter.
            let is_offender = top.chars().take(2).any(|it| it == '~');
            let top = &if is_offender {
                top.replacen('~', "", 1)
            } else {
                top.to_owned()
            };
            let (kind, squares) = read_item(
                &|text| read_piece(play, side, numbering, text),
                numbering,
                top,
            )?;
            if let Some(under) = under {
                piles.push(read_pile(play, &item, &squares, under)?);
            }
            for square in squares {
                let name = || numbering.name(square, names_used_in(kind, top));
                if pieces.iter().any(|&(used, _)| used == square) {
                    return Err(format!("square {} is used twice", name()));
                }
                if !play.can_stand_on(Piece { side, kind }, square) {
                    return Err(format!(
                        "{side}'s man on {0} is in its own crowning zone; a king there is K{0}",
                        name()
                    ));
                }
                if is_offender {
                    play.refuse_offender(Some(Piece { side, kind }), to_move, &name())?;
                    offenders.push(square);
                }
                pieces.push((square, Piece { side, kind }));
            }
        }
    }
    if sides_given.is_empty() {
        return Err("it lists no pieces".to_owned());
    }
    let buried: usize = piles.iter().map(|(_, pile)| pile.len()).sum();
    play.refuse_past_stack_limit(pieces.len() + buried)?;
    let hands = MenInHand(hands.map(Option::unwrap_or_default));
    play.refuse_hands(hands, pieces.len())?;
    let streaks = streaks
        .split('+')
        .filter_map(|streak| read_streak(streak, numbering).transpose());
    Ok(Fen {
        to_move,
        hands,
        offenders,
        pieces,
        piles: piles
            .into_iter()
            .map(|(square, pile)| (square, Pile::from_iter(pile)))
            .collect(),
        streaks: streaks.collect::<Result<_, _>>()?,
    })
}

/// Reads a pile. `letters` are what follows the slash in `item`, whose top is on `squares`.
fn read_pile(
    play: &RulesOfPlay,
    item: &str,
    squares: &[Square],
    letters: &str,
) -> Result<(Square, Vec<Piece>), String> {
    let pile: Option<Vec<Piece>> = letters.chars().map(Piece::from_letter).collect();
    let error = match (squares, pile) {
        _ if !play.has_stacks() => "is a column, and these rules have no `prisoners stacked`",
        (&[square], Some(pile)) if !pile.is_empty() => return Ok((square, pile)),
        ([_], _) => "needs w, b, W or B after the slash, for each piece under the top",
        _ => "puts one column on a range of squares",
    };
    Err(format!("{} {error}", quote(item)))
}

/// Reads a king's streak. lidraughts ends a Frisian FEN with `+0+246`: for each side, a king's
/// quiet moves in a row, and then its square. A count of more than one digit needs a slash after
/// it, as in `+12/46`.
fn read_streak(text: &str, numbering: &Numbering) -> Result<Option<(Square, u8)>, String> {
    let after_one_digit = text.split_at(text.ceil_char_boundary(1));
    let (moves, square) = text.split_once('/').unwrap_or(after_one_digit);
    match moves.parse() {
        Err(_) if !text.is_empty() => Err(format!("{} is not a count of king moves", quote(text))),
        Ok(moves @ 1..) if !square.is_empty() => Ok(Some((numbering.read(square)?, moves))),
        _ => Ok(None),
    }
}

fn side_of(letter: &str) -> Option<Side> {
    Side::BOTH
        .into_iter()
        .find(|side| letter.eq_ignore_ascii_case(&side.letter().to_string()))
}

/// Splits at commas, and at spaces between two squares, so that `1 2` is never read as 12.
fn items(list: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for between_commas in list.split(',') {
        let first = items.len();
        for word in between_commas.split_whitespace() {
            match items[first..].last_mut() {
                Some(item) if word.starts_with(['-', '/']) || !is_whole_item(item) => *item += word,
                _ => items.push(word.to_owned()),
            }
        }
    }
    items
}

fn is_whole_item(item: &str) -> bool {
    match item.split_once('/') {
        Some((_, under)) => !under.is_empty(),
        None => item.ends_with(|last: char| last.is_ascii_digit()),
    }
}

fn names_used_in(kind: Kind, item: &str) -> SquareNames {
    let has_letter = item
        .chars()
        .skip(usize::from(kind != Kind::Man))
        .any(char::is_alphabetic);
    if has_letter {
        SquareNames::Algebraic
    } else {
        SquareNames::Numeric
    }
}

/// Reads one square, or a range: of numbers, or along one row.
fn read_item(
    read_piece: &dyn Fn(&str) -> Result<NamedPiece, String>,
    numbering: &Numbering,
    item: &str,
) -> Result<(Kind, Vec<Square>), String> {
    let Some((first, last)) = item.split_once('-') else {
        return read_piece(item).map(|piece| (piece.kind, vec![piece.square]));
    };
    let first = read_piece(first)?;
    let last = read_piece(last)?;
    let squares: Vec<Square> = if first.is_numeric {
        let numbers = numbering.number(first.square)..=numbering.number(last.square);
        numbers
            .filter_map(|number| numbering.square(number.into()))
            .collect()
    } else {
        let is_between = |square: &Square| {
            first.square.row == last.square.row && (first.square..=last.square).contains(square)
        };
        numbering.board().squares().filter(is_between).collect()
    };
    if squares.is_empty() || ![first.kind, Kind::Man].contains(&last.kind) {
        return Err(format!(
            "{} is not a range; write rising numbers, as in 1-20, or squares along one row",
            quote(item)
        ));
    }
    Ok((first.kind, squares))
}

struct NamedPiece {
    kind: Kind,
    square: Square,
    is_numeric: bool,
}

fn read_piece(
    play: &RulesOfPlay,
    side: Side,
    numbering: &Numbering,
    text: &str,
) -> Result<NamedPiece, String> {
    let lower = text.to_lowercase();
    let (first, rest) = lower.split_at(lower.ceil_char_boundary(1));
    let letter = first.to_ascii_uppercase().parse().ok();
    // Where there is a column k, `k3` is a man on it and only `K3` is a king on square 3. So it is
    // with any kind's letter.
    let is_on_column = text.starts_with(first)
        && Square::from_name(&lower).is_some_and(|it| numbering.board().contains(it));
    let (kind, name) = match letter.and_then(|letter| play.kind_with_letter(side, letter)) {
        Some(kind) if !is_on_column && !rest.is_empty() => (kind, rest),
        _ => (Kind::Man, lower.as_str()),
    };
    let square = numbering.read(name).map_err(|error| match letter {
        Some(letter)
            if kind == Kind::Man
                && text.starts_with(char::is_uppercase)
                && numbering.read(rest).is_ok() =>
        {
            format!("{error}, and no kind of piece has the letter {letter}")
        }
        _ => error,
    })?;
    let is_numeric = name.starts_with(|first: char| first.is_ascii_digit());
    Ok(NamedPiece {
        kind,
        square,
        is_numeric,
    })
}
