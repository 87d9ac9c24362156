//! Stores training games compactly, and reads and writes their file.

use std::{fmt, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    Diagnostic, Move, Position, Side, Variant,
    diagnostics::{Code, Result},
    envelope::{Format, Owner},
    movegen::{Generator, RawMove, State, Storage, with_generator},
};

/// No more plies than this are kept, which bounds the memory and the time of a fit.
const MAX_PLIES_KEPT: usize = 30_000_000;
/// A game counts as at least this long, since even one with no moves takes memory.
const LEAST_PLIES_COUNTED: usize = 10;
const GAMES_BETWEEN_CHECKS: usize = 4096;

pub(super) const FORMAT: Format = Format {
    kind: "games",
    description: "a file of games from Draughtsman's training",
    remedy: "copy it again as a binary file, or make it again",
    version: 1,
    max_megabytes: 256,
    code: Code::BadGames,
};

/// Training games are the latest games of a training, the oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct TrainingGames {
    /// Counts all the games, with those that are no longer kept.
    played: u64,
    pub(super) records: Vec<TrainingGame>,
}

/// A training game is one game from the variant's start.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct TrainingGame {
    pub(super) number: u64,
    pub(super) steps: Vec<StoredMove>,
    /// White gets 2 for a win, 1 for a draw, and 0 for a loss.
    pub(super) whites_half_points: u8,
}

/// A stored move is one move of a training game, with what its search expected.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct StoredMove {
    /// Holds the start and the end. Playable squares are counted from 0, row by row from `a1`.
    ends: [u8; 2],
    /// Says which of the moves with these ends it is, in the order of the squares that they take.
    rival: u32,
    /// Holds White's share of the points as the mover saw it, out of `u16::MAX`. A random move has
    /// none.
    expected: Option<u16>,
}

impl TrainingGames {
    /// Reads a file, and checks that its games are legal.
    pub fn open(path: impl AsRef<Path>, variant: &Variant) -> Result<Self> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let (owner, games): (Owner, Self) = FORMAT.read(&name, &FORMAT.load(path)?)?;
        owner.check(&name, variant)?;
        if !are_legal(variant, &games) {
            return Err(FORMAT.damaged(&name).into());
        }
        Ok(games)
    }

    /// Refuses games that are not legal under `variant`.
    pub(super) fn check(&self, variant: &Variant) -> Result<()> {
        if are_legal(variant, self) {
            return Ok(());
        }
        Err(Diagnostic::error(Code::OtherRules, "these training games are of other rules").into())
    }

    /// Gives the contents of their file, which [`open`](Self::open) reads.
    pub fn to_bytes(&self, variant: &Variant) -> Result<Vec<u8>> {
        FORMAT.write(&Owner::of(variant), self)
    }

    /// Counts all the games that were played, with those that are no longer kept.
    pub fn played(&self) -> u64 {
        self.played
    }

    /// Counts the games that are kept.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Says whether no game is kept.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub(super) fn add(&mut self, record: TrainingGame) {
        self.played = self.played.max(record.number.saturating_add(1));
        self.records.push(record);
        if self.records.len().is_multiple_of(GAMES_BETWEEN_CHECKS) {
            self.keep_within_limit();
        }
    }

    /// Adds the games of `other`. However games were shared out, and in whatever order they are
    /// joined, the whole is the same.
    pub fn join(&mut self, other: Self) {
        self.played = self.played.max(other.played);
        self.records.extend(other.records);
        self.records.sort_unstable();
        self.records.dedup();
        self.keep_within_limit();
    }

    /// Keeps only the last three quarters of the games, since the first are by the weakest players.
    pub(super) fn forget_the_oldest(&mut self) {
        let first = self.played / 4;
        self.records.retain(|record| record.number >= first);
        self.keep_within_limit();
    }

    fn keep_within_limit(&mut self) {
        let mut plies = 0;
        let too_old = self.records.iter().rposition(|record| {
            plies += record.steps.len().max(LEAST_PLIES_COUNTED);
            plies > MAX_PLIES_KEPT
        });
        self.records.drain(..too_old.map_or(0, |last| last + 1));
    }
}

impl fmt::Debug for TrainingGames {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("TrainingGames").field(&self.len()).finish()
    }
}

impl TrainingGame {
    pub(super) fn new(number: u64, mut steps: Vec<StoredMove>, winner: Option<Side>) -> Self {
        steps.shrink_to_fit();
        Self {
            number,
            steps,
            whites_half_points: match winner {
                Some(Side::White) => 2,
                None => 1,
                Some(Side::Black) => 0,
            },
        }
    }
}

impl StoredMove {
    pub fn expected(self) -> Option<f32> {
        self.expected.map(|it| f32::from(it) / f32::from(u16::MAX))
    }
}

/// Writes and reads moves in terms that do not depend on the generator's layout or order.
pub(super) struct MoveCoder {
    by_bit: [u8; 256],
}

impl MoveCoder {
    pub fn new(variant: &Variant) -> Self {
        let mut by_bit = [0; 256];
        for (square, number) in variant.rules_of_play().board.squares().zip(0..=u8::MAX) {
            by_bit[usize::from(variant.layout().bit(square))] = number;
        }
        Self { by_bit }
    }

    pub fn step(
        &self,
        position: &Position,
        mv: &Move,
        expected: Option<f32>,
    ) -> Result<StoredMove> {
        let mv = &mv.raw();
        let ends = self.ends(mv);
        let mut rivals = position.moves()?.iter().map(Move::raw).collect();
        self.keep_rivals(&mut rivals, ends);
        Ok(StoredMove {
            ends,
            rival: rivals.iter().take_while(|&rival| rival != mv).count() as u32,
            expected: expected.map(|share| (share * f32::from(u16::MAX)).round() as u16),
        })
    }

    /// Finds the one of the `legal` moves that `step` stands for.
    pub fn decode<const N: usize, S: Storage>(
        &self,
        step: StoredMove,
        legal: &mut Vec<RawMove<N, S>>,
    ) -> Option<RawMove<N, S>> {
        self.keep_rivals(legal, step.ends);
        legal.get(step.rival as usize).copied()
    }

    fn ends<const N: usize, S: Storage>(&self, mv: &RawMove<N, S>) -> [u8; 2] {
        [
            self.by_bit[usize::from(mv.from)],
            self.by_bit[usize::from(mv.to)],
        ]
    }

    fn keep_rivals<const N: usize, S: Storage>(
        &self,
        moves: &mut Vec<RawMove<N, S>>,
        ends: [u8; 2],
    ) {
        moves.retain(|mv| self.ends(mv) == ends);
        if moves.len() < 2 {
            return;
        }
        moves.sort_by_cached_key(|mv| {
            let taken = mv.taken.bits().map(|bit| self.by_bit[usize::from(bit)]);
            let mut taken: Vec<u8> = taken.collect();
            taken.sort_unstable();
            (taken, mv.crowns, mv.effects)
        });
    }
}

fn are_legal(variant: &Variant, games: &TrainingGames) -> bool {
    let coder = MoveCoder::new(variant);
    with_generator!(variant.generator(), generator => games.records.iter().all(|record| {
        record.whites_half_points <= 2 && replay(variant, generator, &coder, record).is_some()
    }))
}

/// Gives the position before each move, or `None` if a move is not legal.
pub(super) fn replay<const N: usize, S: Storage>(
    variant: &Variant,
    generator: &Generator<N, S>,
    coder: &MoveCoder,
    record: &TrainingGame,
) -> Option<Vec<State<N, S>>> {
    let mut state = variant.start().state.narrow();
    let mut states = Vec::with_capacity(record.steps.len());
    let mut legal = Vec::new();
    for &step in &record.steps {
        states.push(state);
        generator.list_moves(&state, &mut legal).ok()?;
        state = generator.play(&state, &coder.decode(step, &mut legal)?);
    }
    Some(states)
}
