//! Tells whether a puzzle depends on one setting.

use std::fmt;

use super::{
    Puzzle,
    solver::{HOLDS, Solver},
};
use crate::{
    Game, Move, Variant,
    diagnostics::{Code, Diagnostic, Result, quote},
    explain::examples::Neighbour,
    rules::{Breadth, Change, Key},
};

/// `Showing` is a setting that puzzles are to show off. It displays as the line that stands for
/// being without the setting, such as `king { landing anywhere }`.
#[derive(Clone, Debug)]
pub struct Showing {
    without: Neighbour,
}

impl Showing {
    /// Reads a setting's name, such as `king.landing`. To be without it is to have the value of
    /// `parent`, or else the default, or else the nearest other value: whichever first changes the
    /// game. Text such as `king.landing=behind` names that value itself.
    pub fn read(text: &str, variant: &Variant, parent: Option<&Variant>) -> Result<Self> {
        let (name, value) = text
            .split_once('=')
            .map_or((text, None), |(name, value)| (name, Some(value)));
        let kinds = &variant.rules_of_play().kinds;
        let key = Key::named(name, kinds)?;
        let changes = match value {
            Some(value) => {
                let change = Change::typed(key, value)?;
                variant.changed(variant.title(), std::slice::from_ref(&change))?;
                vec![change]
            }
            None => {
                let inherited = parent.filter(|it| it.rules_of_play().kinds.has(key.pieces().kind));
                let inherited = inherited.map(|it| Change::none(key, it.rules()));
                let default = key.default_value().map(|value| Change { key, value });
                let near = variant.rules().alternatives_for(key, Breadth::Ideas);
                inherited.into_iter().chain(default).chain(near).collect()
            }
        };

        let name = quote(&key.path(kinds));
        let without = Neighbour::among(variant, changes).into_iter().next();
        let message = match without {
            _ if matches!(
                key,
                Key::Board | Key::Holes | Key::Lines | Key::Setup | Key::First | Key::Men
            ) =>
            {
                format!("{name} says where games start or are played, so no solution depends on it")
            }
            Some(without) => return Ok(Self { without }),
            None => format!("this game would be the same without that {name}"),
        };
        let help = "name a setting of the pieces, of captures, of crowning or of results";
        Err(Diagnostic::error(Code::UnknownValue, message)
            .help(help)
            .into())
    }

    /// Says whether the puzzle's first move is illegal without the setting, or does not win.
    pub(super) fn is_needed_for(
        &self,
        puzzle: &Puzzle,
        solver: &dyn Fn(&Variant) -> Result<Solver>,
    ) -> Result<bool> {
        let variant = &self.without.variant;
        let Some(position) = puzzle.position.under(variant) else {
            return Ok(false);
        };
        let game = Game::new(position);
        let is_first = |mv: &Move| mv.looks_like(&puzzle.line[0]);
        if game.outcome().is_some() {
            return Ok(false);
        }
        if !game.position().moves()?.iter().any(is_first) {
            return Ok(true);
        }
        Ok(solver(variant)?.search(&game, &is_first)?.score.0 < HOLDS)
    }
}

impl fmt::Display for Showing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Neighbour { change, variant } = &self.without;
        out.pad(&change.written(&variant.rules_of_play().kinds))
    }
}
