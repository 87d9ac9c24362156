//! Queues the jumps that have been found, and have yet to land.
//!
//! A piece that flies has a queue for each way, so that a vector of its jumps lands by one slide.
//! A piece that jumps short needs no slide, and has one queue.

use super::{
    lanes::{LaneSets, Lanes, for_each_square},
    plan::{PiecePlan, Plan},
    queue::Queue,
    way::{Way, for_each_way},
};
use crate::{rules::Kind, table::Bits};

/// Flights are a flying piece's jumps. A row is a `Chain` whose `open` also has the victim.
pub(super) type Flights<const N: usize> = Box<Queue<N, 3, 1>>;
/// Hops are short jumps. A row is as in `Flights`, with the landing square added.
pub(super) type Hops<const N: usize> = Box<Queue<N, 4, 1>>;

/// A chain is a vector of captures in progress, one in each lane.
#[derive(Clone, Copy)]
pub(super) struct Chain<V, const N: usize> {
    /// Holds the squares that a jump may cross.
    pub open: Bits<V, N>,
    /// Holds the enemy pieces not yet jumped.
    pub foe: Bits<V, N>,
    pub kings: Bits<V, N>,
    pub tag: V,
}

impl<V: Lanes, const N: usize> Chain<V, N> {
    #[inline(always)]
    fn push_flight(self, victim: Bits<V, N>, queue: &mut Flights<N>) {
        queue.push(
            victim.nonzero(),
            [self.open | victim, self.foe, self.kings],
            [self.tag],
        );
    }

    #[inline(always)]
    fn push_hop(self, victim: Bits<V, N>, landing: Bits<V, N>, queue: &mut Hops<N>) {
        queue.push(
            victim.nonzero(),
            [self.open | victim, self.foe, self.kings, landing],
            [self.tag],
        );
    }
}

/// Holds what a piece needs to find its next victims: its squares, the open ones, and its prey.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<V, const N: usize> {
    /// Holds the squares on which it may be standing.
    pub at: Bits<V, N>,
    pub open: Bits<V, N>,
    pub prey: Bits<V, N>,
}

/// `Pending` holds the queued jumps of one kind of piece.
pub(super) struct Pending<const N: usize> {
    pub hops: Hops<N>,
    /// Has two queues for each axis: the way up, and the way down.
    pub flights: Vec<[Flights<N>; 2]>,
}

impl<const N: usize> Pending<N> {
    pub fn new<V: Lanes>(plans: &[Plan<'_, V, N>; 2], kind: Kind) -> Self {
        let flying = plans
            .iter()
            .map(|plan| plan.piece(kind))
            .filter(|piece| !piece.table.jumps_short);
        let axes = flying.map(|piece| piece.captures.len()).max().unwrap_or(0);
        Self {
            hops: Queue::new(),
            flights: Vec::from_iter((0..axes).map(|_| [Queue::new(), Queue::new()])),
        }
    }

    pub fn clear(&mut self) {
        self.hops.len = 0;
        self.flights
            .iter_mut()
            .flatten()
            .for_each(|queue| queue.len = 0);
    }

    /// Gives the axis and the way of the longest queue in `flights`, unless all are empty.
    #[inline(always)]
    pub fn longest_flights(&self) -> Option<(usize, usize)> {
        let queues = self.flights.as_flattened().iter().enumerate();
        let (index, queue) = queues.max_by_key(|(_, queue)| queue.len)?;
        (queue.len > 0).then_some((index / 2, index % 2))
    }

    /// Queues the first jumps of all the pieces on `surroundings.at`. `lift_fliers` must follow.
    #[inline(always)]
    pub fn begin<V: Lanes>(
        &mut self,
        piece: &PiecePlan<'_, V, N>,
        surroundings: Surroundings<V, N>,
        chain: Chain<V, N>,
    ) {
        if !piece.table.jumps_short {
            self.fly_on(piece, surroundings, chain, None);
            return;
        }
        let Surroundings { at, open, prey } = surroundings;
        for_each_way!(way in &piece.captures => {
            for_each_square!(from in way.takeoffs(prey, open) & at => {
                let chain = Chain { open: open | from, ..chain };
                chain.push_hop(way.ahead(from), way.leap(from), &mut self.hops);
            })
        });
    }

    /// Opens the square that each flight starts from.
    #[inline(always)]
    pub fn lift_fliers<V: Lanes>(&mut self, piece: &PiecePlan<'_, V, N>) {
        for index in 0..piece.captures.len().min(self.flights.len()) {
            let (axis, [up, down]) = (&piece.captures[index], &mut self.flights[index]);
            lift(&axis.up, up);
            lift(&axis.down, down);
        }
    }

    /// Queues every jump of one piece in each lane, and gives their victims.
    #[inline(always)]
    pub fn jump_on<V: Lanes>(
        &mut self,
        piece: &PiecePlan<'_, V, N>,
        surroundings: Surroundings<V, N>,
        chain: Chain<V, N>,
    ) -> Bits<V, N> {
        if piece.table.jumps_short {
            self.hop_on(piece, surroundings, chain)
        } else {
            self.fly_on(piece, surroundings, chain, None)
        }
    }

    #[inline(always)]
    pub fn hop_on<V: Lanes>(
        &mut self,
        piece: &PiecePlan<'_, V, N>,
        Surroundings { at, open, prey }: Surroundings<V, N>,
        chain: Chain<V, N>,
    ) -> Bits<V, N> {
        let (mut victims, mut landings) = (Bits::none(), Bits::none());
        for axis in &piece.captures {
            let up = axis.up.ahead(at) & axis.up.exposed(prey, open);
            let down = axis.down.ahead(at) & axis.down.exposed(prey, open);
            victims |= up | down;
            landings |= axis.up.ahead(up) | axis.down.ahead(down);
        }
        // From one square, the landings come in the same order as their victims.
        for_each_square!(victim in victims => {
            let landing = landings.lowest();
            landings ^= landing;
            chain.push_hop(victim, landing, &mut self.hops);
        });
        victims
    }

    /// Does as `jump_on` does, along all axes but the one that is `left_out`.
    #[inline(always)]
    pub fn fly_on<V: Lanes>(
        &mut self,
        piece: &PiecePlan<'_, V, N>,
        surroundings: Surroundings<V, N>,
        chain: Chain<V, N>,
        left_out: Option<usize>,
    ) -> Bits<V, N> {
        let mut victims = Bits::none();
        for index in 0..piece.captures.len().min(self.flights.len()) {
            if Some(index) != left_out {
                let (axis, [up, down]) = (&piece.captures[index], &mut self.flights[index]);
                victims |= fly(&axis.up, surroundings, chain, up)
                    | fly(&axis.down, surroundings, chain, down);
            }
        }
        victims
    }

    /// Queues the jump, if there is one, that goes on along the line of the last.
    #[inline(always)]
    pub fn fly_straight_on<V: Lanes, const UP: bool>(
        &mut self,
        (axis, way): (usize, &Way<V, N, UP>),
        surroundings: Surroundings<V, N>,
        has_slid: bool,
        chain: Chain<V, N>,
    ) -> Bits<V, N> {
        let Surroundings { at, open, prey } = surroundings;
        let reach = if has_slid {
            way.ahead(at)
        } else {
            way.reach(at, open)
        };
        let victim = reach & way.exposed(prey, open);
        chain.push_flight(victim, &mut self.flights[axis][usize::from(!UP)]);
        victim
    }
}

#[inline(always)]
fn fly<V: Lanes, const N: usize, const UP: bool>(
    way: &Way<V, N, UP>,
    Surroundings { at, open, prey }: Surroundings<V, N>,
    chain: Chain<V, N>,
    queue: &mut Flights<N>,
) -> Bits<V, N> {
    if !way.exists {
        return Bits::none();
    }
    let victims = way.reach(at, open) & way.exposed(prey, open);
    for_each_square!(victim in victims => chain.push_flight(victim, queue));
    victims
}

#[inline(always)]
fn lift<V: Lanes, const N: usize, const UP: bool>(way: &Way<V, N, UP>, queue: &mut Flights<N>) {
    for row in (0..queue.len).step_by(V::COUNT) {
        let [open, foe, _kings] = queue.sets::<V>(row);
        queue.replace_first_set(row, open | way.run_up(open & foe, open));
    }
}
