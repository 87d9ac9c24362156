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

use super::{
    network::{Network, StoredNetwork},
    patterns::PatternWeights,
};
use crate::{
    Variant,
    diagnostics::{Code, Result},
    envelope::{Format, Owner},
};

/// Files of this version hold patterns, and later ones a network.
const OF_PATTERNS: u32 = 1;

pub(super) const FORMAT: Format = Format {
    kind: "weights",
    description: "a file of weights from Draughtsman's training",
    remedy: "copy it again as a binary file, or make it again",
    version: 2,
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

/// The contents are the evaluation that a file holds.
pub(crate) enum Contents {
    /// Format 1 has these.
    Patterns(Arc<PatternWeights>),
    Network(Arc<Network>),
}

impl Weights {
    /// Reads a file that training wrote. It fails if the file is damaged, or is not for `variant`.
    pub fn open(path: impl AsRef<Path>, variant: &Variant) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&path.display().to_string(), &FORMAT.load(path)?, variant)
    }

    pub(crate) fn from_bytes(name: &str, bytes: &[u8], variant: &Variant) -> Result<Self> {
        let (owner, contents) = if FORMAT.version_of(bytes) == Some(OF_PATTERNS) {
            let (owner, weights): (Owner, PatternWeights) = FORMAT.read(name, bytes)?;
            owner.check(name, variant)?;
            if !weights.are_whole(variant) {
                return Err(FORMAT.damaged(name).into());
            }
            (owner, Contents::Patterns(Arc::new(weights)))
        } else {
            let (owner, network) = read_network(name, bytes)?;
            owner.check(name, variant)?;
            (owner, Contents::Network(Network::new(variant, network)))
        };
        let name = name.to_owned();
        Ok(Self(Arc::new(Named {
            name,
            owner,
            contents,
        })))
    }

    /// Reads the network in a file, whatever rules it is for. A file of format 1 has none.
    pub(crate) fn open_network(path: &Path) -> Result<Option<StoredNetwork>> {
        let bytes = FORMAT.load(path)?;
        if FORMAT.version_of(&bytes) == Some(OF_PATTERNS) {
            return Ok(None);
        }
        Ok(Some(read_network(&path.display().to_string(), &bytes)?.1))
    }

    pub(crate) fn new(variant: &Variant, network: StoredNetwork) -> Self {
        Self(Arc::new(Named {
            name: "weights".to_owned(),
            owner: Owner::of(variant),
            contents: Contents::Network(Network::new(variant, network)),
        }))
    }

    /// Gives the contents of its file, which [`open`](Self::open) reads.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        match self.contents() {
            Contents::Patterns(weights) => {
                FORMAT.write_version(OF_PATTERNS, &self.0.owner, &**weights)
            }
            Contents::Network(network) => FORMAT.write(&self.0.owner, &network.stored),
        }
    }

    pub(crate) fn contents(&self) -> &Contents {
        &self.0.contents
    }

    pub(crate) fn network(&self) -> Option<&Arc<Network>> {
        match self.contents() {
            Contents::Patterns(_) => None,
            Contents::Network(network) => Some(network),
        }
    }

    /// Counts the games that they have learned from.
    pub(crate) fn games(&self) -> u64 {
        match self.contents() {
            Contents::Patterns(weights) => weights.games,
            Contents::Network(network) => network.stored.games,
        }
    }

    /// Gives what a lead of one man adds to the logarithm of the odds.
    pub(crate) fn logit_per_man(&self) -> f32 {
        match self.contents() {
            Contents::Patterns(weights) => weights.logit_per_man,
            Contents::Network(network) => network.stored.logit_per_man,
        }
    }

    pub(crate) fn are_same_as(&self, other: &Self) -> bool {
        match (self.contents(), other.contents()) {
            (Contents::Patterns(own), Contents::Patterns(others)) => own == others,
            (Contents::Network(own), Contents::Network(others)) => own.stored == others.stored,
            _ => false,
        }
    }

    /// Refuses other rules than those that they were trained for.
    pub(crate) fn check(&self, variant: &Variant) -> Result<()> {
        self.0.owner.check(&self.0.name, variant)
    }
}

fn read_network(name: &str, bytes: &[u8]) -> Result<(Owner, StoredNetwork)> {
    let (owner, network): (Owner, StoredNetwork) = FORMAT.read(name, bytes)?;
    if !network.is_whole() {
        return Err(FORMAT.damaged(name).into());
    }
    Ok((owner, network))
}

impl fmt::Debug for Weights {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Weights").field(&self.0.name).finish()
    }
}
