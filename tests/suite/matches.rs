//! Matches are paired, repeatable and refereed, whoever plays in them.

use serde_json::Value;

use crate::support::{Sandbox, run};

const MATCH: &str = "match thai depth=4 depth=2 --games 11 --seed 5 --json";

fn results(standing: &Value) -> [u64; 4] {
    ["games", "wins", "draws", "losses"].map(|key| standing[key].as_u64().unwrap())
}

fn replayed(sandbox: &Sandbox, file: &str) -> Vec<Value> {
    let replay = sandbox.run(&format!("replay {file} --json"));
    assert_eq!(replay.status, 0, "{}", replay.transcript());
    replay.json_lines()
}

#[test]
fn each_opening_is_played_from_both_sides_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for threads in [1, 3] {
        sandbox
            .run(&format!("{MATCH} --threads {threads} --pdn {threads}.pdn"))
            .ok();
    }
    assert_eq!(sandbox.read("1.pdn"), sandbox.read("3.pdn"));
    let games = replayed(&sandbox, "1.pdn");
    let opening = |game: &Value| game["moves"].as_array().unwrap()[..6].to_vec();
    assert_eq!(games.len(), 11);
    for pair in games.chunks_exact(2) {
        assert_eq!(opening(&pair[0]), opening(&pair[1]));
        assert_eq!(
            [&pair[0]["tags"]["White"], &pair[1]["tags"]["Black"]],
            ["depth=4"; 2]
        );
    }
    assert_ne!(opening(&games[0]), opening(&games[2]));
}

#[test]
fn shards_add_up() {
    let parts =
        [1, 2, 3, 4].map(|index| results(&run(&format!("{MATCH} --shard {index}/4")).json()));
    assert_eq!(parts.map(|part| part[0]), [4, 3, 2, 2]);
    let sums = [0, 1, 2, 3].map(|key| parts.iter().map(|part| part[key]).sum::<u64>());
    assert_eq!(sums, results(&run(MATCH).json()));
}

#[test]
fn each_low_level_beats_the_one_below() {
    let players = ["random", "level=1", "level=2", "level=3", "level=4"];
    for pair in players.windows(2) {
        let command = format!("match russian {} {} --games 30 --json", pair[1], pair[0]);
        let score = run(&command).json()["score"]["low"].as_f64().unwrap();
        assert!(score > 0.5, "{command}: {score}");
    }
}

#[test]
fn openings_come_from_fens_or_from_games() {
    let sandbox = Sandbox::with("ballots.pdn", "1. 11-15 23-19 *\n\n1. 9-14 22-18 *\n");
    sandbox.write("plain.txt", "B:W21-32:B1-12\nW:W21-32:B1-11,15\n");
    sandbox.write(
        "saved.txt",
        "\u{feff}# Two\r\n\r\n b:W21-32:B1-12 \r\n\"W:W21-32:B1-11,15\" % last",
    );
    let games_from = |file: &str| {
        let command = format!("match english depth=2 depth=1 --openings {file} --pdn {file}.out");
        sandbox.run(&command).ok();
        replayed(&sandbox, &format!("{file}.out"))
    };
    let first_moves: Vec<Value> = games_from("ballots.pdn")
        .iter()
        .map(|it| it["moves"][0]["text"].clone())
        .collect();
    assert_eq!(first_moves, ["11-15", "11-15", "9-14", "9-14"]);
    let games = games_from("plain.txt");
    assert_eq!(games.len(), 4);
    assert!(games[3]["tags"]["FEN"].as_str().unwrap().ends_with("11,15"));
    assert_eq!(games, games_from("saved.txt"));
}

#[test]
fn whole_games_give_their_first_plies_as_openings() {
    let line = "1. 11-15 23-19 2. 8-11 22-17 3. 4-8 17-13 4. 15-18 24-20";
    let sandbox = Sandbox::with("book.pdn", format!("{line} *\n"));
    sandbox.write("resigned.pdn", format!("{line} 1-0\n"));
    let selfplay = "selfplay english --games 1 --depth 2 --pdn";
    sandbox.run(&format!("{selfplay} ended.pdn")).ok();
    sandbox
        .run(&format!("{selfplay} adjourned.pdn --max-plies 30"))
        .ok();
    let cases = [
        ("book.pdn", "", 8),
        ("book.pdn", "--opening 3", 3),
        ("resigned.pdn", "", 6),
        ("resigned.pdn", "--opening 20", 8),
        ("ended.pdn", "", 6),
        ("ended.pdn", "--opening 10", 10),
        ("adjourned.pdn", "", 6),
    ];
    for (index, (file, option, plies)) in cases.into_iter().enumerate() {
        let one_more_ply = "match english random random --games 1 --max-plies 1";
        sandbox
            .run(&format!(
                "{one_more_ply} --openings {file} {option} --pdn {index}.pdn"
            ))
            .ok();
        let [source, played] = [file, &format!("{index}.pdn")].map(|name| {
            replayed(&sandbox, &format!("{name} --rules english"))[0]["moves"]
                .as_array()
                .unwrap()
                .clone()
        });
        assert_eq!(played.len(), plies + 1, "{file} {option}");
        assert_eq!(played[..plies], source[..plies], "{file} {option}");
    }
}

#[test]
fn reports_and_refusals() {
    let sandbox = Sandbox::with("bad.txt", "B:W21-32:B1-12\nW:W99:B1\n");
    sandbox.write("over.txt", "W:W:B1\n");
    sandbox.write("empty.txt", "\n");
    sandbox.write("illegal.pdn", "1. 11-15 23-14 *\n");
    let mut settings = insta::Settings::clone_current();
    settings.add_filter(r"[0-9.]+ m?s\b", "[time]");
    settings.add_filter(r"The times are unequal.*\n", "");
    let _filters = settings.bind_to_scope();
    insta::assert_snapshot!(sandbox.transcript(&[
        "match thai depth=4 depth=2,name=Shallow --games 20",
        "match thai depth=4 random --games 4",
        "match thai depth=1 depth=1 --games 6 --fen W:Wa1:Bh8 --opening 0 --max-plies 1",
        "match english dpeth=4 random",
        "match english depth=0 random",
        "match english depth=1,depth=2 random",
        "match english hub=scan,weights=none random",
        "match english dxp=./engine random",
        "match english weights=missing random",
        "match english hub=./missing random",
        r"match english 'hub=C:\Scan\scan.exe hub,dir=C:\No Such, Folder' random",
        "match english dxp=27531,dir=scan random",
        "match lasca hub=./missing random",
        "match english random random --openings bad.txt",
        "match english random random --openings over.txt",
        "match english random random --openings empty.txt",
        "match english random random --openings illegal.pdn",
    ]));
}
