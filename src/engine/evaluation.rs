//! Which evaluation a user has asked for.

use super::{Engine, Options, Weights};
use crate::{Variant, diagnostics::Result};

#[derive(Clone, Debug, Default)]
pub(crate) enum Evaluation {
    /// As [`Engine::new`] chooses.
    #[default]
    Usual,
    HandCrafted,
    Trained(Weights),
}

impl Evaluation {
    /// Gives the one evaluation that plays all of `variants`, so that they can be compared: a
    /// trained engine draws more. Built-in weights serve only if they are the same for all.
    ///
    /// It fails if named weights are not for all of them.
    pub fn shared_by(self, variants: &[&Variant]) -> Result<Self> {
        let are_for_all = |weights: &Weights| variants.iter().try_for_each(|it| weights.check(it));
        match &self {
            Self::Trained(weights) => are_for_all(weights).map(|()| self),
            Self::HandCrafted => Ok(self),
            Self::Usual => match variants.first().and_then(|it| Weights::built_in(it)) {
                Some(weights) if are_for_all(&weights).is_ok() => Ok(self),
                _ => Ok(Self::HandCrafted),
            },
        }
    }

    /// Says in a word what [`shared_by`](Self::shared_by) has given.
    #[cfg(feature = "cli")]
    pub fn word(&self) -> &'static str {
        match self {
            Self::Usual => "built-in",
            Self::HandCrafted => "hand-made",
            Self::Trained(_) => "trained",
        }
    }

    /// It fails if the weights are for other rules.
    pub fn engine(&self, variant: &Variant, options: Options) -> Result<Engine> {
        match self {
            Self::Usual => Ok(Engine::new(variant, options)),
            Self::HandCrafted => Engine::with_weights(variant, options, None),
            Self::Trained(weights) => Engine::with_weights(variant, options, Some(weights)),
        }
    }
}

impl From<Option<Weights>> for Evaluation {
    fn from(weights: Option<Weights>) -> Self {
        weights.map_or(Self::HandCrafted, Self::Trained)
    }
}
