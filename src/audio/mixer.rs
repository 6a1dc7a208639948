//! Mixing through kira, to a device or into memory.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use kira::backend::{Backend, Renderer};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, Decibels, Tween};

use super::device::{SharedRenderer, Speakers, USUAL_RATE};
use super::player::Player;
use super::{Sound, Voice};
use crate::time::Duration;

const VOICES: usize = 64;

fn decibels(amplitude: f32) -> Decibels {
    Decibels(if amplitude > 1e-3 { 20.0 * amplitude.log10() } else { Decibels::SILENCE.0 })
}

/// A backend that only hands the renderer over.
struct Handover(Option<SharedRenderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), USUAL_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(SharedRenderer(Arc::new(Mutex::new(renderer))));
        Ok(())
    }
}

#[derive(Default)]
enum Output {
    #[default]
    None,
    Unopened,
    Device {
        _speakers: Speakers,
    },
    Memory(Vec<[f32; 2]>),
}

#[derive(Default)]
pub(super) struct Mixer {
    groups: BTreeMap<String, TrackHandle>,
    manager: Option<Box<AudioManager<Handover>>>,
    output: Output,
}

impl Mixer {
    pub fn on_device() -> Self {
        Self { output: Output::Unopened, ..Self::default() }
    }

    /// `volume` is the group's.
    pub fn play(
        &mut self,
        sound: &Sound,
        (group, volume): (&str, f32),
        fade: Duration,
        place: (f32, f32),
    ) -> Option<Voice> {
        if !self.groups.contains_key(group) {
            let track = TrackBuilder::new().volume(decibels(volume)).sound_capacity(VOICES);
            let track = self.manager()?.add_sub_track(track).ok()?;
            self.groups.insert(group.into(), track);
        }
        let (player, voice) = Player::new(sound, fade, place).ok()?;
        self.groups.get_mut(group)?.play(player).ok().map(|()| voice)
    }

    /// `None` if there is nowhere for sound to go.
    fn manager(&mut self) -> Option<&mut AudioManager<Handover>> {
        if self.manager.is_none() && !matches!(self.output, Output::None) {
            let Ok(mut manager) = AudioManager::<Handover>::new(<_>::default());
            if let Output::Unopened = self.output {
                self.output = Output::None;
                let speakers = Speakers::connect(manager.backend_mut().0.clone()?);
                let speakers =
                    speakers.inspect_err(|error| log::warn!("there will be no sound: {error}"));
                self.output = Output::Device { _speakers: speakers.ok()? };
            }
            self.manager = Some(Box::new(manager));
        }
        self.manager.as_deref_mut()
    }

    pub fn set_volumes(&mut self, duration: Duration, volume_of: impl Fn(&str) -> f32) {
        for (group, track) in &mut self.groups {
            track.set_volume(decibels(volume_of(group)), Tween { duration, ..Tween::default() });
        }
    }

    pub fn advance(&mut self, dt: Duration) {
        let Output::Memory(samples) = &mut self.output else { return };
        let start = samples.len();
        let count = (dt.as_secs_f64() * f64::from(USUAL_RATE)).round() as usize;
        samples.resize(start + count, [0.0; 2]);
        if let Some(renderer) = self.manager.as_mut().and_then(|it| it.backend_mut().0.as_ref()) {
            renderer.mix(samples[start..].as_flattened_mut(), 2);
        }
    }

    pub fn take_recording(&mut self) -> Vec<[f32; 2]> {
        if let Output::Memory(samples) = &mut self.output {
            return std::mem::take(samples);
        }
        *self = Self { output: Output::Memory(Vec::new()), ..Self::default() };
        Vec::new()
    }
}
