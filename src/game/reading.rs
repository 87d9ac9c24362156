//! Finds the legal move that some text means.

use super::{Move, Position, Route};
use crate::{
    diagnostics::{Code, Diagnostic, Result, grouped, or_list, quote},
    movegen::{AnyRawMove, Distinction, Jump, RawRoute, RouteQuery, with_generator},
    notation::{MoveText, StepMark},
    rules::Square,
    table::{Bitboard, WIDEST},
};

const MAX_MOVES_LISTED: usize = 40;

/// A misfit says why text that names squares is not exactly one legal move.
#[derive(Debug)]
pub(crate) enum Misfit {
    Illegal,
    Ambiguous(Vec<Move>),
}

impl Misfit {
    pub(super) fn unless_one(fitting: Vec<Move>) -> Result<Move, Self> {
        match fitting[..] {
            [] => Err(Self::Illegal),
            [only] => Ok(only),
            _ => Err(Self::Ambiguous(fitting)),
        }
    }
}

impl Position {
    /// Finds the one legal move that the text fits, or else the one that has its sign, or else
    /// the one whose whole path it is.
    pub(crate) fn fit(&self, text: &MoveText) -> Result<Result<Move, Misfit>> {
        if self.variant.rules_of_play().has_removals() {
            self.fit_with_removals(text)
        } else if text.huffed.or(text.bonus).is_some() {
            Ok(Err(Misfit::Illegal))
        } else {
            self.fit_bare(text)
        }
    }

    /// Does as `fit` does, and leaves any huff or bonus out of the text and of the moves.
    pub(super) fn fit_bare(&self, text: &MoveText) -> Result<Result<Move, Misfit>> {
        let mut fitting =
            self.moves_between(self.starts(text), self.variant.layout().bit(text.to))?;
        fitting.retain(|mv| mv.from().is_none() == text.is_placing);
        let has_more_than_ends = !text.pauses.is_empty() || !text.marks.is_empty();
        if has_more_than_ends && !fitting.is_empty() {
            fitting.retain(|mv| !mv.is_capture() && self.can_hop_along(mv, text));
            fitting.extend(self.captures_along(text, None)?);
        }
        if text.has_capture_sign && fitting.iter().any(Move::is_capture) {
            fitting.retain(Move::is_capture);
        }
        if fitting.len() > 1 && text.from_row.is_some() {
            let mut whole = Vec::from_iter(fitting.iter().copied().filter(|mv| !mv.is_capture()));
            if whole.is_empty() {
                whole = self.captures_along(text, Some(text.pauses.len() + 1))?;
            }
            if !whole.is_empty() {
                fitting = whole;
            }
        }
        Ok(Misfit::unless_one(fitting))
    }

    fn starts(&self, text: &MoveText) -> Bitboard<WIDEST> {
        let layout = self.variant.layout();
        match text.from_row {
            Some(row) => Bitboard::bit(layout.bit(Square {
                row,
                column: text.from_column,
            })),
            None => layout.set(|square| text.starts_on(square)),
        }
    }

    /// Says whether hops can make the quiet move `mv` by way of the text's pauses.
    fn can_hop_along(&self, mv: &Move, text: &MoveText) -> bool {
        let stops = self
            .variant
            .layout()
            .bits(&[&text.pauses[..], &[text.to]].concat());
        text.marks.is_empty()
            && with_generator!(self.variant.generator(), generator => {
                generator.hop_chain(&self.state.narrow(), mv.raw().from, &stops).is_some()
            })
    }

    /// Lists the legal captures that have a route with the text's squares and marks, and with so
    /// many `jumps` if that is given.
    fn captures_along(&self, text: &MoveText, jumps: Option<usize>) -> Result<Vec<Move>> {
        let layout = self.variant.layout();
        let (starts, to) = (self.starts(text), layout.bit(text.to));
        let takes_lines = self.variant.rules_of_play().takes_lines();
        let wants_move = |mv: &AnyRawMove| {
            let may_have = |jumps| takes_lines || mv.jumps() as usize == jumps;
            mv.to == to && starts.has(mv.from) && jumps.is_none_or(may_have)
        };
        let has_marks = |jump: &Jump, index: usize| {
            let mut marks = text.marks.iter().filter(|(landing, _)| *landing == index);
            marks.all(|&(_, mark)| match mark {
                StepMark::By(manner) => jump.manner == Some(manner),
                StepMark::Over(victim) => jump.victim == layout.bit(victim),
            })
        };
        let wants_route = |route: &RawRoute| {
            let Some((last, earlier)) = route.jumps.split_last() else {
                return false;
            };
            let mut earlier = earlier.iter();
            let is_passed = |(index, &pause): (usize, &Square)| {
                earlier.any(|jump| jump.landings.has(layout.bit(pause)) && has_marks(jump, index))
            };
            jumps.is_none_or(|jumps| route.jumps.len() == jumps)
                && has_marks(last, text.pauses.len())
                && text.pauses.iter().enumerate().all(is_passed)
        };
        let routes = self.raw_routes(RouteQuery {
            starts,
            wants_move: &wants_move,
            wants_route: &wants_route,
            one_for_each: Distinction::Move,
        })?;
        Ok(routes
            .iter()
            .map(|route| Move::new(&self.variant, route.mv))
            .collect())
    }

    /// Reads a move such as `c3-d4`, `32x21`, `cd4`, `@c3` or `d4~22-18`. The error says why it is not one legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move> {
        match self.fit(&self.read_move_text(text)?)? {
            Ok(mv) => Ok(mv),
            Err(misfit) => Err(self.misfit(text, &misfit)?.into()),
        }
    }

    /// Reads the squares of a move. For a side with men in hand, a square alone is a placing. The error is
    /// a clause for a message.
    pub(crate) fn move_text(&self, text: &str) -> Result<MoveText, String> {
        let numbering = self.variant.numbering();
        MoveText::read(numbering, text).or_else(|error| {
            let placing = MoveText::read(numbering, &format!("@{text}")).ok();
            placing
                .filter(|_| self.in_hand(self.side_to_move()) > 0)
                .ok_or(error)
        })
    }

    pub(crate) fn read_move_text(&self, text: &str) -> Result<MoveText> {
        self.move_text(text).map_err(|error| {
            // For a word, naming its first odd letter as "not a square" would only puzzle.
            let lower = text.trim_start().to_lowercase();
            let reason = if let Some(offender) = self.offenders().next()
                && (lower.starts_with('~') || lower.starts_with("huff"))
            {
                let name = self.variant.square_name(offender);
                format!(": to huff {name}, write `{name}~` and then the move")
            } else if text.contains(|letter: char| letter.is_ascii_digit()) {
                format!(": {error}")
            } else {
                String::new()
            };
            let message = format!("{} is not a move{reason}", quote(text));
            Diagnostic::error(Code::BadMove, message)
                .help(self.legal_moves_advice())
                .into()
        })
    }

    pub(crate) fn misfit(&self, text: &str, misfit: &Misfit) -> Result<Diagnostic> {
        Ok(match misfit {
            Misfit::Illegal => {
                let message = format!(
                    "{} is not a legal move for {}",
                    quote(text),
                    self.side_to_move()
                );
                Diagnostic::error(Code::IllegalMove, message).help(self.legal_moves_advice())
            }
            Misfit::Ambiguous(fitting) => {
                let listed = &fitting[..fitting.len().min(MAX_MOVES_LISTED)];
                let mut moves = self.routes_between(
                    listed.iter().map(|mv| mv.raw().from).collect(),
                    Some(listed[0].raw().to),
                )?;
                moves.retain(|legal| listed.contains(legal.as_move()));
                Diagnostic::error(
                    Code::AmbiguousMove,
                    format!("{} fits {} moves", quote(text), grouped(fitting.len())),
                )
                .help(format!(
                    "write {}",
                    or_list(moves.iter().map(Route::in_full))
                ))
            }
        })
    }

    pub(crate) fn legal_moves_advice(&self) -> String {
        match self.routes() {
            Ok(moves) if moves.is_empty() => "the game is over: no move is legal".to_owned(),
            Ok(moves) => format!("legal moves: {}", list_of_moves(&moves)),
            Err(error) => error.first().message().to_owned(),
        }
    }
}

/// Lists moves with spaces between them, and cuts the list short if there are too many to read.
pub(crate) fn list_of_moves(moves: &[Route]) -> String {
    let mut names: Vec<String> = moves
        .iter()
        .take(MAX_MOVES_LISTED)
        .map(Route::to_string)
        .collect();
    if moves.len() > MAX_MOVES_LISTED {
        names.push(format!(
            "and {} more",
            grouped(moves.len() - MAX_MOVES_LISTED)
        ));
    }
    if moves.is_empty() {
        "none".to_owned()
    } else {
        names.join(" ")
    }
}
