//! Mirrors a game, by exchanging left and right.

use super::{Board, Lists, Pattern, Piece, RulesOfPlay, Setup, Square, SquareSet, Zone};

impl Board {
    /// Returns whether this board plays on the squares that a mirror makes of those of `other`, and
    /// on none of the same. Holes are left aside.
    pub fn is_mirror_image_of(&self, other: &Self) -> bool {
        self.has_two_colours()
            && other.has_two_colours()
            && self.pattern != other.pattern
            && self.width.is_multiple_of(2)
            && (self.width, self.height) == (other.width, other.height)
    }

    pub fn mirror(&self, square: Square) -> Square {
        Square {
            column: self.width - 1 - square.column,
            ..square
        }
    }
}

impl RulesOfPlay {
    /// Exchanges left and right. The board must have two colours and an even width.
    pub fn mirrored(&self) -> Self {
        let board = self.board;
        let mirrored = |pieces: Vec<(Square, Piece)>| {
            Lists::of(
                pieces
                    .into_iter()
                    .map(|(it, piece)| (board.mirror(it), piece))
                    .collect(),
            )
        };
        let mirrored_lists = |lists: &Lists| lists.mapped(board, |it| board.mirror(it));
        let mut play = self.clone();
        play.board.pattern = match board.pattern {
            Pattern::Checkered => Pattern::Mirrored,
            _ => Pattern::Checkered,
        };
        play.board.holes = SquareSet::default();
        for hole in board.holes.iter() {
            play.board.holes.insert(board.mirror(hole));
        }
        if let Setup::Squares(_) = self.setup {
            play.setup = Setup::Squares(mirrored(self.setup.pieces(board)));
        }
        if let Zone::Squares(lists) = &self.zone {
            play.zone = Zone::Squares(mirrored_lists(lists));
        }
        for reach in &mut play.reaches {
            *reach = reach.mapped(board, |it| board.mirror(it));
        }
        play.hand.zone = mirrored_lists(&self.hand.zone);
        for (_, block) in play.pieces.iter_mut() {
            block.zone = mirrored_lists(&block.zone);
            block.moves = block.moves.map(|ways| ways.mirrored());
            block.captures = block.captures.map(|ways| ways.mirrored());
        }
        play
    }
}
