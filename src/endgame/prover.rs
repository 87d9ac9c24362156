//! Proves whether a win survives the draw rules that count moves or repeats.
//!
//! Tables and the proof search both leave those rules out, so a win that they give may be longer
//! than the rules allow. The prover plays it out against every defence before the real referee,
//! until what is left is too short for any rule to matter. The engine and the solver both use it.

use std::{cmp::Reverse, collections::HashMap};

use super::Value;
use crate::{
    Game,
    diagnostics::count,
    game::Referee,
    movegen::{Generator, RawMove, State, Storage},
};

/// A guide knows the values of positions without the counts, and sets the limits of a proof.
pub(crate) trait Guide<const N: usize, S: Storage> {
    /// Gives the value of the last position of `line`, if it is known.
    fn value(&mut self, line: &Referee<N, S>) -> Option<Value>;

    /// Says whether no draw rule can stop a win of `plies` from the last position of `line`.
    fn is_too_short_to_fail(&self, line: &Referee<N, S>, plies: u16) -> bool;

    /// Says whether the result of `line` depends only on its last position and its counts.
    fn can_remember(&self, line: &Referee<N, S>) -> bool;

    /// Lists the moves of a position that is `ply` plies into a proof which has visited `nodes`.
    fn expand(
        &mut self,
        state: &State<N, S>,
        ply: usize,
        nodes: u64,
    ) -> Result<Vec<RawMove<N, S>>, GivenUp>;
}

/// This error says that the proof has reached one of its guide's limits.
pub(crate) struct GivenUp;

/// `Detours` says which moves the winner may try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detours {
    /// The winner may take a longer way than the shortest, as long as its guide calls that a win.
    Allowed,
    /// Each move must shorten the win. A result of a draw then says only that this way fails.
    Forbidden,
}

/// A prover remembers what it has proved, from one question to the next.
pub(crate) struct Prover<'a, const N: usize, S: Storage> {
    generator: &'a Generator<N, S>,
    detours: Detours,
    /// Holds the results so far, by the hash of a position with its counts.
    remembered: HashMap<u64, Value>,
    most_remembered: usize,
    pub nodes: u64,
}

impl<'a, const N: usize, S: Storage> Prover<'a, N, S> {
    pub fn new(generator: &'a Generator<N, S>, detours: Detours, most_remembered: usize) -> Self {
        Self {
            generator,
            detours,
            remembered: HashMap::new(),
            most_remembered,
            nodes: 0,
        }
    }

    /// Gives each move that has a value with that value for the mover, the best first.
    pub fn rank(
        &self,
        guide: &mut dyn Guide<N, S>,
        line: &mut Referee<N, S>,
        moves: &[RawMove<N, S>],
    ) -> Vec<(RawMove<N, S>, Value)> {
        let mut ranked = Vec::with_capacity(moves.len());
        for mv in moves {
            line.push(mv, &self.generator.play(&line.position(), mv));
            ranked.extend(
                guide
                    .value(line)
                    .map(|after| (*mv, after.one_ply_earlier())),
            );
            line.pop();
        }
        ranked.sort_by_cached_key(|(_, value)| Reverse(value.merit()));
        ranked
    }

    /// Gives the winner's first `ranked` move that wins in time, or the loser's first that draws,
    /// with its value under all the rules. Failing that, it gives the best of the others.
    pub fn best(
        &mut self,
        guide: &mut dyn Guide<N, S>,
        line: &mut Referee<N, S>,
        ranked: &[(RawMove<N, S>, Value)],
        ply: usize,
    ) -> Result<(RawMove<N, S>, Value), GivenUp> {
        let mut best: Option<(RawMove<N, S>, Value)> = None;
        for &(mv, without_counts) in ranked {
            // Counts can only turn a result into a draw.
            let at_most = match without_counts {
                Value::Win(_) => without_counts,
                _ => Value::Draw,
            };
            let is_enough =
                |value: Value| matches!(value, Value::Win(_)) || value.merit() >= at_most.merit();
            if best.is_some_and(|(_, value)| is_enough(value)) {
                break;
            }
            line.push(&mv, &self.generator.play(&line.position(), &mv));
            let value = self.value(guide, line, ply + 1);
            line.pop();
            let value = value?.one_ply_earlier();
            if best.is_none_or(|(_, best)| value.merit() > best.merit()) {
                best = Some((mv, value));
            }
        }
        best.ok_or(GivenUp)
    }

    /// Gives the value of the last position of `line` under all the draw rules.
    pub fn value(
        &mut self,
        guide: &mut dyn Guide<N, S>,
        line: &mut Referee<N, S>,
        ply: usize,
    ) -> Result<Value, GivenUp> {
        self.nodes += 1;
        let without_counts = guide.value(line).ok_or(GivenUp)?;
        let Some(plies @ 1..) = without_counts.plies() else {
            return Ok(without_counts);
        };
        if line.draw().is_some() {
            return Ok(Value::Draw);
        }
        if guide.is_too_short_to_fail(line, plies) {
            return Ok(without_counts);
        }
        let key = guide.can_remember(line).then(|| line.hash());
        if let Some(&value) = key.and_then(|key| self.remembered.get(&key)) {
            return Ok(value);
        }
        let value = self.value_by_moves(guide, line, without_counts, ply)?;
        if self.remembered.len() >= self.most_remembered {
            self.remembered.clear();
        }
        self.remembered.extend(key.map(|key| (key, value)));
        Ok(value)
    }

    fn value_by_moves(
        &mut self,
        guide: &mut dyn Guide<N, S>,
        line: &mut Referee<N, S>,
        without_counts: Value,
        ply: usize,
    ) -> Result<Value, GivenUp> {
        let moves = guide.expand(&line.position(), ply, self.nodes)?;
        let mut ranked = self.rank(guide, line, &moves);
        let is_winners_turn = matches!(without_counts, Value::Win(_));
        if self.detours == Detours::Forbidden {
            ranked.retain(|&(_, value)| {
                let keeps_result =
                    value != Value::Draw && matches!(value, Value::Win(_)) == is_winners_turn;
                keeps_result && value.plies() <= without_counts.plies()
            });
        }
        // The winner needs one move that wins, and all the loser's must lose.
        if ranked.is_empty() || (!is_winners_turn && ranked.len() < moves.len()) {
            return Ok(Value::Draw);
        }
        Ok(self.best(guide, line, &ranked, ply)?.1)
    }
}

/// Says so if the file's draw rules end `line`, played on from `game`, before it is won.
pub(crate) fn cut_short(game: &Game, line: &Game) -> Option<String> {
    let mut game = game.clone();
    for (made, &mv) in line.moves().iter().enumerate() {
        if let Some(draw) = game.draw() {
            let rule = draw.describe(game.variant().rules_of_play());
            return Some(format!(
                "This is longer than the draw rules allow, which end it after {}. {rule}",
                count(made, "ply")
            ));
        }
        game.push(mv);
    }
    None
}
