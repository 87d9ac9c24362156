//! Words each rule for someone who has never played any game of the family.
//!
//! `show` sums the rules up for a reader who knows the terms. These sentences assume nothing, and
//! each says what its example has to show.

mod captures;
mod crowning;
mod ending;
mod pieces;
mod start;

use super::examples::Subject;
use crate::{
    Side, Variant,
    diagnostics::capitalised,
    rules::{Change, Key, Kind, Pattern, RulesOfPlay},
};

/// A statement is a rule in words, before it has an example.
pub(super) struct Statement {
    pub section: &'static str,
    pub title: String,
    pub text: String,
    pub subject: Subject,
    /// With this, it is left out unless some position shows that it matters.
    pub needs_example: bool,
}

/// Lists the statements of all the rules, in the order in which a new player should read them.
pub(super) fn statements(variant: &Variant) -> Vec<Statement> {
    let rules = variant.rules_of_play();
    let mut writer = Writer {
        variant,
        rules,
        place: match rules.board.pattern {
            Pattern::Checkered | Pattern::Mirrored | Pattern::Plain => "square",
            Pattern::Alquerque | Pattern::Drawn => "point",
            Pattern::Hexagonal => "cell",
        },
        section: "",
        statements: Vec::new(),
    };
    type Part = fn(&mut Writer<'_>);
    let sections: [(&str, Part); 6] = [
        (START, |it| it.start()),
        ("Moving", |it| it.moving()),
        ("Capturing", |it| it.capturing()),
        ("Crowning", |it| it.crowning()),
        ("The end of the game", |it| it.ending()),
        (NOTATION, |it| it.notation()),
    ];
    for (section, write) in sections {
        writer.section = section;
        write(&mut writer);
    }
    writer.statements
}

/// The statements of this section stand beside the set-up.
pub(super) const START: &str = "The game";
pub(super) const NOTATION: &str = "Writing moves down";

/// The statement of this title has the board and the set-up.
pub(super) const BOARD: &str = "The board";

/// A writer gathers the statements of one variant.
struct Writer<'a> {
    variant: &'a Variant,
    rules: &'a RulesOfPlay,
    /// This is the word for where a piece stands.
    place: &'static str,
    section: &'static str,
    statements: Vec<Statement>,
}

/// A group is the pieces that one statement is about.
struct Group {
    /// The example is of this side.
    side: Side,
    kind: Kind,
    /// Names one of them, as in `a man` or `a white man`.
    one: String,
}

impl Writer<'_> {
    /// Adds a statement. Its sentences may be empty, and call each place a square.
    fn say(&mut self, title: impl Into<String>, sentences: &[&str], subject: Subject) {
        let sentences = sentences.iter().filter(|it| !it.is_empty());
        let text = Vec::from_iter(sentences.map(|it| capitalised(it))).join(" ");
        self.statements.push(Statement {
            section: self.section,
            title: capitalised(&title.into()),
            text: text.replace("square", self.place).replace(" \n", "\n"),
            subject,
            needs_example: false,
        });
    }

    /// Adds a statement that is only worth making if it ever decides a move.
    fn say_if_it_matters(&mut self, title: &str, sentences: &[&str], subject: Subject) {
        self.say(title, sentences, subject);
        if let Some(last) = self.statements.last_mut() {
            last.needs_example = true;
        }
    }

    /// Lists the sides that can have a piece of `kind` to move.
    fn sides_with(&self, kind: Kind) -> Vec<Side> {
        let has_it = |&side: &Side| {
            self.rules.kinds_in_play(side).has(kind) && self.rules.gets_turn(side, kind)
        };
        Side::BOTH.into_iter().filter(has_it).collect()
    }

    /// Lists each kind as one group, or as a group for each side where `describe` tells them apart.
    fn groups<T: PartialEq>(&self, describe: impl Fn(Side, Kind) -> T) -> Vec<Group> {
        let mut groups = Vec::new();
        for &kind in self.rules.kinds.all() {
            let sides = self.sides_with(kind);
            if sides.len() == 2 && describe(Side::White, kind) == describe(Side::Black, kind) {
                let one = self.rules.kinds.one(kind);
                groups.push(Group {
                    side: Side::White,
                    kind,
                    one,
                });
                continue;
            }
            let one = |side: Side| {
                format!(
                    "a {} {}",
                    side.to_string().to_lowercase(),
                    self.rules.kinds.name(kind)
                )
            };
            groups.extend(sides.into_iter().map(|side| Group {
                side,
                kind,
                one: one(side),
            }));
        }
        groups
    }
}

/// Makes the subject of a position that would have other moves with one of these `values`.
fn unlike(key: Key, values: &[&str]) -> Subject {
    let change = |value: &&str| Change {
        key,
        value: (*value).to_owned(),
    };
    Subject::Unlike(values.iter().map(change).collect())
}

/// Gives `text` if it is needed, and otherwise no sentence.
fn when(is_needed: bool, text: &str) -> &str {
    if is_needed { text } else { "" }
}
