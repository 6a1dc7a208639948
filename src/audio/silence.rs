//! What takes the mixer's place without the feature `audio`.

use super::{Sound, Voice};
use crate::Result;
use crate::assets::Bytes;
use crate::time::Duration;

pub(crate) struct Samples;

impl Samples {
    pub(crate) fn decode(_: Bytes) -> Result<Self> {
        Ok(Self)
    }
}

#[derive(Default)]
pub(super) struct Mixer {}

impl Mixer {
    pub fn on_device() -> Self {
        Self {}
    }

    pub fn play(&mut self, _: &Sound, _: (&str, f32), _: Duration, _: (f32, f32)) -> Option<Voice> {
        None
    }

    pub fn set_volumes(&mut self, _: Duration, _: impl Fn(&str) -> f32) {}

    pub fn advance(&mut self, _: Duration) {}
}
