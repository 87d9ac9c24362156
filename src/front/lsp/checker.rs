//! Runs the thread that checks open files and publishes what it finds.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, mpsc},
    thread::{self, JoinHandle},
};

use lsp_server::Notification;
use lsp_types::{
    PublishDiagnosticsParams, Uri,
    notification::{Notification as _, PublishDiagnostics},
};

use super::{
    bundled::BundledCopies,
    diagnostics::diagnose,
    documents::{OpenDocument, OpenDocuments},
};
use crate::{Files, Progress, rules};

pub(super) struct Checker {
    /// Sends each round of checks to the thread. `None` asks the thread to end.
    rounds: mpsc::Sender<Option<(OpenDocuments, Progress)>>,
    current: Progress,
    thread: Option<JoinHandle<()>>,
}

impl Checker {
    pub fn start(copies: Arc<BundledCopies>, send: impl Fn(Notification) + Send + 'static) -> Self {
        let (rounds, asked) = mpsc::channel::<Option<(OpenDocuments, Progress)>>();
        let thread = thread::spawn(move || {
            let mut publisher = Publisher {
                copies,
                send,
                published: HashMap::new(),
            };
            while let Ok(Some((documents, progress))) = asked.recv() {
                publisher.bring_up_to_date(&documents, &progress);
            }
        });
        Self {
            rounds,
            current: Progress::new(),
            thread: Some(thread),
        }
    }

    /// Drops the round that is under way, whose texts are out of date.
    pub fn check(&mut self, documents: OpenDocuments) {
        self.current.cancel();
        self.current = Progress::new();
        let _ = self.rounds.send(Some((documents, self.current.clone())));
    }
}

impl Drop for Checker {
    fn drop(&mut self) {
        self.current.cancel();
        let _ = self.rounds.send(None);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// A basis is what the diagnostics of a document rest on.
#[derive(PartialEq)]
struct Basis {
    version: i32,
    text: String,
    parents: Vec<(Option<PathBuf>, String)>,
}

impl Basis {
    fn of(document: &OpenDocument, files: &Files) -> Self {
        let file = document.rule_file().into_iter();
        let parents = file.flat_map(|file| rules::parents(file, files));
        Self {
            version: document.version,
            text: document.text.clone(),
            parents: parents
                .map(|it| (it.path, it.source.text.clone()))
                .collect(),
        }
    }
}

struct Publisher<S> {
    copies: Arc<BundledCopies>,
    send: S,
    /// Remembers what was published, by the text of the URI.
    published: HashMap<String, (Uri, Basis)>,
}

impl<S: Fn(Notification)> Publisher<S> {
    fn bring_up_to_date(&mut self, documents: &OpenDocuments, round: &Progress) {
        let closed = self
            .published
            .extract_if(|_, (uri, _)| documents.get(uri).is_none());
        for (_, (uri, _)) in closed.collect::<Vec<_>>() {
            self.publish(PublishDiagnosticsParams::new(uri, Vec::new(), None));
        }
        let files = documents.files();
        for document in documents.iter().take_while(|_| !round.is_cancelled()) {
            let uri = &document.uri;
            let basis = Basis::of(document, &files);
            if self
                .published
                .get(uri.as_str())
                .is_some_and(|(_, old)| *old == basis)
            {
                continue;
            }
            let found = diagnose(document, &files, &self.copies, round);
            if !round.is_cancelled() {
                let version = Some(document.version);
                self.publish(PublishDiagnosticsParams::new(uri.clone(), found, version));
                self.published.insert(uri.to_string(), (uri.clone(), basis));
            }
        }
    }

    fn publish(&self, found: PublishDiagnosticsParams) {
        (self.send)(Notification::new(
            PublishDiagnostics::METHOD.to_owned(),
            found,
        ));
    }
}
