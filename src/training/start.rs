//! Makes the network that a fit starts from: an untrained one, or one that is borrowed from other rules.

use std::path::Path;

use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, printable, quote},
    engine::{
        Weights,
        network::{Input, Inputs, PRODUCTS, Parameters, StoredNetwork},
    },
    rules::Kind,
};

/// Approximates what a man of the hand-crafted evaluation adds to the logarithm of the odds.
pub(super) const HAND_CRAFTED_LOGIT: f32 = 1.5;
/// With this many games a network gains more by the time that it saves without the hand-crafted evaluation.
const GAMES_TO_STAND_ALONE: usize = 20_000;
/// A borrowed network counts as having learned from this many games, so it keeps much and still learns fast.
const GAMES_OF_BORROWED: u64 = 8000;

/// Says whether a network that learns from so many games is to correct the hand-crafted evaluation, and not to
/// replace it. Beyond plain draughts it always is, since that counts things that the network cannot see.
pub(super) fn needs_hand_crafted(variant: &Variant, games: usize) -> bool {
    let rules = variant.rules_of_play();
    let is_plain = !(rules.has_stacks() || rules.has_kinds_or_removals() || rules.has_win_lines())
        && rules.is_shared(Kind::Man);
    games < GAMES_TO_STAND_ALONE || !is_plain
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

/// Makes weights for `variant` from those of other rules on the same board, for a training to start from.
/// `source` is a file of weights, or the name of a bundled variant that has them built in.
///
/// It fails if the boards differ, or the weights are of format 1.
pub fn borrow_weights(source: impl AsRef<Path>, variant: &Variant) -> Result<Weights> {
    let source = source.as_ref();
    let name = printable(&source.display().to_string());
    let refusal = |reason: &str| Diagnostic::error(Code::OtherRules, format!("`{name}` {reason}"));
    // Weights that are for these very rules keep their count of games.
    if let Ok(own) = Weights::open(source, variant)
        && own.network().is_some()
    {
        return Ok(own);
    }
    let lent = match source
        .to_str()
        .filter(|_| !source.is_file())
        .and_then(|it| Variant::bundled(it).ok())
    {
        Some(lender) => {
            let weights =
                Weights::built_in(&lender).ok_or_else(|| refusal("has no built-in weights"))?;
            weights.network().map(|it| it.stored.clone())
        }
        None => Weights::open_network(source)?,
    };
    let lent = lent.ok_or_else(|| refusal("has format 1, which holds no network to start from"))?;
    let inputs = Inputs::new(variant);
    let board =
        |inputs: &[Input]| Vec::from_iter(inputs.iter().filter_map(|it| it.square_of_man()));
    if board(&lent.inputs) != board(inputs.all()) {
        return Err(refusal(&format!(
            "is for another board than that of {}",
            quote(variant.title())
        ))
        .into());
    }
    let network = StoredNetwork {
        games: lent.games.min(GAMES_OF_BORROWED),
        units: lent.parameters_for(&inputs).to_units(),
        inputs: inputs.all().to_vec(),
        ..lent
    };
    Ok(Weights::new(variant, network))
}
