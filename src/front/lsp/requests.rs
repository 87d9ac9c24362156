//! Answers the editor's requests.

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::{
    CodeActionKind, PositionEncodingKind, SemanticTokens, TextDocumentSyncKind, TextEdit,
    request::{
        self, CodeActionRequest, Completion, Formatting, GotoDefinition, HoverRequest,
        Request as _, SemanticTokensFullRequest,
    },
};
use serde_json::{Value, json};

use super::{
    colours,
    completion::complete,
    context::Context,
    diagnostics::quick_fixes,
    documents::OpenDocument,
    hover::{definition, hover},
};
use crate::{Variant, diagnostics::line_end_of, syntax::lay_out};

/// Says what the server can do. The type that `lsp_types` has for this is slow to compile.
pub(super) fn capabilities() -> Value {
    json!({
        "positionEncoding": PositionEncodingKind::UTF16,
        "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::FULL, "save": true },
        "completionProvider": { "triggerCharacters": [" "] },
        "hoverProvider": true,
        "definitionProvider": true,
        "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
        "documentFormattingProvider": true,
        "semanticTokensProvider": { "legend": colours::legend(), "full": true },
    })
}

impl Context {
    /// Answers one request. For a document that is not open, the answer is null.
    pub fn answer(&self, request: Request) -> Response {
        let documents = &self.documents;
        match request.method.as_str() {
            Completion::METHOD => respond::<Completion>(request, |asked| {
                let document = documents.get(&asked.text_document_position.text_document.uri)?;
                Some(complete(self, document, &asked)?.into())
            }),
            HoverRequest::METHOD => respond::<HoverRequest>(request, |asked| {
                let at = asked.text_document_position_params;
                hover(self, documents.get(&at.text_document.uri)?, at.position)
            }),
            GotoDefinition::METHOD => respond::<GotoDefinition>(request, |asked| {
                let at = asked.text_document_position_params;
                Some(definition(self, documents.get(&at.text_document.uri)?, at.position)?.into())
            }),
            CodeActionRequest::METHOD => respond::<CodeActionRequest>(request, |asked| {
                let document = documents.get(&asked.text_document.uri)?;
                let fixes = quick_fixes(document, &documents.files(), &self.copies, asked.range);
                Some(fixes.into_iter().map(Into::into).collect())
            }),
            Formatting::METHOD => respond::<Formatting>(request, |asked| {
                self.format(documents.get(&asked.text_document.uri)?)
            }),
            SemanticTokensFullRequest::METHOD => {
                respond::<SemanticTokensFullRequest>(request, |asked| {
                    let document = documents.get(&asked.text_document.uri)?;
                    document.rule_file().ok()?;
                    let tokens = SemanticTokens {
                        result_id: None,
                        data: colours::tokens(document),
                    };
                    Some(tokens.into())
                })
            }
            other => {
                let message = format!("{other} is not supported");
                Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
            }
        }
    }

    /// Lays out a document. A file with errors is left alone, as `fmt` leaves it.
    fn format(&self, document: &OpenDocument) -> Option<Vec<TextEdit>> {
        Variant::from_file(document.rule_file().ok()?, &self.documents.files()).ok()?;
        let text = lay_out(&document.source);
        if text == document.source.text {
            return Some(Vec::new());
        }
        let text = text.replace('\n', line_end_of(&document.text));
        Some(vec![TextEdit::new(document.positions.whole(), text)])
    }
}

fn respond<R: request::Request>(
    request: Request,
    answer: impl FnOnce(R::Params) -> R::Result,
) -> Response {
    match serde_json::from_value(request.params) {
        Ok(asked) => Response::new_ok(request.id, answer(asked)),
        Err(error) => Response::new_err(
            request.id,
            ErrorCode::InvalidParams as i32,
            error.to_string(),
        ),
    }
}
