//! Passes the values that are decided back along the moves within a slice, the shortest first.

use super::Retrograde;
use crate::{
    Side,
    diagnostics::Result,
    endgame::{
        Cell, Materials,
        slices::{Part, Row, Slice},
        workspace::Workspace,
    },
    movegen::{RawMove, State, Storage},
    table::Bitboard,
};

impl<const N: usize, S: Storage> Retrograde<'_, N, S> {
    /// Passes back the values of at most so many `positions`, and says whether none are left.
    pub(super) fn propagate(
        &self,
        slice: &Slice,
        workspace: &mut Workspace,
        positions: usize,
    ) -> Result<bool> {
        self.rules.instructions.with_popcount(
            #[inline(always)]
            || {
                for _ in 0..positions {
                    let Some((node, value)) = workspace.next_decided()? else {
                        return Ok(true);
                    };
                    let offered = self.countdown.before(value, false);
                    if const { S::HAS_KINDS } {
                        workspace.offer_along_edges(node, offered);
                    } else {
                        self.offer_by_unmaking(&slice[0], node, offered, workspace);
                    }
                }
                Ok(false)
            },
        )
    }

    /// Offers a value to each position of `part` that has a move to `node`.
    #[inline(always)]
    fn offer_by_unmaking(
        &self,
        part: &Part,
        node: usize,
        offered: Cell,
        workspace: &mut Workspace,
    ) {
        let (generator, table) = (&self.rules.generator, &self.tables[part.table]);
        let (row, index) = (self.slices.row(part, node), &table.index);
        let place = row.place(node);
        let state = match workspace.keeps_kings {
            true => index.with_marks(
                with_kings(&row, table.materials, node, &workspace.kings),
                place.rest,
            ),
            false => index.state_with(row.side, row.men, place.rest),
        };
        let Some(state) = state else {
            return;
        };
        let mut movers = match self.rules.depths.men_only_advance {
            true => state.foe & state.kings,
            false => state.foe,
        };
        if let Some(weight) = index.weight_kept_by(state.side.opponent(), place) {
            // A king's move then changes only the side to move and the kings' digits.
            let (kings, digits) = (
                state.foe & state.kings,
                index.digits_of_kings(&state, place.rest),
            );
            let earlier_row = match row.side {
                Side::White => row.first_node + part.block,
                Side::Black => row.first_node - part.block,
            };
            for to in kings.bits() {
                for from in generator.origins(&state, to).bits() {
                    let before = kings ^ Bitboard::bit(to) ^ Bitboard::bit(from);
                    workspace.offer(earlier_row + digits.with(before) as usize, offered, weight);
                }
            }
            movers &= !kings;
        }
        for to in movers.bits() {
            let weight = index.weight(&state, place);
            for from in generator.origins(&state, to).bits() {
                self.offer_to_any_row(part, &state, [from, to], offered, weight, workspace);
            }
        }
    }

    /// Does the same for one move, which may change the men, the streaks or the mirror image.
    #[inline(never)]
    fn offer_to_any_row(
        &self,
        part: &Part,
        state: &State<N, S>,
        [from, to]: [u8; 2],
        offered: Cell,
        weight: u16,
        workspace: &mut Workspace,
    ) {
        self.rules.instructions.with_popcount(
            #[inline(always)]
            || {
                let mut before = state.before_quiet_move(from, to);
                if self
                    .rules
                    .is_advance(&before, &RawMove::quiet(from, to, false))
                {
                    return;
                }
                before.off_board.streaks[1] = state.off_board.streaks[0];
                for streak in self.rules.generator.earlier_streaks(state, from, to) {
                    before.off_board.streaks[0] = streak;
                    workspace.offer(self.node(part, &before), offered, weight);
                }
            },
        );
    }
}

/// Adds the squares of the kings of the next node, which may be no position.
#[inline(always)]
pub(super) fn keep_kings<const N: usize, S: Storage>(
    state: Option<&State<N, S>>,
    [white, black]: Materials,
    kings: &mut Vec<u8>,
) {
    let Some(state) = state else {
        return kings.resize(kings.len() + usize::from(white.kings + black.kings), 0);
    };
    for side in Side::BOTH {
        for bit in (state.pieces(side) & state.kings).bits() {
            kings.push(bit);
        }
    }
}

/// Gives the pieces of `node`, from its row and what `keep_kings` has kept.
#[inline(always)]
fn with_kings<const N: usize, S: Storage>(
    row: &Row<N>,
    [white, black]: Materials,
    node: usize,
    kings: &[u8],
) -> State<N, S> {
    let (of_white, each) = (
        usize::from(white.kings),
        usize::from(white.kings + black.kings),
    );
    let mut pieces = row.men;
    for nth in 0..each {
        pieces[usize::from(nth >= of_white)] |= Bitboard::bit(kings[node * each + nth]);
    }
    let kings = (pieces[0] | pieces[1]) ^ row.men[0] ^ row.men[1];
    State::new(
        row.side,
        pieces[row.side as usize],
        pieces[row.side.opponent() as usize],
        kings,
    )
}
