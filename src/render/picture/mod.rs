//! Draws a position as an SVG picture.

use super::{
    figure::{Figure, Point, Style},
    outline,
};
use crate::{Piece, Position, Side, Square, diagnostics::printable, rules::SquareNames};

const CELL: i32 = 48;
const FRAME: &str = "#4a3526";
const LIGHT: &str = "#f0dcb8";
const GOLD: &str = "#d9a521";
const WOOD: &str = "#d9b98a";
const HEXAGON_SHADES: [&str; 3] = ["#c9a271", WOOD, "#e6cba0"];
/// A crowning ring's dashes and gaps are this long: twelve of each go round it.
const DASH: f32 = 5.625;

/// The men in hand lie on a strip of this height, under the board.
const TRAY: i32 = 36;

/// A pixel is measured from the left and from the top.
type Pixel = (i32, i32);

/// Draws `position` as an SVG picture, with White at the bottom.
pub fn svg(position: &Position) -> String {
    let variant = position.variant();
    let board = variant.rules_of_play().board;
    let figure = Figure::new(variant.rules_of_play());
    let has_squares = matches!(figure.style, Style::Checkered | Style::Plain);
    let margin = if has_squares { CELL / 2 } else { CELL / 8 };
    let scaled = |length: f32| (length * CELL as f32).round() as i32;
    let pixel = |[x, y]: Point| (margin + scaled(x), margin + scaled(y));
    let centre = |square: Square| pixel(figure.centres[&square.to_string()]);
    let [across, down] = figure.size.map(scaled);
    let width = across + 2 * margin;
    let has_hand = variant.rules_of_play().has_hand();
    let height = down + 2 * margin + if has_hand { TRAY } else { 0 };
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
    for line in &figure.lines {
        // A curve needs more than whole pixels.
        let exact = |length: f32| (10.0 * (margin as f32 + length * CELL as f32)).round() / 10.0;
        let bends = line
            .iter()
            .map(|&[x, y]| format!("{} {}", exact(x), exact(y)));
        parts.push(format!(
            r#"<path d="M{}" fill="none" stroke="{FRAME}" stroke-width="1.5"/>"#,
            bends.collect::<Vec<_>>().join("L")
        ));
    }
    let holes = figure.holes.values().filter(|_| has_squares);
    parts.extend(holes.map(|&hole| draw_square(pixel(hole), &format!(r#"fill="{FRAME}""#))));
    for square in board.squares() {
        parts.push(draw_cell(figure.style, square, centre(square)));
        let goal_of = variant.rules_of_play().goal_of(square).into_iter();
        parts.extend(goal_of.map(|side| draw_goal(side, centre(square))));
        let crowned = variant.rules_of_play().named_crowning(square).into_iter();
        parts.extend(crowned.map(|side| draw_crowning_ring(side, centre(square))));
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
    if variant.rules_of_play().has_stacks() {
        // A tall column reaches over the square behind it.
        let mut squares: Vec<Square> = position.pieces().map(|(square, _)| square).collect();
        squares.sort_by_key(|&square| centre(square).1);
        parts.extend(
            squares.into_iter().map(|square| {
                draw_column(&Vec::from_iter(position.column(square)), centre(square))
            }),
        );
    } else {
        let pieces = position.pieces();
        parts.extend(pieces.map(|(square, piece)| {
            match outline(piece.kind).zip(variant.rules_of_play().letter_of(piece)) {
                Some((outline, letter)) => draw_named(piece, outline, letter, centre(square)),
                None => draw_piece(piece, centre(square), radius),
            }
        }));
    }
    parts.extend(
        position
            .offenders()
            .map(|square| draw_offence(centre(square))),
    );
    if has_hand {
        parts.push(draw_hands(
            position,
            (width / 2, height - TRAY / 2 - margin.min(6) / 2),
        ));
    }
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

/// Draws a ring of dashes that shows around a piece. Where both sides have one, the dashes
/// alternate.
fn draw_crowning_ring(side: Side, (x, y): Pixel) -> String {
    let (colour, _) = colours(Piece::man(side));
    let offset = side as u8;
    format!(
        r#"<circle class="crowning" cx="{x}" cy="{y}" r="21.5" fill="none" stroke="{colour}" stroke-width="3" stroke-dasharray="{DASH}" stroke-dashoffset="{}"/>"#,
        DASH * f32::from(offset)
    )
}

/// Draws two corners of a frame, which show around a piece. White's and Black's are opposite pairs.
fn draw_goal(side: Side, (x, y): Pixel) -> String {
    let (colour, _) = colours(Piece::man(side));
    let corners = match side {
        Side::White => "m-23-23h15l-15 15zm46 46h-15l15-15z",
        Side::Black => "m23-23h-15l15 15zm-46 46h15l-15-15z",
    };
    format!(r#"<path class="goal" d="M{x} {y}{corners}" fill="{colour}"/>"#)
}

/// Draws a man and a number for each side that has men in hand, or started with some.
fn draw_hands(position: &Position, (middle, y): Pixel) -> String {
    let start = position.variant().rules_of_play().hand.men;
    let holds = |&side: &Side| position.in_hand(side) > 0 || start.of(side) > 0;
    let sides = Vec::from_iter(Side::BOTH.into_iter().filter(holds));
    let (room, words) = if sides.len() == 1 {
        (104, " in hand")
    } else {
        (64, "")
    };
    let mut parts = r#"<g class="hands">"#.to_owned();
    for (nth, &side) in (0..).zip(&sides) {
        let x = middle - room * sides.len() as i32 / 2 + room * nth + 14;
        let (fill, _) = colours(Piece::man(side));
        parts += &format!(
            r#"<circle cx="{x}" cy="{y}" r="11" fill="{fill}" stroke="{WOOD}" stroke-width="1.5"/><text x="{}" y="{}" font-size="14" fill="{LIGHT}">{}{words}</text>"#,
            x + 17,
            y + 5,
            position.in_hand(side)
        );
    }
    parts + "</g>"
}

/// Draws a square's number clear of the piece, and of any line.
fn draw_number(style: Style, number: &str, (x, y): Pixel) -> String {
    let (x, y) = match style {
        Style::Checkered | Style::Plain => (x - 22, y - 15),
        Style::Points => (x + 3, y - 17),
        Style::Hexagons => (x - 15, y - 16),
    };
    format!(r##"<text x="{x}" y="{y}" font-size="9" fill="#2b1d12">{number}</text>"##)
}

fn draw_piece(piece: Piece, (x, y): Pixel, radius: i32) -> String {
    let (fill, edge) = colours(piece);
    let disc = format!(
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width="1.5"/>"#
    );
    let crown = format!(r#"<path d="M{x} {y}m-9 7l-2-13 6 5 5-8 5 8 6-5-2 13z" fill="{GOLD}"/>"#);
    if piece.is_king() { disc + &crown } else { disc }
}

/// Draws a piece of a named kind, which has its own shape and its letter.
fn draw_named(piece: Piece, outline: &str, letter: char, (x, y): Pixel) -> String {
    let ((fill, edge), (ink, _)) = (colours(piece), colours(Piece::man(piece.side().opponent())));
    format!(
        r#"<g transform="translate({x} {y})"><path d="{outline}" fill="{fill}" stroke="{edge}" stroke-width="1.5" stroke-linejoin="round"/><text y="6" font-size="17" font-weight="bold" text-anchor="middle" fill="{ink}">{letter}</text></g>"#
    )
}

/// Draws the badge of an offender, at its upper right.
fn draw_offence((x, y): Pixel) -> String {
    format!(
        r##"<g class="offender" transform="translate({} {})"><circle r="8" fill="#c22d20" stroke="#fff" stroke-width="1.5"/><path d="M0-5v6m0 2v2" stroke="#fff" stroke-width="2.4"/></g>"##,
        x + 14,
        y - 14
    )
}

/// Draws a column from the side, so that every piece shows. `pieces` are from the top down.
fn draw_column(pieces: &[Piece], (x, y): Pixel) -> String {
    let height = pieces.len() as f32;
    let thickness = (34.0 / height).min(7.0);
    let base = (3.0 + height * thickness / 2.0).min(16.0);
    let mut parts = format!(r#"<g transform="translate({x} {y})" stroke-width="0.6">"#);
    for (below, &piece) in pieces.iter().rev().enumerate() {
        let (fill, _) = colours(piece);
        let top = base - thickness * (below + 1) as f32;
        parts += &format!(
            r##"<path d="M-16 {top:.1}v{thickness:.1}a16 6 0 0 0 32 0v-{thickness:.1}a16 6 0 0 0-32 0a16 6 0 0 0 32 0" fill="{fill}" stroke="#8d8578"/>"##
        );
        if piece.is_king() {
            let middle = top + 6.0 + thickness / 2.0;
            let width = thickness * 0.6;
            parts += &format!(
                r#"<path d="M-5 {middle:.1}h10" stroke="{GOLD}" stroke-width="{width:.1}"/>"#
            );
        }
    }
    let top = base - thickness * height;
    if pieces.first().is_some_and(|piece| piece.is_king()) {
        parts +=
            &format!(r#"<path d="M-6 {top:.1}m0 3l-2-9 5 3 3-5 3 5 5-3-2 9z" fill="{GOLD}"/>"#);
    }
    if pieces.len() > 1 {
        parts += &format!(
            r#"<circle cx="17" cy="17" r="6.5" fill="{FRAME}"/><text x="17" y="20" font-size="9" text-anchor="middle" fill="{LIGHT}">{height}</text>"#
        );
    }
    parts + "</g>"
}

/// Gives the colours of a piece's face and of its edge.
fn colours(piece: Piece) -> (&'static str, &'static str) {
    match piece.side() {
        Side::White => ("#faf6ee", "#8d8578"),
        Side::Black => ("#26221f", "#000"),
    }
}

pub(super) fn escape(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
