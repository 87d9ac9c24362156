//! Reads games in batches, for threads to share.

use std::iter;

use super::{Reader, Record, reader::MAX_GAME_BYTES};
use crate::diagnostics::Result;

impl Reader<'_> {
    /// Reads enough batches of games to share between threads, and few enough to keep in memory.
    /// There are none at the end.
    pub(crate) fn next_batches(&mut self) -> impl Iterator<Item = Result<Vec<Record>>> {
        const BATCHES: usize = 16;
        let mut bytes = 0;
        let next = move || {
            let batch = (bytes < MAX_GAME_BYTES).then(|| self.next_batch())?;
            bytes += batch
                .iter()
                .flatten()
                .map(|record| record.source.text.len())
                .sum::<usize>();
            Some(batch).filter(|batch| !batch.as_ref().is_ok_and(Vec::is_empty))
        };
        iter::from_fn(next).take(BATCHES)
    }

    /// Reads enough games to be worth a thread's turn at reading, and few enough to stay in its
    /// cache.
    fn next_batch(&mut self) -> Result<Vec<Record>> {
        const GAMES: usize = 64;
        const BYTES: usize = 1 << 16;
        let mut games = Vec::new();
        let mut bytes = 0;
        while games.len() < GAMES
            && bytes < BYTES
            && let Some(record) = self.next_game()?
        {
            bytes += record.source.text.len();
            games.push(record);
        }
        Ok(games)
    }
}
