//! Plays the games of the candidates, with one engine and the same openings for all.

use super::{Aim, Candidate, Options};
use crate::{
    Game, Progress, Side, Variant,
    arena::{ENGINE_MEMORY, GameEnd, OpeningBook, Openings, USUAL_MAX_PLIES, play_out, random_for},
    diagnostics::{Code, Result},
    engine::{self, Engine, Evaluation, Limits},
    judge::DEPTH_STEP,
};

/// A host plays any candidate's game of any number.
pub(super) struct Host<'a> {
    options: &'a Options,
    evaluation: &'a Evaluation,
    variants: Vec<Variant>,
    /// Each candidate takes its openings from the one at this index, as far as its rules allow.
    openers: Vec<usize>,
}

/// A trial is what one candidate plays from one opening.
pub(super) struct Trial {
    even: Played,
    /// This game is between a search and a shallower one.
    uneven: Option<Played>,
}

struct Played {
    /// Holds the half points of the first player, or in an uneven game of the deeper search.
    half_points: usize,
    is_unfinished: bool,
    plies: usize,
    hash: u64,
}

impl<'a> Host<'a> {
    pub fn new(candidates: &[Candidate], options: &'a Options, evaluation: &'a Evaluation) -> Self {
        let variants = Vec::from_iter(candidates.iter().map(|it| it.variant().clone()));
        // An opening that is level under one goal need not be under another.
        let starts = Vec::from_iter(variants.iter().map(|it| {
            let rules = it.rules_of_play();
            (rules.board, it.start().state, rules.goal)
        }));
        let first_with = |start| starts.iter().position(|it| it == start).unwrap_or(0);
        Self {
            options,
            evaluation,
            openers: starts.iter().map(first_with).collect(),
            variants,
        }
    }

    /// Counts the games of one trial.
    pub fn games_in_trial(&self) -> u64 {
        1 + u64::from(self.options.aim == Aim::Skill)
    }

    pub fn play(&self, candidate: usize, number: u64, progress: &Progress) -> Result<Trial> {
        let variant = self.variants[candidate].until(progress);
        let shared = self.opening(&self.variants[self.openers[candidate]], number, progress)?;
        let opening = match replayed(&shared, &variant) {
            Some(opening) => opening,
            None => self.opening(&variant, number, progress)?,
        };

        let depth = self.options.depth;
        let play = |side, depths| self.play_from(opening.clone(), number, side, depths, progress);
        let deeper_side = Side::BOTH[(number % 2) as usize];
        let uneven = || {
            play(
                deeper_side,
                [depth.max(DEPTH_STEP + 1), depth.saturating_sub(DEPTH_STEP)],
            )
        };
        Ok(Trial {
            even: play(variant.rules_of_play().first, [depth; 2])?,
            uneven: (self.options.aim == Aim::Skill).then(uneven).transpose()?,
        })
    }

    fn opening(&self, variant: &Variant, number: u64, progress: &Progress) -> Result<Game> {
        let openings = Openings::random(Game::new(variant.start()));
        OpeningBook::new(&openings, self.evaluation, progress)?.draw(
            self.options.seed,
            number,
            progress,
        )
    }

    /// Plays one game, in which `side` searches to the first of `depths`.
    fn play_from(
        &self,
        mut game: Game,
        number: u64,
        side: Side,
        depths: [u32; 2],
        progress: &Progress,
    ) -> Result<Played> {
        // Solving each candidate's endings would take longer than its games.
        let options = engine::Options::default()
            .with_endgame_tables(false)
            .with_memory(ENGINE_MEMORY)
            .with_seed(random_for(!self.options.seed, number).u64(..));
        // A shallower search must not read the deeper one's transposition table.
        let searches = if depths[0] == depths[1] { 1 } else { 2 };
        let engines = (0..searches)
            .map(|_| Engine::with_evaluation(game.variant(), options, self.evaluation));
        let mut engines = engines.collect::<Result<Vec<_>>>()?;

        let end = play_out(&mut game, USUAL_MAX_PLIES, progress, &mut |game| {
            let player = usize::from(game.position().side_to_move() != side) % searches;
            let limits = Limits::depth(depths[player]);
            let found = engines[player].search_with(game, limits, progress, |_| {})?;
            Ok(Some(found.best_move()))
        });
        // One position with too many captures must not cost all the other candidates' games.
        let end = end.or_else(|error| match error.code() {
            Code::TooManyJumps => Ok(GameEnd::Unfinished),
            _ => Err(error),
        })?;
        progress.unless_cancelled()?;

        let plies = game.moves().len();
        let positions = (0..=plies).map(|it| game.position_after(it).state.hash());
        Ok(Played {
            half_points: end.winner().map_or(1, |it| if it == side { 2 } else { 0 }),
            is_unfinished: matches!(end, GameEnd::Unfinished),
            plies,
            hash: positions.fold(side as u64, |sum, it| sum.rotate_left(1) ^ it),
        })
    }
}

/// Gives the same moves under `variant`, if they are legal there and the game goes on.
fn replayed(opening: &Game, variant: &Variant) -> Option<Game> {
    let mut game = Game::new(variant.start());
    for mv in opening.moves() {
        game.play(mv).ok().filter(|()| game.outcome().is_none())?;
    }
    Some(game)
}

impl Candidate {
    pub(super) fn record(&mut self, Trial { even, uneven }: Trial) {
        self.even.add(even.half_points, even.hash);
        self.unfinished += u64::from(even.is_unfinished);
        self.plies += even.plies as u64;
        if let Some(uneven) = uneven {
            self.uneven.add(uneven.half_points, uneven.hash);
        }
    }
}
