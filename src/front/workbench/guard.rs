//! Keeps others out. Another account can connect to the port, and a page elsewhere can make a
//! browser send requests here, or point its own name at loopback.

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{Html, IntoResponse, Response},
};

use super::Secret;

/// The editor component adds its styles inline.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const LOCKED_PAGE: &str = concat!(
    include_str!("../../../web/locked.html"),
    "<script type=\"module\">",
    include_str!("../../../web/locked.js"),
    "</script>"
);
const LOCKED_POLICY: &str =
    "default-src 'none'; img-src data:; script-src 'unsafe-inline'; frame-ancestors 'none'";

pub(super) async fn refuse_others(
    State((port, secret)): State<(u16, Secret)>,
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
    let path = request.uri().path();
    let (mut response, policy) = if secret.starts(path) {
        (next.run(request).await, POLICY)
    } else if let Some(proof) = secret.proof_for(path, port) {
        (proof.into_response(), POLICY)
    } else {
        let refusal = (StatusCode::FORBIDDEN, Html(LOCKED_PAGE));
        (refusal.into_response(), LOCKED_POLICY)
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The page's address holds the secret.
        (header::REFERRER_POLICY, "origin"),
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
