//! Plain searches: of a whole game, which the rules must end soon, and of all the positions of an ending.

use std::collections::HashMap;

use draughtsman::{Game, Position, Side, endgame::Value};
use indexmap::IndexSet;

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

/// Finds the value of every position that `starts` lead to, a ply at a time, with no draw rule that counts.
pub fn values_by_plies(starts: Vec<Position>) -> HashMap<Position, Value> {
    let mut positions: IndexSet<Position> = starts.into_iter().collect();
    let (mut children, mut ends) = (Vec::new(), Vec::new());
    while let Some(position) = positions.get_index(children.len()).cloned() {
        let end = Game::new(position.clone())
            .outcome()
            .map(|end| match end.winner() {
                Some(side) if side == position.side_to_move() => Value::Win(0),
                Some(_) => Value::Loss(0),
                None => Value::Draw,
            });
        let moves = if end.is_some() {
            Vec::new()
        } else {
            position.moves().unwrap()
        };
        let child = |mv| positions.insert_full(position.play(mv).unwrap()).0;
        children.push(Vec::from_iter(moves.iter().map(child)));
        ends.push(end);
    }
    let mut values = ends;
    for plies in 1.. {
        let value = |(known, next): (&Option<Value>, &Vec<usize>)| {
            let mut next = next.iter().map(|&it| values[it]);
            known.or_else(
                || match next.clone().any(|it| matches!(it, Some(Value::Loss(_)))) {
                    true => Some(Value::Win(plies)),
                    false => next
                        .all(|it| matches!(it, Some(Value::Win(_))))
                        .then_some(Value::Loss(plies)),
                },
            )
        };
        let later = Vec::from_iter(values.iter().zip(&children).map(value));
        if later == values {
            break;
        }
        values = later;
    }
    let values = values.into_iter().map(|it| it.unwrap_or(Value::Draw));
    positions.into_iter().zip(values).collect()
}
