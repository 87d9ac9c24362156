//! Checks a composed problem: that its solution wins, and that no other move does.

use super::{
    Options, Problem,
    solver::{CHECK_IS_DEEPER_BY, HOLDS, Solver, WINS},
};
use crate::{
    Game, Move, Position, Progress, Route, Side,
    diagnostics::{Code, Diagnostic, Result},
    engine::{Evaluation, Score},
    tablebase::Tablebases,
};

/// These options say how a problem is checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Each move is searched to this depth. The default is 16, as for a puzzle that has been found.
    pub depth: u32,
    /// The engine uses this evaluation.
    pub evaluation: Evaluation,
    /// The engine uses these files, if they are for the problem's rules.
    pub tablebases: Tablebases,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self {
            depth: Options::default().depth + CHECK_IS_DEEPER_BY,
            evaluation: Evaluation::BuiltIn,
            tablebases: Tablebases::default(),
        }
    }
}

/// A flaw is what may be wrong at one of the solver's turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The solution's move does not win.
    Fails,
    /// Another first move wins too.
    SecondSolution,
    /// Another move wins too, later in the solution.
    Dual,
    /// The search cannot say whether this move wins. That does not make a problem unsound.
    Unclear,
}

/// A finding is one move that has a flaw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Says what is wrong.
    pub flaw: Flaw,
    /// Holds the moves that lead to it.
    pub before: Vec<Route>,
    /// If it is in a variation, this counts the plies that it shares with the main line.
    pub leaves_main_line: Option<usize>,
    /// Says whether it is the move that the solution gives.
    pub is_given: bool,
    /// Holds the move, and the play that is expected after it.
    pub line: Vec<Route>,
    /// Holds the move's score, for the solver.
    pub score: Score,
}

impl Finding {
    /// Says whether this is a move that fails, and `game` has it too.
    fn spoils(&self, game: &Game) -> bool {
        let moves = self
            .before
            .iter()
            .chain(&self.line[..1])
            .map(|it| *it.as_move());
        self.flaw == Flaw::Fails && game.moves().starts_with(&Vec::from_iter(moves))
    }
}

/// `Soundness` is what a check has found of a problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Soundness {
    /// Holds the position that is set.
    pub position: Position,
    /// Holds the solution: the problem's own, or if it gave none, the engine's.
    pub line: Vec<Route>,
    /// Holds the least depth at which the engine sees the win, if it does so without tables.
    pub depth: Option<u32>,
    /// Lists the flaws of the main line in the order of play, and then those of each variation.
    pub findings: Vec<Finding>,
}

impl Soundness {
    /// Says whether the solution wins against each defence that it gives, and is the only way to
    /// win at every move of its main line.
    pub fn is_sound(&self) -> bool {
        self.findings.iter().all(|it| match it.flaw {
            Flaw::Unclear => true,
            // A weaker defence often loses in several ways.
            Flaw::Dual => it.leaves_main_line.is_some(),
            Flaw::Fails | Flaw::SecondSolution => false,
        })
    }
}

/// Checks a problem. If its solution has no moves, the engine looks for one itself.
///
/// It fails if the rules have ended the game at its start, or a side has no pieces.
///
/// ```
/// use draughtsman::puzzles::{CheckOptions, Flaw, Problem, check};
/// use draughtsman::{Game, Progress, Variant};
///
/// // Either man can take Black's last piece.
/// let position = Variant::bundled("english")?.position("W:W22,23:B18")?;
/// let problem = Problem::new(Game::new(position));
/// let soundness = check(&problem, &CheckOptions::default(), &Progress::new())?;
/// assert_eq!(soundness.findings[0].flaw, Flaw::SecondSolution);
/// # Ok::<(), draughtsman::Error>(())
/// ```
pub fn check(problem: &Problem, options: &CheckOptions, progress: &Progress) -> Result<Soundness> {
    let CheckOptions {
        depth,
        evaluation,
        tablebases,
    } = options;
    let solution = problem.solution();
    let (variant, position) = (solution.variant(), solution.start());
    Game::new(position.clone()).unless_over()?;
    if let Some(side) = Side::BOTH
        .into_iter()
        .find(|&it| position.material(it).pieces() == 0)
    {
        return Err(Diagnostic::error(Code::BadPosition, format!("{side} has no pieces")).into());
    }
    let mut solver = Solver::checking(variant, *depth, evaluation, tablebases, progress)?;
    let game = match solution.moves() {
        [] => solver.best_line(&position)?,
        _ => solution.clone(),
    };
    let line = game.routes()?;

    let mut findings = check_line(&game, &[], &mut solver)?;
    for defence in &problem.defences {
        if !findings.iter().any(|it| it.spoils(&defence.game)) {
            findings.extend(check_line(&defence.game, &defence.forks, &mut solver)?);
        }
    }

    let mut finder = Solver::finding(variant, *depth, evaluation, progress)?;
    Ok(Soundness {
        depth: finder.depth_that_sees(&position, *line[0].as_move())?,
        position,
        line,
        findings,
    })
}

/// Checks each of the solver's turns in a line, from the last of the `forks` that lead to it.
fn check_line(line: &Game, forks: &[usize], solver: &mut Solver) -> Result<Vec<Finding>> {
    let (mut game, side) = (line.clone(), line.start().side_to_move());
    let own_moves = &line.moves()[forks.last().copied().unwrap_or(0)..];
    let mut findings = Vec::new();
    // Working back from the end lets each search use what the later ones have seen.
    for &played in own_moves.iter().rev() {
        game.undo();
        if game.position().side_to_move() == side && game.outcome().is_none() {
            let found = check_turn(&game, played, forks.first().copied(), solver)?;
            // Once a move has failed, the later ones have nothing to win.
            if found.iter().any(|it| it.flaw == Flaw::Fails) {
                findings.clear();
            }
            findings.splice(0..0, found);
        }
    }
    Ok(findings)
}

/// Searches the move that was `played`, and then the others, until one clearly does not win.
fn check_turn(
    game: &Game,
    played: Move,
    leaves_main_line: Option<usize>,
    solver: &mut Solver,
) -> Result<Vec<Finding>> {
    let legal = game.position().moves()?.len();
    let mut findings = Vec::new();
    let mut searched = Vec::new();
    while searched.len() < legal {
        let is_own = searched.is_empty();
        let is_wanted = |mv: &Move| {
            if is_own {
                *mv == played
            } else {
                !searched.contains(mv)
            }
        };
        let found = solver.search(game, &is_wanted)?;
        searched.push(found.best_move());
        let flaw = match found.score.0 {
            WINS.. if is_own => continue,
            WINS.. if game.moves().is_empty() => Flaw::SecondSolution,
            WINS.. => Flaw::Dual,
            HOLDS.. => Flaw::Unclear,
            _ if is_own => Flaw::Fails,
            _ => break,
        };
        findings.push(Finding {
            flaw,
            before: game.routes()?,
            leaves_main_line,
            is_given: is_own,
            line: found.routes()?,
            score: found.score,
        });
    }
    Ok(findings)
}
