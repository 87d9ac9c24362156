//! Holds the state that the server's answers are made from.

use std::sync::Arc;

use super::{bundled::BundledCopies, client::ClientCapabilities, documents::OpenDocuments};

/// A context holds all that an answer depends on.
pub(super) struct Context {
    pub documents: OpenDocuments,
    pub copies: Arc<BundledCopies>,
    pub client: ClientCapabilities,
}
