//! Finds a small position that shows each rule at work.

mod alone;
mod caption;
mod contrast;
mod subject;

pub(super) use subject::{Subject, Way};

use crate::{
    Move, Position, Route, Side, Square, Variant,
    explain::examples::{Sampler, reduced},
    rules::SquareNames,
};

/// This many random positions are searched for each rule.
const SAMPLES: usize = 60_000;
/// The plainest is chosen from the first so many that show it.
const CHOICE: usize = 40;

/// An example is a position, and a move that shows a rule. Its squares are named algebraically.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Example {
    /// Holds the position before the move.
    pub before: Position,
    /// Holds the move.
    pub played: Route,
    /// Lists the other moves of the same sort that are legal.
    pub others: Vec<Route>,
    /// Lists moves that a player might expect, and that the rule forbids.
    pub refused: Vec<Route>,
    /// Says what happens, in a sentence or two.
    pub caption: String,
}

impl Example {
    fn new(before: &Position, played: &Move) -> Option<Self> {
        Some(Self {
            before: before.clone(),
            played: before.route(played).ok()?,
            others: Vec::new(),
            refused: Vec::new(),
            caption: String::new(),
        })
    }

    /// Gives the position after the move.
    pub fn after(&self) -> Position {
        self.played.position_after()
    }

    /// Weighs all that a reader has to take in. White moves in the plainest, near the middle.
    fn clutter(&self) -> u32 {
        let before = &self.before;
        let pieces = before
            .pieces()
            .flat_map(|(square, _)| before.column(square));
        let pieces: u32 = pieces.map(|it| if it.is_man() { 100 } else { 125 }).sum();
        let off_centre = before
            .pieces()
            .map(|(it, _)| off_centre(before.variant(), it));
        let path = Vec::from_iter(self.played.path());
        // An arrow that lies on another cannot be read.
        let overlaps = self
            .refused
            .iter()
            .filter(|it| it.path().skip(1).any(|it| path.contains(&it)));
        pieces
            + 90 * u32::from(before.side_to_move() == Side::Black)
            + 20 * u32::from(self.played.as_move().crowns())
            + 4 * self.refused.len() as u32
            + 10 * overlaps.count() as u32
            + off_centre.max().unwrap_or(0)
    }
}

/// Measures how far a square is from the middle of the board, in half squares.
fn off_centre(variant: &Variant, square: Square) -> u32 {
    let away = |line: u8, lines: u8| u32::from((2 * line + 1).abs_diff(lines));
    away(square.column, variant.width()) + away(square.row, variant.height())
}

/// An illustrator finds the examples of one variant.
pub(super) struct Illustrator {
    /// This form of the variant names squares algebraically, as the edges of a small diagram do.
    variant: Variant,
    sampler: Sampler,
    /// Holds the random positions so far, which each search goes through again.
    samples: Vec<Position>,
}

impl Illustrator {
    pub fn new(variant: &Variant, seed: u64) -> Self {
        let variant = Self::form_of(variant);
        Self {
            sampler: Sampler::new(&variant, seed),
            variant,
            samples: Vec::new(),
        }
    }

    fn form_of(variant: &Variant) -> Variant {
        Sampler::quick(&variant.altered(|rules| rules.notation.squares = SquareNames::Algebraic))
    }

    pub fn example_of(&mut self, subject: &Subject) -> Option<Example> {
        Some(self.search_for(subject)?.captioned(subject))
    }

    /// Finds the plainest position in which `pick` finds a move to show.
    fn with_move(&mut self, pick: &dyn Fn(&Position, &Move) -> bool) -> Option<Example> {
        self.plainest(false, &|position| {
            let moves = position.moves().ok()?;
            Example::new(position, moves.iter().find(|mv| pick(position, mv))?)
        })
    }

    /// Cuts down some positions in which `show` finds an example, and gives the plainest. With
    /// `is_of_ends` they are positions in which the game may be nearly over.
    fn plainest(
        &mut self,
        is_of_ends: bool,
        show: &dyn Fn(&Position) -> Option<Example>,
    ) -> Option<Example> {
        let mut found = Vec::new();
        for nth in 0..SAMPLES {
            if !is_of_ends && nth == self.samples.len() {
                self.samples.push(self.sampler.any());
            }
            let position = if is_of_ends {
                self.sampler.ending()
            } else {
                self.samples[nth].clone()
            };
            if show(&position).is_some() {
                found.extend(show(&reduced(position, true, &mut |it| show(it).is_some())));
            }
            if found.len() == CHOICE {
                break;
            }
        }
        found.into_iter().min_by_key(Example::clutter)
    }
}
