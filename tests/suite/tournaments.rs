//! Matches can stop by an SPRT, keep clocks, and have more than two players.

use std::{thread, time::Duration};

use draughtsman::{
    Game, Move, Progress, Side, Variant,
    arena::{
        Clock, Entrant, Match, MatchOptions, Openings, Player, PlayerError, RandomPlayer,
        TimeControl,
    },
};
use serde_json::Value;

use crate::support::{Sandbox, run, transcript};

fn results(standing: &Value) -> [u64; 4] {
    ["games", "wins", "draws", "losses"].map(|key| standing[key].as_u64().unwrap())
}

#[test]
fn an_sprt_stops_at_the_same_game_on_any_number_of_threads() {
    let tested = |players: &str, threads: u32| {
        run(&format!(
            "match thai {players} --sprt -10,30 --threads {threads} --json"
        ))
        .json()
    };
    let gain = tested("depth=3 depth=2", 1);
    assert_eq!(gain["sprt"], tested("depth=3 depth=2", 3)["sprt"]);
    assert_eq!(gain["sprt"]["accepted"], "H1");
    assert!(gain["sprt"]["llr"].as_f64() >= gain["sprt"]["bounds"][1].as_f64());
    assert_eq!(tested("depth=2 depth=3", 2)["sprt"]["accepted"], "H0");

    // One pair fewer is not enough.
    let fewer = results(&gain)[0] - 2;
    let undecided = tested(&format!("depth=3 depth=2 --games {fewer}"), 2);
    assert!(
        undecided["sprt"]["accepted"].is_null() && undecided["games"] == fewer,
        "{undecided}"
    );
}

#[test]
fn an_sprt_that_has_counted_repeated_games_says_so() {
    let said = run("match thai depth=4 depth=1 --opening 0 --sprt 0,30").ok();
    assert!(said.contains("so it may be too sure"), "{said}");
}

#[test]
fn a_tournament_is_a_match_between_each_two_players() {
    let (sandbox, players) = (Sandbox::new(), ["depth=2", "random", "depth=4"]);
    let command = format!(
        "match thai {} --games 9 --json --pdn all.pdn",
        players.join(" ")
    );
    let tournament = sandbox.run(&command).json();
    for (index, [first, second]) in [[0, 1], [0, 2], [1, 2]].into_iter().enumerate() {
        let alone = run(&format!(
            "match thai {} {} --games 9 --json",
            players[first], players[second]
        ))
        .json();
        let meeting = &tournament["matches"][index];
        assert_eq!(
            (results(meeting), &meeting["players"]),
            (results(&alone), &alone["players"])
        );
    }
    let ratings = tournament["ratings"].as_array().unwrap();
    let order = Vec::from_iter(ratings.iter().map(|it| it["player"].as_str().unwrap()));
    assert_eq!(order, ["C", "A", "B"]);
    assert!(
        ratings
            .iter()
            .map(|it| it["elo"].as_f64().unwrap())
            .sum::<f64>()
            .abs()
            < 1e-6
    );

    let games = sandbox.run("replay all.pdn --json").json_lines();
    let whites = Vec::from_iter(games.iter().map(|it| it["tags"]["White"].as_str().unwrap()));
    assert_eq!(whites.len(), 27);
    assert_eq!(
        whites[..6],
        [
            "depth=2", "depth=2", "random", "random", "depth=4", "depth=4"
        ]
    );
}

#[test]
fn players_with_no_games_have_no_ratings() {
    let command = "match thai depth=1 depth=2 random --games 2 --shard 3/4";
    assert!(run(command).ok().starts_with("There are no ratings"));
    let ratings = &run(&format!("{command} --json")).json()["ratings"];
    assert_eq!(ratings.as_array().map(Vec::len), Some(0));
}

#[test]
fn settings_that_do_not_go_together_are_refused() {
    let crowd = format!("match thai {}", ["random"; 27].join(" "));
    insta::assert_snapshot!(transcript(&[
        "match thai random random random --sprt 0,5",
        "match thai random random --sprt 5,0",
        "match thai random random --sprt 0,5 --shard 1/2",
        "match thai tc=1:30 random",
        "match thai tc=10+0.1,time=1 random",
        "match thai hash=1GB random",
        "match thai threads=0 random",
        "match international dxp=27531,tc=60 random",
        "match thai depth=1, weights=none depth=2",
        "match thai hub=engine,threads=2,param.threads=1 random",
        &crowd,
    ]));
}

/// This entrant makes the first legal move, and at one move of each game it outsleeps its clock.
struct Dawdler {
    clocks: Vec<Clock>,
}

impl Entrant for Dawdler {
    fn new_player(&self, _: &Variant, _: &Progress) -> Result<Box<dyn Player>, PlayerError> {
        Ok(Box::new(Self { clocks: Vec::new() }))
    }

    fn time_control(&self) -> Option<TimeControl> {
        "2/0.3+0.01".parse().ok()
    }
}

impl Player for Dawdler {
    fn begin(&mut self, _: &Game, _: Side, _: u64) -> Result<(), PlayerError> {
        self.clocks.clear();
        Ok(())
    }

    fn show_clock(&mut self, clock: Clock) {
        self.clocks.push(clock);
    }

    fn choose(&mut self, game: &Game, _: &Progress) -> Result<Option<Move>, PlayerError> {
        if let [first, second] = self.clocks[..] {
            assert_eq!([first.moves_to_go, second.moves_to_go], [Some(2), Some(1)]);
            thread::sleep(second.remaining + Duration::from_millis(1));
        }
        Ok(Some(game.position().moves()?[0]))
    }
}

#[test]
fn a_player_whose_clock_runs_out_loses() {
    let openings = Openings::random(Game::new(Variant::bundled("english").unwrap().start()));
    let mut options = MatchOptions::default();
    options.games = Some(2);
    let dawdler = Dawdler { clocks: Vec::new() };
    let mut contest = Match::new([&RandomPlayer, &dawdler], openings, options);
    contest.play(&Progress::new(), |_| Ok(())).unwrap();
    let standing = contest.standing();
    assert_eq!((standing.wins, standing.forfeits.len()), (2, 2));
    assert!(
        standing.forfeits[0]
            .foul
            .deed
            .starts_with("ran out of time")
    );
}

#[cfg(unix)]
#[test]
fn a_hub_engine_is_told_its_clock_its_memory_and_its_threads() {
    let sandbox = Sandbox::new();
    let hub = format!(
        "hub={} hub,depth=2,tc=40/600+2,hash=3,threads=2",
        crate::support::binary()
    );
    let mut command = sandbox
        .command("match english depth=2,tc=600+2,hash=1,threads=2 --games 2 --log said --json");
    let standing: Value =
        serde_json::from_slice(&command.arg(hub).output().unwrap().stdout).unwrap();
    assert!(
        standing["games"] == 2 && standing["forfeits"] == Value::Array(Vec::new()),
        "{standing}"
    );
    let said = sandbox.read("said");
    for line in [
        "> set-param name=hash value=3",
        "> set-param name=threads value=2",
        "> level depth=2 moves=40 time=598.000 inc=2",
        "> level depth=2 moves=39 time=",
    ] {
        assert!(said.contains(line), "{line}");
    }
}
