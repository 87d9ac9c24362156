//! Chooses test positions, so that each setting decides some of them.

use std::collections::{HashSet, VecDeque};

use crate::{
    Position, Progress, Side, Variant,
    diagnostics::Result,
    explain::examples::{Contrast, Digest, Neighbour, Sampler, reduced},
    rules::{Block, Breadth, Key},
};

/// This many random positions are searched for witnesses.
const SAMPLES: u64 = 60_000;
/// Once a change is known to show, this many more are searched for its other witnesses.
const SAMPLES_AFTER_FIRST: u64 = 12_000;
/// A position with more moves than this would make too long a line.
const MOST_MOVES: usize = 500;
/// A small board has run out of positions once this many in a row have been seen before.
const MOST_REPEATS: usize = 1_000;

/// The test positions are the start, then the witnesses of each setting, and then random ones.
pub(super) struct TestPositions {
    /// Each has one other value for a setting that bears on a position's moves or its result.
    pub neighbours: Vec<Neighbour>,
    witnesses: VecDeque<Position>,
    sampler: Sampler,
    /// Holds the hash of each position that has been given.
    seen: HashSet<u64>,
}

/// Holds the positions found so far in which one neighbour differs.
#[derive(Default)]
struct Witnesses {
    found: Vec<(Contrast, Position)>,
    /// The first was found at this sample.
    since: Option<u64>,
}

impl Witnesses {
    fn has(&self, contrast: Contrast, side: Side) -> bool {
        let mut found = self.found.iter();
        found.any(|(own, position)| *own == contrast && position.side_to_move() == side)
    }

    /// Says whether to go on looking with `side` to move. A different number of moves is the best
    /// witness, since every generator can show it.
    fn wants(&self, side: Side, sample: u64) -> bool {
        !self.has(Contrast::Count, side)
            && self
                .since
                .is_none_or(|it| sample < it + SAMPLES_AFTER_FIRST)
    }
}

impl TestPositions {
    pub fn new(variant: &Variant, seed: u64, progress: &Progress) -> Result<Self> {
        let mut positions = Self {
            neighbours: neighbours_in_positions(variant, Breadth::Ideas),
            witnesses: VecDeque::new(),
            sampler: Sampler::new(variant, seed),
            seen: HashSet::new(),
        };
        let found = positions.search(progress)?;

        // Each setting has a turn before any has a second, so that a short suite has them all.
        let mut turns = Vec::new();
        let mut earlier: Vec<Key> = Vec::new();
        for (neighbour, mut witnesses) in positions.neighbours.iter().zip(found) {
            let key = neighbour.change.key;
            let values_before = earlier.iter().filter(|&&it| it == key).count();
            earlier.extend(witnesses.since.map(|_| key));
            witnesses.found.sort_by_key(|(contrast, _)| *contrast);
            for (nth, (_, position)) in witnesses.found.into_iter().enumerate() {
                turns.push(((nth, values_before), position));
            }
        }
        turns.sort_by_key(|(turn, _)| *turn);
        positions.witnesses = turns.into_iter().map(|(_, position)| position).collect();
        positions
            .witnesses
            .push_front(Sampler::quick(variant).start());
        Ok(positions)
    }

    fn search(&mut self, progress: &Progress) -> Result<Vec<Witnesses>> {
        let mut all = Vec::from_iter(self.neighbours.iter().map(|_| Witnesses::default()));
        progress.begin(SAMPLES);
        for sample in 0..SAMPLES {
            if sample % 1_000 == 0 {
                progress.unless_cancelled()?;
                progress.reach(sample);
            }
            let position = self.sampler.any();
            let Some(digest) = usable_digest(&position) else {
                continue;
            };
            let side = position.side_to_move();
            for (Neighbour { variant, .. }, witnesses) in self.neighbours.iter().zip(&mut all) {
                if witnesses.wants(side, sample)
                    && let Some(contrast) = Contrast::given(&position, digest, variant)
                    && !witnesses.has(contrast, side)
                    && is_open(&position, contrast)
                {
                    let small = reduced(position.clone(), false, &mut |it| {
                        Contrast::between(it, variant) == Some(contrast) && is_open(it, contrast)
                    });
                    witnesses.found.push((contrast, small));
                    witnesses.since.get_or_insert(sample);
                }
            }
        }
        Ok(all)
    }

    /// Says whether a generator with any one wrong setting could still read `position`. One whose
    /// crowning zone is too deep, say, may refuse a man that stands in it.
    pub fn is_safe(&self, position: &Position) -> bool {
        let mut neighbours = self.neighbours.iter();
        neighbours.all(|it| position.under(&it.variant).is_some())
    }

    /// Puts the safe witnesses before the others.
    pub fn put_safest_first(&mut self) {
        let mut witnesses = Vec::from(std::mem::take(&mut self.witnesses));
        witnesses.sort_by_cached_key(|it| !self.is_safe(it));
        self.witnesses = witnesses.into();
    }
}

impl Iterator for TestPositions {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        for attempt in 0..MOST_REPEATS + self.witnesses.len() {
            let position = match self.witnesses.pop_front() {
                Some(witness) => witness,
                None if (self.seen.len() + attempt).is_multiple_of(3) => self.sampler.in_a_game(),
                None => self.sampler.skirmish(),
            };
            if usable_digest(&position).is_some() && self.seen.insert(position.state.hash()) {
                return Some(position);
            }
        }
        None
    }
}

/// Lists the neighbours that may differ in a position, whatever led to it.
pub(super) fn neighbours_in_positions(variant: &Variant, breadth: Breadth) -> Vec<Neighbour> {
    let mut changes = variant.rules().alternatives(breadth);
    changes.retain(|it| {
        it.key.block() != Block::Draw && !matches!(it.key, Key::Setup | Key::First | Key::Men)
    });
    let mut neighbours = Neighbour::among(variant, changes);
    for neighbour in &mut neighbours {
        neighbour.variant = Sampler::quick(&neighbour.variant);
    }
    neighbours
}

/// Gives the digest of a position that is fit for a test: both sides are there, and the moves few.
fn usable_digest(position: &Position) -> Option<Digest> {
    let has_both = Side::BOTH
        .iter()
        .all(|&it| position.material(it).pieces() > 0);
    Digest::of(position).filter(|it| has_both && it.moves <= MOST_MOVES)
}

/// Says whether a witness of moves is in a game that goes on, since only there do its moves count.
fn is_open(position: &Position, contrast: Contrast) -> bool {
    contrast == Contrast::Result || position.result_by_line().is_none()
}
