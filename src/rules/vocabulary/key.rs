//! Names the settings, and the blocks that hold them.

use std::{mem, sync::LazyLock};

use super::{SETTINGS, Setting, Usage};
use crate::rules::model::{
    Armies, Kind, KindNames, Lists, Pieces, Rules, RulesOfPlay, Setup, Side, Zone,
};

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
    /// Lists the blocks that a file can have, in the order in which it is written.
    pub fn all() -> impl Iterator<Item = Self> {
        let later = [
            Self::Capture,
            Self::Promotion,
            Self::Win,
            Self::Draw,
            Self::Notation,
        ];
        [Self::Top, Self::Hand]
            .into_iter()
            .chain(Pieces::ALL.map(Self::Piece))
            .chain(later)
    }

    /// Lists the blocks that a game with these `kinds` can have.
    pub fn all_of(kinds: &KindNames) -> impl Iterator<Item = Self> {
        Self::all().filter(|block| block.is_among(kinds))
    }

    fn is_among(self, kinds: &KindNames) -> bool {
        match self {
            Self::Piece(pieces) => kinds.has(pieces.kind),
            _ => true,
        }
    }

    /// Returns the word that starts the block, which is empty for the top level.
    pub fn first_word(self) -> &'static str {
        match self {
            Self::Top => "",
            Self::Hand => "hand",
            Self::Piece(pieces) => pieces.first_word(),
            Self::Capture => "capture",
            Self::Promotion => "promotion",
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Notation => "notation",
        }
    }

    /// Returns all that stands before the block's brace.
    pub fn heading(self, kinds: &KindNames) -> String {
        match self {
            Self::Piece(pieces) => pieces.heading(kinds),
            _ => self.first_word().to_owned(),
        }
    }

    /// Finds the block that has `heading`. A kind that `kinds` lacks is added, if there is room.
    pub fn with_heading(heading: &str, kinds: &mut KindNames) -> Option<Self> {
        let name = heading
            .strip_prefix("piece ")
            .and_then(|rest| rest.split(' ').next());
        if let Some(name) = name {
            kinds.add(name)?;
        }
        Self::all_of(kinds).find(|block| block.heading(kinds) == heading)
    }

    pub fn is_for_one_side(self) -> bool {
        matches!(self, Self::Piece(Pieces { side: Some(_), .. }))
    }

    /// Lists the block's keys in the order in which files are written.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        SETTINGS
            .iter()
            .filter_map(move |setting| setting.key.in_block(self))
    }
}

/// A key names a setting in its block.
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
    Letter(Pieces),
    Move(Pieces),
    Capture(Pieces),
    Landing(Pieces),
    Targets(Pieces),
    Value(Pieces),
    Hops(Pieces),
    Takes(Pieces),
    Range(Pieces),
    Becomes(Pieces),
    Taken(Pieces),
    Streak,
    Obligation,
    Continuation,
    Removal,
    Reversal,
    Turning,
    Revisiting,
    Priority,
    Prisoners,
    Bonus,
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
        static ALL: LazyLock<Vec<Key>> =
            LazyLock::new(|| Block::all().flat_map(Block::keys).collect());
        ALL.iter().copied()
    }

    /// Lists the keys that a game with these `kinds` has.
    pub fn all_of(kinds: &KindNames) -> impl Iterator<Item = Self> {
        Self::all().filter(|key| key.block().is_among(kinds))
    }

    /// Returns the same setting in `block`, if that block has it.
    pub fn in_block(self, block: Block) -> Option<Self> {
        let Block::Piece(pieces) = block else {
            return Some(self).filter(|key| key.block() == block);
        };
        Some(match self {
            Self::Letter(_) if pieces.kind.is_named() => Self::Letter(pieces),
            Self::Move(_) => Self::Move(pieces),
            Self::Capture(_) => Self::Capture(pieces),
            Self::Landing(_) => Self::Landing(pieces),
            Self::Targets(_) => Self::Targets(pieces),
            Self::Value(_) => Self::Value(pieces),
            Self::Hops(_) => Self::Hops(pieces),
            Self::Takes(_) => Self::Takes(pieces),
            Self::Range(_) => Self::Range(pieces),
            Self::Becomes(_) => Self::Becomes(pieces),
            Self::Taken(_) => Self::Taken(pieces),
            Self::Streak if pieces == Pieces::KINGS => Self::Streak,
            _ => return None,
        })
    }

    /// Returns the same key, with the kind of its block as `image` gives it.
    pub fn with_kind(self, image: impl FnOnce(Kind) -> Option<Kind>) -> Option<Self> {
        match self.block() {
            Block::Piece(pieces) => self.in_block(Block::Piece(Pieces {
                kind: image(pieces.kind)?,
                ..pieces
            })),
            _ => Some(self),
        }
    }

    /// Writes its block and its name, as in `capture.priority` or `piece prince.move`.
    pub fn path(self, kinds: &KindNames) -> String {
        match self.block() {
            Block::Top => self.name().to_owned(),
            block => format!("{}.{}", block.heading(kinds), self.name()),
        }
    }

    pub fn block(self) -> Block {
        match self {
            Self::Variant | Self::About | Self::Alias | Self::Extends => Block::Top,
            Self::Board | Self::Holes | Self::Lines | Self::Setup | Self::First | Self::Goal => {
                Block::Top
            }
            Self::Letter(pieces)
            | Self::Move(pieces)
            | Self::Capture(pieces)
            | Self::Landing(pieces)
            | Self::Targets(pieces)
            | Self::Value(pieces)
            | Self::Hops(pieces)
            | Self::Takes(pieces)
            | Self::Range(pieces)
            | Self::Becomes(pieces)
            | Self::Taken(pieces) => Block::Piece(pieces),
            Self::Men | Self::Moving | Self::HandZone => Block::Hand,
            Self::Streak => Block::Piece(Pieces::KINGS),
            Self::Obligation
            | Self::Continuation
            | Self::Removal
            | Self::Reversal
            | Self::Turning
            | Self::Revisiting
            | Self::Priority
            | Self::Prisoners
            | Self::Bonus => Block::Capture,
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
            Self::Setup | Self::Men | Self::HandZone | Self::Zone | Self::Reach | Self::Becomes(_)
        )
    }

    /// Returns its row of the vocabulary.
    pub fn setting(self) -> &'static Setting {
        SETTINGS
            .iter()
            .find(|setting| mem::discriminant(&setting.key) == mem::discriminant(&self))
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
        self.in_block(Block::Piece(Pieces {
            side,
            ..self.pieces()
        }))
    }

    /// Returns the same setting in each side's own block, if it is one of a block for both.
    pub fn for_each_side(self) -> Option<[Self; 2]> {
        let [white, black] = Side::each(|side| self.for_side(Some(side)));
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
        static DEFAULT: LazyLock<Rules> = LazyLock::new(Rules::default);
        (!self.setting().is_required).then(|| self.value_in(&DEFAULT))
    }
}

impl RulesOfPlay {
    /// Returns whether a block of pieces has a line for `key`.
    pub fn states(&self, key: Key) -> bool {
        let block = self.pieces.block(key.pieces());
        match key {
            Key::Letter(_) => block.letter.is_some(),
            Key::Move(_) => block.moves.is_some(),
            Key::Capture(_) => block.captures.is_some(),
            Key::Landing(_) => block.landing.is_some(),
            Key::Targets(_) => block.targets.is_some(),
            Key::Value(_) => block.value.is_some(),
            Key::Hops(_) => block.hops.is_some(),
            Key::Takes(_) => block.takes.is_some(),
            Key::Range(_) => block.range.is_some(),
            Key::Becomes(_) => block.becomes.is_some(),
            Key::Taken(_) => block.taken.is_some(),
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
        let zones = self
            .pieces
            .iter_mut()
            .filter(|(_, block)| !block.zone.items.is_empty());
        all.extend(zones.map(|(pieces, block)| (Key::Becomes(pieces), &mut block.zone)));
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
            Key::Win => self.wins.iter().map(|win| &win.armies).collect(),
            _ => self.endings.iter().map(|ending| &ending.armies).collect(),
        }
    }
}

/// A block of this name holds a test, and no settings.
pub(crate) const TEST_BLOCK: &str = "test";

/// Lists the words that can start a block.
pub(crate) fn block_names() -> impl Iterator<Item = &'static str> {
    let mut names = Vec::from_iter(Block::all().skip(1).map(Block::first_word));
    names.dedup();
    names.into_iter().chain([TEST_BLOCK])
}
