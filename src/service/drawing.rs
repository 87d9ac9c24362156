//! Gives the squared paper of a drawn board, while its author is writing the `lines`.

use serde::{Deserialize, Serialize};

use super::{Request, Workspace};
use crate::{
    diagnostics::Result,
    ide::{self, byte_offset},
    render::Sheet,
    rules::{self, Key, Stroke},
};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sketch {
    pub rules: String,
    /// Says whether the text is that of the workspace's file.
    pub is_file: bool,
    /// The cursor is at this offset, in UTF-16 units.
    pub offset: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Paper {
    /// There is a sheet only while the cursor is in the `lines` of a drawn board.
    pub sheet: Option<Sheet>,
}

impl Request for Sketch {
    type Reply = Paper;

    fn answer(self, workspace: &Workspace) -> Result<Paper> {
        let file = workspace.placed_draft(&self.rules, self.is_file)?;
        let cursor = byte_offset(&self.rules, self.offset);
        if ide::setting_at(&self.rules, cursor).as_deref() != Some(Key::Lines.name()) {
            return Ok(Paper { sheet: None });
        }
        let source = file.source.clone();
        let is_current = |stroke: &Stroke| {
            let mut span = stroke.written_at.iter().filter(|span| span.is_in(&source));
            span.any(|span| (span.range().start..=span.range().end).contains(&cursor))
        };
        let play = rules::sketch(file, &workspace.parents).play;
        Ok(Paper {
            sheet: play.board.is_drawn().then(|| Sheet::new(&play, is_current)),
        })
    }
}
