//! A square's name or number.

use crate::{Square, Variant, text::quote};

impl Variant {
    /// Reads `c3` or `22`, in lower case. The fault is a clause that names the square.
    pub(crate) fn read_square(&self, text: &str) -> Result<Square, String> {
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            let squares = self.numbering().squares().len();
            let square = text.parse().ok().and_then(|number| self.numbering().square(number));
            return square.ok_or_else(|| format!("square {} is off the board, which has 1 to {squares}", quote(text)));
        }
        let board = self.play().board;
        match Square::from_name(text) {
            None => Err(format!("{} is not a square", quote(text))),
            Some(square) if !board.contains(square) => {
                Err(format!("{square} is off the {} x {} board", board.width, board.height))
            }
            Some(square) if !board.is_playable(square) => Err(format!("{square} is not a playable square")),
            Some(square) => Ok(square),
        }
    }
}
