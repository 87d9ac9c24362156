//! Describes in plain English where and how pieces are crowned.

use super::describe::sentence;
use crate::{
    diagnostics::{and_list, or_list},
    rules::model::{
        Becomes, Choice, Directions, Kind, PieceRules, RulesOfPlay, Side, Timing, Zone,
    },
};

impl RulesOfPlay {
    pub(super) fn describe_crowning(&self) -> String {
        if self.all_pieces().all(|it| it.becomes == Becomes::Nothing) {
            return self.describe_zone();
        }
        let has_squares = |&kind: &Kind| Side::BOTH.iter().any(|&side| self.has_zone(side, kind));
        let (on_squares, on_capture): (Vec<_>, Vec<_>) =
            self.kinds.all().iter().copied().partition(has_squares);
        let describe =
            |kinds: Vec<Kind>| kinds.into_iter().flat_map(|it| self.describe_becoming(it));
        let mut sentences = Vec::from_iter(describe(on_squares));

        let can_jump_in =
            |(side, kind)| self.has_zone(side, kind) && !self.piece(side, kind).captures.is_empty();
        if self.each_piece().any(can_jump_in) {
            let timing = self
                .timing
                .meaning()
                .replace("as a king", "as its new kind");
            let timing = timing
                .replace("as a man", "as it is")
                .replace("in the zone", "there");
            sentences.push(format!("A piece that jumps onto such a square {timing}."));
        }
        sentences.extend(describe(on_capture));
        sentences.push("A piece changes at most once in a move.".to_owned());
        sentences.join(" ")
    }

    /// Says what the pieces of one kind become, in one sentence if the sides are alike.
    fn describe_becoming(&self, kind: Kind) -> Vec<String> {
        let name = self.kinds.name(kind);
        let change = |side: Side| {
            let next = self
                .crowning(side, kind)
                .filter(|_| self.gets_turn(side, kind))?;
            let zone = Vec::from_iter(
                self.board
                    .squares()
                    .filter(|&it| self.changes_on(side, kind, it)),
            );
            let when = match zone.is_empty() {
                true => "at the end of a move in which it has captured".to_owned(),
                false => format!("on {}", self.name_squares(zone, or_list)),
            };
            Some(format!("becomes {} {when}", self.kinds.one(next)))
        };
        match Side::each(change) {
            [Some(white), Some(black)] if white == black => {
                vec![sentence(&format!("{} {white}", self.kinds.one(kind)))]
            }
            [Some(white), Some(black)] => {
                vec![format!("White's {name} {white}, and Black's {black}.")]
            }
            [Some(white), None] => vec![format!("White's {name} {white}.")],
            [None, Some(black)] => vec![format!("Black's {name} {black}.")],
            [None, None] => Vec::new(),
        }
    }

    /// Describes the crowning of a game in which only men are crowned, and to kings.
    fn describe_zone(&self) -> String {
        if self.timing == Timing::Never {
            return "Men are never crowned.".to_owned();
        }
        let of_side = |side| match self.zone_name(side) {
            name if name.is_empty() => format!("{side}'s men are never crowned."),
            name => format!("{side}'s crowning zone is {name}."),
        };
        let (zones, target) = match self.zone {
            Zone::Rows(_) => (
                format!("The crowning zone is {}.", self.zone_name(Side::White)),
                "it",
            ),
            Zone::Squares(_) => (Side::each(of_side).join(" "), "its zone"),
        };
        let mut sentences = vec![zones];
        if self.any_that_crowns(Kind::Man, |it| it.moves) {
            sentences.push(format!("A man that moves into {target} is crowned."));
        }
        if self.any_that_crowns(Kind::Man, |it| it.captures) {
            let timing = match self.timing {
                Timing::Immediate if !self.any_that_crowns(Kind::King, |it| it.captures) => {
                    Timing::EndsMove
                }
                timing => timing,
            };
            sentences.push(format!(
                "A man that jumps into {target} {}.",
                timing.meaning()
            ));
        }
        sentences.join(" ")
    }

    /// Returns whether a side that can crown has a piece of `kind` with some `directions`.
    fn any_that_crowns(&self, kind: Kind, directions: fn(PieceRules) -> Directions) -> bool {
        let has_some =
            |side| self.can_crown(side) && !directions(self.piece(side, kind)).is_empty();
        Side::BOTH.into_iter().any(has_some)
    }

    pub fn zone_name(&self, side: Side) -> String {
        match (&self.zone, self.board.is_hexagonal()) {
            (Zone::Rows(1), false) => "the far row".to_owned(),
            (Zone::Rows(1), true) => "the two far edges".to_owned(),
            (Zone::Rows(rows), false) => format!("the far {rows} rows"),
            (Zone::Rows(rows), true) => format!("{rows} rows deep along the two far edges"),
            (zone, _) => and_list(zone.squares(self.board, side)),
        }
    }
}
