//! Writes a position as planes of numbers. The documentation of `learning` says what each holds.

use super::fork::Fork;
use crate::{
    Position, Side,
    movegen::{State, Storage},
    rules::{Duty, Kind},
};

const BLACK: usize = 4;
const START: usize = 5;
const END: usize = 6;
const JUMPED: usize = 7;
const STREAK: usize = 8;
/// From here on, each level below a column's top has four planes, like the first four.
const UNDER: usize = 9;
/// In a game with a hand, which has no columns, the observer's men in hand and then the other side's
/// have a plane each.
const HANDS: usize = 9;
/// The draw counts take this many planes, after all the others.
const DRAW_COUNTS: usize = 4;

pub(super) struct Planes {
    pub has_draw_counts: bool,
    has_hands: bool,
    /// Each named kind has two planes from this one on, and the offenders have the one after those.
    first_named: usize,
    offenders: usize,
    pub shape: [usize; 3],
    /// No plane holds a greater number than this.
    pub highest: u8,
    /// Maps a square's bit to the index of its first number.
    offsets: [usize; 256],
    /// These numbers are an empty board, as White sees it and as Black does.
    empty: [Vec<u8>; 2],
}

impl Planes {
    /// Makes planes that are deep enough for any column in a game from one of `starts`.
    pub fn new(starts: &[Position], has_draw_counts: bool) -> Self {
        let variant = starts[0].variant();
        let pieces = |it: &Position| {
            it.pieces()
                .flat_map(|(square, _)| it.column(square))
                .count()
        };
        let depth = match variant.rules_of_play().has_stacks() {
            true => starts
                .iter()
                .map(pieces)
                .max()
                .unwrap_or(0)
                .saturating_sub(1),
            false => 0,
        };
        let (rows, columns) = (usize::from(variant.height()), usize::from(variant.width()));
        let has_hands = variant.rules_of_play().has_hand();
        let most_in_hand = starts.iter().flat_map(|it| it.hands().0).max();
        let first_named = UNDER + 4 * depth + 2 * usize::from(has_hands);
        let offenders = first_named + 2 * variant.rules_of_play().kinds.named().len();
        let planes = offenders
            + usize::from(variant.rules_of_play().obligation == Duty::Huff)
            + if has_draw_counts { DRAW_COUNTS } else { 0 };
        let mut offsets = [0; 256];
        for square in variant.rules_of_play().board.squares() {
            let place = usize::from(square.row) * columns + usize::from(square.column);
            offsets[usize::from(variant.layout().bit(square))] = place * planes;
        }
        let empty = |observer: Side| {
            let is_set = |index: usize| observer == Side::Black && index % planes == BLACK;
            Vec::from_iter((0..rows * columns * planes).map(|index| u8::from(is_set(index))))
        };
        Self {
            shape: [rows, columns, planes],
            highest: match variant.rules_of_play().streak {
                _ if has_draw_counts => u8::MAX,
                streak => streak
                    .map_or(1, |limit| limit as u8)
                    .max(most_in_hand.unwrap_or(0)),
            },
            has_draw_counts,
            has_hands,
            first_named,
            offenders,
            offsets,
            empty: Side::each(empty),
        }
    }

    pub fn len(&self) -> usize {
        self.empty[0].len()
    }

    /// Fills the last planes, each with one of `counts`.
    pub fn write_draw_counts(&self, counts: [u32; DRAW_COUNTS], numbers: &mut [u8]) {
        let counts = counts.map(|count| u8::try_from(count).unwrap_or(u8::MAX));
        let planes = self.shape[2];
        for square in numbers.chunks_exact_mut(planes) {
            square[planes - DRAW_COUNTS..].copy_from_slice(&counts);
        }
    }

    pub fn write<const N: usize, S: Storage>(
        &self,
        state: &State<N, S>,
        fork: Option<&Fork>,
        observer: Side,
        numbers: &mut [u8],
    ) {
        numbers.copy_from_slice(&self.empty[observer as usize]);
        if self.has_hands {
            let hands = [observer, observer.opponent()].map(|side| state.in_hand(side));
            for square in numbers.chunks_exact_mut(self.shape[2]) {
                square[HANDS..][..2].copy_from_slice(&hands);
            }
        }
        let mut set = |bit: u8, plane: usize, number: u8| {
            numbers[self.offsets[usize::from(bit)] + plane] = number;
        };
        let plane_of = |is_foe: bool, is_king: bool| 2 * usize::from(is_foe) + usize::from(is_king);
        let foes = state.pieces(observer.opponent());
        for bit in (state.own | state.foe).bits() {
            let plane = match state.kind_at(bit) {
                kind if kind.is_named() => {
                    self.first_named
                        + 2 * (kind as usize - Kind::BOTH.len())
                        + usize::from(foes.has(bit))
                }
                kind => plane_of(foes.has(bit), kind == Kind::King),
            };
            set(bit, plane, 1);
        }
        state
            .offenders()
            .bits()
            .for_each(|bit| set(bit, self.offenders, 1));
        let under = state.storage.stacks();
        for (bit, pile) in under.piles() {
            for (depth, piece) in pile.pieces().enumerate() {
                let plane = plane_of(piece.side != observer, piece.is_king());
                set(bit, UNDER + 4 * depth + plane, 1);
            }
        }
        for streak in state
            .off_board
            .streaks
            .iter()
            .filter(|streak| streak.moves > 0)
        {
            set(streak.square, STREAK, streak.moves);
        }
        if let Some(fork) = fork {
            let [from, to] = fork.ends();
            set(from, START, 1);
            set(to, END, 1);
            fork.jumped().bits().for_each(|bit| set(bit, JUMPED, 1));
        }
    }
}
