//! The clocks of a skeleton's tracks, and the entities that ride on its bones.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::schedule::{Process, Work};
use super::{Context, FrameEvent, Script, Service, Task, TaskGuard};
use crate::anim::Skeleton;
use crate::error::{Error, Result, invalid};
use crate::geom::Vec2;
use crate::scene::EntityId;
use crate::time::Duration;

const TRACKS: usize = 8;

/// Kept in the entity's data, so that a new animation cancels the old.
#[derive(Default)]
struct Tracks {
    playing: [Option<TaskGuard>; TRACKS],
    /// What lets a track's fade run out after its animation has ended.
    fading: [Option<TaskGuard>; TRACKS],
}

struct Playback {
    entity: EntityId,
    track: usize,
    passes: u32,
    /// Within the present pass.
    time: Duration,
    next_event: usize,
    /// Until the next event, or the end of the pass.
    left: Duration,
    has_events: bool,
}

struct Fade {
    entity: EntityId,
    track: usize,
    left: Duration,
}

/// The bone that each rider is on.
#[derive(Default)]
struct Riders(RefCell<BTreeMap<EntityId, String>>);

/// Skeletons.
impl Context {
    /// Plays an animation on one of a [`Skeleton`]'s eight tracks. [`Self::play`] uses track 0.
    ///
    /// It fades in over what the track was playing. A higher track replaces the lower ones wherever it
    /// has keys, so an attack can move the arms while a walk moves the legs, and it fades out when it ends.
    #[track_caller]
    pub fn play_on(&mut self, id: EntityId, track: usize, action: &str) -> Result<Task> {
        let is_same = self
            .kind::<Skeleton>(id)?
            .action(track)
            .is_some_and(|it| it.eq_ignore_ascii_case(action));
        let running = self
            .entity(id)?
            .data::<Tracks>()
            .and_then(|tracks| tracks.playing.get(track)?.as_ref());
        if let Some(task) = running.filter(|task| is_same && task.is_running()) {
            return Ok(Task::clone(task));
        }
        let skeleton = self.kind_mut::<Skeleton>(id)?;
        skeleton.begin(check_track(track)?, Some(action))?;
        let endless =
            skeleton.animation_on(track).is_some_and(|animation| animation.passes.is_none());
        let (time, left) = (Duration::ZERO, Duration::ZERO);
        let playback =
            Playback { entity: id, track, passes: 0, time, next_event: 0, left, has_events: false };
        let task = self.start(playback, endless).owned_by(id);
        let tracks = self.tracks_of(id)?;
        tracks.fading[track] = None;
        tracks.playing[track] = Some(task.clone().cancel_on_drop());
        Ok(task)
    }

    /// Cancels what a track is playing, and fades it out.
    #[track_caller]
    pub fn clear_track(&mut self, id: EntityId, track: usize) -> Result<()> {
        if self.kind::<Skeleton>(id)?.action(check_track(track)?).is_some() {
            self.tracks_of(id)?.playing[track] = None;
            let time = self.kind_mut::<Skeleton>(id)?.begin(track, None)?;
            self.run_fade(id, track, time)?;
        }
        Ok(())
    }

    /// Makes an entity a child of a [`Skeleton`], and keeps its position, rotation and scale those of a
    /// bone, until it gets another parent. To hold something aside from the bone, use its anchor.
    pub fn ride(&mut self, rider: EntityId, skeleton: EntityId, bone: &str) -> Result<()> {
        self.kind::<Skeleton>(skeleton)?.bone(bone)?;
        self.stage_mut().scene_mut(rider)?.reparent(rider, skeleton)?;
        if self.local::<Rc<Riders>>().is_none() {
            self.install(
                Rc::<Riders>::default(),
                Service { early: |_| Ok(()), late: Self::carry_riders },
            );
        }
        self.shared_local::<Riders>().0.borrow_mut().insert(rider, bone.into());
        self.carry_rider(rider, bone)?;
        let entity = self.entity_mut(rider)?;
        entity.teleport(entity.position);
        Ok(())
    }

    fn carry_riders(&mut self) -> Result<()> {
        let riders = self.shared_local::<Riders>();
        riders.0.borrow_mut().retain(|&rider, bone| self.carry_rider(rider, bone).is_ok());
        Ok(())
    }

    fn carry_rider(&mut self, rider: EntityId, bone: &str) -> Result<()> {
        let skeleton = self.stage().scene(rider)?.parent(rider).ok_or(Error::StaleId)?;
        let bone = self.kind::<Skeleton>(skeleton)?.bone(bone)?;
        let scale = Vec2::new(
            bone.x_axis.length(),
            bone.y_axis.length().copysign(bone.matrix2.determinant()),
        );
        let pose = (bone.translation, bone.x_axis.to_angle(), scale);
        let entity = self.entity(rider)?;
        if (entity.position, entity.rotation, entity.scale) != pose {
            let entity = self.entity_mut(rider)?;
            (entity.position, entity.rotation, entity.scale) = pose;
            // A pose is not interpolated between ticks, and the rider must not lag behind it.
            entity.skip_interpolation();
        }
        Ok(())
    }

    pub(super) fn stop_tracks(&mut self, id: EntityId) {
        if let Some(tracks) = self.entity(id).ok().and_then(|entity| entity.data::<Tracks>()) {
            tracks.playing.iter().chain(&tracks.fading).flatten().for_each(|task| task.cancel());
        }
    }

    #[track_caller]
    fn run_fade(&mut self, entity: EntityId, track: usize, left: Duration) -> Result<()> {
        let task =
            self.detached(|cx| cx.start(Fade { entity, track, left }, false)).owned_by(entity);
        self.keep_through_restores(&task, |_| {});
        self.tracks_of(entity)?.fading[track] = Some(task.cancel_on_drop());
        Ok(())
    }

    fn tracks_of(&mut self, id: EntityId) -> Result<&mut Tracks> {
        let entity = self.entity_mut(id)?;
        if entity.data::<Tracks>().is_none() {
            entity.set_data(Tracks::default());
        }
        entity.data_mut().ok_or(Error::StaleId)
    }
}

fn check_track(track: usize) -> Result<usize> {
    if track < TRACKS {
        Ok(track)
    } else {
        Err(invalid!("a skeleton's tracks are 0 to {}", TRACKS - 1))
    }
}

impl Script {
    /// See [`Context::play_on`].
    #[track_caller]
    pub fn play_on(&self, id: EntityId, track: usize, action: &str) -> Result<Task> {
        self.context().play_on(id, track, action)
    }
}

impl Playback {
    fn pass(&mut self, cx: &mut Context, dt: Duration) -> Result<()> {
        cx.kind_mut::<Skeleton>(self.entity)?.advance(self.track, dt);
        self.time += dt;
        self.left -= dt;
        Ok(())
    }

    /// Sends the event that is due, or begins the next pass. Returns whether all are over.
    fn cross_boundary(&mut self, cx: &mut Context) -> Result<bool> {
        let animation =
            cx.kind::<Skeleton>(self.entity)?.animation_on(self.track).ok_or(Error::Cancelled)?;
        let due =
            animation.events.get(self.next_event).filter(|(time, _)| *time <= self.time).cloned();
        if due.is_some() {
            self.next_event += 1;
        } else if self.time >= animation.length {
            self.passes = self.passes.saturating_add(1);
            if animation.passes.is_some_and(|passes| self.passes >= passes) {
                return Ok(true);
            }
            self.time = Duration::ZERO;
            self.next_event = 0;
        }
        let next =
            animation.events.get(self.next_event).map_or(animation.length, |(time, _)| *time);
        self.left = next.saturating_sub(self.time);
        self.has_events = !animation.events.is_empty();
        if let Some((_, name)) = due {
            // What a listener starts, such as the next animation, must outlive this one.
            cx.as_sibling(|cx| cx.send_to(self.entity, FrameEvent { entity: self.entity, name }))?;
            cx.check_running()?;
        }
        Ok(false)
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
        Work::OnEntity(self.entity, None)
    }

    fn advance(&mut self, cx: &mut Context, mut dt: Duration) -> Result<bool> {
        while dt >= self.left {
            dt -= self.left;
            self.pass(cx, self.left)?;
            if self.cross_boundary(cx)? {
                let skeleton = cx.kind_mut::<Skeleton>(self.entity)?;
                let fade = if self.track > 0 {
                    skeleton.begin(self.track, None)?
                } else {
                    skeleton.fade_left(0)
                };
                if !fade.is_zero() {
                    cx.run_fade(self.entity, self.track, fade)?;
                }
                return Ok(true);
            }
        }
        self.pass(cx, dt).map(|()| false)
    }
}

impl Process for Fade {
    fn next_event(&self) -> Duration {
        self.left
    }

    fn has_callbacks(&self) -> bool {
        false
    }

    fn work(&self) -> Work {
        Work::OnEntity(self.entity, None)
    }

    fn advance(&mut self, cx: &mut Context, dt: Duration) -> Result<bool> {
        cx.kind_mut::<Skeleton>(self.entity)?.advance(self.track, dt.min(self.left));
        self.left = self.left.saturating_sub(dt);
        Ok(self.left.is_zero())
    }
}
