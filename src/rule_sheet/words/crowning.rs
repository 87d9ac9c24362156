//! Words how pieces change their kinds.

use super::{Group, Subject, Writer, unlike, when};
use crate::{
    Side,
    diagnostics::or_list,
    rules::{Choice, Continuation, Key, Kind, Pieces, Timing, Zone},
};

impl Writer<'_> {
    pub(super) fn crowning(&mut self) {
        let rules = self.rules;
        let mut can_jump_in = false;
        let groups = self.groups(|side, kind| {
            (
                rules.crowning(side, kind),
                self.far_rows(side, kind).ok_or(side),
            )
        });
        for Group { side, kind, one } in groups {
            let Some(next) = rules.crowning(side, kind) else {
                if rules.crowning(side.opponent(), kind).is_some()
                    && self.sides_with(kind).len() == 2
                {
                    self.say(
                        format!("{one} is not crowned"),
                        &[&format!("{one} stays as it is, wherever it goes.")],
                        Subject::Inability(Key::Becomes(Pieces::both(kind))),
                    );
                }
                continue;
            };
            let has_zone = rules.has_zone(side, kind);
            can_jump_in |= has_zone && !rules.piece(side, kind).captures.is_empty();
            let zone = rules
                .board
                .squares()
                .filter(|&it| rules.changes_on(side, kind, it));
            let place = self
                .far_rows(side, kind)
                .unwrap_or_else(|| rules.name_squares(zone.collect(), or_list));
            let becomes = rules.kinds.one(next);
            let text = match has_zone {
                true => format!(
                    "When {one} ends its move on {place}, it is crowned and becomes {becomes}."
                ),
                false => format!(
                    "When {one} has captured, it becomes {becomes} at the end of that turn."
                ),
            };
            let is_first = !self
                .statements
                .iter()
                .any(|it| matches!(it.subject, Subject::Crowning(..)));
            let marking = match (next, rules.has_stacks()) {
                _ if rules.goal.ends_at_first_king() && next == Kind::King => "That wins the game.",
                (Kind::King, false) => when(
                    is_first,
                    "Mark a king by putting a second piece on top of it.",
                ),
                (_, true) => "Only the top piece of a column is crowned. Mark it, or turn it over.",
                (_, false) => "",
            };
            let title = match (kind, one.starts_with("a man")) {
                (Kind::Man, true) => "Crowning".to_owned(),
                _ => format!("Crowning {one}"),
            };
            self.say(title, &[&text, marking], Subject::Crowning(side, kind));
        }
        if can_jump_in && rules.continuation != Continuation::None {
            self.timing();
        }
    }

    /// Names where a piece is crowned if that is the far rows, or that it needs no squares.
    fn far_rows(&self, side: Side, kind: Kind) -> Option<String> {
        let (rules, board) = (self.rules, self.rules.board);
        if !rules.has_zone(side, kind) {
            return Some(String::new());
        }
        let is_zone = |rows: &u16| {
            board.squares().all(|it| {
                rules.changes_on(side, kind, it) == Zone::Rows(*rows).has(&board, side, it)
            })
        };
        Some(
            match (
                (1..board.height.into()).find(is_zone)?,
                board.is_hexagonal(),
            ) {
                (1, false) => "the row that is farthest from its owner".to_owned(),
                (1, true) => "either of the two edges that are farthest from its owner".to_owned(),
                (rows, false) => format!("one of the {rows} rows that are farthest from its owner"),
                (rows, true) => format!("one of the {rows} rows along the two far edges"),
            },
        )
    }

    fn timing(&mut self) {
        let has_ranks = !self.rules.kinds.named().is_empty();
        let [piece, before, after] = match has_ranks {
            true => ["piece", "as it is", "as its new kind"],
            false => ["man", "as a man", "as a king"],
        };
        let (text, others) = match self.rules.timing {
            Timing::Never => return,
            Timing::EndsMove => (
                "it is crowned, and the turn ends there, even if it could now capture again."
                    .to_owned(),
                [Timing::Immediate, Timing::AtRest],
            ),
            Timing::Immediate => (
                format!(
                    "it is crowned at once, and goes on capturing {after} in the same turn if it can."
                ),
                [Timing::EndsMove, Timing::AtRest],
            ),
            Timing::AtRest => (
                format!(
                    "it goes on capturing {before} if it can. It is crowned only if its turn ends on such a square."
                ),
                [Timing::EndsMove, Timing::Immediate],
            ),
            Timing::Deferred => (
                format!(
                    "it goes on capturing {before} if it can. It is crowned when the turn ends, wherever it then stands."
                ),
                [Timing::AtRest, Timing::EndsMove],
            ),
        };
        let text = format!("If a {piece} lands on a crowning square by capturing, {text}");
        self.say(
            "Crowning during a capture",
            &[&text],
            unlike(Key::Timing, &others.map(Choice::word)),
        );
    }
}
