//! Finds the idle settings of a variant: those that no game has shown to matter.
//!
//! A setting of moves has decided one if a game meets a position that would have other moves, or
//! another winner, without it. A setting of results has to end a game.

use crate::{
    Game, Outcome, Position, Progress, Variant,
    diagnostics::Result,
    rules::{Block, Choice, Key, Part, RulesOfPlay},
};

/// Limits the jumps in one position. Rules that need more clearly differ from those that were
/// played.
const MAX_JUMPS: u32 = 1 << 16;

/// An idle setting is one that decided nothing in any game.
#[derive(Debug)]
pub struct IdleSetting {
    name: String,
    key: Key,
    /// Holds its value, or the one criterion or line of it that was idle.
    pub value: String,
    /// Says whether it comes from a parent.
    pub is_inherited: bool,
    test: Test,
}

/// A test is how a game can show that a setting matters.
#[derive(Debug)]
enum Test {
    /// Compares each position's moves with those under these rules, which lack the setting.
    Moves(Variant),
    /// Looks for a game that the setting's line of this index has ended.
    Result(usize),
}

impl IdleSetting {
    /// Lists the settings of `variant` that could show in a game, its own before its parent's.
    pub(super) fn before_any_game(variant: &Variant, parent: Option<&Variant>) -> Vec<Self> {
        let kinds = &variant.rules_of_play().kinds;
        let keys = Key::all_of(kinds)
            .filter(|key| key.part() == Part::Play && key.applies_in(variant.rules()));
        let mut all = Vec::new();
        for key in keys {
            let is_inherited = variant.resolved().own_setting(&[key]).is_none();
            let has_other_value = |it: &&Variant| {
                it.rules_of_play().kinds.has(key.pieces().kind)
                    && key.value_in(it.rules()) != key.value_in(variant.rules())
            };
            let changed_from = parent.filter(has_other_value);
            let idle = |(value, test)| Self {
                name: key.path(kinds),
                key,
                value,
                is_inherited,
                test,
            };
            all.extend(tests(variant, key, changed_from).into_iter().map(idle));
        }
        all.sort_by_cached_key(|setting| setting.is_inherited);
        all
    }

    /// Gives its name, such as `capture.priority`.
    pub fn name(&self) -> String {
        self.name.clone()
    }

    pub(super) fn is_of_results(&self) -> bool {
        matches!(self.test, Test::Result(_))
    }

    /// Removes the settings that have decided something in `game`.
    pub(super) fn strike_off(idle: &mut Vec<Self>, game: &Game, progress: &Progress) -> Result<()> {
        for index in (0..idle.len()).rev() {
            if idle[index].has_decided(game, progress)? {
                idle.remove(index);
            }
        }
        Ok(())
    }

    fn has_decided(&self, game: &Game, progress: &Progress) -> Result<bool> {
        let without = match &self.test {
            Test::Moves(without) => without,
            Test::Result(line) => {
                let setting = game.outcome().and_then(Outcome::setting);
                return Ok(setting == Some((self.key, *line)));
            }
        };
        // It is played again from the start, since a streak is part of a position.
        let mut other = Position::new(without, game.start().state);
        for plies in 0..=game.moves().len() {
            progress.unless_cancelled()?;
            let own = game.position_after(plies);
            let [own_moves, other_moves] = [&own, &other].map(|position| {
                let mut moves = position.moves().ok()?;
                moves.sort_unstable();
                Some(moves)
            });
            if own_moves != other_moves || own.result() != other.result() {
                return Ok(true);
            }
            if let Some(mv) = game.moves().get(plies) {
                other = other.after(mv);
                // A demotion or a crowning to another kind shows only after its move.
                if other.pieces().ne(game.position_after(plies + 1).pieces()) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Makes the tests of one setting. One that `parent` has otherwise is tried against that, and any
/// other against its default.
fn tests(variant: &Variant, key: Key, parent: Option<&Variant>) -> Vec<(String, Test)> {
    let (play, value) = (variant.rules_of_play(), key.value_in(variant.rules()));
    let is_stated = key.is_needed_in(variant.rules());
    let without = |change: &dyn Fn(&mut RulesOfPlay)| variant.altered_within(MAX_JUMPS, change);
    if matches!(key, Key::Win | Key::Reach) || key.block() == Block::Draw {
        let lines = value.lines().filter(|_| is_stated).enumerate();
        return lines
            .map(|(line, text)| (text.to_owned(), Test::Result(line)))
            .collect();
    }
    if key == Key::Priority && !play.priority.is_empty() {
        let criteria = play.priority.iter().enumerate();
        let test = |index| Test::Moves(without(&|play| _ = play.priority.remove(index)));
        return criteria
            .map(|(index, it)| (it.word().to_owned(), test(index)))
            .collect();
    }
    let default = RulesOfPlay::default();
    let other =
        without(&|play| take_setting(play, key, parent.map_or(&default, Variant::rules_of_play)));
    if key.value_in(other.rules()) == value {
        return Vec::new();
    }
    vec![(value, Test::Moves(other))]
}

/// Copies one setting from other rules. The board, its setup, the men in hand and stacks make other positions,
/// so they are left as they are.
fn take_setting(play: &mut RulesOfPlay, key: Key, from: &RulesOfPlay) {
    let (own, other) = (
        play.pieces.block_mut(key.pieces()),
        from.pieces.block(key.pieces()),
    );
    match key {
        Key::Move(_) => own.moves = other.moves,
        Key::Capture(_) => own.captures = other.captures,
        Key::Landing(_) => own.landing = other.landing,
        Key::Targets(_) => own.targets = other.targets,
        Key::Value(_) => own.value = other.value,
        Key::Hops(_) => own.hops = other.hops,
        Key::Takes(_) => own.takes = other.takes,
        Key::Range(_) => own.range = other.range,
        Key::Becomes(_) => (own.becomes, own.zone) = (other.becomes, other.zone.clone()),
        Key::Taken(_) => own.taken = other.taken,
        Key::Bonus => play.bonus = from.bonus,
        Key::Moving => play.hand.moving = from.hand.moving,
        Key::HandZone => play.hand.zone.clone_from(&from.hand.zone),
        Key::Reply => play.reply = from.reply,
        Key::Blocked => play.blocked = from.blocked,
        Key::Goal => play.goal = from.goal,
        Key::Streak => play.streak = from.streak,
        Key::Obligation => play.obligation = from.obligation,
        Key::Continuation => play.continuation = from.continuation,
        Key::Removal => play.removal = from.removal,
        Key::Reversal => play.reversal = from.reversal,
        Key::Turning => play.turning = from.turning,
        Key::Revisiting => play.revisiting = from.revisiting,
        Key::Priority => play.priority.clone_from(&from.priority),
        Key::Zone => play.zone.clone_from(&from.zone),
        Key::Timing => play.timing = from.timing,
        _ => {}
    }
}
