//! Writes the table out as text, for `show --table`.

use super::{Bitboard, Layout, Ranking, Ray, Table};
use crate::rules::{KindNames, PrisonerRule, Side, Stride};

impl<const N: usize> Table<N> {
    pub fn summary(&self, layout: &Layout, names: &KindNames) -> String {
        let squares = self.playable.len();
        let mut lines = vec![format!(
            "bitboard  {} bits; {squares} squares in bits 0 to {}",
            64 * N,
            layout.bits_used() - 1
        )];
        for side in Side::BOTH {
            lines.push(format!(
                "{side:9} crowns on {}",
                hexadecimal(self.side(side).zone)
            ));
            if let Some(tracks) = &self.tracks {
                lines.extend(self.kinds.iter().map(|&kind| {
                    format!("  {:7} {}", names.name(kind), tracks.summary(side, kind))
                }));
                continue;
            }
            let shifts = |rays: &[Ray<N>]| {
                let shift = |ray: &Ray<N>| {
                    let mark = match ray.stride() {
                        Stride::Step => "",
                        Stride::Flying => "*",
                        Stride::InLine => "=",
                    };
                    format!(" {:+}{mark}", ray.shift)
                };
                if rays.is_empty() {
                    " none".to_owned()
                } else {
                    rays.iter().map(shift).collect()
                }
            };
            for &kind in self.kinds {
                let piece = self.side(side).piece(kind);
                lines.push(format!(
                    "  {:7} moves{}; captures{}",
                    names.name(kind),
                    shifts(&piece.moves),
                    shifts(&piece.captures)
                ));
            }
        }
        let [white, black] = Side::each(|side| self.side(side).ranking);
        if white == black {
            lines.push(format!("rank      {}", white.summary()));
        } else {
            lines.push(format!("rank      for White, {}", white.summary()));
            lines.push(format!("          for Black, {}", black.summary()));
        }
        if let Some(low) = white.after_order {
            lines.push(format!(
                "          the order of kings taken counts above bit {}",
                low.count_ones()
            ));
        }
        let legend = match self.tracks {
            Some(_) => "The numbers count the tracks from all the squares.",
            None => {
                "A number after moves or captures is the shift of one step, in bits; * marks a flying \
             one."
            }
        };
        lines.push(legend.to_owned());
        if self.prisoners == PrisonerRule::Stacked {
            lines.push("All of this is of the tops of the columns.".to_owned());
        }
        let pieces = self.sides.iter().flat_map(|side| &side.pieces);
        let mut moves = pieces.flat_map(|piece| &piece.moves);
        if self.tracks.is_none() && moves.any(|ray| ray.is_in_line) {
            lines.push("= marks a move in line.".to_owned());
        }
        lines.join("\n") + "\n"
    }
}

fn hexadecimal<const N: usize>(squares: Bitboard<N>) -> String {
    let words = squares.0.iter().rev().map(|word| format!("{word:016x}"));
    format!("0x{}", words.collect::<Vec<_>>().join("_"))
}

impl Ranking {
    fn summary(&self) -> String {
        let ([by_man, by_king, ..], [man, king, ..]) = (self.mover, self.victim);
        format!(
            "{man} a man taken, {king} a king taken; {by_man} if by a man, {by_king} if by a king"
        )
    }
}
