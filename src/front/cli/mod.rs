//! The command line has a file for each command.

mod analyse;
mod best;
mod check;
mod columns;
mod completions;
mod console;
mod diff;
mod dxp;
mod explore;
mod fmt;
mod games;
mod hints;
mod hub;
mod json;
mod judge;
mod line;
mod list;
mod lsp;
mod matches;
mod moves;
mod new;
mod options;
mod pdn_file;
mod pdn_log;
mod perft;
mod play;
mod progress_bar;
mod prompt;
mod puzzles;
mod replay;
mod rule_files;
mod selfplay;
mod serve;
mod show;
mod solve;
mod start;
mod suite;
mod tablebase;
mod train;
mod verify;
mod why;

use std::ffi::OsString;

use clap::{Parser, Subcommand};
use console::{Console, Status};
use encoding_rs::Encoding;

use super::input;

const EXAMPLES: &str = "\
VARIANT is a bundled name (see `draughtsman list`) or the path of a .rules file.

Examples:
  draughtsman play english
  draughtsman new mine --from international
  draughtsman check mine.rules
  draughtsman judge mine.rules
  draughtsman perft mine.rules 1-8";

#[derive(Parser)]
#[command(name = "draughtsman", version, about, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    /// The encoding of the files that are read, such as windows-1251 [default: worked out from
    /// each]
    #[arg(long, global = true, value_name = "NAME", value_parser = options::encoding)]
    #[arg(display_order = 100)]
    encoding: Option<&'static Encoding>,
}

#[derive(Subcommand)]
enum Command {
    /// List the bundled variants
    List(list::List),
    /// Write a commented rule file to start from
    New(new::New),
    /// Validate rule files, and run their tests
    Check(check::Check),
    /// Show a variant's board and rules, or write a sheet of them to print
    Show(show::Show),
    /// Show a position and its legal moves
    Moves(moves::Moves),
    /// Count the leaves of the move tree
    Perft(perft::Perft),
    /// Play a game in the terminal
    Play(play::Play),
    /// Find the engine's move, score and line
    Best(best::Best),
    /// Check every game of a PDN file
    Replay(replay::Replay),
    /// Score each move of a recorded game, and show where it was lost
    #[command(alias = "analyze")]
    Analyse(analyse::Analyse),
    /// Find combinations that have one solution, or check composed problems
    Puzzles(puzzles::Puzzles),
    /// Run as an engine that speaks the Hub protocol
    Hub(hub::Hub),
    /// Play against a program that speaks the DamExchange protocol
    Dxp(dxp::Dxp),
    /// Say why a move is or is not legal
    Why(why::Why),
    /// Compare two variants, and find a position where they differ
    Diff(diff::Diff),
    /// Say whether a variant is fair, drawish or already won
    Judge(judge::JudgeCommand),
    /// Try many changes of a variant's rules, and rank them
    Explore(explore::Explore),
    /// Find perfect play for a small game, a position or a few pieces
    Solve(solve::Solve),
    /// Solve every ending of a few pieces, and keep them in files
    Tablebase(tablebase::TablebaseCommand),
    /// Measure balance, draw rate and length in engine games
    Selfplay(selfplay::Selfplay),
    /// Play two or more engines against each other, and say which is stronger
    Match(Box<matches::MatchCommand>),
    /// Teach the engine a variant, from its own games
    Train(train::Train),
    /// Write test positions for a move generator, with their answers
    Suite(suite::Suite),
    /// Hold another program's move generator to the rules
    Verify(verify::Verify),
    /// Lay rule files out one way
    Fmt(fmt::Fmt),
    /// Open the workbench in a browser
    Serve(serve::Serve),
    /// Run as a language server, for an editor
    Lsp(lsp::Lsp),
    /// Print completions for a shell
    Completions(completions::Completions),
}

impl Command {
    fn run(self, console: &mut Console) -> Status {
        match self {
            Self::List(command) => command.run(console),
            Self::New(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Show(command) => command.run(console),
            Self::Moves(command) => command.run(console),
            Self::Perft(command) => command.run(console),
            Self::Play(command) => command.run(console),
            Self::Best(command) => command.run(console),
            Self::Replay(command) => command.run(console),
            Self::Analyse(command) => command.run(console),
            Self::Puzzles(command) => command.run(console),
            Self::Hub(command) => command.run(),
            Self::Dxp(command) => command.run(console),
            Self::Why(command) => command.run(console),
            Self::Diff(command) => command.run(console),
            Self::Judge(command) => command.run(console),
            Self::Explore(command) => command.run(console),
            Self::Solve(command) => command.run(console),
            Self::Tablebase(command) => command.run(console),
            Self::Selfplay(command) => command.run(console),
            Self::Match(command) => command.run(console),
            Self::Train(command) => command.run(console),
            Self::Suite(command) => command.run(console),
            Self::Verify(command) => command.run(console),
            Self::Fmt(command) => command.run(console),
            Self::Serve(command) => command.run(console),
            Self::Lsp(command) => command.run(console),
            Self::Completions(command) => command.run(console),
        }
    }
}

/// Runs one command, and gives its exit status. `arguments` start with the program's name; bad ones end the process.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let CommandLine { command, encoding } = CommandLine::parse_from(arguments);
    input::set_encoding(encoding);
    let mut console = Console::new();
    let status = command.run(&mut console);
    console.finish(status)
}
