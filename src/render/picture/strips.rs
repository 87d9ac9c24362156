//! Draws what goes under a picture's board: the men in hand, the side to move and the caption.

use super::{Picture, Pixel, Purpose};
use crate::{Side, diagnostics::printable, render::markup::escape};

/// The men in hand lie on a strip of this height.
const TRAY: i32 = 36;
const TURN: i32 = 28;
const CAPTION_LINE: i32 = 20;
/// A letter of a caption is at most about this wide.
const LETTER: i32 = 9;

impl Picture<'_> {
    /// Draws the strips from `top` down, and gives them with the height of the whole picture.
    pub(super) fn draw_strips(&self, mut top: i32) -> (Vec<String>, i32) {
        let width = self.size().0;
        let (middle, ink) = (width / 2, self.palette.on_frame);
        let lift = self.margin.min(6) / 2;
        let mut parts = Vec::new();
        let has_hand = self.position.variant().rules_of_play().has_hand();
        if has_hand && self.options.purpose != Purpose::Playing {
            top += TRAY;
            parts.push(self.draw_hands((middle, top - TRAY / 2 - lift)));
        }
        if self.options.shows_side_to_move {
            top += TURN;
            let (side, y) = (self.position.side_to_move(), top - TURN / 2 - lift);
            let (man, x) = (self.draw_counter(side, (middle - 54, y), 8), middle - 40);
            parts.push(format!(
                r#"<g class="turn">{man}<text x="{x}" y="{}" font-size="15" fill="{ink}">{side} to move</text></g>"#,
                y + 5
            ));
        }
        if let Some(caption) = &self.options.caption {
            for line in textwrap::wrap(&printable(caption), (width / LETTER) as usize) {
                top += CAPTION_LINE;
                parts.push(format!(
                    r#"<text class="caption" x="{middle}" y="{}" font-size="15" text-anchor="middle" fill="{ink}">{}</text>"#,
                    top - 4,
                    escape(&line)
                ));
            }
            top += 8;
        }
        (parts, top)
    }

    /// Draws a man and a number for each side that has men in hand, or started with some.
    fn draw_hands(&self, (middle, y): Pixel) -> String {
        let position = self.position;
        let start = position.variant().rules_of_play().hand.men;
        let holds = |&side: &Side| position.in_hand(side) > 0 || start.of(side) > 0;
        let sides = Vec::from_iter(Side::BOTH.into_iter().filter(holds));
        let (room, words) = if sides.len() == 1 {
            (104, " in hand")
        } else {
            (64, "")
        };
        let size = if self.options.purpose == Purpose::Thumbnail {
            19
        } else {
            14
        };
        let mut parts = r#"<g class="hands">"#.to_owned();
        for (nth, &side) in (0..).zip(&sides) {
            let x = middle - room * sides.len() as i32 / 2 + room * nth + 14;
            parts += &self.draw_counter(side, (x, y), 11);
            parts += &format!(
                r#"<text x="{}" y="{}" font-size="{size}" fill="{}">{}{words}</text>"#,
                x + 17,
                y + 5,
                self.palette.on_frame,
                position.in_hand(side)
            );
        }
        parts + "</g>"
    }

    /// Draws a man that lies on the frame.
    fn draw_counter(&self, side: Side, (x, y): Pixel, radius: i32) -> String {
        let palette = self.palette;
        let edge = if palette.needs_outlines {
            palette.cell_edge
        } else {
            palette.wood
        };
        format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}" stroke="{edge}" stroke-width="1.5"/>"#,
            palette.face(side)
        )
    }
}
