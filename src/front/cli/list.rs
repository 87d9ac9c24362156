//! `list`: the bundled variants.

use clap::Args;

use super::{
    columns,
    console::{Console, Status},
};
use crate::{Variant, rules::Choice, service::reply};

#[derive(Args)]
pub(super) struct List {
    /// Print one JSON object for each variant
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, console: &mut Console) -> Status {
        let mut rows = vec![
            ["NAME", "BOARD", "PIECES", "RULES"]
                .map(str::to_owned)
                .to_vec(),
        ];
        for name in Variant::bundled_names() {
            let variant = Variant::bundled(name)?;
            let rules = variant.rules();
            if self.json {
                console.json(&reply::BundledVariant::from(&variant))?;
            }
            let board = format!(
                "{}x{} {}",
                variant.width(),
                variant.height(),
                rules.play.board.pattern.word()
            );
            let pieces = variant.start().pieces().count() / 2;
            let aliases = if rules.labels.aliases.is_empty() {
                String::new()
            } else {
                format!(" (also {})", rules.labels.aliases.join(", "))
            };
            rows.push(vec![
                name.to_owned(),
                board,
                pieces.to_string(),
                rules.play.features() + &aliases,
            ]);
        }
        if self.json {
            Ok(())
        } else {
            write!(console, "{}", columns::table(&rows, |column| column == 2))
        }
    }
}
