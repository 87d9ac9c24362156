//! An engine in another process, asked for moves through the Hub protocol.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};

use draughtsman::{Game, Move, Position, Side, Square, Variant};

use crate::Result;

/// The squares in the order of their numbers.
pub fn numbering(variant: &Variant) -> Vec<Square> {
    (1..)
        .map_while(|number| {
            variant
                .position(&format!("W:WK{number}"))
                .ok()?
                .pieces()
                .next()
                .map(|(square, _)| square)
        })
        .collect()
}

pub struct HubEngine {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    level: String,
    numbering: Vec<Square>,
}

impl HubEngine {
    pub fn start(command: &[String], variant: &Variant, level: &str) -> Result<Self> {
        let (program, arguments) = command.split_first().ok_or("no command")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or("no pipes")?;
        let mut engine = Self {
            child,
            input,
            output: BufReader::new(output),
            level: level.to_owned(),
            numbering: numbering(variant),
        };
        engine.ask("hub", "wait")?;
        engine.ask("init", "ready")?;
        Ok(engine)
    }

    fn ask(&mut self, question: &str, answer: &str) -> Result<String> {
        writeln!(self.input, "{question}")?;
        loop {
            let mut line = String::new();
            if self.output.read_line(&mut line)? == 0 {
                return Err(format!("no answer to `{question}`").into());
            } else if line.starts_with("error") && answer != "pong" {
                // What it says next must not be taken for the answer to a later question.
                return self.ask("stop\nping", "pong").map(|_| line);
            } else if line.starts_with(answer) {
                return Ok(line);
            }
        }
    }

    /// The start, the end, and the pieces taken in rising order.
    fn numbers(&self, legal: &Move) -> Vec<usize> {
        let number = |square| {
            self.numbering
                .iter()
                .position(|&it| it == square)
                .map_or(0, |index| index + 1)
        };
        let mut numbers: Vec<usize> = [legal.from(), legal.to()]
            .into_iter()
            .chain(legal.captured())
            .map(number)
            .collect();
        numbers[2..].sort_unstable();
        numbers
    }

    fn think(&mut self, start: &Position, moves: &[Move]) -> Result<Option<String>> {
        let letter = |side, is_capital| {
            [['w', 'W'], ['b', 'B']][usize::from(side == Side::Black)][usize::from(is_capital)]
        };
        let squares: String = self
            .numbering
            .iter()
            .map(|&square| {
                start
                    .piece_at(square)
                    .map_or('e', |piece| letter(piece.side(), piece.is_king()))
            })
            .collect();
        let write = |played: &Move| {
            let numbers: Vec<String> = self.numbers(played).iter().map(usize::to_string).collect();
            numbers.join(if numbers.len() > 2 { "x" } else { "-" })
        };
        let side = letter(start.side_to_move(), true);
        let moves = moves.iter().map(write).collect::<Vec<_>>().join(" ");
        let done = self.ask(
            &format!(
                "pos pos={side}{squares} moves=\"{moves}\"\nlevel {}\ngo think",
                self.level
            ),
            "done",
        )?;
        Ok(done
            .split_whitespace()
            .find_map(|word| word.strip_prefix("move="))
            .map(str::to_owned))
    }

    pub fn choose(&mut self, game: &Game) -> Result<Move> {
        // An engine may refuse to move where its own draw rules end the game. It is then asked
        // without the history.
        let text = match self.think(&game.position().variant().start(), &game.moves()?)? {
            Some(text) => text,
            None => self
                .think(game.position(), &[])?
                .ok_or(format!("no move in {}", game.position().fen()))?,
        };
        let mut numbers: Vec<usize> = text
            .split(['-', 'x'])
            .map(str::parse)
            .collect::<std::result::Result<_, _>>()?;
        numbers[2..].sort_unstable();
        Ok(game
            .position()
            .moves()?
            .into_iter()
            .find(|legal| self.numbers(legal) == numbers)
            .ok_or(format!("{text} is not legal"))?)
    }
}

impl Drop for HubEngine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
