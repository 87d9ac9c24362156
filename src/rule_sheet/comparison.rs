//! Says how a game differs from its parent, in the words of the two rule sheets.

use super::{
    Example, Illustrator,
    examples::Subject,
    words::{BOARD, NOTATION, Statement, statements},
};
use crate::{
    Reason, Variant,
    rules::{Key, Pieces},
};

/// A comparison tells someone who knows the parent what is new.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// Holds the parent's title.
    pub parent: String,
    /// Lists the rules that differ. There are none if the games are played alike.
    pub differences: Vec<RuleDifference>,
    /// Shows a position in which the two allow different moves. What it refuses, the parent allows.
    pub example: Option<Example>,
}

/// A rule difference is what each game says of one matter, without the sentences that they share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RuleDifference {
    /// Names the matter.
    pub title: String,
    /// Holds the sentences that only this game has, which may be none.
    pub here: String,
    /// Holds the sentences that only the parent has, which may be none.
    pub in_parent: String,
}

impl Comparison {
    pub(super) fn new(variant: &Variant, parent: &Variant, illustrator: &mut Illustrator) -> Self {
        let [own, theirs] = [variant, parent].map(|it| {
            let mut all = statements(it);
            // Its example alone may differ.
            all.retain(|it| it.section != NOTATION || variant.notation() != parent.notation());
            all
        });
        let mut matters: Vec<(String, &str)> = Vec::new();
        for (statement, game) in own
            .iter()
            .map(|it| (it, variant))
            .chain(theirs.iter().map(|it| (it, parent)))
        {
            let matter = statement.matter(game);
            if matters.iter().all(|it| it.0 != matter) {
                matters.push((matter, &statement.title));
            }
        }
        let compare = |(matter, title): &(String, &str)| {
            let [here, there] = [(&own, variant), (&theirs, parent)].map(|(all, game)| {
                Vec::from_iter(
                    all.iter()
                        .filter(|it| it.matter(game) == *matter)
                        .map(|it| it.text.as_str()),
                )
            });
            RuleDifference::between(title, &here, &there)
        };
        let mut differences = Vec::from_iter(matters.iter().map(compare));
        differences.retain(|it| it.here != it.in_parent);

        let setups = [variant, parent].map(|it| Vec::from_iter(it.start().pieces()));
        if setups[0] != setups[1] && !differences.iter().any(|it| it.title == BOARD) {
            differences.insert(
                0,
                RuleDifference {
                    title: BOARD.to_owned(),
                    here: "The pieces start in other places, as in the first diagram.".to_owned(),
                    in_parent: String::new(),
                },
            );
        }
        let example = (!differences.is_empty())
            .then(|| illustrator.unlike(parent, None))
            .flatten();
        Self {
            parent: parent.title().to_owned(),
            differences,
            example: example.map(|it| it.captioned(&Subject::Unlike(Vec::new()))),
        }
    }
}

impl RuleDifference {
    /// Compares the texts that the two games have on one matter: none, one, or one for each side.
    fn between(title: &str, here: &[&str], in_parent: &[&str]) -> Self {
        let [own, theirs] = [here, in_parent].map(|texts| texts.join(" ").replace('\n', " "));
        // Where each side has a text, a sentence left out of one would make the rest unclear.
        if here.len().max(in_parent.len()) > 1 {
            let title = title
                .replace("a white ", "a ")
                .replace("a black ", "a ")
                .replace("A white ", "A ")
                .replace("A black ", "A ");
            return Self {
                title,
                here: own,
                in_parent: theirs,
            };
        }
        Self {
            title: title.to_owned(),
            here: only_in(&own, &theirs),
            in_parent: only_in(&theirs, &own),
        }
    }
}

impl Statement {
    /// Names what it is about, whatever it says of that, and whichever side it is for.
    fn matter(&self, variant: &Variant) -> String {
        let key = match &self.subject {
            Subject::Steps(_, kind) => Key::Move(Pieces::both(*kind)),
            Subject::Hops(_, kind) => Key::Hops(Pieces::both(*kind)),
            Subject::Capture(_, kind, _) => Key::Capture(Pieces::both(*kind)),
            Subject::Demotion(_, kind) => Key::Taken(Pieces::both(*kind)),
            Subject::Crowning(_, kind) => Key::Becomes(Pieces::both(*kind)),
            Subject::Inability(key) => *key,
            Subject::Chain => Key::Continuation,
            Subject::Offence => Key::Obligation,
            Subject::Criterion(0) => Key::Priority,
            Subject::Win(Reason::NoMoves) => Key::Blocked,
            Subject::Unlike(changes) => changes[0].key.for_side(None).unwrap_or(changes[0].key),
            _ => return self.title.clone(),
        };
        key.path(&variant.rules_of_play().kinds)
    }
}

/// Gives the sentences of `text` that `other` lacks.
fn only_in(text: &str, other: &str) -> String {
    let is_new = |sentence: &&str| !other.contains(sentence.trim_end());
    let sentences = text.split_inclusive(". ");
    Vec::from_iter(sentences.filter(is_new).map(str::trim_end)).join(" ")
}
