//! Prepares one side's table for vectors of one size.

use std::collections::HashSet;

use super::{
    lanes::{LaneSets, Lanes},
    way::{Axis, Way, for_each_way},
};
use crate::{
    rules::{Kind, Removal, Reversal, Side},
    table::{Bits, PieceTable, Ray, SideTable, Table},
};

/// A position is the mover's pieces, the other side's, and the kings, in each lane.
pub(super) type Position<V, const N: usize> = [Bits<V, N>; 3];

/// A plan is one side's table, with its masks as vectors.
pub(super) struct Plan<'a, V: Lanes, const N: usize> {
    pub table: &'a Table<N>,
    pub side: &'a SideTable<N>,
    pub man: PiecePlan<'a, V, N>,
    pub king: PiecePlan<'a, V, N>,
    pub zone: Bits<V, N>,
    playable: Bits<V, N>,
    /// Two routes need at least this many jumps to make the same move.
    pub jumps_for_twins: u64,
    /// Says whether a piece may jump straight back across the square of its last victim.
    pub can_turn_back: bool,
}

/// A piece plan holds the axes along which one kind of piece moves and captures.
pub(super) struct PiecePlan<'a, V: Lanes, const N: usize> {
    pub kind: Kind,
    pub table: &'a PieceTable<N>,
    pub moves: Vec<Axis<V, N>>,
    pub captures: Vec<Axis<V, N>>,
    /// Holds the ways in which it flies both to move and to capture. The next two hold the rest.
    flights: Vec<Axis<V, N>>,
    other_moves: Vec<Axis<V, N>>,
    other_captures: Vec<Axis<V, N>>,
    pub has_flying_moves: bool,
}

impl<'a, V: Lanes, const N: usize> Plan<'a, V, N> {
    pub fn new(table: &'a Table<N>, side: Side) -> Self {
        let side = table.side(side);
        // Along two axes, two victims can be taken in one order only, and by one route.
        let captures = || side.pieces.iter().flat_map(|piece| &piece.captures);
        let axes = HashSet::<_>::from_iter(
            captures().flat_map(|ray| [ray.direction, ray.direction.reverse()]),
        )
        .len()
            / 2;
        let has_shortcuts = axes > 2 && captures().any(|ray| ray.is_flying);
        Self {
            table,
            side,
            man: PiecePlan::new(side, Kind::Man),
            king: PiecePlan::new(side, Kind::King),
            zone: Bits::splat(side.zone),
            playable: Bits::splat(table.playable),
            jumps_for_twins: if has_shortcuts { 2 } else { 3 },
            can_turn_back: (table.removal, table.reversal)
                == (Removal::Immediate, Reversal::Allowed),
        }
    }

    #[inline(always)]
    pub fn piece(&self, kind: Kind) -> &PiecePlan<'a, V, N> {
        match kind {
            Kind::Man => &self.man,
            _ => &self.king,
        }
    }

    #[inline(always)]
    pub fn empty(&self, [own, foe, _]: Position<V, N>) -> Bits<V, N> {
        self.playable & !(own | foe)
    }
}

impl<'a, V: Lanes, const N: usize> PiecePlan<'a, V, N> {
    fn new(side: &'a SideTable<N>, kind: Kind) -> Self {
        let table = side.piece(kind);
        let is_flight = |ray: &Ray<N>| {
            let flies_so = |it: &Ray<N>| it.is_flying && it.direction == ray.direction;
            table.moves.iter().any(flies_so) && table.captures.iter().any(flies_so)
        };
        Self {
            kind,
            table,
            moves: axes(&table.moves, &|_| true),
            captures: axes(&table.captures, &|_| true),
            flights: axes(&table.moves, &is_flight),
            other_moves: axes(&table.moves, &|ray| !is_flight(ray)),
            other_captures: axes(&table.captures, &|ray| !is_flight(ray)),
            has_flying_moves: table.moves.iter().any(|ray| ray.is_flying),
        }
    }

    /// Counts the quiet moves that `look_ahead` leaves out: all, if the piece jumps short.
    #[inline(always)]
    pub fn count_other_moves(&self, pieces: Bits<V, N>, empty: Bits<V, N>) -> V {
        let mut moves = V::splat(0);
        for_each_way!(way in &self.other_moves => {
            moves = moves.add(way.destinations(way.reach(pieces, empty), empty).count_ones());
            if way.is_in_line {
                moves = moves.add(way.followers(pieces, empty).count_ones());
            }
        });
        moves
    }

    /// Gives the victims of first jumps. One slide finds both those and the flying moves, which it
    /// counts.
    #[inline(always)]
    pub fn look_ahead(
        &self,
        pieces: Bits<V, N>,
        prey: Bits<V, N>,
        empty: Bits<V, N>,
    ) -> (Bits<V, N>, V) {
        let (mut victims, mut moves) = (Bits::none(), V::splat(0));
        for_each_way!(way in &self.flights => {
            let reach = way.ahead(way.slide(pieces, empty));
            victims |= reach & way.exposed(prey, empty);
            moves = moves.add(way.destinations(reach, empty).count_ones());
        });
        for_each_way!(way in &self.other_captures => {
            victims |= way.reach(pieces, empty) & way.exposed(prey, empty);
        });
        (victims, moves)
    }
}

#[inline(never)]
fn axes<V: Lanes, const N: usize>(
    rays: &[Ray<N>],
    is_wanted: &dyn Fn(&Ray<N>) -> bool,
) -> Vec<Axis<V, N>> {
    let rays = Vec::from_iter(rays.iter().copied().filter(|ray| is_wanted(ray)));
    let mut axes = Vec::new();
    for ray in &rays {
        let reverse = rays
            .iter()
            .find(|it| it.direction == ray.direction.reverse());
        let (up, down) = match (ray.shift > 0, reverse) {
            (true, _) => (Some(ray), reverse),
            (false, None) => (None, Some(ray)),
            (false, Some(_)) => continue,
        };
        axes.push(Axis {
            up: Way::new(up),
            down: Way::new(down),
        });
    }
    axes
}
