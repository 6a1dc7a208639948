//! The tree of tasks, and who is waiting for whom.

use std::cell::{Cell, RefCell};
use std::panic::Location;
use std::rc::{Rc, Weak};
use std::task::{Poll, Waker};

use super::{Notices, Runs, spin};
use crate::error::Error;
use crate::scene::EntityId;

thread_local! {
    /// The script being polled. A waker cannot say, since combinators put in their own.
    static POLLING: RefCell<Option<Weak<TaskState>>> = const { RefCell::new(None) };
}

/// What a restore and a save need to know of a task.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::game) enum Role {
    /// It survives a restore.
    Listener,
    /// It survives a restore, even if the script that started it does not.
    Scenery,
    /// A save waits for it.
    Script,
    Other,
}

/// What a task ends by.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::game) enum Awaits {
    Game,
    Unknown,
    Player,
}

struct Waiter {
    waker: Waker,
    /// The script that it wakes, unless the game polls the task itself.
    script: Option<Weak<TaskState>>,
}

impl Waiter {
    fn running_script(&self) -> Option<Rc<TaskState>> {
        self.script.as_ref()?.upgrade().filter(|script| script.is_running())
    }
}

/// What a task's handles share with whatever runs it.
///
/// Tasks form a tree: one started by a script is its child, and is paused, skipped
/// and cancelled with it. When a task finishes, its children pass to its parent.
pub(in crate::game) struct TaskState {
    running: Cell<bool>,
    paused: Cell<bool>,
    skipping: Cell<bool>,
    /// Something has waited for it. That stays so even if the waiter has given up.
    awaited: Cell<bool>,
    /// Its end has been seen by an `await`.
    is_spent: Cell<bool>,
    pub role: Cell<Role>,
    pub awaits: Cell<Awaits>,
    pub runs: Cell<Runs>,
    /// It is the one that was asked to finish, and not just a descendant of that.
    pub leads_skip: Cell<bool>,
    /// It is a resumable script, or was started by one.
    pub is_resumable: Cell<bool>,
    /// It never finishes by itself, so nothing waits for "everything" on its account.
    pub endless: Cell<bool>,
    owner: Cell<Option<EntityId>>,
    /// The entity that it changes. It is cancelled if that is removed while it is paused.
    pub subject: Cell<Option<EntityId>>,
    /// How many awaited messages deep it is.
    pub depth: Cell<u32>,
    origin: &'static Location<'static>,
    notices: Rc<Notices>,
    waiters: RefCell<Vec<Waiter>>,
    parent: RefCell<Weak<Self>>,
    children: RefCell<Vec<Weak<Self>>>,
}

impl TaskState {
    pub fn new(
        parent: Option<&Rc<Self>>,
        origin: &'static Location<'static>,
        notices: Rc<Notices>,
    ) -> Rc<Self> {
        let task = Rc::new(Self {
            running: Cell::new(true),
            paused: Cell::new(false),
            skipping: Cell::new(false),
            awaited: Cell::new(false),
            is_spent: Cell::new(false),
            role: Cell::new(Role::Other),
            awaits: Cell::new(Awaits::Unknown),
            runs: Cell::new(Runs::Nothing),
            leads_skip: Cell::new(false),
            is_resumable: Cell::new(false),
            endless: Cell::new(false),
            owner: Cell::new(None),
            subject: Cell::new(None),
            depth: Cell::new(0),
            origin,
            notices,
            waiters: RefCell::default(),
            parent: RefCell::default(),
            children: RefCell::default(),
        });
        if let Some(parent) = parent.filter(|parent| parent.is_running()) {
            task.set_skipping(parent.is_skipping());
            task.is_resumable.set(parent.is_resumable.get());
            parent.adopt(&task);
        }
        task
    }

    fn adopt(self: &Rc<Self>, child: &Rc<Self>) {
        child.parent.replace(Rc::downgrade(self));
        let is_running = |child: &Weak<Self>| child.upgrade().is_some_and(|it| it.is_running());
        push_pruning(&mut self.children.borrow_mut(), Rc::downgrade(child), is_running);
    }

    pub fn leave_parent(self: &Rc<Self>) {
        if let Some(parent) = self.parent.take().upgrade() {
            parent.children.borrow_mut().retain(|child| child.as_ptr() != Rc::as_ptr(self));
        }
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.running.get()
    }

    #[inline]
    pub fn is_active(&self) -> bool {
        self.is_running() && !self.is_paused()
    }

    #[inline]
    pub fn is_paused(&self) -> bool {
        self.paused.get()
    }

    pub fn set_paused(&self, paused: bool) {
        if self.paused.replace(paused) == paused {
            return;
        }
        if paused && self.subject.get().is_some() {
            self.notices.may_have_orphans.set(true);
        }
        if !paused && let Runs::Script(key) = self.runs.get() {
            self.notices.ready_scripts.insert(key);
        }
        self.tell_schedule();
    }

    pub fn is_skipping(&self) -> bool {
        self.skipping.get()
    }

    pub fn set_skipping(&self, skipping: bool) {
        self.skipping.set(skipping);
        if skipping {
            self.notices.may_be_skipping.set(true);
        }
    }

    #[inline]
    pub fn owner(&self) -> Option<EntityId> {
        self.owner.get()
    }

    pub fn set_owner(&self, owner: Option<EntityId>) {
        if self.owner.replace(owner) != owner {
            // It may be gone already.
            self.notices.may_have_orphans.set(true);
            self.tell_schedule();
        }
    }

    #[inline]
    pub fn is_awaited(&self) -> bool {
        self.awaited.get()
    }

    fn tell_schedule(&self) {
        if let Runs::Activity(index) = self.runs.get() {
            self.notices.changed_activities.borrow_mut().insert(index as usize);
        }
    }

    /// Whether it leads a skip, or a script that does is waiting for it, however indirectly.
    pub fn holds_up_skip(self: &Rc<Self>) -> bool {
        let is_awaited_by_leader = || self.awaiters().iter().any(|task| task.leads_skip.get());
        self.is_active() && self.is_skipping() && is_awaited_by_leader()
    }

    /// Itself, and the scripts that are waiting for it, however indirectly.
    pub fn awaiters(self: &Rc<Self>) -> Vec<Rc<Self>> {
        let mut found = vec![self.clone()];
        let mut next = 0;
        while let Some(task) = found.get(next).cloned() {
            for script in task.waiters.borrow().iter().filter_map(Waiter::running_script) {
                if !found.iter().any(|known| Rc::ptr_eq(known, &script)) {
                    found.push(script);
                }
            }
            next += 1;
        }
        found
    }

    /// Polls this script's future, so that whatever that awaits knows who is waiting.
    pub fn polling<R>(self: &Rc<Self>, poll: impl FnOnce() -> R) -> R {
        let outer = POLLING.replace(Some(Rc::downgrade(self)));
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
        let mut waiting = self.children();
        visit(self);
        while let Some(task) = waiting.pop() {
            waiting.extend(task.children());
            visit(&task);
        }
    }

    pub fn finish(&self) {
        if !self.is_running() {
            return;
        }
        let parent = self.parent();
        let is_parent_skipping = parent.as_ref().is_some_and(|parent| parent.is_skipping());
        let skip_ends = self.is_skipping() && !is_parent_skipping;
        for child in self.children() {
            if skip_ends {
                child.each_in_family(|member| member.set_skipping(false));
            }
            if let Some(parent) = &parent {
                parent.adopt(&child);
            }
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
        self.notices.ended.update(|count| count + 1);
        if let Runs::Script(key) = self.runs.get() {
            self.notices.note_ended_script(key);
        }
        self.tell_schedule();
        for waiter in self.waiters.take() {
            waiter.waker.wake();
        }
    }

    /// Ready once it has ended, either way.
    pub fn poll(&self, waker: &Waker) -> Poll<()> {
        if !self.is_running() {
            // A script may well have more tasks to collect than the limit of idle awaits.
            return if self.is_spent.replace(true) { spin::poll_idle() } else { Poll::Ready(()) };
        }
        if !self.awaited.replace(true) {
            self.tell_schedule();
        }
        let mut waiters = self.waiters.borrow_mut();
        if !waiters.iter().any(|known| known.waker.will_wake(waker)) {
            let waiter = Waiter { waker: waker.clone(), script: POLLING.with_borrow(Clone::clone) };
            let can_wake = |it: &Waiter| it.script.is_none() || it.running_script().is_some();
            push_pruning(&mut waiters, waiter, can_wake);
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

/// Drops what is no longer needed before a list grows, which keeps that constant work for each item.
fn push_pruning<T>(list: &mut Vec<T>, item: T, is_needed: impl Fn(&T) -> bool) {
    if list.len() == list.capacity() {
        list.retain(is_needed);
        list.reserve(list.len());
    }
    list.push(item);
}
