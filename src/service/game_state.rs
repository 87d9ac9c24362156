//! Replays the game that comes with a request.

use std::time::Duration;

use serde::Deserialize;
use web_time::Instant;

use super::parents::Parents;
use crate::{
    Game, Route, Square, Variant,
    diagnostics::{Code, Diagnostic, Result, grouped},
    explain::read_explained,
};

/// A game on the board is at most this long, since each request replays it.
const MAX_PLIES: usize = 2000;
const REPLAY_TIME: Duration = Duration::from_secs(5);

/// A game state is a game as a client keeps it. The rules may have changed since it was played.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct GameState {
    pub rules: String,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Parents>", optional))]
    pub parents: Parents,
    pub fen: Option<String>,
    pub moves: Vec<String>,
    /// Its move numbers count this many plies before its start.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<u32>", optional))]
    pub earlier_plies: u32,
    /// This many of the moves are on the board.
    pub ply: usize,
}

/// A replayed game is as much of a game state as its rules and the limits allow.
pub(super) struct Replayed {
    pub game: Game,
    pub moves: Vec<Route>,
    /// The cut says why the rest is left out.
    pub cut: Option<Cut>,
}

pub(super) enum Cut {
    /// The start is not allowed, so the game is one from the rules' own start.
    Start(Diagnostic),
    Move(Diagnostic),
    /// The text names the limit.
    Limit(String),
}

impl Cut {
    pub fn message(&self) -> String {
        match self {
            Self::Start(error) | Self::Move(error) => error.message().to_owned(),
            Self::Limit(limit) => format!("the workbench follows a game for {limit}"),
        }
    }
}

impl GameState {
    pub(super) fn variant(&self) -> Result<Variant> {
        self.parents.variant(&self.rules)
    }

    /// Gives the variant that its rules extend, if that is a whole game.
    pub(super) fn parent_of(&self, variant: &Variant) -> Option<Variant> {
        variant.parent(&self.parents.files())?.ok()
    }

    /// Replays its first `most_plies` moves.
    pub(super) fn replay(&self, variant: &Variant, most_plies: usize) -> Result<Replayed> {
        let started = Instant::now();
        let start = self.fen.as_deref();
        let start = start.map(|fen| read_own(variant, fen, |fen| variant.position(fen)));
        let (start, cut) = match start.transpose() {
            Ok(start) => (start, None),
            Err(error) => (None, Some(Cut::Start(error))),
        };
        let mut replayed = Replayed {
            game: Game::new(start.unwrap_or_else(|| variant.start())),
            moves: Vec::new(),
            cut,
        };
        for text in self.moves.iter().take(most_plies) {
            if replayed.cut.is_some() {
                break;
            }
            let position = replayed.game.position();
            match read_own(variant, text, |text| read_explained(position, text)) {
                Ok(_) if started.elapsed() > REPLAY_TIME => {
                    let limit = format!("as long as it replays in {REPLAY_TIME:?}");
                    replayed.cut = Some(Cut::Limit(limit));
                }
                Ok(mv) => {
                    replayed.moves.push(position.route(&mv)?);
                    replayed.game.push(mv);
                }
                Err(error) => replayed.cut = Some(Cut::Move(error)),
            }
        }
        Ok(replayed)
    }

    /// Replays all that a board may show of it.
    pub(super) fn whole_game(&self) -> Result<Replayed> {
        let mut replayed = self.replay(&self.variant()?, MAX_PLIES)?;
        if replayed.moves.len() == MAX_PLIES {
            replayed.cut = Some(Cut::Limit(format!("{} plies", grouped(MAX_PLIES))));
        }
        Ok(replayed)
    }

    /// Replays it up to the position on the board. It fails if the rules do not allow its start.
    pub(super) fn game(&self) -> Result<Game> {
        let variant = self.variant()?;
        let Replayed { game, cut, .. } = self.replay(&variant, self.ply.min(MAX_PLIES))?;
        match cut {
            Some(Cut::Start(error)) => Err(error.into()),
            Some(limit @ Cut::Limit(_)) => {
                Err(Diagnostic::error(Code::OutOfRange, limit.message()).into())
            }
            Some(Cut::Move(_)) | None => Ok(game),
        }
    }
}

/// Reads a game state's algebraic `text`. An error quotes it as the variant's own notation has it.
fn read_own<T>(
    variant: &Variant,
    text: &str,
    read: impl Fn(&str) -> Result<T>,
) -> Result<T, Diagnostic> {
    read(text).map_err(|error| {
        let renamed = read(&with_own_names(variant, text)).err();
        renamed.unwrap_or(error).first().clone()
    })
}

/// Gives `text` with each algebraic square named as `variant` names it.
pub(super) fn with_own_names(variant: &Variant, mut text: &str) -> String {
    let mut renamed = String::new();
    while let Some(first) = text.chars().next() {
        let rest = text[first.len_utf8()..].trim_start_matches(|it: char| it.is_ascii_digit());
        let word = &text[..text.len() - rest.len()];
        let is_playable = |square: &Square| {
            variant
                .rules_of_play()
                .board
                .squares()
                .any(|it| it == *square)
        };
        match Square::from_name(word).filter(is_playable) {
            Some(square) => renamed += &variant.square_name(square),
            None => renamed += word,
        }
        text = rest;
    }
    renamed
}

/// Names a move whatever the notation, so that a game outlives a change of it.
pub(super) fn key(played: &Route) -> String {
    played.in_plain_notation()
}
