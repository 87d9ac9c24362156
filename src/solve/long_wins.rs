//! Finds which wins in a table take longer than the counts allow, in a game that starts there. The
//! counts are the draw rules that count moves or repeats.

use super::{
    Options, Unproved,
    advantage::Advantage,
    explorer::Explorer,
    files::StoredEndings,
    graph::Graph,
    knowledge::Knowledge,
    proof::Question,
    strategy::{DrawCheck, Strategy},
};
use crate::{
    Progress, Side, Variant,
    diagnostics::Result,
    endgame::{Decided, SolvedPosition, Tablebase, Value},
    game::Referee,
    movegen::{Generator, State, Storage, with_generator},
    rules::Ending,
};

/// A fate is what the counts make of a win or a loss in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It can be won in time.
    Stands,
    /// A draw rule ends the game first.
    Drawn,
    /// A limit was reached before either was proved.
    Unknown,
}

/// The long wins are the wins and losses of a table's own material that are not known to stand.
#[derive(Debug)]
pub struct LongWins {
    /// Holds them in the order of their numbers in the table.
    all: Vec<LongWin>,
}

#[derive(Clone, Copy, Debug)]
struct LongWin {
    number: usize,
    mover: Side,
    /// Holds the table's value for the side to move.
    value: Value,
    fate: Fate,
}

impl LongWins {
    /// Tries every win of `tablebase` under the counts, as far as the memory and `progress` allow.
    pub fn find(tablebase: &Tablebase, options: &Options, progress: &Progress) -> Result<Self> {
        let memory = options.memory_beside(tablebase.bytes());
        progress.set_note("the draw rules".to_owned());
        let all = with_generator!(tablebase.variant().generator(), generator => {
            LongWinFinder { tablebase, generator, memory, progress }.run()
        });
        all.map(|all| Self { all })
    }

    /// Gives the fate of one position of its table.
    pub fn fate(&self, solved: &SolvedPosition) -> Fate {
        let index = self
            .all
            .binary_search_by_key(&solved.number, |it| it.number);
        index.map_or(Fate::Stands, |index| self.all[index].fate)
    }

    /// Counts the wins, and then the losses, that have `fate` with `mover` to move.
    pub fn count(&self, mover: Side, fate: Fate) -> [u64; 2] {
        let mut counts = [0; 2];
        for it in &self.all {
            let is_counted = it.mover == mover && it.fate == fate;
            counts[usize::from(matches!(it.value, Value::Loss(_)))] += u64::from(is_counted);
        }
        counts
    }
}

/// Gives the table's rules without each `ending` that allows time for every win of its material.
/// Such a count cannot stop the table's own moves, so far fewer wins need a check.
fn without_harmless_endings(tablebase: &Tablebase) -> Variant {
    let can_draw_a_win = |ending: &Ending| {
        let [one, other] = &ending.armies.0;
        let longest = tablebase.longest_among(|[white, black]| {
            (one.matches(white) && other.matches(black))
                || (one.matches(black) && other.matches(white))
        });
        ending.moves == 0 || longest > 2 * ending.moves
    };
    let variant = tablebase.variant();
    variant.altered(|rules| rules.play.endings.retain(can_draw_a_win))
}

/// Parts the wins that stand from those that do not, the cheapest way first.
struct LongWinFinder<'a, const N: usize, S: Storage> {
    tablebase: &'a Tablebase,
    generator: &'a Generator<N, S>,
    memory: usize,
    progress: &'a Progress,
}

impl<const N: usize, S: Storage> LongWinFinder<'_, N, S> {
    fn run(&self) -> Result<Vec<LongWin>> {
        let variant = self.tablebase.variant();
        let probe = |state: &State<N, S>| self.tablebase.value_of(&state.widen());
        let files = StoredEndings::new(None);
        let knowledge = || Knowledge::new(variant, self.generator, &probe, &files);
        let Some(first) = self.tablebase.decided_after(0).next() else {
            return Ok(Vec::new());
        };
        let line = &mut Referee::new(variant, first.state.narrow());
        let lenient = &mut Referee::new(&without_harmless_endings(self.tablebase), line.position());
        let mut doubtful = self.doubtful(knowledge(), lenient);
        let memory = self.memory.saturating_sub(size_of_val(&doubtful[..]));
        let knowledge = knowledge().under_counts(Vec::new());
        let mut explorer = Explorer::new(line, knowledge, memory, self.progress);
        let mut graph = Graph::new();
        self.progress.begin(doubtful.len() as u64);
        for it in &mut doubtful {
            let Some(state) = self.tablebase.state(it.number) else {
                continue;
            };
            line.restart(state.narrow());
            match settle(&mut explorer, &mut graph, line, it.value) {
                Ok(fate) => it.fate = fate,
                Err(Unproved::At(_)) => break,
                Err(Unproved::Failed(error)) => return Err(error),
            }
            self.progress.advance(1);
        }
        Ok(doubtful)
    }

    /// Gives the wins that the table's own moves do not win in time.
    fn doubtful(&self, knowledge: Knowledge<'_, N, S>, line: &mut Referee<N, S>) -> Vec<LongWin> {
        // With no moves counted yet, this depends on the material alone.
        let surely_left = u16::try_from(line.plies_surely_left()).unwrap_or(u16::MAX);
        let mut explorer = Explorer::new(line, knowledge, self.memory, self.progress);
        let graph = Graph::new();
        let mut strategy = Strategy::for_any_start(&mut explorer, &graph, DrawCheck::Counts);
        self.progress.begin(self.tablebase.own_size());
        let mut doubtful = Vec::new();
        for Decided {
            number,
            state,
            value,
        } in self.tablebase.decided_after(surely_left)
        {
            line.restart(state.narrow());
            if self.progress.is_cancelled() || !strategy.holds(line) {
                doubtful.push(LongWin {
                    number,
                    mover: state.side,
                    value,
                    fate: Fate::Unknown,
                });
            }
            self.progress.reach(number as u64);
        }
        doubtful
    }
}

/// Searches the last position of `line` under the counts. Without them it has `value`.
fn settle<const N: usize, S: Storage>(
    explorer: &mut Explorer<'_, N, S>,
    graph: &mut Graph,
    line: &mut Referee<N, S>,
    value: Value,
) -> Result<Fate, Unproved> {
    let mover = line.position().side;
    let question = Question {
        root: explorer.node(graph, line),
        attacker: match value {
            Value::Win(_) => mover,
            _ => mover.opponent(),
        },
    };
    while !question.is_answered(graph) {
        question.work_on(explorer, graph)?;
    }
    if graph[question.root].advantage(question.attacker) == Advantage::NO_WIN {
        return Ok(Fate::Drawn);
    }
    let check = DrawCheck::after_counts(explorer.knowledge.variant, line);
    Ok(
        match Strategy::for_any_start(explorer, graph, check).holds(line) {
            true => Fate::Stands,
            false => Fate::Unknown,
        },
    )
}
