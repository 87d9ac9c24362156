//! Names the bundled variants that are played when nobody asks for another.

/// International draughts is the usual game of PDN sites.
pub(crate) const STANDARD: &str = "international";

/// The FMJD's rules are the usual game of Hub and DXP. No program there draws after 25 moves in
/// which men have moved.
pub(crate) const ENGINE_STANDARD: &str = "international-fmjd";
