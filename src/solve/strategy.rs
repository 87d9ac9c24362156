//! Follows the wins that a search has proved: to see whether they hold before the real referee, and
//! to give a line.

use std::cmp::Reverse;

use super::{
    explorer::Explorer, files::UNKNOWN_LENGTH, findings::Win, graph::Graph, proof::Explore,
};
use crate::{
    Game, Move, Variant,
    endgame::{
        Value,
        prover::{Detours, GivenUp, Guide, Prover},
    },
    game::Referee,
    movegen::{RawMove, State, Storage},
};

/// The check of one win may list the moves of this many positions, or of as many as the search may
/// hold, up to `MOST_NODES`.
const USUAL_NODES: usize = 200_000;
const MOST_NODES: usize = 4_000_000;
/// So many results are remembered even when the search has filled the memory.
const LEAST_REMEMBERED: usize = 10_000;
/// One result takes at most this many bytes, while its table doubles.
const BYTES_PER_REMEMBERED: usize = 64;
/// No win is followed past this ply, since it would take too much of the stack.
const MAX_PLY: usize = 500;

/// A draw check names the draw rules that a proof has left out, and that its wins must still
/// survive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DrawCheck {
    None,
    /// The search has left all the counts out. Each move shortens such a win, so no position comes
    /// twice on the way.
    Counts,
    /// The search has followed the counts, and its winner may repeat a position to lower one.
    Repetition,
}

impl DrawCheck {
    /// Gives the check that a search under the counts still needs.
    pub fn after_counts<const N: usize, S: Storage>(
        variant: &Variant,
        line: &Referee<N, S>,
    ) -> Self {
        match variant.rules_of_play().repetition.is_some() && line.can_wind_counts_back() {
            true => Self::Repetition,
            false => Self::None,
        }
    }
}

/// A strategy is a way to win, in which the winner only shortens the win and the loser makes any
/// move.
pub(super) struct Strategy<'s, 'a, const N: usize, S: Storage> {
    guide: SearchGuide<'s, 'a, N, S>,
    prover: Prover<'a, N, S>,
}

/// A search guide steers the prover by what a search has proved.
struct SearchGuide<'s, 'a, const N: usize, S: Storage> {
    explorer: &'s mut Explorer<'a, N, S>,
    graph: &'s Graph,
    check: DrawCheck,
    /// Holds the root's `longest_safe_win`. Under `DrawCheck::Counts` it is the same all
    /// the way.
    longest_safe_win: u16,
    nodes_left: usize,
}

impl<'s, 'a, const N: usize, S: Storage> Strategy<'s, 'a, N, S> {
    /// Makes a strategy for the game that has led to `root`.
    pub fn new(
        explorer: &'s mut Explorer<'a, N, S>,
        graph: &'s Graph,
        check: DrawCheck,
        root: &Referee<N, S>,
    ) -> Self {
        let mut strategy = Self::for_any_start(explorer, graph, check);
        let mut alone = root.clone();
        strategy.guide.longest_safe_win = root.longest_safe_win(|&state| {
            alone.restart(state);
            strategy.guide.value(&alone)?.plies()
        });
        strategy
    }

    /// Makes a strategy for games that have no moves yet.
    pub fn for_any_start(
        explorer: &'s mut Explorer<'a, N, S>,
        graph: &'s Graph,
        check: DrawCheck,
    ) -> Self {
        let room = explorer.bytes_left(graph) / BYTES_PER_REMEMBERED;
        let generator = explorer.knowledge.generator;
        Self {
            prover: Prover::new(generator, Detours::Forbidden, room.max(LEAST_REMEMBERED)),
            guide: SearchGuide {
                explorer,
                graph,
                check,
                longest_safe_win: u16::MAX,
                nodes_left: 0,
            },
        }
    }

    /// Says whether the last position of `line` is won, by either side, and the win passes the
    /// check. False says only that this was not shown.
    pub fn holds(&mut self, line: &mut Referee<N, S>) -> bool {
        let guide = &mut self.guide;
        guide.nodes_left = guide.explorer.most_nodes.clamp(USUAL_NODES, MOST_NODES);
        match guide.value(line) {
            None => false,
            Some(_) if guide.check == DrawCheck::None => true,
            Some(_) => self
                .prover
                .value(guide, line, 0)
                .is_ok_and(|value| value != Value::Draw),
        }
    }

    pub fn holds_after(&mut self, line: &mut Referee<N, S>, mv: &RawMove<N, S>) -> bool {
        self.after(line, mv, Self::holds)
    }

    /// Gives the best play in the position that `game` has reached, if that is won and the win
    /// passes the check.
    pub fn win(&mut self, game: &Game) -> Option<Win> {
        let line = &mut game.referee();
        let mut win = Win {
            plies: self.guide.value(line)?.plies()?,
            is_shortest: false,
            line: Game::new(game.position().clone()),
        };
        let is_in_files = |it: &mut Self, line: &Referee<N, S>| {
            it.guide.value(line).and_then(Value::plies) == Some(UNKNOWN_LENGTH)
        };
        while win.line.moves().len() < win.plies.into()
            && !is_in_files(self, line)
            && let Some((mv, value)) = self.best_move(line)
        {
            if win.line.moves().is_empty() {
                // The shortest way may have failed the check.
                win.plies = value.plies()?;
            }
            win.line.push(Move::new(game.variant(), mv));
            line.push(&mv, &win.line.position().state.narrow());
        }
        if !is_in_files(self, line) {
            return win.line.position().result().map(|_| win);
        }
        if !self.holds(line) {
            return None;
        }
        // Without their distances, the files end the line here.
        while let Some(mv) = self
            .guide
            .explorer
            .knowledge
            .files
            .best_move(&win.line.position().state.narrow())
        {
            win.line.push(Move::new(game.variant(), mv));
        }
        win.plies = win.plies.max(UNKNOWN_LENGTH);
        Some(win)
    }

    /// Chooses the next move of a win. The winner takes the shortest way that holds. The loser
    /// takes the longest, if all hold.
    fn best_move(&mut self, line: &mut Referee<N, S>) -> Option<(RawMove<N, S>, Value)> {
        let (node, value) = self.guide.explorer.find(self.guide.graph, line);
        let value = value.filter(|it| it.plies() > Some(0))?;
        let defence = node.map(|node| self.guide.graph[node].defence);
        let mut moves = Vec::new();
        self.guide
            .explorer
            .list_moves(self.guide.graph, &line.position(), &mut moves)
            .ok()?;
        let mut ranked = Vec::new();
        for mv in moves.into_iter().rev() {
            let (child, after) = self.after(line, &mv, |it, line| {
                it.guide.explorer.find(it.guide.graph, line)
            });
            ranked.extend(after.map(|after| (mv, after.one_ply_earlier(), child == defence)));
        }
        // Of defences that look as long, only the one that was searched is sure to be.
        ranked.sort_by_cached_key(|&(_, value, is_defence)| Reverse((value.merit(), is_defence)));
        let mut ranked = ranked.into_iter().map(|(mv, value, _)| (mv, value));
        if matches!(value, Value::Loss(_)) {
            return ranked.next().filter(|_| self.holds(line));
        }
        ranked.find(|(mv, value)| matches!(value, Value::Win(_)) && self.holds_after(line, mv))
    }

    /// Gives what `work` finds with `mv` added to `line`.
    fn after<T>(
        &mut self,
        line: &mut Referee<N, S>,
        mv: &RawMove<N, S>,
        work: impl FnOnce(&mut Self, &mut Referee<N, S>) -> T,
    ) -> T {
        line.push(
            mv,
            &self
                .guide
                .explorer
                .knowledge
                .generator
                .play(&line.position(), mv),
        );
        let found = work(self, line);
        line.pop();
        found
    }
}

impl<const N: usize, S: Storage> Guide<N, S> for SearchGuide<'_, '_, N, S> {
    fn value(&mut self, line: &Referee<N, S>) -> Option<Value> {
        self.explorer.find(self.graph, line).1
    }

    fn is_too_short_to_fail(&self, line: &Referee<N, S>, plies: u16) -> bool {
        if plies == UNKNOWN_LENGTH {
            return self
                .explorer
                .knowledge
                .files
                .value(line, &[])
                .is_some_and(|it| it != Value::Draw);
        }
        if u32::from(plies) > line.plies_surely_left() {
            return false;
        }
        if self.check == DrawCheck::Counts {
            return plies <= self.longest_safe_win;
        }
        let in_tables = |state: &_| self.explorer.knowledge.value_without_counts(state)?.plies();
        in_tables(&line.position()) == Some(plies) && plies <= line.longest_safe_win(in_tables)
    }

    fn can_remember(&self, line: &Referee<N, S>) -> bool {
        self.check == DrawCheck::Counts || line.is_clear_of_history()
    }

    fn expand(
        &mut self,
        state: &State<N, S>,
        ply: usize,
        _: u64,
    ) -> Result<Vec<RawMove<N, S>>, GivenUp> {
        if self.nodes_left == 0 || ply > MAX_PLY {
            return Err(GivenUp);
        }
        self.nodes_left -= 1;
        let mut moves = Vec::new();
        let listed = self.explorer.list_moves(self.graph, state, &mut moves);
        listed
            .and_then(|()| self.explorer.check_limits())
            .or(Err(GivenUp))?;
        Ok(moves)
    }
}
