//! Describes the rules in plain English.

use crate::{
    diagnostics::{and_list, count, or_list},
    rules::model::{
        Blocked, Choice, Continuation, Criterion, Directions, Duty, Goal, Kind, Material, Notation,
        Pattern, Permission, PieceRules, Quota, Reach, Removal, Rules, RulesOfPlay, Side, Square,
        SquareNames, Timing, Turning, Zone,
    },
};

impl Rules {
    /// Returns a heading and a few sentences for each part of the game.
    pub fn describe(&self) -> Vec<(&'static str, String)> {
        let play = &self.play;
        let mut parts = vec![("Board", play.describe_board())];
        if play.has_hand() {
            parts.push(("Hand", play.describe_hand()));
        }
        parts.push(("Men", play.describe_pieces(Kind::Man)));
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
            Pattern::Alquerque => "the points, along the lines that join them",
            Pattern::Drawn => &format!(
                "{} points, along the lines that join them. A jump keeps to one line, and follows its bends",
                self.board.squares().count()
            ),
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
                men: of(Kind::Man) + u16::from(self.hand.men.of(side)),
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

    fn describe_hand(&self) -> String {
        let men = |side: Side| count(self.hand.men.of(side).into(), "man");
        let holders = Vec::from_iter(
            Side::BOTH
                .into_iter()
                .filter(|&it| self.hand.men.of(it) > 0),
        );
        let start = match holders[..] {
            [only] => format!("{only} starts with {} in hand.", men(only)),
            _ if men(Side::White) == men(Side::Black) => {
                format!("Each side starts with {} in hand.", men(Side::White))
            }
            _ => format!(
                "White starts with {} in hand, and Black with {}.",
                men(Side::White),
                men(Side::Black)
            ),
        };
        let mut sentences = vec![start, "A move may place one on an empty square.".to_owned()];
        for side in holders {
            if !self.board.squares().all(|it| self.can_place_on(side, it)) {
                let zone = self.hand.zone.squares(self.board, side).collect();
                sentences.push(format!(
                    "{side} may place only on {}.",
                    self.name_squares(zone)
                ));
            }
        }
        sentences.push(sentence(self.hand.moving.meaning()));
        sentences.join(" ")
    }

    /// Names some squares as whole rows or as a rectangle if they are that, or else one by one.
    fn name_squares(&self, squares: Vec<Square>) -> String {
        let Some(&first) = squares.first() else {
            return "no square".to_owned();
        };
        let [low, high] = squares.iter().fold([first; 2], |[low, high], &it| {
            [low.corners_with(it)[0], high.corners_with(it)[1]]
        });
        let rows = || {
            self.board
                .squares()
                .filter(|it| (low.row..=high.row).contains(&it.row))
        };
        let within = rows().filter(|it| (low.column..=high.column).contains(&it.column));
        match (low.row + 1, high.row + 1) {
            _ if squares.len() < 4 || within.count() > squares.len() => and_list(squares),
            _ if rows().count() > squares.len() => format!("the squares from {low} to {high}"),
            (first, last) if first == last => format!("row {first}"),
            (first, last) => format!("rows {first} to {last}"),
        }
    }

    /// Describes one `reach` line, for each side that it is for.
    fn describe_reach(&self, reach: &Reach) -> Vec<String> {
        let of_side = |side: Side| {
            let goal = Vec::from_iter(reach.goal(self.board, side));
            let squares = (!goal.is_empty()).then(|| self.name_squares(goal))?;
            let any = squares.replace(" and ", " or ");
            Some(match reach.quota {
                Quota::AtLeast(..) => format!("{side} wins with {} on {any}.", reach.quota),
                Quota::All => format!("{side} wins with all its pieces on {any}."),
                Quota::Filled => format!(
                    "{side} wins when there is no empty square among {squares}, and it has a piece there."
                ),
            })
        };
        Side::BOTH.into_iter().filter_map(of_side).collect()
    }

    fn describe_captures(&self) -> String {
        if !self.has_captures() {
            return "There are none.".to_owned();
        }
        let must = |is_due| {
            if is_due { "must" } else { "need not" }
        };
        let (obligation, goes_on) = (
            must(self.obligation == Duty::Mandatory),
            self.continuation != Continuation::None,
        );
        let mut sentences = vec![match goes_on {
            true => format!(
                "A player who can capture {obligation} do so, and a piece that can jump on {} go on.",
                must(self.continuation == Continuation::Mandatory)
            ),
            false => {
                format!("A player who can capture {obligation} do so, and a capture is one jump.")
            }
        }];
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
        sentences.extend(match (self.has_stacks(), self.removal) {
            _ if !goes_on => None,
            (true, Removal::Immediate) => {
                Some("The top goes at once, and what is left may be jumped again.".to_owned())
            }
            (_, removal) => Some(sentence(removal.meaning())),
        });
        if self.turning != Turning::Allowed && goes_on {
            sentences.push(sentence(self.turning.meaning()));
        }
        if self.removal == Removal::Immediate && self.can_turn() {
            sentences.push(sentence(self.reversal.meaning()));
        }
        if self.revisiting == Permission::Forbidden && goes_on {
            sentences.push("It may not land on its start, or twice on one square.".to_owned());
        }
        if self.takes_by_steps() {
            sentences.push("A step that captures counts as a jump.".to_owned());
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
        let mut sentences =
            Vec::from_iter(self.reaches.iter().flat_map(|it| self.describe_reach(it)));
        if let Some(side) = self.replier().filter(|_| !sentences.is_empty()) {
            let has_goal = |reach: &Reach| reach.goal(self.board, side).next().is_some();
            let reply = match self.reaches.iter().any(has_goal) {
                true => "one move to reach its own squares and draw",
                false => "one more move before that counts",
            };
            sentences.push(format!(
                "If {} gets there first, {side} has {reply}.",
                side.opponent()
            ));
        }
        if [Blocked::AsGoal, self.goal.for_the_blocked()].contains(&self.blocked) {
            sentences.push(sentence(self.goal.meaning()));
        } else {
            sentences.push(sentence(match self.goal {
                Goal::Normal => "a side with no pieces loses",
                Goal::Giveaway => "a side with no pieces wins",
                Goal::FirstKing => {
                    "the first side to have a king wins, and a side with no pieces loses"
                }
            }));
            sentences.push(sentence(self.blocked.meaning()));
        }
        if !self.wins.is_empty() {
            let armies: Vec<String> = self.wins.iter().map(|it| it.describe()).collect();
            sentences.push(format!(
                "A side wins at once with {}.",
                armies.join(", or with ")
            ));
        }
        sentences.join(" ")
    }

    fn describe_draws(&self) -> String {
        let moves = |limit: u16| count(limit.into(), "move");
        let mut draws = vec!["By agreement".to_owned()];
        draws.extend(
            self.repetition
                .map(|times| format!("when a position has stood {times} times")),
        );
        let can_crown = Side::BOTH.into_iter().any(|side| self.can_crown(side));
        let progress = [
            (self.has_captures(), "capture"),
            (can_crown, "crowning"),
            (self.has_hand(), "placing"),
        ];
        let progress = Vec::from_iter(progress.into_iter().filter(|it| it.0).map(|it| it.1));
        let no_progress = match progress.is_empty() {
            true => String::new(),
            false => format!(" with no {}", or_list(progress)),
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
