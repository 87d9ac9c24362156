//! Describes in plain English how a piece moves and captures.

use super::describe::sentence;
use crate::{
    diagnostics::{and_list, count, or_list},
    rules::model::{
        Choice, Directions, Hurdles, Kind, Landing, Manner, PieceRules, Pieces, RulesOfPlay, Side,
        Stride, Taken, Takes,
    },
};

impl RulesOfPlay {
    pub(super) fn describe_pieces(&self, kind: Kind) -> String {
        let name = self.kinds.name(kind);
        let of_side = |side| self.describe_piece(side, kind, &format!("{side}'s {name}"));
        let sides = Side::BOTH
            .into_iter()
            .filter(|&it| self.gets_turn(it, kind));
        let [white, black] =
            Side::each(|side| self.describe_piece(side, kind, &self.kinds.one(kind)));
        let mut sentences = if white == black {
            vec![white]
        } else {
            sides.map(of_side).collect()
        };
        if let (Kind::King, Some(streak)) = (kind, self.streak) {
            let moves = count(streak, "quiet move");
            sentences.push(format!(
                "While its side has a man, one king may make at most {moves} in a row."
            ));
        }
        sentences.join(" ")
    }

    /// Describes one piece. `subject` names it.
    fn describe_piece(&self, side: Side, kind: Kind, subject: &str) -> String {
        let piece = self.piece(side, kind);
        let [far, from_afar] = match piece.range.0 {
            None => ["any distance".to_owned(), "from any distance".to_owned()],
            Some(steps) => [
                format!("up to {steps} steps"),
                format!("from up to {steps} steps away"),
            ],
        };
        let moves = ways(piece.moves, "moves", "one step", &far).unwrap_or_else(|| {
            match piece.moves.hops() || !piece.captures.is_empty() && self.has_only_captures() {
                true => "never steps".to_owned(),
                false => "cannot move".to_owned(),
            }
        });
        let captures = ways(piece.captures, "captures", "by a short jump", &from_afar);
        let mut sentences = vec![sentence(&format!("{subject} {moves}"))];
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
            sentences.push(sentence(&self.with_ranks(piece.landing.meaning())));
            if let Some(steps) = piece.range.0.filter(|_| piece.landing != Landing::Behind) {
                sentences.push(format!("It lands at most {steps} steps beyond that piece."));
            }
        }
        sentences.extend(self.describe_targets(side, &piece));
        if let Taken::Becomes(next) = piece.taken {
            sentences.push(format!(
                "When it is taken, it stays on its square and becomes {}; the same move cannot pass it again.",
                self.kinds.one(next)
            ));
        }
        if let Some(letter) = self.pieces.letter(Pieces::of(side, kind)) {
            sentences.push(format!("Its letter is {letter}."));
        }
        sentences.join(" ")
    }

    /// Says which of the enemy's kinds a piece of `side` must spare, if there are any.
    fn describe_targets(&self, side: Side, piece: &PieceRules) -> Option<String> {
        let enemies = self.kinds.all().iter().copied().filter(|&kind| {
            Side::BOTH
                .into_iter()
                .any(|it| self.gets_turn(it, kind) && (it != side || kind == Kind::King))
        });
        let (taken, spared): (Vec<Kind>, Vec<Kind>) =
            enemies.partition(|&it| piece.targets.has(it));
        let plurals =
            |kinds: &[Kind]| Vec::from_iter(kinds.iter().map(|&it| self.kinds.plural(it)));
        let (taken, spared) = (plurals(&taken), plurals(&spared));
        if spared.is_empty() || piece.captures.is_empty() {
            None
        } else if self.kinds.named().is_empty() || taken.is_empty() {
            Some(format!("It cannot take {}.", or_list(spared)))
        } else {
            Some(format!(
                "It takes {}, but not {}.",
                and_list(taken),
                or_list(spared)
            ))
        }
    }

    /// Adds to a clause about kings that it holds for the named kinds too.
    pub fn with_ranks(&self, clause: &str) -> String {
        match clause.contains("king") && !self.kinds.named().is_empty() {
            true => format!("{clause} (here every piece but a man counts as a king)"),
            false => clause.to_owned(),
        }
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
