//! Searches below the root: principal-variation search with a transposition table, ProbCut and
//! late-move reductions.

use super::{
    ordering::pick,
    score::{PROVED, WIN, plies_to_proof},
    search::{Frame, MAX_PLY, Search, Stopped},
    transpositions::{Bound, Entry},
    window::Window,
};
use crate::{
    movegen::{RawMove, State, Storage},
    rules::Goal,
};

/// ProbCut asks for this margin for each ply of depth, in hundredths of a man.
const MARGIN_PER_PLY: i32 = 15;

/// Holds the result of searching a node's moves.
struct Best {
    score: i32,
    /// Holds the index in the generator's list of the move that raised alpha, if one did.
    index: Option<u16>,
}

impl<const N: usize, S: Storage> Search<'_, N, S> {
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
        let child = self.make(state, mv, ply);
        if depth > 0 {
            self.transpositions.prefetch(child.hash());
        }

        let mut score = window.alpha + 1;
        if nth > 0 {
            let reduction = if mv.takes_any() || mv.crowns {
                0
            } else {
                reduction(depth, nth, window)
            };
            let null = Window::null(window.alpha).negated();
            if reduction > 0 {
                score = -self.search(&child, depth - reduction, ply + 1, null)?;
            }
            if score > window.alpha {
                score = -self.search(&child, depth, ply + 1, null)?;
            }
        }
        if nth == 0 || (score > window.alpha && !window.is_null()) {
            score = -self.search(&child, depth, ply + 1, window.negated())?;
        }
        self.referee.pop();
        Ok(score)
    }

    #[inline(always)]
    fn search(
        &mut self,
        state: &State<N, S>,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Result<i32, Stopped> {
        if depth <= 0 || ply >= MAX_PLY {
            self.work_at_horizon = self.work;
            return self.quiesce(state, true, ply, window);
        }
        self.generator.instructions.with_popcount_if_narrow::<N, _>(
            #[inline(always)]
            move || self.search_node(state, depth, ply, window),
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
        self.begin_node(ply)?;
        if let Some(score) = self.settled_score(state, ply)? {
            return Ok(score);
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
            if let Some(score) = self.probable_cut(state, depth, ply, window)? {
                return Ok(score);
            }
        }

        let jumps = self
            .generator
            .list_moves_inline(state, &mut self.frames[ply].moves);
        if !self.count_listing(jumps.ok()) {
            return Ok(self.score_unlisted(state, ply));
        }
        let hash_move = entry.and_then(|entry| entry.best);
        let Best { score, index: best } =
            self.search_moves(state, depth, ply, window, hash_move)?;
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

    /// Runs ProbCut: a shallow search that beats a null `window` by a margin almost always means that a full one
    /// would. It is tried only where the position as it stands comes near that.
    #[inline(always)]
    fn probable_cut(
        &mut self,
        state: &State<N, S>,
        depth: i32,
        ply: usize,
        window: Window,
    ) -> Result<Option<i32>, Stopped> {
        if depth < 3 || window.beta.abs() >= PROVED || self.generator.goal == Goal::Giveaway {
            return Ok(None);
        }
        let margin = MARGIN_PER_PLY * depth;
        let [near, far] = [window.alpha + margin * 7 / 10, window.alpha + margin];
        if self.search(state, 0, ply, Window::null(near))? <= near {
            return Ok(None);
        }
        Ok(
            match self.search(state, depth * 2 / 5, ply, Window::null(far))? {
                score if score <= far => None,
                score if score > PROVED => Some(score),
                score => Some(score - margin),
            },
        )
    }

    /// Says whether `score` is a win that a count could cut short. Such an entry is believed only
    /// under the hash of the position with its counts.
    #[inline(always)]
    fn depends_on_counts(&self, score: i32, ply: usize) -> bool {
        plies_to_proof(score).is_some_and(|plies| {
            i64::from(plies) - ply as i64 > i64::from(self.referee.plies_surely_left())
        })
    }

    /// Searches the moves listed at `ply`.
    #[inline(always)]
    fn search_moves(
        &mut self,
        state: &State<N, S>,
        depth: i32,
        ply: usize,
        mut window: Window,
        hash_move: Option<u16>,
    ) -> Result<Best, Stopped> {
        let frame = &mut self.frames[ply];
        let count = frame.moves.len();
        if count == 0 {
            return Ok(Best {
                score: self.final_score(state, ply),
                index: None,
            });
        }
        self.history.order(state, frame);
        if let Some(index) = hash_move
            && let Some(candidate) = frame.order.get_mut(usize::from(index))
        {
            *candidate = candidate.first();
        }
        // A forced move costs no depth, so exchanges and shots are seen to their end.
        let next_depth = if count == 1 { depth } else { depth - 1 };

        let mut best = -WIN;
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
        let Frame {
            moves,
            order,
            last_move,
            ..
        } = &self.frames[ply];
        if let Some(best_nth) = best_nth.filter(|_| count > 1) {
            for (nth, candidate) in order[..=best_nth].iter().enumerate() {
                self.history.update(
                    state,
                    *last_move,
                    &moves[candidate.index()],
                    nth == best_nth,
                );
            }
        }
        Ok(Best {
            score: best,
            index: best_nth.and_then(|nth| order[nth].index().try_into().ok()),
        })
    }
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
