//! One search, over the tables that are solved so far.

use super::{
    Answer, Proved, Stop,
    explorer::Explorer,
    graph::{Graph, NodeId},
    lead::Lead,
    proof::{Explore, Question},
};
use crate::{
    Game, Position, Progress, Side,
    endgame::Value,
    game::AnyPly,
    movegen::{Model, State},
    text::{Result, grouped},
};

const PROGRESS_STEPS: f64 = 1000.0;

pub(super) struct Stage<'a, const N: usize, M: Model> {
    explorer: Explorer<'a, N, M>,
    graph: Graph,
    progress: &'a Progress,
    mover: Side,
    root: NodeId,
    /// The node that each move leads to.
    children: Vec<NodeId>,
}

impl<'a, const N: usize, M: Model> Stage<'a, N, M> {
    pub fn new(
        mut explorer: Explorer<'a, N, M>,
        answer: &Answer,
        progress: &'a Progress,
    ) -> Result<Self, Stop> {
        let position = answer.line.start();
        progress.begin(PROGRESS_STEPS as u64);
        let mut graph = Graph::new();
        let root = explorer.node(&mut graph, &position.state.resize());
        if graph[root].value().is_none() {
            explorer.expand(&mut graph, root)?;
        }
        let child = |(ply, _): &(AnyPly, Proved)| {
            explorer.node(&mut graph, &position.state_after(ply).resize())
        };
        Ok(Self {
            children: answer.moves.iter().map(child).collect(),
            explorer,
            graph,
            progress,
            mover: position.side_to_move(),
            root,
        })
    }

    pub fn limit_nodes(&mut self, most_nodes: usize) {
        self.explorer.most_nodes = most_nodes;
    }

    pub fn prove_root(&mut self, answer: &Answer) -> Result<(), Stop> {
        self.prove(self.questions(self.root, answer.proved).collect())
    }

    pub fn prove_moves(&mut self, answer: &Answer) -> Result<(), Stop> {
        let moves = answer.moves.iter().zip(&self.children);
        let open = moves.filter(|((_, proved), _)| !proved.is_value());
        let questions = open.flat_map(|(&(_, proved), &child)| self.questions(child, proved));
        self.prove(questions.collect())
    }

    /// Whether `root` is won by each side that `proved` does not rule out.
    fn questions(&self, root: NodeId, proved: Proved) -> impl Iterator<Item = Question> {
        let sides = [
            (self.mover, proved.may_win()),
            (self.mover.opponent(), proved.may_lose()),
        ];
        let attackers = sides.into_iter().filter(|&(_, may_win)| may_win);
        attackers.map(move |(attacker, _)| Question { root, attacker })
    }

    /// Each open question gets its turn, so that a hard one does not keep back the easy ones.
    fn prove(&mut self, questions: Vec<Question>) -> Result<(), Stop> {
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

    /// Whether the root is won, and by no shorter way than the graph has.
    pub fn shorten(&mut self) -> Result<bool, Stop> {
        let root = self.root;
        let wins = |&side: &Side| self.graph[root].lead(side).plies().is_some();
        let Some(attacker) = Side::BOTH.into_iter().find(wins) else {
            return Ok(false);
        };
        while !(Question { root, attacker }).shorten(&mut self.explorer, &mut self.graph)? {
            self.report();
        }
        Ok(true)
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

    /// For the side to move, if it is proved.
    pub fn value_of(&mut self, state: &State<N, M>) -> Option<Value> {
        self.explorer.value(&self.graph, state)
    }

    pub fn positions(&self) -> usize {
        self.graph.len()
    }

    /// Adds what this stage has proved.
    pub fn add_to(&mut self, answer: &mut Answer) -> Result<()> {
        answer.proved = answer.proved.and(self.proved(self.root));
        for ((_, proved), &child) in answer.moves.iter_mut().zip(&self.children) {
            *proved = proved.and(self.proved(child));
        }
        answer.positions = self.graph.len() as u64;
        if let Some(plies) = self.graph[self.root].value().and_then(Value::plies) {
            answer.line = self.winning_line(answer.line.start(), plies)?;
            answer.plies = plies;
        }
        Ok(())
    }

    fn proved(&self, node: NodeId) -> Proved {
        let [own, other] = [self.mover, self.mover.opponent()].map(|it| self.graph[node].lead(it));
        match (own, other) {
            _ if own.plies().is_some() => Proved::Win,
            _ if other.plies().is_some() => Proved::Loss,
            (Lead::NO_WIN, Lead::NO_WIN) => Proved::Draw,
            (Lead::NO_WIN, _) => Proved::NoWin,
            (_, Lead::NO_WIN) => Proved::NoLoss,
            _ => Proved::Nothing,
        }
    }

    fn winning_line(&mut self, start: Position, plies: u16) -> Result<Game> {
        let mut game = Game::new(start);
        for _ in 0..plies {
            let position = game.position();
            let node = self.explorer.find(&position.state.resize());
            let defence = node.map(|node| self.graph[node].defence);
            // Of defences that look as long, only the one that was searched is sure to be.
            let merit = |ply: &AnyPly| {
                let state = position.state_after(ply).resize();
                let value = self.value_of(&state);
                let is_defence = self.explorer.find(&state) == defence;
                value.map(|it| (it.one_ply_earlier().merit(), is_defence))
            };
            match position.plies()?.into_iter().max_by_key(merit) {
                Some(best) if position.win().is_none() => game.push(best),
                _ => break,
            }
        }
        Ok(game)
    }
}
