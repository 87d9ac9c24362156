//! Manages the folder in which the server keeps what outlasts it. Only the user can read its files.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// The data folder is the user's own. It is made when the first file is written.
pub(in crate::front) struct DataFolder(PathBuf);

impl DataFolder {
    /// Gives the folder that `DRAUGHTSMAN_DATA` names, or else the system's usual place.
    pub fn find() -> Self {
        let named = env::var_os("DRAUGHTSMAN_DATA").filter(|path| !path.is_empty());
        let usual = || {
            dirs::data_local_dir()
                .unwrap_or_default()
                .join("draughtsman")
        };
        Self(named.map_or_else(usual, PathBuf::from))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes a file whole or not at all, in place of any of that name.
    pub(super) fn replace(&self, name: &str, contents: &str) -> io::Result<PathBuf> {
        let path = self.0.join(name);
        self.temporary(contents)?.persist(&path)?;
        Ok(path)
    }

    /// Writes a file whole or not at all, unless another server has just written it.
    pub(super) fn create(&self, name: &str, contents: &str) -> io::Result<()> {
        match self
            .temporary(contents)?
            .persist_noclobber(self.0.join(name))
        {
            Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => Err(failed.error),
            _ => Ok(()),
        }
    }

    /// Deletes a file, if it is there.
    pub(super) fn remove(&self, name: &str) -> io::Result<()> {
        match fs::remove_file(self.0.join(name)) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
            _ => Ok(()),
        }
    }

    /// Writes a temporary file that no other account can read, even once it is renamed.
    fn temporary(&self, contents: &str) -> io::Result<NamedTempFile> {
        fs::create_dir_all(&self.0)?;
        let mut file = NamedTempFile::new_in(&self.0)?;
        file.write_all(contents.as_bytes())?;
        file.as_file().sync_all()?;
        Ok(file)
    }
}
