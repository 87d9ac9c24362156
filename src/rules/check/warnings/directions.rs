//! Warns of lists of directions that mean something other than their author is likely to think.

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{Choice, Direction, Directions, Pieces, Stride},
        vocabulary::{Key, Resolved},
    },
};

pub(super) fn doubtful_move(resolved: &Resolved, pieces: Pieces) -> Option<Diagnostic> {
    let key = Key::Move(pieces);
    let moves = resolved.rules.play.rules_of(pieces).moves;
    let straight = lone_straight(resolved, moves)?;
    let message = format!("`{}` is a step of two rows on this board", straight.name());
    warning(
        resolved,
        key,
        message,
        straight.name(),
        slanted(resolved, moves),
    )
}

pub(super) fn doubtful_capture(resolved: &Resolved, pieces: Pieces) -> Option<Diagnostic> {
    let key = Key::Capture(pieces);
    let piece = resolved.rules.play.rules_of(pieces);
    let is_backward = |(direction, _): (Direction, Stride)| direction.reverse().is_forward();
    // Whoever changes only this line means to add to the parent's.
    let loses_forward = !piece.captures.is_empty()
        && !piece.captures.takes_by_steps()
        && piece.captures.iter().all(is_backward)
        && !piece.moves.iter().all(is_backward)
        && resolved.own_setting(&[Key::Move(pieces)]).is_none();
    let kind = resolved.rules.play.kinds.name(pieces.kind);
    let straight = lone_straight(resolved, piece.captures);
    let has_diagonal = piece.captures.iter().any(|(it, _)| it.is_diagonal());
    let message = match straight.map(Direction::name) {
        Some(way) if has_diagonal => format!("`{way}` jumps along a column, and not diagonally"),
        Some(way) => format!("`{way}` jumps along a column, so the {kind} has no diagonal capture"),
        None if loses_forward => format!("the {kind} can capture only backward"),
        None => return None,
    };
    let mut meant = piece.captures;
    for (direction, stride) in piece.moves.iter().filter(|_| loses_forward) {
        meant = meant.with(
            direction,
            if stride == Stride::Flying {
                stride
            } else {
                Stride::Step
            },
        );
    }
    let word = straight.map_or("", Direction::name);
    let error = warning(resolved, key, message, word, slanted(resolved, meant))?;
    Some(if loses_forward {
        error.more_help("this line replaces the inherited directions, and does not add to them")
    } else {
        error
    })
}

/// Makes a warning, if the file itself states `key`.
fn warning(
    resolved: &Resolved,
    key: Key,
    message: String,
    word: &str,
    meant: Directions,
) -> Option<Diagnostic> {
    let line = resolved.origins.within(key, &resolved.source)?;
    let error = Diagnostic::warning(Code::DoubtfulDirection, message);
    let error = if word.is_empty() {
        error.at(line, "these are all of its directions")
    } else {
        let pattern = resolved.rules.play.board.pattern.word();
        let label = format!("on a {pattern} board, this passes over a light square");
        error.at(&line.narrowed_to(word), label)
    };
    Some(error.suggest(line, &format!("{} {meant}", key.name())))
}

/// Finds `forward` or `backward` on a board of two colours, unless the list shows that it is meant:
/// by going sideways too, or along the diagonals beside it.
fn lone_straight(resolved: &Resolved, directions: Directions) -> Option<Direction> {
    // Whoever hops or approaches has read what the directions mean.
    if directions.hops() || directions.takes_by_steps() {
        return None;
    }
    let all = || directions.iter().map(|(direction, _)| direction);
    if !resolved.rules.play.board.has_two_colours() || all().any(Direction::is_sideways) {
        return None;
    }
    all().find(|it| !it.is_diagonal() && !it.neighbours().iter().any(|&by| directions.contains(by)))
}

/// Replaces each direction along a column with the diagonals beside it.
fn slanted(resolved: &Resolved, directions: Directions) -> Directions {
    let is_slip = resolved.rules.play.board.has_two_colours()
        && !directions.iter().any(|(it, _)| it.is_sideways());
    if !is_slip {
        return directions;
    }
    directions
        .iter()
        .fold(Directions::default(), |all, (direction, stride)| {
            let ways = if direction.is_diagonal() {
                [direction; 2]
            } else {
                direction.neighbours()
            };
            ways.into_iter().fold(all, |all, way| all.with(way, stride))
        })
}
