//! Decides, by search, whether a move wins and whether it is the only one that does.

use crate::{
    Game, Move, Position, Progress, Side, Variant,
    diagnostics::Result,
    engine::{self, Engine, Evaluation, Limits, SearchResult, Signals},
    tablebase::Tablebases,
};

/// A move wins if it scores this much, in hundredths of a man.
pub(super) const WINS: i32 = 150;
/// A move does not win if it scores less than this. Between the two, the search is not sure.
pub(super) const HOLDS: i32 = 70;
/// A combination has paid off once the hand-crafted evaluation has risen by this, to at least this.
const PAID_OFF: i32 = 80;
const LONGEST_LINE: usize = 25;

/// The check goes this many plies deeper than the search that finds.
pub(super) const CHECK_IS_DEEPER_BY: u32 = 8;
/// In a game with many moves, a search goes no deeper once it has visited this many positions.
const ENOUGH_TO_FIND: u64 = 40_000;
const ENOUGH_TO_CHECK: u64 = 4_000_000;

/// A solver is an engine with the limits of its searches.
pub(super) struct Solver {
    engine: Engine,
    /// This engine only counts what is on the board.
    counter: Engine,
    limits: Limits,
    signals: Signals,
}

impl Solver {
    /// Makes the solver that finds puzzles. It has no tables, so its depth says how hard they are.
    pub fn finding(
        variant: &Variant,
        depth: u32,
        evaluation: &Evaluation,
        progress: &Progress,
    ) -> Result<Self> {
        let options = engine::Options::default()
            .with_endgame_tables(false)
            .with_memory(1 << 20);
        let engine = Engine::with_evaluation(variant, options, evaluation)?;
        Self::new(
            variant,
            engine,
            Limits::depth(depth).with_enough_nodes(ENOUGH_TO_FIND),
            progress,
        )
    }

    /// Makes the solver that checks them, to `depth` and with every table that it can have.
    pub fn checking(
        variant: &Variant,
        depth: u32,
        evaluation: &Evaluation,
        tablebases: &Tablebases,
        progress: &Progress,
    ) -> Result<Self> {
        let engine = Engine::with_evaluation(variant, engine::Options::default(), evaluation)?;
        let limits = Limits::depth(depth).with_enough_nodes(ENOUGH_TO_CHECK);
        Self::new(
            variant,
            engine.with_tablebases(tablebases)?,
            limits,
            progress,
        )
    }

    fn new(variant: &Variant, engine: Engine, limits: Limits, progress: &Progress) -> Result<Self> {
        let least = engine::Options::default().with_memory(0);
        Ok(Self {
            engine,
            counter: Engine::with_evaluation(variant, least, &Evaluation::HandCrafted)?,
            limits: limits.for_analysis(),
            signals: Signals::of(&progress.for_part()),
        })
    }

    /// Searches the moves that are wanted, of which there must be one.
    pub fn search(
        &mut self,
        game: &Game,
        is_wanted: &dyn Fn(&Move) -> bool,
    ) -> Result<SearchResult> {
        let found =
            self.engine
                .search_among(game, is_wanted, self.limits, &self.signals, |_| {})?;
        self.signals.progress.unless_cancelled()?;
        Ok(found)
    }

    /// Gives the winning move, if there is just one and every other clearly does not win.
    pub fn only_win(&mut self, game: &Game) -> Result<Option<SearchResult>> {
        let best = self.search(game, &|_| true)?;
        if best.score.0 < WINS {
            return Ok(None);
        }
        if game.position().moves()?.len() == 1 {
            return Ok(Some(best));
        }
        let second = self.search(game, &|mv| *mv != best.best_move())?;
        // A search that has proved its result would say the same at any depth.
        let unproved = [&best, &second]
            .into_iter()
            .filter(|it| !it.score.is_decided());
        let depth = unproved
            .map(|it| it.depth)
            .min()
            .unwrap_or(self.limits.depth);
        Ok((second.score.0 < HOLDS).then_some(SearchResult { depth, ..best }))
    }

    /// Plays the best moves of both sides from `start`, whether or not others are as good. It goes
    /// on to the end of a win that it can see out, and otherwise until the gain is in hand.
    pub fn best_line(&mut self, start: &Position) -> Result<Game> {
        let (mut game, side) = (Game::new(start.clone()), start.side_to_move());
        let enough = self.enough_from(start)?;
        while game.moves().len() < LONGEST_LINE && game.outcome().is_none() {
            let is_own = game.position().side_to_move() == side;
            let best = self.search(&game, &|_| true)?;
            game.push(best.best_move());
            let left = (LONGEST_LINE - game.moves().len()) as i32;
            let is_seen_out = best
                .score
                .plies_to_end()
                .is_some_and(|it| (1..=left).contains(&it));
            if is_own
                && !is_seen_out
                && (best.score.0 < WINS || self.is_done(&game, side, enough)?)
            {
                break;
            }
        }
        Ok(game)
    }

    /// Gives the count at which a combination from `start` has paid off.
    fn enough_from(&self, start: &Position) -> Result<i32> {
        Ok(PAID_OFF + self.count(start, start.side_to_move())?.max(0))
    }

    /// Plays the combination from `start`, if there is one. Each of the solver's moves is the only
    /// win, and each reply is the best. It ends with the move after which the gain is in hand.
    pub fn combination(&mut self, start: &Position) -> Result<Option<Combination>> {
        let (mut game, side) = (Game::new(start.clone()), start.side_to_move());
        let enough = self.enough_from(start)?;
        let Some(first) = self.only_win(&game)? else {
            return Ok(None);
        };
        let mut next = Some(first.best_move());
        while let Some(mv) = next.filter(|_| game.moves().len() < LONGEST_LINE) {
            game.push(mv);
            let line = game.moves().to_vec();
            if self.is_done(&game, side, enough)? {
                return Ok(Some(Combination { line, first }));
            }
            if game.outcome().is_some() {
                break;
            }
            game.push(self.search(&game, &|_| true)?.best_move());
            // The reply may only be a last capture, which leaves the gain standing.
            let has_last_word = game.outcome().is_some() || !has_capture(game.position())?;
            if has_last_word && self.is_done(&game, side, enough)? {
                return Ok(Some(Combination { line, first }));
            }
            next = match game.outcome() {
                Some(_) => None,
                None => self.only_win(&game)?.map(|it| it.best_move()),
            };
        }
        Ok(None)
    }

    /// Says whether `side` has won, or is `enough` ahead with no capture to come.
    fn is_done(&self, game: &Game, side: Side, enough: i32) -> Result<bool> {
        if let Some(outcome) = game.outcome() {
            return Ok(outcome.winner() == Some(side));
        }
        Ok(!has_capture(game.position())? && self.count(game.position(), side)? >= enough)
    }

    /// Scores what is on the board, for `side`.
    fn count(&self, position: &Position, side: Side) -> Result<i32> {
        let score = self.counter.evaluate(position)?.0;
        Ok(if position.side_to_move() == side {
            score
        } else {
            -score
        })
    }

    /// Gives the least depth from which a new search keeps to `mv`, and sees that it wins.
    pub fn depth_that_sees(&mut self, start: &Position, mv: Move) -> Result<Option<u32>> {
        let mut since = None;
        self.engine.restart(0);
        let note = |found: &SearchResult| {
            let sees = found.best_move() == mv && found.score.0 >= WINS;
            since = since.or(Some(found.depth)).filter(|_| sees);
        };
        let game = Game::new(start.clone());
        self.engine
            .search_among(&game, &|_| true, self.limits, &self.signals, note)?;
        self.signals.progress.unless_cancelled()?;
        Ok(since)
    }
}

/// A combination is a winning line, with the search of its first move.
pub(super) struct Combination {
    pub line: Vec<Move>,
    pub first: SearchResult,
}

pub(super) fn has_capture(position: &Position) -> Result<bool> {
    Ok(position.moves()?.iter().any(Move::is_capture))
}
