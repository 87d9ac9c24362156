//! The vocabulary, `extends` and validation: from a tree of words to resolved rules.

mod army;
mod board;
mod braces;
pub(crate) mod bundled;
mod describe;
mod describe_armies;
mod direction;
mod draft;
mod endings;
mod features;
mod file;
mod files;
mod flat;
pub(crate) mod foreign;
mod holes;
mod key;
mod lists;
mod load;
#[cfg(test)]
mod manual;
#[cfg(feature = "cli")]
mod material_text;
mod mirror;
mod misplaced;
mod origins;
mod other_words;
mod piece;
mod piece_rules;
mod read;
mod resolved;
mod rule_test;
mod rules_of_play;
mod setup;
mod square;
mod stacks;
#[cfg(feature = "cli")]
mod template;
mod validate;
mod values;
mod vocabulary;
mod warnings;
mod words;
mod zone;

pub use army::Material;
pub(crate) use army::{Army, Diagonal};
pub(crate) use board::Board;
pub(crate) use direction::{Direction, Directions, Reach};
pub(crate) use endings::{Armies, Ending, Unchanged};
pub(crate) use file::RuleFile;
pub use files::Files;
pub(crate) use key::{Block, Key, Part};
use lists::Lists;
pub(crate) use load::{Loaded, extends_line, load, parents};
pub(crate) use origins::Origins;
pub(crate) use piece::Kind;
pub use piece::{Piece, Side};
pub(crate) use piece_rules::{PieceBlock, PieceBlocks, PieceRules, Pieces};
pub(crate) use resolved::{Labels, Notation, Resolved, Rules};
pub(crate) use rule_test::{RuleTest, TestStep};
pub(crate) use rules_of_play::RulesOfPlay;
pub(crate) use setup::Setup;
pub use square::Square;
pub(crate) use square::SquareSet;
pub(crate) use stacks::MAX_STACKED_PIECES;
pub(crate) use warnings::warnings;
pub(crate) use words::{
    Choice, Criterion, Duty, Goal, Landing, Origin, Pattern, PrisonerRule, Removal, Reversal,
    SquareNames, Targets, Timing, Verdict,
};
pub(crate) use zone::Zone;
