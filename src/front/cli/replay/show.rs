//! Steps through a game on the board.

use std::io::{self, IsTerminal};

use crate::{
    Game, Side,
    diagnostics::{printable, quote},
    front::cli::{
        console::{Console, Status},
        prompt::Prompt,
    },
    pdn::{Record, Replay},
};

/// Shows one game, and gives false if the viewer has had enough.
pub(super) fn show(
    console: &mut Console,
    prompt: &mut Prompt,
    record: &Record,
    replay: &Replay,
) -> Status<bool> {
    let [white, black] = Side::each(|side| record.player(side, replay.first_side()));
    let [white, black, event] =
        [white, black, record.tag("Event")].map(|name| printable(name.unwrap_or("?")));
    writeln!(
        console,
        "{} {white} (White) v {black} (Black), {event}\n",
        console.bold(format!("Game {}:", record.number))
    )?;
    let Some(game) = replay.game() else {
        return Ok(true);
    };
    let is_watched = io::stdin().is_terminal() && io::stdout().is_terminal();
    let moves = game.routes()?;
    let mut plies = 0;
    while plies <= moves.len() {
        let last_move = plies.checked_sub(1).map(|index| &moves[index]);
        if let Some(played) = last_move {
            writeln!(
                console,
                "{} {}{}\n",
                game.start().move_number(record.earlier_plies() + plies - 1),
                console.bold(played),
                played.effect_clause()
            )?;
        }
        console.board(&game.position_after(plies), last_move, Side::White)?;
        writeln!(console)?;
        let step = if is_watched {
            ask(console, prompt, record, game, plies)?
        } else {
            Step::To(plies + 1)
        };
        match step {
            Step::To(wanted) => plies = wanted,
            Step::NextGame => return Ok(true),
            Step::Quit => return Ok(false),
        }
    }
    let ending = replay.ending();
    if let Some(ending) = &ending {
        writeln!(console, "{ending}")?;
    }
    match (record.result(), ending) {
        (Some(result), _) => writeln!(console, "Result: {}\n", printable(&result))?,
        (None, Some(_)) => writeln!(console)?,
        (None, None) => writeln!(console, "Result: *\n")?,
    }
    Ok(true)
}

enum Step {
    /// The viewer goes to the position after this many plies.
    To(usize),
    NextGame,
    Quit,
}

fn ask(
    console: &mut Console,
    prompt: &mut Prompt,
    record: &Record,
    game: &Game,
    plies: usize,
) -> Status<Step> {
    loop {
        let question = "Enter: on, b: back, a move's number, fen, n: next game, q: quit> ";
        let Some(answer) = prompt.ask(console, question, Vec::new())? else {
            return Ok(Step::Quit);
        };
        match answer.trim().to_lowercase().as_str() {
            "" => return Ok(Step::To(plies + 1)),
            "b" | "back" => return Ok(Step::To(plies.saturating_sub(1))),
            "n" | "next" => return Ok(Step::NextGame),
            "q" | "quit" => return Ok(Step::Quit),
            "fen" => writeln!(console, "{}", game.position_after(plies).written_fen())?,
            typed => match plies_up_to(record, game, typed) {
                Some(wanted) => return Ok(Step::To(wanted)),
                None => writeln!(
                    console,
                    "{} is not one of those, or this game has no such move.",
                    quote(typed)
                )?,
            },
        }
    }
}

/// Counts the plies up to a typed move: `12` is a first move, `12...` its reply, `0` the start.
fn plies_up_to(record: &Record, game: &Game, typed: &str) -> Option<usize> {
    let start = game.start();
    let number = typed.trim_end_matches('.');
    let is_meant = |&plies: &usize| {
        let own = start.move_number(record.earlier_plies() + plies);
        own.turn.to_string() == number && (own.is_reply || !typed.ends_with(".."))
    };
    if number == "0" {
        Some(0)
    } else {
        (0..game.moves().len())
            .find(is_meant)
            .map(|plies| plies + 1)
    }
}

#[test]
fn a_typed_number_finds_its_move() {
    use crate::pdn::{ReadOptions, Reader, Replayer};
    let text = r#"[GameType "20"] [FEN "B:W31-50:B1-20"] 7... 19-23 8. 32-28 23x32 9. 37x28"#;
    let record = Reader::with_options("", text.as_bytes(), ReadOptions::default())
        .unwrap()
        .choose(None)
        .unwrap();
    let game = Replayer::new(None).replay(&record).game.unwrap();
    let found = ["0", "7", "8", "8.", "8...", "9", "9...", "1", "x"]
        .map(|typed| plies_up_to(&record, &game, typed));
    assert_eq!(
        found,
        [
            Some(0),
            Some(1),
            Some(2),
            Some(2),
            Some(3),
            Some(4),
            None,
            None,
            None
        ]
    );
}
