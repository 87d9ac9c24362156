//! Says how a game differs from its parent, in the words of the two rule sheets.

use super::{
    Example, Illustrator,
    examples::Subject,
    words::{NOTATION, Statement, statements},
};
use crate::{
    Variant,
    rules::{Block, Key},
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
        let mut differences = Vec::new();
        let mut unmatched = Vec::from_iter(&theirs);
        for statement in &own {
            let partner = unmatched
                .iter()
                .position(|it| it.matter() == statement.matter());
            let partner = partner.map(|index| unmatched.remove(index));
            differences.push(RuleDifference {
                title: statement.title.clone(),
                here: only_in(&statement.text, partner.map_or("", |it| &it.text)),
                in_parent: partner.map_or(String::new(), |it| only_in(&it.text, &statement.text)),
            });
        }
        differences.extend(unmatched.into_iter().map(|it| RuleDifference {
            title: it.title.clone(),
            here: String::new(),
            in_parent: it.text.clone(),
        }));
        differences.retain(|it| it.here != it.in_parent);

        let setups = [variant, parent].map(|it| Vec::from_iter(it.start().pieces()));
        if setups[0] != setups[1] && !differences.iter().any(|it| it.title == own[1].title) {
            differences.insert(
                0,
                RuleDifference {
                    title: own[1].title.clone(),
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

impl Statement {
    /// Names what it is about, in a way that does not depend on what it says of that.
    fn matter(&self) -> String {
        match &self.subject {
            Subject::Chain => Key::Continuation.name().to_owned(),
            Subject::Offence => Key::Obligation.name().to_owned(),
            Subject::Criterion(0) => Key::Priority.name().to_owned(),
            Subject::Unlike(changes) if !matches!(changes[0].key.block(), Block::Piece(_)) => {
                changes[0].key.name().to_owned()
            }
            _ => self.title.clone(),
        }
    }
}

/// Gives the sentences of `text` that `other` lacks.
fn only_in(text: &str, other: &str) -> String {
    let is_new = |sentence: &&str| !other.contains(sentence.trim_end());
    let sentences = text.lines().flat_map(|line| line.split_inclusive(". "));
    Vec::from_iter(sentences.filter(is_new).map(str::trim_end)).join(" ")
}
