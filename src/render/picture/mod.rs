//! Draws a position as an SVG picture.

mod board;
mod marks;
mod palette;
mod pieces;
mod strips;

pub use marks::Arrow;
use palette::Palette;

use super::{
    figure::{Figure, Point, Style},
    markup::escape,
};
use crate::{Piece, Position, Side, Square};

const CELL: i32 = 48;

/// A pixel is measured from the left and from the top.
type Pixel = (i32, i32);

/// These options say how a board is drawn as a picture. The default has White at the bottom, in
/// colour, and nothing added.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SvgOptions {
    /// This side sits at the bottom.
    pub bottom: Side,
    /// With this, a line under the board says which side is to move.
    pub shows_side_to_move: bool,
    /// These are drawn on the board. One that leaves the playing squares is left out.
    pub arrows: Vec<Arrow>,
    /// This text goes under the board.
    pub caption: Option<String>,
    /// With this, the picture suits a printer that has no colours.
    pub is_black_and_white: bool,
    /// Each of these squares has a dot.
    pub(crate) dots: Vec<Square>,
    pub(crate) purpose: Purpose,
}

/// A purpose is what a picture is for, which decides its lettering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    #[default]
    Screen,
    /// It is printed at a third of a page's width, so its numbers are larger.
    Diagram,
    /// It is printed very small, so it has large labels and no numbers.
    Thumbnail,
    /// It is played on, so it has no tray for the men in hand.
    Playing,
}

/// Draws `position` as an SVG picture, with White at the bottom.
pub fn svg(position: &Position) -> String {
    svg_with(position, &SvgOptions::default())
}

/// Draws `position` as an SVG picture, as `options` say.
///
/// ```
/// use draughtsman::render::{Arrow, SvgOptions, svg_with};
/// use draughtsman::{Side, Variant};
///
/// let start = Variant::bundled("english")?.start();
/// let mut options = SvgOptions::default();
/// (options.bottom, options.shows_side_to_move) = (Side::Black, true);
/// options.arrows.push(Arrow::of(&start.route(&start.parse_move("11-15")?)?));
/// assert!(svg_with(&start, &options).contains("Black to move"));
/// # Ok::<(), draughtsman::Error>(())
/// ```
pub fn svg_with(position: &Position, options: &SvgOptions) -> String {
    let picture = Picture::new(position, options);
    let (width, board_height) = picture.size();
    let (strips, height) = picture.draw_strips(board_height);
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">"#
        ),
        format!("<title>{}</title>", escape(position.variant().title())),
        format!("<desc>{}</desc>", position.written_fen()),
        format!(
            r#"<rect width="{width}" height="{height}" rx="8" fill="{}"/>"#,
            picture.palette.frame
        ),
    ];
    parts.extend(picture.draw_board());
    parts.extend(picture.draw_shafts());
    parts.extend(picture.draw_pieces());
    parts.extend(picture.draw_marks());
    parts.extend(strips);
    parts.join("\n") + "\n</svg>\n"
}

/// Draws one piece by itself, as for the key to a diagram.
pub(crate) fn piece_svg(position: &Position, piece: Piece, is_black_and_white: bool) -> String {
    let options = SvgOptions {
        is_black_and_white,
        ..SvgOptions::default()
    };
    let drawn = Picture::new(position, &options).draw_piece(piece, (0, 0));
    format!(
        r#"<svg viewBox="-23 -23 46 46" aria-hidden="true" font-family="sans-serif">{drawn}</svg>"#
    )
}

/// A picture is a position, with where and how its parts are drawn.
struct Picture<'a> {
    position: &'a Position,
    options: &'a SvgOptions,
    figure: Figure,
    palette: &'static Palette,
    margin: i32,
}

impl<'a> Picture<'a> {
    fn new(position: &'a Position, options: &'a SvgOptions) -> Self {
        let mut figure = Figure::new(position.variant().rules_of_play());
        if options.bottom == Side::Black {
            figure.turn_round();
        }
        Self {
            position,
            options,
            margin: if figure.has_squares() {
                CELL / 2
            } else {
                CELL / 8
            },
            figure,
            palette: match options.is_black_and_white {
                true => &palette::BLACK_AND_WHITE,
                false => &palette::COLOUR,
            },
        }
    }

    /// Gives the width and the height of the board with its frame.
    fn size(&self) -> Pixel {
        let (right, bottom) = self.pixel(self.figure.size);
        (right + self.margin, bottom + self.margin)
    }

    fn pixel(&self, point: Point) -> Pixel {
        let [x, y] = point.map(|it| self.margin + (it * CELL as f32).round() as i32);
        (x, y)
    }

    /// Gives the centre of a square, which must be playable.
    fn centre(&self, square: Square) -> Pixel {
        self.pixel(self.figure.centres[&square.to_string()])
    }

    fn has_points(&self) -> bool {
        self.figure.style == Style::Points
    }
}
