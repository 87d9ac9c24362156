//! Reports on every position of one set of material.

use std::fmt::Display;

use crate::{
    Game, Position, Side,
    diagnostics::{count, grouped},
    endgame::{Census, SolvedPosition, Tablebase, Tally, prover::cut_short},
    front::cli::{
        columns::{paragraph, table},
        console::{Console, Status},
        json,
        line::write_line,
    },
    solve::{Fate, LongWins},
};

/// Lists the positions whose value is `word`.
pub(super) fn write_list(
    console: &mut Console,
    solution: &Tablebase,
    long_wins: &LongWins,
    word: &str,
    is_json: bool,
) -> Status {
    if is_json {
        return json::SolvedPosition::all(solution, long_wins, word)
            .try_for_each(|it| console.json(&it));
    }
    for solved in solution.positions() {
        let SolvedPosition {
            position,
            value,
            can_capture,
            ..
        } = &solved;
        if value.word() == word {
            write_position(
                console,
                position,
                value,
                *can_capture,
                long_wins.fate(&solved),
            )?;
        }
    }
    Ok(())
}

/// Writes one line of a list.
pub(super) fn write_position(
    console: &mut Console,
    position: &Position,
    value: &dyn Display,
    can_capture: bool,
    fate: Fate,
) -> Status {
    let kind = if can_capture { "capture" } else { "quiet" };
    let fate = match fate {
        Fate::Stands => "",
        Fate::Drawn => "\tdrawn by the counts",
        Fate::Unknown => "\tmay be drawn by the counts",
    };
    writeln!(console, "{}\t{value}\t{kind}{fate}", position.written_fen())
}

pub(super) fn write_census(
    console: &mut Console,
    solution: &Tablebase,
    long_wins: &LongWins,
    census: &[Census; 2],
) -> Status {
    let tallies = census
        .each_ref()
        .map(|it| [it.all(), it.capturing, it.quiet]);
    write_tallies(console, tallies, &|side, fate| long_wins.count(side, fate))?;
    for census in census {
        let Some(line) = &solution.longest_win(census)? else {
            continue;
        };
        let start = line.start();
        writeln!(
            console,
            "\n{}'s longest win is {}, from {}",
            start.side_to_move(),
            count(line.moves().len(), "ply"),
            start.written_fen()
        )?;
        write_line(console, line, cut_short(&Game::new(start), line))?;
    }
    Ok(())
}

/// `WithFate` counts the wins, and then the losses, that have a fate with a side to move.
pub(super) type WithFate<'a> = dyn Fn(Side, Fate) -> [u64; 2] + 'a;

/// Writes the tallies of each side to move: of all its positions, those that have a capture, and the rest.
pub(super) fn write_tallies(
    console: &mut Console,
    tallies: [[Tally; 3]; 2],
    with_fate: &WithFate<'_>,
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
    for (side, [all, capturing, quiet]) in Side::BOTH.into_iter().zip(tallies) {
        rows.extend([
            row(format!("{side} to move"), all),
            row("  can capture".to_owned(), capturing),
            row("  quiet".to_owned(), quiet),
        ]);
    }
    write!(console, "{}", table(&rows, |column| column > 0))?;
    writeln!(console, "\n{}", paragraph(&on_counts(with_fate), 0))
}

/// Says how many of the table's wins and losses are longer than the counts allow.
fn on_counts(with_fate: &WithFate<'_>) -> String {
    let having = |fate| {
        let of_side = |side| {
            let [wins, losses] = with_fate(side, fate).map(|it| it as usize);
            let kinds = [(wins, "win"), (losses, "loss")].into_iter();
            let kinds = kinds.filter(|&(number, _)| number > 0);
            let kinds: Vec<String> = kinds.map(|(number, kind)| count(number, kind)).collect();
            (!kinds.is_empty()).then(|| format!("{} with {side} to move", kinds.join(" and ")))
        };
        let sides: Vec<String> = Side::BOTH.into_iter().filter_map(of_side).collect();
        (!sides.is_empty()).then(|| sides.join(", and "))
    };
    let drawn = having(Fate::Drawn).map(|drawn| {
        format!("Some take longer than the draw rules allow, and so are draws: {drawn}.")
    });
    let unknown = having(Fate::Unknown)
        .map(|unknown| format!("It is not proved that these come before a draw: {unknown}."));
    let sentences: Vec<String> = drawn.into_iter().chain(unknown).collect();
    if sentences.is_empty() {
        return "No win takes longer than the draw rules allow.".to_owned();
    }
    sentences.join(" ")
}
