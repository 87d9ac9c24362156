//! Steps through a game on the board.

use std::io::{self, IsTerminal};

use crate::{
    Game, Side,
    front::cli::{
        console::{Console, Status},
        prompt::Prompt,
    },
    pdn::Record,
    text::printable,
};

/// False if the viewer has had enough.
pub(super) fn show(
    console: &mut Console,
    prompt: &mut Prompt,
    record: &Record,
    game: Option<&Game>,
    number: u64,
) -> Status<bool> {
    let [white, black, event] = ["White", "Black", "Event"].map(|name| printable(record.value(name).unwrap_or("?")));
    writeln!(console, "{} {white} (White) v {black} (Black), {event}\n", console.bold(format!("Game {number}:")))?;
    let Some(game) = game else { return Ok(true) };
    let is_watched = io::stdin().is_terminal() && io::stdout().is_terminal();
    let (moves, mut plies) = (game.moves()?, 0);
    while plies <= moves.len() {
        let last_move = plies.checked_sub(1).map(|index| &moves[index]);
        if let Some(played) = last_move {
            writeln!(
                console,
                "{} {}{}\n",
                game.start().move_number(plies - 1),
                console.bold(played),
                played.effect_clause()
            )?;
        }
        console.board(&game.position_after(plies), last_move, Side::White)?;
        writeln!(console)?;
        let answer = if is_watched {
            prompt.ask(console, "Enter: on, b: back, n: next game, q: quit> ", Vec::new())?
        } else {
            Some(String::new())
        };
        match answer.as_deref().map(str::trim) {
            None | Some("q" | "quit") => return Ok(false),
            Some("n") => return Ok(true),
            Some("b") => plies = plies.saturating_sub(1),
            Some(_) => plies += 1,
        }
    }
    writeln!(console, "Result: {}\n", printable(&record.result().unwrap_or("*".to_owned()))).map(|()| true)
}
