//! Which evaluation a user has asked for.

use super::{Engine, Options, Weights};
use crate::{Variant, text::Result};

#[derive(Clone, Debug, Default)]
pub(crate) enum Evaluation {
    /// As [`Engine::new`] chooses.
    #[default]
    Usual,
    HandMade,
    Trained(Weights),
}

impl Evaluation {
    /// It fails if the weights are for other rules.
    pub fn engine(&self, variant: &Variant, options: Options) -> Result<Engine> {
        match self {
            Self::Usual => Ok(Engine::new(variant, options)),
            Self::HandMade => Engine::with_weights(variant, options, None),
            Self::Trained(weights) => Engine::with_weights(variant, options, Some(weights)),
        }
    }
}

impl From<Option<Weights>> for Evaluation {
    fn from(weights: Option<Weights>) -> Self {
        weights.map_or(Self::HandMade, Self::Trained)
    }
}
