//! Which vector instructions this processor has. Every kernel asks here, and keeps a portable path.
#![allow(unsafe_code)]

/// The name of the widest path that may be taken, if a front end has given one.
static WIDEST: std::sync::OnceLock<String> = std::sync::OnceLock::new();

/// Rules out the paths wider than `avx2` or `portable` for the whole process, so that they can be timed side by side.
#[cfg(feature = "cli")]
pub(crate) fn hold_to(path: String) {
    WIDEST.get_or_init(|| path);
}

#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
fn is_held_to(path: &str) -> bool {
    WIDEST.get().is_some_and(|widest| widest == path)
}

/// AVX2, with the bit instructions that came with it.
#[cfg(target_arch = "x86_64")]
pub(crate) fn has_avx2() -> bool {
    !is_held_to("portable") && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")
}

/// AVX-512 on words and on bytes. Its paths may use AVX2 too.
#[cfg(target_arch = "x86_64")]
pub(crate) fn has_avx512() -> bool {
    !is_held_to("avx2") && has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// An instruction set that this processor has, for loops that the compiler vectorises by itself.
/// Only [`Self::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors(Path);

impl Vectors {
    /// The narrowest first.
    pub(crate) fn available() -> Vec<Self> {
        #[allow(unused_mut, reason = "only some processors add paths")]
        let mut paths = vec![Self(Path::Portable)];
        #[cfg(target_arch = "x86_64")]
        {
            paths.extend(has_avx2().then_some(Self(Path::Avx2)));
            paths.extend(has_avx512().then_some(Self(Path::Avx512)));
        }
        paths
    }

    pub(crate) fn widest() -> Self {
        Self::available().pop().unwrap_or(Self(Path::Portable))
    }

    /// Runs `work` compiled for these instructions, as far as it is inlined.
    #[inline]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Path::Portable => work(),
            // SAFETY: `available` makes these paths only after detecting the features that each
            // needs, and the functions are otherwise safe code.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { with_avx2(work) },
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { with_avx512(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,avx512f,avx512bw")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}
