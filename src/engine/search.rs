//! Holds all that one thread's alpha-beta search works with, and counts its work.

use super::{
    Options, Weights,
    evaluate::Evaluator,
    limits::Timer,
    ordering::{Candidate, History},
    score_cache::ScoreCache,
    transpositions::TranspositionTable,
};
use crate::{
    Game, Variant,
    diagnostics::Error,
    endgame::Tables,
    game::Referee,
    movegen::{Generator, RawMove, State, Storage},
    tablebase::Reader,
};

/// Captures and forced moves take a line past the nominal depth, but never past this.
pub(super) const MAX_PLY: usize = 120;
/// The clock is read after this much work, counted in nodes and in jumps tried while listing moves.
const WORK_BETWEEN_CLOCK_READINGS: u64 = 1024;
/// A position with more jumps than this is scored without its moves, so that no one node takes
/// long.
pub(super) const MAX_JUMPS_IN_NODE: u32 = 1 << 12;

/// This error says that a limit is reached, and unwinds the search.
pub(super) struct Stopped;

/// `Shared` is what all the threads of a search have in common.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a, const N: usize, S: Storage> {
    pub generator: &'a Generator<N, S>,
    pub transpositions: &'a TranspositionTable,
    pub endings: Option<&'a Tables<N, S>>,
    pub files: Option<&'a Reader<N, S>>,
    pub game: &'a Game,
}

/// A worker is what one thread keeps from one search to the next.
#[derive(Clone)]
pub(super) struct Worker<const N: usize, S: Storage> {
    pub evaluator: Evaluator<N>,
    scores: ScoreCache,
    history: History,
    frames: Vec<Frame<N, S>>,
}

impl<const N: usize, S: Storage> Worker<N, S> {
    pub fn new(
        variant: &Variant,
        generator: &Generator<N, S>,
        options: Options,
        weights: Option<&Weights>,
    ) -> Self {
        Self {
            evaluator: Evaluator::new(variant, generator.flat(), options, weights),
            scores: ScoreCache::new(),
            history: History::new::<N>(generator.goal),
            frames: vec![Frame::default(); MAX_PLY + 2],
        }
    }

    /// Forgets all that it has seen, and takes the `seed` of its noise.
    pub fn restart(&mut self, seed: u64) {
        self.scores.clear();
        self.history.clear();
        self.evaluator.set_seed(seed);
    }
}

/// A frame is room for the node at one ply, so that no node allocates.
#[derive(Clone, Default)]
pub(super) struct Frame<const N: usize, S: Storage> {
    pub moves: Vec<RawMove<N, S>>,
    pub order: Vec<Candidate>,
    pub line: Vec<RawMove<N, S>>,
    /// Holds the start and the end of the move that has led here.
    pub last_move: [u8; 2],
}

/// A search is one thread's part in finding a move.
pub(super) struct Search<'a, const N: usize, S: Storage> {
    pub generator: &'a Generator<N, S>,
    pub transpositions: &'a TranspositionTable,
    pub endings: Option<&'a Tables<N, S>>,
    pub files: Option<&'a Reader<N, S>>,
    pub evaluator: &'a mut Evaluator<N>,
    pub scores: &'a mut ScoreCache,
    pub history: &'a mut History,
    pub frames: &'a mut [Frame<N, S>],
    /// Holds the error of a file that has stopped the search.
    pub fault: Option<Error>,
    pub referee: Referee<N, S>,
    pub timer: Timer<'a>,
    pub nodes: u64,
    pub work: u64,
    next_clock_reading: u64,
    /// Holds what `work` was when the line now searched passed its nominal depth.
    pub work_at_horizon: u64,
}

impl<'a, const N: usize, S: Storage> Search<'a, N, S> {
    pub fn new(shared: Shared<'a, N, S>, worker: &'a mut Worker<N, S>, timer: Timer<'a>) -> Self {
        Self {
            generator: shared.generator,
            transpositions: shared.transpositions,
            endings: shared.endings,
            files: shared.files,
            evaluator: &mut worker.evaluator,
            scores: &mut worker.scores,
            history: &mut worker.history,
            frames: &mut worker.frames,
            fault: None,
            referee: shared.game.referee(),
            timer,
            nodes: 0,
            work: 0,
            next_clock_reading: 0,
            work_at_horizon: 0,
        }
    }

    /// Counts a node, and reads the clock if that is due.
    #[inline(always)]
    pub fn begin_node(&mut self, ply: usize) -> Result<(), Stopped> {
        self.nodes += 1;
        self.work += 1;
        self.frames[ply].line.clear();
        if self.work >= self.next_clock_reading {
            self.read_clock()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn read_clock(&mut self) -> Result<(), Stopped> {
        let nodes = self.timer.nodes_of_all(self.nodes);
        self.next_clock_reading =
            self.work + WORK_BETWEEN_CLOCK_READINGS.min(self.timer.nodes_left(nodes));
        if self.timer.must_stop(nodes) {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Makes `mv` at `ply`, and gives the position after it. The referee must be told when it is taken back.
    #[inline(always)]
    pub fn make(&mut self, state: &State<N, S>, mv: &RawMove<N, S>, ply: usize) -> State<N, S> {
        let child = self.generator.play(state, mv);
        self.referee.push(mv, &child);
        self.frames[ply + 1].last_move = [mv.from, mv.to];
        child
    }

    /// Counts the work of a listing of moves. It gives false if that had too many captures, of which only the
    /// first are then listed.
    #[inline(always)]
    pub fn count_listing(&mut self, jumps: Option<u32>) -> bool {
        self.work += u64::from(jumps.unwrap_or(MAX_JUMPS_IN_NODE));
        jumps.is_some()
    }

    /// Gives the best line after the root move that was searched last.
    pub fn line_after_root(&self) -> &[RawMove<N, S>] {
        &self.frames[1].line
    }

    /// Makes the line at `ply` start with `mv`, and go on as the next ply's does.
    pub fn record_line(&mut self, ply: usize, mv: RawMove<N, S>) {
        if let [frame, child, ..] = &mut self.frames[ply..] {
            frame.line.clear();
            frame.line.push(mv);
            frame.line.extend(&child.line);
        }
    }
}
