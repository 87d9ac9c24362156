//! Describes the rules in plain English.

use crate::{
    diagnostics::{and_list, capitalised, count, or_list},
    rules::model::{
        Blocked, Bonus, Choice, Duty, Goal, Kind, Material, Notation, Pattern, Quota, Reach, Rules,
        RulesOfPlay, Side, Square, SquareNames,
    },
};

const NAMED_KIND: &str = "Piece";

impl Rules {
    /// Returns a heading and a few sentences for each part of the game. A named kind has its plural
    /// for a heading.
    pub fn describe(&self) -> Vec<(String, String)> {
        let plural = |&kind: &Kind| capitalised(&self.play.kinds.plural(kind));
        let mut plurals = self
            .play
            .kinds
            .named()
            .iter()
            .filter(|&&it| self.play.has_turns(it))
            .map(plural);
        let part = |(heading, text): (&str, String)| match heading {
            NAMED_KIND => (plurals.next().unwrap_or_default(), text),
            _ => (heading.to_owned(), text),
        };
        self.parts().into_iter().map(part).collect()
    }

    /// Does as `describe` does, with headings that are the same for all rules.
    pub fn parts(&self) -> Vec<(&'static str, String)> {
        let play = &self.play;
        let mut parts = vec![("Board", play.describe_board())];
        if play.has_hand() {
            parts.push(("Hand", play.describe_hand()));
        }
        for &kind in play.kinds.all().iter().filter(|&&it| play.has_turns(it)) {
            let heading = match kind {
                Kind::Man => "Men",
                Kind::King => "Kings",
                _ => NAMED_KIND,
            };
            parts.push((heading, play.describe_pieces(kind)));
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
    pub fn has_captures(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.can_capture(side))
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
        let [white, black] = Side::each(|side| {
            let mut material = Material::new(self.hand.men.of(side), 0);
            for (_, piece) in pieces.iter().filter(|(_, piece)| piece.side == side) {
                *material.of_mut(piece.kind) += 1;
            }
            self.kinds.material(material)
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
        let men = |side: Side| count(self.hand.men.of(side), "man");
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
                    self.name_squares(zone, and_list)
                ));
            }
        }
        sentences.push(sentence(self.hand.moving.meaning()));
        sentences.join(" ")
    }

    /// Names some squares as whole rows or as a rectangle if they are that, or else as a `list`.
    pub fn name_squares(&self, squares: Vec<Square>, list: fn(Vec<Square>) -> String) -> String {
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
            _ if squares.len() < 4 || within.count() > squares.len() => list(squares),
            _ if rows().count() > squares.len() => format!("the squares from {low} to {high}"),
            (first, last) if first == last => format!("row {first}"),
            (first, last) => format!("rows {first} to {last}"),
        }
    }

    /// Describes one `reach` line, for each side that it is for.
    fn describe_reach(&self, reach: &Reach) -> Vec<String> {
        let of_side = |side: Side| {
            let goal = Vec::from_iter(reach.goal(self.board, side));
            let any = (!goal.is_empty()).then(|| self.name_squares(goal.clone(), or_list))?;
            let squares = self.name_squares(goal, and_list);
            Some(match reach.quota {
                Quota::AtLeast(..) => format!(
                    "{side} wins with {} on {any}.",
                    reach.quota.written(&self.kinds)
                ),
                Quota::All => format!("{side} wins with all its pieces on {any}."),
                Quota::Filled => format!(
                    "{side} wins when there is no empty square among {squares}, and it has a piece there."
                ),
            })
        };
        Side::BOTH.into_iter().filter_map(of_side).collect()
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
        for side in [None, Some(Side::White), Some(Side::Black)] {
            let wins = self.wins.iter().filter(|win| win.side == side);
            let armies = Vec::from_iter(wins.map(|win| win.armies.describe(&self.kinds)));
            if !armies.is_empty() {
                let winner = side.map_or("A side".to_owned(), |side| side.to_string());
                sentences.push(format!(
                    "{winner} wins at once with {}.",
                    armies.join(", or with ")
                ));
            }
        }
        sentences.join(" ")
    }

    fn describe_draws(&self) -> String {
        let mut draws = vec!["By agreement".to_owned()];
        draws.extend(
            self.repetition
                .map(|times| format!("when a position has stood {times} times")),
        );
        draws.extend(self.counted_draws());
        draws.join("; ") + "."
    }

    /// Gives a clause for each rule that draws by counting moves or pieces, as in `after 40 moves each`.
    pub fn counted_draws(&self) -> Vec<String> {
        let moves = |limit: u16| count(limit, "move");
        let mut draws = Vec::new();
        let can_crown = self
            .each_piece()
            .any(|(side, kind)| self.has_zone(side, kind));
        let progress = [
            (self.has_captures(), "capture"),
            (self.obligation == Duty::Huff, "huff"),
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
            draws.push(self.with_ranks(&format!(
                "after {} each by kings alone{no_capture}",
                moves(limit)
            )));
        }
        draws.extend(self.endings.iter().map(|ending| {
            let armies = ending.armies.describe(&self.kinds);
            if ending.moves == 0 {
                format!("at once with {armies}")
            } else {
                format!("after {} each with {armies}", moves(ending.moves))
            }
        }));
        draws.extend(self.unchanged.iter().map(|line| match line.moves {
            0 => format!("at once with {}", self.with_ranks(&line.describe())),
            limit => format!(
                "after {} each{no_progress}, given {}",
                moves(limit),
                self.with_ranks(&line.describe())
            ),
        }));
        draws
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
        let removal = match (play.obligation, play.bonus) {
            (Duty::Huff, _) => " A huff goes before its move, as the offender's square and \"~\".",
            (_, Bonus::One) => " The second piece follows a capture, as \"~\" and its square.",
            _ => "",
        };
        if play.has_captures() {
            format!(
                "{squares}. A capture is written with \"{capture_sign}\", and a win is {points}-0.{removal}"
            )
        } else {
            format!("{squares}. A win is {points}-0.")
        }
    }
}

pub(super) fn sentence(clause: &str) -> String {
    capitalised(clause) + "."
}
