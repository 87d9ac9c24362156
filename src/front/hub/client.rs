//! An outside engine that speaks Hub, as a player in a match.

use std::time::Duration;

use super::{message::Message, parameters::scan_name};
use crate::{
    Game, Progress, Side, Variant,
    arena::{Entrant, Failing, Foul, Player},
    engine::{Limits, MAX_DEPTH},
    front::{
        by_number,
        outside::{CommandLine, Framing, Link, Process},
    },
    game::AnyPly,
    rules::Verdict,
    text::quote,
};

/// An engine may have tables to load.
const TIME_TO_START: Duration = Duration::from_secs(15);
/// A move is waited for twice its time, and this much more.
const GRACE: Duration = Duration::from_secs(5);
const TIME_FOR_UNTIMED_MOVE: Duration = Duration::from_secs(60);
/// All that an engine may answer. Any other line is a remark.
const ANSWERS: [&str; 8] = [
    "id", "param", "wait", "ready", "info", "done", "pong", "error",
];

pub(in crate::front) struct HubEngine {
    pub command: CommandLine,
    pub limits: Limits,
    pub timeout: Option<Duration>,
}

struct Client {
    link: Link,
    process: Process,
    level: String,
    patience: Duration,
    has_failed: bool,
}

impl Entrant for HubEngine {
    fn new_player(
        &self,
        variant: &Variant,
        progress: &Progress,
    ) -> Result<Box<dyn Player>, Failing> {
        let (process, input, output) = Process::start(&self.command)?;
        let usual = self
            .limits
            .time
            .map_or(TIME_FOR_UNTIMED_MOVE, |it| 2 * it.hard + GRACE);
        let mut client = Client {
            link: Link::new(output, input, Framing::Lines),
            process,
            level: level(self.limits),
            patience: self.timeout.unwrap_or(usual),
            has_failed: false,
        };
        client.greet(variant, self.timeout.unwrap_or(TIME_TO_START), progress)?;
        Ok(Box::new(client))
    }
}

fn level(limits: Limits) -> String {
    let depth = (limits.depth < MAX_DEPTH).then(|| format!(" depth={}", limits.depth));
    let nodes = (limits.nodes < u64::MAX).then(|| format!(" nodes={}", limits.nodes));
    let time = limits
        .time
        .map(|it| format!(" move-time={}", it.hard.as_secs_f64()));
    match [depth, nodes, time] {
        [None, None, None] => format!("level depth={MAX_DEPTH}"),
        given => given
            .into_iter()
            .flatten()
            .fold("level".to_owned(), |line, it| line + &it),
    }
}

impl Client {
    /// Sets the variant if the engine lists it. If not, the engine must have been started with it.
    fn greet(
        &mut self,
        variant: &Variant,
        patience: Duration,
        progress: &Progress,
    ) -> Result<(), Failing> {
        let mut listed = String::new();
        self.link.send("hub");
        self.wait_for("`wait`", patience, progress, |line| {
            if line.command == "param" && line.get("name") == Some("variant") {
                line.get("values")
                    .unwrap_or_default()
                    .clone_into(&mut listed);
            }
            (line.command == "wait").then_some(())
        })?;
        let mut names = [scan_name(variant), variant.bundled_name()]
            .into_iter()
            .flatten();
        if let Some(name) = names.find(|&name| listed.split_whitespace().any(|it| it == name)) {
            self.link
                .send(format!("set-param name=variant value={name}"));
        }
        self.link.send("init");
        self.wait_for("`ready`", patience, progress, |line| {
            (line.command == "ready").then_some(())
        })
    }

    fn wait_for<T>(
        &mut self,
        awaited: &str,
        patience: Duration,
        progress: &Progress,
        mut take: impl FnMut(&Message<'_>) -> Option<T>,
    ) -> Result<T, Failing> {
        let answer = self
            .link
            .wait_for(patience, progress, |line| match Message::parse(line) {
                Ok(message) if ANSWERS.contains(&message.command) => take(&message),
                _ => {
                    self.process.remarks.add(line);
                    None
                }
            });
        answer.map_err(|silence| silence.foul(awaited, Some(&mut self.process)).into())
    }

    /// The move's text, or else the engine's excuse.
    fn think(
        &mut self,
        game: &Game,
        progress: &Progress,
    ) -> Result<Result<String, String>, Failing> {
        let mut position = format!("pos pos={}", by_number::write_position(&game.start()));
        if !game.plies().is_empty() {
            let write = |ply| by_number::write_move(game.variant(), ply);
            let moves: Vec<String> = game.plies().iter().map(write).collect();
            position += &format!(" moves=\"{}\"", moves.join(" "));
        }
        self.link
            .send(format!("{position}\n{}\ngo think", self.level));
        self.wait_for("move", self.patience, progress, |line| match line.command {
            "done" => Some(line.get("move").map(str::to_owned).ok_or("done".to_owned())),
            "error" => Some(Err(line.get("message").unwrap_or("error").to_owned())),
            _ => None,
        })
    }

    fn ask(&mut self, game: &Game, progress: &Progress) -> Result<AnyPly, Failing> {
        let mut answer = self.think(game, progress)?;
        // An engine may refuse to move where its own draw rules end the game. It is then asked
        // without the history.
        if answer.is_err() {
            self.link.send("stop\nping");
            let is_pong = |line: &Message<'_>| (line.command == "pong").then_some(());
            if self
                .wait_for("`pong`", self.patience, progress, is_pong)
                .is_ok()
            {
                answer = self.think(&Game::new(game.position().clone()), progress)?;
            }
        }
        let foul = match answer.map(|text| by_number::read_move(game.position(), &text)) {
            Ok(Ok(ply)) => return Ok(ply),
            Ok(Err(illegal)) => illegal.into(),
            Err(excuse) => Foul::new(format!("gave no move, and said {}", quote(&excuse))),
        };
        Err(foul.into())
    }
}

impl Player for Client {
    fn begin(&mut self, _: &Game, _: Side, _: u64) -> Result<(), Failing> {
        self.link.send("new-game");
        Ok(())
    }

    fn choose(&mut self, game: &Game, progress: &Progress) -> Result<AnyPly, Failing> {
        self.ask(game, progress)
            .inspect_err(|_| self.has_failed = true)
    }

    fn end(&mut self, _: &Game, _: Verdict) -> bool {
        !self.has_failed && !self.process.has_ended()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.link.send("quit");
        self.link.close();
    }
}
