//! A saved game, read back to go on with it.

use std::path::Path;

use crate::{
    Game, Variant,
    analysis::{Progress, replay::Replayer},
    front::cli::replay::{no_such_game, open},
    notation::pdn::{Record, Writer},
    text::{Code, Diagnostic, Result, printable},
};

pub(super) struct Resumed {
    pub game: Game,
    pub record: Record,
    pub writer: Writer,
}

/// Game number `wanted`, or else the last.
pub(super) fn resume(path: &Path, wanted: Option<u64>, rules: Option<Variant>) -> Result<Resumed> {
    let progress = Progress::default();
    let mut reader = open(path, None, &progress)?;
    let (mut last, mut number) = (None, 0);
    while Some(number) != wanted
        && let Some(record) = reader.next_game()?
    {
        (last, number) = (Some(record), number + 1);
    }
    let record = last.ok_or_else(|| reader.no_games())?;
    if let Some(wanted) = wanted.filter(|&wanted| wanted != number) {
        return Err(no_such_game(wanted, number).into());
    }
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
