//! Compiles resolved rules to the move generator's table: shifts, masks, tracks and ranking weights.

mod bits;
mod capture_tracks;
mod compile;
mod fan;
mod flights;
mod layout;
mod ranking;
mod ray;

mod summary;
mod tracks;

pub(crate) use bits::{Bitboard, Bits, Word, unrolled};
pub(crate) use capture_tracks::{CaptureTrack, CaptureTracks, TrackSet};
pub(crate) use compile::{PieceTable, ReachTable, SideTable, Table};
pub(crate) use fan::Fan;
pub(crate) use flights::{Exposed, Flights};
pub(crate) use layout::Layout;
pub(crate) use ranking::{Rank, Ranking};
pub(crate) use ray::{Ray, Shift};
pub(crate) use tracks::{MoveTracks, Tracks, Turns, Ways};

/// Counts the words in a bitboard that holds any board.
pub(crate) const WIDEST: usize = 4;
