//! Portable Draughts Notation: read as files really are, and written as PDN 3.0.

mod game_type;
mod guess;
mod identity;
mod interpret;
mod lexer;
mod line;
mod notices;
mod parser;
mod reader;
mod record;
mod replay;
mod score;
mod stored;
mod tag;
mod tags;
mod walk;
mod writer;

pub(crate) use reader::{ReadOptions, Reader};
pub(crate) use record::{Item, Record};
pub(crate) use replay::{Replayed, Replayer};
pub(crate) use stored::{Bookmark, StoredGames};
pub(crate) use writer::Writer;
