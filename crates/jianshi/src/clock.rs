//! The core's only source of time. WebAssembly has no clock of its own, so there the host installs one.

use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
fn since_origin() -> Duration {
    static ORIGIN: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    ORIGIN.elapsed()
}

#[cfg(target_family = "wasm")]
static SOURCE: std::sync::OnceLock<fn() -> Duration> = std::sync::OnceLock::new();

/// Until a clock is installed, no time passes.
#[cfg(target_family = "wasm")]
fn since_origin() -> Duration {
    SOURCE.get().map_or(Duration::ZERO, |source| source())
}

/// Takes the time from `source`, which counts from any fixed moment. Only the first call has an effect.
#[cfg(all(target_family = "wasm", feature = "service"))]
pub fn install_clock(source: fn() -> Duration) {
    SOURCE.get_or_init(|| source);
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch {
    started: Duration,
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self { started: since_origin() }
    }

    pub(crate) fn elapsed(self) -> Duration {
        since_origin().saturating_sub(self.started)
    }
}
