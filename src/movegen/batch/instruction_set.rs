//! The choice of vector instructions, made at run time because `cargo install` passes no flags.

use super::lanes::Lanes;

/// An instruction set that this processor has: there is no other way to make one.
///
/// Only its methods name a vector type, so none is ever used on a processor without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InstructionSet(Supported);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Supported {
    Portable,
    #[cfg(target_feature = "simd128")]
    Simd128,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(target_arch = "x86_64")]
    Sse4,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Work that can be done with vectors of any size.
pub(super) trait Job {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;
}

impl InstructionSet {
    /// The slowest first.
    pub const NAMES: &[&str] = &[
        "portable",
        #[cfg(target_feature = "simd128")]
        "simd128",
        "neon",
        "sse4",
        "avx2",
        "avx512",
    ];

    /// `None` if this processor does not have it.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "portable" => Some(Self(Supported::Portable)),
            #[cfg(target_feature = "simd128")]
            "simd128" => Some(Self(Supported::Simd128)),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            "neon" => Some(Self(Supported::Neon)),
            #[cfg(target_arch = "x86_64")]
            "sse4" if super::sse4::is_supported() => Some(Self(Supported::Sse4)),
            #[cfg(target_arch = "x86_64")]
            "avx2" if super::avx2::is_supported() => Some(Self(Supported::Avx2)),
            #[cfg(target_arch = "x86_64")]
            "avx512" if super::avx512::is_supported() => Some(Self(Supported::Avx512)),
            _ => None,
        }
    }

    pub fn best() -> Self {
        Self::NAMES
            .iter()
            .rev()
            .find_map(|name| Self::named(name))
            .unwrap_or(Self(Supported::Portable))
    }

    /// Runs ordinary code with the bit-counting instructions that a default x86-64 build leaves
    /// out. The closure must be `#[inline(always)]`.
    #[inline(always)]
    pub fn with_popcount<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Supported::Avx2 | Supported::Avx512 => super::avx2::Avx2::enable(work),
            _ => work(),
        }
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Supported::Portable => job.run::<u64>(),
            #[cfg(target_feature = "simd128")]
            Supported::Simd128 => job.run::<super::pairs::Pair<super::simd128::Simd128>>(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Supported::Neon => job.run::<super::pairs::Pair<super::neon::Neon>>(),
            #[cfg(target_arch = "x86_64")]
            Supported::Sse4 => job.run::<super::pairs::Pair<super::sse4::Sse4>>(),
            #[cfg(target_arch = "x86_64")]
            Supported::Avx2 => job.run::<super::avx2::Avx2>(),
            #[cfg(target_arch = "x86_64")]
            Supported::Avx512 => job.run::<super::avx512::Avx512>(),
        }
    }
}
