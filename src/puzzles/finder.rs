//! Looks through one game for combinations, and checks one that has been found.

use super::{
    Options, Puzzle, SourceGame,
    solver::{CHECK_IS_DEEPER_BY, Combination, HOLDS, Solver, WINS},
};
use crate::{Game, Position, Progress, Variant, diagnostics::Result, engine::Evaluation};

/// A search this deep first shows whether a position is long since decided.
const GLANCE: u32 = 2;
/// A solution has at least two moves of the solver.
const SHORTEST_LINE: usize = 3;

/// A finder looks for the puzzles that some options ask for.
pub(super) struct Finder<'a> {
    pub variant: &'a Variant,
    pub options: &'a Options,
}

impl Finder<'_> {
    /// Lists the combinations in a game, whether or not its players saw them.
    pub fn look_through(&self, source: &SourceGame, progress: &Progress) -> Result<Vec<Puzzle>> {
        let Options {
            depth, evaluation, ..
        } = self.options;
        let mut glancer = Solver::finding(self.variant, GLANCE, evaluation, progress)?;
        let mut solver = Solver::finding(self.variant, *depth, evaluation, progress)?;
        let mut found = Vec::new();
        let mut plies = 0;
        while let Some(position) = source.game.position_at(plies) {
            let position = Position::new(self.variant, position.state);
            if is_open(&position, &mut glancer)?
                && let Some(puzzle) = self.puzzle_at(&position, &mut solver, progress)?
            {
                let name = source.name.as_ref();
                let number = source.game.start().move_number(plies).turn;
                // The next few positions would only give the same combination again.
                plies += puzzle.line.len();
                found.push(Puzzle {
                    source: name.map(|name| format!("{name}, move {number}")),
                    ..puzzle
                });
            }
            plies += 1;
        }
        Ok(found)
    }

    fn puzzle_at(
        &self,
        position: &Position,
        solver: &mut Solver,
        progress: &Progress,
    ) -> Result<Option<Puzzle>> {
        let combination = solver.combination(position)?;
        let Some(Combination { line, first }) =
            combination.filter(|it| it.line.len() >= SHORTEST_LINE)
        else {
            return Ok(None);
        };
        let Some(depth) = solver.depth_that_sees(position, line[0])? else {
            return Ok(None);
        };
        let puzzle = Puzzle {
            position: position.clone(),
            line,
            score: first.score,
            depth,
            searched_to: first.depth,
            source: None,
        };
        let showing = self.options.showing.as_ref();
        let finding =
            |it: &Variant| Solver::finding(it, self.options.depth, &Evaluation::BuiltIn, progress);
        let shows = showing.map_or(Ok(true), |it| it.is_needed_for(&puzzle, &finding))?;
        Ok(shows.then_some(puzzle))
    }

    /// Works a puzzle out again, by a deeper search. It gives the puzzle as that sees it, if that
    /// too finds one winning line, with the same first move.
    pub fn confirm(&self, puzzle: &Puzzle, progress: &Progress) -> Result<Option<Puzzle>> {
        let Options {
            evaluation,
            tablebases,
            showing,
            ..
        } = self.options;
        let depth = self.options.depth + CHECK_IS_DEEPER_BY;
        let mut solver = Solver::checking(self.variant, depth, evaluation, tablebases, progress)?;
        let Some(Combination { line, first }) = solver.combination(&puzzle.position)? else {
            return Ok(None);
        };
        let is_deeper = first.depth > puzzle.searched_to;
        if !is_deeper || line[0] != puzzle.line[0] || line.len() < SHORTEST_LINE {
            return Ok(None);
        }
        let puzzle = Puzzle {
            line,
            score: first.score,
            searched_to: first.depth,
            ..puzzle.clone()
        };
        let checking =
            |it: &Variant| Solver::checking(it, depth, &Evaluation::BuiltIn, tablebases, progress);
        let shows = showing
            .as_ref()
            .map_or(Ok(true), |it| it.is_needed_for(&puzzle, &checking))?;
        Ok(shows.then_some(puzzle))
    }
}

/// Says whether the side to move has a choice, and neither side is plainly winning whatever it does.
fn is_open(position: &Position, glancer: &mut Solver) -> Result<bool> {
    let game = Game::new(position.clone());
    if game.outcome().is_some() || position.moves()?.len() < 2 {
        return Ok(false);
    }
    let best = glancer.search(&game, &|_| true)?;
    if best.score.0 < WINS {
        return Ok(best.score.0 > -2 * WINS);
    }
    let second = glancer.search(&game, &|mv| *mv != best.best_move())?;
    Ok(second.score.0 < WINS + HOLDS)
}
