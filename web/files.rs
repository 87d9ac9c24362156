//! The files that make up the page, for the binary and for the static site alike.

use std::{fs, io, path::Path};

/// Files and folders of `web/`.
pub const PARTS: [&str; 5] = [
    "index.html",
    "board.html",
    "page",
    "vendor/codemirror.js",
    "vendor/LICENSES.txt",
];
const ENDINGS: [&str; 5] = [".html", ".js", ".css", ".svg", ".txt"];

/// Their paths under `web`, with forward slashes.
pub fn files(web: &Path) -> io::Result<Vec<String>> {
    let mut waiting = PARTS.map(str::to_owned).to_vec();
    let mut files = Vec::new();
    while let Some(path) = waiting.pop() {
        if web.join(&path).is_dir() {
            for entry in fs::read_dir(web.join(&path))? {
                waiting.push(format!("{path}/{}", entry?.file_name().display()));
            }
        } else if ENDINGS.iter().any(|it| path.ends_with(it)) && !path.contains("/.") {
            files.push(path);
        }
    }
    Ok(files)
}
