//! Defines `test` blocks, which are an author's own tests of the rules.

use super::{Verdict, Word};
use crate::diagnostics::Span;

#[derive(Clone, Debug)]
pub(crate) struct RuleTest {
    pub title: String,
    pub steps: Vec<(TestStep, Span)>,
}

#[derive(Clone, Debug)]
pub(crate) enum TestStep {
    Position(String),
    Play(String),
    ExpectMoves(String),
    /// The counts start at depth 1.
    ExpectPerft(Vec<u64>),
    ExpectRoutes(Vec<u64>),
    ExpectResult(Verdict),
}

impl RuleTest {
    pub const LINES: &[Word] = &[
        (
            "position",
            "`position \"FEN\"`: where to start; the default is the setup",
        ),
        ("play", "`play \"c3-d4 f6-e5\"`: moves to make first"),
        (
            "expect",
            "what must hold now: `moves`, `perft`, `routes` or `result`",
        ),
    ];
    pub const EXPECTATIONS: &[Word] = &[
        (
            "moves",
            "`expect moves \"a3xc5 e3xc5\"`: exactly these are legal",
        ),
        (
            "perft",
            "`expect perft 7, 49, 302`: move counts from depth 1",
        ),
        (
            "routes",
            "`expect routes 7, 49, 302`: route counts from depth 1",
        ),
        (
            "result",
            "`expect result white`, or `black`, `draw` or `ongoing`",
        ),
    ];
}
