//! Puts questions to a generator, and remembers its answers.

use super::answer::Answer;
use crate::{
    Position,
    arena::Foul,
    diagnostics::{Result, quote},
    rules::SquareNames,
};

/// An examination is all that one generator has been asked.
pub(super) struct Examination<'a> {
    generator: &'a mut dyn FnMut(&str) -> Result<String, Foul>,
    names: SquareNames,
    /// Holds each position with its answer, the latest last.
    pub answers: Vec<(Position, Answer)>,
    has_failed: bool,
}

impl<'a> Examination<'a> {
    pub fn new(
        generator: &'a mut dyn FnMut(&str) -> Result<String, Foul>,
        is_numeric: bool,
    ) -> Self {
        Self {
            generator,
            names: match is_numeric {
                true => SquareNames::Numeric,
                false => SquareNames::Algebraic,
            },
            answers: Vec::new(),
            has_failed: false,
        }
    }

    /// Writes a position as the generator is sent it.
    pub fn fen_of(&self, position: &Position) -> String {
        position.fen_in(self.names)
    }

    /// Asks about a position. The error names it, so that the failure can be repeated.
    pub fn ask(&mut self, position: &Position) -> Result<Answer> {
        let fen = self.fen_of(position);
        let answer = (self.generator)(&fen).and_then(|line| {
            let unreadable = || format!("answered {}, which is not FENs or a number", quote(&line));
            Answer::read(&line).ok_or_else(|| Foul::new(unreadable()))
        });
        let answer = answer.map_err(|foul| {
            let error = foul.to_error("the generator failed");
            error
                .more_help(format!("it was asked about {fen}"))
                .more_help(
                    "for each line that it reads, it must write one line and flush its output",
                )
        })?;
        self.answers.push((position.clone(), answer.clone()));
        Ok(answer)
    }

    /// Asks a further question, once a disagreement is known. That is worth more to the user than
    /// a later failure, which only ends the questions.
    pub fn ask_further(&mut self, position: &Position) -> Option<Answer> {
        let is_same = |(asked, _): &&(Position, Answer)| asked.state == position.state;
        if let Some((_, answer)) = self.answers.iter().find(is_same) {
            return Some(answer.clone());
        }
        let answer = (!self.has_failed).then(|| self.ask(position).ok())?;
        self.has_failed = answer.is_none();
        answer
    }
}
