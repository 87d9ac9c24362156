//! Finds holes, zones and setups that do not fit the board, or each other.

use std::collections::{HashMap, HashSet};

use crate::{
    diagnostics::{Code, Diagnostic, Span, and_list, count},
    rules::{
        model::{
            Choice, Kind, ListItem, ListedSquares, Lists, Piece, Placed, Setup, Side, Square,
            Timing, Zone,
        },
        read::DraftRules,
        vocabulary::Key,
    },
};

/// The limit is more than a report has room for.
pub(super) const MAX_ERRORS: usize = 200;

const OWN_EDGE: &str =
    "each side counts `rows` from its own edge, so for both, `rows 1` is the back row";

pub(super) fn misplaced_holes(draft: &DraftRules) -> Vec<Diagnostic> {
    let board = draft.rules.play.board;
    let line = draft.origins.of(Key::Holes);
    let misplaced = board
        .holes
        .iter()
        .filter(|&hole| !board.is_in_pattern(hole));
    let error = |hole: Square| {
        let span = line.map(|line| line.narrowed_to(&hole.to_string()));
        unplayable(draft, Code::HoleSquare, hole, span.as_ref())
    };
    let holes = &draft.rules.play.listed_holes;
    let areas = items_off_board(draft, holes, [Code::HoleSquare; 2]);
    misplaced.map(error).chain(areas).collect()
}

pub(super) fn zone_errors(draft: &DraftRules) -> Vec<Diagnostic> {
    match &draft.rules.play.zone {
        Zone::Rows(rows) => Vec::from_iter(zone_too_deep(draft, *rows)),
        Zone::Squares(lists) => list_errors(draft, lists),
    }
}

/// Finds the errors of a list that holds squares, and no pieces.
pub(super) fn list_errors(draft: &DraftRules, lists: &Lists) -> Vec<Diagnostic> {
    let board = draft.rules.play.board;
    let error = |item: &ListItem| {
        let written_at = item.written_at.as_ref();
        match item.squares {
            _ if item.piece.is_king() => {
                let error =
                    Diagnostic::error(Code::ZoneSquare, "a zone lists squares, and not kings");
                Some(error.at(written_at, "a king").help("leave out the `K`"))
            }
            ListedSquares::One(square) if !item.is_excluded && !board.is_playable(square) => {
                Some(unplayable(draft, Code::ZoneSquare, square, written_at))
            }
            _ => None,
        }
    };
    items_off_board(draft, lists, [Code::ZoneSquare; 2])
        .chain(lists.items.iter().filter_map(error))
        .take(MAX_ERRORS)
        .collect()
}

pub(super) fn setup_errors(draft: &DraftRules) -> Vec<Diagnostic> {
    let board = draft.rules.play.board;
    let origins = &draft.origins;
    let pieces = draft.rules.play.setup.pieces(board);
    let mut errors = match &draft.rules.play.setup {
        Setup::Squares(lists) => square_errors(draft, lists),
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
            let error = off_board.or_else(overlap).map(|message| {
                Diagnostic::error(Code::SetupRows, message)
                    .at(origins.of(Key::Setup), "counted from each side's own edge")
                    .at(origins.of(Key::Board), format!("{} rows", board.height))
                    .help(format!(
                        "give each side at most {}, which leaves room to move, or make the board \
                         taller",
                        count((board.height - 1) / 2, "row")
                    ))
            });
            error.into_iter().collect()
        }
    };
    let play = &draft.rules.play;
    if errors.is_empty()
        && let Err(message) = play.refuse_hands(play.hand.men, pieces.len())
    {
        let error =
            Diagnostic::error(Code::OutOfRange, message).at(origins.of(Key::Men), "too many");
        errors.push(
            error
                .at(
                    origins.of(Key::Setup),
                    format!("{} on the board", pieces.len()),
                )
                .help("give fewer men"),
        );
    }
    let is_absent = |side: &Side| draft.is_known(Key::Men) && play.starting_pieces(*side) == 0;
    if errors.is_empty() || matches!(draft.rules.play.setup, Setup::Squares(_)) {
        errors.extend(Side::BOTH.into_iter().filter(is_absent).map(|side| {
            Diagnostic::error(Code::EmptySide, format!("{side} starts with no pieces"))
                .at(origins.of(Key::Setup), "in this setup")
                .help(format!(
                    "add `{0}` and its squares, or `hand {{ men {0} 12 }}`",
                    side.word()
                ))
        }));
    }
    errors
}

pub(super) fn men_in_zone(draft: &DraftRules) -> Vec<Diagnostic> {
    let rules = &draft.rules;
    let is_misplaced = |square: Square, piece: Piece| {
        piece.kind == Kind::Man
            && rules.play.board.is_playable(square)
            && rules.play.crowns_on(piece.side, square)
    };
    let error = |square: Square, side: Side, span: Option<&Span>, help: String| {
        Diagnostic::error(
            Code::ManInZone,
            format!("{side}'s man on {square} starts in its own crowning zone"),
        )
        .at(span, "it would already be a king")
        .at(
            draft.origins.of(Key::Zone).or(draft.origins.of(Key::Board)),
            format!("the zone is {}", rules.play.zone_name(side)),
        )
        .help(help)
    };
    match &rules.play.setup {
        _ if rules.play.timing == Timing::Never
            || rules.play.lets_men_stand_in_zone()
            || draft.has_unread_kind
            || !draft.is_known(Key::Men) =>
        {
            Vec::new()
        }
        Setup::Squares(lists) => {
            let mut misplaced = lists.placed(rules.play.board);
            misplaced.retain(|placed| is_misplaced(placed.square, placed.piece));
            misplaced.dedup_by(|one, other| is_same_item(one.written_at(), other.written_at()));
            let help = |placed: &Placed<'_>| match placed.item.is_rows() {
                true => OWN_EDGE.to_owned(),
                false => format!("write `K{}` for a king, or move it", placed.square),
            };
            let errors = misplaced.iter().take(MAX_ERRORS);
            errors
                .map(|it| error(it.square, it.piece.side, it.written_at(), help(it)))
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
                    error(square, piece.side, draft.origins.of(Key::Setup), help)
                })
                .into_iter()
                .collect()
        }
    }
}

pub(super) fn is_same_item(one: Option<&Span>, other: Option<&Span>) -> bool {
    one.zip(other)
        .is_some_and(|(one, other)| one.range() == other.range() && one.is_in(&other.source))
}

fn square_errors(draft: &DraftRules, lists: &Lists) -> Vec<Diagnostic> {
    let board = draft.rules.play.board;
    let mut used: HashMap<Square, Option<&Span>> = HashMap::new();
    let mut errors = Vec::from_iter(items_off_board(
        draft,
        lists,
        [Code::SetupRows, Code::SetupSquare],
    ));
    let mut last_reported: Option<&Span> = None;
    for Placed { square, item, .. } in lists.placed(board) {
        let written_at = item.written_at.as_ref();
        let error = if board.is_playable(square) {
            used.insert(square, written_at).map(|first| {
                Diagnostic::error(Code::SetupSquare, format!("{square} is used twice"))
                    .at(written_at, "used twice")
                    .at(first, "first here")
                    .help(if item.is_rows() {
                        OWN_EDGE
                    } else if lists.is_for_both {
                        "a list that names no side is for both: write `white` or `black` before it"
                    } else {
                        "a square holds one piece"
                    })
            })
        } else {
            Some(unplayable(draft, Code::SetupSquare, square, written_at))
        };
        // One error is enough for a range, or for rows.
        if error.is_some() && !is_same_item(last_reported, written_at) && errors.len() < MAX_ERRORS
        {
            errors.extend(error);
            last_reported = written_at;
        }
    }
    errors
}

/// Reports that `square`, written at `span`, is not one of the board's playable squares.
pub(super) fn unplayable(
    draft: &DraftRules,
    code: Code,
    square: Square,
    span: Option<&Span>,
) -> Diagnostic {
    let board = draft.rules.play.board;
    let error = |what: &str| Diagnostic::error(code, format!("{square} is {what}")).at(span, what);
    let on_board = |what| error(what).at(draft.origins.of(Key::Board), "the board");
    let corner = board.far_corner();
    if !board.spans(square) {
        on_board("off the board").help(format!("the squares run from a1 to {corner}"))
    } else if !board.contains(square) {
        on_board("off the board").help(format!(
            "on this hexagon a cell's column and row differ by at most {}",
            board.width / 2
        ))
    } else if board.is_drawn() {
        let distance = |it: &Square| {
            let (columns, rows) = square.offset_to(*it);
            columns * columns + rows * rows
        };
        let least = board.squares().map(|it| distance(&it)).min();
        let nearest = board.squares().filter(|it| Some(distance(it)) == least);
        error("not a point of the board")
            .at(
                draft.origins.of(Key::Lines),
                "no line ends, bends or meets another there",
            )
            .help(format!("nearest to it, play is on {}", and_list(nearest)))
    } else if !board.is_in_pattern(square) {
        let beside = Square::all_within(board.width, board.height)
            .filter(|it| it.row == square.row && it.column.abs_diff(square.column) == 1);
        on_board("not a playable square")
            .help(format!("beside it, play is on {}", and_list(beside)))
    } else {
        let hole = draft.origins.of(Key::Holes);
        let hole = hole.map(|line| line.narrowed_to(&square.to_string()));
        error("a hole")
            .at(hole.as_ref(), "taken off the board here")
            .help("nothing stands on a hole")
    }
}

/// Finds the rows, the rectangles and the squares after `not` that leave the board. The first of
/// `codes` is for rows.
fn items_off_board(
    draft: &DraftRules,
    lists: &Lists,
    [rows_code, code]: [Code; 2],
) -> impl Iterator<Item = Diagnostic> {
    let board = draft.rules.play.board;
    lists.items.iter().filter_map(move |item| {
        let span = item.written_at.as_ref();
        match &item.squares {
            ListedSquares::Rows(rows) if *rows.end() > board.height => Some(
                Diagnostic::error(rows_code, format!("row {} is off the board", rows.end()))
                    .at(span, "counted from the side's own edge")
                    .at(
                        draft.origins.of(Key::Board),
                        format!("{} rows", board.height),
                    )
                    .help(format!("write a number from 1 to {}", board.height)),
            ),
            &ListedSquares::Rectangle([_, corner]) if !board.spans(corner) => {
                Some(unplayable(draft, code, corner, span))
            }
            &ListedSquares::One(square) if item.is_excluded && !board.spans(square) => {
                Some(unplayable(draft, code, square, span))
            }
            _ => None,
        }
    })
}

fn zone_too_deep(draft: &DraftRules, zone: u16) -> Option<Diagnostic> {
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
