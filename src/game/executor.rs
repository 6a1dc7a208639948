//! Polls one screen's scripts, always in the order in which they were started.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Poll, Wake, Waker};

use futures_util::future::LocalBoxFuture;

use super::task::{Control, Role};
use super::{Context, Script, Task};
use crate::Result;

type ScriptFuture = LocalBoxFuture<'static, Result<()>>;

/// A script that has not run yet.
pub(super) struct NewScript {
    control: Rc<Control>,
    start: Box<dyn FnOnce(Script) -> ScriptFuture>,
}

struct Alarm(AtomicBool);

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

struct Running {
    control: Rc<Control>,
    alarm: Arc<Alarm>,
    future: ScriptFuture,
}

#[derive(Default)]
pub(super) struct Executor(Vec<Running>);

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
        let (task, control) = (promise.task(), promise.control().clone());
        control.role.set(Role::Script);
        let start = Box::new(|cx: Script| -> ScriptFuture {
            Box::pin(async move { script(&cx).await.map(|value| promise.finish(value)) })
        });
        self.screen_mut().new_scripts.push(NewScript { control, start });
        task
    }
}

/// Scripts reach the context through `desk`, where it lies only while they are polled or dropped.
pub(super) fn lend<R>(cx: &mut Context, desk: &RefCell<Context>, run: impl FnOnce() -> R) -> R {
    std::mem::swap(cx, &mut desk.borrow_mut());
    let result = run();
    std::mem::swap(cx, &mut desk.borrow_mut());
    result
}

impl Executor {
    /// Polls each script that has been woken, once. Returns whether there was any.
    pub fn poll(&mut self, cx: &mut Context, desk: &Rc<RefCell<Context>>) -> bool {
        let new = cx.screen_mut().new_scripts.drain(..);
        self.0.extend(new.map(|NewScript { control, start }| Running {
            future: start(Script::new(desk.clone(), control.clone())),
            alarm: Arc::new(Alarm(AtomicBool::new(true))),
            control,
        }));
        let mut has_run = false;
        for Running { control, alarm, future } in &mut self.0 {
            if !control.is_active()
                || !alarm.0.swap(false, Ordering::Relaxed)
                || !cx.check_owner(control)
            {
                continue;
            }
            has_run = true;
            let waker = Waker::from(alarm.clone());
            let outcome = cx.as_task(Some(control), |cx| {
                let poll = || future.as_mut().poll(&mut std::task::Context::from_waker(&waker));
                lend(cx, desk, || control.polling(poll))
            });
            if let Poll::Ready(Err(error)) = outcome {
                cx.fail(control, error);
            }
        }
        // Dropping a cancelled script can cancel tasks that others await.
        let before = self.0.len();
        if self.0.iter().any(|script| !script.control.is_running()) {
            lend(cx, desk, || self.0.retain(|script| script.control.is_running()));
        }
        has_run || self.0.len() < before
    }
}
