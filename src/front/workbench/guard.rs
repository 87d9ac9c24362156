//! Keeps other sites out. A page elsewhere can make a browser send requests here, or point its own
//! name at loopback.

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

/// The editor component adds its styles inline.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn refuse_foreign(
    State(port): State<u16>,
    request: Request,
    next: Next,
) -> Response {
    if !is_from_own_page(request.headers(), port) {
        return (
            StatusCode::FORBIDDEN,
            "The workbench answers only its own page, at 127.0.0.1 or localhost.\n",
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

fn is_from_own_page(headers: &HeaderMap, port: u16) -> bool {
    let is_own = |authority: &str| {
        let (name, given_port) = authority.rsplit_once(':').unwrap_or((authority, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
            && given_port == port.to_string()
    };
    let values = |name| {
        headers
            .get_all(name)
            .iter()
            .map(|value| value.to_str().unwrap_or_default())
    };
    let has_own_host = values(header::HOST).count() == 1 && values(header::HOST).all(is_own);
    let has_own_origin =
        values(header::ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_own));
    has_own_host && has_own_origin
}
