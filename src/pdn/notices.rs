//! Keeps warnings that are about a file, and so are given with only one of its games.

use std::sync::Arc;

use super::{Record, guess::Guess};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, and_list, count},
};

const MAX_OTHERS_NAMED: usize = 6;

#[derive(Default)]
pub(super) struct Notices {
    guesses_told: Vec<Arc<Guess>>,
    has_told_of_line_ends: bool,
}

impl Notices {
    /// Adds to the warnings of `record` what has not been said with an earlier game.
    pub fn add_to(&mut self, record: &mut Record) {
        if let Some(span) = record
            .escaped_line_end
            .clone()
            .filter(|_| !self.has_told_of_line_ends)
        {
            self.has_told_of_line_ends = true;
            let warning = Diagnostic::warning(
                Code::EscapedLineEnds,
                r"this file spells line ends as `\r` or `\n`",
            );
            let warning = warning.at(&record.source.span(span), "the first of them");
            record
                .warnings
                .push(warning.help("they are read as line ends, here and in later games"));
        }
        if let Some(guess) = &record.guess
            && !self
                .guesses_told
                .iter()
                .any(|told| Arc::ptr_eq(told, guess))
        {
            self.guesses_told.push(Arc::clone(guess));
            record
                .warnings
                .push(guess_warning(guess).in_file(&record.source.name));
        }
    }
}

fn guess_warning(guess: &Guess) -> Diagnostic {
    let message = format!(
        "no tag names the variant, so games like this one are read as {}",
        guess.variant.name()
    );
    let sample = count(guess.sample_games, "game");
    let mut others: Vec<String> = guess
        .fits
        .iter()
        .skip(1)
        .map(|&name| name.to_owned())
        .collect();
    if others.len() > MAX_OTHERS_NAMED + 1 {
        let more = others.split_off(MAX_OTHERS_NAMED).len();
        others.push(format!("{more} more"));
    }
    let help = match others.len() {
        0 => format!("going by {sample}, no other bundled variant fits as well"),
        1 => format!("going by {sample}, {} fits as well", others[0]),
        _ => format!("going by {sample}, {} fit as well", and_list(others)),
    };
    let warning = Diagnostic::warning(Code::VariantGuessed, message).help(help);
    let mut rivals = guess.rivals.iter().map(Variant::name);
    match rivals.find(|name| !guess.fits.contains(name)) {
        Some(name) => warning.more_help(format!("it may also be {name}, with an error in it")),
        None => warning,
    }
}
