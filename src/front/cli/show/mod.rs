//! The `show` command prints a variant's board and rules.

use std::path::PathBuf;

use clap::Args;

use super::{
    columns::paragraph,
    console::{Console, Status},
    start::Start,
};
use crate::{
    Game, Side, Variant,
    diagnostics::{printable, printable_lines},
    front::input,
    movegen::with_generator,
    render,
};

#[derive(Args)]
pub(super) struct Show {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// Print one self-contained rule file
    #[arg(long, group = "form", conflicts_with_all = ["fen", "play"])]
    flat: bool,
    /// Print the compiled move table
    #[arg(long, group = "form", conflicts_with_all = ["fen", "play"])]
    table: bool,
    /// Print the board as an SVG picture
    #[arg(long, group = "form")]
    svg: bool,
    #[command(flatten)]
    start: Start,
}

impl Show {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        let game = self.start.game(&variant)?;
        if self.flat {
            write!(console, "{}", printable_lines(&variant.rules().flat()))
        } else if self.table {
            write!(
                console,
                "{}",
                with_generator!(variant.generator(), generator => {
                    generator.summary(variant.layout(), &variant.rules_of_play().kinds)
                })
            )
        } else if self.svg {
            write!(console, "{}", render::svg(game.position()))
        } else {
            describe(console, &game)
        }
    }
}

fn describe(console: &mut Console, game: &Game) -> Status {
    let rules = game.variant().rules();
    writeln!(console, "{}", console.bold(printable(&rules.labels.title)))?;
    if !rules.labels.about.is_empty() {
        writeln!(console, "{}", paragraph(&printable(&rules.labels.about), 0))?;
    }
    writeln!(console)?;
    console.board(game.position(), game.last_move()?.as_ref(), Side::White)?;
    writeln!(console)?;
    write_rules(console, game.variant())
}

pub(super) fn write_rules(console: &mut Console, variant: &Variant) -> Status {
    let parts = variant.rules().describe();
    let longest = parts
        .iter()
        .map(|(heading, _)| heading.chars().count())
        .max();
    let indent = longest.unwrap_or(0) + 2;
    for (heading, text) in parts {
        writeln!(
            console,
            "{}{}",
            console.bold(format!("{heading:indent$}")),
            paragraph(&text, indent)
        )?;
    }
    Ok(())
}
