//! Gives advice for a setting that is in the wrong block.

use crate::{
    diagnostics::{or_list, quote},
    rules::{
        model::{Kind, KindNames, Pieces, RuleTest},
        vocabulary::{Block, Key},
    },
};

/// Says where the setting or test line called `name` belongs.
pub(super) fn home_of(name: &str) -> Option<String> {
    if RuleTest::LINES.iter().any(|&(line, _)| line == name) {
        return Some("inside `test \"title\" { }`".to_owned());
    }
    let mut blocks: Vec<&str> = Key::all()
        .filter(|key| key.name() == name)
        .map(|key| key.block().first_word())
        .collect();
    blocks.dedup();
    Some(match &blocks[..] {
        [] => return None,
        [""] => "outside the braces, at the top level".to_owned(),
        blocks => format!(
            "inside {}",
            or_list(blocks.iter().map(|block| format!("`{block} {{ }}`")))
        ),
    })
}

/// Warns if moving the setting `name` out of `block` would make it another rule than the one that
/// was written.
pub(super) fn other_meaning(block: Block, name: &str, kinds: &KindNames) -> Option<String> {
    let instead = |meant: &str| Some(format!("did you mean `{meant}`?"));
    match (block, name) {
        (Block::Top, "position") => {
            return Some("only a test has a `position`; `setup` says where games start".to_owned());
        }
        (Block::Notation, "capture") => return instead("capture-sign"),
        (Block::Promotion, "squares") => return instead("zone"),
        (Block::Piece(_), "points") => return instead("value"),
        _ => {}
    }
    let key = Key::all()
        .filter(|key| key.name() == name)
        .find(|&key| key != Key::HandZone)?;
    match (block, key) {
        (Block::Win, Key::Zone) => Some(
            "to win on some squares, write a line such as `reach 1 piece on rows 8`".to_owned(),
        ),
        (Block::Win, _) if key == Key::Streak || key.block() == Block::Draw => {
            Some(cannot_end(block, name))
        }
        (Block::Draw, Key::Goal | Key::Streak | Key::Zone) => Some(cannot_end(block, name)),
        (Block::Draw, Key::Points) => {
            Some("`points` is for a win, and a draw gives each side half".to_owned())
        }
        (Block::Piece(pieces), _) => not_for_some_pieces(pieces, key, kinds),
        _ => None,
    }
}

fn cannot_end(block: Block, name: &str) -> String {
    let settings = or_list(block.keys().map(|key| quote(key.name())));
    let result = block.first_word();
    format!("the language has no {result} by `{name}`; a setting in `{result} {{ }}` is {settings}")
}

/// Gives advice for a setting that holds for more pieces than those of its block, or for others.
pub(super) fn not_for_some_pieces(pieces: Pieces, key: Key, kinds: &KindNames) -> Option<String> {
    let name = key.name();
    let whom = match (key, key.block()) {
        (Key::Letter(_), _) => return Some("a man has no letter, and a king's is `K`".to_owned()),
        (Key::Zone, _) if pieces.kind != Kind::Man => {
            return Some("write a line such as `becomes prince on rows 8`".to_owned());
        }
        (Key::Setup | Key::Zone, _) if pieces.side.is_some() => {
            let home = home_of(name)?;
            return Some(format!(
                "one `{name}` line lists `white` and then `black`, {home}"
            ));
        }
        (_, Block::Promotion) if pieces == Pieces::MEN => return None,
        (_, Block::Promotion) => "the men of both sides",
        (Key::Streak, _) => "the kings of both sides",
        (Key::Goal, _) | (_, Block::Capture | Block::Win | Block::Draw) => {
            "all pieces of both sides"
        }
        _ => return None,
    };
    Some(format!(
        "`{}` cannot have its own `{name}`; {}, it holds for {whom}",
        pieces.heading(kinds),
        home_of(name)?
    ))
}
