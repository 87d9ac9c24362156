//! Explains a huff or a bonus that is not legal.

use super::objection::Objection;
use crate::{
    Position,
    diagnostics::{Result, or_list},
    game::Misfit,
    notation::MoveText,
    rules::{Bonus, Duty, Key, Square},
};

/// Objects to the huff or the bonus of `text`, unless the fault lies in the rest of the move.
pub(super) fn objection(position: &Position, text: &MoveText) -> Result<Option<Objection>> {
    let (rules, side) = (position.variant().rules_of_play(), position.side_to_move());
    let name = |square| position.variant().square_name(square);
    if let Some(huffed) = text.huffed {
        let offenders = Vec::from_iter(position.offenders());
        let reason = if rules.obligation != Duty::Huff {
            "these rules have no huff".to_owned()
        } else if offenders.is_empty() {
            format!(
                "{} has neglected no capture, so there is nothing to huff",
                side.opponent()
            )
        } else if !offenders.contains(&huffed) {
            let others = or_list(offenders.into_iter().map(name));
            format!(
                "{} had no capture due; {side} may huff {others}",
                name(huffed)
            )
        } else if position.material(side).pieces() == 0 {
            "a side with no pieces cannot huff".to_owned()
        } else if text.is_huff_alone {
            format!(
                "a move must follow the huff, unless that takes {}'s last piece",
                side.opponent()
            )
        } else if position.material(side.opponent()).pieces() == 1 {
            format!(
                "the huff takes {}'s last piece, and is the whole move: {}~",
                side.opponent(),
                name(huffed)
            )
        } else if is_over(position, text, huffed) {
            format!(
                "the huff removes {}, so there is nothing to jump there",
                name(huffed)
            )
        } else {
            return Ok(None);
        };
        return Ok(Some(Objection::by(Key::Obligation, reason)));
    }
    let Some(bonus) = text.bonus else {
        return Ok(None);
    };
    if rules.bonus == Bonus::None {
        return Ok(Some(Objection::by(
            Key::Bonus,
            "these rules remove no second piece",
        )));
    }
    let reason = match position.fit(&text.bare())? {
        Err(Misfit::Illegal) => return Ok(None),
        Ok(mv) if !mv.is_capture() => "only a capture removes a second piece".to_owned(),
        _ => format!(
            "after that capture, {} has no piece on {}",
            side.opponent(),
            name(bonus)
        ),
    };
    Ok(Some(Objection::by(Key::Bonus, reason)))
}

/// Says whether the rest of the move is a capture that would take `huffed`, if that were left on the board.
fn is_over(position: &Position, text: &MoveText, huffed: Square) -> bool {
    let Ok(Ok(capture)) = position.fit(&text.bare()) else {
        return false;
    };
    position
        .route(&capture)
        .is_ok_and(|route| route.captured().any(|it| it == huffed))
}
