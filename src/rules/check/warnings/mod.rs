//! Warns of settings that can have no effect, and rules that are surely a mistake.

mod directions;
mod idle;
mod whereabouts;

use directions::{doubtful_capture, doubtful_move};
use idle::{absent_kinds, hand_without_zone, idle_reaches, idle_settings, number_as_zone};
use whereabouts::{has_cycle, whereabouts};

use crate::{
    diagnostics::{Code, Diagnostic},
    rules::{
        model::{
            Army, Criterion, Diagonal, Kind, Piece, Pieces, Removal, Reversal, Side, Timing, Zone,
        },
        vocabulary::{Block, Key, Resolved},
    },
};

/// Lists the warnings, which are only about what the file itself states.
pub(crate) fn warnings(resolved: &Resolved) -> Vec<Diagnostic> {
    let kinds = &resolved.rules.play.kinds;
    let per_piece = Pieces::all_of(kinds).flat_map(|pieces| {
        [doubtful_move, doubtful_capture, idle_landing, idle_value]
            .map(|find| find(resolved, pieces))
    });
    per_piece
        .chain(Key::all_of(kinds).map(|key| outranked(resolved, key)))
        .chain([
            board_in_parts(resolved),
            idle_reversal(resolved),
            hand_without_zone(resolved),
            number_as_zone(resolved),
            unreachable_zone(resolved),
            endless_game(resolved),
        ])
        .flatten()
        .chain(idle_settings(resolved))
        .chain(idle_reaches(resolved))
        .chain(absent_kinds(resolved))
        .chain(idle_endings(resolved))
        .collect()
}

fn board_in_parts(resolved: &Resolved) -> Option<Diagnostic> {
    let span = resolved.own_setting(&[Key::Lines])?;
    let parts = resolved.rules.play.drawing.parts();
    let [one, other, ..] = &parts[..] else {
        return None;
    };
    Some(
        Diagnostic::warning(
            Code::BoardInParts,
            format!("the board is in {} parts", parts.len()),
        )
        .at(
            span,
            format!("no way leads from {} to {}", one[0], other[0]),
        )
        .help("add a line that joins them; lines that cross between squares do not meet"),
    )
}

fn outranked(resolved: &Resolved, key: Key) -> Option<Diagnostic> {
    let span = resolved.own_setting(&[key])?;
    let [white, black] = key.for_each_side()?.map(|own| resolved.origins.of(own));
    let message = format!("this `{}` has no effect: each side has its own", key.name());
    let kind = key.block().heading(&resolved.rules.play.kinds);
    Some(
        Diagnostic::warning(Code::Outranked, message)
            .at(span, "for both sides")
            .at(white?, "White's outranks it")
            .at(black?, "Black's outranks it")
            .help(format!(
                "remove it, or move it into `{kind} for white {{ }}` or `{kind} for black {{ }}`"
            )),
    )
}

fn idle_landing(resolved: &Resolved, pieces: Pieces) -> Option<Diagnostic> {
    let span = resolved
        .origins
        .within(Key::Landing(pieces), &resolved.source)?;
    let kind = pieces.kind;
    let flies = |side| resolved.rules.play.piece(side, kind).captures.flies();
    let capture = resolved.origins.deciding(Key::Capture(pieces));
    (!pieces.sides().any(flies)).then(|| {
        Diagnostic::warning(
            Code::IdleLanding,
            format!(
                "`landing` has no effect: the {} does not fly when it captures",
                resolved.rules.play.kinds.name(kind)
            ),
        )
        .at(span, "only limits a flying jump")
        .at(resolved.origins.of(capture), "no `flying` here")
        .help("remove it, or write `flying` before a capture direction")
    })
}

fn idle_value(resolved: &Resolved, pieces: Pieces) -> Option<Diagnostic> {
    let span = resolved
        .origins
        .within(Key::Value(pieces), &resolved.source)?;
    (!resolved.rules.play.priority.contains(&Criterion::MostValue)).then(|| {
        Diagnostic::warning(
            Code::IdleValue,
            "`value` has no effect without `most-value`",
        )
        .at(span, "never counted")
        .help("remove it, or add `capture { priority most-value }`")
    })
}

fn idle_reversal(resolved: &Resolved) -> Option<Diagnostic> {
    let span = resolved.own_setting(&[Key::Reversal])?;
    (resolved.rules.play.reversal == Reversal::Allowed
        && resolved.rules.play.can_turn()
        && resolved.rules.play.removal == Removal::AfterMove)
        .then(|| {
            Diagnostic::warning(
                Code::IdleReversal,
                "`reversal allowed` has no effect with `removal after-move`",
            )
            .at(span, "the piece just jumped still blocks the way back")
            .help("remove it, or add `removal immediate`")
        })
}

fn idle_endings(resolved: &Resolved) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for key in [Key::Win, Key::Ending] {
        let lines = resolved
            .rules
            .play
            .armies_of(key)
            .into_iter()
            .zip(resolved.origins.all_of(key));
        for (armies, span) in lines.filter(|(_, span)| span.is_in(&resolved.source)) {
            if armies
                .0
                .iter()
                .any(|army| army.diagonal != Diagonal::Ignored && !army.may_have_king())
            {
                warnings.push(
                    Diagnostic::warning(Code::IdleEnding, "this ending can never arise")
                        .at(span, "only a king holds the long diagonal")
                        .help("give that army a king, or leave the diagonal out"),
                );
            }
            let is_empty = |army: &&Army| army.total.is_none() && army.most_pieces() == 0;
            if let Some(army) = armies.0.iter().find(is_empty) {
                let counted = army.written(&resolved.rules.play.kinds);
                warnings.push(
                    Diagnostic::warning(
                        Code::IdleEnding,
                        format!("`{counted}` is a side with no pieces at all"),
                    )
                    .at(span, "an army has only the kinds that it counts")
                    .help(format!(
                        "for a side that may have other pieces, write `0+ pieces with {counted}`"
                    )),
                );
            }
        }
    }
    warnings
}

fn unreachable_zone(resolved: &Resolved) -> Option<Diagnostic> {
    let rules = &resolved.rules.play;
    if rules.timing == Timing::Never {
        return None;
    }
    let whereabouts = whereabouts(rules);
    let has = |side, kind| {
        whereabouts
            .iter()
            .filter(move |&&(_, piece)| piece == Piece { side, kind })
    };
    let is_stuck = |&side: &Side| {
        has(side, Kind::Man).next().is_some()
            && (rules.can_crown(side)
                || (matches!(rules.zone, Zone::Rows(_)) && rules.follows_promotion_zone(side)))
            && !has(side, Kind::Man).any(|&(to, _)| rules.crowns_on(side, to))
    };
    let side = Side::BOTH.into_iter().find(is_stuck)?;
    let men = Pieces::of(side, Kind::Man);
    let span = resolved.own_setting(&[
        Key::Move(men),
        Key::Capture(men),
        Key::Becomes(men),
        Key::Timing,
        Key::Zone,
        Key::Holes,
        Key::Lines,
        Key::Board,
        Key::Setup,
    ])?;
    Some(
        Diagnostic::warning(
            Code::UnreachableZone,
            format!("{side}'s men can never reach the crowning zone"),
        )
        .at(span, "no moves or jumps lead there")
        .help("give men a way forward, or say `promotion { timing never }`"),
    )
}

fn endless_game(resolved: &Resolved) -> Option<Diagnostic> {
    let rules = &resolved.rules.play;
    if rules.has_draw_rule() {
        return None;
    }
    let whereabouts = whereabouts(rules);
    let roams = |side, kind| {
        rules.gets_turn(side, kind) && has_cycle(rules, &whereabouts, Piece { side, kind })
    };
    let kind = rules
        .kinds
        .all()
        .iter()
        .copied()
        .find(|&kind| roams(Side::White, kind))?;
    rules
        .kinds
        .all()
        .iter()
        .copied()
        .find(|&kind| roams(Side::Black, kind))?;
    let draws = Vec::from_iter(Block::Draw.keys());
    let moves = Key::Move(Pieces::of(Side::White, kind));
    let span =
        resolved
            .own_setting(&draws)
            .or(resolved.own_setting(&[moves, Key::Goal, Key::Timing]))?;
    Some(
        Diagnostic::warning(
            Code::EndlessGame,
            "a game can go on for ever, and no rule draws it",
        )
        .at(
            span,
            format!("{} can go round and round", rules.kinds.plural(kind)),
        )
        .help("add `draw { repetition 3 }`"),
    )
}
