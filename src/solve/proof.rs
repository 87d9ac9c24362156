//! Implements the proof search, which decides whether one side, the attacker, can force a win.
//!
//! It walks from the root along all the attacker's moves, the likeliest first, and along one
//! defence to each, and it expands the nodes that it meets. When a defence is found to concede
//! more, the walk takes the next. If a walk comes to an end, the defender can stay for ever among
//! the nodes that it reached, cycles and all, so the attacker wins none of them.

use std::{cmp::Reverse, ops::RangeInclusive};

use super::{
    Unproved,
    advantage::Advantage,
    buckets::Buckets,
    graph::{Graph, NodeId},
};
use crate::Side;

/// Describes what the proof search needs of a game.
pub(super) trait Explore {
    /// Lists the moves of an open node.
    fn expand(&mut self, graph: &mut Graph, node: NodeId) -> Result<(), Unproved>;

    /// Does on other threads what it can of expanding `nodes`, which are expanded next and in that order. The graph is
    /// free `meanwhile`.
    fn prepare(&mut self, _nodes: &[NodeId], meanwhile: &mut (dyn FnMut() + Send)) {
        meanwhile();
    }

    /// Counts a little work, and fails if a limit is reached.
    fn check_limits(&mut self) -> Result<(), Unproved>;

    /// Does as `check_limits` does, after much work.
    fn check_clock(&mut self) -> Result<(), Unproved> {
        self.check_limits()
    }
}

/// A question asks whether `attacker` can force a win from `root`.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub root: NodeId,
    pub attacker: Side,
}

impl Question {
    pub fn is_answered(self, graph: &Graph) -> bool {
        graph[self.root].advantage(self.attacker).is_proved()
    }

    /// Works on the question for one walk.
    pub fn work_on(self, game: &mut dyn Explore, graph: &mut Graph) -> Result<(), Unproved> {
        let mut walk = Walk::new(graph, self, Aim::AnyWin);
        if walk.run(game)? {
            for node in std::mem::take(&mut walk.reached) {
                if walk.is_open(node) {
                    walk.graph.rule_out_win(node, self.attacker);
                }
            }
        }
        Ok(())
    }

    /// Works for one walk on a win that is proved. It gives true if there is no shorter win than
    /// the graph has.
    pub fn shorten(self, game: &mut dyn Explore, graph: &mut Graph) -> Result<bool, Unproved> {
        let mut walk = Walk::new(graph, self, Aim::ShorterWin);
        // Only where no defence has changed is each node's distance the least that it can be.
        Ok(walk.run(game)? && walk.expanded == 0)
    }
}

/// An aim is what a walk looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// Distances only order the walk, and the attacker's unlikely moves count for more.
    AnyWin,
    /// Distances are in plies, and the walk stops short of the win that is known.
    ShorterWin,
}

/// A walk is one best-first pass over the graph, from the root of a question.
struct Walk<'a> {
    graph: &'a mut Graph,
    question: Question,
    aim: Aim,
    /// Holds the nodes to visit, by their distance from the root.
    queue: Buckets<u16, NodeId>,
    reached: Vec<NodeId>,
    expanded: u64,
    passed: u64,
    spare: Vec<NodeId>,
}

impl<'a> Walk<'a> {
    /// A walk gives up when it has expanded this many nodes, and a share of those that it has
    /// passed, since what it has learnt by then makes other lines the likeliest.
    const LEAST_EXPANDED: u64 = 64;
    const PASSED_FOR_EACH_EXPANDED: u64 = 4;
    /// Once a walk is long, it expands nodes in batches, which threads can share. A batch is this share of the nodes that
    /// it has passed, within these sizes, so the proof is the same on any number of threads.
    const PASSED_FOR_EACH_IN_BATCH: u64 = if cfg!(test) { 4 } else { 64 };
    const BATCH_SIZES: RangeInclusive<u64> = if cfg!(test) { 1..=8 } else { 128..=2048 };

    fn new(graph: &'a mut Graph, question: Question, aim: Aim) -> Self {
        graph.begin_walk();
        Self {
            graph,
            question,
            aim,
            queue: Buckets::new(),
            reached: Vec::new(),
            expanded: 0,
            passed: 0,
            spare: Vec::new(),
        }
    }

    /// Walks the graph, and says whether it came to an end without giving up.
    fn run(&mut self, game: &mut dyn Explore) -> Result<bool, Unproved> {
        self.reach(self.question.root, 0);
        while let Some(node) = self.next_node() {
            game.check_limits()?;
            if !self.graph[node].is_expanded() {
                self.expand(game, node)?;
            }
            if self.must_give_up() {
                return Ok(false);
            }
            self.go_on_from(node);
            if self.batch_size() >= *Self::BATCH_SIZES.start() {
                return self.run_in_batches(game);
            }
        }
        Ok(true)
    }

    /// Goes on with the walk. While other threads prepare one batch, this one walks on to gather the next.
    fn run_in_batches(&mut self, game: &mut dyn Explore) -> Result<bool, Unproved> {
        let (mut batch, mut next_batch) = (Vec::new(), Vec::new());
        while !(batch.is_empty() && self.queue.is_empty()) {
            game.prepare(&batch, &mut || self.gather(&mut next_batch));
            game.check_clock()?;
            for node in batch.drain(..) {
                if self.is_open(node) {
                    self.expand(game, node)?;
                    self.go_on_from(node);
                }
            }
            if self.must_give_up() {
                return Ok(false);
            }
            std::mem::swap(&mut batch, &mut next_batch);
        }
        Ok(true)
    }

    /// Walks on until `batch` is full of nodes that are to be expanded, or for about as long as a batch takes.
    fn gather(&mut self, batch: &mut Vec<NodeId>) {
        let size = self.batch_size();
        let last_passed = self.passed + 16 * size;
        while (batch.len() as u64) < size
            && self.passed < last_passed
            && let Some(node) = self.next_node()
        {
            match self.graph[node].is_expanded() {
                true => self.go_on_from(node),
                false => batch.push(node),
            }
        }
    }

    fn batch_size(&self) -> u64 {
        (self.passed / Self::PASSED_FOR_EACH_IN_BATCH).min(*Self::BATCH_SIZES.end())
    }

    /// Takes the nearest node that is still to be visited.
    fn next_node(&mut self) -> Option<NodeId> {
        loop {
            let (distance, node) = self.queue.pop()?;
            if self.is_open(node) && !self.is_too_far(distance) {
                self.passed += u64::from(self.graph[node].is_expanded());
                return Some(node);
            }
        }
    }

    fn must_give_up(&self) -> bool {
        let most = Self::LEAST_EXPANDED + self.passed / Self::PASSED_FOR_EACH_EXPANDED;
        !self.is_open(self.question.root) || self.expanded > most
    }

    fn expand(&mut self, game: &mut dyn Explore, node: NodeId) -> Result<(), Unproved> {
        game.expand(self.graph, node)?;
        self.expanded += 1;
        let mut switched = Vec::new();
        while self.graph.pass_back(&mut switched) {
            game.check_limits()?;
        }
        for node in switched {
            if self.graph[node].to_move != self.question.attacker && self.graph.is_reached(node) {
                self.go_on_from(node);
            }
        }
        Ok(())
    }

    fn advantage(&self, node: NodeId) -> Advantage {
        self.graph[node].advantage(self.question.attacker)
    }

    fn is_open(&self, node: NodeId) -> bool {
        let advantage = self.advantage(node);
        // A win that has no moves listed is one whose length is known exactly.
        let may_shorten = self.aim == Aim::ShorterWin && self.graph[node].is_expanded();
        !advantage.is_proved() || (may_shorten && advantage != Advantage::NO_WIN)
    }

    fn is_too_far(&self, distance: u16) -> bool {
        let known_win = self.advantage(self.question.root).plies();
        known_win.is_some_and(|plies| distance + 1 >= plies)
    }

    fn reach(&mut self, node: NodeId, distance: u16) {
        if self.is_open(node) && self.graph.reach(node, distance) {
            self.queue.push(distance, node);
            self.reached.push(node);
        }
    }

    fn go_on_from(&mut self, node: NodeId) {
        if !self.is_open(node) {
            return;
        }
        let mut next = std::mem::take(&mut self.spare);
        if self.graph[node].to_move == self.question.attacker {
            next.extend(self.graph.children(node));
        } else {
            next.push(self.graph[node].defence);
        }
        next.sort_by_key(|&it| (Reverse(self.advantage(it)), self.graph[it].score));
        let best = next[0];
        if self.advantage(best) == Advantage::NO_WIN {
            self.graph.rule_out_win(node, self.question.attacker);
        }
        let distance = self.graph[node].distance;
        for (rank, child) in next.drain(..).enumerate() {
            let step = match self.aim {
                Aim::AnyWin => self.unlikeliness(node, child, rank, best),
                Aim::ShorterWin => 1,
            };
            self.reach(child, distance.saturating_add(step));
        }
        self.spare = next;
    }

    /// Measures how unlikely the move from `node` to `child` is. It has `rank` among the moves of
    /// `node`, of which the best leads to `best`.
    fn unlikeliness(&self, node: NodeId, child: NodeId, rank: usize, best: NodeId) -> u16 {
        let is_attack = self.graph[node].to_move == self.question.attacker;
        let men_given_up = self.advantage(child).short_of(self.advantage(best));
        u16::from(is_attack) + 2 * rank.min(2) as u16 + 6 * men_given_up.min(3)
    }
}
