//! Explains why a man cannot be placed, or why none may move yet.

use super::objection::Objection;
use crate::{
    Position, Square,
    diagnostics::{Result, count},
    game::list_of_moves,
    rules::{Key, Moving},
};

/// Says why the side to move may not place a man on `square`, which must be so.
pub(super) fn placing(position: &Position, square: Square) -> Result<Objection> {
    let (rules, side) = (position.variant().rules_of_play(), position.side_to_move());
    let name = position.variant().square_name(square);
    Ok(if position.in_hand(side) == 0 {
        match rules.hand.men.of(side) {
            0 => Objection::by(Key::Men, format!("{side} has no men in hand in this game")),
            _ => Objection::plain(format!("{side} has no men left in hand")),
        }
    } else if let Some(piece) = position.piece_at(square) {
        let (owner, kind) = (piece.side, rules.kinds.name(piece.kind));
        Objection::plain(format!("{owner}'s {kind} stands on {name}"))
    } else if !rules.can_place_on(side, square) {
        let reason = format!("{name} is outside the zone in which {side} may place a man");
        Objection::by(Key::HandZone, reason)
    } else {
        let captures = list_of_moves(&position.routes()?);
        let reason = format!("{side} can capture, and so must: {captures}");
        Objection::by(Key::Obligation, reason)
    })
}

/// Objects to any move on the board by a side that must place its men first.
pub(super) fn placing_first(position: &Position) -> Option<Objection> {
    let side = position.side_to_move();
    let men = position.in_hand(side);
    let must_place = men > 0 && position.variant().rules_of_play().hand.moving == Moving::After;
    must_place.then(|| {
        let men = count(men, "man");
        let reason = format!("{side} has {men} in hand, and must place them all before it moves");
        Objection::by(Key::Moving, reason)
    })
}
