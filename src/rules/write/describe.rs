//! Describes the rules in plain English.

use crate::{
    diagnostics::{and_list, count},
    rules::model::{
        Choice, Continuation, Criterion, Directions, Duty, Kind, Material, Notation, Pattern,
        PieceRules, Removal, Rules, RulesOfPlay, Side, SquareNames, Timing, Zone,
    },
};

impl Rules {
    /// Returns a heading and a few sentences for each part of the game.
    pub fn describe(&self) -> Vec<(&'static str, String)> {
        let play = &self.play;
        let mut parts = vec![
            ("Board", play.describe_board()),
            ("Men", play.describe_pieces(Kind::Man)),
        ];
        if play.kings_can_move() {
            parts.push(("Kings", play.describe_pieces(Kind::King)));
        }
        parts.extend([
            ("Captures", play.describe_captures()),
            ("Crowning", play.describe_crowning()),
            ("Winning", play.describe_wins()),
            ("Draws", play.describe_draws()),
            ("Notation", self.notation.describe(play)),
        ]);
        parts
    }
}

impl RulesOfPlay {
    pub(super) fn has_captures(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.can_capture(side))
    }

    /// Returns whether a side that can crown has a piece of `kind` with some `directions`.
    fn any_that_crowns(&self, kind: Kind, directions: fn(PieceRules) -> Directions) -> bool {
        let has_some =
            |side| self.can_crown(side) && !directions(self.piece(side, kind)).is_empty();
        Side::BOTH.into_iter().any(has_some)
    }

    fn describe_board(&self) -> String {
        let squares = match self.board.pattern {
            Pattern::Checkered => "the dark squares, with a dark square at White's left",
            Pattern::Mirrored => "the dark squares, with a light square at White's left",
            Pattern::Plain => "every square",
            Pattern::Alquerque | Pattern::Drawn => "the points, along the lines that join them",
            Pattern::Hexagonal => "the cells of a hexagon that stands on a1",
        };
        let holes = match self.board.holes.iter().count() {
            0 => String::new(),
            1 => format!(" There is a hole at {}.", and_list(self.board.holes.iter())),
            _ => format!(" There are holes at {}.", and_list(self.board.holes.iter())),
        };
        let pieces = self.setup.pieces(self.board);
        let [white, black] = Side::BOTH.map(|side| {
            let of = |kind| {
                pieces
                    .iter()
                    .filter(|(_, piece)| piece.side == side && piece.kind == kind)
                    .count() as u16
            };
            Material {
                men: of(Kind::Man),
                kings: of(Kind::King),
            }
        });
        let armies = if white == black {
            format!("Each side has {white}")
        } else {
            format!("White has {white}, Black {black}")
        };
        format!(
            "{} x {}, played on {squares}.{holes} {armies}. {} moves first.",
            self.board.width, self.board.height, self.first
        )
    }

    fn describe_captures(&self) -> String {
        if !self.has_captures() {
            return "There are none.".to_owned();
        }
        let must = |duty| {
            if duty == Duty::Mandatory {
                "must"
            } else {
                "need not"
            }
        };
        let mut sentences = vec![format!(
            "A player who can capture {} do so, and a piece that can jump on {} go on.",
            must(self.obligation),
            must(if self.continuation == Continuation::Mandatory {
                Duty::Mandatory
            } else {
                Duty::Optional
            })
        )];
        let criteria: Vec<&str> = self
            .priority
            .iter()
            .map(|criterion| criterion.meaning())
            .collect();
        sentences.push(if criteria.is_empty() {
            "Any capture may be chosen.".to_owned()
        } else {
            format!(
                "Given a choice, the player must {}.",
                criteria.join("; if equal, ")
            )
        });
        if self.priority.contains(&Criterion::MostValue) {
            let [white, black] = Side::BOTH.map(|side| {
                let [man, king] = Kind::BOTH.map(|kind| self.piece(side, kind).value);
                format!("man is worth {man} and a king {king}.")
            });
            sentences.push(if white == black {
                format!("A {white}")
            } else {
                format!("Of White's, a {white} Of Black's, a {black}")
            });
        }
        if self.has_stacks() {
            sentences.push(sentence(self.prisoners.meaning()));
            sentences.push("A column belongs to its top piece, and moves as that does.".to_owned());
        }
        sentences.push(match (self.has_stacks(), self.removal) {
            (true, Removal::Immediate) => {
                "The top goes at once, and what is left may be jumped again.".to_owned()
            }
            (_, removal) => sentence(removal.meaning()),
        });
        if self.removal == Removal::Immediate {
            sentences.push(sentence(self.reversal.meaning()));
        }
        sentences.join(" ")
    }

    fn describe_crowning(&self) -> String {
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
            Zone::Squares(_) => (Side::BOTH.map(of_side).join(" "), "its zone"),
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

    fn describe_wins(&self) -> String {
        let goal = sentence(self.goal.meaning());
        if self.wins.is_empty() {
            return goal;
        }
        let armies: Vec<String> = self.wins.iter().map(|it| it.describe()).collect();
        format!(
            "{goal} A side wins at once with {}.",
            armies.join(", or with ")
        )
    }

    fn describe_draws(&self) -> String {
        let moves = |limit: u16| count(limit.into(), "move");
        let mut draws = vec!["By agreement".to_owned()];
        draws.extend(
            self.repetition
                .map(|times| format!("when a position has stood {times} times")),
        );
        let can_crown = Side::BOTH.into_iter().any(|side| self.can_crown(side));
        let no_progress = match (self.has_captures(), can_crown) {
            (true, true) => " with no capture or crowning",
            (true, false) => " with no capture",
            (false, true) => " with no crowning",
            (false, false) => "",
        };
        draws.extend(
            self.no_progress
                .map(|limit| format!("after {} each{no_progress}", moves(limit))),
        );
        if let Some(limit) = self.kings_only.filter(|_| self.kings_can_move()) {
            let no_capture = if self.has_captures() {
                ", with no capture"
            } else {
                ""
            };
            draws.push(format!(
                "after {} each by kings alone{no_capture}",
                moves(limit)
            ));
        }
        draws.extend(self.endings.iter().map(|ending| {
            let armies = ending.armies.describe();
            if ending.moves == 0 {
                format!("at once with {armies}")
            } else {
                format!("after {} each with {armies}", moves(ending.moves))
            }
        }));
        draws.extend(self.unchanged.iter().map(|line| match line.moves {
            0 => format!("at once with {}", line.describe()),
            limit => format!(
                "after {} each{no_progress}, given {}",
                moves(limit),
                line.describe()
            ),
        }));
        draws.join("; ") + "."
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

impl Notation {
    fn describe(self, play: &RulesOfPlay) -> String {
        let squares = match self.squares {
            SquareNames::Algebraic if play.board.is_hexagonal() => {
                "Cells are named from a1 at White's corner, with the letters rising to the right \
                 and the numbers to the left"
                    .to_owned()
            }
            SquareNames::Algebraic => "Squares are named from a1 at White's left".to_owned(),
            SquareNames::Numeric => format!(
                "Squares are numbered from the {}",
                self.origin.word().replace('-', " ")
            ),
        };
        let Self {
            capture_sign,
            points,
            ..
        } = self;
        if play.has_captures() {
            format!(
                "{squares}. A capture is written with \"{capture_sign}\", and a win is {points}-0."
            )
        } else {
            format!("{squares}. A win is {points}-0.")
        }
    }
}

pub(super) fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at(1);
    format!("{}{rest}.", first.to_uppercase())
}
