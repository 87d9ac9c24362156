//! A position as planes of numbers. `docs/python.md` says what each holds.

use super::fork::Fork;
use crate::{
    Position, Side,
    movegen::{Stacks, State, Storage},
};

const BLACK: usize = 4;
const START: usize = 5;
const END: usize = 6;
const JUMPED: usize = 7;
const STREAK: usize = 8;
/// Each piece under a top has four planes from here on, as the tops have the first four.
const UNDER: usize = 9;

pub(super) struct Planes {
    pub shape: [usize; 3],
    pub highest: u8,
    /// By bit: where that square's numbers start.
    starts: [usize; 256],
    /// An empty board, as White sees it and as Black does.
    empty: [Vec<u8>; 2],
}

impl Planes {
    pub fn new(start: &Position) -> Self {
        let variant = start.variant();
        let pieces = start.pieces().flat_map(|(square, _)| start.column(square));
        let depth = match variant.rules_of_play().has_stacks() {
            true => pieces.count().saturating_sub(1),
            false => 0,
        };
        let (rows, columns) = (usize::from(variant.height()), usize::from(variant.width()));
        let planes = UNDER + 4 * depth;
        let mut starts = [0; 256];
        for square in variant.rules_of_play().board.squares() {
            let place = usize::from(square.row) * columns + usize::from(square.column);
            starts[usize::from(variant.layout().bit(square))] = place * planes;
        }
        let empty = |observer: Side| {
            let is_set = |index: usize| observer == Side::Black && index % planes == BLACK;
            Vec::from_iter((0..rows * columns * planes).map(|index| u8::from(is_set(index))))
        };
        Self {
            shape: [rows, columns, planes],
            highest: variant
                .rules_of_play()
                .streak
                .map_or(1, |limit| limit as u8),
            starts,
            empty: Side::BOTH.map(empty),
        }
    }

    pub fn len(&self) -> usize {
        self.empty[0].len()
    }

    pub fn draw<const N: usize, S: Storage>(
        &self,
        state: &State<N, S>,
        fork: Option<&Fork>,
        observer: Side,
        numbers: &mut [u8],
    ) {
        numbers.copy_from_slice(&self.empty[observer as usize]);
        let mut set = |bit: u8, plane: usize, number: u8| {
            numbers[self.starts[usize::from(bit)] + plane] = number;
        };
        let plane_of = |is_foe: bool, is_king: bool| 2 * usize::from(is_foe) + usize::from(is_king);
        let foes = state.pieces(observer.opponent());
        for bit in (state.own | state.foe).bits() {
            set(bit, plane_of(foes.has(bit), state.kings.has(bit)), 1);
        }
        let under: Stacks = state.under.into();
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
