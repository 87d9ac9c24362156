//! Keeps what an outside engine says of itself when it starts, and what it is then to be told.

use super::{
    message::Message,
    names::{names_for, rules_id},
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, and_list, or_list, printable, quote},
};

const VARIANT: &str = "variant";
/// Only this many parameters are kept, so that an engine cannot fill the memory.
const MAX_PARAMETERS: usize = 1000;

/// A setting is a parameter's name, and the value that it is to have.
pub(in crate::front) type Setting = (String, String);

/// An introduction holds an engine's `id` and `param` lines.
#[derive(Default)]
pub(super) struct Introduction {
    /// Draughtsman, as an engine, says here which rule file it was started with.
    rules: Option<String>,
    parameters: Vec<Parameter>,
}

struct Parameter {
    name: String,
    /// Only an `enum` lists values.
    values: Vec<String>,
}

impl Introduction {
    pub fn hear(&mut self, line: &Message<'_>) {
        match (line.command, line.get("name")) {
            ("id", _) => self.rules = line.get("rules").map(str::to_owned),
            ("param", Some(name)) if self.parameters.len() < MAX_PARAMETERS => {
                let values = line.get("values").unwrap_or_default().split_whitespace();
                self.parameters.push(Parameter {
                    name: name.to_owned(),
                    values: values.map(str::to_owned).collect(),
                });
            }
            _ => {}
        }
    }

    /// Refuses a parameter that the engine does not have, since the engine would silently ignore
    /// it.
    pub fn check(&self, (name, value): &Setting) -> Result<()> {
        let error = |message| Diagnostic::error(Code::EngineFailed, message);
        let Some(Parameter { values, .. }) = self.parameter(name) else {
            let names = and_list(self.parameters.iter().map(|it| quote(&it.name)));
            let help = format!("it has {}", if names.is_empty() { "none" } else { &names });
            return Err(error(format!("it has no parameter {}", quote(name)))
                .help(help)
                .into());
        };
        if values.is_empty() || values.contains(value) {
            return Ok(());
        }
        let message = format!("its parameter {} cannot be {}", quote(name), quote(value));
        let help = format!("it can be {}", or_list(values.iter().map(|it| quote(it))));
        Err(error(message).help(help).into())
    }

    /// Finds the setting that makes the engine play `variant`. It is `None` if the user or the
    /// engine's command has chosen the rules, and an error if the engine lists only other variants.
    pub fn variant_setting(&self, variant: &Variant, given: &[Setting]) -> Result<Option<Setting>> {
        let listed = self.parameter(VARIANT).map_or(&[][..], |it| &it.values);
        let is_chosen =
            given.iter().any(|(name, _)| name == VARIANT) || self.rules == Some(rules_id(variant));
        if is_chosen || listed.is_empty() {
            return Ok(None);
        }
        let is_listed = |name: &&str| listed.iter().any(|it| it == name);
        if let Some(name) = names_for(variant).into_iter().find(is_listed) {
            return Ok(Some((VARIANT.to_owned(), name.to_owned())));
        }
        let message = format!(
            "it has no variant with the rules of {}",
            quote(variant.name())
        );
        let help = format!(
            "it lists: {}\nif one of those has these rules, name it with `param.variant=NAME`",
            printable(&listed.join(" "))
        );
        Err(Diagnostic::error(Code::EngineFailed, message)
            .help(help)
            .into())
    }

    fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|it| it.name == name)
    }
}
