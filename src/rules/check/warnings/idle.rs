//! Warns of settings that need another to have any effect.

use crate::{
    diagnostics::{Code, Diagnostic, Span},
    rules::{
        model::{
            Becomes, Continuation, Kind, Pieces, Quota, Reach, Reply, RulesOfPlay, Side, Timing,
        },
        vocabulary::{Key, Resolved},
    },
};

/// Lists the warnings. A setting that is stated at its default gets none.
pub(super) fn idle_settings(resolved: &Resolved) -> Vec<Diagnostic> {
    let play = &resolved.rules.play;
    let is_one_jump = play.continuation == Continuation::None;
    let mut cases = vec![
        (
            Key::Moving,
            !play.has_hand(),
            "without men in hand",
            "add `men` to this block",
        ),
        (
            Key::HandZone,
            !play.has_hand(),
            "without men in hand",
            "add `men` to this block",
        ),
        (
            Key::Turning,
            is_one_jump,
            "when a capture is one jump",
            "change `continuation`",
        ),
        (
            Key::Revisiting,
            is_one_jump,
            "when a capture is one jump",
            "change `continuation`",
        ),
        (
            Key::Reversal,
            !play.can_turn(),
            "when a capture cannot turn",
            "let it turn",
        ),
        (
            Key::Reply,
            play.reply == Reply::Allowed && play.reaches.is_empty(),
            "without a `reach`",
            "add a `reach` line",
        ),
        (
            Key::Zone,
            !Side::BOTH
                .into_iter()
                .any(|side| play.follows_promotion_zone(side)),
            "while the man has `becomes`",
            "give the squares there",
        ),
    ];
    for pieces in Pieces::all_of(&play.kinds) {
        let rules = || pieces.sides().map(|side| play.piece(side, pieces.kind));
        cases.push((
            Key::Hops(pieces),
            !rules().any(|it| it.moves.hops()),
            "for a piece that does not hop",
            "write `hopping` before a direction of `move`",
        ));
        cases.push((
            Key::Range(pieces),
            !rules().any(|it| it.flies()),
            "for a piece that does not fly",
            "write `flying` before a direction",
        ));
        cases.push((
            Key::Becomes(pieces),
            play.timing == Timing::Never && matches!(play.becomes(pieces).0, Becomes::OnSquares(_)),
            "under `timing never`",
            "change `promotion { timing }`",
        ));
        cases.push((
            Key::Takes(pieces),
            !rules().any(|it| it.captures.takes_by_steps()),
            "for a piece that only jumps",
            "write `approaching` or `withdrawing` before a direction of `capture`",
        ));
    }
    let warning = |(key, is_idle, when, remedy): (Key, bool, &str, &str)| {
        let span = resolved.origins.within(key, &resolved.source)?;
        (is_idle && !key.is_default_in(&resolved.rules)).then(|| {
            Diagnostic::warning(
                Code::IdleSetting,
                format!("`{}` has no effect {when}", key.name()),
            )
            .at(span, "decides nothing")
            .help(format!("remove it, or {remedy}"))
        })
    };
    cases.into_iter().filter_map(warning).collect()
}

/// Warns of each kind that the file names, and that no game from the setup can have.
pub(super) fn absent_kinds(resolved: &Resolved) -> Vec<Diagnostic> {
    let play = &resolved.rules.play;
    let warning = |&kind: &Kind| {
        let span = resolved
            .origins
            .of_kind(kind)
            .filter(|it| it.is_in(&resolved.source))?;
        let name = play.kinds.name(kind);
        let letter = play.pieces.letter(Pieces::both(kind))?;
        let square = play.board.squares().next()?;
        (!play.has_turns(kind)).then(|| {
            Diagnostic::warning(Code::IdleSetting, format!("no {name} can ever be on the board"))
                .at(span, "not in the setup, and no piece becomes one")
                .help(format!(
                    "put one in `setup`, as in `{letter}{square}`, or give another piece a line such as `becomes {name} on rows 1`"
                ))
        })
    };
    play.kinds.named().iter().filter_map(warning).collect()
}

/// Warns of each `reach` line of the file that no side can ever meet.
pub(super) fn idle_reaches(resolved: &Resolved) -> Vec<Diagnostic> {
    let play = &resolved.rules.play;
    let lack = |reach: &Reach, side: Side| match (reach.goal(play.board, side).count(), reach.quota)
    {
        (0, _) => Some("it names no square for the side that it is for"),
        (squares, Quota::AtLeast(least, _)) if usize::from(least) > squares => {
            Some("it asks for more pieces than it has squares")
        }
        (_, Quota::AtLeast(least, _))
            if usize::from(least) > play.starting_pieces(side) && !play.has_stacks() =>
        {
            Some("it asks for more pieces than the side has")
        }
        (_, Quota::AtLeast(_, Some(Kind::King))) if !play.king_can_move(side) => {
            Some("it asks for a king, which cannot arise")
        }
        (_, Quota::AtLeast(_, Some(kind))) if !play.gets_turn(side, kind) => {
            Some("it asks for a kind of piece that cannot arise")
        }
        (_, Quota::AtLeast(_, Some(Kind::Man))) if are_all_crowning(play, reach, side) => {
            Some("a man is crowned on all these squares, so write `piece` or `king`")
        }
        _ => None,
    };
    let lines = play.reaches.iter().zip(resolved.origins.all_of(Key::Reach));
    let warning = |(reach, span): (&Reach, &Span)| {
        let [white, black] = Side::each(|side| lack(reach, side));
        let reason = if reach.side == Some(Side::Black) {
            white.and(black)
        } else {
            black.and(white)
        }?;
        span.is_in(&resolved.source).then(|| {
            Diagnostic::warning(Code::IdleSetting, "this `reach` can never be met")
                .at(span, reason)
                .help("change the count or the squares, or remove the line")
        })
    };
    lines.filter_map(warning).collect()
}

/// Says whether every man of `side` that comes to a square of `reach` becomes a king there.
fn are_all_crowning(play: &RulesOfPlay, reach: &Reach, side: Side) -> bool {
    let mut squares = reach.goal(play.board, side);
    !play.lets_men_stand_in_zone()
        && !play.has_stacks()
        && squares.all(|it| play.crowns_on(side, it))
}

/// Warns of `hand { zone 2 }`, which is one square, where `promotion { zone 2 }` is two rows.
pub(super) fn number_as_zone(resolved: &Resolved) -> Option<Diagnostic> {
    resolved.own_setting(&[Key::HandZone])?;
    let [item] = &resolved.rules.play.hand.zone.items[..] else {
        return None;
    };
    let span = item.written_at.as_ref()?;
    let rows = span
        .text()
        .parse::<u8>()
        .ok()
        .filter(|&it| it < resolved.rules.play.board.height)?;
    let warning = Diagnostic::warning(
        Code::NumberAsZone,
        format!("this zone is the one square numbered {rows}"),
    );
    Some(warning.at(span, "not a number of rows").help(format!(
        "write `rows 1-{rows}` for rows, or the square's name"
    )))
}

/// Warns if the men in hand have nowhere to go.
pub(super) fn hand_without_zone(resolved: &Resolved) -> Option<Diagnostic> {
    let play = &resolved.rules.play;
    let has_no_zone = |&side: &Side| {
        play.hand.men.of(side) > 0 && !play.board.squares().any(|it| play.can_place_on(side, it))
    };
    let side = Side::BOTH.into_iter().find(has_no_zone)?;
    Some(
        Diagnostic::warning(
            Code::UnreachableZone,
            format!("{side}'s men in hand can never be placed"),
        )
        .at(
            resolved.own_setting(&[Key::HandZone, Key::Men])?,
            format!("the zone has no square for {side}"),
        )
        .help("list its squares in `hand { zone }`; a list that names no side is for both"),
    )
}
