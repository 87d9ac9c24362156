//! Says what a network sees of a position. The search and the fit both read it from here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Square, Variant,
    engine::symmetry::{self, View},
    movegen::{Generator, State, Storage, with_generator},
    rules::{Kind, Side},
    table::{Bitboard, Bits, WIDEST, unrolled},
};

/// A position's inputs are bits in at most this many words: the planes of the widest board, and its counters.
pub(super) const MOST_WORDS: usize = (2 * Kind::COUNT + 1) * WIDEST + 1;
/// The pieces under a top are told apart down to this depth, which stands for all those below it too.
const DEPTHS: usize = 3;
/// The word of counters has a bit that is always set, and then these for each side.
const STREAK_BITS: u32 = 4;
const HAND_BITS: u32 = 27;

/// A row table has the row of each bit of one word of inputs.
pub(super) type RowTable = [u16; 64];

/// An input is one fact about a position, as the side to move sees it from its own edge of the board.
/// Files of weights name their rows by these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Input {
    /// Says whether Black is to move, under rules that do not treat the sides alike.
    is_blacks: bool,
    fact: Fact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Fact {
    /// This square is in this plane.
    Square { plane: Plane, column: u8, row: u8 },
    /// This bit of the counters is set.
    Counter(u8),
}

/// A plane is a set of squares that have something in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Plane {
    Pieces { kind: u8, is_own: bool },
    Offenders,
    Buried { depth: u8, is_own: bool },
}

impl Input {
    /// Finds it among the inputs of a network. If that treats the sides alike, White's input stands for Black's.
    pub(super) fn find_among(self, inputs: &[Self]) -> Option<usize> {
        let whites = Self {
            is_blacks: false,
            ..self
        };
        let find = |wanted| inputs.iter().position(|&it| it == wanted);
        find(self).or_else(|| find(whites))
    }

    /// Says whether it holds in every position, so that its row is the bias of the sums.
    pub fn is_always_set(self) -> bool {
        self.fact == Fact::Counter(0)
    }

    /// Says whether it stands for a man of the side to move.
    pub fn is_own_man(self) -> bool {
        const MEN: Plane = Plane::Pieces {
            kind: Kind::Man as u8,
            is_own: true,
        };
        matches!(self.fact, Fact::Square { plane: MEN, .. })
    }

    /// Gives its square, if it stands for a man of White's when White is to move.
    pub fn square_of_man(self) -> Option<Square> {
        match self.fact {
            Fact::Square { column, row, .. } if self.is_own_man() && !self.is_blacks => {
                Some(Square { column, row })
            }
            _ => None,
        }
    }
}

/// The inputs are all those of one variant. They turn its positions into bits, and each bit into a row.
pub(crate) struct Inputs {
    /// Holds the input of each row.
    all: Vec<Input>,
    /// Holds a table for each word, by the side to move.
    rows: [Vec<RowTable>; 2],
    /// Holds each row's mirror image, if left and right can change places.
    mirrored: Option<Vec<u16>>,
    kinds: &'static [Kind],
}

impl Inputs {
    pub fn new(variant: &Variant) -> Self {
        let (rules, layout) = (variant.rules_of_play(), variant.layout());
        let (board, kinds) = (rules.board, rules.kinds.all());
        let (planes, width) = with_generator!(variant.generator(), it => planes_and_width(it));
        let sides_are_alike = symmetry::sides_are_alike(rules);
        let mut numbers: BTreeMap<Input, u16> = BTreeMap::new();
        let mut all = Vec::new();
        let mut tables = |view: View| {
            let mut row_of = |fact| {
                let is_blacks = view.side == Side::Black && !sides_are_alike;
                let input = Input { is_blacks, fact };
                *numbers.entry(input).or_insert_with(|| {
                    all.push(input);
                    all.len() as u16 - 1
                })
            };
            let mut tables = vec![[0; 64]; planes.len() * width + 1];
            for (&plane, tables) in planes.iter().zip(tables.chunks_mut(width)) {
                for square in board.squares() {
                    let Square { column, row } = view.apply(board, square);
                    tables.as_flattened_mut()[usize::from(layout.bit(square))] =
                        row_of(Fact::Square { plane, column, row });
                }
            }
            for bit in usable_counters(variant).bits() {
                tables[planes.len() * width][usize::from(bit)] = row_of(Fact::Counter(bit));
            }
            tables
        };
        let rows = Side::BOTH.map(|side| tables(View::of(side)));
        let images = symmetry::wings_are_alike(rules)
            .then(|| Side::BOTH.map(|side| tables(View::of(side).mirrored())));
        Self {
            mirrored: images.map(|images| pair_off(&rows, &images, all.len())),
            all,
            rows,
            kinds,
        }
    }

    pub fn all(&self) -> &[Input] {
        &self.all
    }

    pub fn mirrored(&self) -> Option<&[u16]> {
        self.mirrored.as_deref()
    }

    #[inline(always)]
    pub(super) fn rows(&self, to_move: Side) -> &[RowTable] {
        &self.rows[to_move as usize]
    }

    /// Adds to `rows` those of the inputs that hold in `state`.
    pub fn list_rows<const N: usize, S: Storage>(&self, state: &State<N, S>, rows: &mut Vec<u16>) {
        let mut words = [0; MOST_WORDS];
        let count = self.write(state, &mut words);
        for (word, table) in self.rows(state.side)[..count].iter().enumerate() {
            for bit in Bits([words[word]]).bits() {
                rows.push(table[usize::from(bit)]);
            }
        }
    }

    /// Writes a bit for each input that holds in `state`, in the order of `planes_and_width`, and counts the words.
    #[inline(always)]
    pub(super) fn write<const N: usize, S: Storage>(
        &self,
        state: &State<N, S>,
        words: &mut [u64; MOST_WORDS],
    ) -> usize {
        let mut count = 0;
        let mut write = |plane: Bitboard<N>| {
            unrolled!(index in N => words[count + index] = plane.0[index]);
            count += N;
        };
        for &kind in if const { S::HAS_KINDS } {
            self.kinds
        } else {
            &Kind::BOTH
        } {
            write(state.of_kind(state.own, kind));
            write(state.of_kind(state.foe, kind));
        }
        if const { S::HAS_KINDS } {
            write(state.offenders());
        }
        if const { S::HAS_STACKS } {
            for plane in buried(state).into_iter().flatten() {
                write(plane);
            }
        }
        words[count] = counters(state);
        count + 1
    }
}

/// Lists the planes of the positions that `generator` makes, and gives the words in each.
fn planes_and_width<const N: usize, S: Storage>(
    generator: &Generator<N, S>,
) -> (Vec<Plane>, usize) {
    let mut planes = Vec::new();
    for &kind in generator.each_kind() {
        let kind = kind as u8;
        planes.extend([true, false].map(|is_own| Plane::Pieces { kind, is_own }));
    }
    if S::HAS_KINDS {
        planes.push(Plane::Offenders);
    }
    for depth in (0..DEPTHS as u8).filter(|_| S::HAS_STACKS) {
        planes.extend([true, false].map(|is_own| Plane::Buried { depth, is_own }));
    }
    (planes, N)
}

/// Gives, for each depth under the tops, the squares that have a piece of the mover's there, and of the enemy's.
fn buried<const N: usize, S: Storage>(state: &State<N, S>) -> [[Bitboard<N>; 2]; DEPTHS] {
    let mut planes = [[Bitboard::none(); 2]; DEPTHS];
    for (square, pile) in state.storage.stacks().piles() {
        for (depth, piece) in pile.pieces().enumerate() {
            planes[depth.min(DEPTHS - 1)][usize::from(piece.side != state.side)] |=
                Bitboard::bit(square);
        }
    }
    planes
}

/// Gives the word of counters, which has a bit for each move of a streak and each man in hand.
#[inline(always)]
fn counters<const N: usize, S: Storage>(state: &State<N, S>) -> u64 {
    let [own, foe] = state.off_board.streaks;
    if own.moves | foe.moves == 0 && !state.has_men_in_hand() {
        return 1;
    }
    let hands = [
        state.in_hand(state.side),
        state.in_hand(state.side.opponent()),
    ];
    counter_word([own.moves, foe.moves], hands)
}

/// Gives the bits of the counters that the rules can set.
fn usable_counters(variant: &Variant) -> Bitboard<1> {
    let rules = variant.rules_of_play();
    let most = |is_used: bool| [if is_used { u8::MAX } else { 0 }; 2];
    Bits([counter_word(
        most(rules.streak.is_some()),
        most(rules.has_hand()),
    )])
}

fn counter_word(streaks: [u8; 2], hands: [u8; 2]) -> u64 {
    let ones = |count: u8, most: u32| (1_u64 << u32::from(count).min(most)) - 1;
    let of_side =
        |nth: usize| ones(streaks[nth], STREAK_BITS) | ones(hands[nth], HAND_BITS) << STREAK_BITS;
    1 | of_side(0) << 1 | of_side(1) << (1 + STREAK_BITS + HAND_BITS)
}

/// Gives, for each of so many rows, the one that `images` have in its place.
fn pair_off(rows: &[Vec<RowTable>; 2], images: &[Vec<RowTable>; 2], count: usize) -> Vec<u16> {
    let mut mirrored = vec![0; count];
    for (rows, images) in rows.iter().zip(images) {
        for (&row, &image) in rows.as_flattened().iter().zip(images.as_flattened()) {
            // A bit that stands for no square has row 0 in both.
            mirrored[usize::from(row)] = image.max(mirrored[usize::from(row)]);
        }
    }
    mirrored
}
