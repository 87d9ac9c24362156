//! Puts one game's named kinds in the order of another's, so that the two can be compared.

use super::{Becomes, Kind, KindNames, PieceBlocks, Pieces, Quota, RulesOfPlay, Setup, Taken};

impl RulesOfPlay {
    /// Gives the same game, in which each kind that `other` has too is in the same place as there. Its own
    /// kinds come after those, or else in places that it has no other use for. A place between is given the
    /// name that `other` has there, and no rules.
    pub fn with_kinds_as_in(&self, other: &KindNames) -> Self {
        let name = |kind| self.kinds.name(kind);
        let shared = Kind::ALL.map(|kind| other.find(name(kind)).filter(|_| self.kinds.has(kind)));
        let mut free = Vec::from_iter(
            Kind::NAMED
                .into_iter()
                .filter(|&it| !shared.contains(&Some(it))),
        );
        free.sort_by_key(|&it| other.has(it));
        let mut free = free.into_iter();
        let places = shared.map(|place| place.or_else(|| free.next()).unwrap_or(Kind::Sixth));
        let place = |kind: Kind| places[kind as usize];

        let mut play = Self {
            kinds: KindNames::default(),
            pieces: PieceBlocks::default(),
            ..self.clone()
        };
        for kind in Kind::NAMED {
            let own = self.kinds.named().iter().find(|&&it| place(it) == kind);
            if let Some(name) = own
                .map(|&it| name(it))
                .or(other.has(kind).then(|| other.name(kind)))
            {
                play.kinds.add(name);
            }
        }
        for pieces in Pieces::all_of(&self.kinds) {
            let mut block = self.pieces.block(pieces).clone();
            block.targets = block
                .targets
                .map(|targets| targets.iter().map(place).collect());
            if let Some(Becomes::OnSquares(kind) | Becomes::OnCapture(kind)) = &mut block.becomes {
                *kind = place(*kind);
            }
            if let Some(Taken::Becomes(kind)) = &mut block.taken {
                *kind = place(*kind);
            }
            *play.pieces.block_mut(Pieces {
                kind: place(pieces.kind),
                ..pieces
            }) = block;
        }
        if let Setup::Squares(lists) = &mut play.setup {
            lists
                .items
                .iter_mut()
                .for_each(|item| item.piece.kind = place(item.piece.kind));
        }
        for reach in &mut play.reaches {
            if let Quota::AtLeast(_, Some(kind)) = &mut reach.quota {
                *kind = place(*kind);
            }
        }
        let wins = play.wins.iter_mut().map(|win| &mut win.armies);
        for armies in wins.chain(play.endings.iter_mut().map(|ending| &mut ending.armies)) {
            for army in &mut armies.0 {
                for (kind, amount) in Kind::ALL.into_iter().zip(std::mem::take(&mut army.kinds)) {
                    army.kinds[place(kind) as usize] = amount;
                }
            }
        }
        play
    }
}
