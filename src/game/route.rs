//! Traces a move, to give its jumps and its text.

use std::fmt;

use super::{AnyState, Move, Position, Variant};
use crate::{
    diagnostics::{Result, and_list},
    movegen::{AnyRawMove, Distinction, Jump, RawRoute, RouteQuery, with_generator},
    notation::StepMark,
    rules::{Directions, Kind, Square, SquareNames, Track},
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
    /// Says whether a quiet move has the same start and end.
    has_quiet_twin: bool,
}

impl Route {
    /// Makes the route of a huff that is the whole move.
    pub(super) fn of_huff_alone(position: &Position, mv: Move) -> Self {
        Self {
            variant: position.variant.clone(),
            before: position.state,
            mv,
            raw: RawRoute {
                mv: mv.raw(),
                jumps: Vec::new(),
            },
            shows_path: false,
            has_quiet_twin: false,
        }
    }

    /// Gives the route of `mv` in `position`, which is this bare move with its huff or its bonus.
    pub(super) fn within(&self, position: &Position, mv: Move) -> Self {
        let mut route = Self {
            before: position.state,
            mv,
            ..self.clone()
        };
        route.raw.mv = mv.raw();
        route
    }

    /// Gives the move that it makes.
    pub fn as_move(&self) -> &Move {
        &self.mv
    }

    /// Gives the square that the piece leaves, or for a placing the one that it comes to.
    pub(crate) fn from(&self) -> Square {
        self.variant.layout().square(self.raw.mv.from)
    }

    pub(crate) fn to(&self) -> Square {
        self.variant.layout().square(self.raw.mv.to)
    }

    /// Gives the start, then every landing square of one of its routes. For a chain of hops, that is
    /// one of the shortest. A placing has only its square, and a huff that is the whole move has none.
    pub fn path(&self) -> impl Iterator<Item = Square> {
        let (layout, mv) = (self.variant.layout(), self.raw.mv);
        let mut landings: Vec<u8> = self.raw.jumps.iter().map(|jump| jump.landing).collect();
        if landings.is_empty() && self.mv.to().is_some() {
            landings = self.hops().unwrap_or(vec![mv.to]);
        }
        let start = self.mv.from().map(|_| mv.from);
        start
            .into_iter()
            .chain(landings)
            .map(|bit| layout.square(bit))
    }

    /// Lists the landings of a quiet move that only hops can make.
    fn hops(&self) -> Option<Vec<u8>> {
        let mv = self.raw.mv;
        with_generator!(self.variant.generator(), generator => {
            let state = self.before.after_huff(mv.penalties().removed.huffed()).narrow();
            let chain = generator.hop_chain(&state, mv.from, &[mv.to]);
            chain.filter(|_| !generator.can_walk(&state, mv.from, mv.to))
        })
    }

    /// Gives the squares of the pieces taken, in the order of [`path`](Self::path). A column that
    /// loses several pieces is there once for each. A huff and a bonus are left to the [`Move`].
    pub fn captured(&self) -> impl Iterator<Item = Square> {
        let victims = self.raw.jumps.iter().flat_map(Jump::victims);
        victims.map(|bit| self.variant.layout().square(bit))
    }

    pub(crate) fn position_after(&self) -> Position {
        Position::new(&self.variant, self.before).after(self.as_move())
    }

    /// Gives the same route in a variant that has its rules, whatever its layout.
    pub(crate) fn in_terms_of(&self, variant: &Variant) -> Result<Self> {
        if variant.layout().has_bits_of(self.variant.layout()) {
            return Ok(Self {
                variant: variant.clone(),
                ..self.clone()
            });
        }
        let position = Position::new(&self.variant, self.before).in_terms_of(variant);
        position.route(&position.parse_move(&self.in_plain_notation())?)
    }

    /// Says what it does, such as `takes d4 and f6, and crowns`. The text is empty for a plain
    /// step.
    pub(crate) fn effect(&self) -> String {
        let rules = self.variant.rules_of_play();
        let name = |square| self.variant.square_name(square);
        let taken = and_list(self.captured().map(|square| self.describe_victim(square)));
        let crowning =
            || match rules.crowning(self.before.side, self.before.kind_at(self.raw.mv.from)) {
                Some(kind) if kind != Kind::King => format!("becomes {}", rules.kinds.one(kind)),
                _ => "crowns".to_owned(),
            };
        let effects = [
            self.mv.huffed().map(|it| format!("huffs {}", name(it))),
            self.as_move()
                .is_capture()
                .then(|| format!("takes {taken}")),
            self.mv.bonus().map(|it| format!("removes {}", name(it))),
            self.mv.crowns().then(crowning),
            self.mv.is_offence().then(|| "risks a huff".to_owned()),
        ];
        effects
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", and ")
    }

    /// Names a square whose piece it takes, and says so if that piece stays there.
    fn describe_victim(&self, square: Square) -> String {
        let (rules, name) = (
            self.variant.rules_of_play(),
            self.variant.square_name(square),
        );
        let kind = self.before.kind_at(self.variant.layout().bit(square));
        match rules.piece(self.before.side.opponent(), kind).taken.kind() {
            Some(kind) if self.mv.bonus() != Some(square) => {
                format!("{name} (which stays as {})", rules.kinds.one(kind))
            }
            _ => name,
        }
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

    /// Writes the move with every landing square of a capture, whether or not they are needed.
    pub(crate) fn in_full(&self) -> String {
        self.written(self.sign(), |square| self.variant.square_name(square))
    }

    /// Does as `in_full` does, in a form that no `notation` changes.
    pub(crate) fn in_plain_notation(&self) -> String {
        let sign = if self.mv.is_capture() { 'x' } else { '-' };
        self.written(sign, |square| square.to_string())
    }

    fn written(&self, sign: char, name: impl Fn(Square) -> String) -> String {
        self.mv.with_removal(&self.bare_text(sign, &name), &name)
    }

    fn bare_text(&self, sign: char, name: impl Fn(Square) -> String) -> String {
        if self.mv.to().is_none() {
            return String::new();
        }
        if self.raw.mv.is_placing() {
            return format!("@{}", name(self.to()));
        }
        let mut text = name(self.from());
        if self.raw.jumps.is_empty() {
            return format!("{text}{sign}{}", name(self.to()));
        }
        let mut takeoff = self.from();
        for jump in &self.raw.jumps {
            let landing = self.variant.layout().square(jump.landing);
            text += &format!("{sign}{}", name(landing));
            text.extend(self.mark(takeoff, jump).map(|mark| mark.text(&name)));
            takeoff = landing;
        }
        text
    }

    /// Gives the mark of a jump whose landing square may not say what it takes.
    fn mark(&self, takeoff: Square, jump: &Jump) -> Option<StepMark> {
        let (rules, layout) = (self.variant.rules_of_play(), self.variant.layout());
        let over = StepMark::Over(layout.square(jump.victim));
        if !rules.board.is_drawn() {
            // After a number, PDN would take a letter for a note.
            let is_numeric = self.variant.notation().squares == SquareNames::Numeric;
            return jump
                .manner
                .map(|it| if is_numeric { over } else { StepMark::By(it) });
        }
        let side = self.before.side;
        let flies = rules
            .kinds
            .all()
            .iter()
            .any(|&it| rules.piece(side, it).captures.flies());
        let can_land = |track: &Track| {
            let mut landings = track
                .ahead
                .iter()
                .skip(1)
                .take(if flies { usize::MAX } else { 1 });
            landings.any(|&it| layout.bit(it) == jump.landing)
        };
        let ways = rules
            .tracks(side, takeoff, Directions::every())
            .into_iter()
            .filter(can_land);
        (ways.count() > 1).then_some(over)
    }

    fn has_marks(&self) -> bool {
        let mut jumps = self.path().zip(&self.raw.jumps);
        jumps.any(|(takeoff, jump)| self.mark(takeoff, jump).is_some())
    }

    fn sign(&self) -> char {
        match self.variant.notation().capture_sign {
            _ if !self.mv.is_capture() => '-',
            // Its sign may be all that tells it from a step, or from hops with the same ends.
            '-' if self.has_quiet_twin && self.variant.rules_of_play().has_twin_moves() => 'x',
            // PDN reads a mark only after a capture sign.
            '-' if self.has_marks() => 'x',

            sign => sign,
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&if self.shows_path || self.mv.from().is_none() {
            self.in_full()
        } else {
            let name = |square| self.variant.square_name(square);
            self.mv.with_removal(
                &format!("{}{}{}", name(self.from()), self.sign(), name(self.to())),
                name,
            )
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
        self.routes_between(!Bitboard::none(), None)
    }

    /// Traces `mv`, which gives its text and its jumps. It fails if the move is not legal here.
    pub fn route(&self, mv: &Move) -> Result<Route> {
        let raw = mv.raw();
        let same_ends = self.routes_between(Bitboard::bit(raw.from), Some(raw.to))?;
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
        match self.variant.rules_of_play().has_removals() {
            true => self.routes_with_removals(starts, end),
            false => self.bare_routes(starts, end),
        }
    }

    /// Does as `routes_between` does, and leaves huffs and bonuses out.
    pub(super) fn bare_routes(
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
        let quiet_ends: Vec<[u8; 2]> = if routes.is_empty() {
            Vec::new()
        } else {
            quiet.iter().map(|mv| [mv.from, mv.to]).collect()
        };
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
            has_quiet_twin: quiet_ends.contains(&ends[index]),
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
