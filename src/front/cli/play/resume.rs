//! A saved game, read back to go on with it.

use std::path::Path;

use crate::{
    Game, Variant,
    analysis::Progress,
    front::cli::pdn_file::open,
    pdn::Replayer,
    pdn::{Record, Writer},
    text::{Code, Diagnostic, Result, printable},
};

pub(super) struct Resumed {
    pub game: Game,
    pub record: Record,
    pub writer: Writer,
}

/// Game number `wanted`, or else the last.
pub(super) fn resume(path: &Path, wanted: Option<u64>, rules: Option<Variant>) -> Result<Resumed> {
    let (record, number, _) = open(path, None, &Progress::default())?.choose(wanted)?;
    if let Some(result) = record.result() {
        let fault =
            Diagnostic::error(Code::GameOver, format!("game {number} is over: its result is {}", printable(&result)));
        return Err(fault
            .help("choose another with `--game N`, or step through this one with `draughtsman replay --show`")
            .into());
    }
    let replay = Replayer::new(rules, true).replay(&record);
    match (replay.game, replay.clean) {
        (Some(game), Some(writer)) => Ok(Resumed { game, record, writer }),
        _ => {
            let unstated =
                || Diagnostic::error(Code::VariantNotStated, "this game does not say which variant it is of");
            Err(replay
                .error
                .unwrap_or_else(unstated)
                .more_help("to set the variant: `draughtsman play VARIANT --resume FILE`")
                .into())
        }
    }
}
