//! A position drawn as a picture.

use crate::{
    Piece, Position, Side, Square,
    rules::SquareNames,
    service::figure::{Figure, Point, Style},
    text::printable,
};

const CELL: i32 = 48;
const FRAME: &str = "#4a3526";
const LIGHT: &str = "#f0dcb8";
const WOOD: &str = "#d9b98a";
const HEXAGON_SHADES: [&str; 3] = ["#c9a271", WOOD, "#e6cba0"];

/// In pixels.
type Pixel = (i32, i32);

pub(super) fn picture(position: &Position) -> String {
    let variant = position.variant();
    let board = variant.play().board;
    let figure = Figure::new(board);
    let has_squares = matches!(figure.style, Style::Checkered | Style::Plain);
    let margin = if has_squares { CELL / 2 } else { CELL / 8 };
    let scaled = |length: f32| (length * CELL as f32).round() as i32;
    let pixel = |[x, y]: Point| (margin + scaled(x), margin + scaled(y));
    let centre = |square: Square| pixel(figure.centres[&square.to_string()]);
    let [across, down] = figure.size.map(scaled);
    let width = across + 2 * margin;
    let height = down + 2 * margin;
    let (ground, ink) = match figure.style {
        Style::Checkered | Style::Plain => (LIGHT, LIGHT),
        Style::Points => (WOOD, FRAME),
        Style::Hexagons => (FRAME, LIGHT),
    };
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">"#
        ),
        format!("<title>{}</title>", escape(variant.title())),
        format!("<desc>{}</desc>", position.written_fen()),
        format!(r#"<rect width="{width}" height="{height}" rx="8" fill="{FRAME}"/>"#),
        format!(
            r#"<rect x="{margin}" y="{margin}" width="{across}" height="{down}" fill="{ground}"/>"#
        ),
    ];
    for [(x, y), (end_x, end_y)] in figure.lines.iter().map(|ends| ends.map(pixel)) {
        parts.push(format!(
            r#"<path d="M{x} {y}L{end_x} {end_y}" stroke="{FRAME}" stroke-width="1.5"/>"#
        ));
    }
    let holes = figure.holes.iter().filter(|_| has_squares);
    parts.extend(holes.map(|&hole| draw_square(pixel(hole), &format!(r#"fill="{FRAME}""#))));
    for square in board.squares() {
        parts.push(draw_cell(figure.style, square, centre(square)));
        if variant.notation().squares == SquareNames::Numeric {
            parts.push(draw_number(
                figure.style,
                &variant.square_name(square),
                centre(square),
            ));
        }
    }
    for label in &figure.labels {
        let (x, middle) = pixel(label.at);
        let y = middle + 4;
        parts.push(format!(
            r#"<text x="{x}" y="{y}" font-size="12" text-anchor="middle" fill="{ink}">{}</text>"#,
            label.text
        ));
    }
    let radius = if figure.style == Style::Points {
        16
    } else {
        18
    };
    parts.extend(
        position
            .pieces()
            .map(|(square, piece)| draw_piece(piece, centre(square), radius)),
    );
    parts.join("\n") + "\n</svg>\n"
}

fn draw_cell(style: Style, square: Square, (x, y): Pixel) -> String {
    let outlined = |fill| format!(r##"fill="{fill}" stroke="#8a6a48""##);
    match style {
        Style::Checkered => draw_square((x, y), r##"fill="#a87c52""##),
        Style::Plain => draw_square((x, y), &outlined(WOOD)),
        Style::Points => format!(r#"<circle cx="{x}" cy="{y}" r="4" fill="{FRAME}"/>"#),
        Style::Hexagons => format!(
            r#"<path d="M{x} {y}m-28 0l14-24h28l14 24-14 24h-28z" {}/>"#,
            outlined(HEXAGON_SHADES[usize::from(square.column + square.row) % 3])
        ),
    }
}

fn draw_square((x, y): Pixel, paint: &str) -> String {
    let (left, top) = (x - CELL / 2, y - CELL / 2);
    format!(r#"<rect x="{left}" y="{top}" width="{CELL}" height="{CELL}" {paint}/>"#)
}

/// Clear of the piece, and of any line.
fn draw_number(style: Style, number: &str, (x, y): Pixel) -> String {
    let (x, y) = match style {
        Style::Checkered | Style::Plain => (x - 22, y - 15),
        Style::Points => (x + 3, y - 17),
        Style::Hexagons => (x - 15, y - 16),
    };
    format!(r##"<text x="{x}" y="{y}" font-size="9" fill="#2b1d12">{number}</text>"##)
}

fn draw_piece(piece: Piece, (x, y): Pixel, radius: i32) -> String {
    let (fill, edge) = if piece.side() == Side::White {
        ("#faf6ee", "#8d8578")
    } else {
        ("#26221f", "#000")
    };
    let disc = format!(
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width="1.5"/>"#
    );
    let crown =
        format!(r##"<path d="M{x} {y}m-9 7l-2-13 6 5 5-8 5 8 6-5-2 13z" fill="#d9a521"/>"##);
    if piece.is_king() { disc + &crown } else { disc }
}

fn escape(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
