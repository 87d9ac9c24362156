//! Describes how a figure changes as the search gets deeper.

use crate::{arena::Estimate, diagnostics::and_list};

/// Says what all of `figures` do, in order. A change counts only if it parts two intervals.
pub(super) fn describe(figures: &[Estimate]) -> String {
    let any_pair = |holds: fn(Estimate, Estimate) -> bool| {
        let mut earlier = figures.iter().enumerate();
        earlier.any(|(index, &it)| figures[index + 1..].iter().any(|&later| holds(it, later)))
    };
    let has_rise = any_pair(|earlier, later| later.is_clearly_over(earlier));
    let has_fall = any_pair(|earlier, later| earlier.is_clearly_over(later));
    let ends = figures.first().zip(figures.last());
    let claim = match (has_rise, has_fall) {
        (false, false) => "shows no clear change",
        (true, false) if ends.is_some_and(|(&first, last)| last.is_clearly_over(first)) => "rises",
        (false, true) if ends.is_some_and(|(first, &last)| first.is_clearly_over(last)) => "falls",
        _ => "goes up and down",
    };
    let values = figures.iter().map(|it| it.percents()[0].to_string());
    format!("{claim} ({}%)", and_list(values))
}

#[test]
fn a_trend_is_read_from_every_depth() {
    let trend = |percents: &[u8]| {
        let figure = |&percent: &u8| {
            let value = f64::from(percent) / 100.0;
            Estimate {
                value,
                low: value - 0.06,
                high: value + 0.06,
            }
        };
        describe(&percents.iter().map(figure).collect::<Vec<_>>())
    };
    assert_eq!(
        trend(&[100, 49, 68, 88, 57]),
        "goes up and down (100, 49, 68, 88 and 57%)"
    );
    assert_eq!(trend(&[50, 80, 50]), "goes up and down (50, 80 and 50%)");
    assert_eq!(trend(&[50, 70, 60]), "goes up and down (50, 70 and 60%)");
    assert_eq!(trend(&[50, 48, 60, 70]), "rises (50, 48, 60 and 70%)");
    assert_eq!(trend(&[70, 60, 50]), "falls (70, 60 and 50%)");
    assert_eq!(
        trend(&[50, 55, 45]),
        "shows no clear change (50, 55 and 45%)"
    );
}
