//! Scores how near a side is to a win by `reach`.

use std::collections::VecDeque;

use super::piece_values::MAN;
use crate::{
    Variant,
    movegen::{Generator, State, Storage},
    rules::{Kind, Quota, Side},
    table::ReachTable,
};

/// A square that a piece cannot get to counts as this many moves away.
const FAR: u8 = 24;
/// Rewards a goal that is as good as reached. One that each piece is a move from gets half, and so
/// on.
const ARRIVAL: i32 = 4 * MAN;
/// Where nothing is captured, each move that is still needed costs this much.
const MOVE: i32 = 10;

pub(super) struct Race {
    /// Holds, for each `Side` and `Kind`, the moves from each bit to each other on an empty board.
    distances: [Vec<Vec<u8>>; 2],
    bits: usize,
    /// Holds, for each `reach` line and `Side`, how many moves inside the goal each bit is.
    depths: Vec<[Vec<u8>; 2]>,
    /// Says whether nothing is captured, so that the race is all that there is.
    pub is_whole_game: bool,
}

impl Race {
    pub fn new<const N: usize>(variant: &Variant, generator: &Generator<N>) -> Self {
        let (rules, bits) = (variant.rules_of_play(), variant.layout().bits_used());
        let mut race = Self {
            distances: Side::each(|side| {
                rules
                    .kinds
                    .all()
                    .iter()
                    .map(|&kind| distances(variant, side, kind))
                    .collect()
            }),
            bits,
            depths: Vec::new(),
            is_whole_game: !Side::BOTH.into_iter().any(|side| rules.can_capture(side)),
        };
        for reach in &generator.reaches {
            let depths = Side::each(|side| {
                let outside = generator.playable & !reach.goals[side as usize];
                let depth = |bit| {
                    let from_outside = outside
                        .bits()
                        .map(|from| race.from(side, Kind::Man, from)[bit]);
                    from_outside.min().unwrap_or(0)
                };
                (0..bits).map(depth).collect()
            });
            race.depths.push(depths);
        }
        race
    }

    fn from(&self, side: Side, kind: Kind, bit: u8) -> &[u8] {
        &self.distances[side as usize][kind as usize][usize::from(bit) * self.bits..][..self.bits]
    }

    /// Scores the line by which `side` is nearest to a win.
    pub fn prospects<const N: usize, S: Storage>(
        &self,
        generator: &Generator<N>,
        state: &State<N, S>,
        side: Side,
    ) -> i32 {
        let mut best = None;
        for (reach, depths) in generator.reaches.iter().zip(&self.depths) {
            let Some((pieces, moves)) = self.needs(reach, &depths[side as usize], state, side)
            else {
                continue;
            };
            let cost = if self.is_whole_game { MOVE * moves } else { 0 };
            best = best.max(Some(ARRIVAL * pieces / (pieces + moves) - cost));
        }
        best.unwrap_or(0)
    }

    /// Counts the pieces that one line asks of `side`, and estimates the moves that they still need.
    fn needs<const N: usize, S: Storage>(
        &self,
        reach: &ReachTable<N>,
        depths: &[u8],
        state: &State<N, S>,
        side: Side,
    ) -> Option<(i32, i32)> {
        let (goal, own) = (reach.goals[side as usize], state.pieces(side));
        let (runners, wanted) = match reach.quota {
            _ if goal.is_empty() => return None,
            Quota::AtLeast(least, kind) => {
                (kind.map_or(own, |it| state.of_kind(own, it)), least.into())
            }
            Quota::All => (own, own.len() + u32::from(state.in_hand(side))),
            Quota::Filled => (own, goal.len().min(own.len())),
        };
        let empty = goal & !(state.own | state.foe);
        // The enemy's squares will be left, unless it is staying there.
        let targets = if own.meets(goal) && !empty.is_empty() {
            empty
        } else {
            goal & !own
        };
        let mut by_distance = [0; FAR as usize + 1];
        by_distance[0] = (runners & goal).len();
        for from in (runners & !goal).bits() {
            let distances = self.from(side, state.kind_at(from), from);
            let mut nearest = FAR;
            for to in targets.bits() {
                nearest = nearest.min(distances[usize::from(to)]);
            }
            by_distance[usize::from(nearest)] += 1;
        }
        let (mut left, mut moves): (u32, u32) = (wanted, 0);
        for (distance, pieces) in (0..).zip(by_distance) {
            let taken = pieces.min(left);
            // A straggler has no one to hop over, so a long way counts for more than its length.
            moves += taken * (distance + distance * distance / 12 + distance.min(1));
            left -= taken;
        }
        moves += left * 2 * u32::from(FAR);
        // A gap deep in a goal that must be filled is a move further off for each piece before it.
        if wanted == goal.len() {
            for square in (goal & !own).bits() {
                moves += u32::from(depths[usize::from(square)].saturating_sub(1));
            }
        }
        (wanted > 0).then_some((wanted as i32, moves as i32))
    }
}

/// Counts the moves from each bit to each other on an empty board, where nothing can be hopped over.
/// A piece that only hops is taken to find what it needs.
fn distances(variant: &Variant, side: Side, kind: Kind) -> Vec<u8> {
    let (rules, layout) = (variant.rules_of_play(), variant.layout());
    let bits = layout.bits_used();
    let piece = rules.piece(side, kind);
    let ways = piece.moves;
    let walks = ways.without_manners();
    let mut moves = vec![Vec::new(); bits];
    for square in rules.board.squares() {
        let ends = rules.ends_from(
            side,
            square,
            if walks.is_empty() { ways } else { walks },
            piece.range,
        );
        moves[usize::from(layout.bit(square))] = layout.bits(&ends);
    }
    let mut all = vec![FAR; bits * bits];
    for (from, distances) in all.chunks_mut(bits).enumerate() {
        distances[from] = 0;
        let mut queue = VecDeque::from([from]);
        while let Some(at) = queue.pop_front() {
            for next in moves[at].iter().map(|&it| usize::from(it)) {
                if distances[at] + 1 < distances[next] {
                    distances[next] = distances[at] + 1;
                    queue.push_back(next);
                }
            }
        }
    }
    all
}
