//! The files of the page.

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../../web/", $path))),)*]
    };
}

const FILES: &[(&str, &str)] = files![
    "page/api.js",
    "page/board-input.js",
    "page/board.js",
    "page/chart.js",
    "page/columns.js",
    "page/compare.js",
    "page/dom.js",
    "page/draft.js",
    "page/earlier-games.js",
    "page/editor.js",
    "page/gallery.js",
    "page/ground.js",
    "page/icon.svg",
    "page/index.html",
    "page/language.js",
    "page/main.js",
    "page/measure.js",
    "page/move-list.js",
    "page/picker.js",
    "page/play.js",
    "page/position-panel.js",
    "page/setup.js",
    "page/store.js",
    "page/tabs.js",
    "page/board.css",
    "page/editor.css",
    "page/layout.css",
    "vendor/codemirror.js",
];

/// The media type and the contents.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let (_, contents) = FILES.iter().find(|(known, _)| *known == path)?;
    let media_type = match path.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, contents))
}
