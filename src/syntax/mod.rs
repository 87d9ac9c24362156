//! Parses a rule file by `grammar/rules.pest` into a tree with spans, and lays it out. Nothing else
//! uses the grammar.

mod layout;
mod parse;
mod tree;

pub(crate) use layout::lay_out;
pub(crate) use parse::{comments, parse};
pub(crate) use tree::{Block, Entry, Setting, Token, TokenKind, string_literal};
