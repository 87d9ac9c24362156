//! Makes a position piece by piece.

use std::collections::BTreeMap;

use super::{Position, Variant};
use crate::{
    diagnostics::{Code, Diagnostic, Result},
    rules::{MAX_STACKED_PIECES, MenInHand, Piece, Side, Square},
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
    /// Each column is listed from the top down.
    columns: BTreeMap<Square, Vec<Piece>>,
    hands: MenInHand,
    offenders: Vec<Square>,
}

impl Position {
    /// Starts from an empty board, with the variant's first player to move.
    pub fn builder(variant: &Variant) -> PositionBuilder {
        PositionBuilder {
            variant: variant.clone(),
            side_to_move: variant.rules_of_play().first,
            columns: BTreeMap::new(),
            hands: MenInHand::default(),
            offenders: Vec::new(),
        }
    }

    /// Starts from this position's pieces, hands and side to move. Streaks and offenders are left out.
    pub fn to_builder(&self) -> PositionBuilder {
        PositionBuilder {
            variant: self.variant.clone(),
            side_to_move: self.side_to_move(),
            columns: self
                .pieces()
                .map(|(square, _)| (square, self.column(square).collect()))
                .collect(),
            hands: self.hands(),
            offenders: Vec::new(),
        }
    }

    /// Builds `edited`, which was started from this position, and keeps the streaks and the
    /// offenders whose pieces are still there.
    pub(crate) fn rebuilt(&self, mut edited: PositionBuilder) -> Option<Self> {
        let remaining = self
            .offenders()
            .filter(|it| edited.columns.contains_key(it));
        edited.offenders = remaining.collect();
        let streaks = self.streaks();
        Some(streaks.fold(edited.build().ok()?, |it, (king, moves)| {
            it.with_streak(king, moves)
        }))
    }
}

impl PositionBuilder {
    /// Puts `piece` on `square`, in place of any that is there.
    pub fn put(self, square: Square, piece: Piece) -> Self {
        self.put_column(square, [piece])
    }

    /// Puts `pieces` on `square` from the top down, in place of any that are there.
    pub fn put_column(mut self, square: Square, pieces: impl IntoIterator<Item = Piece>) -> Self {
        self.columns.insert(
            square,
            pieces.into_iter().take(MAX_STACKED_PIECES + 1).collect(),
        );
        self
    }

    /// Empties `square`.
    pub fn remove(mut self, square: Square) -> Self {
        self.columns.remove(&square);
        self
    }

    /// Gives `side` so many men in hand.
    pub fn in_hand(mut self, side: Side, men: u8) -> Self {
        self.hands.0[side as usize] = men;
        self
    }

    /// Marks the piece on `square` as an offender, which the side to move may huff.
    pub fn offender(mut self, square: Square) -> Self {
        self.offenders.push(square);
        self
    }

    /// Says whose turn it is.
    pub fn side_to_move(self, side: Side) -> Self {
        Self {
            side_to_move: side,
            ..self
        }
    }

    /// Fails if a piece is not on a playing square, a man is where it would have been crowned, or
    /// the rules have no room for a kind, the columns, the men in hand or the offenders.
    pub fn build(self) -> Result<Position> {
        let play = self.variant.rules_of_play();
        let error = |message| Diagnostic::error(Code::BadPosition, message);
        let mut tops = Vec::new();
        for (&square, column) in &self.columns {
            let Some(&top) = column.first() else { continue };
            let message = if !play.board.is_playable(square) {
                format!("{square} is not a playing square")
            } else if !column.iter().all(|piece| play.kinds.has(piece.kind)) {
                format!("the piece on {square} is of a kind that these rules lack")
            } else if !play.can_stand_on(top, square) {
                format!("{}'s man on {square} is in its own crowning zone", top.side)
            } else if column.len() > 1 && !play.has_stacks() {
                format!("{square} has a column, and these rules have no `prisoners stacked`")
            } else {
                tops.push((square, top));
                continue;
            };
            return Err(error(message).into());
        }
        let pieces = self.columns.values().map(Vec::len).sum();
        play.refuse_past_stack_limit(pieces).map_err(error)?;
        play.refuse_hands(self.hands, pieces).map_err(error)?;
        for square in &self.offenders {
            let piece = tops
                .iter()
                .find(|(it, _)| it == square)
                .map(|&(_, piece)| piece);
            play.refuse_offender(piece, self.side_to_move, &square.to_string())
                .map_err(error)?;
        }
        let tall = self.columns.iter().filter(|(_, column)| column.len() > 1);
        let piles = tall.map(|(&square, column)| (square, column[1..].iter().copied().collect()));
        Ok(
            Position::from_pieces(&self.variant, self.side_to_move, tops)
                .with_piles(piles)
                .with_hands(self.hands)
                .with_offenders(&self.offenders),
        )
    }
}
