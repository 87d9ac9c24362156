//! Compiles the rules of play into the `Table` that drives the move generator.

use std::sync::Arc;

use super::{Bitboard, Bits, Fan, Flights, Layout, Ranking, Ray, Tracks, Word};
use crate::rules::{
    Becomes, Blocked, Bonus, Continuation, Directions, Duty, Goal, Kind, Landing, MaterialWin,
    PrisonerRule, Quota, Reach, Removal, Reversal, RulesOfPlay, Side, Stride, Timing,
};

/// A table holds all that the generator knows of a variant, for bitboards of `N` words.
#[derive(Clone, Debug)]
pub(crate) struct Table<const N: usize> {
    pub playable: Bitboard<N>,
    /// Has one entry for each `Side`.
    pub sides: [SideTable<N>; 2],
    /// If the rules need tracks, the generator follows those in place of the pieces' rays.
    pub tracks: Option<Arc<Tracks<N>>>,
    /// Under the huff a position's captures are listed many times. Where rays are followed, these tracks
    /// list the simplest captures sooner.
    pub short_cuts: Option<Arc<Tracks<N>>>,
    /// Lists the kinds that the rules have.
    pub kinds: &'static [Kind],
    /// Says whether the rules need positions with `Kinds`.
    pub needs_kinds: bool,
    /// Says whether a piece that neglects a capture may be huffed. The rest of the table then allows
    /// every capture, and demands none.
    pub has_huff: bool,
    pub has_bonus: bool,
    pub must_capture: bool,
    pub must_continue: bool,
    /// Says whether there are no quiet moves, so that no position is ever quiet.
    pub has_only_captures: bool,
    pub removal: Removal,
    /// Tracks have their own rule on turning back, and this is then `Allowed`.
    pub reversal: Reversal,
    pub prisoners: PrisonerRule,
    pub timing: Timing,
    pub goal: Goal,
    pub streak: Option<u8>,
    /// Says whether positions have streaks or hands, which are not on the board.
    pub has_off_board: bool,
    /// Says whether there are any `wins` or `reaches`.
    pub has_win_lines: bool,
    pub wins: Vec<MaterialWin>,
    pub reaches: Vec<ReachTable<N>>,
    /// This side has one move to equal a reach.
    pub replier: Option<Side>,
    pub blocked: Blocked,
    pub long_diagonal: Bitboard<N>,
}

/// A reach table holds one `reach` line.
#[derive(Clone, Debug)]
pub(crate) struct ReachTable<const N: usize> {
    pub quota: Quota,
    /// Holds the squares on which each `Side` wins.
    pub goals: [Bitboard<N>; 2],
}

/// A side table holds the rules of one side.
#[derive(Clone, Debug)]
pub(crate) struct SideTable<const N: usize> {
    /// Has one entry for each `Kind`.
    pub pieces: [PieceTable<N>; Kind::COUNT],
    /// Holds the squares on which its men are crowned.
    pub zone: Bitboard<N>,
    /// Lists the kinds that are demoted when they are taken, each with what it becomes.
    pub demotions: Vec<[Kind; 2]>,
    /// Holds the squares on which its men can stand, columns aside.
    pub open_to_men: Bitboard<N>,
    /// Ranks this side's captures.
    pub ranking: Ranking,
}

/// A piece table says how one side's pieces of one kind move and capture.
#[derive(Clone, Debug)]
pub(crate) struct PieceTable<const N: usize> {
    pub moves: Vec<Ray<N>>,
    /// Says whether any of `moves` is in line.
    pub has_lines: bool,
    pub captures: Vec<Ray<N>>,
    /// Holds the same `moves`, if each is one step.
    pub steps: Option<Fan<N>>,
    /// Holds the same `captures`, if each is a short jump.
    pub short_jumps: Option<Fan<N>>,
    /// Holds the same `captures`, if all of them fly.
    pub capturing_flights: Option<Flights<N>>,
    /// Holds the same `moves`, if all of them fly.
    pub quiet_flights: Option<Flights<N>>,
    /// Says whether its captures are simple enough to list without the search: they follow rays and must go on, and
    /// are short, or else land anywhere and leave their victims standing.
    pub has_common_captures: bool,
    pub landing: Landing,
    pub spares_kings: bool,
    /// Lists all the kinds that it cannot take.
    pub spared: Vec<Kind>,
    /// Holds the squares on which it is crowned.
    pub zone: Bitboard<N>,
    pub is_crowned_by_capturing: bool,
    /// A crowning makes it this kind.
    pub crowned: Kind,
    /// Says whether one jump can offer several landing squares.
    pub lands_far: bool,
    pub jumps_short: bool,
    /// Says whether it jumps both diagonally and straight, so that three jumps can bring it back to
    /// its start.
    pub can_circle_in_three: bool,
}

impl<const N: usize> Table<N> {
    /// Compiles `rules`. The `layout` must fit in `N` words.
    pub fn new(rules: &RulesOfPlay, layout: &Layout) -> Self {
        let may_stand_in_zone = rules.lets_men_stand_in_zone();
        let has_tracks = Tracks::<N>::are_needed(rules);

        let side_table = |side| SideTable {
            demotions: rules
                .kinds
                .all()
                .iter()
                .filter_map(|&kind| Some([kind, rules.piece(side, kind).taken.kind()?]))
                .collect(),
            pieces: Kind::ALL.map(|kind| PieceTable::new(rules, layout, side, kind)),
            zone: layout.set(|square| rules.crowns_on(side, square)),
            open_to_men: layout.set(|square| may_stand_in_zone || !rules.crowns_on(side, square)),
            ranking: Ranking::new(rules, side),
        };
        let reach_table = |reach: &Reach| ReachTable {
            quota: reach.quota,
            goals: Side::each(|side| layout.set(|it| reach.has(&rules.board, side, it))),
        };

        Self {
            playable: layout.set(|_| true),
            sides: Side::each(side_table),
            tracks: has_tracks.then(|| Arc::new(Tracks::new(rules, layout))),
            short_cuts: (!has_tracks && rules.obligation == Duty::Huff)
                .then(|| Arc::new(Tracks::new(rules, layout))),
            kinds: rules.kinds.all(),
            needs_kinds: rules.has_kinds_or_removals(),
            has_huff: rules.obligation == Duty::Huff,
            has_bonus: rules.bonus == Bonus::One,
            must_capture: rules.obligation == Duty::Mandatory,
            has_only_captures: rules.has_only_captures(),
            must_continue: rules.continuation == Continuation::Mandatory
                && rules.obligation != Duty::Huff,
            removal: rules.removal,
            reversal: if has_tracks {
                Reversal::Allowed
            } else {
                rules.reversal
            },
            prisoners: rules.prisoners,
            timing: rules.timing,
            goal: rules.goal,
            streak: rules.streak.map(|limit| limit as u8),
            has_off_board: rules.streak.is_some() || rules.has_hand(),
            has_win_lines: rules.has_win_lines(),
            wins: rules.wins.clone(),
            reaches: rules.reaches.iter().map(reach_table).collect(),
            replier: rules.replier(),
            blocked: rules.blocked,
            long_diagonal: layout.set(|square| rules.board.is_on_long_diagonal(square)),
        }
    }

    #[inline(always)]
    pub fn side(&self, side: Side) -> &SideTable<N> {
        &self.sides[side as usize]
    }

    /// Gives those of `kings` that have ended the game, so that no move is legal. It gives `None`
    /// under rules in which no king does that.
    #[inline(always)]
    pub fn deciding_kings<W: Word>(&self, kings: Bits<W, N>) -> Option<Bits<W, N>> {
        self.goal.ends_at_first_king().then_some(kings)
    }

    /// Says whether the search can find one route twice. The landing squares of a flying jump are
    /// followed apart on tracks, and where some crown the piece, and they can then meet again.
    pub fn can_repeat_routes(&self, side: Side) -> bool {
        let mut flying = self
            .side(side)
            .pieces
            .iter()
            .filter(|piece| piece.lands_far);
        flying.any(|piece| {
            self.tracks.is_some() || (self.timing != Timing::AtRest && !piece.zone.is_empty())
        })
    }
}

impl<const N: usize> SideTable<N> {
    #[inline(always)]
    pub fn piece(&self, kind: Kind) -> &PieceTable<N> {
        &self.pieces[kind as usize]
    }
}

impl<const N: usize> PieceTable<N> {
    fn new(rules: &RulesOfPlay, layout: &Layout, side: Side, kind: Kind) -> Self {
        let piece = rules.piece(side, kind);
        let rays = |directions: Directions, least_steps| {
            directions
                .iter()
                .map(|way| Ray::new(layout, side, way, least_steps))
                .collect()
        };
        let [moves, captures]: [Vec<_>; 2] = [rays(piece.moves, 1), rays(piece.captures, 2)];
        let follows_rays = !Tracks::<N>::are_needed(rules);
        let has_flights = kind == Kind::King && follows_rays;
        let flights = |rays| has_flights.then(|| Flights::new(layout, rays)).flatten();
        let lands_far = piece.captures.flies() && piece.landing != Landing::Behind;
        let capturing_flights = flights(&captures);
        let flies_freely = capturing_flights.is_some()
            && piece.landing == Landing::Anywhere
            && rules.removal == Removal::AfterMove;
        Self {
            capturing_flights,
            has_common_captures: (flies_freely || !piece.captures.flies())
                && rules.continuation == Continuation::Mandatory
                && follows_rays,
            quiet_flights: flights(&moves),
            steps: Fan::of_steps(&moves),
            moves,
            has_lines: piece
                .moves
                .iter()
                .any(|(_, stride)| stride == Stride::InLine),
            short_jumps: Fan::of_jumps(&captures),
            captures,
            landing: if lands_far {
                piece.landing
            } else {
                Landing::Anywhere
            },
            spares_kings: !piece.targets.has(Kind::King),
            spared: rules
                .kinds
                .all()
                .iter()
                .copied()
                .filter(|&it| !piece.targets.has(it))
                .collect(),
            zone: layout.set(|square| rules.changes_on(side, kind, square)),
            is_crowned_by_capturing: matches!(piece.becomes, Becomes::OnCapture(_)),
            crowned: rules.crowning(side, kind).unwrap_or(kind),
            lands_far,
            jumps_short: !piece.captures.flies(),
            can_circle_in_three: [false, true].iter().all(|&wanted| {
                piece
                    .captures
                    .iter()
                    .any(|(way, _)| way.is_diagonal() == wanted)
            }),
        }
    }

    /// Gives those of `foe` that this piece may take, where there are only men and kings.
    #[inline(always)]
    pub fn prey<W: Word>(&self, foe: Bits<W, N>, kings: Bits<W, N>) -> Bits<W, N> {
        if self.spares_kings { foe & !kings } else { foe }
    }

    /// Gives those of `pieces` that can make a first jump.
    #[inline(always)]
    pub fn jumpers<W: Word>(
        &self,
        pieces: Bits<W, N>,
        prey: Bits<W, N>,
        empty: Bits<W, N>,
    ) -> Bits<W, N> {
        let mut origins = Bits::none();
        for ray in &self.captures {
            origins |= if ray.is_flying {
                ray.origins(ray.exposed(prey, empty), empty)
            } else {
                ray.takeoffs(prey, empty)
            };
        }
        origins & pieces
    }

    /// Does as `jumpers` does in one position, by the quickest of its tables.
    #[inline(always)]
    pub fn jumpers_in_one(
        &self,
        pieces: Bitboard<N>,
        prey: Bitboard<N>,
        empty: Bitboard<N>,
    ) -> Bitboard<N> {
        if const { N > 1 } {
            return self.jumpers(pieces, prey, empty);
        }
        if let Some(jumps) = &self.short_jumps {
            return jumps.takeoffs(prey, empty) & pieces;
        }
        let Some(flights) = &self.capturing_flights else {
            return self.jumpers(pieces, prey, empty);
        };
        let exposed = flights.exposed(prey, empty);
        let mut jumpers = Bitboard::none();
        for from in pieces.bits() {
            jumpers |=
                Bitboard::bit(from).only_if(!flights.victims(from, &exposed, empty).is_empty());
        }
        jumpers
    }

    /// Counts the quiet moves of those of `pieces` that are `free` to move.
    #[inline(always)]
    pub fn count_moves(&self, pieces: Bitboard<N>, free: Bitboard<N>, empty: Bitboard<N>) -> u32 {
        let mut count = 0;
        match (&self.steps, &self.quiet_flights) {
            (Some(steps), _) if const { N == 1 } => count = steps.count_steps(pieces & free, empty),
            (_, Some(flights)) if const { N == 1 } => {
                for from in (pieces & free).bits() {
                    count += flights.destinations(from, empty).len();
                }
            }
            _ => {
                for ray in &self.moves {
                    count += match ray.stride() {
                        Stride::InLine => ray.movers(pieces, empty) & free,
                        Stride::Step | Stride::Flying => ray.destinations(pieces & free, empty),
                    }
                    .len();
                }
            }
        }
        count
    }

    /// Says whether one of `pieces` that is `free` to move has a quiet move.
    #[inline(always)]
    pub fn has_move(&self, pieces: Bitboard<N>, free: Bitboard<N>, empty: Bitboard<N>) -> bool {
        if const { N == 1 }
            && let Some(steps) = &self.steps
        {
            return steps.step_starts(empty).meets(pieces & free);
        }
        for ray in &self.moves {
            if ray.movers(pieces, empty).meets(free) {
                return true;
            }
        }
        false
    }

    /// Finds where a jump along `ray` may land, given the square directly behind the victim.
    #[inline(always)]
    pub fn landings<W: Word>(
        &self,
        ray: &Ray<N>,
        behind: Bits<W, N>,
        empty: Bits<W, N>,
    ) -> Bits<W, N> {
        if self.lands_far && ray.is_flying {
            ray.ahead.slide(behind, empty)
        } else {
            behind
        }
    }
}
