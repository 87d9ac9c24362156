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
    /// It fails unless all its lines are legal. The warnings of `replay` say where a variation is not.
    pub fn of_record(record: &Record, replay: &Replay) -> Result<Self> {
        let solution = Self::solution_in(replay)?;
        let illegal = || Diagnostic::error(Code::IllegalMove, "one of its variations is not legal");
        let mut defences = variations(record, replay).ok_or_else(illegal)?;
        defences.retain(|it| it.forks.iter().all(|plies| plies % 2 == 1));
        defences.sort_by_key(|it| it.forks.last().copied());
        Ok(Self { solution, defences })
    }

    /// Gives the main line of a problem's replay, which must be legal to its end.
    pub(crate) fn solution_in(replay: &Replay) -> Result<Game> {
        if let Some(error) = replay.error() {
            return Err(error.clone().into());
        }
        let no_position = || Diagnostic::error(Code::NoGames, "it has no position and no moves");
        Ok(replay.game().ok_or_else(no_position)?.clone())
    }

    /// Gives the main line of the solution.
    pub fn solution(&self) -> &Game {
        &self.solution
    }
}
