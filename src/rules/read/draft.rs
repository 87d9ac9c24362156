//! Lays each file's settings over its parent's, to make a draft of the rules.

use super::{Statement, Statements};
use crate::{
    diagnostics::{Code, Diagnostic, Report},
    rules::{
        model::{Kind, Labels, ListItem, Rules},
        vocabulary::{Key, Origins, Values},
    },
};

#[derive(Default)]
pub(crate) struct DraftRules {
    pub rules: Rules,
    pub origins: Origins,
    /// An error has left the values of these settings unknown.
    pub in_doubt: Vec<Key>,
    /// Says whether an error has left a kind unknown.
    pub has_unread_kind: bool,
    pub ancestor_game_type: Option<u16>,
}

impl DraftRules {
    /// Drops what a child does not inherit.
    pub fn inherit(&mut self) {
        self.ancestor_game_type = self.rules.labels.game_type.or(self.ancestor_game_type);
        self.rules.labels = Labels::default();
        for key in Key::all().filter(|key| !key.is_inherited()) {
            self.origins.forget(key);
        }
    }

    pub fn apply(&mut self, statements: &Statements, report: &mut Report) {
        let play = &mut self.rules.play;
        for stated in &statements.lines {
            match stated.key {
                Key::Win => play.wins.clear(),
                Key::Reach => play.reaches.clear(),
                Key::Ending => play.endings.clear(),
                Key::Unchanged => play.unchanged.clear(),
                _ => {}
            }
        }
        let places = statements.kinds.join(&mut play.kinds, report);
        for (own, place) in Kind::ALL.into_iter().zip(places) {
            if let Some((place, span)) = place.zip(statements.kinds.span(own)) {
                self.origins.record_kind(place, span.clone());
            }
        }
        let placed = |key: Key| key.with_kind(|kind| places[kind as usize]);
        self.has_unread_kind |= statements.has_unread_kind
            || statements
                .kinds
                .names
                .named()
                .iter()
                .any(|&it| places[it as usize].is_none());
        self.in_doubt
            .extend(statements.in_doubt.iter().copied().filter_map(placed));
        // A setup needs the letters, wherever the file gives them.
        let is_letter = |stated: &&Statement| matches!(stated.key, Key::Letter(_));
        let lines = || statements.lines.iter();
        for Statement { key, line } in lines()
            .filter(is_letter)
            .chain(lines().filter(|it| !is_letter(it)))
        {
            let Some(key) = placed(*key) else { continue };
            self.origins.record(key, line.span());
            let unheard = &mut Report::default();
            let report = if self.may_name_unread_kind(key) {
                unheard
            } else {
                &mut *report
            };
            let read = |values: &mut Values<'_>| {
                (key.setting().read)(values, &mut self.rules, key.pieces())
            };
            if key != Key::Extends && Values::read_all(line, key.usage(), report, read).is_none() {
                self.in_doubt.push(key);
            }
        }
        self.settle_board();
        self.settle_numbers(report);
        self.settle_homes();
    }

    /// Says whether an error in the line of `key` may only follow from one in a `piece` block.
    fn may_name_unread_kind(&self, key: Key) -> bool {
        let names_kinds = matches!(
            key,
            Key::Targets(_) | Key::Becomes(_) | Key::Taken(_) | Key::Win | Key::Reach | Key::Ending
        );
        let is_letter_in_doubt = || self.in_doubt.iter().any(|it| matches!(it, Key::Letter(_)));
        match key {
            Key::Setup => self.has_unread_kind || is_letter_in_doubt(),
            _ => self.has_unread_kind && names_kinds,
        }
    }

    /// Works out the points and the holes of the board as it now is.
    fn settle_board(&mut self) {
        let play = &mut self.rules.play;
        play.board.points = play.drawing.points().collect();
        let holes = play.listed_holes.placed(play.board.without_holes());
        play.board.holes = holes.iter().map(|it| it.square).collect();
    }

    /// Tells each list what `home` means in the setup as it now is.
    fn settle_homes(&mut self) {
        let play = &mut self.rules.play;
        let homes = play.setup.homes(play.board);
        for (_, lists) in play.lists_mut() {
            if lists.items.iter().any(ListItem::is_home) {
                lists.homes = homes;
            }
        }
    }

    /// Turns squares' numbers into squares. A number means what it does in the first file that has
    /// both it and a board.
    fn settle_numbers(&mut self, report: &mut Report) {
        if self.origins.of(Key::Board).is_none() {
            return;
        }
        let is_numbering_known = [Key::Board, Key::Holes, Key::Lines, Key::Origin]
            .into_iter()
            .all(|key| self.is_known(key));
        let play = &self.rules.play;
        if play.board.is_drawn() && play.drawing.lines.is_empty() {
            return;
        }
        let Rules { play, notation, .. } = &mut self.rules;
        let board = play.board;
        for (key, lists) in play.lists_mut() {
            let code = if key == Key::Setup {
                Code::SetupSquare
            } else {
                Code::ZoneSquare
            };
            let unsettled = lists.clone();
            let errors = lists.settle(board, notation.origin, code);
            let is_guess = !is_numbering_known && *lists != unsettled;
            if is_guess || errors.iter().any(Diagnostic::is_error) {
                self.in_doubt.push(key);
            }
            if is_numbering_known {
                errors.into_iter().for_each(|error| report.add(error));
            }
        }
    }

    /// Returns false if an error, here or in finding a parent, leaves the setting's value unknown.
    pub fn is_known(&self, key: Key) -> bool {
        !self.in_doubt.contains(&key)
            && (self.origins.of(key).is_some() || !self.in_doubt.contains(&Key::Extends))
    }
}
