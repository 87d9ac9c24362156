//! Source files, their decoding, and the diagnostics that point into them.

mod code;
mod decode;
mod diagnostic;
mod error;
#[cfg(feature = "cli")]
mod lines;
mod render;
mod source;
mod wording;

pub(crate) use code::Code;
pub(crate) use decode::{looks_binary, read_file, unreadable, utf16_without_mark};
pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{Report, Severity};
pub use error::Error;
pub(crate) use error::Result;
#[cfg(feature = "cli")]
pub(crate) use lines::{LEGACY_ENCODINGS, Lines};
pub(crate) use source::{Place, Source};
pub(crate) use wording::{and_list, count, grouped, nearest, or_list, printable, quote, ranked_by_likeness};
