//! One line typed by a person: a move or a command.

use super::{
    Player,
    session::{Next, Session},
};
use crate::{
    Move,
    analysis::search::{Engine, Limits, MAX_DEPTH, Style},
    front::{
        cli::{columns::paragraph, console::Status, moves::write_moves, show::write_rules},
        diagram::Diagram,
    },
    notation::numbered_line,
    text::{count, nearest, quote},
};

const COMMANDS: [(&str, &str); 12] = [
    ("moves", "list the legal moves"),
    ("hint", "ask the engine for a move"),
    ("undo", "take back your last move"),
    ("board", "draw the board again"),
    ("flip", "turn the board round"),
    ("history", "list the moves so far"),
    ("fen", "print the position"),
    ("rules", "say how this variant is played"),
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
        let (side, legal) = (position.side_to_move(), position.moves()?);
        let choices = legal.iter().map(Move::to_string).chain(COMMANDS.map(|(name, _)| name.to_owned())).collect();
        let Some(line) = self.prompt.ask(self.console, &format!("{side}> "), choices)? else { return Ok(Next::Leave) };
        match line.trim().to_lowercase().as_str() {
            "" => {}
            "moves" => write_moves(self.console, &legal)?,
            "hint" => self.hint()?,
            "undo" => self.undo()?,
            "board" => self.draw_board()?,
            "flip" => {
                self.bottom = self.bottom.opponent();
                self.draw_board()?;
            }
            "history" if self.game.plies().is_empty() => writeln!(self.console, "No move has been made.")?,
            "history" => {
                writeln!(self.console, "{}", paragraph(&numbered_line(&self.game.start(), &self.game.moves()?), 0))?
            }
            "fen" => writeln!(self.console, "{}", position.written_fen())?,
            "rules" => write_rules(self.console, position.variant())?,
            "draw" => return self.offer_draw(),
            "resign" => {
                return Ok(Next::Result(Some(side.opponent()), format!("{} wins: {side} resigns.", side.opponent())));
            }
            "help" | "?" => self.help()?,
            "quit" | "exit" | "q" => return Ok(Next::Leave),
            _ => return self.try_move(line.trim()),
        }
        Ok(Next::Turn)
    }

    fn try_move(&mut self, text: &str) -> Status<Next> {
        if !text.contains(|letter: char| letter.is_ascii_digit()) {
            let meant = nearest(text, COMMANDS.map(|(name, _)| name));
            let advice =
                meant.map_or("Type `help` for the commands.".to_owned(), |name| format!("Did you mean `{name}`?"));
            writeln!(self.console, "{} is not a move or a command. {advice}", quote(text))?;
            return Ok(Next::Turn);
        }
        match self.game.position().read_explained(text) {
            Ok(ply) => self.make(ply),
            Err(error) => self.console.explain(error.first()).map(|()| Next::Turn),
        }
    }

    fn help(&mut self) -> Status {
        writeln!(self.console, "Type a move by its start and end. If two captures fit, add the landing squares.")?;
        for (name, meaning) in COMMANDS {
            writeln!(self.console, "  {name:9}{meaning}")?;
        }
        let key = if self.console.has_colour { Diagram::COLOUR_KEY } else { Diagram::KEY };
        writeln!(self.console, "{}", paragraph(key, 0))
    }

    fn hint(&mut self) -> Status {
        // An engine of its own, so that asking does not change what the opponent plays.
        let limits = Limits { depth: self.limits.depth.clamp(HINT_DEPTH, MAX_DEPTH), ..self.limits };
        let thought = Engine::new(self.game.variant(), Style::best_play(0)).think(&self.game, limits)?;
        let advice = self.game.position().to_move(&thought.line[0])?;
        writeln!(self.console, "Try {} ({}).", self.console.bold(advice), thought.score)
    }

    /// Goes back to the last position in which a person was to move.
    fn undo(&mut self) -> Status {
        let opponent = self.players[self.game.position().side_to_move().opponent() as usize];
        let plies = if opponent == Player::Human { 1 } else { 2 };
        if self.game.plies().len() < plies {
            return writeln!(self.console, "There is no move of yours to take back.");
        }
        for _ in 0..plies {
            self.game.undo();
        }
        self.save(None);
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
                let answer = self.prompt.ask(self.console, &question, vec!["yes".to_owned(), "no".to_owned()])?;
                let Some(answer) = answer else { return Ok(Next::Leave) };
                matches!(answer.trim().to_lowercase().as_str(), "y" | "yes" | "accept" | "draw")
            }
        };
        if is_accepted {
            return Ok(Next::Result(None, "Draw: by agreement.".to_owned()));
        }
        writeln!(self.console, "{opponent} declines the draw.").map(|()| Next::Turn)
    }
}
