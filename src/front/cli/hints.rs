//! Adds to the library's advice the command or flag that helps.

use crate::{Diagnostic, diagnostics::Code};

pub(super) fn with_hint(diagnostic: &Diagnostic) -> Diagnostic {
    let hint = match diagnostic.code() {
        Code::UnknownVariant | Code::ExtendsNotFound => {
            "`draughtsman list` shows the bundled variants"
        }
        Code::NotRules => "`draughtsman replay` reads games, and `draughtsman play` resumes one",
        Code::NotText => "`--encoding` names an encoding, such as utf-16le with no byte order mark",
        Code::EncodingGuessed => "`--encoding` names the right one",
        Code::ExtendsTooDeep => "`draughtsman show --flat` writes a chain as one file",
        Code::TestTooLarge => "`draughtsman perft` goes deeper",
        Code::ForcedResult => {
            "`draughtsman solve` shows how, and `draughtsman judge` weighs it all"
        }
        Code::NoTablebase => "`draughtsman tablebase` builds them",
        Code::OutOfMemory => "`--memory` sets the limit",
        _ => return diagnostic.clone(),
    };
    diagnostic.clone().more_help(hint)
}
