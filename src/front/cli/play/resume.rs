//! Reads a saved game back, to go on with it.

use std::{fs, io, path::Path};

use super::score_sheet::ScoreSheet;
use crate::{
    Game, Variant,
    diagnostics::{Code, Diagnostic, Result, printable, unreadable},
    front::{cli::console::Console, input},
    pdn::{Record, Replayer, StoredGames},
};

const ADVICE: &str = "to set the variant: `draughtsman play VARIANT --resume FILE`";

pub(super) struct Resumed {
    pub game: Game,
    pub record: Record,
    pub sheet: ScoreSheet,
}

/// Resumes game number `wanted`, or else the last.
pub(super) fn resume(
    console: &mut Console,
    path: &Path,
    wanted: Option<u64>,
    rules: Option<Variant>,
) -> Result<Resumed> {
    let (record, bookmark) = {
        let read = || {
            if fs::metadata(path)?.is_file() {
                fs::read(path)
            } else {
                Err(io::Error::other("it is not a plain file"))
            }
        };
        let bytes = read().map_err(|cause| unreadable(path, &cause))?;
        let name = path.display().to_string();
        StoredGames::new(&name, &bytes, input::encoding()).choose(wanted, rules.is_some())?
    };
    if let Some(result) = record.result() {
        let message = format!(
            "game {} is over: its result is {}",
            record.number,
            printable(&result)
        );
        let help = "choose another with `--game N`, or step through this one with `draughtsman \
                    replay --show`";
        return Err(Diagnostic::error(Code::GameOver, message).help(help).into());
    }
    // New moves would be checked by rules that may not be the game's.
    if let Some(error) = record.open_guess() {
        return Err(error.help(ADVICE).into());
    }
    let replay = Replayer::writing(rules).replay(&record);
    let (Some(game), Some(writer)) = (replay.game, replay.clean) else {
        let message = "neither its tags nor its moves show how this game is to be read";
        let unstated = || Diagnostic::error(Code::VariantNotStated, message);
        return Err(replay
            .error
            .unwrap_or_else(unstated)
            .more_help(ADVICE)
            .into());
    };
    for guess in replay
        .warnings
        .into_iter()
        .filter(|warning| warning.code() == Code::VariantGuessed)
    {
        console.report(&guess.more_help(ADVICE));
    }
    Ok(Resumed {
        game,
        record,
        sheet: ScoreSheet::resumed(writer, path, bookmark),
    })
}
