//! Solves the endings of games with kinds, the huff or a bonus, by retrograde analysis on a graph of their
//! moves.
//!
//! In such a game a demotion can undo a crowning, so several sets of material must be solved together, and
//! the position before a move does not follow from the one after it. So the moves are made forward, and
//! each is recorded at the position that it leads to.

use std::sync::{
    Arc,
    atomic::{AtomicU16, AtomicU32, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::{
    Materials, Tables, Value,
    index::Index,
    plan::{refuse_long_win, refuse_past},
    slice::{Cells, chunks},
    value::Cell,
};
use crate::{
    diagnostics::Result,
    jobs::Progress,
    movegen::{State, Storage},
};

/// While its class is solved, a position takes this much besides its cell, and a move takes a `u32`.
const BYTES_PER_NODE: u64 = 14;

/// A move graph has a node for each number of each set of one class, and an edge for each move that stays
/// in the class.
struct MoveGraph {
    /// Holds the best value so far: at first, that of the node's best move out of the class.
    cells: Cells,
    /// Counts each node's moves within the class that are not yet known to lose.
    open_moves: Vec<AtomicU32>,
    /// Holds where each node's part of `earlier` starts, and then where the last one ends.
    starts: Vec<AtomicU32>,
    /// Lists, node by node, the nodes that have a move to it.
    earlier: Vec<AtomicU32>,
}

/// A class is some sets of material that can turn into each other, each with its first node.
struct Class<'a, const N: usize, S: Storage> {
    tables: &'a Tables<N, S>,
    sets: Vec<(Materials, Index<N, S>, usize)>,
    progress: &'a Progress,
}

impl<const N: usize, S: Storage> Tables<N, S> {
    /// Solves one class on rayon's current thread pool, given all else that it can turn into. `memory` is
    /// for all the tables and the graph. A position is two steps of `progress`.
    pub(super) fn solve_class(
        &mut self,
        sets: &[Materials],
        memory: u64,
        progress: &Progress,
    ) -> Result<()> {
        let mut class = Class {
            tables: self,
            sets: Vec::new(),
            progress,
        };
        let mut nodes = 0;
        for &materials in sets {
            let index = Index::new(&self.generator, materials);
            let first = nodes;
            nodes += index.size() as usize;
            class.sets.push((materials, index, first));
        }
        let check_room = |edges: u64| {
            let bytes =
                self.bytes() + nodes as u64 * BYTES_PER_NODE + edges * size_of::<u32>() as u64;
            // Nodes and edges are counted in 32 bits.
            refuse_past(memory.min(u64::from(u32::MAX) * 4), bytes, "more than")
        };
        check_room(0)?;
        let graph = class.graph(nodes, &check_room)?;
        graph.propagate(progress)?;
        for (materials, index, first) in class.sets {
            let values = graph.cells.0[first..][..index.size() as usize].iter();
            let cells = Cells(
                values
                    .map(|cell| AtomicU16::new(cell.load(Relaxed)))
                    .collect(),
            );
            self.insert(materials, index, Arc::new(cells));
        }
        Ok(())
    }
}

impl<const N: usize, S: Storage> Class<'_, N, S> {
    /// Makes every move twice: first to count the edges of each node, and then to record them.
    fn graph(&self, nodes: usize, check_room: &dyn Fn(u64) -> Result<()>) -> Result<MoveGraph> {
        let zeros = |length: usize| Vec::from_iter((0..length).map(|_| AtomicU32::new(0)));
        let mut graph = MoveGraph {
            cells: Cells::new(nodes as u64)?,
            open_moves: zeros(nodes),
            starts: zeros(nodes + 1),
            earlier: Vec::new(),
        };
        self.for_each_node(&|node, best_leaving, staying| {
            graph.start(node, best_leaving, staying.len() as u32);
            staying
                .iter()
                .for_each(|&next| _ = graph.starts[next].fetch_add(1, Relaxed));
        })?;
        let mut edges = 0;
        for start in &mut graph.starts {
            edges += u64::from(*start.get_mut());
            *start.get_mut() = edges as u32;
        }
        check_room(edges)?;
        graph.earlier = zeros(edges as usize);
        self.for_each_node(&|node, _, staying| {
            for &next in staying {
                let edge = graph.starts[next].fetch_sub(1, Relaxed) - 1;
                graph.earlier[edge as usize].store(node as u32, Relaxed);
            }
        })?;
        Ok(graph)
    }

    /// Gives `visit` each node, the value of its best move out of the class, and the nodes to which its
    /// other moves lead. Where the game is over, the value is that of the position itself.
    fn for_each_node(&self, visit: &Visit<'_>) -> Result<()> {
        let generator = &self.tables.generator;
        for (_, index, first) in &self.sets {
            chunks(0..index.size() as usize).try_for_each(|numbers| -> Result<()> {
                self.progress.unless_cancelled()?;
                self.progress.advance(numbers.len() as u64);
                let (mut moves, mut staying) = (Vec::new(), Vec::new());
                for number in numbers {
                    let Some(state) = index.state(number) else {
                        continue;
                    };
                    let listed = generator.list_moves(&state, &mut moves);
                    listed.map_err(|jumps| self.tables.variant().too_many_jumps(jumps))?;
                    staying.clear();
                    let mut best = self.tables.value_at_once(&state, moves.is_empty());
                    if best.is_some() {
                        moves.clear();
                    }
                    for mv in &moves {
                        let next = generator.play(&state, mv);
                        if !mv.is_progress() {
                            staying.push(first + index.number(&next));
                        } else if let Some(node) = self.node(&next) {
                            staying.push(node);
                        } else {
                            let value = self.tables.value(&next).one_ply_earlier();
                            best = best.filter(|it| it.merit() > value.merit()).or(Some(value));
                        }
                    }
                    visit(first + number, best, &staying);
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn node(&self, state: &State<N, S>) -> Option<usize> {
        let materials = state.materials();
        let (_, index, first) = self.sets.iter().find(|(it, ..)| *it == materials)?;
        Some(first + index.number(state))
    }
}

type Visit<'a> = dyn Fn(usize, Option<Value>, &[usize]) + Sync + 'a;

impl MoveGraph {
    fn start(&self, node: usize, best_leaving: Option<Value>, staying: u32) {
        self.set(node, best_leaving.unwrap_or(Value::Loss(0)));
        self.open_moves[node].store(staying, Relaxed);
    }

    fn set(&self, node: usize, value: Value) {
        self.cells.0[node].store(Cell::of(value).0, Relaxed);
    }

    /// Gives the plies of a node's value, unless it is a draw, or a loss that an open move may avoid.
    fn plies(&self, node: usize) -> Option<u16> {
        match self.cells.value(node) {
            Value::Loss(_) if self.open_moves[node].load(Relaxed) > 0 => None,
            value => value.plies(),
        }
    }

    /// Passes the values back along the edges, the shortest first. What is then still open is a draw.
    fn propagate(&self, progress: &Progress) -> Result<()> {
        let mut by_plies: Vec<Vec<u32>> = Vec::new();
        let queue = |by_plies: &mut Vec<Vec<u32>>, node: usize| {
            if let Some(plies) = self.plies(node).map(usize::from) {
                by_plies.resize_with(by_plies.len().max(plies + 1), Vec::new);
                by_plies[plies].push(node as u32);
            }
        };
        (0..self.cells.len()).for_each(|node| queue(&mut by_plies, node));
        for plies in 0.. {
            let Some(nodes) = by_plies.get_mut(usize::from(plies)).map(std::mem::take) else {
                break;
            };
            progress.unless_cancelled()?;
            refuse_long_win(plies)?;
            // A win that has been shortened since it was queued has been passed on already.
            for node in nodes
                .into_iter()
                .map(|it| it as usize)
                .filter(|&it| self.plies(it) == Some(plies))
            {
                let offered = self.cells.value(node).one_ply_earlier();
                let [start, end] =
                    [node, node + 1].map(|it| self.starts[it].load(Relaxed) as usize);
                for before in self.earlier[start..end]
                    .iter()
                    .map(|it| it.load(Relaxed) as usize)
                {
                    let is_better = offered.merit() > self.cells.value(before).merit();
                    if is_better {
                        self.set(before, offered);
                    }
                    let is_news = match offered {
                        Value::Win(_) => is_better,
                        _ => {
                            self.open_moves[before].fetch_sub(1, Relaxed) == 1
                                && matches!(self.cells.value(before), Value::Loss(_))
                        }
                    };
                    if is_news {
                        queue(&mut by_plies, before);
                    }
                }
            }
        }
        for node in (0..self.cells.len()).filter(|&it| self.plies(it).is_none()) {
            self.set(node, Value::Draw);
        }
        Ok(())
    }
}
