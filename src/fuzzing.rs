//! Holds the checks that the targets in `fuzz/` run. It is built only with the `fuzzing` feature,
//! and is no part of the library's interface.
//!
//! Each function panics if its input breaks a promise.

use std::collections::HashSet;

use crate::{
    Variant,
    diagnostics::Lines,
    engine::{self, Evaluation},
    explain::read_explained,
    front::{dxp::message::Message, hub},
    pdn::{ReadOptions, Reader, Replayer, StoredGames},
    rules::warnings,
    syntax::lay_out,
    tablebase::Tablebases,
};

/// Checks that errors can be drawn, and what `show --flat` and `fmt` write means the same.
pub fn rules(text: &str) {
    let variant = match Variant::from_text(text) {
        Ok(variant) => variant,
        Err(error) => return assert!(error.to_string().starts_with("error[")),
    };
    let flat = variant.rules().flat();
    for written in [
        &flat,
        &lay_out(&variant.resolved().source),
        &variant.rules().flat_on_one_line(),
    ] {
        assert_eq!(
            Variant::from_text(written)
                .expect("it reads back")
                .rules()
                .flat(),
            flat
        );
    }
    warnings(variant.resolved())
        .iter()
        .for_each(|warning| drop(warning.to_string()));
}

fn variant(choice: u8) -> &'static Variant {
    let all = Variant::all_bundled();
    &all[usize::from(choice) % all.len()]
}

/// Checks that a position that is read writes a FEN of the same position.
pub fn fen(choice: u8, text: &str) {
    match variant(choice).position(text) {
        Ok(position) => {
            let again = position
                .variant()
                .position(&position.written_fen())
                .expect("it reads back");
            assert_eq!(again.fen(), position.fen());
        }
        Err(error) => drop(error.to_string()),
    }
}

/// Checks that each line of `text` is a legal move that reads back, or gets a reason.
pub fn moves(choice: u8, text: &str) {
    let mut position = variant(choice).start();
    for line in text.lines().take(40) {
        match read_explained(&position, line) {
            Ok(mv) => {
                let legal = position.route(&mv).expect("it is legal");
                assert_eq!(
                    position
                        .parse_move(&legal.to_string())
                        .expect("it reads back"),
                    mv
                );
                position = position.after(&mv);
            }
            Err(error) => drop(error.to_string()),
        }
    }
}

/// Checks that cleaning keeps every word and every verdict, and that a saved game is found again by
/// its bookmark.
pub fn pdn(choice: u8, bytes: &[u8]) {
    // Guessing tries every variant, and is slow enough to crowd out the rest.
    let rules = (choice != 0).then(|| variant(choice));
    let Some(first) = clean(bytes, rules) else {
        return;
    };
    let second = clean(first.text.as_bytes(), rules).expect("the clean file can be read");
    assert_eq!(second.games, first.games, "{}", first.text);
    let kept = first.text.to_lowercase();
    for word in &first.words {
        assert!(kept.contains(word), "{word} is not in {}", first.text);
    }

    let stored = StoredGames::new("games.pdn", bytes, None);
    let (_, bookmark) = stored.choose(None, true).expect("it holds a game");
    let updated = stored
        .with_game(Some(&bookmark), "[Event \"x\"] *")
        .expect("the game is there");
    assert_eq!(
        (updated.is_new, updated.bookmark.number),
        (false, bookmark.number)
    );
}

struct Cleaned {
    text: String,
    /// Holds each game's number of legal moves, and whether they are all of its moves.
    games: Vec<(usize, bool)>,
    /// Holds the words that are too long to be part of a move.
    words: HashSet<String>,
}

fn clean(bytes: &[u8], rules: Option<&Variant>) -> Option<Cleaned> {
    let options = ReadOptions {
        skips_guess: rules.is_some(),
        ..ReadOptions::default()
    };
    let mut reader = Reader::with_options("games.pdn", bytes, options).ok()?;
    let mut cleaned = Cleaned {
        text: String::new(),
        games: Vec::new(),
        words: HashSet::new(),
    };
    let replayer = Replayer::writing(rules.cloned());
    while let Some(record) = reader.next_game().ok()? {
        let replay = replayer.replay(&record);
        drop(
            replay
                .warnings
                .last()
                .or(replay.error.as_ref())
                .map(ToString::to_string),
        );
        cleaned.text += &replay.text_to_save(&record).ok()?;
        cleaned
            .games
            .push((replay.replayed, replay.error.is_none()));
        let words = record
            .source
            .text
            .split(|letter: char| !letter.is_ascii_alphabetic());
        cleaned
            .words
            .extend(words.filter(|word| word.len() > 4).map(str::to_lowercase));
    }
    cleaned.text += &reader.remainder();
    (!cleaned.games.is_empty()).then_some(cleaned)
}

/// Checks that the engine answers any lines, and ends with them.
pub fn hub(choice: u8, bytes: &[u8]) {
    let say = |answer: &str| {
        assert!(!answer.contains(|letter: char| letter.is_control() && letter != '\n'));
        true
    };
    hub::serve(
        variant(choice),
        engine::Options::default(),
        Evaluation::BuiltIn,
        Tablebases::default(),
        Lines::new(bytes, None),
        say,
    )
    .expect("bytes can be read");
}

/// Checks that a message that is read can be written, and is then read back the same.
pub fn dxp(text: &str) {
    let written = |text: &str| text.parse::<Message>().map(|message| message.to_string());
    if let Ok(once) = written(text) {
        assert_eq!(written(&once).as_ref(), Ok(&once));
    }
}
