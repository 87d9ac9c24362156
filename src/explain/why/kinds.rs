//! Explains a capture that a piece's targets or range forbid, or that meets a demoted piece.

use super::{objection::Objection, relax::Case};
use crate::rules::{Key, Kind, KindSet, Pieces, Range, Taken};

impl Case<'_> {
    /// Objects if the capture would be legal for a piece of `kind` that could take any other.
    pub(super) fn spared_kind(&self, kind: Kind) -> Option<Objection> {
        let targets = self.rules.piece(self.side, kind).targets;
        let capture = self
            .capture_with(|rules| rules.piece_mut(self.side, kind).targets = Some(KindSet::ALL))?;
        let mut victims = capture.raw.jumps.iter().map(|jump| jump.victim_kind);
        let spared = victims.find(|&it| !targets.has(it))?;
        let reason = format!(
            "{} cannot take {}",
            self.subject(kind),
            self.rules.kinds.one(spared)
        );
        Some(Objection::by(Key::Targets(self.pieces(kind)), reason))
    }

    /// Objects if the capture would be legal for a piece of `kind` that could fly any distance.
    pub(super) fn out_of_range(&self, kind: Kind) -> Option<Objection> {
        let steps = self.rules.piece(self.side, kind).range.0?;
        self.capture_with(|rules| rules.piece_mut(self.side, kind).range = Some(Range::ANY))?;
        let reason = format!(
            "{} takes a piece at most {steps} steps away, and lands at most {steps} beyond it",
            self.subject(kind)
        );
        Some(Objection::by(Key::Range(self.pieces(kind)), reason))
    }

    /// Objects if the capture would be legal if a kind that is demoted left the board.
    pub(super) fn demoted_piece(&self) -> Option<Objection> {
        let enemy = self.side.opponent();
        self.rules.kinds.all().iter().find_map(|&kind| {
            self.rules.piece(enemy, kind).taken.kind()?;
            self.capture_with(|rules| rules.piece_mut(enemy, kind).taken = Some(Taken::Removed))?;
            let reason = format!(
                "{} that is taken stays on its square, and blocks the rest of the move",
                self.rules.kinds.one(kind)
            );
            Some(Objection::by(Key::Taken(Pieces::of(enemy, kind)), reason))
        })
    }
}
