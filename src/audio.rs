//! Sound effects and music.
//!
//! Without the feature `audio`, or without a device, all of this works in silence, so a game needs
//! no code of its own for either.
//!
//! ```no_run
//! # use proscenium::prelude::*;
//! # let mut game = Harness::new(App::new("Sound"))?;
//! # let cx = game.context();
//! let (coin, theme): (Sound, Sound) = (cx.load("coin.wav")?, cx.load("theme.ogg")?);
//! cx.audio().play_music(&theme, secs(1.0));
//! cx.audio().play(&coin.pitch(1.2));
//! cx.audio().set_volume("music", 0.5);
//! # Ok::<(), Error>(())
//! ```

#[cfg_attr(not(feature = "audio"), path = "audio/silence.rs")]
mod mixer;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use self::mixer::{Mixer, Playing, Samples};
use crate::Result;
use crate::assets::{Asset, Assets, Handle};
use crate::time::Duration;

/// The group whose volume multiplies all the others'.
const MASTER: &str = "master";
/// A change this quick is heard as sudden, but does not click.
const AT_ONCE: Duration = Duration::from_millis(10);

/// A recording from a WAV, Ogg Vorbis or MP3 file, and how to play it. Cloning is cheap.
#[derive(Clone)]
#[must_use]
#[cfg_attr(not(feature = "audio"), allow(dead_code))]
pub struct Sound {
    samples: Handle<Samples>,
    volume: f32,
    pitch: f32,
    pan: f32,
    loops: bool,
    group: Option<Rc<str>>,
}

impl Sound {
    /// The same sound with its amplitude multiplied.
    pub fn volume(&self, volume: f32) -> Self {
        Self { volume, ..self.clone() }
    }

    /// The same sound faster or slower. 2 is an octave higher.
    pub fn pitch(&self, pitch: f32) -> Self {
        Self { pitch, ..self.clone() }
    }

    /// The same sound to one side, from -1 at the left to 1 at the right.
    pub fn pan(&self, pan: f32) -> Self {
        Self { pan, ..self.clone() }
    }

    /// The same sound, repeating until it is stopped.
    pub fn looping(&self) -> Self {
        Self { loops: true, ..self.clone() }
    }

    /// The same sound in another volume group than `effects` or `music`, such as `voices`.
    pub fn group(&self, group: &str) -> Self {
        Self { group: Some(group.into()), ..self.clone() }
    }
}

impl Asset for Sound {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        let samples = assets.cached(path, mixer::decode)?;
        Ok(Self { samples, volume: 1.0, pitch: 1.0, pan: 0.0, loops: false, group: None })
    }
}

/// A sound that was started. It plays on if this is dropped.
pub struct Voice(Option<Playing>);

impl Voice {
    /// Fades it out and ends it.
    pub fn stop(self, fade: Duration) {
        self.0.into_iter().for_each(|playing| playing.stop(fade.max(AT_ONCE)));
    }
}

/// The speakers. See [`Context::audio`](crate::game::Context::audio).
#[derive(Default)]
pub struct Audio {
    mixer: Mixer,
    volumes: BTreeMap<String, f32>,
    music: Option<(Sound, Voice)>,
    /// While a replay seeks, its many effects would all sound at once.
    pub(crate) is_hushed: bool,
}

impl Audio {
    /// Opens the default device when the first sound is played.
    pub(crate) fn on_device() -> Self {
        Self { mixer: Mixer::on_device(), ..Self::default() }
    }

    /// Starts an effect. Up to 64 play at once in each group, and more are left out.
    pub fn play(&mut self, sound: &Sound) -> Voice {
        if self.is_hushed { Voice(None) } else { self.start(sound, "effects", Duration::ZERO) }
    }

    /// Loops a piece of music, cross-fading from the one before. If it is playing already, it goes on.
    pub fn play_music(&mut self, music: &Sound, fade: Duration) {
        if self.music.as_ref().is_none_or(|(now, _)| !Rc::ptr_eq(&now.samples.0, &music.samples.0))
        {
            self.stop_music(fade);
            self.music = Some((music.clone(), self.start(&music.looping(), "music", fade)));
        }
    }

    /// Fades the music out.
    pub fn stop_music(&mut self, fade: Duration) {
        self.music.take().into_iter().for_each(|(_, voice)| voice.stop(fade));
    }

    /// A group's volume. It is 1 until it is set.
    pub fn volume(&self, group: &str) -> f32 {
        self.volumes.get(group).copied().unwrap_or(1.0)
    }

    /// Sets the amplitude of a group from 0 to 1, even for sounds that are playing: `effects`,
    /// `music`, one of the game's own, or `master` for all of them.
    pub fn set_volume(&mut self, group: &str, volume: f32) {
        self.volumes.insert(group.into(), if volume > 0.0 { volume.min(1.0) } else { 0.0 });
        self.mixer.set_volumes(|group| loudness(&self.volumes, group));
    }

    fn start(&mut self, sound: &Sound, usual_group: &str, fade: Duration) -> Voice {
        let group = sound.group.as_deref().unwrap_or(usual_group);
        Voice(self.mixer.play(sound, group, loudness(&self.volumes, group), fade))
    }

    pub(crate) fn volumes(&self) -> &BTreeMap<String, f32> {
        &self.volumes
    }

    /// Mixes one tick's worth, if that is being recorded. A device keeps its own time.
    pub(crate) fn advance(&mut self, dt: Duration) {
        self.mixer.advance(dt);
    }

    /// What has been mixed since the last call. The first call starts the recording.
    #[cfg(feature = "audio")]
    pub(crate) fn take_recording(&mut self) -> Vec<[f32; 2]> {
        self.mixer.take_recording()
    }
}

fn loudness(volumes: &BTreeMap<String, f32>, group: &str) -> f32 {
    volumes.iter().filter(|(name, _)| *name == group || *name == MASTER).map(|it| it.1).product()
}
