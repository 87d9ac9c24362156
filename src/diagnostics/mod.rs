//! Decodes source files, and defines the diagnostics that point into them.

mod code;
mod diagnostic;
mod encoding;
mod error;
mod excerpt;
mod file;
mod lines;
mod render;
mod source;
mod wording;

pub use code::Code;
pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{Report, Severity};
pub(crate) use encoding::{Decoded, decode, encode};
pub use error::Error;
pub(crate) use error::Result;
pub(crate) use file::{
    as_plain_text, looks_binary, read_file, read_rule_bytes, read_within, unreadable,
};
pub(crate) use lines::{Lines, line_end_of};
pub use source::Location;
pub(crate) use source::{Source, Span};
pub(crate) use wording::{
    and_list, capitalised, count, grouped, nearest, or_list, printable, printable_lines, quote,
    ranked_by_likeness,
};
