//! Words how a game is won, and how it is drawn.

use super::{Subject, Writer, when};
use crate::{
    Reason, Side,
    diagnostics::{and_list, count, or_list},
    rules::{Blocked, Diagonal, Goal, MaterialWin, Quota, Reach},
};

impl Writer<'_> {
    pub(super) fn ending(&mut self) {
        self.reaching();
        self.material();
        self.no_move();
        self.draws();
    }

    fn reaching(&mut self) {
        let rules = self.rules;
        let lines = rules
            .reaches
            .iter()
            .flat_map(|it| Side::BOTH.map(|side| self.reach(it, side)));
        let lines = Vec::from_iter(lines.flatten()).join(" ");
        if lines.is_empty() {
            return;
        }
        let reply = rules.replier().map_or(String::new(), |side| {
            let can_equal = rules
                .board
                .squares()
                .any(|it| rules.goal_of(it).contains(&side));
            let chance = when(
                can_equal,
                &format!(" If that brings {side} home too, the game is drawn."),
            )
            .to_owned();
            format!(
                "If {} gets there first, {side} has one more move.{chance}",
                side.opponent()
            )
        });
        let marks = "The diagrams mark those squares with corners in the side's own colour.";
        self.say(
            "Winning by getting there",
            &[&lines, marks, &reply],
            Subject::Win(Reason::Reach),
        );
    }

    fn reach(&self, reach: &Reach, side: Side) -> Option<String> {
        let goal = Vec::from_iter(reach.goal(self.rules.board, side));
        goal.first()?;
        let any = self.rules.name_squares(goal.clone(), or_list);
        Some(match reach.quota {
            Quota::AtLeast(..) => format!(
                "{side} wins as soon as it has {} on {any}.",
                reach.quota.written(&self.rules.kinds)
            ),
            Quota::All => format!("{side} wins as soon as all its pieces are on {any}."),
            Quota::Filled => format!(
                "{side} wins as soon as {} are all occupied, at least one of them by {side}.",
                self.rules.name_squares(goal, and_list)
            ),
        })
    }

    /// Counts the pieces that `side` must take to win by this line, if it comes to no more than that.
    pub(super) fn captures_to_win(&self, win: &MaterialWin, side: Side) -> Option<u32> {
        let (start, [own, other]) = (self.variant.start(), &win.armies.0);
        let prey = start.material(side.opponent());
        let is_plain = !self.rules.can_capture(side.opponent())
            && own.matches(start.material(side))
            && self.rules.kinds_in_play(side).iter().count() == 1
            && self.rules.kinds_in_play(side.opponent()).iter().count() == 1;
        let to_take = u32::from(prey.pieces()).checked_sub(other.most_pieces())?;
        (win.is_for(side) && is_plain && other.steps_from(prey) == Some(to_take)).then_some(to_take)
    }

    fn material(&mut self) {
        let describe = |win: &MaterialWin| {
            let by_taking = Side::BOTH
                .into_iter()
                .find_map(|side| Some((side, self.captures_to_win(win, side)?)));
            if let Some((side, pieces)) = by_taking {
                return format!(
                    "{side} wins as soon as it has captured {}.",
                    count(pieces, "piece")
                );
            }
            let winner = win
                .side
                .map_or("A side".to_owned(), |side| side.to_string());
            let [own, other] = win
                .armies
                .0
                .each_ref()
                .map(|it| it.describe(&self.rules.kinds));
            format!("{winner} wins as soon as it has {own}, and the other side has only {other}.")
                .replace("only no", "no")
                .replace("only at", "at")
        };
        let lines = Vec::from_iter(self.rules.wins.iter().map(describe)).join(" ");
        if !lines.is_empty() {
            self.say(
                "Winning by capturing",
                &[&lines],
                Subject::Win(Reason::Material),
            );
        }
    }

    /// Gives what becomes of a side that has pieces and no move.
    pub(super) fn fate_of_the_blocked(&self) -> Blocked {
        match self.rules.blocked {
            Blocked::AsGoal => self.rules.goal.for_the_blocked(),
            own => own,
        }
    }

    fn no_move(&mut self) {
        let rules = self.rules;
        let fate = if rules.goal == Goal::Giveaway {
            "win"
        } else {
            "lose"
        };
        let no_pieces = match rules.has_stacks() {
            true => format!("You {fate} if none of your pieces is free or on top of a column."),
            false => format!("You {fate} if you have no pieces left."),
        };
        let has_none = rules.has_captures() && !rules.has_only_captures();
        let blocked = match self.fate_of_the_blocked() {
            Blocked::Wins => "you win",
            Blocked::Draws => "the game is drawn",
            Blocked::MostPieces => {
                "the game ends: the side with more pieces wins, and equal numbers draw"
            }
            Blocked::Loses | Blocked::AsGoal => "you lose",
        };
        let blocked = format!("If it is your turn and you have no legal move, {blocked}.");
        let first_king = when(
            rules.goal.ends_at_first_king(),
            "The first side to have a king wins.",
        );
        let title = if rules.has_win_lines() {
            "Having no move"
        } else {
            "Winning"
        };
        self.say(
            title,
            &[first_king, when(has_none, &no_pieces), &blocked],
            Subject::Win(Reason::NoMoves),
        );
    }

    fn draws(&mut self) {
        let rules = self.rules;
        let mut sentences = vec!["The players may agree to a draw at any time.".to_owned()];
        sentences.extend(rules.repetition.map(|times| {
            format!("The game is drawn when the same position has come up {times} times with the same side to move.")
        }));
        let counted = rules.counted_draws();
        // A long list has a line for each.
        let gap = if counted.len() > 2 { "\n" } else { "" };
        sentences.extend(counted.iter().map(|it| format!("{gap}It is drawn {it}.")));
        let mut armies = rules.endings.iter().flat_map(|it| &it.armies.0);
        let diagonal = "The long diagonal is the one that joins two corners.";
        let has_diagonal = armies.any(|it| it.diagonal != Diagonal::Ignored);
        let has_count = rules.endings.iter().any(|it| it.moves > 0);
        let count = format!(
            "{gap}Where pieces are listed, count the moves from when just those pieces are left."
        );
        self.say(
            "Draws",
            &[
                &sentences.join(" "),
                when(has_count, &count),
                when(has_diagonal, diagonal),
            ],
            Subject::Nothing,
        );
    }
}
