//! Plays three or more players against each other, and writes their ratings.

use super::{Conditions, Contestant, report};
use crate::{
    Variant,
    arena::{MatchOptions, Rating, Standing, Tournament, letter},
    diagnostics::{grouped, printable},
    front::{
        cli::{
            columns::table,
            console::{Console, Status},
            json,
            options::Threads,
            pdn_log::PdnLog,
            progress_bar::with_progress,
        },
        interrupt,
    },
};

type Meeting = ([usize; 2], Standing);

pub(super) fn play(
    conditions: &Conditions,
    console: &mut Console,
    variant: &Variant,
    players: &[Contestant],
    options: MatchOptions,
    threads: &Threads,
) -> Status {
    let entrants = Vec::from_iter(players.iter().map(|player| &*player.entrant));
    let names = Vec::from_iter(players.iter().map(|player| player.name.as_str()));
    let mut tournament = Tournament::new(&entrants, conditions.openings(variant)?, options)?;
    let pool = threads.pool()?;
    let mut log = PdnLog::create(conditions.pdn.as_deref())?;
    let all_played = with_progress("playing", |progress| {
        interrupt::cancel_first(progress);
        pool.install(|| {
            tournament.play(progress, |played| {
                log.add(|| report::record(played, &names, options.seed))
            })
        })
    });
    // The games of a tournament that was cut short are evidence all the same.
    if all_played.is_ok() || tournament.meetings().iter().any(|(_, it)| it.games() > 0) {
        match conditions.json {
            true => console.json(&json::Tournament::new(variant.name(), &names, &tournament))?,
            false => write!(console, "{}", text(&names, &tournament))?,
        }
    }
    log.close(console, all_played)
}

fn text(names: &[&str], tournament: &Tournament<'_>) -> String {
    let meetings = tournament.meetings();
    let mut text = match tournament.ratings() {
        Some(ratings) => crosstable(names, &ratings, meetings),
        None => "There are no ratings, since some player has no score.\n".to_owned(),
    };
    for (pair @ [first, second], standing) in meetings {
        for note in report::notes(*pair, standing) {
            text += &format!("{} against {}: {note}\n", letter(*first), letter(*second));
        }
    }
    text
}

/// Writes a row for each player, the strongest first, with its score against each of the others.
fn crosstable(names: &[&str], ratings: &[Rating], meetings: &[Meeting]) -> String {
    let mut heading = ["", "player", "Elo", "±", "games", "score", "time"]
        .map(str::to_owned)
        .to_vec();
    heading.extend(ratings.iter().map(|it| letter(it.entrant).to_string()));
    let mut rows = vec![heading];
    for rating in ratings {
        let entrant = rating.entrant;
        let mut row = vec![
            letter(entrant).to_string(),
            printable(names[entrant]),
            format!("{:+}", rating.elo.round() as i32),
            format!("{:.0}", rating.margin),
            grouped(rating.games()),
            percent(Some(rating.points() / rating.games() as f64)),
            report::time(seconds_per_move(entrant, meetings)),
        ];
        row.extend(
            ratings
                .iter()
                .map(|other| percent(score_against(entrant, other.entrant, meetings))),
        );
        rows.push(row);
    }
    table(&rows, |column| column >= 2)
        + "\nElo is the lead over the players' mean, and ± its 95% confidence interval.\n"
        + "The last columns have each player's score against each of the others.\n"
}

fn percent(share: Option<f64>) -> String {
    share.map_or("-".to_owned(), |it| format!("{:.1}%", 100.0 * it))
}

fn score_against(entrant: usize, opponent: usize, meetings: &[Meeting]) -> Option<f64> {
    let pair = [entrant.min(opponent), entrant.max(opponent)];
    let (_, standing) = meetings.iter().find(|(it, _)| *it == pair)?;
    let of_first = standing.score()?.value;
    Some(if entrant < opponent {
        of_first
    } else {
        1.0 - of_first
    })
}

/// Gives the mean over an entrant's matches of the time that it took for a move.
fn seconds_per_move(entrant: usize, meetings: &[Meeting]) -> f64 {
    let in_match = |(pair, standing): &Meeting| {
        let side = pair.iter().position(|&it| it == entrant)?;
        (standing.games() > 0).then(|| standing.seconds_per_move()[side])
    };
    let times = Vec::from_iter(meetings.iter().filter_map(in_match));
    times.iter().sum::<f64>() / times.len() as f64
}
