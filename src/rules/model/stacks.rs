//! Limits the number of pieces in a game with stacks.

use super::RulesOfPlay;

/// A game with stacks has at most this many pieces. Every piece but one may lie under a top, and
/// those are kept as the bits of a word. No setup has more, since no board for stacks has more
/// squares.
pub(crate) const MAX_STACKED_PIECES: usize = 64;

impl RulesOfPlay {
    /// Fails if a game with stacks has too many pieces. The error is a clause for a message.
    pub fn refuse_past_stack_limit(&self, pieces: usize) -> Result<(), String> {
        if self.has_stacks() && pieces > MAX_STACKED_PIECES {
            return Err(format!(
                "{pieces} pieces are past the limit of {MAX_STACKED_PIECES} for stacks"
            ));
        }
        Ok(())
    }
}
