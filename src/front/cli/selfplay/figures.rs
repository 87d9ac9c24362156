//! Sets the figures of each variant side by side.

use std::collections::BTreeSet;

use crate::{
    Side,
    arena::{Estimate, Summary},
    diagnostics::{grouped, printable},
};

const LONGEST_BAR: u64 = 20;

pub(super) fn rows(columns: &[(&str, &Summary)]) -> Vec<Vec<String>> {
    let row = |name: &str, cell: &dyn Fn(&Summary) -> String| {
        [name.to_owned()]
            .into_iter()
            .chain(columns.iter().map(|(_, summary)| cell(summary)))
            .collect::<Vec<_>>()
    };
    let percent = |estimate: Option<Estimate>| estimate.map_or("-".to_owned(), |it| it.to_string());
    let mut rows = vec![
        [String::new()]
            .into_iter()
            .chain(columns.iter().map(|(name, _)| printable(name)))
            .collect(),
        row("games", &|it| grouped(it.games())),
        row("White wins", &|it| grouped(it.wins[Side::White as usize])),
        row("Black wins", &|it| grouped(it.wins[Side::Black as usize])),
        row("draws", &|it| grouped(it.draws)),
        row("unfinished", &|it| grouped(it.unfinished)),
        row("first player scores", &|it| {
            percent(it.first_player_score())
        }),
        row("draw rate", &|it| percent(it.draw_rate())),
        row("mean plies", &|it| format!("{:.1}", it.mean_plies())),
        row("mean legal moves", &|it| format!("{:.1}", it.branching())),
        Vec::new(),
        vec!["ended by".to_owned()],
    ];
    let reasons: BTreeSet<&str> = columns
        .iter()
        .flat_map(|(_, summary)| summary.endings.keys().copied())
        .collect();
    rows.extend(reasons.into_iter().map(|reason| {
        row(&format!("  {reason}"), &|it| {
            grouped(it.endings.get(reason).unwrap_or(&0))
        })
    }));

    let longest = columns
        .iter()
        .map(|(_, summary)| summary.longest())
        .max()
        .unwrap_or(0);
    let width = Summary::bin_width(longest);
    let tallest = columns
        .iter()
        .flat_map(|(_, summary)| summary.histogram(width, longest))
        .max()
        .unwrap_or(0)
        .max(1);
    rows.extend([Vec::new(), vec!["plies".to_owned()]]);
    rows.extend((0..=longest / width).map(|bin| {
        row(
            &format!("  {}-{}", bin * width, (bin + 1) * width - 1),
            &|it| {
                let games = it.histogram(width, longest)[bin];
                format!(
                    "{} {games}",
                    "█".repeat((games * LONGEST_BAR).div_ceil(tallest) as usize)
                )
                .trim_start()
                .to_owned()
            },
        )
    }));
    rows
}
