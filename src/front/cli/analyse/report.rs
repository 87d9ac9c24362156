//! Writes an analysed game for the terminal.

use crate::{
    analysis::{AnalysedMove, Analysis},
    diagnostics::printable,
    front::cli::{
        columns::{paragraph, table},
        console::{Console, Status},
    },
    pdn::{Record, Replay},
    render::{self, numbered_line_after},
};

/// Writes `Game 3: Ann (White) v Bob (Black), 2-0`, with as much as the tags give.
pub(super) fn heading(record: &Record, replay: &Replay) -> String {
    let players = record.players(replay.first_side());
    let parts = players.into_iter().chain(record.result());
    match Vec::from_iter(parts).join(", ") {
        details if details.is_empty() => format!("Game {}", record.number()),
        details => printable(&format!("Game {}: {details}", record.number())),
    }
}

pub(super) fn write(
    console: &mut Console,
    record: &Record,
    replay: &Replay,
    analysis: &Analysis,
) -> Status {
    writeln!(console, "{}\n", console.bold(heading(record, replay)))?;
    if analysis.moves().is_empty() {
        return writeln!(console, "It has no moves to analyse.\n");
    }
    writeln!(console, "{}", score_sheet(analysis.moves()))?;
    writeln!(console, "{}", render::score_graph_text(analysis))?;
    for error in analysis.moves() {
        let Some(mark) = error.mark() else {
            continue;
        };
        let [played, best] = error.score_texts();
        let (text, what) = (console.bold(error.text()), mark.name());
        let better = error.best();
        writeln!(
            console,
            "{} {text} is {what}: {played}. After {better}, {best}:",
            error.number()
        )?;
        let line = numbered_line_after(&error.numbered_from, error.plies, error.best_line());
        writeln!(console, "    {}", paragraph(&line, 4))?;
    }
    if let Some(ending) = replay.ending() {
        writeln!(console, "{ending}")?;
    }
    writeln!(console, "{}\n", analysis.conclusion())
}

/// Lays the moves out with a row for each move number.
fn score_sheet(moves: &[AnalysedMove]) -> String {
    let share_a_turn =
        |one: &AnalysedMove, next: &AnalysedMove| one.move_number().turn == next.move_number().turn;
    let row = |pair: &[AnalysedMove]| {
        let number = pair[0].move_number();
        let mut cells = vec![format!("{}.", number.turn)];
        if number.is_reply {
            cells.extend(["...".to_owned(), String::new()]);
        }
        for played in pair {
            let [score, _] = played.score_texts();
            cells.extend([played.text(), format!("{score}  ")]);
        }
        cells
    };
    let rows: Vec<Vec<String>> = moves.chunk_by(share_a_turn).map(row).collect();
    table(&rows, |column| column % 2 == 0)
}
