//! Proves the root and each of its moves in one graph, over the tables that are solved so far.

use super::{
    Unproved,
    advantage::Advantage,
    explorer::Explorer,
    files::UNKNOWN_LENGTH,
    findings::{Findings, Proved},
    graph::{Graph, NodeId},
    proof::{Explore, Question},
    strategy::{DrawCheck, Strategy},
};
use crate::{
    Game, Progress, Side,
    diagnostics::grouped,
    game::{Move, Referee},
    movegen::{RawMove, Storage},
};

const PROGRESS_STEPS: f64 = 1000.0;

/// A root search asks the proof search about one position and its moves, and reports the findings.
pub(super) struct RootSearch<'a, const N: usize, S: Storage> {
    explorer: Explorer<'a, N, S>,
    graph: Graph,
    progress: &'a Progress,
    game: &'a Game,
    mover: Side,
    root: NodeId,
    moves: Vec<RawMove<N, S>>,
    /// Holds the node that each move leads to.
    children: Vec<NodeId>,
    /// Says whether the root is won, and by no shorter way than the graph has.
    is_shortest: bool,
}

impl<'a, const N: usize, S: Storage> RootSearch<'a, N, S> {
    /// Starts a search of the position that `game` has reached, whose moves are `moves`.
    pub fn new(
        mut explorer: Explorer<'a, N, S>,
        game: &'a Game,
        moves: &[Move],
        progress: &'a Progress,
    ) -> Result<Self, Unproved> {
        progress.begin(PROGRESS_STEPS as u64);
        let mut line: Referee<N, S> = game.referee();
        let mut graph = Graph::new();
        let root = explorer.node(&mut graph, &line);
        if graph[root].value().is_none() {
            explorer.expand(&mut graph, root)?;
        }
        let child = |mv: &Move| {
            line.push(&mv.narrow(), &game.position().state_after(mv).narrow());
            let child = explorer.node(&mut graph, &line);
            line.pop();
            child
        };
        Ok(Self {
            children: moves.iter().map(child).collect(),
            moves: moves.iter().map(|mv| mv.narrow()).collect(),
            explorer,
            graph,
            progress,
            game,
            mover: game.position().side_to_move(),
            root,
            is_shortest: false,
        })
    }

    pub fn limit_nodes(&mut self, most_nodes: usize) {
        self.explorer.most_nodes = most_nodes;
    }

    /// Proves the root's value. A win that is `known` is proved again, since this search may show a
    /// shorter one.
    pub fn prove_root(&mut self, known: Proved) -> Result<(), Unproved> {
        self.prove(self.questions(self.root, known).collect())
    }

    pub fn prove_moves(&mut self, known: &[Proved]) -> Result<(), Unproved> {
        let moves = known.iter().zip(&self.children);
        let open = moves.filter(|(proved, _)| !proved.is_value());
        let questions = open.flat_map(|(&proved, &child)| self.questions(child, proved));
        self.prove(questions.collect())
    }

    /// Asks whether `root` is won, for each side that `proved` does not rule out.
    fn questions(&self, root: NodeId, proved: Proved) -> impl Iterator<Item = Question> {
        let sides = [
            (self.mover, proved.may_win()),
            (self.mover.opponent(), proved.may_lose()),
        ];
        let attackers = sides.into_iter().filter(|&(_, may_win)| may_win);
        attackers.map(move |(attacker, _)| Question { root, attacker })
    }

    /// Answers the questions by turns, so that a hard one does not keep back the easy ones.
    fn prove(&mut self, questions: Vec<Question>) -> Result<(), Unproved> {
        let mut open: Vec<(usize, Question)> = questions.into_iter().map(|it| (0, it)).collect();
        loop {
            open.retain(|(_, question)| !question.is_answered(&self.graph));
            let Some((spent, question)) = open.iter_mut().min_by_key(|(spent, _)| *spent) else {
                return Ok(());
            };
            self.progress.unless_cancelled()?;
            let before = self.graph.len();
            question.work_on(&mut self.explorer, &mut self.graph)?;
            *spent += 1 + self.graph.len() - before;
            self.report();
        }
    }

    /// Makes a win at the root as short as it can be, if it has a length.
    pub fn shorten(&mut self) -> Result<(), Unproved> {
        let root = self.root;
        let wins = |&side: &Side| {
            self.graph[root]
                .advantage(side)
                .plies()
                .is_some_and(|it| it < UNKNOWN_LENGTH)
        };
        let Some(attacker) = Side::BOTH.into_iter().find(wins) else {
            return Ok(());
        };
        while !(Question { root, attacker }).shorten(&mut self.explorer, &mut self.graph)? {
            self.report();
        }
        self.is_shortest = true;
        Ok(())
    }

    fn report(&self) {
        let share = self.explorer.share_used(&self.graph);
        self.progress.reach((share * PROGRESS_STEPS) as u64);
        let is_known = |child: &&NodeId| self.proved(**child).is_value();
        let value = self.graph[self.root].value();
        self.progress.set_note(format!(
            "{}{} of {} moves, {} positions",
            value.map_or(String::new(), |value| format!("{value}, ")),
            self.children.iter().filter(is_known).count(),
            self.children.len(),
            grouped(self.graph.len()),
        ));
    }

    pub fn positions(&self) -> usize {
        self.graph.len()
    }

    /// Adds what this search has proved. A win that does not pass the check may be only a draw.
    pub fn add_to(&mut self, findings: &mut Findings, check: DrawCheck) {
        let of_root = self.proved(self.root);
        let of_moves: Vec<Proved> = self.children.iter().map(|&it| self.proved(it)).collect();
        let line = &mut self.game.referee();
        let mut strategy = Strategy::new(&mut self.explorer, &self.graph, check, line);
        let plies = self.graph[self.root].value().and_then(|it| it.plies());
        // A game that is drawn on the board stays so, whatever its position is worth.
        let is_open = findings.proved != Proved::Draw;
        match is_open.then(|| strategy.win(self.game)).flatten() {
            Some(mut win) => {
                win.is_shortest = self.is_shortest && Some(win.plies) == plies;
                findings.proved = of_root;
                findings.add_win(win);
            }
            None => findings.proved = findings.proved.and(of_root.or_draw()),
        }
        for ((known, found), mv) in findings.moves.iter_mut().zip(of_moves).zip(&self.moves) {
            let holds = found.is_decisive() && !known.is_value() && strategy.holds_after(line, mv);
            *known = known.and(if holds { found } else { found.or_draw() });
        }
    }

    fn proved(&self, node: NodeId) -> Proved {
        let [own, other] =
            [self.mover, self.mover.opponent()].map(|it| self.graph[node].advantage(it));
        match (own, other) {
            _ if own.plies().is_some() => Proved::Win,
            _ if other.plies().is_some() => Proved::Loss,
            (Advantage::NO_WIN, Advantage::NO_WIN) => Proved::Draw,
            (Advantage::NO_WIN, _) => Proved::NoWin,
            (_, Advantage::NO_WIN) => Proved::NoLoss,
            _ => Proved::Nothing,
        }
    }
}
