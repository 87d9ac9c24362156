//! Speaks the base protocol: messages of JSON, each after a header that gives its length.

use std::{
    io::{self, BufRead, Read, Write},
    sync::Arc,
};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use super::{Failure, uris::Spellings};
use crate::diagnostics::quote;

const MAX_HEADER_BYTES: u64 = 1024;

/// A transport talks to the editor over standard input and output. Clones can send from any thread.
#[derive(Clone, Default)]
pub(super) struct Transport {
    spellings: Arc<Spellings>,
}

impl Transport {
    /// Reads the next message, or `None` once the input has closed. A malformed one is answered
    /// here. Only a malformed header is fatal, since nothing then tells where the next message
    /// starts.
    pub fn receive(&self) -> Result<Option<Message>, Failure> {
        while let Some(content) = read_content(&mut io::stdin().lock())? {
            let mut value: Value = match serde_json::from_slice(&content) {
                Ok(value) => value,
                Err(error) => {
                    self.refuse(&Value::Null, ErrorCode::ParseError, &error.to_string())?;
                    continue;
                }
            };
            // Nothing waits for the editor's responses, and none is ever answered.
            let has = |key| value.get(key).is_some();
            if !has("method") && (has("result") || has("error")) {
                continue;
            }
            self.spellings.make_strict(&mut value);
            let id = value.get("id").cloned();
            match (value.is_object().then(|| serde_json::from_value(value)), id) {
                (Some(Ok(request @ Message::Request(_))), _) => return Ok(Some(request)),
                (Some(Ok(news @ Message::Notification(_))), None) => return Ok(Some(news)),
                (_, id) => {
                    let id = id.filter(|it| it.is_number() || it.is_string());
                    let error = "this is not a request or a notification";
                    self.refuse(&id.unwrap_or_default(), ErrorCode::InvalidRequest, error)?;
                }
            }
        }
        Ok(None)
    }

    pub fn send(&self, message: impl Into<Message>) -> io::Result<()> {
        self.write(serde_json::to_value(message.into())?)
    }

    /// Answers with an error. `id` is null if the request's cannot be read.
    fn refuse(&self, id: &Value, code: ErrorCode, message: &str) -> io::Result<()> {
        self.write(json!({ "id": id, "error": { "code": code as i32, "message": message } }))
    }

    fn write(&self, mut message: Value) -> io::Result<()> {
        message["jsonrpc"] = "2.0".into();
        self.spellings.restore(&mut message);
        let content = message.to_string();
        let mut out = io::stdout().lock();
        write!(out, "Content-Length: {}\r\n\r\n{content}", content.len())?;
        out.flush()
    }
}

fn read_content(input: &mut impl BufRead) -> Result<Option<Vec<u8>>, Failure> {
    let mut length: Option<u64> = None;
    let length = loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line);
        let malformed = || format!("malformed header {}", quote(line.trim()));
        match (line.split_once(':'), length) {
            (Some((name, value)), _) if name.eq_ignore_ascii_case("Content-Length") => {
                length = Some(value.trim().parse().map_err(|_| malformed())?);
            }
            (Some(_), _) => {}
            (None, _) if !line.trim().is_empty() => return Err(malformed().into()),
            (None, Some(length)) => break length,
            (None, None) => return Err("a header has no Content-Length".into()),
        }
    };
    // Memory is taken as the content comes, and not on the header's word.
    let mut content = Vec::new();
    input.take(length).read_to_end(&mut content)?;
    Ok(Some(content).filter(|it| it.len() as u64 == length))
}
