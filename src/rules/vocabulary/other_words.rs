//! Answers words that people try and the language lacks, with its own word or by saying that it has
//! none.

use crate::{
    diagnostics::{Code, Diagnostic, quote},
    syntax::{Token, TokenKind},
};

/// Pairs a word of the language, and others for the same thing.
const SYNONYMS: [(&str, &[&str]); 18] = [
    (
        "no-progress",
        &[
            "no-capture",
            "no-captures",
            "move-limit",
            "fifty-move",
            "fifty-moves",
        ],
    ),
    ("repetition", &["threefold", "repeat"]),
    ("promotion", &["crowning", "crown", "kinging"]),
    ("king", &["queen", "dame"]),
    ("man", &["men", "pawn", "checker"]),
    ("holes", &["missing"]),
    ("blocked", &["stalemate", "stuck", "trapped"]),
    (
        "hand",
        &["reserve", "drops", "placing", "placement", "pocket"],
    ),
    ("reach", &["race", "arrive", "occupy"]),
    ("hopping", &["leaping", "jumping", "hop"]),
    ("prisoners", &["stacks", "stacking", "columns", "towers"]),
    ("stacked", &["kept", "under", "columns", "towers"]),
    ("in-line", &["linear", "phalanx"]),
    ("huff", &["huffing", "huffed", "blowing", "blow", "forfeit"]),
    ("becomes", &["promotes", "promote", "turns", "crowns"]),
    ("range", &["distance", "max-distance", "steps"]),
    (
        "taken",
        &["captured", "demoted", "demotion", "demotes", "lives"],
    ),
    ("letter", &["symbol", "prefix"]),
];

struct MissingFeature {
    words: &'static [&'static str],
    what: &'static str,
    nearest: &'static str,
}

const MISSING_FEATURES: [MissingFeature; 5] = [
    MissingFeature {
        words: &[
            "torus",
            "toroidal",
            "cylinder",
            "cylindrical",
            "wrap",
            "wrapping",
            "wraps",
        ],
        what: "a board that wraps round",
        nearest: "a `drawn` board can have rings, as in `lines a1-c1-c3-a3-a1`",
    },
    MissingFeature {
        words: &["pass", "passes", "passing"],
        what: "passing",
        nearest: "`win { blocked draws }` and its like say what a side with no move gets",
    },
    MissingFeature {
        words: &["random", "shuffle", "shuffled"],
        what: "a random setup",
        nearest: "a setup is fixed; with `hand { men 12 }` the players make their own",
    },
    MissingFeature {
        words: &["pile", "piles", "heap", "heaps"],
        what: "piles of a side's own men",
        nearest: "`capture { prisoners stacked }` makes columns of captured pieces, and \
                  `hand { }` brings men on one at a time",
    },
    MissingFeature {
        words: &[
            "own",
            "friendly",
            "cannibal",
            "cannibalism",
            "convert",
            "converted",
            "turncoat",
        ],
        what: "taking or moving one side's pieces as the other's",
        nearest: "a side moves its own pieces, and takes the other side's",
    },
];

/// Returns the one of `candidates` that means the same as `typed`.
pub(crate) fn synonym<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let is_meant = |candidate: &&str| {
        SYNONYMS
            .iter()
            .any(|(word, others)| word == candidate && others.contains(&typed))
    };
    candidates.into_iter().find(is_meant)
}

/// Returns an error if `token` asks for something that no rule file can have.
pub(crate) fn beyond_the_language(token: &Token) -> Option<Diagnostic> {
    let is_among = |word: &&str| token.text == *word || token.text.split('-').any(|it| it == *word);
    let MissingFeature { what, nearest, .. } = MISSING_FEATURES
        .iter()
        .find(|it| token.kind == TokenKind::Word && it.words.iter().any(is_among))?;
    Some(
        Diagnostic::error(
            Code::BeyondLanguage,
            format!("the language cannot describe {what}"),
        )
        .at(
            &token.span,
            format!("no setting has {}", quote(token.span.text())),
        )
        .help(*nearest),
    )
}
