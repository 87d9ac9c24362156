//! Parses lengths of time as people write them, such as `200ms` or `3m`.

use std::time::Duration;

use jiff::fmt::friendly::SpanParser;

const LONGEST_TIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Reads a time. It is in seconds, unless a unit says otherwise.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let time = match text.trim().parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => SpanParser::new().parse_unsigned_duration(text.trim()).ok(),
    };
    time.filter(|time| !time.is_zero() && *time <= LONGEST_TIME)
        .ok_or("write a time up to a week, such as 2, 0.5, 200ms or 3m".to_owned())
}

#[test]
fn a_time_is_in_seconds_unless_it_has_a_unit() {
    let milliseconds = |text| duration(text).ok().map(|time| time.as_millis());
    let read = ["2", "0.5", "0.5s", "200ms", "200 ms", "3m", "1.5h", "1m30s"].map(milliseconds);
    assert_eq!(
        read,
        [2000, 500, 500, 200, 200, 180_000, 5_400_000, 90_000].map(Some)
    );
    assert_eq!(
        ["0", "-1", "nan", "soon", "", "169h"].map(milliseconds),
        [None; 6]
    );
}
