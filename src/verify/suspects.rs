//! Finds the one wrong setting that best explains a generator's answers.

use super::{Examination, answer::Answer, positions::neighbours_in_positions};
use crate::{
    Position, Side, Variant,
    explain::examples::{Contrast, Digest, Neighbour, Sampler},
    rules::{Breadth, Key, Pieces},
};

/// The generator gets at most this many questions that only tell suspects apart.
const MOST_QUESTIONS: usize = 60;
/// It gets this many more, which put the last suspect to the test.
const CONFIRMATIONS: usize = 20;

/// So many more random positions are searched for such questions.
const MORE_SAMPLES: usize = 40_000;

/// A culprit is the change of one setting that comes nearest to what a generator does.
pub(super) struct Culprit {
    pub neighbour: Neighbour,
    /// Says whether it accounts for every answer that the generator has given.
    pub explains_all: bool,
}

/// Looks for the culprit among the settings that decide `position`, where the generator is wrong.
/// It asks about those of `others` in which the suspects differ.
pub(super) fn find_culprit(
    variant: &Variant,
    position: &Position,
    others: &[Position],
    examination: &mut Examination<'_>,
) -> Option<Culprit> {
    let mut suspects = neighbours_in_positions(variant, Breadth::Slips);
    let answer = examination.ask_further(position)?;
    let own_distance = answer.distance(position);
    suspects.retain(|it| {
        let contrast = Contrast::between(position, &it.variant);
        matches!(contrast, Some(Contrast::Count | Contrast::Effects))
            && distance(it, position, &answer).is_some_and(|far| far < own_distance)
    });
    keep_nearest(&mut suspects, position, &answer);

    let mut sampler = Sampler::new(variant, 0);
    let more = (0..MORE_SAMPLES).map(|_| sampler.skirmish());
    let mut questions = 0;
    for other in others.iter().cloned().chain(more) {
        if questions == MOST_QUESTIONS || suspects.len() < 2 {
            break;
        }
        if differ_in(&suspects, &other)
            && other.result_by_line().is_none()
            && let Some(answer) = examination.ask_further(&other)
        {
            questions += 1;
            keep_nearest(&mut suspects, &other, &answer);
        }
    }

    // Of suspects that cannot be told apart, one for both sides is the likelier. A man is the unit
    // of value, so its own is the last to be doubted.
    let is_for_one_side = |it: &Neighbour| it.change.key.block().is_for_one_side();
    let is_of_unit = |it: &Neighbour| it.change.key == Key::Value(Pieces::MEN);
    let neighbour = suspects
        .into_iter()
        .min_by_key(|it| (is_for_one_side(it), is_of_unit(it)))?;
    let shows = |it: &&Position| Contrast::between(it, &neighbour.variant).is_some();
    // Both sides get their turns, since a fault may be in the code for one.
    let showing = Side::each(|side| {
        others
            .iter()
            .filter(shows)
            .filter(move |it| it.side_to_move() == side)
            .take(CONFIRMATIONS / 2)
    });
    for other in showing.into_iter().flatten() {
        examination.ask_further(other);
    }
    let mut answers = examination.answers.iter();
    Some(Culprit {
        explains_all: answers
            .all(|(it, answer)| distance(&neighbour, it, answer).unwrap_or(0) == 0),
        neighbour,
    })
}

/// Counts the moves by which `answer` would be wrong under the suspect's rules, if they have the position.
fn distance(suspect: &Neighbour, position: &Position, answer: &Answer) -> Option<usize> {
    Some(answer.distance(&position.under(&suspect.variant)?))
}

fn keep_nearest(suspects: &mut Vec<Neighbour>, position: &Position, answer: &Answer) {
    let distances = Vec::from_iter(suspects.iter().map(|it| distance(it, position, answer)));
    let least = distances.iter().flatten().min().copied();
    let mut distances = distances.iter();
    suspects.retain(|_| distances.next() == Some(&least));
}

/// Says whether all the suspects have `position`, and some differ in its moves.
fn differ_in(suspects: &[Neighbour], position: &Position) -> bool {
    let differ = |twin: &dyn Fn(&Variant) -> Option<Position>| {
        let digests = suspects.iter().map(|it| Digest::of(&twin(&it.variant)?));
        let digests: Option<Vec<Digest>> = digests.collect();
        digests.is_some_and(|all| all.iter().any(|it| *it != all[0]))
    };
    // The first test is quick, and the second exact.
    differ(&|it| Some(Position::new(it, position.state))) && differ(&|it| position.under(it))
}
