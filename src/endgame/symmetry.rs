//! Finds the symmetries of some rules: the ways to turn or mirror the board that leave the game as it is.

use crate::{
    Side, Square, Variant,
    movegen::{State, Storage},
    rules::{Board, Directions, Kind, Manner, Material, PieceRules, RulesOfPlay},
    table::Bitboard,
};

/// A transform is one of the eight ways to turn or mirror a square. Its three bits mirror the columns,
/// mirror the rows, and exchange the two.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Transform(u8);

/// A transform set has one bit for each transform. It always holds the first, which changes nothing.
pub(crate) type TransformSet = u8;

pub(crate) const NO_SYMMETRY: TransformSet = 1;

impl Transform {
    const HALF_TURN: Self = Self(3);

    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    fn apply(self, board: &Board, square: Square) -> Square {
        let mirrored = |index: u8, size: u8, bit: u8| match self.0 & bit {
            0 => index,
            _ => size - 1 - index,
        };
        let column = mirrored(square.column, board.width, 1);
        let row = mirrored(square.row, board.height, 2);
        match self.0 & 4 {
            0 => Square { column, row },
            _ => Square {
                column: row,
                row: column,
            },
        }
    }

    /// Says whether it maps the board's squares, and its long diagonal, to themselves.
    fn fits(self, board: &Board) -> bool {
        let is_kept = |square| {
            let image = self.apply(board, square);
            board.is_playable(image)
                && board.is_on_long_diagonal(image) == board.is_on_long_diagonal(square)
        };
        (self.0 & 4 == 0 || board.width == board.height) && board.squares().all(is_kept)
    }
}

/// A symmetry maps each bit of a position to another.
#[derive(Clone)]
pub(crate) struct Symmetry([u8; 256]);

impl Symmetry {
    fn new(variant: &Variant, transform: Transform) -> Self {
        let (board, layout) = (variant.rules_of_play().board, variant.layout());
        let mut images = [0; 256];
        for square in board.squares() {
            images[usize::from(layout.bit(square))] = layout.bit(transform.apply(&board, square));
        }
        Self(images)
    }

    /// Lists the symmetries of `transforms` that fit the board, the one that changes nothing first.
    pub fn each_of(variant: &Variant, transforms: TransformSet) -> Vec<Self> {
        let board = &variant.rules_of_play().board;
        let chosen = Transform::all().filter(|it| transforms >> it.0 & 1 != 0 && it.fits(board));
        chosen.map(|it| Self::new(variant, it)).collect()
    }

    #[inline(always)]
    pub fn of_squares<const N: usize>(&self, squares: Bitboard<N>) -> Bitboard<N> {
        let mut image = Bitboard::none();
        for bit in squares.bits() {
            image |= Bitboard::bit(self.0[usize::from(bit)]);
        }
        image
    }

    /// Gives the image of `state` with the colours exchanged.
    #[inline(always)]
    pub fn of_colours<const N: usize, S: Storage>(&self, state: &State<N, S>) -> State<N, S> {
        State {
            side: state.side.opponent(),
            ..self.of_state(state)
        }
    }

    /// Moves each piece of `state` to the image of its square.
    #[inline(always)]
    pub fn of_state<const N: usize, S: Storage>(&self, state: &State<N, S>) -> State<N, S> {
        let [own, foe, kings] = [
            self.of_squares(state.own),
            self.of_squares(state.foe),
            self.of_squares(state.kings),
        ];
        let mut image = State::new(state.side, own, foe, kings);
        image.off_board = state.off_board;
        for streak in &mut image.off_board.streaks {
            if streak.moves > 0 {
                streak.square = self.0[usize::from(streak.square)];
            }
        }
        if const { S::HAS_KINDS } {
            for bit in state.kings.bits() {
                image.set_kind(Bitboard::bit(self.0[usize::from(bit)]), state.kind_at(bit));
            }
            image.set_offenders(self.of_squares(state.offenders()));
        }
        image
    }
}

/// The symmetries are all those of one variant.
#[derive(Clone)]
pub(crate) struct Symmetries {
    /// With the colours exchanged, this one gives a position of the same value.
    pub reversal: Option<Symmetry>,
    /// Holds, for each `Side` and `Kind`, the transforms that keep the rules of such a piece and of all
    /// that it can become.
    of_pieces: [[TransformSet; Kind::COUNT]; 2],
}

impl Symmetries {
    pub fn new(variant: &Variant) -> Self {
        let rules = variant.rules_of_play();
        let fitting = Vec::from_iter(Transform::all().filter(|it| it.fits(&rules.board)));
        let keeping = |side, kind| {
            let keeps = |&&it: &&Transform| {
                maps_goals(rules, it, [side; 2]) && maps_piece(rules, it, [side; 2], kind)
            };
            let others = fitting[1..].iter().filter(keeps);
            others.fold(NO_SYMMETRY, |set, it| set | 1 << it.0)
        };
        let mut of_pieces = [[u8::MAX; Kind::COUNT]; 2];
        for (side, kind) in rules.each_piece() {
            let transforms = keeping(side, kind);
            for &earlier in rules.kinds.all() {
                if earlier == kind || rules.later_kinds(side, earlier).has(kind) {
                    of_pieces[side as usize][earlier as usize] &= transforms;
                }
            }
        }
        let reverses = |it: &Transform| fitting.contains(it) && reverses_colours(rules, *it);
        let reversal = [Transform::HALF_TURN]
            .into_iter()
            .chain(Transform::all())
            .find(reverses);
        Self {
            reversal: reversal.map(|it| Symmetry::new(variant, it)),
            of_pieces,
        }
    }

    /// Gives the transforms that keep the value of every position of this material.
    pub fn of(&self, materials: [Material; 2]) -> TransformSet {
        if materials.iter().any(|army| army.pieces() == 0) {
            return NO_SYMMETRY;
        }
        let mut transforms = u8::MAX;
        for (army, of_kinds) in materials.iter().zip(self.of_pieces) {
            for kind in Kind::ALL.into_iter().filter(|&kind| army.of(kind) > 0) {
                transforms &= of_kinds[kind as usize];
            }
        }
        transforms
    }
}

/// Says whether `transform` makes each side's rules those of the other.
fn reverses_colours(rules: &RulesOfPlay, transform: Transform) -> bool {
    let wins_are_shared = rules.wins.iter().all(|line| {
        let has_line = |side| {
            rules
                .wins
                .iter()
                .any(|it| it.is_for(side) && it.armies == line.armies)
        };
        Side::BOTH.into_iter().all(has_line)
    });
    let maps = |(side, kind): (Side, Kind)| {
        let sides = [side, side.opponent()];
        maps_goals(rules, transform, sides) && maps_piece(rules, transform, sides, kind)
    };
    wins_are_shared && rules.replier().is_none() && rules.each_piece().all(maps)
}

/// Says whether `transform` takes each goal of the first side to that of the second.
fn maps_goals(rules: &RulesOfPlay, transform: Transform, [one, other]: [Side; 2]) -> bool {
    let board = &rules.board;
    rules.reaches.iter().all(|reach| {
        let is_kept =
            |it| reach.has(board, one, it) == reach.has(board, other, transform.apply(board, it));
        board.squares().all(is_kept)
    })
}

/// Says whether `transform` takes the rules of the first side's `kind` to those of the second's.
fn maps_piece(rules: &RulesOfPlay, transform: Transform, sides: [Side; 2], kind: Kind) -> bool {
    let [one, other] = sides.map(|side| rules.piece(side, kind));
    let without_directions = |piece| PieceRules {
        moves: Directions::default(),
        captures: Directions::default(),
        ..piece
    };
    let is_kept = |square| {
        let image = transform.apply(&rules.board, square);
        let are_alike = |own: Directions, others: Directions| {
            ways(rules, sides[0], square, own, transform)
                == ways(rules, sides[1], image, others, Transform(0))
        };
        rules.changes_on(sides[0], kind, square) == rules.changes_on(sides[1], kind, image)
            && are_alike(one.moves, other.moves)
            && are_alike(one.captures, other.captures)
    };
    without_directions(one) == without_directions(other) && rules.board.squares().all(is_kept)
}

/// A way is a track without its direction: the squares ahead and behind, its stride and its manners.
type Way = ([Vec<Square>; 2], Option<u8>, [bool; 3]);

/// Lists the images of the ways from one square, in an order that depends on nothing else.
fn ways(
    rules: &RulesOfPlay,
    side: Side,
    from: Square,
    directions: Directions,
    transform: Transform,
) -> Vec<Way> {
    let mut ways = Vec::new();
    for track in rules.tracks(side, from, directions) {
        let mut squares = [track.ahead, track.behind];
        for square in squares.iter_mut().flatten() {
            *square = transform.apply(&rules.board, *square);
        }
        let way = (
            squares,
            directions.stride(track.direction).map(|it| it as u8),
            Manner::ALL.map(|manner| directions.has(manner, track.direction)),
        );
        ways.insert(ways.partition_point(|it| *it < way), way);
    }
    ways
}
