//! Borrows the network of other rules on the same board, for a training to start from.

use std::path::Path;

use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, printable, quote},
    engine::{
        Weights,
        network::{Input, Inputs, StoredNetwork},
    },
};

/// A borrowed network counts as having learned from this many games, so it keeps much and still learns fast.
const GAMES_OF_BORROWED: u64 = 8000;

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Progress, Shard,
        training::{Options, TrainingGames, generation::DataGeneration, refit},
    };

    /// The games' numbers lie on both sides of a borrowed network's count.
    fn refitted(rules: &str, lender: &str) -> Weights {
        let (variant, progress) = (Variant::bundled(rules).unwrap(), Progress::new());
        let generation = DataGeneration {
            variant: &variant,
            options: &Options {
                nodes: Some(10),
                ..Options::default()
            },
            weights: None,
            first_game: GAMES_OF_BORROWED - 100,
            shard: Shard::WHOLE,
        };
        let mut games = TrainingGames::default();
        generation
            .play(200, &progress, &mut |game| games.add(game))
            .unwrap();
        let start = borrow_weights(lender, &variant).unwrap();
        refit(&variant, &start, &games, 1, &progress).unwrap()
    }

    #[test]
    fn a_borrowed_network_takes_up_the_hand_crafted_evaluation_only_beyond_plain_draughts() {
        let needs_it = |rules| {
            refitted(rules, "thai")
                .network()
                .unwrap()
                .needs_hand_crafted()
        };
        assert!(needs_it("english-huffing"));
        assert!(!needs_it("german"));
    }

    #[test]
    fn every_game_is_new_to_a_borrowed_network() {
        assert_eq!(refitted("german", "thai").games(), GAMES_OF_BORROWED + 200);
    }
}
