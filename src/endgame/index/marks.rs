//! Numbers what a position has besides its pieces: the kings' streaks, or the offenders under the huff.

use crate::{
    Side,
    endgame::Materials,
    movegen::{Generator, State, Storage, Streak},
    table::Bits,
};

/// The marks are the streaks or the offenders that one set of material can have. No rules have both.
/// Together they make one digit, which is 0 for none.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    digits: u64,
    /// Counts, for each `Side`, the streaks that it can have, with none as one of them.
    streaks: [u64; 2],
    longest_streak: u64,
}

impl Marks {
    pub const NONE: Self = Self {
        digits: 1,
        streaks: [1; 2],
        longest_streak: 0,
    };

    pub fn new<const N: usize, S: Storage>(
        generator: &Generator<N, S>,
        materials: Materials,
    ) -> Self {
        if generator.has_huff {
            let most_pieces = materials[0].pieces().max(materials[1].pieces());
            return Self {
                digits: 2_u64.saturating_pow(most_pieces.into()),
                ..Self::NONE
            };
        }
        let longest_streak = generator.streak.map_or(0, u64::from);
        // A side that has no man has no streak.
        let streaks = materials.map(|it| 1 + u64::from(it.men.min(1) * it.kings) * longest_streak);
        Self {
            digits: streaks[0] * streaks[1],
            streaks,
            longest_streak,
        }
    }

    #[inline(always)]
    pub fn digits(&self) -> u64 {
        self.digits
    }

    #[inline(always)]
    pub fn digit<const N: usize, S: Storage>(&self, state: &State<N, S>) -> u64 {
        if self.digits == 1 {
            return 0;
        }
        let mut digit = 0;
        if const { S::HAS_KINDS } {
            for bit in state.offenders().bits() {
                digit |= 1 << state.foe.below(bit).len();
            }
            return digit;
        }
        for side in Side::BOTH {
            let Streak { square, moves } = state.off_board.streaks[usize::from(side != state.side)];
            let nth = (state.pieces(side) & state.kings).below(square).len();
            digit = digit * self.streaks[side as usize]
                + u64::from(nth) * self.longest_streak
                + u64::from(moves);
        }
        digit
    }

    /// Gives `state` the marks that have `digit`, if it has the pieces for them.
    #[inline(never)]
    pub fn put<const N: usize, S: Storage>(
        &self,
        mut state: State<N, S>,
        digit: u64,
    ) -> Option<State<N, S>> {
        if const { S::HAS_KINDS } {
            if digit >> state.foe.len() != 0 {
                return None;
            }
            state.set_offenders(
                Bits([digit])
                    .bits()
                    .map(|nth| state.foe.nth(nth.into()))
                    .collect(),
            );
            return Some(state);
        }
        for (side, digit) in [
            (Side::White, digit / self.streaks[1]),
            (Side::Black, digit % self.streaks[1]),
        ] {
            if let Some(digit) = digit.checked_sub(1) {
                state.off_board.streaks[usize::from(side != state.side)] = Streak {
                    square: (state.pieces(side) & state.kings)
                        .nth((digit / self.longest_streak) as u32),
                    moves: (digit % self.longest_streak) as u8 + 1,
                };
            }
        }
        Some(state)
    }
}
