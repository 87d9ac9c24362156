//! Makes the untrained network that a fit starts from, and says whether it builds on the hand-crafted evaluation.

use crate::{
    Variant,
    engine::network::{Inputs, PRODUCTS, Parameters},
    rules::Kind,
};

/// Approximates what a man of the hand-crafted evaluation adds to the logarithm of the odds.
pub(super) const HAND_CRAFTED_LOGIT: f32 = 1.5;
/// With this many games a network gains more by the time that it saves without the hand-crafted evaluation.
const GAMES_TO_STAND_ALONE: usize = 20_000;

/// Says whether a network that learns from so many games is to correct the hand-crafted evaluation, and not to
/// replace it.
pub(super) fn needs_hand_crafted(variant: &Variant, games: usize) -> bool {
    games < GAMES_TO_STAND_ALONE || !is_plain(variant)
}

/// Says whether `variant` is plain draughts. Beyond that, the hand-crafted evaluation counts things that a network
/// cannot see.
pub(super) fn is_plain(variant: &Variant) -> bool {
    let rules = variant.rules_of_play();
    !(rules.has_stacks() || rules.has_kinds_or_removals() || rules.has_win_lines())
        && rules.is_shared(Kind::Man)
}

/// Makes a network whose units differ at random, and start where they are not clipped. Its output is nearly 0,
/// or else the hand-crafted score.
pub(super) fn untrained(
    inputs: &Inputs,
    with_hand_crafted: bool,
    random: &mut fastrand::Rng,
) -> Parameters {
    let mut parameters = Parameters::zeroed(inputs.all().len());
    let (head, rows) = parameters.split_mut();
    let mut scatter =
        |values: &mut [f32], most: f32| values.fill_with(|| most * (2.0 * random.f32() - 1.0));
    // The first sum and the first unit of the second layer reach the output directly, and stay at 0.
    for (row, input) in rows.iter_mut().zip(inputs.all()) {
        match input.is_always_set() {
            true => row[1..].fill(0.3),
            false => scatter(&mut row[1..], 0.06),
        }
    }
    scatter(
        head.second[1..].as_flattened_mut(),
        (3.0 / PRODUCTS as f32).sqrt(),
    );
    head.second_biases[1..].fill(0.3);
    scatter(head.third.as_flattened_mut(), 0.4);
    head.third_biases.fill(0.2);
    scatter(&mut head.output, 0.1);
    head.hand_crafted = if with_hand_crafted {
        HAND_CRAFTED_LOGIT
    } else {
        0.0
    };
    parameters
}
