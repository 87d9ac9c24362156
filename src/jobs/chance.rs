//! Makes seeded choices that are the same on every machine. Those of `fastrand` draw a `usize`, and
//! so differ between 64 bits and wasm's 32.

use fastrand::Rng;

/// Puts `items` in a random order.
pub(crate) fn shuffle<T>(items: &mut [T], random: &mut Rng) {
    for index in 1..items.len() {
        items.swap(index, random.u64(..=index as u64) as usize);
    }
}

/// Gives one of `items` at random, if there are any.
pub(crate) fn choice<'a, T>(items: &'a [T], random: &mut Rng) -> Option<&'a T> {
    if items.is_empty() {
        return None;
    }
    items.get(random.u64(..items.len() as u64) as usize)
}
