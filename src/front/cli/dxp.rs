//! The `dxp` command runs an engine for programs that speak DamExchange.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, TcpListener},
    path::PathBuf,
    time::Duration,
};

use clap::{Args, value_parser};

use super::{
    console::{Console, Status},
    matches::{Conditions, Contestant},
    options::{SearchThreads, TablebasesOption, Threads, WeightsOption, duration, search_depth},
    pdn_log::{self, PdnLog},
};
use crate::{
    arena::{EnginePlayer, MatchOptions},
    diagnostics::{Code, Diagnostic, Result, printable},
    engine::{Limits, MAX_DEPTH},
    front::{
        dxp::{self, Connection, DxpEngine, Followed, Follower, Whereabouts},
        hub::ENGINE_STANDARD,
        input,
        subprocess::Log,
    },
};

const USUAL_MOVE_TIME: Duration = Duration::from_secs(1);

#[derive(Args)]
#[command(after_help = "`match` plays from varied openings, and can start the other engine.")]
pub(super) struct Dxp {
    /// A bundled name, or the path of a .rules file
    #[arg(default_value = ENGINE_STANDARD)]
    variant: PathBuf,
    /// Wait for an initiator on this port; 0 for any free one
    #[arg(long, default_value_t = dxp::USUAL_PORT)]
    port: u16,
    /// The address to wait on. Anyone who can reach it can play
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// Be the initiator, and ask the follower that waits there for games
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["port", "listen"])]
    connect: Option<Whereabouts>,
    /// End after this many games [default: 2 with --connect, and otherwise no limit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    games: Option<u64>,
    /// The engine's greatest depth
    #[arg(long, value_name = "PLIES")]
    #[arg(value_parser = search_depth())]
    depth: Option<u32>,
    /// The time for a move, such as 2 or 200ms [default: by the initiator's clock, or 1 second]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    tablebases: TablebasesOption,
    #[command(flatten)]
    threads: SearchThreads,
    /// Decides between moves that score the same
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save the games in this new file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Keep all that is said to and by the other program in this new file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl Dxp {
    pub fn run(self, console: &mut Console) -> Status {
        let variant = input::variant(&self.variant)?;
        dxp::check(&variant)?;
        let limits = Limits::depth(self.depth.unwrap_or(MAX_DEPTH));
        let follower = Follower {
            evaluation: self.weights.evaluation(&variant)?,
            tablebases: self.tablebases.open_for(&variant)?,
            variant,
            options: self.threads.engine_options().with_seed(self.seed),
            limits: self.time.map_or(limits, |time| limits.with_move_time(time)),
        };
        let log = Log::create(self.log.as_deref())?;
        match &self.connect {
            Some(whereabouts) => self.initiate(console, follower, whereabouts, &log)?,
            None => self.follow(console, &follower, &log)?,
        }
        Ok(log.check()?)
    }

    fn initiate(
        &self,
        console: &mut Console,
        own: Follower,
        whereabouts: &Whereabouts,
        log: &Log,
    ) -> Status {
        let time = self.time.unwrap_or(USUAL_MOVE_TIME);
        let ours = EnginePlayer {
            options: own.options,
            limits: own.limits.with_move_time(time),
            evaluation: own.evaluation,
        }
        .with_tablebases(&own.tablebases);
        let theirs = DxpEngine {
            whereabouts: whereabouts.clone(),
            time,
            chat: None,
            timeout: None,
            log: log.clone(),
        };
        let players = [
            Contestant::new("Draughtsman", ours),
            Contestant::new("follower", theirs),
        ];
        let conditions = Conditions::from_the_start(self.seed, self.pdn.clone());
        let options = MatchOptions {
            games: self.games.or(Some(2)),
            ..conditions.options()
        };
        conditions.play(console, &own.variant, &players, options, &Threads::ONE)
    }

    fn follow(&self, console: &mut Console, follower: &Follower, log: &Log) -> Status {
        let failed = |cause: io::Error| {
            let message = format!(
                "cannot listen on port {} of {}: {cause}",
                self.port, self.listen
            );
            Diagnostic::error(Code::Unsupported, message).help("`--port 0` takes any free port")
        };
        let listener = TcpListener::bind((self.listen, self.port)).map_err(failed)?;
        let mut pdn = PdnLog::create(self.pdn.as_deref())?;
        console.outlive_reader();
        writeln!(console, "{}", listener.local_addr().map_err(failed)?)?;
        console.flush()?;
        let mut games = 0;
        // A connection that fails as it is made is no reason to stop listening.
        for connection in listener
            .incoming()
            .filter_map(|it| Connection::new(it.ok()?, &log.for_conversation()).ok())
        {
            while let Some(followed) = follower.next_game(&connection)? {
                games += 1;
                pdn.add(|| record(games, &followed))?;
                let [white, black] = &followed.names;
                let sentence = printable(&followed.sentence);
                writeln!(console, "{games}. {white} against {black}. {sentence}")?;
                console.flush()?;
                if Some(games) == self.games {
                    return Ok(());
                } else if followed.is_last {
                    break;
                }
            }
        }
        Ok(())
    }
}

fn record(number: u64, followed: &Followed) -> Result<String> {
    let players = followed.names.each_ref().map(String::as_str);
    let mut writer = pdn_log::round("DXP", number, players, &followed.game, followed.verdict)?;
    writer.add_comment(&printable(&followed.sentence));
    writer.text()
}
