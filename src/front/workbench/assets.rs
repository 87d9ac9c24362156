//! Finds the files of the page, which are built into the program.

use include_dir::{Dir, include_dir};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// Gives the media type and the contents of the file at `path` under `web/`.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static [u8])> {
    let media_type = match path.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        "js" => "text/javascript; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        _ => return None,
    };
    let contents: &[u8] = match path {
        "index.html" => include_bytes!("../../../web/index.html"),
        "board.html" => include_bytes!("../../../web/board.html"),
        "vendor/codemirror.js" => include_bytes!("../../../web/vendor/codemirror.js"),
        "vendor/LICENSES.txt" => include_bytes!("../../../web/vendor/LICENSES.txt"),
        _ => PAGE.get_file(path.strip_prefix("page/")?)?.contents(),
    };
    Some((media_type, contents))
}
