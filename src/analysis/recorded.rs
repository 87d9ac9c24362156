//! The analysis of a game in a PDN file, and its forms as PDN and as JSON.

use super::{AnalysedMove, Analysis, Mark, loser, review};
use crate::{
    Outcome, Progress, Route, Variant,
    diagnostics::Result,
    engine::{Engine, Limits, Score},
    pdn::{Note, Record, Replay, Replayer},
    rules::Choice,
    service::reply,
};

impl Analysis {
    /// Of the legal moves of `replay`, which is that of `record`. Each is a step of `progress`.
    pub fn new(
        record: &Record,
        replay: &Replay,
        engine_for: impl Fn(&Variant) -> Result<Engine>,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Self> {
        let mut moves = Vec::new();
        let mut first_index = 0;
        for game in replay.games() {
            let engine = engine_for(game.variant())?;
            for mut analysed in review(game, engine, limits, progress)? {
                analysed.index += first_index;
                analysed.plies += record.earlier_plies();
                moves.push(analysed);
            }
            first_index += game.moves().len();
        }
        let on_board = replay.outcome().map(|end| Outcome::verdict(Some(end)));
        let verdict = replay
            .game()
            .and_then(|it| record.verdict(it.variant().rules_of_play()))
            .or(on_board);
        let loser = moves.last().and_then(|last| loser(verdict, last));
        Ok(Self { moves, loser })
    }

    /// The game replayed for writing, with a note after the old ones of each move. `rules` are as
    /// they were for the first replay.
    pub fn annotated(&self, record: &Record, rules: Option<Variant>) -> Replay {
        let mut notes = Vec::new();
        for analysed in &self.moves {
            notes.resize_with(analysed.index, || None);
            notes.push(Some(analysed.note()));
        }
        Replayer::annotating(rules, notes).replay(record)
    }

    pub fn reply(&self, record: &Record, replay: &Replay) -> reply::AnalysedGame {
        let place =
            |losing: &AnalysedMove| self.moves.iter().position(|it| it.index == losing.index);
        reply::AnalysedGame {
            game: record.number(),
            variant: replay.game().map(|game| game.variant().name().to_owned()),
            moves: self.moves.iter().map(AnalysedMove::reply).collect(),
            loser: self.loser.map(Choice::word),
            lost_at: self.losing_move().and_then(place),
            error: replay.error().map(reply::Diagnostic::from),
        }
    }
}

impl AnalysedMove {
    fn note(&self) -> Note {
        let [played, best] = self.score_texts();
        let Some(mark) = self.reviewed.mark() else {
            return Note {
                mark: None,
                comment: played,
                variation: Vec::new(),
            };
        };
        Note {
            mark: Some(mark.sign()),
            comment: format!("{played}, {}; after {}, {best}", mark.name(), self.line[0]),
            variation: self.line.clone(),
        }
    }

    fn reply(&self) -> reply::AnalysedMove {
        let [score, best_score] = self.scores().map(Score::hundredths);
        reply::AnalysedMove {
            number: self.number().to_string(),
            text: self.played.to_string(),
            side: self.reviewed.side().word(),
            fen: self.played.position_after().fen(),
            score,
            best: self.line[0].to_string(),
            best_score,
            line: self.line.iter().map(Route::to_string).collect(),
            loss: self.reviewed.loss(),
            mark: self.reviewed.mark().map(Mark::sign),
            depth: self.reviewed.played.depth,
        }
    }
}
