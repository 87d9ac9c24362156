//! Games for learning agents: moves as numbered actions, and positions as planes of numbers.

mod actions;
mod fork;
mod planes;
