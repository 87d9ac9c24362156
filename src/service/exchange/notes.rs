//! Holds what a client knows of a game besides its moves.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde::Deserialize;

use crate::{Game, Outcome, Side, diagnostics::Result, pdn::Writer};

/// Notes make the tags and comments of a game that has no PDN of its own.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Notes {
    /// The players are as an import gives them: `Ann (White) v Bob (Black)`.
    pub players: Option<String>,
    /// Each move that was made in the workbench has its mover, by the number of plies before it.
    pub movers: BTreeMap<usize, Mover>,
    /// By the number of plies before them.
    pub comments: BTreeMap<usize, String>,
    pub result: Option<String>,
    /// Says why the record that it came from could be read no further.
    pub cut_short: Option<String>,
}

/// A mover is who made a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mover {
    Human,
    Engine,
}

impl Notes {
    pub(super) fn write(&self, game: &Game, event: &str, earlier_plies: usize) -> Result<Writer> {
        let start = game.start();
        let players = Side::each(|side| self.player(side, game));
        let mut writer = Writer::new(&start, event, players.each_ref().map(String::as_str));
        let has_names = Side::BOTH.iter().any(|&side| self.name(side).is_some());
        if let Some(players) = self.players.as_deref().filter(|_| !has_names) {
            writer.set_tag("Players", players);
        }
        match &self.result {
            Some(result) => writer.set_tag("Result", result),
            None => writer.set_result(game.variant(), Outcome::verdict(game.outcome())),
        }
        for (plies, played) in game.routes()?.iter().enumerate() {
            self.add_comment(plies, &mut writer);
            writer.add_move(played, &start, earlier_plies + plies);
        }
        self.add_comment(game.moves().len(), &mut writer);
        if let Some(reason) = &self.cut_short {
            writer.add_comment(&format!("The game stops here: {reason}."));
        }
        Ok(writer)
    }

    pub(super) fn comment(&self, plies: usize) -> Option<&str> {
        Some(self.comments.get(&plies)?.trim())
    }

    fn add_comment(&self, plies: usize, writer: &mut Writer) {
        if let Some(comment) = self.comment(plies) {
            writer.add_comment(comment);
        }
    }

    fn name(&self, side: Side) -> Option<&str> {
        let players = self.players.as_deref()?;
        let both = players.split_once(" (White) v ");
        match side {
            Side::White => both.map(|it| it.0).or(players.strip_suffix(" (White)")),
            Side::Black => both.map_or(players, |it| it.1).strip_suffix(" (Black)"),
        }
    }

    /// Updates an imported game's `White` and `Black` tags, if moves were added in the workbench.
    pub(super) fn add_later_players(&self, game: &Game, writer: &mut Writer) {
        if self.movers.is_empty() {
            return;
        }
        for side in Side::BOTH {
            writer.supersede_tag(&side.to_string(), &self.player(side, game));
        }
    }

    /// Says who made the moves of `side`. The named player made those that came with the game.
    fn player(&self, side: Side, game: &Game) -> String {
        let name = self.name(side);
        if self.movers.is_empty() {
            return name.unwrap_or("?").to_owned();
        }
        let mut names = IndexSet::<&str>::new();
        let first = usize::from(side != game.start().side_to_move());
        for plies_before in (first..game.moves().len()).step_by(2) {
            let mover = match self.movers.get(&plies_before) {
                Some(Mover::Human) => "human",
                Some(Mover::Engine) => "engine",
                None => name.unwrap_or("?"),
            };
            names.extend(mover.split(" and "));
        }
        if names.is_empty() || names.contains("?") {
            return "?".to_owned();
        }
        Vec::from_iter(names).join(" and ")
    }
}
