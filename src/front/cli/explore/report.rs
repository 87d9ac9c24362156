//! Prints an exploration: the ranking, each setting's effect, and the chart.

use crate::{
    arena::Estimate,
    diagnostics::{count, grouped, printable},
    explore::{Aim, Candidate, Effect, Exploration, Gap},
    front::cli::{
        columns::{paragraph, table},
        console::{Console, Status},
    },
    render,
};

/// The ranking is cut after this many, though the reference is always in it.
const MOST_ROWS: usize = 20;
const MOST_LEFT_OUT: usize = 5;

pub(super) fn write(console: &mut Console, exploration: &Exploration) -> Status {
    let title = printable(exploration.variant().title());
    let candidates = count(exploration.candidates().len(), "candidate");
    writeln!(
        console,
        "{}\n",
        console.bold(format!("{title}: {candidates}"))
    )?;
    write_ranking(console, exploration)?;
    writeln!(console)?;
    for sentence in exploration.sentences() {
        writeln!(console, "- {}", paragraph(&printable(&sentence), 2))?;
    }

    let effects = exploration.notable_effects();
    if !effects.is_empty() {
        writeln!(
            console,
            "\n{}",
            console.bold("Each setting's own effect, in points")
        )?;
        write_effects(console, &effects, exploration.aim())?;
    }
    writeln!(console, "\n{}", render::exploration_text(exploration))?;
    let key = "R is the reference, and * marks a difference from it that is beyond chance.";
    writeln!(
        console,
        "{}",
        paragraph(&format!("{key} {}", exploration.method()), 0)
    )
}

fn write_ranking(console: &mut Console, exploration: &Exploration) -> Status {
    let has_skill = exploration.aim() == Aim::Skill;
    let figure = |estimate: Option<Estimate>, gap: Gap| {
        estimate.map_or("-".to_owned(), |it| format!("{it:.0}{}", mark(gap)))
    };
    let row = |(rank, it): (usize, &Candidate)| {
        let mut cells = vec![
            format!("{}{rank}", if it.is_reference() { "R " } else { "" }),
            grouped(it.games()),
            figure(it.first_player_score(), it.shift().first_player_score),
            figure(it.draw_rate(), it.shift().draw_rate),
        ];
        cells.extend(has_skill.then(|| figure(it.skill(), it.shift().skill.unwrap_or_default())));
        cells.push(printable(&it.label()));
        cells
    };
    let heading = ["", "games", "first player", "draws", "skill", "changes"].into_iter();
    let heading = heading.filter(|&it| has_skill || it != "skill");
    let mut rows = vec![Vec::from_iter(heading.map(str::to_owned))];
    let ranked = (1..).zip(exploration.candidates());
    rows.extend(
        ranked
            .filter(|(rank, it)| *rank <= MOST_ROWS || it.is_reference())
            .map(row),
    );
    write!(console, "{}", table(&rows, |column| column < 2))?;
    match exploration.candidates().len() + 1 - rows.len() {
        0 => Ok(()),
        more => writeln!(console, "`--json` has the other {more}."),
    }
}

fn write_effects(console: &mut Console, effects: &[&Effect], aim: Aim) -> Status {
    // The digits line up, whether or not a mark follows them.
    let points = |gap: Gap| format!("{gap}{}", if gap.is_beyond_chance { "" } else { " " });
    let row = |effect: &&Effect| {
        let shift = effect.shift;
        let mut cells = vec![points(shift.first_player_score), points(shift.draw_rate)];
        cells.extend((aim == Aim::Skill).then(|| points(shift.skill.unwrap_or_default())));
        cells.push(printable(&effect.label()));
        cells
    };
    let heading = [
        "first player",
        "draws",
        "skill",
        "in place of the reference's value",
    ]
    .into_iter();
    let heading = heading.filter(|&it| aim == Aim::Skill || it != "skill");
    let mut rows = vec![Vec::from_iter(heading.map(str::to_owned))];
    let figures = rows[0].len() - 1;
    rows.extend(effects.iter().map(row));
    write!(console, "{}", table(&rows, |column| column < figures))
}

fn mark(gap: Gap) -> &'static str {
    if gap.is_beyond_chance { "*" } else { "" }
}

/// Says on standard error which combinations make no game, and why.
pub(super) fn tell_of_left_out(console: &mut Console, exploration: &Exploration) {
    let all = exploration.left_out();
    for left_out in all.iter().take(MOST_LEFT_OUT) {
        console.remark(printable(&format!("note: {left_out}")));
    }
    if all.len() > MOST_LEFT_OUT {
        console.remark(format!("note: so were {} more", all.len() - MOST_LEFT_OUT));
    }
}
