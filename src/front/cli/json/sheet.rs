//! Describes a rule sheet.

use serde::Serialize;

use crate::{
    diagnostics::Result,
    rule_sheet,
    service::reply::{Move, texts},
};

/// A rule sheet is all that `show --html` prints, as data.
#[derive(Clone, Debug, Serialize)]
pub struct RuleSheet {
    pub title: String,
    pub about: String,
    pub fen: String,
    pub rules: Vec<Rule>,
    /// Holds the title of the variant that it is compared with.
    pub parent: Option<String>,
    pub differences: Vec<Difference>,
    pub puzzles: Vec<Puzzle>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rule {
    pub section: &'static str,
    pub title: String,
    pub text: String,
    pub example: Option<Example>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Example {
    pub fen: String,
    #[serde(rename = "move")]
    pub played: Move,
    pub refused: Vec<Move>,
    pub caption: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub title: String,
    pub here: String,
    pub in_parent: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Puzzle {
    pub fen: String,
    pub line: Vec<String>,
}

impl RuleSheet {
    pub fn new(sheet: &rule_sheet::RuleSheet) -> Result<Self> {
        let (labels, comparison) = (&sheet.variant().rules().labels, sheet.comparison());
        let differences = comparison.into_iter().flat_map(|it| it.differences.clone());
        let differences = differences.map(|it| Difference {
            title: it.title,
            here: it.here,
            in_parent: it.in_parent,
        });
        let puzzles = sheet.puzzles().iter().map(|it| {
            Ok(Puzzle {
                fen: it.start().fen(),
                line: texts(it.routes()?),
            })
        });
        Ok(Self {
            title: labels.title.clone(),
            about: labels.about.clone(),
            fen: sheet.variant().start().fen(),
            rules: sheet.rules().iter().map(Rule::new).collect(),
            parent: comparison.map(|it| it.parent.clone()),
            differences: differences.collect(),
            puzzles: puzzles.collect::<Result<_>>()?,
        })
    }
}

impl Rule {
    fn new(rule: &rule_sheet::Rule) -> Self {
        Self {
            section: rule.section,
            title: rule.title.clone(),
            text: rule.text.clone(),
            example: rule.example.as_ref().map(|it| Example {
                fen: it.before.fen(),
                played: Move::from(&it.played),
                refused: it.refused.iter().map(Move::from).collect(),
                caption: it.caption.clone(),
            }),
        }
    }
}
