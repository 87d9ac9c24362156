//! Runs one search on several threads, by lazy SMP: each searches the same root, and they help each other only
//! through the transposition table.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

use super::{
    Limits, SearchResult, Signals,
    limits::Timer,
    search::{Search, Shared, Worker},
};
use crate::{
    diagnostics::Result,
    movegen::{RawMove, Storage},
};

/// A helper's stack holds a line of the greatest depth on the widest board.
const STACK_BYTES: usize = 8 << 20;

/// A task is one thread's search, which gives what it has found.
type Task<'a> = Box<dyn FnOnce() -> Result<SearchResult> + Send + 'a>;

/// Searches `moves` with a thread for each of `workers`, the first of them on the caller's. That one keeps to
/// the limits of `timer` and gives `report` each iteration, and the others stop when it does.
pub(super) fn search<const N: usize, S: Storage>(
    shared: Shared<'_, N, S>,
    workers: &mut [Worker<N, S>],
    moves: &[RawMove<N, S>],
    timer: &mut Timer<'_>,
    before: &SearchResult,
    report: &mut dyn FnMut(&SearchResult),
) -> Result<SearchResult> {
    let (nodes, signals) = (&AtomicU64::new(0), &Signals::default());
    let deepen = &|worker: &mut Worker<N, S>,
                   timer: &mut Timer<'_>,
                   first_depth,
                   report: &mut dyn FnMut(&SearchResult)| {
        let mut search = Search::new(shared, worker, timer.sharing(nodes));
        let (root, mut found) = (shared.game.position().state.narrow(), before.clone());
        search.deepen(&root, &mut moves.to_vec(), first_depth, &mut found, report);
        timer.keep_up_with(&search.timer);
        search.fault.map_or(Ok(found), Err)
    };
    let (leader, helpers) = workers.split_first_mut().expect("an engine has a worker");
    let limits = Limits {
        time: None,
        ..timer.limits
    };
    let mut tasks: Vec<Task<'_>> = Vec::new();
    for (nth, worker) in helpers.iter_mut().enumerate() {
        // Half of the helpers start a ply ahead, so that the threads part ways.
        let first_depth = 2 - nth as u32 % 2;
        tasks.push(Box::new(move || {
            deepen(
                worker,
                &mut Timer::start(limits, signals),
                first_depth,
                &mut |_| {},
            )
        }));
    }
    let lead = Box::new(|| deepen(leader, timer, 1, report));
    let mut found = deepest(lead, tasks, signals)?;
    found.nodes = nodes.load(Relaxed);
    Ok(found)
}

/// Runs `lead` here and the `helpers` on threads of their own, which `signals` stop when it is done. It gives the
/// deepest result. A thread that the system will not start is done without.
fn deepest(
    lead: Box<dyn FnOnce() -> Result<SearchResult> + '_>,
    helpers: Vec<Task<'_>>,
    signals: &Signals,
) -> Result<SearchResult> {
    if helpers.is_empty() {
        return lead();
    }
    thread::scope(|scope| {
        let start = |task| {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, task)
                .ok()
        };
        let threads = Vec::from_iter(helpers.into_iter().filter_map(start));
        let mut best = {
            let _stop = StopOnDrop(signals);
            lead()?
        };
        for thread in threads {
            let found = thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            if found.depth > best.depth && !best.score.is_decided() {
                best = SearchResult {
                    time: best.time,
                    ..found
                };
            }
        }
        Ok(best)
    })
}

/// This guard stops the helpers however the leader ends. After a panic they would otherwise be waited for without end.
struct StopOnDrop<'a>(&'a Signals);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.progress.cancel();
    }
}
