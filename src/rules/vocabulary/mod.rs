//! The vocabulary ties each setting of the language to the model: its name, its help, and how its
//! value is read and written.

mod fingerprint;
mod key;
#[cfg(test)]
mod manual;
mod origins;
mod other_words;
mod readers;
mod resolved;
mod settings;
mod values;

pub(super) use key::block_names;
pub(crate) use key::{Block, Key, Part, TEST_BLOCK};
pub(super) use origins::Origins;
pub(super) use other_words::{beyond_the_language, synonym};
pub(crate) use resolved::Resolved;
pub(super) use settings::{SETTINGS, Setting};
pub(super) use values::{Usage, Values};
