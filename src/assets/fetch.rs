//! Reads and decodes files while the game goes on: on other threads, or in a browser by fetching.

use std::any::{Any, TypeId};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Assets, Bytes, Pixels};
use crate::error::{Error, Result};
use crate::geom::UVec2;

pub(crate) use self::platform::Fetcher;

/// Decodes a file that is no picture, if it is of a format that is worth it.
pub(crate) type OtherDecoder = fn(&Path, Bytes) -> Option<Result<Decoded>>;

/// The slow part of an asset.
pub(crate) enum Decoded {
    /// Its size, and its premultiplied pixels.
    Picture(UVec2, Vec<u8>),
    Other(Box<dyn Any + Send>),
    /// It is quick to make once its file is at hand.
    Nothing,
}

/// One file, ready or not.
pub(crate) struct Arrival {
    pub path: PathBuf,
    pub outcome: Result<Decoded>,
}

struct Job {
    path: PathBuf,
    /// Where it is, unless it is embedded.
    source: Result<PathBuf, Bytes>,
    decode_other: OtherDecoder,
}

impl Job {
    fn run(self) -> Arrival {
        let outcome = self.decode().map_err(|cause| Error::file(&self.path, cause));
        Arrival { path: self.path, outcome }
    }

    fn decode(&self) -> Result<Decoded> {
        let bytes: Bytes = match &self.source {
            Ok(file) => std::sync::Arc::new(
                crate::disk::read_file(file, 0..u64::MAX).map_err(Error::other)?,
            ),
            Err(embedded) => embedded.clone(),
        };
        if has_extension(&self.path, &["png", "jpg", "jpeg"]) {
            let pixels = Pixels::decode((*bytes).as_ref())?;
            return Ok(Decoded::Picture(pixels.size(), pixels.into_premultiplied()));
        }
        (self.decode_other)(&self.path, bytes).unwrap_or(Ok(Decoded::Nothing))
    }
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

impl Assets {
    /// Starts to read and decode some files.
    pub(crate) fn fetch(&self, files: &[PathBuf], decode_other: OtherDecoder) -> Fetcher {
        let job = |path: &PathBuf| Job {
            path: path.clone(),
            source: self.source.whereabouts(path),
            decode_other,
        };
        Fetcher::start(files.iter().map(job).collect())
    }

    /// The files at a path: itself, or all under it if it is a folder, but for hidden ones.
    pub(crate) fn files_at(&self, path: &Path) -> Vec<PathBuf> {
        self.source.files_at(&super::normalize(path))
    }

    /// Puts a picture in the cache, where it stays for as long as what is returned is kept.
    pub(crate) fn receive_picture(
        &self,
        path: &Path,
        size: UVec2,
        pixels: Vec<u8>,
    ) -> Result<Rc<dyn Any>> {
        self.receive(path, || super::image::pack_premultiplied(size, pixels))
    }

    /// As [`Self::receive_picture`], for any `T`. One that the game has loaded meanwhile wins.
    pub(crate) fn receive<T: 'static>(
        &self,
        path: &Path,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Rc<dyn Any>> {
        let key = (TypeId::of::<T>(), path.to_path_buf());
        if let Some((known, _)) = self.known(&key) {
            return Ok(known);
        }
        let value: Rc<dyn Any> = Rc::new(make().map_err(|cause| Error::file(path, cause))?);
        let mut watch = self.watch.borrow_mut();
        watch.begin_reading(path, self.source.stamp(path));
        watch.end_reading();
        self.cache.borrow_mut().insert(key, (Rc::downgrade(&value), watch.note_use(path)));
        Ok(value)
    }
}

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::sync::mpsc::{Receiver, sync_channel};
    use std::sync::{Arc, Mutex};

    use super::{Arrival, Job};

    const MAX_THREADS: usize = 4;
    /// How many may wait for the game to take them.
    const BACKLOG: usize = 16;

    /// Dropping it stops its threads, once they are through with the files in hand.
    pub struct Fetcher {
        arrivals: Receiver<Arrival>,
        jobs: Arc<Mutex<std::vec::IntoIter<Job>>>,
        has_threads: bool,
    }

    impl Fetcher {
        pub(super) fn start(jobs: Vec<Job>) -> Self {
            // One core is left to the game.
            let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
            let count = cores.clamp(1, MAX_THREADS).min(jobs.len());
            let jobs = Arc::new(Mutex::new(jobs.into_iter()));
            let (sender, arrivals) = sync_channel(BACKLOG);
            let mut has_threads = false;
            for _ in 0..count {
                let (jobs, sender) = (jobs.clone(), sender.clone());
                let work = move || {
                    while let Some(job) = next_job(&jobs)
                        && sender.send(job.run()).is_ok()
                    {}
                };
                has_threads |=
                    std::thread::Builder::new().name("loading".into()).spawn(work).is_ok();
            }
            Self { arrivals, jobs, has_threads }
        }

        /// The next file, if one is ready. With `waits`, one is unless all have come.
        pub fn next(&mut self, waits: bool) -> Option<Arrival> {
            match (self.has_threads, waits) {
                (false, _) => next_job(&self.jobs).map(Job::run),
                (true, true) => self.arrivals.recv().ok(),
                (true, false) => self.arrivals.try_recv().ok(),
            }
        }
    }

    fn next_job(jobs: &Mutex<std::vec::IntoIter<Job>>) -> Option<Job> {
        jobs.lock().ok()?.next()
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    use super::{Arrival, Job};
    use crate::error::Error;
    use crate::page;

    /// The page fetches them all at once, and each is decoded when it is taken.
    pub struct Fetcher(Vec<Job>);

    impl Fetcher {
        pub(super) fn start(jobs: Vec<Job>) -> Self {
            jobs.iter()
                .filter_map(|job| job.source.as_ref().ok())
                .for_each(|file| page::start_fetch(file));
            Self(jobs)
        }

        pub fn next(&mut self, _: bool) -> Option<Arrival> {
            let outcome = |job: &Job| {
                job.source.as_ref().map_or(Some(Ok(())), |file| page::fetch_outcome(file))
            };
            let (index, outcome) =
                self.0.iter().enumerate().find_map(|(index, job)| Some((index, outcome(job)?)))?;
            let job = self.0.remove(index);
            Some(match outcome {
                Ok(()) => job.run(),
                Err(cause) => {
                    Arrival { outcome: Err(Error::file(&job.path, cause)), path: job.path }
                }
            })
        }
    }
}
