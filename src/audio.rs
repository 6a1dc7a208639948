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

#[cfg(feature = "audio")]
mod device;
#[cfg_attr(not(feature = "audio"), path = "audio/silence.rs")]
mod mixer;
#[cfg(feature = "audio")]
mod player;
#[cfg(feature = "audio")]
mod samples;
mod voice;

use std::collections::BTreeMap;
use std::ops::{Bound, RangeBounds};
use std::path::Path;
use std::rc::Rc;

use self::mixer::Mixer;
#[cfg(not(feature = "audio"))]
pub(crate) use self::mixer::Samples;
#[cfg(feature = "audio")]
pub(crate) use self::samples::Samples;
pub use self::voice::Voice;
use crate::Result;
use crate::assets::{Asset, Assets, Handle};
use crate::time::Duration;

/// The group whose volume multiplies all the others'.
const MASTER: &str = "master";
/// A change this quick is heard as sudden, but does not click.
const AT_ONCE: Duration = Duration::from_millis(10);
/// How long a group takes to duck, or to come back.
const DUCKING_TIME: Duration = Duration::from_millis(250);
/// The loudness and side of a sound that is nowhere in the world.
const UNPLACED: (f32, f32) = (1.0, 0.0);

/// A recording from a WAV, Ogg Vorbis or MP3 file, and how to play it. Cloning is cheap.
///
/// One of over eight seconds is streamed: it stays as small as its file, and starts at once.
///
/// ```
/// # use proscenium::prelude::*;
/// fn ring_bell(cx: &mut Context) -> Result<()> {
///     let bell: Sound = cx.load("bell.ogg")?;
///     let soft_bell = bell.volume(0.5);
///     cx.play_sound(&soft_bell);
///     Ok(())
/// }
/// ```
#[derive(Clone)]
#[must_use]
#[cfg_attr(not(feature = "audio"), allow(dead_code))]
pub struct Sound {
    samples: Handle<Samples>,
    volume: f32,
    pitch: f32,
    pan: f32,
    pub(crate) loops: bool,
    loop_points: Option<(Duration, Option<Duration>)>,
    pub(crate) range: Option<f32>,
    pub(crate) group: Option<Rc<str>>,
}

// Nothing in it changes, but a streamed one keeps its file behind a `dyn`, which hides that.
impl std::panic::UnwindSafe for Sound {}
impl std::panic::RefUnwindSafe for Sound {}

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

    /// The same sound, repeating until it is stopped. If its file has the tags `LOOPSTART` and
    /// `LOOPLENGTH`, as RPG Maker's do, only that part repeats.
    pub fn looping(&self) -> Self {
        Self { loops: true, ..self.clone() }
    }

    /// The same sound, playing from its start and then repeating one part: `secs(4)..` has an intro.
    pub fn looping_over(&self, part: impl RangeBounds<Duration>) -> Self {
        let time = |bound: Bound<&Duration>| match bound {
            Bound::Included(time) | Bound::Excluded(time) => Some(*time),
            Bound::Unbounded => None,
        };
        let loop_points =
            Some((time(part.start_bound()).unwrap_or_default(), time(part.end_bound())));
        Self { loop_points, ..self.looping() }
    }

    /// The same sound, heard this far in the world's units when it comes
    /// [from an entity](crate::game::Context::play_sound_at). The default is the width of the view.
    pub fn range(&self, range: f32) -> Self {
        Self { range: Some(range), ..self.clone() }
    }

    /// The same sound in another volume group than `effects` or `music`, such as `voices`.
    pub fn group(&self, group: &str) -> Self {
        Self { group: Some(group.into()), ..self.clone() }
    }
}

impl Asset for Sound {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        let samples = assets.cached(path, |file| Samples::decode(file.shared_bytes()))?;
        Ok(Self {
            samples,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            loops: false,
            loop_points: None,
            range: None,
            group: None,
        })
    }
}

/// Turns one group down while another sounds.
struct Duck {
    group: String,
    under: String,
    volume: f32,
    is_down: bool,
}

/// The mixer: it plays sound effects and music, and holds the volume of each group. Get it from
/// [`Context::audio`](crate::game::Context::audio).
///
/// ```
/// # use proscenium::prelude::*;
/// fn start_music(cx: &mut Context) -> Result<()> {
///     let music: Sound = cx.load("town.ogg")?;
///     cx.audio().set_volume("music", 0.6);
///     cx.audio().play_music(&music, secs(1.0)); // fades in for a second
///     Ok(())
/// }
/// ```
#[derive(Default)]
pub struct Audio {
    mixer: Mixer,
    volumes: BTreeMap<String, f32>,
    music: Option<(Sound, Voice)>,
    /// While a script is run again, only the last music that it asks for counts.
    held_music: Option<Vec<(Option<Sound>, Duration)>>,
    ducks: Vec<Duck>,
    /// What may still be playing, each with its group.
    voices: Vec<(String, Voice)>,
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
        self.play_placed(sound, UNPLACED)
    }

    pub(crate) fn play_placed(&mut self, sound: &Sound, place: (f32, f32)) -> Voice {
        if self.is_hushed {
            Voice::silent()
        } else {
            self.start(sound, "effects", Duration::ZERO, place)
        }
    }

    /// Loops a piece of music, cross-fading from the one before. If it is playing already, it goes on.
    pub fn play_music(&mut self, music: &Sound, fade: Duration) {
        if let Some(held) = &mut self.held_music {
            return held.push((Some(music.clone()), fade));
        }
        let goes_on = self.music.as_ref().is_some_and(|(now, voice)| {
            Rc::ptr_eq(&now.samples.0, &music.samples.0) && !voice.was_stopped()
        });
        if !goes_on {
            self.stop_music(fade);
            self.music =
                Some((music.clone(), self.start(&music.looping(), "music", fade, UNPLACED)));
        }
    }

    /// The music that is playing, to pause, seek or change.
    pub fn music(&self) -> Option<&Voice> {
        let (_, voice) = self.music.as_ref()?;
        (!voice.was_stopped()).then_some(voice)
    }

    /// Turns a group down to a share of its volume whenever anything plays in the group `under`:
    /// the music under voices, say. A share of 1 undoes this.
    pub fn duck(&mut self, group: &str, under: &str, share: f32) {
        self.ducks.retain(|duck| (duck.group.as_str(), duck.under.as_str()) != (group, under));
        let volume = if share > 0.0 { share.min(1.0) } else { 0.0 };
        self.ducks.push(Duck { group: group.into(), under: under.into(), volume, is_down: false });
        self.follow_ducks();
        self.apply_volumes(DUCKING_TIME);
    }

    /// Fades the music out.
    pub fn stop_music(&mut self, fade: Duration) {
        if let Some(held) = &mut self.held_music {
            return held.push((None, fade));
        }
        if let Some((_, voice)) = self.music.take() {
            voice.stop(fade);
        }
    }

    pub(crate) fn hold_music(&mut self) {
        self.held_music.get_or_insert_default();
    }

    pub(crate) fn release_music(&mut self) {
        match self.held_music.take().and_then(|mut held| held.pop()) {
            Some((Some(music), fade)) => self.play_music(&music, fade),
            Some((None, fade)) => self.stop_music(fade),
            None => {}
        }
    }

    /// A group's volume. It is 1 until it is set.
    pub fn volume(&self, group: &str) -> f32 {
        self.volumes.get(group).copied().unwrap_or(1.0)
    }

    /// Sets the amplitude of a group from 0 to 1, even for sounds that are playing: `effects`,
    /// `music`, one of the game's own, or `master` for all of them.
    pub fn set_volume(&mut self, group: &str, volume: f32) {
        self.volumes.insert(group.into(), if volume > 0.0 { volume.min(1.0) } else { 0.0 });
        self.apply_volumes(AT_ONCE);
    }

    fn apply_volumes(&mut self, time: Duration) {
        self.mixer.set_volumes(time, |group| loudness(&self.volumes, &self.ducks, group));
    }

    fn start(
        &mut self,
        sound: &Sound,
        usual_group: &str,
        fade: Duration,
        place: (f32, f32),
    ) -> Voice {
        let group = sound.group.as_deref().unwrap_or(usual_group);
        let volume = loudness(&self.volumes, &self.ducks, group);
        let voice = self.mixer.play(sound, (group, volume), fade, place);
        self.voices.extend(voice.clone().map(|voice| (group.into(), voice)));
        voice.unwrap_or(Voice::silent())
    }

    /// Returns whether any has gone down or come up.
    fn follow_ducks(&mut self) -> bool {
        let mut has_changed = false;
        for duck in &mut self.ducks {
            let is_down = self
                .voices
                .iter()
                .any(|(group, voice)| *group == duck.under && voice.is_sounding());
            has_changed |= std::mem::replace(&mut duck.is_down, is_down) != is_down;
        }
        has_changed
    }

    pub(crate) fn volumes(&self) -> &BTreeMap<String, f32> {
        &self.volumes
    }

    /// Mixes one tick's worth, if that is being recorded. A device keeps its own time.
    pub(crate) fn advance(&mut self, dt: Duration) {
        self.voices.retain(|(_, voice)| !voice.has_ended());
        if self.follow_ducks() {
            self.apply_volumes(DUCKING_TIME);
        }
        self.mixer.advance(dt);
    }

    /// What has been mixed since the last call. The first call starts the recording.
    #[cfg(feature = "audio")]
    pub(crate) fn take_recording(&mut self) -> Vec<[f32; 2]> {
        self.mixer.take_recording()
    }
}

fn loudness(volumes: &BTreeMap<String, f32>, ducks: &[Duck], group: &str) -> f32 {
    let chosen = volumes.iter().filter(|(name, _)| *name == group || *name == MASTER);
    let ducked = ducks.iter().filter(|duck| duck.is_down && duck.group == group);
    chosen.map(|(_, volume)| volume).product::<f32>()
        * ducked.map(|duck| duck.volume).fold(1.0, f32::min)
}
