//! Words what is said of one game, on a worker thread, so that the thread that prints has
//! little left to do.

use std::mem;

use super::Replay;
use crate::{
    diagnostics::{Diagnostic, Result},
    front::cli::{
        games::{Games, advise_on_rules},
        json,
    },
    pdn::{self, Record, Replayer},
};

pub(super) struct Verdict {
    pub number: u64,
    pub plies: usize,
    pub error: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// These three are there only if the options ask for them.
    pub json: Option<Result<String>>,
    pub text_to_save: Option<Result<String>>,
    pub to_show: Option<(Record, pdn::Replay)>,
}

impl Verdict {
    pub fn new(options: &Replay, replayer: &Replayer, record: Record) -> Self {
        let mut replay = replayer.replay(&record);
        advise_on_rules(&mut replay);
        let text_to_save = || Games::text_to_save(&record, &replay);
        Self {
            number: record.number,
            plies: replay.replayed,
            json: options.json.then(|| as_json(&record, &replay)),
            text_to_save: options.write.is_some().then(text_to_save),
            error: replay.error.clone(),
            warnings: mem::take(&mut replay.warnings),
            to_show: options.show.then_some((record, replay)),
        }
    }
}

fn as_json(record: &Record, replay: &pdn::Replay) -> Result<String> {
    let reply = json::ReplayedGame::new(record, replay)?;
    // Its keys are all strings, so this cannot fail.
    Ok(serde_json::to_string(&reply).unwrap_or_default())
}
