//! Puts questions to a generator, and remembers its answers.

use super::answer::Answer;
use crate::{
    Position,
    arena::Foul,
    diagnostics::{Result, quote},
    rules::SquareNames,
};

const FAILED: &str = "the generator failed";

/// An examination is all that one generator has been asked.
pub(super) struct Examination<'a> {
    generator: &'a mut dyn FnMut(&str) -> Result<String, Foul>,
    /// The generator is sent squares in this form.
    pub names: SquareNames,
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

    fn fen_of(&self, position: &Position) -> String {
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
            let error = foul.to_error(FAILED);
            error
                .more_help(format!("it was asked about {fen}"))
                .more_help(
                    "for each line that it reads, it must write one line and flush its output",
                )
        })?;
        self.answers.push((position.clone(), answer.clone()));
        Ok(answer)
    }

    /// Asks the latest question again, and fails if the answer is another. That is what a generator
    /// does once a line too many has put its answers out of step.
    pub fn check_in_step(&mut self) -> Result<()> {
        let Some((position, first)) = self.answers.last().cloned() else {
            return Ok(());
        };
        let Ok(second) = self.ask(&position) else {
            self.has_failed = true;
            return Ok(());
        };
        self.answers.pop();
        if first.is_same_as(&second) {
            return Ok(());
        }
        let deed = format!("gave two different answers for {}", self.fen_of(&position));
        let help = "for each FEN it must write exactly one line, with all its answers on that line";
        Err(Foul::new(deed).to_error(FAILED).help(help).into())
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
