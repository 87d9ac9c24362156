//! Matches: each opening is played twice, with the colours swapped.

use std::fmt;

use clap::Args;
use draughtsman::{
    Game, Move, Side, Variant,
    engine::{Engine, Limits, Options},
};
use fastrand::Rng;
use rayon::prelude::*;

use crate::{Result, hub::HubEngine, product::BINARY};

/// A game this long counts as a draw.
const MAX_PLIES: usize = 400;

#[derive(Args)]
pub struct Ladder {
    /// Bundled variants [default: all]
    variants: Vec<String>,
    #[arg(long, default_value_t = 100)]
    games: u64,
}

#[derive(Args)]
pub struct Match {
    /// The other engine's command line
    #[arg(default_value = "dame hub")]
    opponent: String,
    #[arg(long, default_value = "international")]
    variant: String,
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// What both engines get after `level`
    #[arg(long, default_value = "move-time=0.1")]
    level: String,
    /// Chooses the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

enum Entrant<'a> {
    Random,
    /// Ours, through the library, which also takes the games that Hub cannot.
    Depth(u32),
    /// A command line and a level.
    Hub(Vec<String>, &'a str),
}

enum Player {
    Random,
    Depth(Engine, u32),
    Hub(HubEngine),
}

impl Player {
    fn new(entrant: &Entrant<'_>, variant: &Variant) -> Result<Self> {
        Ok(match entrant {
            Entrant::Random => Self::Random,
            Entrant::Depth(depth) => Self::Depth(Engine::new(variant, Options::default()), *depth),
            Entrant::Hub(command, level) => Self::Hub(HubEngine::start(command, variant, level)?),
        })
    }

    fn choose(&mut self, game: &Game, random: &mut Rng) -> Result<Move> {
        Ok(match self {
            Self::Random => random.choice(game.position().moves()?).ok_or("no move")?,
            Self::Depth(engine, depth) => {
                engine.search(game, Limits::depth(*depth))?.best_move()?
            }
            Self::Hub(engine) => engine.choose(game)?,
        })
    }
}

impl Ladder {
    pub fn run(self) -> Result {
        println!("| variant | against random | against depth 2 |\n| --- | --- | --- |");
        for name in Variant::bundled_names()
            .filter(|name| self.variants.is_empty() || self.variants.iter().any(|it| it == name))
        {
            let against =
                |opponent| play_match(name, [Entrant::Depth(6), opponent], 0..self.games / 2);
            println!(
                "| {name} | {} | {} |",
                against(Entrant::Random)?,
                against(Entrant::Depth(2))?
            );
        }
        Ok(())
    }
}

impl Match {
    pub fn run(self) -> Result {
        let opponent = shlex::split(&self.opponent).ok_or("a quote is not closed")?;
        let ours = [BINARY, "hub", &self.variant].map(str::to_owned).to_vec();
        let entrants = [ours, opponent].map(|command| Entrant::Hub(command, &self.level));
        let first = self.seed << 32;
        println!(
            "{} against `{}`, {}: {}",
            self.variant,
            self.opponent,
            self.level,
            play_match(&self.variant, entrants, first..first + self.games / 2)?
        );
        Ok(())
    }
}

/// The first entrant's points in each game, from 0 to 2, a pair of games to each opening.
struct Score(Vec<[u32; 2]>);

impl fmt::Display for Score {
    /// The margin is for 95% confidence, over pairs, since the two games of an opening are not
    /// independent.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shares: Vec<f64> = self
            .0
            .iter()
            .map(|[one, other]| f64::from(one + other) / 4.0)
            .collect();
        let pairs = shares.len() as f64;
        let mean = shares.iter().sum::<f64>() / pairs;
        let variance = shares
            .iter()
            .map(|share| (share - mean).powi(2))
            .sum::<f64>()
            / (pairs - 1.0).max(1.0);
        let [wins, draws, losses] =
            [2, 1, 0].map(|points| self.0.iter().flatten().filter(|&&it| it == points).count());
        write!(
            out,
            "{:.1}% ± {:.1} (+{wins} ={draws} -{losses})",
            100.0 * mean,
            196.0 * (variance / pairs).sqrt()
        )
    }
}

fn play_match(
    name: &str,
    entrants: [Entrant<'_>; 2],
    openings: std::ops::Range<u64>,
) -> Result<Score> {
    let variant = Variant::bundled(name)?;
    let pair = |seed: u64| -> Result<[u32; 2]> {
        Ok([
            play_game(&variant, &entrants, Side::White, seed)?,
            play_game(&variant, &entrants, Side::Black, seed)?,
        ])
    };
    Ok(Score(
        openings.into_par_iter().map(pair).collect::<Result<_>>()?,
    ))
}

fn play_game(
    variant: &Variant,
    entrants: &[Entrant<'_>; 2],
    first_side: Side,
    seed: u64,
) -> Result<u32> {
    let mut random = Rng::with_seed(seed);
    let mut game = opening(variant, &mut random)?;
    let mut players = [
        Player::new(&entrants[0], variant)?,
        Player::new(&entrants[1], variant)?,
    ];
    for _ in 0..MAX_PLIES {
        if let Some(outcome) = game.outcome()? {
            return Ok(outcome
                .winner()
                .map_or(1, |winner| if winner == first_side { 2 } else { 0 }));
        }
        let player = &mut players[usize::from(game.position().side_to_move() != first_side)];
        game.play(&player.choose(&game, &mut random)?)?;
    }
    Ok(1)
}

/// Four random plies, in which no capture is made or offered if the game has such an opening.
fn opening(variant: &Variant, random: &mut Rng) -> Result<Game> {
    let mut game = Game::new(variant.start());
    let mut attempts_left = 1000;
    while game.moves()?.len() < 4 {
        game.play(&random.choice(game.position().moves()?).ok_or("no move")?)?;
        let replies = game.position().moves()?;
        if attempts_left > 0 && replies.iter().any(|legal| legal.captured().count() > 0) {
            attempts_left -= 1;
            game = Game::new(variant.start());
        }
    }
    Ok(game)
}
