//! Finds what a record's setups and move texts mean under one variant.

use std::ops::Range;

use super::{Item, Record, lexer::is_short_digits, result::GameResult};
use crate::{
    Outcome, Position, Variant,
    diagnostics::{Diagnostic, Result},
    game::{Misfit, Move},
    notation::MoveText,
};

/// These limits bound the work of settling one move by those after it.
const MAX_PLIES_AHEAD: usize = 200;
const MAX_BRANCHES: usize = 64;

/// A read move is a move that some items of a line stand for.
pub(super) struct ReadMove {
    pub mv: Move,
    /// It takes this many items, since some sites write each jump on its own.
    pub items: usize,
    /// Its own text fits other moves too, which the moves after it rule out.
    pub is_settled_later: bool,
}

/// Matching moves are the legal moves that the text at the start of some items fits.
struct MatchingMoves {
    first: Move,
    /// There are nearly always no others.
    others: Vec<Move>,
    items: usize,
}

impl MatchingMoves {
    fn of(mut moves: Vec<Move>, items: usize) -> Option<Self> {
        let first = moves.pop()?;
        Some(Self {
            first,
            others: moves,
            items,
        })
    }

    /// Gives enough of them to tell that there are too many to follow.
    fn branches(&self) -> impl Iterator<Item = &Move> {
        [&self.first]
            .into_iter()
            .chain(&self.others)
            .take(MAX_BRANCHES + 1)
    }
}

/// Legality says how much of a record's main line a variant allows.
#[derive(Clone, Copy, Default)]
pub(super) struct Legality {
    pub has_start: bool,
    /// The record's FEN has this many pieces. With no FEN, none are counted.
    pub pieces: usize,
    pub legal_plies: usize,
    pub is_whole: bool,
    /// If the last position is won, this says whether the record's result agrees.
    pub result_agrees: Option<bool>,
}

impl Legality {
    /// Gives a number that is greater for a variant under which more of the game is legal.
    pub fn reach(self) -> usize {
        usize::from(self.has_start) + self.legal_plies
    }
}

impl Record {
    pub(super) fn start(&self, variant: &Variant) -> Result<Position, Diagnostic> {
        match self.find_tag("FEN") {
            Some(tag) => self.position(variant, &tag.value, &tag.span, &self.line),
            None => Ok(variant.start()),
        }
    }

    /// Gives the position of the `Item::Setup` at `span`, which `after` follows.
    pub(super) fn setup(
        &self,
        variant: &Variant,
        span: &Range<usize>,
        after: &[Item],
    ) -> Result<Position, Diagnostic> {
        self.position(variant, &format!("[{}]", self.text(span)), span, after)
    }

    /// Reads a FEN. Where it has `?` for the side to move, the first move says whose turn it is.
    fn position(
        &self,
        variant: &Variant,
        fen: &str,
        span: &Range<usize>,
        after: &[Item],
    ) -> Result<Position, Diagnostic> {
        let position = variant.position(fen);
        let position = position.map_err(|error| {
            error
                .first()
                .clone()
                .at(&self.source.span(span.clone()), "in this setup")
        })?;
        if !fen.contains('?') {
            return Ok(position);
        }
        let turned = Position::new(variant, position.state.turned());
        let opens = |start: &Position| self.matching_moves(from_next_move(after), start).is_some();
        Ok(if !opens(&position) && opens(&turned) {
            turned
        } else {
            position
        })
    }

    /// Reads the move that `items` starts with.
    pub(super) fn read_move(&self, items: &[Item], position: &Position) -> Option<ReadMove> {
        let matching = self.matching_moves(items, position)?;
        let is_settled_later = !matching.others.is_empty();
        let mv = if is_settled_later {
            self.settle(&matching, items, position)?
        } else {
            matching.first
        };
        Some(ReadMove {
            mv,
            items: matching.items,
            is_settled_later,
        })
    }

    fn matching_moves(&self, items: &[Item], position: &Position) -> Option<MatchingMoves> {
        if let Some(Item::Move(span)) = items.first()
            && is_short_digits(self.text(span))
        {
            return matching_any_split(self.text(span), position);
        }
        let without_notes = (1..)
            .zip(items)
            .filter(|(_, item)| !matches!(item, Item::Comment(_) | Item::Mark(_)));
        let mut texts = without_notes.map_while(|(taken, item)| match item {
            Item::Move(span) => Some((
                taken,
                MoveText::read(position.variant().numbering(), self.text(span)).ok()?,
            )),
            _ => None,
        });
        let fit = |text: &MoveText, items| match position.fit(text).ok()? {
            Ok(mv) => Some(MatchingMoves {
                first: mv,
                others: Vec::new(),
                items,
            }),
            Err(Misfit::Ambiguous(moves)) => MatchingMoves::of(moves, items),
            Err(Misfit::Illegal) => None,
        };
        let (taken, mut text) = texts.next()?;
        let mut found = fit(&text, taken);
        if found
            .as_ref()
            .is_some_and(|found| !found.first.is_capture())
        {
            return found;
        }
        // No reply can start where a move has just ended, so such a token goes on with the same
        // move.
        for (taken, next) in texts.take(u8::MAX.into()) {
            if next.from_row.is_none() || !next.starts_on(text.to) {
                break;
            }
            text.pauses.extend([text.to].into_iter().chain(next.pauses));
            text.to = next.to;
            found = fit(&text, taken).or(found);
        }
        found
    }

    /// Follows the line after each fitting move in step, until only one of them has kept it legal.
    fn settle(
        &self,
        matching: &MatchingMoves,
        items: &[Item],
        position: &Position,
    ) -> Option<Move> {
        struct Branch<'a> {
            first: Move,
            position: Position,
            rest: &'a [Item],
        }
        let rest = &items[matching.items..];
        let branch = |&first: &Move| Branch {
            first,
            position: position.after(&first),
            rest,
        };
        let mut branches: Vec<Branch<'_>> = matching.branches().map(branch).collect();
        for _ in 0..MAX_PLIES_AHEAD {
            let first = branches
                .first()
                .filter(|_| branches.len() <= MAX_BRANCHES)?
                .first;
            if branches.iter().all(|branch| branch.first == first) {
                return Some(first);
            }
            let mut further = Vec::new();
            for Branch {
                first,
                position,
                rest,
            } in branches
            {
                let rest = from_next_move(rest);
                let Some(next) = self.matching_moves(rest, &position) else {
                    continue;
                };
                let branch = |mv| Branch {
                    first,
                    position: position.after(mv),
                    rest: &rest[next.items..],
                };
                further.extend(next.branches().map(branch));
            }
            branches = further;
        }
        None
    }

    /// Plays at most `most_plies` of the main line.
    pub(super) fn legality(&self, variant: &Variant, most_plies: usize) -> Legality {
        let Ok(mut position) = self.start(variant) else {
            return Legality::default();
        };
        let mut legality = Legality {
            has_start: true,
            pieces: self
                .find_tag("FEN")
                .map_or(0, |_| position.pieces().count()),
            ..Legality::default()
        };
        let mut rest = from_next_move(&self.line);
        while let Some((item, after)) = rest.split_first() {
            if let Item::Setup(span) = item {
                let Ok(start) = self.setup(variant, span, after) else {
                    return legality;
                };
                position = start;
                rest = from_next_move(after);
                continue;
            }
            let Some(read) = self
                .read_move(rest, &position)
                .filter(|_| legality.legal_plies < most_plies)
            else {
                return legality;
            };
            position.state = position.state_after(&read.mv);
            legality.legal_plies += 1;
            rest = from_next_move(&rest[read.items..]);
        }
        Legality {
            is_whole: true,
            result_agrees: self.result_agrees_with(&position),
            ..legality
        }
    }

    /// Says whether the record's result agrees with `last`. It gives `None` unless that is won and
    /// there is a result.
    pub(super) fn result_agrees_with(&self, last: &Position) -> Option<bool> {
        let on_board = GameResult::of(
            Outcome::verdict(Some(last.result()?)),
            last.variant().rules_of_play(),
        )?;
        Some(
            GameResult::read(&self.result()?).filter(|&score| score != GameResult::BothLose)?
                == on_board,
        )
    }
}

/// Finds the moves that digits with no sign may mean: `117` may be 1-17 or 11-7.
fn matching_any_split(digits: &str, position: &Position) -> Option<MatchingMoves> {
    let mut moves = Vec::new();
    for (from, to) in (1..digits.len()).map(|middle| digits.split_at(middle)) {
        let text = MoveText::read(position.variant().numbering(), &format!("{from}-{to}"));
        match text.ok().and_then(|text| position.fit(&text).ok()) {
            Some(Ok(mv)) => moves.push(mv),
            Some(Err(Misfit::Ambiguous(matching))) => moves.extend(matching),
            Some(Err(Misfit::Illegal)) | None => {}
        }
    }
    MatchingMoves::of(moves, 1)
}

/// Gives `items` from the next move or setup on.
pub(super) fn from_next_move(items: &[Item]) -> &[Item] {
    let next = items
        .iter()
        .position(|item| matches!(item, Item::Move(_) | Item::Setup(_)));
    &items[next.unwrap_or(items.len())..]
}
