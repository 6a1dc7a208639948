//! Polls one screen's scripts, always in the order in which they were started.
//!
//! A pass goes once through those that are ready. One that is woken during a pass is polled in it
//! if its place has yet to come, and otherwise in the next.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Poll, Wake, Waker};

use futures_util::future::LocalBoxFuture;
use rustc_hash::FxHashMap;

use super::task::{ReadyQueue, Role, Runs, ScriptKey, TaskState, spin};
use super::{Context, Script, Task};
use crate::error::{Result, invalid};
use crate::ordered;

type ScriptFuture = LocalBoxFuture<'static, Result<()>>;

/// A script that has not run yet.
struct NewScript {
    key: ScriptKey,
    task: Rc<TaskState>,
    start: Box<dyn FnOnce(Script) -> ScriptFuture>,
}

/// Scripts wait here, in the context, for the executor that is outside it.
#[derive(Default)]
pub(super) struct NewScripts {
    scripts: Vec<NewScript>,
    next_key: ScriptKey,
}

impl NewScripts {
    pub fn drop_ended(&mut self) {
        self.scripts.retain(|script| script.task.is_running());
    }
}

struct WakeFlag {
    /// It stays set while its script is paused, and so out of the queue.
    is_set: AtomicBool,
    key: ScriptKey,
    queue: ReadyQueue,
}

impl Wake for WakeFlag {
    fn wake(self: Arc<Self>) {
        self.is_set.store(true, Ordering::Relaxed);
        self.queue.insert(self.key);
    }
}

struct RunningScript {
    task: Rc<TaskState>,
    flag: Arc<WakeFlag>,
    waker: Waker,
    future: ScriptFuture,
}

#[derive(Default)]
pub(super) struct Executor {
    scripts: FxHashMap<ScriptKey, RunningScript>,
}

impl Context {
    /// Starts a script on this screen. It first runs later in this tick.
    ///
    /// If it fails with anything but [`Error::Cancelled`](crate::Error::Cancelled), the screen's
    /// [`error`](super::Screen::error) method is told.
    #[track_caller]
    pub fn spawn<T: 'static>(
        &mut self,
        script: impl AsyncFnOnce(&Script) -> Result<T> + 'static,
    ) -> Task<T> {
        self.spawn_from(Location::caller(), script)
    }

    pub(crate) fn spawn_from<T: 'static>(
        &mut self,
        origin: &'static Location<'static>,
        script: impl AsyncFnOnce(&Script) -> Result<T> + 'static,
    ) -> Task<T> {
        let promise = self.promise_from(origin);
        let task = promise.task();
        let start = Box::new(|cx: Script| -> ScriptFuture {
            Box::pin(async move { script(&cx).await.map(|value| promise.finish(value)) })
        });
        let new = &mut self.screen_mut().new_scripts;
        let key = new.next_key;
        new.next_key += 1;
        task.state.role.set(Role::Script);
        task.state.runs.set(Runs::Script(key));
        new.scripts.push(NewScript { key, task: task.state.clone(), start });
        task
    }
}

/// Scripts reach the context through a cell, where it lies only while they are polled or dropped.
pub(super) fn with_script_context<R>(
    cx: &mut Context,
    script_context: &RefCell<Context>,
    run: impl FnOnce() -> R,
) -> R {
    std::mem::swap(cx, &mut script_context.borrow_mut());
    let result = run();
    std::mem::swap(cx, &mut script_context.borrow_mut());
    result
}

impl Executor {
    /// One pass. Returns whether any script ran or was dropped, which may have woken others.
    pub fn poll(&mut self, cx: &mut Context, script_context: &Rc<RefCell<Context>>) -> bool {
        self.admit_new(cx, script_context);
        let mut has_run = false;
        let mut from = 0;
        while let Some(key) = cx.screen().notices.ready_scripts.take_from(from) {
            from = key + 1;
            if let Some(script) = self.scripts.get_mut(&key) {
                has_run |= script.poll_if_woken(cx, script_context);
            }
        }
        let has_dropped = self.drop_ended(cx, script_context);
        has_run || has_dropped
    }

    fn admit_new(&mut self, cx: &mut Context, script_context: &Rc<RefCell<Context>>) {
        let screen = cx.screen_mut();
        for NewScript { key, task, start } in screen.new_scripts.scripts.drain(..) {
            if !task.is_running() {
                // The pass in which it was cancelled did not know of it yet.
                screen.notices.note_ended_script(key);
            }
            let queue = screen.notices.ready_scripts.clone();
            let flag = Arc::new(WakeFlag { is_set: AtomicBool::new(false), key, queue });
            // Only clones of a clone are sure to be recognised by `will_wake`.
            let waker = Waker::from(flag.clone()).clone();
            waker.wake_by_ref();
            let future = start(Script::new(script_context.clone(), task.clone()));
            self.scripts.insert(key, RunningScript { task, flag, waker, future });
        }
    }

    /// Dropping a cancelled script can cancel tasks that others await.
    pub fn drop_ended(&mut self, cx: &mut Context, script_context: &RefCell<Context>) -> bool {
        let mut has_dropped = false;
        let mut from = 0;
        while let Some(key) = cx.screen().notices.take_ended_script(from) {
            from = key + 1;
            if let Some(script) = self.scripts.remove(&key) {
                with_script_context(cx, script_context, || drop(script));
                has_dropped = true;
            }
        }
        has_dropped
    }
}

impl Drop for Executor {
    /// In order, since dropping a script may run the game's code.
    fn drop(&mut self) {
        let mut scripts: Vec<_> = self.scripts.drain().collect();
        ordered::sort_by_key(&mut scripts, |&(key, _)| key);
    }
}

impl RunningScript {
    fn poll_if_woken(&mut self, cx: &mut Context, script_context: &RefCell<Context>) -> bool {
        let Self { task, flag, waker, future } = self;
        let is_woken = task.is_active() && flag.is_set.swap(false, Ordering::Relaxed);
        if !is_woken || !cx.check_owner(task) {
            return false;
        }
        let outcome = cx.as_task(Some(task), |cx| {
            let poll = || future.as_mut().poll(&mut std::task::Context::from_waker(waker));
            with_script_context(cx, script_context, || task.polling(|| spin::guarded(poll)))
        });
        match outcome {
            Some(Poll::Ready(Err(error))) => cx.fail(task, error),
            Some(_) => {}
            None => cx.fail(
                task,
                invalid!(
                    "it awaited what was already done {} times with no time passing",
                    spin::MAX_STALLS
                ),
            ),
        }
        true
    }
}
