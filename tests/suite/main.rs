//! The tests, as one program, so that it is linked once.

mod commands;
mod diagnostics;
mod diff;
mod draws;
mod fmt;
mod generator;
mod hub;
mod library;
mod manual;
mod mutation;
mod pdn;
mod perft;
mod plain;
mod play;
mod random;
mod round_trip;
mod saved_forms;
mod saved_games;
mod selfplay;
mod server;
mod solve;
mod support;
mod variants;
mod why;
