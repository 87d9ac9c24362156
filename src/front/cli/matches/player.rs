//! A player as the command line writes it: `depth=6,weights=FILE`.

use std::{path::PathBuf, str::FromStr, time::Duration};

use super::pairs::{self, PARAMETER, unquoted};
use crate::{
    Variant,
    arena::{Entrant, OwnEngine, RandomMover},
    diagnostics::{Code, Diagnostic, Result, nearest, or_list, quote},
    engine::{Evaluation, Level, Limits, MAX_DEPTH, Options},
    front::{
        cli::options::{duration, weights},
        dxp::{self, DxpEngine, Whereabouts},
        hub::{self, HubEngine},
        subprocess::{CommandLine, Log},
    },
};

const DEFAULT_TIME: Duration = Duration::from_millis(100);
/// As in `play`.
const LEVEL_TIME: Duration = Duration::from_secs(1);

const ANY_PARAMETER: &str = "param.NAME";
const OWN: &[&str] = &["depth", "time", "nodes", "level", "weights", "name"];
const RANDOM: &[&str] = &["random", "name"];
const HUB: &[&str] = &[
    "hub",
    "dir",
    "depth",
    "time",
    "nodes",
    ANY_PARAMETER,
    "timeout",
    "name",
];
const DXP: &[&str] = &["dxp", "dir", "time", "chat", "timeout", "name"];

#[derive(Clone, Default)]
pub(super) struct Settings {
    name: String,
    depth: Option<u32>,
    time: Option<Duration>,
    nodes: Option<u64>,
    level: Option<Level>,
    weights: Option<PathBuf>,
    is_random: bool,
    hub: Option<CommandLine>,
    parameters: Vec<hub::Setting>,
    dxp: Option<Whereabouts>,
    folder: Option<PathBuf>,
    chat: Option<String>,
    timeout: Option<Duration>,
}

pub(in crate::front::cli) struct Contestant {
    pub name: String,
    pub entrant: Box<dyn Entrant>,
}

impl Contestant {
    pub fn new(name: &str, entrant: impl Entrant + 'static) -> Self {
        Self {
            name: name.to_owned(),
            entrant: Box::new(entrant),
        }
    }
}

impl Settings {
    pub fn enter(&self, variant: &Variant, log: Log) -> Result<Contestant> {
        let Self { name, timeout, .. } = self;
        Ok(if let Some(command) = &self.hub {
            hub::unless_stacked(variant.clone())
                .map_err(|message| Diagnostic::error(Code::Unsupported, message))?;
            let engine = HubEngine {
                command: command.clone(),
                parameters: self.parameters.clone(),
                limits: self.limits(),
                timeout: *timeout,
                log,
            };
            Contestant::new(name, engine)
        } else if let Some(whereabouts) = &self.dxp {
            dxp::check(variant)?;
            let engine = DxpEngine {
                whereabouts: whereabouts.clone(),
                time: self.time.unwrap_or(DEFAULT_TIME),
                chat: self.chat.clone(),
                timeout: *timeout,
                log,
            };
            Contestant::new(name, engine)
        } else if self.is_random {
            Contestant::new(name, RandomMover)
        } else {
            Contestant::new(name, self.own_engine(variant)?)
        })
    }

    /// An engine at an address takes one connection.
    pub fn plays_one_game_at_a_time(&self) -> bool {
        matches!(self.dxp, Some(Whereabouts::Address(..)))
    }

    fn own_engine(&self, variant: &Variant) -> Result<OwnEngine> {
        Ok(OwnEngine {
            options: self.level.map_or(Options::default(), |it| it.options(0)),
            limits: self.limits(),
            evaluation: match &self.weights {
                Some(name) => weights(name, variant)?.into(),
                None => Evaluation::Usual,
            },
        })
    }

    fn limits(&self) -> Limits {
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
        self.time.map_or(limits, |time| limits.with_move_time(time))
    }

    fn give_folder_to_command(&mut self) -> Result<(), String> {
        match (&mut self.hub, &mut self.dxp) {
            (Some(command), _) | (_, Some(Whereabouts::Command(command))) => {
                command.folder = self.folder.take();
            }
            _ if self.folder.is_some() => {
                return Err("`dir` is for a command, and not for an address".to_owned());
            }
            _ => {}
        }
        Ok(())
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
            "timeout" => self.timeout = Some(duration(value)?),
            "weights" => self.weights = Some(unquoted(value).into()),
            "dir" => self.folder = Some(unquoted(value).into()),
            "hub" => self.hub = Some(value.parse()?),
            "dxp" => self.dxp = Some(value.parse()?),
            "chat" => self.chat = Some(value.to_owned()),
            "name" => value.clone_into(&mut self.name),
            _ => {
                let (name, value) = (key.trim_start_matches(PARAMETER), unquoted(value));
                if value.contains(|letter: char| letter == '"' || letter.is_control()) {
                    return Err("Hub cannot send a double quote or a control character".to_owned());
                }
                self.parameters.push((name.to_owned(), value.to_owned()));
            }
        }
        Ok(())
    }
}

impl FromStr for Settings {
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
        settings.give_folder_to_command()?;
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
