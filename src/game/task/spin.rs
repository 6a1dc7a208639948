//! Stops a script that awaits, over and over, what is already done.
//!
//! Such an `await` returns at once, so the runner, which counts how often scripts are polled, never
//! gets to count it.

use std::cell::Cell;
use std::task::Poll;

/// How often code may run without time passing, before that counts as an endless loop.
pub(in crate::game) const MAX_STALLS: u32 = 100_000;

thread_local! {
    /// How many idle awaits the script being polled has made. `None` outside scripts.
    static SPINS: Cell<Option<u32>> = const { Cell::new(None) };
}

/// Counts an await that has nothing to wait for. Past the limit, it is never ready.
pub(in crate::game) fn poll_idle() -> Poll<()> {
    let spins = SPINS.get().map(|spins| spins.saturating_add(1));
    SPINS.set(spins);
    if spins > Some(MAX_STALLS) { Poll::Pending } else { Poll::Ready(()) }
}

/// Polls a script. Gives `None` if that passed the limit.
pub(in crate::game) fn guarded<R>(poll: impl FnOnce() -> R) -> Option<R> {
    let outer = SPINS.replace(Some(0));
    let result = poll();
    (SPINS.replace(outer) <= Some(MAX_STALLS)).then_some(result)
}
