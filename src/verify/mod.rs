//! Tests another program's move generator: with a [`suite`] of positions, or live, by [`verify`].
//!
//! ```
//! use draughtsman::verify::{Options, verify};
//! use draughtsman::{Progress, Variant};
//!
//! // This generator is of Russian draughts, except that it insists on the longest capture.
//! let faulty = Variant::from_text(r#"variant "Mine"; extends russian; capture { priority most-pieces }"#)?;
//! let count_moves = |fen: &str| Ok(faulty.position(fen).unwrap().moves().unwrap().len().to_string());
//!
//! let russian = Variant::bundled("russian")?;
//! let report = verify(&russian, count_moves, &Options::default(), &Progress::new())?;
//! assert_eq!(report.disagreement.unwrap().setting.as_deref(), Some("capture.priority"));
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod answer;
mod disagreement;
mod examination;
mod positions;
mod suite;
mod suspects;

pub use disagreement::Disagreement;
use examination::Examination;
use positions::TestPositions;
pub use suite::{SuiteOptions, TestPosition, suite};

use crate::{
    Progress, Variant,
    arena::{Foul, USUAL_SEED},
    diagnostics::Result,
};

/// These options say how a generator is verified.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The generator is asked about this many positions. The default is 2,000.
    pub positions: usize,
    /// The same seed gives the same positions. The default is 1.
    pub seed: u64,
    /// With this, the FENs that are sent number their squares. The default is algebraic squares.
    pub is_numeric: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            positions: 2_000,
            seed: USUAL_SEED,
            is_numeric: false,
        }
    }
}

/// A report says whether a generator agrees with the rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Counts the positions that were tried, up to the first in which it disagreed.
    pub positions: usize,
    /// Says whether some answers were only numbers, which cannot show what a move does.
    pub has_only_counts: bool,
    /// Holds the first disagreement, cut down.
    pub disagreement: Option<Disagreement>,
}

/// Holds `generator` to the rules of `variant`.
///
/// The generator is given a FEN. It answers with the FEN after each legal move, separated by
/// spaces, or with the number of those moves. This fails if the generator does, or if it answers
/// with anything else, before it has disagreed.
pub fn verify(
    variant: &Variant,
    mut generator: impl FnMut(&str) -> Result<String, Foul>,
    options: &Options,
    progress: &Progress,
) -> Result<Report> {
    let mut all = TestPositions::new(variant, options.seed, progress)?;
    all.put_safest_first();
    // A program may well list no moves once a game is won.
    let positions = all.by_ref().filter(|it| it.result_by_line().is_none());
    let positions = Vec::from_iter(positions.take(options.positions));

    let mut examination = Examination::new(&mut generator, options.is_numeric);
    let mut report = Report {
        positions: 0,
        has_only_counts: false,
        disagreement: None,
    };
    progress.begin(positions.len() as u64);
    for position in &positions {
        progress.unless_cancelled()?;
        let answer = examination.ask(position)?;
        report.positions += 1;
        report.has_only_counts |= answer.is_count();
        if !answer.fits(position) {
            examination.check_in_step()?;
            progress.set_note("cutting the position down".to_owned());
            let found = Disagreement::find(variant, position, &all, &positions, &mut examination);
            report.disagreement = Some(found?);
            break;
        }
        progress.advance(1);
    }
    Ok(report)
}
