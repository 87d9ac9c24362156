//! Source files, their decoding, and the diagnostics that point into them.

mod code;
mod decode;
mod diagnostic;
mod encoding;
mod error;
mod lines;
mod render;
mod source;
mod wording;

pub use code::Code;
pub(crate) use decode::{Decoded, looks_binary, read_file, read_rule_bytes, unreadable};
pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{Report, Severity};
pub(crate) use encoding::{encode, guess_encoding, line_end_of, utf16_of};
pub use error::Error;
pub(crate) use error::Result;
pub(crate) use lines::Lines;
pub use source::Location;
pub(crate) use source::{Place, Source};
pub(crate) use wording::{
    and_list, count, grouped, nearest, or_list, printable, printable_lines, quote, ranked_by_likeness,
};
