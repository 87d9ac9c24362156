//! Reads the names of kinds, and the settings that name them.

use crate::{
    diagnostics::{Code, Diagnostic, nearest, or_list, quote},
    rules::{
        model::{Becomes, Kind, KindNames, KindSet, Lists, Taken, Word},
        vocabulary::Values,
    },
    syntax::TokenKind,
};

pub(in crate::rules::vocabulary) const TARGET_WORDS: &[Word] = &[
    ("all", "it can take every kind"),
    ("men", "it can take men"),
    ("kings", "it can take kings"),
];

/// A FEN has these letters for the king and the two sides.
const USED_LETTERS: [char; 3] = ['K', 'W', 'B'];

impl Kind {
    /// Reads a kind's name or its plural. An error suggests `other_words` too.
    pub(super) fn read(
        values: &mut Values<'_>,
        names: &KindNames,
        other_words: &[&str],
    ) -> Option<Self> {
        let token = values.expect(TokenKind::Word, "a kind of piece")?;
        if let Some(kind) = names.find(&token.text) {
            return Some(kind);
        }
        let forms = names
            .all()
            .iter()
            .flat_map(|&it| [names.plural(it), names.name(it).to_owned()]);
        let forms = Vec::from_iter(forms);
        // A new kind's name, such as `princes`, is often as near to one of these as a slip is.
        let is_begun = |word: &&str| token.text.starts_with(&word[..2]);
        let others = other_words.iter().copied().filter(is_begun);
        let words = forms.iter().map(String::as_str).chain(others);
        let message = format!("{} is not a kind of piece", quote(token.span.text()));
        let error = Diagnostic::error(Code::UnknownValue, message).at(&token.span, "unknown value");
        values.fail(match nearest(&token.text, words) {
            Some(word) => error.suggest(&token.span, word),
            None => {
                let kinds = or_list(names.all().iter().map(|&it| quote(names.name(it))));
                let name = token.text.strip_suffix('s').unwrap_or(&token.text);
                let block = quote(&format!("piece {name} {{ }}"));
                error.help(format!(
                    "a kind here is {kinds}; a block such as {block} adds another"
                ))
            }
        })
    }

    /// Reads a kind, or for `pieces`, none.
    pub(super) fn read_or_any(values: &mut Values<'_>, names: &KindNames) -> Option<Option<Self>> {
        if values.take_word("pieces") || values.take_word("piece") {
            return Some(None);
        }
        Self::read(values, names, &["pieces", "piece"]).map(Some)
    }

    /// Reads what a piece of this kind turns into.
    fn read_next(self, values: &mut Values<'_>, names: &KindNames) -> Option<Self> {
        let next = Self::read(values, names, &[])?;
        if next == self {
            let message = format!("{} cannot become {}", names.one(self), names.one(next));
            let error = Diagnostic::error(Code::BadKind, message);
            return values.fail(
                error
                    .at(&values.last_span(), "its own kind")
                    .help("name another kind"),
            );
        }
        Some(next)
    }
}

impl KindSet {
    pub fn read_targets(values: &mut Values<'_>, names: &KindNames) -> Option<Self> {
        if values.take_word("all") {
            return Some(Self::ALL);
        }
        if let Some(none) = values.peek().filter(|it| it.is_word("none")) {
            let error = Diagnostic::error(Code::UnknownValue, "`targets` needs at least one kind");
            let help = "write `capture none` for a piece that takes nothing";
            return values.fail(error.at(&none.span, "no kind").help(help));
        }
        Some(
            values
                .list(|it| Kind::read(it, names, &["all"]))?
                .into_iter()
                .collect(),
        )
    }
}

impl Becomes {
    /// Reads what a piece of `kind` becomes, and on which squares.
    pub fn read(values: &mut Values<'_>, names: &KindNames, kind: Kind) -> Option<(Self, Lists)> {
        if values.take_word("none") {
            return Some((Self::Nothing, Lists::default()));
        }
        let next = kind.read_next(values, names)?;
        values.keyword("on")?;
        if values.take_word("capture") {
            return Some((Self::OnCapture(next), Lists::default()));
        }
        let is_slip = |word: &str| nearest(word, ["capture", "capturing"]).is_some();
        if let Some(word) = values.peek().filter(|it| is_slip(&it.text)) {
            let message = format!(
                "expected `capture` or squares, found {}",
                quote(word.span.text())
            );
            let error =
                Diagnostic::error(Code::UnknownValue, message).at(&word.span, "unknown value");
            return values.fail(error.suggest(&word.span, "capture"));
        }
        Some((
            Self::OnSquares(next),
            Lists::read_some(values, Code::ZoneSquare)?,
        ))
    }
}

impl Taken {
    /// Reads what being taken does to a piece of `kind`.
    pub fn read(values: &mut Values<'_>, names: &KindNames, kind: Kind) -> Option<Self> {
        if let Some(word) = values.peek().filter(|it| names.find(&it.text).is_some()) {
            let error = Diagnostic::error(Code::Syntax, "expected `becomes` before the kind");
            let mended = format!("becomes {}", word.text);
            return values.fail(error.at(&word.span, "a kind").suggest(&word.span, &mended));
        }
        match values.word_of("a value of `taken`", Self::WORDS, Self::WORDS)? {
            0 => Some(Self::Removed),
            _ => kind.read_next(values, names).map(Self::Becomes),
        }
    }
}

/// Reads a kind's letter in either case, and gives the capital.
pub(in crate::rules::vocabulary) fn read_letter(values: &mut Values<'_>) -> Option<char> {
    let token = values
        .take(TokenKind::String)
        .or_else(|| values.expect(TokenKind::Word, "a letter"))?;
    let letter = token
        .text
        .to_uppercase()
        .parse()
        .ok()
        .filter(char::is_ascii_uppercase);
    let (message, label) = match letter {
        Some(letter) if !USED_LETTERS.contains(&letter) => return Some(letter),
        Some('K') => ("`K` is the king's letter".to_owned(), "in use"),
        Some(letter) => (format!("`{letter}` names a side in a FEN"), "in use"),
        None => (
            format!("{} is not one letter from A to Z", quote(token.span.text())),
            "not a letter",
        ),
    };
    let error = Diagnostic::error(Code::BadKind, message).at(&token.span, label);
    values.fail(error.help("write one capital other than `K`, `W` or `B`, as in `letter P`"))
}
