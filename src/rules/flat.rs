//! Resolved rules written back as one self-contained file.

use super::{Block, Criterion, Kind, Landing, Removal, Reversal, Rules};

impl Rules {
    /// States every setting that has an effect and is not at its default.
    pub fn flat(&self) -> String {
        let rules = self.without_idle_settings();
        let mut paragraphs = Vec::new();
        for block in Block::ALL {
            let mut lines = Vec::new();
            for setting in block.settings() {
                let value = (setting.write)(&rules, block);
                if setting.default_value().as_ref() != Some(&value) {
                    lines.extend(value.split('\n').map(|value| format!("{} {value}\n", setting.name)));
                }
            }
            match block {
                Block::Top => paragraphs.push(lines.concat()),
                _ if lines.is_empty() => {}
                _ => paragraphs.push(format!("{} {{\n  {}}}\n", block.name(), lines.join("  "))),
            }
        }
        paragraphs.join("\n")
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
