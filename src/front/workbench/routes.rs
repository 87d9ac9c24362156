//! Says which path does what.

use std::{mem, sync::Arc};

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Path, State},
    http::{StatusCode, header},
    middleware,
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use serde_json::value::RawValue;

use super::{Secret, Workbench, assets, guard, route::Route};
use crate::{Error, service::reply::Failure};

/// Calls `$target.add::<Request>("name")` for each route. The router and the page's types both come
/// from it.
macro_rules! add_every_route {
    ($target:expr) => {{
        use $crate::{
            front::workbench::{copies, file_routes, jobs},
            service::measuring,
        };

        $crate::service::add_every_request!($target);
        $target.add::<file_routes::Open>("start");
        $target.add::<file_routes::Save>("save");
        $target.add::<copies::KeepCopy>("keep-copy");
        $target.add::<copies::OtherCopies>("other-copies");
        $target.add::<measuring::Measure>("begin-job");
        $target.add::<jobs::Watch>("watch-job");
    }};
}
#[cfg(test)]
pub(super) use add_every_route;

pub(super) fn router(workbench: Workbench, port: u16, secret: Secret) -> Router {
    let mut api = Api::default();
    add_every_route!(api);
    let page = format!("/{secret}/");
    let to_page = Redirect::temporary(&page);
    Router::new()
        .nest(&format!("/{secret}/api"), api.0)
        .route(&format!("/{secret}"), get(to_page))
        .route(&page, get(|| file(Path("index.html".to_owned()))))
        .route(&format!("{page}{{*path}}"), get(file))
        .layer(middleware::from_fn_with_state(
            (port, secret),
            guard::refuse_others,
        ))
        .with_state(Arc::new(workbench))
}

#[derive(Default)]
struct Api(Router<Arc<Workbench>>);

impl Api {
    fn add<R: Route>(&mut self, name: &str) {
        self.add_work(name, R::MAX_BYTES, work::<R>);
    }

    /// Adds a route. All share one handler, since each type of handler adds much to the build.
    fn add_work(&mut self, name: &str, max_bytes: usize, work: Work) {
        let handler = post(move |State(workbench), Json(request)| answer(workbench, request, work));
        let handler = handler.layer(DefaultBodyLimit::max(max_bytes));
        self.0 = mem::take(&mut self.0).route(&format!("/{name}"), handler);
    }
}

/// A work function reads the JSON of one route's request, and answers it.
type Work = fn(&Workbench, &str) -> Response;

fn work<R: Route>(workbench: &Workbench, request: &str) -> Response {
    match serde_json::from_str::<R>(request).map(|it| it.answer(workbench)) {
        Ok(Ok(reply)) => success(serde_json::to_string(&reply)),
        Ok(Err(error)) => refusal(&error),
        Err(cause) => (StatusCode::UNPROCESSABLE_ENTITY, cause.to_string()).into_response(),
    }
}

fn success(reply: serde_json::Result<String>) -> Response {
    reply
        .map(|text| ([(header::CONTENT_TYPE, "application/json")], text))
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
        .into_response()
}

fn refusal(error: &Error) -> Response {
    (
        StatusCode::UNPROCESSABLE_ENTITY,
        Json(Failure::from(error.first())),
    )
        .into_response()
}

/// Does the work off the thread that takes requests.
async fn answer(workbench: Arc<Workbench>, request: Box<RawValue>, work: Work) -> Response {
    let permit = Arc::clone(&workbench.workers).acquire_owned().await;
    let answered = tokio::task::spawn_blocking(move || {
        // The permit goes with the work, which runs on even if the page hangs up.
        let _permit = permit;
        work(&workbench, request.get())
    });
    answered
        .await
        .unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

async fn file(Path(path): Path<String>) -> Response {
    assets::find(&path)
        .map(|(media_type, contents)| ([(header::CONTENT_TYPE, media_type)], contents))
        .ok_or(StatusCode::NOT_FOUND)
        .into_response()
}
