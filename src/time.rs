//! Spans of game time.

pub use std::time::Duration;

/// A duration in seconds, to the nearest microsecond. Negative and NaN values give zero.
///
/// ```
/// # use proscenium::prelude::*;
/// assert_eq!(secs(0.3_f32), Duration::from_millis(300));
/// assert_eq!(secs(-1), Duration::ZERO);
/// ```
pub fn secs(seconds: impl Into<f64>) -> Duration {
    Duration::from_micros((seconds.into() * 1e6).round() as u64)
}

/// The length of one step at `rate` steps a second, rounded up so that `rate` of them fill a second.
pub(crate) fn period(rate: u32) -> Duration {
    Duration::from_nanos(1_000_000_000_u64.div_ceil(rate.max(1).into()))
}
