//! The typed message bus.

use std::any::{Any, TypeId, type_name};
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::panic::Location;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::message::Options;
use super::task::Role;
use super::{Context, Inbox, Listener, Message, Promise, Script, Task};
use crate::error::{Error, Result, invalid};
use crate::scene::EntityId;

/// How deep messages may be sent from within listeners.
const MAX_DEPTH: u32 = 64;

type Hear<M> = dyn Fn(&mut Context, &mut Message<M>) -> Result<()>;
type Start<M> = dyn Fn(&mut Context, &Message<M>) -> Task<Message<M>>;

enum Handler<M> {
    Direct(Box<Hear<M>>),
    /// Starts a script on a copy of the message.
    Script(Box<Start<M>>),
}

pub(super) struct Entry {
    promise: Promise,
    options: Rc<Options>,
    screen: u64,
    /// A `Handler` of the message's type.
    handler: Box<dyn Any>,
}

#[derive(Default)]
pub(super) struct Bus {
    /// By the type of message, and the entity listened at.
    entries: FxHashMap<(TypeId, Option<EntityId>), Vec<Rc<Entry>>>,
    depth: u32,
    /// Once a chain is too deep, every send within it fails, even if listeners ignore that.
    has_overflowed: bool,
}

impl Bus {
    pub fn forget_ended(&mut self) {
        self.entries.retain(|_, entries| {
            entries.retain(|entry| entry.promise.state().is_running());
            !entries.is_empty()
        });
    }

    pub fn is_heard<M: 'static>(&self, at: EntityId) -> bool {
        self.entries.contains_key(&(TypeId::of::<M>(), Some(at)))
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn places<M: 'static>(&self) -> impl Iterator<Item = Option<EntityId>> {
        self.entries.keys().filter(|(kind, _)| *kind == TypeId::of::<M>()).map(|&(_, at)| at)
    }

    /// Those who listen at one place now, in order. Any added later miss the message.
    fn listeners(&self, message: TypeId, at: Option<EntityId>) -> Vec<Rc<Entry>> {
        let mut entries = self.entries.get(&(message, at)).cloned().unwrap_or_default();
        entries.sort_by_key(|entry| Reverse(entry.options.priority.get()));
        entries
    }
}

/// Messages. Any type can be one. They reach listeners on every screen, each with its own context.
impl Context {
    /// Listens for every message of a type.
    #[track_caller]
    pub fn listen<M: 'static>(
        &mut self,
        listener: impl Fn(&mut Self, &mut Message<M>) -> Result<()> + 'static,
    ) -> Listener {
        self.listen_within(None, listener)
    }

    /// Listens for messages [sent to](Self::send_to) an entity or to its descendants, such as
    /// [`PointerEvent`](super::PointerEvent)s, for as long as the entity exists.
    #[track_caller]
    pub fn listen_at<M: 'static>(
        &mut self,
        entity: EntityId,
        listener: impl Fn(&mut Self, &mut Message<M>) -> Result<()> + 'static,
    ) -> Listener {
        self.listen_within(Some(entity), listener)
    }

    /// Listens with a script, which can take its time. [`Script::send`] waits for it before the next
    /// listener; [`Self::send`] cannot wait, so there it runs on a copy that nobody sees again.
    #[track_caller]
    pub fn listen_async<M: Clone + 'static>(
        &mut self,
        listener: impl AsyncFn(&Script, &mut Message<M>) -> Result<()> + 'static,
    ) -> Listener {
        let (listener, origin) = (Rc::new(listener), Location::caller());
        let start = move |cx: &mut Self, message: &Message<M>| {
            let (listener, mut message) = (listener.clone(), message.clone());
            cx.spawn_from(origin, async move |cx| {
                listener(cx, &mut message).await.map(|()| message)
            })
        };
        self.subscribe(origin, None, Handler::Script(Box::new(start)))
    }

    /// Starts collecting the messages of a type that no listener stops.
    #[track_caller]
    pub fn inbox<M: Clone + 'static>(&mut self) -> Inbox<M> {
        let messages = Rc::new(RefCell::new(VecDeque::new()));
        let collected = messages.clone();
        let listener = self.listen(move |_, message: &mut Message<M>| {
            collected.borrow_mut().push_back(message.clone());
            Ok(())
        });
        Inbox { messages, _listener: listener.priority(i32::MIN).cancel_on_drop() }
    }

    /// Gives a message to each listener in turn, until one stops it, and returns it.
    ///
    /// # Errors
    /// A listener's error, or one for messages sent from within each other more than 64 deep.
    pub fn send<M: 'static>(&mut self, message: M) -> Result<Message<M>> {
        self.dispatch(Message::new(message, None))
    }

    /// As [`Self::send`], but first to the listeners at an entity, then at each of its ancestors.
    pub fn send_to<M: 'static>(&mut self, entity: EntityId, message: M) -> Result<Message<M>> {
        self.dispatch(Message::new(message, Some(entity)))
    }

    fn dispatch<M: 'static>(&mut self, mut message: Message<M>) -> Result<Message<M>> {
        for at in self.lineage(message.target()).into_iter().map(Some).chain([None]) {
            self.deliver(at, &mut message, false)?;
        }
        Ok(message)
    }

    pub(crate) fn lineage(&self, entity: Option<EntityId>) -> Vec<EntityId> {
        let lineage = |id| Some(self.stage().scene(id).ok()?.lineage(id).collect());
        entity.and_then(lineage).unwrap_or_default()
    }

    /// Gives a message to the listeners at one place, perhaps only to those of this screen.
    pub(super) fn deliver<M: 'static>(
        &mut self,
        at: Option<EntityId>,
        message: &mut Message<M>,
        stays_here: bool,
    ) -> Result<()> {
        for entry in self.bus.listeners(TypeId::of::<M>(), at) {
            if !message.is_stopped() && (!stays_here || entry.screen == self.screen().id) {
                self.call(&entry, message)?;
            }
        }
        Ok(())
    }

    /// Runs one listener on its own screen. Returns its script, if it is one that can run now.
    fn call<M: 'static>(
        &mut self,
        entry: &Entry,
        message: &mut Message<M>,
    ) -> Result<Option<Task<Message<M>>>> {
        let Some(screen) = self.index_of(entry.screen) else { return Ok(None) };
        self.bus.has_overflowed |= self.bus.depth >= MAX_DEPTH;
        if self.bus.has_overflowed {
            return Err(endless_chain::<M>());
        }
        self.catch_up_all();
        let outer = std::mem::replace(&mut self.current, screen);
        self.bus.depth += 1;
        // What is started on another screen must not end with the sender.
        let parent = self.running.clone().filter(|_| screen == outer);
        let outcome = self.as_task(parent.as_ref(), |cx| cx.call_here(entry, message));
        self.bus.depth -= 1;
        self.current = outer;
        let has_overflowed = self.bus.has_overflowed;
        self.bus.has_overflowed &= self.bus.depth > 0;
        match outcome {
            Err(Error::Cancelled) | Ok(_) if has_overflowed => Err(endless_chain::<M>()),
            Err(Error::Cancelled) => Ok(None),
            outcome => outcome.map_err(|error| entry.promise.state().blame(error)),
        }
    }

    fn call_here<M: 'static>(
        &mut self,
        entry: &Entry,
        message: &mut Message<M>,
    ) -> Result<Option<Task<Message<M>>>> {
        let state = entry.promise.state();
        if !self.check_owner(state) || state.is_paused() {
            return Ok(None);
        }
        if entry.options.once.get() {
            entry.promise.finish(());
        }
        match entry.handler.downcast_ref() {
            Some(Handler::Direct(listener)) => listener(self, message).map(|()| None),
            Some(Handler::Script(start)) => {
                let task = start(self, message);
                task.state.set_owner(state.owner());
                Ok(Some(task).filter(|_| !self.is_frozen() && !self.is_paused()))
            }
            None => Ok(None),
        }
    }

    #[track_caller]
    pub(super) fn listen_within<M: 'static>(
        &mut self,
        at: Option<EntityId>,
        listener: impl Fn(&mut Self, &mut Message<M>) -> Result<()> + 'static,
    ) -> Listener {
        self.subscribe(Location::caller(), at, Handler::Direct(Box::new(listener)))
    }

    /// As [`Self::listen_at`], for the screen alone, on behalf of the code at `origin`.
    pub(crate) fn listen_for<M: 'static>(
        &mut self,
        origin: &'static Location<'static>,
        entity: EntityId,
        listener: Box<Hear<M>>,
    ) {
        self.detached(|cx| cx.subscribe(origin, Some(entity), Handler::Direct(listener)));
    }

    fn subscribe<M: 'static>(
        &mut self,
        origin: &'static Location<'static>,
        at: Option<EntityId>,
        handler: Handler<M>,
    ) -> Listener {
        let (promise, options) = (self.promise_from(origin), Rc::<Options>::default());
        promise.state().endless.set(true);
        promise.state().role.set(Role::Listener);
        promise.state().set_owner(at);
        let listener = Listener { task: promise.task(), options: options.clone() };
        let entry =
            Entry { promise, options, screen: self.screen().id, handler: Box::new(handler) };
        self.bus.entries.entry((TypeId::of::<M>(), at)).or_default().push(Rc::new(entry));
        listener
    }
}

impl Script {
    /// Gives a message to each listener in turn, waiting for the async ones, and returns it.
    ///
    /// An async listener that is cancelled leaves the message as it found it. One on a frozen screen
    /// is started, but not waited for.
    pub async fn send<M: Clone + 'static>(&self, message: M) -> Result<Message<M>> {
        let depth = self.state.depth.get() + 1;
        if depth > MAX_DEPTH {
            return Err(endless_chain::<M>());
        }
        let mut message = Message::new(message, None);
        let listeners = self.lagging_context().bus.listeners(TypeId::of::<M>(), None);
        for entry in listeners {
            if message.is_stopped() {
                break;
            }
            let Some(script) = self.context().call(&entry, &mut message)? else { continue };
            script.state.depth.set(depth);
            message = script.await.unwrap_or(message);
        }
        Ok(message)
    }
}

fn endless_chain<M>() -> Error {
    invalid!("an endless chain of messages was stopped at `{}`, {MAX_DEPTH} deep", type_name::<M>())
}
