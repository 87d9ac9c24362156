//! Sets up the players of a match, other programs among them.

use std::str::FromStr;

use crate::{
    Variant,
    arena::{Entrant, OutsideEngine, PlayerText, Protocol},
    diagnostics::{Code, Diagnostic, Result},
    front::{
        dxp::{self, DxpEngine, Whereabouts},
        hub::{self, HubEngine},
        subprocess::{CommandLine, Log},
    },
    tablebase::Tablebases,
};

/// A player argument is a player's text, with the command or address in it read too.
#[derive(Clone)]
pub(super) struct PlayerArgument {
    text: PlayerText,
    program: Option<Program>,
    ends_in_comma: bool,
}

#[derive(Clone)]
enum Program {
    Hub(CommandLine),
    Dxp(Whereabouts),
}

/// A contestant is an entrant with the name that reports give it.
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

impl PlayerArgument {
    pub fn enter(
        &self,
        variant: &Variant,
        tablebases: &Tablebases,
        log: Log,
    ) -> Result<Contestant> {
        let OutsideEngine {
            parameters,
            chat,
            timeout,
            ..
        } = self.text.outside().clone();
        let entrant: Box<dyn Entrant> = match self.program.clone() {
            Some(Program::Hub(command)) => {
                hub::if_carried(variant.clone())
                    .map_err(|message| Diagnostic::error(Code::Unsupported, message))?;
                Box::new(HubEngine {
                    command,
                    parameters,
                    limits: self.text.limits(),
                    time_control: self.text.time_control(),
                    timeout,
                    log,
                })
            }
            Some(Program::Dxp(whereabouts)) => {
                dxp::check(variant)?;
                Box::new(DxpEngine {
                    whereabouts,
                    time: self.text.move_time(),
                    chat,
                    timeout,
                    log,
                })
            }
            None => self.text.entrant_with(variant, tablebases)?,
        };
        Ok(Contestant {
            name: self.text.name().to_owned(),
            entrant,
        })
    }

    pub fn threads(&self) -> usize {
        self.text.threads()
    }

    /// Says whether its last letter is a comma, as when the shell has cut a player in two at a space.
    pub fn ends_in_comma(&self) -> bool {
        self.ends_in_comma
    }

    /// An engine at an address takes one connection.
    pub fn plays_one_game_at_a_time(&self) -> bool {
        matches!(self.program, Some(Program::Dxp(Whereabouts::Address(..))))
    }
}

impl FromStr for PlayerArgument {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let ends_in_comma = text.trim_end().ends_with(',');
        let text: PlayerText = text.parse()?;
        let mut program = match &text.outside().protocol {
            Some(Protocol::Hub(command)) => Some(Program::Hub(
                command.parse().map_err(|error| format!("hub: {error}"))?,
            )),
            Some(Protocol::Dxp(place)) => Some(Program::Dxp(
                place.parse().map_err(|error| format!("dxp: {error}"))?,
            )),
            None => None,
        };
        let folder = text.outside().folder.clone();
        match &mut program {
            Some(Program::Hub(command) | Program::Dxp(Whereabouts::Command(command))) => {
                command.folder = folder
            }
            _ if folder.is_some() => {
                return Err("`dir` is for a command, and not for an address".to_owned());
            }
            _ => {}
        }
        Ok(Self {
            text,
            program,
            ends_in_comma,
        })
    }
}
