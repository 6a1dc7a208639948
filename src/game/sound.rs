//! Sounds that come from entities, and what scripts do with sound.

use super::{Context, Script, Service};
use crate::Result;
use crate::audio::{Sound, Voice};
use crate::geom::Vec2;
use crate::scene::EntityId;
use crate::time::Duration;

/// How far to one side a sound is at the edge of the view. At 1, it would be in one ear only.
const WIDEST_PAN: f32 = 0.8;
const PARTING_FADE: Duration = Duration::from_millis(100);

struct Source {
    voice: Voice,
    entity: EntityId,
    range: Option<f32>,
    loops: bool,
    /// The loudness and side that it was last given.
    place: (f32, f32),
}

/// A loop would otherwise sound for ever where its entity, or its screen, once was.
impl Drop for Source {
    fn drop(&mut self) {
        if self.loops {
            self.voice.clone().stop(PARTING_FADE);
        }
    }
}

struct Sources(Vec<Source>);

/// Sound in the world.
impl Context {
    /// Plays a sound that follows an entity of the world, as heard from the middle of the camera's
    /// view. It is fainter with distance, and silent at its [range](Sound::range).
    ///
    /// When the entity is removed, a loop ends, and any other sound plays on where it was.
    pub fn play_sound_at(&mut self, sound: &Sound, entity: EntityId) -> Result<Voice> {
        let (range, loops) = (sound.range, sound.loops);
        let place = self.hear(self.world_position(entity)?, range);
        let voice = self.audio().play_placed(sound, place);
        if self.local::<Sources>().is_none() {
            let service = Service { early: |_| Ok(()), late: Self::follow_sources };
            self.install(Sources(Vec::new()), service);
        }
        if let Some(Sources(sources)) = self.local_mut() {
            sources.push(Source { voice: voice.clone(), entity, range, loops, place });
        }
        Ok(voice)
    }

    /// Plays a sound: the same as [`Audio::play`](crate::audio::Audio::play).
    pub fn play_sound(&mut self, sound: &Sound) -> Voice {
        self.audio().play(sound)
    }

    /// How loud a point of the world is, and how far to one side.
    fn hear(&self, point: Vec2, range: Option<f32>) -> (f32, f32) {
        let camera = self.camera();
        let width = camera.rect().size().x / camera.zoom;
        let offset = Vec2::from_angle(-camera.rotation).rotate(point - camera.position());
        let nearness = (1.0 - offset.length() / range.unwrap_or(width)).clamp(0.0, 1.0);
        let pan = (2.0 * offset.x / width).clamp(-1.0, 1.0) * WIDEST_PAN;
        if (nearness + pan).is_finite() { (nearness, pan) } else { (0.0, 0.0) }
    }

    fn follow_sources(&mut self) -> Result<()> {
        let Some(Sources(sources)) = self.local_mut() else { return Ok(()) };
        let mut sources = std::mem::take(sources);
        sources.retain_mut(|source| {
            let Ok(point) = self.world_position(source.entity) else { return false };
            let place = self.hear(point, source.range);
            if std::mem::replace(&mut source.place, place) != place {
                source.voice.place(place.0, place.1, self.tick_length);
            }
            !source.voice.has_ended()
        });
        if let Some(Sources(kept)) = self.local_mut() {
            *kept = sources;
        }
        Ok(())
    }
}

/// Sound.
impl Script {
    /// Plays a sound, unless this script is being skipped.
    pub fn play_sound(&self, sound: &Sound) {
        if !self.is_skipping() {
            self.lagging_context().audio().play(sound);
        }
    }

    /// See [`Context::play_sound_at`].
    pub fn play_sound_at(&self, sound: &Sound, entity: EntityId) -> Result<Voice> {
        if self.is_skipping() && !sound.loops {
            return Ok(Voice::silent());
        }
        self.context().play_sound_at(sound, entity)
    }

    /// See [`Audio::play_music`](crate::audio::Audio::play_music).
    pub fn play_music(&self, music: &Sound, fade: Duration) {
        self.lagging_context().audio().play_music(music, fade);
    }

    /// See [`Audio::stop_music`](crate::audio::Audio::stop_music).
    pub fn stop_music(&self, fade: Duration) {
        self.lagging_context().audio().stop_music(fade);
    }
}
