//! Resolved rules written back as one self-contained file.

use super::{Block, Criterion, Kind, Landing, Removal, Reversal, Rules};
use crate::{syntax::lay_out, text::Source};

impl Rules {
    /// States every setting that has an effect and is not at its default.
    pub fn flat(&self) -> String {
        lay_out(&Source::new("", &self.flat_parts().join("\n\n")))
    }

    pub fn flat_on_one_line(&self) -> String {
        self.flat_parts().join("; ")
    }

    /// The top level and each block, as one line.
    fn flat_parts(&self) -> Vec<String> {
        let rules = self.without_idle_settings();
        let part = |block: Block| {
            let mut lines = Vec::new();
            for setting in block.settings() {
                let value = (setting.write)(&rules, block);
                if setting.default_value().as_ref() != Some(&value) {
                    lines.extend(value.split('\n').map(|value| format!("{} {value}", setting.name)));
                }
            }
            let settings = Some(lines.join("; ")).filter(|_| !lines.is_empty())?;
            Some(if block == Block::Top { settings } else { format!("{} {{ {settings} }}", block.name()) })
        };
        Block::ALL.into_iter().filter_map(part).collect()
    }

    /// The same game, with settings that can have no effect put back to their defaults.
    pub fn without_idle_settings(&self) -> Self {
        let mut rules = self.clone();
        for kind in Kind::BOTH {
            let piece = rules.piece_mut(kind);
            if !piece.captures.flies() {
                piece.landing = Landing::Anywhere;
            }
            if !self.priority.contains(&Criterion::MostValue) {
                piece.value = 1;
            }
        }
        if rules.removal == Removal::AfterMove {
            rules.reversal = Reversal::Forbidden;
        }
        rules
    }
}
