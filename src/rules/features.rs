//! What sets a variant apart, in a few words.

use super::{Choice, Goal, Kind, Landing, Play, Reversal, Side, Targets, Timing};

impl Play {
    /// What sets the variant apart, in a few words.
    pub fn features(&self) -> String {
        let [man, king] = Kind::BOTH.map(|kind| self.piece(Side::White, kind));
        let mut features = vec![format!("men take {}", man.captures)];
        if self.kings_can_move() {
            features.push(format!(
                "{} kings",
                if king.moves.flies() {
                    "flying"
                } else {
                    "short"
                }
            ));
        }
        let mut note = |is_notable: bool, text: String| features.extend(is_notable.then_some(text));
        note(
            man.moves != man.captures && man.moves.to_string() != "forward-diagonal",
            format!("men move {}", man.moves),
        );
        note(man.targets == Targets::Men, "men spare kings".to_owned());
        note(self.streak.is_some(), "streak".to_owned());
        note(
            king.landing != Landing::Anywhere,
            format!("landing {}", king.landing.word()),
        );
        note(
            !self.priority.is_empty(),
            self.priority
                .iter()
                .map(|it| it.word())
                .collect::<Vec<_>>()
                .join(", "),
        );
        note(
            self.timing != Timing::EndsMove,
            format!("crowns {}", self.timing.word()),
        );
        note(self.reversal == Reversal::Allowed, "reversal".to_owned());
        note(self.goal != Goal::Normal, self.goal.word().to_owned());
        note(self.first == Side::Black, "Black first".to_owned());
        note(self.kings_only.is_some(), "kings-only draw".to_owned());
        features.join("; ")
    }
}
