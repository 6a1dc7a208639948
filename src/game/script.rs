use std::any::TypeId;
use std::cell::{RefCell, RefMut};
use std::future::poll_fn;
use std::path::Path;
use std::rc::Rc;

use super::conditions::WaitCondition;
use super::task::{Awaits, TaskState, spin};
use super::{Context, Message, PointerEvent, Race, Screen, Task, Tween, race};
use crate::Result;
use crate::assets::Asset;
use crate::geom::Vec2;
use crate::scene::{Entity, EntityId, Follow};
use crate::time::Duration;

/// What an async script gets in place of a [`Context`]. A script is a coroutine that runs on game
/// time, such as a cutscene. Start one with [`Context::spawn`] or
/// [`App::script`](crate::App::script).
///
/// It gives out no references, so none can be held across an `await`. For whatever it has no method
/// for, use [`Self::with`]. What a script starts is paused, skipped and cancelled with it.
///
/// ```
/// # use proscenium::prelude::*;
/// fn start_cutscene(cx: &mut Context, guard: EntityId) {
///     cx.spawn(async move |cx| {
///         cx.tween(Tween::move_by(guard, (48.0, 0.0), secs(1.0))).await?;
///         cx.say("Halt! Who goes there?").await?;
///         cx.wait(secs(0.5)).await?;
///         cx.with(|cx| cx.camera_mut().zoom = 2.0);
///         Ok(())
///     });
/// }
/// ```
pub struct Script {
    shared: Rc<RefCell<Context>>,
    pub(super) state: Rc<TaskState>,
}

impl Script {
    pub(super) fn new(shared: Rc<RefCell<Context>>, state: Rc<TaskState>) -> Self {
        Self { shared, state }
    }

    /// The context, with every entity as the game should see it.
    pub(crate) fn context(&self) -> RefMut<'_, Context> {
        let mut cx = self.lagging_context();
        cx.catch_up_all();
        cx
    }

    /// For what reads and sets no field that a tween could be changing, and so need not wait for
    /// all tweens to catch up.
    ///
    /// This cannot nest: no closure that runs under the borrow can capture a `&Script`, since they
    /// must all be `'static`.
    pub(super) fn lagging_context(&self) -> RefMut<'_, Context> {
        self.shared.borrow_mut()
    }

    /// For what reads and sets the fields of one entity alone.
    pub(super) fn context_for(&self, id: EntityId) -> RefMut<'_, Context> {
        let mut cx = self.lagging_context();
        cx.catch_up_entity(id);
        cx
    }

    /// Runs code with the whole [`Context`]. The closure must own what it uses: write `move`.
    pub fn with<R>(&self, run: impl FnOnce(&mut Context) -> R + 'static) -> R {
        run(&mut self.context())
    }

    /// Runs code with the game's [state](Context::set_state) of one type.
    pub fn state<T: 'static, R>(&self, run: impl FnOnce(&mut T) -> R + 'static) -> Result<R> {
        self.lagging_context().state_mut().map(run)
    }

    /// Runs code with an entity.
    pub fn edit<R>(&self, id: EntityId, run: impl FnOnce(&mut Entity) -> R + 'static) -> Result<R> {
        self.context_for(id).entity_mut(id).map(run)
    }

    /// Loads an asset. No game time passes.
    pub async fn load<A: Asset>(&self, path: impl AsRef<Path>) -> Result<A> {
        let path = path.as_ref();
        self.lagging_context().load(path)
    }

    /// See [`Context::add`].
    pub fn add(&self, entity: Entity) -> EntityId {
        self.lagging_context().add(entity)
    }

    /// See [`Context::add_child`].
    pub fn add_child(&self, parent: EntityId, entity: Entity) -> Result<EntityId> {
        self.lagging_context().add_child(parent, entity)
    }

    /// See [`Context::remove`].
    pub fn remove(&self, id: EntityId) -> bool {
        self.lagging_context().remove(id)
    }

    /// See [`Context::follow`].
    pub fn follow(&self, follow: impl Into<Follow>) {
        let follow = follow.into();
        self.lagging_context().follow(follow);
    }

    /// See [`Context::tween`].
    #[track_caller]
    pub fn tween(&self, tween: Tween) -> Task {
        self.lagging_context().tween(tween)
    }

    /// See [`Context::play`].
    #[track_caller]
    pub fn play(&self, id: EntityId, action: &str) -> Result<Task> {
        self.context_for(id).play(id, action)
    }

    /// See [`Context::spawn`].
    #[track_caller]
    pub fn spawn<T: 'static>(
        &self,
        script: impl AsyncFnOnce(&Self) -> Result<T> + 'static,
    ) -> Task<T> {
        self.lagging_context().spawn(script)
    }

    /// See [`Context::push`].
    #[track_caller]
    pub fn push<S: Screen>(&self, open: impl FnOnce(&mut Context) -> Result<S> + 'static) -> Task {
        self.context().push(open)
    }

    /// See [`Context::push_for`].
    #[track_caller]
    pub fn push_for<R: 'static, S: Screen>(
        &self,
        open: impl FnOnce(&mut Context) -> Result<S> + 'static,
    ) -> Task<R> {
        self.context().push_for(open)
    }

    /// See [`Context::replace`].
    pub fn replace<S: Screen>(&self, open: impl FnOnce(&mut Context) -> Result<S> + 'static) {
        self.context().replace(open);
    }

    /// See [`Context::pop`].
    pub fn pop(&self) {
        self.context().pop();
    }

    /// See [`Context::pop_with`].
    pub fn pop_with(&self, result: impl std::any::Any) {
        self.context().pop_with(result);
    }

    /// See [`Context::quit`].
    pub fn quit(&self) {
        self.context().quit();
    }

    /// See [`Context::world_position`].
    pub fn world_position(&self, id: EntityId) -> Result<Vec2> {
        let mut cx = self.lagging_context();
        for ancestor in cx.lineage(Some(id)) {
            cx.catch_up_entity(ancestor);
        }
        cx.world_position(id)
    }

    /// See [`Context::dt`].
    pub fn dt(&self) -> f32 {
        self.lagging_context().dt()
    }

    /// Another way to the same context, for a callback that runs while this script does.
    #[cfg(feature = "story")]
    pub(crate) fn share(&self) -> Self {
        Self::new(self.shared.clone(), self.state.clone())
    }

    /// A handle to this script's own task.
    pub(crate) fn task(&self) -> Task {
        Task::watching(self.state.clone())
    }

    /// Whether this script is being [fast-forwarded](Context::finish).
    pub fn is_skipping(&self) -> bool {
        self.state.is_skipping()
    }

    /// Waits for some game time. Waits add up exactly, however they fall between ticks.
    pub async fn wait(&self, time: Duration) -> Result<()> {
        self.tween(Tween::wait(time)).cancel_on_drop().await
    }

    /// Waits for the next tick.
    pub async fn next_tick(&self) -> Result<()> {
        let task = self.lagging_context().await_condition(WaitCondition::NextTick);
        task.state.awaits.set(Awaits::Game);
        task.cancel_on_drop().await
    }

    /// Waits until `test` is true. It is asked once a tick, from the next one on.
    pub async fn until(&self, test: impl FnMut(&Context) -> bool + 'static) -> Result<()> {
        let task = self.lagging_context().await_condition(WaitCondition::Ask(Box::new(test)));
        task.cancel_on_drop().await
    }

    /// Waits for the next press of an action. A script that is being skipped goes on without one,
    /// once nothing else that it awaits could move it on.
    pub async fn pressed(&self, action: &str) -> Result<()> {
        self.lagging_context().bindings().check(action)?;
        let task = self.lagging_context().await_condition(WaitCondition::Press(action.into()));
        task.for_player().cancel_on_drop().await
    }

    /// Waits for the next message of a type that no listener before it consumes.
    pub async fn next_message<M: Clone + 'static>(&self) -> Result<M> {
        self.receive(None).await
    }

    /// As [`Self::next_message`], for messages sent to an entity or bubbling through it.
    pub async fn next_message_at<M: Clone + 'static>(&self, entity: EntityId) -> Result<M> {
        self.receive(Some(entity)).await
    }

    async fn receive<M: Clone + 'static>(&self, entity: Option<EntityId>) -> Result<M> {
        let promise = self.lagging_context().promise();
        let message = promise.task();
        message.state.set_owner(entity);
        let is_from_player = TypeId::of::<M>() == TypeId::of::<PointerEvent>();
        // A resumable script must not wait for any message, and this is how that is noticed.
        let is_from_player = is_from_player || self.state.is_resumable.get();
        message.state.awaits.set(if is_from_player { Awaits::Player } else { Awaits::Unknown });
        let hear = move |_: &mut Context, message: &mut Message<M>| {
            promise.finish((**message).clone());
            Ok(())
        };
        let _listener = self.lagging_context().listen_within(entity, hear).once().cancel_on_drop();
        message.cancel_on_drop().await
    }

    /// Waits for everything that this script has started so far, but for what never ends by itself:
    /// listeners, looping clips, and tweens and timers that repeat for ever.
    pub async fn all(&self) {
        loop {
            let mut children = self.state.children();
            children.retain(|child| !child.endless.get());
            if children.is_empty() {
                return poll_fn(|_| spin::poll_idle()).await;
            }
            for child in children {
                poll_fn(|cx| child.poll(cx.waker())).await;
            }
        }
    }

    /// Awaits something for at most `limit` of game time. `None` if the time ran out.
    pub async fn timeout<T>(
        &self,
        limit: Duration,
        future: impl Future<Output = Result<T>>,
    ) -> Result<Option<T>> {
        Ok(match race(future, self.wait(limit)).await? {
            Race::First(value) => Some(value),
            Race::Second(()) => None,
        })
    }
}
