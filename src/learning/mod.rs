//! Plays many games at once for learning agents, with moves as numbered actions and positions as
//! planes of numbers.
//!
//! ```
//! use draughtsman::learning::{Batch, Buffers, Options};
//! use draughtsman::{Progress, Variant};
//!
//! let mut options = Options::default();
//! options.size = 16;
//! let progress = Progress::new();
//! let mut batch = Batch::new(&[Variant::bundled("english")?.start()], options, &progress)?;
//! assert_eq!((batch.shape(), batch.action_count()), ([8, 8, 9], 1024));
//!
//! let (mut observations, mut masks) = (vec![0; 16 * 8 * 8 * 9], vec![0; 16 * 1024]);
//! let mut turns = vec![0; 16];
//! for _ in 0..10 {
//!     let actions = batch.sample();
//!     let buffers = Buffers { observations: &mut observations, masks: &mut masks, turns: &mut turns };
//!     let results = batch.step(&actions, buffers, &progress)?;
//!     assert!(!results[0].has_ended());
//! }
//! # Ok::<(), draughtsman::Error>(())
//! ```
//!
//! An action is `from * squares + to`, where `from` and `to` are indexes into
//! [`Variant::squares`](crate::Variant::squares), and `squares` is its length. If several captures
//! share both squares, the same side acts again wherever their routes part. It then gives the square
//! that it has reached and the next landing, or that square twice to stop there. If one landing can
//! take different pieces, as by approach or by withdrawal, it then gives the landing and the first
//! piece to take. A man is placed by giving its square twice. Where moves differ only in a huff or a bonus,
//! the side acts once more: it gives that piece's square twice, or for no huff the move's own two squares.
//!
//! An observation is indexed by row, column and plane, with a1 first for both sides.
//!
//! | plane | holds |
//! | --- | --- |
//! | 0 to 3 | the observer's men and kings, then the other side's |
//! | 4 | 1 everywhere if the observer is Black |
//! | 5 to 7 | while a side chooses among routes: the move's first square, its last, and the pieces jumped |
//! | 8 | on a king's square, its moves in a row, if `streak` limits them |
//! | 9 on | with stacks, four planes like the first four for each depth under the top |
//! | 9 and 10 | with a hand, the observer's men in hand everywhere, and then the other side's |
//! | the next ones | for each named kind, the observer's pieces and then the other side's |
//! | the next one | under the huff, the offenders |
//! | the last four | the [draw counts](Options::draw_counts), if they are asked for |

mod actions;
mod batch;
mod coding;
mod fork;
mod games;
mod opponent;
mod options;
mod planes;
mod slot;

pub use batch::{Batch, Snapshot};
pub use coding::Buffers;
pub use opponent::Opponent;
pub use options::Options;
pub use slot::StepResult;
