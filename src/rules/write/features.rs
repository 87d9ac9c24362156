//! Says what sets a variant apart, in a few words.

use crate::rules::{
    model::{
        Blocked, Bonus, Choice, Continuation, Duty, Goal, Kind, KindSet, Landing, Pattern, Removal,
        Reversal, Rules, RulesOfPlay, Side, Taken, Takes, Timing, Turning,
    },
    vocabulary::{Key, Part},
};

/// A family is a group of games that are played alike. It follows from the rules, so any rule file
/// has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    English,
    International,
    Russian,
    Spanish,
    Turkish,
    Alquerque,
    Hunt,
    Race,
    Column,
}

impl Family {
    pub fn name(self) -> &'static str {
        self.entry().0
    }

    pub fn meaning(self) -> &'static str {
        self.entry().1
    }

    fn entry(self) -> (&'static str, &'static str) {
        match self {
            Self::English => ("English", "men capture forward, and kings are short"),
            Self::International => ("International", "men capture backward too"),
            Self::Russian => ("Russian", "men capture backward too, and jump on as kings"),
            Self::Spanish => ("Spanish", "men capture forward, and kings fly"),
            Self::Turkish => ("Turkish", "play is on every square"),
            Self::Alquerque => ("Alquerque", "play is on points and lines"),
            Self::Column => ("Column", "a piece that is taken goes under its captor"),
            Self::Race => ("Race", "nothing is captured, and the sides race to a goal"),
            Self::Hunt => ("Hunt", "the two sides have different rules"),
        }
    }
}

impl RulesOfPlay {
    pub fn family(&self) -> Family {
        let [man, king] = Kind::BOTH.map(|kind| self.piece(Side::White, kind));
        match self.board.pattern {
            _ if self.has_stacks() => Family::Column,
            _ if !self.is_shared(Kind::Man) => Family::Hunt,
            _ if !self.reaches.is_empty() && !self.has_captures() => Family::Race,
            Pattern::Alquerque | Pattern::Drawn => Family::Alquerque,
            Pattern::Plain => Family::Turkish,
            _ if man.captures.can_hold_back() && self.timing == Timing::Immediate => {
                Family::Russian
            }
            _ if man.captures.can_hold_back() => Family::International,
            _ if king.moves.flies() => Family::Spanish,
            _ => Family::English,
        }
    }

    /// Returns what sets the variant apart, in a few words.
    pub fn features(&self) -> String {
        let [man, king] = Kind::BOTH.map(|kind| self.piece(Side::White, kind));
        let mut features = Vec::new();
        if self.is_shared(Kind::Man) {
            features.push(format!("men take {}", man.captures));
        } else {
            features.extend(Side::each(|side| {
                let man = self.piece(side, Kind::Man);
                format!("{side} moves {} and takes {}", man.moves, man.captures)
            }));
        }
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
        let is_usual = man.moves == man.captures || man.moves.to_string() == "forward-diagonal";
        note(
            !is_usual && self.is_shared(Kind::Man),
            format!("men move {}", man.moves),
        );
        let named = Vec::from_iter(self.kinds.named().iter().map(|&it| self.kinds.plural(it)));
        note(!named.is_empty(), named.join(", "));
        note(man.targets == KindSet::MEN, "men spare kings".to_owned());
        note(self.has_range(), "limited range".to_owned());
        note(
            self.all_pieces().any(|it| it.taken != Taken::Removed),
            "demotion".to_owned(),
        );
        note(self.obligation == Duty::Huff, "huffing".to_owned());
        note(self.bonus == Bonus::One, "bonus piece".to_owned());
        note(
            man.takes == Takes::Line && man.captures.takes_by_steps(),
            "takes lines".to_owned(),
        );
        note(self.has_hand(), "men in hand".to_owned());
        note(
            self.continuation == Continuation::None,
            "single jumps".to_owned(),
        );
        note(
            self.turning != Turning::Allowed,
            format!("turning {}", self.turning.word()),
        );
        note(self.has_stacks(), "stacks".to_owned());
        note(self.streak.is_some(), "streak".to_owned());
        note(
            king.landing != Landing::Anywhere,
            format!("landing {}", king.landing.word()),
        );
        let criteria: Vec<&str> = self.priority.iter().map(|it| it.word()).collect();
        note(!criteria.is_empty(), criteria.join(", "));
        note(
            self.timing != Timing::EndsMove,
            format!("crowns {}", self.timing.word()),
        );
        note(
            self.removal == Removal::Immediate,
            "removal immediate".to_owned(),
        );
        note(self.reversal == Reversal::Allowed, "reversal".to_owned());
        note(self.goal != Goal::Normal, self.goal.word().to_owned());
        note(!self.wins.is_empty(), "win by material".to_owned());
        note(!self.reaches.is_empty(), "win by reach".to_owned());
        note(
            self.blocked != Blocked::AsGoal,
            format!("blocked {}", self.blocked.word()),
        );
        note(self.first == Side::Black, "Black first".to_owned());
        note(self.kings_only.is_some(), "kings-only draw".to_owned());
        features.join("; ")
    }

    /// Gives the words that people use for such a game, where the rules language has others.
    fn everyday_words(&self) -> Vec<&'static str> {
        let captures_backward = |side| self.piece(side, Kind::Man).captures.can_go_backward();
        let words = [
            (Side::BOTH.into_iter().any(captures_backward), "backwards"),
            (self.has_stacks(), "towers columns stacking"),
            (
                self.goal == Goal::Giveaway,
                "losing loser suicide give away anti antidraughts anticheckers misere misère",
            ),
            (self.board.pattern == Pattern::Hexagonal, "hexagons"),
            (self.family() == Family::Hunt, "hunting asymmetric"),
            (self.family() == Family::Race, "racing halma"),
            (self.has_hand(), "placing placement drops"),
            (self.obligation == Duty::Huff, "blowing"),
            (!self.kinds.named().is_empty(), "kinds ranks"),
        ];
        let fitting = words.into_iter().filter(|&(fits, _)| fits);
        fitting.map(|(_, words)| words).collect()
    }
}

impl Rules {
    /// Returns what a search may find it by, in lower case: its names, its family, its size, and
    /// the settings that a file of it would state.
    pub fn keywords(&self) -> Vec<String> {
        let Self { labels, play, .. } = self;
        let size = format!("{}x{}", play.board.width, play.board.height);
        let mut texts = vec![
            labels.title.clone(),
            play.family().name().to_owned(),
            size,
            play.features(),
        ];
        // An alias has hyphens where people write spaces.
        for alias in &labels.aliases {
            texts.extend([alias.clone(), alias.replace('-', " ")]);
        }
        texts.extend(play.everyday_words().into_iter().map(str::to_owned));
        let stated = Self {
            play: play.without_idle_settings(),
            ..Self::default()
        };
        for key in Key::all_of(&play.kinds)
            .filter(|key| key.part() == Part::Play && key.is_needed_in(&stated))
        {
            let words = key.setting().words.iter().map(|&(word, _)| word);
            let value = key.value_in(&stated);
            let used = words.filter(|word| value.split([' ', ',', '\n']).any(|it| it == *word));
            texts.extend(used.chain([key.name()]).map(str::to_owned));
        }
        let text = texts.join(" ").to_lowercase();
        let words = text.split(|it: char| !it.is_alphanumeric() && it != '-');
        let mut words: Vec<String> = words
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
            .collect();
        words.sort();
        words.dedup();
        words
    }
}
