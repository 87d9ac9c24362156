//! Defines the tree of a rule file, before any word is looked up.

use std::ops::Range;

use crate::diagnostics::Span;

#[derive(Debug)]
pub(crate) enum Entry {
    Setting(Setting),
    Block(Block),
    /// This `}` closes nothing.
    StrayBrace(Span),
}

#[derive(Debug)]
pub(crate) struct Block {
    pub name: Token,
    /// The heading is what stands between the name and the brace: a test's title.
    pub heading: Vec<Token>,
    pub settings: Vec<Setting>,
    /// Blocks do not nest, so any of these is an error. They hold none themselves.
    pub inner: Vec<Block>,
    pub is_closed: bool,
    /// The range runs from the opening brace to the closing one, if there is one.
    pub braces: Range<usize>,
}

impl Block {
    /// Returns the name with the words of its heading, as in `king for white`.
    pub fn full_name(&self) -> String {
        let words = self.heading.iter().filter(|it| it.kind == TokenKind::Word);
        words.fold(self.name.text.clone(), |name, word| name + " " + &word.text)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub name: Token,
    pub values: Vec<Token>,
}

impl Setting {
    pub fn span(&self) -> Span {
        self.name
            .span
            .to(&self.values.last().unwrap_or(&self.name).span)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    /// The text is a word in lower case with plain hyphens, a string without its quotes and
    /// escapes, or else the text as typed.
    pub text: String,
    pub span: Span,
}

impl Token {
    pub fn is_word(&self, word: &str) -> bool {
        self.kind == TokenKind::Word && self.text == word
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    Number,
    String,
    Comma,
    /// A range is written `-`, `–` or `..`.
    Range,
    /// Stands for the `x` of `8 x 8`.
    Times,
    Plus,
    /// An assignment is written `:` or `=`.
    Assign,
    /// Stands for any text that the language has no use for.
    Other,
}

/// Writes `text` as a string of the rules language.
pub(crate) fn string_literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
