//! Composes small random positions that two variants both allow.

use fastrand::Rng;

use crate::{
    Side, Square,
    movegen::{Generator, State, Storage},
    rules::{Board, Kind, Pieces, RulesOfPlay},
    table::{Bitboard, Layout},
};

/// With fewer squares than this, no two need be close together.
const SPARSE: u32 = 5;
const MAX_ATTEMPTS: usize = 200;

pub(super) struct Composer<'a, const N: usize> {
    layout: &'a Layout,
    /// These squares are playable on both boards.
    pub(super) playable: Bitboard<N>,
    /// Either variant would crown a man on these squares, which are indexed by `Side`.
    zones: [Bitboard<N>; 2],
    /// Says whether either variant has kings, and whether both have men in hand.
    has_kings: bool,
    has_hands: bool,
    /// Lists the named kinds that both variants have.
    named: Vec<Kind>,
}

impl<'a, const N: usize> Composer<'a, N> {
    pub fn new<S: Storage>(
        generators: [&Generator<N, S>; 2],
        rules: [&RulesOfPlay; 2],
        layout: &'a Layout,
    ) -> Self {
        let has_kings = |it: &&RulesOfPlay| it.kings_can_move() || it.goal.ends_at_first_king();
        let open_to_men =
            |side| generators[0].side(side).open_to_men & generators[1].side(side).open_to_men;
        Self {
            layout,
            playable: generators[0].playable & generators[1].playable,
            zones: Side::each(|side| !open_to_men(side)),
            named: Kind::NAMED
                .into_iter()
                .filter(|&kind| {
                    rules
                        .iter()
                        .all(|it| it.pieces.letter(Pieces::both(kind)).is_some())
                })
                .collect(),
            has_kings: rules.iter().any(has_kings),
            has_hands: rules.iter().all(|it| it.has_hand()),
        }
    }

    /// Scatters up to `pieces` pieces, close together so that they can capture, and at least one on
    /// each side.
    pub fn position<S: Storage>(&self, random: &mut Rng, pieces: usize) -> State<N, S> {
        // Holes may leave part of a board with no room for two.
        loop {
            let mut state: State<N, S> = self.cluster(random, pieces);
            if self.has_hands {
                state.off_board.hands = [random.u8(..2), random.u8(..2)];
            }
            if !state.foe.is_empty() {
                return state;
            }
        }
    }

    fn cluster<S: Storage>(&self, random: &mut Rng, pieces: usize) -> State<N, S> {
        let board = self.layout.board;
        let is_sparse = self.playable.len() < SPARSE;
        let span = if is_sparse {
            Board::MAX_SIZE
        } else {
            random.u8(4..=10)
        };
        let columns = span.min(board.width);
        let rows = span.min(board.height);
        let left = random.u8(..=board.width - columns);
        let bottom = random.u8(..=board.height - rows);
        let side = if random.u8(..8) == 0 {
            Side::Black
        } else {
            Side::White
        };
        let mut state = State::new(side, Bitboard::none(), Bitboard::none(), Bitboard::none());
        let mut attempts = 0;
        while (state.foe.is_empty() && attempts < MAX_ATTEMPTS)
            || (attempts < 3 * pieces && ((state.own | state.foe).len() as usize) < pieces)
        {
            attempts += 1;
            let square = Square {
                column: left + random.u8(..columns),
                row: bottom + random.u8(..rows),
            };
            let bit = self.layout.bit(square);
            if !board.is_playable(square) || !(self.playable & !(state.own | state.foe)).has(bit) {
                continue;
            }
            let is_own = state.own.is_empty() || (!state.foe.is_empty() && random.u8(..4) == 0);
            let owner = if is_own { side } else { side.opponent() };
            self.put(
                &mut state,
                owner,
                self.kind(random.u8(..5) < 2, random),
                bit,
            );
        }
        state
    }

    /// Gives a man, or if it `is_crowned` any other kind.
    pub(super) fn kind(&self, is_crowned: bool, random: &mut Rng) -> Kind {
        if !is_crowned || self.named.is_empty() {
            return Kind::king_if(is_crowned);
        }
        self.named
            .get(usize::from(random.u8(..=self.named.len() as u8)))
            .copied()
            .unwrap_or(Kind::King)
    }

    /// Puts a piece on an empty square. It is of `kind`, if the rules let that stand there.
    pub(super) fn put<S: Storage>(&self, state: &mut State<N, S>, side: Side, kind: Kind, bit: u8) {
        let kind = match kind {
            _ if self.named.contains(&kind) => kind,
            _ => Kind::king_if(
                (kind != Kind::Man && self.has_kings) || self.zones[side as usize].has(bit),
            ),
        };
        state.put(Bitboard::bit(bit), side, kind);
    }
}

/// Lists each way to simplify `state`: one piece gone, or one king made a man.
pub(super) fn simpler<const N: usize, S: Storage>(
    state: State<N, S>,
    composer: &Composer<'_, N>,
) -> impl Iterator<Item = State<N, S>> {
    let without = (state.own | state.foe)
        .bits()
        .map(Bitboard::bit)
        .map(move |bit| {
            let mut smaller = state;
            smaller.remove(bit);
            smaller
        });
    let must_be_kings = Side::each(|side| state.pieces(side) & composer.zones[side as usize]);
    let demoted = (state.kings & !(must_be_kings[0] | must_be_kings[1]))
        .bits()
        .map(move |bit| {
            let mut plainer = state;
            plainer.set_kind(Bitboard::bit(bit), Kind::Man);
            plainer
        });
    without
        .filter(|state| !state.own.is_empty() && !state.foe.is_empty())
        .chain(demoted)
}
