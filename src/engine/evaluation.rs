//! Lets a caller choose between the built-in, hand-crafted and trained evaluations.

use std::{fmt, path::Path};

use super::Weights;
use crate::{Variant, diagnostics::Result};

/// An evaluation is how an engine scores a quiet position. Every search, match, judgement and
/// training takes its choice in this form.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Evaluation {
    /// Uses the [built-in weights](Weights::built_in) if the rules have any, and otherwise the
    /// hand-crafted evaluation.
    #[default]
    BuiltIn,
    /// Uses the evaluation that follows from the rules alone, and needs no training.
    HandCrafted,
    /// Uses these weights, which must be for the rules that are played.
    Trained(Weights),
}

impl Evaluation {
    /// Reads what a user gives for weights: a file that was trained for `variant`, or `none` for
    /// the hand-crafted evaluation.
    pub fn open(name: impl AsRef<Path>, variant: &Variant) -> Result<Self> {
        Self::open_for(name.as_ref(), || Ok(variant.clone()))
    }

    /// Does as `open` does, and asks for the rules only if there is a file to hold to them.
    pub(crate) fn open_for(name: &Path, variant: impl FnOnce() -> Result<Variant>) -> Result<Self> {
        if name.as_os_str() == "none" {
            return Ok(Self::HandCrafted);
        }
        Weights::open(name, &variant()?).map(Self::Trained)
    }

    /// Gives the weights that it stands for under `variant`, or `None` for the hand-crafted
    /// evaluation. It fails if its weights are for other rules.
    pub fn weights(&self, variant: &Variant) -> Result<Option<Weights>> {
        Ok(match self {
            Self::BuiltIn => Weights::built_in(variant),
            Self::HandCrafted => None,
            Self::Trained(weights) => weights.check(variant).map(|()| Some(weights.clone()))?,
        })
    }

    /// Gives the one evaluation that plays all of `variants`, so that they can be compared: a
    /// trained engine draws more. Built-in weights serve only if they are the same for all.
    ///
    /// It fails if trained weights are not for all of them.
    pub fn shared_by(self, variants: &[&Variant]) -> Result<Self> {
        let are_for_all = |weights: &Weights| variants.iter().try_for_each(|it| weights.check(it));
        match &self {
            Self::Trained(weights) => are_for_all(weights).map(|()| self),
            Self::HandCrafted => Ok(self),
            Self::BuiltIn => match variants.first().and_then(|it| Weights::built_in(it)) {
                Some(weights) if are_for_all(&weights).is_ok() => Ok(self),
                _ => Ok(Self::HandCrafted),
            },
        }
    }

    pub(crate) fn of(weights: Option<&Weights>) -> Self {
        weights.cloned().map_or(Self::HandCrafted, Self::Trained)
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::BuiltIn => "built-in",
            Self::HandCrafted => "hand-crafted",
            Self::Trained(_) => "trained",
        })
    }
}
