//! Works out what the children of a node are. That is most of a search's work, and it changes nothing, so
//! each thread can do it for other nodes at once.

use super::{
    graph::NodeId,
    knowledge::{Knowledge, Known},
    positions::Positions,
};
use crate::{
    Side,
    endgame::Value,
    engine::ShallowSearch,
    game::{Counts, Referee},
    movegen::{RawMove, State, Storage},
};

/// New nodes are scored to this depth. An odd depth gives a defender the last move, so that fewer
/// threats pass for advantages. Three plies make smaller proofs than one, but take longer.
const SHALLOW_DEPTH: u32 = 1;
/// Limits a node's score, in hundredths of a man.
const LARGEST_SCORE: i32 = 2_000;

/// A child is what a move leads to.
pub(super) enum Child<const N: usize, S: Storage> {
    /// Its value is known without a search, for this side to move.
    Known(Side, Value),
    Old(NodeId),
    /// The graph did not have it when it was looked at.
    New {
        state: State<N, S>,
        counts: Option<Counts>,
        score: i16,
        /// This side would lose but for the counts, and so cannot win.
        cannot_win: Option<Side>,
    },
}

/// A child finder is what one thread needs to look at children.
pub(super) struct ChildFinder<const N: usize, S: Storage> {
    /// Carries the counts from a node to its children.
    line: Referee<N, S>,
    shallow_search: ShallowSearch<N, S>,
    pub key: Vec<u64>,
}

impl<const N: usize, S: Storage> ChildFinder<N, S> {
    pub fn new(line: &Referee<N, S>, knowledge: &Knowledge<'_, N, S>) -> Self {
        Self {
            line: line.clone(),
            shallow_search: ShallowSearch::new(knowledge.variant, knowledge.generator),
            key: Vec::new(),
        }
    }

    /// Goes to `node`, and gives its position.
    pub fn visit(
        &mut self,
        node: NodeId,
        knowledge: &Knowledge<'_, N, S>,
        positions: &Positions<N>,
    ) -> State<N, S> {
        let (state, counts) = positions.state(node, &mut self.key);
        knowledge.resume(&mut self.line, state, counts);
        state
    }

    /// Gives the child that `mv` leads to from the node that it has gone to.
    pub fn after(
        &mut self,
        mv: &RawMove<N, S>,
        knowledge: &Knowledge<'_, N, S>,
        positions: &Positions<N>,
    ) -> Child<N, S> {
        let next = knowledge.generator.play(&self.line.position(), mv);
        self.line.push(mv, &next);
        let known = knowledge.of(&self.line, false);
        self.line.pop();
        self.child(next, known, knowledge, positions)
    }

    /// Describes `state`, of which `known` is known.
    pub fn child(
        &mut self,
        state: State<N, S>,
        known: Known,
        knowledge: &Knowledge<'_, N, S>,
        positions: &Positions<N>,
    ) -> Child<N, S> {
        let (counts, long_win) = match known {
            Known::Value(value) => return Child::Known(state.side, value),
            Known::Open { counts, long_win } => (counts, long_win),
        };
        let number = knowledge.number_so_far(counts.as_ref());
        if let Some(node) = number.and_then(|it| positions.find(&state, it, &mut self.key)) {
            return Child::Old(node);
        }
        let (score, cannot_win) = match long_win {
            None => (self.shallow_search.score(&state, SHALLOW_DEPTH), None),
            Some(Value::Win(plies)) => (score_of_long_win(plies), Some(state.side.opponent())),
            Some(value) => (
                -score_of_long_win(value.plies().unwrap_or(0)),
                Some(state.side),
            ),
        };
        let score = score.clamp(-LARGEST_SCORE, LARGEST_SCORE) as i16;
        Child::New {
            state,
            counts,
            score,
            cannot_win,
        }
    }
}

/// Scores a win in the tables. The shorter it is, the likelier it is to come in time.
fn score_of_long_win(plies: u16) -> i32 {
    LARGEST_SCORE - 5 * i32::from(plies.min(240))
}
