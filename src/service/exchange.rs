//! Games in and out, as PDN.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Request, Workspace,
    sheet::{Replayed, Sheet, key},
};
use crate::{
    Game, Outcome, Variant,
    pdn::{Item, ReadOptions, Reader, Record, Replayer, Writer},
    rules::SquareNames,
    text::Result,
};

/// A game whose tags name a variant brings those rules with it. Any other is read under the draft
/// if it is legal there, and otherwise under the variant that its file is judged to be of.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Import {
    pub rules: String,
    /// As they are in the file, whose encoding the reader works out.
    pub bytes: Vec<u8>,
    /// From 1.
    pub game: u64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    /// How many the file holds.
    pub games: u64,
    /// The game's own rules, if they are not the draft's.
    pub rules: Option<String>,
    pub fen: Option<String>,
    pub moves: Vec<String>,
    /// By the number of plies before them.
    pub comments: BTreeMap<usize, String>,
    pub source: String,
    pub error: Option<String>,
}

impl Request for Import {
    type Reply = Imported;

    fn answer(self, workspace: &Workspace) -> Result<Imported> {
        let mut reader = Reader::new(&self.bytes[..])?;
        let record = reader.choose(Some(self.game))?;
        let draft = workspace.variant(&self.rules)?;
        let own_variant = Replayer::new(None)
            .stated_variant(&record)?
            .or_else(|| record.guess_unless_it_fits(&draft))
            .filter(|own| !own.plays_as(&draft) || own.notation() != draft.notation());
        let variant = own_variant.as_ref().unwrap_or(&draft);
        let replay = record.replay_as(variant);
        if let (None, Some(fault)) = (replay.game(), replay.error()) {
            return Err(fault.clone().into());
        }
        let game = replay
            .game()
            .cloned()
            .unwrap_or_else(|| Game::new(variant.start()));
        let start = game.start();
        Ok(Imported {
            games: reader.games_read(),
            rules: own_variant.as_ref().map(rules_text),
            fen: (start != game.variant().start()).then(|| start.exact_fen(SquareNames::Algebraic)),
            moves: game.moves()?.iter().map(key).collect(),
            comments: comments(&record),
            source: record.source.text.clone(),
            error: replay.error().map(|error| error.message().to_owned()),
        })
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

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Export {
    pub sheet: Sheet,
    /// White's, then Black's.
    pub players: Vec<String>,
    /// The PDN that the game came from, whose tags and notes are kept.
    pub source: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exported {
    pub text: String,
    /// Why some of the sheet's moves are left out.
    pub notice: Option<String>,
}

impl Request for Export {
    type Reply = Exported;

    fn answer(self, workspace: &Workspace) -> Result<Exported> {
        let Replayed { game, cut, .. } = self.sheet.whole_game(workspace)?;
        let notice = cut.map(|cut| cut.message());
        let original = self
            .source
            .and_then(|source| Original::read(&source, &game));
        let is_unchanged = original
            .as_ref()
            .is_some_and(|it| it.game.plies() == game.plies());
        let players = [0, 1].map(|side| self.players.get(side).map_or("?", String::as_str));
        let mut writer = match original {
            Some(original) => original.writer,
            None => Writer::new(&game.start(), game.variant().title(), players),
        };
        if !is_unchanged {
            writer.follow(&game)?;
            writer.set_result(game.variant(), Outcome::verdict(game.outcome()?));
        }
        Ok(Exported {
            text: writer.text()?,
            notice,
        })
    }
}

/// The game that another was played on from.
struct Original {
    game: Game,
    writer: Writer,
}

impl Original {
    /// `None` unless `source` is legal under the rules of `later`, and starts where it does.
    fn read(source: &str, later: &Game) -> Option<Self> {
        let options = ReadOptions {
            skips_guess: true,
            ..ReadOptions::default()
        };
        let record = Reader::with_options("the PDN", source.as_bytes(), options)
            .ok()?
            .next()?
            .ok()?;
        let replay = Replayer::writing(Some(later.variant().clone())).replay(&record);
        let game = replay
            .game
            .filter(|game| game.start().state == later.start().state)?;
        Some(Self {
            game,
            writer: replay.clean?,
        })
    }
}
