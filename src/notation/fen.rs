//! Reading PDN's FEN, as people really write it.

use crate::{
    Piece, Position, Side, Square, Variant,
    movegen::Streak,
    rules::{Kind, SquareNames},
    text::{Code, Diagnostic, Result, quote},
};

/// Several times the longest FEN of a full 16 x 16 board.
pub(crate) const MAX_FEN_BYTES: usize = 1 << 16;

impl Variant {
    /// Reads a FEN such as `W:W31-50:B1-20` or `B:Wc3,Kd4:Bb6`.
    pub fn position(&self, fen: &str) -> Result<Position> {
        read(self, fen).map_err(|fault| {
            let help = format!(
                "a FEN is the side to move, then each side's squares, with K before a king's: {}",
                self.start().written_fen()
            );
            Diagnostic::error(Code::BadFen, format!("bad FEN: {fault}")).help(help).into()
        })
    }
}

fn read(variant: &Variant, fen: &str) -> Result<Position, String> {
    if fen.len() > MAX_FEN_BYTES {
        return Err("it is longer than the limit of 64 KiB".to_owned());
    }
    let is_padding = |letter: char| letter.is_whitespace() || "\u{feff}\"'“”".contains(letter);
    let fen = fen.trim_matches(is_padding);
    let tag = fen.strip_prefix('[').map(|tag| tag.trim_start().trim_end_matches(']'));
    let fen = tag
        .and_then(|tag| tag.split_at_checked(3))
        .filter(|(name, _)| name.eq_ignore_ascii_case("fen"))
        .map_or(fen, |(_, value)| value);
    let fen = fen.trim_matches(is_padding).trim_end_matches('.').replace(['–', '—', '−'], "-");

    let mut fields = fen.split(':').map(str::trim);
    let to_move = fields.next().unwrap_or_default();
    // PDN 3.0 writes `?` for a side to move that is not known.
    let to_move = side_of(to_move)
        .or((to_move == "?").then_some(variant.play().first))
        .ok_or_else(|| format!("it starts with {}, not the side to move, W or B", quote(to_move)))?;
    let mut pieces: Vec<(Square, Piece)> = Vec::new();
    let mut sides_given = Vec::new();
    let mut streaks = "";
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
            let (kind, squares) = read_item(variant, &item)?;
            for square in squares {
                let name = || variant.square_name_in(names_used_in(&item), square);
                if pieces.iter().any(|&(used, _)| used == square) {
                    return Err(format!("square {} is used twice", name()));
                }
                if kind == Kind::Man && variant.play().crowns_on(side, square) {
                    return Err(format!(
                        "{side}'s man on {0} is in its own crowning zone; a king there is K{0}",
                        name()
                    ));
                }
                pieces.push((square, Piece { side, kind }));
            }
        }
    }
    if sides_given.is_empty() {
        return Err("it lists no pieces".to_owned());
    }
    let mut position = Position::from_pieces(variant, to_move, pieces);
    for streak in streaks.split('+').filter(|streak| !streak.is_empty()) {
        read_streak(&mut position, streak)?;
    }
    Ok(position)
}

/// lidraughts ends a Frisian FEN with `+0+246`: for each side, a king's quiet moves in a row, and then its square.
fn read_streak(position: &mut Position, text: &str) -> Result<(), String> {
    let (moves, square) = text.split_at(text.ceil_char_boundary(1));
    let moves: u8 = moves.parse().map_err(|_| format!("{} is not a count of king moves", quote(text)))?;
    let Some(limit) = position.variant.play().streak.filter(|_| moves > 0 && !square.is_empty()) else {
        return Ok(());
    };
    let square = position.variant.read_square(square)?;
    let king = position.piece_at(square).filter(|piece| piece.is_king());
    if let Some(king) = king.filter(|king| position.state.material(king.side).men > 0) {
        let streak = Streak { square: position.variant.layout().bit(square), moves: moves.min(limit as u8) };
        position.state.streaks[usize::from(king.side != position.side_to_move())] = streak;
    }
    Ok(())
}

fn side_of(letter: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| letter.eq_ignore_ascii_case(&side.letter().to_string()))
}

/// Splits at commas, and at spaces between two squares, so that `1 2` is never read as 12.
fn items(list: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for between_commas in list.split(',') {
        let first = items.len();
        for word in between_commas.split_whitespace() {
            match items[first..].last_mut() {
                Some(item) if word.starts_with('-') || !item.ends_with(|last: char| last.is_ascii_digit()) => {
                    *item += word
                }
                _ => items.push(word.to_owned()),
            }
        }
    }
    items
}

fn names_used_in(item: &str) -> SquareNames {
    let has_letter = item.trim_start_matches('K').contains(char::is_alphabetic);
    if has_letter { SquareNames::Algebraic } else { SquareNames::Numeric }
}

/// One square, or a range: of numbers, or along one row.
fn read_item(variant: &Variant, item: &str) -> Result<(Kind, Vec<Square>), String> {
    let Some((first, last)) = item.split_once('-') else {
        return read_piece(variant, item).map(|(kind, square, _)| (kind, vec![square]));
    };
    let ((kind, first, is_numeric), (last_kind, last, _)) = (read_piece(variant, first)?, read_piece(variant, last)?);
    let squares: Vec<Square> = if is_numeric {
        let numbers = variant.numbering().number(first)..=variant.numbering().number(last);
        numbers.filter_map(|number| variant.numbering().square(number.into())).collect()
    } else {
        variant
            .rules()
            .play
            .board
            .squares()
            .filter(|square| first.row == last.row && (first..=last).contains(square))
            .collect()
    };
    if squares.is_empty() || (kind, last_kind) == (Kind::Man, Kind::King) {
        return Err(format!(
            "{} is not a range; write rising numbers, as in 1-20, or squares along one row",
            quote(item)
        ));
    }
    Ok((kind, squares))
}

/// Also says whether the square was given by number.
fn read_piece(variant: &Variant, text: &str) -> Result<(Kind, Square, bool), String> {
    let lower = text.to_lowercase();
    // Where there is a column k, `k3` is a man on it and only `K3` is a king on square 3.
    let is_on_column_k =
        text.starts_with('k') && Square::from_name(&lower).is_some_and(|it| variant.play().board.contains(it));
    let (kind, name) = match lower.strip_prefix('k') {
        Some(name) if !is_on_column_k && !name.is_empty() => (Kind::King, name),
        _ => (Kind::Man, lower.as_str()),
    };
    Ok((kind, variant.read_square(name)?, name.starts_with(|first: char| first.is_ascii_digit())))
}
