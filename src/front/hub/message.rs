//! Reads and writes a line of the Hub protocol: a command, then `name=value` arguments and flags.

use std::str::FromStr;

use crate::diagnostics::{printable, quote};

pub(super) struct Message<'a> {
    /// This text is the whole line.
    pub text: &'a str,
    pub command: &'a str,
    arguments: Vec<(&'a str, &'a str)>,
}

impl<'a> Message<'a> {
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let word = |text: &'a str| {
            text.split_at(
                text.find(|letter: char| letter.is_whitespace() || letter == '=')
                    .unwrap_or(text.len()),
            )
        };
        let (command, mut rest) = word(line.trim());
        let mut arguments = Vec::new();
        while !rest.trim_start().is_empty() {
            let (name, after) = word(rest.trim_start());
            let (value, after) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
                _ if name.is_empty() => return Err("a value has no name".to_owned()),
                Some(text) => match text.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"').ok_or("a quote is not closed")?,
                    None => word(text),
                },
                None => ("", after),
            };
            arguments.push((name, value));
            rest = after;
        }
        Ok(Self {
            text: line,
            command,
            arguments,
        })
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.arguments
            .iter()
            .find(|argument| argument.0 == name)
            .map(|argument| argument.1)
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        self.get(name)
            .map(|value| {
                value
                    .parse()
                    .map_err(|_| format!("{name} cannot be {}", quote(value)))
            })
            .transpose()
    }
}

/// Puts a value in quotes. The protocol has no escapes, so it cannot hold a double quote.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text).replace('"', "'"))
}

/// Writes `name=value`, with quotes if the value needs them.
pub(super) fn pair(name: &str, value: &str) -> String {
    let is_special = |it: char| matches!(it, ' ' | '=' | '"') || it.is_control();
    if value.is_empty() || value.contains(is_special) {
        format!("{name}={}", quoted(value))
    } else {
        format!("{name}={value}")
    }
}

#[test]
fn any_value_stays_one_argument_on_one_line() {
    for value in ["", "plain", "a b", "a=b", "\"open", "one\nquit", "a\tb"] {
        let line = format!("set-param {} after=1", pair("value", value));
        let message = Message::parse(&line).unwrap();
        assert_eq!(
            (line.lines().count(), message.arguments.len()),
            (1, 2),
            "{line}"
        );
    }
}
