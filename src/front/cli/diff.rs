//! The `diff` command shows the settings that differ, and a position where it matters.

use std::path::PathBuf;

use clap::Args;

use super::{
    columns::{paragraph, table},
    console::{Console, Status},
    moves::write_moves,
    progress_bar::with_progress,
};
use crate::{
    Route, Side,
    diagnostics::printable,
    explain::{Witness, diff},
    front::input,
    render::numbered_line,
    service::reply,
};

#[derive(Args)]
pub(super) struct Diff {
    /// A bundled name, or the path of a .rules file
    a: PathBuf,
    /// The variant to compare it with
    b: PathBuf,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Diff {
    pub fn run(self, console: &mut Console) -> Status {
        let variants = [&input::variant(&self.a)?, &input::variant(&self.b)?];
        let difference = with_progress("looking for a witness", |progress| {
            diff(variants[0], variants[1], progress)
        })?;
        if self.json {
            return console.json(&reply::Difference::new(&difference)?);
        }
        let names = variants.map(|variant| printable(variant.name()));
        let mut rows = vec![vec![String::new(), names[0].clone(), names[1].clone()]];
        for setting in difference.settings() {
            let values = setting.values();
            let lines = values
                .iter()
                .map(|value| value.lines().count())
                .max()
                .unwrap_or(1);
            let cell = |text: &str, line| text.lines().nth(line).unwrap_or_default().to_owned();
            rows.extend((0..lines).map(|line| {
                [setting.name(), values[0], values[1]]
                    .map(|text| cell(text, line))
                    .to_vec()
            }));
        }
        if rows.len() > 1 {
            writeln!(console, "{}", table(&rows, |_| false))?;
        }
        writeln!(console, "{}", paragraph(&difference.to_string(), 0))?;
        if let Some(witness) = difference.witness() {
            write_witness(console, witness, &names)
        } else {
            Ok(())
        }
    }
}

fn write_witness(console: &mut Console, witness: &Witness, names: &[String; 2]) -> Status {
    let game = witness.game();
    if !game.moves().is_empty() {
        let origin = if witness.is_from_setup {
            String::new()
        } else {
            format!("From {}: ", game.start().written_fen())
        };
        writeln!(
            console,
            "{}",
            paragraph(
                &(origin + &numbered_line(&game.start(), &game.routes()?)),
                0
            )
        )?;
    }
    writeln!(console)?;
    console.board(game.position(), game.last_move()?.as_ref(), Side::White)?;
    writeln!(console, "\n{}", game.position().written_fen())?;
    for (name, moves) in names
        .iter()
        .zip(witness.moves_only_in())
        .filter(|(_, moves)| !moves.is_empty())
    {
        writeln!(console, "Only {name} allows:")?;
        write_moves(console, moves)?;
        // Quiet moves are listed without their effects, and may be legal in the other variant too.
        let is_offence = |it: &Route| it.as_move().is_offence() && !it.as_move().is_capture();
        if moves.iter().any(is_offence) {
            writeln!(
                console,
                "  Under those rules, each of these that captures nothing risks a huff."
            )?;
        }
    }
    Ok(())
}
