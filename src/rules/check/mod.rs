//! Checks rules as a whole, for errors that no single line shows and for warnings.

mod conflicts;
mod kinds;
mod stacks;
mod validate;
mod warnings;

pub(super) use validate::validate;
pub(crate) use warnings::warnings;
