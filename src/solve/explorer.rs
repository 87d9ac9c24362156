//! Joins the graph to a game: which node a position is, and what its children are.

use std::collections::HashMap;

use super::{
    Limit, Stop,
    graph::{Graph, NodeId},
    positions::Positions,
    proof::Explore,
};
use crate::{
    Position, Progress, Side, Variant,
    endgame::{TablesBySize, Value},
    engine::Scout,
    game::ImmediateDraws,
    movegen::{Generator, Model, Ply, State},
};

/// An odd depth gives a defender the last move, so that fewer threats pass for leads. Three plies
/// make smaller proofs than one, but take longer.
const SCOUT_DEPTH: u32 = 1;
/// In hundredths of a man.
const LARGEST_SCORE: i32 = 2_000;
/// Work is counted in nodes, and in jumps tried while listing moves.
const WORK_BETWEEN_CLOCK_READINGS: u64 = 256;

pub(super) struct Explorer<'a, const N: usize, M: Model> {
    variant: &'a Variant,
    generator: &'a Generator<N, M>,
    tables: &'a TablesBySize<N>,
    progress: &'a Progress,
    draws: ImmediateDraws<N>,
    scout: Scout<N, M>,
    positions: Positions<N>,
    /// All the positions whose values are known without a search share a few nodes.
    known: HashMap<(Side, Value), NodeId>,
    moves: Vec<Ply<N, M>>,
    children: Vec<NodeId>,
    work_since_clock_reading: u64,
    /// The bytes that it and the graph may take.
    memory: usize,
    /// It stops when the graph has this many nodes.
    pub most_nodes: usize,
}

impl<'a, const N: usize, M: Model> Explorer<'a, N, M> {
    pub fn new(
        root: &'a Position,
        generator: &'a Generator<N, M>,
        tables: &'a TablesBySize<N>,
        memory: usize,
        progress: &'a Progress,
    ) -> Self {
        Self {
            variant: root.variant(),
            generator,
            tables,
            progress,
            draws: ImmediateDraws::new(root.variant()),
            scout: Scout::new(root.variant(), generator),
            positions: Positions::new(generator, &root.state.resize()),
            known: HashMap::new(),
            moves: Vec::new(),
            children: Vec::new(),
            work_since_clock_reading: 0,
            memory,
            most_nodes: usize::MAX,
        }
    }

    /// The node of `state`, which is added if there is none.
    pub fn node(&mut self, graph: &mut Graph, state: &State<N, M>) -> NodeId {
        if let Some(value) = self.exact_value(state) {
            return *self.known.entry((state.side, value)).or_insert_with(|| {
                self.positions.skip();
                graph.add_known(state.side, value)
            });
        }
        self.positions.find_or_add(state, || {
            let score = self.scout.score(state, SCOUT_DEPTH);
            let score = score.clamp(-LARGEST_SCORE, LARGEST_SCORE) as i16;
            let formation = (state.foe & state.kings).mix(state.foe.mix(state.side as u64));
            graph.add_open(state.side, score, formation as u16)
        })
    }

    /// For the side to move, if it is proved.
    pub fn value(&mut self, graph: &Graph, state: &State<N, M>) -> Option<Value> {
        self.exact_value(state)
            .or_else(|| graph[self.positions.find(state)?].value())
    }

    pub fn find(&mut self, state: &State<N, M>) -> Option<NodeId> {
        match self.exact_value(state) {
            Some(value) => self.known.get(&(state.side, value)).copied(),
            None => self.positions.find(state),
        }
    }

    /// How near it is to a limit on memory or on nodes, from 0 to 1.
    pub fn share_used(&self, graph: &Graph) -> f64 {
        let share = |used: usize, limit: usize| used as f64 / limit.max(1) as f64;
        let bytes = graph.bytes() + self.positions.bytes_with(0);
        share(bytes, self.memory).max(share(graph.len(), self.most_nodes))
    }

    fn exact_value(&self, state: &State<N, M>) -> Option<Value> {
        match self.generator.winner(state) {
            Some(winner) if winner == state.side => Some(Value::Win(0)),
            Some(_) => Some(Value::Loss(0)),
            None if self.draws.apply_to(state) => Some(Value::Draw),
            None => self.tables.value(state),
        }
    }
}

impl<const N: usize, M: Model> Explore for Explorer<'_, N, M> {
    fn expand(&mut self, graph: &mut Graph, node: NodeId) -> Result<(), Stop> {
        if graph.len() >= self.most_nodes {
            return Err(Stop::At(Limit::Positions));
        }
        let state = self.positions.state(node);
        let listed = self.generator.list_moves(&state, &mut self.moves);
        let jumps = listed.map_err(|jumps| self.variant.too_many_jumps(jumps))?;
        self.work_since_clock_reading += u64::from(jumps);
        let moves = self.moves.len();
        let has_room = graph.bytes() + self.positions.bytes_with(moves) < self.memory
            && graph.reserve(moves)
            && self.positions.reserve(moves);
        if !has_room {
            return Err(Stop::At(Limit::Memory));
        }
        self.children.clear();
        for index in 0..moves {
            self.check_limits()?;
            let next = self.generator.play(&state, &self.moves[index]);
            let child = self.node(graph, &next);
            self.children.push(child);
        }
        graph.expand(node, &self.children);
        Ok(())
    }

    fn check_limits(&mut self) -> Result<(), Stop> {
        self.work_since_clock_reading += 1;
        if self.work_since_clock_reading < WORK_BETWEEN_CLOCK_READINGS {
            return Ok(());
        }
        self.work_since_clock_reading = 0;
        Ok(self.progress.unless_cancelled()?)
    }
}
