//! Works out where pieces can get to.

use std::collections::HashSet;

use crate::rules::model::{Becomes, Kind, Manner, Piece, RulesOfPlay, Side, Square, Stride};

/// Lists every square that each kind of piece might ever stand on. It errs towards more, so no
/// warning is false.
pub(super) fn whereabouts(rules: &RulesOfPlay) -> HashSet<(Square, Piece)> {
    let board = rules.board;
    let mut whereabouts: HashSet<_> = rules.setup.pieces(board).into_iter().collect();
    for side in Side::BOTH
        .into_iter()
        .filter(|&it| rules.hand.men.of(it) > 0)
    {
        let zone = rules.hand.zone.squares(board, side);
        whereabouts.extend(zone.map(|square| (square, Piece::man(side))));
    }
    let crownings = Side::each(|side| Kind::ALL.map(|kind| rules.crowning(side, kind)));
    loop {
        let mut found = Vec::new();
        for &(from, piece) in &whereabouts {
            let Piece { side, kind } = piece;
            let may_change = rules.changes_on(side, kind, from)
                || matches!(rules.piece(side, kind).becomes, Becomes::OnCapture(_));
            let crowned = crownings[side as usize][kind as usize].filter(|_| may_change);
            for kind in crowned
                .into_iter()
                .chain(rules.piece(side, kind).taken.kind())
            {
                found.push((from, Piece { side, kind }));
            }
            found.extend(
                rules
                    .moves_from(side, kind, from)
                    .into_iter()
                    .map(|to| (to, piece)),
            );
            let may_hold_enemy = |square| {
                rules.kinds.all().iter().any(|&kind| {
                    whereabouts.contains(&(
                        square,
                        Piece {
                            side: side.opponent(),
                            kind,
                        },
                    ))
                })
            };
            let captures = rules.piece(side, kind).captures;
            for track in rules.tracks(side, from, captures) {
                let by_step = [Manner::Approaching, Manner::Withdrawing];
                if by_step
                    .into_iter()
                    .any(|it| captures.has(it, track.direction))
                {
                    found.push((track.ahead[0], piece));
                }
                let ray = track
                    .ahead
                    .into_iter()
                    .take(match captures.stride(track.direction) {
                        Some(Stride::Flying) => usize::MAX,
                        Some(_) => 2,
                        None => 0,
                    });
                found.extend(
                    ray.skip_while(|&square| !may_hold_enemy(square))
                        .skip(1)
                        .map(|to| (to, piece)),
                );
            }
        }
        let before = whereabouts.len();
        whereabouts.extend(found);
        if whereabouts.len() == before {
            return whereabouts;
        }
    }
}

/// Returns whether quiet moves can bring `piece` back to a square: dead ends are stripped until
/// only cycles are left.
pub(super) fn has_cycle(
    rules: &RulesOfPlay,
    whereabouts: &HashSet<(Square, Piece)>,
    piece: Piece,
) -> bool {
    let stays = |&square: &Square| {
        whereabouts.contains(&(square, piece)) && !rules.changes_on(piece.side, piece.kind, square)
    };
    let mut squares: HashSet<Square> = rules.board.squares().filter(stays).collect();
    loop {
        let goes_on = |&from: &Square| {
            let ends = rules.moves_from(piece.side, piece.kind, from);
            ends.iter().any(|to| squares.contains(to))
        };
        let kept: HashSet<Square> = squares.iter().copied().filter(goes_on).collect();
        if kept.len() == squares.len() {
            return !kept.is_empty();
        }
        squares = kept;
    }
}
