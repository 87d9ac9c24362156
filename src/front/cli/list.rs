//! The `list` command lists the bundled variants.

use clap::Args;

use super::{
    columns,
    console::{Console, Status},
};
use crate::{
    Side, Variant,
    diagnostics::{Code, Diagnostic, quote},
    rules::Choice,
    service::{gallery::Search, reply},
};

#[derive(Args)]
pub(super) struct List {
    /// List only those with all of these: a name, a family, a board such as hexagonal, a size
    /// such as 10x10, or a word of the rules such as flying
    words: Vec<String>,
    /// Print one JSON object for each variant
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, console: &mut Console) -> Status {
        let search = Search {
            words: self.words.join(" "),
        };
        let families = search.families();
        let names = || families.iter().flat_map(|family| &family.variants);
        if families.is_empty() {
            let message = format!("no bundled variant has {}", quote(&search.words));
            let help = "try fewer words, such as `10x10`, `mirrored` or `most-pieces`";
            return Err(Diagnostic::error(Code::UnknownVariant, message)
                .help(help)
                .into());
        }
        if self.json {
            let found = Variant::all_bundled()
                .iter()
                .filter(|it| names().any(|name| *name == it.name()));
            return found
                .map(reply::BundledVariant::from)
                .try_for_each(|it| console.json(&it));
        }
        let mut rows = vec![
            ["NAME", "BOARD", "PIECES", "RULES"]
                .map(str::to_owned)
                .to_vec(),
        ];
        for name in names() {
            rows.push(row(&Variant::bundled(name)?));
        }
        let table = columns::table(&rows, |column| column == 2);
        let mut lines = table.lines();
        writeln!(console, "{}", lines.next().unwrap_or_default())?;
        for family in &families {
            writeln!(
                console,
                "\n{}: {}",
                console.bold(family.name),
                family.meaning
            )?;
            for line in lines.by_ref().take(family.variants.len()) {
                writeln!(console, "{line}")?;
            }
        }
        Ok(())
    }
}

fn row(variant: &Variant) -> Vec<String> {
    let rules = variant.rules();
    let pattern = rules.play.board.pattern.word();
    let [white, black] = Side::each(|side| variant.start().material(side).pieces());
    let aliases = if rules.labels.aliases.is_empty() {
        String::new()
    } else {
        format!(" (also {})", rules.labels.aliases.join(", "))
    };
    vec![
        variant.name().to_owned(),
        format!("{}x{} {pattern}", variant.width(), variant.height()),
        if white == black {
            white.to_string()
        } else {
            format!("{white} v {black}")
        },
        rules.play.features() + &aliases,
    ]
}
