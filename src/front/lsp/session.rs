//! Runs a session, from `initialize` to `exit`.

use lsp_server::{ErrorCode, Message, Request, Response};
use lsp_types::{
    notification::{Exit, Notification as _},
    request::{Initialize, Request as _, Shutdown},
};
use serde_json::{Value, json};

use super::{Failure, client::ClientCapabilities, requests, server::Server, transport::Transport};

enum SessionState {
    Uninitialized,
    Serving(Box<Server>),
    ShutDown,
}

/// Speaks the protocol on standard input and output until the editor ends it.
pub(in crate::front) fn serve() -> Result<(), Failure> {
    let transport = Transport::default();
    let mut stage = SessionState::Uninitialized;
    while let Some(message) = transport.receive()? {
        match (message, &mut stage) {
            (Message::Request(request), stage) => {
                transport.send(stage.answer(request, &transport))?
            }
            (Message::Notification(news), _) if news.method == Exit::METHOD => break,
            (Message::Notification(news), SessionState::Serving(server)) => server.hear(news)?,
            _ => {}
        }
    }
    match stage {
        SessionState::ShutDown => Ok(()),
        _ => Err("the editor left without `shutdown`".into()),
    }
}

impl SessionState {
    fn answer(&mut self, request: Request, transport: &Transport) -> Response {
        let (code, error) = match (&*self, request.method.as_str()) {
            (Self::Uninitialized, Initialize::METHOD) => {
                let client = ClientCapabilities::new(&request.params["capabilities"]);
                let server = Server::new(transport.clone(), client);
                *self = Self::Serving(Box::new(server));
                return Response::new_ok(request.id, introduction());
            }
            (Self::Uninitialized, _) => {
                (ErrorCode::ServerNotInitialized, "`initialize` comes first")
            }
            (Self::Serving(_), Initialize::METHOD) => {
                (ErrorCode::InvalidRequest, "`initialize` comes only once")
            }
            (Self::Serving(_), Shutdown::METHOD) => {
                *self = Self::ShutDown;
                return Response::new_ok(request.id, ());
            }
            (Self::Serving(server), _) => return server.answer(request),
            (Self::ShutDown, _) => (
                ErrorCode::InvalidRequest,
                "only `exit` can follow `shutdown`",
            ),
        };
        Response::new_err(request.id, code as i32, error.to_owned())
    }
}

fn introduction() -> Value {
    json!({
        "capabilities": requests::capabilities(),
        "serverInfo": { "name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION") },
    })
}
