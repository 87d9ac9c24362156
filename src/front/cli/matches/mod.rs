//! The `match` command plays two players against each other, or more in a tournament.

mod player;
mod report;
mod tournament;

use std::path::PathBuf;

use clap::{Args, value_parser};
pub(super) use player::Contestant;
pub(super) use report::results;

use super::{
    console::{Console, Status},
    json,
    options::{TablebasesOption, Threads},
    pdn_log::PdnLog,
    progress_bar::with_progress,
    start::Start,
};
use crate::{
    Variant,
    arena::{Match, MatchOptions, Openings, Sprt, Tournament, letter},
    diagnostics::{Code, Diagnostic},
    front::{input, interrupt, subprocess::Log},
    jobs::Shard,
};

const PLAYERS: &str = "\
A player is settings joined by commas:
  depth=6  time=100ms  nodes=5000  level=3   where the search stops [default: time=100ms]
  tc=10+0.1                                  a clock: seconds for the game, and for each move
  hash=64  threads=2                         its transposition table in MB, and its search threads
  weights=FILE  weights=none                 for this program's engine
  tablebases=DIR  tablebases=none            its solved endings [default: as --tablebases says]
  random                                     any legal move
  hub=COMMAND                                an outside engine that speaks Hub
  param.NAME=VALUE                           one of that engine's own parameters
  dxp=HOST:PORT  dxp=COMMAND                 one that speaks DXP; {port} in COMMAND is a free port
  dir=FOLDER                                 where COMMAND runs
  chat=TEXT  timeout=10s  name=TEXT          sent before a DXP game; when a move is lost; for PDN

Examples:
  draughtsman match english depth=6 depth=6,weights=none
  draughtsman match english tc=2+0.02,weights=new.weights tc=2+0.02 --sprt 0,10
  draughtsman match russian level=1 level=2 level=3 random --games 40
  draughtsman match international time=100ms 'hub=./scan hub,dir=scan_31,param.book=false'";

#[derive(Args)]
#[command(after_help = PLAYERS)]
pub(super) struct MatchCommand {
    /// A bundled name, or the path of a .rules file
    variant: PathBuf,
    /// The player whose results are given, such as depth=6,weights=FILE
    #[arg(value_name = "A")]
    first: player::PlayerArgument,
    /// Its opponent. With more than one, all the players meet in a tournament
    #[arg(value_name = "B", required = true)]
    others: Vec<player::PlayerArgument>,
    /// How many games each two players have [default: two for each of --openings, or else 200, or 100,000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: Option<u64>,
    /// Play until it is clear whether A's lead is ELO0 or ELO1, such as 0,10; alpha= and beta= set the risks
    #[arg(
        long,
        value_name = "ELO0,ELO1",
        allow_hyphen_values = true,
        conflicts_with = "shard"
    )]
    sprt: Option<Sprt>,
    #[command(flatten)]
    conditions: Conditions,
    /// Keep all that is said to and by outside engines in this new file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Play only part I of N; the parts add up to the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    tablebases: TablebasesOption,
    #[command(flatten)]
    threads: Threads,
}

/// The conditions say how a match is played and reported, whoever plays it.
#[derive(Args)]
#[group(id = "conditions")]
pub(super) struct Conditions {
    /// Start the games from those of a PDN file, or from a FEN on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "play"])]
    openings: Option<PathBuf>,
    /// The plies of each opening: random ones, or the first of each game of --openings [default: 6]
    #[arg(long, value_name = "PLIES")]
    opening: Option<u8>,
    #[command(flatten)]
    start: Start,
    /// Stop a game this long after its opening, and count it as a draw
    #[arg(long, value_name = "PLIES", default_value_t = MatchOptions::default().max_plies as u16)]
    #[arg(value_parser = value_parser!(u16).range(1..=10_000))]
    max_plies: u16,
    /// The same seed gives the same openings, and with no limit on time the same games
    #[arg(long, value_name = "N", default_value_t = MatchOptions::default().seed)]
    seed: u64,
    /// Save the games in this new file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl MatchCommand {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        let log = Log::create(self.log.as_deref())?;
        let tablebases = self.tablebases.open_for(&variant)?;
        let arguments = Vec::from_iter([&self.first].into_iter().chain(&self.others));
        if arguments.len() > 2 && arguments.iter().any(|it| it.ends_in_comma()) {
            let error = Diagnostic::error(
                Code::Unsupported,
                "a player of the tournament ends in a comma",
            );
            return Err(error
                .help("a space starts another player, so put none after a comma")
                .into());
        }
        let mut players = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let label = letter(index.min(Tournament::MAX_ENTRANTS)).to_string();
            players.push(argument.enter(&variant, &tablebases, log.labelled(&label))?);
        }
        let threads = match arguments.iter().any(|it| it.plays_one_game_at_a_time()) {
            true => Threads::ONE,
            false => self
                .threads
                .shared_by(arguments.iter().map(|it| it.threads()).max().unwrap_or(1)),
        };
        let options = MatchOptions {
            games: self.games,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            sprt: self.sprt,
            ..self.conditions.options()
        };
        match players.as_array() {
            Some(players) => self
                .conditions
                .play(console, &variant, players, options, &threads)?,
            None => tournament::play(
                &self.conditions,
                console,
                &variant,
                &players,
                options,
                &threads,
            )?,
        }
        Ok(log.check()?)
    }
}

impl Conditions {
    pub fn from_the_start(seed: u64, pdn: Option<PathBuf>) -> Self {
        Self {
            openings: None,
            opening: Some(0),
            start: Start {
                fen: None,
                play: None,
            },
            max_plies: MatchOptions::default().max_plies as u16,
            seed,
            pdn,
            json: false,
        }
    }

    pub fn options(&self) -> MatchOptions {
        MatchOptions {
            seed: self.seed,
            max_plies: self.max_plies.into(),
            ..MatchOptions::default()
        }
    }

    pub fn play(
        &self,
        console: &mut Console,
        variant: &Variant,
        players: &[Contestant; 2],
        options: MatchOptions,
        threads: &Threads,
    ) -> Status {
        let entrants = players.each_ref().map(|player| &*player.entrant);
        let mut contest = Match::new(entrants, self.openings(variant)?, options);
        let names = players.each_ref().map(|player| player.name.as_str());
        let pool = threads.pool()?;
        let mut log = PdnLog::create(self.pdn.as_deref())?;
        let all_played = with_progress("playing", |progress| {
            interrupt::cancel_first(progress);
            pool.install(|| {
                contest.play(progress, |played| {
                    log.add(|| report::record(played, &names, self.seed))
                })
            })
        });
        let standing = contest.standing();
        // The games of a match that was cut short are evidence all the same.
        if all_played.is_ok() || standing.games() > 0 {
            match self.json {
                true => console.json(
                    &json::Standing::new(variant.name(), names, standing)
                        .tested_by(options.sprt, standing),
                )?,
                false => write!(console, "{}", report::text(names, standing, options.sprt))?,
            }
        }
        log.close(console, all_played)
    }

    fn openings(&self, variant: &Variant) -> Status<Openings> {
        Ok(match &self.openings {
            Some(path) => Openings::open_in(path, variant, self.opening, input::encoding())?,
            None => Openings::random_of(
                self.start.game(variant)?.unless_over()?,
                self.opening.map_or(Openings::USUAL_PLIES, usize::from),
            ),
        })
    }
}
