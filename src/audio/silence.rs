//! What takes the mixer's place without the feature `audio`.

use super::Sound;
use crate::Result;
use crate::assets::File;
use crate::time::Duration;

pub(super) struct Samples;

pub(super) fn decode(_: &File) -> Result<Samples> {
    Ok(Samples)
}

pub(super) enum Playing {}

impl Playing {
    pub fn stop(self, _: Duration) {}
}

#[derive(Default)]
pub(super) struct Mixer {}

impl Mixer {
    pub fn on_device() -> Self {
        Self {}
    }

    pub fn play(&mut self, _: &Sound, _: &str, _: f32, _: Duration) -> Option<Playing> {
        None
    }

    pub fn set_volumes(&mut self, _: impl Fn(&str) -> f32) {}

    pub fn advance(&mut self, _: Duration) {}
}
