//! Methods that are written the same on a [`Context`] and in a [`Script`], so that code can move
//! between the two.

use super::{Context, Listener, Message, Restore, Script, Task};
use crate::Result;
use crate::color::Color;
use crate::geom::Vec2;
use crate::history::History;
use crate::scene::{Entity, EntityId, Kind};
use crate::time::Duration;

/// As in scripts.
impl Context {
    /// A copy of the stored [state](Self::set_state) of a type.
    pub fn get_state<T: Clone + 'static>(&self) -> Result<T> {
        self.state().cloned()
    }

    /// Runs code with the stored [state](Self::set_state) of a type.
    pub fn with_state<T: 'static, R>(&mut self, run: impl FnOnce(&mut T) -> R) -> Result<R> {
        self.state_mut().map(run)
    }

    /// Runs code with the game's [history](Self::history_mut).
    pub fn with_history<R>(&mut self, run: impl FnOnce(&mut History) -> R) -> R {
        run(self.history_mut())
    }

    /// Runs code with an entity.
    pub fn edit<R>(&mut self, id: EntityId, run: impl FnOnce(&mut Entity) -> R) -> Result<R> {
        self.entity_mut(id).map(run)
    }

    /// Runs code with an entity's kind.
    pub fn edit_kind<K: Kind, R>(
        &mut self,
        id: EntityId,
        run: impl FnOnce(&mut K) -> R,
    ) -> Result<R> {
        self.kind_mut(id).map(run)
    }

    /// [Shakes](crate::scene::Camera::shake) the world's camera.
    pub fn shake(&mut self, strength: f32, time: Duration) {
        self.camera_mut().shake(strength, time);
    }
}

/// As on a context.
impl Script {
    /// See [`Context::get_state`].
    pub fn get_state<T: Clone + 'static>(&self) -> Result<T> {
        self.lagging_context().state().cloned()
    }

    /// See [`Context::with_state`].
    pub fn with_state<T: 'static, R>(&self, run: impl FnOnce(&mut T) -> R + 'static) -> Result<R> {
        self.state(run)
    }

    /// See [`Context::set_state`].
    pub fn set_state<T: 'static>(&self, value: T) {
        self.lagging_context().set_state(value);
    }

    /// See [`Context::with_history`].
    pub fn with_history<R>(&self, run: impl FnOnce(&mut History) -> R + 'static) -> R {
        self.history(run)
    }

    /// See [`Context::restore`]. That cancels this script, at its next `await`.
    pub fn restore(&self, to: impl Into<Restore>) -> Result<bool> {
        let to = to.into();
        self.context().restore(to)
    }

    /// See [`Context::edit_kind`].
    pub fn edit_kind<K: Kind, R>(
        &self,
        id: EntityId,
        run: impl FnOnce(&mut K) -> R + 'static,
    ) -> Result<R> {
        self.context_for(id).edit_kind(id, run)
    }

    /// See [`Context::set_position`].
    pub fn set_position(&self, id: EntityId, position: impl Into<Vec2>) -> Result<()> {
        let position = position.into();
        self.context_for(id).set_position(id, position)
    }

    /// See [`Context::contains`].
    pub fn contains(&self, id: EntityId) -> bool {
        self.lagging_context().contains(id)
    }

    /// See [`Context::find_in`].
    pub fn find_in(&self, top: EntityId, name: &str) -> Result<EntityId> {
        self.lagging_context().find_in(top, name)
    }

    /// See [`Context::stop`].
    pub fn stop(&self, id: EntityId) {
        self.context_for(id).stop(id);
    }

    /// See [`Context::shake`].
    pub fn shake(&self, strength: f32, time: Duration) {
        self.lagging_context().shake(strength, time);
    }

    /// See [`Context::set_background`].
    pub fn set_background(&self, color: Color) {
        self.lagging_context().set_background(color);
    }

    /// See [`Context::time`].
    pub fn time(&self) -> Duration {
        self.lagging_context().time()
    }

    /// See [`Context::set_time_scale`].
    pub fn set_time_scale(&self, scale: f32) {
        self.lagging_context().set_time_scale(scale);
    }

    /// See [`Context::after`].
    #[track_caller]
    pub fn after(
        &self,
        delay: Duration,
        callback: impl FnOnce(&mut Context) -> Result<()> + 'static,
    ) -> Task {
        self.lagging_context().after(delay, callback)
    }

    /// See [`Context::every`].
    #[track_caller]
    pub fn every(
        &self,
        interval: Duration,
        callback: impl FnMut(&mut Context) -> Result<()> + 'static,
    ) -> Task {
        self.lagging_context().every(interval, callback)
    }

    /// See [`Context::finish`].
    pub fn finish<T>(&self, task: &Task<T>) {
        self.context().finish(task);
    }

    /// See [`Context::listen`].
    #[track_caller]
    pub fn listen<M: 'static>(
        &self,
        listener: impl Fn(&mut Context, &mut Message<M>) -> Result<()> + 'static,
    ) -> Listener {
        self.lagging_context().listen(listener)
    }

    /// See [`Context::listen_at`].
    #[track_caller]
    pub fn listen_at<M: 'static>(
        &self,
        entity: EntityId,
        listener: impl Fn(&mut Context, &mut Message<M>) -> Result<()> + 'static,
    ) -> Listener {
        self.lagging_context().listen_at(entity, listener)
    }

    /// See [`Context::send_to`].
    pub fn send_to<M: 'static>(&self, entity: EntityId, message: M) -> Result<Message<M>> {
        self.context().send_to(entity, message)
    }
}
