//! The reports on every position of one set of material.

use super::write_line;
use crate::{
    Game, Side,
    endgame::{Census, Solved, Tablebase, Tally, cut_short},
    front::cli::{
        columns::table,
        console::{Console, Status},
    },
    service::reply,
    text::{count, grouped},
};

/// The positions whose value is `word`.
pub(super) fn write_list(
    console: &mut Console,
    solution: &Tablebase,
    word: &str,
    is_json: bool,
) -> Status {
    if is_json {
        return reply::SolvedPosition::all(solution, word).try_for_each(|it| console.json(&it));
    }
    for Solved {
        position,
        value,
        can_capture,
    } in solution.positions()
    {
        if value.word() == word {
            let kind = if can_capture { "capture" } else { "quiet" };
            writeln!(console, "{}\t{value}\t{kind}", position.written_fen())?;
        }
    }
    Ok(())
}

pub(super) fn write_census(
    console: &mut Console,
    solution: &Tablebase,
    census: &[Census; 2],
) -> Status {
    let row = |name: String,
               Tally {
                   wins,
                   draws,
                   losses,
               }| {
        [name]
            .into_iter()
            .chain([wins + draws + losses, wins, draws, losses].map(grouped))
            .collect()
    };
    let mut rows = vec![
        ["", "positions", "wins", "draws", "losses"]
            .map(str::to_owned)
            .to_vec(),
    ];
    for (side, census) in Side::BOTH.into_iter().zip(census) {
        rows.extend([
            row(format!("{side} to move"), census.all()),
            row("  can capture".to_owned(), census.capturing),
            row("  quiet".to_owned(), census.quiet),
        ]);
    }
    write!(console, "{}", table(&rows, |column| column > 0))?;
    for census in census {
        let Some(line) = &solution.longest_win(census)? else {
            continue;
        };
        let start = line.start();
        writeln!(
            console,
            "\n{}'s longest win is {}, from {}",
            start.side_to_move(),
            count(line.plies().len(), "ply"),
            start.written_fen()
        )?;
        write_line(console, line, cut_short(&Game::new(start), line))?;
    }
    Ok(())
}
