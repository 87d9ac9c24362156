//! Cuts the bytes from another program into messages, and reads them as text.

use std::io::{BufRead, Read};

/// A longer message is cut to this.
const MAX_MESSAGE_BYTES: u64 = 1 << 16;
const MAX_LONG_LINE_BYTES: u64 = 1 << 22;

/// A framing says what ends a message.
#[derive(Clone, Copy)]
pub(in crate::front) enum Framing {
    Lines,
    /// A line may hold a position for each of hundreds of moves.
    LongLines,
    /// A NUL ends it, after fields whose widths are in bytes.
    Fields,
}

impl Framing {
    pub(super) fn end(self) -> u8 {
        match self {
            Self::Lines | Self::LongLines => b'\n',
            Self::Fields => 0,
        }
    }

    /// Reads one message, or gives `None` once the input has closed.
    pub(super) fn next_message(self, input: &mut impl BufRead) -> Option<String> {
        let mut bytes = Vec::new();
        let mut limited = input.take(match self {
            Self::LongLines => MAX_LONG_LINE_BYTES,
            _ => MAX_MESSAGE_BYTES,
        });
        limited
            .read_until(self.end(), &mut bytes)
            .ok()
            .filter(|&length| length > 0)?;
        if bytes.pop_if(|last| *last == self.end()).is_none() {
            input.skip_until(self.end()).ok()?;
        }
        Some(match (self, str::from_utf8(&bytes)) {
            (Self::Lines | Self::LongLines, Ok(text)) => text.trim_end().to_owned(),
            // One letter for each byte loses none, and keeps the fields of fixed width in place.
            _ => bytes.into_iter().map(char::from).collect(),
        })
    }
}
