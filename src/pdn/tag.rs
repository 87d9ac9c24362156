//! Reads and writes a tag: `[Name "value"]`.
//!
//! A backslash is an escape only in a run that ends at a quote. Paths that other programs wrote
//! therefore stay as they are, and every value still reads back the same.

/// Reads the tag at the start of `text`, and gives its name, its value and its length.
pub(super) fn read(text: &str) -> Option<(&str, String, usize)> {
    let (name, rest) = split_name(text)?;
    let start = text.len() - rest.len();
    let quoted = rest.strip_prefix(['"', '“']);
    if let Some((value, after)) = quoted.and_then(read_quoted) {
        return Some((name, value, text.len() - after.len()));
    }
    // With a quote missing, the value runs to the bracket, or to the line's end.
    let end = match quoted {
        Some(_) => rest.find('\n').unwrap_or(rest.len()),
        None => rest.find([']', '\n']).map_or(rest.len(), |end| {
            end + usize::from(rest[end..].starts_with(']'))
        }),
    };
    let value = rest[..end]
        .trim_end()
        .trim_end_matches(']')
        .trim()
        .trim_matches(['"', '“', '”']);
    Some((name, value.to_owned(), start + end))
}

/// Says whether `text` starts with a name and a quote, as prose in brackets does not.
pub(super) fn is_certain(text: &str) -> bool {
    split_name(text).is_some_and(|(_, rest)| rest.starts_with(['"', '“']))
}

/// Says whether a value is more than one of the signs that stand in for what is not known.
pub(crate) fn says_something(value: &str) -> bool {
    !matches!(value.trim(), "" | "?" | "-")
}

/// Gives the offset of the first line of `text`, other than its first, that starts with a tag.
pub(super) fn next_line_of_tags(text: &str) -> Option<usize> {
    text.match_indices("\n[")
        .map(|(index, _)| index + 1)
        .find(|&index| is_certain(&text[index..]))
}

/// Splits a tag's name from what follows it. PDN's names are letters, digits and `_`. Others, as in
/// `Time-Control` or `White Elo`, are kept as they are.
fn split_name(text: &str) -> Option<(&str, &str)> {
    const MAX_SPACED_NAME_BYTES: usize = 40;
    let text = text.strip_prefix('[')?.trim_start_matches(is_blank);
    let is_part =
        |letter: char| !letter.is_whitespace() && !letter.is_control() && !"\"“[]".contains(letter);
    let word = text.find(|letter| !is_part(letter)).unwrap_or(text.len());
    let start = &text[..text.floor_char_boundary(MAX_SPACED_NAME_BYTES)];
    let words = start.find(|letter| !is_part(letter) && letter != ' ');
    let words = words.filter(|&end| {
        end > word + 1
            && text[end..]
                .strip_prefix('"')
                .and_then(read_quoted)
                .is_some()
    });
    let (name, rest) = text.split_at(words.unwrap_or(word));
    let name = name.trim_end_matches([' ', ':', '=']);
    name.starts_with(char::is_alphabetic)
        .then(|| (name, rest.trim_start_matches(is_blank)))
}

fn is_blank(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\u{a0}')
}

/// Reads a quoted value, and gives it with what follows its bracket. Only a quote before a bracket
/// closes it, so others need no escape.
fn read_quoted(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    for (index, letter) in text
        .char_indices()
        .take_while(|&(_, letter)| letter != '\n')
    {
        let after = || {
            text[index + letter.len_utf8()..]
                .trim_start_matches(is_blank)
                .strip_prefix(']')
        };
        if letter == '"' {
            let backslashes = value.len() - value.trim_end_matches('\\').len();
            value.truncate(value.len() - backslashes.div_ceil(2));
            if let Some(after) = after().filter(|_| backslashes.is_multiple_of(2)) {
                return Some((value, after));
            }
        }
        value.push(letter);
    }
    None
}

pub(super) fn write(name: &str, value: &str) -> String {
    let doubled = |part: &str| part.to_owned() + &part[part.trim_end_matches('\\').len()..];
    let parts: Vec<String> = value
        .replace(char::is_control, " ")
        .split('"')
        .map(doubled)
        .collect();
    let (first, rest) = name.split_at(name.ceil_char_boundary(1));
    format!(
        "[{}{rest} \"{}\"]",
        first.to_ascii_uppercase(),
        parts.join("\\\"")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_value_reads_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let value: String = (0..random.usize(..8))
                .map(|_| ['\\', '"', ']', '[', ' ', 'é', '”'][random.usize(..7)])
                .collect();
            let written = write("Name", &value);
            assert_eq!(
                read(&format!("{written} [Next \"\"]")),
                Some(("Name", value, written.len())),
                "{written}"
            );
        }
    }

    #[test]
    fn odd_names_are_kept() {
        for text in [
            "[Time-Control \"5\"]",
            "[White Elo \"2100\"]",
            "[Белые \"Иванов\"]",
            "[A.b \"\"]",
        ] {
            let (name, value, _) = read(text).unwrap();
            assert_eq!(write(name, &value), text);
        }
    }

    #[test]
    fn careless_values_are_read() {
        let careless = [
            ("[Round 17]", "17"),
            ("[Round \"1.1]", "1.1"),
            (r#"[Dir "C:\a\"]"#, r"C:\a\"),
            (r#"[W "A "B" C"]"#, "A \"B\" C"),
        ];
        for (text, value) in careless {
            assert_eq!(
                read(text).map(|(_, value, length)| (value, length)),
                Some((value.to_owned(), text.len()))
            );
        }
    }
}
