//! Makes a position piece by piece.

use std::collections::BTreeMap;

use super::{Position, Variant};
use crate::{
    rules::{Piece, Side, Square},
    text::{Code, Diagnostic, Result},
};

/// Sets up a [`Position`] piece by piece, from an empty board or from another position.
///
/// ```
/// use draughtsman::{Piece, Position, Side, Square, Variant};
///
/// let [a1, d4] = [Square::new(0, 0).unwrap(), Square::new(3, 3).unwrap()];
/// let position = Position::builder(&Variant::bundled("russian")?)
///     .put(a1, Piece::king(Side::White))
///     .put(d4, Piece::man(Side::Black))
///     .side_to_move(Side::Black)
///     .build()?;
/// assert_eq!(position.fen(), "B:WKa1:Bd4");
/// assert_eq!(position.to_builder().remove(d4).build()?.fen(), "B:WKa1:B");
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PositionBuilder {
    variant: Variant,
    side_to_move: Side,
    pieces: BTreeMap<Square, Piece>,
}

impl Position {
    /// An empty board, with the variant's first player to move.
    pub fn builder(variant: &Variant) -> PositionBuilder {
        PositionBuilder {
            variant: variant.clone(),
            side_to_move: variant.play().first,
            pieces: BTreeMap::new(),
        }
    }

    /// This position's pieces and side to move. As in a FEN, streaks are left out.
    pub fn to_builder(&self) -> PositionBuilder {
        PositionBuilder {
            variant: self.variant.clone(),
            side_to_move: self.side_to_move(),
            pieces: self.pieces().collect(),
        }
    }
}

impl PositionBuilder {
    /// Puts `piece` on `square`, in place of any that is there.
    pub fn put(mut self, square: Square, piece: Piece) -> Self {
        self.pieces.insert(square, piece);
        self
    }

    /// Empties `square`.
    pub fn remove(mut self, square: Square) -> Self {
        self.pieces.remove(&square);
        self
    }

    /// Says whose turn it is.
    pub fn side_to_move(self, side: Side) -> Self {
        Self {
            side_to_move: side,
            ..self
        }
    }

    /// Fails if a piece is not on a playing square, or a man is where it would have been crowned.
    pub fn build(self) -> Result<Position> {
        let play = self.variant.play();
        for (&square, piece) in &self.pieces {
            let message = if !play.board.is_playable(square) {
                format!("{square} is not a playing square")
            } else if !play.can_stand_on(*piece, square) {
                format!(
                    "{}'s man on {square} is in its own crowning zone",
                    piece.side
                )
            } else {
                continue;
            };
            return Err(Diagnostic::error(Code::BadPosition, message).into());
        }
        Ok(Position::from_pieces(
            &self.variant,
            self.side_to_move,
            self.pieces.into_iter().collect(),
        ))
    }
}
