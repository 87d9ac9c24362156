//! An engine that speaks version 2 of the Hub protocol. It searches on a thread of its own, so it always listens.

mod level;
mod message;
mod notation;

use std::{
    io::{self, Write},
    sync::{Arc, atomic::Ordering::Relaxed},
    thread::{self, JoinHandle},
    time::Duration,
};

use message::{Message, quoted};

use crate::{
    Game, Position, Variant,
    analysis::search::{Engine, Limits, Signals, Style, Thought},
    rules::{Choice, Origin},
    text::{Lines, quote},
};

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_HASH_MEGABYTES: usize = 4096;
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

/// Answers standard input until `quit`, or until either end is closed.
pub(super) fn serve(variant: &Variant) -> io::Result<()> {
    let mut hub = Hub {
        first_variant: variant.clone(),
        variant: variant.clone(),
        move_origin: None,
        style: Style::best_play(0),
        game: Some(Game::new(variant.start())),
        limits: Limits::NONE.with_move_time(DEFAULT_MOVE_TIME),
        are_limits_used: true,
        engine: None,
        search: None,
    };
    let mut lines = Lines::stdin()?;
    while let Some(line) = lines.next_line(MAX_LINE_BYTES)?.filter(|line| line.trim() != "quit") {
        let message = if line.len() > MAX_LINE_BYTES {
            Err("the line is longer than the limit of 1 MiB".to_owned())
        } else {
            Message::parse(&line)
        };
        let answer = message.and_then(|message| hub.obey(&message)).unwrap_or_else(|fault| Some(error(&fault)));
        if answer.is_some_and(|answer| !say(&answer)) {
            break;
        }
    }
    hub.stop();
    Ok(())
}

struct Hub {
    first_variant: Variant,
    variant: Variant,
    /// For a client that numbers the squares of moves otherwise than those of positions.
    move_origin: Option<Origin>,
    style: Style,
    /// `None` after a faulty `pos`, so that no move is given for the position before it.
    game: Option<Game>,
    limits: Limits,
    /// `level` lines add up until a search has used them.
    are_limits_used: bool,
    engine: Option<Engine>,
    search: Option<(Arc<Signals>, JoinHandle<Engine>)>,
}

impl Hub {
    fn obey(&mut self, line: &Message<'_>) -> Result<Option<String>, String> {
        match line.command {
            "" => {}
            "hub" => return Ok(Some(self.introduction())),
            "init" => return Ok(Some("ready".to_owned())),
            "ping" => return Ok(Some("pong".to_owned())),
            "set-param" => self.set_parameter(line)?,
            "new-game" => self.forget(),
            "pos" => self.set_position(line)?,
            "level" => {
                self.limits = level::add(if self.are_limits_used { Limits::NONE } else { self.limits }, line)?;
                self.are_limits_used = false;
            }
            "go" => self.go(line)?,
            "ponder-hit" => self.search.iter().for_each(|(signals, _)| signals.is_pondering.store(false, Relaxed)),
            "stop" => self.stop(),
            other => return Err(format!("{} is not a command", quote(other))),
        }
        Ok(None)
    }

    fn introduction(&self) -> String {
        let (version, megabytes) = (env!("CARGO_PKG_VERSION"), self.style.memory_bytes >> 20);
        format!(
            "id name=Draughtsman version={version}\n\
             param name=hash value={megabytes} type=int min=1 max={MAX_HASH_MEGABYTES}\n\
             param name=seed value={} type=int min=0 max={}\n\
             param name=move-origin value={} type=enum values=\"{}\"\nwait",
            self.style.seed,
            i32::MAX,
            self.for_moves().rules().origin.word(),
            Origin::VALUES.iter().map(|origin| origin.word()).collect::<Vec<_>>().join(" ")
        )
    }

    /// Other engines' parameters are ignored, as the protocol asks.
    fn set_parameter(&mut self, line: &Message<'_>) -> Result<(), String> {
        match line.get("name").zip(line.get("value")).ok_or("set-param needs name and value")? {
            ("hash", _) => {
                self.style.memory_bytes = line.number::<usize>("value")?.unwrap_or(1).clamp(1, MAX_HASH_MEGABYTES) << 20
            }
            ("seed", _) => self.style.seed = line.number("value")?.unwrap_or(0),
            ("move-origin", word) => {
                let origin = Origin::VALUES.iter().find(|origin| origin.word() == word);
                self.move_origin = Some(*origin.ok_or_else(|| format!("{} is not a corner", quote(word)))?);
            }
            ("variant", name) => {
                self.variant = if name == "normal" {
                    self.first_variant.clone()
                } else {
                    Variant::bundled(name).map_err(notation::message)?
                };
            }
            _ => return Ok(()),
        }
        self.game = Some(Game::new(self.for_moves().start()));
        self.forget();
        Ok(())
    }

    /// The variant, numbered as moves are.
    fn for_moves(&self) -> Variant {
        self.move_origin
            .map_or_else(|| self.variant.clone(), |origin| self.variant.altered(|rules| rules.origin = origin))
    }

    fn set_position(&mut self, line: &Message<'_>) -> Result<(), String> {
        self.game = None;
        let start = line
            .get("pos")
            .map_or_else(|| Ok(self.variant.start()), |text| notation::read_position(&self.variant, text))?;
        let mut game = Game::new(Position::new(&self.for_moves(), start.state));
        for text in line.get("moves").unwrap_or_default().split_whitespace() {
            game.push(notation::read_move(game.position(), text)?);
        }
        self.game = Some(game);
        Ok(())
    }

    fn go(&mut self, line: &Message<'_>) -> Result<(), String> {
        self.stop();
        let game = self.game.clone().ok_or("there is no position: the last pos was refused")?;
        let mut engine = self.engine.take().unwrap_or_else(|| Engine::new(&self.variant, self.style));
        let limits = Limits { is_analysis: line.get("analyze").is_some(), ..self.limits };
        self.are_limits_used = true;
        let signals = Arc::new(Signals { is_pondering: line.get("ponder").is_some().into(), ..Signals::default() });
        let own_signals = Arc::clone(&signals);
        let search = thread::Builder::new().spawn(move || {
            let report = |thought: &Thought| _ = say(&info(game.variant(), thought));
            say(&match engine.think_aloud(&game, limits, &own_signals, report) {
                Ok(thought) => {
                    let moves = ["move", "ponder"].iter().zip(&thought.line);
                    moves.fold("done".to_owned(), |line, (name, ply)| {
                        format!("{line} {name}={}", notation::write_move(game.variant(), ply))
                    })
                }
                Err(fault) => error(&notation::message(fault)),
            });
            engine
        });
        self.search = Some((signals, search.map_err(|cause| format!("cannot start the search: {cause}"))?));
        Ok(())
    }

    /// Returns once the search, if there is one, has given its move.
    fn stop(&mut self) {
        if let Some((signals, search)) = self.search.take() {
            signals.stop.store(true, Relaxed);
            self.engine = search.join().ok();
        }
    }

    fn forget(&mut self) {
        self.stop();
        self.engine = None;
    }
}

fn info(variant: &Variant, thought: &Thought) -> String {
    // Scores are in men, and a win is 100 less a hundredth for each ply.
    let score = thought.score.plies_to_end().map_or(thought.score.0, |plies| 10_000 * plies.signum() - plies);
    let line: Vec<String> = thought.line.iter().map(|ply| notation::write_move(variant, ply)).collect();
    let (Thought { depth, nodes, .. }, seconds) = (thought, thought.time.as_secs_f64());
    let (score, speed) = (f64::from(score) / 100.0, *nodes as f64 / seconds.max(1e-6) / 1e6);
    format!(
        "info depth={depth} score={score:.2} nodes={nodes} time={seconds:.3} nps={speed:.1} pv={}",
        quoted(&line.join(" "))
    )
}

fn error(message: &str) -> String {
    format!("error message={}", quoted(message))
}

/// False if nobody is listening.
fn say(line: &str) -> bool {
    let mut out = io::stdout().lock();
    writeln!(out, "{line}").and_then(|()| out.flush()).is_ok()
}
