//! Encodes the roles of words as semantic tokens.

use lsp_types::{Position, SemanticToken, SemanticTokenType, SemanticTokensLegend};

use super::documents::OpenDocument;
use crate::ide::{Role, roles};

const TYPES: [(Role, SemanticTokenType); 7] = [
    (Role::Block, SemanticTokenType::KEYWORD),
    (Role::Setting, SemanticTokenType::PROPERTY),
    (Role::Value, SemanticTokenType::ENUM_MEMBER),
    (Role::Number, SemanticTokenType::NUMBER),
    (Role::String, SemanticTokenType::STRING),
    (Role::Sign, SemanticTokenType::OPERATOR),
    (Role::Comment, SemanticTokenType::COMMENT),
];

pub(super) fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.map(|(_, name)| name).to_vec(),
        token_modifiers: Vec::new(),
    }
}

/// Lists a document's tokens, each relative to the start of the one before.
pub(super) fn tokens(document: &OpenDocument) -> Vec<SemanticToken> {
    let mut tokens = Vec::new();
    let mut last = Position::default();
    for (bytes, role) in roles(&document.source) {
        let range = document.positions.range(&bytes);
        let start = range.start;
        let origin = if start.line == last.line {
            last.character
        } else {
            0
        };
        tokens.push(SemanticToken {
            delta_line: start.line - last.line,
            delta_start: start.character - origin,
            length: range.end.character - start.character,
            token_type: TYPES.iter().take_while(|(it, _)| *it != role).count() as u32,
            token_modifiers_bitset: 0,
        });
        last = start;
    }
    tokens
}
