//! Parses and writes the messages of DXP, the DamExchange protocol: a letter, then fields of fixed
//! width.

use std::{fmt, str::FromStr, time::Duration};

use crate::{
    Side,
    diagnostics::{printable, quote},
    rules::Verdict,
};

pub(super) const VERSION: u8 = 1;
const NAME_WIDTH: usize = 32;
const MAX_CHAT: usize = 126;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Message {
    GameRequest(Request),
    /// Answers a request. Code 0 accepts, 1 is another version of the protocol, and others refuse.
    GameAnswer {
        name: String,
        code: u8,
    },
    Move {
        seconds: u16,
        /// Holds the start, the end, and the pieces taken.
        squares: Vec<u16>,
    },
    GameEnd {
        claim: Claim,
        is_last: bool,
    },
    Chat(String),
    BackRequest {
        move_number: u16,
        to_move: Side,
    },
    /// Answers a request to take moves back. Code 0 accepts, and others refuse.
    BackAnswer(u8),
}

/// A request asks the follower for one game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Request {
    pub version: u8,
    pub name: String,
    pub follower: Side,
    /// Each side has this time for so many `moves`.
    pub clock: Duration,
    pub moves: u16,
    /// Holds the start as Hub writes it. `None` is the variant's start.
    pub position: Option<String>,
}

/// A claim is the result of a game, as the sender sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Unknown,
    Loss,
    Draw,
    Win,
}

impl Claim {
    pub fn of(verdict: Verdict, sender: Side) -> Self {
        match verdict {
            Verdict::Ongoing => Self::Unknown,
            Verdict::Draw => Self::Draw,
            won if won == Verdict::won_by(sender) => Self::Win,
            _ => Self::Loss,
        }
    }

    /// Says what the sender has done, in a game that the rules have not ended.
    pub fn deed(self) -> &'static str {
        match self {
            Self::Unknown => "broke the game off",
            Self::Loss => "resigned",
            Self::Draw => "claimed a draw that these rules do not give",
            Self::Win => "claimed a win that these rules do not give",
        }
    }
}

struct Fields<'a>(std::str::Chars<'a>);

impl Fields<'_> {
    fn text(&mut self, width: usize) -> String {
        let text: String = self.0.by_ref().take(width).collect();
        // Each letter stands for a byte, and a name may be in UTF-8.
        let bytes: Option<Vec<u8>> = text.chars().map(|it| u8::try_from(it).ok()).collect();
        let decoded = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        decoded.unwrap_or(text).trim().to_owned()
    }

    fn number<T: FromStr>(&mut self, width: usize, what: &str) -> Result<T, String> {
        let text = self.text(width);
        text.parse()
            .map_err(|_| format!("{what} cannot be {}", quote(&text)))
    }

    fn side(&mut self) -> Result<Side, String> {
        match self.0.next() {
            Some('W') => Ok(Side::White),
            Some('Z') => Ok(Side::Black),
            _ => Err("a colour is W or Z".to_owned()),
        }
    }

    fn request(&mut self) -> Result<Request, String> {
        let (version, name) = (self.number(2, "the version")?, self.text(NAME_WIDTH));
        let follower = self.side()?;
        // Some programs write a fraction here.
        let minutes: f64 = self.number(3, "the minutes")?;
        let clock = Duration::try_from_secs_f64(60.0 * minutes.min(999.0));
        Ok(Request {
            version,
            name,
            follower,
            clock: clock.map_err(|_| format!("the minutes cannot be {minutes}"))?,
            moves: self.number(3, "the number of moves")?,
            position: match self.0.next() {
                Some('A') => None,
                Some('B') => Some(self.0.as_str().trim().replace('z', "b").replace('Z', "B")),
                _ => return Err("the start is A, or B and a position".to_owned()),
            },
        })
    }

    fn played(&mut self) -> Result<Message, String> {
        let seconds = self.number(4, "the seconds")?;
        let mut squares = vec![self.number(2, "a square")?, self.number(2, "a square")?];
        for _ in 0..self.number::<u8>(2, "the number of pieces taken")? {
            squares.push(self.number(2, "a square")?);
        }
        Ok(Message::Move { seconds, squares })
    }
}

impl FromStr for Message {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut fields = Fields(text.trim_start().chars());
        Ok(match fields.0.next() {
            Some('R') => Self::GameRequest(fields.request()?),
            Some('A') => Self::GameAnswer {
                name: fields.text(NAME_WIDTH),
                code: fields.number(1, "the answer")?,
            },
            Some('M') => fields.played()?,
            Some('E') => Self::GameEnd {
                claim: match fields.0.next() {
                    Some('1') => Claim::Loss,
                    Some('2') => Claim::Draw,
                    Some('3') => Claim::Win,
                    _ => Claim::Unknown,
                },
                is_last: fields.0.next() == Some('1'),
            },
            Some('C') => Self::Chat(fields.text(MAX_CHAT)),
            Some('B') => Self::BackRequest {
                move_number: fields.number(3, "the move's number")?,
                to_move: fields.side()?,
            },
            Some('K') => Self::BackAnswer(fields.number(1, "the answer")?),
            _ => return Err(format!("{} is not a message of DXP", quote(text))),
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = |side: Side| ['W', 'Z'][side as usize];
        match self {
            Self::GameRequest(request) => {
                let Request { version, moves, .. } = request;
                let (name, follower) = (ascii(&request.name, NAME_WIDTH), colour(request.follower));
                let minutes = request.clock.as_secs() / 60;
                write!(
                    out,
                    "R{version:02}{name:NAME_WIDTH$}{follower}{minutes:03}{moves:03}"
                )?;
                match &request.position {
                    Some(text) => write!(out, "B{}", text.replace('b', "z").replace('B', "Z")),
                    None => write!(out, "A"),
                }
            }
            Self::GameAnswer { name, code } => {
                write!(out, "A{:NAME_WIDTH$}{code}", ascii(name, NAME_WIDTH))
            }
            Self::Move { seconds, squares } => {
                let (ends, taken) = squares.split_at(2);
                let seconds = seconds.min(&9999);
                write!(
                    out,
                    "M{seconds:04}{:02}{:02}{:02}",
                    ends[0],
                    ends[1],
                    taken.len()
                )?;
                taken
                    .iter()
                    .try_for_each(|square| write!(out, "{square:02}"))
            }
            Self::GameEnd { claim, is_last } => {
                write!(out, "E{}{}", *claim as u8, u8::from(*is_last))
            }
            Self::Chat(text) => write!(out, "C{}", ascii(text, MAX_CHAT)),
            Self::BackRequest {
                move_number,
                to_move,
            } => write!(out, "B{move_number:03}{}", colour(*to_move)),
            Self::BackAnswer(code) => write!(out, "K{code}"),
        }
    }
}

/// Makes `text` fit to send. The protocol is ASCII, and a NUL would end the message.
fn ascii(text: &str, most: usize) -> String {
    let plain = |letter: char| if letter.is_ascii() { letter } else { '?' };
    printable(text).chars().take(most).map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_message_is_written_as_it_is_read() {
        let name = format!("{:32}", "Tried 1.0");
        let texts = [
            format!("R01{name}Z060065A"),
            format!("R01{name}W001000BZzzeeZWeew"),
            format!("A{name}2"),
            "M0012061100".to_owned(),
            "M000205250412202223".to_owned(),
            "E31".to_owned(),
            "CGood luck".to_owned(),
            "B005Z".to_owned(),
            "K0".to_owned(),
        ];
        for text in texts {
            assert_eq!(text.parse::<Message>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_message_that_is_cut_short_is_refused() {
        for text in [
            "",
            "R01",
            "A",
            "M00020525",
            "M000205250212",
            "B05",
            "K",
            "X",
        ] {
            assert!(text.parse::<Message>().is_err(), "{text}");
        }
    }
}
