//! Counts the captures of men that jump short, for all the men of a position at once.
//!
//! They are most of the captures in play. The squares that are reached by one jump are a set, and
//! so are those reached by two, and so on. While no two routes meet, each square stands for one
//! route, so the captures need never be listed.

use super::{
    lanes::{LaneSets, Lanes},
    plan::{Plan, Position},
    way::MAX_AXES,
};
use crate::{rules::Timing, table::Bits};

/// Describes the men's first jumps in a vector of positions.
pub(super) struct FirstJumps<V, const N: usize> {
    pub count: V,
    pub landings: Bits<V, N>,
    /// This set is not empty if some jump may not be a whole legal move.
    pub complications: Bits<V, N>,
}

impl<V: Lanes, const N: usize> FirstJumps<V, N> {
    #[inline(always)]
    pub fn new(plan: &Plan<'_, V, N>, position @ [own, foe, kings]: Position<V, N>) -> Self {
        let (men, empty) = (own & !kings, plan.empty(position));
        let prey = plan.man.table.prey(foe, kings);
        let (mut count, mut landings, mut takeoffs) = (V::splat(0), Bits::none(), Bits::none());
        for axis in &plan.man.captures {
            let (up, down) = (
                axis.up.takeoffs(prey, empty),
                axis.down.takeoffs(prey, empty),
            );
            let (starts, ends) = (up & men, axis.down.leap(down & men));
            // No start is an end, so one count serves for both ways.
            count = count.add((starts | ends).count_ones());
            landings |= axis.up.leap(starts) | ends;
            takeoffs |= up | down;
        }
        let mut complications = landings & takeoffs;
        if plan.table.timing == Timing::Immediate {
            complications |= landings & plan.zone;
        }
        if plan.side.ranking.tells_victims_apart() {
            complications |= (prey & kings).provided(landings.any());
        }
        Self {
            count,
            landings,
            complications,
        }
    }
}

/// A frontier holds the routes of one length, as bitboards.
struct Frontier<V, const N: usize> {
    ends: Bits<V, N>,
    /// Holds those of `ends` where routes meet.
    shared: Bits<V, N>,
    /// Holds the ends of the shorter routes that these go on from.
    starts: Bits<V, N>,
    victims: Bits<V, N>,
    /// Marks where two routes have jumped one piece in opposite ways.
    crossings: Bits<V, N>,
}

/// Holds, for each axis, a bitboard for its way up and one for its way down.
type ByWay<V, const N: usize> = [[Bits<V, N>; 2]; MAX_AXES];

impl<V: Lanes, const N: usize> Frontier<V, N> {
    /// Jumps from `squares`, but not back the way that `landed` says they were reached.
    #[inline(always)]
    fn after(
        plan: &Plan<'_, V, N>,
        squares: Bits<V, N>,
        takeoffs: &ByWay<V, N>,
        landed: &mut ByWay<V, N>,
        watches_victims: bool,
    ) -> Self {
        let none = Bits::none();
        let mut next = Self {
            ends: none,
            shared: none,
            starts: none,
            victims: none,
            crossings: none,
        };
        let axes = &plan.man.captures;
        for index in 0..axes.len().min(MAX_AXES) {
            let (axis, takeoffs, landed) = (&axes[index], &takeoffs[index], &mut landed[index]);
            let up = squares & takeoffs[0] & !landed[1];
            let down = squares & takeoffs[1] & !landed[0];
            *landed = [axis.up.leap(up), axis.down.leap(down)];
            for ends in *landed {
                next.shared |= next.ends & ends;
                next.ends |= ends;
            }
            next.starts |= up | down;
            if watches_victims {
                next.victims |= axis.up.ahead(up) | axis.down.ahead(down);
                next.crossings |= up & landed[1];
            }
        }
        next
    }
}

/// Counts the legal captures in each lane. It also gives a bitboard that is not empty where that
/// count is unsure.
///
/// A man that could go round a loop could go round it either way. Those two routes meet or cross
/// before either comes back on itself, so no route has to remember what it has taken.
#[inline(always)]
pub(super) fn count_captures<V: Lanes, const N: usize>(
    plan: &Plan<'_, V, N>,
    position @ [own, foe, kings]: Position<V, N>,
) -> (V, Bits<V, N>) {
    let (man, ranking) = (&plan.man, &plan.side.ranking);
    let (prey, empty) = (man.table.prey(foe, kings), plan.empty(position));
    let mut takeoffs: ByWay<V, N> = [[Bits::none(); 2]; MAX_AXES];
    let mut any_takeoff = Bits::none();
    let mut count = V::splat(0);
    for index in 0..man.captures.len().min(MAX_AXES) {
        let axis = &man.captures[index];
        let (up, down) = (
            axis.up.takeoffs(prey, empty),
            axis.down.takeoffs(prey, empty),
        );
        takeoffs[index] = [up, down];
        any_takeoff |= up | down;
        count = count.add((up & own & !kings | axis.down.leap(down & own & !kings)).count_ones());
    }
    // With a third axis a route can cross itself, and a loop can have only one way round.
    let has_triangles = man.captures.len() > 2;
    let is_one_way = has_triangles && man.table.captures.len() < 2 * man.captures.len();
    let watches_victims = has_triangles || ranking.tells_victims_apart();
    let ranked_kings = if ranking.tells_victims_apart() {
        kings
    } else {
        Bits::none()
    };
    let zone_if = |timing| {
        if plan.table.timing == timing {
            plan.zone
        } else {
            Bits::none()
        }
    };
    let (crowning, stopping) = (zone_if(Timing::Immediate), zone_if(Timing::EndsMove));

    let mut landed: ByWay<V, N> = [[Bits::none(); 2]; MAX_AXES];
    let mut last = Frontier::after(plan, own & !kings, &takeoffs, &mut landed, watches_victims);
    let mut unsure = if is_one_way { last.ends } else { last.shared } & any_takeoff;
    unsure |= last.ends & crowning | last.victims & ranked_kings;
    let mut taken_earlier = ranked_kings;
    loop {
        let squares = (last.ends & !stopping).unless(unsure.any());
        let next = Frontier::after(plan, squares, &takeoffs, &mut landed, watches_victims);
        if next.ends.nonzero() == 0 {
            return (count, unsure);
        }
        unsure |=
            next.shared | next.ends & crowning | next.crossings | next.victims & taken_earlier;
        taken_earlier |= last.victims;
        if ranking.prefers_longer() {
            count = count.unless(next.ends.any());
        } else if plan.table.must_continue {
            count = count.add(next.starts.count_ones().negate());
        }
        count = count.add(next.ends.count_ones());
        last = next;
    }
}
