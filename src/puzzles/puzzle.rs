//! Defines a puzzle, and says how fine it is and whether it copies another.

use std::collections::HashSet;

use crate::{
    Game, Move, Position, Route, Side, Square, diagnostics::Result, engine::Score, pdn::Writer,
    rules::Verdict,
};

/// Two puzzles with one first move are near copies if no more pieces than this stand elsewhere.
const MOST_MOVED_IN_COPY: usize = 3;

/// A puzzle is a position in which one line wins by force.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) position: Position,
    pub(super) line: Vec<Move>,
    pub(super) score: Score,
    pub(super) depth: u32,
    /// Holds the depth of the last search that it has passed.
    pub(super) searched_to: u32,
    pub(super) source: Option<String>,
}

/// Writes `puzzles` as PDN, each with its solution as its moves.
pub fn to_pdn(puzzles: &[Puzzle]) -> Result<String> {
    let games = (1..).zip(puzzles).map(|(number, it)| it.to_pdn(number));
    Ok(games.collect::<Result<Vec<_>>>()?.join("\n"))
}

impl Puzzle {
    /// Gives the position, with the solver to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Gives the solution. It starts and ends with a move of the solver, and has the best replies.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// Gives the game that starts from the position, and has the solution as its moves.
    pub fn solution(&self) -> Game {
        Game::of_line(self.position.clone(), &self.line)
    }

    /// Traces the solution, which gives its text.
    pub fn routes(&self) -> Result<Vec<Route>> {
        self.position.routes_of_line(&self.line)
    }

    /// Gives the solver's score.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Gives the least depth at which the engine sees the win. A forced move costs it no depth.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Gives the depth to which the first move was checked.
    pub fn checked_to(&self) -> u32 {
        self.searched_to
    }

    /// Grades it by its depth, as `easy`, `medium` or `hard`.
    pub fn grade(&self) -> &'static str {
        match self.depth {
            ..=2 => "easy",
            3..=5 => "medium",
            _ => "hard",
        }
    }

    /// Names the game that it comes from, unless the engine played that.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// Counts the most pieces that the solver is down, at any of its turns.
    pub fn sacrificed(&self) -> u32 {
        let mut down = 0_i64;
        let mut most = 0;
        for pair in self.line.chunks_exact(2) {
            down += i64::from(pair[1].pieces_taken()) - i64::from(pair[0].pieces_taken());
            most = most.max(down);
        }
        most as u32
    }

    /// Says whether the first move is quiet: it takes nothing, and is not answered by a capture.
    pub fn starts_quietly(&self) -> bool {
        !self.line.iter().take(2).any(Move::is_capture)
    }

    fn to_pdn(&self, number: usize) -> Result<String> {
        let mut writer = Writer::new(&self.position, &format!("Puzzle {number}"), ["?", "?"]);
        let side = self.position.side_to_move();
        writer.set_result(self.position.variant(), Verdict::won_by(side));
        writer.set_tag("Depth", &self.depth.to_string());
        if let Some(source) = &self.source {
            writer.set_tag("Source", source);
        }
        writer.add_comment(&format!("{side} to play and win ({}).", self.grade()));
        writer.follow(&self.solution())?;
        writer.text()
    }

    /// Says how much a solver would enjoy it: sacrifices and a quiet start count most.
    pub(super) fn beauty(&self) -> u32 {
        let sacrificed = self.sacrificed().min(3);
        let quiet = u32::from(self.starts_quietly());
        let is_no_capture = u32::from(!self.line[0].is_capture());
        4 * u32::from(sacrificed > 0)
            + sacrificed
            + 3 * quiet
            + 2 * is_no_capture
            + self.line.len().min(7) as u32 / 2
    }

    /// Says whether it is much like `other`: one's solution ends in the other's, or they start with
    /// the same move in nearly the same position. Colours do not matter.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(Self::steps);
        if ours.ends_with(&theirs) || theirs.ends_with(&ours) {
            return true;
        }
        let [own, others] = [self, other].map(Self::pieces);
        ours[0] == theirs[0] && own.symmetric_difference(&others).count() <= 2 * MOST_MOVED_IN_COPY
    }

    fn steps(&self) -> Vec<[Option<Square>; 2]> {
        let ends =
            |mv: &Move| [mv.from(), mv.to()].map(|end| end.map(|it| self.as_solver_sees(it)));
        self.line.iter().map(ends).collect()
    }

    /// Gives each piece's square, and whether it is the solver's.
    fn pieces(&self) -> HashSet<(Square, bool)> {
        let solver = self.position.side_to_move();
        let pieces = self.position.pieces();
        pieces
            .map(|(it, piece)| (self.as_solver_sees(it), piece.side == solver))
            .collect()
    }

    fn as_solver_sees(&self, square: Square) -> Square {
        let variant = self.position.variant();
        match self.position.side_to_move() {
            Side::White => square,
            Side::Black => Square {
                column: variant.width() - 1 - square.column,
                row: variant.height() - 1 - square.row,
            },
        }
    }
}
