//! Runs the examples in the README and in `docs/`.
//!
//! A `rules` block is checked, or if a file name follows the word, saved for later commands. In a
//! `console` block each `$` line is run, and must print what follows it; `...` stands for any lines
//! and `[..]` for any text.
//!
//! An image in `docs/diagrams/` has the command that draws it as its title. To draw them afresh,
//! run these tests with `DRAUGHTSMAN_REDRAW=1`.

use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
};

use crate::support::{Sandbox, extending, run};

fn pages() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let paths = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| {
            (
                path.display().to_string(),
                fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
            )
        })
        .collect()
}

#[test]
fn examples_do_what_the_manual_says() {
    let mut examples = 0;
    for (_, page) in pages() {
        let sandbox = Sandbox::new();
        for block in page.split("\n```").skip(1).step_by(2) {
            let (heading, body) = block.split_once('\n').unwrap();
            match heading.split_once(' ').unwrap_or((heading, "")) {
                ("rules", "") => drop(
                    Sandbox::with("example.rules", body)
                        .run("check example.rules --deny-warnings")
                        .ok(),
                ),
                (_, name) if !name.is_empty() => sandbox.write(name, format!("{body}\n")),
                ("console", _) => format!("\n{body}")
                    .split("\n$ draughtsman ")
                    .skip(1)
                    .for_each(|example| run_example(&sandbox, example)),
                _ => continue,
            }
            examples += 1;
        }
    }
    assert!(examples > 10, "only {examples} examples were found");
}

fn run_example(sandbox: &Sandbox, example: &str) {
    let (arguments, expected) = example.split_once('\n').unwrap_or((example, ""));
    let run = sandbox.run(arguments);
    let said = format!("{}{}", run.stderr, run.stdout);
    let check = snapbox::Assert::new().normalize_paths(false);
    check.eq(
        format!("$ {arguments}\n{}\n", said.trim_end()),
        format!("$ {arguments}\n{}\n", expected.trim_end()),
    );
}

/// A diagram is an image such as `![...](diagrams/NAME.svg "draughtsman show english --svg")`.
struct Diagram<'a> {
    file: &'a str,
    arguments: &'a str,
    /// The page from this diagram to the next.
    text_after: &'a str,
}

fn diagrams(page: &str) -> impl Iterator<Item = Diagram<'_>> {
    page.split("](diagrams/").skip(1).map(|rest| {
        let (link, text_after) = rest.split_once(')').unwrap();
        let (file, title) = link
            .split_once(" \"draughtsman ")
            .unwrap_or_else(|| panic!("{link} needs its command as its title"));
        Diagram {
            file,
            arguments: title.trim_end_matches('"'),
            text_after,
        }
    })
}

#[test]
fn diagrams_are_what_the_program_draws() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/diagrams");
    let mut unused: BTreeSet<PathBuf> = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "svg"))
        .collect();
    for (_, page) in pages() {
        for diagram in diagrams(&page) {
            let path = folder.join(diagram.file);
            let drawn = run(diagram.arguments).ok();
            if env::var_os("DRAUGHTSMAN_REDRAW").is_some() {
                fs::write(&path, &drawn).unwrap();
            }
            assert!(
                fs::read_to_string(&path).is_ok_and(|kept| kept == drawn),
                "{} is missing or out of date: run this test with DRAUGHTSMAN_REDRAW=1",
                path.display()
            );
            unused.remove(&path);
        }
    }
    assert!(unused.is_empty(), "no page shows {unused:?}");
}

/// Each row of such a table has a change to the diagram's variant, and the moves that it allows.
#[test]
fn the_moves_under_a_diagram_are_the_legal_ones() {
    let mut rows = 0;
    for (_, page) in pages() {
        for diagram in diagrams(&page) {
            let Some((_, table)) = diagram
                .text_after
                .split_once("legal moves |\n| --- | --- |\n")
            else {
                continue;
            };
            let words: Vec<&str> = diagram.arguments.split(' ').collect();
            let ["show", variant, "--fen", fen, "--svg"] = words[..] else {
                panic!(
                    "{} has a table of moves, so it must show a FEN",
                    diagram.file
                );
            };
            for row in table.lines().take_while(|line| !line.is_empty()) {
                let (change, _) = row.trim_start_matches("| `").split_once('`').unwrap();
                let moves = legal_moves(&extending(&format!("{variant}; {change}")), fen);
                assert_eq!(row, format!("| `{change}` | {moves} |"), "{}", diagram.file);
                rows += 1;
            }
        }
    }
    assert!(rows > 20, "only {rows} rows were found");
}

/// Lists the moves as the manual's tables do.
fn legal_moves(rules: &str, fen: &str) -> String {
    let answer = Sandbox::with("example.rules", rules)
        .run(&format!("moves example.rules --fen {fen} --json"))
        .json();
    let mut texts = Vec::new();
    for legal in answer["moves"].as_array().unwrap() {
        let crowns = legal["crowns"].as_bool().unwrap();
        let crown = if crowns { " crowns" } else { "" };
        let taken = match legal["captured"].as_array().unwrap().len() {
            0 | 1 => String::new(),
            count => format!(" ({count} pieces)"),
        };
        texts.push(format!("{}{taken}{crown}", legal["text"].as_str().unwrap()));
    }
    texts.join(", ")
}

/// Gives the anchor that GitHub makes of each heading.
fn anchors(page: &str) -> Vec<String> {
    let prose = page.split("\n```").step_by(2).flat_map(str::lines);
    prose
        .filter(|line| line.starts_with('#'))
        .map(|heading| {
            let mut title = heading.trim_start_matches('#').trim().to_lowercase();
            title.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
            title.replace(' ', "-")
        })
        .collect()
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        for rest in page.split("](").skip(1) {
            let link = rest.split([')', ' ']).next().unwrap();
            if link.starts_with("http") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                PathBuf::from(&path)
            } else {
                Path::new(&path).with_file_name(file)
            };
            assert!(target.exists(), "{path}: {link} leads to no file");
            if !anchor.is_empty() {
                let headings = anchors(&fs::read_to_string(&target).unwrap());
                assert!(
                    headings.iter().any(|heading| heading == anchor),
                    "{path}: {link} leads to no heading"
                );
            }
        }
    }
}

#[test]
fn every_bundled_variant_is_in_the_manual() {
    for name in draughtsman::Variant::bundled_names() {
        assert!(
            include_str!("../../docs/variants.md").contains(&format!("`{name}`")),
            "{name}"
        );
    }
}
