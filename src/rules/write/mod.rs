//! Writes rules out: in plain English, as keywords for a search, and as rule files.

mod describe;
mod describe_armies;
mod describe_captures;
mod describe_crowning;
mod describe_pieces;
mod features;
mod flat;
mod template;
