//! Defines how a piece changes its kind, and works out which kinds a game can have.

use super::{
    Bonus, Duty, Kind, KindSet, Lists, Piece, Pieces, Range, RulesOfPlay, Side, Square, Timing,
    Word,
};

/// Says what a piece turns into by its own move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Becomes {
    /// A man is then crowned as `promotion { }` says.
    Nothing,
    /// The squares are the `zone` of the block that states this.
    OnSquares(Kind),
    OnCapture(Kind),
}

impl Becomes {
    pub const WORDS: &[Word] = &[
        ("on", "a list of squares follows, or `capture`"),
        (
            "capture",
            "after `on`: when a move in which the piece has captured ends",
        ),
        (
            "none",
            "the piece keeps its kind, or a man is crowned as `promotion { }` says",
        ),
    ];
}

/// Says what being taken does to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Taken {
    Removed,
    /// The piece is demoted: it stays on its square, as this kind.
    Becomes(Kind),
}

impl Taken {
    pub const WORDS: &[Word] = &[
        ("removed", "the piece leaves the board"),
        (
            "becomes",
            "before a kind: the piece stays on its square, as that kind",
        ),
    ];

    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Removed => None,
            Self::Becomes(kind) => Some(kind),
        }
    }
}

impl RulesOfPlay {
    /// Gives the `becomes` that holds for `pieces`, with its squares.
    pub fn becomes(&self, pieces: Pieces) -> (Becomes, &Lists) {
        let own = self.pieces.block(pieces);
        let block = match own.becomes {
            Some(_) => own,
            None => self.pieces.block(Pieces::both(pieces.kind)),
        };
        (block.becomes.unwrap_or(Becomes::Nothing), &block.zone)
    }

    /// Returns whether a piece is crowned when it lands on `square`.
    pub fn changes_on(&self, side: Side, kind: Kind, square: Square) -> bool {
        self.timing != Timing::Never
            && match self.becomes(Pieces::of(side, kind)) {
                (Becomes::Nothing, _) => {
                    kind == Kind::Man && self.zone.has(&self.board, side, square)
                }
                (Becomes::OnSquares(_), zone) => zone.has(&self.board, side, square),
                (Becomes::OnCapture(_), _) => false,
            }
    }

    /// Returns whether a piece has any square on which it is crowned.
    pub fn has_zone(&self, side: Side, kind: Kind) -> bool {
        self.board
            .squares()
            .any(|it| self.changes_on(side, kind, it))
    }

    /// Gives the kind that a piece's own move can turn it into.
    pub fn crowning(&self, side: Side, kind: Kind) -> Option<Kind> {
        match self.becomes(Pieces::of(side, kind)).0 {
            Becomes::OnCapture(next) => Some(next),
            Becomes::OnSquares(next) => self.has_zone(side, kind).then_some(next),
            Becomes::Nothing if kind == Kind::Man => {
                self.has_zone(side, kind).then_some(Kind::King)
            }
            Becomes::Nothing => None,
        }
    }

    /// Lists the kinds that one move of either side can turn a piece into.
    pub fn next_kinds(&self, side: Side, kind: Kind) -> impl Iterator<Item = Kind> + use<> {
        self.crowning(side, kind)
            .into_iter()
            .chain(self.piece(side, kind).taken.kind())
    }

    /// Gives the kinds that a piece can have after one change or more.
    pub fn later_kinds(&self, side: Side, kind: Kind) -> KindSet {
        let (mut found, mut left) = (KindSet::default(), vec![kind]);
        while let Some(kind) = left.pop() {
            for next in self.next_kinds(side, kind) {
                left.extend((!found.has(next)).then_some(next));
                found = found.with(next);
            }
        }
        found
    }

    /// Gives the kinds that `side` can have in a game from the setup. The man is always among them.
    pub fn kinds_of(&self, side: Side) -> KindSet {
        self.kinds_from_setup(side, KindSet::MEN)
    }

    /// Does as `kinds_of` does, and leaves the man out for a side that has others and never has men.
    pub fn kinds_in_play(&self, side: Side) -> KindSet {
        match self.kinds_from_setup(side, KindSet::default()) {
            kinds if kinds == KindSet::default() || self.hand.men.of(side) > 0 => {
                self.kinds_of(side)
            }
            kinds => kinds,
        }
    }

    fn kinds_from_setup(&self, side: Side, more: KindSet) -> KindSet {
        let pieces = self.setup.pieces(self.board);
        let own = pieces.iter().filter(|(_, piece)| piece.side == side);
        let at_start = KindSet::from_iter(own.map(|(_, piece)| piece.kind)).union(more);
        let later = at_start
            .iter()
            .flat_map(|kind| self.later_kinds(side, kind).iter());
        at_start.iter().chain(later).collect()
    }

    /// Returns whether a piece can get back to a kind that it has had, so that a position can come
    /// again after a capture or a crowning.
    pub fn has_cycle_of_kinds(&self) -> bool {
        self.has_kinds()
            && self
                .each_piece()
                .any(|(side, kind)| self.later_kinds(side, kind).has(kind))
    }

    /// Returns whether these rules go beyond men that are crowned to kings, and are taken alike.
    pub fn has_kinds(&self) -> bool {
        !self.kinds.named().is_empty()
            || self.all_pieces().any(|piece| {
                ![KindSet::ALL, KindSet::MEN].contains(&piece.targets)
                    || piece.becomes != Becomes::Nothing
                    || piece.taken != Taken::Removed
            })
    }

    /// Returns whether a move can remove a piece that it does not jump, as a huff or a bonus.
    pub fn has_removals(&self) -> bool {
        self.obligation == Duty::Huff || self.bonus == Bonus::One
    }

    /// Returns whether a position or a move has more to it than men, kings and jumps can say.
    pub fn has_kinds_or_removals(&self) -> bool {
        self.has_removals() || self.has_kinds()
    }

    /// Fails unless `piece`, on the square called `name`, can be an offender. The error is a clause for a
    /// message.
    pub fn refuse_offender(
        &self,
        piece: Option<Piece>,
        to_move: Side,
        name: &str,
    ) -> Result<(), String> {
        Err(match piece {
            _ if self.obligation != Duty::Huff => {
                format!(
                    "{name} is marked as an offender, and these rules have no `obligation huff`"
                )
            }
            None => format!("{name} is marked as an offender, and has no piece"),
            Some(piece) if piece.side == to_move => {
                format!(
                    "the offender on {name} is {to_move}'s, and only the side that has just moved can have one"
                )
            }
            Some(_) => return Ok(()),
        })
    }

    /// Returns whether some piece flies only so far.
    pub fn has_range(&self) -> bool {
        self.all_pieces()
            .any(|it| it.flies() && it.range != Range::ANY)
    }
}
