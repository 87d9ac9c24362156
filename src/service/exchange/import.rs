//! Reads a game from PDN.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::are_alike;
use crate::{
    Diagnostic, Game, Side, Variant,
    diagnostics::{Code, Result, printable},
    pdn::{Item, Reader, Record, Replay, Replayer},
    service::{Request, Workspace, game_state::key, parents::Parents, reply},
};

/// An import reads one game, under the variant that its tags name. Any other is read under the
/// draft if it is legal there, and otherwise under the variant that its file is guessed to be of.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Import {
    pub rules: String,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Parents>", optional))]
    pub parents: Parents,
    /// The bytes are as the file has them, and the reader works out their encoding.
    pub bytes: Vec<u8>,
    /// Games are numbered from 1.
    pub game: u64,
}

/// An error in one game is part of this reply, so that the others can still be asked for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Imported {
    /// The file holds this many games.
    pub games: u64,
    pub players: Option<String>,
    pub result: Option<String>,
    /// The game goes as far as it is legal. It is `None` if not even its start is.
    pub game: Option<ImportedGame>,
    pub error: Option<reply::Diagnostic>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ImportedGame {
    /// The game has these rules of its own, if they are not the draft's.
    pub rules: Option<String>,
    /// The guess says how its rules were chosen, if no tag names them.
    pub guess: Option<String>,
    pub fen: Option<String>,
    pub moves: Vec<String>,
    /// Its move numbers count this many plies before its start.
    pub earlier_plies: u32,
    /// Comments are keyed by the number of plies before them.
    pub comments: BTreeMap<usize, String>,
    pub source: String,
}

impl Request for Import {
    type Reply = Imported;

    fn answer(self, _: &Workspace) -> Result<Imported> {
        let mut reader = Reader::new(&self.bytes[..])?;
        let record = reader.choose(Some(self.game))?;
        let draft = self.parents.variant(&self.rules).ok();
        let (game, first, error) = match ImportedGame::read(&record, draft.as_ref()) {
            Ok((game, replay)) => (Some(game), replay.first_side(), replay.error),
            Err(error) => (None, Side::White, Some(error.first().clone())),
        };
        Ok(Imported {
            games: reader.games_read(),
            players: record.players(first).as_deref().map(printable),
            result: record.result().as_deref().map(printable),
            game,
            error: error.as_ref().map(reply::Diagnostic::from),
        })
    }
}

impl ImportedGame {
    /// Reads a game, and gives its replay too, which has any error that stops it short.
    fn read(record: &Record, draft: Option<&Variant>) -> Result<(Self, Replay)> {
        let stated = Replayer::new(None).stated_variant(record)?;
        let is_stated = stated.is_some();
        let Some(variant) = stated.or_else(|| record.likeliest_variant(draft)) else {
            let message = "no tag names a variant that is known, and the game starts in a way \
                           that neither your rules nor any bundled variant allow";
            let error = Diagnostic::error(Code::VariantNotStated, message);
            return Err(error
                .help("put its rules in the editor, and read it again")
                .into());
        };
        let replay = record.replay_as(&variant);
        let game = match (replay.game(), replay.error()) {
            (Some(game), _) => game.clone(),
            (None, Some(error)) => return Err(error.clone().into()),
            (None, None) => Game::new(variant.start()),
        };
        let start = game.start();
        let is_draft = draft.is_some_and(|draft| are_alike(draft, &variant));
        let name = if is_draft {
            "your rules"
        } else {
            variant.title()
        };
        let imported = Self {
            rules: (!is_draft).then(|| rules_text(&variant)),
            guess: (!is_stated).then(|| {
                format!("no tag names a variant that is known, so it is read under {name}")
            }),
            fen: (start != game.variant().start()).then(|| start.fen()),
            moves: game.routes()?.iter().map(key).collect(),
            earlier_plies: record.earlier_plies() as u32,
            comments: comments(record),
            source: record.source.text.clone(),
        };
        Ok((imported, replay))
    }
}

fn rules_text(variant: &Variant) -> String {
    match variant.bundled_name() {
        Some(name) => variant.rules().worksheet(variant.title(), name),
        None => variant.rules().flat(),
    }
}

fn comments(record: &Record) -> BTreeMap<usize, String> {
    let (mut comments, mut plies) = (BTreeMap::<usize, String>::new(), 0);
    for item in &record.line {
        match item {
            Item::Move(_) => plies += 1,
            Item::Setup(_) => (comments, plies) = (BTreeMap::new(), 0),
            Item::Comment(span) | Item::Variation(_, span) => {
                *comments.entry(plies).or_default() += &format!("{} ", record.text(span).trim())
            }
            Item::Mark(_) => {}
        }
    }
    comments
}
