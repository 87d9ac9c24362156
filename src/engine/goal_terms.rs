//! Scores the progress of a side that wins otherwise than by taking every piece.

use super::{freedom, piece_values::MAN, race::Race};
use crate::{
    Variant,
    engine::geometry::Geometry,
    movegen::{Generator, Kinds, State, Storage},
    rules::{Armies, Kind, MaterialWin, Side},
    table::{Bitboard, WIDEST},
};

/// Rewards a win by material that is one capture or crowning away. Two away gets half, and so on.
const NEAR_WIN: i32 = 3 * MAN;
/// Rewards each square that a runner could walk to.
const ROOM: i32 = 6;
/// Rewards each step between a runner on tracks and an enemy.
const DISTANCE: i32 = 3;
/// A runner is taken to get this far from its start unhindered.
const FREE_MOVES: usize = 2;
/// Rewards a way to the zone that nothing blocks.
const BREAKOUT: i32 = 2 * MAN;

pub(super) struct GoalTerms {
    /// Says for each `Side` whether it is a runner: it cannot be taken and can go back, so it loses
    /// only by being shut in.
    is_runner: [bool; 2],
    race: Option<Race>,
    /// Measures distances, which count only for a runner on tracks.
    geometry: Option<Geometry<WIDEST>>,
    has_any: bool,
    /// Holds each `Side`'s prospects at the start, where the sides differ. They are subtracted, or
    /// one side would be content to draw.
    at_start: [i32; 2],
}

impl GoalTerms {
    pub fn new<const N: usize>(variant: &Variant, generator: &Generator<N>) -> Self {
        let rules = variant.rules_of_play();
        let is_runner = Side::each(|side| {
            let can_be_taken = rules.can_capture(side.opponent());
            let can_go_back = rules.piece(side, Kind::Man).moves.can_hold_back();
            !can_be_taken && can_go_back && rules.is_blocked_lost()
        });
        let mut goal_terms = Self {
            is_runner,
            geometry: (is_runner.contains(&true) && generator.tracks.is_some())
                .then(|| Geometry::new(variant)),
            race: (!rules.reaches.is_empty()).then(|| Race::new(variant, generator)),
            has_any: is_runner.contains(&true)
                || rules.has_win_lines()
                || generator.tracks.is_some(),
            at_start: [0; 2],
        };
        let has_own_wins = rules.wins.iter().any(|win| win.side.is_some());
        if !rules.is_shared(Kind::Man) || has_own_wins || goal_terms.race.is_some() {
            let start = variant.start().state.narrow();
            goal_terms.at_start =
                Side::each(|side| goal_terms.usual_prospects(generator, start, side));
        }
        goal_terms
    }

    /// Gives the prospects of `side` at the start. A runner on tracks first gets a few free moves, since
    /// it may start hemmed in, and its enemy would then think every later position worse than a draw.
    fn usual_prospects<const N: usize>(
        &self,
        generator: &Generator<N>,
        start: State<N, Kinds<N>>,
        side: Side,
    ) -> i32 {
        let mut best = self.prospects(generator, &start, side);
        if !self.is_runner[side as usize] || generator.tracks.is_none() {
            return best;
        }
        let mut state = if start.side == side {
            start
        } else {
            start.turned()
        }
        .tops();
        for _ in 0..FREE_MOVES {
            let mut moves = Vec::new();
            generator.push_quiet_moves(&state, !Bitboard::none(), &mut moves);
            let before = state;
            for mv in &moves {
                let after = generator.play(&before, mv).turned();
                let prospects = self.prospects(generator, &after, side);
                if prospects > best {
                    (best, state) = (prospects, after);
                }
            }
        }
        best
    }

    /// Says whether the game is nothing but a race.
    #[inline(always)]
    pub fn is_race(&self) -> bool {
        self.race.as_ref().is_some_and(|race| race.is_whole_game)
    }

    /// Scores a position for the side to move.
    #[inline(always)]
    pub fn score<const N: usize, S: Storage>(
        &self,
        generator: &Generator<N>,
        state: &State<N, S>,
    ) -> i32 {
        if !self.has_any {
            return 0;
        }
        let gain = |side| {
            let prospects = match const { S::HAS_KINDS } {
                true => self.prospects(generator, state, side),
                false => self.prospects(generator, &state.tops(), side),
            };
            prospects - self.at_start[side as usize]
        };
        gain(state.side) - gain(state.side.opponent())
    }

    fn prospects<const N: usize, S: Storage>(
        &self,
        generator: &Generator<N>,
        state: &State<N, S>,
        side: Side,
    ) -> i32 {
        let (own, foe) = (state.material(side), state.material(side.opponent()));
        let steps = |win: &MaterialWin| {
            let Armies([winner, loser]) = &win.armies;
            Some(winner.steps_from(own)? + loser.steps_from(foe)?)
        };
        let nearest = generator
            .wins
            .iter()
            .filter(|win| win.is_for(side))
            .filter_map(steps)
            .min();
        let mut score = nearest.map_or(0, |steps| NEAR_WIN / steps.max(1) as i32);
        if let Some(race) = &self.race {
            score += race.prospects(generator, state, side);
            if race.is_whole_game {
                return score;
            }
        }
        let state = &state.tops();
        if let Some(tracks) = &generator.tracks {
            score += freedom::score(
                generator,
                tracks,
                state,
                side,
                self.is_runner[side as usize],
            );
            if let Some(geometry) = &self.geometry
                && self.is_runner[side as usize]
            {
                let (own, foe) = (state.pieces(side), state.pieces(side.opponent()));
                score += DISTANCE * geometry.gap(foe.resize(), own.resize());
            }
        } else if self.is_runner[side as usize] {
            let room = room(generator, state, side);
            score += ROOM * room.len() as i32;
            if room.meets(generator.side(side).zone) {
                score += BREAKOUT;
            }
        }
        score
    }
}

/// Gives the squares that the men of `side` could walk to if no other piece moved.
fn room<const N: usize>(generator: &Generator<N>, state: &State<N>, side: Side) -> Bitboard<N> {
    let men = state.of_kind(state.pieces(side), Kind::Man);
    let empty = generator.empty(state);
    let mut room = Bitboard::none();
    loop {
        let before = room;
        for ray in &generator.side(side).piece(Kind::Man).moves {
            room |= ray.ahead.step(room | men) & empty;
        }
        if room == before {
            return room;
        }
    }
}
