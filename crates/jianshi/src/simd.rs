//! Which vector instructions this processor has. Every kernel asks here, and keeps a portable path.

/// AVX2, with the bit instructions that came with it.
pub(crate) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")
}

/// AVX-512 on words and on bytes. Its paths may use AVX2 too.
pub(crate) fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")
}
