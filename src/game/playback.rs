//! The clock that steps an animated sprite or a doll through its frames.

use std::rc::Rc;

use super::schedule::{PlainClip, Process, Work};
use super::{Context, Task, TaskGuard};
use crate::anim::{Playable, Timing, playable, playable_mut};
use crate::error::{Error, Result, invalid};
use crate::scene::EntityId;
use crate::time::Duration;

/// The message sent to an entity when a frame that has an event comes up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameEvent {
    /// The animated sprite, doll or skeleton.
    pub entity: EntityId,
    /// The event's name.
    pub name: Rc<str>,
}

/// Kept in the entity's data, so that a new clip cancels the old.
struct Playing(TaskGuard);

struct Playback {
    entity: EntityId,
    /// How many frames have been shown.
    shown: u64,
    /// How long the present frame has left.
    left: Duration,
    has_events: bool,
}

impl Context {
    /// Plays a clip on an [`AnimatedSprite`](crate::anim::AnimatedSprite), or an action on a
    /// [`Doll`](crate::anim::Doll) or a `Skeleton`, cancelling the one before.
    ///
    /// If it is playing already it goes on, so this can be called every tick. To start it over,
    /// [stop](Self::stop) it first.
    #[track_caller]
    pub fn play(&mut self, id: EntityId, action: &str) -> Result<Task> {
        let entity = self.entity(id)?;
        #[cfg(feature = "skeleton")]
        if entity.kind::<crate::anim::Skeleton>().is_some() {
            return self.play_on(id, 0, action);
        }
        if let Some(Playing(task)) = entity.data()
            && task.is_running()
            && playable(entity)
                .and_then(Playable::action)
                .is_some_and(|now| now.eq_ignore_ascii_case(action))
        {
            return Ok(Task::clone(task));
        }
        self.playable_mut(id)?.set_action(action)?;
        let endless = self.timing(id).is_some_and(|timing| timing.passes.is_none());
        let task = self
            .start(
                Playback { entity: id, shown: 0, left: Duration::ZERO, has_events: false },
                endless,
            )
            .owned_by(id);
        self.entity_mut(id)?.set_data(Playing(task.clone().cancel_on_drop()));
        Ok(task)
    }

    /// Cancels what an entity is playing. It stays on its frame.
    pub fn stop(&mut self, id: EntityId) {
        #[cfg(feature = "skeleton")]
        self.stop_tracks(id);
        if let Some(Playing(task)) = self.entity(id).ok().and_then(|entity| entity.data()) {
            task.cancel();
        }
    }

    fn playable_mut(&mut self, id: EntityId) -> Result<&mut dyn Playable> {
        playable_mut(self.entity_mut(id)?)
            .ok_or_else(|| invalid!("only an `AnimatedSprite`, a `Doll` or a `Skeleton` can play"))
    }

    /// Read afresh at each frame, since another direction may have other timing.
    fn timing(&self, id: EntityId) -> Option<&Rc<Timing>> {
        playable(self.entity(id).ok()?)?.timing()
    }
}

impl Process for Playback {
    fn next_event(&self) -> Duration {
        self.left
    }

    fn has_callbacks(&self) -> bool {
        self.has_events
    }

    fn work(&self) -> Work {
        if self.has_events {
            return Work::Nothing;
        }
        Work::Clip(PlainClip { entity: self.entity, shown: self.shown })
    }

    fn seek(&mut self, shown: u64, left: Duration) {
        self.shown = shown;
        self.left = left;
    }

    fn advance(&mut self, cx: &mut Context, mut dt: Duration) -> Result<bool> {
        while dt >= self.left {
            dt -= self.left;
            let timing = cx.timing(self.entity).ok_or(Error::Cancelled)?.clone();
            let Some(frame) = timing.frame_at(self.shown) else { return Ok(true) };
            self.shown += 1;
            self.left = timing.durations[frame];
            self.has_events = !timing.events.is_empty();
            let scene = cx.stage_mut().scene_mut(self.entity)?;
            scene.change_frame(self.entity, |entity| Some(playable_mut(entity)?.set_frame(frame)));
            for (_, name) in timing.events.iter().filter(|(at, _)| *at == frame) {
                // What a listener starts, such as the next clip, must outlive this one.
                let event = FrameEvent { entity: self.entity, name: name.clone() };
                cx.as_sibling(|cx| cx.send_to(self.entity, event))?;
                cx.check_running()?;
            }
        }
        self.left -= dt;
        Ok(false)
    }
}
