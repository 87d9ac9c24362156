//! Holds the files of an ending to the rules.

use super::{
    Reader,
    codec::ANY,
    ending::StoredEnding,
    file::Header,
    reader::{Detail, countdown_of},
    writing::SolvedTable,
};
use crate::{
    Position, Progress, diagnostics::Result, endgame::Materials, jobs::in_parallel,
    movegen::Storage,
};

/// One position in this many is checked against its moves. It is a prime, so no digit of an index keeps step.
const SAMPLE: usize = 251;
const DISAGREES: &str = "does not agree with the rules";

/// Fails unless the files of `ending` say of each position what `table` does.
pub(super) fn compare(
    table: &SolvedTable<'_>,
    ending: &StoredEnding,
    progress: &Progress,
) -> Result<()> {
    for file in ending.files() {
        if table.header
            != (Header {
                blocks: Vec::new(),
                ..file.header.clone()
            })
        {
            return Err(file.refusal(DISAGREES));
        }
        in_parallel(0..table.blocks(), &|nth| {
            let block = file.block(nth)?;
            let mut symbols = table.symbols(nth, file.contents).into_iter().enumerate();
            match symbols.all(|(index, symbol)| symbol == ANY || symbol == block.symbol(index)) {
                true => progress.unless_cancelled(),
                false => Err(file.refusal(DISAGREES)),
            }
        })?;
    }
    Ok(())
}

/// Fails unless a sample of positions each have the value and the distance of their best move. This makes moves
/// forward and reads the files as a game does, so it shares no fault with the retrograde analysis.
pub(super) fn check_against_moves<const N: usize, S: Storage>(
    reader: &Reader<N, S>,
    materials: Materials,
) -> Result<()> {
    let Some((entry, _)) = reader.directory.get(materials) else {
        return Ok(());
    };
    let index = reader.index(entry)?;
    for state in (0..index.size() as usize)
        .step_by(SAMPLE)
        .filter_map(|number| index.state(number))
    {
        let Some(found) = reader.directory.find(&state) else {
            continue;
        };
        let stored = reader.cell(&found, Detail::Distance)?;
        let by_moves = reader.best_of_moves(&countdown_of(&found), &state)?;
        if stored
            .zip(by_moves)
            .is_some_and(|(stored, by_moves)| stored != by_moves)
        {
            let fen = Position::new(&reader.rules.variant, state.widen()).fen();
            return Err(entry
                .stored
                .values
                .refusal(&format!("{DISAGREES} in {fen}")));
        }
    }
    Ok(())
}
