//! A snapshot of every file in `rules/`.

use std::collections::HashMap;

use draughtsman::{Game, Route, Square, Variant};

use crate::support::run;

/// Positions with kings and competing captures, and moves to make first.
const PROBES: [(&str, &str); 15] = [
    ("W:Wd4:Bc3,d6,h6", ""),
    ("W:Wa3,g3:Bb4,f4,f6", ""),
    ("W:Wa3,g3:BKb4,f4", ""),
    ("W:WKa5,g3:Bb6,d8,f4,f6", ""),
    ("W:WKa3,g3:Bb4,f4", ""),
    ("W:WKa1:Be5", ""),
    ("W:WKa1:BKe5", ""),
    ("W:WKa1:Bc3,f4", ""),
    ("W:Wb6:Bc7,e7", ""),
    ("W:WKd4:Bc3,f6", ""),
    ("W:WKe1:BKd2,b4,f2,Kf4", ""),
    ("W:WKd4,c3:Bb4,g4,d3,c7", ""),
    ("W:WKc1:Bc3,d5,e4,b3", ""),
    ("W:Wc3:Bd4/b,f4,f2,d2", ""),
    ("W:WKc1,h2:Ba7", "c1-d2 a7-b6 d2-c1 b6-a5 c1-b2"),
];

/// `text` with its columns reversed, if the variant plays on the other colour.
fn placed(variant: &Variant, text: &str) -> String {
    let flip = |letter: char| {
        if letter.is_ascii_lowercase() {
            char::from(2 * b'a' + variant.width() - 1 - letter as u8)
        } else {
            letter
        }
    };
    if variant.position("W:WKc3").is_ok() {
        text.to_owned()
    } else {
        text.chars().map(flip).collect()
    }
}

fn listed(game: &Game) -> String {
    let describe = |legal: &Route| {
        let path: Vec<String> = legal.path().map(|square| square.to_string()).collect();
        let sign = if legal.captured().count() > 0 {
            "x"
        } else {
            "-"
        };
        let mv = legal.as_move();
        let huff = mv.huffed().map(|it| format!("{it}~")).unwrap_or_default();
        let bonus = mv.bonus().map(|it| format!("~{it}")).unwrap_or_default();
        let crowning = if mv.crowns() { "=K" } else { "" };
        let offence = if mv.is_offence() { "?" } else { "" };
        let (before, after) = (game.position(), game.position().play(mv).unwrap());
        let is_demoted = |&square: &Square| {
            before.column(square).count() == 1
                && after
                    .piece_at(square)
                    .is_some_and(|it| it.side() != before.side_to_move())
        };
        let demotions = "=man".repeat(legal.captured().filter(is_demoted).count());
        format!(
            "{huff}{}{bonus}{crowning}{offence}{demotions}",
            path.join(sign)
        )
    };
    let mut moves: Vec<String> = game
        .position()
        .routes()
        .unwrap()
        .iter()
        .map(describe)
        .collect();
    moves.sort();
    if moves.is_empty() {
        "no move".to_owned()
    } else {
        moves.join(" ")
    }
}

fn move_lists(variant: &Variant) -> String {
    let mut lines = vec![format!("start\n  {}", listed(&Game::new(variant.start())))];
    for (fen, line) in PROBES.map(|(fen, line)| (placed(variant, fen), placed(variant, line))) {
        // A probe may hold a square that this board does not play on.
        let Ok(position) = variant.position(&fen) else {
            continue;
        };
        let mut game = Game::new(position);
        if line.split_whitespace().all(|text| {
            game.position()
                .parse_move(text)
                .and_then(|legal| game.play(&legal))
                .is_ok()
        }) {
            lines.push(format!(
                "{}\n  {}",
                format!("{fen} {line}").trim_end(),
                listed(&game)
            ));
        }
    }
    lines.join("\n")
}

#[test]
fn every_rule_file() {
    insta::glob!("../../rules", "*.rules", |path| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let variant = Variant::open(path).unwrap();
        let [flat, table, opening] = ["show --flat", "show --table", "moves"]
            .map(|command| run(&format!("{command} {name}")).ok());
        // The batch path, which is far faster, knows nothing of these.
        let is_general = ["huff", "bonus one", "\npiece ", "becomes"].map(|it| flat.contains(it));
        let enough = if table.contains("tracks") || is_general.contains(&true) {
            1_000_000
        } else {
            100_000_000
        };
        let counts: Vec<u128> = (1..=7)
            .scan(0, |last, depth| {
                *last = (*last < enough).then(|| variant.start().perft(depth).unwrap())?;
                Some(*last)
            })
            .collect();
        insta::assert_snapshot!(format!(
            "{flat}\n{table}\n{opening}\nperft {counts:?}\n\n{}",
            move_lists(&variant)
        ));
    });
}

#[test]
fn variants_that_move_differently_have_different_move_lists() {
    let mut seen: HashMap<String, (&str, String)> = HashMap::new();
    for name in Variant::bundled_names() {
        let flat = run(&format!("show {name} --flat")).ok();
        let blocks = flat.split("\n\n").filter(|block| {
            !["win", "draw", "notation"]
                .iter()
                .any(|it| block.starts_with(it))
        });
        let bears_on_moves = |line: &&str| {
            !["variant", "about", "alias", "goal giveaway"]
                .iter()
                .any(|word| line.starts_with(word))
        };
        let rules: String = blocks.flat_map(str::lines).filter(bears_on_moves).collect();
        let (other, other_rules) = seen
            .entry(move_lists(&Variant::bundled(name).unwrap()))
            .or_insert((name, rules.clone()));
        assert_eq!(*other_rules, rules, "no probe tells {name} from {other}");
    }
}

#[test]
fn bundled_files_pass_their_own_tests_without_warnings() {
    for name in Variant::bundled_names() {
        let summary = run(&format!("check {name} --deny-warnings")).ok();
        assert!(!summary.contains(" 0 tests"), "{name} has no test");
    }
}

#[test]
fn every_name_and_alias_finds_its_own_variant() {
    for listed in run("list --json").json_lines() {
        assert_ne!(listed["about"], "", "{listed}");
        for name in listed["aliases"]
            .as_array()
            .unwrap()
            .iter()
            .chain([&listed["name"]])
        {
            assert_eq!(
                Variant::bundled(&name.as_str().unwrap().to_uppercase())
                    .unwrap()
                    .title(),
                listed["title"]
            );
        }
    }
}
