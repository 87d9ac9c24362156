//! Reads the options that say how `show --svg` draws its picture.

use clap::Args;

use crate::{
    Position,
    diagnostics::Result,
    render::{Arrow, SvgOptions},
};

const LONGEST_CAPTION: usize = 500;

#[derive(Args)]
#[command(next_help_heading = "The picture")]
pub(super) struct PictureOptions {
    /// Say under the board which side is to move
    #[arg(long, requires = "svg")]
    to_move: bool,
    /// Draw an arrow for a legal move, or through any squares, such as c3-d4; it may be repeated
    #[arg(long, value_name = "MOVE", requires = "svg")]
    arrow: Vec<String>,
    /// Put this text under the board
    #[arg(long, value_name = "TEXT", requires = "svg", value_parser = caption)]
    caption: Option<String>,
}

impl PictureOptions {
    pub fn for_position(&self, position: &Position) -> Result<SvgOptions> {
        let words = self.arrow.iter().flat_map(|it| it.split([' ', ',']));
        let arrows = words
            .filter(|it| !it.is_empty())
            .map(|it| arrow(position, it));
        Ok(SvgOptions {
            shows_side_to_move: self.to_move,
            arrows: arrows.collect::<Result<_>>()?,
            caption: self.caption.clone(),
            ..SvgOptions::default()
        })
    }
}

fn arrow(position: &Position, text: &str) -> Result<Arrow> {
    if let Ok(legal) = position.parse_move(text) {
        return Ok(Arrow::of(&position.route(&legal)?));
    }
    let names = text.split(['-', 'x', ':']);
    let squares = names.map(|name| position.variant().parse_square(name));
    Ok(Arrow::through(squares.collect::<Result<Vec<_>>>()?))
}

fn caption(text: &str) -> Result<String, String> {
    match text.chars().count() {
        ..=LONGEST_CAPTION => Ok(text.to_owned()),
        _ => Err(format!("write at most {LONGEST_CAPTION} characters")),
    }
}
