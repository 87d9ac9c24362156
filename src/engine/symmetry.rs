//! Finds the symmetries of a variant: the ways of turning the board that leave its moves as they
//! are.

use crate::{
    Square,
    rules::{Board, Directions, Manner, RulesOfPlay, Side, Track},
};

/// A view is a way to look at the board: from a side's own edge, and perhaps in a mirror.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub side: Side,
    pub is_mirrored: bool,
}

impl View {
    pub fn of(side: Side) -> Self {
        Self {
            side,
            is_mirrored: false,
        }
    }

    pub fn mirrored(self) -> Self {
        Self {
            is_mirrored: !self.is_mirrored,
            ..self
        }
    }

    /// Numbers the place where `square` appears, row by row. If the wings are alike, both have the left one's
    /// numbers.
    pub fn offset(self, board: Board, square: Square, wings_are_alike: bool) -> usize {
        let square = self.apply(board, square);
        let column = match wings_are_alike {
            true => square.column.min(board.width - 1 - square.column),
            false => square.column,
        };
        usize::from(square.row) * usize::from(board.width) + usize::from(column)
    }

    /// Gives where `square` appears. Applied twice, it gives `square` again.
    pub fn apply(self, board: Board, square: Square) -> Square {
        let is_turned = self.side == Side::Black;
        let flip =
            |index: u8, size: u8, is_flipped| if is_flipped { size - 1 - index } else { index };
        Square {
            column: flip(square.column, board.width, is_turned != self.is_mirrored),
            row: flip(square.row, board.height, is_turned),
        }
    }
}

/// Says whether Black's game is White's, turned round.
pub(super) fn sides_are_alike(rules: &RulesOfPlay) -> bool {
    rules.kinds.all().iter().all(|&kind| rules.is_shared(kind))
        && rules.wins.iter().all(|win| win.side.is_none())
        && looks_alike(rules, View::of(Side::White), View::of(Side::Black))
}

/// Says whether left and right can change places.
pub(super) fn wings_are_alike(rules: &RulesOfPlay) -> bool {
    let views = Side::each(View::of);
    views
        .into_iter()
        .all(|view| looks_alike(rules, view, view.mirrored()))
}

fn looks_alike(rules: &RulesOfPlay, one: View, other: View) -> bool {
    let board = rules.board;
    let ways = |view: View| {
        let pieces = rules
            .kinds
            .all()
            .iter()
            .map(|&kind| rules.piece(view.side, kind));
        Vec::from_iter(pieces.flat_map(|piece| [piece.moves, piece.captures]))
    };
    let steps = |view: View, from: Square, directions: Directions| {
        let step = |track: Track| {
            let stride = directions.stride(track.direction).map(|it| it as u8);
            let manners = Manner::ALL.map(|it| directions.has(it, track.direction));

            let ahead = track.ahead.into_iter().map(|it| view.apply(board, it));
            (Vec::from_iter(ahead), stride, manners)
        };
        let tracks = rules.tracks(view.side, from, directions).into_iter();
        let mut steps: Vec<_> = tracks.map(step).collect();
        steps.sort_unstable();
        steps
    };
    let (own_ways, other_ways) = (ways(one), ways(other));
    board.squares().all(|square| {
        let twin = other.apply(board, one.apply(board, square));
        board.is_playable(twin)
            && rules.kinds.all().iter().all(|&it| {
                rules.changes_on(one.side, it, square) == rules.changes_on(other.side, it, twin)
            })
            && rules.can_place_on(one.side, square) == rules.can_place_on(other.side, twin)
            && rules
                .reaches
                .iter()
                .all(|it| it.has(&board, one.side, square) == it.has(&board, other.side, twin))
            && own_ways
                .iter()
                .zip(&other_ways)
                .all(|(&own, &theirs)| steps(one, square, own) == steps(other, twin, theirs))
    })
}

#[test]
fn symmetries_follow_from_the_rules() {
    let cases = [
        ("international", [true, false]),
        ("turkish", [true, true]),
        ("lasca", [true, true]),
        ("hexdame", [true, false]),
        ("fox-and-geese", [false, true]),
        ("english; board 8 x 7 checkered", [false, false]),
        ("damone", [true, false]),
        ("turkish; king { becomes man on white a1 }", [false, false]),
        ("turkish; holes a4, h5", [true, false]),
        ("turkish; man { move forward, left }", [true, false]),
    ];
    for (parent, expected) in cases {
        let text = format!("variant \"Tried\"; extends {parent}");
        let variant = crate::Variant::from_text(&text).unwrap();
        let found = [sides_are_alike, wings_are_alike].map(|test| test(variant.rules_of_play()));
        assert_eq!(found, expected, "{parent}");
    }
}
