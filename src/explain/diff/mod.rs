//! Finds how two variants differ, and a position where it matters.

mod compose;
mod compose_ends;
mod search;
mod verdict;

use std::{cell::Cell, cmp};

use compose::Composer;
use search::{NoWitness, Question, WitnessLine, WitnessSearch};

use crate::{
    Game, Position, Progress, Route, Variant,
    diagnostics::Result,
    game::{AnyState, Move},
    movegen::{AnyGenerator, MAX_JUMPS, with_generator},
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
    pub(crate) key: Key,
    name: String,
    values: [String; 2],
}

#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Witness(Box<Witness>),
    SameMoveRules,
    /// The move rules differ, but no position belongs to both.
    DifferentBoards,
    /// The move rules differ, and no generator has both the stacks of one and the kinds of the other.
    DifferentPieces,
    /// The search found no witness in this many positions.
    NoneFound(usize),
}

/// A witness is a position in which two variants allow different moves, or moves with different effects. If their moves are the same
/// everywhere, it is one in which their results differ.
#[derive(Clone, Debug)]
pub struct Witness {
    game: Game,
    pub(crate) is_from_setup: bool,
    question: Question,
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
    /// Says whether the variants allow the same moves there, and differ in the result.
    pub fn is_of_results(&self) -> bool {
        self.question == Question::Results
    }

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
/// moves. If they differ only in how a game is won, it looks for one where the results differ.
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
    let second = &with_kinds_as_in(first, second);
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

/// Gives `variant` with its named kinds in the places that they have in `model`.
fn with_kinds_as_in(model: &Variant, variant: &Variant) -> Variant {
    let kinds = &model.rules_of_play().kinds;
    if *kinds == variant.rules_of_play().kinds {
        return variant.clone();
    }
    variant.altered(|rules| rules.play = rules.play.with_kinds_as_in(kinds))
}

pub(crate) fn settings_that_differ([first, second]: [&Variant; 2]) -> Vec<SettingDifference> {
    let variants = [first, &with_kinds_as_in(first, second)];
    // The same lines may be written in many ways.
    let [one, other] = variants.map(|it| it.rules_of_play().drawing.canonical());
    let drawing_of = |own: &Variant| {
        if one == other {
            one.clone()
        } else {
            own.rules_of_play().drawing.clone()
        }
    };
    let rules = variants.map(|variant| Rules {
        play: RulesOfPlay {
            pieces: variant.rules_of_play().canonical().pieces,
            drawing: drawing_of(variant),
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
    let keys = Key::all_of(&rules[1].play.kinds).filter(is_compared);
    let compare = |key: Key| {
        let values = rules.each_ref().map(|rules| key.value_in(rules));
        (values[0] != values[1]).then(|| SettingDifference {
            key,
            name: key.path(&rules[1].play.kinds),
            values,
        })
    };
    keys.filter_map(compare).collect()
}

fn compare_moves(variants: [&Variant; 2], progress: &Progress) -> Result<Finding> {
    let rules = variants.map(Variant::rules_of_play);
    let laid_out = [0, 1].map(|it| variants[it].laid_out_beside(variants[1 - it]));
    let has_stacks = rules.iter().any(|it| it.has_stacks());
    let is_too_wide = has_stacks
        && rules.iter().any(|it| it.board.is_drawn())
        && laid_out.iter().any(|it| it.layout().bits_used() > 64);
    let shares_positions = variants[0].layout().agrees_with(variants[1].layout()) && !is_too_wide;
    let bears_on_moves = |setting: &SettingDifference| match (setting.key.block(), setting.key) {
        (_, Key::Letter(_)) => false,
        (Block::Piece(_) | Block::Capture | Block::Promotion, _) => true,
        (_, Key::Moving | Key::HandZone) => rules.iter().all(|it| it.has_hand()),
        (_, Key::Board | Key::Holes | Key::Lines) => shares_positions,
        (_, Key::Goal) => rules[0].goal.ends_at_first_king() != rules[1].goal.ends_at_first_king(),
        _ => false,
    };
    if has_stacks && rules.iter().any(|it| it.has_kinds_or_removals()) {
        return Ok(Finding::DifferentPieces);
    }
    let settings = settings_that_differ(variants);
    let search = |question| find_witness(variants, laid_out.each_ref(), question, progress);
    let finding = match settings.iter().any(bears_on_moves) {
        false => Finding::SameMoveRules,
        true if shares_positions => search(Question::Moves)?,
        true => Finding::DifferentBoards,
    };
    // A setup bears on results through `home`, and the first player through `reply`.
    let [one, other] = rules.map(RulesOfPlay::canonical);
    let wins_differ = (
        one.goal,
        &one.wins,
        &one.reaches,
        one.replier(),
        one.blocked,
    ) != (
        other.goal,
        &other.wins,
        &other.reaches,
        other.replier(),
        other.blocked,
    );
    if wins_differ
        && shares_positions
        && matches!(finding, Finding::SameMoveRules | Finding::NoneFound(_))
        && let found @ Finding::Witness(_) = search(Question::Results)?
    {
        return Ok(found);
    }
    Ok(finding)
}

/// Looks for a witness. The search needs `laid_out`, which are the `variants` with one layout.
fn find_witness(
    variants: [&Variant; 2],
    laid_out: [&Variant; 2],
    question: Question,
    progress: &Progress,
) -> Result<Finding> {
    // Moves are shown side by side, so they must name squares alike.
    let names = variants.map(|variant| (variant.notation().squares, variant.numbering().squares()));
    let named = variants.map(|variant| {
        if names[0] == names[1] {
            variant.clone()
        } else {
            variant.altered(|rules| rules.notation.squares = SquareNames::Algebraic)
        }
    });
    let [first, second] = laid_out;
    let start = Some(first.start().state).filter(|&start| start == second.start().state);
    let mut pair = laid_out;
    if second.rules_of_play().has_stacks() && !first.rules_of_play().has_stacks() {
        pair.reverse();
    }
    let richer = cmp::max_by_key(first, second, |it| {
        let rules = it.rules_of_play();
        (
            rules.has_stacks() || rules.has_kinds_or_removals(),
            it.layout().bits_used(),
        )
    });
    let bits = first.layout().bits_used().max(second.layout().bits_used());
    let for_both =
        AnyGenerator::with_room(richer.rules_of_play(), richer.layout(), bits, MAX_JUMPS);
    let games_over = |states: [AnyState; 2]| {
        let is_over = |it: &usize| {
            Game::new(Position::new(pair[*it], states[*it]))
                .outcome()
                .is_some()
        };
        (0..2).filter(is_over).count()
    };
    let search = |will_do: &dyn Fn([AnyState; 2]) -> bool| {
        with_generator!(&for_both, generator => {
            let [one, other] = pair.map(|it| generator.of_same_width(it.rules_of_play(), it.layout()));
            let composer = Composer::new([&one, &other], pair.map(Variant::rules_of_play), richer.layout());
            WitnessSearch::new([&one, &other], &composer, question, will_do, progress).run(start)
        })
    };
    // A position where one game is over shows least, so it is the last resort.
    let has_passed_over = Cell::new(false);
    let mut found = search(&|states| {
        let over = if question == Question::Moves {
            games_over(states)
        } else {
            0
        };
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
    let witness = Witness::at_end_of(&line, laid_out, question, start == Some(line.start))?
        .in_terms_of(named.each_ref())?;
    Ok(Finding::Witness(Box::new(witness)))
}

impl Witness {
    fn at_end_of(
        line: &WitnessLine,
        variants: [&Variant; 2],
        question: Question,
        is_from_setup: bool,
    ) -> Result<Self> {
        let [first, second] = variants;
        let [game, other] = variants.map(|variant| {
            let mut game = Game::new(Position::new(variant, line.start));
            for &mv in &line.moves {
                let rules = variant.rules_of_play();
                let has_effects = rules.has_stacks() || rules.has_removals();
                game.push(Move::new(
                    variant,
                    if has_effects {
                        mv
                    } else {
                        mv.without_effects()
                    },
                ));
            }
            game
        });
        // A demotion, or a crowning to another kind, shows only in the position after the move.
        let compared = |game: &Game, mv: Move| {
            let after = game.position().state_after(&mv);
            match first.rules_of_play().prisoners == second.rules_of_play().prisoners {
                true => (
                    mv.raw(),
                    Some((after.kings, after.own, after.storage.kinds)),
                ),
                false => (mv.raw().without_effects(), None),
            }
        };
        let only = |own: &Game, other: &Game| -> Result<Vec<Route>> {
            let mut others = Vec::from_iter(
                other
                    .position()
                    .moves()?
                    .into_iter()
                    .map(|mv| compared(other, mv)),
            );
            others.sort_unstable();
            // Captures that differ can have the same start and end.
            let moves = own.position().routes()?.into_iter();
            Ok(moves
                .filter(|legal| {
                    others
                        .binary_search(&compared(own, *legal.as_move()))
                        .is_err()
                })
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
            question,
            is_shortest: line.is_shortest,
            only,
        })
    }

    /// Gives the same witness for `variants`, which differ from its own only in layout and notation.
    fn in_terms_of(self, variants: [&Variant; 2]) -> Result<Self> {
        let mut game = Game::new(self.game.start().in_terms_of(variants[0]));
        for route in self.game.routes()? {
            game.push(*route.in_terms_of(variants[0])?.as_move());
        }
        let only = |index: usize| -> Result<Vec<Route>> {
            let routes = self.only[index].iter();
            routes
                .map(|it| Ok(it.in_terms_of(variants[index])?.spelled_out()))
                .collect()
        };
        Ok(Self {
            only: [only(0)?, only(1)?],
            other_position: self.other_position.map(|it| it.in_terms_of(variants[1])),
            game,
            ..self
        })
    }
}
