//! Every setting of the language in one table, which drives reading, suggestions, writing and the manual.

use std::fmt;

use super::{
    Board, Choice, Criterion, Directions, Duty, Ending, Goal, Kind, Landing, Origin, Pattern, Removal, Reversal, Rules,
    Setup, Side, SquareNames, Targets, Timing, values::Values, words::Word,
};
use crate::{
    syntax::string_literal,
    text::{Code, Diagnostic, Place, quote},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Block {
    Top,
    Man,
    King,
    Capture,
    Promotion,
    Draw,
    Notation,
}

impl Block {
    pub const ALL: [Self; 7] =
        [Self::Top, Self::Man, Self::King, Self::Capture, Self::Promotion, Self::Draw, Self::Notation];

    pub fn of(kind: Kind) -> Self {
        if kind == Kind::King { Self::King } else { Self::Man }
    }

    /// Empty for the top level.
    pub fn name(self) -> &'static str {
        ["", "man", "king", "capture", "promotion", "draw", "notation"][self as usize]
    }

    pub fn settings(self) -> impl Iterator<Item = &'static Setting> {
        SETTINGS.iter().filter(move |setting| setting.blocks.contains(&self))
    }

    fn kind(self) -> Kind {
        Kind::king_if(self == Self::King)
    }
}

/// A setting in its block. It displays as `capture.priority`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub Block, pub &'static str);

impl Key {
    /// As a file would give it.
    pub fn value_in(self, rules: &Rules) -> String {
        self.0
            .settings()
            .find(|setting| setting.name == self.1)
            .map(|setting| (setting.write)(rules, self.0))
            .unwrap_or_default()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == Block::Top { out.pad(self.1) } else { out.pad(&format!("{}.{}", self.0.name(), self.1)) }
    }
}

pub(crate) struct Setting {
    pub name: &'static str,
    pub blocks: &'static [Block],
    pub help: &'static str,
    /// The form of its value, where `words` does not say all.
    pub form: &'static str,
    pub words: &'static [Word],
    /// A whole line that is right.
    pub example: &'static str,
    pub is_required: bool,
    pub is_inherited: bool,
    pub(super) read: fn(&mut Values<'_>, &mut Rules, Block) -> Option<()>,
    /// The value as a file would give it: one line of text, or for `ending` several.
    pub write: fn(&Rules, Block) -> String,
}

impl Setting {
    /// `None` for a required setting.
    pub fn default_value(&self) -> Option<String> {
        (!self.is_required).then(|| (self.write)(&Rules::default(), self.blocks[0]))
    }
}

/// Every setting in every block, in the order in which files are written.
pub(crate) fn keys() -> impl Iterator<Item = (Key, &'static Setting)> {
    Block::ALL.into_iter().flat_map(|block| block.settings().map(move |setting| (Key(block, setting.name), setting)))
}

const OPTIONAL: Setting = Setting {
    name: "",
    blocks: &[Block::Top],
    help: "",
    form: "",
    words: &[],
    example: "",
    is_required: false,
    is_inherited: true,
    read: |_, _, _| Some(()),
    write: |_, _| NONE.to_owned(),
};
const NONE: &str = "none";
const PIECES: &[Block] = &[Block::Man, Block::King];

/// A setting whose value is one word of `$type`.
macro_rules! choice {
    ($block:ident, $field:ident: $type:ty = $example:literal, $help:literal) => {
        Setting {
            name: stringify!($field),
            blocks: &[Block::$block],
            help: $help,
            words: <$type>::WORDS,
            example: concat!(stringify!($field), " ", $example),
            read: |values, rules, _| values.choice().map(|value| rules.$field = value),
            write: |rules, _| rules.$field.word().to_owned(),
            ..OPTIONAL
        }
    };
}

/// A setting whose value is a number or `none`.
macro_rules! limit {
    ($block:ident, $name:literal, $field:ident: $least:literal..=$most:literal = $example:literal, $help:literal) => {
        Setting {
            name: $name,
            blocks: &[Block::$block],
            help: $help,
            form: concat!($least, " to ", $most, ", or `none`"),
            example: concat!($name, " ", $example),
            read: |values, rules, _| values.limit($least..=$most).map(|limit| rules.$field = limit),
            write: |rules, _| rules.$field.map_or(NONE.to_owned(), |limit| limit.to_string()),
            ..OPTIONAL
        }
    };
}

pub(crate) static SETTINGS: &[Setting] = &[
    Setting {
        name: "variant",
        help: "the name to show",
        form: "`\"Display name\"`",
        example: "variant \"My draughts\"",
        is_required: true,
        is_inherited: false,
        read: |values, rules, _| read_title(values).map(|title| rules.title = title),
        write: |rules, _| string_literal(&rules.title),
        ..OPTIONAL
    },
    Setting {
        name: "about",
        help: "what sets the variant apart",
        form: "`\"One or two sentences\"`",
        example: "about \"Played on rainy days.\"",
        is_inherited: false,
        read: |values, rules, _| values.string().map(|about| rules.about.clone_from(&about.text)),
        write: |rules, _| if rules.about.is_empty() { NONE.to_owned() } else { string_literal(&rules.about) },
        ..OPTIONAL
    },
    Setting {
        name: "alias",
        help: "other names that find a bundled variant",
        form: "a list of names",
        example: "alias checkers, american",
        is_inherited: false,
        read: |values, rules, _| values.list_or_none(|it| Some(it.bare_name()?.0)).map(|names| rules.aliases = names),
        write: |rules, _| list_or_none(&rules.aliases, ", "),
        ..OPTIONAL
    },
    // `load` reads this one, before the others.
    Setting {
        name: "extends",
        help: "the variant whose settings this file inherits",
        form: "a name, or `\"relative/path.rules\"`",
        example: "extends english",
        is_inherited: false,
        ..OPTIONAL
    },
    Setting {
        name: "board",
        help: "the size of the board, and which squares are played on",
        form: "`W x H` (3 to 16 each), then `checkered`, `mirrored` or `plain`",
        words: Pattern::WORDS,
        example: "board 8 x 8 checkered",
        is_required: true,
        read: |values, rules, _| Board::read(values).map(|board| rules.board = board),
        write: |rules, _| rules.board.to_string(),
        ..OPTIONAL
    },
    Setting {
        name: "setup",
        help: "where the pieces start",
        form: "`rows 1-3`, or `white a1, Kc1 black b8, d8`",
        words: Setup::WORDS,
        example: "setup rows 1-3",
        is_required: true,
        read: |values, rules, _| Setup::read(values).map(|setup| rules.setup = setup),
        write: |rules, _| rules.setup.to_string(),
        ..OPTIONAL
    },
    choice!(Top, first: Side = "black", "the side that moves first"),
    choice!(Top, goal: Goal = "giveaway", "how a game is won"),
    Setting {
        name: "move",
        blocks: PIECES,
        help: "where the piece goes without capturing",
        form: "a list of directions, or `none`",
        words: &Directions::WORDS,
        example: "move forward-diagonal",
        is_required: true,
        read: |values, rules, block| Directions::read(values).map(|moves| rules.piece_mut(block.kind()).moves = moves),
        write: |rules, block| rules.piece(block.kind()).moves.to_string(),
        ..OPTIONAL
    },
    Setting {
        name: "capture",
        blocks: PIECES,
        help: "where the piece jumps",
        form: "a list of directions, or `none`",
        words: &Directions::WORDS,
        example: "capture diagonal",
        is_required: true,
        read: |values, rules, block| {
            Directions::read(values).map(|jumps| rules.piece_mut(block.kind()).captures = jumps)
        },
        write: |rules, block| rules.piece(block.kind()).captures.to_string(),
        ..OPTIONAL
    },
    Setting {
        name: "landing",
        blocks: PIECES,
        help: "where a flying jump may land",
        words: Landing::WORDS,
        example: "landing behind",
        read: |values, rules, block| values.choice().map(|landing| rules.piece_mut(block.kind()).landing = landing),
        write: |rules, block| rules.piece(block.kind()).landing.word().to_owned(),
        ..OPTIONAL
    },
    Setting {
        name: "targets",
        blocks: PIECES,
        help: "which pieces it can take",
        words: Targets::WORDS,
        example: "targets men",
        read: |values, rules, block| values.choice().map(|targets| rules.piece_mut(block.kind()).targets = targets),
        write: |rules, block| rules.piece(block.kind()).targets.word().to_owned(),
        ..OPTIONAL
    },
    Setting {
        name: "value",
        blocks: PIECES,
        help: "what taking it counts under `most-value`",
        form: "1 to 10000",
        example: "value 2",
        read: |values, rules, block| {
            values.number("`value`", 1..=10_000).map(|it| rules.piece_mut(block.kind()).value = it)
        },
        write: |rules, block| rules.piece(block.kind()).value.to_string(),
        ..OPTIONAL
    },
    limit!(King, "streak", streak: 1..=100 = 3, "the most quiet moves in a row by one king, while its side has a man"),
    choice!(Capture, obligation: Duty = "optional", "whether a player who can capture must"),
    choice!(Capture, continuation: Duty = "optional", "whether a piece that can jump on must"),
    choice!(Capture, removal: Removal = "immediate", "when a jumped piece leaves the board"),
    choice!(Capture, reversal: Reversal = "allowed", "whether a piece may turn straight back between two jumps"),
    Setting {
        name: "priority",
        blocks: &[Block::Capture],
        help: "which captures go first; each criterion breaks the ties left by those before it",
        form: "a list of criteria, or `none`",
        words: Criterion::WORDS,
        example: "priority most-pieces, most-kings",
        read: |values, rules, _| read_priority(values).map(|criteria| rules.priority = criteria),
        write: |rules, _| list_or_none(rules.priority.iter().map(|criterion| criterion.word()), ", "),
        ..OPTIONAL
    },
    Setting {
        name: "zone",
        blocks: &[Block::Promotion],
        help: "how many of the farthest rows crown",
        form: "1 to one less than the board's height",
        example: "zone 2",
        read: |values, rules, _| {
            values.number("`zone`", 1..=u16::from(Board::MAX_SIZE) - 1).map(|rows| rules.zone = rows)
        },
        write: |rules, _| rules.zone.to_string(),
        ..OPTIONAL
    },
    choice!(Promotion, timing: Timing = "at-rest", "what happens to a man that jumps into the zone"),
    limit!(Draw, "repetition", repetition: 2..=10000 = 3, "a draw when a position stands for the Nth time with the same side to move"),
    limit!(Draw, "no-progress", no_progress: 1..=10000 = 40, "a draw after N moves each with no capture and no crowning"),
    limit!(Draw, "kings-only", kings_only: 1..=10000 = 25, "a draw after N moves each that were all quiet king moves"),
    Setting {
        name: "ending",
        blocks: &[Block::Draw],
        help: "a draw once this material has stood for N moves each; any number of these lines",
        form: "`ARMY vs ARMY after N`, or `none`",
        words: Ending::WORDS,
        example: "ending 3 kings vs 1 king after 15",
        read: |values, rules, _| match values.take_word(NONE) {
            true => Some(()),
            false => Ending::read(values).map(|ending| rules.endings.push(ending)),
        },
        write: |rules, _| list_or_none(&rules.endings, "\n"),
        ..OPTIONAL
    },
    choice!(Notation, squares: SquareNames = "numeric", "how squares are printed; input takes both"),
    choice!(Notation, origin: Origin = "bottom-right", "where square 1 is, as White sees the board"),
    Setting {
        name: "capture-sign",
        blocks: &[Block::Notation],
        help: "the sign printed in a capture; input takes all three",
        form: "`\"x\"`, `\":\"`, `\"-\"`",
        example: "capture-sign \":\"",
        read: |values, rules, _| read_capture_sign(values).map(|sign| rules.capture_sign = sign),
        write: |rules, _| format!("\"{}\"", rules.capture_sign),
        ..OPTIONAL
    },
    Setting {
        name: "points",
        blocks: &[Block::Notation],
        help: "whether a win is written `1-0` or `2-0`",
        form: "1 or 2",
        example: "points 2",
        read: |values, rules, _| values.number("`points`", 1..=2).map(|points| rules.points = points),
        write: |rules, _| rules.points.to_string(),
        ..OPTIONAL
    },
    Setting {
        is_inherited: false,
        ..limit!(Notation, "game-type", game_type: 0..=999 = 20, "the variant's GameType number in PDN")
    },
];

fn list_or_none(items: impl IntoIterator<Item = impl fmt::Display>, joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { NONE.to_owned() } else { items.join(joint) }
}

fn read_title(values: &mut Values<'_>) -> Option<String> {
    let title = values.string()?;
    if title.text.trim().is_empty() {
        let fault = Diagnostic::error(Code::MissingSetting, "the variant's name is empty").at(&title.place, "no name");
        return values.fail(fault.help("write the name between the quotes"));
    }
    Some(title.text.clone())
}

fn read_priority(values: &mut Values<'_>) -> Option<Vec<Criterion>> {
    let mut seen: Vec<(Criterion, Place)> = Vec::new();
    values.list_or_none(|values| {
        let criterion: Criterion = values.choice()?;
        if let Some((_, first)) = seen.iter().find(|(earlier, _)| *earlier == criterion) {
            return values.fail(
                Diagnostic::error(Code::DuplicateCriterion, format!("`{}` is listed twice", criterion.word()))
                    .at(&values.last_place(), "again here")
                    .at(first, "first here")
                    .help("remove the second: it has no ties left to break"),
            );
        }
        seen.push((criterion, values.last_place()));
        Some(criterion)
    })
}

fn read_capture_sign(values: &mut Values<'_>) -> Option<char> {
    let sign = values.string()?;
    ['x', ':', '-'].into_iter().find(|known| known.to_string() == sign.text.to_lowercase()).or_else(|| {
        let fault = Diagnostic::error(Code::UnknownValue, format!("{} is not a capture sign", quote(&sign.text)));
        values.fail(fault.at(&sign.place, "unknown value").help("write `\"x\"`, `\":\"` or `\"-\"`"))
    })
}
