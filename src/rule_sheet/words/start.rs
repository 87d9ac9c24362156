//! Words what a player needs before the first move, and how moves are written.

use super::{BOARD, Subject, Writer, when};
use crate::{
    Side,
    diagnostics::{and_list, or_list},
    rules::{Blocked, Bonus, Duty, Goal, Pattern, SquareNames},
};

impl Writer<'_> {
    pub(super) fn start(&mut self) {
        self.say("The aim", &[&self.aim()], Subject::Nothing);

        let board = self.rules.board;
        let size = format!("{} by {}", board.width, board.height);
        let on_dark = |corner| {
            format!(
                "The board is {size}, with a {corner} square at White's left. Only the dark squares are used."
            )
        };
        let squares = match board.pattern {
            Pattern::Checkered => on_dark("dark"),
            Pattern::Mirrored => on_dark("light"),
            Pattern::Plain => format!("The board is {size}, and every square is used."),
            Pattern::Hexagonal => {
                format!("The board has {} six-sided cells.", board.squares().count())
            }
            Pattern::Alquerque | Pattern::Drawn => format!(
                "Pieces stand on the {} points, and go only along the lines that join them.",
                board.squares().count()
            ),
        };
        let has_blocks = board.holes.iter().next().is_some() && self.place != "point";
        let holes = format!(
            "No piece may stand on or pass over {}.",
            and_list(board.holes.iter())
        );
        let start = self.variant.start();
        let has_pieces = start.pieces().next().is_some();
        let setup = if has_pieces {
            "Set the pieces up as in the diagram."
        } else {
            "It starts empty."
        };
        let sentences = [
            &squares,
            when(has_blocks, &holes),
            &self.armies(),
            setup,
            self.kinds(),
        ];
        self.say(BOARD, &sentences, Subject::Nothing);

        let first = format!(
            "Two people play, as White and Black. {} moves first, and then they take turns.",
            self.rules.first
        );
        let choices = [
            (self.rules.has_hand(), "places a man"),
            (!self.rules.has_only_captures(), "moves one piece"),
            (self.rules.has_captures(), "captures with one piece"),
        ];
        let choices = choices.into_iter().filter(|it| it.0).map(|it| it.1);
        let turn = format!("In a turn a player {}, and may not pass.", or_list(choices));
        let has_front = self
            .rules
            .all_pieces()
            .any(|it| !it.moves.is_all_round() || !it.captures.is_all_round());
        let forward =
            "White sits at the bottom of each diagram. Forward is away from your own side.";
        self.say(
            "Turns",
            &[&first, &turn, when(has_front, forward)],
            Subject::Nothing,
        );
    }

    fn aim(&self) -> String {
        let [white, black] = Side::each(|side| self.aim_of(side));
        match white == black {
            true => format!("{white}."),
            false => format!("White tries to {white}. Black tries to {black}."),
        }
    }

    /// Lists each way in which `side` can win.
    fn aim_of(&self, side: Side) -> String {
        let rules = self.rules;
        let is_giveaway = rules.goal == Goal::Giveaway;
        let blocked = self.fate_of_the_blocked();
        if rules.has_only_captures()
            && blocked == Blocked::Loses
            && !is_giveaway
            && !rules.has_win_lines()
        {
            return "be the last player who can capture".to_owned();
        }
        let races = rules
            .board
            .squares()
            .any(|it| rules.goal_of(it).contains(&side));
        let enough = rules
            .wins
            .iter()
            .find_map(|it| self.captures_to_win(it, side));
        let prey = match enough {
            Some(pieces) => format!("capture {pieces} of the other side's pieces"),
            None => "capture all the other side's pieces".to_owned(),
        };
        let is_of_hunt = |win| {
            Side::BOTH
                .iter()
                .any(|&it| self.captures_to_win(win, it).is_some())
        };
        let has_material_win = rules
            .wins
            .iter()
            .any(|it| it.is_for(side) && !is_of_hunt(it));
        let aims = [
            (
                rules.goal.ends_at_first_king() && rules.can_crown(side),
                "be the first to get a king",
            ),
            (races, "bring pieces to the marked squares"),
            (
                rules.can_capture(side) && (!is_giveaway || enough.is_some()),
                &prey,
            ),
            (
                is_giveaway && rules.can_capture(side.opponent()),
                "give every piece away",
            ),
            (
                has_material_win,
                "be left with the pieces that “Winning by capturing” names",
            ),
            (
                blocked == Blocked::Loses,
                "leave the other side with no move",
            ),
            (blocked == Blocked::Wins, "be left with no move"),
            (
                blocked == Blocked::MostPieces,
                "have more pieces when a side has no move",
            ),
        ];
        let aims = Vec::from_iter(aims.into_iter().filter(|it| it.0).map(|it| it.1));
        match aims.is_empty() {
            true => "hold out".to_owned(),
            false => aims.join(", or "),
        }
    }

    /// Tells a player who knows other games of the family what pieces to expect.
    fn kinds(&self) -> &'static str {
        let rules = self.rules;
        let can_change = |(side, kind)| rules.crowning(side, kind).is_some();
        if rules.kinds.named().iter().any(|&it| rules.has_turns(it)) {
            "Any pieces will do, if you can tell their kinds apart."
        } else {
            when(
                rules.has_captures() && !rules.each_piece().any(can_change),
                "No piece is ever crowned.",
            )
        }
    }

    fn armies(&self) -> String {
        let start = self.variant.start();
        let [white, black] = Side::each(|side| {
            let all = self.rules.kinds.material(start.material(side));
            match u16::from(start.in_hand(side)) {
                0 => all,
                held if held == start.material(side).pieces() => {
                    format!("{all}, in hand beside the board")
                }
                held => format!("{all} in all, with {held} of the men in hand beside the board"),
            }
        });
        match white == black {
            true => format!("Each side has {white}."),
            false => format!("White has {white}. Black has {black}."),
        }
    }

    pub(super) fn notation(&mut self) {
        let (rules, notation) = (self.rules, self.variant.notation());
        let names = match notation.squares {
            SquareNames::Algebraic => {
                "Each square is named by the letter and the number at the edges of the board."
            }
            SquareNames::Numeric => {
                "The examples name squares by letter and row, but a record of a game gives their numbers, as in the first diagram."
            }
        };
        let mut routes = self.variant.start().routes().unwrap_or_default();
        routes.retain(|it| it.as_move().from().is_some() && !it.as_move().is_capture());
        let such_as = routes
            .first()
            .map_or(String::new(), |it| format!(", as in {it}"));
        let moves = format!("A move is written by its first and last squares{such_as}.");
        let sign = format!("A capture has “{}” between them.", notation.capture_sign);
        let sentences = [
            names,
            &moves,
            when(rules.has_captures() && notation.capture_sign != '-', &sign),
            when(rules.has_hand(), "A placing is “@” and its square."),
            when(
                rules.takes_by_steps(),
                "Where it matters, A marks an approach and W a withdrawal.",
            ),
            when(
                rules.obligation == Duty::Huff,
                "A huff goes before its move, as the piece's square and “~”.",
            ),
            when(
                rules.bonus == Bonus::One,
                "The second piece follows a capture, as “~” and its square.",
            ),
        ];
        self.say("Notation", &sentences, Subject::Nothing);
    }
}
