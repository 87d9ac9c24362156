//! Does long work, as jobs whose results can be read while they run.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{
    Workspace,
    analysing::AnalysisView,
    designing::{
        Designer, ExplorationView, ExploreTask, ProblemView, PuzzlesTask, PuzzlesView, SheetTask,
        SheetView,
    },
    game_state::GameState,
    reply,
    solving::SolutionView,
};
use crate::{
    Game, Progress, Variant,
    arena::{Openings, SelfPlay, SelfPlayOptions},
    diagnostics::{Code, Diagnostic, Result},
    engine::Evaluation,
    judge,
    perft::{Options, Perft},
    tablebase::Tablebases,
};

const JOB_SECONDS: u64 = 600;
const MAX_PERFT_DEPTH: u32 = 20;
const MAX_GAMES: u64 = 10_000;
const MAX_ENGINE_DEPTH: u32 = 12;
const MAX_EXPLORED_GAMES: u64 = 100_000;
const MAX_PUZZLES: usize = 48;
const CACHE_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Measure {
    /// A task that is not about the rules alone starts from the position on its board.
    pub state: GameState,
    pub task: Task,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Task {
    Perft {
        depth: u32,
    },
    Selfplay {
        depth: u32,
        games: u64,
    },
    Judge {
        seconds: u64,
    },
    /// Judging to a depth gives the same verdict on any machine, if it ends within a job's time.
    #[serde(rename = "judge-to-depth")]
    JudgeToDepth {
        depth: u32,
    },
    Solve {
        seconds: u64,
    },
    /// Analyses the game up to the position on the board.
    Analyse {
        /// The result is as its record has it, such as `1-0`.
        result: Option<String>,
    },
    Explore(ExploreTask),
    Puzzles(PuzzlesTask),
    /// Checks the game up to the position on the board, as a problem that is set at its start.
    Problem,
    Sheet(SheetTask),
}

impl Task {
    fn check_limits(&self) -> Result<()> {
        let limits = match self {
            Self::Perft {
                depth: 1..=MAX_PERFT_DEPTH,
            }
            | Self::Selfplay {
                depth: 1..=MAX_ENGINE_DEPTH,
                games: 1..=MAX_GAMES,
            }
            | Self::Judge {
                seconds: 1..=JOB_SECONDS,
            }
            | Self::JudgeToDepth {
                depth: 1..=MAX_ENGINE_DEPTH,
            }
            | Self::Solve {
                seconds: 1..=JOB_SECONDS,
            }
            | Self::Explore(ExploreTask {
                seconds: 1..=JOB_SECONDS,
                games: None | Some(1..=MAX_EXPLORED_GAMES),
                ..
            })
            | Self::Puzzles(PuzzlesTask {
                count: 1..=MAX_PUZZLES,
                ..
            })
            | Self::Sheet(SheetTask {
                puzzles: ..=MAX_PUZZLES,
                ..
            })
            | Self::Problem
            | Self::Analyse { .. } => return Ok(()),
            Self::Explore(_) => format!("{JOB_SECONDS} seconds and {MAX_EXPLORED_GAMES} games"),
            Self::Puzzles(_) | Self::Sheet(_) => format!("{MAX_PUZZLES} puzzles"),
            Self::Perft { .. } => format!("depth {MAX_PERFT_DEPTH}"),
            Self::Selfplay { .. } => format!("depth {MAX_ENGINE_DEPTH} and {MAX_GAMES} games"),
            Self::JudgeToDepth { .. } => format!("depth {MAX_ENGINE_DEPTH}"),
            Self::Judge { .. } | Self::Solve { .. } => format!("{JOB_SECONDS} seconds"),
        };
        Err(Diagnostic::error(Code::OutOfRange, format!("the limit here is {limits}")).into())
    }
}

/// The measures are what a job has found so far.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Measures {
    /// Says how much of the work is done, from 0 to 1.
    pub share: f64,
    pub counts: Vec<DepthCount>,
    pub summary: Option<reply::Summary>,
    /// The verdict is the sentences of a judgement.
    pub verdict: Vec<String>,
    pub solution: Option<SolutionView>,
    /// The page stores this under the key `review`.
    #[serde(rename = "review")]
    pub analysis: Option<AnalysisView>,
    pub exploration: Option<ExplorationView>,
    pub puzzles: Option<PuzzlesView>,
    pub problem: Option<ProblemView>,
    pub rule_sheet: Option<SheetView>,
    pub has_ended: bool,
    /// The error says why it ended early.
    #[serde(rename = "fault")]
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DepthCount {
    pub depth: u32,
    /// The count is text, since it may not fit a browser's numbers.
    pub leaves: String,
    pub seconds: f64,
}

/// A measurement is one task on one game. Its caller decides which thread runs it.
#[derive(Debug)]
pub(crate) struct Measurement {
    game: Game,
    /// Its move numbers count this many plies before its start.
    earlier_plies: usize,
    parent: Option<Variant>,
    task: Task,
    evaluation: Evaluation,
    tablebases: Tablebases,
    progress: Progress,
    measures: Mutex<Measures>,
}

impl Measurement {
    pub fn new(Measure { state, task }: Measure, workspace: &Workspace) -> Result<Self> {
        task.check_limits()?;
        let game = state.game()?;
        let variant = game.variant();
        Ok(Self {
            evaluation: workspace.evaluation(variant),
            tablebases: workspace.tablebases.clone(),
            parent: state.parent_of(variant),
            game,
            earlier_plies: state.earlier_plies as usize,
            task,
            progress: Progress::new().with_time_limit(Duration::from_secs(JOB_SECONDS)),
            measures: Mutex::default(),
        })
    }

    /// Calls `on_step` whenever its measures may have changed, for a caller with no second thread.
    pub fn run(&self, on_step: Box<dyn Fn() + Send + Sync>) {
        let progress = &self.progress.clone().with_observer(move |_| on_step());
        let designer = Designer {
            variant: self.game.variant(),
            parent: self.parent.as_ref(),
            evaluation: &self.evaluation,
            tablebases: &self.tablebases,
        };
        let result = match self.task {
            Task::Perft { depth } => self.count(depth, progress),
            Task::Selfplay { depth, games } => self.play(depth, games, progress),
            Task::Judge { seconds } => {
                self.judge(Some(Duration::from_secs(seconds)), None, progress)
            }
            Task::JudgeToDepth { depth } => self.judge(None, Some(depth), progress),
            Task::Solve { seconds } => self.solve(seconds, progress),
            Task::Analyse { ref result } => self.analyse(result.as_deref(), progress),
            Task::Explore(ref task) => designer
                .explore(task, progress)
                .map(|it| self.locked().exploration = Some(it)),
            Task::Puzzles(ref task) => designer
                .puzzles(task, &self.game, progress)
                .map(|it| self.locked().puzzles = Some(it)),
            Task::Problem => designer
                .check(&self.game, progress)
                .map(|it| self.locked().problem = Some(it)),
            Task::Sheet(ref task) => designer
                .sheet(task, progress)
                .map(|it| self.locked().rule_sheet = Some(it)),
        };
        let mut measures = self.locked();
        measures.has_ended = true;
        measures.error = result.err().map(|error| in_one_line(error.first()));
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    pub fn measures(&self) -> Measures {
        Measures {
            share: self.progress.fraction(),
            ..self.locked().clone()
        }
    }

    fn locked(&self) -> MutexGuard<'_, Measures> {
        self.measures.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn count(&self, deepest: u32, progress: &Progress) -> Result<()> {
        let perft = Perft::new(
            self.game.variant(),
            Options::default().with_cache(CACHE_BYTES),
        );
        for depth in 1..=deepest {
            let started = Instant::now();
            let leaves = perft.count(self.game.position(), depth, progress)?;
            let seconds = started.elapsed().as_secs_f64();
            self.locked().counts.push(DepthCount {
                depth,
                leaves: leaves.to_string(),
                seconds,
            });
        }
        Ok(())
    }

    fn play(&self, depth: u32, games: u64, progress: &Progress) -> Result<()> {
        let options = SelfPlayOptions {
            games: Some(games),
            depth,
            evaluation: self.evaluation.clone(),
            tablebases: self.tablebases.clone(),
            ..SelfPlayOptions::default()
        };
        let openings = Openings::random(self.game.until(progress).unless_over()?);
        SelfPlay::new(openings, options).play(progress, |_, summary| {
            self.locked().summary = Some(reply::Summary::new(self.game.variant().title(), summary));
            Ok(())
        })
    }

    fn judge(&self, time: Option<Duration>, depth: Option<u32>, progress: &Progress) -> Result<()> {
        let options = judge::Options {
            time,
            depth,
            parent: self.parent.clone(),
            evaluation: self.evaluation.clone(),
            tablebases: self.tablebases.clone(),
            ..judge::Options::default()
        };
        let judgement = judge::judge(&self.game, &options, progress)?;
        self.locked().verdict = judgement.sentences()?;
        Ok(())
    }

    fn solve(&self, seconds: u64, progress: &Progress) -> Result<()> {
        let solution = SolutionView::find(
            &self.game,
            &self.tablebases,
            &progress.within(Duration::from_secs(seconds)),
        )?;
        self.locked().solution = Some(solution);
        Ok(())
    }

    fn analyse(&self, result: Option<&str>, progress: &Progress) -> Result<()> {
        let analysis = AnalysisView::of(
            &self.game,
            self.earlier_plies,
            result,
            &self.evaluation,
            &self.tablebases,
            progress,
        )?;
        self.locked().analysis = Some(analysis);
        Ok(())
    }
}

/// Gives an error's message. One about what the user has typed needs its advice too.
fn in_one_line(error: &Diagnostic) -> String {
    match (error.code(), error.advice()) {
        (Code::UnknownSetting | Code::UnknownValue, Some(advice)) => {
            format!("{}: {advice}", error.message())
        }
        _ => error.message().to_owned(),
    }
}
