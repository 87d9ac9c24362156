//! How one capture outranks another.

use crate::{
    Move, Position,
    rules::{Criterion, Kind},
    text::count,
};

/// `better` goes before `tried` under `criterion`.
pub(super) fn compare(
    position: &Position,
    criterion: Criterion,
    tried: &Move,
    better: &Move,
) -> String {
    let kind_on = |square| {
        position
            .piece_at(square)
            .map_or(Kind::Man, |piece| piece.kind)
    };
    let kings = |capture: &Move| {
        capture
            .captured()
            .filter(|&square| kind_on(square) == Kind::King)
            .count()
    };
    let value = |capture: &Move| -> u32 {
        capture
            .captured()
            .map(|square| {
                u32::from(
                    position
                        .variant()
                        .play()
                        .piece(position.side_to_move().opponent(), kind_on(square))
                        .value,
                )
            })
            .sum()
    };
    let own = tried.in_full();
    let other = better.in_full();
    match criterion {
        Criterion::MostPieces => format!(
            "{own} takes {}, but {other} takes {}",
            count(tried.captured().count(), "piece"),
            better.captured().count()
        ),
        Criterion::MostKings => {
            format!(
                "{own} takes {}, but {other} takes {}",
                count(kings(tried), "king"),
                kings(better)
            )
        }
        Criterion::MostValue => format!(
            "{own} takes a value of {}, but {other} takes {}",
            value(tried),
            value(better)
        ),
        Criterion::WithKing | Criterion::WithMan => {
            format!(
                "{own} is made by a {}, but a {} can capture: {other}",
                kind_on(tried.from()).name(),
                kind_on(better.from()).name()
            )
        }
        Criterion::EarliestKings => {
            let alike = better
                .captured()
                .zip(tried.captured())
                .take_while(|&(one, other)| kind_on(one) == kind_on(other))
                .count();
            let jump = better
                .captured()
                .skip(alike)
                .position(|square| kind_on(square) == Kind::King)
                .unwrap_or(0)
                + alike
                + 1;
            format!("{other} takes a king at jump {jump}, sooner than {own} does")
        }
    }
}
