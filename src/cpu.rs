//! Chooses the processor's SIMD instructions. The choice is made at run time, because
//! `cargo install` passes no flags to the compiler.

/// An instruction set is a kind of SIMD that this processor has. There is no way to make one that
/// it lacks, and the vector code relies on that for its safety.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct InstructionSet(Vectors);

/// Names the SIMD instructions that this build has code for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vectors {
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

impl InstructionSet {
    /// Lists the names of the sets, the slowest first.
    pub const NAMES: &[&str] = &[
        "portable",
        #[cfg(target_feature = "simd128")]
        "simd128",
        "neon",
        "sse4",
        "avx2",
        "avx512",
    ];

    /// Finds a set by its name. It gives `None` if this processor does not have it.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "portable" => Some(Self(Vectors::Portable)),
            #[cfg(target_feature = "simd128")]
            "simd128" => Some(Self(Vectors::Simd128)),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            "neon" => Some(Self(Vectors::Neon)),
            #[cfg(target_arch = "x86_64")]
            "sse4" if has_sse4() => Some(Self(Vectors::Sse4)),
            #[cfg(target_arch = "x86_64")]
            "avx2" if has_avx2() => Some(Self(Vectors::Avx2)),
            #[cfg(target_arch = "x86_64")]
            "avx512" if has_avx512() => Some(Self(Vectors::Avx512)),
            _ => None,
        }
    }

    /// Gives the fastest set that this processor has.
    pub fn best() -> Self {
        Self::NAMES
            .iter()
            .rev()
            .find_map(|name| Self::named(name))
            .unwrap_or(Self(Vectors::Portable))
    }

    pub fn vectors(self) -> Vectors {
        self.0
    }

    /// Runs ordinary code with the bit-counting instructions that a default x86-64 build leaves
    /// out. The closure must be `#[inline(always)]`.
    #[inline(always)]
    #[allow(unsafe_code, reason = "Rust offers these instructions only as unsafe")]
    pub fn with_popcount<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `named` makes these only where `has_avx2`.
            Vectors::Avx2 | Vectors::Avx512 => unsafe { with_avx2(work) },
            _ => called(work),
        }
    }

    /// Does as `with_popcount` does, for a board of one word. A second copy of the search for each wider board
    /// would double the time of a build.
    #[inline(always)]
    pub fn with_popcount_if_narrow<const N: usize, T>(self, work: impl FnOnce() -> T) -> T {
        if const { N == 1 } {
            self.with_popcount(work)
        } else {
            called(work)
        }
    }

    /// Runs ordinary code with the widest vectors that there are, for loops that the compiler can vectorise. The
    /// closure must be `#[inline(always)]`, and is compiled three times.
    #[inline(always)]
    #[allow(unsafe_code, reason = "Rust offers these instructions only as unsafe")]
    pub fn with_widest_vectors<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `named` makes this only where `has_avx512`.
            Vectors::Avx512 => unsafe { with_avx512(work) },
            _ => self.with_popcount(work),
        }
    }
}

/// Runs `work` in a function of its own.
#[inline(never)]
pub(crate) fn called<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
fn has_sse4() -> bool {
    is_x86_feature_detected!("sse4.1") && is_x86_feature_detected!("popcnt")
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(target_arch = "x86_64")]
fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

/// Runs `work` in a function that is compiled for [`Vectors::Sse4`].
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "sse4.1,popcnt")]
#[inline(never)]
pub(crate) fn with_sse4<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Runs `work` in a function that is compiled for [`Vectors::Avx2`].
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
pub(crate) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Runs `work` in a function that is compiled for [`Vectors::Avx512`].
#[cfg(target_arch = "x86_64")]
#[target_feature(
    enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl,avx512dq,avx512vbmi2,avx512vpopcntdq"
)]
#[inline(never)]
pub(crate) fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}
