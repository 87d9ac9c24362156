//! The vocabulary ties each setting of the language to the model: its name, its help, and how its
//! value is read and written.

mod holes;
mod key;
#[cfg(test)]
mod manual;
mod material_text;
mod origins;
mod other_words;
mod resolved;
mod settings;
mod values;

pub(crate) use key::{Block, Key, Part};
pub(crate) use origins::Origins;
pub(super) use other_words::{beyond_the_language, synonym};
pub(crate) use resolved::{Labels, Notation, Resolved, Rules};
pub(super) use settings::{SETTINGS, Setting};
pub(super) use values::{Usage, Values};
