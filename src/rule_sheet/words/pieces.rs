//! Words how each kind of piece moves and captures.

use super::{Group, Subject, Writer, unlike, when};
use crate::{
    Side, Square,
    diagnostics::{and_list, capitalised, count, or_list},
    rule_sheet::examples::Way,
    rules::{
        Choice, Directions, Hurdles, Key, Kind, Landing, Manner, Moving, PieceRules, Pieces,
        Stride, Taken, Takes,
    },
};

impl Writer<'_> {
    pub(super) fn moving(&mut self) {
        if self.rules.has_hand() {
            self.placing();
        }
        let rules = self.rules;
        let ways = |side, kind| {
            let piece = rules.piece(side, kind);
            (piece.moves, piece.range, piece.hops)
        };
        for group in self.groups(ways) {
            let piece = rules.piece(group.side, group.kind);
            self.steps(&group, &piece);
            self.in_line(&group, &piece);
            self.hops(&group, &piece);
        }
        if let Some(limit) = rules.streak.filter(|_| rules.kings_can_move()) {
            let text = format!(
                "While you have a man, the same king may make at most {} in a row without capturing",
                count(limit, "move")
            );
            let text = rules.with_ranks(&text) + ".";
            let again = "The count starts again when you move another piece, or capture.";
            self.say(
                "A king may not keep moving",
                &[&text, again],
                unlike(Key::Streak, &["none"]),
            );
        }
    }

    fn placing(&mut self) {
        let rules = self.rules;
        let holders = Vec::from_iter(
            Side::BOTH
                .into_iter()
                .filter(|&it| rules.hand.men.of(it) > 0),
        );
        let who = match holders[..] {
            [only] => only.to_string(),
            _ => "a player".to_owned(),
        };
        let how = format!(
            "{who} places a man by putting it on any empty square. That is the whole turn."
        );
        let limited = holders
            .iter()
            .filter(|&&side| !rules.board.squares().all(|it| rules.can_place_on(side, it)));
        let zones = limited.map(|&side| {
            let zone = rules.hand.zone.squares(rules.board, side).collect();
            format!(
                "{side} may place only on {}.",
                rules.name_squares(zone, and_list)
            )
        });
        let zones = Vec::from_iter(zones).join(" ");
        let moving = match rules.hand.moving {
            Moving::After => "may not move or capture until all those men are placed.",
            Moving::AnyTime => "may move or capture instead, and keep men in hand for later.",
        };
        let how = if zones.is_empty() {
            how
        } else {
            how.replace("any empty", "an empty")
        };
        self.say(
            "Placing a man",
            &[&how, &zones, &format!("{who} {moving}")],
            Subject::Placing(holders[0]),
        );
    }

    fn steps(&mut self, group: &Group, piece: &PieceRules) {
        let Group { side, kind, one } = group;
        let far = piece
            .range
            .0
            .map_or("any distance".to_owned(), |it| format!("up to {it} steps"));
        let short = [Stride::Step, Stride::InLine]
            .map(|it| piece.moves.names(it))
            .concat();
        let strides = [
            (far.as_str(), piece.moves.names(Stride::Flying)),
            ("one step", short),
        ];
        let strides = strides.into_iter().filter(|(_, names)| !names.is_empty());
        let strides =
            Vec::from_iter(strides.map(|(length, names)| format!("{length} {}", self.ways(names))));
        let title = format!("How {one} moves");
        if strides.is_empty() {
            let text = match piece.captures.is_empty() {
                _ if piece.moves.hops() => return,
                true => format!("{one} never moves."),
                false => format!("{one} moves only by capturing."),
            };
            return self.say(
                title,
                &[&text],
                Subject::Inability(Key::Move(Pieces::both(*kind))),
            );
        }
        let text = format!("{one} moves {}, to an empty square.", strides.join(", or "));
        let clear = when(
            piece.moves.flies(),
            "It keeps to one line, and cannot pass over any piece.",
        );
        self.say(
            title,
            &[&text, clear, self.skipping(piece.moves)],
            Subject::Steps(*side, *kind),
        );
    }

    fn in_line(&mut self, Group { side, kind, one }: &Group, piece: &PieceRules) {
        let names = piece.moves.names(Stride::InLine);
        if names.is_empty() {
            return;
        }
        let plural = self.rules.kinds.plural(*kind);
        let text = format!(
            "{one} may also go {} over an unbroken line of its own side's {plural}, to the empty square \
             just beyond them. That is the same as moving the whole line up by one step.",
            self.ways(names)
        );
        self.say(
            format!("Moving a line of {plural}"),
            &[&text],
            Subject::InLine(*side, *kind),
        );
    }

    fn hops(&mut self, Group { side, kind, one }: &Group, piece: &PieceRules) {
        if !piece.moves.hops() {
            return;
        }
        let hurdle = match piece.hops.over {
            Hurdles::Any => "a piece of either side",
            Hurdles::Own => "a piece of its own side",
            Hurdles::Enemy => "an enemy piece",
        };
        let text = format!(
            "{one} may hop over {hurdle} that is next to it, to the empty square just behind. It hops {}. \
             Nothing is captured.",
            self.ways(piece.moves.names_in(Manner::Hopping))
        );
        let chain = match piece.hops.is_once {
            true => "A turn has only one hop.",
            false => {
                "In the same turn it may hop again, in the same or another direction, and it may stop after any hop."
            }
        };
        self.say(
            format!("How {one} hops"),
            &[&text, chain],
            Subject::Hops(*side, *kind),
        );
    }

    /// Says how each kind captures, and what it may not take.
    pub(super) fn ways_to_capture(&mut self) {
        let rules = self.rules;
        let ways = |side, kind| {
            let piece = rules.piece(side, kind);
            (
                piece.captures,
                piece.range,
                piece.landing,
                piece.takes,
                self.spared(side, kind),
            )
        };
        for group in self.groups(ways) {
            let Group { side, kind, one } = &group;
            let piece = rules.piece(*side, *kind);
            if piece.captures.is_empty() {
                self.say(
                    format!("{one} does not capture"),
                    &[&format!("{one} can never take a piece.")],
                    Subject::Inability(Key::Capture(Pieces::both(*kind))),
                );
                continue;
            }
            self.jumps(&group, &piece);
            self.steps_that_capture(&group, &piece);
            self.landing(&group, &piece);
            if let spared @ [_, ..] = &self.spared(*side, *kind)[..] {
                let text = format!("{one} cannot capture {}.", or_list(spared));
                let subject = unlike(Key::Targets(Pieces::of(*side, *kind)), &["all"]);
                self.say(format!("What {one} cannot take"), &[&text], subject);
            }
        }
        for Group { side, kind, one } in self.groups(|side, kind| rules.piece(side, kind).taken) {
            if let Taken::Becomes(next) = rules.piece(side, kind).taken {
                let text = format!(
                    "When {one} is captured, it is not taken off. It stays on its square and becomes {}. \
                     It cannot be jumped again in the same turn.",
                    rules.kinds.one(next)
                );
                self.say(
                    format!("When {one} is captured"),
                    &[&text],
                    Subject::Demotion(side, kind),
                );
            }
        }
    }

    /// Names each kind of enemy that a piece cannot take.
    fn spared(&self, side: Side, kind: Kind) -> Vec<String> {
        let targets = self.rules.piece(side, kind).targets;
        let enemies = self.rules.kinds_in_play(side.opponent()).iter();
        enemies
            .filter(|&it| !targets.has(it))
            .map(|it| self.rules.kinds.one(it))
            .collect()
    }

    fn jumps(&mut self, Group { side, kind, one }: &Group, piece: &PieceRules) {
        let (short, long) = (
            piece.captures.names(Stride::Step),
            piece.captures.names(Stride::Flying),
        );
        let mut sentences = Vec::new();
        if !short.is_empty() {
            sentences.push(format!(
                "{one} captures by jumping over an enemy piece that is next to it, to the empty square just \
                 behind that piece. It jumps {}.",
                self.ways(short)
            ));
        }
        if !long.is_empty() {
            let from = piece.range.0.map_or("any distance".to_owned(), |it| {
                format!("up to {it} steps away")
            });
            let landing = match (piece.landing, piece.range.0) {
                (Landing::Behind, _) => "on the square just behind it".to_owned(),
                (_, Some(steps)) => format!("on an empty square up to {steps} steps beyond it"),
                (_, None) => "on any empty square beyond it".to_owned(),
            };
            sentences.push(format!(
                "{one} captures from {from}, {}. It crosses empty squares, jumps over one enemy piece, and \
                 lands {landing}, with no other piece in the way.",
                self.ways(long)
            ));
        }
        if sentences.is_empty() {
            return;
        }
        let is_removed = !self.rules.has_stacks();
        let removal = match self.rules.all_pieces().all(|it| it.taken == Taken::Removed) {
            true => "The piece that is jumped is taken off the board.",
            false => {
                "The piece that is jumped is taken off the board, unless a rule below says otherwise."
            }
        };
        let sentences = [
            &Vec::from_iter(sentences.iter().map(|it| capitalised(it))).join(" "),
            self.skipping(piece.captures),
            self.keeping_to_a_line(),
            when(is_removed && self.is_first_of_section(), removal),
        ];
        self.say(
            format!("How {one} captures"),
            &sentences,
            Subject::Capture(*side, *kind, Way::Jump),
        );
    }

    fn keeping_to_a_line(&self) -> &'static str {
        let bends = |points: &[Square]| points[1].is_corner_between(points[0], points[2]);
        match self.rules.board.is_drawn() {
            false => "",
            true if self
                .rules
                .lines()
                .iter()
                .any(|it| it.points.windows(3).any(bends)) =>
            {
                "A jump keeps to one line, and follows it where it bends."
            }
            true => "A jump keeps to one straight line.",
        }
    }

    fn is_first_of_section(&self) -> bool {
        let mut own = self
            .statements
            .iter()
            .filter(|it| it.section == self.section);
        own.all(|it| matches!(it.subject, Subject::Inability(_)))
    }

    fn steps_that_capture(&mut self, Group { side, kind, one }: &Group, piece: &PieceRules) {
        let manners = [
            (
                Manner::Approaching,
                Way::Approach,
                "approach",
                "is then directly ahead of it",
            ),
            (
                Manner::Withdrawing,
                Way::Withdrawal,
                "withdrawal",
                "was directly behind it",
            ),
        ];
        let has_both = manners
            .iter()
            .all(|it| !piece.captures.names_in(it.0).is_empty());
        for (manner, way, name, victim) in manners {
            let names = piece.captures.names_in(manner);
            if names.is_empty() {
                continue;
            }
            let text = format!(
                "{one} steps {} to an empty square, and takes off the enemy piece that {victim} on the same line.",
                self.ways(names)
            );
            let line =
                "It also takes each enemy piece that stands in an unbroken row beyond that one.";
            let choice = "If one step is both an approach and a withdrawal, choose one of the two.";
            let sentences = [
                &text,
                when(piece.takes == Takes::Line, line),
                when(has_both && way == Way::Withdrawal, choice),
            ];
            self.say(
                format!("How {one} captures by {name}"),
                &sentences,
                Subject::Capture(*side, *kind, way),
            );
        }
    }

    fn landing(&mut self, Group { side, kind, one }: &Group, piece: &PieceRules) {
        let text = match piece.landing {
            _ if !piece.captures.flies() => return,
            Landing::Anywhere => return,
            Landing::Behind => format!("{one} may not fly on after a jump. It lands just behind each piece that it takes."),
            Landing::BehindLast => format!("{one} must stop just behind the last piece that it takes. Between two jumps it may land further on."),
            Landing::BehindLastKing => self.rules.with_ranks(&format!(
                "If the last piece that {one} takes is a king, it must stop just behind that king. After taking a man it may fly on"
            )) + ".",
        };
        let subject = unlike(
            Key::Landing(Pieces::of(*side, *kind)),
            &[Landing::Anywhere.word()],
        );
        self.say(format!("Where {one} lands"), &[&text], subject);
    }

    /// Explains a step along a row, on a board where that passes a square that is not used.
    fn skipping(&self, directions: Directions) -> &'static str {
        let is_straight = directions.in_any_way().any(|it| !it.is_diagonal());
        let text = "Along a row or a column, the light squares do not count: one step goes to the next dark square.";
        when(is_straight && self.rules.board.has_two_colours(), text)
    }

    /// Puts the names of some directions into a player's words.
    fn ways(&self, names: Vec<&str>) -> String {
        let way = |name: &str| match (name, self.place) {
            ("all", "point") => "along any line",
            ("all", "cell") => "in any of the six directions",
            ("all", _) => "in any of the eight directions",
            ("diagonal", _) => "diagonally, forward or backward",
            ("orthogonal", "cell") => "straight forward or backward",
            ("orthogonal", _) => "along a row or a column",
            ("forward", _) => "straight forward",
            ("backward", _) => "straight backward",
            ("forward-diagonal", _) => "diagonally forward",
            ("backward-diagonal", _) => "diagonally backward",
            ("forward-left", _) => "diagonally forward to the left",
            ("forward-right", _) => "diagonally forward to the right",
            ("backward-left", _) => "diagonally backward to the left",
            ("backward-right", _) => "diagonally backward to the right",
            ("left", _) => "to the left",
            ("right", _) => "to the right",
            _ => "sideways",
        };
        let has_hands = names
            .iter()
            .any(|it| it.ends_with("left") || it.ends_with("right"));
        or_list(names.into_iter().map(way)) + when(has_hands, ", as its owner sees the board")
    }
}
