//! Works out from the rules what each kind of piece is worth, in a game that has more than men and kings
//! that are taken alike.

use super::piece_values::{MAN, PER_MOVE, mean_moves};
use crate::rules::{Becomes, Kind, RulesOfPlay, Side, Stride};

/// Each way to capture that a piece has more than a man adds this much of a man.
const PER_CAPTURE: f64 = 0.05;
/// A piece that can take nothing keeps this share of its worth, since it still blocks.
const HARMLESS: f64 = 0.5;
/// A piece that nothing can take is worth this many times one that anything can.
const UNASSAILABLE: f64 = 2.5;
/// A piece has this share of the worth of the kind that it is demoted to, and of what a capture would gain it.
const SECOND_LIFE: f64 = 0.7;
const NEXT_CAPTURE: f64 = 0.2;

/// Gives the worth of each `Kind` of `side`, in hundredths of one of its men.
pub(super) fn of_kinds(rules: &RulesOfPlay, side: Side) -> [i32; Kind::COUNT] {
    let enemies = army(rules, side.opponent());
    let share = |has: &dyn Fn(Kind) -> bool| -> f64 {
        Kind::ALL
            .into_iter()
            .filter(|&it| has(it))
            .map(|it| enemies[it as usize])
            .sum()
    };
    let takes = |side, taker, victim| rules.piece(side, taker).takeable().has(victim);
    let alone = Kind::ALL.map(|kind| {
        let moves = mean_moves(rules, side, kind) - mean_moves(rules, side, Kind::Man);
        let captures = mean_captures(rules, side, kind) - mean_captures(rules, side, Kind::Man);
        let activity = (1.0 + PER_MOVE * moves + PER_CAPTURE * captures).clamp(0.5, 4.5);
        let power = HARMLESS + (1.0 - HARMLESS) * share(&|victim| takes(side, kind, victim));
        let danger = share(&|taker| takes(side.opponent(), taker, kind));
        activity * power / (1.0 + (UNASSAILABLE - 1.0) * danger)
    });
    let with_changes = Kind::ALL.map(|kind| {
        let (piece, own) = (rules.piece(side, kind), alone[kind as usize]);
        let second_life = piece
            .taken
            .kind()
            .map_or(0.0, |next| SECOND_LIFE * alone[next as usize]);
        let next_capture = match piece.becomes {
            Becomes::OnCapture(next) => NEXT_CAPTURE * (alone[next as usize] - own),
            _ => 0.0,
        };
        own + second_life + next_capture
    });
    with_changes.map(|worth| (f64::from(MAN) * (worth / with_changes[0]).clamp(0.2, 9.0)) as i32)
}

/// Gives the share of each `Kind` among the pieces of `side`: those at the start, and one more of each kind
/// that can arise.
fn army(rules: &RulesOfPlay, side: Side) -> [f64; Kind::COUNT] {
    let kinds = rules.kinds_of(side);
    let mut counts = Kind::ALL.map(|kind| f64::from(u8::from(kinds.has(kind))));
    counts[Kind::Man as usize] += f64::from(rules.hand.men.of(side));
    for (_, piece) in rules.setup.pieces(rules.board) {
        counts[piece.kind as usize] += f64::from(u8::from(piece.side == side));
    }
    let total: f64 = counts.iter().sum();
    counts.map(|count| count / total)
}

/// Counts the squares on which a piece could take another, on average over an empty board.
fn mean_captures(rules: &RulesOfPlay, side: Side, kind: Kind) -> f64 {
    let piece = rules.piece(side, kind);
    let mut victims = 0;
    for square in rules.board.squares() {
        for track in rules.tracks(side, square, piece.captures) {
            let reach = match piece.captures.stride(track.direction) {
                Some(Stride::Flying) => piece.range.steps(),
                _ => 1,
            };
            victims += reach.min(track.ahead.len() - 1);
        }
    }
    victims as f64 / rules.board.squares().count() as f64
}

#[test]
fn a_piece_is_worth_more_for_its_rank_its_range_and_a_second_life() {
    let worth = |text: &str| {
        let variant =
            crate::Variant::from_text(&format!("variant \"Tried\"; extends {text}")).unwrap();
        of_kinds(variant.rules_of_play(), Side::White)
    };
    let [man, king, damone, ..] = worth("damone");
    assert!(
        man == MAN && king > 3 * MAN / 2 && damone > king + MAN / 2,
        "{king} {damone}"
    );
    let [man, king, prince, ..] = worth("dablot");
    assert!(man < prince && prince < king, "{prince} {king}");

    let kings = [
        "russian; king { range 2 }",
        "russian; king { range 4 }",
        "russian",
        "northern",
    ];
    let kings = kings.map(|text| worth(text)[Kind::King as usize]);
    assert!(kings.is_sorted_by(|one, next| one < next), "{kings:?}");
}
