//! Reads what the editor says that it can do.

use serde_json::Value;

/// Holds the only capabilities of an editor that change what the server does.
pub(super) struct ClientCapabilities {
    pub takes_snippets: bool,
    pub can_watch_files: bool,
}

impl ClientCapabilities {
    /// Reads the `capabilities` of `initialize`. Nothing else in them can be in the way.
    pub fn new(capabilities: &Value) -> Self {
        let has = |path| capabilities.pointer(path) == Some(&Value::Bool(true));
        Self {
            takes_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            can_watch_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
        }
    }
}
