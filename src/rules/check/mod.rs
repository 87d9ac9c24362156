//! Checks rules as a whole, for errors that no single line shows and for warnings.

mod stacks;
mod validate;
mod warnings;

pub(crate) use stacks::MAX_STACKED_PIECES;
pub(super) use validate::validate;
pub(crate) use warnings::warnings;
