//! How engine games are made to differ.

use crate::{
    Game,
    engine::{Engine, Limits},
    game::AnyPly,
    text::Result,
    work::Progress,
};

/// A random opening is drawn again if it leaves a side this far ahead, in hundredths of a man.
const LARGEST_LEAD: i32 = 60;
const ATTEMPTS: usize = 20;
const JUDGING_DEPTH: u32 = 4;

/// The random numbers of one task, which depend on nothing but the seed and its number.
pub(crate) fn random_for(seed: u64, number: u64) -> fastrand::Rng {
    let stream = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ stream)
}

/// The game must not be won.
pub(crate) fn random_ply(game: &Game, random: &mut fastrand::Rng) -> Result<AnyPly> {
    let plies = game.position().plies()?;
    Ok(plies[random.u32(..plies.len() as u32) as usize])
}

/// `start` and `plies` random moves that leave it level, if a few attempts find any.
pub(super) fn level_opening(
    start: &Game,
    plies: usize,
    judge: &mut Engine,
    progress: &Progress,
    random: &mut fastrand::Rng,
) -> Result<Game> {
    let mut game = start.clone();
    for _ in 0..ATTEMPTS {
        game = start.clone();
        while game.plies().len() < start.plies().len() + plies && game.outcome()?.is_none() {
            game.push(random_ply(&game, random)?);
        }
        if plies == 0 || is_level(&game, judge, progress)? {
            break;
        }
    }
    progress.unless_cancelled().map(|()| game)
}

fn is_level(game: &Game, judge: &mut Engine, progress: &Progress) -> Result<bool> {
    if game.outcome()?.is_some() {
        return Ok(false);
    }
    let limits = Limits::depth(JUDGING_DEPTH).for_analysis();
    let found = judge.search_with(game, limits, progress, |_| {})?;
    Ok(found.score.0.abs() <= LARGEST_LEAD)
}
