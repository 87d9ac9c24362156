//! Which path does what.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Path, State},
    http::{StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{MethodRouter, get, post},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Workbench, assets, editing, exchange, guard, jobs, playing, start};
use crate::{
    Variant,
    front::{json, svg},
    text::Result,
};

/// Room for a rule file and a PDN file of 1 MiB each, however JSON spells them.
const MAX_REQUEST_BYTES: usize = 6 << 20;

pub(super) fn router(workbench: Workbench, port: u16) -> Router {
    Router::new()
        .route("/", get(|| file(Path("page/index.html".to_owned()))))
        .route("/{*path}", get(file))
        .route("/picture/{name}", get(picture))
        .route("/api/start", api(start::start))
        .route("/api/check", api(editing::check))
        .route("/api/save", api(editing::save))
        .route("/api/compare", api(editing::compare))
        .route("/api/view", api(playing::view))
        .route("/api/judge", api(playing::judge))
        .route("/api/think", api(playing::think))
        .route("/api/import", api(exchange::import))
        .route("/api/export", api(exchange::export))
        .route("/api/begin-job", api(jobs::begin))
        .route("/api/watch-job", api(jobs::watch))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::refuse_foreign))
        .with_state(Arc::new(workbench))
}

/// JSON in and out, with the work done off the thread that takes requests.
fn api<T: DeserializeOwned + Send + 'static>(
    answer: fn(&Workbench, T) -> Result<Value>,
) -> MethodRouter<Arc<Workbench>> {
    post(move |State(workbench): State<Arc<Workbench>>, Json(request): Json<T>| async move {
        // The permit goes with the work, which runs on even if the page hangs up.
        let permit = Arc::clone(&workbench.workers).acquire_owned().await;
        let work = move || (answer(&workbench, request), drop(permit)).0;
        match tokio::task::spawn_blocking(work).await {
            Ok(Ok(answer)) => Json(answer).into_response(),
            Ok(Err(error)) => {
                (StatusCode::UNPROCESSABLE_ENTITY, Json(json!({ "error": json::diagnostic(error.first()) })))
                    .into_response()
            }
            Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        }
    })
}

async fn file(Path(path): Path<String>) -> Response {
    assets::find(&path)
        .map(|(media_type, contents)| ([(header::CONTENT_TYPE, media_type)], contents))
        .ok_or(StatusCode::NOT_FOUND)
        .into_response()
}

async fn picture(Path(name): Path<String>) -> Response {
    let picture = Variant::bundled(&name)
        .map(|variant| ([(header::CONTENT_TYPE, "image/svg+xml")], svg::picture(&variant.start())));
    picture.map_err(|_| StatusCode::NOT_FOUND).into_response()
}
