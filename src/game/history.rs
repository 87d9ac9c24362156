//! Keeps a game: a start, the moves since, and the result.

use super::{
    Move, Outcome, Position, Referee, Route, Variant,
    any_referee::{AnyReferee, referee_from},
    referee::USUAL_PLIES,
};
use crate::{
    diagnostics::{Code, Diagnostic, Result},
    jobs::Progress,
    movegen::Storage,
};

/// A game is a position with the moves that led to it, which the draw rules need.
///
/// Play may go on past a draw, as it does when neither player claims one.
///
/// ```
/// use draughtsman::{Game, Reason, Variant};
///
/// let mut game = Game::new(Variant::bundled("english")?.position("W:WK29:BK4")?);
/// for text in ["29-25", "4-8", "25-29", "8-4"].repeat(2) {
///     assert_eq!(game.outcome(), None);
///     game.play(&game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.outcome().map(|outcome| outcome.reason()), Some(Reason::Repetition));
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    moves: Vec<Move>,
    referee: Box<dyn AnyReferee>,
}

impl Game {
    /// Makes a game that starts from `start`.
    pub fn new(start: Position) -> Self {
        Self {
            referee: referee_from(&start),
            position: start,
            moves: Vec::with_capacity(USUAL_PLIES),
        }
    }

    /// Gives the position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Makes a move. If it is not legal, the game is left as it was.
    pub fn play(&mut self, chosen: &Move) -> Result<()> {
        self.position.check_legal(chosen)?;
        self.push(*chosen);
        Ok(())
    }

    /// Takes back the last move. It gives false if there is none.
    pub fn undo(&mut self) -> bool {
        let has_move = self.moves.pop().is_some();
        if has_move {
            self.referee.pop();
            self.position.state = self.referee.state(self.moves.len());
        }
        has_move
    }

    /// Gives the moves made so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Traces the moves made so far, which gives their text.
    pub fn routes(&self) -> Result<Vec<Route>> {
        self.start().routes_of_line(&self.moves)
    }

    /// Says how the rules have ended the game, or gives `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.result().or_else(|| self.draw())
    }

    /// Puts the [`outcome`](Self::outcome) in a sentence that names the deciding rule, such as
    /// "White wins: Black has no move."
    pub fn describe_outcome(&self) -> Option<String> {
        Some(self.outcome()?.describe(self.variant().rules_of_play()))
    }

    /// Fails if a line of `win { }` has decided the game, by material or by `reach`. That leaves legal
    /// moves, which [`play`](Self::play) would make.
    pub fn check_not_won_by_material(&self) -> Result<()> {
        let rules = self.variant().rules_of_play();
        let Some(win) = self.position.result_by_line() else {
            return Ok(());
        };
        let message = format!("the game is over. {}", win.describe(rules));
        Err(Diagnostic::error(Code::GameOver, message).into())
    }

    /// Makes the game of `moves` from `start`. They must be legal.
    pub(crate) fn of_line(start: Position, moves: &[Move]) -> Self {
        let mut game = Self::new(start);
        moves.iter().for_each(|&mv| game.push(mv));
        game
    }

    /// Fails unless a game of `variant` can start: its first moves can be listed, and it is not over.
    pub(crate) fn check_start(variant: &Variant) -> Result<()> {
        variant.start().moves()?;
        Self::new(variant.start()).unless_over().map(drop)
    }

    /// Gives the game back if others can start from it, and fails if the rules have ended it.
    pub fn unless_over(self) -> Result<Self> {
        let Some(result) = self.describe_outcome() else {
            return Ok(self);
        };
        Err(Diagnostic::error(Code::GameOver, format!("no game can start here. {result}")).into())
    }

    /// Gives a draw that can be claimed, if the position is not won.
    pub(crate) fn draw(&self) -> Option<Outcome> {
        self.referee.draw()
    }

    /// Gives the rules that it is played under.
    pub fn variant(&self) -> &Variant {
        &self.position.variant
    }

    /// Gives the position before the first move.
    pub fn start(&self) -> Position {
        self.position_after(0)
    }

    /// Gives the position that stood after `plies` moves, or `None` if there have been fewer.
    pub fn position_at(&self, plies: usize) -> Option<Position> {
        (plies <= self.moves.len()).then(|| self.position_after(plies))
    }

    pub(crate) fn position_after(&self, plies: usize) -> Position {
        Position::new(self.variant(), self.referee.state(plies))
    }

    pub(crate) fn last_move(&self) -> Result<Option<Route>> {
        self.moves
            .last()
            .map(|mv| self.position_after(self.moves.len() - 1).route(mv))
            .transpose()
    }

    /// Makes `mv`, which must be legal.
    pub(crate) fn push(&mut self, mv: Move) {
        self.position.state = self.position.state_after(&mv);
        self.referee.push(&mv, &self.position.state);
        self.moves.push(mv);
    }

    /// Gives the same game, in which listing a position's captures fails once `progress` is
    /// cancelled.
    pub(crate) fn until(&self, progress: &Progress) -> Self {
        let mut game = self.clone();
        game.position.variant = self.variant().until(progress);
        game
    }

    /// Gives the referee of this game, at the width that a search uses.
    pub(crate) fn referee<const N: usize, S: Storage>(&self) -> Referee<N, S> {
        let mut referee = Referee::new(self.variant(), self.referee.state(0).narrow());
        for (index, mv) in self.moves.iter().enumerate() {
            referee.push(&mv.narrow(), &self.referee.state(index + 1).narrow());
        }
        referee
    }
}
