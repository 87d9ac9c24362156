//! Lists a record's variations, each as a game from the start.

use super::{
    Item, Record, Replay,
    walk::{PlayedLine, Visitor, Walk},
};
use crate::{Game, Move, Position, diagnostics::Result};

/// A variation is a line that leaves the main line, or another variation.
#[derive(Clone, Debug)]
pub(crate) struct Variation {
    /// Holds its moves, after those that lead to it.
    pub game: Game,
    /// Counts the plies before each fork on the way to it. The last is its own.
    pub forks: Vec<usize>,
}

/// Lists the variations that start from the same position as the game of `replay`. It gives `None`
/// if the record has an illegal variation.
pub(crate) fn variations(record: &Record, replay: &Replay) -> Option<Vec<Variation>> {
    let (Some(game), Some(variant)) = (replay.game(), &replay.read_as) else {
        return Some(Vec::new());
    };
    let mut collector = Collector::default();
    Walk::through(record, variant, &mut collector);
    let variation = |Line { moves, forks, .. }| Variation {
        game: Game::of_line(game.start(), &moves),
        forks,
    };
    let all = collector.ended.into_iter().map(variation);
    (!collector.has_illegal_line).then(|| all.collect())
}

#[derive(Clone, Default)]
struct Line {
    moves: Vec<Move>,
    forks: Vec<usize>,
    /// A variation has only its parent's moves until its own first one.
    is_waiting: bool,
    /// A variation that sets up a position no longer follows from the start.
    has_own_start: bool,
}

#[derive(Default)]
struct Collector {
    line: Line,
    /// Holds the lines that `line` is within, from the main line on.
    parents: Vec<Line>,
    ended: Vec<Line>,
    has_illegal_line: bool,
}

impl Collector {
    fn leave_variation(&mut self) -> Line {
        std::mem::replace(&mut self.line, self.parents.pop().unwrap_or_default())
    }
}

impl Visitor for Collector {
    fn play(&mut self, mv: &Move, played: &PlayedLine, _: &[Item]) -> Result<()> {
        if std::mem::take(&mut self.line.is_waiting) {
            self.line.moves.truncate(played.numbered_plies());
            self.line.forks.push(played.numbered_plies());
        }
        self.line.moves.push(*mv);
        Ok(())
    }

    fn setup(&mut self, _: &Position, _: &str) {
        match self.parents.is_empty() {
            true => *self = Self::default(),
            false => self.line.has_own_start = true,
        }
    }

    fn begin_variation(&mut self) {
        self.parents.push(self.line.clone());
        self.line.is_waiting = true;
    }

    fn end_variation(&mut self) {
        let line = self.leave_variation();
        if !line.is_waiting && !line.has_own_start {
            self.ended.push(line);
        }
    }

    fn abandon_variation(&mut self, _: &str) {
        self.leave_variation();
        self.has_illegal_line = true;
    }
}
