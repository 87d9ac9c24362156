//! Turns an instruction set into a vector type. No other file does so.

use super::lanes::Lanes;
use crate::cpu::{InstructionSet, Vectors};

/// Vector work is work that can be done with vectors of any size.
pub(super) trait VectorWork {
    type Output;
    /// Gives the width of its board, in words.
    const WORDS: usize;

    fn run<V: Lanes>(self) -> Self::Output;
}

/// Runs `work` with the vectors of `instructions`, if there is code for that.
///
/// Each pair of a width and a vector type is compiled apart. Few processors have only `portable` or
/// `sse4`, so those two get code for boards of one word alone. A browser must fetch all that its build
/// has, so that has only `simd128`, for boards of one word or two.
pub(super) fn dispatch<W: VectorWork>(instructions: InstructionSet, work: W) -> Option<W::Output> {
    match instructions.vectors() {
        #[cfg(not(target_feature = "simd128"))]
        Vectors::Portable if const { W::WORDS == 1 } => Some(work.run::<u64>()),
        #[cfg(target_feature = "simd128")]
        Vectors::Simd128 if const { W::WORDS <= 2 } => {
            Some(work.run::<super::pairs::Pair<super::simd128::Simd128>>())
        }
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        Vectors::Neon => Some(work.run::<super::pairs::Pair<super::neon::Neon>>()),
        #[cfg(target_arch = "x86_64")]
        Vectors::Sse4 if const { W::WORDS == 1 } => {
            Some(work.run::<super::pairs::Pair<super::sse4::Sse4>>())
        }
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx2 => Some(work.run::<super::avx2::Avx2>()),
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx512 => Some(work.run::<super::avx512::Avx512>()),
        _ => None,
    }
}
