//! The settings by name, and the blocks that hold them.

use std::fmt;

use super::{
    Kind, Rules,
    values::Usage,
    vocabulary::{SETTINGS, Setting},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Block {
    Top,
    Piece(Kind),
    Capture,
    Promotion,
    Draw,
    Notation,
}

impl Block {
    pub const ALL: [Self; 7] = [
        Self::Top,
        Self::Piece(Kind::Man),
        Self::Piece(Kind::King),
        Self::Capture,
        Self::Promotion,
        Self::Draw,
        Self::Notation,
    ];

    /// Empty for the top level.
    pub fn name(self) -> &'static str {
        match self {
            Self::Top => "",
            Self::Piece(kind) => kind.name(),
            Self::Capture => "capture",
            Self::Promotion => "promotion",
            Self::Draw => "draw",
            Self::Notation => "notation",
        }
    }

    /// In the order in which files are written.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        let all = SETTINGS.iter().flat_map(|setting| setting.keys).copied();
        all.filter(move |key| key.block() == self)
    }
}

/// A setting in its block. It displays as `capture.priority`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Variant,
    About,
    Alias,
    Extends,
    Board,
    Holes,
    Setup,
    First,
    Goal,
    Move(Kind),
    Capture(Kind),
    Landing(Kind),
    Targets(Kind),
    Value(Kind),
    Streak,
    Obligation,
    Continuation,
    Removal,
    Reversal,
    Priority,
    Zone,
    Timing,
    Repetition,
    NoProgress,
    KingsOnly,
    Ending,
    Squares,
    Origin,
    CaptureSign,
    Points,
    GameType,
}

/// The part of `Rules` that a setting belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Labels,
    Play,
    Notation,
}

impl Key {
    /// In the order in which files are written.
    pub fn all() -> impl Iterator<Item = Self> {
        Block::ALL.into_iter().flat_map(Block::keys)
    }

    pub fn block(self) -> Block {
        match self {
            Self::Variant | Self::About | Self::Alias | Self::Extends => Block::Top,
            Self::Board | Self::Holes | Self::Setup | Self::First | Self::Goal => Block::Top,
            Self::Move(kind)
            | Self::Capture(kind)
            | Self::Landing(kind)
            | Self::Targets(kind)
            | Self::Value(kind) => Block::Piece(kind),
            Self::Streak => Block::Piece(Kind::King),
            Self::Obligation
            | Self::Continuation
            | Self::Removal
            | Self::Reversal
            | Self::Priority => Block::Capture,
            Self::Zone | Self::Timing => Block::Promotion,
            Self::Repetition | Self::NoProgress | Self::KingsOnly | Self::Ending => Block::Draw,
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

    /// Its row of the vocabulary.
    pub fn setting(self) -> &'static Setting {
        SETTINGS
            .iter()
            .find(|setting| setting.keys.contains(&self))
            .expect("the vocabulary has a row for every key")
    }

    pub fn name(self) -> &'static str {
        self.setting().name
    }

    pub(super) fn usage(self) -> Usage<'static> {
        Usage {
            name: self.name(),
            example: self.setting().example,
        }
    }

    /// The piece whose block it is in; for any other block, the man.
    pub(super) fn kind(self) -> Kind {
        Kind::king_if(self.block() == Block::Piece(Kind::King))
    }

    /// As a file would give it: one line of text, or for `ending` several.
    pub fn value_in(self, rules: &Rules) -> String {
        (self.setting().write)(rules, self.kind())
    }

    pub fn is_default_in(self, rules: &Rules) -> bool {
        self.default_value() == Some(self.value_in(rules))
    }

    /// `None` for a required setting.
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
