//! Builds endgame tablebases into a folder, and reads them there.
//!
//! ```
//! use draughtsman::tablebase::{Options, Plan, Tablebases, Wdl};
//! use draughtsman::{Game, Progress, Variant};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let folder = folder.path();
//! let variant = Variant::bundled("english")?;
//! let mut options = Options::default();
//! options.pieces = 3;
//! Plan::new(&variant, &options)?.build(folder, &Progress::new(), |_| {})?;
//!
//! let prober = Tablebases::open(folder)?.prober(&variant)?;
//! let probe = prober.probe(&Game::new(variant.position("W:WK29,K30:BK1")?))?;
//! assert_eq!(probe.and_then(|it| it.result()), Some(Wdl::Win));
//! assert_eq!(prober.probe(&Game::new(variant.start()))?, None);
//! # Ok::<(), draughtsman::Error>(())
//! ```
//!
//! An *ending* is one set of material. Its values file says who wins each position, with and without the draw
//! rules that count moves. Its distances file says how far each win is from the next move that restarts
//! those counts, which is what a player needs to make progress.
//!
//! [`Engine::with_tablebases`](crate::engine::Engine::with_tablebases) and
//! [`solve_with`](crate::solve::solve_with) put the files to use.

mod builder;
mod cache;
mod codec;
mod ending;
mod file;
mod folder;
mod plan;
mod probe;
mod prober;
mod reader;
mod site;
mod summary;
mod symbols;
mod verifying;
mod writing;

pub use folder::Tablebases;
pub use plan::{Estimate, Job, Options, Plan};
pub(crate) use probe::RankedMove;
pub use probe::{Probe, Wdl};
pub use prober::{ListedPosition, Prober};
pub(crate) use reader::Reader;
pub use site::Report;
pub use summary::Summary;
