//! The loop over an editor's messages.

use std::sync::Arc;

use lsp_server::{Connection, Message, Notification, Request};
use lsp_types::{
    ClientCapabilities, Registration, RegistrationParams,
    notification::{
        DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
        DidSaveTextDocument, Exit, Notification as _,
    },
    request::{RegisterCapability, Request as _},
};
use serde_json::{from_value, json};

use super::{
    Fault, bundled::BundledCopies, checker::Checker, documents::Documents, requests::Context,
};

pub(super) struct Server<'a> {
    connection: &'a Connection,
    context: Context,
    checker: Checker,
}

impl<'a> Server<'a> {
    pub fn new(connection: &'a Connection, client: ClientCapabilities) -> Self {
        let copies = Arc::new(BundledCopies::default());
        let sender = connection.sender.clone();
        // If the editor has gone, the loop finds out.
        let send = move |news: Notification| _ = sender.send(news.into());
        Self {
            connection,
            checker: Checker::start(Arc::clone(&copies), send),
            context: Context {
                documents: Documents::default(),
                copies,
                client,
            },
        }
    }

    pub fn run(mut self) -> Result<(), Fault> {
        self.watch_rule_files()?;
        for message in &self.connection.receiver {
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => {
                    return Ok(());
                }
                Message::Request(request) => {
                    let response = self.context.answer(request);
                    self.connection.sender.send(response.into())?;
                }
                Message::Notification(news) if news.method == Exit::METHOD => break,
                Message::Notification(news) => {
                    if let Err(fault) = self.note(news) {
                        eprintln!("A malformed notification is ignored: {fault}");
                    }
                }
                Message::Response(_) => {}
            }
        }
        Err("the editor left without `shutdown`".into())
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

    /// A parent that is not open can change on disk.
    fn watch_rule_files(&self) -> Result<(), Fault> {
        let workspace = self.context.client.workspace.as_ref();
        let can_watch = workspace.and_then(|it| it.did_change_watched_files?.dynamic_registration);
        if can_watch != Some(true) {
            return Ok(());
        }
        let registrations = vec![Registration {
            id: "rule-files".to_owned(),
            method: DidChangeWatchedFiles::METHOD.to_owned(),
            register_options: Some(json!({ "watchers": [{ "globPattern": "**/*.rules" }] })),
        }];
        let method = RegisterCapability::METHOD.to_owned();
        let request = Request::new(1.into(), method, RegistrationParams { registrations });
        Ok(self.connection.sender.send(request.into())?)
    }
}
