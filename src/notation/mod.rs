//! Reading squares, moves and FEN.

mod fen;
mod line;
mod move_text;
mod square;

pub(crate) use fen::MAX_FEN_BYTES;
pub(crate) use line::{move_words, numbered_line};
pub(crate) use move_text::{Misfit, MoveText, list_of_moves, plain_letter};
