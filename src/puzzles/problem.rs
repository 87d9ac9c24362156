//! Defines a composed problem, and reads one from PDN.

use crate::{
    Game,
    diagnostics::{Code, Diagnostic, Result},
    pdn::{Record, Replay, Variation, variations},
};

/// A problem is a position with the solution that is claimed for it.
#[derive(Clone, Debug)]
pub struct Problem {
    solution: Game,
    /// These are the variations that answer the defender's other moves, the earliest first.
    pub(super) defences: Vec<Variation>,
}

impl Problem {
    /// Makes the problem that is set at the start of `solution`, where the solver is to move. That
    /// game need have no moves.
    pub fn new(solution: Game) -> Self {
        Self {
            solution,
            defences: Vec::new(),
        }
    }

    /// Makes one of a record. Its main line is the solution, and its variations may give other
    /// defences. One that starts with another move of the solver is a try, and is left out.
    ///
    /// It fails unless the main line is legal to its end.
    pub fn of_record(record: &Record, replay: &Replay) -> Result<Self> {
        if let Some(error) = replay.error() {
            return Err(error.clone().into());
        }
        let no_position = || Diagnostic::error(Code::NoGames, "it has no position and no moves");
        let solution = replay.game().ok_or_else(no_position)?.clone();

        let mut defences = variations(record, replay);
        defences.retain(|it| it.forks.iter().all(|plies| plies % 2 == 1));
        defences.sort_by_key(|it| it.forks.last().copied());
        Ok(Self { solution, defences })
    }

    /// Gives the main line of the solution.
    pub fn solution(&self) -> &Game {
        &self.solution
    }
}
