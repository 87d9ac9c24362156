//! Describes in plain English how a piece moves and captures.

use super::describe::sentence;
use crate::{
    diagnostics::{count, or_list},
    rules::model::{Choice, Directions, Kind, RulesOfPlay, Side, Stride, Targets},
};

impl RulesOfPlay {
    pub(super) fn describe_pieces(&self, kind: Kind) -> String {
        let of_side = |side| self.describe_piece(side, kind, &format!("{side}'s"));
        let sides = Side::BOTH
            .into_iter()
            .filter(|&it| kind == Kind::Man || self.king_can_move(it));
        let [white, black] = Side::BOTH.map(|side| self.describe_piece(side, kind, "A"));
        let mut sentences = if white == black {
            vec![white]
        } else {
            sides.map(of_side).collect()
        };
        if let (Kind::King, Some(streak)) = (kind, self.streak) {
            let moves = count(streak.into(), "quiet move");
            sentences.push(format!(
                "While its side has a man, one king may make at most {moves} in a row."
            ));
        }
        sentences.join(" ")
    }

    /// Describes one piece. `whose` goes before the piece's name.
    fn describe_piece(&self, side: Side, kind: Kind, whose: &str) -> String {
        let piece = self.piece(side, kind);
        let moves = ways(piece.moves, "moves", "one step", "any distance")
            .unwrap_or("cannot move".to_owned());
        let captures = ways(
            piece.captures,
            "captures",
            "by a short jump",
            "from any distance",
        )
        .unwrap_or("cannot capture".to_owned());
        let mut sentences = vec![format!("{whose} {} {moves}.", kind.name())];
        if self.has_captures() {
            sentences.push(format!("It {captures}."));
        }
        if piece.captures.flies() {
            sentences.push(sentence(piece.landing.meaning()));
        }
        if piece.targets == Targets::Men && !piece.captures.is_empty() && self.kings_can_move() {
            sentences.push(sentence(piece.targets.meaning()));
        }
        sentences.join(" ")
    }
}

fn ways(directions: Directions, verb: &str, short: &str, flying: &str) -> Option<String> {
    let adverb = |name: &str| match name {
        "all" => "in any direction".to_owned(),
        "diagonal" | "orthogonal" => format!("{name}ly"),
        "left" | "right" => format!("to the {name}"),
        _ => name
            .strip_suffix("-diagonal")
            .map_or(name.to_owned(), |way| format!("diagonally {way}")),
    };
    let parts = [
        (flying, Stride::Flying),
        (short, Stride::InLine),
        (short, Stride::Step),
    ]
    .into_iter()
    .map(|(range, stride)| (range, directions.names(stride), stride))
    .filter(|(_, names, _)| !names.is_empty());
    let parts: Vec<String> = parts
        .map(|(range, names, stride)| {
            let line = match stride {
                Stride::InLine => ", alone or as an unbroken line of its own side and kind",
                Stride::Step | Stride::Flying => "",
            };
            format!("{range} {}{line}", or_list(names.into_iter().map(adverb)))
        })
        .collect();
    (!parts.is_empty()).then(|| format!("{verb} {}", parts.join(", or ")))
}
