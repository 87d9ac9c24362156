//! What is said of one game. It is made on a worker thread, so that the thread that prints has
//! little left to do.

use super::Replay;
use crate::{
    Game,
    pdn::{self, Record, Replayer},
    service::reply,
    text::{Code, Diagnostic, Result},
};

pub(super) struct Verdict {
    pub number: u64,
    pub plies: usize,
    pub error: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// These three are there only if the options ask for them.
    pub json: Option<Result<String>>,
    pub text_to_save: Option<Result<String>>,
    pub to_show: Option<(Record, Option<Game>)>,
}

impl Verdict {
    pub fn new(options: &Replay, replayer: &Replayer, record: Record) -> Self {
        let mut replay = replayer.replay(&record);
        advise_on_rules(&mut replay);
        let text_to_save =
            || refuse_damage(options, &record).and_then(|()| replay.text_to_save(&record));
        Self {
            number: record.number,
            plies: replay.replayed,
            json: options.json.then(|| as_json(&record, &replay)),
            text_to_save: options.write.is_some().then(text_to_save),
            error: replay.error,
            warnings: replay.warnings,
            to_show: options.show.then_some((record, replay.game)),
        }
    }
}

fn advise_on_rules(replay: &mut pdn::Replay) {
    let is_unstated = replay
        .error
        .as_ref()
        .is_some_and(|error| error.kind() == Code::VariantNotStated);
    let advice = match replay.fits.as_deref() {
        Some([only]) => Some(format!("say so with `--rules {only}`")),
        Some([_, ..]) => Some("choose with `--rules`".to_owned()),
        Some([]) if is_unstated => Some("name its rule file with `--rules`".to_owned()),
        _ => None,
    };
    if let Some((error, advice)) = replay.error.as_mut().zip(advice) {
        *error = error.clone().more_help(advice);
    }
    for warning in &mut replay.warnings {
        if warning.kind() == Code::VariantGuessed {
            *warning = warning
                .clone()
                .more_help("to say which it is, use `--rules`");
        }
    }
}

fn as_json(record: &Record, replay: &pdn::Replay) -> Result<String> {
    let reply = reply::ReplayedGame::new(record, replay)?;
    // Its keys are all strings, so this cannot fail.
    Ok(serde_json::to_string(&reply).unwrap_or_default())
}

/// Under the wrong `--encoding`, some bytes become U+FFFD, and writing that would lose them.
fn refuse_damage(options: &Replay, record: &Record) -> Result<()> {
    let Some((encoding, offset)) = options
        .encoding
        .zip(record.source.text.find(char::REPLACEMENT_CHARACTER))
    else {
        return Ok(());
    };
    Err(Diagnostic::error(
        Code::NotText,
        format!("this is not {}, so nothing was written", encoding.name()),
    )
    .at(&record.source.place(offset..offset), "cannot be decoded")
    .help("name another encoding, or leave out `--encoding`")
    .into())
}
