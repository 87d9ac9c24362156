//! Describes what `selfplay` finds.

use serde::Serialize;

use crate::{engine::Evaluation, service::reply::Summary};

/// A self-play report is one variant's summary, with the evaluation that played all the variants.
#[derive(Clone, Debug, Serialize)]
pub struct Selfplay {
    #[serde(flatten)]
    pub summary: Summary,
    pub evaluation: &'static str,
}

/// Gives the name that JSON has for an evaluation.
pub(crate) fn evaluation_name(evaluation: &Evaluation) -> &'static str {
    match evaluation {
        Evaluation::BuiltIn => "built-in",
        Evaluation::HandCrafted => "hand-made",
        Evaluation::Trained(_) => "trained",
    }
}
