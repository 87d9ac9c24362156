//! Compresses one block of symbols, and unpacks it for reading.
//!
//! A block is cut into runs of one symbol. With an alphabet of A symbols, a run is the number
//! `(length - 1) * A + symbol`. A and the list of runs are written in postcard's encoding, and that is
//! compressed with DEFLATE. The runs leave DEFLATE little to read, which makes it quick.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

/// A block holds this many symbols, but for the last of a file.
pub(super) const BLOCK_SYMBOLS: usize = 1 << 14;
/// No one reads a position that has this, so it may be stored as any symbol.
pub(super) const ANY: u16 = u16::MAX;
const DEFLATE_LEVEL: u8 = 3;
/// A run takes at most this many bytes before it is compressed.
const MOST_RUN_BYTES: usize = 5;

pub(super) fn compress(symbols: &[u16]) -> Vec<u8> {
    let mut largest = 0;
    for &symbol in symbols {
        largest = symbol.wrapping_add(1).max(largest);
    }
    let alphabet = u32::from(largest.max(1));
    let mut current = symbols.iter().copied().find(|&it| it != ANY).unwrap_or(0);
    let mut runs = vec![0; symbols.len() + 1];
    let (mut last, mut run) = (0, u32::from(current).wrapping_sub(alphabet));
    // Where a run ends cannot be foreseen, so this loop has no branch.
    for &symbol in symbols {
        let is_new = (symbol != ANY) & (symbol != current);
        last += usize::from(is_new);
        current = std::hint::select_unpredictable(is_new, symbol, current);
        run = std::hint::select_unpredictable(is_new, symbol.into(), run.wrapping_add(alphabet));
        runs[last] = run;
    }
    let plain = postcard::to_allocvec(&(alphabet, &runs[..=last]))
        .expect("numbers always have an encoding");
    compress_to_vec(&plain, DEFLATE_LEVEL)
}

/// A block holds its symbols in as few bits each as are a power of two.
#[derive(Default)]
pub(super) struct Block {
    bits: usize,
    words: Box<[u64]>,
}

impl Block {
    /// Unpacks `bytes`, unless they are not `length` symbols, each below `most_symbols`.
    pub fn decompress(bytes: &[u8], length: usize, most_symbols: u32) -> Option<Self> {
        let plain =
            decompress_to_vec_with_limit(bytes, MOST_RUN_BYTES * (BLOCK_SYMBOLS + 2)).ok()?;
        let (alphabet, runs): (u32, Vec<u32>) = postcard::from_bytes(&plain).ok()?;
        if !(1..=most_symbols).contains(&alphabet) {
            return None;
        }
        let bits = alphabet.next_power_of_two().ilog2().next_power_of_two() as usize;
        let mut words = vec![0; (length * bits).div_ceil(64) + 1];
        let ones = u64::MAX / ((1 << bits) - 1);
        let mut start = 0;
        for run in runs {
            let end = start + (run / alphabet + 1) as usize * bits;
            if end > length * bits {
                return None;
            }
            // Each run fills its last word, and the next writes over the rest.
            let (pattern, kept) = (ones * u64::from(run % alphabet), (1 << (start % 64)) - 1);
            words[start / 64] = words[start / 64] & kept | pattern & !kept;
            words[start / 64 + 1..=end / 64].fill(pattern);
            start = end;
        }
        (start == length * bits).then(|| Self {
            bits,
            words: words.into(),
        })
    }

    #[inline(always)]
    pub fn symbol(&self, index: usize) -> u16 {
        let bit = index * self.bits;
        (self.words[bit / 64] >> (bit % 64) & ((1 << self.bits) - 1)) as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_symbol_that_matters_is_read_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for alphabet in [1, 2, 3, 5, 17, 300, 8_000] {
            for length in [1, 63, 64, 1_000, BLOCK_SYMBOLS] {
                let mut symbols = Vec::new();
                while symbols.len() < length {
                    let symbol = if random.bool() {
                        ANY
                    } else {
                        random.u16(..alphabet)
                    };
                    let longest = 1 << random.u32(..10);
                    symbols.extend(vec![symbol; random.usize(1..=longest)]);
                }
                symbols.truncate(length);
                let block =
                    Block::decompress(&compress(&symbols), length, alphabet.into()).unwrap();
                for (index, &symbol) in symbols.iter().enumerate() {
                    assert!(
                        symbol == ANY || block.symbol(index) == symbol,
                        "{alphabet} {length} {index}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_block_of_another_length_or_alphabet_is_refused() {
        let bytes = compress(&[0, 1, 1, 4]);
        let is_read = |length, symbols| Block::decompress(&bytes, length, symbols).is_some();
        assert_eq!(
            [is_read(4, 5), is_read(3, 5), is_read(5, 5), is_read(4, 4)],
            [true, false, false, false]
        );
        assert!(Block::decompress(&bytes[1..], 4, 5).is_none());
    }
}
