//! Reports on one set of material from the tablebases on disk.

use super::material::{write_position, write_tallies};
use crate::{
    Side,
    diagnostics::count,
    endgame::Materials,
    front::cli::{
        columns::paragraph,
        console::{Console, Status},
        json,
    },
    solve::Fate,
    tablebase::{Prober, Summary},
};

/// Lists the positions whose value is `word`.
pub(super) fn write_list(
    console: &mut Console,
    prober: &Prober,
    [white, black]: Materials,
    word: &str,
    is_json: bool,
) -> Status {
    for listed in prober.positions(white, black) {
        let listed = listed?;
        let value = listed.probe.without_counts();
        let fate = match listed.probe.result() {
            Some(result) if result == value => Fate::Stands,
            Some(_) => Fate::Drawn,
            None => Fate::Unknown,
        };
        match value.word() == word {
            true if is_json => console.json(&json::SolvedPosition::from(&listed))?,
            true => write_position(console, &listed.position, &value, listed.can_capture, fate)?,
            false => {}
        }
    }
    Ok(())
}

pub(super) fn write_summaries(console: &mut Console, summaries: &[Summary; 2]) -> Status {
    let tallies = summaries
        .each_ref()
        .map(|it| [it.all(), it.capturing, it.quiet]);
    write_tallies(console, tallies, &|side: Side, fate| match fate {
        Fate::Drawn => summaries[side as usize].drawn_by_counts,
        _ => summaries[side as usize].unsettled,
    })?;
    for (position, plies) in summaries.iter().flat_map(|it| &it.longest_distance) {
        let text = format!(
            "{}'s slowest win needs {} to end the game or restart the counts, from {}",
            position.side_to_move(),
            count(plies, "ply"),
            position.written_fen()
        );
        writeln!(console, "\n{}", paragraph(&text, 0))?;
    }
    Ok(())
}
