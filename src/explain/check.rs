//! Checks a rule file: finds its errors and warnings, and runs its tests.

use std::path::Path;

use crate::{
    Game, Outcome, Piece, Position, Reason, Route, Square, Variant,
    diagnostics::{Code, Diagnostic, Report, Result, grouped, quote},
    explain::play_line,
    game::list_of_moves,
    jobs::Progress,
    movegen::Counting,
    notation::move_words,
    perft::{MAX_DEPTH as MAX_PERFT_DEPTH, Options, Perft},
    rules::{Choice, Files, Key, Kind, Pieces, RuleFile, RuleTest, TestStep, warnings},
};

const MAX_EXPECTED_LEAVES: u64 = 100_000_000;

/// Holds what [`check`] found.
#[derive(Clone, Debug)]
pub struct Checked {
    pub(crate) variant: Option<Variant>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Checked {
    /// Returns the variant, if the file compiles. It is there even if its tests fail.
    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref()
    }

    /// Returns the errors and warnings, in reading order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

/// Finds the errors and warnings of the rule file at `path`, and runs its `test` blocks.
///
/// If `progress` is cancelled, the tests that are left are not run.
///
/// ```
/// use draughtsman::explain::check;
/// use draughtsman::{Code, Files, Progress};
///
/// let text = r#"variant "Mine"; extends english; test "the start" { expect perft 8 }"#;
/// let files = Files::in_memory().with("mine.rules", text);
/// let checked = check("mine.rules", &files, &Progress::new());
/// assert_eq!(checked.diagnostics()[0].code(), Code::TestFailed);
/// ```
pub fn check(path: impl AsRef<Path>, files: &Files, progress: &Progress) -> Checked {
    match RuleFile::open(path.as_ref(), files) {
        Ok(file) => check_file(file, files, progress),
        Err(error) => Checked {
            variant: None,
            diagnostics: vec![error],
        },
    }
}

pub(crate) fn check_file(file: RuleFile, parents: &Files, progress: &Progress) -> Checked {
    let mut report = Report::default();
    let variant = Variant::reporting(file, parents, &mut report);
    if let Some(variant) = &variant {
        warnings(variant.resolved())
            .into_iter()
            .chain(first_move_error(variant))
            .for_each(|it| report.add(it));
        for test in &variant.resolved().tests {
            run_test(variant, test, &mut report, progress);
        }
    }
    Checked {
        variant,
        diagnostics: report.finish(),
    }
}

pub(super) fn first_move_error(variant: &Variant) -> Option<Diagnostic> {
    let resolved = variant.resolved();
    let start = variant.start();
    let side = start.side_to_move();
    let [men, kings] = Kind::BOTH.map(|kind| Key::Move(Pieces::of(side, kind)));
    let span = resolved.own_setting(&[
        men,
        Key::Setup,
        Key::Board,
        Key::Holes,
        Key::Lines,
        kings,
        Key::Goal,
        Key::First,
    ]);
    if let Err(error) = start.moves() {
        let span = span.or(resolved.origins.of(Key::Variant));
        return Some(error.first().clone().at(span, "in the start position"));
    }
    let outcome = start.result()?;
    let setup = resolved.origins.of(Key::Setup);
    let warning = |message: String| Diagnostic::warning(Code::NoFirstMove, message);
    if outcome.reason() != Reason::NoMoves {
        let rule = outcome.setting().map_or(Key::Goal, |(key, _)| key);
        resolved.own_setting(&[rule, Key::Setup, Key::Board, Key::Holes])?;
        let error = warning("the game is won before it starts".to_owned())
            .at(setup, outcome.describe(variant.rules_of_play()))
            .at(resolved.origins.of(rule), "by this rule")
            .help("change the setup, or the rule");
        return Some(error.preferring(|span| span.is_in(&resolved.source)));
    }
    let error = warning(format!("{side} has no first move"));
    let span = span?;
    let rules = variant.rules_of_play();
    let has_way = |(square, piece): (Square, Piece)| {
        piece.side == side && !rules.moves_from(side, piece.kind, square).is_empty()
    };
    Some(if start.pieces().any(has_way) {
        let other = resolved.own_setting(&[Key::Board, Key::Holes, men]);
        error
            .at(setup, format!("every piece of {side}'s is blocked"))
            .at(
                other.filter(|_| resolved.own_setting(&[Key::Setup]).is_none()),
                "since this line",
            )
            .preferring(|span| span.is_in(&resolved.source))
            .help("`setup` must leave an empty square in a direction that a piece moves in")
    } else {
        error
            .at(span, "the game is over before it starts")
            .help("give the pieces a direction in which the board goes on")
    })
}

fn run_test(variant: &Variant, test: &RuleTest, report: &mut Report, progress: &Progress) {
    // After a line that could not be carried out, nothing is known until the next `position`.
    let mut game = Some(Game::new(variant.start()));
    for (step, span) in &test.steps {
        if report.is_full() || progress.is_cancelled() {
            return;
        }
        let result = match (step, &mut game) {
            (TestStep::Position(fen), _) => variant
                .position(fen)
                .map(|position| game = Some(Game::new(position)))
                .map(|()| None),
            (_, Some(game)) => run_step(game, step, progress),
            (_, None) => continue,
        };
        match result {
            Ok(None) => {}
            Err(_) if progress.is_cancelled() => return,
            Ok(Some(Mismatch { found, amended })) => {
                let fen = game
                    .as_ref()
                    .map(|game| game.position().written_fen())
                    .unwrap_or_default();
                let help = format!(
                    "the position is {fen}\nif the rules are right, write `expect {amended}`"
                );
                let message = format!("test {} fails", quote(&test.title));
                report.add(
                    Diagnostic::error(Code::TestFailed, message)
                        .at(span, found)
                        .help(help),
                );
            }
            Err(error) => {
                report.add(
                    error
                        .first()
                        .clone()
                        .first_at(span, format!("in test {}", quote(&test.title))),
                );
                game = game.filter(|_| !matches!(step, TestStep::Position(_) | TestStep::Play(_)));
            }
        }
    }
}

/// A mismatch is an expectation that does not hold.
struct Mismatch {
    found: String,
    /// These words would hold after `expect`.
    amended: String,
}

fn run_step(game: &mut Game, step: &TestStep, progress: &Progress) -> Result<Option<Mismatch>> {
    Ok(match step {
        TestStep::Position(_) => None,
        TestStep::Play(line) => play_line(game, line).map(|()| None)?,
        TestStep::ExpectMoves(line) => unexpected_moves(game.position(), line)?,
        TestStep::ExpectPerft(counts) => {
            unexpected_counts(game.position(), Counting::Moves, counts, progress)?
        }
        TestStep::ExpectRoutes(counts) => {
            unexpected_counts(game.position(), Counting::Routes, counts, progress)?
        }
        TestStep::ExpectResult(expected) => {
            let found = Outcome::verdict(game.outcome());
            (found != *expected).then(|| Mismatch {
                found: format!("found {}", found.word()),
                amended: format!("result {}", found.word()),
            })
        }
    })
}

fn unexpected_moves(position: &Position, line: &str) -> Result<Option<Mismatch>> {
    let legal = position.routes()?;
    let mut expected = Vec::new();
    let mut errors = Vec::new();
    for word in move_words(line) {
        match position.parse_move(word) {
            Ok(mv) => expected.push(mv),
            Err(error) => {
                errors.push(error.first().message().to_owned());
                break;
            }
        }
    }
    let unlisted: Vec<Route> = legal
        .iter()
        .filter(|it| !expected.contains(it.as_move()))
        .cloned()
        .collect();
    if errors.is_empty() && !unlisted.is_empty() {
        errors.push(format!("also legal: {}", list_of_moves(&unlisted)));
    }
    let all = if legal.is_empty() {
        String::new()
    } else {
        list_of_moves(&legal)
    };
    Ok(errors.pop().map(|found| Mismatch {
        found,
        amended: format!("moves \"{all}\""),
    }))
}

fn unexpected_counts(
    position: &Position,
    counting: Counting,
    expected: &[u64],
    progress: &Progress,
) -> Result<Option<Mismatch>> {
    if expected.len() > MAX_PERFT_DEPTH as usize
        || expected.iter().any(|&leaves| leaves > MAX_EXPECTED_LEAVES)
    {
        let limits = format!(
            "{} leaves or depth {MAX_PERFT_DEPTH}",
            grouped(MAX_EXPECTED_LEAVES)
        );
        let error = Diagnostic::error(
            Code::TestTooLarge,
            format!("this `expect` passes the limit of {limits}"),
        );
        return Err(error.help("drop the last counts").into());
    }
    let counter = Perft::new(
        &position.variant,
        Options {
            counting,
            ..Options::default()
        },
    );
    let mut found = Vec::new();
    // Stopping at the first wrong count keeps the work near the limit: every count before it was
    // within it.
    for (depth, &wanted) in (1..).zip(expected) {
        let leaves = counter.count(position, depth, progress)?;
        found.push(leaves.to_string());
        if leaves != wanted.into() {
            let word = if counting == Counting::Moves {
                "perft"
            } else {
                "routes"
            };
            return Ok(Some(Mismatch {
                found: format!("found {leaves} at depth {depth}, not {wanted}"),
                amended: format!("{word} {}", found.join(", ")),
            }));
        }
    }
    Ok(None)
}
