//! Whether a win that was proved with the draw rules left out also stands under them.
//!
//! It plays the win out against every defence, before the real referee, until what is left of it is
//! too short for any rule to matter.

use std::collections::HashMap;

use crate::{
    Game,
    endgame::Value,
    game::Referee,
    movegen::{Generator, Model, State},
};

/// Past either of these the win is left in doubt.
const MAX_NODES: usize = 200_000;
const MAX_PLIES: u16 = 500;

/// `value_of` gives what is proved of a position. False only says that no such win was found.
pub(super) fn win_stands<const N: usize, M: Model>(
    game: &Game,
    generator: &Generator<N, M>,
    mut value_of: impl FnMut(&State<N, M>) -> Option<Value>,
) -> bool {
    let (root, referee) = (game.position().state.resize(), game.referee());
    let Some(value) = value_of(&root) else {
        return false;
    };
    let mut trial = Trial {
        generator,
        value_of: &mut value_of,
        only_counts_matter: referee.nearly_repeated().next().is_none(),
        referee,
        known: HashMap::new(),
    };
    trial.stands(&root, value)
}

struct Trial<'a, const N: usize, M: Model> {
    generator: &'a Generator<N, M>,
    value_of: &'a mut dyn FnMut(&State<N, M>) -> Option<Value>,
    referee: Referee<N, M>,
    /// Each move shortens the win, so no position can come twice on the way.
    only_counts_matter: bool,
    known: HashMap<u64, bool>,
}

impl<const N: usize, M: Model> Trial<'_, N, M> {
    /// `state` is the referee's last position.
    fn stands(&mut self, state: &State<N, M>, value: Value) -> bool {
        let Some(plies) = value.plies() else {
            return false;
        };
        let is_short =
            self.only_counts_matter && u32::from(plies) <= self.referee.plies_surely_left();
        if plies == 0 || is_short {
            return true;
        }
        if self.referee.draw().is_some() || self.known.len() > MAX_NODES || plies > MAX_PLIES {
            return false;
        }
        let hash = self.referee.hash();
        if let Some(&stands) = self.known.get(&hash) {
            return stands;
        }
        let mut moves = Vec::new();
        if self.generator.list_moves(state, &mut moves).is_err() {
            return false;
        }
        let is_winners_turn = matches!(value, Value::Win(_));
        let goes_on = |ply| {
            let next = self.generator.play(state, &ply);
            let is_on_the_way = |after: &Value| {
                matches!(after, Value::Loss(_)) == is_winners_turn && after.plies() < Some(plies)
            };
            (self.value_of)(&next)
                .filter(is_on_the_way)
                .is_some_and(|after| {
                    self.referee.push(&ply, &next);
                    let stands = self.stands(&next, after);
                    self.referee.pop();
                    stands
                })
        };
        let stands = match is_winners_turn {
            true => moves.into_iter().any(goes_on),
            false => moves.into_iter().all(goes_on),
        };
        self.known.insert(hash, stands);
        stands
    }
}
