//! Joins the graph to a game: which node a position is, and what its children are.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Mutex, OnceLock, PoisonError},
};

use super::{
    Limit, Unproved,
    children::{Child, ChildFinder},
    graph::{Graph, NodeId},
    knowledge::{Knowledge, Known},
    positions::Positions,
    proof::Explore,
};
use crate::{
    Progress, Side,
    endgame::Value,
    game::Referee,
    jobs::in_parallel,
    movegen::{Generator, MAX_JUMPS, RawMove, State, Storage},
};

/// A thread takes this many nodes of a batch at a time.
const NODES_IN_TASK: usize = 32;
const USUAL_JUMPS: u32 = 1 << 12;
/// A batch leaves out a node that has more jumps than this, so that it takes little memory.
const FEW_JUMPS: u32 = 1 << 6;
/// The clock is read after this much work, counted in nodes and in jumps tried while listing moves.
const WORK_BETWEEN_CLOCK_READINGS: u64 = 256;

/// An explorer adds a game's positions to the graph, within the limits on memory and nodes.
pub(super) struct Explorer<'a, const N: usize, S: Storage> {
    pub knowledge: Knowledge<'a, N, S>,
    progress: &'a Progress,
    /// Holds the game that has led to the root.
    game: Referee<N, S>,
    /// Lists moves first, and gives up where they might take much memory.
    usual_generator: Generator<N, S>,
    finder: ChildFinder<N, S>,
    /// Holds the finders of other threads, between two batches.
    spare_finders: Mutex<Vec<ChildFinder<N, S>>>,
    /// Holds the nodes of the last batch that are still to be expanded, with their children.
    prepared: VecDeque<(NodeId, Vec<Child<N, S>>)>,
    positions: Positions<N>,
    /// All the positions whose values are known without a search share a few nodes.
    known: HashMap<(Side, Value), NodeId>,
    moves: Vec<RawMove<N, S>>,
    children: Vec<NodeId>,
    work_since_clock_reading: u64,
    /// Limits the bytes that the explorer and the graph take together.
    memory: usize,
    /// The explorer stops when the graph has this many nodes.
    pub most_nodes: usize,
}

impl<'a, const N: usize, S: Storage> Explorer<'a, N, S> {
    /// Makes an explorer whose root is the last position of `game`.
    pub fn new(
        game: &Referee<N, S>,
        knowledge: Knowledge<'a, N, S>,
        memory: usize,
        progress: &'a Progress,
    ) -> Self {
        let (generator, has_counts) = (knowledge.generator, knowledge.is_under_counts());
        Self {
            usual_generator: generator.clone().within(USUAL_JUMPS),
            finder: ChildFinder::new(game, &knowledge),
            spare_finders: Mutex::default(),
            prepared: VecDeque::new(),
            positions: Positions::new(generator, &game.position(), has_counts),
            knowledge,
            progress,

            game: game.clone(),
            known: HashMap::new(),
            moves: Vec::new(),
            children: Vec::new(),
            work_since_clock_reading: 0,
            memory,
            most_nodes: usize::MAX,
        }
    }

    /// Gives the node of the last position of `line`, which is added if there is none. The line
    /// must go through the root.
    pub fn node(&mut self, graph: &mut Graph, line: &Referee<N, S>) -> NodeId {
        let known = self.knowledge.of(line, line.plies() == self.game.plies());
        let child = self
            .finder
            .child(line.position(), known, &self.knowledge, &self.positions);
        self.node_of(graph, child)
    }

    /// Gives the node of the last position of `line`, if it has one, and its value for the side to
    /// move, if that is proved.
    pub fn find(&mut self, graph: &Graph, line: &Referee<N, S>) -> (Option<NodeId>, Option<Value>) {
        let state = line.position();
        match self.knowledge.of(line, line.plies() == self.game.plies()) {
            Known::Value(value) => (self.known.get(&(state.side, value)).copied(), Some(value)),
            Known::Open { counts, .. } => {
                let number = self.knowledge.number_so_far(counts.as_ref());
                let node =
                    number.and_then(|it| self.positions.find(&state, it, &mut self.finder.key));
                (node, node.and_then(|node| graph[node].value()))
            }
        }
    }

    /// Lists the moves of `state` within the memory that `graph` leaves, and counts that as work.
    pub fn list_moves(
        &mut self,
        graph: &Graph,
        state: &State<N, S>,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<(), Unproved> {
        let jumps = match self.usual_generator.list_moves(state, moves) {
            Ok(jumps) => jumps,
            Err(_) => self.list_many_moves(graph, state, moves)?,
        };
        self.work_since_clock_reading += u64::from(jumps);
        Ok(())
    }

    /// Lists the moves of a position with very many jumps, as far as memory allows. Each jump may
    /// make a move, and their list may double.
    #[cold]
    fn list_many_moves(
        &self,
        graph: &Graph,
        state: &State<N, S>,
        moves: &mut Vec<RawMove<N, S>>,
    ) -> Result<u32, Unproved> {
        let room = self.bytes_left(graph) / (3 * size_of::<RawMove<N, S>>());
        let most_jumps = room.min(MAX_JUMPS as usize) as u32;
        let generator = self.knowledge.generator.clone().within(most_jumps);
        let listed = generator.list_moves(state, moves);
        moves.shrink_to_fit();
        listed.map_err(
            |jumps| match self.knowledge.variant.too_many_jumps(jumps).into() {
                Unproved::At(Limit::Jumps) if most_jumps < MAX_JUMPS => Unproved::At(Limit::Memory),
                stop => stop,
            },
        )
    }

    /// Says how near it is to a limit on memory or on nodes, from 0 to 1.
    pub fn share_used(&self, graph: &Graph) -> f64 {
        let share = |used: usize, limit: usize| used as f64 / limit.max(1) as f64;
        let bytes = self.memory - self.bytes_left(graph);
        share(bytes, self.memory).max(share(graph.len(), self.most_nodes))
    }

    pub fn bytes_left(&self, graph: &Graph) -> usize {
        let bytes = graph.bytes_with(0) + self.positions.bytes_with(0);
        self.memory.saturating_sub(bytes)
    }

    fn node_of(&mut self, graph: &mut Graph, child: Child<N, S>) -> NodeId {
        match child {
            Child::Known(side, value) => *self.known.entry((side, value)).or_insert_with(|| {
                self.positions.skip();
                graph.add_known(side, value)
            }),
            Child::Old(node) => node,
            Child::New {
                state,
                counts,
                score,
                cannot_win,
            } => {
                let counts = self.knowledge.number(counts);
                self.positions
                    .find_or_add(&state, counts, &mut self.finder.key, || {
                        let formation =
                            (state.foe & state.kings).mix(state.foe.mix(state.side as u64));
                        let node = graph.add_open(state.side, score, formation as u16);
                        if let Some(side) = cannot_win {
                            graph.rule_out_win(node, side);
                        }
                        node
                    })
            }
        }
    }

    fn make_room(&mut self, graph: &mut Graph, children: usize) -> Result<(), Unproved> {
        let has_room = graph.bytes_with(children) + self.positions.bytes_with(children)
            < self.memory
            && graph.reserve(children)
            && self.positions.reserve(children);
        has_room.then_some(()).ok_or(Unproved::At(Limit::Memory))
    }

    /// Takes the children of `node` from the last batch, and drops the nodes before it, which were not needed.
    fn take_prepared(&mut self, node: NodeId) -> Option<Vec<Child<N, S>>> {
        let nth = self.prepared.iter().position(|&(it, _)| it == node)?;
        self.prepared
            .drain(..=nth)
            .next_back()
            .map(|(_, children)| children)
    }

    /// Finds the children of those of `nodes` that have few jumps.
    fn children_of(&self, nodes: &[NodeId]) -> Vec<(NodeId, Vec<Child<N, S>>)> {
        let spare = || {
            self.spare_finders
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let finder = spare().pop();
        let mut finder = finder.unwrap_or_else(|| ChildFinder::new(&self.game, &self.knowledge));
        let (mut moves, mut found) = (Vec::new(), Vec::new());
        for &node in nodes {
            let state = finder.visit(node, &self.knowledge, &self.positions);
            if self
                .usual_generator
                .list_moves(&state, &mut moves)
                .is_ok_and(|jumps| jumps <= FEW_JUMPS)
                && !self.progress.is_cancelled()
            {
                let child = |mv| finder.after(mv, &self.knowledge, &self.positions);
                found.push((node, moves.iter().map(child).collect()));
            }
        }
        spare().push(finder);
        found
    }
}

impl<const N: usize, S: Storage> Explore for Explorer<'_, N, S> {
    fn expand(&mut self, graph: &mut Graph, node: NodeId) -> Result<(), Unproved> {
        if graph.len() >= self.most_nodes {
            return Err(Unproved::At(Limit::Positions));
        }
        self.children.clear();
        if let Some(children) = self.take_prepared(node) {
            self.make_room(graph, children.len())?;
            for child in children {
                let child = self.node_of(graph, child);
                self.children.push(child);
            }
        } else {
            let state = self.finder.visit(node, &self.knowledge, &self.positions);
            let mut moves = std::mem::take(&mut self.moves);
            self.list_moves(graph, &state, &mut moves)?;
            self.make_room(graph, moves.len())?;
            for mv in &moves {
                self.check_limits()?;
                let child = self.finder.after(mv, &self.knowledge, &self.positions);
                let child = self.node_of(graph, child);
                self.children.push(child);
            }
            self.moves = moves;
        }
        graph.expand(node, &self.children);
        Ok(())
    }

    fn prepare(&mut self, nodes: &[NodeId], meanwhile: &mut (dyn FnMut() + Send)) {
        let meanwhile = Mutex::new(meanwhile);
        let tasks = Vec::from_iter(nodes.chunks(NODES_IN_TASK).map(|it| (it, OnceLock::new())));
        // The first task is the caller's own, which then stays on its thread.
        let _ = in_parallel(0..1 + tasks.len(), &|nth| {
            match nth.checked_sub(1) {
                None => meanwhile.lock().unwrap_or_else(PoisonError::into_inner)(),
                Some(nth) => _ = tasks[nth].1.get_or_init(|| self.children_of(tasks[nth].0)),
            }
            Ok(())
        });
        self.prepared = tasks
            .into_iter()
            .flat_map(|(_, found)| found.into_inner())
            .flatten()
            .collect();
    }

    fn check_limits(&mut self) -> Result<(), Unproved> {
        self.work_since_clock_reading += 1;
        if self.work_since_clock_reading < WORK_BETWEEN_CLOCK_READINGS {
            return Ok(());
        }
        self.check_clock()
    }

    fn check_clock(&mut self) -> Result<(), Unproved> {
        self.work_since_clock_reading = 0;
        self.knowledge.files.check()?;
        Ok(self.progress.unless_cancelled()?)
    }
}
