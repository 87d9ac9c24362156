//! Prints a line of play.

use super::{
    columns::paragraph,
    console::{Console, Status},
};
use crate::{Game, render::numbered_line};

pub(super) fn write_line(console: &mut Console, line: &Game, cut: Option<String>) -> Status {
    let moves = numbered_line(&line.start(), &line.routes()?);
    for text in [moves]
        .into_iter()
        .chain(cut)
        .filter(|text| !text.is_empty())
    {
        writeln!(console, "  {}", paragraph(&text, 2))?;
    }
    Ok(())
}
