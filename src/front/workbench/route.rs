//! Defines what the server asks of each route.

use serde::{Serialize, de::DeserializeOwned};

use super::Workbench;
use crate::{diagnostics::Result, service::Request};

/// A route is a request to the server: one of the service's, or one that needs its file or its
/// threads.
pub(super) trait Route: DeserializeOwned + Send + 'static {
    type Reply: Serialize + Send;
    /// The usual limit has room for a rule file and a PDN file of 1 MiB each, however JSON spells
    /// them.
    const MAX_BYTES: usize = 6 << 20;

    fn answer(self, workbench: &Workbench) -> Result<Self::Reply>;
}

impl<R: Request<Reply: Send> + Send + 'static> Route for R {
    type Reply = R::Reply;

    fn answer(self, workbench: &Workbench) -> Result<R::Reply> {
        Request::answer(self, &workbench.document.workspace)
    }
}
