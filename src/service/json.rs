//! Reads requests from JSON, and writes their answers.

use serde::Serialize;
use serde_json::json;

use super::{Request, Workspace, add_every_request, measuring::Measurement, reply::Failure};
use crate::Error;

/// Answers the JSON `request` to `route`. An unknown route or a malformed request is an error with
/// the code `refused`.
pub fn answer(route: &str, request: &str) -> String {
    let mut router = Router {
        route,
        request,
        answer: None,
    };
    add_every_request!(router);
    router
        .answer
        .unwrap_or_else(|| refusal(&format!("there is no route {route}")))
}

/// A job is long work, such as self-play or a proof, whose results can be read while it runs.
#[derive(Debug)]
pub struct Job(Measurement);

impl Job {
    /// Sets up the job that the JSON `request` asks for, as the route `begin-job` takes it. If that
    /// fails, the error is the JSON answer that says why.
    pub fn new(request: &str) -> Result<Self, String> {
        let request = serde_json::from_str(request).map_err(|cause| refusal(&cause.to_string()))?;
        let measurement = Measurement::new(request, &Workspace::default());
        measurement.map(Self).map_err(|error| failure(&error))
    }

    /// Does the work, and returns when it has ended. It calls `on_step` whenever the measures may
    /// have changed, for a caller that has no second thread.
    pub fn run(&self, on_step: impl Fn() + Send + Sync + 'static) {
        self.0.run(Box::new(on_step));
    }

    /// Asks the work to stop, and to keep what it has found.
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// Gives what has been found so far, as the JSON answer of the route `watch-job`.
    pub fn measures(&self) -> String {
        success(&self.0.measures())
    }
}

/// A router is shown every route, and answers at the one that was asked for.
struct Router<'a> {
    route: &'a str,
    request: &'a str,
    answer: Option<String>,
}

impl Router<'_> {
    fn add<R: Request>(&mut self, route: &str) {
        if route != self.route {
            return;
        }
        let answered =
            serde_json::from_str::<R>(self.request).map(|it| it.answer(&Workspace::default()));
        self.answer = Some(match answered {
            Ok(Ok(reply)) => success(&reply),
            Ok(Err(error)) => failure(&error),
            Err(cause) => refusal(&cause.to_string()),
        });
    }
}

fn success(reply: &impl Serialize) -> String {
    // A `Value` would sort the keys, and the order of squares matters.
    match serde_json::to_string(reply) {
        Ok(reply) => format!(r#"{{"reply":{reply}}}"#),
        Err(cause) => refusal(&cause.to_string()),
    }
}

fn failure(error: &Error) -> String {
    serde_json::to_string(&Failure::from(error.first()))
        .unwrap_or_else(|cause| refusal(&cause.to_string()))
}

fn refusal(cause: &str) -> String {
    let error = json!({ "code": "refused", "message": "the request was refused", "help": cause });
    json!({ "error": error }).to_string()
}
