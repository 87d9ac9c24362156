//! Holds the state of one slice while it is solved, whatever the width of its board.

use super::cell::{Cell, lack_of_memory};
use crate::diagnostics::{Code, Diagnostic, Result};

/// A workspace is where one thread solves one slice after another.
#[derive(Default)]
pub(super) struct Workspace {
    nodes: Vec<Node>,
    /// Has a bit for each node, which says whether the side to move can capture.
    can_capture: Vec<u64>,
    /// Lists, in order, the nodes in which a count on the long diagonal runs.
    limited: Vec<u32>,
    /// Holds the plies that this count allows.
    limit: u16,
    /// Holds the squares of each node's kings, White's first, so that unmaking moves need not work them out again.
    pub kings: Vec<u8>,
    pub keeps_kings: bool,
    /// Holds, for each distance, the nodes whose values are still to be passed back.
    queues: Vec<Vec<u32>>,
    /// Holds the distance of the values that are being passed back.
    plies: usize,
    /// Counts the nodes whose values are in their table.
    pub stored: usize,
    /// Holds the moves, where they cannot be unmade.
    edges: Vec<Edge>,
    /// Holds, for each node, one more than the index of the last edge that leads to it.
    last_edges: Vec<u32>,
}

/// A node is one position of a slice.
#[derive(Clone, Copy)]
struct Node {
    /// Holds the value of its best move so far. A loss holds only once no move is open.
    value: Cell,
    /// Counts its moves within the slice that are not yet known to lose, each by the node's weight.
    open_moves: u16,
}

struct Edge {
    from: u32,
    earlier_edge: u32,
}

impl Workspace {
    /// A node takes about this many bytes. Its room in the queues is free again before its cell is filled.
    const BYTES_PER_NODE: u64 = 6;
    /// A slice of more nodes than this does not keep their kings.
    const MANY_NODES: usize = 1 << 22;

    /// An empty queue keeps room for this many nodes, for the next slice.
    const KEPT_QUEUE: usize = 1 << 16;

    /// Gives the least bytes that a slice of so many `nodes` takes, each with so many `kings`.
    pub fn bytes_for(nodes: u64, kings: u64) -> u64 {
        nodes.saturating_mul(
            Self::BYTES_PER_NODE + kings * u64::from(nodes <= Self::MANY_NODES as u64),
        )
    }

    /// Makes it ready for a slice of so many `nodes`.
    pub fn begin(&mut self, nodes: usize, has_edges: bool) -> Result<()> {
        self.nodes.clear();
        self.can_capture.clear();
        self.edges.clear();
        self.limited.clear();
        self.kings.clear();
        self.keeps_kings = !has_edges && nodes <= Self::MANY_NODES;
        (self.plies, self.stored) = (0, 0);
        u32::try_from(nodes).map_err(|_| lack_of_memory())?;
        self.nodes
            .try_reserve_exact(nodes)
            .map_err(|_| lack_of_memory())?;
        if has_edges {
            self.last_edges = bytemuck::try_zeroed_vec(nodes).map_err(|()| lack_of_memory())?;
        }
        Ok(())
    }

    /// Counts the nodes that have been added.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> u64 {
        let edges = self.edges.len() * size_of::<Edge>() + self.last_edges.len() * size_of::<u32>();
        self.nodes.len() as u64 * Self::BYTES_PER_NODE
            + (edges + self.kings.len() + size_of_val(&self.limited[..])) as u64
    }

    /// Adds the next node. `value` is that of its best move out of the slice, or its own if the game is over.
    #[inline(always)]
    pub fn add(&mut self, value: Cell, open_moves: u16, can_capture: bool) {
        let node = self.nodes.len();
        let value = self.within_limit(node, value);
        self.nodes.push(Node { value, open_moves });
        if node.is_multiple_of(64) {
            self.can_capture.push(0);
        }
        self.can_capture[node / 64] |= u64::from(can_capture) << (node % 64);
        if value.is_win() || (open_moves == 0 && value.is_loss() && value != Cell::NONE) {
            self.enqueue(node, value);
        }
    }

    /// Makes a win or a loss of the node that is to be added next late if it takes more than `limit` plies. All the nodes
    /// that have a limit of their own have the same one.
    pub fn limit_next(&mut self, limit: u16) {
        self.limited.push(self.nodes.len() as u32);
        self.limit = limit;
    }

    #[inline(always)]
    fn within_limit(&self, node: usize, value: Cell) -> Cell {
        match !self.limited.is_empty() && self.limited.binary_search(&(node as u32)).is_ok() {
            true => value.within(self.limit),
            false => value,
        }
    }

    /// Records a move from the node that is to be added next.
    #[inline(always)]
    pub fn add_edge(&mut self, to: usize) -> Result<()> {
        let edge = Edge {
            from: self.nodes.len() as u32,
            earlier_edge: self.last_edges[to],
        };
        self.edges.push(edge);
        self.last_edges[to] = u32::try_from(self.edges.len()).map_err(|_| lack_of_memory())?;
        Ok(())
    }

    #[inline(always)]
    fn enqueue(&mut self, node: usize, value: Cell) {
        let plies = usize::from(value.plies());
        if plies >= self.queues.len() {
            self.add_queues(plies);
        }
        self.queues[plies].push(node as u32);
    }

    #[cold]
    fn add_queues(&mut self, plies: usize) {
        self.queues.resize_with(plies + 1, Vec::new);
    }

    /// Takes a node whose value is final and has not been passed back, the nearest to the end first.
    #[inline(always)]
    pub fn next_decided(&mut self) -> Result<Option<(usize, Cell)>> {
        while let Some(queue) = self.queues.get_mut(self.plies) {
            let Some(node) = queue.pop() else {
                queue.shrink_to(Self::KEPT_QUEUE);
                self.plies += 1;
                continue;
            };
            let value = self.nodes[node as usize].value;
            if value.plies() % Cell::LATE >= Cell::MAX_PLIES {
                return Err(too_long());
            }
            // A win that has been shortened since it was queued has been passed back already.
            if usize::from(value.plies()) == self.plies {
                return Ok(Some((node as usize, value)));
            }
        }
        Ok(None)
    }

    /// Tells `node` that one of its moves has the value `offered`. That move leads to a node of `weight`.
    #[inline(always)]
    pub fn offer(&mut self, node: usize, offered: Cell, weight: u16) {
        let Node { value, open_moves } = &mut self.nodes[node];
        let is_open = *open_moves > 0;
        let is_decided = if offered.is_win() {
            is_open & (offered > *value)
        } else {
            *open_moves -= weight * u16::from(is_open);
            is_open & (*open_moves == 0) & value.is_loss()
        };
        if is_decided {
            let before = *value;
            let value = self.within_limit(node, offered).max(before);
            // A win that is late for this node may be no better than the one that it has.
            if value > before || value.is_loss() {
                self.nodes[node].value = value;
                self.enqueue(node, value);
            }
        }
    }

    /// Does as `offer` does, for each recorded move that leads to `node`.
    pub fn offer_along_edges(&mut self, node: usize, offered: Cell) {
        let mut edge = self.last_edges[node];
        while let Some(index) = edge.checked_sub(1) {
            let Edge { from, earlier_edge } = self.edges[index as usize];
            self.offer(from as usize, offered, 1);
            edge = earlier_edge;
        }
    }

    /// Gives the value of `node` once all is passed back, and whether the side to move can capture.
    #[inline(always)]
    pub fn result(&self, node: usize) -> (Cell, bool) {
        let Node { value, open_moves } = self.nodes[node];
        let can_stay = open_moves > 0 && value.is_loss();
        (
            if can_stay { Cell::DRAW } else { value },
            self.can_capture[node / 64] >> (node % 64) & 1 != 0,
        )
    }
}

#[cold]
fn too_long() -> crate::Error {
    let message = format!(
        "a win is longer than the limit of {} plies",
        Cell::MAX_PLIES
    );
    Diagnostic::error(Code::OutOfRange, message).into()
}
