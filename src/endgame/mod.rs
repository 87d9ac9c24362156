//! Perfect play for a few pieces. Draw rules that count moves are left out.

mod index;
mod retrograde;
mod solution;
mod value;

pub(crate) use index::Armies;
use index::Index;
use retrograde::Tablebase;
pub(crate) use solution::{Census, Solution, Tally};
pub(crate) use value::Value;

use crate::{
    Variant,
    movegen::{Generator, with_generator},
    rules::{Key, Material, Play, Timing},
    text::{Code, Diagnostic, Result, grouped},
    work::Progress,
};

const BYTES_PER_CELL: u64 = 2;

/// Solves `armies` and all that they can turn into, on the current thread pool.
pub(crate) fn solve<'a>(
    variant: &'a Variant,
    armies: Armies,
    memory: usize,
    progress: &Progress,
) -> Result<Box<dyn Solution + 'a>> {
    refuse_streak(variant, armies)?;
    with_generator!(variant.generator(), generator => Ok(Box::new(solve_at_width(variant, generator, armies, memory as u64, progress)?)))
}

fn solve_at_width<'a, const N: usize>(
    variant: &'a Variant,
    generator: &'a Generator<N>,
    armies: Armies,
    memory: u64,
    progress: &Progress,
) -> Result<Tablebase<'a, N>> {
    let largest = Index::new(generator, armies).size();
    if largest == 0 || u32::from(armies[0].pieces() + armies[1].pieces()) > generator.playable.len() {
        let fault =
            Diagnostic::error(Code::OutOfRange, format!("{} vs {} do not fit on the board", armies[0], armies[1]));
        return Err(fault.help("men cannot stand in their own crowning zone").into());
    }
    // Listing the smaller sets of a huge one would itself take long.
    refuse_past(memory, largest, "more than")?;
    let [white, black] = armies.map(|army| successors(variant.play(), army));
    let mut slices: Vec<(Armies, u64)> = white
        .iter()
        .flat_map(|&white| black.iter().map(move |&black| [white, black]))
        .map(|it| (it, Index::new(generator, it).size()))
        .collect();
    slices.sort_by_key(|([white, black], _)| (white.pieces() + black.pieces(), white.men + black.men));
    let cells = slices.iter().fold(0_u64, |sum, &(_, size)| sum.saturating_add(size));
    refuse_past(memory, cells, "about")?;

    progress.begin(2 * cells);
    let mut base = Tablebase { variant, generator, slices: Default::default() };
    for (armies, _) in slices {
        base.solve(armies, Index::new(generator, armies), progress)?;
    }
    Ok(base)
}

fn refuse_past(memory: u64, cells: u64, nearly: &str) -> Result<()> {
    let bytes = cells.saturating_mul(BYTES_PER_CELL);
    if bytes <= memory {
        return Ok(());
    }
    let message = format!(
        "this needs {nearly} {} MB of memory, past the limit of {} MB",
        grouped(bytes.div_ceil(1 << 20)),
        grouped(memory >> 20)
    );
    Err(Diagnostic::error(Code::OutOfMemory, message).help("solve fewer pieces").into())
}

/// What captures and crownings can leave of `army`, and `army` itself.
fn successors(rules: &Play, army: Material) -> Vec<Material> {
    let most_kings = |men| if rules.timing == Timing::Never { army.kings } else { army.pieces() - men };
    (0..=army.men).flat_map(|men| (0..=most_kings(men)).map(move |kings| Material { men, kings })).collect()
}

/// A streak only counts while a side has both a king and a man.
fn refuse_streak(variant: &Variant, armies: Armies) -> Result<()> {
    let can_mix =
        |army: &Material| army.men > 0 && (army.kings > 0 || (army.men > 1 && variant.play().timing != Timing::Never));
    if variant.play().streak.is_none() || !variant.play().kings_can_move() || !armies.iter().any(can_mix) {
        return Ok(());
    }
    Err(Diagnostic::error(
        Code::Unsupported,
        "`streak` cannot be solved for a side that can have both a king and a man",
    )
    .at(variant.resolved().origins.of(Key::Streak), "this makes a position depend on the moves before it")
    .help("solve kings alone, or a variant that extends this one with `king { streak none }`")
    .into())
}
