//! `grammar/rules.pest` read into a tree with places. Nothing else uses the grammar.

mod layout;
mod parse;
mod tree;

pub(crate) use layout::lay_out;
pub(crate) use parse::{comments, parse};
pub(crate) use tree::{Block, Entry, Setting, Token, TokenKind, string_literal};
