//! Reads the names that `piece` blocks give, and joins those of a file to its parents'.

use crate::{
    diagnostics::{Code, Diagnostic, Report, Span, and_list, quote},
    rules::{
        model::{Kind, KindNames, Pieces, plural_of},
        vocabulary::{Block, beyond_the_language},
    },
    syntax::{self, Token, TokenKind},
};

const MAX_NAME_LETTERS: usize = 24;

/// These words have a meaning where a kind can be named.
const RESERVED: [&str; 18] = [
    "all", "none", "piece", "pieces", "white", "black", "for", "on", "once", "alone", "and",
    "with", "vs", "v", "versus", "against", "after", "removed",
];

/// The own kinds are those that one file has `piece` blocks for. The file's keys count them from its
/// own first block, until `join` gives them their places among its parents'.
#[derive(Default)]
pub(crate) struct OwnKinds {
    pub names: KindNames,
    /// Holds where each is first named.
    spans: Vec<Span>,
}

impl OwnKinds {
    /// Takes the name out of the heading of a `piece` block, and gives its kind.
    pub(super) fn take_name(&mut self, tree: &mut syntax::Block) -> Result<Kind, Diagnostic> {
        let is_name = |it: &Token| it.kind == TokenKind::Word && !it.is_word("for");
        if !tree.heading.first().is_some_and(is_name) {
            let error = Diagnostic::error(Code::Syntax, "`piece` needs a name of one word");
            return Err(error
                .at(
                    &tree.heading.first().unwrap_or(&tree.name).span,
                    "expected a name",
                )
                .help("write `piece prince { }`, with no quotes"));
        }
        let name = tree.heading.remove(0);
        if let Some(error) = bad_name(&name) {
            return Err(error);
        }
        let kind = add(&mut self.names, &name.text, &name.span)?;
        if self.spans.len() < self.names.named().len() {
            self.spans.push(name.span);
        }
        Ok(kind)
    }

    /// Adds these kinds to `inherited`, and gives the place there of each `Kind` that finds one.
    pub(super) fn join(
        &self,
        inherited: &mut KindNames,
        report: &mut Report,
    ) -> [Option<Kind>; Kind::COUNT] {
        let mut places = Kind::ALL.map(|kind| Some(kind).filter(|it| !it.is_named()));
        for (&kind, span) in self.names.named().iter().zip(&self.spans) {
            match add(inherited, self.names.name(kind), span) {
                Ok(place) => places[kind as usize] = Some(place),
                Err(error) => report.add(error),
            }
        }
        places
    }

    /// Gives where the file first names `kind`, which is one of its own.
    pub(super) fn span(&self, kind: Kind) -> Option<&Span> {
        self.spans
            .get(self.names.named().iter().position(|&it| it == kind)?)
    }
}

fn add(names: &mut KindNames, name: &str, span: &Span) -> Result<Kind, Diagnostic> {
    let twin = [name, &format!("{name}s"), &plural_of(name)]
        .into_iter()
        .find_map(|it| names.find(it));
    if let Some(twin) = twin.filter(|&it| names.name(it) != name) {
        let message = format!(
            "{} would be mistaken for {}",
            quote(name),
            quote(names.name(twin))
        );
        let help = format!(
            "write {} to change that kind",
            quote(&Pieces::both(twin).heading(names))
        );
        return Err(Diagnostic::error(Code::BadKind, message)
            .at(span, "one is the other's plural")
            .help(help));
    }
    names.add(name).ok_or_else(|| {
        let limit = Kind::NAMED.len();
        let known = and_list(names.named().iter().map(|&it| quote(names.name(it))));
        Diagnostic::error(
            Code::BadKind,
            format!("this passes the limit of {limit} named kinds"),
        )
        .at(span, "one too many")
        .help(format!(
            "there are {known} already, besides the man and the king"
        ))
    })
}

fn bad_name(name: &Token) -> Option<Diagnostic> {
    let text = name.text.as_str();
    let is_setting = Block::Piece(Pieces::both(Kind::Third))
        .keys()
        .any(|key| key.name() == text || key.name().strip_suffix('s') == Some(text));
    let (label, help) = if let Some(kind) = KindNames::default().find(text) {
        let block = Pieces::both(kind).first_word();
        ("every game has this kind", format!("write `{block} {{ }}`"))
    } else if RESERVED.contains(&text) || is_setting || beyond_the_language(name).is_some() {
        (
            "the language has a use for this word",
            "choose another name".to_owned(),
        )
    } else if text.chars().count() > MAX_NAME_LETTERS {
        (
            "too long",
            format!("use at most {MAX_NAME_LETTERS} letters"),
        )
    } else {
        return None;
    };
    let message = format!(
        "{} cannot be the name of a new kind",
        quote(name.span.text())
    );
    Some(
        Diagnostic::error(Code::BadKind, message)
            .at(&name.span, label)
            .help(help),
    )
}
