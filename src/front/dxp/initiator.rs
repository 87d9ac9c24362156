//! Lets another program that speaks DXP play in a match. This end asks it for each game.

use std::{
    io,
    net::{Ipv4Addr, TcpListener, TcpStream, ToSocketAddrs},
    process::ChildStdin,
    thread,
    time::{Duration, Instant},
};

use super::{
    Connection, NAME, USUAL_PORT,
    connection::read_move,
    is_at_move_limit,
    message::{Claim, Message, Request, VERSION},
};
use crate::{
    Game, Move, Progress, Side, Variant,
    arena::{Entrant, Foul, MatchGame, Player, PlayerError},
    diagnostics::{Code, Diagnostic, quote},
    front::{
        by_number,
        subprocess::{CommandLine, Log, Process},
    },
};

/// A request need not give this one position. Any other start is sent, since the follower may have
/// another in mind.
const USUAL_START: &str = "Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww";
const PORT_MARK: &str = "{port}";
const TIME_TO_START: Duration = Duration::from_secs(15);
/// An engine that was listening, or is about to again, has this long to take a connection.
const TIME_TO_CONNECT: Duration = Duration::from_secs(2);
const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(50);
/// The engine shares out its own clock, so a move is waited for as long as that has left. Once it
/// has run down, a move still gets many times its share.
const SHARES_FOR_ONE_MOVE: u32 = 20;
const GRACE: Duration = Duration::from_secs(5);
/// The clock is in whole minutes, and is for at least this many moves.
const MOVES_ON_CLOCK: u32 = 200;

/// Says how a DXP engine is reached.
#[derive(Clone)]
pub(in crate::front) enum Whereabouts {
    /// It listens at this host and port.
    Address(String, u16),
    /// This command starts it, and it listens on the port that stands for `{port}`.
    Command(CommandLine),
}

/// A DXP engine is a match's entrant that is reached over TCP.
#[derive(Clone)]
pub(in crate::front) struct DxpEngine {
    pub whereabouts: Whereabouts,
    /// Sets the mean time for a move.
    pub time: Duration,
    pub chat: Option<String>,
    pub timeout: Option<Duration>,
    pub log: Log,
}

/// An initiator is one connection to a DXP engine, over which it plays game after game.
struct Initiator {
    connection: Connection,
    /// Holds the program, if it was started here. Its standard input is kept open, since some
    /// engines end with that.
    process: Option<(ChildStdin, Process)>,
    settings: DxpEngine,
    progress: Progress,
    /// Holds the follower's side.
    side: Side,
    /// Counts the plies of the opening, which do not count towards the limit on moves.
    opening: usize,
    /// Counts the plies that the follower knows of.
    shared: usize,
    /// Holds how much of its clock the follower has used in this game.
    spent: Duration,
    status: GameStatus,
    /// Says whether the follower has sent stop code 1.
    wants_no_more: bool,
}

#[derive(PartialEq, Eq)]
enum GameStatus {
    Playing,
    EndedByFollower,
    Broken,
}

impl std::str::FromStr for Whereabouts {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains(PORT_MARK) {
            return Ok(Self::Command(text.parse()?));
        }
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) if !text.ends_with(']') => (host, port.parse().ok()),
            None if text.chars().all(|it| it.is_ascii_digit()) => ("", text.parse().ok()),
            _ => (text, Some(USUAL_PORT)),
        };
        let host = if host.is_empty() { "127.0.0.1" } else { host };
        let port = port.filter(|_| !host.contains([' ', '/', '\\']));
        port.map(|port| Self::Address(host.trim_matches(['[', ']']).to_owned(), port))
            .ok_or(format!(
                "write HOST:PORT, or a command with {PORT_MARK} in it"
            ))
    }
}

impl Entrant for DxpEngine {
    fn new_player(&self, _: &Variant, progress: &Progress) -> Result<Box<dyn Player>, PlayerError> {
        let log = self.log.for_conversation();
        let (connection, process) = match &self.whereabouts {
            Whereabouts::Address(host, port) => {
                let connection = connect(host, *port, TIME_TO_CONNECT, &log, || {
                    progress.is_cancelled()
                });
                (
                    connection.map_err(|cause| unreachable(host, *port, &cause))?,
                    None,
                )
            }
            Whereabouts::Command(command) => self.start(command, &log, progress)?,
        };
        Ok(Box::new(Initiator {
            connection,
            process,
            settings: self.clone(),
            progress: progress.clone(),
            side: Side::White,
            opening: 0,
            spent: Duration::ZERO,
            shared: 0,
            wants_no_more: false,
            status: GameStatus::Broken,
        }))
    }

    /// Refuses an opening with a streak, since a request has a position and no moves that led to
    /// it.
    fn can_follow(&self, opening: &Game) -> bool {
        !opening.position().has_streak()
    }
}

impl DxpEngine {
    fn start(
        &self,
        command: &CommandLine,
        log: &Log,
        progress: &Progress,
    ) -> Result<(Connection, Option<(ChildStdin, Process)>), PlayerError> {
        let host = Ipv4Addr::LOCALHOST.to_string();
        let free = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|it| it.local_addr());
        let port = free.map_err(|cause| unreachable(&host, 0, &cause))?.port();
        let command = command.filled(PORT_MARK, &port.to_string());
        let (mut process, input, output) = Process::start(&command, log)?;
        process.overhear(output, log);
        let patience = self.timeout.unwrap_or(TIME_TO_START);
        match connect(&host, port, patience, log, || {
            progress.is_cancelled() || process.has_ended()
        }) {
            Ok(connection) => Ok((connection, Some((input, process)))),
            Err(_) if process.has_ended() => Err(process.fate().into()),
            Err(_) => {
                let foul = Foul::new(format!("stalled, and did not listen in {patience:?}"));
                Err(foul.saying(process.last_words()).into())
            }
        }
    }

    /// Says how long to wait for a follower that has `spent` so much of its clock.
    fn patience(&self, spent: Duration) -> Duration {
        let left = self.clock().0.saturating_sub(spent);
        self.timeout
            .unwrap_or(left.max(self.time * SHARES_FOR_ONE_MOVE) + GRACE)
    }

    /// Gives the clock in whole minutes, and the moves that it is for.
    fn clock(&self) -> (Duration, u16) {
        let minutes = ((self.time * MOVES_ON_CLOCK).as_secs_f64() / 60.0).ceil();
        let clock = Duration::from_secs(60 * minutes.clamp(1.0, 999.0) as u64);
        (
            clock,
            clock.div_duration_f64(self.time).round().clamp(1.0, 999.0) as u16,
        )
    }
}

fn connect(
    host: &str,
    port: u16,
    patience: Duration,
    log: &Log,
    mut is_hopeless: impl FnMut() -> bool,
) -> io::Result<Connection> {
    let addresses: Vec<_> = (host, port).to_socket_addrs()?.collect();
    let started = Instant::now();
    loop {
        let mut error = io::ErrorKind::NotFound.into();
        for address in &addresses {
            match TcpStream::connect_timeout(address, patience) {
                Ok(stream) => return Connection::new(stream, log),
                Err(cause) => error = cause,
            }
        }
        if started.elapsed() > patience || is_hopeless() {
            return Err(error);
        }
        thread::sleep(BETWEEN_ATTEMPTS);
    }
}

fn unreachable(host: &str, port: u16, cause: &io::Error) -> PlayerError {
    let message = format!(
        "cannot connect to {}: {cause}",
        quote(&format!("{host}:{port}"))
    );
    let help = "start the engine first, as a DXP follower that listens there";
    PlayerError::Fatal(
        Diagnostic::error(Code::EngineFailed, message)
            .help(help)
            .into(),
    )
}

impl Initiator {
    /// Waits for the next message that bears on the game. Without one, the connection is of no more
    /// use.
    fn receive(&mut self, awaited: &str) -> Result<Message, PlayerError> {
        let started = Instant::now();
        let failing = loop {
            let patience = self.settings.patience(self.spent);
            match self.connection.receive(patience, &self.progress) {
                Ok(Ok(Message::BackRequest { .. })) if started.elapsed() < patience => {
                    self.connection.send(Message::BackAnswer(2));
                }
                Ok(Ok(message)) => {
                    self.wants_no_more |= matches!(message, Message::GameEnd { is_last: true, .. });
                    return Ok(message);
                }
                Ok(Err(error)) => {
                    break PlayerError::Forfeit(Foul::new(format!("sent a bad message: {error}")));
                }
                Err(silence) => {
                    let process = self.process.as_mut().map(|(_, process)| process);
                    break silence.foul(awaited, process).into();
                }
            }
        };
        self.status = GameStatus::Broken;
        Err(failing)
    }

    fn out_of_turn(&mut self, message: &Message) -> PlayerError {
        self.status = GameStatus::Broken;
        PlayerError::Forfeit(Foul::new(format!(
            "sent {} out of turn",
            quote(&message.to_string())
        )))
    }

    /// Decides what it means that the follower has ended a game that the rules have not.
    fn interpret_claim(&self, game: &Game, claim: Claim) -> Result<Option<Move>, PlayerError> {
        let (_, moves) = self.settings.clock();
        let deed = match claim {
            Claim::Loss => return Err(Foul::resignation().into()),
            _ if is_at_move_limit(game.moves().len() - self.opening, moves) => return Ok(None),
            Claim::Unknown if self.wants_no_more => return Err(self.no_more_games()),
            _ => claim.deed(),
        };
        Err(Foul::new(deed).saying(self.connection.chat.take()).into())
    }

    fn no_more_games(&self) -> PlayerError {
        let foul =
            Foul::new("wants no more games (stop code 1)").saying(self.connection.chat.take());
        PlayerError::Fatal(foul.to_error("the follower has left the match").into())
    }

    /// Sends the moves that the follower has not seen, and says whether there were any.
    fn catch_up(&mut self, game: &Game) -> bool {
        let unsent = &game.moves()[self.shared..];
        for mv in unsent {
            self.connection
                .send_move(game.variant(), mv, Duration::ZERO);
        }
        self.shared = game.moves().len();
        !unsent.is_empty()
    }
}

impl Player for Initiator {
    fn begin(&mut self, opening: &Game, side: Side, _: u64) -> Result<(), PlayerError> {
        if self.wants_no_more {
            return Err(self.no_more_games());
        }
        // What was said in the last game explains nothing in this one.
        self.connection.chat.take();
        if let Some(text) = &self.settings.chat {
            self.connection.send(Message::Chat(text.clone()));
        }
        let (clock, moves) = self.settings.clock();
        let position = by_number::write_position(opening.position());
        self.connection.send(Message::GameRequest(Request {
            version: VERSION,
            name: NAME.to_owned(),
            follower: side,
            clock,
            moves,
            position: Some(position).filter(|it| it != USUAL_START),
        }));
        (self.side, self.shared, self.status) = (side, opening.moves().len(), GameStatus::Broken);
        (self.opening, self.spent) = (self.shared, Duration::ZERO);
        match self.receive("answer")? {
            Message::GameAnswer { code: 0, .. } => self.status = GameStatus::Playing,
            Message::GameAnswer { name, code } => {
                let foul = Foul::new(format!("refused the game, with code {code}"));
                let error = foul
                    .saying(self.connection.chat.take())
                    .to_error(&quote(&name));
                let help = "it may not play these rules, at this speed, or from a position";
                return Err(PlayerError::Fatal(error.more_help(help).into()));
            }
            other => return Err(self.out_of_turn(&other)),
        }
        Ok(())
    }

    fn choose(&mut self, game: &Game, _: &Progress) -> Result<Option<Move>, PlayerError> {
        self.catch_up(game);
        let asked = Instant::now();
        let answer = self.receive("move")?;
        self.spent += asked.elapsed();
        match answer {
            Message::Move { squares, .. } => {
                let mv = read_move(game.position(), &squares).map_err(PlayerError::Forfeit)?;
                self.shared += 1;
                Ok(Some(mv))
            }
            Message::GameEnd { claim, .. } => {
                self.status = GameStatus::EndedByFollower;
                self.interpret_claim(game, claim)
            }
            other => Err(self.out_of_turn(&other)),
        }
    }

    fn end(&mut self, played: &MatchGame) -> bool {
        let (game, verdict) = (&played.game, played.end.verdict());
        // Only the side to move may end a game, so after this end's move the follower speaks first.
        if self.status == GameStatus::Playing
            && self.catch_up(game)
            && let Ok(Message::GameEnd { .. }) = self.receive("move")
        {
            self.status = GameStatus::EndedByFollower;
        }
        if self.status != GameStatus::Broken {
            self.connection.send(Message::GameEnd {
                claim: Claim::of(verdict, self.side.opponent()),
                is_last: self.wants_no_more,
            });
        }
        // A move may have crossed the message.
        for _ in 0..2 {
            if self.status == GameStatus::Playing
                && let Ok(Message::GameEnd { .. }) = self.receive("answer")
            {
                self.status = GameStatus::EndedByFollower;
            }
        }
        // A program that was started here can be started again. One at an address stays, so that
        // the next game can say why the match stops.
        self.status == GameStatus::EndedByFollower
            && !(self.wants_no_more && self.process.is_some())
    }
}

#[test]
fn a_follower_may_use_all_of_the_clock_that_it_was_given() {
    let engine = DxpEngine {
        whereabouts: "27531".parse().unwrap(),
        time: Duration::from_millis(100),
        chat: None,
        timeout: None,
        log: Log::default(),
    };
    let patience = |spent| engine.patience(Duration::from_secs(spent)).as_secs();
    assert_eq!(engine.clock(), (Duration::from_secs(60), 600));
    assert_eq!([0, 50, 70].map(patience), [65, 15, 7]);
}
