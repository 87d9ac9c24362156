//! Parses a player as people write it, such as `depth=6,weights=FILE`.

use std::{path::PathBuf, str::FromStr, time::Duration};

use super::{
    EnginePlayer, Entrant, RandomPlayer, TimeControl,
    pairs::{self, PARAMETER, unquoted},
    player::EquippedEngine,
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, nearest, or_list, quote},
    engine::{Evaluation, Level, Limits, MAX_DEPTH, MAX_THREADS, Options},
    jobs::duration,
    tablebase::Tablebases,
};

const DEFAULT_TIME: Duration = Duration::from_millis(100);
/// A level has this long for a move, as in the `play` command.
const LEVEL_TIME: Duration = Duration::from_secs(1);

const MAX_HASH_MEGABYTES: u64 = 1 << 16;

const ANY_PARAMETER: &str = "param.NAME";
const OWN: &[&str] = &[
    "depth",
    "time",
    "tc",
    "nodes",
    "level",
    "hash",
    "threads",
    "weights",
    "tablebases",
    "name",
];
const RANDOM: &[&str] = &["random", "name"];
const HUB: &[&str] = &[
    "hub",
    "dir",
    "depth",
    "time",
    "tc",
    "nodes",
    "hash",
    "threads",
    ANY_PARAMETER,
    "timeout",
    "name",
];
const DXP: &[&str] = &["dxp", "dir", "time", "chat", "timeout", "name"];

/// A player's text is settings joined by commas, as the `match` command takes them: `depth=6`,
/// `time=100ms,weights=none`, `level=3` or `random`.
#[derive(Clone, Debug, Default)]
pub struct PlayerText {
    name: String,
    depth: Option<u32>,
    time: Option<Duration>,
    time_control: Option<TimeControl>,
    nodes: Option<u64>,
    megabytes: Option<usize>,
    threads: Option<usize>,
    level: Option<Level>,
    weights: Option<PathBuf>,
    tablebases: Option<PathBuf>,
    is_random: bool,
    outside: OutsideEngine,
}

/// Holds the settings of a player that is another program.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OutsideEngine {
    /// Says how the program is reached. The library's own players have no protocol.
    pub protocol: Option<Protocol>,
    /// Its command runs in this folder.
    pub folder: Option<PathBuf>,
    /// Holds the names and values of a Hub engine's own parameters.
    pub parameters: Vec<(String, String)>,
    /// Holds a message to send before a DXP game.
    pub chat: Option<String>,
    /// The program loses a game if a move takes longer than this.
    pub timeout: Option<Duration>,
}

/// A protocol is how another program is spoken to.
#[derive(Clone, Debug)]
pub enum Protocol {
    /// It speaks Hub, and this command starts it.
    Hub(String),
    /// It speaks DXP, and this is its address or the command that starts it.
    Dxp(String),
}

impl PlayerText {
    /// Gives its `name` setting, or else its whole text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Gives the settings that are for another program.
    pub fn outside(&self) -> &OutsideEngine {
        &self.outside
    }

    /// Gives its time for a move, or the default of 100 ms.
    pub fn move_time(&self) -> Duration {
        self.time.unwrap_or(DEFAULT_TIME)
    }

    /// Gives its time for a whole game, if it has a clock.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.time_control
    }

    /// Gives how many threads it searches on.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or(1)
    }

    /// Gives the limits of its search for each move, or with a clock for the first.
    pub fn limits(&self) -> Limits {
        let base = match (self.level, self.depth, self.nodes) {
            (Some(level), ..) => level.limits(LEVEL_TIME),
            (None, None, None) => Limits::NONE.with_move_time(DEFAULT_TIME),
            _ => Limits::NONE,
        };
        let limits = Limits {
            depth: self.depth.unwrap_or(base.depth),
            nodes: self.nodes.unwrap_or(base.nodes),
            ..base
        };
        match (self.time, self.time_control) {
            (Some(time), _) => limits.with_move_time(time),
            (_, Some(control)) => limits.with_clock(control.time, control.increment, control.moves),
            _ => limits,
        }
    }

    /// Makes the entrant that it describes. It fails for another program, which only the command
    /// line can start, and if its weights or its tablebases are not for `variant`.
    pub fn entrant(&self, variant: &Variant) -> Result<Box<dyn Entrant>> {
        self.entrant_with(variant, &Tablebases::default())
    }

    /// Does as [`entrant`](Self::entrant) does. An engine that names no tablebases gets the `usual` ones.
    pub fn entrant_with(&self, variant: &Variant, usual: &Tablebases) -> Result<Box<dyn Entrant>> {
        if self.outside.protocol.is_some() {
            let message = "only the `match` command can play against another program";
            return Err(Diagnostic::error(Code::Unsupported, message).into());
        }
        if self.is_random {
            return Ok(Box::new(RandomPlayer));
        }
        let evaluation = match &self.weights {
            Some(name) => Evaluation::open(name, variant)?,
            None => Evaluation::BuiltIn,
        };
        let tablebases = match &self.tablebases {
            Some(name) => Tablebases::chosen(Some(name), variant)?,
            None => usual.clone(),
        };
        let mut options = Options::default().with_threads(self.threads());
        if let Some(megabytes) = self.megabytes {
            (options.memory_bytes, options.takes_all_memory) =
                (megabytes.saturating_mul(1 << 20), true);
        }
        let player = EnginePlayer {
            options: self.level.map_or(options, |it| it.options(options)),
            limits: self.limits(),
            evaluation: self
                .level
                .map_or(evaluation.clone(), |it| it.evaluation(&evaluation)),
        };
        Ok(Box::new(EquippedEngine {
            player,
            tablebases,
            time_control: self.time_control,
        }))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let number = |most: u64| {
            let number = value.parse().ok().filter(|it| (1..=most).contains(it));
            number.ok_or(format!("write a whole number from 1 to {most}"))
        };
        match key {
            "random" if value.is_empty() => self.is_random = true,
            "random" => return Err("it takes no value".to_owned()),
            _ if value.is_empty() => return Err(format!("write `{key}=` and a value")),
            "depth" => self.depth = Some(number(MAX_DEPTH.into())? as u32),
            "nodes" => self.nodes = Some(number(1_000_000_000_000)?),
            "level" => self.level = Some(Level(number(Level::STRONGEST.into())? as u8)),
            "time" => self.time = Some(duration(value)?),
            "tc" => self.time_control = Some(value.parse()?),
            "hash" => {
                self.megabytes =
                    Some(number(MAX_HASH_MEGABYTES).map_err(|error| error + ", in MB")? as usize)
            }
            "threads" => self.threads = Some(number(MAX_THREADS as u64)? as usize),
            "timeout" => self.outside.timeout = Some(duration(value)?),
            "weights" => self.weights = Some(unquoted(value).into()),
            "tablebases" => self.tablebases = Some(unquoted(value).into()),
            "dir" => self.outside.folder = Some(unquoted(value).into()),
            "hub" => self.outside.protocol = Some(Protocol::Hub(value.to_owned())),
            "dxp" => self.outside.protocol = Some(Protocol::Dxp(value.to_owned())),
            "chat" => self.outside.chat = Some(value.to_owned()),
            "name" => value.clone_into(&mut self.name),
            _ => {
                let (name, value) = (key.trim_start_matches(PARAMETER), unquoted(value));
                if value.contains(|letter: char| letter == '"' || letter.is_control()) {
                    return Err("Hub cannot send a double quote or a control character".to_owned());
                }
                self.outside
                    .parameters
                    .push((name.to_owned(), value.to_owned()));
            }
        }
        Ok(())
    }
}

impl FromStr for PlayerText {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let given = pairs::split(text);
        let has = |wanted: &str| given.iter().any(|(key, _)| *key == wanted);
        let (kind, keys) = match () {
            () if has("hub") => ("a Hub engine", HUB),
            () if has("dxp") => ("a DXP engine", DXP),
            () if has("random") => ("a random player", RANDOM),
            () => ("this program's engine", OWN),
        };
        let mut settings = Self {
            name: text.trim().to_owned(),
            ..Self::default()
        };
        for (index, (key, value)) in given.iter().enumerate() {
            let listed = if key.starts_with(PARAMETER) {
                ANY_PARAMETER
            } else {
                key
            };
            if !keys.contains(&listed) {
                return Err(unknown(key, kind, keys));
            } else if given[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(format!("`{key}` is set twice"));
            }
            let set = settings.set(key, value.trim());
            set.map_err(|error| format!("{key}: {error}"))?;
        }
        if has("time") && has("tc") {
            return Err(
                "`time` is for each move and `tc` for the game, so give only one".to_owned(),
            );
        }
        for key in ["hash", "threads"] {
            if has(key) && has(&format!("{PARAMETER}{key}")) {
                return Err(format!(
                    "`{key}` and `{PARAMETER}{key}` are the same, so give only one"
                ));
            }
        }
        if has("hub") {
            let own = [("hash", settings.megabytes), ("threads", settings.threads)];
            let parameters = own
                .into_iter()
                .filter_map(|(name, value)| Some((name.to_owned(), value?.to_string())));
            settings.outside.parameters.extend(parameters);
        }
        Ok(settings)
    }
}

fn unknown(key: &str, kind: &str, keys: &[&str]) -> String {
    let all = [OWN, RANDOM, HUB, DXP].concat();
    let advice = match nearest(key, all.iter().copied()) {
        Some(near) if near != key && !key.starts_with(PARAMETER) => {
            format!("did you mean `{near}`?")
        }
        _ => format!(
            "it takes {}",
            or_list(keys.iter().map(|it| format!("`{it}`")))
        ),
    };
    format!("{} is not a setting of {kind}; {advice}", quote(key))
}
