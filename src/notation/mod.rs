//! Reads and writes squares, moves and FEN as text. It knows the board, and nothing of what is
//! legal.

mod fen;
mod move_number;
mod move_text;
mod numbering;

pub(crate) use fen::{Fen, MAX_FEN_BYTES};
pub(crate) use move_number::MoveNumber;
pub(crate) use move_text::{MoveText, StepMark, after_crown_mark, move_words, plain_letter};
pub(crate) use numbering::Numbering;
