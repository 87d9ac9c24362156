//! Borrows the network of other rules on the same board, for a training to start from.

use std::path::Path;

use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, or_list, printable, quote},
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
    borrow(source.as_ref(), variant).map_err(|error| {
        let refusal = error.first().clone();
        refusal.more_help(advice_on_lenders(variant)).into()
    })
}

fn borrow(source: &Path, variant: &Variant) -> Result<Weights> {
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
    if !share_a_board(&lent.inputs, inputs.all()) {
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

fn share_a_board(ours: &[Input], theirs: &[Input]) -> bool {
    let board =
        |inputs: &[Input]| Vec::from_iter(inputs.iter().filter_map(|it| it.square_of_man()));
    board(ours) == board(theirs)
}

/// Names the bundled variants whose built-in weights `variant` can borrow.
fn advice_on_lenders(variant: &Variant) -> String {
    let inputs = Inputs::new(variant);
    let can_lend = |name: &&str| {
        Variant::bundled(name).is_ok_and(|it| share_a_board(Inputs::new(&it).all(), inputs.all()))
    };
    let lenders = Vec::from_iter(Weights::built_in_names().filter(can_lend).map(quote));
    if lenders.is_empty() {
        return "no bundled variant on this board has built-in weights".to_owned();
    }
    format!("on this board you can start from {}", or_list(lenders))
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
