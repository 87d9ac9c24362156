//! Answers requests about a draft of a rule file.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{Request, Workspace, parents::Parents, reply};
use crate::{
    Diagnostic, Progress, Variant,
    diagnostics::{Result, Source, Span},
    explain::{check_file, settings_that_differ},
    ide::utf16_offset,
    rules::{Key, extends_line},
};

/// Tests that take longer are not run.
pub(crate) const TEST_TIME: Duration = Duration::from_secs(3);

/// Compiles a draft. It fails if the rules have an error.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Compile {
    pub rules: String,
    /// Says whether the text is that of the workspace's file.
    pub is_file: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Compiled {
    pub title: String,
    /// The fingerprint is the same for all rules that play alike.
    pub fingerprint: String,
    /// Gives the title of the variant that the draft extends.
    pub parent: Option<String>,
    /// Lists each setting that differs from the parent's, with its value.
    pub changes: Vec<String>,
    /// Lists the settings that hold, and not by default, though the text has no line for them.
    pub inherited: Vec<Inherited>,
    /// Gives the same rules for use elsewhere, if these extend a file on disk.
    pub standalone: Option<String>,
    pub parents: Parents,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Inherited {
    pub setting: String,
    pub value: String,
    /// Names the file that states it.
    pub from: String,
}

impl Request for Compile {
    type Reply = Compiled;

    fn answer(self, workspace: &Workspace) -> Result<Compiled> {
        let file = workspace.placed_draft(&self.rules, self.is_file)?;
        let variant = Variant::from_file(file, &workspace.parents)?;
        let (resolved, rules) = (variant.resolved(), variant.rules());
        let inherited = |key: Key| {
            let span = resolved.origins.of(key)?;
            (key.is_needed_in(rules) && !span.is_in(&resolved.source)).then(|| Inherited {
                setting: key.path(&rules.play.kinds),
                value: key.value_in(rules),
                from: span.source.name.clone(),
            })
        };
        let keys = Key::all_of(&rules.play.kinds).filter(|key| key.is_inherited());
        let parents = Parents::of(&variant);
        let parent = variant.parent(&parents.files()).transpose()?;
        let changes = parent
            .iter()
            .flat_map(|it| settings_that_differ([&variant, it]));
        Ok(Compiled {
            title: variant.title().to_owned(),
            fingerprint: format!("{:016x}", variant.fingerprint()),
            parent: parent.as_ref().map(|it| it.title().to_owned()),
            changes: changes
                .map(|it| format!("{} {}", it.name(), it.values()[0]))
                .collect(),
            inherited: keys.filter_map(inherited).collect(),
            standalone: (!parents.is_empty()).then(|| rules.flat()),
            parents,
        })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Check {
    pub rules: String,
    /// Says whether the text is that of the workspace's file.
    pub is_file: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Checked {
    pub problems: Vec<Problem>,
    /// Says whether some tests were too slow to run.
    pub is_cut_short: bool,
}

impl Request for Check {
    type Reply = Checked;

    fn answer(self, workspace: &Workspace) -> Result<Checked> {
        let file = workspace.placed_draft(&self.rules, self.is_file)?;
        let source = Arc::clone(&file.source);
        let progress = Progress::new().with_time_limit(TEST_TIME);
        let checked = check_file(file, &workspace.parents, &progress);
        let problem = |diagnostic| Problem::new(diagnostic, &source);
        Ok(Checked {
            problems: checked.diagnostics().iter().map(problem).collect(),
            is_cut_short: progress.is_cancelled(),
        })
    }
}

/// A problem is a diagnostic with its span in the draft.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Problem {
    #[serde(flatten)]
    pub diagnostic: reply::Diagnostic,
    /// Gives the span of the draft to mark, in UTF-16 units. For a line of a parent, that is the
    /// `extends`.
    pub span: Option<[usize; 2]>,
    /// Quotes the line of a parent that the problem is really about.
    pub inherited: Option<String>,
}

impl Problem {
    pub(super) fn new(diagnostic: &Diagnostic, draft: &Arc<Source>) -> Self {
        let own = diagnostic.spans().find(|span| span.is_in(draft));
        let inherited = diagnostic.spans().next().filter(|_| own.is_none());
        let extends = || inherited.and_then(|_| extends_line(draft));
        let in_units = |offset: usize| utf16_offset(&draft.text, offset);
        let on_one_line =
            |span: &Span| span.text().split_whitespace().collect::<Vec<_>>().join(" ");
        Self {
            diagnostic: diagnostic.into(),
            span: own
                .cloned()
                .or_else(extends)
                .map(|span| [span.range().start, span.range().end].map(in_units)),
            inherited: inherited.map(on_one_line),
        }
    }
}
