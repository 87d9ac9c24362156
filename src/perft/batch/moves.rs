//! Makes the moves that need no search: quiet ones, and captures of one short jump.

use super::{
    lanes::{LaneSets, Lanes, for_each_square},
    pass::Children,
    plan::{PiecePlan, Plan, Position},
    way::for_each_way,
};
use crate::{rules::Kind, table::Bits};

#[inline(always)]
pub(super) fn make_quiet_moves<V: Lanes, const N: usize>(
    plan: &Plan<'_, V, N>,
    position @ [own, _, kings]: Position<V, N>,
    children: &mut Children<'_, '_, V, N>,
) {
    for (piece, pieces) in [(&plan.man, own & !kings), (&plan.king, own & kings)] {
        if pieces.nonzero() != 0 {
            move_pieces(plan, piece, pieces, position, children);
        }
    }
}

#[inline(always)]
fn move_pieces<V: Lanes, const N: usize>(
    plan: &Plan<'_, V, N>,
    piece: &PiecePlan<'_, V, N>,
    pieces: Bits<V, N>,
    position @ [own, foe, kings]: Position<V, N>,
    children: &mut Children<'_, '_, V, N>,
) {
    let empty = plan.empty(position);
    let crowning = if piece.kind == Kind::King {
        !Bits::none()
    } else {
        plan.zone
    };
    macro_rules! push {
        ($from:expr, $to:expr) => {
            children.push(
                $to.nonzero(),
                [foe, own ^ $from ^ $to, kings & !$from | $to & crowning],
            )
        };
    }
    if piece.has_flying_moves {
        for_each_square!(from in pieces => {
            let mut destinations = Bits::none();
            for_each_way!(way in &piece.moves => {
                destinations |= way.destinations(way.reach(from, empty), empty);
            });
            for_each_square!(to in destinations => push!(from, to));
        });
    } else {
        for_each_way!(way in &piece.moves => {
            for_each_square!(from in way.movers(pieces, empty) => {
                let to = way.ahead(from);
                push!(from, to);
            });
        });
    }
    if piece.table.has_lines {
        for_each_way!(way in &piece.moves => if way.is_in_line {
            for_each_square!(from in way.followers(pieces, empty) => {
                let to = way.destinations(way.ahead(way.slide(from, pieces)), empty);
                push!(from, to);
            });
        });
    }
}

/// Makes the men's single jumps, every one of which must be a whole legal move.
#[inline(always)]
pub(super) fn make_single_jumps<V: Lanes, const N: usize>(
    plan: &Plan<'_, V, N>,
    position @ [own, foe, kings]: Position<V, N>,
    children: &mut Children<'_, '_, V, N>,
) {
    let (prey, empty) = (plan.man.table.prey(foe, kings), plan.empty(position));
    for_each_way!(way in &plan.man.captures => {
        for_each_square!(from in way.takeoffs(prey, empty) & own & !kings => {
            let (victim, to) = (way.ahead(from), way.leap(from));
            let child = [foe ^ victim, own ^ from ^ to, kings & !victim | to & plan.zone];
            children.push(from.nonzero(), child);
        });
    });
}
