//! Explains how one capture outranks another.

use crate::{
    Position, Route,
    diagnostics::count,
    rules::{Criterion, Kind},
};

/// Says why `better` goes before `tried` under `criterion`.
pub(super) fn compare(
    position: &Position,
    criterion: Criterion,
    tried: &Route,
    better: &Route,
) -> String {
    let kinds = &position.variant().rules_of_play().kinds;
    let kind_on = |square| {
        position
            .piece_at(square)
            .map_or(Kind::Man, |piece| piece.kind)
    };
    let victims = |capture: &Route| -> Vec<Kind> {
        let mut kinds = Vec::new();
        for jump in &capture.raw.jumps {
            // The first victim may have been uncovered in a column.
            let line = jump
                .victims()
                .skip(1)
                .map(|bit| position.state.kind_at(bit));
            kinds.push(jump.victim_kind);
            kinds.extend(line);
        }
        kinds
    };
    let kings = |capture: &Route| {
        victims(capture)
            .iter()
            .filter(|&&it| it != Kind::Man)
            .count()
    };
    let value = |capture: &Route| -> u32 {
        let loser = position.side_to_move().opponent();
        let value_of =
            |kind| u32::from(position.variant().rules_of_play().piece(loser, kind).value);
        victims(capture).into_iter().map(value_of).sum()
    };
    let own = tried.in_full();
    let other = better.in_full();
    let has_named = [tried, better]
        .into_iter()
        .flat_map(victims)
        .any(Kind::is_named);
    let as_kings = if has_named {
        "; every piece but a man counts as a king"
    } else {
        ""
    };
    match criterion {
        Criterion::MostPieces => format!(
            "{own} takes {}, but {other} takes {}",
            count(tried.captured().count(), "piece"),
            better.captured().count()
        ),
        Criterion::MostKings => {
            format!(
                "{own} takes {}, but {other} takes {}{as_kings}",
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
                "{own} is made by {}, but {} can capture: {other}",
                kinds.one(kind_on(tried.from())),
                kinds.one(kind_on(better.from()))
            )
        }
        Criterion::EarliestKings => {
            let alike = victims(better)
                .iter()
                .zip(victims(tried))
                .take_while(|&(&one, other)| (one == Kind::Man) == (other == Kind::Man))
                .count();
            let later = victims(better)
                .into_iter()
                .skip(alike)
                .position(|kind| kind != Kind::Man);
            let jump = alike + later.unwrap_or(0) + 1;
            format!("{other} takes a king at jump {jump}, sooner than {own} does{as_kings}")
        }
    }
}
