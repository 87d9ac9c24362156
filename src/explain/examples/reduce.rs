//! Cuts a position down to the least that still shows something.

use crate::{Piece, Position, Side, rules::Kind, table::Bitboard};

/// With more pieces than this, there are too many pairs of them to try.
const MOST_PIECES_FOR_PAIRS: usize = 12;

/// Takes pieces off `position` and makes them plainer, for as long as `shows` holds. A side that
/// has pieces keeps one, unless `may_empty`.
pub(crate) fn reduced(
    mut position: Position,
    may_empty: bool,
    shows: &mut dyn FnMut(&Position) -> bool,
) -> Position {
    loop {
        let smaller = with_one_less(&position, may_empty);
        // Two pieces may only go together, as when they make two captures equally long.
        let by_two = smaller.iter().enumerate().flat_map(|(nth, it)| {
            let later = with_one_less(it, may_empty).into_iter().skip(nth);
            later.filter(|_| smaller.len() <= MOST_PIECES_FOR_PAIRS)
        });
        let simpler = smaller.iter().cloned().chain(plainer(&position));
        let found = simpler.chain(by_two).find(|it| shows(it));
        match found {
            Some(next) => position = next,
            None => return position,
        }
    }
}

fn with_one_less(position: &Position, may_empty: bool) -> Vec<Position> {
    let mut all = Vec::new();
    for (square, piece) in position.pieces() {
        if may_empty || position.material(piece.side).pieces() > 1 {
            all.extend(position.rebuilt(position.to_builder().remove(square)));
        }
    }
    all
}

/// Lists the positions with one thing made plainer: a kind, a column, a hand, or what is remembered.
fn plainer(position: &Position) -> Vec<Position> {
    let rules = position.variant().rules_of_play();
    let mut builders = Vec::new();
    for (square, Piece { side, kind }) in position.pieces() {
        let column = Vec::from_iter(position.column(square));
        if let [upper @ .., _] = &column[..]
            && !upper.is_empty()
        {
            builders.push(position.to_builder().put_column(square, upper.to_vec()));
        } else if kind != Kind::Man && rules.kinds_in_play(side).has(Kind::Man) {
            builders.push(position.to_builder().put(square, Piece::man(side)));
        }
    }
    for side in Side::BOTH {
        let least = u8::from(position.state.pieces(side).is_empty());
        let fewer = [0, 1].into_iter();
        let fewer = fewer.filter(|&men| least <= men && men < position.in_hand(side));
        builders.extend(fewer.map(|men| position.to_builder().in_hand(side, men)));
    }
    let mut all = Vec::from_iter(builders.into_iter().filter_map(|it| position.rebuilt(it)));

    if position.has_streak() {
        all.push(position.without_streaks());
    }
    if position.offenders().next().is_some() {
        let mut pardoned = position.clone();
        pardoned.state.set_offenders(Bitboard::none());
        all.push(pardoned);
    }
    all
}
