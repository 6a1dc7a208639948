use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::{Task, TaskGuard};
use crate::scene::EntityId;

/// A value on its way through the listeners, which can read it, change it or stop it.
/// The sender gets it back, and so learns the outcome.
///
/// ```
/// # use proscenium::prelude::*;
/// # let mut game = Harness::new(App::new("Shield"))?;
/// # let cx = game.context();
/// struct Damage {
///     amount: u32,
/// }
///
/// cx.listen(|_cx, damage: &mut Message<Damage>| {
///     damage.amount /= 2; // a shield
///     Ok(())
/// });
/// let damage = cx.send(Damage { amount: 10 })?;
/// assert_eq!(damage.amount, 5);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Message<M> {
    value: M,
    target: Option<EntityId>,
    consumed: bool,
    vetoed: bool,
}

impl<M> Message<M> {
    pub(super) fn new(value: M, target: Option<EntityId>) -> Self {
        Self { value, target, consumed: false, vetoed: false }
    }

    /// The entity that it was sent to, if any.
    pub fn target(&self) -> Option<EntityId> {
        self.target
    }

    /// Says that it has been dealt with. No later listener gets it.
    pub fn consume(&mut self) {
        self.consumed = true;
    }

    /// Says that what it announces must not happen. No later listener gets it.
    pub fn veto(&mut self) {
        self.vetoed = true;
    }

    /// Whether a listener consumed it.
    pub fn is_consumed(&self) -> bool {
        self.consumed
    }

    /// Whether a listener vetoed it.
    pub fn is_vetoed(&self) -> bool {
        self.vetoed
    }

    /// The value, as the listeners left it.
    pub fn into_inner(self) -> M {
        self.value
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.consumed || self.vetoed
    }
}

impl<M> Deref for Message<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.value
    }
}

impl<M> DerefMut for Message<M> {
    fn deref_mut(&mut self) -> &mut M {
        &mut self.value
    }
}

#[derive(Default)]
pub(super) struct Options {
    pub priority: Cell<i32>,
    pub once: Cell<bool>,
}

/// The message that the live tools have loaded a changed file again, and have put it in place of the
/// old one in entities. A game that made something else of the file, such as colliders, does so anew.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reloaded {
    /// The file's path among the assets.
    pub path: std::path::PathBuf,
}

/// A handle to a listener. It listens until it is cancelled or its entity or screen is gone, whether
/// or not the handle is kept.
#[derive(Clone)]
pub struct Listener {
    pub(super) task: Task,
    pub(super) options: Rc<Options>,
}

impl Listener {
    /// Higher priorities hear a message first; equal ones, in the order in which they were added.
    /// The default is 0.
    pub fn priority(self, priority: i32) -> Self {
        self.options.priority.set(priority);
        self
    }

    /// Ends it after its first message.
    pub fn once(self) -> Self {
        self.options.once.set(true);
        self
    }

    /// Ends it when an entity of its screen is removed.
    pub fn owned_by(self, entity: EntityId) -> Self {
        Self { task: self.task.owned_by(entity), ..self }
    }

    /// A handle that ends it when dropped.
    pub fn cancel_on_drop(self) -> TaskGuard {
        self.task.cancel_on_drop()
    }

    /// Ends it.
    pub fn cancel(&self) {
        self.task.cancel();
    }

    /// Whether it has not ended.
    pub fn is_running(&self) -> bool {
        self.task.is_running()
    }
}

/// Collects copies of messages, for a screen to go through in its tick, where it has `&mut self`.
/// It stops collecting when dropped. See [`Context::inbox`](super::Context::inbox).
pub struct Inbox<M> {
    pub(super) messages: Rc<RefCell<VecDeque<Message<M>>>>,
    pub(super) _listener: TaskGuard,
}

impl<M> Inbox<M> {
    /// Takes the oldest message.
    pub fn pop(&self) -> Option<Message<M>> {
        self.messages.borrow_mut().pop_front()
    }
}
