//! Names the settings, and the blocks that hold them.

use std::fmt;

use super::{SETTINGS, Setting, Usage};
use crate::rules::model::{Armies, Lists, Pieces, Rules, RulesOfPlay, Setup, Side, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Block {
    Top,
    Hand,
    Piece(Pieces),
    Capture,
    Promotion,
    Win,
    Draw,
    Notation,
}

impl Block {
    pub const ALL: [Self; 13] = [
        Self::Top,
        Self::Hand,
        Self::Piece(Pieces::ALL[0]),
        Self::Piece(Pieces::ALL[1]),
        Self::Piece(Pieces::ALL[2]),
        Self::Piece(Pieces::ALL[3]),
        Self::Piece(Pieces::ALL[4]),
        Self::Piece(Pieces::ALL[5]),
        Self::Capture,
        Self::Promotion,
        Self::Win,
        Self::Draw,
        Self::Notation,
    ];

    /// Returns the block's name, which is empty for the top level.
    pub fn name(self) -> &'static str {
        match self {
            Self::Top => "",
            Self::Hand => "hand",
            Self::Piece(pieces) => pieces.block_name(),
            Self::Capture => "capture",
            Self::Promotion => "promotion",
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Notation => "notation",
        }
    }

    pub fn is_for_one_side(self) -> bool {
        matches!(self, Self::Piece(Pieces { side: Some(_), .. }))
    }

    /// Lists the block's keys in the order in which files are written.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        let all = SETTINGS.iter().flat_map(|setting| setting.keys).copied();
        all.filter(move |key| key.block() == self)
    }
}

/// A key names a setting in its block. It displays as `capture.priority`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Variant,
    About,
    Alias,
    Extends,
    Board,
    Holes,
    Lines,
    Setup,
    First,
    Goal,
    Men,
    Moving,
    HandZone,
    Move(Pieces),
    Capture(Pieces),
    Landing(Pieces),
    Targets(Pieces),
    Value(Pieces),
    Hops(Pieces),
    Takes(Pieces),
    Streak,
    Obligation,
    Continuation,
    Removal,
    Reversal,
    Turning,
    Revisiting,
    Priority,
    Prisoners,
    Zone,
    Timing,
    Win,
    Reach,
    Reply,
    Blocked,
    Repetition,
    NoProgress,
    KingsOnly,
    Ending,
    Unchanged,
    Squares,
    Origin,
    CaptureSign,
    Points,
    GameType,
}

/// Names the part of `Rules` that a setting belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Labels,
    Play,
    Notation,
}

impl Key {
    /// Lists every key in the order in which files are written.
    pub fn all() -> impl Iterator<Item = Self> {
        Block::ALL.into_iter().flat_map(Block::keys)
    }

    pub fn block(self) -> Block {
        match self {
            Self::Variant | Self::About | Self::Alias | Self::Extends => Block::Top,
            Self::Board | Self::Holes | Self::Lines | Self::Setup | Self::First | Self::Goal => {
                Block::Top
            }
            Self::Move(pieces)
            | Self::Capture(pieces)
            | Self::Landing(pieces)
            | Self::Targets(pieces)
            | Self::Value(pieces)
            | Self::Hops(pieces)
            | Self::Takes(pieces) => Block::Piece(pieces),
            Self::Men | Self::Moving | Self::HandZone => Block::Hand,
            Self::Streak => Block::Piece(Pieces::KINGS),
            Self::Obligation
            | Self::Continuation
            | Self::Removal
            | Self::Reversal
            | Self::Turning
            | Self::Revisiting
            | Self::Priority
            | Self::Prisoners => Block::Capture,
            Self::Zone | Self::Timing => Block::Promotion,
            Self::Win | Self::Reach | Self::Reply | Self::Blocked => Block::Win,
            Self::Repetition
            | Self::NoProgress
            | Self::KingsOnly
            | Self::Ending
            | Self::Unchanged => Block::Draw,
            Self::Squares | Self::Origin | Self::CaptureSign | Self::Points | Self::GameType => {
                Block::Notation
            }
        }
    }

    pub fn part(self) -> Part {
        match self {
            Self::Variant | Self::About | Self::Alias | Self::Extends | Self::GameType => {
                Part::Labels
            }
            _ if self.block() == Block::Notation => Part::Notation,
            _ => Part::Play,
        }
    }

    pub fn is_inherited(self) -> bool {
        self.part() != Part::Labels
    }

    /// Returns whether a file may give it on any number of lines, which replace all of the
    /// parent's.
    pub fn has_many_lines(self) -> bool {
        matches!(
            self,
            Self::Win | Self::Reach | Self::Ending | Self::Unchanged
        )
    }

    /// Returns whether its value may have a part for each side, which may start a new line.
    pub fn names_sides(self) -> bool {
        matches!(
            self,
            Self::Setup | Self::Men | Self::HandZone | Self::Zone | Self::Reach
        )
    }

    /// Returns its row of the vocabulary.
    pub fn setting(self) -> &'static Setting {
        SETTINGS
            .iter()
            .find(|setting| setting.keys.contains(&self))
            .expect("the vocabulary has a row for every key")
    }

    pub fn name(self) -> &'static str {
        self.setting().name
    }

    pub fn usage(self) -> Usage<'static> {
        Usage {
            name: self.name(),
            example: self.setting().example,
        }
    }

    /// Returns the pieces whose block the key is in; for any other block, the men.
    pub fn pieces(self) -> Pieces {
        match self.block() {
            Block::Piece(pieces) => pieces,
            _ => Pieces::MEN,
        }
    }

    /// Returns the same setting in the block for one side, or for both, if that block has it.
    pub fn for_side(self, side: Option<Side>) -> Option<Self> {
        let block = Block::Piece(Pieces {
            side,
            ..self.pieces()
        });
        self.setting()
            .keys
            .iter()
            .copied()
            .find(|key| key.block() == block)
    }

    /// Returns the same setting in each side's own block, if it is one of a block for both.
    pub fn for_each_side(self) -> Option<[Self; 2]> {
        let [white, black] = Side::BOTH.map(|side| self.for_side(Some(side)));
        Some([white?, black?]).filter(|_| !self.block().is_for_one_side())
    }

    /// Writes the setting's value as a file would give it: one line of text, or several.
    pub fn value_in(self, rules: &Rules) -> String {
        (self.setting().write)(rules, self.pieces())
    }

    /// Returns whether the setting has its default value. For one side, the default is what holds
    /// for both.
    pub fn is_default_in(self, rules: &Rules) -> bool {
        let value = Some(self.value_in(rules));
        if self.block().is_for_one_side() {
            value == self.for_side(None).map(|both| both.value_in(rules))
        } else {
            value == self.default_value()
        }
    }

    /// Returns false for a side's setting that has no line, and for one that each side has a line
    /// for.
    pub fn applies_in(self, rules: &Rules) -> bool {
        match self.for_each_side() {
            Some(sides) => !sides.into_iter().all(|own| rules.play.states(own)),
            None => !self.block().is_for_one_side() || rules.play.states(self),
        }
    }

    /// Returns whether a file that restates these rules has a line for it.
    pub fn is_needed_in(self, rules: &Rules) -> bool {
        self.applies_in(rules) && (self.block().is_for_one_side() || !self.is_default_in(rules))
    }

    /// Writes the setting's default value, unless the setting is required.
    pub fn default_value(self) -> Option<String> {
        (!self.setting().is_required).then(|| self.value_in(&Rules::default()))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.block() {
            Block::Top => out.pad(self.name()),
            block => out.pad(&format!("{}.{}", block.name(), self.name())),
        }
    }
}

impl RulesOfPlay {
    /// Returns whether a block of pieces has a line for `key`.
    pub fn states(&self, key: Key) -> bool {
        let block = self.pieces.block(key.pieces());
        match key {
            Key::Move(_) => block.moves.is_some(),
            Key::Capture(_) => block.captures.is_some(),
            Key::Landing(_) => block.landing.is_some(),
            Key::Targets(_) => block.targets.is_some(),
            Key::Value(_) => block.value.is_some(),
            Key::Hops(_) => block.hops.is_some(),
            Key::Takes(_) => block.takes.is_some(),
            _ => false,
        }
    }

    /// Lists the lists of squares that may number them, each with its setting.
    pub fn lists_mut(&mut self) -> Vec<(Key, &mut Lists)> {
        let mut all = vec![(Key::HandZone, &mut self.hand.zone)];
        if let Setup::Squares(lists) = &mut self.setup {
            all.push((Key::Setup, lists));
        }
        if let Zone::Squares(lists) = &mut self.zone {
            all.push((Key::Zone, lists));
        }
        all.extend(
            self.reaches
                .iter_mut()
                .map(|it| (Key::Reach, &mut it.squares)),
        );
        all
    }

    /// Returns the armies of each line of `key`, which is a win's or a draw's `ending`.
    pub fn armies_of(&self, key: Key) -> Vec<&Armies> {
        match key {
            Key::Win => self.wins.iter().collect(),
            _ => self.endings.iter().map(|ending| &ending.armies).collect(),
        }
    }
}

/// A block of this name holds a test, and no settings.
pub(crate) const TEST_BLOCK: &str = "test";

/// Lists the words that can start a block.
pub(crate) fn block_names() -> impl Iterator<Item = &'static str> {
    Block::ALL[1..]
        .iter()
        .filter(|block| !block.is_for_one_side())
        .map(|block| block.name())
        .chain([TEST_BLOCK])
}
