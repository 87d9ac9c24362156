//! Explains why a move is not legal, and which line of the rules says so.
//!
//! The generator decides whether a move is legal. For a capture, settings are then relaxed one at a
//! time until it allows the move, and the last one relaxed is the reason. A quiet move, and a move
//! that no rules allow, are explained from the board.

mod board;
mod hand;
mod kinds;
mod objection;
mod priority;
mod relax;
mod removals;
mod shape;

use objection::Objection;

use crate::{
    Game, Position, Route,
    diagnostics::{Diagnostic, Result},
    game::{Misfit, Move, Reason},
    notation::{MoveText, Numbering, move_words},
    rules::Key,
};

/// A ruling is the answer of [`why`].
#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "a ruling is matched at once, and not stored"
)]
pub enum Ruling {
    /// The text means this move.
    Legal(Route),
    /// The text names squares, but no legal move.
    Illegal(Refusal),
}

/// A refusal says why a move is not legal.
#[derive(Clone, Debug)]
pub struct Refusal {
    setting: Option<String>,
    reason: String,
    diagnostic: Diagnostic,
}

impl Refusal {
    /// Names the setting that forbids the move, such as `capture.priority`. Returns `None` if no
    /// rules would allow it.
    pub fn setting(&self) -> Option<&str> {
        self.setting.as_deref()
    }

    /// Gives the reason in a player's words. The wording may change between releases.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Gives the reason, with the line of the rules that decides it and the moves that are legal.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }
}

/// Says whether `text` is a legal move, and if not, which rule forbids it.
///
/// It fails for text that is no move at all, or that fits two.
///
/// ```
/// use draughtsman::Variant;
/// use draughtsman::explain::{Ruling, why};
///
/// let position = Variant::bundled("english")?.position("W:W22,32:B18")?;
/// let Ruling::Illegal(refusal) = why(&position, "32-28")? else { panic!("22x15 is due") };
/// assert_eq!(refusal.setting(), Some("capture.obligation"));
/// # Ok::<(), draughtsman::Error>(())
/// ```
pub fn why(position: &Position, text: &str) -> Result<Ruling> {
    Ok(match move_or_objection(position, text)? {
        Ok(mv) => Ruling::Legal(position.route(&mv)?),
        Err(objection) => Ruling::Illegal(Refusal {
            diagnostic: objection.diagnostic(position, text),
            setting: objection
                .setting
                .map(|key| key.path(&position.variant().rules_of_play().kinds)),
            reason: objection.reason,
        }),
    })
}

fn move_or_objection(position: &Position, text: &str) -> Result<Result<Move, Objection>> {
    let squares = match position.move_text(text) {
        Ok(squares) => squares,
        Err(error) if MoveText::is_well_formed(text) => {
            let board = position.variant().rules_of_play().board;
            let whole = Numbering::new(board.without_holes(), position.variant().notation());
            // Holes have no numbers, so only an algebraic name can mean one.
            let is_hole = text.trim_start().starts_with(char::is_alphabetic)
                && MoveText::read(&whole, text).is_ok();
            let key = if is_hole {
                Key::Holes
            } else if board.is_drawn() {
                Key::Lines
            } else {
                Key::Board
            };
            return Ok(Err(Objection::by(key, error)));
        }
        Err(_) => position.read_move_text(text)?,
    };
    match position.fit(&squares)? {
        Ok(mv) => Ok(Ok(mv)),
        Err(Misfit::Illegal) => {
            let mut objection = objection(position, &squares)?;
            let origins = &position.variant().resolved().origins;
            objection.setting = objection.setting.map(|key| origins.deciding(key));
            Ok(Err(objection))
        }
        Err(misfit) => Err(position.misfit(text, &misfit)?.into()),
    }
}

/// Finds the legal move that `text` means. The error gives the reason that there is none.
pub(crate) fn read_explained(position: &Position, text: &str) -> Result<Move> {
    move_or_objection(position, text)?
        .map_err(|objection| objection.diagnostic(position, text).into())
}

/// Makes the moves of `line`, up to the first that is not legal.
pub(crate) fn play_line(game: &mut Game, line: &str) -> Result<()> {
    for (number, word) in (1..).zip(move_words(line)) {
        let mv = read_explained(game.position(), word);
        game.push(mv.map_err(|error| {
            error
                .first()
                .clone()
                .within(format!("move {number} of the line"))
        })?);
    }
    Ok(())
}

fn objection(position: &Position, text: &MoveText) -> Result<Objection> {
    let has_won_by_king = position
        .result()
        .filter(|outcome| outcome.reason() == Reason::FirstKing);
    if let Some(winner) = has_won_by_king.and_then(|outcome| outcome.winner()) {
        return Ok(Objection::by(
            Key::Goal,
            format!("the game is over: {winner} has the first king"),
        ));
    }
    if let Some(objection) = removals::objection(position, text)? {
        return Ok(objection);
    }
    let (position, text) = (&position.after_huff(text.huffed), &text.bare());
    if text.is_placing {
        return hand::placing(position, text.to);
    }
    if let Some(objection) = hand::placing_first(position) {
        return Ok(objection);
    }
    let (from, kind) = match board::mover(position, text) {
        Ok(mover) => mover,
        Err(objection) => return Ok(objection),
    };
    Ok(relax::find_setting(position, text, from, kind)?
        .or_else(|| board::broken_line(position, text, from))
        .unwrap_or_else(|| board::obstacle(position, text, from, kind)))
}
