//! Errors that no single line shows: what is missing, and settings that do not fit together.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::{
    Block, Choice, Directions, Key, Kind, Lists, Piece, Pieces, Setup, Side, Square, Timing, Zone,
    draft::Draft, lists::Placed, stacks,
};
use crate::text::{Code, Diagnostic, Place, Report, Source, and_list, count};

/// More than a report has room for.
const MAX_FAULTS: usize = 200;

const OWN_EDGE: &str =
    "each side counts `rows` from its own edge, so for both, `rows 1` is the back row";

pub(super) fn validate(draft: &Draft, source: &Arc<Source>, report: &mut Report) {
    if report.is_full() {
        return;
    }
    let is_stated = |key| draft.is_known(key) && draft.origins.of(key).is_some();
    let mut faults = missing_settings(draft, source);
    faults.extend(stacks::conflicts(draft));
    if is_stated(Key::Board) {
        let inherited_as_one = |key, faults| as_one_if_inherited(draft, source, key, faults);
        faults.extend(inherited_as_one(Key::Holes, misplaced_holes(draft)));
        faults.extend(sideways_on_hexagons(draft));
        let zone_faults = zone_faults(draft);
        let is_zone_sound =
            zone_faults.is_empty() && draft.is_known(Key::Zone) && draft.is_known(Key::Timing);
        faults.extend(inherited_as_one(Key::Zone, zone_faults));
        faults.extend(missing_diagonals(draft));
        if is_stated(Key::Setup) && draft.is_known(Key::Holes) {
            let setup_faults = setup_faults(draft);
            if is_zone_sound
                && (setup_faults.is_empty() || matches!(draft.rules.play.setup, Setup::Squares(_)))
            {
                let is_new = |fault: &Diagnostic| {
                    let mut known = setup_faults.iter().map(|it| it.places().next());
                    !known.any(|place| is_same_item(place, fault.places().next()))
                };
                faults.extend(men_in_zone(draft).into_iter().filter(is_new));
            }
            faults.extend(inherited_as_one(Key::Setup, setup_faults));
        }
    }
    // A fault that two files make together is reported in the one being checked.
    faults
        .into_iter()
        .for_each(|fault| report.add(fault.preferring(|place| place.is_in(source))));
}

/// A parent's squares that do not fit a child's board are one slip, however many they are.
fn as_one_if_inherited(
    draft: &Draft,
    source: &Arc<Source>,
    key: Key,
    mut faults: Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let is_of_square = |fault: &Diagnostic| {
        matches!(
            fault.kind(),
            Code::HoleSquare | Code::ZoneSquare | Code::SetupSquare
        )
    };
    if draft.origins.within(key, source).is_some() || !faults.first().is_some_and(is_of_square) {
        return faults;
    }
    let name = key.name();
    let or_none = if key == Key::Holes {
        ", or `holes none`"
    } else {
        ""
    };
    let help = format!("the inherited `{name}` does not fit: give this file its own{or_none}");
    vec![faults.swap_remove(0).help(help)]
}

fn missing_settings(draft: &Draft, source: &Arc<Source>) -> Vec<Diagnostic> {
    let is_needed = |side, kind| {
        let is_crowning_known = [Key::Goal, Key::Timing, Key::Zone].map(|key| draft.is_known(key));
        kind == Kind::Man
            || (is_crowning_known == [true; 3] && draft.rules.play.king_can_move(side))
    };
    let first_line = source.place(0..source.text.find('\n').unwrap_or(source.text.len()));
    let is_unstated = |key: Key| {
        let is_certain = if key.is_inherited() {
            draft.is_known(key)
        } else {
            !draft.in_doubt.contains(&key)
        };
        is_certain && draft.origins.of(key).is_none()
    };
    // Of a piece's setting, the one for both sides is missing unless one side has its own.
    let lacking = |key: Key| {
        let Some([white, black]) = key.for_each_side() else {
            return Some(key);
        };
        let lacks = |own, side| is_unstated(own) && is_needed(side, key.pieces().kind);
        match (lacks(white, Side::White), lacks(black, Side::Black)) {
            (false, false) => None,
            (true, false) if !is_unstated(black) => Some(white),
            (false, true) if !is_unstated(white) => Some(black),
            _ => Some(key),
        }
    };
    let required =
        Key::all().filter(|key| key.setting().is_required && !key.block().is_for_one_side());
    let missing = required
        .filter(|&key| is_unstated(key))
        .filter_map(lacking)
        .map(|key| {
            let block = key.block();
            let name = key.name();
            let setting = key.setting();
            let (message, line) = match block {
                Block::Top => (format!("`{name}` is missing"), setting.example.to_owned()),
                _ => (
                    format!("the {} has no `{name}`", block.name()),
                    format!("{} {{ {name} diagonal }}", block.name()),
                ),
            };
            let neighbour = block
                .keys()
                .find_map(|other| draft.origins.within(other, source));
            Diagnostic::error(Code::MissingSetting, message)
                .at(
                    neighbour.unwrap_or(&first_line),
                    format!("needs `{name}`: {}", setting.help),
                )
                .help(format!(
                    "add a line such as `{line}`{}",
                    if key.is_inherited() {
                        ", or extend a variant that has one"
                    } else {
                        ""
                    }
                ))
        });
    missing.collect()
}

fn misplaced_holes(draft: &Draft) -> Vec<Diagnostic> {
    let board = draft.rules.play.board;
    let line = draft.origins.of(Key::Holes);
    let misplaced = board
        .holes
        .iter()
        .filter(|&hole| !board.is_in_pattern(hole));
    let fault = |hole: Square| {
        let place = line.map(|line| line.narrowed_to(&hole.to_string()));
        unplayable(draft, Code::HoleSquare, hole, place.as_ref())
    };
    misplaced.map(fault).collect()
}

fn sideways_on_hexagons(draft: &Draft) -> Vec<Diagnostic> {
    let play = &draft.rules.play;
    let mut lists = Vec::new();
    for (side, kind) in Side::BOTH
        .into_iter()
        .flat_map(|it| Kind::BOTH.map(|kind| (it, kind)))
    {
        let own = Pieces::of(side, kind);
        let [moves, captures] =
            [Key::Move(own), Key::Capture(own)].map(|it| draft.origins.deciding(it));
        let stated = [
            (moves, play.pieces.block(moves.pieces()).moves),
            (captures, play.pieces.block(captures.pieces()).captures),
        ];
        for list in stated {
            if !lists.contains(&list) {
                lists.push(list);
            }
        }
    }
    let fault = |(key, directions): (Key, Option<Directions>)| {
        let word = directions?
            .sideways_word
            .filter(|_| play.board.is_hexagonal())?;
        let place = draft.origins.of(key)?.narrowed_to(word);
        let message = format!("a hexagonal board has no direction `{word}`");
        Some(
            Diagnostic::error(Code::NoSideways, message)
                .at(&place, "no cell lies that way")
                .at(draft.origins.of(Key::Board), "the board")
                .help(format!(
                    "its six are `forward`, `backward` and the four diagonals: for example, `{} \
                     {{ {} forward, forward-diagonal }}`",
                    key.block().name(),
                    key.name()
                )),
        )
    };
    lists.into_iter().filter_map(fault).collect()
}

/// `square`, written at `place`, is not one of the board's playable squares.
fn unplayable(draft: &Draft, code: Code, square: Square, place: Option<&Place>) -> Diagnostic {
    let board = draft.rules.play.board;
    let fault = |what: &str| Diagnostic::error(code, format!("{square} is {what}")).at(place, what);
    let on_board = |what| fault(what).at(draft.origins.of(Key::Board), "the board");
    let corner = Square {
        column: board.width - 1,
        row: board.height - 1,
    };
    if square.column > corner.column || square.row > corner.row {
        on_board("off the board").help(format!("the squares run from a1 to {corner}"))
    } else if !board.contains(square) {
        on_board("off the board").help(format!(
            "on this hexagon a cell's column and row differ by at most {}",
            board.width / 2
        ))
    } else if !board.is_in_pattern(square) {
        let beside = Square::all_within(board.width, board.height)
            .filter(|it| it.row == square.row && it.column.abs_diff(square.column) == 1);
        on_board("not a playable square")
            .help(format!("beside it, play is on {}", and_list(beside)))
    } else {
        let hole = draft.origins.of(Key::Holes);
        let hole = hole.map(|line| line.narrowed_to(&square.to_string()));
        fault("a hole")
            .at(hole.as_ref(), "taken off the board here")
            .help("nothing stands on a hole")
    }
}

fn zone_faults(draft: &Draft) -> Vec<Diagnostic> {
    let board = draft.rules.play.board;
    let lists = match &draft.rules.play.zone {
        Zone::Rows(rows) => return Vec::from_iter(zone_too_deep(draft, *rows)),
        Zone::Squares(lists) => lists,
    };
    let fault = |Placed {
                     square,
                     piece,
                     written_at,
                     ..
                 }| {
        if piece.is_king() {
            let fault = Diagnostic::error(Code::ZoneSquare, "a zone lists squares, and not kings");
            Some(fault.at(written_at, "a king").help("leave out the `K`"))
        } else {
            (!board.is_playable(square))
                .then(|| unplayable(draft, Code::ZoneSquare, square, written_at))
        }
    };
    let squares = lists.placed(board).into_iter().filter_map(fault);
    rows_off_board(draft, lists, Code::ZoneSquare)
        .chain(squares)
        .take(MAX_FAULTS)
        .collect()
}

fn rows_off_board(draft: &Draft, lists: &Lists, code: Code) -> impl Iterator<Item = Diagnostic> {
    let board = draft.rules.play.board;
    lists.rows_off(board).map(move |(row, place)| {
        Diagnostic::error(code, format!("row {row} is off the board"))
            .at(place, "counted from the side's own edge")
            .at(
                draft.origins.of(Key::Board),
                format!("{} rows", board.height),
            )
            .help(format!("write a number from 1 to {}", board.height))
    })
}

fn zone_too_deep(draft: &Draft, zone: u16) -> Option<Diagnostic> {
    let height = u16::from(draft.rules.play.board.height);
    (zone >= height).then(|| {
        Diagnostic::error(
            Code::OutOfRange,
            format!("a crowning zone of {zone} rows covers the whole board"),
        )
        .at(draft.origins.of(Key::Zone), "too deep")
        .at(draft.origins.of(Key::Board), format!("{height} rows"))
        .help(format!("write a number from 1 to {}", height - 1))
    })
}

fn missing_diagonals(draft: &Draft) -> Vec<Diagnostic> {
    let Some(lack) = draft.rules.play.board.lack_of_long_diagonal() else {
        return Vec::new();
    };
    let play = &draft.rules.play;
    let mut faults = Vec::new();
    for key in [Key::Win, Key::Ending] {
        // A faulty line leaves no ending, so lines and places are only in step if all were read.
        let lines = play
            .armies_of(key)
            .into_iter()
            .zip(draft.origins.all_of(key));
        let lines = lines.filter(|(armies, _)| draft.is_known(key) && armies.needs_long_diagonal());
        faults.extend(lines.take(MAX_FAULTS).map(|(_, place)| {
            let message = format!("`long-diagonal` cannot apply to a {} board", play.board);
            Diagnostic::error(Code::NoLongDiagonal, message)
                .at(place, "this ending needs one long diagonal")
                .at(draft.origins.of(Key::Board), lack)
                .help(format!(
                    "it takes a square checkered or mirrored board of even size; `{} {{ ending \
                     none }}` clears inherited endings",
                    key.block().name()
                ))
        }));
    }
    faults
}

fn setup_faults(draft: &Draft) -> Vec<Diagnostic> {
    let board = draft.rules.play.board;
    let origins = &draft.origins;
    let pieces = draft.rules.play.setup.pieces(board);
    let mut faults = match &draft.rules.play.setup {
        Setup::Squares(lists) => square_faults(draft, lists),
        Setup::Rows(rows) => {
            let off_board = rows
                .iter()
                .find(|&&row| row > board.height)
                .map(|row| format!("row {row} is off the board"));
            let overlap = || {
                let mut filled = HashSet::new();
                let (shared, _) = pieces.iter().find(|(square, _)| !filled.insert(*square))?;
                let what = if board.is_hexagonal() {
                    shared.to_string()
                } else {
                    format!("row {}", shared.row + 1)
                };
                Some(format!(
                    "the two sides' rows overlap: both would fill {what}"
                ))
            };
            let fault = off_board.or_else(overlap).map(|message| {
                Diagnostic::error(Code::SetupRows, message)
                    .at(origins.of(Key::Setup), "counted from each side's own edge")
                    .at(origins.of(Key::Board), format!("{} rows", board.height))
                    .help(format!(
                        "give each side at most {}, which leaves room to move, or make the board \
                         taller",
                        count(((board.height - 1) / 2).into(), "row")
                    ))
            });
            fault.into_iter().collect()
        }
    };
    let is_absent = |side: &Side| !pieces.iter().any(|(_, piece)| piece.side == *side);
    if faults.is_empty() || matches!(draft.rules.play.setup, Setup::Squares(_)) {
        faults.extend(Side::BOTH.into_iter().filter(is_absent).map(|side| {
            Diagnostic::error(Code::EmptySide, format!("{side} starts with no pieces"))
                .at(origins.of(Key::Setup), "in this setup")
                .help(format!("add `{}` and its squares", side.word()))
        }));
    }
    faults
}

fn square_faults(draft: &Draft, lists: &Lists) -> Vec<Diagnostic> {
    let board = draft.rules.play.board;
    let mut used: HashMap<Square, Option<&Place>> = HashMap::new();
    let mut faults = Vec::from_iter(rows_off_board(draft, lists, Code::SetupRows));
    let mut last_faulty: Option<&Place> = None;
    for Placed {
        square,
        written_at,
        is_from_rows,
        ..
    } in lists.placed(board)
    {
        let fault = if board.is_playable(square) {
            used.insert(square, written_at).map(|first| {
                Diagnostic::error(Code::SetupSquare, format!("{square} is used twice"))
                    .at(written_at, "used twice")
                    .at(first, "first here")
                    .help(if is_from_rows {
                        OWN_EDGE
                    } else {
                        "a square holds one piece"
                    })
            })
        } else {
            Some(unplayable(draft, Code::SetupSquare, square, written_at))
        };
        // One fault is enough for a range, or for rows.
        if fault.is_some() && !is_same_item(last_faulty, written_at) && faults.len() < MAX_FAULTS {
            faults.extend(fault);
            last_faulty = written_at;
        }
    }
    faults
}

fn is_same_item(one: Option<&Place>, other: Option<&Place>) -> bool {
    one.zip(other)
        .is_some_and(|(one, other)| one.span == other.span && one.is_in(&other.source))
}

fn men_in_zone(draft: &Draft) -> Vec<Diagnostic> {
    let rules = &draft.rules;
    let is_misplaced = |square: Square, piece: Piece| {
        piece.kind == Kind::Man
            && rules.play.board.is_playable(square)
            && rules.play.crowns_on(piece.side, square)
    };
    let fault = |square: Square, side: Side, place: Option<&Place>, help: String| {
        Diagnostic::error(
            Code::ManInZone,
            format!("{side}'s man on {square} starts in its own crowning zone"),
        )
        .at(place, "it would already be a king")
        .at(
            draft.origins.of(Key::Zone).or(draft.origins.of(Key::Board)),
            format!("the zone is {}", rules.play.zone_name(side)),
        )
        .help(help)
    };
    match &rules.play.setup {
        _ if rules.play.timing == Timing::Never => Vec::new(),
        Setup::Squares(lists) => {
            let mut misplaced = lists.placed(rules.play.board);
            misplaced.retain(|placed| is_misplaced(placed.square, placed.piece));
            misplaced.dedup_by(|one, other| is_same_item(one.written_at, other.written_at));
            let help = |placed: &Placed<'_>| match placed.is_from_rows {
                true => OWN_EDGE.to_owned(),
                false => format!("write `K{}` for a king, or move it", placed.square),
            };
            let faults = misplaced.iter().take(MAX_FAULTS);
            faults
                .map(|it| fault(it.square, it.piece.side, it.written_at, help(it)))
                .collect()
        }
        Setup::Rows(_) => {
            let misplaced = rules
                .play
                .setup
                .pieces(rules.play.board)
                .into_iter()
                .find(|&(square, piece)| is_misplaced(square, piece));
            let help = match rules.play.zone {
                Zone::Rows(_) => "use nearer rows, or a smaller `zone`".to_owned(),
                Zone::Squares(_) => format!("keep the zone clear of the setup; {OWN_EDGE}"),
            };
            misplaced
                .map(|(square, piece)| {
                    fault(square, piece.side, draft.origins.of(Key::Setup), help)
                })
                .into_iter()
                .collect()
        }
    }
}
