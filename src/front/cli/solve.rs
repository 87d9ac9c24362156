//! `solve`: perfect play for a few pieces.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{
    columns::{paragraph, table},
    console::{Console, Status},
    line::numbered_line,
    options::{Threads, megabytes},
    progress_bar::with_progress,
    start::Start,
};
use crate::{
    Game, Side, Variant,
    endgame::{Census, Solved, Tablebase, Tally, cut_short},
    rules::Material,
    service::reply,
    text::{Code, Diagnostic, count, grouped, printable},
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
        let material = self
            .material
            .as_deref()
            .map(Material::read_pair)
            .transpose()?;
        let has_position = self.start.fen.is_some() || self.start.play.is_some();
        let on_board = Side::BOTH.map(|side| game.position().material(side));
        let armies = material.unwrap_or(on_board);
        if has_position && armies != on_board {
            let fault = Diagnostic::error(
                Code::BadFen,
                format!(
                    "the position has {} vs {}, not the material named",
                    on_board[0], on_board[1]
                ),
            );
            return Err(fault
                .help("give the position or the material, not both")
                .into());
        }
        let pool = self.threads.pool()?;
        let solution = &with_progress("solving", |progress| {
            pool.install(|| Tablebase::solve(&variant, armies[0], armies[1], self.memory, progress))
        })?;
        match (has_position, self.list) {
            (true, _) => self.write_position(console, solution, &game),
            (false, Some(listed)) => {
                self.write_list(console, solution, ["win", "draw", "loss"][listed as usize])
            }
            (false, None) if self.json => {
                console.json(&pool.install(|| reply::Census::new(solution))?)
            }
            (false, None) => {
                let census = pool.install(|| solution.census());
                let lines = [
                    solution.longest_win(&census[0])?,
                    solution.longest_win(&census[1])?,
                ];
                let [white, black] = armies;
                writeln!(
                    console,
                    "{}: {white} vs {black}\n",
                    console.bold(printable(variant.title()))
                )?;
                write_census(console, &census, &lines)
            }
        }
    }

    fn write_position(&self, console: &mut Console, solution: &Tablebase, game: &Game) -> Status {
        if self.json {
            return console.json(&reply::SolvedLine::new(solution, game)?);
        }
        let position = game.position();
        let value = solution.known_value(position)?;
        let line = solution.best_game(position)?;
        let cut = if value.plies().is_some() {
            cut_short(game, &line)
        } else {
            None
        };
        console.board(position, None, Side::White)?;
        writeln!(console, "\n{} to move: {value}.", position.side_to_move())?;
        write_line(console, &line, cut)
    }

    fn write_list(&self, console: &mut Console, solution: &Tablebase, word: &str) -> Status {
        if self.json {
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
}

fn write_census(console: &mut Console, census: &[Census; 2], lines: &[Option<Game>]) -> Status {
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
    for text in [moves]
        .into_iter()
        .chain(cut)
        .filter(|text| !text.is_empty())
    {
        writeln!(console, "  {}", paragraph(&text, 2))?;
    }
    Ok(())
}
