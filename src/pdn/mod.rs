//! Reads Portable Draughts Notation, with the quirks of real files, and writes it as PDN 3.0.
//!
//! ```
//! use draughtsman::pdn::{self, Reader};
//!
//! let file = r#"[White "Ann"] [GameType "20"] 1. 32-28 19-23 2. 28x19 14x23 *"#;
//! for record in Reader::new(file.as_bytes())? {
//!     let record = record?;
//!     assert_eq!(record.tag("White"), Some("Ann"));
//!
//!     let replay = record.replay();
//!     assert!(replay.error().is_none());
//!     let game = replay.game().expect("the GameType names a variant");
//!     assert_eq!(game.routes()?.len(), 4);
//!
//!     let text = pdn::write(game, &[("Event", "A first try")])?;
//!     assert!(text.ends_with("1. 32-28 19-23 2. 28x19 14x23 *\n"));
//! }
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod annotations;
mod batches;
mod cleaning;
mod game_type;
mod guess;
mod identity;
mod interpret;
mod lexer;
mod likelihood;
mod line;
mod names;
mod notes;
mod notices;
mod parser;
mod reader;
mod record;
mod replay;
mod result;
mod rewrite;
mod stored;
mod tag;
mod tags;
mod variations;
mod walk;
mod writer;

pub use annotations::Annotations;
pub(crate) use lexer::MoveForms;
pub(crate) use names::{STANDARD, is_standard_name, variant_named};
pub(crate) use notes::Note;
pub(crate) use reader::ReadOptions;
pub use reader::Reader;
pub(crate) use record::Item;
pub use record::Record;
pub use replay::Replay;
pub(crate) use replay::Replayer;
pub(crate) use result::verdict_of;
pub(crate) use stored::{Bookmark, StoredGames};
pub(crate) use tag::says_something;
pub(crate) use variations::{Variation, variations};
pub(crate) use writer::Writer;
pub use writer::{result, write};
