//! Explains hops, captures by a step, and the limits on the shape of a capture.

use super::{board, objection::Objection, relax::Case};
use crate::{
    notation::StepMark,
    rules::{
        Choice, Continuation, Direction, Directions, Duty, Hurdles, Key, Manner, Permission,
        RulesOfPlay, Turning,
    },
};

impl Case<'_> {
    /// Objects if the jumps are sound, but may not follow each other so. The limits are lifted one
    /// after another, and the one that lets the capture through is named.
    pub(super) fn capture_shape(&self) -> Option<Objection> {
        let rules = self.rules;
        let limits = [
            (Key::Continuation, Continuation::None.meaning()),
            (Key::Turning, rules.turning.meaning()),
            (
                Key::Revisiting,
                "a piece may not land on its start, or twice on one square",
            ),
        ];
        let lifted = |count: usize, rules: &mut RulesOfPlay| {
            rules.continuation = Continuation::Optional;
            if count > 1 {
                rules.turning = Turning::Allowed;
            }
            if count > 2 {
                rules.revisiting = Permission::Allowed;
            }
        };
        let is_set = [
            rules.continuation == Continuation::None,
            rules.turning != Turning::Allowed,
            rules.revisiting == Permission::Forbidden,
        ];
        let lets_through = |&index: &usize| {
            is_set[index] && self.capture_with(|it| lifted(index + 1, it)).is_some()
        };
        let (key, reason) = limits[(0..limits.len()).find(lets_through)?];
        Some(Objection::by(key, reason))
    }

    /// Explains a capture by a piece that approaches or withdraws.
    pub(super) fn capture_by_steps(&self) -> Option<Objection> {
        let own = self.rules.piece(self.side, self.kind).captures;
        let (piece, key) = (
            self.subject(self.kind),
            Key::Capture(self.pieces(self.kind)),
        );
        let is_marked = |(_, mark): &(usize, StepMark)| matches!(mark, StepMark::By(_));
        if !own.takes_by_steps() {
            let reason = format!("{piece} does not capture by approach or withdrawal");
            return self
                .text
                .marks
                .iter()
                .any(is_marked)
                .then(|| Objection::by(key, reason));
        }
        if self
            .text
            .marks
            .windows(2)
            .any(|pair| pair[0].0 == pair[1].0)
        {
            return Some(Objection::plain(
                "a step takes by approach or by withdrawal, and not by both",
            ));
        }
        let every_way =
            [Manner::Approaching, Manner::Withdrawing].map(|it| Directions::every().in_manner(it));
        let more = own.and(every_way[0]).and(every_way[1]);
        let relaxed =
            self.capture_with(|rules| rules.piece_mut(self.side, self.kind).captures = Some(more));
        let mut jumps = relaxed.iter().flat_map(|route| &route.raw.jumps);
        if let Some((manner, direction)) = jumps.find_map(|jump| {
            let manner = jump.manner.filter(|&it| !own.has(it, jump.direction))?;
            Some((manner, jump.direction))
        }) {
            let reason = format!(
                "{piece} does not capture by {} {}",
                manner.word(),
                direction.name()
            );
            return Some(Objection::by(key, reason));
        }
        let reason = self.empty_step()?;
        Some(Objection::by(key, reason))
    }

    /// Finds the first step of the text that takes nothing, if those before it are a legal start.
    fn empty_step(&self) -> Option<String> {
        let path = board::path(self.text, self.from);
        let is_sound = |&steps: &usize| {
            let text = self.text.first_steps(steps);
            Case {
                text: &text,
                ..*self
            }
            .capture_with(|_| {})
            .is_some()
        };
        let sound = (1..path.len()).take_while(is_sound).count();
        let (&start, &end) = (path.get(sound)?, path.get(sound + 1)?);
        let (_, between) = board::line(self.position, start, end)?;
        let is_free = sound > 0 || self.position.piece_at(end).is_none();
        let manner = self
            .text
            .marks
            .iter()
            .find_map(|&(index, mark)| match mark {
                StepMark::By(manner) if index == sound => Some(format!(" by {}", manner.word())),
                _ => None,
            });
        let [start, end] = [start, end].map(|it| self.name(it));
        (between.is_empty() && is_free).then(|| {
            format!(
                "the step from {start} to {end} takes nothing{}",
                manner.unwrap_or_default()
            )
        })
    }

    /// Explains a quiet move that only hops could make, by a piece that can hop.
    pub(super) fn hop(&self) -> Option<Objection> {
        let own = self.rules.piece(self.side, self.kind);
        let (piece, pieces) = (self.subject(self.kind), self.pieces(self.kind));
        if own.moves.hops() && self.text.to == self.from && !self.text.has_capture_sign {
            return Some(Objection::plain(
                "a chain of hops must end on another square than its start",
            ));
        }
        if !own.moves.hops() || self.position.piece_at(self.text.to).is_some() {
            return None;
        }
        let (mut hops, mut moves) = (own.hops, own.moves);
        let allows = |hops, moves| {
            let relaxed = self.under(|rules| {
                (rules.obligation, rules.streak) = (Duty::Optional, None);
                let block = rules.piece_mut(self.side, self.kind);
                (block.hops, block.moves) = (Some(hops), Some(moves));
            });
            self.meant_in(&relaxed)
                .filter(|it| !it.as_move().is_capture())
        };
        hops.is_once = false;
        if allows(hops, moves).is_some() {
            let reason = format!("{piece} makes only one hop in a move");
            return Some(Objection::by(Key::Hops(pieces), reason));
        }
        hops.over = Hurdles::Any;
        if allows(hops, moves).is_some() {
            let whose = match own.hops.over {
                Hurdles::Own => "its own side's",
                _ => "the other side's",
            };
            let reason = format!("{piece} hops only over {whose} pieces");
            return Some(Objection::by(Key::Hops(pieces), reason));
        }
        moves = moves.and(Directions::every().in_manner(Manner::Hopping));
        let path = allows(hops, moves).map_or(Vec::new(), |it| it.path().collect());
        let way_of = |leg: &[_]| Some(board::line(self.position, leg[0], leg[1])?.0);
        let is_lacking = |way: &Direction| !own.moves.has(Manner::Hopping, *way);
        let is_clear = |(_, between): &(_, Vec<_>)| {
            self.text.pauses.is_empty()
                && between
                    .iter()
                    .all(|&it| self.position.piece_at(it).is_none())
        };
        let clear_way = board::line(self.position, self.from, self.text.to).filter(is_clear);
        let reason = match path.windows(2).filter_map(way_of).find(is_lacking) {
            Some(way) => format!("{piece} does not hop {}", way.name()),
            None if let Some((way, between)) = clear_way => match between[..] {
                [over] if own.moves.has(Manner::Hopping, way) => {
                    format!("there is nothing to hop over on {}", self.name(over))
                }
                _ => return None,
            },
            None => format!(
                "no step or chain of hops takes the {} from {} to {}{}",
                self.rules.kinds.name(self.kind),
                self.name(self.from),
                self.name(self.text.to),
                if self.text.pauses.is_empty() {
                    ""
                } else {
                    " that way"
                }
            ),
        };
        Some(Objection::by(Key::Move(pieces), reason))
    }
}
