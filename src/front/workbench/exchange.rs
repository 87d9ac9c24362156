//! Games into the page and out of it, as PDN.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Workbench,
    sheet::{Replayed, Sheet, key},
};
use crate::{
    Game, Variant,
    pdn::Replayer,
    pdn::{Catalogue, Item, Reader, Record, Writer},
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

/// A game whose tags name a variant brings those rules with it. Any other is read under the draft.
pub(super) fn import(workbench: &Workbench, request: Import) -> Result<Value> {
    let (record, _, games) = Reader::new("the PDN", &request.bytes[..], None)?.choose(Some(request.game))?;
    let draft = workbench.document.variant(&request.rules)?;
    let plays_as_draft = |tagged: &Variant| tagged.rules().worksheet("", "") == draft.rules().worksheet("", "");
    let tagged = Catalogue::default().variant_of(&record)?.filter(|tagged| !plays_as_draft(tagged));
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
        "games": games,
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
        let record = Reader::new("the PDN", source.as_bytes(), None).ok()?.next_game().ok()??;
        let replay = Replayer::new(Some(game.variant().clone()), true).replay(&record);
        let original = replay.game.filter(|original| original.start().state == game.start().state)?;
        Some((replay.clean?, original.plies() == game.plies()))
    });
    let new =
        || (Writer::new(&game.start(), game.variant().title(), request.players.each_ref().map(String::as_str)), false);
    let (mut writer, is_unchanged) = original.unwrap_or_else(new);
    if !is_unchanged {
        writer.follow(&game)?;
        writer.set_result(game.variant(), game.outcome()?.map(|outcome| outcome.winner()));
    }
    Ok(json!({ "text": writer.text(), "notice": notice }))
}
