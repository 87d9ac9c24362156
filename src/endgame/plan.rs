//! Works out which sets of material a tablebase needs, in what order, and whether they fit in
//! memory.

use super::{
    BYTES_PER_POSITION, Materials, Tables,
    closure::{can_have_streak, pieces},
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, grouped},
    jobs::Progress,
    movegen::Generator,
    rules::Key,
};

/// Solves `materials` and all that they can turn into, the smallest first.
pub(super) fn solve<const N: usize>(
    variant: &Variant,
    generator: &Generator<N>,
    materials: Materials,
    memory: u64,
    progress: &Progress,
) -> Result<Tables<N>> {
    refuse_stacks(variant)?;
    refuse_streak(variant, materials)?;
    let mut tables = Tables::new(variant, generator.clone());
    let largest = tables.positions_in(&[materials]);
    if largest == 0 || u32::from(pieces(materials)) > generator.playable.len() {
        let error = Diagnostic::error(
            Code::OutOfRange,
            format!(
                "{} vs {} do not fit on the board",
                materials[0], materials[1]
            ),
        );
        return Err(error
            .help("men cannot stand in their own crowning zone")
            .into());
    }
    // Listing the smaller sets of a huge one would itself take long.
    refuse_past(memory, largest, "more than")?;
    let sets = tables.sets_within(materials, u16::MAX);
    refuse_past(memory, tables.positions_in(&sets), "about")?;
    tables.solve(&sets, progress)?;
    Ok(tables)
}

fn refuse_past(memory: u64, cells: u64, nearly: &str) -> Result<()> {
    let bytes = cells.saturating_mul(BYTES_PER_POSITION);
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
