//! Describes in plain English how a piece moves and captures.

use super::describe::sentence;
use crate::{
    diagnostics::{count, or_list},
    rules::model::{
        Choice, Directions, Hurdles, Kind, Manner, PieceRules, RulesOfPlay, Side, Stride, Takes,
        Targets,
    },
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
        let moves = ways(piece.moves, "moves", "one step", "any distance").unwrap_or_else(|| {
            match piece.moves.hops() || !piece.captures.is_empty() && self.has_only_captures() {
                true => "never steps".to_owned(),
                false => "cannot move".to_owned(),
            }
        });
        let captures = ways(
            piece.captures,
            "captures",
            "by a short jump",
            "from any distance",
        );
        let mut sentences = vec![format!("{whose} {} {moves}.", kind.name())];
        sentences.extend(hops(&piece));
        match captures {
            Some(captures) => sentences.push(format!("It {captures}.")),
            None if self.has_captures() && piece.captures.is_empty() => {
                sentences.push("It cannot capture.".to_owned())
            }
            None => {}
        }
        sentences.extend(captures_by_steps(&piece));
        if piece.captures.flies() {
            sentences.push(sentence(piece.landing.meaning()));
        }
        if piece.targets == Targets::Men && !piece.captures.is_empty() && self.kings_can_move() {
            sentences.push(sentence(piece.targets.meaning()));
        }
        sentences.join(" ")
    }
}

fn hops(piece: &PieceRules) -> Option<String> {
    let ways = in_manner(piece.moves, Manner::Hopping)?;
    let hurdle = match piece.hops.over {
        Hurdles::Any => "a neighbouring piece of either side",
        Hurdles::Own => "a neighbouring piece of its own side",
        Hurdles::Enemy => "a neighbouring enemy piece",
    };
    let chain = match piece.hops.is_once {
        true => "A move is one hop.",
        false => "It may hop on, turn between hops, and stop anywhere.",
    };
    Some(format!(
        "It hops {ways} over {hurdle} to the empty square behind, and takes nothing. {chain}"
    ))
}

fn captures_by_steps(piece: &PieceRules) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(ways) = in_manner(piece.captures, Manner::Approaching) {
        sentences.push(format!(
            "It captures by approach: it steps {ways}, and takes the enemy that is then next ahead."
        ));
    }
    if let Some(ways) = in_manner(piece.captures, Manner::Withdrawing) {
        sentences.push(format!("It captures by withdrawal: it steps {ways}, and takes the enemy that was next behind it."));
    }
    if sentences.len() == 2 {
        sentences.push("If a step could do both, the player chooses one.".to_owned());
    }
    if piece.takes == Takes::Line && !sentences.is_empty() {
        sentences.push("The unbroken line of enemies beyond that piece is taken too.".to_owned());
    }
    sentences
}

fn in_manner(directions: Directions, manner: Manner) -> Option<String> {
    let names = directions.names_in(manner);
    (!names.is_empty()).then(|| or_list(names.into_iter().map(adverb)))
}

fn adverb(name: &str) -> String {
    match name {
        "all" => "in any direction".to_owned(),
        "diagonal" | "orthogonal" => format!("{name}ly"),
        "left" | "right" => format!("to the {name}"),
        _ => name
            .strip_suffix("-diagonal")
            .map_or(name.to_owned(), |way| format!("diagonally {way}")),
    }
}

fn ways(directions: Directions, verb: &str, short: &str, flying: &str) -> Option<String> {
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
