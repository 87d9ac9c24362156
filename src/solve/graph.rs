//! Stores the part of a game that has been explored, and works out what follows from it.
//!
//! Each node has an advantage for either side. Advantages only rise, and a rise is passed back to
//! the nodes before. So a win always rests on shorter wins, and a cycle can never make one.

use std::{
    cmp::Reverse,
    ops::{Index, IndexMut},
};

use super::{advantage::Advantage, blocks::Blocks, buckets::Buckets};
use crate::{Side, endgame::Value};

pub(super) type NodeId = u32;
const NONE: u32 = u32::MAX;
/// A defence gains this much, in hundredths of a man, each time the uses of its formation double.
const BONUS_FOR_TWICE_THE_USES: i32 = 20;

/// A node is one position of the graph.
pub(super) struct Node {
    pub to_move: Side,
    /// Has one entry for each `Side`.
    advantages: [Advantage; 2],
    /// Holds a guess for the side to move, in hundredths of a man.
    pub score: i16,
    /// Holds a hash of where the side that has just moved has its pieces.
    formation: u16,
    /// Holds the child that concedes least. The other side's advantage is the one that it has
    /// there.
    pub defence: NodeId,
    /// Its moves are the edges from this one on that start here.
    first_edge: u32,
    last_edge_in: u32,
    /// Holds the last walk that reached it; `distance` is how far that had gone.
    walk: u16,
    pub distance: u16,
}

struct Edge {
    from: NodeId,
    to: NodeId,
    earlier_edge_in: u32,
}

pub(super) struct Graph {
    nodes: Blocks<Node>,
    edges: Blocks<Edge>,
    /// Holds the rises that the nodes before have not been told of, the greatest first.
    rises: Buckets<Reverse<Advantage>, (NodeId, Side)>,
    /// Counts the defences that have made each formation.
    uses: Vec<u32>,
    walk: u16,
}

impl Node {
    pub fn advantage(&self, side: Side) -> Advantage {
        self.advantages[side as usize]
    }

    pub fn is_expanded(&self) -> bool {
        self.first_edge != NONE
    }

    /// Gives the value for the side to move, if it is proved. Its plies are the most that it takes.
    pub fn value(&self) -> Option<Value> {
        let [own, other] = [self.to_move, self.to_move.opponent()].map(|side| self.advantage(side));
        let is_drawn = self.advantages == [Advantage::NO_WIN; 2];
        let win = own.plies().map(Value::Win);
        win.or(other.plies().map(Value::Loss))
            .or(is_drawn.then_some(Value::Draw))
    }
}

impl Graph {
    /// A node takes this many bytes, with its room in the queues.
    const NODE_BYTES: usize = size_of::<Node>() + 12;

    pub fn new() -> Self {
        Self {
            nodes: Blocks::new(),
            edges: Blocks::new(),
            rises: Buckets::new(),
            uses: vec![0; 1 << u16::BITS],
            walk: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Gives the most bytes that the graph takes with `children` more nodes.
    pub fn bytes_with(&self, children: usize) -> usize {
        (self.nodes.len() + children) * Self::NODE_BYTES
            + (self.edges.len() + children) * size_of::<Edge>()
    }

    /// Makes room for the children of one node, if the machine and the numbering have it.
    pub fn reserve(&mut self, children: usize) -> bool {
        self.edges.len().max(self.nodes.len()) + children < NONE as usize
            && self.nodes.reserve(children)
            && self.edges.reserve(children)
    }

    /// Adds a node whose moves are not listed yet. `score` is a guess for the side to move.
    pub fn add_open(&mut self, to_move: Side, score: i16, formation: u16) -> NodeId {
        let id = self.add(to_move, [score, -score].map(Advantage::guess));
        (self[id].score, self[id].formation) = (score, formation);
        id
    }

    /// Adds a node whose moves need never be listed.
    pub fn add_known(&mut self, to_move: Side, value: Value) -> NodeId {
        self.add(to_move, Advantage::both(value))
    }

    fn add(&mut self, to_move: Side, mut advantages: [Advantage; 2]) -> NodeId {
        advantages.rotate_left(to_move as usize);
        self.nodes.push(Node {
            to_move,
            advantages,
            score: 0,
            formation: 0,
            defence: NONE,
            first_edge: NONE,
            last_edge_in: NONE,
            walk: 0,
            distance: 0,
        });
        self.nodes.len() as NodeId - 1
    }

    /// Gives an open node its moves, of which there is at least one.
    pub fn expand(&mut self, from: NodeId, children: &[NodeId]) {
        self[from].first_edge = self.edges.len() as u32;
        let mover = self[from].to_move;
        for &to in children {
            let edge = self.edges.len() as u32;
            let earlier_edge_in = std::mem::replace(&mut self[to].last_edge_in, edge);
            self.edges.push(Edge {
                from,
                to,
                earlier_edge_in,
            });
        }
        let best = children.iter().map(|&to| self[to].advantage(mover)).max();
        self.raise(from, mover, best.unwrap_or(Advantage::NO_WIN));
        self.choose_defence(from);
    }

    pub fn children(&self, from: NodeId) -> impl Iterator<Item = NodeId> {
        let own = self.edges.iter_from(self[from].first_edge as usize);
        own.take_while(move |edge| edge.from == from)
            .map(|edge| edge.to)
    }

    /// Passes one rise back, and gives `switched` each node that has chosen its defence again. It
    /// gives false if there was none left.
    pub fn pass_back(&mut self, switched: &mut Vec<NodeId>) -> bool {
        let Some((Reverse(advantage), (risen, side))) = self.rises.pop() else {
            return false;
        };
        let mut edge = self[risen].last_edge_in;
        while edge != NONE && self[risen].advantage(side) == advantage {
            let Edge {
                from,
                earlier_edge_in,
                ..
            } = self.edges[edge as usize];
            if self[from].to_move == side {
                self.raise(from, side, advantage);
            } else if self[from].defence == risen {
                self.choose_defence(from);
                switched.push(from);
            }
            edge = earlier_edge_in;
        }
        true
    }

    /// Records that `side` cannot win at `node`, which must have been proved.
    pub fn rule_out_win(&mut self, node: NodeId, side: Side) {
        self[node].advantages[side as usize] = Advantage::NO_WIN;
    }

    /// Chooses the move that concedes least. Of several, it takes the one that is likely to add
    /// least to a proof: one that is explored already, or that leaves the pieces as they stand in
    /// many other lines.
    fn choose_defence(&mut self, from: NodeId) {
        let attacker = self[from].to_move.opponent();
        let current = self[from].defence;
        let drawbacks = |&to: &NodeId| {
            let child = &self[to];
            let uses = self.uses[usize::from(child.formation)];
            let score =
                i32::from(child.score) - BONUS_FOR_TWICE_THE_USES * (uses + 1).ilog2() as i32;
            let is_new = [to != current, !self.is_reached(to), !child.is_expanded()];
            (child.advantage(attacker), is_new, score)
        };
        if let Some(defence) = self.children(from).min_by_key(drawbacks) {
            self[from].defence = defence;
            let formation = usize::from(self[defence].formation);
            self.uses[formation] += u32::from(defence != current);
            self.raise(from, attacker, self[defence].advantage(attacker));
        }
    }

    /// Raises the advantage of `side` at a node to what follows from its advantage in a child.
    fn raise(&mut self, id: NodeId, side: Side, advantage: Advantage) {
        let advantage = advantage.one_ply_earlier();
        let own = &mut self[id].advantages[side as usize];
        if advantage <= *own || *own == Advantage::NO_WIN {
            return;
        }
        *own = advantage;
        self.rises.push(Reverse(advantage), (id, side));
        if advantage.plies().is_some() {
            self.rule_out_win(id, side.opponent());
        }
    }

    /// Begins a new walk, in which no node counts as reached.
    pub fn begin_walk(&mut self) {
        if self.walk == u16::MAX {
            self.nodes.iter_mut().for_each(|node| node.walk = 0);
            self.walk = 0;
        }
        self.walk += 1;
    }

    /// Marks a node as reached. It gives false if this walk has reached it before.
    pub fn reach(&mut self, id: NodeId, distance: u16) -> bool {
        let is_new = !self.is_reached(id);
        if is_new {
            (self[id].walk, self[id].distance) = (self.walk, distance);
        }
        is_new
    }

    pub fn is_reached(&self, id: NodeId) -> bool {
        self[id].walk == self.walk
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }
}

impl IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }
}
