//! The files of the page.

/// Each file's path under `web/`, and its bytes.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/web.rs"));

/// The media type and the contents.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static [u8])> {
    let (_, contents) = FILES.iter().find(|(known, _)| *known == path)?;
    let media_type = match path.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        "js" => "text/javascript; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    Some((media_type, contents))
}
