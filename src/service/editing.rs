//! Requests about the text in the editor.

use std::{sync::Arc, time::Duration};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Workbench, sheet::key};
use crate::{
    Diagnostic, Variant,
    explain::{check_file, diff},
    front::json,
    rules::Key,
    text::{Place, Result, Source},
    work::Progress,
};

/// Tests that take longer are left to `draughtsman check`.
const TEST_TIME: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
pub(super) struct Check {
    rules: String,
}

pub(super) fn check(workbench: &Workbench, request: Check) -> Result<Value> {
    let file = workbench.document.draft(&request.rules)?;
    let (source, progress) = (Arc::clone(&file.source), Progress::new().with_time_limit(TEST_TIME));
    let checked = check_file(file, workbench.document.parents(), &progress);
    let problems: Value =
        checked.diagnostics.iter().map(|diagnostic| pointer(diagnostic, &source, checked.variant.as_ref())).collect();
    Ok(json!({ "problems": problems, "isCutShort": progress.is_cancelled() }))
}

/// A diagnostic with the stretch of the draft to mark. For a line of a parent, that is the `extends`.
pub(super) fn pointer(diagnostic: &Diagnostic, draft: &Arc<Source>, variant: Option<&Variant>) -> Value {
    let own = diagnostic.places().find(|place| place.is_in(draft));
    let inherited = diagnostic.places().next().filter(|_| own.is_none());
    let extends = || variant?.resolved().own_setting(&[Key::Extends]).filter(|_| inherited.is_some());
    // Browsers count text in UTF-16 units.
    let offsets =
        |place: &Place| [place.span.start, place.span.end].map(|offset| draft.text[..offset].encode_utf16().count());
    let mut pointer = json::diagnostic(diagnostic);
    pointer["span"] = json!(own.or_else(extends).map(offsets));
    pointer["inherited"] = json!(inherited.map(|place| place.text().split_whitespace().collect::<Vec<_>>().join(" ")));
    pointer
}

#[derive(Deserialize)]
pub(super) struct Save {
    rules: String,
    stamp: String,
}

pub(super) fn save(workbench: &Workbench, request: Save) -> Result<Value> {
    let saved = workbench.document.save(&request.rules, &request.stamp)?;
    Ok(json!({ "stamp": saved.value, "notice": saved.warning.as_ref().map(Diagnostic::message) }))
}

#[derive(Deserialize)]
pub(super) struct Compare {
    rules: String,
    /// A bundled name; without one, the parent.
    other: Option<String>,
}

pub(super) fn compare(workbench: &Workbench, request: Compare) -> Result<Value> {
    let draft = workbench.document.variant(&request.rules)?;
    let other = match (request.other, draft.files().get(1)) {
        (None, Some(parent)) => Variant::from_file(parent.clone(), workbench.document.parents())?,
        (name, _) => Variant::bundled(&name.unwrap_or_default())?,
    };
    let difference = diff(&draft, &other, &Progress::new())?;
    let mut answer = json::difference(&difference)?;
    answer["other"] = json!(other.title());
    if let Some(witness) = difference.witness() {
        answer["witness"]["keys"] = witness.game().moves()?.iter().map(key).collect();
    }
    Ok(answer)
}
