//! Writes the rules of a variant for players, as one page that a club can print and play from.
//!
//! ```
//! use draughtsman::rule_sheet::{Options, RuleSheet};
//! use draughtsman::{Progress, Variant};
//!
//! let sheet = RuleSheet::new(&Variant::bundled("english")?, &Options::default(), &Progress::new())?;
//! let crowning = sheet.rules().iter().find(|rule| rule.title == "Crowning").unwrap();
//! assert!(crowning.example.as_ref().unwrap().played.as_move().crowns());
//! assert!(sheet.html()?.starts_with("<!doctype html>"));
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod comparison;
mod examples;
mod html;
mod puzzle_pages;
mod words;

pub use comparison::{Comparison, RuleDifference};
pub use examples::Example;
use examples::Illustrator;

use crate::{Game, Progress, Variant, arena::USUAL_SEED, diagnostics::Result};

/// These options say what a rule sheet holds beside the rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The sheet says how the game differs from this one, which is usually its
    /// [parent](Variant::parent).
    pub parent: Option<Variant>,
    /// Each of these starts from a puzzle's position, and has its solution as its moves.
    pub puzzles: Vec<Game>,
    /// With this, the last page is a board to play on.
    pub has_board: bool,
    /// With this, the diagrams suit a printer that has no colours.
    pub is_black_and_white: bool,
    /// The same seed gives the same examples. The default is 1.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            parent: None,
            puzzles: Vec::new(),
            has_board: false,
            is_black_and_white: false,
            seed: USUAL_SEED,
        }
    }
}

/// A rule is one paragraph of a sheet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rule {
    /// Holds the heading of its section, such as `Capturing`.
    pub section: &'static str,
    /// Names it in a few words.
    pub title: String,
    /// States it, in whole sentences.
    pub text: String,
    /// Shows it at work, if a position was found for that.
    pub example: Option<Example>,
}

/// A rule sheet is all the rules of a variant in plain words, with examples.
#[derive(Clone, Debug)]
pub struct RuleSheet {
    variant: Variant,
    rules: Vec<Rule>,
    comparison: Option<Comparison>,
    options: Options,
}

impl RuleSheet {
    /// Words the rules of `variant`, and looks for an example of each, which takes about a second.
    /// It fails if a puzzle is of other rules.
    pub fn new(variant: &Variant, options: &Options, progress: &Progress) -> Result<Self> {
        let mut puzzles = options.puzzles.iter();
        puzzles.try_for_each(|it| variant.check_owns(it.position()))?;

        let statements = words::statements(variant);
        let mut illustrator = Illustrator::new(variant, options.seed);
        let mut rules = Vec::new();
        progress.begin(statements.len() as u64);
        for statement in statements {
            progress.unless_cancelled()?;
            let example = illustrator.example_of(&statement.subject);
            // Such a rule may never come into play, and would then only confuse.
            if example.is_some() || !statement.needs_example {
                rules.push(Rule {
                    section: statement.section,
                    title: statement.title,
                    text: statement.text,
                    example,
                });
            }
            progress.advance(1);
        }
        let compare = |parent| Comparison::new(variant, parent, &mut illustrator);
        Ok(Self {
            variant: variant.clone(),
            rules,
            comparison: options.parent.as_ref().map(compare),
            options: options.clone(),
        })
    }

    /// Gives the variant that it is about.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Lists the rules, in the order in which a new player should read them.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Says how the game differs from its parent, if one was given.
    pub fn comparison(&self) -> Option<&Comparison> {
        self.comparison.as_ref()
    }

    /// Lists its puzzles, each as a game that has the solution as its moves.
    pub fn puzzles(&self) -> &[Game] {
        &self.options.puzzles
    }
}
