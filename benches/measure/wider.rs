//! The speed of the games beyond draughts proper, beside that of English on the general path.

use draughtsman::{Game, Variant};

use crate::{
    Result,
    general::{MAX_PLIES, million_leaves},
    product::{ROUNDS, measure},
};

/// Each variant that is measured, and the depth of its perft. The first is the yardstick.
const WORKLOADS: [(&str, &str); 40] = [
    ("english", "10"),
    ("aadu-puli", "7"),
    ("adugo", "9"),
    ("asalto", "7"),
    ("bagh-chal", "6"),
    ("cercar-la-liebre", "9"),
    ("comorian", "7"),
    ("dablot", "6"),
    ("dammspiel", "7"),
    ("damone", "8"),
    ("doov", "8"),
    ("double-back", "10"),
    ("english-huffing", "8"),
    ("fanoron-dimy", "9"),
    ("fanorona", "7"),
    ("felli", "16"),
    ("grasshopper", "5"),
    ("harzdame", "7"),
    ("hat-diviyan-keliya", "10"),
    ("jeu-militaire", "13"),
    ("kaooa", "10"),
    ("keny", "6"),
    ("kenyan", "8"),
    ("kharbaga", "10"),
    ("kharberg", "8"),
    ("kids", "14"),
    ("konane", "9"),
    ("kulaochal", "10"),
    ("lau-kata-kati", "12"),
    ("northern", "10"),
    ("peralikatuma", "7"),
    ("permainan-tabal", "10"),
    ("philosophy", "8"),
    ("pleasant", "9"),
    ("pretwa", "10"),
    ("sixteen-soldiers", "7"),
    ("stapeldammen", "9"),
    ("suicide", "10"),
    ("ugolki", "6"),
    ("yote", "6"),
];
const GAMES: u32 = 10_000;

pub fn run() -> Result {
    println!(
        "| variant | depth | million leaves/s | times English | million random moves/s | times English |"
    );
    println!("| --- | --: | --: | --: | --: | --: |");
    let mut english = None;
    for (variant, depth) in WORKLOADS {
        let plies = mean_plies(variant)?;
        let path: &[&str] = if english.is_none() {
            &["--isa", "general"]
        } else {
            &[]
        };
        let (mut leaves, mut moves) = (0.0_f64, 0.0_f64);
        for _ in 0..ROUNDS {
            leaves = leaves.max(million_leaves(variant, depth, path)?);
            moves = moves.max(plies * games_a_second(variant)? / 1e6);
        }
        let (english_leaves, english_moves) = *english.get_or_insert((leaves, moves));
        println!(
            "| {variant} | {depth} | {leaves:.0} | {:.2} | {moves:.1} | {:.2} |",
            leaves / english_leaves,
            moves / english_moves
        );
    }
    Ok(())
}

fn games_a_second(variant: &str) -> Result<f64> {
    let command = format!("match {variant} random random --games {GAMES} --opening 0 --threads 1");
    Ok(f64::from(GAMES) / measure(&Vec::from_iter(command.split(' ')))?.seconds)
}

/// Gives the mean length of a random game, which `match` does not report.
fn mean_plies(variant: &str) -> Result<f64> {
    let start = Variant::bundled(variant)?.start();
    let mut random = fastrand::Rng::with_seed(1);
    let mut plies = 0;
    for _ in 0..GAMES {
        let mut game = Game::new(start.clone());
        while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
            let moves = game.position().moves()?;
            game.play(&moves[random.usize(..moves.len())])?;
        }
        plies += game.moves().len();
    }
    Ok(plies as f64 / f64::from(GAMES))
}
