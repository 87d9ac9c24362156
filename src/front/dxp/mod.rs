//! Speaks DXP, the DamExchange protocol: as the initiator, who asks for games, and as the follower.

mod connection;
mod follower;
mod initiator;
pub(crate) mod message;

pub(super) use connection::Connection;
pub(super) use follower::{Followed, Follower};
pub(super) use initiator::{DxpEngine, Whereabouts};

use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, quote},
};

pub(super) const USUAL_PORT: u16 = 27531;
const NAME: &str = concat!("Draughtsman ", env!("CARGO_PKG_VERSION"));
/// A square's number has two digits.
const MAX_SQUARES: usize = 99;

/// Refuses rules whose positions or moves the protocol cannot write.
pub(super) fn check(variant: &Variant) -> Result<()> {
    let squares = variant.numbering().squares().len();
    let error = if variant.rules_of_play().has_stacks() {
        "`prisoners stacked`, and DXP's positions cannot hold stacks".to_owned()
    } else if variant.rules_of_play().has_hand() {
        "a `hand`, and DXP's positions and moves cannot hold men in hand".to_owned()
    } else if !variant.rules_of_play().kinds.named().is_empty() {
        "a `piece` block, and DXP's positions hold only men and kings".to_owned()
    } else if variant.rules_of_play().has_removals() {
        "the huff or a `bonus`, and DXP's moves remove only the pieces that they jump".to_owned()
    } else if squares > MAX_SQUARES {
        format!("{squares} squares, and DXP's moves can name only {MAX_SQUARES}")
    } else {
        return Ok(());
    };
    let message = format!("{} has {error}", quote(variant.name()));
    Err(Diagnostic::error(Code::Unsupported, message).into())
}

/// Says whether a game of `plies` plies has had the `moves` that were asked for, of which 0 is no
/// limit. Programs differ on whether both sides must have made them.
fn is_at_move_limit(plies: usize, moves: u16) -> bool {
    moves > 0 && plies + 1 >= 2 * usize::from(moves)
}
