//! Works out which sets of material a tablebase needs, in what order, and whether they fit in
//! memory.

use super::{
    Materials, Tables,
    index::Index,
    pieces,
    queries::{Answers, AnyTables},
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Error, Result, grouped},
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
    if const { S::HAS_STACKS } {
        return Err(refusal_of_stacks(variant));
    }
    refuse_other_kinds(variant, materials)?;
    let mut tables = Tables::new(variant, generator);
    refuse_crowd(variant, generator, materials)?;
    // Listing the smaller sets of a huge one would take long.
    refuse_past(memory, tables.bytes_for(&[vec![materials]]), "more than")?;
    let classes = tables.classes_within(materials, pieces(materials));
    refuse_past(memory, tables.bytes_for(&classes), "about")?;
    tables.solve(&classes, memory, progress)?;
    let placements = Index::of_placements(generator, materials);
    Ok(Box::new(Answers {
        tables,
        materials,
        placements,
    }))
}

/// Fails unless the board has room for `materials`.
fn refuse_crowd<const N: usize, S: Storage>(
    variant: &Variant,
    generator: &Generator<N, S>,
    materials: Materials,
) -> Result<()> {
    if u32::from(pieces(materials)) <= generator.playable.len()
        && Index::of_placements(generator, materials).size() > 0
    {
        return Ok(());
    }
    let [white, black] = materials.map(|it| variant.describe_material(it));
    let error = Diagnostic::error(
        Code::OutOfRange,
        format!("{white} vs {black} do not fit on the board"),
    );
    Err(error
        .help("men cannot stand in their own crowning zone")
        .into())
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

pub(crate) fn refuse_past(memory: u64, bytes: u64, nearly: &str) -> Result<()> {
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

pub(crate) fn refusal_of_stacks(variant: &Variant) -> Error {
    let span = variant.resolved().origins.of(Key::Prisoners);
    Diagnostic::error(
        Code::Unsupported,
        "`prisoners stacked` cannot be solved by material",
    )
    .at(span, "with stacks, no piece ever leaves the board")
    .help("search a position with the engine instead")
    .into()
}
