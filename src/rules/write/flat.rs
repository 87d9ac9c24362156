//! Writes resolved rules back as one self-contained file.

use crate::{
    diagnostics::Source,
    rules::{
        model::{Labels, Rules},
        vocabulary::{Block, Key},
    },
    syntax::lay_out,
};

impl Rules {
    /// States every setting that has an effect and is not at its default.
    pub fn flat(&self) -> String {
        lay_out(&Source::new("", &self.flat_parts(|_| false).join("\n\n")))
    }

    pub fn flat_on_one_line(&self) -> String {
        self.flat_parts(|_| false).join("; ")
    }

    /// Writes a child of `parent` that restates its rules. It has the settings that people most
    /// often change, even where they are at their defaults.
    pub fn worksheet(&self, title: &str, parent: &str) -> String {
        let rules = Self {
            labels: Labels {
                title: title.to_owned(),
                ..Labels::default()
            },
            ..self.clone()
        };
        let parts = rules.flat_parts(|key| {
            key.block() == Block::Capture || matches!(key, Key::First | Key::Goal | Key::Timing)
        });
        lay_out(&Source::new(
            "",
            &parts
                .join("\n\n")
                .replacen("; board ", &format!("; extends {parent}\n\nboard "), 1),
        ))
    }

    /// Writes the top level and each block, as one line. A setting at its default is left out
    /// unless it `is_wanted`.
    fn flat_parts(&self, is_wanted: impl Fn(Key) -> bool) -> Vec<String> {
        let rules = Self {
            play: self.play.without_idle_settings(),
            ..self.clone()
        };
        let part = |block: Block| {
            let mut lines = Vec::new();
            for key in block.keys() {
                let value = key.value_in(&rules);
                if is_wanted(key) || key.is_needed_in(&rules) {
                    lines.extend(
                        value
                            .split('\n')
                            .map(|value| format!("{} {value}", key.name())),
                    );
                }
            }
            let settings = Some(lines.join("; ")).filter(|_| !lines.is_empty())?;
            Some(if block == Block::Top {
                settings
            } else {
                format!("{} {{ {settings} }}", block.heading(&self.play.kinds))
            })
        };
        Block::all_of(&self.play.kinds).filter_map(part).collect()
    }
}
