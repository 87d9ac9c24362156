//! Holds what the server was started with. These are the only files that it ever reads or writes.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use serde::Serialize;

use crate::{
    diagnostics::{
        Code, Diagnostic, Result, Source, decode, line_end_of, printable, read_file,
        read_rule_bytes, unreadable,
    },
    engine::Evaluation,
    front::{
        input,
        save::{self, Rewritten},
    },
    rules::{RuleFile, parents},
    service::Workspace,
    tablebase::Tablebases,
};

#[derive(Default)]
pub(in crate::front) struct Document {
    pub(super) bundled_name: Option<&'static str>,
    pub(super) workspace: Workspace,
    /// The document extended these files at the start.
    parents: Vec<PathBuf>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Contents {
    text: String,
    /// The stamp changes when the file's bytes do.
    stamp: String,
}

impl Document {
    /// Opens a file, even one with errors: the workbench is a place to mend them.
    pub fn open(name: &Path) -> Result<Self> {
        let files = input::files();
        let file = RuleFile::find(name, &files)?;
        input::tell_of_shadowing(&file, &files);
        let bundled_name = file.bundled_name;
        let path = file.path.clone();
        let paths: Vec<PathBuf> = parents(file, &files)
            .into_iter()
            .filter_map(|parent| parent.path)
            .collect();
        Ok(Self {
            bundled_name,
            workspace: Workspace {
                path,
                parents: files.only(paths.clone()),
                ..Workspace::default()
            },
            parents: paths,
        })
    }

    pub fn with_knowledge(mut self, evaluation: Evaluation, tablebases: Tablebases) -> Self {
        self.workspace.evaluation = evaluation;
        self.workspace.tablebases = tablebases;
        self
    }

    pub(super) fn read(path: &Path) -> Result<Contents> {
        let bytes = read_file(path)?;
        let text = Source::decode_as(&path.display().to_string(), &bytes, input::encoding())?
            .text
            .clone();
        Ok(Contents {
            text,
            stamp: stamp(&bytes),
        })
    }

    /// Gives a text that changes whenever a parent file is written, even back to what it was.
    pub(super) fn parents_stamp(&self) -> String {
        let state = |path: &PathBuf| {
            let written = fs::metadata(path).and_then(|it| it.modified());
            (written.ok(), read_file(path).ok())
        };
        stamp(&Vec::from_iter(self.parents.iter().map(state)))
    }

    /// Keeps the file's kind of line end. Saves only over the bytes that `last_seen` is the stamp
    /// of, and gives the new stamp.
    pub(super) fn save(&self, text: &str, last_seen: &str) -> Result<Rewritten<String>> {
        let path = self.workspace.path.as_ref().ok_or_else(|| {
            Diagnostic::error(
                Code::Unwritable,
                "the workbench was not started with a file",
            )
        })?;
        self.workspace.draft(text)?;
        let name = printable(&path.display().to_string());
        save::rewrite(path, |old, output| {
            let exists = old.exists();
            let bytes = read_rule_bytes(old).map_err(|cause| unreadable(path, &cause))?;
            let decoded = decode(&bytes, input::encoding());
            let text = text.replace('\n', line_end_of(&decoded.text));
            // Writing what is there already loses nothing.
            if exists && stamp(&bytes) != last_seen && bytes != text.as_bytes() {
                let message =
                    format!("`{name}` has changed on disk since it was read, so it was not saved");
                let error = Diagnostic::error(Code::ChangedOnDisk, message);
                return Err(error
                    .help("download your draft, or load the file as it is now")
                    .into());
            }
            output.rests_on(decoded.doubt);
            output.write(&text)?;
            Ok(stamp(text.as_bytes()))
        })
    }
}

fn stamp(contents: &(impl Hash + ?Sized)) -> String {
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
