//! Makes a player in a match of an outside engine that speaks Hub.

use std::time::Duration;

use super::{
    introduction::{Introduction, Setting},
    message::{Message, pair},
};
use crate::{
    Game, Move, Progress, Side, Variant,
    arena::{Clock, Entrant, Foul, MatchGame, Player, PlayerError, TimeControl},
    diagnostics::{printable, quote},
    engine::{Limits, MAX_DEPTH},
    front::{
        by_number,
        subprocess::{CommandLine, Framing, Link, Log, Process},
    },
};

/// An engine has this long to start, since it may have tables to load.
const TIME_TO_START: Duration = Duration::from_secs(15);
/// A move is waited for twice its time, and this much more.
const GRACE: Duration = Duration::from_secs(5);
const TIME_FOR_UNTIMED_MOVE: Duration = Duration::from_secs(60);
/// These commands are all that an engine may answer. Any other line is a remark.
const ANSWERS: [&str; 8] = [
    "id", "param", "wait", "ready", "info", "done", "pong", "error",
];

pub(in crate::front) struct HubEngine {
    pub command: CommandLine,
    pub parameters: Vec<Setting>,
    pub limits: Limits,
    pub time_control: Option<TimeControl>,
    pub timeout: Option<Duration>,
    pub log: Log,
}

struct Client {
    link: Link,
    process: Process,
    limits: Limits,
    clock: Option<Clock>,
    timeout: Option<Duration>,
    /// A move is waited for this long.
    patience: Duration,
    patience_to_start: Duration,
    progress: Progress,
    has_failed: bool,
}

impl Entrant for HubEngine {
    fn new_player(
        &self,
        variant: &Variant,
        progress: &Progress,
    ) -> Result<Box<dyn Player>, PlayerError> {
        let log = self.log.for_conversation();
        let (process, input, output) = Process::start(&self.command, &log)?;
        let usual = self
            .limits
            .time
            .map_or(TIME_FOR_UNTIMED_MOVE, |it| 2 * it.hard + GRACE);
        let mut client = Client {
            link: Link::new(output, input, Framing::Lines, &log),
            process,
            limits: self.limits,
            clock: None,
            timeout: self.timeout,
            patience: self.timeout.unwrap_or(usual),
            patience_to_start: self.timeout.unwrap_or(TIME_TO_START),
            progress: progress.clone(),
            has_failed: false,
        };
        client.greet(variant, &self.parameters)?;
        Ok(Box::new(client))
    }

    fn time_control(&self) -> Option<TimeControl> {
        self.time_control
    }

    /// Says whether the engine can count the streaks, which it does from the moves that it is sent.
    fn can_follow(&self, opening: &Game) -> bool {
        !opening.start().has_streak() || !opening.position().has_streak()
    }
}

fn level(limits: Limits, clock: Option<Clock>) -> String {
    let depth = (limits.depth < MAX_DEPTH).then(|| format!(" depth={}", limits.depth));
    let nodes = (limits.nodes < u64::MAX).then(|| format!(" nodes={}", limits.nodes));
    let move_time = limits
        .time
        .map(|it| format!(" move-time={}", it.hard.as_secs_f64()));
    let time = clock.map(on_clock).or(move_time);
    match [depth, nodes, time] {
        [None, None, None] => format!("level depth={MAX_DEPTH}"),
        given => given
            .into_iter()
            .flatten()
            .fold("level".to_owned(), |line, it| line + &it),
    }
}

/// Writes a clock as Hub has it, where the increment is added before the move.
fn on_clock(clock: Clock) -> String {
    let increment = clock.increment.as_secs_f64();
    let moves = clock
        .moves_to_go
        .map_or(String::new(), |it| format!(" moves={it}"));
    format!(
        "{moves} time={:.3} inc={increment}",
        clock.remaining.as_secs_f64() - increment
    )
}

impl Client {
    /// Takes the engine through its start, and sees that it can play `variant`.
    fn greet(&mut self, variant: &Variant, given: &[Setting]) -> Result<(), PlayerError> {
        let mut introduction = Introduction::default();
        self.link.send("hub");
        self.expect("wait", |line| introduction.hear(line))?;
        given.iter().try_for_each(|it| introduction.check(it))?;
        let for_variant = introduction.variant_setting(variant, given);
        for (name, value) in for_variant.iter().flatten().chain(given) {
            self.link.send(format!(
                "set-param {} {}",
                pair("name", name),
                pair("value", value)
            ));
        }
        self.link.send("init");
        self.expect("ready", |_| {})?;
        // An engine for another board says so now, in its own words.
        self.link.send(position(&Game::new(variant.start())));
        self.link.send("ping");
        self.expect("pong", |_| {})?;
        for_variant?;
        Ok(())
    }

    /// Gives `hear` each line up to `command`. An `error` line among them is a foul.
    fn expect(&mut self, command: &str, mut hear: impl FnMut(&Message<'_>)) -> Result<(), Foul> {
        let answer = self.wait_for(&quote(command), self.patience_to_start, |line| {
            hear(line);
            match line.command {
                "error" => Some(Err(excuse(line))),
                said => (said == command).then_some(Ok(())),
            }
        });
        answer?.map_err(|excuse| Foul::new("gave an error").saying(vec![excuse]))
    }

    fn wait_for<T>(
        &mut self,
        awaited: &str,
        patience: Duration,
        mut take: impl FnMut(&Message<'_>) -> Option<T>,
    ) -> Result<T, Foul> {
        let answer = self.link.wait_for(patience, &self.progress, |line| {
            match Message::parse(line) {
                Ok(message) if ANSWERS.contains(&message.command) => take(&message),
                _ => {
                    self.process.remarks.add(line);
                    None
                }
            }
        });
        answer.map_err(|silence| silence.foul(awaited, Some(&mut self.process)))
    }

    /// Waits until the engine has done all that it was told, whatever it says meanwhile.
    fn synchronise(&mut self, patience: Duration) -> Result<(), Foul> {
        self.link.send("ping");
        self.wait_for("`pong`", patience, |line| {
            (line.command == "pong").then_some(())
        })
    }

    /// Asks for a move, and gives its text or else the engine's excuse.
    fn think(&mut self, game: &Game) -> Result<Result<String, String>, Foul> {
        self.link.send(position(game));
        self.link.send(level(self.limits, self.clock));
        self.link.send("go think");
        self.wait_for("move", self.patience, |line| match line.command {
            "done" => Some(line.get("move").map(str::to_owned).ok_or("done".to_owned())),
            "error" => Some(Err(excuse(line))),
            _ => None,
        })
    }

    fn ask(&mut self, game: &Game) -> Result<Move, Foul> {
        let mut answer = self.think(game)?;
        // An engine may refuse to move where its own draw rules end the game. It is then asked
        // without the history.
        if answer.is_err() {
            self.link.send("stop");
            if self.synchronise(self.patience).is_ok() {
                answer = self.think(&with_least_history(game))?;
            }
        }
        let text = answer.map_err(|excuse| Foul::new("gave no move").saying(vec![excuse]))?;
        Ok(by_number::read_move(game.position(), &text)?)
    }
}

/// Writes the `pos` line.
fn position(game: &Game) -> String {
    let start = by_number::write_position(&game.start());
    if game.moves().is_empty() {
        return format!("pos pos={start}");
    }
    let write = |mv| by_number::write_move(game.variant(), mv);
    let moves: Vec<String> = game.moves().iter().map(write).collect();
    format!("pos pos={start} moves=\"{}\"", moves.join(" "))
}

/// Gives the game since it last had no streak, which only moves can tell an engine of.
fn with_least_history(game: &Game) -> Game {
    let mut earlier = (0..=game.moves().len()).rev();
    let first = earlier.find(|&plies| !game.position_after(plies).has_streak());
    let first = first.unwrap_or(0);
    Game::of_line(game.position_after(first), &game.moves()[first..])
}

/// Gives what an `error` line says.
fn excuse(line: &Message<'_>) -> String {
    printable(line.get("message").unwrap_or(line.text))
}

impl Player for Client {
    fn begin(&mut self, _: &Game, _: Side, _: u64) -> Result<(), PlayerError> {
        self.link.send("new-game");
        // Clearing its tables is not to count as time for its first move.
        Ok(self.synchronise(self.patience_to_start)?)
    }

    fn show_clock(&mut self, clock: Clock) {
        self.clock = Some(clock);
        self.patience = self.timeout.unwrap_or(clock.remaining + GRACE);
    }

    fn choose(&mut self, game: &Game, _: &Progress) -> Result<Option<Move>, PlayerError> {
        let mv = self.ask(game).inspect_err(|_| self.has_failed = true)?;
        Ok(Some(mv))
    }

    fn end(&mut self, _: &MatchGame) -> bool {
        !self.has_failed && !self.process.has_ended()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.link.send("quit");
        self.link.close();
    }
}

#[test]
fn a_history_is_cut_no_shorter_than_a_streak() {
    let start = Variant::bundled("frisian")
        .unwrap()
        .position("W:WK47,45:B3,4");
    let mut game = Game::new(start.unwrap());
    crate::explain::play_line(&mut game, "45-40 3-9 47-41 9-13 41-47 13-18").unwrap();
    let recent = with_least_history(&game);
    assert_eq!(
        (recent.moves().len(), recent.position()),
        (4, game.position())
    );
}
