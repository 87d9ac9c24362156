//! Holds the search to plain minimax, which has no window, no table and no order of moves.
//!
//! From depth 3 the search reduces late moves, and its score is then an estimate of minimax's.

use draughtsman::{
    Game, Move, Position, Variant,
    engine::{Engine, Limits, Options},
};

const WIN: i32 = 30_000;

struct Minimax {
    evaluator: Engine,
    must_capture: bool,
    /// From the root to the position before the one that is being scored.
    line: Vec<Position>,
}

impl Minimax {
    fn score_of_move(&mut self, position: &Position, mv: &Move, depth: i32) -> i32 {
        self.line.push(position.clone());
        let score = -self.score(&position.play(mv).unwrap(), depth);
        self.line.pop();
        score
    }

    fn score(&mut self, position: &Position, depth: i32) -> i32 {
        if self.line.contains(position) {
            return 0;
        }
        let outcome = Game::new(position.clone()).outcome();
        if let Some(winner) = outcome.and_then(|it| it.winner()) {
            let win = WIN - self.line.len() as i32;
            return if winner == position.side_to_move() {
                win
            } else {
                -win
            };
        }
        let mut moves = position.moves().unwrap();
        let mut best = -WIN;
        if depth <= 0 {
            let is_threatened = is_threatened(position);
            let can_capture = moves.iter().any(Move::is_capture);
            let evaluation = self.evaluator.evaluate(position).unwrap().hundredths();
            if !(can_capture || (is_threatened && depth == 0)) {
                return evaluation;
            }
            if can_capture && !self.must_capture {
                best = evaluation;
                moves.retain(Move::is_capture);
            }
        }
        let next_depth = if moves.len() == 1 && depth >= 0 {
            depth
        } else {
            depth - 1
        };
        moves
            .iter()
            .map(|mv| self.score_of_move(position, mv, next_depth))
            .fold(best, i32::max)
    }
}

fn is_threatened(position: &Position) -> bool {
    let turned = position
        .to_builder()
        .side_to_move(position.side_to_move().opponent());
    turned
        .build()
        .unwrap()
        .moves()
        .unwrap()
        .iter()
        .any(Move::is_capture)
}

/// Every third position of some random games.
fn positions(variant: &Variant) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut positions = Vec::new();
    for _ in 0..4 {
        let mut game = Game::new(variant.start());
        while game.outcome().is_none() && game.moves().len() < 120 {
            positions.push(game.position().clone());
            game.play(&random.choice(game.position().moves().unwrap()).unwrap())
                .unwrap();
        }
    }
    positions.into_iter().step_by(3).collect()
}

#[test]
fn shallow_searches_score_as_minimax_does() {
    let parents = [
        "english",
        "russian",
        "italian",
        "international",
        "poddavki",
        "breakthrough",
        "lasca",
        "ghanaian",
        "english; board 6 x 6 checkered; setup rows 1-2; capture { obligation optional }",
    ];
    for parent in parents {
        let text = format!("variant \"Tried\"; extends {parent}; draw {{ ending none }}");
        let variant = Variant::from_text(&text).unwrap();
        let mut minimax = Minimax {
            evaluator: Engine::new(&variant, Options::default().with_memory(0)),
            must_capture: !parent.contains("optional"),
            line: Vec::new(),
        };
        for position in positions(&variant) {
            for depth in 1..=2 {
                let options = Options::default()
                    .with_memory(1 << 14)
                    .with_endgame_tables(false);
                let mut engine = Engine::new(&variant, options);
                let found = engine
                    .search(&Game::new(position.clone()), Limits::depth(depth))
                    .unwrap();
                let mut score_of =
                    |mv: &Move| minimax.score_of_move(&position, mv, depth as i32 - 1);
                let best = position
                    .moves()
                    .unwrap()
                    .iter()
                    .map(&mut score_of)
                    .max()
                    .unwrap();
                let scores = [found.score().hundredths(), score_of(&found.best_move())];
                assert_eq!(scores, [best; 2], "{parent}, depth {depth}, {position:?}");
            }
        }
    }
}
