//! Cuts a disagreement down, and says which rule it is about.

use super::{
    Examination, TestPositions,
    answer::Answer,
    suspects::{Culprit, find_culprit},
};
use crate::{
    Position, Route, Variant,
    diagnostics::{Result, count},
    explain::examples::{Contrast, reduced},
    movegen::Counting,
    rules::Change,
};

/// This many positions that show the culprit are cut down without the generator.
const MOST_WITNESSES: usize = 20;
/// The generator is then asked about this many of the smallest.
const MORE_TO_REDUCE: usize = 3;
const ROUTES: &str = "It counts routes. Captures with the same start, end and result are one move, \
                      whatever the order of their jumps.";

const TURN: &str =
    "Its FENs have the wrong side to move. After a move, it is the other side's turn.";
/// So many wrong answers, all with one side to move, are worth telling of.
const ENOUGH_FOR_A_PATTERN: usize = 6;

/// A disagreement is a small position in which a generator is wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disagreement {
    /// Holds the position. Without any one of its pieces, the generator would be right, or a side
    /// would have none. Its variant names squares as the generator was sent them.
    pub position: Position,

    /// Holds the number of moves that the generator gave, if that is all that it gave.
    pub count: Option<usize>,
    /// Lists the legal moves whose results the generator left out.
    pub missing: Vec<Route>,
    /// Lists the FENs that it gave, and that no legal move leads to. They have algebraic squares, if
    /// the rules have such positions at all.
    pub extra: Vec<String>,
    /// Names the setting that it most likely has wrong, if a setting could explain it.
    pub setting: Option<String>,
    /// Says in a sentence or two what the rule is, and what the generator seems to do.
    pub explanation: String,
}

impl Disagreement {
    /// Works on `first`, where the generator is wrong. It may be asked about the `others` too.
    pub(super) fn find(
        variant: &Variant,
        first: &Position,
        all: &TestPositions,
        others: &[Position],
        examination: &mut Examination<'_>,
    ) -> Result<Self> {
        let mut small = cut_down(first, all, examination);
        let culprit = find_culprit(variant, &small, others, examination);

        // Another position may show the same fault with fewer pieces.
        if let Some(Culprit { neighbour, .. }) = culprit.as_ref().filter(|it| it.explains_all) {
            let is_explained = |it: &&Position| {
                Contrast::between(it, &neighbour.variant).is_some_and(|it| it != Contrast::Result)
            };
            let shrink = |it: &Position| reduced(it.clone(), false, &mut |it| is_explained(&it));
            let witnesses = others.iter().filter(is_explained).take(MOST_WITNESSES);
            let mut smaller = Vec::from_iter(witnesses.map(shrink));
            smaller.retain(|it| it.result_by_line().is_none() && all.is_safe(it));
            smaller.sort_by_cached_key(size);
            for position in smaller.iter().take(MORE_TO_REDUCE) {
                if size(position) < size(&small) && is_wrong(position, examination) {
                    small = cut_down(position, all, examination);
                }
            }
        }

        let answer = examination.ask_further(&small).unwrap_or(Answer::Count(0));
        let as_sent = variant.altered(|rules| rules.notation.squares = examination.names);
        let position = Position::new(&as_sent, small.state);
        let mismatch = answer.mismatch(&position);
        let mut routes = position.routes()?;
        routes.retain(|it| mismatch.missing.contains(&it.position_after().fen()));
        let count = match answer {
            Answer::Count(count) => Some(count),
            Answer::Positions(_) => None,
        };
        let counts_routes = count == Some(position.moves_by(Counting::Routes)?.len());
        let slip = match &culprit {
            Some(culprit) if culprit.explains_all => None,
            _ if mismatch.is_of_turn() => Some(TURN),
            _ => counts_routes.then_some(ROUTES),
        };
        let culprit = culprit.filter(|_| slip.is_none());
        Ok(Self {
            count,
            missing: routes,
            extra: mismatch.extra,
            setting: culprit.as_ref().map(|it| it.neighbour.setting()),
            explanation: slip.map_or_else(
                || explain(variant, culprit.as_ref(), examination),
                str::to_owned,
            ),
            position,
        })
    }
}

fn size(position: &Position) -> usize {
    let columns = position.pieces().map(|(square, _)| position.column(square));
    columns.flatten().count()
}

fn is_wrong(position: &Position, examination: &mut Examination<'_>) -> bool {
    let answer = examination.ask_further(position);
    answer.is_some_and(|it| !it.fits(position))
}

fn cut_down(
    position: &Position,
    all: &TestPositions,
    examination: &mut Examination<'_>,
) -> Position {
    let must_be_safe = all.is_safe(position);
    reduced(position.clone(), false, &mut |it| {
        let can_ask = it.result_by_line().is_none() && it.moves().is_ok();
        can_ask && (!must_be_safe || all.is_safe(it)) && is_wrong(it, examination)
    })
}

fn explain(variant: &Variant, culprit: Option<&Culprit>, examination: &Examination<'_>) -> String {
    let mut text =
        "No one wrong setting explains all its answers, so the fault may be of another sort."
            .to_owned();
    if let Some(Culprit {
        neighbour,
        explains_all,
    }) = culprit
    {
        let ours = Change::none(neighbour.change.key, variant.rules());
        let [ours, theirs] =
            [&ours, &neighbour.change].map(|it| it.written(&variant.rules_of_play().kinds));
        if *explains_all {
            let answers = count(examination.answers.len(), "answer");
            return format!(
                "The rule is `{ours}`. In all {answers} it played as if the rule were `{theirs}`."
            );
        }
        text += &format!(" Of the settings, `{}` comes nearest.", neighbour.setting());
    }
    let wrong = examination
        .answers
        .iter()
        .filter(|(position, answer)| !answer.fits(position));
    let sides = Vec::from_iter(wrong.map(|(position, _)| position.side_to_move()));
    if sides.len() >= ENOUGH_FOR_A_PATTERN && sides.iter().all(|it| *it == sides[0]) {
        text += &format!(" It was wrong only with {} to move.", sides[0]);
    }
    text
}
