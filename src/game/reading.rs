//! Finds the legal move that some text means.

use super::{Move, Position, Route};
use crate::{
    diagnostics::{Code, Diagnostic, Result, grouped, or_list, quote},
    movegen::{AnyRawMove, Distinction, RawRoute, RouteQuery},
    notation::MoveText,
    rules::Square,
    table::Bitboard,
};

const MAX_MOVES_LISTED: usize = 40;

/// A misfit says why text that names squares is not exactly one legal move.
#[derive(Debug)]
pub(crate) enum Misfit {
    Illegal,
    Ambiguous(Vec<Move>),
}

impl Position {
    /// Finds the one legal move that the text fits, or else the one whose whole path it is.
    pub(crate) fn fit(&self, text: &MoveText) -> Result<Result<Move, Misfit>> {
        let layout = self.variant.layout();
        let to = layout.bit(text.to);
        let has_ends = |mv: &AnyRawMove| mv.to == to && text.starts_on(layout.square(mv.from));
        let starts = match text.from_row {
            Some(row) => Bitboard::bit(layout.bit(Square {
                row,
                column: text.from_column,
            })),
            None => layout.set(|square| text.starts_on(square)),
        };
        let mut fitting = self.moves_between(starts, to)?;
        let is_whole = |mv: &Move| {
            text.from_row.is_some() && mv.pieces_taken().max(1) as usize == text.pauses.len() + 1
        };
        if !text.pauses.is_empty() && !fitting.is_empty() {
            let follows = |route: &RawRoute| {
                let mut jumps = route.jumps[..route.jumps.len() - 1].iter();
                text.pauses
                    .iter()
                    .all(|&pause| jumps.any(|jump| jump.landings.has(layout.bit(pause))))
            };
            let query = RouteQuery {
                starts,
                wants_move: &has_ends,
                wants_route: &follows,
                one_for_each: Distinction::Move,
            };
            fitting = self
                .raw_routes(query)?
                .iter()
                .map(|route| Move::new(&self.variant, route.mv))
                .collect();
        }
        if fitting.len() > 1 && fitting.iter().any(is_whole) {
            fitting.retain(is_whole);
        }
        Ok(match fitting[..] {
            [] => Err(Misfit::Illegal),
            [only] => Ok(only),
            _ => Err(Misfit::Ambiguous(fitting)),
        })
    }

    /// Reads a move such as `c3-d4`, `32x21` or `cd4`. The error says why it is not one legal move.
    pub fn parse_move(&self, text: &str) -> Result<Move> {
        match self.fit(&self.read_move_text(text)?)? {
            Ok(mv) => Ok(mv),
            Err(misfit) => Err(self.misfit(text, &misfit)?.into()),
        }
    }

    pub(crate) fn read_move_text(&self, text: &str) -> Result<MoveText> {
        MoveText::read(self.variant.numbering(), text).map_err(|error| {
            // For a word, naming its first odd letter as "not a square" would only puzzle.
            let reason = if text.contains(|letter: char| letter.is_ascii_digit()) {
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
