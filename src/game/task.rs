//! The handles of tasks.

mod list;
mod notices;
pub(super) mod spin;
mod state;

use std::cell::OnceCell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

pub(super) use self::list::TaskList;
pub(super) use self::notices::{Notices, ReadyQueue, Runs, ScriptKey};
pub(super) use self::state::{Awaits, Role, TaskState};
use crate::error::{Error, Result};
use crate::scene::EntityId;

/// A handle to something that keeps running: a script, tween, timer, clip or dialog.
///
/// It runs whether or not the handle is kept or awaited. Awaiting gives its result, or
/// [`Error::Cancelled`] if it was cancelled, failed, or lost its entity or screen.
///
/// ```
/// # use proscenium::prelude::*;
/// async fn wait_for_player(cx: &Script, arrow: EntityId) -> Result<()> {
///     let bob = Tween::move_by(arrow, (0.0, 4.0), secs(0.3)).yoyo().forever();
///     let bobbing = cx.tween(bob); // runs while the script goes on
///     cx.pressed("confirm").await?;
///     bobbing.cancel();
///
///     let fading = cx.tween(Tween::fade_to(arrow, 0.0, secs(0.2)));
///     fading.await?;
///     Ok(())
/// }
/// ```
pub struct Task<T = ()> {
    pub(super) state: Rc<TaskState>,
    value: Rc<OnceCell<T>>,
}

impl<T> Clone for Task<T> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), value: self.value.clone() }
    }
}

impl<T> Task<T> {
    /// Whether it has neither finished nor been cancelled. A paused task is still running.
    pub fn is_running(&self) -> bool {
        self.state.is_running()
    }

    /// Its result, once it has finished.
    pub fn result(&self) -> Option<&T> {
        self.value.get()
    }

    /// Stops it where it is, with everything that it started.
    pub fn cancel(&self) {
        self.state.cancel();
    }

    /// Freezes or releases it, with everything that it started.
    pub fn set_paused(&self, paused: bool) {
        self.state.each_in_family(|member| member.set_paused(paused));
    }

    /// Whether it is frozen.
    pub fn is_paused(&self) -> bool {
        self.state.is_paused()
    }

    /// Cancels it when an entity of its screen is removed.
    pub fn owned_by(self, entity: EntityId) -> Self {
        self.state.set_owner(Some(entity));
        self
    }

    /// Says that this script changes no saved state, so that a save need not wait for its end.
    pub fn in_background(self) -> Self {
        self.state.role.set(Role::Other);
        self
    }

    /// Says that it is the player who ends it, so that a save waits for it without a limit.
    pub(crate) fn for_player(self) -> Self {
        self.state.awaits.set(Awaits::Player);
        self
    }

    /// A handle that tells only whether it is running.
    pub(crate) fn watch(&self) -> Task {
        Task::watching(self.state.clone())
    }

    pub(super) fn watching(state: Rc<TaskState>) -> Self {
        Self { state, value: Rc::default() }
    }

    pub(crate) fn is_skipping(&self) -> bool {
        self.state.is_skipping()
    }

    /// A handle that cancels it when dropped.
    pub fn cancel_on_drop(self) -> TaskGuard<T> {
        TaskGuard(self)
    }
}

impl<T: Clone> Future for Task<T> {
    type Output = Result<T>;

    fn poll(self: Pin<&mut Self>, cx: &mut std::task::Context<'_>) -> Poll<Result<T>> {
        self.state.poll(cx.waker()).map(|()| self.result().cloned().ok_or(Error::Cancelled))
    }
}

/// A [`Task`] that is cancelled when this is dropped, as the loser of a [`race`](super::race) is.
#[must_use = "the task is cancelled as soon as this is dropped"]
pub struct TaskGuard<T = ()>(Task<T>);

impl<T> std::ops::Deref for TaskGuard<T> {
    type Target = Task<T>;

    fn deref(&self) -> &Task<T> {
        &self.0
    }
}

impl<T> Drop for TaskGuard<T> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<T: Clone> Future for TaskGuard<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut std::task::Context<'_>) -> Poll<Result<T>> {
        Pin::new(&mut self.0).poll(cx)
    }
}

/// The end of a [`Task`] that finishes it, for making something of your own awaitable.
/// Dropping it unfinished cancels the task. See [`Context::promise`](super::Context::promise).
pub struct Promise<T = ()>(Task<T>);

impl<T> Promise<T> {
    pub(super) fn new(state: Rc<TaskState>) -> Self {
        Self(Task::watching(state))
    }

    pub(super) fn state(&self) -> &Rc<TaskState> {
        &self.0.state
    }

    /// A handle to its task.
    pub fn task(&self) -> Task<T> {
        self.0.clone()
    }

    /// Whether the task is being [fast-forwarded](super::Context::finish), and so should finish soon.
    pub fn is_skipping(&self) -> bool {
        self.state().is_skipping()
    }

    /// Whether the task is paused, and so should not get any further.
    pub fn is_paused(&self) -> bool {
        self.0.is_paused()
    }

    /// Finishes the task with a result, unless it has ended already.
    pub fn finish(&self, value: T) {
        if self.0.is_running() {
            self.0.value.get_or_init(|| value);
            self.0.state.finish();
        }
    }
}

impl<T> Drop for Promise<T> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
