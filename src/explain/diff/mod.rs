//! How two variants differ, and a position where it matters.

mod compose;
mod hunt;

use hunt::{Hunt, Miss};

use crate::{
    Game, Move, Position, Variant,
    movegen::{Generator, with_generator},
    rules::{Block, Key, Part, Rules, SquareNames},
    text::{Result, and_list, grouped},
};

pub(crate) struct Difference {
    /// Each with its two values.
    pub settings: Vec<(Key, [String; 2])>,
    pub finding: Finding,
}

pub(crate) enum Finding {
    Witness(Box<Witness>),
    SameMoveRules,
    /// The move rules differ, but no position belongs to both.
    DifferentBoards,
    /// After this many positions.
    NoneFound(usize),
}

pub(crate) struct Witness {
    /// In the first variant. It starts from the setup, or from a composed position.
    pub game: Game,
    pub is_from_setup: bool,
    /// Whether no shorter line from the setup shows a difference.
    pub is_shortest: bool,
    /// The moves that only the first allows, and only the second.
    pub only: [Vec<Move>; 2],
}

pub(crate) fn diff(variants: [&Variant; 2]) -> Result<Difference> {
    let rules =
        variants.map(|variant| Rules { play: variant.play().without_idle_settings(), ..variant.rules().clone() });
    let keys = Key::all().filter(|key| key.part() != Part::Labels);
    let settings: Vec<_> =
        keys.map(|key| (key, rules.each_ref().map(|rules| key.value_in(rules)))).filter(|(_, [a, b])| a != b).collect();
    let ends_at_king = rules.each_ref().map(|rules| rules.play.goal.ends_at_first_king());
    let bears_on_moves = |key: &Key| matches!(key.block(), Block::Piece(_) | Block::Capture | Block::Promotion);
    let finding = if ends_at_king[0] == ends_at_king[1] && !settings.iter().any(|(key, _)| bears_on_moves(key)) {
        Finding::SameMoveRules
    } else if rules[0].play.board != rules[1].play.board {
        Finding::DifferentBoards
    } else {
        find_witness(variants)?
    };
    Ok(Difference { settings, finding })
}

fn find_witness(variants: [&Variant; 2]) -> Result<Finding> {
    // Moves are shown side by side, so they must name squares alike.
    let names = variants.map(|variant| (variant.notation().squares, variant.notation().origin));
    let [first, second] = variants.map(|variant| {
        if names[0] == names[1] {
            variant.clone()
        } else {
            variant.altered(|rules| rules.notation.squares = SquareNames::Algebraic)
        }
    });
    let start = Some(first.start().state).filter(|&start| start == second.start().state);
    let found = with_generator!(first.generator(), generator => {
        Hunt::new([generator, &Generator::new(second.play(), first.layout())], first.layout()).run(start)
    });
    let trail = match found {
        Ok(trail) => trail,
        Err(Miss::After(positions)) => return Ok(Finding::NoneFound(positions)),
        Err(Miss::Jumps(failure)) => return Err(first.too_many_jumps(failure)),
    };
    let [game, other] = [&first, &second].map(|variant| {
        let mut game = Game::new(Position::new(variant, trail.start));
        trail.plies.iter().for_each(|&ply| game.push(ply));
        game
    });
    let only = |own: &Game, other: &Game| -> Result<Vec<Move>> {
        let mut others = other.position().plies()?;
        others.sort_unstable();
        // Captures that differ can have the same start and end.
        let moves = own.position().moves()?.into_iter();
        Ok(moves.filter(|legal| others.binary_search(legal.ply()).is_err()).map(Move::spelled_out).collect())
    };
    let only = [only(&game, &other)?, only(&other, &game)?];
    Ok(Finding::Witness(Box::new(Witness {
        game,
        is_from_setup: Some(trail.start) == start,
        is_shortest: trail.is_shortest,
        only,
    })))
}

impl Difference {
    /// One sentence on what was found.
    pub fn verdict(&self) -> String {
        match &self.finding {
            Finding::Witness(witness) if !witness.is_from_setup => {
                "They allow different moves in this composed position.".to_owned()
            }
            Finding::Witness(witness) if witness.game.plies().is_empty() => {
                "They allow different moves from the start.".to_owned()
            }
            Finding::Witness(witness) if witness.is_shortest => {
                "They allow different moves after this line, and after no shorter one.".to_owned()
            }
            Finding::Witness(_) => "They allow different moves after this line.".to_owned(),
            Finding::SameMoveRules if self.settings.is_empty() => {
                "They have the same move rules, and differ in nothing but name.".to_owned()
            }
            Finding::SameMoveRules => {
                let mut topics: Vec<&str> = self.settings.iter().map(|(key, _)| topic(*key)).collect();
                topics.dedup();
                format!("They have the same move rules, and differ only in {}.", and_list(topics))
            }
            Finding::DifferentBoards => {
                "Their move rules differ, but so do their boards: no position belongs to both.".to_owned()
            }
            Finding::NoneFound(positions) => {
                format!("Their settings differ, but no difference found in {} positions.", grouped(positions))
            }
        }
    }
}

fn topic(key: Key) -> &'static str {
    match key.block() {
        _ if key == Key::First => "first player",
        Block::Top => key.name(),
        Block::Draw => "draws",
        block => block.name(),
    }
}
