//! Legal moves, with their routes.

use std::{fmt, iter};

use super::{AnyRawMove, AnyState, Position, Variant};
use crate::{
    diagnostics::{Code, Diagnostic, Result, and_list},
    movegen::{Distinction, Route, RouteQuery, with_generator},
    rules::Square,
    table::{Bitboard, WIDEST},
};

/// A legal move of one position.
///
/// It displays in its variant's notation, in a form that reads back as the same move. Captures with
/// the same start, end and result are one move, and compare equal, whatever the order of their
/// jumps.
///
/// ```
/// use draughtsman::Variant;
///
/// let position = Variant::bundled("russian")?.position("W:Wc3:Bd4,f6")?;
/// let capture = position.parse_move("c3:g7")?;
/// let taken: Vec<String> = capture.captured().map(|square| square.to_string()).collect();
/// assert_eq!(taken, ["d4", "f6"]);
/// assert_eq!(position.play(&capture)?.fen(), "B:Wg7:B");
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone)]
pub struct Move {
    pub(crate) variant: Variant,
    /// The position that it is legal in.
    before: AnyState,
    pub(crate) route: Route,
    /// It must, if another legal move has the same start and end.
    shows_path: bool,
}

impl Move {
    /// Where the piece starts.
    pub fn from(&self) -> Square {
        self.variant.layout().square(self.route.mv.from)
    }

    /// Where it ends.
    pub fn to(&self) -> Square {
        self.variant.layout().square(self.route.mv.to)
    }

    /// The start, then every landing square of one of its routes.
    pub fn path(&self) -> impl Iterator<Item = Square> {
        let pauses = self
            .route
            .jumps
            .split_last()
            .map_or(&[][..], |(_, earlier)| earlier);
        let pauses = pauses
            .iter()
            .map(|jump| self.variant.layout().square(jump.landing));
        iter::once(self.from()).chain(pauses).chain([self.to()])
    }

    /// The squares of the pieces taken, in the order of [`path`](Self::path). A column that
    /// loses several pieces is there once for each.
    pub fn captured(&self) -> impl Iterator<Item = Square> {
        self.route
            .jumps
            .iter()
            .map(|jump| self.variant.layout().square(jump.victim))
    }

    /// Whether it makes a man a king.
    pub fn crowns(&self) -> bool {
        self.route.mv.crowns
    }

    pub(crate) fn position_after(&self) -> Position {
        Position::new(&self.variant, self.before).after(self.mv())
    }

    pub(crate) fn mv(&self) -> &AnyRawMove {
        &self.route.mv
    }

    /// `takes d4 and f6, and crowns`; empty for a plain step.
    pub(crate) fn effect(&self) -> String {
        let taken = and_list(
            self.captured()
                .map(|square| self.variant.square_name(square)),
        );
        let effects = [
            self.mv().is_capture().then(|| format!("takes {taken}")),
            self.crowns().then(|| "crowns".to_owned()),
        ];
        effects
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", and ")
    }

    /// `effect` to follow the move's text in a sentence.
    pub(crate) fn effect_clause(&self) -> String {
        Some(self.effect())
            .filter(|effect| !effect.is_empty())
            .map_or(String::new(), |effect| format!(", which {effect}"))
    }

    /// The same move, displayed with every landing square.
    pub(crate) fn spelled_out(self) -> Self {
        Self {
            shows_path: true,
            ..self
        }
    }

    /// With every landing square, whether or not they are needed.
    pub(crate) fn in_full(&self) -> String {
        self.join(self.path())
    }

    fn join(&self, squares: impl Iterator<Item = Square>) -> String {
        let sign = if self.route.jumps.is_empty() {
            '-'
        } else {
            self.variant.notation().capture_sign
        };
        let names: Vec<String> = squares
            .map(|square| self.variant.square_name(square))
            .collect();
        names.join(sign.encode_utf8(&mut [0; 4]))
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.variant.rules_of_play().board == other.variant.rules_of_play().board
            && self.mv() == other.mv()
    }
}

impl Eq for Move {}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&if self.shows_path {
            self.in_full()
        } else {
            self.join([self.from(), self.to()].into_iter())
        })
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.in_full())
    }
}

impl Position {
    /// The legal moves, in no promised order. It fails only past the limit on jumps.
    pub fn moves(&self) -> Result<Vec<Move>> {
        self.moves_between(self.state.own, None)
    }

    /// The position after `chosen`, which must be legal here.
    ///
    /// A move that came from this position, or from an equal one, is known to be legal, and is made
    /// at once. Any other is checked first.
    pub fn play(&self, chosen: &Move) -> Result<Self> {
        let is_from_here = chosen.before == self.state && chosen.variant.plays_as(&self.variant);
        if is_from_here || self.allows(chosen)? {
            return Ok(self.after(chosen.mv()));
        }
        Err(self.not_legal(&chosen.to_string()))
    }

    fn allows(&self, chosen: &Move) -> Result<bool> {
        let mv = chosen.mv();
        let has_same_board =
            chosen.variant.rules_of_play().board == self.variant.rules_of_play().board;
        Ok(has_same_board
            && self
                .raw_moves_between(Bitboard::bit(mv.from), mv.to)?
                .contains(mv))
    }

    /// The legal move that `mv` makes.
    pub(crate) fn to_move(&self, mv: &AnyRawMove) -> Result<Move> {
        let same_ends = self.moves_between(Bitboard::bit(mv.from), Some(mv.to))?;
        same_ends
            .into_iter()
            .find(|legal| legal.mv() == mv)
            .ok_or_else(|| self.not_legal("this move"))
    }

    /// The moves of a line that starts here.
    pub(crate) fn to_line<'a>(
        &self,
        plies: impl IntoIterator<Item = &'a AnyRawMove>,
    ) -> Result<Vec<Move>> {
        let mut position = self.clone();
        let step = |mv| {
            position
                .to_move(mv)
                .inspect(|_| position = position.after(mv))
        };
        plies.into_iter().map(step).collect()
    }

    /// The legal moves of the pieces on `starts`, and if an `end` is given, only those that end
    /// there.
    pub(crate) fn moves_between(
        &self,
        starts: Bitboard<WIDEST>,
        end: Option<u8>,
    ) -> Result<Vec<Move>> {
        let has_ends = |mv: &AnyRawMove| starts.has(mv.from) && end.is_none_or(|end| end == mv.to);
        let query = RouteQuery {
            starts,
            wants_move: &has_ends,
            ..RouteQuery::one_for_each(Distinction::Move)
        };
        let quiet = with_generator!(self.variant.generator(), generator => {
            generator.legal_quiet_moves(&self.state.resize(), starts.resize())
        });
        let mut routes = self.routes(query)?;
        routes.extend(quiet.into_iter().filter(has_ends).map(|mv| Route {
            mv,
            jumps: Vec::new(),
        }));

        routes.sort_by_key(|route| self.variant.listing_order(&route.mv));
        let ends: Vec<[u8; 2]> = routes
            .iter()
            .map(|route| [route.mv.from, route.mv.to])
            .collect();
        let shares_ends = |index: usize| {
            let neighbours = [
                index.checked_sub(1).map(|before| &ends[before]),
                ends.get(index + 1),
            ];
            neighbours.contains(&Some(&ends[index]))
        };
        let to_move = |(index, route)| Move {
            variant: self.variant.clone(),
            before: self.state,
            route,
            shows_path: shares_ends(index),
        };
        Ok(routes.into_iter().enumerate().map(to_move).collect())
    }

    pub(crate) fn routes(&self, query: RouteQuery<'_>) -> Result<Vec<Route>> {
        with_generator!(self.variant.generator(), generator => {
            generator.routes(&self.state.resize(), query)
        })
        .map_err(|failure| self.variant.too_many_jumps(failure))
    }

    fn not_legal(&self, what: &str) -> crate::Error {
        Diagnostic::error(
            Code::IllegalMove,
            format!("{what} is not legal in {}", self.written_fen()),
        )
        .into()
    }
}
