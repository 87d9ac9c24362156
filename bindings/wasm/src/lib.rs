//! The workbench's service, for a web worker. Every message is JSON: `{"reply": ...}`, or
//! `{"error": ...}` as the server gives it.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use draughtsman::{
    Error, add_every_request,
    service::{Request, Workspace, measuring::Job, reply::Failure},
};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// Between two reports of a job.
const REPORT_TIME: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(text: &str);

    /// From web/page/transport/worker.js.
    #[wasm_bindgen(js_name = hasLapsed)]
    fn has_lapsed(lease: &str) -> bool;

    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

/// Without a seed, the engine would play the same game at every visit.
#[wasm_bindgen(start)]
fn start() {
    fastrand::seed(random().to_bits());
}

/// Posts the answer to one request.
#[wasm_bindgen]
pub fn answer(route: &str, request: &str) {
    let mut asked = Asked {
        route,
        request,
        is_answered: false,
    };
    add_every_request!(asked);
    if !asked.is_answered {
        refuse(&format!("there is no route {route}"));
    }
}

/// Runs a job until it ends or its lease lapses, and posts its measures as they come.
#[wasm_bindgen]
pub fn measure(request: &str, lease: String) {
    let job = match serde_json::from_str(request).map(|it| Job::new(it, &Workspace::default())) {
        Ok(Ok(job)) => Arc::new(job),
        Ok(Err(error)) => return post::<()>(Err(error)),
        Err(cause) => return refuse(&cause.to_string()),
    };
    post(Ok(job.measures()));
    let (watched, reported) = (Arc::clone(&job), Mutex::new(Instant::now()));
    job.run(move || {
        let mut reported = reported.lock().unwrap_or_else(PoisonError::into_inner);
        if reported.elapsed() >= REPORT_TIME {
            *reported = Instant::now();
            post(Ok(watched.measures()));
            if has_lapsed(&lease) {
                watched.cancel();
            }
        }
    });
    post(Ok(job.measures()));
}

struct Asked<'a> {
    route: &'a str,
    request: &'a str,
    is_answered: bool,
}

impl Asked<'_> {
    fn add<R: Request>(&mut self, route: &str) {
        if route != self.route {
            return;
        }
        self.is_answered = true;
        match serde_json::from_str::<R>(self.request) {
            Ok(request) => post(request.answer(&Workspace::default())),
            Err(cause) => refuse(&cause.to_string()),
        }
    }
}

fn post<T: Serialize>(answer: Result<T, Error>) {
    // A `Value` would sort the keys, and the order of squares matters.
    let text = match answer {
        Ok(reply) => serde_json::to_string(&reply).map(|it| format!(r#"{{"reply":{it}}}"#)),
        Err(error) => serde_json::to_string(&Failure::from(&error.diagnostics()[0])),
    };
    match text {
        Ok(text) => post_message(&text),
        Err(cause) => refuse(&cause.to_string()),
    }
}

fn refuse(cause: &str) {
    let error = json!({ "code": "refused", "message": "the request was refused", "help": cause });
    post_message(&json!({ "error": error }).to_string());
}
