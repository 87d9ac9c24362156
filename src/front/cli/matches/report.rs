//! Writes a match's results as text, and its games as PDN.

use crate::{
    Side,
    arena::{Forfeit, GameEnd, Hypothesis, MatchGame, Sprt, Standing, letter},
    diagnostics::{Result, count, grouped, printable},
    front::cli::{columns::table, pdn_log},
};

const FORFEITS_SHOWN: usize = 10;

/// Writes the results, as in `12 wins, 3 draws, 1 loss`.
pub(in crate::front::cli) fn results(standing: &Standing) -> String {
    let [wins, draws, losses] = [
        (standing.wins, "win"),
        (standing.draws, "draw"),
        (standing.losses, "loss"),
    ]
    .map(|(number, noun)| count(number, noun));
    format!("{wins}, {draws}, {losses}")
}

pub(super) fn text(names: [&str; 2], standing: &Standing, sprt: Option<Sprt>) -> String {
    let mut rows = vec![
        ["A".to_owned(), printable(names[0])],
        ["B".to_owned(), printable(names[1])],
        ["games".to_owned(), grouped(standing.games())],
        ["A has".to_owned(), results(standing)],
    ];
    if let Some(score) = standing.score() {
        let [value, low, high] = [score.value, score.low, score.high].map(elo);
        rows.push(["score".to_owned(), score.to_string()]);
        rows.push(["Elo".to_owned(), format!("{value} ({low} to {high})")]);
    }
    let [a, b] = standing.seconds_per_move().map(time);
    rows.push(["time".to_owned(), format!("A {a} a move, B {b}")]);
    if let Some(sprt) = sprt {
        let ([lower, upper], ratio) = (sprt.bounds(), sprt.log_likelihood_ratio(standing));
        rows.push([
            "LLR".to_owned(),
            format!("{ratio:.2} ({lower:.2} to {upper:.2})"),
        ]);
    }
    let rows: Vec<Vec<String>> = rows.into_iter().map(Vec::from).collect();
    let mut text = table(&rows, |_| false);
    text += "\n";
    if standing.score().is_some() {
        text += "The figures are A's, with 95% confidence intervals.\n";
    }
    for note in sprt
        .map(|it| verdict(it, standing))
        .into_iter()
        .chain(notes([0, 1], standing))
    {
        text += &(note + "\n");
    }
    text
}

fn verdict(sprt: Sprt, standing: &Standing) -> String {
    let Sprt { elo0, elo1, .. } = sprt;
    let doubt = match standing.repeated_games() {
        0 => "",
        _ => " It has counted repeated games as new ones, so it may be too sure.",
    };
    match sprt.accepted(standing) {
        Some(Hypothesis::H1) => {
            format!("The SPRT accepts H1: A's lead is more than {elo0} Elo.{doubt}")
        }
        Some(Hypothesis::H0) => {
            format!("The SPRT accepts H0: A's lead is less than {elo1} Elo.{doubt}")
        }
        None => "The SPRT has not decided, and needs more games.".to_owned(),
    }
}

fn elo(share: f64) -> String {
    match Standing::elo(share) {
        Some(elo) => format!("{:+}", elo.round() as i32),
        None if share > 0.5 => "+inf".to_owned(),
        None => "-inf".to_owned(),
    }
}

/// Writes a time to two or three figures: `0.042 ms`, `98 ms`, `2.4 s`.
pub(super) fn time(seconds: f64) -> String {
    let (number, unit) = match seconds {
        ..1.0 => (seconds * 1000.0, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = match number {
        ..1.0 => 3,
        ..10.0 => 1,
        _ => 0,
    };
    format!("{number:.decimals$} {unit}")
}

/// Writes what the figures of a match between these two `entrants` do not show.
pub(super) fn notes(entrants: [usize; 2], standing: &Standing) -> Vec<String> {
    let letters = entrants.map(letter);
    let games = |number: u64| count(number, "game");
    let mut notes = Vec::new();
    if let Some((slower, ratio)) = standing.unequal_time() {
        let [slower, faster] = [letters[slower], letters[1 - slower]];
        notes.push(format!(
            "The times are unequal: {slower} thought {ratio:.1} times as long as {faster}."
        ));
    }
    if standing.unfinished > 0 {
        let unfinished = games(standing.unfinished);
        notes.push(format!(
            "The draws include {unfinished} stopped at the limit on plies."
        ));
    }
    if standing.streaks_cleared > 0 {
        let cleared = games(standing.streaks_cleared);
        notes.push(format!(
            "{cleared} started without the opening's streak, which the protocol cannot send."
        ));
    }
    if standing.repeated_games() > 0 && standing.score().is_some() {
        let repeated = games(standing.repeated_games());
        notes.push(format!(
            "{repeated} repeated an earlier one, so the intervals are too narrow."
        ));
    }
    notes.extend(
        standing
            .forfeits
            .iter()
            .take(FORFEITS_SHOWN)
            .map(|it| forfeit(letters[it.entrant], it)),
    );
    if let Some(more @ 1..) = standing.forfeits.len().checked_sub(FORFEITS_SHOWN) {
        notes.push(format!("{} more ended by forfeit.", games(more as u64)));
    }
    notes
}

fn forfeit(player: char, forfeit: &Forfeit) -> String {
    let Forfeit { fen, foul, .. } = forfeit;
    let game = forfeit.game + 1;
    let mut lines = vec![
        format!("{player} forfeited game {game}: it {foul}."),
        format!("  The position was {fen}"),
    ];
    lines.extend(foul.said.last().map(|line| format!("  It said: {line}")));
    lines.join("\n")
}

pub(super) fn record(played: &MatchGame, names: &[&str], seed: u64) -> Result<String> {
    let players = Side::each(|side| printable(names[played.entrants[played.entrant_of(side)]]));
    let players = players.each_ref().map(String::as_str);
    let (event, number) = (format!("Match, seed {seed}"), played.number + 1);
    let mut writer = pdn_log::round(&event, number, players, &played.game, played.end.verdict())?;
    if let GameEnd::Forfeit { loser, foul } = &played.end {
        writer.add_comment(&format!("{loser} forfeits: it {foul}."));
    }
    writer.text()
}
