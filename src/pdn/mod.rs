//! Portable Draughts Notation: read as files really are, and written as PDN 3.0.

mod identity;
mod lexer;
mod parser;
mod reader;
mod record;
mod replay;
mod tag;
mod walk;
mod writer;

pub(crate) use identity::{Catalogue, RULES_TAG};
pub(crate) use reader::Reader;
pub(crate) use record::{Item, Record};
pub(crate) use replay::{Replayed, Replayer};
pub(crate) use writer::Writer;
