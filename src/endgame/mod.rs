//! Perfect play for a few pieces, by retrograde analysis.
//!
//! A value follows the draws that the position alone decides, such as `ending 1 piece vs 1 piece
//! after 0`. A position has no history, so the draw rules that count moves are left out, and a win
//! may be longer than they allow.
//!
//! ```
//! use draughtsman::endgame::{Material, Tablebase, Value};
//! use draughtsman::{Progress, Variant};
//!
//! let variant = Variant::bundled("english")?;
//! let [two_kings, one_king] = [Material::new(0, 2), Material::new(0, 1)];
//! let tablebase = Tablebase::solve(&variant, two_kings, one_king, 64 << 20, &Progress::new())?;
//!
//! let position = variant.position("W:WK29,K30:BK1")?;
//! let Some(Value::Win(plies)) = tablebase.value(&position) else { panic!("two kings beat one") };
//! assert_eq!(tablebase.best_line(&position)?.len(), usize::from(plies));
//! assert_eq!(tablebase.value(&variant.start()), None);
//! # Ok::<(), draughtsman::Error>(())
//! ```

mod by_size;
mod index;
mod on_demand;
mod plan;
mod retrograde;
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only `solve MATERIAL` counts positions")
)]
mod solution;
mod store;
mod value;

use std::fmt;

pub(crate) use by_size::TablesBySize;
pub(crate) use index::Armies;
pub(crate) use on_demand::OnDemand;
use solution::Solution;
#[cfg(feature = "cli")]
pub(crate) use solution::{Census, Decided, Solved, Tally};
pub use value::Value;

pub use crate::rules::Material;
use crate::{
    Game, Move, Position, Progress, Side, Variant,
    diagnostics::{Code, Diagnostic, Result, count},
    game::AnyState,
    movegen::with_generator,
};

/// The value of every position of one set of material, and of all that it can turn into.
pub struct Tablebase {
    variant: Variant,
    armies: Armies,
    solution: Box<dyn Solution>,
}

impl Tablebase {
    /// Solves `white` against `black`, with either side to move, on rayon's current thread pool.
    ///
    /// It takes two bytes for each position. If that is more than `memory` bytes, it fails at once.
    pub fn solve(
        variant: &Variant,
        white: Material,
        black: Material,
        memory: usize,
        progress: &Progress,
    ) -> Result<Self> {
        let armies = [white, black];
        let solution: Box<dyn Solution> = with_generator!(variant.generator(), generator => {
            Box::new(plan::solve(variant, &generator.flat(), armies, memory as u64, progress)?)
        });
        Ok(Self {
            variant: variant.clone(),
            armies,
            solution,
        })
    }

    /// For the side to move. `None` for a position of other material, or of another variant.
    pub fn value(&self, position: &Position) -> Option<Value> {
        let armies = Side::BOTH.map(|side| position.material(side));
        let is_solved = self.variant.plays_as(position.variant()) && self.solution.covers(armies);
        is_solved.then(|| self.value_of(&position.state))
    }

    /// Perfect play to the end of the game, or one move that holds a draw.
    /// It fails for a position that has no [`value`](Self::value) here.
    pub fn best_line(&self, position: &Position) -> Result<Vec<Move>> {
        Ok(self.best_game(position)?.moves().to_vec())
    }

    pub(crate) fn best_game(&self, start: &Position) -> Result<Game> {
        let mut game = Game::new(start.clone());
        for _ in 0..self.known_value(start)?.plies().unwrap_or(1) {
            let position = game.position();
            let merit = |mv: &_| {
                self.value_of(&position.state_after(mv))
                    .one_ply_earlier()
                    .merit()
            };
            let Some(best) = position.moves()?.into_iter().max_by_key(merit) else {
                break;
            };
            game.push(best);
        }
        Ok(game)
    }

    pub(crate) fn known_value(&self, position: &Position) -> Result<Value> {
        self.variant.check_owns(position)?;
        self.value(position).ok_or_else(|| {
            let [white, black] = Side::BOTH.map(|side| position.material(side));
            Diagnostic::error(
                Code::OutOfRange,
                format!("{white} vs {black} is not solved"),
            )
            .into()
        })
    }

    /// The material of `state` must be solved.
    pub(crate) fn value_of(&self, state: &AnyState) -> Value {
        self.solution.value_of(state)
    }
}

#[cfg(feature = "cli")]
impl Tablebase {
    /// Of the material that was asked for, by the `Side` to move.
    pub(crate) fn census(&self) -> [Census; 2] {
        self.solution.census(self.armies)
    }

    /// The longest win that `census` found, played out.
    pub(crate) fn longest_win(&self, census: &Census) -> Result<Option<Game>> {
        let start = census
            .longest_win
            .map(|win| Position::new(&self.variant, win.start));
        start.map(|start| self.best_game(&start)).transpose()
    }

    /// Those of the material that was asked for.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Solved> {
        self.solution.positions(self.armies)
    }

    /// Gives those of them in which a win takes more than `plies`.
    pub(crate) fn decided_after(&self, plies: u16) -> impl Iterator<Item = Decided> {
        self.solution.decided_after(self.armies, plies)
    }

    /// Gives the plies of the longest win in any of its tables whose material `is_wanted`.
    pub(crate) fn longest_among(&self, is_wanted: impl Fn(Armies) -> bool) -> u16 {
        self.solution.longest_among(&is_wanted)
    }

    /// Gives the one of them that has `number`.
    pub(crate) fn state(&self, number: usize) -> Option<AnyState> {
        self.solution.state(self.armies, number)
    }

    /// All of them have numbers below this.
    pub(crate) fn own_size(&self) -> u64 {
        self.solution.size_of(self.armies)
    }

    pub(crate) fn variant(&self) -> &Variant {
        &self.variant
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.size() * plan::BYTES_PER_CELL
    }

    /// The positions solved, with all the smaller sets of material.
    pub(crate) fn size(&self) -> u64 {
        self.solution.size()
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Tablebase")
            .field(&self.variant)
            .field(&self.armies)
            .finish()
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
