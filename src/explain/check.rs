//! All that `check` says of a rule file: its errors, its warnings, and its own tests.

use std::path::Path;

use crate::{
    Game, Move, Outcome, Position, Variant,
    explain::play_line,
    game::{MAX_PERFT_DEPTH, list_of_moves},
    movegen::Counting,
    notation::move_words,
    perft::{Options, Perft},
    rules::{Choice, Example, Files, Key, Kind, Pieces, RuleFile, Step, warnings},
    text::{Code, Diagnostic, Report, Result, grouped, quote},
    work::Progress,
};

const MAX_EXPECTED_LEAVES: u64 = 100_000_000;

/// What [`check`] found.
#[derive(Clone, Debug)]
pub struct Checked {
    pub(crate) variant: Option<Variant>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Checked {
    /// The variant, if the file compiles. It is there even if its tests fail.
    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref()
    }

    /// Errors and warnings, in reading order.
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
/// assert_eq!(checked.diagnostics()[0].kind(), Code::TestFailed);
/// ```
pub fn check(path: impl AsRef<Path>, files: &Files, progress: &Progress) -> Checked {
    match RuleFile::open(path.as_ref(), files) {
        Ok(file) => check_file(file, files, progress),
        Err(fault) => Checked {
            variant: None,
            diagnostics: vec![fault],
        },
    }
}

pub(crate) fn check_file(file: RuleFile, parents: &Files, progress: &Progress) -> Checked {
    let mut report = Report::default();
    let variant = Variant::reporting(file, parents, &mut report);
    if let Some(variant) = &variant {
        warnings(variant.resolved())
            .into_iter()
            .chain(first_move_fault(variant))
            .for_each(|it| report.add(it));
        for example in &variant.resolved().examples {
            run_example(variant, example, &mut report, progress);
        }
    }
    Checked {
        variant,
        diagnostics: report.finish(),
    }
}

fn first_move_fault(variant: &Variant) -> Option<Diagnostic> {
    let own = |kind| Key::Move(Pieces::of(variant.play().first, kind));
    let causes = [
        own(Kind::Man),
        Key::Setup,
        Key::Board,
        own(Kind::King),
        Key::Goal,
        Key::First,
    ];
    let resolved = variant.resolved();
    let place = resolved.own_setting(&causes);
    match variant.start().plies() {
        Ok(plies) if plies.is_empty() => Some(
            Diagnostic::warning(
                Code::NoFirstMove,
                format!("{} has no first move", resolved.rules.play.first),
            )
            .at(place?, "the game is over before it starts")
            .help("check that the men can move the way the setup leaves open"),
        ),
        Ok(_) => None,
        Err(error) => Some(error.first().clone().at(
            place.or(resolved.origins.of(Key::Variant)),
            "in the start position",
        )),
    }
}

fn run_example(variant: &Variant, example: &Example, report: &mut Report, progress: &Progress) {
    // After a line that could not be carried out, nothing is known until the next `position`.
    let mut game = Some(Game::new(variant.start()));
    for (step, place) in &example.steps {
        if report.is_full() || progress.is_cancelled() {
            return;
        }
        let result = match (step, &mut game) {
            (Step::Position(fen), _) => variant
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
                let message = format!("test {} fails", quote(&example.title));
                report.add(
                    Diagnostic::error(Code::TestFailed, message)
                        .at(place, found)
                        .help(help),
                );
            }
            Err(error) => {
                report.add(
                    error
                        .first()
                        .clone()
                        .first_at(place, format!("in test {}", quote(&example.title))),
                );
                game = game.filter(|_| !matches!(step, Step::Position(_) | Step::Play(_)));
            }
        }
    }
}

/// An expectation that does not hold.
struct Mismatch {
    found: String,
    /// The words after `expect` that would hold.
    amended: String,
}

fn run_step(game: &mut Game, step: &Step, progress: &Progress) -> Result<Option<Mismatch>> {
    Ok(match step {
        Step::Position(_) => None,
        Step::Play(line) => play_line(game, line).map(|()| None)?,
        Step::ExpectMoves(line) => unexpected_moves(game.position(), line)?,
        Step::ExpectPerft(counts) => {
            unexpected_counts(game.position(), Counting::Moves, counts, progress)?
        }
        Step::ExpectRoutes(counts) => {
            unexpected_counts(game.position(), Counting::Routes, counts, progress)?
        }
        Step::ExpectResult(expected) => {
            let found = Outcome::verdict(game.outcome()?);
            (found != *expected).then(|| Mismatch {
                found: format!("found {}", found.word()),
                amended: format!("result {}", found.word()),
            })
        }
    })
}

fn unexpected_moves(position: &Position, line: &str) -> Result<Option<Mismatch>> {
    let legal = position.moves()?;
    let mut expected = Vec::new();
    let mut faults = Vec::new();
    for word in move_words(line) {
        match position.read_ply(word) {
            Ok(ply) => expected.push(ply),
            Err(error) => {
                faults.push(error.first().message().to_owned());
                break;
            }
        }
    }
    let unlisted: Vec<Move> = legal
        .iter()
        .filter(|it| !expected.contains(it.ply()))
        .cloned()
        .collect();
    if faults.is_empty() && !unlisted.is_empty() {
        faults.push(format!("also legal: {}", list_of_moves(&unlisted)));
    }
    let all = if legal.is_empty() {
        String::new()
    } else {
        list_of_moves(&legal)
    };
    Ok(faults.pop().map(|found| Mismatch {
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
        let fault = Diagnostic::error(
            Code::TestTooLarge,
            format!("this `expect` passes the limit of {limits}"),
        );
        return Err(fault.help("drop the last counts").into());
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
