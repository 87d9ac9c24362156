//! Cuts a class into slices by where its men stand.
//!
//! A man that has advanced never comes back, so play stays within one slice until a man advances, and then
//! goes on in a slice of an earlier stage. A slice is small enough for a processor's cache, and the slices
//! of one stage can be solved at once.

use std::ops::Range;

use super::{
    index::{Index, Place},
    table_rules::Depths,
};
use crate::{Side, movegen::Storage, table::Bitboard};

/// Small slices are joined until they have about this many positions.
const LEAST_POSITIONS: u64 = 1 << 13;

/// A line-up is one placement of one side's men.
#[derive(Clone, Copy)]
pub(super) struct LineUp<const N: usize> {
    pub digit: u64,
    pub men: Bitboard<N>,
}

/// The line-ups are all those of one side in one table. Those between which men can move both ways follow
/// each other.
pub(super) struct LineUps<const N: usize> {
    pub sorted: Vec<LineUp<N>>,
    /// Holds the index in `sorted` of each digit.
    indices: Vec<u32>,
    /// Holds, for each sum of the men's depths, the runs of `sorted` that must be solved together.
    runs: Vec<Vec<Range<usize>>>,
}

/// A part is the positions of one table that have some of White's line-ups and some of Black's.
#[derive(Clone)]
pub(super) struct Part {
    /// Holds the index of the table in its class.
    pub table: usize,
    pub line_ups: [Range<usize>; 2],
    pub block: usize,
    /// Holds its numbers within its slice, which are called nodes.
    pub nodes: Range<usize>,
}

/// A slice has one part for each table of its class.
pub(super) type Slice = Vec<Part>;

/// The slices are all those of one class.
pub(super) struct Slices<const N: usize> {
    /// Holds, for each table, the line-ups of each `Side`.
    line_ups: Vec<[LineUps<N>; 2]>,
    /// Holds the slices, each after those that it leads to.
    pub all: Vec<Slice>,
    pub stages: Vec<Range<usize>>,
}

impl<const N: usize> LineUps<N> {
    fn new<S: Storage>(index: &Index<N, S>, side: Side, depths: &Depths) -> Self {
        let of_bits = &depths.of_bits[side as usize];
        let line_up = |digit| LineUp {
            digit,
            men: index.men_at(side, digit),
        };
        let all = Vec::from_iter((0..index.men_digits(side)).map(line_up));
        // A key has the sum of the depths, then a number for what no move within a slice changes, and
        // then the digit. Two line-ups that share the number by chance only make a larger slice.
        let key = |it: &LineUp<N>| {
            let each = || {
                it.men
                    .bits()
                    .map(|bit| u64::from(of_bits[usize::from(bit)]))
            };
            let kept = match depths.men_only_advance {
                true => it.digit,
                false => each()
                    .map(|depth| depth.pow(2) + (depth.pow(3) << 16))
                    .sum(),
            };
            [each().sum(), kept, it.digit]
        };
        let mut keys = Vec::from_iter(all.iter().map(key));
        keys.sort_unstable();
        let mut line_ups = Self {
            sorted: Vec::new(),
            indices: vec![0; all.len()],
            runs: Vec::new(),
        };
        for run in keys.chunk_by(|one, other| one[..2] == other[..2]) {
            let (depth, start) = (run[0][0] as usize, line_ups.sorted.len());
            for &[.., digit] in run {
                line_ups.indices[digit as usize] = line_ups.sorted.len() as u32;
                line_ups.sorted.push(all[digit as usize]);
            }
            line_ups.runs.resize(depth + 1, Vec::new());
            line_ups.runs[depth].push(start..line_ups.sorted.len());
        }
        line_ups
    }

    /// Joins the runs at `depth` until each has at least `least` line-ups.
    fn joined(&self, depth: usize, least: u64) -> Vec<Range<usize>> {
        let mut joined: Vec<Range<usize>> = Vec::new();
        for run in self.runs.get(depth).into_iter().flatten() {
            match joined.last_mut().filter(|last| (last.len() as u64) < least) {
                Some(last) => last.end = run.end,
                None => joined.push(run.clone()),
            }
        }
        joined
    }
}

impl<const N: usize> Slices<N> {
    pub fn new<S: Storage>(indices: &[&Index<N, S>], depths: &Depths) -> Self {
        let of_table = |index: &&Index<N, S>| Side::each(|side| LineUps::new(index, side, depths));
        let mut slices = Self {
            line_ups: indices.iter().map(of_table).collect(),
            all: Vec::new(),
            stages: Vec::new(),
        };
        match indices {
            [index] => slices.cut(index.block()),
            _ => slices.keep_whole(indices),
        }
        slices
    }

    fn cut(&mut self, block: u64) {
        let [white, black] = &self.line_ups[0];
        let least = LEAST_POSITIONS / (2 * block).max(1);
        for stage in (0..white.runs.len() + black.runs.len()).rev() {
            let first = self.all.len();
            for depth in 0..=stage {
                for of_black in black.joined(stage - depth, least) {
                    for of_white in white.joined(depth, least / of_black.len() as u64) {
                        self.all
                            .push(vec![Part::new(0, [of_white, of_black.clone()], block, 0)]);
                    }
                }
            }
            self.stages.push(first..self.all.len());
        }
    }

    /// Makes one slice of all the tables, where a demotion can bring a man back.
    fn keep_whole<S: Storage>(&mut self, indices: &[&Index<N, S>]) {
        let mut slice = Slice::new();
        for (table, [white, black]) in self.line_ups.iter().enumerate() {
            let line_ups = [0..white.sorted.len(), 0..black.sorted.len()];
            slice.push(Part::new(
                table,
                line_ups,
                indices[table].block(),
                nodes_in(&slice),
            ));
        }
        self.all.push(slice);
        self.stages.push(0..1);
    }

    /// Gives the node of the position of `part` that has `place`.
    #[inline(always)]
    pub fn node(&self, part: &Part, side: Side, place: Place) -> usize {
        let nth = |side: usize| {
            self.line_ups[part.table][side].indices[place.men[side] as usize] as usize
                - part.line_ups[side].start
        };
        let row = 2 * (nth(0) * part.line_ups[1].len() + nth(1)) + side as usize;
        part.nodes.start + row * part.block + place.rest as usize
    }

    /// Gives the row that has `node`, which is in `part`.
    #[inline(always)]
    pub fn row(&self, part: &Part, node: usize) -> Row<N> {
        let row = (node - part.nodes.start) as u32 / part.block as u32;
        let width = part.line_ups[1].len() as u32;
        let at = |side: usize, nth: u32| {
            self.line_ups[part.table][side].sorted[part.line_ups[side].start + nth as usize]
        };
        let [white, black] = [at(0, row / 2 / width), at(1, row / 2 % width)];
        Row {
            side: Side::BOTH[row as usize % 2],
            men: [white.men, black.men],
            digits: [white.digit, black.digit],
            first_node: part.nodes.start + row as usize * part.block,
        }
    }
}

/// A row is the nodes that share the side to move and the men. That with Black to move follows that with
/// White.
pub(super) struct Row<const N: usize> {
    pub side: Side,
    pub men: [Bitboard<N>; 2],
    digits: [u64; 2],
    pub first_node: usize,
}

impl<const N: usize> Row<N> {
    #[inline(always)]
    pub fn place(&self, node: usize) -> Place {
        Place {
            men: self.digits,
            rest: (node - self.first_node) as u64,
        }
    }
}

impl Part {
    fn new(table: usize, line_ups: [Range<usize>; 2], block: u64, first_node: usize) -> Self {
        let nodes = 2 * line_ups[0].len() * line_ups[1].len() * block as usize;
        Self {
            table,
            line_ups,
            block: block as usize,
            nodes: first_node..first_node + nodes,
        }
    }
}

pub(super) fn nodes_in(slice: &Slice) -> usize {
    slice.last().map_or(0, |part| part.nodes.end)
}

#[inline(always)]
pub(super) fn part_with(slice: &Slice, node: usize) -> &Part {
    &slice[slice
        .iter()
        .position(|part| node < part.nodes.end)
        .unwrap_or(0)]
}
