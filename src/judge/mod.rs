//! A verdict on a variant: a proof if one can be had, and what engine games show.

mod idle;
mod survey;
