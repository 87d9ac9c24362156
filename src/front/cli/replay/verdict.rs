//! What is said of one game. It is made on a worker thread, so that the thread that prints has little left to do.

use serde_json::json;

use super::Replay;
use crate::{
    Game,
    front::json,
    pdn::Record,
    pdn::{Replayed, Replayer},
    text::{Code, Diagnostic, Result},
};

pub(super) struct Verdict {
    pub number: u64,
    pub plies: usize,
    pub has_error: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// These three are there only if the options ask for them.
    pub json: Option<String>,
    pub text_to_save: Option<Result<String>>,
    pub to_show: Option<(Record, Option<Game>)>,
}

impl Verdict {
    pub fn new(options: &Replay, replayer: &Replayer, number: u64, record: Record) -> Self {
        let replay = replayer.replay(&record);
        Self {
            number,
            plies: replay.replayed,
            has_error: replay.error.is_some(),
            json: options.json.then(|| as_json(&replay, number)),
            text_to_save: options
                .write
                .is_some()
                .then(|| refuse_damage(options, &record).and_then(|()| text_to_save(&record, &replay))),
            to_show: options.show.then_some((record, replay.game)),
            diagnostics: replay
                .warnings
                .into_iter()
                .chain(replay.error)
                .map(|it| it.within(format!("game {number}")))
                .collect(),
        }
    }
}

fn as_json(replay: &Replayed, number: u64) -> String {
    let object = json!({
        "game": number,
        "variant": replay.game.as_ref().map(|game| game.variant().name()),
        "plies": replay.plies,
        "replayed": replay.replayed,
        "fen": replay.game.as_ref().map(|game| game.position().fen()),
        "error": replay.error.as_ref().map(json::diagnostic),
        "warnings": replay.warnings.iter().map(json::diagnostic).collect::<Vec<_>>(),
        "fits": replay.fits,
    });
    object.to_string()
}

/// A game that cannot be cleaned is copied as it stands, so that nothing is lost.
fn text_to_save(record: &Record, replay: &Replayed) -> Result<String> {
    match (&replay.clean, &replay.error) {
        (Some(clean), _) => Ok(clean.text() + "\n"),
        (None, Some(fault)) if fault.code() == Code::FileTooLarge.name() => {
            Err(fault.clone().help("it cannot be copied, so nothing was written").into())
        }
        _ => Ok(format!(
            "{}{}\n\n",
            record.source.text.trim_end(),
            if record.terminator.is_none() && record.fault.is_none() { "\n*" } else { "" }
        )),
    }
}

/// Under the wrong `--encoding`, some bytes become U+FFFD, and writing that would lose them.
fn refuse_damage(options: &Replay, record: &Record) -> Result<()> {
    let Some((encoding, offset)) = options.encoding.zip(record.source.text.find(char::REPLACEMENT_CHARACTER)) else {
        return Ok(());
    };
    Err(Diagnostic::error(Code::NotText, format!("this is not {}, so nothing was written", encoding.name()))
        .at(&record.source.place(offset..offset), "cannot be decoded")
        .help("name another encoding, or leave out `--encoding`")
        .into())
}
