//! Times several pieces of work in turns, so that a busy machine slows them alike.

use std::hint::black_box;
use std::time::Instant;

use proscenium::Result;

/// How long some work takes, not counting the dropping of its result.
pub fn seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    let _result = black_box(work()?);
    Ok(start.elapsed().as_secs_f64())
}

/// The median of each of the figures that a round gives.
pub fn median_of<const N: usize>(
    rounds: usize,
    mut round: impl FnMut() -> Result<[f64; N]>,
) -> Result<[f64; N]> {
    let mut figures: Vec<_> = (0..rounds).map(|_| round()).collect::<Result<_>>()?;
    Ok(std::array::from_fn(|column| {
        figures.sort_by(|a, b| a[column].total_cmp(&b[column]));
        figures[rounds / 2][column]
    }))
}
