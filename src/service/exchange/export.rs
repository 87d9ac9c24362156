//! Writes a game as PDN.

use serde::{Deserialize, Serialize};

use super::{Notes, are_alike};
use crate::{
    Game, Outcome, Variant,
    diagnostics::Result,
    pdn::{ReadOptions, Reader, Record, Replayer, Writer},
    service::{
        Request, Workspace,
        game_state::{Cut, GameState, Replayed},
    },
};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Export {
    pub state: GameState,
    /// The source is the PDN that the game came from, whose tags and notes are kept.
    pub source: Option<String>,
    pub notes: Notes,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Exported {
    pub text: String,
    /// Says why the last of the game's moves are written only in a comment.
    pub notice: Option<String>,
}

impl Request for Export {
    type Reply = Exported;

    fn answer(self, _: &Workspace) -> Result<Exported> {
        let draft = self.state.variant()?;
        let record = self.source.as_deref().and_then(first_record);
        let variant = best_known_as(&draft, record.as_ref(), self.state.parent_of(&draft));
        let Replayed { game, cut, .. } = self.state.replay(&variant, usize::MAX)?;
        let notice = cut.as_ref().map(Cut::message);
        let mut writer = match record.and_then(|record| Original::read(record, &game)) {
            Some(original) if original.game.moves() == game.moves() && cut.is_none() => {
                let text = original.unchanged_text()?;
                return Ok(Exported { text, notice });
            }
            Some(original) => original.continued_as(&game, &self.notes)?,
            None => self
                .notes
                .write(&game, draft.title(), self.state.earlier_plies as usize)?,
        };
        if let Some(cut) = &cut {
            writer.add_comment(&self.rest(game.moves().len(), cut));
        }
        Ok(Exported {
            text: writer.text()?,
            notice,
        })
    }
}

impl Export {
    /// Gives the text of all that comes after the first `plies`, so that none of it is lost.
    fn rest(&self, plies: usize, cut: &Cut) -> String {
        let mut words = vec![format!("Not replayed, since {}:", cut.message())];
        if matches!(cut, Cut::Start(_)) {
            words.extend(self.state.fen.clone());
        }
        for (before, key) in self.state.moves.iter().enumerate().skip(plies) {
            words.push(key.clone());
            words.extend(self.notes.comment(before + 1).map(|it| format!("({it})")));
        }
        words.join(" ")
    }
}

fn first_record(source: &str) -> Option<Record> {
    let options = ReadOptions {
        skips_guess: true,
        ..ReadOptions::default()
    };
    let mut reader = Reader::with_options("the PDN", source.as_bytes(), options).ok()?;
    reader.next()?.ok()
}

/// Chooses the variant to write. A draft that changes nothing is the one that others know.
fn best_known_as(draft: &Variant, record: Option<&Record>, parent: Option<Variant>) -> Variant {
    let stated = record.and_then(|it| Replayer::new(None).stated_variant(it).ok()?);
    let bundled_parent = parent.filter(|it| it.bundled_name().is_some());
    let mut known = stated.into_iter().chain(bundled_parent);
    known
        .find(|it| are_alike(it, draft))
        .unwrap_or(draft.clone())
}

/// An original is the game that another was played on from, as far as it is legal.
struct Original {
    record: Record,
    game: Game,
    writer: Writer,
    is_legal: bool,
}

impl Original {
    /// Reads `record`, if it starts where `later` does, under its rules.
    fn read(record: Record, later: &Game) -> Option<Self> {
        let replay = Replayer::writing(Some(later.variant().clone())).replay(&record);
        let game = replay
            .game
            .filter(|game| game.start().state == later.start().state)?;
        Some(Self {
            record,
            game,
            is_legal: replay.clean.is_some(),
            writer: replay.clean.or(replay.salvaged)?,
        })
    }

    fn continued_as(mut self, game: &Game, notes: &Notes) -> Result<Writer> {
        self.writer.follow(game)?;
        notes.add_later_players(game, &mut self.writer);
        let verdict = Outcome::verdict(game.outcome());
        self.writer.set_result(game.variant(), verdict);
        Ok(self.writer)
    }

    /// Gives the text as it came, so that a game with an error can still be mended.
    fn unchanged_text(&self) -> Result<String> {
        match self.is_legal {
            true => self.writer.text(),
            false => Ok(format!("{}\n", self.record.source.text.trim_end())),
        }
    }
}
