//! A file means the same however it was saved or typed.

use crate::support::Sandbox;

const CLEAN: &str = "variant \"Damas españolas\"
board 8 x 8 checkered
setup rows 1-3
man { move forward-diagonal; capture forward-diagonal }
king { move flying diagonal; capture flying diagonal }
capture { priority most-pieces, most-kings }
";

pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.chars()
            .map(|letter| u8::try_from(letter).unwrap())
            .collect(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.trim_end().as_bytes().to_vec(),
    ]
}

#[test]
fn rule_files() {
    let slips = [
        (" {", "\t\n{"),
        ("8 x 8 ", "8×8\u{a0}"),
        ("8 x 8", "8X8"),
        ("1-3", "1–3"),
        ("1-3", "1..2, 3"),
        ("\"Damas españolas\"", "“Damas españolas”"),
        ("board ", "BOARD: "),
        ("priority ", "priority = "),
        ("checkered", "Chequered"),
        ("\n", " // a note; with { signs\n"),
        ("pieces, ", "pieces, # first\n  "),
        ("; capture flying", " }\nking { capture flying"),
    ];
    let flat = |bytes: &[u8]| {
        Sandbox::with("saved.rules", bytes)
            .run("show saved.rules --flat")
            .ok()
    };
    let expected = flat(CLEAN.as_bytes());
    for form in encodings(CLEAN)
        .into_iter()
        .chain(slips.map(|(clean, typed)| CLEAN.replace(clean, typed).into_bytes()))
    {
        assert_eq!(flat(&form), expected, "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn lists_of_fens() {
    for form in encodings("W:W21-32:B1-12\n\nB:WK1:BK29\n") {
        assert_eq!(
            Sandbox::new().feed("perft english 1 --fen -", form).ok(),
            "7\n1\n"
        );
    }
}

#[test]
fn a_parent_is_found_beside_the_file_before_among_the_bundled() {
    let sandbox = Sandbox::with(
        "club/english.rules",
        "variant \"Ours\"; extends english; setup rows 1",
    );
    sandbox.write("club/child.rules", "variant \"Child\"; extends English");
    sandbox.write(
        "far.rules",
        "variant \"Far\"; extends \"club/child.rules\"; first white",
    );
    assert_eq!(
        sandbox.run("moves far.rules --json").json()["fen"],
        "W:Wa1,c1,e1,g1:Bb8,d8,f8,h8"
    );
}

#[test]
fn a_list_of_fens_may_have_comments() {
    let list = "# two\n; positions\nW:W21-32:B1-12 % the start\n  // and\nB:WK1:BK29 {an end}\n";
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.feed("perft english 1 --fen -", list).ok(), "7\n1\n");
    let one = "# one\nB:W21-32:B1-12 # the start\n";
    let why = sandbox.feed("why english 11-15 --fen - --json", one);
    assert_eq!(why.json()["legal"], true);
    assert_eq!(
        sandbox
            .feed("perft english 1 --fen -", "W:W21;22:B1")
            .status,
        1
    );
}
