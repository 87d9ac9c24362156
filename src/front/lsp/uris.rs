//! Converts between URIs and paths. Editors write a URI as a URL, which may hold signs that a URI
//! may not.

use std::{
    collections::HashMap,
    mem,
    path::{self, Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use lsp_types::Uri;
use serde_json::Value;
use url::Url;

/// Remembers the editor's own spelling of each URI that had to be escaped, by its strict one.
#[derive(Default)]
pub(super) struct Spellings(Mutex<HashMap<String, String>>);

impl Spellings {
    /// Escapes each `uri` in a message from the editor that is not a valid URI as it stands.
    pub fn make_strict(&self, value: &mut Value) {
        if let Some(Value::String(uri)) = value.get_mut("uri")
            && uri.parse::<Uri>().is_err()
        {
            let strict = escaped(uri);
            self.lock()
                .insert(strict.clone(), mem::replace(uri, strict));
        }
        match value {
            Value::Array(items) => items.iter_mut().for_each(|it| self.make_strict(it)),
            Value::Object(fields) => fields.values_mut().for_each(|it| self.make_strict(it)),
            _ => {}
        }
    }

    /// Restores the editor's spelling of each URI in a message to it. A URI can be a key too.
    pub fn restore(&self, value: &mut Value) {
        let restored = |text: String| self.lock().get(&text).cloned().unwrap_or(text);
        match value {
            Value::String(text) => *text = restored(mem::take(text)),
            Value::Array(items) => items.iter_mut().for_each(|it| self.restore(it)),
            Value::Object(fields) => {
                for (key, mut field) in mem::take(fields) {
                    self.restore(&mut field);
                    fields.insert(restored(key), field);
                }
            }
            _ => {}
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let url = Url::parse(uri.as_str()).ok()?;
    url.to_file_path().ok().filter(|_| url.scheme() == "file")
}

pub(super) fn uri_of(path: &Path) -> Option<Uri> {
    let url = Url::from_file_path(path::absolute(path).ok()?).ok()?;
    // Parsing takes `..` out.
    escaped(Url::parse(url.as_str()).ok()?.as_str())
        .parse()
        .ok()
}

/// Escapes each byte of `url` that a URI's path cannot hold.
fn escaped(url: &str) -> String {
    let bytes = url.as_bytes();
    let mut uri = String::new();
    for (index, &byte) in bytes.iter().enumerate() {
        let next_two = bytes.get(index + 1..index + 3);
        let starts_escape =
            byte == b'%' && next_two.is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit));
        if starts_escape || byte.is_ascii_alphanumeric() || b"-._~!$&'()*+,;=:@/".contains(&byte) {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
