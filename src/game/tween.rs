mod change;
mod jump;
mod motion;
mod node;
mod property;

use std::ops::Add;

use self::change::{AlongTrack, Reported, Towards};
pub(super) use self::motion::Motion;
use self::node::Node;
pub use self::property::Property;
use super::schedule::{Process, Work};
use super::{Context, Task};
use crate::anim::{Ease, Lerp, Track};
use crate::error::{Result, invalid};
use crate::geom::Vec2;
use crate::scene::EntityId;
use crate::time::Duration;

type Callback = Box<dyn FnMut(&mut Context) -> Result<()>>;

/// A description of gradual change. Start it with [`Context::tween`].
///
/// A change starts from the value that its property has when its turn first comes. A tween is
/// cancelled when the entity that it is changing is removed.
///
/// ```
/// # use proscenium::prelude::*;
/// # let mut game = Harness::new(App::new("Hop"))?;
/// # let coin = game.context().add(Entity::group());
/// let hop = Tween::move_by(coin, (0.0, -20.0), secs(0.2)).ease(Ease::Out(Curve::Quad)).yoyo();
/// game.context().tween(hop.repeat(3).then(Tween::fade_to(coin, 0.0, secs(0.3))));
/// game.run_for(secs(1.5))?;
/// assert_eq!(game.context().entity(coin)?.opacity, 0.0);
/// # Ok::<(), Error>(())
/// ```
#[must_use = "a tween does nothing until it is given to `Context::tween`"]
pub struct Tween {
    node: Node,
    /// The first entity that it changes, whose removal cancels it even while it is paused.
    subject: Option<EntityId>,
}

impl Tween {
    /// Changes a property to a value.
    pub fn to<T: Lerp>(property: Property<T>, end: T, duration: Duration) -> Self {
        Self::towards(property, duration, move |_| end.clone())
    }

    /// Changes a property by an amount.
    pub fn by<T: Lerp + Add<Output = T>>(
        property: Property<T>,
        amount: T,
        duration: Duration,
    ) -> Self {
        Self::towards(property, duration, move |start| start + amount.clone())
    }

    fn towards<T: Lerp>(
        property: Property<T>,
        duration: Duration,
        end: impl Fn(T) -> T + 'static,
    ) -> Self {
        let subject = property.reach.entity();
        Self { node: Node::change(duration, Towards { property, end, ends: None }), subject }
    }

    /// Takes a property through the keys of a track.
    pub fn track<T: Lerp>(property: Property<T>, track: Track<T>) -> Self {
        let subject = property.reach.entity();
        Self {
            node: Node::change(track.duration(), AlongTrack { property, track, shown: None }),
            subject,
        }
    }

    /// Calls back with each value on the way from `start` to `end`.
    pub fn value<T: Lerp>(
        start: T,
        end: T,
        duration: Duration,
        changed: impl FnMut(&mut Context, T) -> Result<()> + 'static,
    ) -> Self {
        Node::change(duration, Reported { start, end, changed }).into()
    }

    /// Moves an entity to a position.
    pub fn move_to(entity: EntityId, position: impl Into<Vec2>, duration: Duration) -> Self {
        Self::to(Property::position(entity), position.into(), duration)
    }

    /// Moves an entity by an offset.
    pub fn move_by(entity: EntityId, offset: impl Into<Vec2>, duration: Duration) -> Self {
        Self::by(Property::position(entity), offset.into(), duration)
    }

    /// Changes an entity's opacity.
    pub fn fade_to(entity: EntityId, opacity: f32, duration: Duration) -> Self {
        Self::to(Property::opacity(entity), opacity, duration)
    }

    /// Removes an entity: the last step of a damage number, say.
    pub fn remove(entity: EntityId) -> Self {
        let remove = move |cx: &mut Context| {
            cx.remove(entity);
            Ok(())
        };
        Node::blind_call(Box::new(remove)).into()
    }

    /// Sends a message to an entity. Other tweens catch up only if something listens.
    pub(crate) fn send_to<M: Clone + 'static>(entity: EntityId, message: M) -> Self {
        let send = move |cx: &mut Context| cx.send_to(entity, message.clone()).map(drop);
        Node::blind_call(Box::new(send)).into()
    }

    /// Does nothing for a while.
    pub fn wait(duration: Duration) -> Self {
        Node::wait(duration).into()
    }

    /// Runs code, in no time. Returning [`Error::Cancelled`](crate::Error::Cancelled) stops the tween.
    pub fn call(callback: impl FnMut(&mut Context) -> Result<()> + 'static) -> Self {
        Node::call(Box::new(callback)).into()
    }

    /// One tween after another.
    pub fn sequence(tweens: impl IntoIterator<Item = Self>) -> Self {
        tweens.into_iter().reduce(Self::then).unwrap_or_else(|| Self::wait(Duration::ZERO))
    }

    /// All the tweens at once, for as long as the longest.
    pub fn parallel(tweens: impl IntoIterator<Item = Self>) -> Self {
        tweens.into_iter().reduce(Self::with).unwrap_or_else(|| Self::wait(Duration::ZERO))
    }

    /// This, and then another.
    pub fn then(self, next: Self) -> Self {
        Self { node: self.node.then(next.node), subject: self.subject.or(next.subject) }
    }

    /// This and another at once.
    pub fn with(self, other: Self) -> Self {
        Self { node: self.node.with(other.node), subject: self.subject.or(other.subject) }
    }

    /// This, after a wait.
    pub fn delay(self, delay: Duration) -> Self {
        Self::wait(delay).then(self)
    }

    /// Sets the ease of every change in it that has none yet. The default is linear.
    pub fn ease(mut self, ease: Ease) -> Self {
        self.node.set_ease(ease);
        self
    }

    /// This, and then the same backwards.
    pub fn yoyo(self) -> Self {
        Self { node: self.node.repeated(Some(2), true), ..self }
    }

    /// This, several times in all. Each time has the same start and end.
    pub fn repeat(self, times: u64) -> Self {
        Self { node: self.node.repeated(Some(times), false), ..self }
    }

    /// This, until it is cancelled.
    pub fn forever(self) -> Self {
        Self { node: self.node.repeated(None, false), ..self }
    }

    /// Calls back each time that it has advanced: at least once a tick.
    pub fn on_change(self, callback: impl FnMut(&mut Context) -> Result<()> + 'static) -> Self {
        Self { node: self.node.observed(Box::new(callback)), ..self }
    }
}

impl From<Node> for Tween {
    fn from(node: Node) -> Self {
        Self { node, subject: None }
    }
}

impl Process for Node {
    fn next_event(&self) -> Duration {
        self.until_boundary()
    }

    fn has_callbacks(&self) -> bool {
        self.has_calls
    }

    fn work(&self) -> Work {
        self.current_work()
    }

    fn advance(&mut self, cx: &mut Context, dt: Duration) -> Result<bool> {
        if self.spins {
            return Err(invalid!("something that repeats for ever must take some time"));
        }
        Ok(self.run(cx, dt)?.is_some())
    }
}

/// Tweens and timers.
impl Context {
    /// Starts a tween.
    #[track_caller]
    pub fn tween(&mut self, Tween { node, subject }: Tween) -> Task {
        let endless = node.is_endless();
        let task = self.start(node, endless);
        task.state.subject.set(subject);
        task
    }

    /// Runs code once, after a delay.
    #[track_caller]
    pub fn after(
        &mut self,
        delay: Duration,
        callback: impl FnOnce(&mut Self) -> Result<()> + 'static,
    ) -> Task {
        let mut callback = Some(callback);
        self.tween(
            Tween::call(move |cx| callback.take().map_or(Ok(()), |callback| callback(cx)))
                .delay(delay),
        )
    }

    /// Runs code at an interval, until it is cancelled or returns
    /// [`Error::Cancelled`](crate::Error::Cancelled). A long tick runs it as often as was due.
    #[track_caller]
    pub fn every(
        &mut self,
        interval: Duration,
        callback: impl FnMut(&mut Self) -> Result<()> + 'static,
    ) -> Task {
        self.tween(Tween::call(callback).delay(interval).forever())
    }

    /// As [`Self::every`], but the task finishes when `timeout` has passed.
    #[track_caller]
    pub fn every_for(
        &mut self,
        interval: Duration,
        timeout: Duration,
        callback: impl FnMut(&mut Self) -> Result<()> + 'static,
    ) -> Task {
        let beat = Tween::call(callback).delay(interval);
        let beats = match timeout.as_nanos().checked_div(interval.as_nanos()) {
            Some(times) => beat.repeat(times.try_into().unwrap_or(u64::MAX)),
            None => beat.forever(),
        };
        self.tween(beats.with(Tween::wait(timeout)))
    }
}
