//! A draft beside another variant.

use serde::{Deserialize, Serialize};

use super::{Request, Workspace, parents::Parents, reply, sheet::key};
use crate::{Progress, Variant, explain::diff, text::Result};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Compare {
    pub rules: String,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Parents>", optional))]
    pub parents: Parents,
    /// A bundled name; without one, the parent.
    pub other: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    #[serde(flatten)]
    pub difference: reply::Difference,
    /// The other variant's title.
    pub other: String,
    /// The keys of the witness's line.
    pub witness_keys: Vec<String>,
}

impl Request for Compare {
    type Reply = Comparison;

    fn answer(self, _: &Workspace) -> Result<Comparison> {
        let draft = self.parents.variant(&self.rules)?;
        let other = match (self.other, draft.parent(&self.parents.files())) {
            (None, Some(parent)) => parent?,
            (name, _) => Variant::bundled(&name.unwrap_or_default())?,
        };
        let difference = diff(&draft, &other, &Progress::new())?;
        let line = difference
            .witness()
            .map(|witness| witness.game().moves())
            .transpose()?;
        Ok(Comparison {
            difference: reply::Difference::new(&difference)?,
            other: other.title().to_owned(),
            witness_keys: line.iter().flatten().map(key).collect(),
        })
    }
}
