//! Keeps a record's tags and notes for a game that is played on from it.

use super::{Record, Replay, Writer, rewrite::rewrite};
use crate::{
    Game, Outcome, Variant,
    diagnostics::{Code, Diagnostic, Result},
};

/// Annotations are all that a [`Record`] has beside its main line: its tags, comments, marks and
/// variations.
///
/// A [`Game`] holds only moves. Keep the annotations beside it, play on or take moves back, and
/// [`write`](Self::write) puts the two together again.
///
/// ```
/// use draughtsman::pdn::Reader;
///
/// let file = r#"[White "Ann"] [GameType "20"] 1. 32-28! {The centre.} 19-23 {An exchange.} *"#;
/// let record = Reader::new(file.as_bytes())?.next().unwrap()?;
/// let replay = record.replay();
/// let annotations = record.annotations(&replay).unwrap();
///
/// let mut game = replay.game().unwrap().clone();
/// game.undo();
/// game.play(&game.position().parse_move("18-23")?)?;
/// let text = annotations.write(&game, &[])?;
/// assert!(text.starts_with(r#"[White "Ann"]"#));
/// assert!(text.ends_with("1. 32-28! {The centre.} 1... 18-23 *\n"));
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Annotations {
    record: Record,
    read_as: Variant,
}

impl Record {
    /// Gives its annotations, for the game of `replay`, which should be a replay of this record. It
    /// gives `None` if that has no game.
    pub fn annotations(&self, replay: &Replay) -> Option<Annotations> {
        Some(Annotations {
            read_as: replay.read_as.clone()?,
            record: self.clone(),
        })
    }
}

impl Annotations {
    /// Writes `game` as PDN 3.0, with the record's tags, and with the notes of the moves that it
    /// still shares with the record.
    ///
    /// The record's result stands while the moves are the record's, and otherwise the rules give the
    /// result. `tags` are added as [`write`](super::write()) adds them. It fails as that does, and if
    /// `game` does not start where the replayed game does.
    pub fn write(&self, game: &Game, tags: &[(&str, &str)]) -> Result<String> {
        let mut writer = self.writer_for(game)?;
        writer.add_tags(tags)?;
        writer.text()
    }

    /// Gives the name and value of each tag that [`write`](Self::write) has for `game`, in order.
    pub fn tags(&self, game: &Game) -> Result<Vec<(String, String)>> {
        Ok(self.writer_for(game)?.tags.into_pairs())
    }

    /// Writes the whole record as PDN 3.0, with tags that name its variant. Reading that text gives
    /// these annotations again, so it is the form in which to store them.
    pub fn to_pdn(&self) -> Result<String> {
        self.rewritten()?.1.text()
    }

    /// Gives the record's own game, and a writer that holds it with all its notes.
    fn rewritten(&self) -> Result<(Game, Writer)> {
        let replay = rewrite(&self.record, &self.read_as, true, &[]);
        let rewritten = replay.game.zip(replay.clean.or(replay.salvaged));
        rewritten.ok_or_else(|| other_start().into())
    }

    fn writer_for(&self, game: &Game) -> Result<Writer> {
        let (recorded, mut writer) = self.rewritten()?;
        if game.start() != recorded.start() {
            return Err(other_start().into());
        }
        // A variant that plays alike may have another notation, and the record's must be kept.
        let same = Game::of_line(recorded.start(), game.moves());
        writer.take_back_to(&same);
        writer.follow(&same)?;

        let outcome = same.outcome();
        let is_newly_known = outcome.is_some() && self.record.result().is_none();
        if same.moves() != recorded.moves() || is_newly_known {
            writer.set_result(same.variant(), Outcome::verdict(outcome));
        }
        Ok(writer)
    }
}

fn other_start() -> Diagnostic {
    let message = "this game has other rules or another start than the record";
    Diagnostic::error(Code::WrongVariant, message)
}
