//! Draws the candidates of an exploration by their balance and their draws, as text and as SVG.

use super::markup::escape;
use crate::{
    arena::Estimate,
    explore::{Candidate, Exploration, FAIR},
};

const COLUMNS: usize = 61;
const ROWS: usize = 11;
/// Only the best candidates are marked by their ranks.
const MOST_NUMBERED: usize = 9;

const WIDTH: f64 = 640.0;
const LEFT: f64 = 64.0;
const TOP: f64 = 44.0;
const PLOT: [f64; 2] = [550.0, 320.0];
const KEY_TOP: f64 = TOP + PLOT[1] + 68.0;
const LINE: f64 = 19.0;

/// A point is one candidate that has played.
struct Point<'a> {
    rank: usize,
    candidate: &'a Candidate,
    score: Estimate,
    draws: Estimate,
}

/// The axes span so many percent: of score on either side of a half, and of draws from none.
struct Axes {
    edge: f64,
    draws: f64,
}

impl Axes {
    fn around(points: &[Point<'_>]) -> Self {
        let span = |share: fn(&Point<'_>) -> f64, steps: [f64; 3]| {
            let most = points.iter().map(share).fold(0.0, f64::max);
            steps
                .into_iter()
                .find(|&it| 100.0 * most <= it)
                .unwrap_or(steps[2])
        };
        Self {
            edge: span(|it| (it.score.value - 0.5).abs(), [10.0, 30.0, 50.0]),
            draws: span(|it| it.draws.value, [20.0, 50.0, 100.0]),
        }
    }

    /// Gives how far across a score is, from 0 to 1.
    fn across(&self, score: f64) -> f64 {
        (0.5 + 50.0 * (score - 0.5) / self.edge).clamp(0.0, 1.0)
    }

    /// Gives how far down a draw rate is, from 0 to 1.
    fn down(&self, draws: f64) -> f64 {
        (1.0 - 100.0 * draws / self.draws).clamp(0.0, 1.0)
    }

    /// Lists the scores that are marked, in percent.
    fn scores(&self) -> [f64; 5] {
        [-1.0, -0.5, 0.0, 0.5, 1.0].map(|it| 50.0 + it * self.edge)
    }
}

/// Lists the points, the best last, so that it is drawn over the others.
fn points(exploration: &Exploration) -> Vec<Point<'_>> {
    let candidates = exploration.candidates().iter().enumerate().rev();
    let points = candidates.filter_map(|(index, candidate)| {
        Some(Point {
            rank: index + 1,
            candidate,
            score: candidate.first_player_score()?,
            draws: candidate.draw_rate()?,
        })
    });
    points.collect()
}

/// Draws the candidates in text. The best nine are shown by their ranks, the reference as `R`, and
/// the others as `o`.
pub fn exploration_text(exploration: &Exploration) -> String {
    let points = points(exploration);
    let axes = Axes::around(&points);
    let mut rows = [[' '; COLUMNS]; ROWS];
    rows.iter_mut().for_each(|row| row[COLUMNS / 2] = ':');
    let (reference, others): (Vec<_>, Vec<_>) =
        points.iter().partition(|it| it.candidate.is_reference());
    for point in others.into_iter().chain(reference) {
        let row = (axes.down(point.draws.value) * (ROWS - 1) as f64).round() as usize;
        let column = (axes.across(point.score.value) * (COLUMNS - 1) as f64).round() as usize;
        rows[row][column] = match char::from_digit(point.rank as u32, 10) {
            _ if point.candidate.is_reference() => 'R',
            digit => digit.unwrap_or('o'),
        };
    }

    let mut text = "draws\n".to_owned();
    for (index, row) in rows.iter().enumerate() {
        let label = match index % 2 {
            0 => format!(
                "{:.0}%",
                axes.draws * (1.0 - index as f64 / (ROWS - 1) as f64)
            ),
            _ => String::new(),
        };
        text += format!("{label:>5} |{}", String::from_iter(row)).trim_end();
        text.push('\n');
    }
    let scores = axes
        .scores()
        .map(|it| format!("{:<15}", format!("{it:.0}%")));
    text += &format!(
        "      +{}\n      {}\n",
        "-".repeat(COLUMNS),
        scores.concat().trim_end()
    );
    text + &format!("{:27}first player's score\n", "")
}

/// Draws the candidates as an SVG picture, with the confidence intervals and the changes of the best.
pub fn exploration_svg(exploration: &Exploration) -> String {
    let points = points(exploration);
    let axes = Axes::around(&points);
    let is_named = |it: &&Point<'_>| it.rank <= MOST_NUMBERED || it.candidate.is_reference();
    let named = Vec::from_iter(points.iter().rev().filter(is_named));
    let height = KEY_TOP + LINE * named.len() as f64;
    let title = format!(
        "{}: balance against draws",
        escape(exploration.variant().title())
    );

    let mut parts = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="13" fill="#2a241e">"##
        ),
        format!("<title>{title}</title>"),
        format!(r##"<rect width="{WIDTH}" height="{height}" fill="#fffdf9"/>"##),
        format!(r#"<text x="{LEFT}" y="26" font-size="15" font-weight="bold">{title}</text>"#),
        draw_axes(&axes),
    ];
    let (x, y) = (|it| x_of(&axes, it), |it| y_of(&axes, it));
    for Point { score, draws, .. } in &named {
        parts.push(format!(
            r##"<path d="M{:.1} {:.1}H{:.1}M{:.1} {:.1}V{:.1}" stroke="#8d8578"/>"##,
            x(score.low),
            y(draws.value),
            x(score.high),
            x(score.value),
            y(draws.low),
            y(draws.high)
        ));
    }
    let (large, small): (Vec<_>, Vec<_>) = points.iter().partition(is_named);
    for point in small.into_iter().chain(large) {
        parts.push(draw_point(
            point,
            [x(point.score.value), y(point.draws.value)],
            is_named(&point),
        ));
    }
    for (line, point) in named.iter().enumerate() {
        let middle = KEY_TOP + LINE * line as f64 - 4.0;
        parts.push(draw_point(point, [LEFT + 8.0, middle], true));
        let label = escape(&point.candidate.label());
        parts.push(format!(
            r#"<text x="{}" y="{}">{label}</text>"#,
            LEFT + 24.0,
            middle + 4.5
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn x_of(axes: &Axes, score: f64) -> f64 {
    LEFT + PLOT[0] * axes.across(score)
}

fn y_of(axes: &Axes, draws: f64) -> f64 {
    TOP + PLOT[1] * axes.down(draws)
}

fn draw_axes(axes: &Axes) -> String {
    let [width, height] = PLOT;
    let (right, bottom) = (LEFT + width, TOP + height);
    let (low, high) = (x_of(axes, 0.5 - FAIR), x_of(axes, 0.5 + FAIR));
    let mut parts = vec![
        format!(
            r##"<rect x="{LEFT}" y="{TOP}" width="{width}" height="{height}" fill="#f4ecdc"/>"##
        ),
        format!(
            r##"<rect x="{low:.1}" y="{TOP}" width="{:.1}" height="{height}" fill="#dfe9d2"/>"##,
            high - low
        ),
    ];
    for score in axes.scores() {
        let x = x_of(axes, score / 100.0);
        parts.push(format!(
            r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#d5c7a9"/><text x="{x:.1}" y="{}" text-anchor="middle">{score:.0}%</text>"##,
            bottom + 22.0
        ));
    }
    for draws in (0..=5).map(|it| axes.draws * f64::from(it) / 5.0) {
        let y = y_of(axes, draws / 100.0);
        parts.push(format!(
            r##"<path d="M{LEFT} {y:.1}H{right}" stroke="#d5c7a9"/><text x="{}" y="{:.1}" text-anchor="end">{draws:.0}%</text>"##,
            LEFT - 10.0,
            y + 4.0
        ));
    }
    parts.push(format!(
        r#"<text x="{}" y="{}" text-anchor="middle">first player's score; the green band is fair</text>"#,
        LEFT + width / 2.0,
        bottom + 42.0
    ));
    parts.push(format!(
        r#"<text transform="translate(16 {})rotate(-90)" text-anchor="middle">draws</text>"#,
        TOP + height / 2.0
    ));
    parts.join("\n")
}

fn draw_point(point: &Point<'_>, [x, y]: [f64; 2], is_named: bool) -> String {
    let Point {
        rank, candidate, ..
    } = point;
    let hint = format!("<title>{rank}. {}</title>", escape(&candidate.label()));
    if !is_named {
        return format!(
            r##"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="#a87c52">{hint}</circle>"##
        );
    }
    let fill = if candidate.is_reference() {
        "#b3261e"
    } else {
        "#4a3526"
    };
    format!(
        r##"<g>{hint}<circle cx="{x:.1}" cy="{y:.1}" r="8.5" fill="{fill}" stroke="#fff"/><text x="{x:.1}" y="{:.1}" font-size="10" text-anchor="middle" fill="#fff">{rank}</text></g>"##,
        y + 3.5
    )
}
