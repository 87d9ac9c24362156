//! `solve`: perfect play for a few pieces.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde_json::json;

use super::{
    columns::{paragraph, table},
    console::{Console, Status},
    options::{Threads, megabytes},
    progress_bar::with_progress,
    start::Start,
};
use crate::{
    Game, Side, Variant,
    endgame::{Census, Solved, Tablebase, Tally},
    front::json,
    game::numbered_line,
    rules::Material,
    text::{Code, Diagnostic, Result, count, grouped, printable},
};

#[derive(Args)]
pub(super) struct Solve {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// White's pieces, then Black's, such as "2 kings vs 1 king and 1 man"
    #[arg(required_unless_present_any = ["fen", "play"])]
    material: Option<String>,
    #[command(flatten)]
    start: Start,
    /// List every position that has this value for the side to move
    #[arg(long, value_name = "VALUE", conflicts_with_all = ["fen", "play"])]
    list: Option<Listed>,
    /// Refuse work that needs more memory than this
    #[arg(long, value_name = "MB", default_value = "2048", value_parser = megabytes)]
    memory: usize,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Listed {
    Wins,
    Draws,
    Losses,
}

impl Solve {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = Variant::find(&self.variant)?;
        let game = self.start.game(&variant)?;
        let material = self.material.as_deref().map(Material::read_pair).transpose()?;
        let has_position = self.start.fen.is_some() || self.start.play.is_some();
        let on_board = Side::BOTH.map(|side| game.position().material(side));
        let armies = material.unwrap_or(on_board);
        if has_position && armies != on_board {
            let fault = Diagnostic::error(
                Code::BadFen,
                format!("the position has {} vs {}, not the material named", on_board[0], on_board[1]),
            );
            return Err(fault.help("give the position or the material, not both").into());
        }
        let pool = self.threads.pool()?;
        let solution = &with_progress("solving", |progress| {
            pool.install(|| Tablebase::solve(&variant, armies[0], armies[1], self.memory, progress))
        })?;
        match (has_position, self.list) {
            (true, _) => self.write_position(console, solution, &game),
            (false, Some(listed)) => self.write_list(console, solution, ["win", "draw", "loss"][listed as usize]),
            (false, None) => {
                let census = pool.install(|| solution.census());
                let lines = census.iter().map(|census| solution.longest_win(census));
                let lines = lines.collect::<Result<Vec<_>>>()?;
                if self.json {
                    let [white, black] = [0, 1].map(|side| census_json(&census[side], lines[side].as_ref()));
                    return console.json(&json!({ "white_to_move": white?, "black_to_move": black?, "positions_solved": solution.size() }));
                }
                writeln!(console, "{}: {} vs {}\n", console.bold(printable(variant.title())), armies[0], armies[1])?;
                write_census(console, &census, &lines)
            }
        }
    }

    fn write_position(&self, console: &mut Console, solution: &Tablebase, game: &Game) -> Status {
        let position = game.position();
        let (value, line) = (solution.known_value(position)?, solution.best_game(position)?);
        let cut = if value.plies().is_some() { cut_short(game, &line) } else { None };
        if self.json {
            let moves = json::line(&line.moves()?);
            return console.json(&json!({ "fen": position.fen(), "value": value.word(), "plies": value.plies(), "line": moves, "cut_short": cut }));
        }
        console.board(position, None, Side::White)?;
        writeln!(console, "\n{} to move: {value}.", position.side_to_move())?;
        write_line(console, &line, cut)
    }

    fn write_list(&self, console: &mut Console, solution: &Tablebase, word: &str) -> Status {
        for Solved { position, value, can_capture } in solution.positions().filter(|solved| solved.value.word() == word)
        {
            match self.json {
                true => console.json(&json!({ "fen": position.fen(), "value": word, "plies": value.plies(), "can_capture": can_capture }))?,
                false => writeln!(console, "{}\t{value}\t{}", position.written_fen(), if can_capture { "capture" } else { "quiet" })?,
            }
        }
        Ok(())
    }
}

fn write_census(console: &mut Console, census: &[Census; 2], lines: &[Option<Game>]) -> Status {
    let row = |name: String, tally: Tally| {
        [name].into_iter().chain([tally.positions(), tally.wins, tally.draws, tally.losses].map(grouped)).collect()
    };
    let mut rows = vec![["", "positions", "wins", "draws", "losses"].map(str::to_owned).to_vec()];
    for (side, census) in Side::BOTH.into_iter().zip(census) {
        rows.extend([
            row(format!("{side} to move"), census.all()),
            row("  can capture".to_owned(), census.capturing),
            row("  quiet".to_owned(), census.quiet),
        ]);
    }
    write!(console, "{}", table(&rows, |column| column > 0))?;
    for line in lines.iter().flatten() {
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

fn write_line(console: &mut Console, line: &Game, cut: Option<String>) -> Status {
    let moves = numbered_line(&line.start(), &line.moves()?);
    for text in [moves].into_iter().chain(cut).filter(|text| !text.is_empty()) {
        writeln!(console, "  {}", paragraph(&text, 2))?;
    }
    Ok(())
}

fn census_json(census: &Census, line: Option<&Game>) -> Result<serde_json::Value> {
    let (all, quiet) = (census.all(), census.quiet);
    Ok(json!({
        "wins": all.wins,
        "draws": all.draws,
        "losses": all.losses,
        "longest_win": line.map_or(0, |line| line.plies().len()),
        "quiet": { "wins": quiet.wins, "draws": quiet.draws, "losses": quiet.losses },
        "fen": line.map(|line| line.start().fen()),
        "line": json::line(&line.map(Game::moves).transpose()?.unwrap_or_default()),
        "cut_short": line.and_then(|line| cut_short(&Game::new(line.start()), line)),
    }))
}

/// Says so if the file's draw rules end `line`, played on from `game`, before it is won.
fn cut_short(game: &Game, line: &Game) -> Option<String> {
    let mut game = game.clone();
    for (made, &ply) in line.plies().iter().enumerate() {
        if let Some(draw) = game.draw() {
            let rule = draw.describe(game.variant().play());
            return Some(format!(
                "This is longer than the draw rules allow, which end it after {}. {rule}",
                count(made, "ply")
            ));
        }
        game.push(ply);
    }
    None
}
