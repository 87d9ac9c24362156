//! Words the rules that hold for all captures.

use super::{Subject, Writer, unlike, when};
use crate::{
    Side,
    diagnostics::and_list,
    rules::{
        Bonus, Choice, Continuation, Criterion, Duty, Key, Kind, Landing, Moving, Permission,
        Removal, Reversal, Taken, Turning,
    },
};

impl Writer<'_> {
    pub(super) fn capturing(&mut self) {
        if !self.rules.has_captures() {
            return;
        }
        self.ways_to_capture();
        if self.rules.has_stacks() {
            self.stacks();
        }
        self.obligation();
        self.continuation();
        if self.rules.continuation != Continuation::None {
            self.between_jumps();
        }
        self.priority();
        if self.rules.obligation == Duty::Huff {
            self.huff();
        }
        if self.rules.bonus == Bonus::One {
            let text = "After a capture you also take off one more enemy piece. Choose it from anywhere on the board.";
            let demotes = self.rules.all_pieces().any(|it| it.taken != Taken::Removed);
            let outright = "That piece leaves the board, whatever its kind.";
            self.say(
                "A capture takes a second piece",
                &[text, when(demotes, outright)],
                Subject::Bonus,
            );
        }
    }

    /// Gives the verb for a duty. Under the huff, a player may neglect one.
    fn must(&self) -> &'static str {
        if self.rules.obligation == Duty::Huff {
            "should"
        } else {
            "must"
        }
    }

    fn stacks(&mut self) {
        let taken = "A piece that is jumped does not leave the game. Put it underneath the piece that jumped it. \
                     That makes a column, which belongs to the side whose piece is on top, and moves and captures \
                     as that piece does.";
        self.say("Prisoners", &[taken], Subject::Prisoner);
        let freed = "A jump over a column takes only its top piece, which goes to the bottom of the jumper's column. \
                     The rest stays where it is, and now belongs to the side of its new top piece.";
        self.say("Jumping a column", &[freed], Subject::Freeing);
    }

    fn obligation(&mut self) {
        match self.rules.obligation {
            _ if self.rules.has_only_captures() => {}
            Duty::Mandatory => {
                let text = "If any of your pieces can capture, you must make a capture. You may not make another move instead.";
                let hand = match self.rules.hand.moving {
                    Moving::After => "That holds only once you have placed all your men.",
                    Moving::AnyTime => "Nor may you place a man.",
                };
                self.say(
                    "You must capture",
                    &[text, when(self.rules.has_hand(), hand)],
                    unlike(Key::Obligation, &["optional"]),
                );
            }
            Duty::Optional => {
                let text = "If you can capture, you may still make another move instead.";
                self.say(
                    "You need not capture",
                    &[text],
                    unlike(Key::Obligation, &["mandatory"]),
                );
            }
            Duty::Huff => {
                let text = "If you can capture, you are expected to. You may make another move instead, but you then risk the huff.";
                self.say("You should capture", &[text], Subject::Offence);
            }
        }
    }

    fn continuation(&mut self) {
        let rules = self.rules;
        let again = "If a piece can capture again from where it has landed,";
        let turning = match rules.turning {
            Turning::Allowed => "It may change direction each time.",
            _ => "",
        };
        match rules.continuation {
            Continuation::Mandatory => {
                let must = self.must();
                let text = format!(
                    "{again} it {must} do so in the same turn, and so on for as long as it can."
                );
                let has_choice = rules
                    .all_pieces()
                    .any(|it| it.captures.flies() && it.landing != Landing::Behind);
                let choice = format!(
                    "A piece with a choice of landing squares {must} pick one from which it can go on, if there is one."
                );
                let has_choice = has_choice && rules.kings_can_move();
                self.say(
                    "Capturing several pieces",
                    &[&text, turning, when(has_choice, &choice)],
                    Subject::Chain,
                );
            }
            Continuation::Optional => {
                let unless = when(
                    !rules.priority.is_empty(),
                    ", unless the rules for choosing a capture rule that out",
                );
                let text = format!(
                    "{again} it may do so in the same turn, as often as it can. It may also stop after any capture{unless}."
                );
                self.say(
                    "Capturing several pieces",
                    &[&text, turning],
                    Subject::Chain,
                );
            }
            Continuation::None => {
                let text =
                    "The turn ends after one capture, even if the piece could capture again.";
                self.say(
                    "One capture in a turn",
                    &[text],
                    unlike(Key::Continuation, &["optional"]),
                );
            }
        }
    }

    fn between_jumps(&mut self) {
        let rules = self.rules;
        let turning = match rules.turning {
            Turning::Allowed => None,
            Turning::Forbidden => Some((
                "No turning",
                "All the captures of one turn must be in one straight line.",
            )),
            Turning::Required => Some((
                "Change direction each time",
                "A piece may not capture twice running in the same direction.",
            )),
        };
        if let Some((title, text)) = turning {
            self.say(title, &[text], unlike(Key::Turning, &["allowed"]));
        }
        if rules.revisiting == Permission::Forbidden {
            let text = "During one turn, a piece may not come back to its first square, or to any square that it has landed on.";
            self.say(
                "No going back",
                &[text],
                unlike(Key::Revisiting, &["allowed"]),
            );
        }

        if rules.removal == Removal::AfterMove {
            let text = "The pieces that you jump stay where they are until your turn ends. Until then they are in the way, \
                        and none may be jumped twice.";
            let subject = unlike(Key::Removal, &["immediate"]);
            // Even where it changes no move, a player has to know that no piece is jumped twice.
            return self.say("When captured pieces go", &[text], subject);
        }
        let text = match rules.has_stacks() {
            true => {
                "Take each top piece as soon as it is jumped. What is left may be jumped again in the same turn, if an enemy is now on top."
            }
            false => {
                "Take each piece off as soon as it is captured. Its square is then free for the rest of the turn."
            }
        };
        self.say(
            "When captured pieces go",
            &[text],
            unlike(Key::Removal, &["after-move"]),
        );
        match rules.reversal {
            _ if !rules.can_turn() => {}
            Reversal::Forbidden => {
                let text = "After a capture, a piece may not go straight back the way that it came to make the next one.";
                self.say_if_it_matters(
                    "No turning straight back",
                    &[text],
                    unlike(Key::Reversal, &["allowed"]),
                );
            }
            Reversal::Allowed => {
                let text = "After a capture, a piece may go straight back the way that it came to make the next one.";
                self.say_if_it_matters(
                    "Turning straight back",
                    &[text],
                    unlike(Key::Reversal, &["forbidden"]),
                );
            }
        }
    }

    fn priority(&mut self) {
        let rules = self.rules;
        if rules.priority.is_empty() {
            let can_differ = rules.continuation != Continuation::None || rules.takes_lines();
            let text = "If you have several ways to capture, choose any. It need not be the one that takes the most.";
            if can_differ {
                self.say(
                    "Choosing a capture",
                    &[text],
                    unlike(Key::Priority, &[Criterion::MostPieces.word()]),
                );
            }
            return;
        }
        let values = self.values();
        for (nth, &criterion) in rules.priority.iter().enumerate() {
            let choice = match criterion {
                Criterion::MostPieces => "one that takes the most pieces",
                Criterion::MostKings => "one that takes the most kings",
                Criterion::MostValue => "one that takes the greatest total value",
                Criterion::WithKing => "one that is made by a king, if there is one",
                Criterion::WithMan => "one that is made by a man, if there is one",
                Criterion::EarliestKings => {
                    "one that takes a king soonest. Compare them jump by jump: the first to take a king where the other takes a man goes first"
                }
            };
            let (title, among) = match (nth, rules.priority.len()) {
                (0, 1) => (
                    "Choosing a capture".to_owned(),
                    "If you have several ways to capture",
                ),
                (0, _) => (
                    "Choosing a capture, step 1".to_owned(),
                    "If you have several ways to capture",
                ),
                _ => (
                    format!("Choosing a capture, step {}", nth + 1),
                    "If that still leaves a choice",
                ),
            };
            let text =
                rules.with_ranks(&format!("{among}, you {} choose {choice}", self.must())) + ".";
            let is_last = nth + 1 == rules.priority.len();
            let sentences = [
                &text,
                when(criterion == Criterion::MostValue, &values),
                when(is_last, "Among equals, choose freely."),
            ];
            self.say(title, &sentences, Subject::Criterion(nth));
        }
    }

    fn values(&self) -> String {
        let [white, black] = Side::each(|side| {
            let worth = |kind: Kind| {
                format!(
                    "{} counts {}",
                    self.rules.kinds.one(kind),
                    self.rules.piece(side, kind).value
                )
            };
            and_list(self.rules.kinds_in_play(side).iter().map(worth))
        });
        match white == black {
            true => format!("{white}."),
            false => format!("Of White's pieces, {white}. Of Black's, {black}."),
        }
    }

    fn huff(&mut self) {
        let text = "If your opponent could have captured as these rules ask, and did not, you may punish that. Take off one \
                    of the pieces that could have made such a capture, and then make your own move. You must do so at \
                    once, or not at all.";
        self.say("The huff", &[text], Subject::Huff);
    }
}
