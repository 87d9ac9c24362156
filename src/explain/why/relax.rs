//! Finds the setting that forbids a move, by relaxing the rules until the move is allowed.

use super::{board, objection::Objection, priority};
use crate::{
    Position, Route, Square,
    diagnostics::{Result, count},
    game::{Misfit, list_of_moves},
    movegen::MAX_JUMPS,
    notation::MoveText,
    rules::{
        Bonus, Choice, Continuation, Direction, Duty, Key, Kind, Landing, Manner, Pieces,
        PrisonerRule, Removal, Reversal, RulesOfPlay, Side, Stride, Timing,
    },
    table::Bitboard,
};

/// Looser rules can allow vastly more captures. A relaxation that needs more jumps than this
/// explains nothing.
const MAX_RELAXED_JUMPS: u32 = 1 << 16;

pub(super) fn find_setting(
    position: &Position,
    text: &MoveText,
    from: Square,
    kind: Kind,
) -> Result<Option<Objection>> {
    let text = &MoveText {
        from_row: Some(from.row),
        ..text.clone()
    };
    let case = Case {
        position,
        rules: position.variant().rules_of_play(),
        text,
        from,
        side: position.side_to_move(),
        kind,
    };
    if let Some(refusal) = case.duty()? {
        return Ok(Some(refusal));
    }
    // Looser rules would find some other way round, and blame that.
    if let Some(refusal) = board::second_jump(position, text, from) {
        return Ok(Some(refusal));
    }
    // A capture that turns can end in line with its start, so the same squares may be meant either
    // way.
    let as_capture = || {
        case.capture_shape()
            .or_else(|| case.capture_detail())
            .or_else(|| case.capture_by_steps())
            .or_else(|| case.capture_reach())
    };
    let as_quiet_move = || case.hop().or_else(|| case.quiet_reach());
    Ok(if text.has_capture_sign || !text.marks.is_empty() {
        as_capture().or_else(as_quiet_move)
    } else {
        as_quiet_move().or_else(as_capture)
    })
}

/// A case is one move that is not legal, with the piece that it means to move.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub position: &'a Position,
    pub rules: &'a RulesOfPlay,
    pub text: &'a MoveText,
    pub from: Square,
    pub side: Side,
    pub kind: Kind,
}

impl Case<'_> {
    pub(super) fn under(&self, change: impl FnOnce(&mut RulesOfPlay)) -> Position {
        Position::new(
            &self
                .position
                .variant()
                .altered(|rules| change(&mut rules.play)),
            self.position.state,
        )
    }

    /// Finds the move that the text means in `position`, if it means any.
    pub(super) fn meant_in(&self, position: &Position) -> Option<Route> {
        let mv = match position.fit(self.text).ok()? {
            Ok(mv) => mv,
            Err(Misfit::Ambiguous(plies)) => plies[0],
            Err(Misfit::Illegal) => return None,
        };
        position.route(&mv).ok()
    }

    /// Finds the capture that the text means with `change` made, and with no duty to make any
    /// other.
    pub(super) fn capture_with(&self, change: impl FnOnce(&mut RulesOfPlay)) -> Option<Route> {
        self.capture_within(MAX_RELAXED_JUMPS, change)
    }

    fn capture_within(
        &self,
        max_jumps: u32,
        change: impl FnOnce(&mut RulesOfPlay),
    ) -> Option<Route> {
        let variant = self.position.variant().altered_within(max_jumps, |rules| {
            if rules.continuation == Continuation::Mandatory {
                rules.continuation = Continuation::Optional;
            }
            rules.priority.clear();
            rules.bonus = Bonus::None;
            change(rules);
        });
        let relaxed = Position::new(&variant, self.position.state);
        self.meant_in(&relaxed)
            .filter(|capture| capture.as_move().is_capture())
    }

    pub(super) fn pieces(&self, kind: Kind) -> Pieces {
        Pieces::of(self.side, kind)
    }

    /// Names the piece as `a man`, or `White's man` where the sides have rules of their own.
    pub(super) fn subject(&self, kind: Kind) -> String {
        if self.rules.is_shared(kind) {
            self.rules.kinds.one(kind)
        } else {
            format!("{}'s {}", self.side, self.rules.kinds.name(kind))
        }
    }

    pub(super) fn name(&self, square: Square) -> String {
        self.position.variant().square_name(square)
    }

    /// Objects if the piece could make the move, but something else must be done.
    fn duty(&self) -> Result<Option<Objection>> {
        let side = self.side;
        let piece = self.rules.kinds.name(self.kind);
        if let Some(refusal) = self.outranked()? {
            return Ok(Some(refusal));
        }
        if let Some(unfinished) = self.capture_within(MAX_JUMPS, |_| {}) {
            let taken = unfinished.raw.mv.taken;
            let goes_on = |longer: &&Route| {
                longer.raw.mv.jumps() > unfinished.raw.mv.jumps()
                    && longer.raw.mv.taken & taken == taken
            };
            let free = self
                .position
                .variant()
                .altered_within(MAX_RELAXED_JUMPS, |rules| rules.priority.clear());
            let from = Bitboard::bit(unfinished.raw.mv.from);
            let own = Position::new(&free, self.position.state)
                .routes_between(from, None)
                .unwrap_or_default();
            let example = own
                .iter()
                .find(goes_on)
                .map(|longer| format!(", as in {}", longer.in_full()))
                .unwrap_or_default();
            let reason = format!("the capture is not finished: the {piece} must jump on{example}");
            return Ok(Some(Objection::by(Key::Continuation, reason)));
        }
        let free = |rules: &mut RulesOfPlay| {
            (rules.obligation, rules.priority) = (Duty::Optional, Vec::new())
        };
        if self.meant_in(&self.under(free)).is_some() {
            let reason = format!(
                "{side} can capture, and so must: {}",
                list_of_moves(&self.position.routes()?)
            );
            return Ok(Some(Objection::by(Key::Obligation, reason)));
        }
        let is_spent = |_: &u16| {
            self.meant_in(&self.under(|rules| {
                free(rules);
                rules.streak = None;
            }))
            .is_some()
        };
        Ok(self.rules.streak.filter(is_spent).map(|limit| {
            let reason = format!(
                "this king has made {} in a row, and {side} still has a man",
                count(limit, "quiet move")
            );
            Objection::by(Key::Streak, reason)
        }))
    }

    /// Adds the criteria one by one, until one drops the move.
    fn outranked(&self) -> Result<Option<Objection>> {
        let with_criteria = |count: usize| self.under(|rules| rules.priority.truncate(count));
        let Some(mut tried) = self.meant_in(&with_criteria(0)) else {
            return Ok(None);
        };
        for (index, &criterion) in self.rules.priority.iter().enumerate() {
            match self.meant_in(&with_criteria(index + 1)) {
                Some(still) => tried = still,
                None => {
                    let better = self
                        .position
                        .routes()?
                        .into_iter()
                        .find(|legal| legal.as_move().is_capture());
                    let reason = better
                        .map(|better| priority::compare(self.position, criterion, &tried, &better));
                    return Ok(reason.map(|reason| Objection::by(Key::Priority, reason)));
                }
            }
        }
        Ok(None)
    }

    /// Explains a move along a line with no enemy on it: the wrong way, too far, or over the wrong
    /// pieces.
    fn quiet_reach(&self) -> Option<Objection> {
        let (direction, between) =
            board::line(self.position, self.from, self.text.to).filter(|_| {
                self.text.pauses.is_empty() && self.position.piece_at(self.text.to).is_none()
            })?;
        let piece = self.subject(self.kind);
        let way = direction.name();
        let moves = self.rules.piece(self.side, self.kind).moves;
        let stride = moves.stride(direction);
        let mover = self.position.piece_at(self.from);
        let is_clear = between
            .iter()
            .all(|&it| self.position.piece_at(it).is_none());
        let gap = between
            .iter()
            .find(|&&it| self.position.piece_at(it) != mover);
        let reason = match (stride, gap) {
            (None, _) if is_clear && moves.has(Manner::Hopping, direction) => {
                format!("{piece} goes {way} only by hopping over a piece")
            }
            (None, _) if is_clear => format!("{piece} does not move {way}"),
            (Some(Stride::Flying), _) if is_clear => {
                let steps = self.rules.piece(self.side, self.kind).range.0?;
                let (to, distance) = (self.name(self.text.to), between.len() + 1);
                let reason =
                    format!("{piece} flies at most {steps} steps, and {to} is {distance} away");
                return Some(Objection::by(Key::Range(self.pieces(self.kind)), reason));
            }
            (Some(_), _) if is_clear => format!(
                "{piece} moves one step {way}, and {} is {} away",
                self.name(self.text.to),
                count(between.len() + 1, "step")
            ),
            (Some(Stride::InLine), Some(&gap)) if !self.text.has_capture_sign => format!(
                "{piece} passes only over an unbroken line of its own side's {}, and {} breaks it",
                self.rules.kinds.plural(self.kind),
                self.name(gap)
            ),
            (_, None) if self.has_line_moves() => format!("{piece} does not move {way} in line"),
            _ => return None,
        };
        Some(Objection::by(Key::Move(self.pieces(self.kind)), reason))
    }

    fn has_line_moves(&self) -> bool {
        let mut moves = self
            .rules
            .kinds
            .all()
            .iter()
            .flat_map(|&it| self.rules.piece(self.side, it).moves.iter());
        moves.any(|(_, stride)| stride == Stride::InLine)
    }

    /// Objects if the piece jumps the right ways, but one of the finer rules is broken.
    fn capture_detail(&self) -> Option<Objection> {
        // A piece that is crowned on the way goes on under the rules of its new kind.
        for kind in [self.kind]
            .into_iter()
            .chain(self.rules.crowning(self.side, self.kind))
        {
            let landing = self.rules.piece(self.side, kind).landing;
            if self
                .capture_with(|rules| {
                    rules.piece_mut(self.side, kind).landing = Some(Landing::Anywhere)
                })
                .is_some()
            {
                return Some(Objection::by(
                    Key::Landing(self.pieces(kind)),
                    format!(
                        "the {} lands too far: {}",
                        self.rules.kinds.name(kind),
                        landing.meaning()
                    ),
                ));
            }
            if let Some(objection) = self.spared_kind(kind).or_else(|| self.out_of_range(kind)) {
                return Some(objection);
            }
        }
        if self.rules.has_zone(self.side, self.kind)
            && [Timing::AtRest, Timing::Immediate]
                .into_iter()
                .any(|timing| self.capture_with(|rules| rules.timing = timing).is_some())
        {
            let reason = format!(
                "{} that jumps into the crowning zone {}",
                self.rules.kinds.one(self.kind),
                self.rules.timing.meaning()
            );
            return Some(Objection::by(Key::Timing, reason));
        }
        if self.rules.has_stacks()
            && self
                .capture_with(|rules| rules.prisoners = PrisonerRule::Removed)
                .is_some()
        {
            let reason = "a jump takes only the top of a column, and the rest of it is in the way";
            return Some(Objection::by(Key::Prisoners, reason));
        }
        if let Some(objection) = self.demoted_piece() {
            return Some(objection);
        }
        let removal = || Objection::by(Key::Removal, Removal::AfterMove.meaning());
        if self
            .capture_with(|rules| {
                (rules.removal, rules.reversal) = (Removal::Immediate, Reversal::Forbidden)
            })
            .is_some()
        {
            return Some(removal());
        }
        self.capture_with(|rules| {
            (rules.removal, rules.reversal) = (Removal::Immediate, Reversal::Allowed)
        })?;
        Some(match self.rules.reversal {
            Reversal::Forbidden => Objection::by(Key::Reversal, Reversal::Forbidden.meaning()),
            Reversal::Allowed => removal(),
        })
    }

    /// Explains a jump the wrong way, or from too far.
    fn capture_reach(&self) -> Option<Objection> {
        let piece = self.subject(self.kind);
        let own = self.rules.piece(self.side, self.kind).captures;
        let refusal = |reason| Objection::by(Key::Capture(self.pieces(self.kind)), reason);
        let with = |directions: &[Direction], flies: bool| {
            let stride = if flies { Stride::Flying } else { Stride::Step };
            self.capture_with(|rules| {
                rules.piece_mut(self.side, self.kind).captures =
                    Some(directions.iter().fold(own, |all, &it| all.with(it, stride)))
            })
        };
        let (allowed, others): (Vec<Direction>, Vec<Direction>) =
            Direction::all().partition(|&direction| own.contains(direction));
        // Whoever names two squares of a line that the piece captures along means that line, not a
        // way round.
        let is_meant_straight = self.text.pauses.is_empty()
            && board::line(self.position, self.from, self.text.to).is_some_and(
                |(direction, between)| {
                    own.contains(direction)
                        && between
                            .iter()
                            .any(|&square| self.position.piece_at(square).is_some())
                },
            );
        let wrong_way = |capture: Route| {
            let direction = capture
                .raw
                .jumps
                .iter()
                .map(|jump| jump.direction)
                .find(|direction| others.contains(direction))?;
            Some(refusal(format!(
                "{piece} does not {} {}",
                if own.takes_by_steps() {
                    "jump"
                } else {
                    "capture"
                },
                if own.iter().next().is_none() {
                    "at all"
                } else {
                    direction.name()
                }
            )))
        };
        let (diagonal, straight): (Vec<Direction>, Vec<Direction>) =
            others.iter().partition(|direction| direction.is_diagonal());
        [diagonal, straight]
            .iter()
            .filter(|_| !is_meant_straight)
            .find_map(|more| with(more, own.flies()).and_then(wrong_way))
            .or_else(|| {
                with(&allowed, true).map(|_| {
                    refusal(format!(
                        "{piece} takes only a piece next to it, and lands directly behind it"
                    ))
                })
            })
    }
}
