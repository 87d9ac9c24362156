//! Finds where an editor can open a parent. A bundled one is given a read-only copy on disk.

use std::{fs, io, path::PathBuf, sync::OnceLock};

use lsp_types::Location;
use tempfile::TempDir;

use super::{positions::PositionMap, uris::uri_of};
use crate::{diagnostics::Span, rules::RuleFile};

/// Holds the copies of bundled files, which last as long as the server.
#[derive(Default)]
pub(super) struct BundledCopies(OnceLock<Option<TempDir>>);

impl BundledCopies {
    /// Gives an editor's location for `span`, which must be in `file`.
    pub fn locate(&self, file: &RuleFile, span: &Span) -> Option<Location> {
        let path = match file.bundled_name {
            Some(name) => self.copy(name, &file.source.text).ok()?,
            None => file.path.clone()?,
        };
        let range = PositionMap::new(&file.source.text).range(&span.range());
        Some(Location::new(uri_of(&path)?, range))
    }

    fn copy(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        let folder = self
            .0
            .get_or_init(|| TempDir::with_prefix("draughtsman-").ok());
        let folder = folder.as_ref().ok_or(io::ErrorKind::NotFound)?;
        let path = folder.path().join(format!("{name}.rules"));
        if !path.exists() {
            fs::write(&path, text)?;
            let mut permissions = fs::metadata(&path)?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions)?;
        }
        Ok(path)
    }
}
