//! Resolves a rule file with its parents, and validates the result.

use std::sync::Arc;

use crate::{
    diagnostics::Report,
    rules::{
        check::validate,
        model::Rules,
        read::{DraftRules, Files, RuleFile, Statements, read_chain, statements_of},
        vocabulary::Resolved,
    },
};

pub(crate) struct Loaded {
    pub resolved: Resolved,
    /// The chain has the file itself, then its parents.
    pub chain: Vec<RuleFile>,
}

/// Resolves `file` with its parents. Gives the rules only if `report` got no error.
pub(crate) fn load(file: RuleFile, files: &Files, report: &mut Report) -> Option<Loaded> {
    let errors_before = report.errors();
    let (chain, layers) = read_chain(file, files, report);
    Some(resolve(chain, layers, report)).filter(|_| report.errors() == errors_before)
}

/// Does as `load` does, for a file whose parents are known. They follow it in `chain`.
pub(crate) fn load_chain(chain: Vec<RuleFile>, report: &mut Report) -> Option<Loaded> {
    let errors_before = report.errors();
    let layers = chain.iter().map(|it| statements_of(it, report)).collect();
    Some(resolve(chain, layers, report)).filter(|_| report.errors() == errors_before)
}

fn resolve(chain: Vec<RuleFile>, mut layers: Vec<Statements>, report: &mut Report) -> Loaded {
    let draft = draft_of(&layers, report);
    let source = Arc::clone(&chain[0].source);
    validate(&draft, &source, report);
    let DraftRules {
        rules,
        origins,
        ancestor_game_type,
        ..
    } = draft;
    let tests = layers.swap_remove(0).tests;
    let resolved = Resolved {
        rules,
        origins,
        ancestor_game_type,
        tests,
        source,
    };
    Loaded { resolved, chain }
}

/// Gives as much of the rules as can be read, whatever errors the file has. They are only fit to be
/// drawn.
pub(crate) fn sketch(file: RuleFile, files: &Files) -> Rules {
    let report = &mut Report::default();
    let (_, layers) = read_chain(file, files, report);
    draft_of(&layers, report).rules
}

/// Lays each file's statements over those of its parent, which follow it in `layers`.
fn draft_of(layers: &[Statements], report: &mut Report) -> DraftRules {
    let mut draft = DraftRules::default();
    for statements in layers.iter().rev() {
        draft.inherit();
        draft.apply(statements, report);
    }
    draft
}
