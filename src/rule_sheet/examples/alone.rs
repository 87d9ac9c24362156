//! Composes the examples of one piece by itself, which show all its directions at once.

use std::cmp::Reverse;

use super::{Example, Illustrator, Way, off_centre};
use crate::{
    Piece, Position, Route, Side, Square,
    rules::{Kind, Takes},
};

/// No more enemies than this stand around a piece that captures.
const MOST_VICTIMS: usize = 4;

impl Illustrator {
    pub(super) fn placing(&self, side: Side) -> Option<Example> {
        let before = self
            .variant
            .start()
            .to_builder()
            .side_to_move(side)
            .build()
            .ok()?;
        let moves = before.moves().ok()?;
        let placings = moves.iter().filter(|it| it.from().is_none());
        let central = placings.min_by_key(|it| it.to().map(|to| off_centre(&self.variant, to)))?;
        Example::new(&before, central)
    }

    /// Puts the piece where it has the most moves, and shows them all.
    pub(super) fn steps(&self, side: Side, kind: Kind) -> Option<Example> {
        let plain = |position: &Position| {
            let mut routes = position.routes().unwrap_or_default();
            routes.retain(|it| !it.as_move().crowns());
            routes
        };
        let before = self
            .alone(side, kind)
            .into_iter()
            .min_by_key(|it| Reverse(plain(it).len()))?;
        let mut others = before.routes().ok()?;
        let middling = |it: &Route| {
            (
                it.as_move().crowns(),
                length(it).abs_diff(2),
                Reverse(advance(it, side)),
            )
        };
        let played = (0..others.len()).min_by_key(|&it| middling(&others[it]))?;
        let played = others.remove(played);
        Some(Example {
            others,
            ..Example::new(&before, played.as_move())?
        })
    }

    /// Surrounds the piece with enemies that it can take in as many directions, one jump each.
    pub(super) fn capture(&self, side: Side, kind: Kind, way: Way) -> Option<Example> {
        let rules = self.variant.rules_of_play();
        let piece = rules.piece(side, kind);
        let enemy = side.opponent();
        let prey = rules
            .kinds_in_play(enemy)
            .iter()
            .find(|&it| piece.targets.has(it))?;
        let prey = Piece {
            side: enemy,
            kind: prey,
        };
        let most = if way == Way::Jump { MOST_VICTIMS } else { 1 };

        let compose = |alone| {
            let position = surround(alone, prey, way, most, piece.captures.flies());
            match piece.takes == Takes::Line && way != Way::Jump {
                true => with_a_line(position, prey, way),
                false => position,
            }
        };
        // Both diagonal and straight captures should show, and then as many as can.
        let worth = |position: &Position| {
            let all = captures(position, way);
            let sorts = [true, false].map(|wanted| {
                all.iter()
                    .any(|it| is_diagonal(it.from(), it.to()) == wanted)
            });
            Reverse((sorts == [true; 2], position.pieces().count()))
        };
        let before = self
            .alone(side, kind)
            .into_iter()
            .take(12)
            .map(compose)
            .min_by_key(worth)?;
        let mut others = captures(&before, way);
        let played = (0..others.len()).max_by_key(|&it| {
            (
                advance(&others[it], side).signum(),
                Reverse(length(&others[it]).abs_diff(4)),
            )
        })?;
        let played = others.remove(played);
        // A bonus makes several moves of one jump.
        others.retain(|it| it.to() != played.to());
        Some(Example {
            others,
            ..Example::new(&before, played.as_move())?
        })
    }

    /// Lists the positions that have only this piece, the most central first.
    fn alone(&self, side: Side, kind: Kind) -> Vec<Position> {
        let mut squares = Vec::from_iter(self.variant.rules_of_play().board.squares());
        squares.sort_by_key(|&it| off_centre(&self.variant, it));
        let empty = Position::from_pieces(&self.variant, side, Vec::new());
        let placed = squares
            .into_iter()
            .filter_map(|it| with_piece(&empty, it, Piece { side, kind }));
        placed.collect()
    }
}

/// Adds enemies one by one, each of which gives the lone piece one more direction to capture in.
fn surround(mut position: Position, prey: Piece, way: Way, most: usize, flies: bool) -> Position {
    let Some((centre, _)) = position.pieces().next() else {
        return position;
    };
    let mut squares = Vec::from_iter(position.variant().rules_of_play().board.squares());
    squares.sort_by_key(|&it| {
        let (columns, rows) = centre.offset_to(it);
        let steps = columns.abs().max(rows.abs());
        (
            steps.abs_diff(if flies { 2 } else { 1 }),
            Reverse(columns.abs()),
        )
    });
    // Taking turns between diagonals and rows shows both sorts of direction.
    for wants_diagonal in [false, true].repeat(MOST_VICTIMS) {
        let victims = position.pieces().count() - 1;
        let is_wanted = |&&it: &&Square| is_diagonal(centre, it) == wants_diagonal;
        let adds_capture = |next: &Position| {
            let all = captures(next, way);
            let mut taken = Vec::from_iter(all.iter().flat_map(Route::captured));
            taken.sort_unstable();
            taken.dedup();
            let is_single = |it: &Route| it.as_move().pieces_taken() == 1;
            let no_others = next
                .routes()
                .is_ok_and(|it| it.iter().all(|it| it.as_move().pieces_taken() <= 1));
            taken.len() == victims + 1 && no_others && all.iter().all(is_single)
        };
        let next = squares
            .iter()
            .filter(is_wanted)
            .filter_map(|&it| with_piece(&position, it, prey))
            .find(adds_capture);
        if let Some(next) = next.filter(|_| victims < most) {
            position = next;
        }
    }
    position
}

/// Adds an enemy behind the first, so that one step takes two.
fn with_a_line(position: Position, prey: Piece, way: Way) -> Position {
    let takes_two = |it: &Route| it.as_move().pieces_taken() == 2 && it.path().count() == 2;
    let squares = position.variant().rules_of_play().board.squares();
    let mut longer = squares.filter_map(|it| with_piece(&position, it, prey));
    let found = longer.find(|it| captures(it, way).iter().any(takes_two));
    found.unwrap_or_else(|| position.clone())
}

fn is_diagonal(from: Square, to: Square) -> bool {
    from.column != to.column && from.row != to.row
}

fn with_piece(position: &Position, square: Square, piece: Piece) -> Option<Position> {
    let is_free = position.piece_at(square).is_none();
    let can_stand = !piece.is_man()
        || !position
            .variant()
            .rules_of_play()
            .crowns_on(piece.side, square);
    (is_free && can_stand).then(|| position.to_builder().put(square, piece).build().ok())?
}

/// Lists the captures that start in this `way`.
fn captures(position: &Position, way: Way) -> Vec<Route> {
    let mut routes = position.routes().unwrap_or_default();
    routes.retain(|it| way_of(it) == Some(way));
    routes
}

/// Tells by where its first victim stands how a capture starts.
fn way_of(route: &Route) -> Option<Way> {
    let (victim, landing) = (route.captured().next()?, route.path().nth(1)?);
    let is_drawn = route.variant.rules_of_play().board.is_drawn();
    let along = |to: Square| {
        let ((right, up), (columns, rows)) =
            (route.from().offset_to(landing), route.from().offset_to(to));
        right * columns + up * rows
    };
    Some(match along(victim) {
        _ if is_drawn => Way::Jump,
        ..0 => Way::Withdrawal,
        far if far > along(landing) => Way::Approach,
        _ => Way::Jump,
    })
}

fn length(route: &Route) -> u16 {
    let (columns, rows) = route.from().offset_to(route.to());
    columns.unsigned_abs().max(rows.unsigned_abs())
}

fn advance(route: &Route, side: Side) -> i16 {
    let board = route.variant.rules_of_play().board;
    i16::from(board.advance(side, route.to())) - i16::from(board.advance(side, route.from()))
}
