//! Turns the tree of a rule file into resolved rules.
//!
//! Each folder uses only those before it: `model`, `vocabulary`, `read`, `check`, `write` and
//! `change`. `load` runs a file through reading and checking.

mod change;
mod check;
mod load;
mod model;
mod read;
mod vocabulary;
mod write;

pub(crate) use change::{Breadth, Change};
pub(crate) use check::warnings;
pub(crate) use load::{Loaded, load, load_chain, sketch};
pub(crate) use model::{
    Armies, Army, Becomes, Blocked, Board, Bonus, Choice, Continuation, Criterion, Diagonal,
    Direction, Directions, Duty, Ending, Goal, Hops, Hurdles, Kind, KindNames, KindSet, Landing,
    Line, MAX_STACKED_PIECES, Manner, MaterialWin, MenInHand, Moving, Notation, Origin, Pattern,
    Permission, PieceRules, Pieces, PrisonerRule, Quota, Range, Reach, Removal, Reversal, RuleTest,
    Rules, RulesOfPlay, SquareNames, Stride, Stroke, Taken, Takes, TestStep, Timing, Track,
    Turning, Unchanged, Verdict, Zone,
};
pub use model::{Material, Piece, Side, Square};
pub use read::Files;
pub(crate) use read::{RuleFile, bundled, extends_line, parents};
pub(crate) use vocabulary::{Block, Key, Part, Resolved, TEST_BLOCK};
