//! Works out which sets of material a tablebase needs, in what order, and whether they fit in
//! memory.

use super::{BYTES_PER_POSITION, Materials, Tables};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, grouped},
    jobs::Progress,
    movegen::Generator,
    rules::{Key, Material, Side},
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

/// Lists `materials` and all that it can turn into, each after those that it can turn into. It
/// leaves out those of more than `most_pieces`, and those that no table can hold.
pub(super) fn closure_within(
    variant: &Variant,
    materials: Materials,
    most_pieces: u16,
) -> Vec<Materials> {
    if variant.rules_of_play().has_stacks() {
        return Vec::new();
    }
    let [white, black] = Side::BOTH.map(|side| {
        let mut all = successors(
            materials[side as usize],
            variant.rules_of_play().can_crown(side),
        );
        all.retain(|army| army.pieces() <= most_pieces);
        all
    });
    let mut slices: Vec<Materials> = white
        .iter()
        .flat_map(|&white| black.iter().map(move |&black| [white, black]))
        .filter(|&it| pieces(it) <= most_pieces && !can_have_streak(variant, it))
        .collect();
    slices.sort_by_key(|&[white, black]| (pieces([white, black]), white.men + black.men));
    slices
}

pub(crate) fn pieces([white, black]: Materials) -> u16 {
    white.pieces() + black.pieces()
}

/// Lists what captures and crownings can leave of `army`, and `army` itself.
fn successors(army: Material, can_crown: bool) -> Vec<Material> {
    let most_kings = |men| {
        if can_crown {
            army.pieces() - men
        } else {
            army.kings
        }
    };
    (0..=army.men)
        .flat_map(|men| (0..=most_kings(men)).map(move |kings| Material { men, kings }))
        .collect()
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

/// Says whether a streak can arise, which needs a side with both a king and a man.
fn can_have_streak(variant: &Variant, materials: Materials) -> bool {
    let rules = variant.rules_of_play();
    let can_mix = |side: Side| {
        let army = materials[side as usize];
        army.men > 0 && (army.kings > 0 || (army.men > 1 && rules.can_crown(side)))
    };
    rules.streak.is_some() && rules.kings_can_move() && Side::BOTH.into_iter().any(can_mix)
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
