//! Keeps the last lines that another program has written beside its protocol, to explain a failure.

use std::{
    collections::VecDeque,
    io::{BufReader, Read},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
};

use super::{Framing, Log, log::Direction};
use crate::diagnostics::printable;

const MAX_LINES: usize = 5;
const MAX_LETTERS: usize = 300;

/// The last words are a few lines, fit to be printed. Clones share them.
#[derive(Clone, Default)]
pub(in crate::front) struct LastWords(Arc<Mutex<VecDeque<String>>>);

impl LastWords {
    pub fn add(&self, line: &str) {
        let line: String = line.trim().chars().take(MAX_LETTERS).collect();
        if line.is_empty() {
            return;
        }
        let mut lines = self.lock();
        if lines.len() == MAX_LINES {
            lines.pop_front();
        }
        lines.push_back(printable(&line));
    }

    /// Reads `stream` to its end on a thread, so that its writer never has to wait.
    pub(super) fn follow(&self, stream: impl Read + Send + 'static, log: &Log) -> JoinHandle<()> {
        let (words, log) = (self.clone(), log.clone());
        thread::spawn(move || {
            let mut stream = BufReader::new(stream);
            while let Some(line) = Framing::Lines.next_message(&mut stream) {
                log.add(Direction::Overheard, &line);
                words.add(&line);
            }
        })
    }

    /// Gives the lines, and forgets them.
    pub fn take(&self) -> Vec<String> {
        self.lock().drain(..).collect()
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
