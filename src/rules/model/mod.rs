//! The model holds the rules of a variant as plain data, and answers questions about them.
//!
//! It knows nothing of files, or of how a setting is read.

mod army;
mod board;
mod direction;
mod endings;
mod lists;
mod mirror;
mod piece;
mod piece_rules;
mod rule_test;
mod rules_of_play;
mod setup;
mod square;
mod words;
mod zone;

pub use army::Material;
pub(crate) use army::{Army, Diagonal};
pub(super) use army::{MAX_PIECES, read_amount, write_amount};
pub(crate) use board::Board;
pub(crate) use direction::{Direction, Directions, Reach};
pub(crate) use endings::{Armies, Ending, Unchanged};
pub(super) use lists::{Lists, Placed};
pub(crate) use piece::Kind;
pub use piece::{Piece, Side};
pub(crate) use piece_rules::{PieceBlock, PieceBlocks, PieceRules, Pieces};
pub(crate) use rule_test::{RuleTest, TestStep};
pub(crate) use rules_of_play::RulesOfPlay;
pub(crate) use setup::Setup;
pub use square::Square;
pub(crate) use square::SquareSet;
pub(super) use words::Word;
pub(crate) use words::{
    Choice, Criterion, Duty, Goal, Landing, Origin, Pattern, PrisonerRule, Removal, Reversal,
    SquareNames, Targets, Timing, Verdict,
};
pub(crate) use zone::Zone;
