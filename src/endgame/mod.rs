//! Solves endgame tablebases, which give perfect play for a few pieces, by retrograde analysis.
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

mod cell;
mod census;
mod closure;
mod countdown;
mod directory;
mod index;
mod plan;
pub(crate) mod prover;
mod queries;
mod retrograde;
mod slices;
mod store;
mod symmetry;
mod table_rules;
mod tables;
mod value;
mod workspace;

use std::fmt;

pub(crate) use cell::{Cell, Cells};
pub use census::{Census, SolvedPosition, Tally};
pub(crate) use closure::{Class, Materials, after_one_change, classes_within, pieces};
pub(crate) use countdown::Countdown;
pub(crate) use directory::{Directory, Found};
pub(crate) use index::Index;
pub(crate) use plan::refusal_of_stacks;
use queries::AnyTables;
pub(crate) use queries::Decided;
pub(crate) use retrograde::{Retrograde, Solved, Table};
pub(crate) use store::{MAX_SHARED_POSITIONS, Store};
pub(crate) use symmetry::{Symmetries, TransformSet};
pub(crate) use table_rules::TableRules;
pub(crate) use tables::{Tables, working_bytes};
pub use value::Value;

pub use crate::rules::Material;
use crate::{
    Game, Move, Position, Progress, Side, Variant,
    diagnostics::{Code, Diagnostic, Result},
    game::AnyState,
    movegen::with_generator,
};

/// A tablebase holds the value of every position of one set of material, and of all that it can
/// turn into.
pub struct Tablebase {
    variant: Variant,
    materials: Materials,
    tables: Box<dyn AnyTables>,
}

impl Tablebase {
    /// Solves `white` against `black`, with either side to move, on rayon's current thread pool.
    ///
    /// It takes two bytes for each position that is not a mirror image of another, and some room to work
    /// in. If that is more than `memory` bytes, it fails at once. A game with kinds, the huff or a bonus also
    /// needs room for some of its moves.
    pub fn solve(
        variant: &Variant,
        white: Material,
        black: Material,
        memory: usize,
        progress: &Progress,
    ) -> Result<Self> {
        let materials = [white, black];
        let tables = with_generator!(variant.generator(), generator => {
            plan::solve(variant, generator, materials, memory as u64, progress)?
        });
        Ok(Self {
            variant: variant.clone(),
            materials,
            tables,
        })
    }

    /// Gives the value for the side to move, or `None` for a position of material that is not solved, with
    /// men in hand, or of another variant.
    pub fn value(&self, position: &Position) -> Option<Value> {
        let is_own = self.variant.plays_as(position.variant());
        is_own.then(|| self.value_of(&position.state)).flatten()
    }

    /// Gives perfect play to the end of the game, or one move that holds a draw. It fails for a
    /// position that has no [`value`](Self::value) here.
    pub fn best_line(&self, position: &Position) -> Result<Vec<Move>> {
        Ok(self.best_game(position)?.moves().to_vec())
    }

    pub(crate) fn best_game(&self, start: &Position) -> Result<Game> {
        let mut game = Game::new(start.clone());
        for _ in 0..self.known_value(start)?.plies().unwrap_or(1) {
            let position = game.position();
            let merit = |mv: &_| {
                self.value_of(&position.state_after(mv))
                    .map(|it| it.one_ply_earlier().merit())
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
            let [white, black] =
                Side::each(|side| self.variant.describe_material(position.material(side)));
            Diagnostic::error(
                Code::OutOfRange,
                if position.state.has_men_in_hand() {
                    "no table holds men in hand".to_owned()
                } else {
                    format!("{white} vs {black} is not solved")
                },
            )
            .into()
        })
    }

    /// Gives the value of `state`, if its material is solved.
    pub(crate) fn value_of(&self, state: &AnyState) -> Option<Value> {
        self.tables.value_of(state)
    }

    /// Counts the positions of the material that was asked for: with White to move, and then Black.
    pub fn census(&self) -> [Census; 2] {
        self.tables.census()
    }

    /// Plays out the longest win that one of its own censuses has found.
    pub fn longest_win(&self, census: &Census) -> Result<Option<Game>> {
        let start = census
            .longest_win
            .map(|win| Position::new(&self.variant, win.start));
        start.map(|start| self.best_game(&start)).transpose()
    }

    /// Gives every position of the material that was asked for, but for those with streaks or offenders.
    pub fn positions(&self) -> impl Iterator<Item = SolvedPosition> {
        self.tables.positions()
    }

    /// Lists the positions of its own material in which a win takes more than `plies`.
    pub(crate) fn decided_after(&self, plies: u16) -> impl Iterator<Item = Decided> {
        self.tables.decided_after(plies)
    }

    /// Gives the plies of the longest win in any of its tables whose material `is_wanted`.
    pub(crate) fn longest_among(&self, is_wanted: impl Fn(Materials) -> bool) -> u16 {
        self.tables.longest_among(&is_wanted)
    }

    /// Gives the position of its own material that has `number`.
    pub(crate) fn state(&self, number: usize) -> Option<AnyState> {
        self.tables.state(number)
    }

    /// Gives the size of its own material's table. Every position's number is below that.
    pub(crate) fn own_size(&self) -> u64 {
        self.tables.own_size()
    }

    pub(crate) fn variant(&self) -> &Variant {
        &self.variant
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.tables.bytes()
    }

    /// Counts the positions solved, with those of all the smaller sets of material.
    pub fn size(&self) -> u64 {
        self.tables.size()
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Tablebase")
            .field(&self.variant)
            .field(&self.materials)
            .finish()
    }
}
