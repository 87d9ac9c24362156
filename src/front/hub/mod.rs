//! Runs an engine that speaks version 2 of the Hub protocol. It searches on a thread of its own, so
//! it always listens.

mod client;
mod introduction;
mod level;
mod message;
mod names;
mod parameters;

use std::{
    io,
    sync::{Arc, atomic::Ordering::Relaxed},
    thread::{self, JoinHandle},
    time::Duration,
};

pub(super) use client::HubEngine;
use message::{Message, quoted};
pub(super) use names::ENGINE_STANDARD;
use parameters::Parameters;
pub(super) use parameters::if_carried;

use super::by_number;
use crate::{
    Game, Position, Variant,
    diagnostics::{Lines, quote},
    engine::{Engine, Evaluation, Limits, Options, SearchResult, Signals},
    tablebase::Tablebases,
};

const MAX_LINE_BYTES: usize = 1 << 20;
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

/// Sends a line to the client. It gives false if nobody is listening.
pub(crate) type Say = fn(&str) -> bool;

/// Answers `lines` until `quit`, or until either end is closed.
pub(crate) fn serve(
    variant: &Variant,
    options: Options,
    evaluation: Evaluation,
    tablebases: Tablebases,
    mut lines: Lines<'_>,
    say: Say,
) -> io::Result<()> {
    let mut hub = Hub {
        parameters: Parameters::new(variant, options, evaluation, tablebases),
        game: Some(Game::new(variant.start())),
        limits: Limits::NONE.with_move_time(DEFAULT_MOVE_TIME),
        are_limits_used: true,
        engine: None,
        search: None,
        say,
    };
    while let Some(line) = lines
        .next_line(MAX_LINE_BYTES)?
        .filter(|line| line.trim() != "quit")
    {
        let message = if line.len() > MAX_LINE_BYTES {
            Err("the line is longer than the limit of 1 MiB".to_owned())
        } else {
            Message::parse(&line)
        };
        let answer = message
            .and_then(|message| hub.obey(&message))
            .unwrap_or_else(|error| Some(error_line(&error)));
        if answer.is_some_and(|answer| !say(&answer)) {
            break;
        }
    }
    hub.stop();
    Ok(())
}

struct Hub {
    parameters: Parameters,
    /// There is no game after a faulty `pos`, so that no move is given for the position before it.
    game: Option<Game>,
    limits: Limits,
    /// `level` lines add up until a search has used them.
    are_limits_used: bool,
    engine: Option<Engine>,
    search: Option<Search>,
    say: Say,
}

/// A search runs on its own thread, and gives the engine back when it ends.
struct Search {
    signals: Arc<Signals>,
    thread: JoinHandle<Engine>,
}

impl Hub {
    fn obey(&mut self, line: &Message<'_>) -> Result<Option<String>, String> {
        match line.command {
            "" => {}
            "hub" => {
                let id = self.parameters.identity();
                return Ok(Some(format!(
                    "{id}\n{}\nwait",
                    self.parameters.declarations().join("\n")
                )));
            }
            "init" => return Ok(Some("ready".to_owned())),
            "ping" => return Ok(Some("pong".to_owned())),
            "set-param" => self.set_parameter(line)?,
            "new-game" => self.forget(),
            "pos" => self.set_position(line)?,
            "level" => {
                self.limits = level::add(
                    if self.are_limits_used {
                        Limits::NONE
                    } else {
                        self.limits
                    },
                    line,
                )?;
                self.are_limits_used = false;
            }
            "go" => self.go(line)?,
            "ponder-hit" => self
                .search
                .iter()
                .for_each(|search| search.signals.is_pondering.store(false, Relaxed)),
            "stop" => self.stop(),
            other => return Err(format!("{} is not a command", quote(other))),
        }
        Ok(None)
    }

    fn set_parameter(&mut self, line: &Message<'_>) -> Result<(), String> {
        if self.parameters.set(line)? {
            self.game = self
                .parameters
                .for_moves()
                .ok()
                .map(|variant| Game::new(variant.start()));
            self.forget();
        }
        Ok(())
    }

    fn set_position(&mut self, line: &Message<'_>) -> Result<(), String> {
        self.game = None;
        let variant = self.parameters.for_positions()?;
        let start = line.get("pos").map_or_else(
            || Ok(variant.start()),
            |text| by_number::read_position(&variant, text),
        )?;
        let mut game = Game::new(Position::new(&self.parameters.for_moves()?, start.state));
        for text in line.get("moves").unwrap_or_default().split_whitespace() {
            let mv = by_number::read_move(game.position(), text);
            game.push(mv.map_err(|it| format!("{} is not legal: {}", quote(text), it.why))?);
        }
        self.game = Some(game);
        Ok(())
    }

    fn go(&mut self, line: &Message<'_>) -> Result<(), String> {
        self.stop();
        let variant = self.parameters.for_positions()?;
        let game = self
            .game
            .clone()
            .ok_or("there is no position: the last pos was refused")?;
        let mut engine = match self.engine.take() {
            Some(engine) => engine,
            None => self.new_engine(&variant)?,
        };
        let limits = Limits {
            is_analysis: line.get("analyze").is_some(),
            ..self.limits
        };
        self.are_limits_used = true;
        let signals = Arc::new(Signals {
            is_pondering: line.get("ponder").is_some().into(),
            ..Signals::default()
        });
        let own_signals = Arc::clone(&signals);
        let say = self.say;
        let search = thread::Builder::new().spawn(move || {
            let report = |found: &SearchResult| _ = say(&info(game.variant(), found));
            say(
                &match engine.search_or_ponder(&game, limits, &own_signals, report) {
                    Ok(found) => done(game.variant(), &found),
                    Err(error) => error_line(&by_number::message(error)),
                },
            );
            engine
        });
        self.search = Some(Search {
            signals,
            thread: search.map_err(|cause| format!("cannot start the search: {cause}"))?,
        });
        Ok(())
    }

    fn new_engine(&self, variant: &Variant) -> Result<Engine, String> {
        let engine = Engine::with_evaluation(
            variant,
            self.parameters.options,
            &self.parameters.evaluation,
        );
        let engine = engine
            .and_then(|it| it.with_tablebases(&self.parameters.tablebases))
            .map_err(by_number::message)?;
        if self.parameters.has_set_tablebases
            && let Err(lack) = self.parameters.tablebases.check(variant)
        {
            (self.say)(&error_line(&by_number::message(lack)));
        }
        let wanted = self.parameters.options.memory_bytes >> 20;
        let had = engine.memory_bytes() >> 20;
        if had < wanted {
            (self.say)(&error_line(&format!(
                "there is no room for a hash of {wanted} MB, so it is {had} MB"
            )));
        }
        Ok(engine)
    }

    /// Returns once the search, if there is one, has given its move.
    fn stop(&mut self) {
        if let Some(Search { signals, thread }) = self.search.take() {
            signals.progress.cancel();
            self.engine = thread.join().ok();
        }
    }

    fn forget(&mut self) {
        self.stop();
        self.engine = None;
    }
}

fn done(variant: &Variant, found: &SearchResult) -> String {
    let mut line = "done".to_owned();
    for (name, mv) in ["move", "ponder"].iter().zip(&found.line) {
        line += &format!(" {name}={}", by_number::write_move(variant, mv));
    }
    line
}

fn info(variant: &Variant, found: &SearchResult) -> String {
    // Scores are in men. A win is 100 less a hundredth for each ply, or 90 if its length is not known.
    let score = match found.score.plies_to_end() {
        Some(plies) => 10_000 * plies.signum() - plies,
        None if found.score.is_decided() => 9_000 * found.score.0.signum(),
        None => found.score.0,
    };
    let line: Vec<String> = found
        .line
        .iter()
        .map(|mv| by_number::write_move(variant, mv))
        .collect();
    let (SearchResult { depth, nodes, .. }, seconds) = (found, found.time.as_secs_f64());
    let score = f64::from(score) / 100.0;
    let speed = *nodes as f64 / seconds.max(1e-6) / 1e6;
    format!(
        "info depth={depth} score={score:.2} nodes={nodes} time={seconds:.3} nps={speed:.1} pv={}",
        quoted(&line.join(" "))
    )
}

fn error_line(message: &str) -> String {
    format!("error message={}", quoted(message))
}
