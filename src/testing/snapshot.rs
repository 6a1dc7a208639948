use std::path::PathBuf;

use crate::assets::Pixels;
use crate::error::{Error, Result};

/// Setting this environment variable to 1 makes every snapshot check write its file instead.
const UPDATE_SWITCH: &str = "UPDATE_SNAPSHOTS";

/// An approved picture in a PNG file.
///
/// A failed check writes `NAME.new.png` and `NAME.diff.png` beside it. To approve what is drawn now,
/// run the tests with `UPDATE_SNAPSHOTS=1`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Snapshot {
    path: PathBuf,
    tolerance: u8,
    allowed_pixels: usize,
}

impl Snapshot {
    /// A snapshot in which no channel of any pixel may be off by more than 3.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), tolerance: 3, allowed_pixels: 0 }
    }

    /// Sets how far a channel may be off.
    pub fn tolerance(self, tolerance: u8) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets how many pixels may be off by more.
    pub fn allowed_pixels(self, allowed_pixels: usize) -> Self {
        Self { allowed_pixels, ..self }
    }

    /// Fails unless `actual` matches the file.
    pub fn check(&self, actual: &Pixels) -> Result<()> {
        let updates = std::env::var_os(UPDATE_SWITCH).is_some_and(|value| value == "1");
        let Err(problem) = self.compare(actual, updates) else { return Ok(()) };
        if updates {
            return actual.save_png(&self.path);
        }
        let new = self.path.with_extension("new.png");
        actual.save_png(&new)?;
        let advice = format!("look at {}, and approve it with {UPDATE_SWITCH}=1", new.display());
        Err(Error::file(&self.path, format!("{problem}; {advice}")))
    }

    fn compare(&self, actual: &Pixels, updates: bool) -> Result<()> {
        let expected = Pixels::decode(&std::fs::read(&self.path).map_err(Error::other)?)?;
        let size = actual.size();
        if size != expected.size() {
            return Err(Error::other(format!("the picture is {size}, not {}", expected.size())));
        }
        let is_off = |x, y| {
            let pair = actual
                .get(x, y)
                .into_iter()
                .flatten()
                .zip(expected.get(x, y).into_iter().flatten());
            pair.map(|(a, b)| a.abs_diff(b)).any(|difference| difference > self.tolerance)
        };
        let count: usize = (0..size.y).map(|y| (0..size.x).filter(|&x| is_off(x, y)).count()).sum();
        if count <= self.allowed_pixels {
            return Ok(());
        }
        if !updates {
            let mark = |x, y| if is_off(x, y) { [255, 0, 255, 255] } else { [0, 0, 0, 255] };
            Pixels::from_fn(size, mark)?.save_png(self.path.with_extension("diff.png"))?;
        }
        Err(Error::other(format!("{count} pixels differ")))
    }
}
