//! Answers requests for completion and help at a cursor in a rule file. Offsets are in UTF-16
//! units, as editors count.

use serde::{Deserialize, Serialize};

use super::{Request, Workspace};
use crate::{
    Variant,
    diagnostics::{Report, Result, Source},
    rules::{Block, Choice, Key, RuleTest, Verdict},
    syntax::{self, Entry, Token, TokenKind},
};

/// Stands for the word at the cursor, so that the parser says where a word there belongs.
const PROBE: &str = "probe";
const TEST: &str = "test";

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Complete {
    pub rules: String,
    pub offset: usize,
    /// Says whether the user asked for a list, and is not merely typing.
    pub is_explicit: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Completions {
    /// An option replaces the text between `from` and `to`.
    pub from: usize,
    pub to: usize,
    /// Lists all that can go there, or nothing if no list should open.
    pub options: Vec<Completion>,
    /// Says whether that text is the start of a word, by which the editor should narrow the
    /// options.
    pub is_prefix: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Completion {
    pub label: String,
    pub detail: String,
    /// A snippet is inserted instead of the label, with `${}` where the cursor stops.
    pub snippet: Option<String>,
}

impl Request for Complete {
    type Reply = Completions;

    fn answer(self, workspace: &Workspace) -> Result<Completions> {
        workspace.draft(&self.rules)?;
        let (before, after) = self.rules.split_at(byte_offset(&self.rules, self.offset));
        let (before, typed) = before.split_at(before.trim_end_matches(is_word_letter).len());
        let is_number = typed.starts_with(|first: char| first.is_ascii_digit());
        let Some(context) = CursorContext::after(before).filter(|context| !context.is_in_string && !is_number) else {
            return Ok(Completions::default());
        };
        let options = context.options();
        // A finished word needs no list, which would take the Enter that is meant for a new line.
        let is_finished = options
            .iter()
            .any(|option| option.label.eq_ignore_ascii_case(typed));
        let is_wanted = !typed.is_empty() || (context.is_value_due && before.ends_with(' '));
        if !self.is_explicit && (is_finished || !is_wanted) {
            return Ok(Completions::default());
        }
        // What follows a word that is being typed is another word.
        let rest = if self.is_explicit {
            first_word(after)
        } else {
            ""
        };
        let units = |text: &str| text.encode_utf16().count();
        Ok(Completions {
            from: units(before),
            to: units(before) + units(typed) + units(rest),
            is_prefix: rest.is_empty() && !is_finished,
            options,
        })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hover {
    pub rules: String,
    pub offset: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Help {
    /// Gives one line on the word at the cursor, or else on its setting. Code is in backticks.
    pub text: Option<String>,
}

impl Request for Hover {
    type Reply = Help;

    fn answer(self, workspace: &Workspace) -> Result<Help> {
        workspace.draft(&self.rules)?;
        let cursor = byte_offset(&self.rules, self.offset);
        let start = self.rules[..cursor].trim_end_matches(is_word_letter).len();
        let (before, rest) = self.rules.split_at(start);
        let word = first_word(rest);
        Ok(Help {
            text: CursorContext::after(before).and_then(|context| context.help(&word.to_lowercase())),
        })
    }
}

/// Returns the word that `text` starts with, which may be empty.
fn first_word(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(is_word_letter).len()]
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-' || letter == '_'
}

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

/// A cursor context says where in a file a word stands.
struct CursorContext {
    /// The block's name is empty for the top level.
    block: String,
    /// The word is a value of this setting. Without one, it would start a setting.
    setting: Option<String>,
    /// Says whether the line cannot end before the word.
    is_value_due: bool,
    is_in_string: bool,
}

impl CursorContext {
    /// Finds the context of a word after `text`, unless that is in a comment.
    fn after(text: &str) -> Option<Self> {
        let source = Source::new("", &format!("{text}{PROBE}"));
        let (block, line) = match syntax::parse(&source, &mut Report::default()).pop()? {
            Entry::Setting(line) => (String::new(), line),
            Entry::StrayBrace(_) => return None,
            Entry::Block(mut block) => (block.full_name(), block.settings.pop()?),
        };
        let tokens: Vec<&Token> = [&line.name].into_iter().chain(&line.values).collect();
        let (probe, earlier) = tokens.split_last()?;
        let calls_for_more = |token: &&Token| {
            token.kind == TokenKind::Comma || token.is_word("flying") || token.is_word("in-line")
        };
        (probe.span.range().end == source.text.len()).then(|| Self {
            block,
            setting: earlier.first().map(|name| name.text.clone()),
            is_value_due: earlier.len() == 1 || earlier.last().is_some_and(calls_for_more),
            is_in_string: probe.kind == TokenKind::String,
        })
    }

    fn options(&self) -> Vec<Completion> {
        let plain = |label: &str, detail: &str| Completion {
            label: label.to_owned(),
            detail: detail.replace('`', ""),
            snippet: None,
        };
        let terms = Term::all_in(&self.block);
        if let Some(name) = &self.setting {
            let words = terms
                .iter()
                .filter(|term| term.name == name)
                .flat_map(|term| &term.words);
            return words.map(|(word, meaning)| plain(word, meaning)).collect();
        }
        let mut options: Vec<_> = terms
            .iter()
            .map(|term| plain(term.name, term.help))
            .collect();
        if self.block.is_empty() {
            let blocks = Block::ALL.into_iter().filter(|&block| block != Block::Top);
            for name in blocks.map(Block::name).chain([TEST]) {
                let title = if name == TEST { " \"${title}\"" } else { "" };
                let snippet = format!("{name}{title} {{\n\t${{}}\n}}");
                options.push(Completion {
                    snippet: Some(snippet),
                    ..plain(name, "a block")
                });
            }
        }
        options
    }

    fn help(&self, word: &str) -> Option<String> {
        if self.is_in_string && self.setting.is_none() {
            return None;
        }
        let name = self.setting.as_deref().unwrap_or(word);
        let term = Term::all_in(&self.block)
            .into_iter()
            .find(|term| term.name == name)?;
        if let Some((_, meaning)) = term.words.iter().find(|(known, _)| *known == word) {
            return Some(format!("`{word}`: {meaning}."));
        }
        let words: Vec<String> = term
            .words
            .iter()
            .map(|(word, _)| format!("`{word}`"))
            .collect();
        let values = if term.form.is_empty() {
            words.join(", ")
        } else {
            term.form.to_owned()
        };
        let mut help = format!("`{name}`: {}.", term.help);
        if let Some((first, rest)) = values.split_at_checked(1) {
            help += &format!(" {}{rest}.", first.to_uppercase());
        }
        Some(help)
    }
}

/// A term is a word that can start a line: a setting, or a line of a test.
struct Term {
    name: &'static str,
    help: &'static str,
    form: &'static str,
    /// Pairs each word of the term's values with its meaning.
    words: Vec<(&'static str, &'static str)>,
}

impl Term {
    fn all_in(block: &str) -> Vec<Self> {
        if block == TEST {
            return RuleTest::LINES
                .iter()
                .map(|&(name, help)| Self::of_test(name, help))
                .collect();
        }
        let known = Block::ALL.into_iter().filter(|known| known.name() == block);
        known.flat_map(Block::keys).map(Self::of_setting).collect()
    }

    fn of_test(name: &'static str, help: &'static str) -> Self {
        let words = match name {
            "expect" => [RuleTest::EXPECTATIONS, Verdict::WORDS].concat(),
            _ => Vec::new(),
        };
        Self {
            name,
            help,
            form: "",
            words,
        }
    }

    fn of_setting(key: Key) -> Self {
        let setting = key.setting();
        let parents = || {
            Variant::all_bundled()
                .iter()
                .map(|parent| (parent.name(), parent.title()))
        };
        let words = if key == Key::Extends {
            parents().collect()
        } else {
            setting.words.to_vec()
        };
        Self {
            name: setting.name,
            help: setting.help,
            form: setting.form,
            words,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Splits text in which `|` marks the cursor.
    fn split(marked: &str) -> (String, usize) {
        let (before, after) = marked.split_once('|').unwrap();
        (format!("{before}{after}"), before.encode_utf16().count())
    }

    fn completions(marked: &str, is_explicit: bool) -> Completions {
        let (rules, offset) = split(marked);
        Complete {
            rules,
            offset,
            is_explicit,
        }
        .answer(&Workspace::default())
        .unwrap()
    }

    fn labels(marked: &str) -> Vec<String> {
        completions(marked, false)
            .options
            .into_iter()
            .map(|option| option.label)
            .collect()
    }

    fn help(marked: &str) -> Option<String> {
        let (rules, offset) = split(marked);
        Hover { rules, offset }
            .answer(&Workspace::default())
            .unwrap()
            .text
    }

    #[test]
    fn a_block_offers_its_settings_and_a_setting_its_words() {
        assert_eq!(labels("promotion { z| }"), ["zone", "timing"]);
        assert_eq!(labels("Promotion # {\n{\n  zone 8; t|"), ["zone", "timing"]);
        assert_eq!(labels("capture { removal |}"), ["after-move", "immediate"]);
        assert_eq!(
            labels("capture { removal = i|"),
            ["after-move", "immediate"]
        );
        assert!(labels("capture { priority most-pieces,\n  m|").contains(&"most-kings".to_owned()));
        assert!(labels("test \"}\" { expect |").contains(&"perft".to_owned()));
        assert!(labels("extends ru|").contains(&"russian".to_owned()));
    }

    #[test]
    fn the_top_level_offers_blocks_as_snippets() {
        let found = completions("about \"\u{1F600} {\"\nking { }\nte|", false);
        assert_eq!(found.from, 22);
        let test = found
            .options
            .iter()
            .find(|option| option.label == "test")
            .unwrap();
        assert_eq!(
            test.snippet.as_deref(),
            Some("test \"${title}\" {\n\t${}\n}")
        );
    }

    #[test]
    fn a_list_that_is_asked_for_replaces_the_whole_word() {
        let cases = [
            ("first bl|ack", true, (6, 11, false)),
            ("first |black", true, (6, 11, false)),
            ("first black|", true, (6, 11, false)),
            ("first bl|", true, (6, 8, true)),
            ("first w|black", false, (6, 7, true)),
        ];
        for (marked, is_explicit, expected) in cases {
            let found = completions(marked, is_explicit);
            assert_eq!(
                (found.from, found.to, found.is_prefix),
                expected,
                "{marked}"
            );
            assert_eq!(found.options.len(), 2);
        }
    }

    #[test]
    fn no_list_opens_where_it_would_be_in_the_way() {
        let texts = [
            "# go|",
            "goal normal // g|",
            "about \"go|",
            "board 8|",
            "goal normal|",
            "goal normal |",
            "|",
        ];
        for marked in texts {
            assert_eq!(labels(marked), [""; 0], "{marked}");
        }
        assert_eq!(completions("goal normal|", true).options.len(), 3);
    }

    #[test]
    fn help_is_on_the_word_or_else_on_its_setting() {
        let on_word = "`immediate`: a jumped piece leaves the board at once.";
        assert_eq!(
            help("capture { removal IMMED|IATE }").as_deref(),
            Some(on_word)
        );
        let on_setting = help("capture { rem|oval }").unwrap();
        assert!(
            on_setting.starts_with("`removal`: ")
                && on_setting.ends_with("`after-move`, `immediate`.")
        );
        assert_eq!(help("capture { removal so|on }"), Some(on_setting));
        assert_eq!(
            [help("# go|al"), help("rem|oval"), help("|")],
            [None, None, None]
        );
    }

    #[test]
    fn any_offset_is_safe() {
        let rules = "\u{feff}goal\r\n\u{1F600} é{ \"";
        for offset in 0..20 {
            let request = Complete {
                rules: rules.to_owned(),
                offset,
                is_explicit: true,
            };
            let found = request.answer(&Workspace::default()).unwrap();
            assert!(found.from <= rules.encode_utf16().count());
        }
    }
}
