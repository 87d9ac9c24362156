//! Runs a game from its first board to its result.

use std::time::Duration;

use super::{Play, player::Player, score_sheet::ScoreSheet};
use crate::{
    Game, Move, Outcome, Side,
    arena::random_move,
    diagnostics::{grouped, printable},
    engine::{Engine, Evaluation, Level, Limits, Options},
    front::cli::{
        console::{Console, Status},
        progress_bar::with_progress,
        prompt::Prompt,
    },
    rules::Verdict,
    tablebase::Tablebases,
};

/// A game between machines stops at this length, since a variant may have no draw rule.
const MAX_UNATTENDED_PLIES: usize = 2000;

/// `Next` says what follows a turn.
pub(super) enum Next {
    Turn,
    /// The players have ended the game, with this result and this sentence.
    Result(Verdict, String),
    Leave,
}

pub(super) struct Session<'a> {
    pub console: &'a mut Console,
    pub game: Game,
    /// The players are indexed by `Side`.
    pub players: [Player; 2],
    pub engine: Engine,
    pub evaluation: Evaluation,
    pub tablebases: Tablebases,
    pub limits: Limits,
    pub random: fastrand::Rng,
    pub prompt: Prompt,
    pub bottom: Side,
    pub sheet: ScoreSheet,
    /// The engine has these at every level.
    pub engine_options: Options,
    /// The engine takes at most this long for a move.
    pub time: Duration,
}

impl<'a> Session<'a> {
    pub fn new(
        console: &'a mut Console,
        game: Game,
        players: [Player; 2],
        sheet: ScoreSheet,
        evaluation: Evaluation,
        tablebases: Tablebases,
        options: &Play,
    ) -> Status<Self> {
        let seed = options.seed.unwrap_or_else(|| fastrand::u64(..));
        let engine_options = options.threads.engine_options().with_seed(seed);
        let level = Level(options.level);
        let limits = level.limits(options.time);
        Ok(Self {
            console,
            players,
            engine: level
                .engine(game.variant(), engine_options, &evaluation)?
                .with_tablebases(&tablebases)?,
            evaluation,
            tablebases,
            limits: Limits {
                depth: options.depth.unwrap_or(limits.depth),
                ..limits
            },
            random: fastrand::Rng::with_seed(seed),
            prompt: Prompt::Unopened,
            bottom: if players[0] != Player::Human && players[1] == Player::Human {
                Side::Black
            } else {
                Side::White
            },
            game,
            sheet,
            engine_options,
            time: options.time,
        })
    }

    pub fn run(mut self) -> Status {
        self.greet()?;
        loop {
            match self.take_turn()? {
                Next::Turn => {}
                Next::Result(verdict, sentence) => {
                    self.save(verdict);
                    return writeln!(self.console, "{}", self.console.bold(sentence));
                }
                Next::Leave => {
                    return writeln!(
                        self.console,
                        "The game stands at {}",
                        self.game.position().written_fen()
                    );
                }
            }
        }
    }

    fn greet(&mut self) -> Status {
        let [white, black] = self.players.map(Player::name);
        let title = self.console.bold(printable(self.game.variant().title()));
        writeln!(self.console, "{title}. White: {white}. Black: {black}.")?;
        if self.players.contains(&Player::Human) {
            let example = self
                .game
                .position()
                .routes()?
                .first()
                .map(|legal| format!(" such as {legal}"));
            writeln!(
                self.console,
                "Type a move{}, or `help`. Tab completes.",
                example.unwrap_or_default()
            )?;
        }
        self.draw_board()
    }

    fn take_turn(&mut self) -> Status<Next> {
        if let Some(outcome) = self.game.outcome() {
            return Ok(Next::Result(
                Outcome::verdict(Some(outcome)),
                outcome.describe(self.game.variant().rules_of_play()),
            ));
        }
        if !self.players.contains(&Player::Human) && self.game.moves().len() >= MAX_UNATTENDED_PLIES
        {
            writeln!(
                self.console,
                "Stopped at the limit of {} plies, with no result.",
                grouped(MAX_UNATTENDED_PLIES)
            )?;
            return Ok(Next::Leave);
        }
        self.console.flush()?;
        let mv = match self.player_to_move() {
            Player::Human => return self.human_turn(),
            Player::Engine => {
                with_progress("thinking", |_| self.engine.search(&self.game, self.limits))?.line[0]
            }
            Player::Random => random_move(&self.game, &mut self.random)?,
        };
        self.make(mv)
    }

    pub fn player_to_move(&self) -> Player {
        self.players[self.game.position().side_to_move() as usize]
    }

    pub fn make(&mut self, mv: Move) -> Status<Next> {
        let side = self.game.position().side_to_move();
        let played = self.game.position().route(&mv)?;
        let number = self.game.start().move_number(self.game.moves().len());
        self.game.push(mv);
        self.save(Verdict::Ongoing);
        writeln!(
            self.console,
            "{number} {side} plays {}{}.",
            self.console.bold(&played),
            played.effect_clause()
        )?;
        self.draw_board().map(|()| Next::Turn)
    }

    /// Saves the game. A failure does not end it, and the next save makes up for that.
    pub fn save(&mut self, verdict: Verdict) {
        if let Err(error) = self.sheet.save(self.console, &self.game, verdict) {
            self.console.fail_later();
            self.console.report_all(&error);
        }
    }

    pub fn draw_board(&mut self) -> Status {
        writeln!(self.console)?;
        self.console.board(
            self.game.position(),
            self.game.last_move()?.as_ref(),
            self.bottom,
        )?;
        writeln!(self.console)
    }
}
