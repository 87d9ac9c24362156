//! Converts between bytes and the UTF-16 units that editors count in.

/// Converts an offset in UTF-16 units to bytes. One past the end, or inside a character, moves to
/// the next boundary.
pub(crate) fn byte_offset(text: &str, units: usize) -> usize {
    let mut passed = 0;
    for (offset, letter) in text.char_indices() {
        if passed >= units {
            return offset;
        }
        passed += letter.len_utf16();
    }
    text.len()
}

/// Converts an offset in bytes to UTF-16 units.
pub(crate) fn utf16_offset(text: &str, bytes: usize) -> usize {
    text[..bytes].encode_utf16().count()
}
