//! Defines the men that start off the board, and how they come onto it.

use std::fmt;

use super::{
    Choice, ListItem, ListedSquares, Lists, MAX_PIECES, Moving, Piece, Region, RulesOfPlay, Side,
    Square,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hand {
    pub men: MenInHand,
    pub moving: Moving,
    pub zone: Lists,
}

/// Counts the men that each `Side` has in hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MenInHand(pub [u8; 2]);

impl Default for Hand {
    fn default() -> Self {
        let all = ListItem::new(Piece::man(Side::White), ListedSquares::Named(Region::All));
        Self {
            men: MenInHand::default(),
            moving: Moving::After,
            zone: Lists {
                items: vec![all],
                is_for_both: true,
                ..Lists::default()
            },
        }
    }
}

impl MenInHand {
    pub fn of(self, side: Side) -> u8 {
        self.0[side as usize]
    }

    pub fn total(self) -> usize {
        usize::from(self.0[0]) + usize::from(self.0[1])
    }
}

impl fmt::Display for MenInHand {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [white, black] if white == black => write!(out, "{white}"),
            [white, 0] => write!(out, "{} {white}", Side::White.word()),
            [0, black] => write!(out, "{} {black}", Side::Black.word()),
            [white, black] => write!(out, "white {white} black {black}"),
        }
    }
}

impl RulesOfPlay {
    pub fn has_hand(&self) -> bool {
        self.hand.men.total() > 0
    }

    /// Counts the pieces that `side` starts with, on the board and in hand.
    pub fn starting_pieces(&self, side: Side) -> usize {
        let pieces = self.setup.pieces(self.board);
        let on_board = pieces
            .iter()
            .filter(|(_, piece)| piece.side == side)
            .count();
        on_board + usize::from(self.hand.men.of(side))
    }

    /// Returns whether a man from the hand of `side` may be placed on `square`.
    pub fn can_place_on(&self, side: Side, square: Square) -> bool {
        self.has_hand() && self.hand.zone.has(&self.board, side, square)
    }

    /// Fails unless a position may have these men in hand, with so many pieces on the board. The
    /// error is a clause for a message.
    pub fn refuse_hands(&self, men: MenInHand, on_board: usize) -> Result<(), String> {
        let pieces = men.total() + on_board;
        if men.total() > 0 && !self.has_hand() {
            Err("there are men in hand, and these rules have no `hand`".to_owned())
        } else if pieces > MAX_PIECES.into() {
            Err(format!(
                "{pieces} pieces on the board and in hand are past the limit of {MAX_PIECES}"
            ))
        } else {
            Ok(())
        }
    }

    /// Returns a form that is equal for two hands that play alike.
    pub(super) fn canonical_hand(&self) -> Hand {
        let is_open = |side| self.board.squares().all(|it| self.can_place_on(side, it));
        let zone = match Side::BOTH.into_iter().all(is_open) || !self.has_hand() {
            true => Hand::default().zone,
            false => self.hand.zone.mapped(self.board, |square| square),
        };
        Hand { zone, ..self.hand }
    }
}
