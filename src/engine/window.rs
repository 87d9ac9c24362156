//! Defines the window of an alpha-beta search.

/// A window is the scores that matter at a node: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// Makes a null window, which only asks whether a score is above `alpha`.
    #[inline(always)]
    pub fn null(alpha: i32) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    /// Gives the same window as the opponent sees it.
    #[inline(always)]
    pub fn negated(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }
}
