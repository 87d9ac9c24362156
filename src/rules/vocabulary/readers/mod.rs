//! Reads the values of settings into the types of the model.

mod board;
mod directions;
mod drawing;
mod endings;
mod hand;
mod kinds;
mod lists;
mod material;
mod numbers;
mod reach;
mod squares;

pub(super) use kinds::{TARGET_WORDS, read_letter};
