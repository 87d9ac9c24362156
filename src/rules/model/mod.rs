//! The model holds the rules of a variant as plain data, and answers questions about them.
//!
//! It knows nothing of files, or of how a setting is read.

mod army;
mod board;
mod changes;
mod direction;
mod drawing;
mod endings;
mod hand;
mod kind;
mod kind_order;
mod line;
mod lists;
mod mirror;
mod piece;
mod piece_rules;
mod reach;
mod rule_test;
mod rules_of_play;
mod setup;
mod square;
mod stacks;
mod track;
mod variant_rules;
mod words;
mod zone;

pub(super) use army::MAX_PIECES;
pub use army::Material;
pub(crate) use army::{Army, Diagonal};
pub(crate) use board::Board;
pub(crate) use changes::{Becomes, Taken};
pub(crate) use direction::{Direction, Directions, Manner, Stride};
pub(crate) use drawing::{Drawing, Stroke};
pub(crate) use endings::{Armies, Ending, MaterialWin, Unchanged};
pub(crate) use hand::{Hand, MenInHand};
pub(crate) use kind::{Kind, KindNames, KindSet, plural_of};
pub(crate) use line::Line;
pub(super) use line::{Flaw, MAX_LINES_AT_POINT, MAX_STRETCHES};
pub(super) use lists::{ListItem, ListedSquares, Lists, Placed, Prefix, Shorthand};
pub use piece::{Piece, Side};
pub(crate) use piece_rules::{Hops, PieceRules, Pieces, Range};
pub(super) use piece_rules::{PieceBlock, PieceBlocks};
pub(crate) use reach::{Quota, Reach};
pub(crate) use rule_test::{RuleTest, TestStep};
pub(crate) use rules_of_play::RulesOfPlay;
pub(super) use setup::Setup;
pub use square::Square;
pub(super) use square::SquareSet;
pub(crate) use stacks::MAX_STACKED_PIECES;
pub(crate) use track::Track;
pub(super) use variant_rules::Labels;
pub(crate) use variant_rules::{Notation, Rules};
pub(super) use words::Word;
pub(crate) use words::{
    Blocked, Bonus, Choice, Continuation, Criterion, Duty, Figure, Goal, Hurdles, Landing, Moving,
    Origin, Pattern, Permission, PrisonerRule, Region, Removal, Reply, Reversal, SquareNames,
    Takes, Timing, Turning, Verdict,
};
pub(crate) use zone::Zone;
