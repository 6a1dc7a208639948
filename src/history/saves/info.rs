use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use web_time::SystemTime;

use super::header::damaged;
use super::records::{Raw, Record};
use crate::Result;
use crate::assets::Pixels;
use crate::ordered;

/// What a menu of saves shows of one. It is read without loading the save.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct SaveInfo {
    title: String,
    details: BTreeMap<String, String>,
    /// A PNG file, or nothing.
    thumbnail: Vec<u8>,
    saved_at: Duration,
}

impl SaveInfo {
    /// A description with only a title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Adds something of the game's own, such as the floor or the time played.
    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        self.details.insert(key.into(), value.to_string());
        self
    }

    /// Adds a picture, shrunk to at most 256 px a side.
    /// See [`Context::screenshot`](crate::game::Context::screenshot).
    pub fn with_thumbnail(self, picture: &Pixels) -> Result<Self> {
        Ok(Self { thumbnail: picture.shrunk_to(256).to_png()?, ..self })
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What [`Self::with`] added.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.details.get(key).map(String::as_str)
    }

    /// Decodes its picture, if it has one.
    pub fn thumbnail(&self) -> Option<Pixels> {
        Pixels::decode(&self.thumbnail).ok()
    }

    /// When it was saved, since the start of 1970 in UTC.
    pub fn saved_at(&self) -> Duration {
        self.saved_at
    }

    pub(super) fn write(&self, bytes: &mut Vec<u8>) -> Result<()> {
        let saved_at = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        // A play-test must show the same times on every run.
        let saved_at = if crate::probe::is_on() { 0 } else { saved_at };
        let details = self.details.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        let (details, thumbnail) = (details.collect(), Raw(&self.thumbnail));
        Record::Info { title: &self.title, saved_at, details, thumbnail }.write(bytes)
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self> {
        let Ok(Record::Info { title, saved_at, details, thumbnail }) = postcard::from_bytes(bytes)
        else {
            return Err(damaged());
        };
        Ok(Self {
            title: title.into(),
            details: ordered::map_of(
                details.into_iter().map(|(key, value)| (key.into(), value.into())),
            ),
            thumbnail: thumbnail.0.into(),
            saved_at: Duration::from_millis(saved_at),
        })
    }
}

/// One entry of [`Saves::list`](super::Saves::list).
#[derive(Debug)]
#[non_exhaustive]
pub struct Slot {
    /// Its name.
    pub name: String,
    /// Its description, or why that cannot be read.
    pub info: Result<SaveInfo>,
}
