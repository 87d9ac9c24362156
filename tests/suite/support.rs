//! Runs the binary as a user would, in a folder of its own.

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use draughtsman::{
    Game, Piece, Position, Progress, Side, Square, Variant,
    endgame::Material,
    tablebase::{self, Plan, Tablebases},
};
use serde_json::Value;

pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    command: String,
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, contents);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, hidden ones too.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_draughtsman"));
        command.args(shlex::split(arguments).unwrap());
        self.enclose(command)
    }

    /// Gives the command as a shell starts it after `prelude`, which may set a limit or a trap.
    #[cfg(unix)]
    pub fn command_after(&self, prelude: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{prelude}; exec {} {arguments}", binary())]);
        self.enclose(shell)
    }

    fn enclose(&self, mut command: Command) -> Command {
        command
            .current_dir(self.0.path())
            .env("DRAUGHTSMAN_DATA", self.path("data"))
            .env_remove("DRAUGHTSMAN_TABLEBASES")
            .env_remove("DRAUGHTSMAN_ISA");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // The command may rightly end before it has read everything.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        let (stdout, stderr) = (
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        );
        let status = output
            .status
            .code()
            .filter(|status| (0..=2).contains(status));
        let status =
            status.unwrap_or_else(|| panic!("`draughtsman {arguments}` crashed:\n{stderr}"));
        Run {
            command: arguments.to_owned(),
            status,
            stdout,
            stderr,
        }
    }

    /// What a terminal would show of each command in turn.
    pub fn transcript(&self, commands: &[&str]) -> String {
        commands
            .iter()
            .map(|arguments| self.run(arguments).transcript())
            .collect::<Vec<_>>()
            .join("\n")
    }
}

impl Run {
    pub fn transcript(&self) -> String {
        let errors = if self.stderr.is_empty() {
            String::new()
        } else {
            format!("[stderr]\n{}\n", self.stderr.trim_end())
        };
        let status = if self.status == 0 {
            String::new()
        } else {
            format!("[exit {}]\n", self.status)
        };
        format!(
            "$ draughtsman {}\n{}{errors}{status}",
            self.command, self.stdout
        )
    }

    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.transcript());
        self.stdout
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }
}

pub fn run(arguments: &str) -> Run {
    Sandbox::new().run(arguments)
}

pub fn transcript(commands: &[&str]) -> String {
    Sandbox::new().transcript(commands)
}

/// The text of a variant that extends a bundled one: `english; first white`.
pub fn extending(parent_and_changes: &str) -> String {
    format!("variant \"Test\"\nextends {parent_and_changes}\n")
}

pub fn variant(parent_and_changes: &str) -> Variant {
    Variant::from_text(&extending(parent_and_changes)).unwrap()
}

/// Builds the tablebases of `variant` into a new folder.
pub fn built(variant: &Variant, pieces: u16, has_distances: bool) -> (Sandbox, Plan, Tablebases) {
    let mut options = tablebase::Options::default();
    (options.pieces, options.has_distances, options.memory) = (pieces, has_distances, 256 << 20);
    let (sandbox, plan) = (Sandbox::new(), Plan::new(variant, &options).unwrap());
    plan.build(sandbox.path("endings"), &Progress::new(), |_| {})
        .unwrap();
    let tablebases = Tablebases::open(sandbox.path("endings")).unwrap();
    (sandbox, plan, tablebases)
}

/// Lists the legal moves of a position as text, in order.
pub fn move_texts(variant: &Variant, fen: &str) -> String {
    let routes = variant.position(fen).unwrap().routes().unwrap();
    let mut texts = Vec::from_iter(routes.iter().map(ToString::to_string));
    texts.sort();
    texts.join(" ")
}

/// Plays `moves` from a position.
pub fn played(variant: &Variant, fen: &str, moves: &str) -> Game {
    let mut game = Game::new(variant.position(fen).unwrap());
    for text in moves.split_whitespace() {
        game.play(&game.position().parse_move(text).unwrap())
            .unwrap();
    }
    game
}

/// The path of the binary, as a word of a command line.
#[cfg(unix)]
pub fn binary() -> String {
    shlex::try_quote(env!("CARGO_BIN_EXE_draughtsman"))
        .unwrap()
        .into_owned()
}

/// Sends `child` a signal, such as `TERM`.
#[cfg(unix)]
pub fn send_signal(signal: &str, child: &std::process::Child) {
    let status = Command::new("kill")
        .args(["-s", signal, &child.id().to_string()])
        .status();
    assert!(status.unwrap().success());
}

/// The ways of counting that this processor has.
pub fn instruction_sets() -> Vec<&'static str> {
    let has = |name: &&str| run(&format!("perft english 1 --isa {name}")).status == 0;
    ["general", "portable"]
        .into_iter()
        .chain(["neon", "sse4", "avx2", "avx512"].into_iter().filter(has))
        .collect()
}

/// `None` if some piece has fallen where it cannot stand.
pub fn scattered(
    variant: &Variant,
    armies: [Material; 2],
    random: &mut fastrand::Rng,
) -> Option<Position> {
    let mut builder =
        Position::builder(variant).side_to_move(random.choice([Side::White, Side::Black])?);
    for (side, army) in [Side::White, Side::Black].into_iter().zip(armies) {
        for nth in 0..army.men() + army.kings() {
            let square = Square::new(random.u8(..variant.width()), random.u8(..variant.height()))?;
            builder = builder.put(
                square,
                if nth < army.men() {
                    Piece::man(side)
                } else {
                    Piece::king(side)
                },
            );
        }
    }
    builder.build().ok()
}
