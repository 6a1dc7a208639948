//! Mixing through kira, to a device or into memory.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::io::Cursor;

use bytes::Bytes;
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, Decibels, DefaultBackend, Easing, Tween};

use super::{AT_ONCE, Sound};
use crate::assets::File;
use crate::error::{Result, invalid};
use crate::time::Duration;

const RECORDING_RATE: u32 = 48_000;
const VOICES: usize = 64;
/// Decoded, a compressed file is some twenty times as large.
const MAX_FILE_BYTES: usize = 64 << 20;

pub(super) type Samples = StaticSoundData;

pub(super) fn decode(file: &File) -> Result<Samples> {
    if file.bytes().len() > MAX_FILE_BYTES {
        return Err(invalid!("the sound is past the limit of 64 MiB"));
    }
    let samples = Samples::from_cursor(Cursor::new(Bytes::copy_from_slice(file.bytes())));
    let samples = samples
        .map_err(|error| invalid!("this is no whole WAV, Ogg Vorbis or MP3 sound: {error}"))?;
    let is_playable = samples.sample_rate > 0 && !samples.frames.is_empty();
    if is_playable { Ok(samples) } else { Err(invalid!("the sound is empty")) }
}

pub(super) struct Playing(StaticSoundHandle);

impl Playing {
    pub fn stop(mut self, fade: Duration) {
        self.0.stop(tween(fade, Easing::InPowi(4)));
    }
}

/// kira fades in decibels, where a straight line would leave a hole in the middle of a cross-fade.
fn tween(duration: Duration, easing: Easing) -> Tween {
    Tween { duration, easing, ..Tween::default() }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels(if amplitude > 1e-3 {
        20.0 * amplitude.min(100.0).log10()
    } else {
        Decibels::SILENCE.0
    })
}

/// A backend that needs no device.
struct Recorder {
    renderer: Option<Renderer>,
    samples: Vec<[f32; 2]>,
}

impl Backend for Recorder {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { renderer: None, samples: Vec::new() }, RECORDING_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

#[derive(Default)]
enum Output {
    #[default]
    None,
    Unopened,
    Device(Box<AudioManager<DefaultBackend>>),
    Memory(Box<AudioManager<Recorder>>),
}

#[derive(Default)]
pub(super) struct Mixer {
    groups: BTreeMap<String, TrackHandle>,
    output: Output,
}

impl Mixer {
    pub fn on_device() -> Self {
        Self { output: Output::Unopened, ..Self::default() }
    }

    pub fn play(
        &mut self,
        sound: &Sound,
        group: &str,
        volume: f32,
        fade: Duration,
    ) -> Option<Playing> {
        if !self.groups.contains_key(group) {
            let track = self
                .add_track(TrackBuilder::new().volume(decibels(volume)).sound_capacity(VOICES))?;
            self.groups.insert(group.into(), track);
        }
        let pitch = if sound.pitch.is_nan() { 1.0 } else { sound.pitch.clamp(0.01, 100.0) };
        let pan = if sound.pan.is_nan() { 0.0 } else { sound.pan.clamp(-1.0, 1.0) };
        let samples = sound.samples.volume(decibels(sound.volume)).playback_rate(f64::from(pitch));
        let samples = samples
            .panning(pan)
            .fade_in_tween((!fade.is_zero()).then(|| tween(fade, Easing::OutPowi(4))));
        let samples = if sound.loops { samples.loop_region(..) } else { samples };
        self.groups.get_mut(group)?.play(samples).ok().map(Playing)
    }

    fn add_track(&mut self, track: TrackBuilder) -> Option<TrackHandle> {
        if let Output::Unopened = self.output {
            let opened = AudioManager::new(<_>::default());
            let opened = opened.inspect_err(|error| log::warn!("there will be no sound: {error}"));
            self.output = opened.map_or(Output::None, |manager| Output::Device(manager.into()));
        }
        match &mut self.output {
            Output::Device(manager) => manager.add_sub_track(track).ok(),
            Output::Memory(manager) => manager.add_sub_track(track).ok(),
            Output::None | Output::Unopened => None,
        }
    }

    pub fn set_volumes(&mut self, volume_of: impl Fn(&str) -> f32) {
        for (group, track) in &mut self.groups {
            track.set_volume(decibels(volume_of(group)), tween(AT_ONCE, Easing::Linear));
        }
    }

    pub fn advance(&mut self, dt: Duration) {
        if let Output::Memory(manager) = &mut self.output
            && let Recorder { renderer: Some(renderer), samples } = manager.backend_mut()
        {
            let start = samples.len();
            samples.resize(
                start + (dt.as_secs_f64() * f64::from(RECORDING_RATE)).round() as usize,
                [0.0; 2],
            );
            renderer.on_start_processing();
            renderer.process(samples[start..].as_flattened_mut(), 2);
        }
    }

    pub fn take_recording(&mut self) -> Vec<[f32; 2]> {
        if let Output::Memory(manager) = &mut self.output {
            return std::mem::take(&mut manager.backend_mut().samples);
        }
        let Ok(manager) = AudioManager::new(<_>::default());
        *self = Self { output: Output::Memory(manager.into()), ..Self::default() };
        Vec::new()
    }
}
