//! Handles one line typed by a person: a move or a command.

use std::{env, path::PathBuf};

use super::{
    player::Player,
    session::{Next, Session},
};
use crate::{
    Route,
    diagnostics::{count, nearest, printable, quote},
    engine::{Engine, Level, Limits, MAX_DEPTH},
    explain::read_explained,
    front::cli::{
        columns::paragraph,
        console::{Failure, Status},
        moves::write_moves,
        show::write_rules,
        why::write_why,
    },
    render::Diagram,
    render::numbered_line,
    rules::{Bonus, Duty, Verdict},
};

const COMMANDS: [(&str, &str); 15] = [
    ("moves", "list the legal moves"),
    ("hint", "ask the engine for a move"),
    ("why", "say why a move is or is not legal: why MOVE"),
    ("undo", "take back your last move"),
    ("board", "draw the board again"),
    ("flip", "turn the board round"),
    ("history", "list the moves so far"),
    ("fen", "print the position"),
    ("rules", "say how this variant is played"),
    ("level", "set the engine's strength: level 1 to 6"),
    ("save", "keep the game in a PDN file from now on: save FILE"),
    ("draw", "offer a draw"),
    ("resign", "give up the game"),
    ("help", "show this list"),
    ("quit", "leave the game"),
];

/// A hint looks at least this deep, whatever the opponent's level.
const HINT_DEPTH: u32 = 10;

impl Session<'_> {
    pub(super) fn human_turn(&mut self) -> Status<Next> {
        let position = self.game.position().clone();
        let side = position.side_to_move();
        let legal = position.routes()?;
        let choices = legal
            .iter()
            .map(Route::to_string)
            .chain(COMMANDS.map(|(name, _)| name.to_owned()))
            .collect();
        let Some(line) = self
            .prompt
            .ask(self.console, &format!("{side}> "), choices)?
        else {
            return Ok(Next::Leave);
        };
        let (word, argument) = line
            .trim()
            .split_once(char::is_whitespace)
            .unwrap_or((line.trim(), ""));
        match word.to_lowercase().as_str() {
            "why" => self.why(argument.trim())?,
            "level" => self.set_level(argument.trim())?,
            "save" => self.save_as(argument.trim())?,
            _ if !argument.is_empty() => return self.try_move(line.trim()),
            "" => {}
            "moves" => write_moves(self.console, &legal)?,
            "hint" => self.hint()?,
            "undo" => self.undo()?,
            "board" => self.draw_board()?,
            "flip" => {
                self.bottom = self.bottom.opponent();
                self.draw_board()?;
            }
            "history" if self.game.moves().is_empty() => {
                writeln!(self.console, "No move has been made.")?
            }
            "history" => writeln!(
                self.console,
                "{}",
                paragraph(&numbered_line(&self.game.start(), &self.game.routes()?), 0)
            )?,
            "fen" => writeln!(self.console, "{}", position.written_fen())?,
            "rules" => write_rules(self.console, position.variant())?,
            "draw" => return self.offer_draw(),
            "resign" => {
                return Ok(Next::Result(
                    Verdict::won_by(side.opponent()),
                    format!("{} wins: {side} resigns.", side.opponent()),
                ));
            }
            "help" | "?" => self.help()?,
            "quit" | "exit" | "q" => return Ok(Next::Leave),
            _ => return self.try_move(line.trim()),
        }
        Ok(Next::Turn)
    }

    fn try_move(&mut self, text: &str) -> Status<Next> {
        let word = text.split_whitespace().next().unwrap_or_default();
        let meant = nearest(word, COMMANDS.map(|(name, _)| name));
        let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
        if !has_digit(text) || (meant.is_some() && !has_digit(word)) {
            let advice = meant.map_or("Type `help` for the commands.".to_owned(), |name| {
                format!("Did you mean `{name}`?")
            });
            writeln!(
                self.console,
                "{} is not a move or a command. {advice}",
                quote(text)
            )?;
            return Ok(Next::Turn);
        }
        match read_explained(self.game.position(), text) {
            Ok(mv) => self.make(mv),
            Err(error) => self.console.explain(error.first()).map(|()| Next::Turn),
        }
    }

    fn why(&mut self, text: &str) -> Status {
        if text.is_empty() {
            return writeln!(self.console, "Type `why` and then a move.");
        }
        match write_why(self.console, self.game.position(), text) {
            Err(Failure::Input(error)) => self.console.explain(error.first()),
            written => written,
        }
    }

    fn set_level(&mut self, text: &str) -> Status {
        let Some(level) = text
            .parse()
            .ok()
            .filter(|level| (1..=Level::STRONGEST).contains(level))
            .map(Level)
        else {
            return writeln!(
                self.console,
                "Type `level` and then a number from 1 to {}.",
                Level::STRONGEST
            );
        };
        self.engine = level
            .engine(self.game.variant(), self.engine_options, &self.evaluation)?
            .with_tablebases(&self.tablebases)?;
        self.limits = level.limits(self.time);
        writeln!(self.console, "The engine now plays at level {}.", level.0)
    }

    /// Saves the game under `name`. If that fails, the game stays where it was.
    fn save_as(&mut self, name: &str) -> Status {
        if !name.is_empty() {
            let mut moved = self.sheet.clone().moved_to(&typed_path(name));
            match moved.save(self.console, &self.game, Verdict::Ongoing) {
                Ok(()) => self.sheet = moved,
                Err(error) => return self.console.explain(error.first()),
            }
        }
        match self.sheet.place() {
            Some((path, number)) => {
                let name = printable(&path.display().to_string());
                writeln!(
                    self.console,
                    "Saved as game {number} of {name}, and saved again after each move."
                )
            }
            None => writeln!(
                self.console,
                "Type `save` and then the name of a file, such as game.pdn."
            ),
        }
    }

    fn help(&mut self) -> Status {
        writeln!(
            self.console,
            "Type a move by its start and end. If two captures fit, add the landing squares."
        )?;
        let rules = self.game.variant().rules_of_play();
        if rules.has_hand() {
            writeln!(
                self.console,
                "To place a man from your hand, type its square: c3 or @c3."
            )?;
        }
        if rules.takes_by_steps() {
            writeln!(
                self.console,
                "After a step, add A to take by approach, or W by withdrawal: d3xe3A."
            )?;
        }
        if self.game.variant().rules_of_play().obligation == Duty::Huff {
            writeln!(
                self.console,
                "To huff, put the offender's square and ~ before your move: d4~c3-b4."
            )?;
        }
        if self.game.variant().rules_of_play().bonus == Bonus::One {
            writeln!(
                self.console,
                "After a capture, add ~ and the second piece's square: c3xe3~a1."
            )?;
        }
        for (name, meaning) in COMMANDS {
            writeln!(self.console, "  {name:9}{meaning}")?;
        }
        let key = if self.console.has_colour {
            Diagram::COLOUR_KEY
        } else {
            Diagram::KEY
        };
        writeln!(self.console, "{}", paragraph(key, 0))?;
        if self.game.variant().rules_of_play().has_stacks() {
            writeln!(self.console, "{}", paragraph(Diagram::STACKS_KEY, 0))?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Status {
        // An engine of its own, so that asking does not change what the opponent plays.
        let limits = Limits {
            depth: self.limits.depth.clamp(HINT_DEPTH, MAX_DEPTH),
            ..self.limits
        };
        let mut engine = Engine::with_evaluation(
            self.game.variant(),
            self.engine_options.with_seed(0),
            &self.evaluation,
        )?
        .with_tablebases(&self.tablebases)?;
        let found = engine.search(&self.game, limits)?;
        let advice = self.game.position().route(&found.best_move())?;
        writeln!(
            self.console,
            "Try {} ({}).",
            self.console.bold(advice),
            found.score
        )
    }

    /// Goes back to the last position in which a person was to move.
    fn undo(&mut self) -> Status {
        let opponent = self.players[self.game.position().side_to_move().opponent() as usize];
        let plies = if opponent == Player::Human { 1 } else { 2 };
        if self.game.moves().len() < plies {
            return writeln!(self.console, "There is no move of yours to take back.");
        }
        for _ in 0..plies {
            self.game.undo();
        }
        self.save(Verdict::Ongoing);
        writeln!(self.console, "Took back {}.", count(plies, "move"))?;
        self.draw_board()
    }

    fn offer_draw(&mut self) -> Status<Next> {
        let opponent = self.game.position().side_to_move().opponent();
        let is_accepted = match self.players[opponent as usize] {
            Player::Random => self.random.bool(),
            Player::Engine => self.engine.accepts_draw(&self.game, self.limits)?,
            Player::Human => {
                let question = format!("{opponent}, do you accept a draw? (yes/no) ");
                let answer = self.prompt.ask(
                    self.console,
                    &question,
                    vec!["yes".to_owned(), "no".to_owned()],
                )?;
                let Some(answer) = answer else {
                    return Ok(Next::Leave);
                };
                matches!(
                    answer.trim().to_lowercase().as_str(),
                    "y" | "yes" | "accept" | "draw"
                )
            }
        };
        if is_accepted {
            return Ok(Next::Result(
                Verdict::Draw,
                "Draw: by agreement.".to_owned(),
            ));
        }
        writeln!(self.console, "{opponent} declines the draw.").map(|()| Next::Turn)
    }
}

/// Reads a typed path. No shell stands before this prompt, so quotes and `~` are read here.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim_matches(['"', '\'']);
    match text.strip_prefix("~/").zip(env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => text.into(),
    }
}
