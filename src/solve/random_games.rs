//! Tests the proof search against plain value iteration, on random graphs that are full of cycles.

use super::{
    Unproved,
    graph::{Graph, NodeId},
    proof::{Explore, Question},
};
use crate::{Side, endgame::Value};

/// A random game is a graph of positions. White moves in the even ones, and one with no moves is
/// lost.
struct RandomGame {
    moves: Vec<Vec<usize>>,
    nodes: Vec<Option<NodeId>>,
    positions: Vec<usize>,
    random: fastrand::Rng,
}

impl RandomGame {
    fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let pairs = random.usize(2..400);
        let ends = random.usize(3..30);
        let moves_of = |position: usize| {
            let choices = if random.usize(..ends) == 0 {
                0
            } else {
                random.usize(1..4)
            };
            let other_side = |_| 2 * random.usize(..pairs) + 1 - position % 2;
            (0..choices).map(other_side).collect()
        };
        Self {
            moves: (0..2 * pairs).map(moves_of).collect(),
            nodes: vec![None; 2 * pairs],
            positions: Vec::new(),
            random,
        }
    }

    /// Gives the node of a position. Its score is random, which may mislead the search but not
    /// falsify it.
    fn node(&mut self, graph: &mut Graph, position: usize) -> NodeId {
        *self.nodes[position].get_or_insert_with(|| {
            self.positions.push(position);
            let side = Side::BOTH[position % 2];
            match self.moves[position].len() {
                0 => graph.add_known(side, Value::Loss(0)),
                _ => graph.add_open(side, self.random.i16(-400..400), self.random.u16(..9)),
            }
        })
    }

    fn values(&self) -> Vec<Value> {
        let mut values = vec![Value::Draw; self.moves.len()];
        loop {
            let best = |moves: &Vec<usize>| {
                let after = moves.iter().map(|&to| values[to].one_ply_earlier());
                after.max_by_key(|it| it.merit()).unwrap_or(Value::Loss(0))
            };
            let next: Vec<Value> = self.moves.iter().map(best).collect();
            if next == values {
                return values;
            }
            values = next;
        }
    }
}

impl Explore for RandomGame {
    fn expand(&mut self, graph: &mut Graph, node: NodeId) -> Result<(), Unproved> {
        let moves = self.moves[self.positions[node as usize]].clone();
        let children: Vec<NodeId> = moves.iter().map(|&to| self.node(graph, to)).collect();
        graph.expand(node, &children);
        Ok(())
    }

    fn check_limits(&mut self) -> Result<(), Unproved> {
        Ok(())
    }
}

#[test]
fn values_and_lengths_are_those_of_value_iteration() {
    let (mut draws, mut long_wins) = (0, 0);
    for seed in 0..600 {
        let mut game = RandomGame::new(seed);
        let mut graph = Graph::new();
        // Later questions start from what the earlier ones left.
        for (position, expected) in game.values().into_iter().enumerate().take(4) {
            let root = game.node(&mut graph, position);
            for attacker in Side::BOTH {
                let question = Question { root, attacker };
                while !question.is_answered(&graph) {
                    question.work_on(&mut game, &mut graph).unwrap();
                }
                while !question.shorten(&mut game, &mut graph).unwrap() {}
            }
            assert_eq!(
                graph[root].value(),
                Some(expected),
                "seed {seed}, {position}"
            );
            draws += usize::from(expected == Value::Draw);
            long_wins += usize::from(expected.plies() > Some(10));
        }
    }
    assert!(draws > 200 && long_wins > 100, "{draws}, {long_wins}");
}
