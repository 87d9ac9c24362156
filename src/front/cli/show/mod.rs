//! The `show` command prints a variant's board and rules.

mod picture;
mod sheet;

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use picture::PictureOptions;
use sheet::SheetOptions;

use super::{
    columns::paragraph,
    console::{Console, Status},
    json,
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
#[command(group = ArgGroup::new("sheet").args(["html", "json"]).conflicts_with_all(["fen", "play"]))]
#[command(group = ArgGroup::new("drawn").args(["html", "svg"]))]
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
    /// Print a rule sheet, as one HTML page to print and play from
    #[arg(long, group = "form")]
    html: bool,
    /// Print the rule sheet as a JSON object
    #[arg(long, group = "form")]
    json: bool,
    #[command(flatten)]
    start: Start,
    /// Put Black at the bottom
    #[arg(long, conflicts_with_all = ["flat", "table", "sheet"])]
    flip: bool,
    /// Draw the picture or the sheet without colours
    #[arg(long, requires = "drawn")]
    black_and_white: bool,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    sheet_options: SheetOptions,
}

impl Show {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        let game = self.start.game(&variant)?;
        let bottom = if self.flip { Side::Black } else { Side::White };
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
            let options = render::SvgOptions {
                bottom,
                is_black_and_white: self.black_and_white,
                ..self.picture.for_position(game.position())?
            };
            write!(console, "{}", render::svg_with(game.position(), &options))
        } else if self.html || self.json {
            let sheet = self
                .sheet_options
                .sheet(console, &variant, self.black_and_white)?;
            match self.json {
                true => console.json(&json::RuleSheet::new(&sheet)?),
                false => write!(console, "{}", sheet.html()?),
            }
        } else {
            describe(console, &game, bottom)
        }
    }
}

fn describe(console: &mut Console, game: &Game, bottom: Side) -> Status {
    let rules = game.variant().rules();
    writeln!(console, "{}", console.bold(printable(&rules.labels.title)))?;
    if !rules.labels.about.is_empty() {
        writeln!(console, "{}", paragraph(&printable(&rules.labels.about), 0))?;
    }
    writeln!(console)?;
    console.board(game.position(), game.last_move()?.as_ref(), bottom)?;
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
