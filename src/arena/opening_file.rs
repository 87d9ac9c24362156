//! Reads a file of openings: PDN games, or a FEN on each line.

use std::path::Path;

use super::USUAL_OPENING_PLIES;
use crate::{
    Error, Game, Variant,
    diagnostics::{Code, Diagnostic, Lines, Result, grouped, printable, read_within, unreadable},
    notation::MAX_FEN_BYTES,
    pdn::{MoveForms, ReadOptions, Reader, Record},
};

/// Holds the encoding that the user has named, if any.
pub(crate) type Encoding = Option<&'static encoding_rs::Encoding>;

const MAX_OPENINGS: usize = 20_000;
const MAX_MEGABYTES: u64 = 32;
/// A longer record is a game, even if it has no result.
const LONGEST_OPENING: usize = 24;

/// Reads the openings of a file. It fails if there are none, or if the rules have ended one.
///
/// Each is the first `plies` plies of its record. Without `plies`, a short record is taken whole,
/// and a whole game is cut to the usual length of an opening.
pub(super) fn read(
    path: &Path,
    variant: &Variant,
    plies: Option<u8>,
    encoding: Encoding,
) -> Result<Vec<Game>> {
    let name = printable(&path.display().to_string());
    // It is read once, since it may be a pipe.
    let Some(bytes) = read_within(path, MAX_MEGABYTES)? else {
        let error = format!("`{name}` is past the limit of {MAX_MEGABYTES} MB for openings");
        return Err(Diagnostic::error(Code::OutOfRange, error).into());
    };
    let games = match fens(path, &bytes, variant, encoding)? {
        Some(games) => games,
        None => pdn_games(path, &bytes, variant, plies, encoding)?,
    };
    let error = match games.len() {
        0 => format!("`{name}` has no openings"),
        1..=MAX_OPENINGS => return Ok(games),
        _ => format!(
            "`{name}` is past the limit of {} openings",
            grouped(MAX_OPENINGS)
        ),
    };
    Err(Diagnostic::error(Code::OutOfRange, error).into())
}

/// Reads a FEN from each line. It gives `None` if the first line that says anything is not a FEN.
fn fens(
    path: &Path,
    bytes: &[u8],
    variant: &Variant,
    encoding: Encoding,
) -> Result<Option<Vec<Game>>> {
    let failed = |cause| unreadable(path, &cause);

    let mut lines = Lines::new(bytes, encoding);
    let mut games = Vec::new();
    let mut number = 0;
    while let Some(line) = lines.next_line(MAX_FEN_BYTES).map_err(failed)?
        && games.len() <= MAX_OPENINGS
    {
        number += 1;
        let Some(fen) = fen_on(&line) else {
            continue;
        };
        if games.is_empty() && !starts_as_fen(fen) {
            return Ok(None);
        }
        let game = variant
            .position(fen)
            .map(Game::new)
            .and_then(Game::unless_over);
        games.push(game.map_err(|error| with_location(&error, path, format!("line {number}")))?);
    }
    Ok(Some(games))
}

/// Says whether `text` starts with the side to move and a colon. PDN starts with a tag, a number or
/// a square.
fn starts_as_fen(text: &str) -> bool {
    let side = text
        .split_once(':')
        .map(|(side, _)| side.trim_matches(['"', ' ']));
    side.is_some_and(|side| side.len() == 1 && !side.starts_with(char::is_numeric))
}

fn pdn_games(
    path: &Path,
    bytes: &[u8],
    variant: &Variant,
    plies: Option<u8>,
    encoding: Encoding,
) -> Result<Vec<Game>> {
    let opening = |record: Result<Record>| {
        let record = record?;
        let replay = record.replay_as(variant);
        if let Some(error) = replay.error() {
            return Err(error.clone().into());
        }
        let game = replay.game().cloned();
        let mut game = game.unwrap_or_else(|| Game::new(variant.start()));
        let kept = match plies {
            Some(plies) => plies.into(),
            None if is_whole_game(&record, &game) => USUAL_OPENING_PLIES,
            None => game.moves().len(),
        };
        while game.moves().len() > kept {
            game.undo();
        }
        game.unless_over()
            .map_err(|error| with_location(&error, path, format!("game {}", record.number())))
    };
    let options = ReadOptions {
        encoding,
        skips_guess: true,
        forms: Some(MoveForms::of(variant)),
        only: None,
    };
    let records = Reader::with_options(&path.display().to_string(), bytes, options)?;
    records.take(MAX_OPENINGS + 1).map(opening).collect()
}

fn is_whole_game(record: &Record, game: &Game) -> bool {
    record.verdict(game.variant().rules_of_play()).is_some()
        || game.outcome().is_some()
        || game.moves().len() > LONGEST_OPENING
}

fn with_location(error: &Error, path: &Path, location: String) -> Error {
    let name = printable(&path.display().to_string());
    error
        .first()
        .clone()
        .within(format!("{name}, {location}"))
        .into()
}

/// Gives what a line of a list of FENs holds besides its comment, if anything.
pub(crate) fn fen_on(line: &str) -> Option<&str> {
    let starts = ["#", "%", "//", "{"].map(|sign| line.find(sign));
    let end = starts.into_iter().flatten().min().unwrap_or(line.len());
    // A `;` starts a comment only at the start of a line. Later it is likely a typo for `,` or `:`.
    Some(line[..end].trim()).filter(|fen| !fen.is_empty() && !fen.starts_with(';'))
}
