//! Games into the page and out of it, as PDN.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Workbench,
    sheet::{Replayed, Sheet, key},
};
use crate::{
    Game, Outcome, Variant,
    pdn::{Item, ReadOptions, Reader, Record, Replayer, Writer},
    text::Result,
};

#[derive(Deserialize)]
pub(super) struct Import {
    rules: String,
    /// As they are in the file, whose encoding the reader works out.
    bytes: Vec<u8>,
    /// From 1.
    game: u64,
}

/// A game whose tags name a variant brings those rules with it. Any other is read under the draft if it is
/// legal there, and otherwise under the variant that its file is judged to be of.
pub(super) fn import(workbench: &Workbench, request: Import) -> Result<Value> {
    let mut reader = Reader::with_options("the PDN", &request.bytes[..], ReadOptions::default())?;
    let record = reader.choose(Some(request.game))?;
    let draft = workbench.document.variant(&request.rules)?;
    let is_draft = |other: &Variant| other.plays_as(&draft) && other.notation() == draft.notation();
    let guessed = || record.guess_unless_it_fits(&draft);
    let tagged = Replayer::new(None, false).stated_variant(&record)?.or_else(guessed).filter(|other| !is_draft(other));
    let variant = tagged.clone().unwrap_or(draft);
    let replay = Replayer::new(Some(variant.clone()), false).replay(&record);
    let (game, error) = match (replay.game, replay.error) {
        (None, Some(fault)) => return Err(fault.into()),
        (game, error) => (game.unwrap_or_else(|| Game::new(variant.start())), error),
    };
    let rules = tagged.map(|variant| {
        variant
            .bundled_name()
            .map_or_else(|| variant.rules().flat(), |name| variant.rules().worksheet(variant.title(), name))
    });
    Ok(json!({
        "games": reader.games_read(),
        "rules": rules,
        "fen": (game.start().state != game.variant().start().state).then(|| game.start().fen()),
        "moves": game.moves()?.iter().map(key).collect::<Vec<_>>(),
        "comments": comments(&record),
        "source": record.source.text,
        "error": error.as_ref().map(|error| error.message()),
    }))
}

/// By the number of plies before them.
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

#[derive(Deserialize)]
pub(super) struct Export {
    sheet: Sheet,
    /// White's, then Black's.
    players: [String; 2],
    /// The PDN that the game came from, whose tags and notes are kept.
    source: Option<String>,
}

pub(super) fn export(workbench: &Workbench, request: Export) -> Result<Value> {
    let Replayed { game, notice, .. } = request.sheet.whole_game(workbench)?;
    let original = request.source.and_then(|source| {
        let record = Reader::with_options(
            "the PDN",
            source.as_bytes(),
            ReadOptions { skips_guess: true, ..ReadOptions::default() },
        )
        .ok()?
        .next_game()
        .ok()??;
        let replay = Replayer::new(Some(game.variant().clone()), true).replay(&record);
        let original = replay.game.filter(|original| original.start().state == game.start().state)?;
        Some((replay.clean?, original.plies() == game.plies()))
    });
    let new =
        || (Writer::new(&game.start(), game.variant().title(), request.players.each_ref().map(String::as_str)), false);
    let (mut writer, is_unchanged) = original.unwrap_or_else(new);
    if !is_unchanged {
        writer.follow(&game)?;
        writer.set_result(game.variant(), Outcome::verdict(game.outcome()?));
    }
    Ok(json!({ "text": writer.text()?, "notice": notice }))
}
