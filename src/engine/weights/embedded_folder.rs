//! Embeds the files of `weights/` in the crate.

use std::borrow::Cow;

use include_dir::{Dir, include_dir};

use super::FORMAT;
use crate::envelope::Owner;

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/weights");

/// Gives the name of each file of weights, with the rules that it was trained for.
pub(super) fn list() -> impl Iterator<Item = (&'static str, Owner)> {
    FOLDER
        .files()
        .filter_map(|file| Some((file.path().to_str()?, FORMAT.peek(file.contents())?)))
}

pub(super) fn read(name: &str) -> Cow<'static, [u8]> {
    FOLDER
        .get_file(name)
        .map_or(&[][..], |file| file.contents())
        .into()
}
