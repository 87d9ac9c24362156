//! Analyses a game of a PDN file, and writes the findings into it as notes.

use super::{AnalysedMove, Analysis, Options, weigh_moves};
use crate::{
    Progress, Variant,
    diagnostics::Result,
    pdn::{Note, Record, Replay, Replayer},
};

/// Analyses the legal moves of `replay`, which must be the replay of `record`.
///
/// Each move is a step of `progress`. The caller begins it, so that several games can share one.
pub fn analyse_record(
    record: &Record,
    replay: &Replay,
    options: &Options,
    progress: &Progress,
) -> Result<Analysis> {
    let mut moves = Vec::new();
    let mut first_index = 0;
    for game in replay.games() {
        for mut analysed in weigh_moves(game, options, progress)? {
            analysed.index += first_index;
            moves.push(analysed);
        }
        first_index += game.moves().len();
    }
    let recorded = replay
        .game()
        .and_then(|it| record.verdict(it.variant().rules_of_play()));
    Ok(Analysis::new(moves, recorded, replay.outcome()).numbered_after(record.earlier_plies()))
}

impl Analysis {
    /// Replays the analysed `record` for writing, with a note after the old ones of each move.
    /// `rules` must be as they were for the first replay.
    pub fn annotated(&self, record: &Record, rules: Option<Variant>) -> Replay {
        let mut notes = Vec::new();
        for analysed in &self.moves {
            notes.resize_with(analysed.index, || None);
            notes.push(Some(analysed.note()));
        }
        Replayer::annotating(rules, notes).replay(record)
    }
}

impl AnalysedMove {
    fn note(&self) -> Note {
        let [played, best] = self.score_texts();
        let Some(mark) = self.mark() else {
            return Note {
                mark: None,
                comment: played,
                variation: Vec::new(),
            };
        };
        Note {
            mark: Some(mark.sign()),
            comment: format!("{played}, {}; after {}, {best}", mark.name(), self.best()),
            variation: self.best_line.clone(),
        }
    }
}
