//! The published counts, as plain assertions that no snapshot review can accept away, and the ways
//! of splitting one.

use crate::support::{Sandbox, extending, instruction_sets, run, variant};

fn hold_to_published_counts(most_leaves: u64, options: &str) {
    let rows = include_str!("../data/published-perft.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'));
    for row in rows {
        let [rules, counted, fen, counts] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let expected: Vec<u64> = counts
            .split(' ')
            .map(|count| count.parse().unwrap())
            .take_while(|&count| count <= most_leaves)
            .collect();
        let routes = if counted == "routes" { "--routes" } else { "" };
        let fen = if fen == "start" {
            String::new()
        } else {
            format!("--fen {fen}")
        };
        let sandbox = Sandbox::with("test.rules", extending(rules));
        let run = sandbox.run(&format!(
            "perft test.rules 1-{} --json {routes} {fen} {options}",
            expected.len()
        ));
        let found: Vec<u64> = run
            .json_lines()
            .iter()
            .map(|count| count["leaves"].as_u64().unwrap())
            .collect();
        assert_eq!(found, expected, "{rules} {routes} {fen} {options}");
    }
}

fn leaves(arguments: &str) -> u128 {
    run(&format!("perft {arguments}"))
        .ok()
        .lines()
        .last()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn published_counts() {
    hold_to_published_counts(25_000_000, "");
}

#[test]
fn published_counts_on_every_instruction_set() {
    for name in instruction_sets() {
        hold_to_published_counts(1_200_000, &format!("--isa {name} --cache 0 --threads 1"));
    }
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn deep_published_counts() {
    hold_to_published_counts(u64::MAX, "");
}

#[test]
fn shards_add_up_whatever_else_differs_between_them() {
    for (count, depth, whole) in [
        (1, 8, 845_931),
        (3, 8, 845_931),
        (7, 5, 7361),
        (9, 1, 7),
        (2, 0, 1),
    ] {
        let part = |index: u32| {
            leaves(&format!(
                "english {depth} --shard {index}/{count} --threads {} --cache {}",
                index % 3 + 1,
                index % 2
            ))
        };
        assert_eq!(
            (1..=count).map(part).sum::<u128>(),
            whole,
            "{count} shards at depth {depth}"
        );
    }
}

#[test]
fn divided_counts_add_up() {
    let ring = "english --fen W:WKe1:Bd2,f2,d4,f4,a7";
    for (flag, whole) in [("", 2), ("--routes", 4)] {
        assert_eq!(leaves(&format!("{ring} 3 {flag}")), whole);
        assert_eq!(leaves(&format!("{ring} 3 {flag} --divide")), whole);
    }
}

#[test]
fn the_cache_tells_streaks_apart() {
    let count = |options: &str| leaves(&format!("frisian 9 --fen W:WK46,45:BK5,6 {options}"));
    assert_eq!(count("--cache 1"), count("--cache 0 --isa general"));
}

#[test]
fn counts_pass_64_bits_and_stop_at_128() {
    let rules = "gothic; king { capture none }";
    let sandbox = Sandbox::with("peace.rules", extending(rules));
    let count = |depth: u32| sandbox.run(&format!("perft peace.rules {depth} --fen W:WKa1:BKh8"));
    assert!(count(30).ok().trim().parse::<u128>().unwrap() > u128::from(u64::MAX));
    let overflow = count(64);
    assert_eq!((overflow.status, overflow.stdout.as_str()), (1, ""));
    assert!(overflow.stderr.starts_with("error[count-overflow]"));
}

#[test]
fn too_many_jumps_is_an_error_that_names_the_position() {
    let start = variant(
        "gothic; board 16 x 16 plain; setup rows 2, 4, 6, 8; man { capture all }; promotion { \
         timing at-rest }",
    )
    .start();
    let error = start.perft(1).unwrap_err();
    assert_eq!(error.code().name(), "too-many-jumps");
    assert!(error.to_string().contains(&start.fen()));
    assert_eq!(start.moves().unwrap_err().code().name(), "too-many-jumps");
}

#[test]
fn each_branch_gives_the_position_that_it_counts_from() {
    let count = run("perft russian 4 --divide --json").json();
    let branches = count["divide"].as_array().unwrap();
    assert_eq!(branches.len(), 7);
    for branch in branches {
        let fen = branch["fen"].as_str().unwrap();
        let under = run(&format!("perft russian 3 --fen {fen} --json")).json();
        assert_eq!(under["leaves"], branch["leaves"], "{fen}");
    }
}
