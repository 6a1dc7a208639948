//! How the play-tester hears what happens deep inside a game, and keeps it from the real disk.
//!
//! A probe belongs to the thread while the game's code runs. With none, each call here is one test of
//! a thread-local. Notes are of any type, so this module needs to know none of those who write them.

#![cfg_attr(target_family = "wasm", allow(dead_code))]

use std::any::Any;
use std::cell::RefCell;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

thread_local! {
    static PROBE: RefCell<Option<Probe>> = const { RefCell::new(None) };
}

#[derive(Default)]
pub(crate) struct Probe {
    pub notes: Vec<Box<dyn Any>>,
    /// Where files go in place of where the game sends them.
    pub scratch: PathBuf,
    pub has_written: bool,
    /// What `is_first` has been asked about.
    #[cfg(feature = "events")]
    pub met: std::collections::BTreeSet<String>,
}

/// Words that a story or a file of events can show.
#[cfg_attr(not(any(feature = "events", feature = "story")), allow(dead_code))]
pub(crate) enum Words {
    /// A file is in use. `list` gives all its texts, each with the name of the part that it is in.
    Used {
        file: String,
        list: Box<dyn FnOnce() -> Vec<(String, String)>>,
    },
    Shown {
        file: String,
        text: String,
    },
}

impl Probe {
    /// `run` must not unwind.
    pub fn during<T>(&mut self, run: impl FnOnce() -> T) -> T {
        let outer = PROBE.replace(Some(std::mem::take(self)));
        let outcome = run();
        *self = PROBE.replace(outer).unwrap_or_default();
        outcome
    }

    fn stand_in(&self, path: &Path) -> PathBuf {
        if path.starts_with(&self.scratch) {
            return path.into();
        }
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let folder = whole.parent().unwrap_or(&whole).components().collect::<PathBuf>();
        let folder = format!("{:x}", xxh3_64(folder.as_os_str().as_encoded_bytes()));
        self.scratch.join(folder).join(whole.file_name().unwrap_or_default())
    }
}

#[inline]
pub(crate) fn is_on() -> bool {
    PROBE.try_with(|probe| probe.borrow().is_some()).unwrap_or(false)
}

#[inline]
pub(crate) fn note<T: Any>(make: impl FnOnce() -> T) {
    if is_on() {
        push(Box::new(make()));
    }
}

/// Whether there is a probe, and it has not been asked this before.
#[cfg(feature = "events")]
pub(crate) fn is_first(name: &str) -> bool {
    let is_new = |probe: &mut Probe| !probe.met.contains(name) && probe.met.insert(name.into());
    is_on() && PROBE.with_borrow_mut(|probe| probe.as_mut().is_some_and(is_new))
}

fn push(note: Box<dyn Any>) {
    PROBE.with_borrow_mut(|probe| probe.iter_mut().next().map(|it| it.notes.push(note)));
}

/// Runs code that is the tester's and not the game's, and forgets the notes that it leaves.
pub(crate) fn unheard<T>(run: impl FnOnce() -> T) -> T {
    let count = PROBE.with_borrow(|probe| probe.as_ref().map_or(0, |it| it.notes.len()));
    let outcome = run();
    PROBE.with_borrow_mut(|probe| probe.iter_mut().for_each(|it| it.notes.truncate(count)));
    outcome
}

/// Where to write a file or a folder.
pub(crate) fn path_to_write(path: &Path) -> PathBuf {
    let redirect = |probe: &mut Probe| {
        probe.has_written = true;
        probe.stand_in(path)
    };
    let redirected = PROBE.try_with(|probe| probe.borrow_mut().as_mut().map(redirect));
    redirected.ok().flatten().unwrap_or_else(|| path.into())
}

/// The copy of a file that the game has written, if it has.
pub(crate) fn written_copy(path: &Path) -> Option<PathBuf> {
    let copy = |probe: &Probe| probe.has_written.then(|| probe.stand_in(path));
    let copy = PROBE.try_with(|probe| probe.borrow().as_ref().and_then(copy));
    copy.ok().flatten().filter(|copy| copy.exists())
}
