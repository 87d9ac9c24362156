//! Traces a move, to give its jumps and its text.

use std::{fmt, iter};

use super::{AnyState, Move, Position, Variant};
use crate::{
    diagnostics::{Result, and_list},
    movegen::{AnyRawMove, Distinction, RawRoute, RouteQuery, with_generator},
    rules::Square,
    table::{Bitboard, WIDEST},
};

/// A route is a legal move of one position, with one order of its jumps. It takes far longer to
/// trace than a [`Move`] takes to find, so it is made only on request.
///
/// It displays in its variant's notation, in a form that reads back as the same move.
///
/// ```
/// use draughtsman::Variant;
///
/// let position = Variant::bundled("russian")?.position("W:Wc3:Bd4,f6")?;
/// let route = position.route(&position.parse_move("c3xe5xg7")?)?;
/// let taken: Vec<String> = route.captured().map(|square| square.to_string()).collect();
/// assert_eq!((route.to_string(), taken), ("c3:g7".into(), vec!["d4".into(), "f6".into()]));
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone)]
pub struct Route {
    pub(crate) variant: Variant,
    /// The move is legal in this position.
    before: AnyState,
    mv: Move,
    pub(crate) raw: RawRoute,
    /// The text must show the path if another legal move has the same start and end.
    shows_path: bool,
}

impl Route {
    /// Gives the move that it makes.
    pub fn as_move(&self) -> &Move {
        &self.mv
    }

    pub(crate) fn from(&self) -> Square {
        self.variant.layout().square(self.raw.mv.from)
    }

    pub(crate) fn to(&self) -> Square {
        self.variant.layout().square(self.raw.mv.to)
    }

    /// Gives the start, then every landing square of one of its routes.
    pub fn path(&self) -> impl Iterator<Item = Square> {
        let pauses = self
            .raw
            .jumps
            .split_last()
            .map_or(&[][..], |(_, earlier)| earlier);
        let pauses = pauses
            .iter()
            .map(|jump| self.variant.layout().square(jump.landing));
        iter::once(self.from()).chain(pauses).chain([self.to()])
    }

    /// Gives the squares of the pieces taken, in the order of [`path`](Self::path). A column that
    /// loses several pieces is there once for each.
    pub fn captured(&self) -> impl Iterator<Item = Square> {
        self.raw
            .jumps
            .iter()
            .map(|jump| self.variant.layout().square(jump.victim))
    }

    pub(crate) fn position_after(&self) -> Position {
        Position::new(&self.variant, self.before).after(self.as_move())
    }

    /// Says what it does, such as `takes d4 and f6, and crowns`. The text is empty for a plain
    /// step.
    pub(crate) fn effect(&self) -> String {
        let taken = and_list(
            self.captured()
                .map(|square| self.variant.square_name(square)),
        );
        let effects = [
            self.as_move()
                .is_capture()
                .then(|| format!("takes {taken}")),
            self.mv.crowns().then(|| "crowns".to_owned()),
        ];
        effects
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", and ")
    }

    /// Gives `effect` as a clause, to follow the move's text in a sentence.
    pub(crate) fn effect_clause(&self) -> String {
        Some(self.effect())
            .filter(|effect| !effect.is_empty())
            .map_or(String::new(), |effect| format!(", which {effect}"))
    }

    /// Gives the same move, displayed with every landing square.
    pub(crate) fn spelled_out(self) -> Self {
        Self {
            shows_path: true,
            ..self
        }
    }

    /// Writes the move with every landing square, whether or not they are needed.
    pub(crate) fn in_full(&self) -> String {
        self.join(self.path())
    }

    fn join(&self, squares: impl Iterator<Item = Square>) -> String {
        let sign = if self.raw.jumps.is_empty() {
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

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&if self.shows_path {
            self.in_full()
        } else {
            self.join([self.from(), self.to()].into_iter())
        })
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.in_full())
    }
}

impl Position {
    /// Gives a route for each legal move, in the order of [`sorted_moves`](Self::sorted_moves).
    pub fn routes(&self) -> Result<Vec<Route>> {
        self.routes_between(self.state.own, None)
    }

    /// Traces `mv`, which gives its text and its jumps. It fails if the move is not legal here.
    pub fn route(&self, mv: &Move) -> Result<Route> {
        let raw = mv.raw();
        let same_ends =
            self.routes_between(self.state.own & Bitboard::bit(raw.from), Some(raw.to))?;
        same_ends
            .into_iter()
            .find(|route| route.mv == *mv)
            .ok_or_else(|| self.not_legal(mv))
    }

    /// Traces each move of a line that starts here. It fails at one that is not legal.
    pub fn routes_of_line(&self, moves: &[Move]) -> Result<Vec<Route>> {
        let mut position = self.clone();
        let mut routes = Vec::new();
        for mv in moves {
            routes.push(position.route(mv)?);
            position = position.after(mv);
        }
        Ok(routes)
    }

    /// Gives the legal moves of the pieces on `starts`, and if an `end` is given, only those that
    /// end there.
    pub(crate) fn routes_between(
        &self,
        starts: Bitboard<WIDEST>,
        end: Option<u8>,
    ) -> Result<Vec<Route>> {
        let has_ends = |mv: &AnyRawMove| starts.has(mv.from) && end.is_none_or(|end| end == mv.to);
        let query = RouteQuery {
            starts,
            wants_move: &has_ends,
            ..RouteQuery::one_for_each(Distinction::Move)
        };
        let quiet = with_generator!(self.variant.generator(), generator => {
            generator.legal_quiet_moves(&self.state.narrow(), starts.resize())
        });
        let mut routes = self.raw_routes(query)?;
        routes.extend(quiet.into_iter().filter(has_ends).map(|mv| RawRoute {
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
        let complete = |(index, raw): (usize, RawRoute)| Route {
            mv: Move::new(&self.variant, raw.mv),
            variant: self.variant.clone(),
            before: self.state,
            raw,
            shows_path: shares_ends(index),
        };
        Ok(routes.into_iter().enumerate().map(complete).collect())
    }

    pub(crate) fn raw_routes(&self, query: RouteQuery<'_>) -> Result<Vec<RawRoute>> {
        with_generator!(self.variant.generator(), generator => {
            generator.routes(&self.state.narrow(), query)
        })
        .map_err(|failure| self.variant.too_many_jumps(failure))
    }
}
