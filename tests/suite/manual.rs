//! Runs the examples in the README and in `docs/`.
//!
//! A `rules` block is checked, or if a file name follows the word, saved for later commands. In a
//! `console` block each `$` line is run, and must print what follows it; `...` stands for any lines
//! and `[..]` for any text.

use std::{fs, path::Path};

use crate::support::Sandbox;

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

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(
                link.starts_with("http") || Path::new(&path).parent().unwrap().join(link).exists(),
                "{path}: {link}"
            );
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
