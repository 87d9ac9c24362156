//! Draws the pieces of a picture: men, kings, named kinds and columns.

use super::{Picture, Pixel};
use crate::{Piece, Square, render::outline};

impl Picture<'_> {
    pub(super) fn draw_pieces(&self) -> Vec<String> {
        let position = self.position;
        let mut parts = Vec::new();
        if position.variant().rules_of_play().has_stacks() {
            // A tall column reaches over the square behind it.
            let mut squares: Vec<Square> = position.pieces().map(|(square, _)| square).collect();
            squares.sort_by_cached_key(|&square| self.centre(square).1);
            let column =
                |it| self.draw_column(&Vec::from_iter(position.column(it)), self.centre(it));
            parts.extend(squares.into_iter().map(column));
        } else {
            let pieces = position.pieces();
            parts.extend(pieces.map(|(square, piece)| self.draw_piece(piece, self.centre(square))));
        }
        parts.extend(
            position
                .offenders()
                .map(|it| self.draw_offence(self.centre(it))),
        );
        parts
    }

    pub(super) fn draw_piece(&self, piece: Piece, (x, y): Pixel) -> String {
        let (palette, side) = (self.palette, piece.side());
        let (fill, edge) = (palette.face(side), palette.edge(side));
        let letter = self.position.variant().rules_of_play().letter_of(piece);
        // A named kind has its own shape and its letter.
        if let Some((outline, letter)) = outline(piece.kind).zip(letter) {
            let ink = palette.face(side.opponent());
            return format!(
                r#"<g transform="translate({x} {y})"><path d="{outline}" fill="{fill}" stroke="{edge}" stroke-width="1.5" stroke-linejoin="round"/><text y="6" font-size="17" font-weight="bold" text-anchor="middle" fill="{ink}">{letter}</text></g>"#
            );
        }
        let radius = if self.has_points() { 16 } else { 18 };
        let disc = format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{edge}" stroke-width="1.5"/>"#
        );
        let crown = format!(
            r#"<path d="M{x} {y}m-9 7l-2-13 6 5 5-8 5 8 6-5-2 13z" fill="{}"/>"#,
            palette.crown(side)
        );
        if piece.is_king() { disc + &crown } else { disc }
    }

    /// Draws the badge of an offender, at its upper right.
    fn draw_offence(&self, (x, y): Pixel) -> String {
        format!(
            r##"<g class="offender" transform="translate({} {})"><circle r="8" fill="{}" stroke="#fff" stroke-width="1.5"/><path d="M0-5v6m0 2v2" stroke="#fff" stroke-width="2.4"/></g>"##,
            x + 14,
            y - 14,
            self.palette.warning
        )
    }

    /// Draws a column from the side, so that every piece shows. `pieces` are from the top down.
    fn draw_column(&self, pieces: &[Piece], (x, y): Pixel) -> String {
        let palette = self.palette;
        let height = pieces.len() as f32;
        let thickness = (34.0 / height).min(7.0);
        let base = (3.0 + height * thickness / 2.0).min(16.0);
        let mut parts = format!(r#"<g transform="translate({x} {y})" stroke-width="0.6">"#);
        for (below, &piece) in pieces.iter().rev().enumerate() {
            let fill = palette.face(piece.side());
            let top = base - thickness * (below + 1) as f32;
            let edge = match palette.needs_outlines {
                true => format!(
                    r#"stroke="{}" stroke-width="1.2""#,
                    palette.crown(piece.side())
                ),
                false => r##"stroke="#8d8578""##.to_owned(),
            };
            parts += &format!(
                r#"<path d="M-16 {top:.1}v{thickness:.1}a16 6 0 0 0 32 0v-{thickness:.1}a16 6 0 0 0-32 0a16 6 0 0 0 32 0" fill="{fill}" {edge}/>"#
            );
            if piece.is_king() {
                let middle = top + 6.0 + thickness / 2.0;
                let (ink, width) = (palette.crown(piece.side()), thickness * 0.6);
                parts += &format!(
                    r#"<path d="M-5 {middle:.1}h10" stroke="{ink}" stroke-width="{width:.1}"/>"#
                );
            }
        }
        let top = base - thickness * height;
        if let Some(king) = pieces.first().filter(|piece| piece.is_king()) {
            let ink = palette.crown(king.side());
            parts +=
                &format!(r#"<path d="M-6 {top:.1}m0 3l-2-9 5 3 3-5 3 5 5-3-2 9z" fill="{ink}"/>"#);
        }
        if pieces.len() > 1 {
            parts += &format!(
                r#"<circle cx="17" cy="17" r="6.5" fill="{}"/><text x="17" y="20" font-size="9" text-anchor="middle" fill="{}">{height}</text>"#,
                palette.line, palette.light
            );
        }
        parts + "</g>"
    }
}
