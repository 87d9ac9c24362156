//! Packs positions into as few words as their game needs, for work that keeps millions of them.

use super::{AnyStorage, Generator, Kinds, OffBoard, Stacks, State, Storage, Streak};
use crate::{
    rules::{Kind, Side},
    table::Bits,
};

/// A packing says how many bits each part of a position takes. A part that the game lacks takes
/// none.
#[derive(Clone, Copy)]
pub(crate) struct Packing<const N: usize> {
    /// Counts the bits used in each word of a bitboard.
    squares: [u32; N],
    streak: u32,
    hands: [u32; 2],
    /// Counts the bits used in each word of `Stacks`.
    stacks: [u32; 4],
    /// Says which bitboards of `Kinds` are used: its digits, and then its offenders.
    kinds: [bool; 4],
}

impl<const N: usize> Packing<N> {
    /// Makes a packing for the positions that `start` can lead to.
    pub fn new<S: Storage>(generator: &Generator<N, S>, start: &State<N, S>) -> Self {
        let squares = generator.playable.0.map(|word| 64 - word.leading_zeros());
        let under = start.storage.stacks();
        let buried = under.piles().flat_map(|(_, pile)| pile.pieces()).count();
        let pieces = (start.own | start.foe).len() + buried as u32;
        let named = generator.kinds.len() - Kind::BOTH.len();
        Self {
            kinds: [named >= 1, named >= 2, named >= 4, generator.has_huff],
            squares,
            streak: generator.streak.map_or(0, |_| u8::BITS),
            hands: start
                .off_board
                .hands
                .map(|men| u8::BITS - men.leading_zeros()),
            stacks: if S::HAS_STACKS {
                [squares[0], pieces, pieces, pieces]
            } else {
                [0; 4]
            },
        }
    }

    pub fn words(&self) -> usize {
        let squares: u32 = self.squares.iter().sum();
        let sets = 3 + self.kinds.iter().filter(|&&it| it).count() as u32;
        let stacks: u32 = self.stacks.iter().sum();
        (sets * squares + 1 + 4 * self.streak + self.hands[0] + self.hands[1] + stacks).div_ceil(64)
            as usize
    }

    /// Replaces the contents of `words` with the packed `state`.
    pub fn pack<S: Storage>(&self, state: &State<N, S>, words: &mut Vec<u64>) {
        words.clear();
        words.resize(self.words(), 0);
        let mut start = 0;
        let mut put = |value: u64, bits: u32| {
            let (index, shift) = ((start / 64) as usize, start % 64);
            if bits > 0 {
                words[index] |= value << shift;
            }
            if shift + bits > 64 {
                words[index + 1] |= value >> (64 - shift);
            }
            start += bits;
        };
        for set in [state.own, state.foe, state.kings] {
            for (word, bits) in set.0.into_iter().zip(self.squares) {
                put(word, bits);
            }
        }
        put(state.side as u64, 1);
        for streak in state.off_board.streaks {
            put(streak.square.into(), self.streak);
            put(streak.moves.into(), self.streak);
        }
        for (men, bits) in state.off_board.hands.into_iter().zip(self.hands) {
            put(men.into(), bits);
        }
        let kinds = state.storage.kinds::<N>();
        for (set, &is_used) in kinds
            .digits
            .into_iter()
            .chain([kinds.offenders])
            .zip(&self.kinds)
        {
            for (word, bits) in set
                .0
                .into_iter()
                .zip(self.squares)
                .filter(|_| S::HAS_KINDS && is_used)
            {
                put(word, bits);
            }
        }
        let under = state.storage.stacks();
        for (word, bits) in under.words().0.into_iter().zip(self.stacks) {
            put(word, bits);
        }
    }

    pub fn unpack<S: Storage>(&self, words: &[u64]) -> State<N, S> {
        let mut start = 0;
        let mut take = |bits: u32| {
            let word = |index: u32| u128::from(words.get(index as usize).copied().unwrap_or(0));
            let both = word(start / 64) | word(start / 64 + 1) << 64;
            let value = both >> (start % 64) & ((1 << bits) - 1);
            start += bits;
            value as u64
        };
        let [own, foe, kings] = [(); 3].map(|()| Bits(self.squares.map(&mut take)));
        let mut state: State<N, S> = State {
            own,
            foe,
            kings,
            side: Side::BOTH[take(1) as usize],
            off_board: OffBoard {
                streaks: [(); 2].map(|()| Streak {
                    square: take(self.streak) as u8,
                    moves: take(self.streak) as u8,
                }),
                hands: self.hands.map(|bits| take(bits) as u8),
            },
            storage: S::default(),
        };
        if const { S::HAS_KINDS } {
            let [ones, twos, fours, offenders] = self.kinds.map(|is_used| {
                Bits(
                    self.squares
                        .map(|bits| take(if is_used { bits } else { 0 })),
                )
            });
            state.storage.set_kinds(Kinds {
                digits: [ones, twos, fours],
                offenders,
            });
        } else {
            state.storage = AnyStorage::from(Stacks::from_words(self.stacks.map(take))).into();
        }
        state
    }
}

#[test]
fn positions_of_random_games_read_back() {
    use super::with_generator;

    let mut random = fastrand::Rng::with_seed(1);
    for name in [
        "english",
        "frysk",
        "turkish",
        "canadian",
        "bashni",
        "lasca",
        "zamma",
        "bagh-chal",
        "pretwa",
        "damone",
        "dablot",
        "english-huffing",
    ] {
        let variant = crate::Variant::bundled(name).unwrap();
        with_generator!(variant.generator(), generator => {
            let start = variant.start().state.narrow();
            let packing = Packing::new(generator, &start);
            let (mut state, mut words, mut moves) = (start, Vec::new(), Vec::new());
            for _ in 0..3000 {
                packing.pack(&state, &mut words);
                assert_eq!(packing.unpack(&words), state, "{name}");
                generator.list_moves(&state, &mut moves).unwrap();
                state = random.choice(&moves).map_or(start, |mv| generator.play(&state, mv));
            }
        });
    }
}
