//! The task whose code is running, which is the parent of whatever that code starts.

use std::panic::Location;
use std::rc::Rc;

use super::task::TaskState;
use super::{Context, Promise};
use crate::error::{Error, Result};

impl Context {
    /// Starts a task that finishes when the promise says so: the way to make anything awaitable.
    #[track_caller]
    pub fn promise<T>(&mut self) -> Promise<T> {
        self.promise_from(Location::caller())
    }

    pub(super) fn promise_from<T>(&mut self, origin: &'static Location<'static>) -> Promise<T> {
        let task = TaskState::new(self.running.as_ref(), origin, self.screen().notices.clone());
        self.screen_mut().tasks.push(task.clone());
        Promise::new(task)
    }

    /// Cancels a task that failed, and keeps its error for the screen.
    pub(super) fn fail(&mut self, task: &Rc<TaskState>, error: Error) {
        task.cancel();
        if !matches!(error, Error::Cancelled) {
            self.screen_mut().errors.push(task.blame(error));
        }
    }

    /// Keeps a listener's error for the screen, where nobody sent the message who could take it.
    pub(super) fn keep_task_error(&mut self, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error @ Error::Task { .. }) => self.screen_mut().errors.push(error),
            outcome => outcome?,
        }
        Ok(())
    }

    /// Cancels a task if its owner is gone. Returns whether it is still running.
    pub(super) fn check_owner(&self, task: &Rc<TaskState>) -> bool {
        let subject = task.subject.get().filter(|_| task.is_paused());
        if task.owner().into_iter().chain(subject).any(|entity| !self.contains(entity)) {
            task.cancel();
        }
        task.is_running()
    }

    /// Runs code with `parent` as the parent of whatever it starts.
    pub(super) fn as_task<R>(
        &mut self,
        parent: Option<&Rc<TaskState>>,
        run: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = std::mem::replace(&mut self.running, parent.cloned());
        let result = run(self);
        self.running = outer;
        result
    }

    /// Runs a callback of the running task. What that starts belongs to the task's parent.
    pub(super) fn as_sibling<R>(&mut self, run: impl FnOnce(&mut Self) -> R) -> R {
        let parent = self.running.as_ref().and_then(|task| task.parent());
        self.as_task(parent.as_ref(), run)
    }

    /// Fails if the running task has been cancelled, perhaps by its own callback.
    pub(super) fn check_running(&self) -> Result<()> {
        if self.running.as_ref().is_none_or(|task| self.check_owner(task)) {
            Ok(())
        } else {
            Err(Error::Cancelled)
        }
    }

    /// Runs code whose tasks belong to the screen alone, and outlive the script that caused them.
    pub(crate) fn detached<R>(&mut self, run: impl FnOnce(&mut Self) -> R) -> R {
        self.as_task(None, run)
    }
}
