//! Draws boards, score graphs and the chart of an exploration, as text and as SVG.
//!
//! ```
//! use draughtsman::{Side, Variant, render};
//!
//! let start = Variant::bundled("english")?.start();
//! let mut options = render::TextOptions::default();
//! options.bottom = Side::Black;
//! assert_ne!(render::text_with(&start, &options), render::text(&start));
//! assert!(render::svg(&start).starts_with("<svg"));
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod curve;
mod diagram;
pub(crate) mod figure;
pub(crate) mod graph;
mod line;
mod markup;
mod outline;
mod paper;
mod picture;
mod scatter;
mod sheet;
mod soundness;

pub(crate) use diagram::Diagram;
pub use graph::{score_graph_text, score_graphs_svg};
pub(crate) use line::{numbered_line, numbered_line_after};
pub(crate) use markup::escape;
pub(crate) use outline::outline;
pub use picture::{Arrow, SvgOptions, svg, svg_with};
pub(crate) use picture::{Purpose, piece_svg};
pub use scatter::{exploration_svg, exploration_text};
pub(crate) use sheet::Sheet;
pub(crate) use soundness::{findings_of, verdict_on};

use crate::{Position, Route, Side};

/// These options say how a board is drawn in text.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TextOptions<'a> {
    /// This side sits at the bottom. The default is White.
    pub bottom: Side,
    /// The squares of this move, which led to the position, are marked.
    pub last_move: Option<&'a Route>,
    /// With colour, the board has ANSI escapes and Unicode pieces. The default is plain ASCII.
    pub has_colour: bool,
}

impl Default for TextOptions<'_> {
    fn default() -> Self {
        Self {
            bottom: Side::White,
            last_move: None,
            has_colour: false,
        }
    }
}

/// Draws `position` in plain text, with White at the bottom.
pub fn text(position: &Position) -> String {
    text_with(position, &TextOptions::default())
}

/// Draws `position` in text, as `options` say.
pub fn text_with(position: &Position, options: &TextOptions) -> String {
    Diagram {
        position,
        last_move: options.last_move,
        bottom: options.bottom,
        has_colour: options.has_colour,
    }
    .draw()
}
