//! Works out which sets of material a tablebase needs, in what order, and whether they fit in
//! memory.

use super::{
    BYTES_PER_POSITION, Materials, Tables,
    closure::{can_have_streak, classes, pieces},
    queries::AnyTables,
    value::Cell,
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, grouped},
    jobs::Progress,
    movegen::{Generator, Storage},
    rules::{Key, Kind},
};

/// Solves `materials` and all that they can turn into, the smallest first.
pub(super) fn solve<const N: usize, S: Storage>(
    variant: &Variant,
    generator: &Generator<N, S>,
    materials: Materials,
    memory: u64,
    progress: &Progress,
) -> Result<Box<dyn AnyTables>> {
    refuse_stacks(variant)?;
    refuse_streak(variant, materials)?;
    refuse_other_kinds(variant, materials)?;
    if const { S::HAS_KINDS } && generator.needs_kinds {
        let mut tables = Tables::new(variant, generator.clone());
        tables.check_room(materials, memory)?;
        let classes = classes(variant.rules_of_play(), materials);
        let positions = tables.positions_in(&classes.concat());
        refuse_past(
            memory,
            positions.saturating_mul(BYTES_PER_POSITION),
            "more than",
        )?;
        progress.begin(2 * positions);
        for class in classes {
            tables.solve_class(&class, memory, progress)?;
        }
        return Ok(Box::new(tables));
    }
    let mut tables = Tables::new(variant, generator.flat());
    tables.check_room(materials, memory)?;
    let sets = tables.sets_within(materials, u16::MAX);
    refuse_past(
        memory,
        tables
            .positions_in(&sets)
            .saturating_mul(BYTES_PER_POSITION),
        "about",
    )?;
    tables.solve(&sets, progress)?;
    Ok(Box::new(tables))
}

impl<const N: usize, S: Storage> Tables<N, S> {
    /// Fails unless the board and the memory have room for the table of `materials` itself. Listing the
    /// smaller sets of a huge one would take long.
    fn check_room(&self, materials: Materials, memory: u64) -> Result<()> {
        let positions = self.positions_in(&[materials]);
        if positions == 0 || u32::from(pieces(materials)) > self.generator.playable.len() {
            let [white, black] = materials.map(|it| self.variant().describe_material(it));
            let error = Diagnostic::error(
                Code::OutOfRange,
                format!("{white} vs {black} do not fit on the board"),
            );
            return Err(error
                .help("men cannot stand in their own crowning zone")
                .into());
        }
        refuse_past(
            memory,
            positions.saturating_mul(BYTES_PER_POSITION),
            "more than",
        )
    }
}

pub(super) fn refuse_long_win(plies: u16) -> Result<()> {
    if plies < Cell::MAX_PLIES {
        return Ok(());
    }
    let message = format!(
        "a win is longer than the limit of {} plies",
        Cell::MAX_PLIES
    );
    Err(Diagnostic::error(Code::OutOfRange, message).into())
}

fn refuse_other_kinds(variant: &Variant, materials: Materials) -> Result<()> {
    let is_foreign = |kind| {
        !variant.rules_of_play().kinds.has(kind) && materials.iter().any(|it| it.of(kind) > 0)
    };
    if Kind::NAMED.into_iter().any(is_foreign) {
        let message = "this material has a kind of piece that these rules lack";
        return Err(Diagnostic::error(Code::WrongVariant, message).into());
    }
    Ok(())
}

pub(super) fn refuse_past(memory: u64, bytes: u64, nearly: &str) -> Result<()> {
    if bytes <= memory {
        return Ok(());
    }
    let message = format!(
        "this needs {nearly} {} MB of memory, past the limit of {} MB",
        grouped(bytes.div_ceil(1 << 20)),
        grouped(memory >> 20)
    );
    Err(Diagnostic::error(Code::OutOfMemory, message)
        .help("solve fewer pieces")
        .into())
}

fn refuse_stacks(variant: &Variant) -> Result<()> {
    if !variant.rules_of_play().has_stacks() {
        return Ok(());
    }
    let span = variant.resolved().origins.of(Key::Prisoners);
    let error = Diagnostic::error(
        Code::Unsupported,
        "`prisoners stacked` cannot be solved by material",
    );
    Err(error
        .at(span, "with stacks, no piece ever leaves the board")
        .help("search a position with the engine instead")
        .into())
}

fn refuse_streak(variant: &Variant, materials: Materials) -> Result<()> {
    if !can_have_streak(variant, materials) {
        return Ok(());
    }
    Err(Diagnostic::error(
        Code::Unsupported,
        "`streak` cannot be solved for a side that can have both a king and a man",
    )
    .at(
        variant.resolved().origins.of(Key::Streak),
        "this makes a position depend on the moves before it",
    )
    .help("solve kings alone, or a variant that extends this one with `king { streak none }`")
    .into())
}
