//! The scores of games, as an SVG picture.

use crate::{
    analysis::{AnalysedMove, Analysis, Mark},
    render::picture::escape,
};

/// In pixels, for one game.
const WIDTH: f32 = 760.0;
const HEIGHT: f32 = 320.0;
const LEFT: f32 = 70.0;
const RIGHT: f32 = WIDTH - 20.0;
const MIDDLE: f32 = 170.0;
const MAN: f32 = 36.0;
/// A greater lead is drawn as this one.
const MOST_MEN: f32 = 3.0;
const MOST_NUMBERS: usize = 12;

/// Each of `graphs` under the one before.
pub(super) fn of_graphs(graphs: &[String]) -> String {
    let height = HEIGHT * graphs.len() as f32;
    let mut text = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="12" fill="#2a241e">
<title>The score after each move</title>
<rect width="{WIDTH}" height="{height}" fill="#fffdf9"/>
"##
    );
    for (index, graph) in graphs.iter().enumerate() {
        let top = HEIGHT * index as f32;
        text += &format!("<g transform=\"translate(0 {top})\">\n{graph}\n</g>\n");
    }
    text + "</svg>\n"
}

pub(super) fn graph(heading: &str, analysis: &Analysis) -> String {
    let moves = &analysis.moves;
    let point = |index: usize| {
        let men = moves[index].scores()[0].hundredths() as f32 / 100.0;
        let x = LEFT + (RIGHT - LEFT) * (index + 1) as f32 / moves.len() as f32;
        (x, MIDDLE - MAN * men.clamp(-MOST_MEN, MOST_MEN))
    };
    let area = |fill: &str, keep: fn(f32, f32) -> f32| {
        let corners = (0..moves.len()).map(point);
        let corners: String = corners
            .map(|(x, y)| format!("L{x:.1} {:.1}", keep(y, MIDDLE)))
            .collect();
        format!(
            r##"<path d="M{LEFT} {MIDDLE}{corners}V{MIDDLE}Z" fill="{fill}" stroke="#2a241e"/>"##
        )
    };
    let mut parts = vec![
        format!(
            r#"<text x="{LEFT}" y="26" font-size="15" font-weight="bold">{}</text>"#,
            escape(heading)
        ),
        format!(
            r#"<text x="{LEFT}" y="46">{}</text>"#,
            escape(&analysis.conclusion())
        ),
        scale(),
        area("#faf6ee", f32::min),
        area("#4a4039", f32::max),
    ];
    // An even step keeps the numbers to one side's moves.
    for index in (0..moves.len()).step_by(2 * moves.len().div_ceil(2 * MOST_NUMBERS).max(1)) {
        let (x, y) = (point(index).0, MIDDLE + MAN * MOST_MEN + 20.0);
        let number = moves[index].number().turn;
        parts.push(format!(
            r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{number}</text>"#
        ));
    }
    parts.extend(
        moves
            .iter()
            .enumerate()
            .filter_map(|(index, it)| dot(it, point(index))),
    );
    parts.join("\n")
}

fn scale() -> String {
    let (top, height) = (MIDDLE - MAN * MOST_MEN, 2.0 * MAN * MOST_MEN);
    let width = RIGHT - LEFT;
    let mut text = format!(
        r##"<rect x="{LEFT}" y="{top}" width="{width}" height="{height}" fill="#e3d5bb"/>"##
    );
    let most = MOST_MEN as i32;
    for men in -most..=most {
        let y = MIDDLE - MAN * men as f32;
        let side = match men {
            _ if men == most => "White ",
            _ if men == -most => "Black ",
            _ => "",
        };
        text += &format!(
            r##"<path d="M{LEFT} {y}H{RIGHT}" stroke="#c9b896"/><text x="{}" y="{}" text-anchor="end">{side}{}</text>"##,
            LEFT - 8.0,
            y + 4.0,
            men.abs()
        );
    }
    text
}

fn dot(analysed: &AnalysedMove, (x, y): (f32, f32)) -> Option<String> {
    let (radius, colour) = match analysed.reviewed.mark()? {
        Mark::Inaccuracy => (3.5, "#d9a521"),
        Mark::Mistake => (5.0, "#e06c1b"),
        Mark::Blunder => (6.5, "#b3261e"),
    };
    let (number, text, better) = (analysed.number(), analysed.text(), &analysed.line[0]);
    Some(format!(
        r##"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}" stroke="#fff"><title>{number} {text}, better {better}</title></circle>"##
    ))
}
