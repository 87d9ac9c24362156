//! The tests, as one program, so that it is linked once.

mod commands;
mod diagnostics;
mod draws;
mod generator;
mod library;
mod manual;
mod mutation;
mod perft;
mod plain;
mod play;
mod random;
mod round_trip;
mod saved_forms;
mod support;
mod variants;
