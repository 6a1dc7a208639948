//! Awaiting several things at once.

use std::pin::pin;

use futures_util::future::{self, Either};

use super::task::spin;
use crate::Result;

/// Which side of a [`race`] ended first, with its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Race<A, B> {
    /// The first. It also wins a tie.
    First(A),
    /// The second.
    Second(B),
}

/// Waits for both, or until either fails or is cancelled.
pub async fn join<A, B>(
    first: impl Future<Output = Result<A>>,
    second: impl Future<Output = Result<B>>,
) -> Result<(A, B)> {
    future::try_join(first, second).await
}

/// Waits for all, or until any fails or is cancelled.
pub async fn join_all<T>(
    futures: impl IntoIterator<Item: Future<Output = Result<T>>>,
) -> Result<Vec<T>> {
    let results = future::try_join_all(futures).await?;
    if results.is_empty() {
        std::future::poll_fn(|_| spin::poll_idle()).await;
    }
    Ok(results)
}

/// Waits for whichever ends first, and drops the other. A [`Task`](super::Task) runs on when it is
/// dropped, unless it was made to [cancel on drop](super::Task::cancel_on_drop).
pub async fn race<A, B>(
    first: impl Future<Output = Result<A>>,
    second: impl Future<Output = Result<B>>,
) -> Result<Race<A, B>> {
    match future::select(pin!(first), pin!(second)).await {
        Either::Left((result, _)) => result.map(Race::First),
        Either::Right((result, _)) => result.map(Race::Second),
    }
}
