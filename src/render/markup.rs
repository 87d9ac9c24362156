//! Keeps users' text as text, in SVG and in HTML.

use crate::diagnostics::printable;

/// Escapes text that is to stand between tags.
pub(crate) fn escape(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
