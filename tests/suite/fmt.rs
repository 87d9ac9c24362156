//! Tests that there is one layout, which keeps comments and meaning.

use fastrand::Rng;

use crate::{
    random::invention,
    support::{Sandbox, extending, run},
};

const UNTIDY: &str = "

  // Ours.
VARIANT: “My \\\"own\\\" game”;extends English   # the parent



Board 8X8 Checkered
setup white A1 ,kc1,
   # and the others
   e1
black b8
KING # flies
{ move Flying diagonal ;capture = flying diagonal,

}
capture{

  priority most-pieces,  # first
  most-kings


  # Unlike English.
  removal immediate # at once
  # The end.

}
draw {
  ending 1..2 pieces with 1 + kings vs 1 king after 5
}
man {
}
test \"t\"{expect perft 5 ; expect routes 5}
# Last.";

#[test]
fn an_untidy_file() {
    let sandbox = Sandbox::with("mine.rules", UNTIDY);
    let said = sandbox.transcript(&[
        "fmt mine.rules --check",
        "fmt mine.rules",
        "fmt mine.rules --check",
    ]);
    insta::assert_snapshot!(format!("{said}\n{}", sandbox.read("mine.rules")));
}

#[test]
fn bundled_and_generated_files_are_in_the_layout() {
    let sandbox = Sandbox::with("flat.rules", run("show russian --flat").ok());
    sandbox.run("new plain").ok();
    sandbox.run("new child --from russian").ok();
    sandbox
        .run(&format!(
            "fmt --check . '{}/rules'",
            env!("CARGO_MANIFEST_DIR")
        ))
        .ok();
}

#[test]
fn a_file_with_errors_is_left_alone() {
    let text = extending("english;first   purple");
    let sandbox = Sandbox::with("mine.rules", &text);
    assert_eq!(
        (
            sandbox.run("fmt mine.rules").status,
            sandbox.read("mine.rules")
        ),
        (1, text)
    );
}

/// Disturbs the spacing of `text`, and adds numbered comments wherever one may stand.
fn disturbed(text: &str, random: &mut Rng) -> String {
    let mut comments = 0;
    let mut line_end = |random: &mut Rng| {
        comments += 1;
        [
            "\n".to_owned(),
            "\n \n\n".to_owned(),
            format!(" # <{comments}> {{\n"),
            format!("\n\n//<{comments}>\n\n"),
            format!("\n\t#<{comments}>\n"),
        ][random.usize(..5)]
        .clone()
    };
    let disturb = |letter: char| match letter {
        ' ' if random.u8(..4) == 0 => " \t ".to_owned(),
        ';' | '\n' if random.bool() => line_end(random),
        ',' | '{' if random.u8(..3) == 0 => format!("{letter}{}", line_end(random)),
        '{' | '}' if random.u8(..3) == 0 => format!("{}{letter}", line_end(random)),
        _ => letter.to_string(),
    };
    text.chars().map(disturb).collect()
}

#[test]
fn random_files_keep_their_meaning_and_comments_and_settle_at_once() {
    let (sandbox, seeds) = (Sandbox::new(), 0..150);
    let name = |seed| format!("{seed}.rules");
    let texts: Vec<String> = seeds
        .clone()
        .map(|seed| {
            disturbed(
                &format!("{}draw {{ repetition 3 }}; man {{ }}", invention(seed).text),
                &mut Rng::with_seed(seed),
            )
        })
        .collect();
    seeds
        .clone()
        .zip(&texts)
        .for_each(|(seed, text)| sandbox.write(&name(seed), text));
    let meanings = || {
        seeds
            .clone()
            .map(|seed| sandbox.run(&format!("show {} --flat", name(seed))).ok())
            .collect::<Vec<_>>()
    };
    let before = meanings();
    sandbox.run("fmt .").ok();
    sandbox.run("fmt . --check").ok();
    assert_eq!(meanings(), before);
    let comments = |text: &str| {
        text.split('<')
            .skip(1)
            .map(|rest| rest.lines().next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    seeds
        .zip(&texts)
        .for_each(|(seed, text)| assert_eq!(comments(&sandbox.read(&name(seed))), comments(text)));
}
