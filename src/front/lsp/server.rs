//! Handles an editor's messages between `initialize` and `shutdown`.

use std::sync::Arc;

use lsp_server::{Notification, Request, Response};
use lsp_types::{
    Registration, RegistrationParams,
    notification::{
        DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
        DidSaveTextDocument, Initialized, Notification as _,
    },
    request::{RegisterCapability, Request as _},
};
use serde_json::{from_value, json};

use super::{
    Failure, bundled::BundledCopies, checker::Checker, client::ClientCapabilities,
    context::Context, documents::OpenDocuments, transport::Transport,
};
use crate::diagnostics::printable;

pub(super) struct Server {
    transport: Transport,
    context: Context,
    checker: Checker,
}

impl Server {
    pub fn new(transport: Transport, client: ClientCapabilities) -> Self {
        let copies = Arc::new(BundledCopies::default());
        let sender = transport.clone();
        // If the editor has gone, the loop finds out.
        let send = move |news: Notification| _ = sender.send(news);
        Self {
            transport,
            checker: Checker::start(Arc::clone(&copies), send),
            context: Context {
                documents: OpenDocuments::default(),
                copies,
                client,
            },
        }
    }

    pub fn answer(&self, request: Request) -> Response {
        self.context.answer(request)
    }

    pub fn hear(&mut self, news: Notification) -> Result<(), Failure> {
        if news.method == Initialized::METHOD {
            return self.watch_rule_files();
        }
        if let Err(error) = self.note(news) {
            eprintln!(
                "A malformed notification is ignored: {}",
                printable(&error.to_string())
            );
        }
        Ok(())
    }

    fn note(&mut self, news: Notification) -> serde_json::Result<()> {
        let documents = &mut self.context.documents;
        match news.method.as_str() {
            DidOpenTextDocument::METHOD => documents.open(from_value(news.params)?),
            DidChangeTextDocument::METHOD => documents.change(from_value(news.params)?),
            DidCloseTextDocument::METHOD => documents.close(from_value(news.params)?),
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(()),
        }
        self.checker.check(documents.clone());
        Ok(())
    }

    /// Asks the editor to watch rule files, since a parent that is not open can change on disk.
    fn watch_rule_files(&self) -> Result<(), Failure> {
        if !self.context.client.can_watch_files {
            return Ok(());
        }
        let registrations = vec![Registration {
            id: "rule-files".to_owned(),
            method: DidChangeWatchedFiles::METHOD.to_owned(),
            register_options: Some(json!({ "watchers": [{ "globPattern": "**/*.rules" }] })),
        }];
        let method = RegisterCapability::METHOD.to_owned();
        let request = Request::new(1.into(), method, RegistrationParams { registrations });
        Ok(self.transport.send(request)?)
    }
}
