//! Defines a move, and lists the legal moves of a position.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use super::{Position, Variant};
use crate::{
    Error,
    diagnostics::{Code, Diagnostic, Result},
    movegen::{
        AnyEffects, AnyRawMove, Counting, Penalties, Prisoners, RawMove, Storage, with_generator,
    },
    rules::Square,
    table::{Bitboard, WIDEST},
};

/// Most positions have no more moves than this.
const USUAL_MOVES: usize = 16;

/// A move is what one turn changes on the board. It is a small value that can be copied, compared
/// and hashed.
///
/// Captures with the same start, end and result are one move, whatever the order of their jumps.
/// The text and the jumps depend on the position, so [`Position::route`] gives those.
///
/// ```
/// use draughtsman::Variant;
///
/// let position = Variant::bundled("russian")?.position("W:Wc3:Bd4,f6")?;
/// let capture = position.moves()?[0];
/// assert_eq!((capture.pieces_taken(), capture.crowns()), (2, false));
/// assert_eq!(position.route(&capture)?.to_string(), "c3:g7");
/// assert_eq!(position.play(&capture)?.fen(), "B:Wg7:B");
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    /// The start and the end are kept as bits of the variant's layout.
    bits: [u8; 2],
    taken: Taken,
    crowns: bool,
    squares: [Square; 2],
}

/// A move takes pieces off the board, or into its column. Stacks are played only on boards of one
/// word, so both forms have the same size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Taken {
    /// The square is that of a huff or a bonus.
    Removed(Bitboard<WIDEST>, Penalties, Option<Square>),
    Stacked(Bitboard<1>, Prisoners),
}

impl Move {
    /// Gives the square that the piece leaves. It is `None` for the placing of a man from the
    /// hand, and for a huff that is the whole move.
    pub fn from(&self) -> Option<Square> {
        self.to()
            .filter(|_| !self.raw().is_placing())
            .and(Some(self.squares[0]))
    }

    /// Gives the square on which the piece ends. It is `None` for the huff of a side's last piece,
    /// which is the whole move.
    pub fn to(&self) -> Option<Square> {
        (!self.raw().penalties().removed.is_whole_move()).then_some(self.squares[1])
    }

    /// Gives the square of the offender that it huffs, under `obligation huff`.
    ///
    /// ```
    /// use draughtsman::Variant;
    ///
    /// let position = Variant::bundled("english-huffing")?.position("B:W21,~22:B9")?;
    /// let huff = position.parse_move("22~9-14")?;
    /// assert_eq!(huff.huffed(), Some(position.variant().parse_square("22")?));
    /// assert_eq!(position.play(&huff)?.written_fen(), "W:W21:B14");
    /// # Ok::<(), draughtsman::Error>(())
    /// ```
    pub fn huffed(&self) -> Option<Square> {
        self.removed()
            .filter(|_| self.raw().penalties().removed.huffed().is_some())
    }

    /// Gives the square of the second piece that it removes, under `bonus one`.
    pub fn bonus(&self) -> Option<Square> {
        self.removed().filter(|_| self.huffed().is_none())
    }

    /// Says whether it neglects a capture that is due, so that the opponent may huff.
    pub fn is_offence(&self) -> bool {
        self.raw().penalties().is_offence
    }

    fn removed(&self) -> Option<Square> {
        match self.taken {
            Taken::Removed(.., square) => square,
            Taken::Stacked(..) => None,
        }
    }

    /// Says whether a player would call it the same move as `other`: it has the same ends, and takes
    /// the same pieces. Under other rules it may still have other effects, such as a crowning.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        (self.from(), self.to(), self.raw().taken) == (other.from(), other.to(), other.raw().taken)
    }

    /// Says whether it takes a piece. A huff is no capture.
    pub fn is_capture(&self) -> bool {
        self.raw().is_capture()
    }

    /// Counts the pieces that it takes, without a huff or a bonus.
    pub fn pieces_taken(&self) -> u32 {
        self.raw().jumps()
    }

    /// Says whether it changes the kind of the piece that moves, as from a man to a king.
    pub fn crowns(&self) -> bool {
        self.crowns
    }

    #[inline]
    pub(crate) fn new<const N: usize, S: Storage>(variant: &Variant, mv: RawMove<N, S>) -> Self {
        let layout = variant.layout();
        let AnyEffects {
            prisoners,
            penalties,
        } = mv.effects.into();
        Self {
            bits: [mv.from, mv.to],
            taken: if prisoners == Prisoners::default() {
                Taken::Removed(
                    mv.taken.resize(),
                    penalties,
                    penalties.removed.square().map(|bit| layout.square(bit)),
                )
            } else {
                Taken::Stacked(mv.taken.resize(), prisoners)
            },
            crowns: mv.crowns,
            squares: [layout.square(mv.from), layout.square(mv.to)],
        }
    }

    /// Adds the huff or the bonus to the text of the rest of the move.
    pub(super) fn with_removal(&self, bare: &str, name: impl Fn(Square) -> String) -> String {
        match (self.huffed(), self.bonus()) {
            (Some(huffed), _) => format!("{}~{bare}", name(huffed)),
            (_, Some(bonus)) => format!("{bare}~{}", name(bonus)),
            _ => bare.to_owned(),
        }
    }

    /// Gives it as bitboards, in the form that holds any variant's.
    #[inline]
    pub(crate) fn raw(&self) -> AnyRawMove {
        let (taken, effects) = match self.taken {
            Taken::Removed(squares, penalties, _) => (squares, penalties.into()),
            Taken::Stacked(squares, prisoners) => (squares.resize(), prisoners.into()),
        };
        RawMove {
            from: self.bits[0],
            to: self.bits[1],
            taken,
            crowns: self.crowns,
            effects,
        }
    }

    /// Gives it as bitboards, in the form that its variant's generator uses.
    #[inline]
    pub(crate) fn narrow<const N: usize, S: Storage>(&self) -> RawMove<N, S> {
        self.raw().narrow()
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let ends = u16::from_le_bytes(self.bits);
        hasher.write_u64(self.raw().taken.mix(ends.into()));
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([from, to], sign) = (self.squares, if self.is_capture() { 'x' } else { '-' });
        let bare = match (self.from(), self.to()) {
            (Some(_), _) => format!("{from}{sign}{to}"),
            (None, Some(_)) => format!("@{to}"),
            (None, None) => String::new(),
        };
        out.write_str(&self.with_removal(&bare, |square| square.to_string()))
    }
}

impl Position {
    /// Lists the legal moves, in no promised order. It fails only past the limit on jumps.
    pub fn moves(&self) -> Result<Vec<Move>> {
        self.moves_by(Counting::Moves)
    }

    /// Lists the legal moves as the command line does: by their first squares, and then by their
    /// last, in the order of the variant's notation.
    pub fn sorted_moves(&self) -> Result<Vec<Move>> {
        let mut moves = self.moves()?;
        moves.sort_by_cached_key(|mv| self.variant.listing_order(&mv.raw()));
        Ok(moves)
    }

    /// Gives the position after `chosen`. It fails if that move is not legal here.
    pub fn play(&self, chosen: &Move) -> Result<Self> {
        self.check_legal(chosen)?;
        Ok(self.after(chosen))
    }

    pub(super) fn check_legal(&self, chosen: &Move) -> Result<()> {
        if self.allows(chosen)? {
            Ok(())
        } else {
            Err(self.not_legal(chosen))
        }
    }

    pub(crate) fn allows(&self, chosen: &Move) -> Result<bool> {
        let layout = self.variant.layout();
        let is_on_board = |index: usize| {
            let square = chosen.squares[index];
            layout.board.is_playable(square) && layout.bit(square) == chosen.bits[index]
        };
        let is_legal = is_on_board(0)
            && is_on_board(1)
            && with_generator!(self.variant.generator(), generator => {
                // A move of another variant can lose something in this one's form.
                let mv = chosen.narrow();
                let is_legal = generator.is_legal(&self.state.narrow(), &mv);
                is_legal.map_err(|jumps| self.variant.too_many_jumps(jumps))? && mv.widen() == chosen.raw()
            });
        Ok(is_legal)
    }

    pub(super) fn not_legal(&self, chosen: &Move) -> Error {
        let message = format!("{chosen:?} is not legal in {}", self.written_fen());
        Diagnostic::error(Code::IllegalMove, message).into()
    }

    /// Lists the legal moves. Under `Counting::Routes`, each is there once for each of its routes.
    pub(crate) fn moves_by(&self, counting: Counting) -> Result<Vec<Move>> {
        with_generator!(self.variant.generator(), generator => {
            let mut raw = Vec::with_capacity(USUAL_MOVES);
            let listed = generator.list(&self.state.narrow(), counting, &mut raw);
            listed.map_err(|jumps| self.variant.too_many_jumps(jumps))?;
            let mut moves = Vec::with_capacity(raw.len());
            for mv in &raw {
                moves.push(Move::new(&self.variant, *mv));
            }
            Ok(moves)
        })
    }

    /// Lists the legal moves of the pieces on `starts` that end on `end`, without huffs and bonuses.
    pub(crate) fn moves_between(&self, starts: Bitboard<WIDEST>, end: u8) -> Result<Vec<Move>> {
        let listed = with_generator!(self.variant.generator(), generator => {
            generator.list_between(&self.state.narrow(), starts.resize(), end)
        });
        let raw = listed.map_err(|jumps| self.variant.too_many_jumps(jumps))?;
        Ok(raw
            .into_iter()
            .map(|mv| Move::new(&self.variant, mv))
            .collect())
    }

    /// Gives the position after a move that is known to be legal.
    pub(crate) fn after(&self, mv: &Move) -> Self {
        Self::new(&self.variant, self.state_after(mv))
    }

    pub(crate) fn state_after(&self, mv: &Move) -> super::AnyState {
        with_generator!(self.variant.generator(), generator => {
            generator.play(&self.state.narrow(), &mv.narrow()).widen()
        })
    }
}
