//! Holds the weights that training has learned for one variant, and reads and writes their file.

mod built_in;
#[cfg_attr(
    all(feature = "fetched-weights", target_family = "wasm"),
    path = "fetched_folder.rs"
)]
#[cfg_attr(
    not(all(feature = "fetched-weights", target_family = "wasm")),
    path = "embedded_folder.rs"
)]
pub(crate) mod weights_folder;

use std::{fmt, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::patterns::Features;
use crate::{
    Variant,
    diagnostics::{Code, Result},
    envelope::{Format, Owner},
    movegen::with_generator,
};

pub(crate) const UNITS_PER_MAN: i32 = 800;

pub(super) const FORMAT: Format = Format {
    kind: "weights",
    description: "a file of weights from Draughtsman's training",
    remedy: "copy it again as a binary file, or make it again",
    version: 1,
    max_megabytes: 16,
    code: Code::BadWeights,
};

/// Weights are a trained evaluation, for rules that differ at most in their names, notation and
/// draws. Cloning one is cheap.
///
/// ```
/// use draughtsman::engine::{Engine, Evaluation, Options, Weights};
/// use draughtsman::{Code, Variant};
///
/// let [english, russian] = [Variant::bundled("english")?, Variant::bundled("russian")?];
/// let weights = Weights::built_in(&english).expect("English has them");
/// let trained = Evaluation::Trained(weights);
/// Engine::with_evaluation(&english, Options::default(), &trained)?;
///
/// let refusal = Engine::with_evaluation(&russian, Options::default(), &trained);
/// assert_eq!(refusal.unwrap_err().code(), Code::OtherRules);
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone)]
pub struct Weights(Arc<Named>);

struct Named {
    name: String,
    owner: Owner,
    contents: Contents,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contents {
    /// Counts the games that had been played when these were fitted.
    pub games: u64,
    /// Holds what a lead of one man adds to the logarithm of the odds.
    pub logit_per_man: f32,
    /// Holds two weights for each of the `Features`: for the start of a game, and for an empty
    /// board.
    pub pairs: Vec<[i16; 2]>,
}

impl Weights {
    /// Reads a file that training wrote. It fails if the file is damaged, or is not for `variant`.
    pub fn open(path: impl AsRef<Path>, variant: &Variant) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&path.display().to_string(), &FORMAT.load(path)?, variant)
    }

    pub(crate) fn from_bytes(name: &str, bytes: &[u8], variant: &Variant) -> Result<Self> {
        let (owner, contents): (Owner, Contents) = FORMAT.read(name, bytes)?;
        let weights = Self(Arc::new(Named {
            name: name.to_owned(),
            owner,
            contents,
        }));
        weights.check(variant)?;
        weights.check_size(variant).map(|()| weights)
    }

    pub(crate) fn new(variant: &Variant, contents: Contents) -> Self {
        Self(Arc::new(Named {
            name: "weights".to_owned(),
            owner: Owner::of(variant),
            contents,
        }))
    }

    /// Gives the contents of its file, which [`open`](Self::open) reads.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        FORMAT.write(&self.0.owner, &self.0.contents)
    }

    #[inline(always)]
    pub(crate) fn contents(&self) -> &Contents {
        &self.0.contents
    }

    /// Refuses other rules than those that they were trained for.
    pub(crate) fn check(&self, variant: &Variant) -> Result<()> {
        self.0.owner.check(&self.0.name, variant)
    }

    /// Refuses contents that do not fit the features of their own rules.
    fn check_size(&self, variant: &Variant) -> Result<()> {
        let Named { name, contents, .. } = &*self.0;
        let needed = with_generator!(variant.generator(), generator => {
            Features::new(variant, &generator.flat()).weights()
        });
        if contents.pairs.len() != needed || !contents.logit_per_man.is_normal() {
            return Err(FORMAT.damaged(name).into());
        }
        Ok(())
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Weights").field(&self.0.name).finish()
    }
}
