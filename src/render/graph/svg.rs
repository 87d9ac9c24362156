//! Draws the scores of games as an SVG picture.

use super::{Frame, GraphLayout, MOST_MEN, ScorePoint};
use crate::{
    analysis::{Analysis, Mark},
    render::markup::escape,
};

/// One game's graph is this many pixels wide.
const WIDTH: f32 = 760.0;
const HEIGHT: f32 = 320.0;
const FRAME: Frame = Frame {
    left: 70.0,
    width: WIDTH - 90.0,
    level: 170.0,
    man: 36.0,
};
const MOST_NUMBERS: usize = 12;

/// Draws the scores of games as one SVG picture, each under its heading and below the one before.
pub fn score_graphs_svg(games: &[(String, Analysis)]) -> String {
    let height = HEIGHT * games.len() as f32;
    let mut text = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="12" fill="#2a241e">
<title>The score after each move</title>
<rect width="{WIDTH}" height="{height}" fill="#fffdf9"/>
"##
    );
    for (index, (heading, analysis)) in games.iter().enumerate() {
        let graph = graph(heading, analysis);
        let top = HEIGHT * index as f32;
        text += &format!("<g transform=\"translate(0 {top})\">\n{graph}\n</g>\n");
    }
    text + "</svg>\n"
}

fn graph(heading: &str, analysis: &Analysis) -> String {
    let Frame { left, level, .. } = FRAME;
    let GraphLayout { points, .. } = GraphLayout::new(analysis, &FRAME);
    let area = |fill: &str, keep: fn(f32, f32) -> f32| {
        let corners: String = points
            .iter()
            .map(|ScorePoint { x, y, .. }| format!("L{x:.1} {:.1}", keep(*y, level)))
            .collect();
        format!(r##"<path d="M{left} {level}{corners}V{level}Z" fill="{fill}" stroke="#2a241e"/>"##)
    };
    let mut parts = vec![
        format!(
            r#"<text x="{left}" y="26" font-size="15" font-weight="bold">{}</text>"#,
            escape(heading)
        ),
        format!(
            r#"<text x="{left}" y="46">{}</text>"#,
            escape(&analysis.conclusion())
        ),
        scale(),
        area("#faf6ee", f32::min),
        area("#4a4039", f32::max),
    ];
    // An even step keeps the numbers to one side's moves.
    for point in points
        .iter()
        .step_by(2 * points.len().div_ceil(2 * MOST_NUMBERS).max(1))
    {
        let (x, y) = (point.x, FRAME.y(-MOST_MEN) + 20.0);
        let number = point.after.move_number().turn;
        parts.push(format!(
            r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{number}</text>"#
        ));
    }
    parts.extend(points.iter().filter_map(dot));
    parts.join("\n")
}

fn scale() -> String {
    let Frame { left, width, .. } = FRAME;
    let (top, right) = (FRAME.y(MOST_MEN), left + width);
    let height = FRAME.y(-MOST_MEN) - top;
    let mut text = format!(
        r##"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="#e3d5bb"/>"##
    );
    let most = MOST_MEN as i32;
    for men in -most..=most {
        let y = FRAME.y(men as f32);
        let side = match men {
            _ if men == most => "White ",
            _ if men == -most => "Black ",
            _ => "",
        };
        text += &format!(
            r##"<path d="M{left} {y}H{right}" stroke="#c9b896"/><text x="{}" y="{}" text-anchor="end">{side}{}</text>"##,
            left - 8.0,
            y + 4.0,
            men.abs()
        );
    }
    text
}

fn dot(ScorePoint { x, y, after }: &ScorePoint) -> Option<String> {
    let (radius, colour) = match after.mark()? {
        Mark::Inaccuracy => (3.5, "#d9a521"),
        Mark::Mistake => (5.0, "#e06c1b"),
        Mark::Blunder => (6.5, "#b3261e"),
    };
    let (number, text, better) = (after.number(), after.text(), after.best());
    Some(format!(
        r##"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}" stroke="#fff"><title>{number} {text}, better {better}</title></circle>"##
    ))
}
