//! Holds the pieces on the board and the side to move.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use super::{AnyState, Outcome, Reason, Variant};
use crate::{
    movegen::{Pile, State, Streak, with_generator},
    notation::{Fen, MoveNumber},
    rules::{Blocked, Material, MenInHand, Piece, Side, Square, SquareNames},
    table::{Bitboard, Layout},
};

/// A position is the pieces on one variant's board, and the side to move. It has no history, so it
/// knows nothing of draws: see [`Game`](crate::Game).
///
/// Two positions are equal if the same pieces stand on the same squares, the same side is to move,
/// and their variants differ at most in name and notation. Under `streak`, a king's streak is part
/// of the position, and so are the men in hand and the offenders.
///
/// ```
/// use draughtsman::{Position, Variant};
///
/// let start = Variant::bundled("russian")?.start();
/// let after = |moves: [&str; 3]| -> Result<Position, draughtsman::Error> {
///     moves.iter().try_fold(start.clone(), |now, text| now.play(&now.parse_move(text)?))
/// };
/// assert_eq!(after(["a3-b4", "h6-g5", "e3-d4"])?, after(["e3-d4", "h6-g5", "a3-b4"])?);
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(crate) variant: Variant,
    pub(crate) state: AnyState,
}

impl Position {
    /// Gives the rules that it is played under.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Says whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.state.side
    }

    /// Gives what stands on `square`: of a column, its top.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let layout = self.variant.layout();
        let bit = layout
            .board
            .is_playable(square)
            .then(|| layout.bit(square))?;
        let side = Side::BOTH
            .into_iter()
            .find(|&side| self.state.pieces(side).has(bit))?;
        Some(Piece {
            side,
            kind: self.state.kind_at(bit),
        })
    }

    /// Gives all that stands on `square`, from the top down. Only `prisoners stacked` makes it more
    /// than one piece.
    ///
    /// ```
    /// use draughtsman::{Piece, Side, Square, Variant};
    ///
    /// let position = Variant::bundled("lasca")?.position("W:Wc3:BKd4/w")?;
    /// let after = position.play(&position.parse_move("c3xe5")?)?;
    /// let column: Vec<Piece> = after.column(Square::new(4, 4).unwrap()).collect();
    /// assert_eq!(column, [Piece::man(Side::White), Piece::king(Side::Black)]);
    /// assert_eq!(after.fen(), "B:Wd4,e5/B:B");
    /// # Ok::<(), draughtsman::Error>(())
    /// ```
    pub fn column(&self, square: Square) -> impl Iterator<Item = Piece> + use<> {
        let top = self.piece_at(square);
        let under = top.map(|_| {
            self.state
                .storage
                .stacks
                .under(self.variant.layout().bit(square))
        });
        top.into_iter().chain(under.unwrap_or_default().pieces())
    }

    /// Gives every piece with its square, row by row from `a1`. Of a column, it is the top.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let squares = self
            .variant
            .layout()
            .squares(self.state.own | self.state.foe);
        squares.filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// Counts the men that `side` has in hand.
    ///
    /// ```
    /// use draughtsman::{Side, Variant};
    ///
    /// let start = Variant::bundled("bagh-chal")?.start();
    /// let placing = start.parse_move("@c3")?;
    /// assert_eq!((placing.from(), start.play(&placing)?.in_hand(Side::White)), (None, 19));
    /// # Ok::<(), draughtsman::Error>(())
    /// ```
    pub fn in_hand(&self, side: Side) -> u8 {
        self.state.in_hand(side)
    }

    /// Counts each kind of piece of `side`, with its men in hand. A column counts once, as its top.
    pub fn material(&self, side: Side) -> Material {
        self.state.material(side)
    }

    /// Gives the squares of the offenders, one of which the side to move may huff.
    pub fn offenders(&self) -> impl Iterator<Item = Square> {
        self.variant.layout().squares(self.state.offenders())
    }

    /// Writes the position in PDN's FEN, with algebraic squares: `W:Wc3,Kd4:Bb6`. It reads back as
    /// this very position, so it ends in the kings' streaks if there are any:
    /// `W:Wc3,Kd4:Bb6:+2d4+0`.
    pub fn fen(&self) -> String {
        self.fen_in(SquareNames::Algebraic)
    }

    pub(crate) fn new(variant: &Variant, state: AnyState) -> Self {
        Self {
            variant: variant.clone(),
            state,
        }
    }

    /// Makes a position of `pieces`, whose squares must be playable.
    pub(crate) fn from_pieces(
        variant: &Variant,
        to_move: Side,
        pieces: Vec<(Square, Piece)>,
    ) -> Self {
        Self::new(variant, state_of(variant.layout(), to_move, pieces))
    }

    /// Gives the number of the move that is `plies` plies on from here.
    pub(crate) fn move_number(&self, plies: usize) -> MoveNumber {
        MoveNumber::of_ply(
            plies + usize::from(self.side_to_move() != self.variant.rules_of_play().first),
        )
    }

    /// Writes the FEN in the variant's own notation, which may number the squares: `W:W22,K18:B9`.
    pub fn written_fen(&self) -> String {
        self.fen_in(self.variant.notation().squares)
    }

    pub(crate) fn fen_in(&self, names: SquareNames) -> String {
        let fen = Fen {
            to_move: self.side_to_move(),
            pieces: self.pieces().collect(),
            piles: self.piles().collect(),
            streaks: self.streaks().collect(),
            hands: self.hands(),
            offenders: self.offenders().collect(),
        };
        fen.write(
            self.variant.rules_of_play(),
            self.variant.numbering(),
            names,
        )
    }

    pub(crate) fn hands(&self) -> MenInHand {
        MenInHand(self.state.off_board.hands)
    }

    pub(super) fn with_hands(mut self, men: MenInHand) -> Self {
        self.state.off_board.hands = men.0;
        self
    }

    /// Marks the pieces on `squares` as offenders. They must be of the side that has just moved.
    pub(crate) fn with_offenders(mut self, squares: &[Square]) -> Self {
        let layout = self.variant.layout();
        self.state
            .set_offenders(squares.iter().map(|&it| layout.bit(it)).collect());
        self
    }

    /// Gives the position with the offender on `huffed` gone, and no other left to huff.
    pub(crate) fn after_huff(&self, huffed: Option<Square>) -> Self {
        let huffed = huffed.map(|square| self.variant.layout().bit(square));
        Self::new(&self.variant, self.state.after_huff(huffed))
    }

    /// Gives each king that has a streak, with its quiet moves in a row.
    pub(crate) fn streaks(&self) -> impl Iterator<Item = (Square, u8)> {
        let streaks = self
            .state
            .off_board
            .streaks
            .into_iter()
            .filter(|it| it.moves > 0);
        streaks.map(|it| (self.variant.layout().square(it.square), it.moves))
    }

    /// Gives each square that has pieces under its top, with those.
    pub(super) fn piles(&self) -> impl Iterator<Item = (Square, Pile)> {
        let piles = self.state.storage.stacks.piles();
        piles.map(|(bit, pile)| (self.variant.layout().square(bit), pile))
    }

    /// Puts `piles` under the tops. The squares must have tops, and the pieces be within the limit
    /// for stacks.
    pub(crate) fn with_piles(mut self, piles: impl IntoIterator<Item = (Square, Pile)>) -> Self {
        for (square, pile) in piles {
            self.state
                .storage
                .stacks
                .replace(self.variant.layout().bit(square), pile);
        }
        self
    }

    /// Gives the position as a mirror shows it, in a variant whose board is the mirror image of its
    /// own.
    pub(crate) fn in_mirror(&self, variant: &Variant) -> Self {
        self.mapped(variant, |square| {
            variant.rules_of_play().board.mirror(square)
        })
    }

    /// Gives the same position in a variant that has its squares, whatever its layout.
    pub(crate) fn in_terms_of(&self, variant: &Variant) -> Self {
        self.mapped(variant, |square| square)
    }

    /// Gives the position that its FEN means in `variant`, if those rules have such a position.
    pub(crate) fn under(&self, variant: &Variant) -> Option<Self> {
        variant.position(&self.fen()).ok()
    }

    fn mapped(&self, variant: &Variant, image: impl Fn(Square) -> Square) -> Self {
        let pieces = self.pieces().map(|(it, piece)| (image(it), piece));
        let piles = self.piles().map(|(it, pile)| (image(it), pile));
        let mapped = Self::from_pieces(variant, self.side_to_move(), pieces.collect());
        let offenders = Vec::from_iter(self.offenders().map(&image));
        let mapped = mapped
            .with_piles(piles)
            .with_hands(self.hands())
            .with_offenders(&offenders);
        self.streaks().fold(mapped, |it, (king, moves)| {
            it.with_streak(image(king), moves)
        })
    }

    /// Records that the king on `square` has made `moves` quiet moves in a row, if that counts for
    /// anything.
    pub(crate) fn with_streak(mut self, square: Square, moves: u8) -> Self {
        let king = self
            .piece_at(square)
            .filter(|piece| piece.is_king() && self.state.material(piece.side).men > 0);
        if let Some((king, limit)) = king.zip(self.variant.rules_of_play().streak) {
            let streak = Streak {
                square: self.variant.layout().bit(square),
                moves: moves.min(limit as u8),
            };
            self.state.off_board.streaks[usize::from(king.side != self.side_to_move())] = streak;
        }
        self
    }

    /// Says whether a king of either side has quiet moves to its count.
    pub(crate) fn has_streak(&self) -> bool {
        self.streaks().next().is_some()
    }

    /// Gives the same pieces, with no king on a streak.
    pub(crate) fn without_streaks(&self) -> Self {
        let mut position = self.clone();
        position.state.off_board.streaks = Default::default();
        position
    }

    /// Gives the result, if the position alone has ended the game. The draw rules are left out.
    pub(crate) fn result(&self) -> Option<Outcome> {
        with_generator!(self.variant.generator(), generator => {
            let state = self.state.narrow();
            if let Some(end) = generator.decision(&state) {
                let reason = if end.is_by_reach { Reason::Reach } else { Reason::Material };
                return Some(Outcome::new(end.winner, reason).by_line(end.line));
            }
            if generator.has_move(&state) {
                return None;
            }
            let is_won_by_king = generator.is_won_by_king(&state);
            let reason = if is_won_by_king { Reason::FirstKing } else { Reason::NoMoves };
            let outcome = Outcome::new(generator.winner_without_moves(&state), reason);
            let is_by_goal = generator.blocked_rule(&state) == Blocked::AsGoal;
            Some(if is_by_goal { outcome } else { outcome.of_blocked(state.side) })
        })
    }

    /// Gives the result, if a line of `win { }` has decided it. There may still be moves to make.
    pub(crate) fn result_by_line(&self) -> Option<Outcome> {
        let is_by_line = |it: &Outcome| matches!(it.reason(), Reason::Material | Reason::Reach);
        let has_lines = self.variant.rules_of_play().has_win_lines();
        has_lines.then(|| self.result().filter(is_by_line))?
    }
}

/// Puts `pieces` on an empty board.
pub(super) fn state_of(layout: &Layout, to_move: Side, pieces: Vec<(Square, Piece)>) -> AnyState {
    let none = Bitboard::none();
    let mut state = State::new(to_move, none, none, none);
    for (square, Piece { side, kind }) in pieces {
        state.put(Bitboard::bit(layout.bit(square)), side, kind);
    }
    state
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.variant.plays_as(&other.variant)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.variant.fingerprint());
        Hash::hash(&self.state, hasher);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Position").field(&self.fen()).finish()
    }
}
