//! Sends and reads the messages of a game, at either end of a DXP connection.

use std::{
    io,
    net::{Shutdown, TcpStream},
    time::Duration,
};

use super::message::Message;
use crate::{
    Move, Position, Progress, Variant,
    arena::Foul,
    front::{
        by_number,
        subprocess::{Framing, LastWords, Link, Log, Silence},
    },
};

pub(in crate::front) struct Connection {
    link: Link,
    stream: TcpStream,
    /// Holds what the other end has said lately.
    pub(super) chat: LastWords,
}

impl Connection {
    pub fn new(stream: TcpStream, log: &Log) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        Ok(Self {
            link: Link::new(
                stream.try_clone()?,
                stream.try_clone()?,
                Framing::Fields,
                log,
            ),
            stream,
            chat: LastWords::default(),
        })
    }

    pub(super) fn send(&self, message: Message) {
        self.link.send(message);
    }

    pub(super) fn send_move(&self, variant: &Variant, mv: &Move, time: Duration) {
        self.send(Message::Move {
            seconds: time.as_secs().try_into().unwrap_or(u16::MAX),
            squares: by_number::numbers(variant, mv),
        });
    }

    /// Waits for the next message that is not chat, and gives it or what is wrong with it.
    pub(super) fn receive(
        &self,
        patience: Duration,
        progress: &Progress,
    ) -> Result<Result<Message, String>, Silence> {
        self.link.wait_for(patience, progress, |text| {
            match (!text.trim().is_empty()).then(|| text.parse())? {
                Ok(Message::Chat(words)) => {
                    self.chat.add(&words);
                    None
                }
                message => Some(message),
            }
        })
    }

    /// Gives a handle that is cancelled once the other end has closed.
    pub(super) fn while_open(&self) -> &Progress {
        &self.link.open
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.link.close();
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

pub(super) fn read_move(position: &Position, squares: &[u16]) -> Result<Move, Foul> {
    let numbers: Vec<String> = squares.iter().map(u16::to_string).collect();
    let text = numbers.join(if squares.len() > 2 { "x" } else { "-" });
    by_number::read_move(position, &text).map_err(Foul::from)
}
