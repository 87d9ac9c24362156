//! A plain search of a whole game, which the rules must end soon.

use draughtsman::{Game, Side};

/// Whether `side` can force a win in at most `plies`.
pub fn can_win_within(game: &mut Game, side: Side, plies: u32) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(side);
    }
    let Some(plies) = plies.checked_sub(1) else {
        return false;
    };
    let is_to_move = game.position().side_to_move() == side;
    let mut wins = game.position().moves().unwrap().into_iter().map(|legal| {
        game.play(&legal).unwrap();
        let wins = can_win_within(game, side, plies);
        game.undo();
        wins
    });
    if is_to_move {
        wins.any(|it| it)
    } else {
        wins.all(|it| it)
    }
}

/// Gives 1 if the side to move wins, 0 for a draw, and -1 if it loses.
pub fn true_result(game: &mut Game) -> i32 {
    let side = game.position().side_to_move();
    let [wins, loses] = [side, side.opponent()].map(|side| can_win_within(game, side, u32::MAX));
    i32::from(wins) - i32::from(loses)
}
