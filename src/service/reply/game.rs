//! Diagnostics, moves, positions and recorded games.

use indexmap::IndexMap;
use serde::Serialize;

use super::texts;
use crate::{Game, Outcome, Variant, diagnostics::Result, pdn, rules::Choice};

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub file: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub help: Option<String>,
    pub label: Option<String>,
}

impl From<&crate::Diagnostic> for Diagnostic {
    fn from(diagnostic: &crate::Diagnostic) -> Self {
        Self {
            severity: if diagnostic.is_error() {
                Severity::Error
            } else {
                Severity::Warning
            },
            code: diagnostic.code().name(),
            message: diagnostic.message().to_owned(),
            file: diagnostic.file().map(str::to_owned),
            line: diagnostic.line(),
            column: diagnostic.column(),
            help: diagnostic.advice().map(str::to_owned),
            label: diagnostic.label().map(str::to_owned),
        }
    }
}

/// What stands in place of a reply that cannot be given.
#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    pub error: Diagnostic,
}

impl From<&crate::Diagnostic> for Failure {
    fn from(diagnostic: &crate::Diagnostic) -> Self {
        Self {
            error: diagnostic.into(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    /// In the variant's notation. The other fields name squares algebraically.
    pub text: String,
    pub from: String,
    pub to: String,
    pub path: Vec<String>,
    pub captured: Vec<String>,
    pub crowns: bool,
    /// The position after it.
    pub fen: String,
}

impl From<&crate::Route> for Move {
    fn from(legal: &crate::Route) -> Self {
        Self {
            text: legal.to_string(),
            from: legal.from().to_string(),
            to: legal.to().to_string(),
            path: texts(legal.path()),
            captured: texts(legal.captured()),
            crowns: legal.as_move().crowns(),
            fen: legal.position_after().fen(),
        }
    }
}

/// The position now, its result and its legal moves.
#[derive(Clone, Debug, Serialize)]
pub struct Moves {
    pub fen: String,
    pub result: &'static str,
    pub reason: Option<&'static str>,
    pub moves: Vec<Move>,
}

impl Moves {
    pub fn new(game: &Game) -> Result<Self> {
        let moves = game.position().routes()?;
        let outcome = game.outcome();
        Ok(Self {
            fen: game.position().fen(),
            result: Outcome::verdict(outcome).word(),
            reason: outcome.map(|it| it.reason().name()),
            moves: moves.iter().map(Move::from).collect(),
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct ReplayedGame {
    pub game: u64,
    pub variant: Option<String>,
    pub plies: usize,
    pub replayed: usize,
    pub fen: Option<String>,
    pub error: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub fits: Option<Vec<&'static str>>,
    /// Of a name that is given twice, the value that counts.
    pub tags: IndexMap<String, String>,
    pub moves: Vec<Move>,
    /// As the file has it.
    pub result: Option<String>,
    /// What the rules say of the last position, as `Moves` has it.
    pub outcome: &'static str,
    pub reason: Option<&'static str>,
}

impl ReplayedGame {
    pub fn new(record: &pdn::Record, replay: &pdn::Replay) -> Result<Self> {
        let mut tags = IndexMap::<String, String>::new();
        for (name, value) in record.tags() {
            let kept = tags
                .entry(name.to_owned())
                .or_insert_with(|| value.to_owned());
            if !pdn::says_something(kept) {
                value.clone_into(kept);
            }
        }
        let outcome = replay.outcome();
        Ok(Self {
            game: record.number(),
            variant: replay.game().map(|game| game.variant().name().to_owned()),
            plies: replay.plies,
            replayed: replay.replayed,
            fen: replay.game().map(|game| game.position().fen()),
            error: replay.error().map(Diagnostic::from),
            warnings: replay.warnings().iter().map(Diagnostic::from).collect(),
            fits: replay.fits.clone(),
            tags,
            moves: replay.routes()?.iter().map(Move::from).collect(),
            result: record.result(),
            outcome: Outcome::verdict(outcome).word(),
            reason: outcome.map(|it| it.reason().name()),
        })
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BundledVariant {
    pub name: String,
    pub title: String,
    pub aliases: Vec<String>,
    pub about: String,
    pub family: &'static str,
    /// As a rule file gives it: `8 x 8 checkered`.
    pub board: String,
}

impl From<&Variant> for BundledVariant {
    fn from(variant: &Variant) -> Self {
        let labels = variant.rules().labels.clone();
        Self {
            name: variant.name().to_owned(),
            title: labels.title,
            aliases: labels.aliases,
            about: labels.about,
            family: variant.rules_of_play().family().name(),
            board: variant.rules_of_play().board.to_string(),
        }
    }
}
