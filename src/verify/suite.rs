//! Makes a suite of test positions, with the answers that a generator should give.

use super::TestPositions;
use crate::{
    Position, Progress, Variant,
    arena::USUAL_SEED,
    diagnostics::Result,
    explain::examples::{Contrast, Neighbour},
};

/// These options say what a suite holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SuiteOptions {
    /// It has this many positions, unless the board has room for fewer. The default is 200.
    pub positions: usize,
    /// Each position is counted to this depth. The default is 3.
    pub depth: u32,
    /// The same seed gives the same positions. The default is 1.
    pub seed: u64,
}

impl Default for SuiteOptions {
    fn default() -> Self {
        Self {
            positions: 200,
            depth: 3,
            seed: USUAL_SEED,
        }
    }
}

/// A test position is one position of a suite.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestPosition {
    /// Holds the position, which can list its own moves.
    pub position: Position,
    /// Holds the perft count at each depth from 1.
    pub leaves: Vec<u128>,
    /// Names the settings that decide it: with another value for one of them, the moves or the
    /// result would differ.
    pub settings: Vec<String>,
}

/// Chooses test positions for `variant`, and gives each to `keep`. The first is the start. Then
/// come the smallest that were found for each setting, and then random ones.
///
/// ```
/// use draughtsman::verify::{SuiteOptions, suite};
/// use draughtsman::{Progress, Variant};
///
/// let mut positions = Vec::new();
/// suite(&Variant::bundled("russian")?, &SuiteOptions::default(), &Progress::new(), |it| {
///     positions.push(it);
///     Ok::<(), draughtsman::Error>(())
/// })?;
/// assert_eq!(positions[0].leaves, [7, 49, 302]);
/// assert!(positions.iter().any(|it| it.settings.contains(&"promotion.timing".to_owned())));
/// # Ok::<(), draughtsman::Error>(())
/// ```
pub fn suite<E: From<crate::Error>>(
    variant: &Variant,
    options: &SuiteOptions,
    progress: &Progress,
    mut keep: impl FnMut(TestPosition) -> Result<(), E>,
) -> Result<(), E> {
    let mut positions = TestPositions::new(variant, options.seed, progress)?;
    progress.begin(options.positions as u64);
    for _ in 0..options.positions {
        let Some(sampled) = positions.next() else {
            break;
        };
        progress.unless_cancelled()?;
        let position = Position::new(variant, sampled.state);
        let leaves = (1..=options.depth).map(|depth| position.perft(depth));
        keep(TestPosition {
            leaves: leaves.collect::<Result<_>>()?,
            settings: deciding(&sampled, &positions.neighbours),
            position,
        })?;
        progress.advance(1);
    }
    Ok(())
}

fn deciding(position: &Position, neighbours: &[Neighbour]) -> Vec<String> {
    let by_setting = neighbours.chunk_by(|one, next| one.change.key == next.change.key);
    let differs = |it: &Neighbour| Contrast::between(position, &it.variant).is_some();
    by_setting
        .filter_map(|values| values.iter().find(|it| differs(it)))
        .map(Neighbour::setting)
        .collect()
}
