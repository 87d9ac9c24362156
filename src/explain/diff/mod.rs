//! Finds how two variants differ, and a position where it matters.

mod compose;
mod search;
mod verdict;

use std::{cell::Cell, cmp};

use search::{NoWitness, WitnessLine, WitnessSearch};

use crate::{
    Game, Position, Progress, Route, Variant,
    diagnostics::Result,
    game::{AnyState, Move},
    movegen::with_generator,
    rules::{Block, Key, Part, Rules, RulesOfPlay, SquareNames},
};

/// A difference says how two variants differ. It displays as one sentence on what was found.
#[derive(Clone, Debug)]
pub struct Difference {
    settings: Vec<SettingDifference>,
    pub(crate) finding: Finding,
    /// The second variant was compared as its mirror image, since the boards have no square in
    /// common.
    pub(crate) is_mirrored: bool,
}

/// Describes a setting that has another value in each of two variants.
#[derive(Clone, Debug)]
pub struct SettingDifference {
    key: Key,
    name: String,
    values: [String; 2],
}

#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Witness(Box<Witness>),
    SameMoveRules,
    /// The move rules differ, but no position belongs to both.
    DifferentBoards,
    /// The search found no witness in this many positions.
    NoneFound(usize),
}

/// A witness is a position in which two variants allow different moves.
#[derive(Clone, Debug)]
pub struct Witness {
    game: Game,
    pub(crate) is_from_setup: bool,
    /// Says whether no shorter line from the setup shows a difference.
    is_shortest: bool,
    only: [Vec<Route>; 2],
    /// For a variant whose game is over there, a sentence says how.
    endings: [Option<String>; 2],
    /// Holds the position as the second variant has it, if only one has stacks or that one is
    /// mirrored.
    pub(crate) other_position: Option<Position>,
}

impl Difference {
    /// Returns the settings that differ, apart from names and settings that have no effect.
    pub fn settings(&self) -> &[SettingDifference] {
        &self.settings
    }

    /// Returns a position where it matters, if one was found.
    pub fn witness(&self) -> Option<&Witness> {
        match &self.finding {
            Finding::Witness(witness) => Some(witness),
            _ => None,
        }
    }
}

impl SettingDifference {
    /// Returns the setting's block and name, such as `capture.priority`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the value as the first variant's file would state it, and as the second's would.
    pub fn values(&self) -> [&str; 2] {
        [&self.values[0], &self.values[1]]
    }
}

impl Witness {
    /// Returns a game of the first variant that ends in the position. It starts from the setup, or
    /// from a composed position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns the moves that only the first variant allows there, and those that only the second
    /// does.
    pub fn moves_only_in(&self) -> [&[Route]; 2] {
        [&self.only[0], &self.only[1]]
    }
}

/// Compares the settings of two variants, and looks for a position where they allow different
/// moves.
///
/// If one board is the other's mirror image, the second variant is taken as a mirror shows it, and
/// a witness names its moves by the first's squares.
///
/// The search takes some seconds at most. Finding no witness does not prove that there is none.
///
/// ```
/// use draughtsman::explain::diff;
/// use draughtsman::{Progress, Variant};
///
/// let english = Variant::bundled("english")?;
/// let text = r#"variant "Relaxed"; extends english; capture { obligation optional }"#;
/// let relaxed = Variant::from_text(text)?;
/// let difference = diff(&english, &relaxed, &Progress::new())?;
/// assert_eq!(difference.settings()[0].values(), ["mandatory", "optional"]);
/// assert_eq!(difference.witness().unwrap().game().routes()?.len(), 2);
/// # Ok::<(), draughtsman::Error>(())
/// ```
pub fn diff(first: &Variant, second: &Variant, progress: &Progress) -> Result<Difference> {
    let is_mirrored = first
        .rules_of_play()
        .board
        .is_mirror_image_of(&second.rules_of_play().board);
    let finding = if is_mirrored {
        let image = second.altered(|rules| rules.play = rules.play.mirrored());
        let mut finding = compare_moves([first, &image], progress)?;
        if let Finding::Witness(witness) = &mut finding {
            let seen = witness.other_position.as_ref();
            let seen = seen.unwrap_or(witness.game.position());
            witness.other_position = Some(seen.in_mirror(second));
        }
        finding
    } else {
        compare_moves([first, second], progress)?
    };
    Ok(Difference {
        settings: settings_that_differ([first, second]),
        finding,
        is_mirrored,
    })
}

pub(crate) fn settings_that_differ(variants: [&Variant; 2]) -> Vec<SettingDifference> {
    let rules = variants.map(|variant| Rules {
        play: RulesOfPlay {
            pieces: variant.rules_of_play().canonical().pieces,
            ..variant.rules_of_play().without_idle_settings()
        },
        ..variant.rules().clone()
    });
    // A piece's setting is compared side by side if either variant tells the sides apart.
    let is_compared = |key: &Key| {
        let both = key.for_side(None).and_then(Key::for_each_side);
        let is_by_side = both.is_some_and(|sides| {
            rules
                .iter()
                .any(|rules| sides.iter().any(|own| !own.is_default_in(rules)))
        });
        key.part() != Part::Labels && is_by_side == key.block().is_for_one_side()
    };
    let keys = Key::all().filter(is_compared);
    let compare = |key: Key| {
        let values = rules.each_ref().map(|rules| key.value_in(rules));
        (values[0] != values[1]).then(|| SettingDifference {
            key,
            name: key.to_string(),
            values,
        })
    };
    keys.filter_map(compare).collect()
}

fn compare_moves(variants: [&Variant; 2], progress: &Progress) -> Result<Finding> {
    let ends_at_king = variants.map(|variant| variant.rules_of_play().goal.ends_at_first_king());
    let shares_positions = variants[0].layout().agrees_with(variants[1].layout());
    let bears_on_moves = |setting: &SettingDifference| match setting.key.block() {
        Block::Piece(_) | Block::Capture | Block::Promotion => true,
        _ => matches!(setting.key, Key::Board | Key::Holes) && shares_positions,
    };
    let settings = settings_that_differ(variants);
    if ends_at_king[0] == ends_at_king[1] && !settings.iter().any(bears_on_moves) {
        Ok(Finding::SameMoveRules)
    } else if shares_positions {
        find_witness(variants, progress)
    } else {
        Ok(Finding::DifferentBoards)
    }
}

fn find_witness(variants: [&Variant; 2], progress: &Progress) -> Result<Finding> {
    // Moves are shown side by side, so they must name squares alike.
    let names = variants.map(|variant| (variant.notation().squares, variant.numbering().squares()));
    let [first, second] = variants.map(|variant| {
        if names[0] == names[1] {
            variant.clone()
        } else {
            variant.altered(|rules| rules.notation.squares = SquareNames::Algebraic)
        }
    });
    let start = Some(first.start().state).filter(|&start| start == second.start().state);
    let mut pair = [&first, &second];
    if second.rules_of_play().has_stacks() && !first.rules_of_play().has_stacks() {
        pair.reverse();
    }
    let richer = cmp::max_by_key(&first, &second, |it| {
        (it.rules_of_play().has_stacks(), it.layout().bits_used())
    });
    let games_over = |states: [AnyState; 2]| {
        let is_over = |it: &usize| {
            Game::new(Position::new(pair[*it], states[*it]))
                .outcome()
                .is_some()
        };
        (0..2).filter(is_over).count()
    };
    let search = |will_do: &dyn Fn([AnyState; 2]) -> bool| {
        with_generator!(richer.generator(), generator => {
            let [one, other] = pair.map(|it| generator.of_same_width(it.rules_of_play(), it.layout()));
            WitnessSearch::new([&one, &other], richer.layout(), will_do, progress).run(start)
        })
    };
    // A position where one game is over shows least, so it is the last resort.
    let has_passed_over = Cell::new(false);
    let mut found = search(&|states| {
        let over = games_over(states);
        has_passed_over.set(has_passed_over.get() || over == 1);
        over == 0
    });
    if has_passed_over.get() {
        found = match found {
            Ok(line) => Ok(WitnessLine {
                is_shortest: false,
                ..line
            }),
            Err(_) => search(&|states| games_over(states) < 2),
        };
    }
    progress.unless_cancelled()?;
    let line = match found {
        Ok(line) => line,
        Err(NoWitness::After(positions)) => return Ok(Finding::NoneFound(positions)),
        Err(NoWitness::Jumps(failure)) => return Err(first.too_many_jumps(failure)),
    };
    let witness = Witness::at_end_of(&line, [&first, &second], start == Some(line.start))?;
    Ok(Finding::Witness(Box::new(witness)))
}

impl Witness {
    fn at_end_of(line: &WitnessLine, variants: [&Variant; 2], is_from_setup: bool) -> Result<Self> {
        let [first, second] = variants;
        let [game, other] = variants.map(|variant| {
            let mut game = Game::new(Position::new(variant, line.start));
            for &mv in &line.moves {
                let has_stacks = variant.rules_of_play().has_stacks();
                game.push(Move::new(
                    variant,
                    if has_stacks {
                        mv
                    } else {
                        mv.without_prisoners()
                    },
                ));
            }
            game
        });
        let compared =
            |mv: Move| match first.rules_of_play().prisoners == second.rules_of_play().prisoners {
                true => mv.raw(),
                false => mv.raw().without_prisoners(),
            };
        let only = |own: &Game, other: &Game| -> Result<Vec<Route>> {
            let mut others = Vec::from_iter(other.position().moves()?.into_iter().map(compared));
            others.sort_unstable();
            // Captures that differ can have the same start and end.
            let moves = own.position().routes()?.into_iter();
            Ok(moves
                .filter(|legal| others.binary_search(&compared(*legal.as_move())).is_err())
                .map(Route::spelled_out)
                .collect())
        };
        let only = [only(&game, &other)?, only(&other, &game)?];
        let is_elsewhere = other.position().fen() != game.position().fen();
        Ok(Self {
            other_position: is_elsewhere.then(|| other.position().clone()),
            endings: [&game, &other]
                .map(|it| Some(it.outcome()?.describe(it.variant().rules_of_play()))),
            game,
            is_from_setup,
            is_shortest: line.is_shortest,
            only,
        })
    }
}
