//! `replay`: checks every game of a PDN file.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, IsTerminal, Read},
    path::{Path, PathBuf},
};

use clap::{Args, value_parser};
use encoding_rs::Encoding;
use rayon::prelude::*;
use serde_json::json;

use super::{
    console::{Console, Status},
    progress_bar::with_progress,
    prompt::Prompt,
};
use crate::{
    Game, Side, Variant,
    analysis::{
        Progress,
        replay::{Replay, Replayer},
    },
    front::{
        json,
        save::{self, Draft},
    },
    notation::pdn::{Reader, Record},
    text::{Code, Result, count, grouped, printable, unreadable},
};

#[derive(Args)]
pub(super) struct ReplayCommand {
    /// A PDN file, or - for standard input
    file: PathBuf,
    /// The variant of every game, whatever its tags say
    #[arg(long, value_name = "VARIANT")]
    rules: Option<PathBuf>,
    /// The file's encoding, such as windows-1251 [default: worked out from the file]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Only this game, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Draw the board after each move; on a terminal, Enter steps on
    #[arg(long, conflicts_with_all = ["json", "write"])]
    show: bool,
    /// Save the games as clean PDN 3.0, in a new file or in place of FILE itself
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Totals {
    games: usize,
    plies: usize,
    faulty: usize,
}

impl Totals {
    fn add(&mut self, replay: &Replay) {
        self.games += 1;
        self.plies += replay.replayed;
        self.faulty += usize::from(replay.error.is_some());
    }
}

impl ReplayCommand {
    pub fn run(self, console: &mut Console) -> Status {
        let replayer = Replayer::new(self.rules.as_deref().map(Variant::find).transpose()?, self.write.is_some());
        let is_in_place = self.game.is_none()
            && self.write.as_ref().is_some_and(|out| {
                out.canonicalize().is_ok_and(|out| self.file.canonicalize().is_ok_and(|it| it == out))
            });
        let mut output = self
            .write
            .as_deref()
            .map(|path| if is_in_place { Ok(()) } else { save::refuse_existing(path) }.and_then(|()| Draft::new(path)))
            .transpose()?;
        let mut work = |progress: &Progress| self.replay_all(console, &replayer, output.as_mut(), progress);
        // A bar would be drawn over what is printed game by game.
        let prints_games = (self.show || self.json) && io::stdout().is_terminal();
        let totals = if prints_games { work(&Progress::default()) } else { with_progress("replaying", work) }?;
        output.map(if is_in_place { Draft::replace } else { Draft::create }).transpose()?;
        if self.json {
            return Ok(());
        }
        let verdict = if totals.faulty == 0 {
            "all legal".to_owned()
        } else {
            format!("{} with an error", grouped(totals.faulty))
        };
        writeln!(console, "Replayed {} and {}: {verdict}.", count(totals.games, "game"), count(totals.plies, "ply"))
    }

    fn replay_all(
        &self,
        console: &mut Console,
        replayer: &Replayer,
        mut output: Option<&mut Draft>,
        progress: &Progress,
    ) -> Status<Totals> {
        let mut reader = open(&self.file, self.encoding, progress)?;
        let (mut totals, mut games_read, mut prompt) = (Totals::default(), 0, Prompt::Unopened);
        while totals.games == 0 || self.game.is_none() {
            let mut games: Vec<(u64, Record)> = (games_read + 1..).zip(reader.next_games()?).collect();
            let Some(&(last, _)) = games.last() else { break };
            games_read = last;
            games.retain(|&(number, _)| self.game.is_none_or(|wanted| wanted == number));
            let replays: Vec<Replay> = games.par_iter().map(|(_, record)| replayer.replay(record)).collect();
            for ((number, record), replay) in games.iter().zip(&replays) {
                totals.add(replay);
                if let Some(output) = &mut output {
                    output.write(text_to_save(record, replay)?)?;
                }
                let goes_on = !self.show || show(console, &mut prompt, record, replay.game.as_ref(), *number)?;
                self.report(console, replay, *number)?;
                if !goes_on {
                    return Ok(totals);
                }
            }
        }
        if totals.games == 0 { Err(reader.missing_game(self.game, games_read).into()) } else { Ok(totals) }
    }

    fn report(&self, console: &mut Console, replay: &Replay, number: u64) -> Status {
        if replay.error.is_some() {
            console.fail_later();
        }
        for diagnostic in replay.warnings.iter().chain(&replay.error) {
            console.report(&diagnostic.clone().within(format!("game {number}")));
        }
        if !self.json {
            return Ok(());
        }
        console.json(&json!({
            "game": number,
            "variant": replay.game.as_ref().map(|game| game.variant().name()),
            "plies": replay.plies,
            "replayed": replay.replayed,
            "fen": replay.game.as_ref().map(|game| game.position().fen()),
            "error": replay.error.as_ref().map(json::diagnostic),
            "warnings": replay.warnings.iter().map(json::diagnostic).collect::<Vec<_>>(),
            "fits": replay.fits,
        }))
    }
}

/// A game that cannot be cleaned is copied as it stands, so that nothing is lost.
fn text_to_save(record: &Record, replay: &Replay) -> Result<String> {
    match (&replay.clean, &replay.error) {
        (Some(clean), _) => Ok(clean.text() + "\n"),
        (None, Some(fault)) if fault.code() == Code::FileTooLarge.name() => {
            Err(fault.clone().help("it cannot be copied, so nothing was written").into())
        }
        _ => Ok(format!(
            "{}{}\n\n",
            record.source.text.trim_end(),
            if record.terminator.is_none() && record.fault.is_none() { "\n*" } else { "" }
        )),
    }
}

/// False if the viewer has had enough.
fn show(console: &mut Console, prompt: &mut Prompt, record: &Record, game: Option<&Game>, number: u64) -> Status<bool> {
    let [white, black, event] = ["White", "Black", "Event"].map(|name| printable(record.value(name).unwrap_or("?")));
    writeln!(console, "{} {white} (White) v {black} (Black), {event}\n", console.bold(format!("Game {number}:")))?;
    let Some(game) = game else { return Ok(true) };
    let is_watched = io::stdin().is_terminal() && io::stdout().is_terminal();
    let (moves, mut plies) = (game.moves()?, 0);
    while plies <= moves.len() {
        let last_move = plies.checked_sub(1).map(|index| &moves[index]);
        if let Some(played) = last_move {
            writeln!(
                console,
                "{} {}{}\n",
                game.start().move_number(plies - 1),
                console.bold(played),
                played.effect_clause()
            )?;
        }
        console.board(&game.position_after(plies), last_move, Side::White)?;
        writeln!(console)?;
        let answer = if is_watched {
            prompt.ask(console, "Enter: on, b: back, n: next game, q: quit> ", Vec::new())?
        } else {
            Some(String::new())
        };
        match answer.as_deref().map(str::trim) {
            None | Some("q" | "quit") => return Ok(false),
            Some("n") => return Ok(true),
            Some("b") => plies = plies.saturating_sub(1),
            Some(_) => plies += 1,
        }
    }
    writeln!(console, "Result: {}\n", printable(&record.result().unwrap_or("*".to_owned()))).map(|()| true)
}

/// Each byte read is a step of `progress`.
pub(super) fn open<'a>(path: &Path, encoding: Option<&'static Encoding>, progress: &'a Progress) -> Result<Reader<'a>> {
    if path == Path::new("-") {
        return Reader::new("standard input", io::stdin().lock(), encoding);
    }
    let file = File::open(path).map_err(|cause| unreadable(path, &cause))?;
    progress.begin(file.metadata().map_or(0, |found| found.len()));
    let input: Box<dyn BufRead> = Box::new(BufReader::with_capacity(1 << 16, Counted(file, progress)));
    Reader::new(&path.display().to_string(), input, encoding)
}

struct Counted<'a>(File, &'a Progress);

impl Read for Counted<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes).inspect(|&length| self.1.advance(length as u64))
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, String> {
    let known = [name, &name.replace(['-', '_'], "")]
        .into_iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    known.ok_or("write a name such as utf-8, utf-16, latin1, windows-1251 or koi8-r".to_owned())
}
