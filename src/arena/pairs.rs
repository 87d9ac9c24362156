//! Splits a player's text into its `key=value` pairs.

const QUOTES: [char; 2] = ['"', '\''];
const COMMANDS: &[&str] = &["hub", "dxp"];
const PATHS: &[&str] = &["dir", "weights"];
/// This prefix goes before the name of one of a Hub engine's own parameters.
pub(super) const PARAMETER: &str = "param.";
const WORDS: &[&str] = &["chat", "name"];

/// Splits `text` at its commas. A command, a path or words may hold a comma, which ends them only
/// if a word and `=` follow it, and it is not in quotes.
pub(super) fn split(text: &str) -> Vec<(&str, String)> {
    let mut pairs: Vec<(&str, String)> = Vec::new();
    for piece in text.split(',') {
        let (key, value) = piece.split_once('=').unwrap_or((piece, ""));
        let is_pair = piece.contains('=') && is_key(key.trim());
        match pairs.last_mut() {
            Some((last, text)) if is_in_quotes(last, text) || (is_free_text(last) && !is_pair) => {
                *text = format!("{text},{piece}");
            }
            Some(_) if piece.trim().is_empty() => {}
            _ => pairs.push((key.trim(), value.to_owned())),
        }
    }
    pairs
}

/// Strips the quotes from a path, which needs none but may have them.
pub(super) fn unquoted(path: &str) -> &str {
    let inside = |quote| path.strip_prefix(quote)?.strip_suffix(quote);
    QUOTES.into_iter().find_map(inside).unwrap_or(path)
}

fn is_key(text: &str) -> bool {
    text.starts_with(PARAMETER) || text.chars().all(char::is_alphabetic)
}

fn is_free_text(key: &str) -> bool {
    key.starts_with(PARAMETER) || [COMMANDS, PATHS, WORDS].iter().any(|it| it.contains(&key))
}

/// Says whether `value` so far has a quote that is still open. Elsewhere a quote may be an
/// apostrophe.
fn is_in_quotes(key: &str, value: &str) -> bool {
    let has_quotes =
        COMMANDS.contains(&key) || (PATHS.contains(&key) && value.trim_start().starts_with(QUOTES));
    let open_after = |open: Option<char>, letter: char| match open {
        None if QUOTES.contains(&letter) => Some(letter),
        _ => open.filter(|&quote| quote != letter),
    };
    has_quotes && value.chars().fold(None, open_after).is_some()
}

#[test]
fn commas_and_backslashes_stay_in_paths_and_commands() {
    let pairs = |text| -> Vec<String> {
        let written = |(key, value): (&str, String)| format!("{key}: {}", unquoted(&value));
        split(text).into_iter().map(written).collect()
    };
    assert_eq!(
        pairs(r"hub=scan.exe hub,dir=C:\Program Files\Scan, O'Brien's\,time=1,"),
        [
            "hub: scan.exe hub",
            r"dir: C:\Program Files\Scan, O'Brien's\",
            "time: 1"
        ]
    );
    assert_eq!(
        pairs(r#"name=O'Brien,hub=run -o 'a=1,b=2',dir="D:\x,y=z\",depth=2"#),
        [
            "name: O'Brien",
            "hub: run -o 'a=1,b=2'",
            r"dir: D:\x,y=z\",
            "depth: 2"
        ]
    );
}
