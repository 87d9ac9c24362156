//! Finds the reasons against a move that lie on the board and not in the rules.

use super::objection::Objection;
use crate::{
    Position, Square,
    notation::MoveText,
    rules::{
        Board, Choice, Direction, Directions, Key, Kind, Pattern, Pieces, Removal, Reversal, Side,
        Track,
    },
};

/// Finds the piece that the text means to move.
pub(super) fn mover(position: &Position, text: &MoveText) -> Result<(Square, Kind), Objection> {
    let side = position.side_to_move();
    let first_stop = text.pauses.first().copied().unwrap_or(text.to);
    // The short form gives only a column, which several pieces may stand in.
    let candidates = position
        .pieces()
        .filter(|&(square, _)| text.starts_on(square));
    let likeliest = candidates.min_by_key(|&(square, piece)| {
        (
            piece.side() != side,
            line(position, square, first_stop).is_none(),
            square.row.abs_diff(first_stop.row),
        )
    });
    let name = |square| position.variant().square_name(square);
    match (likeliest, text.from_row) {
        (Some((square, piece)), _) if piece.side() == side => Ok((square, piece.kind)),
        (Some((square, piece)), _) => Err(Objection::plain(format!(
            "the {} on {} is {}'s, and it is {side}'s turn",
            position.variant().kind_name(piece),
            name(square),
            piece.side()
        ))),
        (None, Some(row)) => Err(Objection::plain(format!(
            "there is no piece on {}",
            name(Square {
                row,
                column: text.from_column
            })
        ))),
        (None, None) => Err(Objection::plain(format!(
            "{side} has no piece in that column"
        ))),
    }
}

/// Returns the direction from one square to another, and the squares between them. Of several
/// lines, it takes the shortest.
pub(super) fn line(
    position: &Position,
    from: Square,
    to: Square,
) -> Option<(Direction, Vec<Square>)> {
    let rules = position.variant().rules_of_play();
    let tracks = rules.tracks(position.side_to_move(), from, Directions::every());
    let up_to_end = |mut track: Track| {
        track
            .ahead
            .truncate(track.ahead.iter().position(|&it| it == to)?);
        Some((track.direction, track.ahead))
    };
    tracks
        .into_iter()
        .filter_map(up_to_end)
        .min_by_key(|(_, between)| between.len())
}

fn line_on(board: Board, side: Side, from: Square, to: Square) -> Option<(Direction, Vec<Square>)> {
    let ray = |direction| board.ray(from, side, direction);
    let direction =
        Direction::all().find(|&direction| ray(direction).any(|square| square == to))?;
    Some((
        direction,
        ray(direction).take_while(|&square| square != to).collect(),
    ))
}

/// Looks for a hole, or the lack of a line, between two squares of the path that are in line on a
/// full board.
pub(super) fn broken_line(position: &Position, text: &MoveText, from: Square) -> Option<Objection> {
    let board = position.variant().rules_of_play().board;
    let side = position.side_to_move();
    let name = |square| position.variant().square_name(square);
    if board.is_drawn() {
        // A capture that is given by its ends may turn on the way.
        let is_whole_path = !text.has_capture_sign || !text.pauses.is_empty();
        let path = path(text, from);
        let leg = path
            .windows(2)
            .find(|leg| line(position, leg[0], leg[1]).is_none());
        let leg = leg.filter(|_| is_whole_path)?;
        let reason = format!("no line joins {} and {}", name(leg[0]), name(leg[1]));
        return Some(Objection::by(Key::Lines, reason));
    }
    let whole = board.without_holes();
    let plain = Board {
        pattern: Pattern::Plain,
        ..whole
    };
    path(text, from).windows(2).find_map(|leg| {
        let [start, end] = [leg[0], leg[1]];
        if let Some((_, between)) = line_on(whole, side, start, end) {
            let hole = between.into_iter().find(|&it| board.holes.contains(it))?;
            return Some(Objection::by(
                Key::Holes,
                format!("the way crosses the hole at {hole}"),
            ));
        }
        line_on(plain, side, start, end).filter(|_| !board.has_two_colours())?;
        let reason = format!("no line joins {} and {}", name(start), name(end));
        Some(Objection::by(Key::Board, reason))
    })
}

/// Says what is wrong where a path of sound jumps comes back to a piece that it has jumped.
pub(super) fn second_jump(position: &Position, text: &MoveText, from: Square) -> Option<Objection> {
    let rules = position.variant().rules_of_play();
    let side = position.side_to_move();
    // On a drawn board two squares may have several ways between them.
    if rules.board.is_drawn() {
        return None;
    }
    let mut jumped: Vec<Square> = Vec::new();
    let mut last_way = None;
    for leg in path(text, from).windows(2) {
        let (way, between) = line(position, leg[0], leg[1])?;
        let standing = |square: Square| {
            let gone = jumped.iter().filter(|&&it| it == square).count();
            position.column(square).nth(gone).filter(|_| square != from)
        };
        let met: Vec<_> = between
            .iter()
            .filter_map(|&it| Some((it, standing(it)?)))
            .collect();
        let again = between.iter().find(|it| jumped.contains(it));
        let name = again.map(|&it| position.variant().square_name(it));
        let survivor = again
            .and_then(|&it| position.piece_at(it))
            .filter(|it| rules.piece(it.side, it.kind).taken.kind().is_some());
        if let (Some(name), Some(piece)) = (&name, survivor) {
            let reason = format!(
                "the {} on {name} stays there when it is taken, and blocks until the move ends",
                rules.kinds.name(piece.kind)
            );
            return Some(Objection::by(
                Key::Taken(Pieces::of(piece.side, piece.kind)),
                reason,
            ));
        }
        match (name, &met[..]) {
            (Some(_), _)
                if last_way == Some(way.reverse()) && rules.reversal == Reversal::Forbidden =>
            {
                return Some(Objection::by(Key::Reversal, Reversal::Forbidden.meaning()));
            }
            (Some(_), _) if rules.removal == Removal::AfterMove => {
                return Some(Objection::by(Key::Removal, Removal::AfterMove.meaning()));
            }
            (Some(name), []) => {
                return Some(Objection::plain(format!(
                    "there is nothing left to take on {name}"
                )));
            }
            (Some(name), [(square, top)]) if top.side == side && again == Some(square) => {
                let reason = format!("the first jump over {name} has uncovered {side}'s own piece");
                return Some(Objection::by(Key::Prisoners, reason));
            }
            (_, [(square, top)]) if top.side != side && standing(leg[1]).is_none() => {
                jumped.push(*square)
            }
            _ => return None,
        }
        last_way = Some(way);
    }
    None
}

pub(super) fn path(text: &MoveText, from: Square) -> Vec<Square> {
    let pauses = text.pauses.iter().copied();
    [from].into_iter().chain(pauses).chain([text.to]).collect()
}

/// Says what stops the first leg of the path that is stopped.
pub(super) fn obstacle(
    position: &Position,
    text: &MoveText,
    from: Square,
    kind: Kind,
) -> Objection {
    let name = |square| position.variant().square_name(square);
    let piece_at = |square| position.piece_at(square).filter(|_| square != from);
    let path = path(text, from);
    let mut jumped = Vec::new();
    for leg in path.windows(2) {
        if let Some(piece) = piece_at(leg[1]).filter(|_| !jumped.contains(&leg[1])) {
            return Objection::plain(format!(
                "{} is blocked by a {} {}",
                name(leg[1]),
                piece.side().to_string().to_lowercase(),
                position.variant().kind_name(piece)
            ));
        }
        let Some((_, between)) = line(position, leg[0], leg[1]) else {
            break;
        };
        let in_the_way: Vec<Square> = between
            .into_iter()
            .filter(|&square| piece_at(square).is_some())
            .collect();
        if let Some(&own) = in_the_way.iter().find(|&&square| {
            piece_at(square).is_some_and(|piece| piece.side() == position.side_to_move())
        }) {
            return Objection::plain(format!(
                "the way is blocked by {}'s own piece on {}",
                position.side_to_move(),
                name(own)
            ));
        }
        if let Some(pair) = in_the_way
            .windows(2)
            .find(|pair| line(position, pair[0], pair[1]).is_some_and(|(_, gap)| gap.is_empty()))
        {
            return Objection::plain(format!(
                "the way is blocked: {} and {} stand in a row, and a jump passes over one piece",
                name(pair[0]),
                name(pair[1])
            ));
        }
        if in_the_way.is_empty() && path.len() > 2 {
            return Objection::plain(format!(
                "there is nothing to take between {} and {}",
                name(leg[0]),
                name(leg[1])
            ));
        }
        jumped.extend(in_the_way);
    }
    let pieces = Pieces::of(position.side_to_move(), kind);
    let setting = if path.len() > 2 || !jumped.is_empty() {
        Key::Capture(pieces)
    } else {
        Key::Move(pieces)
    };
    Objection::by(
        setting,
        format!(
            "no move or series of jumps takes the {} from {} to {} that way",
            position.variant().rules_of_play().kinds.name(kind),
            name(from),
            name(text.to)
        ),
    )
}
