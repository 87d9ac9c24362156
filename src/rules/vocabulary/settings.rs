//! Lists every setting of the language in one table, which drives reading, suggestions, writing and
//! the manual.

use std::fmt;

use super::{
    Key, Values,
    readers::{TARGET_WORDS, read_letter},
};
use crate::{
    diagnostics::{Code, Diagnostic, Span, quote},
    rules::model::{
        Becomes, Blocked, Bonus, Choice, Continuation, Criterion, Directions, Duty, Ending, Figure,
        Goal, Hops, Kind, KindSet, Landing, Lists, MaterialWin, MenInHand, Moving, Origin, Pattern,
        Permission, Pieces, PrisonerRule, Range, Reach, Removal, Reply, Reversal, Rules, Setup,
        Side, SquareNames, Taken, Takes, Timing, Turning, Unchanged, Word, Zone,
    },
    syntax::string_literal,
};

pub(crate) struct Setting {
    pub name: &'static str,
    /// A setting of pieces has a like key in each of their blocks.
    pub key: Key,
    pub help: &'static str,
    /// Describes the form of its value, where `words` does not say all.
    pub form: &'static str,
    pub words: &'static [Word],
    /// The example is a whole, correct line.
    pub example: &'static str,
    pub is_required: bool,
    pub read: fn(&mut Values<'_>, &mut Rules, Pieces) -> Option<()>,
    pub write: fn(&Rules, Pieces) -> String,
}

const OPTIONAL: Setting = Setting {
    name: "",
    key: Key::Variant,
    help: "",
    form: "",
    words: &[],
    example: "",
    is_required: false,
    read: |_, _, _| Some(()),
    write: |_, _| NONE.to_owned(),
};
const NONE: &str = "none";

/// Makes a setting whose value is one word of `$type`.
macro_rules! choice {
    ($key:ident, $part:ident.$field:ident: $type:ty = $example:literal, $help:literal) => {
        Setting {
            name: stringify!($field),
            key: Key::$key,
            help: $help,
            words: <$type>::WORDS,
            example: concat!(stringify!($field), " ", $example),
            read: |values, rules, _| values.choice().map(|value| rules.$part.$field = value),
            write: |rules, _| rules.$part.$field.word().to_owned(),
            ..OPTIONAL
        }
    };
}

/// Makes a setting whose value is a number or `none`.
macro_rules! limit {
    (
        $key:ident, $name:literal,
        $part:ident.$field:ident: $least:literal..=$most:literal = $example:literal,
        $help:literal
    ) => {
        Setting {
            name: $name,
            key: Key::$key,
            help: $help,
            form: concat!($least, " to ", $most, ", or `none`"),
            example: concat!($name, " ", $example),
            read: |values, rules, _| values.limit($least..=$most, &mut rules.$part.$field),
            write: |rules, _| {
                rules
                    .$part
                    .$field
                    .map_or(NONE.to_owned(), |limit| limit.to_string())
            },
            ..OPTIONAL
        }
    };
}

pub(crate) static SETTINGS: &[Setting] = &[
    Setting {
        name: "variant",
        key: Key::Variant,
        help: "the name to show",
        form: "`\"Display name\"`",
        example: "variant \"My draughts\"",
        is_required: true,
        read: |values, rules, _| read_title(values).map(|title| rules.labels.title = title),
        write: |rules, _| string_literal(&rules.labels.title),
        ..OPTIONAL
    },
    Setting {
        name: "about",
        key: Key::About,
        help: "what sets the variant apart",
        form: "`\"One or two sentences\"`",
        example: "about \"Played on rainy days.\"",
        read: |values, rules, _| {
            values
                .string()
                .map(|about| rules.labels.about.clone_from(&about.text))
        },
        write: |rules, _| {
            if rules.labels.about.is_empty() {
                NONE.to_owned()
            } else {
                string_literal(&rules.labels.about)
            }
        },
        ..OPTIONAL
    },
    Setting {
        name: "alias",
        key: Key::Alias,
        help: "other names that find a bundled variant",
        form: "a list of names",
        example: "alias checkers, american",
        read: |values, rules, _| {
            values
                .list_or_none(|it| Some(it.bare_name()?.0))
                .map(|names| rules.labels.aliases = names)
        },
        write: |rules, _| list_or_none(&rules.labels.aliases, ", "),
        ..OPTIONAL
    },
    // `load` reads this one, before the others.
    Setting {
        name: "extends",
        key: Key::Extends,
        help: "the variant whose settings this file inherits",
        form: "a name, or `\"relative/path.rules\"`",
        example: "extends english",
        ..OPTIONAL
    },
    Setting {
        name: "board",
        key: Key::Board,
        help: "the size of the board, and which squares are played on",
        form: "`W x H` (3 to 16 each), then `checkered`, `mirrored`, `plain`, `alquerque`, \
               `hexagonal` or `drawn`",
        words: Pattern::WORDS,
        example: "board 8 x 8 checkered",
        is_required: true,
        read: |values, rules, _| rules.play.board.read(values),
        write: |rules, _| rules.play.board.to_string(),
    },
    Setting {
        name: "holes",
        key: Key::Holes,
        help: "playable squares that are taken off the board",
        form: "`d4, e5`, `a1-b2`, or `none`",
        example: "holes d4, e5",
        read: |values, rules, _| {
            Lists::read_holes(values).map(|holes| rules.play.listed_holes = holes)
        },
        write: |rules, _| list_or_none(rules.play.board.holes.iter(), ", "),
        ..OPTIONAL
    },
    Setting {
        name: "lines",
        key: Key::Lines,
        help: "the lines of a `drawn` board",
        form: "`a1-c3, f5-c4-c1, grid a1-e5`, or `none`",
        words: Figure::WORDS,
        example: "lines alquerque a3-e7, a1-c3, e1-c3, a1-e1",
        read: |values, rules, _| rules.play.drawing.read(values),
        write: |rules, _| list_or_none(&rules.play.drawing.strokes, ", "),
        ..OPTIONAL
    },
    Setting {
        name: "setup",
        key: Key::Setup,
        help: "where the pieces start",
        form: "`rows 1-3`, or `white a1, Kc1 black 1-12`",
        words: Setup::WORDS,
        example: "setup rows 1-3",
        is_required: true,
        read: |values, rules, _| {
            Setup::read(values, &rules.play).map(|setup| rules.play.setup = setup)
        },
        write: |rules, _| {
            rules
                .play
                .setup
                .written(&|piece| rules.play.letter_of(piece))
        },
    },
    choice!(First, play.first: Side = "black", "the side that moves first"),
    choice!(Goal, play.goal: Goal = "giveaway", "how a game is won"),
    Setting {
        name: "men",
        key: Key::Men,
        help: "the men that start off the board",
        form: "0 to 255 for each side, or `white 20 black 3`",
        words: Side::WORDS,
        example: "men 12",
        read: |values, rules, _| MenInHand::read(values).map(|men| rules.play.hand.men = men),
        write: |rules, _| rules.play.hand.men.to_string(),
        ..OPTIONAL
    },
    Setting {
        name: "moving",
        key: Key::Moving,
        help: "when a side that has men in hand may move or capture",
        words: Moving::WORDS,
        example: "moving any-time",
        read: |values, rules, _| values.choice().map(|it| rules.play.hand.moving = it),
        write: |rules, _| rules.play.hand.moving.word().to_owned(),
        ..OPTIONAL
    },
    Setting {
        name: "zone",
        key: Key::HandZone,
        help: "where men may be placed",
        form: "a list of squares",
        words: Lists::WORDS,
        example: "zone rows 1-3",
        read: |values, rules, _| {
            Lists::read_some(values, Code::ZoneSquare).map(|zone| rules.play.hand.zone = zone)
        },
        write: |rules, _| rules.play.hand.zone.to_string(),
        ..OPTIONAL
    },
    Setting {
        name: "letter",
        key: Key::Letter(Pieces::both(Kind::Third)),
        help: "what goes before its square in a setup and a FEN, as `K` does for a king",
        form: "one capital, but not `K`, `W` or `B`",
        example: "letter P",
        is_required: true,
        read: |values, rules, pieces| {
            read_letter(values).map(|it| rules.play.pieces.block_mut(pieces).letter = Some(it))
        },
        write: |rules, pieces| list_or_none(rules.play.pieces.letter(pieces), ""),
        ..OPTIONAL
    },
    Setting {
        name: "move",
        key: Key::Move(Pieces::MEN),
        help: "where the piece goes without capturing",
        form: "a list of directions, or `none`",
        words: Directions::MOVE_WORDS,
        example: "move forward-diagonal",
        is_required: true,
        read: |values, rules, pieces| {
            Directions::read_moves(values)
                .map(|moves| rules.play.pieces.block_mut(pieces).moves = Some(moves))
        },
        write: |rules, pieces| rules.play.rules_of(pieces).moves.to_string(),
    },
    Setting {
        name: "capture",
        key: Key::Capture(Pieces::MEN),
        help: "where the piece captures",
        form: "a list of directions, or `none`",
        words: Directions::CAPTURE_WORDS,
        example: "capture diagonal",
        is_required: true,
        read: |values, rules, pieces| {
            Directions::read_captures(values)
                .map(|jumps| rules.play.pieces.block_mut(pieces).captures = Some(jumps))
        },
        write: |rules, pieces| rules.play.rules_of(pieces).captures.to_string(),
    },
    Setting {
        name: "landing",
        key: Key::Landing(Pieces::MEN),
        help: "where a flying jump may land",
        words: Landing::WORDS,
        example: "landing behind",
        read: |values, rules, pieces| {
            values
                .choice()
                .map(|landing| rules.play.pieces.block_mut(pieces).landing = Some(landing))
        },
        write: |rules, pieces| rules.play.rules_of(pieces).landing.word().to_owned(),
        ..OPTIONAL
    },
    Setting {
        name: "targets",
        key: Key::Targets(Pieces::MEN),
        help: "which pieces it can take",
        form: "`all`, or a list of kinds such as `men, kings`",
        words: TARGET_WORDS,
        example: "targets men",
        read: |values, rules, pieces| {
            KindSet::read_targets(values, &rules.play.kinds)
                .map(|targets| rules.play.pieces.block_mut(pieces).targets = Some(targets))
        },
        write: |rules, pieces| match rules.play.rules_of(pieces).targets {
            KindSet::ALL => TARGET_WORDS[0].0.to_owned(),
            targets => list_or_none(targets.iter().map(|it| rules.play.kinds.plural(it)), ", "),
        },
        ..OPTIONAL
    },
    Setting {
        name: "value",
        key: Key::Value(Pieces::MEN),
        help: "what taking it counts under `most-value`",
        form: "1 to 10000",
        example: "value 2",
        read: |values, rules, pieces| {
            values
                .number("`value`", 1..=10_000)
                .map(|it| rules.play.pieces.block_mut(pieces).value = Some(it))
        },
        write: |rules, pieces| rules.play.rules_of(pieces).value.to_string(),
        ..OPTIONAL
    },
    Setting {
        name: "hops",
        key: Key::Hops(Pieces::MEN),
        help: "which pieces it hops over",
        form: "`any`, `own` or `enemy`, then `once` if there are no chains",
        words: Hops::WORDS,
        example: "hops own once",
        read: |values, rules, pieces| {
            Hops::read(values).map(|hops| rules.play.pieces.block_mut(pieces).hops = Some(hops))
        },
        write: |rules, pieces| rules.play.rules_of(pieces).hops.to_string(),
        ..OPTIONAL
    },
    Setting {
        name: "takes",
        key: Key::Takes(Pieces::MEN),
        help: "what an approach or a withdrawal takes",
        words: Takes::WORDS,
        example: "takes line",
        read: |values, rules, pieces| {
            values
                .choice()
                .map(|takes| rules.play.pieces.block_mut(pieces).takes = Some(takes))
        },
        write: |rules, pieces| rules.play.rules_of(pieces).takes.word().to_owned(),
        ..OPTIONAL
    },
    Setting {
        name: "range",
        key: Key::Range(Pieces::MEN),
        help: "the most steps that it flies: to move, to the piece that it takes, and beyond that",
        form: "2 to 15, or `none`",
        example: "range 3",
        read: |values, rules, pieces| {
            let range = rules.play.pieces.block_mut(pieces).range.insert(Range::ANY);
            values.limit(2..=15, &mut range.0)
        },
        write: |rules, pieces| list_or_none(rules.play.rules_of(pieces).range.0, ""),
        ..OPTIONAL
    },
    Setting {
        name: "becomes",
        key: Key::Becomes(Pieces::MEN),
        help: "what its own move turns it into",
        form: "`KIND on SQUARES`, `KIND on capture`, or `none`",
        words: Becomes::WORDS,
        example: "becomes king on rows 8",
        read: |values, rules, pieces| {
            let (becomes, zone) = Becomes::read(values, &rules.play.kinds, pieces.kind)?;
            let block = rules.play.pieces.block_mut(pieces);
            (block.becomes, block.zone) = (Some(becomes), zone);
            Some(())
        },
        write: |rules, pieces| match rules.play.becomes(pieces) {
            (Becomes::Nothing, _) => NONE.to_owned(),
            (Becomes::OnSquares(kind), zone) => {
                format!("{} on {zone}", rules.play.kinds.name(kind))
            }
            (Becomes::OnCapture(kind), _) => format!("{} on capture", rules.play.kinds.name(kind)),
        },
        ..OPTIONAL
    },
    Setting {
        name: "taken",
        key: Key::Taken(Pieces::MEN),
        help: "what being taken does to it",
        form: "`removed`, or `becomes KIND`",
        words: Taken::WORDS,
        example: "taken becomes man",
        read: |values, rules, pieces| {
            Taken::read(values, &rules.play.kinds, pieces.kind)
                .map(|taken| rules.play.pieces.block_mut(pieces).taken = Some(taken))
        },
        write: |rules, pieces| match rules.play.rules_of(pieces).taken {
            Taken::Removed => "removed".to_owned(),
            Taken::Becomes(kind) => format!("becomes {}", rules.play.kinds.name(kind)),
        },
        ..OPTIONAL
    },
    limit!(
        Streak, "streak", play.streak: 1..=100 = 3,
        "the most quiet moves in a row by one king, while its side has a man"
    ),
    choice!(
        Obligation, play.obligation: Duty = "optional",
        "whether a player who can capture must"
    ),
    choice!(
        Continuation, play.continuation: Continuation = "optional",
        "whether a piece that can jump on must, may or may not"
    ),
    choice!(Removal, play.removal: Removal = "immediate", "when a jumped piece leaves the board"),
    choice!(
        Reversal, play.reversal: Reversal = "allowed",
        "whether a piece may turn straight back between two jumps"
    ),
    choice!(
        Turning, play.turning: Turning = "forbidden",
        "whether a piece leaves its line between two jumps"
    ),
    choice!(
        Revisiting, play.revisiting: Permission = "forbidden",
        "whether a piece may land on its start, or twice on one square"
    ),
    Setting {
        name: "priority",
        key: Key::Priority,
        help: "which captures go first; each criterion breaks the ties left by those before it",
        form: "a list of criteria, or `none`",
        words: Criterion::WORDS,
        example: "priority most-pieces, most-kings",
        read: |values, rules, _| {
            read_priority(values).map(|criteria| rules.play.priority = criteria)
        },
        write: |rules, _| {
            list_or_none(
                rules.play.priority.iter().map(|criterion| criterion.word()),
                ", ",
            )
        },
        ..OPTIONAL
    },
    choice!(
        Prisoners, play.prisoners: PrisonerRule = "stacked",
        "what becomes of a piece that is taken"
    ),
    choice!(Bonus, play.bonus: Bonus = "one", "whether a capture removes a second piece"),
    Setting {
        name: "zone",
        key: Key::Zone,
        help: "where men are crowned",
        form: "how many of the farthest rows, or `white b8, d8 black a1`",
        words: Lists::WORDS,
        example: "zone 2",
        read: |values, rules, _| Zone::read(values).map(|zone| rules.play.zone = zone),
        write: |rules, _| rules.play.zone.to_string(),
        ..OPTIONAL
    },
    choice!(
        Timing, play.timing: Timing = "at-rest",
        "what happens to a man that jumps into the zone"
    ),
    Setting {
        name: "ending",
        key: Key::Win,
        help: "a win for the side that has the first army; any number of these lines",
        form: "`[SIDE] ARMY vs ARMY`, or `none`",
        words: MaterialWin::WORDS,
        example: "ending 1+ pieces vs 1 piece",
        read: |values, rules, _| {
            values.line_of(&mut rules.play.wins, |it| {
                MaterialWin::read(it, &rules.play.kinds)
            })
        },
        write: |rules, _| {
            list_or_none(
                rules
                    .play
                    .wins
                    .iter()
                    .map(|it| it.written(&rules.play.kinds)),
                "\n",
            )
        },
        ..OPTIONAL
    },
    Setting {
        name: "reach",
        key: Key::Reach,
        help: "a win for standing on some squares; any number of these lines",
        form: "`[SIDE] COUNT on SQUARES`, or `none`",
        words: Reach::WORDS,
        example: "reach 1 king on rows 1",
        read: |values, rules, _| {
            values.line_of(&mut rules.play.reaches, |it| {
                Reach::read(it, &rules.play.kinds)
            })
        },
        write: |rules, _| {
            list_or_none(
                rules
                    .play
                    .reaches
                    .iter()
                    .map(|it| it.written(&rules.play.kinds)),
                "\n",
            )
        },
        ..OPTIONAL
    },
    choice!(
        Reply, play.reply: Reply = "allowed",
        "whether the second player has one move to equal a `reach`"
    ),
    choice!(
        Blocked, play.blocked: Blocked = "draws",
        "the result for a side that has pieces and no move"
    ),
    limit!(
        Repetition, "repetition", play.repetition: 2..=10000 = 3,
        "a draw when a position stands for the Nth time with the same side to move"
    ),
    limit!(
        NoProgress, "no-progress", play.no_progress: 1..=10000 = 40,
        "a draw after N moves each with no capture and no crowning"
    ),
    limit!(
        KingsOnly, "kings-only", play.kings_only: 1..=10000 = 25,
        "a draw after N moves each that were all quiet king moves"
    ),
    Setting {
        name: "ending",
        key: Key::Ending,
        help: "a draw once this material has stood for N moves each; any number of these lines",
        form: "`ARMY vs ARMY after N`, or `none`",
        words: Ending::WORDS,
        example: "ending 3 kings vs 1 king after 15",
        read: |values, rules, _| {
            values.line_of(&mut rules.play.endings, |it| {
                Ending::read(it, &rules.play.kinds)
            })
        },
        write: |rules, _| {
            list_or_none(
                rules
                    .play
                    .endings
                    .iter()
                    .map(|it| it.written(&rules.play.kinds)),
                "\n",
            )
        },
        ..OPTIONAL
    },
    Setting {
        name: "unchanged",
        key: Key::Unchanged,
        help: "as `no-progress`, with so many pieces on the board; any number of these lines",
        form: "`4-5 pieces [with kings on both sides] after N`, or `none`",
        words: Unchanged::WORDS,
        example: "unchanged 4-5 pieces with kings on both sides after 30",
        read: |values, rules, _| values.line_of(&mut rules.play.unchanged, Unchanged::read),
        write: |rules, _| list_or_none(&rules.play.unchanged, "\n"),
        ..OPTIONAL
    },
    choice!(
        Squares, notation.squares: SquareNames = "numeric",
        "how squares are printed; input takes both"
    ),
    choice!(
        Origin, notation.origin: Origin = "bottom-right",
        "where square 1 is, as White sees the board"
    ),
    Setting {
        name: "capture-sign",
        key: Key::CaptureSign,
        help: "the sign printed in a capture; input takes all three",
        form: "`\"x\"`, `\":\"`, `\"-\"`",
        example: "capture-sign \":\"",
        read: |values, rules, _| {
            read_capture_sign(values).map(|sign| rules.notation.capture_sign = sign)
        },
        write: |rules, _| format!("\"{}\"", rules.notation.capture_sign),
        ..OPTIONAL
    },
    Setting {
        name: "points",
        key: Key::Points,
        help: "whether a win is written `1-0` or `2-0`",
        form: "1 or 2",
        example: "points 2",
        read: |values, rules, _| {
            values
                .number("`points`", 1..=2)
                .map(|points| rules.notation.points = points)
        },
        write: |rules, _| rules.notation.points.to_string(),
        ..OPTIONAL
    },
    limit!(
        GameType, "game-type", labels.game_type: 0..=999 = 20,
        "the variant's GameType number in PDN"
    ),
];

fn list_or_none(items: impl IntoIterator<Item = impl fmt::Display>, joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() {
        NONE.to_owned()
    } else {
        items.join(joint)
    }
}

fn read_title(values: &mut Values<'_>) -> Option<String> {
    let title = values.string()?;
    if title.text.trim().is_empty() {
        let error = Diagnostic::error(Code::MissingSetting, "the variant's name is empty")
            .at(&title.span, "no name");
        return values.fail(error.help("write the name between the quotes"));
    }
    Some(title.text.clone())
}

fn read_priority(values: &mut Values<'_>) -> Option<Vec<Criterion>> {
    let mut seen: Vec<(Criterion, Span)> = Vec::new();
    values.list_or_none(|values| {
        let criterion: Criterion = values.choice()?;
        if let Some((_, first)) = seen.iter().find(|(earlier, _)| *earlier == criterion) {
            return values.fail(
                Diagnostic::error(
                    Code::DuplicateCriterion,
                    format!("`{}` is listed twice", criterion.word()),
                )
                .at(&values.last_span(), "again here")
                .at(first, "first here")
                .help("remove the second: it has no ties left to break"),
            );
        }
        seen.push((criterion, values.last_span()));
        Some(criterion)
    })
}

fn read_capture_sign(values: &mut Values<'_>) -> Option<char> {
    let sign = values.string()?;
    ['x', ':', '-']
        .into_iter()
        .find(|known| known.to_string() == sign.text.to_lowercase())
        .or_else(|| {
            let error = Diagnostic::error(
                Code::UnknownValue,
                format!("{} is not a capture sign", quote(&sign.text)),
            );
            values.fail(
                error
                    .at(&sign.span, "unknown value")
                    .help("write `\"x\"`, `\":\"` or `\"-\"`"),
            )
        })
}
