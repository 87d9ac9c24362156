//! Keeps the files that the editor has open, whose text stands in for what is on disk.

use std::{path::PathBuf, sync::Arc};

use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, Uri,
};

use super::{positions::PositionMap, uris::path_of};
use crate::{
    Files,
    diagnostics::{Result, Source},
    rules::RuleFile,
    service::DRAFT,
};

pub(super) struct OpenDocument {
    pub uri: Uri,
    /// A buffer that has never been saved has no path.
    pub path: Option<PathBuf>,
    pub version: i32,
    /// The text is just as the editor has it.
    pub text: String,
    /// The source has plain line ends, as the parser sees it.
    pub source: Arc<Source>,
    pub positions: PositionMap,
}

impl OpenDocument {
    fn new(uri: Uri, version: i32, text: String) -> Arc<Self> {
        let path = path_of(&uri);
        let name = path.as_ref().map(|path| path.display().to_string());
        Arc::new(Self {
            source: Source::new(name.unwrap_or(DRAFT.to_owned()), &text),
            positions: PositionMap::new(&text),
            uri,
            path,
            version,
            text,
        })
    }

    /// Returns the document as a rule file, unless it is too large or is not text.
    pub fn rule_file(&self) -> Result<RuleFile> {
        Source::decode(&self.source.name, self.text.as_bytes())?;
        Ok(RuleFile {
            source: Arc::clone(&self.source),
            path: self.path.clone(),
            bundled_name: None,
            shadowed_name: None,
        })
    }
}

/// Holds the open documents. The last to be opened or changed comes first.
#[derive(Clone, Default)]
pub(super) struct OpenDocuments(Vec<Arc<OpenDocument>>);

impl OpenDocuments {
    pub fn open(&mut self, news: DidOpenTextDocumentParams) {
        let opened = news.text_document;
        self.put(OpenDocument::new(opened.uri, opened.version, opened.text));
    }

    /// Takes in a change, which holds the whole text, as the server asks.
    pub fn change(&mut self, mut news: DidChangeTextDocumentParams) {
        if let Some(last) = news.content_changes.pop() {
            let changed = news.text_document;
            self.put(OpenDocument::new(changed.uri, changed.version, last.text));
        }
    }

    pub fn close(&mut self, news: DidCloseTextDocumentParams) {
        self.0.retain(|it| it.uri != news.text_document.uri);
    }

    fn put(&mut self, document: Arc<OpenDocument>) {
        self.0.retain(|it| it.uri != document.uri);
        self.0.insert(0, document);
    }

    pub fn get(&self, uri: &Uri) -> Option<&OpenDocument> {
        self.iter().find(|it| it.uri == *uri)
    }

    pub fn iter(&self) -> impl Iterator<Item = &OpenDocument> {
        self.0.iter().map(Arc::as_ref)
    }

    pub fn files(&self) -> Files {
        let mut files = Files::on_disk();
        for document in self.iter() {
            if let Some(path) = &document.path {
                files = files.with(path, &document.text);
            }
        }
        files
    }
}
