//! Searches below the root: principal-variation search with a transposition table, ProbCut,
//! late-move reductions and quiescence.

use super::{
    endings::sure_score,
    evaluate::Evaluator,
    limits::Timer,
    ordering::{Candidate, History, pick},
    piece_values::MAN,
    score::{DECIDED, PROVED, WIN, plies_to_proof},
    stored_endings::score_of,
    transpositions::{Bound, Entry, TranspositionTable},
};
use crate::{
    Game,
    cpu::InstructionSet,
    diagnostics::{Error, Result},
    endgame::Tables,
    game::Referee,
    movegen::{Generator, RawMove, State, Storage},
    rules::{Goal, Side},
    tablebase::{Probe, Reader},
};

/// Captures and forced moves take a line past the nominal depth, but never past this.
const MAX_PLY: usize = 120;
/// The clock is read after this much work, counted in nodes and in jumps tried while listing moves.
const WORK_BETWEEN_CLOCK_READINGS: u64 = 1024;
/// Limits the work of one quiescence search. Where both sides can always capture, it would never
/// end.
const WORK_PAST_ONE_HORIZON: u64 = 1 << 11;
/// A probe of the files counts as this much work.
const WORK_OF_PROBE: u64 = 32;
/// A position with more jumps than this is scored without its moves, so that no one node takes
/// long.
pub(super) const MAX_JUMPS_IN_NODE: u32 = 1 << 12;

/// This error says that a limit is reached, and unwinds the search.
pub(super) struct Stopped;

/// The memory is what one search leaves for the next.
pub(super) struct Memory {
    pub transpositions: TranspositionTable,
    pub history: History,
}

/// A frame is room for the node at one ply, so that no node allocates.
#[derive(Clone, Default)]
struct Frame<const N: usize, S: Storage> {
    moves: Vec<RawMove<N, S>>,
    order: Vec<Candidate>,
    line: Vec<RawMove<N, S>>,
    is_past_horizon: bool,
}

/// Holds the result of searching a node's moves.
struct Best {
    score: i32,
    /// Holds the index in the generator's list of the move that raised alpha, if one did.
    index: Option<u16>,
}

/// A window is the scores that matter at a node: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// Makes a null window, which only asks whether a score is above `alpha`.
    fn null(alpha: i32) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    fn is_null(self) -> bool {
        self.beta == self.alpha + 1
    }
}

/// A search holds all that one alpha-beta search works with.
pub(super) struct Search<'a, const N: usize, S: Storage> {
    generator: &'a Generator<N, S>,
    evaluator: &'a Evaluator<N>,
    transpositions: &'a mut TranspositionTable,
    history: &'a mut History,
    endings: Option<&'a Tables<N, S>>,
    files: Option<&'a Reader<N, S>>,
    /// Holds the error of a file that has stopped the search.
    pub fault: Option<Error>,
    referee: Referee<N, S>,
    instructions: InstructionSet,
    pub timer: Timer<'a>,
    frames: Vec<Frame<N, S>>,
    pub nodes: u64,
    work: u64,
    next_clock_reading: u64,
    /// Holds what `work` was when the line now searched passed its nominal depth.
    work_at_horizon: u64,
}

impl<'a, const N: usize, S: Storage> Search<'a, N, S> {
    pub fn new(
        generator: &'a Generator<N, S>,
        evaluator: &'a Evaluator<N>,
        memory: &'a mut Memory,
        endings: Option<&'a Tables<N, S>>,
        files: Option<&'a Reader<N, S>>,
        game: &Game,
        timer: Timer<'a>,
    ) -> Self {
        Self {
            generator,
            evaluator,
            transpositions: &mut memory.transpositions,
            history: &mut memory.history,
            endings,
            files,
            fault: None,
            referee: game.referee(),
            instructions: InstructionSet::best(),

            timer,
            frames: vec![Frame::default(); MAX_PLY + 2],
            nodes: 0,
            work: 0,
            next_clock_reading: 0,
            work_at_horizon: 0,
        }
    }

    #[inline(always)]
    pub fn evaluate(&self, state: &State<N, S>) -> i32 {
        self.evaluator.score(state)
    }

    /// Gives the best line after the root move that was searched last.
    pub fn line_after_root(&self) -> &[RawMove<N, S>] {
        &self.frames[1].line
    }

    /// Scores the `nth` move tried at a node. Later moves get a null window first, and are reduced
    /// if they are quiet.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        state: &State<N, S>,
        mv: &RawMove<N, S>,
        nth: usize,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Result<i32, Stopped> {
        let child = self.generator.play(state, mv);
        if depth > 0 {
            self.transpositions.prefetch(child.hash());
        }
        self.referee.push(mv, &child);
        let mut search = |depth, Window { alpha, beta }| {
            self.search(
                &child,
                depth,
                ply + 1,
                Window {
                    alpha: -beta,
                    beta: -alpha,
                },
            )
            .map(|score| -score)
        };
        let mut score = window.alpha + 1;
        if nth > 0 {
            let reduction = if mv.takes_any() || mv.crowns {
                0
            } else {
                reduction(depth, nth, window)
            };
            if reduction > 0 {
                score = search(depth - reduction, Window::null(window.alpha))?;
            }
            if score > window.alpha {
                score = search(depth, Window::null(window.alpha))?;
            }
        }
        if nth == 0 || (score > window.alpha && !window.is_null()) {
            score = search(depth, window)?;
        }
        self.referee.pop();
        Ok(score)
    }

    #[inline(never)]
    fn search(
        &mut self,
        state: &State<N, S>,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Result<i32, Stopped> {
        // A second copy of the search for each wider board would double the time of a build.
        if const { N > 1 } {
            return self.search_node(state, depth, ply, window);
        }
        self.instructions.with_popcount(
            #[inline(always)]
            || self.search_node(state, depth, ply, window),
        )
    }

    #[inline(always)]
    fn search_node(
        &mut self,
        state: &State<N, S>,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Result<i32, Stopped> {
        self.nodes += 1;
        self.work += 1;
        if self.work >= self.next_clock_reading {
            self.next_clock_reading =
                self.work + WORK_BETWEEN_CLOCK_READINGS.min(self.timer.nodes_left(self.nodes));
            if self.timer.must_stop(self.nodes) {
                return Err(Stopped);
            }
        }
        self.frames[ply].line.clear();
        if let Some(end) = self.generator.decision(state) {
            return Ok(score_of_end(end.winner, state, ply));
        }
        // A line that comes back to a position can come back again, so once is as good as a draw.
        if self.referee.earlier_occurrences() > 0 && !self.forgives_repeat(ply) {
            return Ok(0);
        }
        if self.referee.counted_draw().is_some() {
            return Ok(if self.generator.has_move(state) {
                0
            } else {
                self.final_score(state, ply)
            });
        }
        if let Some(endings) = self.endings
            && let Some(value) = endings.probe(state)
            && let Some(score) = sure_score(value, &self.referee, ply)
        {
            return Ok(score);
        }
        if let Some(files) = self.files
            && files.may_have(state)
            && let Some(score) = self.score_in(files, state, ply)?
        {
            return Ok(score);
        }
        self.frames[ply].is_past_horizon = depth <= 0;
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(state, depth, ply, window);
        }

        let hash = state.hash();
        let entry = self.transpositions.get(hash, ply as i32);
        if window.is_null() {
            let cuts_off = |it: &Entry| it.depth >= depth && it.cuts_off(window.alpha, window.beta);
            let valid = match entry.filter(cuts_off) {
                Some(entry) if self.depends_on_counts(entry.score, ply) => self
                    .transpositions
                    .get(self.referee.hash(), ply as i32)
                    .filter(cuts_off),
                entry => entry,
            };
            if let Some(entry) = valid {
                return Ok(entry.score);
            }
            // ProbCut: a shallow search that beats the window by a margin almost always means that
            // a full one would.
            if depth >= 3 && window.beta.abs() < PROVED && self.generator.goal != Goal::Giveaway {
                let margin = 10 * depth;
                let score = self.search(
                    state,
                    depth * 2 / 5,
                    ply,
                    Window::null(window.alpha + margin),
                )?;
                if score > window.alpha + margin {
                    return Ok(if score > PROVED {
                        score
                    } else {
                        score - margin
                    });
                }
            }
            self.frames[ply].is_past_horizon = false;
        }

        if !self.list_moves(state, ply) {
            return Ok(self.score_unlisted(state, ply));
        }
        let hash_move = entry.and_then(|entry| entry.best);
        let Best { score, index: best } =
            self.search_moves(state, depth, ply, window, hash_move, -WIN)?;
        let bound = match score {
            _ if score >= window.beta => Bound::Lower,
            _ if score <= window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let entry = Entry {
            score,
            depth,
            bound,
            best: best.or(hash_move),
        };
        self.transpositions.put(hash, ply as i32, entry);
        if self.depends_on_counts(score, ply) {
            self.transpositions
                .put(self.referee.hash(), ply as i32, entry);
        }
        Ok(score)
    }

    /// Says whether `score` is a win that a count could cut short. Such an entry is believed only
    /// under the hash of the position with its counts.
    #[inline(always)]
    fn depends_on_counts(&self, score: i32, ply: usize) -> bool {
        plies_to_proof(score).is_some_and(|plies| {
            i64::from(plies) - ply as i64 > i64::from(self.referee.plies_surely_left())
        })
    }

    /// Gives the score that the files prove. Captures are left to the search, which follows them as the files would.
    #[inline(never)]
    fn score_in(
        &mut self,
        files: &Reader<N, S>,
        state: &State<N, S>,
        ply: usize,
    ) -> Result<Option<i32>, Stopped> {
        if self.generator.must_capture && self.generator.can_capture(state)
            || !self.generator.has_move(state)
        {
            return Ok(None);
        }
        // A block that must be read takes as long as hundreds of nodes.
        self.work += WORK_OF_PROBE;
        match files.probe(&self.referee) {
            Ok(probe) => Ok(probe.and_then(Probe::result).map(|it| score_of(it, ply))),
            Err(error) => {
                self.fault = Some(error);
                Err(Stopped)
            }
        }
    }

    /// Says whether a position that has stood before is still to be searched, and not scored as a
    /// draw.
    #[cold]
    fn forgives_repeat(&self, ply: usize) -> bool {
        self.timer.limits.forgives_repeats
            && !self.referee.has_stood_within(ply - 1)
            && self.referee.draw().is_none()
    }

    /// Runs the quiescence search, which plays captures out, and answers a threat once, before it
    /// trusts the evaluation.
    #[inline(always)]
    fn quiesce(
        &mut self,
        state: &State<N, S>,
        depth: i32,
        ply: usize,
        mut window: Window,
    ) -> Result<i32, Stopped> {
        let generator = self.generator;
        if !self.frames[ply - 1].is_past_horizon {
            self.work_at_horizon = self.work;
        }
        let can_capture = generator.can_capture(state);
        if !can_capture && !generator.has_quiet_move(state) && !generator.can_huff(state) {
            return Ok(self.final_score(state, ply));
        }
        let is_threatened = !can_capture && depth == 0 && generator.can_capture(&state.turned());
        let is_spent = ply >= MAX_PLY || self.work - self.work_at_horizon > WORK_PAST_ONE_HORIZON;
        if is_spent || !(can_capture || is_threatened) || generator.has_only_captures {
            return Ok(self.evaluate(state));
        }
        if !self.list_moves(state, ply) {
            return Ok(self.score_unlisted(state, ply));
        }
        let mut stand_pat = -WIN;
        if can_capture && !generator.must_capture {
            // Under the huff, to stand pat is to give up a piece.
            let is_huffed = S::HAS_KINDS && generator.has_huff && generator.goal != Goal::Giveaway;
            stand_pat = self.evaluate(state) - if is_huffed { MAN } else { 0 };
            if stand_pat >= window.beta {
                return Ok(stand_pat);
            }
            window.alpha = window.alpha.max(stand_pat);
            self.frames[ply]
                .moves
                .retain(|mv| mv.is_capture() && !mv.penalties().is_offence);
        }
        Ok(self
            .search_moves(state, depth, ply, window, None, stand_pat)?
            .score)
    }

    /// Lists the moves at `ply`. It gives false if there are too many captures, of which only the
    /// first are then listed.
    #[inline(always)]
    fn list_moves(&mut self, state: &State<N, S>, ply: usize) -> bool {
        let jumps = self
            .generator
            .list_moves_inline(state, &mut self.frames[ply].moves)
            .ok();
        self.work += u64::from(jumps.unwrap_or(MAX_JUMPS_IN_NODE));
        jumps.is_some()
    }

    /// Scores a position that has too many captures to list: its evaluation, plus the longest
    /// capture that was found. It is never a decided score.
    #[cold]
    fn score_unlisted(&self, state: &State<N, S>, ply: usize) -> i32 {
        let taken = self.frames[ply]
            .moves
            .iter()
            .map(|mv| mv.taken.len())
            .max()
            .unwrap_or(1) as i32;
        let gain = if self.generator.goal == Goal::Giveaway {
            -MAN * taken
        } else {
            MAN * taken
        };
        (self.evaluate(state) + gain).clamp(-DECIDED / 2, DECIDED / 2)
    }

    /// Searches the moves listed at `ply`. The score is at least `stand_pat`.
    #[inline(always)]
    fn search_moves(
        &mut self,
        state: &State<N, S>,
        depth: i32,
        ply: usize,
        mut window: Window,
        hash_move: Option<u16>,
        stand_pat: i32,
    ) -> Result<Best, Stopped> {
        let Frame { moves, order, .. } = &mut self.frames[ply];
        let count = moves.len();
        if count == 0 {
            return Ok(Best {
                score: self.final_score(state, ply),
                index: None,
            });
        }
        order.clear();
        for (index, mv) in moves.iter().enumerate() {
            order.push(Candidate {
                score: self.history.score(state, mv),
                index: index as u32,
            });
        }
        if let Some(candidate) = hash_move.and_then(|index| order.get_mut(usize::from(index))) {
            candidate.score = i32::MAX;
        }
        // A forced move costs no depth, so exchanges and shots are seen to their end.
        let next_depth = if count == 1 && depth >= 0 {
            depth
        } else {
            depth - 1
        };

        let mut best = stand_pat;
        let mut best_nth = None;
        for nth in 0..count {
            let frame = &mut self.frames[ply];
            let mv = frame.moves[pick(&mut frame.order, nth)];
            let score = self.search_move(state, &mv, nth, next_depth, ply, window)?;
            best = best.max(score);
            if score > window.alpha {
                best_nth = Some(nth);
                if !window.is_null() {
                    self.record_line(ply, mv);
                }
                if score >= window.beta {
                    break;
                }
                window.alpha = score;
            }
        }
        let Frame { moves, order, .. } = &self.frames[ply];
        if let Some(best_nth) = best_nth.filter(|_| count > 1 && depth > 0) {
            for (nth, candidate) in order[..=best_nth].iter().enumerate() {
                self.history
                    .update(state, &moves[candidate.index as usize], nth == best_nth);
            }
        }
        Ok(Best {
            score: best,
            index: best_nth.and_then(|nth| order[nth].index.try_into().ok()),
        })
    }

    fn record_line(&mut self, ply: usize, mv: RawMove<N, S>) {
        if let [frame, child, ..] = &mut self.frames[ply..] {
            frame.line.clear();
            frame.line.push(mv);
            frame.line.extend(&child.line);
        }
    }

    fn final_score(&self, state: &State<N, S>, ply: usize) -> i32 {
        score_of_end(self.generator.winner_without_moves(state), state, ply)
    }
}

fn score_of_end<const N: usize, S: Storage>(
    winner: Option<Side>,
    state: &State<N, S>,
    ply: usize,
) -> i32 {
    let win = WIN - ply as i32;
    winner.map_or(0, |winner| if winner == state.side { win } else { -win })
}

/// Gives the late-move reduction: how many plies less a late quiet move is first searched.
#[inline(always)]
fn reduction(depth: i32, nth: usize, window: Window) -> i32 {
    let lateness = if window.is_null() {
        nth
    } else {
        nth.saturating_sub(2)
    };
    match lateness {
        _ if depth < 2 => 0,
        0 => 0,
        1..=3 => 1,
        _ => 2.min(depth - 1),
    }
}
