//! Builds the small pieces of English that messages share.

use std::fmt::Display;

const MAX_QUOTED_CHARS: usize = 60;

/// Replaces everything in users' text that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\t' | '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    text.chars().map(shown).collect()
}

/// Makes each line of `text` printable, and keeps the line ends.
pub(crate) fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(line) + "\n").collect()
}

/// Puts users' text in backticks, clipped to fit in a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// Gives `text` with a capital for its first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// Joins items as `a, b or c`.
pub(crate) fn or_list(items: impl IntoIterator<Item = impl Display>) -> String {
    list(
        items.into_iter().map(|item| item.to_string()).collect(),
        "or",
    )
}

/// Joins items as `a, b and c`.
pub(crate) fn and_list(items: impl IntoIterator<Item = impl Display>) -> String {
    list(
        items.into_iter().map(|item| item.to_string()).collect(),
        "and",
    )
}

fn list(items: Vec<String>, last_joint: &str) -> String {
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {last_joint} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// Writes a whole number with its noun: `1 king`, `2 men`, `1,000 plies`.
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    let digits = grouped(number);
    match (digits.as_str(), noun) {
        ("1", _) => format!("1 {noun}"),
        (_, "leaf") => format!("{digits} leaves"),
        (_, "man") => format!("{digits} men"),
        (_, "ply") => format!("{digits} plies"),
        (_, "loss") => format!("{digits} losses"),
        _ => format!("{digits} {noun}s"),
    }
}

/// Groups a number's digits, as in `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for index in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(index, ',');
    }
    digits
}

/// Returns the candidate that `typed` was most likely meant to be, if any is close.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    ranked_by_likeness(typed, candidates).first().copied()
}

/// Lists the candidates that are close to `typed`, nearest first: typos, then words cut short or
/// run on.
pub(crate) fn ranked_by_likeness<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Vec<&'a str> {
    rank(typed, &mut candidates.into_iter())
}

fn rank<'a>(typed: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Vec<&'a str> {
    let typed: String = typed
        .chars()
        .take(MAX_QUOTED_CHARS)
        .flat_map(char::to_lowercase)
        .collect();
    let mut close: Vec<(bool, usize, &str)> = Vec::new();
    for candidate in candidates {
        let distance = strsim::damerau_levenshtein(&typed, candidate);
        let is_typo = distance <= typed.len().max(candidate.len()) / 3;
        let overlaps = typed.len().min(candidate.len()) >= 3
            && (candidate.contains(&typed) || typed.contains(candidate));
        if is_typo || overlaps {
            let index = close.partition_point(|it| (it.0, it.1) <= (!is_typo, distance));
            close.insert(index, (!is_typo, distance, candidate));
        }
    }
    close.into_iter().map(|(.., candidate)| candidate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_234_567].map(grouped),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
    }

    #[test]
    fn a_noun_agrees_with_its_number() {
        assert_eq!(count(0, "king"), "0 kings");
        assert_eq!(count(1, "leaf"), "1 leaf");
        assert_eq!(
            count(1_u128 << 64, "leaf"),
            "18,446,744,073,709,551,616 leaves"
        );
    }

    #[test]
    fn only_close_words_are_suggested() {
        let words = ["mirrored", "plain", "checkered"];
        assert_eq!(nearest("MIRORED", words), Some("mirrored"));
        assert_eq!(nearest("check", words), Some("checkered"));
        assert_eq!(nearest("hexagonal", words), None);
    }
}
