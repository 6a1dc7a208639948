use std::cell::{Cell, OnceCell, RefCell};
use std::panic::Location;
use std::pin::Pin;
use std::rc::{Rc, Weak};
use std::task::{Poll, Waker};

use crate::error::{Error, Result};
use crate::scene::EntityId;

thread_local! {
    /// The script being polled. A waker cannot say, since combinators put in their own.
    static POLLING: RefCell<Weak<Control>> = const { RefCell::new(Weak::new()) };
}

/// What a restore and a save need to know of a task.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It survives a restore.
    Listener,
    /// A save waits for it.
    Script,
    Other,
}

/// What a task's handles share with whatever runs it.
///
/// Tasks form a tree: one started by a script is its child, and is paused, skipped
/// and cancelled with it. When a task finishes, its children pass to its parent.
pub(super) struct Control {
    running: Cell<bool>,
    pub role: Cell<Role>,
    pub paused: Cell<bool>,
    pub skipping: Cell<bool>,
    /// It is the one that was asked to finish, and not just a descendant of that.
    pub leads_skip: Cell<bool>,
    /// It never finishes by itself, so nothing waits for "everything" on its account.
    pub endless: Cell<bool>,
    pub owner: Cell<Option<EntityId>>,
    /// The entity that it changes. It is cancelled if that is removed while it is paused.
    pub subject: Cell<Option<EntityId>>,
    /// How many awaited messages deep it is.
    pub depth: Cell<u32>,
    origin: &'static Location<'static>,
    /// Each with the script that it wakes.
    waiters: RefCell<Vec<(Waker, Weak<Self>)>>,
    parent: RefCell<Weak<Self>>,
    children: RefCell<Vec<Weak<Self>>>,
}

impl Control {
    pub fn new(parent: Option<&Rc<Self>>, origin: &'static Location<'static>) -> Rc<Self> {
        let parent = parent.filter(|parent| parent.is_running());
        let control = Rc::new(Self {
            running: Cell::new(true),
            role: Cell::new(Role::Other),
            paused: Cell::new(false),
            skipping: Cell::new(parent.is_some_and(|parent| parent.skipping.get())),
            leads_skip: Cell::new(false),
            endless: Cell::new(false),
            owner: Cell::new(None),
            subject: Cell::new(None),
            depth: Cell::new(0),
            origin,
            waiters: RefCell::default(),
            parent: RefCell::default(),
            children: RefCell::default(),
        });
        if let Some(parent) = parent {
            parent.adopt(&control);
        }
        control
    }

    fn adopt(self: &Rc<Self>, child: &Rc<Self>) {
        child.parent.replace(Rc::downgrade(self));
        let mut children = self.children.borrow_mut();
        if children.len() == children.capacity() {
            children.retain(|child| child.upgrade().is_some_and(|child| child.is_running()));
            let live = children.len();
            children.reserve(live);
        }
        children.push(Rc::downgrade(child));
    }

    pub fn is_running(&self) -> bool {
        self.running.get()
    }

    pub fn is_active(&self) -> bool {
        self.is_running() && !self.paused.get()
    }

    pub fn is_awaited(&self) -> bool {
        !self.waiters.borrow().is_empty()
    }

    /// Whether it leads a skip, or a script that does is waiting for it, however indirectly.
    pub fn is_awaited_by_skip(self: &Rc<Self>) -> bool {
        self.leads_skip.get() || self.awaiters().iter().any(|script| script.leads_skip.get())
    }

    /// Itself, and the scripts that are waiting for it, however indirectly.
    pub fn awaiters(self: &Rc<Self>) -> Vec<Rc<Self>> {
        let (mut found, mut next) = (vec![self.clone()], 0);
        while let Some(control) = found.get(next).cloned() {
            for waiter in control.waiters.borrow().iter().filter_map(|(_, script)| script.upgrade())
            {
                if waiter.is_running() && !found.iter().any(|known| Rc::ptr_eq(known, &waiter)) {
                    found.push(waiter);
                }
            }
            next += 1;
        }
        found
    }

    /// Polls this script's future, so that whatever that awaits knows who is waiting.
    pub fn polling<R>(self: &Rc<Self>, poll: impl FnOnce() -> R) -> R {
        let outer = POLLING.replace(Rc::downgrade(self));
        let result = poll();
        POLLING.set(outer);
        result
    }

    pub fn parent(&self) -> Option<Rc<Self>> {
        self.parent.borrow().upgrade().filter(|parent| parent.is_running())
    }

    pub fn children(&self) -> Vec<Rc<Self>> {
        let children = self.children.borrow();
        children.iter().filter_map(Weak::upgrade).filter(|child| child.is_running()).collect()
    }

    /// Visits it and its descendants, without recursing.
    pub fn each_in_family(self: &Rc<Self>, visit: impl Fn(&Self)) {
        let mut waiting = vec![self.clone()];
        while let Some(control) = waiting.pop() {
            waiting.extend(control.children());
            visit(&control);
        }
    }

    pub fn finish(&self) {
        if !self.is_running() {
            return;
        }
        let parent = self.parent();
        let skip_ends =
            self.skipping.get() && !parent.as_ref().is_some_and(|parent| parent.skipping.get());
        for child in self.children() {
            if skip_ends {
                child.each_in_family(|control| control.skipping.set(false));
            }
            parent.iter().for_each(|parent| parent.adopt(&child));
        }
        self.end();
    }

    pub fn cancel(self: &Rc<Self>) {
        if self.is_running() {
            self.each_in_family(Self::end);
        }
    }

    fn end(&self) {
        self.running.set(false);
        self.waiters.take().into_iter().for_each(|(waker, _)| waker.wake());
    }

    /// Ready once it has ended, either way.
    pub fn poll(&self, waker: &Waker) -> Poll<()> {
        if !self.is_running() {
            return Poll::Ready(());
        }
        let mut waiters = self.waiters.borrow_mut();
        if !waiters.iter().any(|(known, _)| known.will_wake(waker)) {
            waiters.push((waker.clone(), POLLING.with_borrow(Weak::clone)));
        }
        Poll::Pending
    }

    /// Adds to an error the line of code that started this task.
    pub fn blame(&self, error: Error) -> Error {
        match error {
            Error::Task { .. } => error,
            cause => Error::Task { origin: self.origin, cause: Box::new(cause) },
        }
    }
}

/// A handle to something that keeps running: a script, tween, timer, clip or dialog.
///
/// It runs whether or not the handle is kept or awaited. Awaiting gives its result, or
/// [`Error::Cancelled`] if it was cancelled, failed, or lost its entity or screen.
pub struct Task<T = ()> {
    pub(super) control: Rc<Control>,
    value: Rc<OnceCell<T>>,
}

impl<T> Clone for Task<T> {
    fn clone(&self) -> Self {
        Self { control: self.control.clone(), value: self.value.clone() }
    }
}

impl<T> Task<T> {
    /// Whether it has neither finished nor been cancelled. A paused task is still running.
    pub fn is_running(&self) -> bool {
        self.control.is_running()
    }

    /// Its result, once it has finished.
    pub fn result(&self) -> Option<&T> {
        self.value.get()
    }

    /// Stops it where it is, with everything that it started.
    pub fn cancel(&self) {
        self.control.cancel();
    }

    /// Freezes or releases it, with everything that it started.
    pub fn set_paused(&self, paused: bool) {
        self.control.each_in_family(|control| control.paused.set(paused));
    }

    /// Whether it is frozen.
    pub fn is_paused(&self) -> bool {
        self.control.paused.get()
    }

    /// Cancels it when an entity of its screen is removed.
    pub fn owned_by(self, entity: EntityId) -> Self {
        self.control.owner.set(Some(entity));
        self
    }

    /// Says that this script changes no saved state, so that a save need not wait for its end.
    pub fn in_background(self) -> Self {
        self.control.role.set(Role::Other);
        self
    }

    /// A handle that tells only whether it is running.
    pub(crate) fn watch(&self) -> Task {
        Task::watching(self.control.clone())
    }

    pub(super) fn watching(control: Rc<Control>) -> Self {
        Self { control, value: Rc::default() }
    }

    pub(crate) fn is_skipping(&self) -> bool {
        self.control.skipping.get()
    }

    /// A handle that cancels it when dropped.
    pub fn cancel_on_drop(self) -> TaskGuard<T> {
        TaskGuard(self)
    }
}

impl<T: Clone> Future for Task<T> {
    type Output = Result<T>;

    fn poll(self: Pin<&mut Self>, cx: &mut std::task::Context<'_>) -> Poll<Result<T>> {
        self.control.poll(cx.waker()).map(|()| self.result().cloned().ok_or(Error::Cancelled))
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
    pub(super) fn new(control: Rc<Control>) -> Self {
        Self(Task::watching(control))
    }

    pub(super) fn control(&self) -> &Rc<Control> {
        &self.0.control
    }

    /// A handle to its task.
    pub fn task(&self) -> Task<T> {
        self.0.clone()
    }

    /// Whether the task is being [fast-forwarded](super::Context::finish), and so should finish soon.
    pub fn is_skipping(&self) -> bool {
        self.control().skipping.get()
    }

    /// Whether the task is paused, and so should not get any further.
    pub fn is_paused(&self) -> bool {
        self.0.is_paused()
    }

    /// Finishes the task with a result, unless it has ended already.
    pub fn finish(&self, value: T) {
        if self.0.is_running() {
            self.0.value.get_or_init(|| value);
            self.0.control.finish();
        }
    }
}

impl<T> Drop for Promise<T> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
