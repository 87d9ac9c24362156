//! Says what an example has to show, and how a move that shows it is known.

use super::{Example, Illustrator};
use crate::{
    Move, Outcome, Position, Reason, Side, Square,
    rules::{Change, Key, Kind},
};

/// A subject is what the example of a rule has to show.
pub(in crate::rule_sheet) enum Subject {
    Nothing,
    /// A piece cannot do what this setting is about, so there is nothing to show.
    Inability(Key),
    Placing(Side),
    Steps(Side, Kind),
    InLine(Side, Kind),
    Hops(Side, Kind),
    Capture(Side, Kind, Way),
    /// A piece of this side and kind is taken, and stays.
    Demotion(Side, Kind),
    Crowning(Side, Kind),
    /// One move captures more than once.
    Chain,
    /// The criterion of priority that has this index rules a capture out.
    Criterion(usize),
    Prisoner,
    /// A jump leaves a column to the other side.
    Freeing,
    Bonus,
    Offence,
    Huff,
    /// The moves are not what they would be after one of these changes.
    Unlike(Vec<Change>),
    /// A move ends the game.
    Win(Reason),
}

/// A way is how a piece captures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rule_sheet) enum Way {
    Jump,
    Approach,
    Withdrawal,
}

impl Illustrator {
    pub(super) fn search_for(&mut self, subject: &Subject) -> Option<Example> {
        match *subject {
            Subject::Nothing | Subject::Inability(_) => None,
            Subject::Placing(side) => self.placing(side),
            Subject::Steps(side, kind) => self.steps(side, kind),
            Subject::Capture(side, kind, way) => self.capture(side, kind, way),
            Subject::InLine(side, kind) => self.over_pieces(side, kind, false),
            Subject::Hops(side, kind) => self.over_pieces(side, kind, true),
            Subject::Demotion(side, kind) => self.with_move(&|position, mv| {
                let is_taken = |it| position.variant().layout().bit(it);
                let mut victims = position
                    .pieces()
                    .filter(|&(it, _)| mv.raw().taken.has(is_taken(it)));
                victims.any(|(_, piece)| (piece.side, piece.kind) == (side, kind))
            }),
            Subject::Crowning(side, kind) => {
                self.with_move(&|position, mv| mv.crowns() && is_by(position, mv, side, kind))
            }
            Subject::Chain => self.chain(),
            Subject::Criterion(nth) => self.criterion(nth),
            Subject::Prisoner => self.with_move(&|_, mv| mv.is_capture() && !mv.crowns()),
            Subject::Freeing => self.with_move(&|position, mv| {
                let own = |it: &Position| it.state.pieces(position.side_to_move()).len();
                mv.is_capture() && !mv.crowns() && own(&position.after(mv)) > own(position)
            }),
            Subject::Bonus => self.with_move(&|position, mv| {
                mv.bonus()
                    .is_some_and(|it| !mv.raw().taken.has(position.variant().layout().bit(it)))
            }),
            Subject::Offence => self.with_move(&|_, mv| mv.is_offence() && mv.huffed().is_none()),
            Subject::Huff => self
                .with_move(&|_, mv| mv.huffed().is_some() && mv.to().is_some() && !mv.is_offence()),
            Subject::Unlike(ref changes) => changes.iter().find_map(|it| self.unlike_change(it)),
            Subject::Win(reason) => self.win(reason),
        }
    }

    /// Finds a quiet move that passes over pieces: a chain of hops if there can be one, or a line
    /// of three.
    fn over_pieces(&mut self, side: Side, kind: Kind, is_hop: bool) -> Option<Example> {
        let needs_others = |position: &Position, mv: &Move, least: usize| {
            if mv.is_capture() || mv.crowns() || !is_by(position, mv, side, kind) {
                return false;
            }
            let landings = position.route(mv).map_or(0, |it| it.path().count() - 1);
            let (columns, rows) = mv
                .from()
                .zip(mv.to())
                .map_or((0, 0), |(from, to)| from.offset_to(to));
            match is_hop {
                true => {
                    landings >= least
                        && (least == 1 || (columns != 0 && rows != 0))
                        && !can_go_alone(position, mv)
                }
                false => {
                    columns.abs().max(rows.abs()) as usize > least && !can_go_alone(position, mv)
                }
            }
        };
        [2, 1]
            .into_iter()
            .find_map(|least| self.with_move(&|position, mv| needs_others(position, mv, least)))
    }

    /// Finds a capture of two jumps, with a turn between them if the rules allow one.
    fn chain(&mut self) -> Option<Example> {
        let is_chain = |position: &Position, mv: &Move, must_turn: bool| {
            let turns = |path: Vec<Square>| match path[..] {
                [first, second, third, ..] => !must_turn || second.is_corner_between(first, third),
                _ => false,
            };
            let is_plain = !mv.crowns() && !mv.is_offence() && mv.pieces_taken() > 1;
            is_plain
                && position
                    .route(mv)
                    .is_ok_and(|it| turns(it.path().collect()))
        };
        let can_turn = self.variant.rules_of_play().can_turn();
        let wishes = [true, false]
            .into_iter()
            .filter(|&must_turn| can_turn || !must_turn);
        wishes
            .into_iter()
            .find_map(|must_turn| self.with_move(&|position, mv| is_chain(position, mv, must_turn)))
    }

    /// Finds a move that ends the game for `reason`. A side with no move must still have pieces.
    fn win(&mut self, reason: Reason) -> Option<Example> {
        // In a hunt, it is the side that cannot capture that wins by shutting the other in.
        let can_capture = Side::each(|side| self.variant.rules_of_play().can_capture(side));
        let is_hunter =
            |side: Side| can_capture[side as usize] && !can_capture[side.opponent() as usize];
        self.plainest(true, &|position| {
            if reason == Reason::NoMoves && is_hunter(position.side_to_move()) {
                return None;
            }
            let ends = |mv: &&Move| {
                let after = position.after(mv);
                let has_pieces = after.material(after.side_to_move()).pieces() > 0;
                let is_fitting = |it: Outcome| {
                    it.reason() == reason
                        && (reason == Reason::NoMoves
                            || it.winner() == Some(position.side_to_move()))
                };
                has_pieces && !mv.is_offence() && after.result().is_some_and(is_fitting)
            };
            let moves = position
                .moves()
                .ok()
                .filter(|_| position.result().is_none())?;
            let played = moves.iter().find(ends)?;
            // The other side must have had a move until now.
            let waiting = Position::new(position.variant(), position.state.turned());
            Example::new(position, played)
                .filter(|_| reason != Reason::NoMoves || waiting.result().is_none())
        })
    }
}

fn is_by(position: &Position, mv: &Move, side: Side, kind: Kind) -> bool {
    let piece = mv.from().and_then(|it| position.piece_at(it));
    piece.is_some_and(|it| (it.side, it.kind) == (side, kind))
}

/// Says whether the piece could make the same move on an empty board.
fn can_go_alone(position: &Position, mv: &Move) -> bool {
    let alone = position
        .pieces()
        .filter(|(square, _)| Some(*square) == mv.from());
    let alone = Position::from_pieces(position.variant(), position.side_to_move(), alone.collect());
    alone
        .moves()
        .is_ok_and(|all| all.iter().any(|it| it.to() == mv.to()))
}
