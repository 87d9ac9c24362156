//! A position drawn as a picture.

use crate::{
    Piece, Position, Side, Square,
    rules::{Pattern, SquareNames},
    text::printable,
};

const CELL: u32 = 48;
const MARGIN: u32 = 24;

pub(super) fn picture(position: &Position) -> String {
    let variant = position.variant();
    let board = variant.play().board;
    let corner = |square: Square| {
        (
            MARGIN + CELL * u32::from(square.column),
            MARGIN + CELL * u32::from(board.height - 1 - square.row),
        )
    };
    let across = CELL * u32::from(board.width);
    let down = CELL * u32::from(board.height);
    let width = across + 2 * MARGIN;
    let height = down + 2 * MARGIN;
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">"#
        ),
        format!("<title>{}</title>", escape(variant.title())),
        format!("<desc>{}</desc>", position.written_fen()),
        format!(r##"<rect width="{width}" height="{height}" rx="8" fill="#4a3526"/>"##),
        format!(
            r##"<rect x="{MARGIN}" y="{MARGIN}" width="{across}" height="{down}" fill="#f0dcb8"/>"##
        ),
    ];
    let paint = if board.pattern == Pattern::Plain {
        r##"fill="#d9b98a" stroke="#8a6a48""##
    } else {
        r##"fill="#a87c52""##
    };
    for square in board.squares() {
        let (x, y) = corner(square);
        parts.push(format!(
            r#"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" {paint}/>"#
        ));
        if variant.notation().squares == SquareNames::Numeric {
            let x = x + 2;
            let y = y + 9;
            let number = variant.square_name(square);
            parts.push(format!(
                r##"<text x="{x}" y="{y}" font-size="9" fill="#2b1d12">{number}</text>"##
            ));
        }
    }
    let label = |x: u32, y: u32, text: String| {
        format!(
            r##"<text x="{x}" y="{y}" font-size="12" text-anchor="middle" fill="#f0dcb8">{text}</text>"##
        )
    };
    for square in (0..board.width).map(|column| Square { column, row: 0 }) {
        parts.push(label(
            corner(square).0 + CELL / 2,
            height - 8,
            square.letter().to_string(),
        ));
    }
    for row in 0..board.height {
        parts.push(label(
            MARGIN / 2,
            corner(Square { column: 0, row }).1 + CELL / 2 + 4,
            (row + 1).to_string(),
        ));
    }
    parts.extend(
        position
            .pieces()
            .map(|(square, piece)| draw_piece(piece, corner(square))),
    );
    parts.join("\n") + "\n</svg>\n"
}

fn draw_piece(piece: Piece, (x, y): (u32, u32)) -> String {
    let (fill, edge) = if piece.side() == Side::White {
        ("#faf6ee", "#8d8578")
    } else {
        ("#26221f", "#000")
    };
    let x = x + CELL / 2;
    let y = y + CELL / 2;
    let disc = format!(
        r#"<circle cx="{x}" cy="{y}" r="18" fill="{fill}" stroke="{edge}" stroke-width="1.5"/>"#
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
