//! Loading in the background.
//!
//! When each file arrives is up to the machine, so the game hears of it as it hears of input: by a
//! report before a tick, which a replay holds too. While one is replayed, the files are still loaded,
//! but the game is told only what the recorded one was.

use std::any::Any;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use serde::{Deserialize, Serialize};
use web_time::Instant;
use xxhash_rust::xxh3::xxh3_64;

use super::{Context, Script};
use crate::assets::fetch::{Arrival, Decoded, Fetcher, has_extension};
use crate::assets::{Assets, Bytes};
use crate::audio::Samples;
use crate::error::{Error, Result};
use crate::ordered;
use crate::time::Duration;

/// Files are taken in until a tick has spent this long on them.
const TIME_A_TICK: Duration = Duration::from_millis(3);

/// Some files that are being loaded in the background. Cloning is cheap.
///
/// They stay in the cache for as long as this is kept, and dropping it gives up on the rest.
#[derive(Clone)]
#[must_use = "what was loaded is freed when this is dropped"]
pub struct Loading(Rc<RefCell<Batch>>);

struct Batch {
    /// As the game knows it.
    told: LoadReport,
    /// As it is.
    real: LoadReport,
    fetcher: Fetcher,
    kept: Vec<Rc<dyn Any>>,
    failed: Vec<(PathBuf, Error)>,
    wants_retry: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct LoadReport {
    /// A hash of the paths that were asked for.
    batch: u64,
    done: usize,
    total: usize,
    failure: Option<String>,
}

#[derive(Default)]
pub(super) struct Loadings(Vec<Weak<RefCell<Batch>>>);

impl Loading {
    /// The share of its files that are ready, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let LoadReport { done, total, .. } = self.0.borrow().told;
        if total == 0 { 1.0 } else { done as f32 / total as f32 }
    }

    /// Whether all of them are. Loading any is then quick.
    pub fn is_done(&self) -> bool {
        let told = &self.0.borrow().told;
        told.done == told.total
    }

    /// What went wrong with the first file that failed, once all the others are ready.
    pub fn failure(&self) -> Option<String> {
        self.0.borrow().told.failure.clone()
    }

    /// After a failure, tries the files that failed again.
    pub fn retry(&self) {
        let batch = &mut *self.0.borrow_mut();
        batch.wants_retry |= batch.told.failure.take().is_some();
    }
}

fn decode_sound(path: &Path, bytes: Bytes) -> Option<Result<Decoded>> {
    let decode = || Samples::decode(bytes).map(|samples| Decoded::Other(Box::new(samples)));
    has_extension(path, &["ogg", "wav", "mp3"]).then(decode)
}

impl Batch {
    fn advance(&mut self, assets: &Assets, is_real_time: bool) {
        if self.wants_retry && self.real.failure.take().is_some() {
            let files: Vec<_> = self.failed.drain(..).map(|(path, _)| path).collect();
            self.fetcher = assets.fetch(&files, decode_sound);
        }
        self.wants_retry = false;
        let start = Instant::now();
        while let Some(arrival) = self.fetcher.next(!is_real_time) {
            self.receive(assets, arrival);
            if !is_real_time || start.elapsed() > TIME_A_TICK {
                break;
            }
        }
        if self.real.done + self.failed.len() == self.real.total {
            let first = self.failed.iter().min_by_key(|(path, _)| path);
            self.real.failure = first.map(|(_, error)| error.to_string());
        }
    }

    fn receive(&mut self, assets: &Assets, Arrival { path, outcome }: Arrival) {
        let kept = outcome.and_then(|decoded| match decoded {
            Decoded::Picture(size, pixels) => assets.receive_picture(&path, size, pixels).map(Some),
            Decoded::Other(value) => {
                let samples = value.downcast::<Samples>().ok();
                samples.map(|samples| assets.receive(&path, || Ok(*samples))).transpose()
            }
            Decoded::Nothing => Ok(None),
        });
        match kept {
            Ok(kept) => {
                self.kept.extend(kept);
                self.real.done += 1;
            }
            Err(error) => self.failed.push((path, error)),
        }
    }
}

/// Loading in the background.
impl Context {
    /// Starts to load files, and all that is in folders, while the game goes on. Pictures and sounds
    /// are decoded too. Once that is done, [`Self::load`] finds them ready.
    ///
    /// In a test, one file arrives in each tick.
    pub fn load_in_background(&mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Loading {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        let mut files: Vec<_> = paths.iter().flat_map(|path| self.assets.files_at(path)).collect();
        ordered::sort(&mut files);
        files.dedup();
        let names: Vec<_> =
            paths.iter().map(|path| path.to_string_lossy().replace('\\', "/")).collect();
        let batch = xxh3_64(names.join("\n").as_bytes());
        let report = LoadReport { batch, done: 0, total: files.len(), failure: None };
        let batch = Rc::new(RefCell::new(Batch {
            told: report.clone(),
            real: report,
            fetcher: self.assets.fetch(&files, decode_sound),
            kept: Vec::new(),
            failed: Vec::new(),
            wants_retry: false,
        }));
        self.loadings.0.push(Rc::downgrade(&batch));
        Loading(batch)
    }

    /// Takes in what has arrived, and returns what the game has yet to be told of that.
    pub(crate) fn advance_loading(&mut self) -> Vec<LoadReport> {
        self.loadings.0.retain(|batch| batch.strong_count() > 0);
        let mut news = Vec::new();
        for batch in self.loadings.0.iter().filter_map(Weak::upgrade) {
            let batch = &mut *batch.borrow_mut();
            if batch.real.done < batch.real.total {
                batch.advance(&self.assets, self.host.loads_in_real_time);
            }
            if batch.real.done >= batch.told.done && batch.real != batch.told {
                news.push(batch.real.clone());
            }
        }
        news
    }

    /// Of two batches of the same paths, both hear of what is ready: they share the cache.
    pub(crate) fn note_loading(&mut self, report: LoadReport) {
        for batch in self.loadings.0.iter().filter_map(Weak::upgrade) {
            let told = &mut batch.borrow_mut().told;
            if told.batch == report.batch && told.done <= report.done {
                *told = report.clone();
            }
        }
    }

    pub(super) fn is_loading(&self) -> bool {
        self.loadings.0.iter().filter_map(Weak::upgrade).any(|batch| !Loading(batch).is_done())
    }
}

impl Script {
    /// See [`Context::load_in_background`].
    pub fn load_in_background(&self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Loading {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        self.lagging_context().load_in_background(paths)
    }

    /// Waits until all of some files are ready.
    ///
    /// # Errors
    /// Its [failure](Loading::failure). After a [retry](Loading::retry), wait again.
    pub async fn loaded(&self, loading: &Loading) -> Result<()> {
        // A script that is run again cannot wait, and loads each file as it needs it.
        while !loading.is_done() && !self.lagging_context().is_resuming() {
            if let Some(failure) = loading.failure() {
                return Err(Error::other(failure));
            }
            self.next_tick().await?;
        }
        Ok(())
    }
}
