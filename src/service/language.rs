//! Answers requests for completion and help at a cursor in a rule file. Offsets are in UTF-16
//! units, as editors count.

use serde::{Deserialize, Serialize};

use super::{Request, Workspace};
use crate::{
    diagnostics::Result,
    ide::{self, byte_offset, utf16_offset},
};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Complete {
    pub rules: String,
    pub offset: usize,
    /// Says whether the user asked for a list, and is not merely typing.
    pub is_explicit: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Completions {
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
pub(crate) struct Completion {
    pub label: String,
    pub detail: String,
    /// A snippet is inserted instead of the label, with `${}` where the cursor stops.
    pub snippet: Option<String>,
}

impl Request for Complete {
    type Reply = Completions;

    fn answer(self, workspace: &Workspace) -> Result<Completions> {
        workspace.draft(&self.rules)?;
        let cursor = byte_offset(&self.rules, self.offset);
        let list = ide::complete(&self.rules, cursor, self.is_explicit);
        let option = |it: ide::Candidate| Completion {
            label: it.label,
            detail: it.detail,
            snippet: it.snippet,
        };
        Ok(Completions {
            from: utf16_offset(&self.rules, list.range.start),
            to: utf16_offset(&self.rules, list.range.end),
            options: list.candidates.into_iter().map(option).collect(),
            is_prefix: list.is_prefix,
        })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Hover {
    pub rules: String,
    pub offset: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Help {
    /// Gives one line on the word at the cursor, or else on its setting. Code is in backticks.
    pub text: Option<String>,
}

impl Request for Hover {
    type Reply = Help;

    fn answer(self, workspace: &Workspace) -> Result<Help> {
        workspace.draft(&self.rules)?;
        let cursor = byte_offset(&self.rules, self.offset);
        Ok(Help {
            text: ide::help(&self.rules, cursor),
        })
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
