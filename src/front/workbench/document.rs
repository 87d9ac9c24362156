//! What the server was started with. These are the only files that it ever reads or writes.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use crate::{
    Variant,
    front::save,
    rules::{Parents, RuleFile, parent_paths},
    text::{Code, Diagnostic, Result, Source, printable, read_file},
};

/// What diagnostics call the text in the editor.
const DRAFT: &str = "this file";

#[derive(Default)]
pub(in crate::front) struct Document {
    pub(super) bundled_name: Option<&'static str>,
    pub(super) path: Option<PathBuf>,
    parents: Vec<PathBuf>,
    saving: Mutex<()>,
}

impl Document {
    /// A file may have errors: the workbench is a place to mend them.
    pub fn open(name: &Path) -> Result<Self> {
        let file = RuleFile::find(name)?;
        Ok(Self {
            bundled_name: file.bundled_name,
            path: file.path.clone(),
            parents: parent_paths(file),
            ..Self::default()
        })
    }

    pub(super) fn parents(&self) -> Parents<'_> {
        Parents::Only(&self.parents)
    }

    pub(super) fn draft(&self, text: &str) -> Result<RuleFile> {
        Ok(RuleFile { path: self.path.clone(), ..RuleFile::from_text(DRAFT, text)? })
    }

    pub(super) fn variant(&self, text: &str) -> Result<Variant> {
        Variant::from_file(self.draft(text)?, self.parents())
    }

    /// The file's text now, and a stamp that changes when its bytes do.
    pub(super) fn read(path: &Path) -> Result<(String, String)> {
        let bytes = read_file(path)?;
        Ok((Source::decode(&path.display().to_string(), &bytes)?.text.clone(), stamp(&bytes)))
    }

    /// Keeps the file's kind of line end. Saves only over the bytes that `last_seen` is the stamp of, and gives the new stamp.
    pub(super) fn save(&self, text: &str, last_seen: &str) -> Result<String> {
        let path = self
            .path
            .as_ref()
            .ok_or_else(|| Diagnostic::error(Code::Unwritable, "the workbench was not started with a file"))?;
        self.draft(text)?;
        let _one_at_a_time = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let has_returns = read_file(path).is_ok_and(|bytes| bytes.contains(&b'\r'));
        let text = if has_returns { &text.replace('\n', "\r\n") } else { text };
        let mut draft = save::Draft::new(path)?;
        draft.write(text)?;
        if !path.exists() {
            return draft.create().map(|()| stamp(text.as_bytes()));
        }
        if !read_file(path).is_ok_and(|bytes| stamp(&bytes) == last_seen) {
            let message = format!(
                "`{}` has changed on disk since it was read, so it was not saved",
                printable(&path.display().to_string())
            );
            return Err(Diagnostic::error(Code::ChangedOnDisk, message)
                .help("download your draft, or load the file as it is now")
                .into());
        }
        draft.replace().map(|()| stamp(text.as_bytes()))
    }
}

fn stamp(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
