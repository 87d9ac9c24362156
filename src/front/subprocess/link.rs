//! Carries messages to and from another program. Threads do the reading and writing, so neither can
//! hang.

use std::{
    io::{BufReader, Read, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{Framing, Log, Process, log::Direction};
use crate::{Progress, arena::Foul};

const MAX_UNREAD_MESSAGES: usize = 256;
const BETWEEN_CHECKS: Duration = Duration::from_millis(50);
const TIME_TO_FLUSH: Duration = Duration::from_millis(200);

pub(in crate::front) struct Link {
    outbox: Option<Sender<String>>,
    inbox: Receiver<String>,
    /// Closes when the writing thread has ended. Nothing is sent on it.
    writer: Receiver<()>,
    log: Log,
    /// This handle is cancelled once the other end has closed.
    pub open: Progress,
}

/// A silence says why no message came.
#[derive(Clone, Copy)]
pub(in crate::front) enum Silence {
    Closed,
    TimedOut(Duration),
    Cancelled,
}

impl Link {
    pub fn new(
        input: impl Read + Send + 'static,
        mut output: impl Write + Send + 'static,
        framing: Framing,
        log: &Log,
    ) -> Self {
        let (outbox, to_write) = mpsc::channel::<String>();
        let (writing, writer) = mpsc::channel();
        thread::spawn(move || {
            let _writing: Sender<()> = writing;
            to_write.into_iter().try_for_each(|message| {
                output.write_all(&[message.as_bytes(), &[framing.end()]].concat())?;
                output.flush()
            })
        });
        let (read, inbox) = mpsc::sync_channel(MAX_UNREAD_MESSAGES);
        let open = Progress::new();
        let (closes, reader_log) = (open.clone(), log.clone());
        thread::spawn(move || {
            let mut input = BufReader::new(input);
            while let Some(message) = framing.next_message(&mut input) {
                reader_log.add(Direction::Received, &message);
                if read.send(message).is_err() {
                    break;
                }
            }
            closes.cancel();
        });
        Self {
            outbox: Some(outbox),
            inbox,
            writer,
            log: log.clone(),
            open,
        }
    }

    /// Queues a message. If the other end is gone, the next wait for a message says so.
    pub fn send(&self, message: impl ToString) {
        if let Some(outbox) = &self.outbox {
            let message = message.to_string();
            self.log.add(Direction::Sent, &message);
            let _ = outbox.send(message);
        }
    }

    /// Gives `take` each message until it has an answer, for at most `patience` in all.
    pub fn wait_for<T>(
        &self,
        patience: Duration,
        progress: &Progress,
        mut take: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Silence> {
        let started = Instant::now();
        while !progress.is_cancelled() {
            let left = patience.checked_sub(started.elapsed());
            let left = left.ok_or(Silence::TimedOut(patience))?;
            match self.inbox.recv_timeout(left.min(BETWEEN_CHECKS)) {
                Ok(message) => {
                    if let Some(answer) = take(&message) {
                        return Ok(answer);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Closed),
            }
        }
        Err(Silence::Cancelled)
    }

    /// Gives what is not yet written a moment to go.
    pub fn close(&mut self) {
        self.outbox = None;
        let _ = self.writer.recv_timeout(TIME_TO_FLUSH);
    }
}

impl Silence {
    /// Turns the silence into a foul. `awaited` is such as `move`, and `process` is the program, if
    /// it was started here.
    pub fn foul(self, awaited: &str, process: Option<&mut Process>) -> Foul {
        match (self, process) {
            (Self::Closed, Some(process)) => process.fate(),
            (Self::Closed, None) => Foul::new("closed the connection"),
            (Self::TimedOut(time), process) => {
                let said = process.map(|it| it.last_words()).unwrap_or_default();
                Foul::new(format!("stalled, with no {awaited} in {time:?}")).saying(said)
            }
            (Self::Cancelled, _) => Foul::new("was interrupted"),
        }
    }
}
