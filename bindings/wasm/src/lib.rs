//! Runs the workbench's service in a web worker, and posts each of its JSON answers as a message.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use draughtsman::service::{self, Job};
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// A job waits this long between two reports.
const REPORT_TIME: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(text: &str);

    /// Says whether the page has given up the job. It is in web/page/transport/worker.js.
    #[wasm_bindgen(js_name = hasLapsed)]
    fn has_lapsed(lease: &str) -> bool;

    /// Gives a file of the built-in weights, or throws. It is in web/page/transport/worker.js.
    #[wasm_bindgen(js_name = fetchWeights)]
    fn fetch_weights(name: &str) -> Vec<u8>;

    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

/// Seeds the engine, which would otherwise play the same game at every visit, and gives it its weights.
#[wasm_bindgen(start)]
fn start() {
    fastrand::seed(random().to_bits());
    #[cfg(target_family = "wasm")]
    service::WeightsHost {
        names: env!("WEIGHTS_NAMES"),
        fetch: fetch_weights,
    }
    .install();
}

/// Posts the answer to one request.
#[wasm_bindgen]
pub fn answer(route: &str, request: &str) {
    post_message(&service::answer(route, request));
}

/// Runs a job until it ends or its lease lapses, and posts its measures as they come.
#[wasm_bindgen]
pub fn measure(request: &str, lease: String) {
    let job = match Job::new(request) {
        Ok(job) => Arc::new(job),
        Err(answer) => return post_message(&answer),
    };
    post_message(&job.measures());
    let (watched, reported) = (Arc::clone(&job), Mutex::new(Instant::now()));
    job.run(move || {
        let mut reported = reported.lock().unwrap_or_else(PoisonError::into_inner);
        if reported.elapsed() >= REPORT_TIME {
            *reported = Instant::now();
            post_message(&watched.measures());
            if has_lapsed(&lease) {
                watched.cancel();
            }
        }
    });
    post_message(&job.measures());
}
