//! Joins the graph to a game: which node a position is, and what its children are.

use std::collections::HashMap;

use super::{
    Limit, Unproved,
    graph::{Graph, NodeId},
    knowledge::{Knowledge, Known},
    positions::Positions,
    proof::Explore,
};
use crate::{
    Progress, Side,
    endgame::Value,
    engine::ShallowSearch,
    game::Referee,
    movegen::{Generator, MAX_JUMPS, RawMove, State, Storage},
};

/// New nodes are scored to this depth. An odd depth gives a defender the last move, so that fewer
/// threats pass for advantages. Three plies make smaller proofs than one, but take longer.
const SHALLOW_DEPTH: u32 = 1;
/// Limits a node's score, in hundredths of a man.
const LARGEST_SCORE: i32 = 2_000;
const USUAL_JUMPS: u32 = 1 << 12;
/// The clock is read after this much work, counted in nodes and in jumps tried while listing moves.
const WORK_BETWEEN_CLOCK_READINGS: u64 = 256;

/// An explorer adds a game's positions to the graph, within the limits on memory and nodes.
pub(super) struct Explorer<'a, const N: usize, S: Storage> {
    pub knowledge: Knowledge<'a, N, S>,
    progress: &'a Progress,
    /// Holds the length of the game that has led to the root.
    root_plies: usize,
    /// Carries the counts from a node to its children.
    line: Referee<N, S>,
    /// Lists moves first, and gives up where they might take much memory.
    usual_generator: Generator<N, S>,
    shallow_search: ShallowSearch<N, S>,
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
            shallow_search: ShallowSearch::new(knowledge.variant, generator),
            positions: Positions::new(generator, &game.position(), has_counts),
            knowledge,
            progress,
            root_plies: game.plies(),
            line: game.clone(),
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
        let known = self.knowledge.of(line, line.plies() == self.root_plies);
        self.node_of(graph, &line.position(), known)
    }

    /// Gives the node of the last position of `line`, if it has one, and its value for the side to
    /// move, if that is proved.
    pub fn find(&mut self, graph: &Graph, line: &Referee<N, S>) -> (Option<NodeId>, Option<Value>) {
        let state = line.position();
        match self.knowledge.of(line, line.plies() == self.root_plies) {
            Known::Value(value) => (self.known.get(&(state.side, value)).copied(), Some(value)),
            Known::Open { counts, .. } => {
                let node = self.positions.find(&state, counts);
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

    fn node_of(&mut self, graph: &mut Graph, state: &State<N, S>, known: Known) -> NodeId {
        match known {
            Known::Value(value) => *self.known.entry((state.side, value)).or_insert_with(|| {
                self.positions.skip();
                graph.add_known(state.side, value)
            }),
            Known::Open { counts, long_win } => self.positions.find_or_add(state, counts, || {
                let formation = (state.foe & state.kings).mix(state.foe.mix(state.side as u64));
                let Some(value) = long_win else {
                    let score = self.shallow_search.score(state, SHALLOW_DEPTH);
                    let score = score.clamp(-LARGEST_SCORE, LARGEST_SCORE) as i16;
                    return graph.add_open(state.side, score, formation as u16);
                };
                let (score, loser) = match value {
                    Value::Win(plies) => (score_of_long_win(plies), state.side.opponent()),
                    _ => (-score_of_long_win(value.plies().unwrap_or(0)), state.side),
                };
                let node = graph.add_open(state.side, score, formation as u16);
                // Counts can only turn a win into a draw.
                graph.rule_out_win(node, loser);
                node
            }),
        }
    }
}

/// Scores a win in the tables. The shorter it is, the likelier it is to come in time.
fn score_of_long_win(plies: u16) -> i16 {
    LARGEST_SCORE as i16 - 5 * plies.min(240) as i16
}

impl<const N: usize, S: Storage> Explore for Explorer<'_, N, S> {
    fn expand(&mut self, graph: &mut Graph, node: NodeId) -> Result<(), Unproved> {
        if graph.len() >= self.most_nodes {
            return Err(Unproved::At(Limit::Positions));
        }
        let (state, counts) = self.positions.state(node);
        self.knowledge.resume(&mut self.line, state, counts);
        let mut listed = std::mem::take(&mut self.moves);
        self.list_moves(graph, &state, &mut listed)?;
        self.moves = listed;
        let moves = self.moves.len();
        let has_room = graph.bytes_with(moves) + self.positions.bytes_with(moves) < self.memory
            && graph.reserve(moves)
            && self.positions.reserve(moves);
        if !has_room {
            return Err(Unproved::At(Limit::Memory));
        }
        self.children.clear();
        for index in 0..moves {
            self.check_limits()?;
            let next = self.knowledge.generator.play(&state, &self.moves[index]);
            self.line.push(&self.moves[index], &next);
            let known = self.knowledge.of(&self.line, false);
            self.line.pop();
            let child = self.node_of(graph, &next, known);
            self.children.push(child);
        }
        graph.expand(node, &self.children);
        Ok(())
    }

    fn check_limits(&mut self) -> Result<(), Unproved> {
        self.work_since_clock_reading += 1;
        if self.work_since_clock_reading < WORK_BETWEEN_CLOCK_READINGS {
            return Ok(());
        }
        self.work_since_clock_reading = 0;
        self.knowledge.files.check()?;
        Ok(self.progress.unless_cancelled()?)
    }
}
