use std::any::{Any, type_name};
use std::rc::Rc;

use super::conditions::Conditions;
use super::executor::NewScripts;
use super::pointer::Router;
use super::rewind::Resync;
use super::safe_point::Deferred;
use super::schedule::Schedule;
use super::task::{Notices, TaskList, TaskState};
use super::type_map::TypeMap;
use super::{Context, PointerEvent, Restored, Task};
use crate::color::Color;
use crate::error::{Error, Result, invalid};
use crate::geom::Vec2;
use crate::scene::{EntityId, Stage};
use crate::time::Duration;

/// A game, or one screen of it: a title, a field, a pause menu. Every method has a default.
///
/// A screen is made by a function that gets its [`Context`] and adds its entities. It owns those,
/// and its scripts, tweens, timers and listeners, all of which end when it is popped.
///
/// ```
/// # use proscenium::prelude::*;
/// struct Title;
///
/// impl Screen for Title {
///     fn tick(&mut self, cx: &mut Context) -> Result<()> {
///         if cx.input().pressed("cancel") {
///             cx.quit();
///         }
///         Ok(())
///     }
/// }
///
/// let app = App::new("Quest").screen(|_cx| Ok(Title));
/// ```
#[allow(unused_variables)]
pub trait Screen: Any {
    /// Called at a fixed rate, before scripts and tweens. Move things by [`Context::dt`].
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Called instead of [`Self::tick`] while the screen is [paused](Context::set_paused).
    fn paused_tick(&mut self, cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Called with each pointer event that no entity consumed, as the lowest view reached sees it.
    fn pointer(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        crate::probe::note(|| crate::input::Asked::NoPointer);
        Ok(())
    }

    /// Called at the start of a tick if the screen's [size](Stage::size) has changed, even on a
    /// covered screen. Cameras and windows have already followed.
    fn resized(&mut self, cx: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Called at the end of a tick in which the state was [restored](Context::restore), to make the
    /// entities match it again. If a [resumable script](Context::add_script) is about to be run again,
    /// the state is the one that it started with.
    fn restored(&mut self, cx: &mut Context, restored: &Restored) -> Result<()> {
        Ok(())
    }

    /// Whether the history alone holds this screen's state now, so that [`Self::restored`] would
    /// rebuild it exactly. A replay seeks from such moments, and otherwise from its start.
    fn is_restorable(&self, cx: &Context) -> bool {
        false
    }

    /// Called on the top screen when the player asks to close the window: the time to save, or to ask.
    ///
    /// It is also called on Ctrl-C, and when the system ends the program. Then there is no asking:
    /// the game runs ahead for up to five seconds of its time, and ends.
    fn close_requested(&mut self, cx: &mut Context) -> Result<()> {
        cx.quit();
        Ok(())
    }

    /// Called on the top screen when the window loses the keyboard, and when it gets it back: the
    /// time to pause. In a browser it is also the last chance to save before the page is left.
    fn focus_changed(&mut self, cx: &mut Context, has_focus: bool) -> Result<()> {
        Ok(())
    }

    /// Called when one of its scripts, timers or listeners fails. Returning the error ends the game.
    fn error(&mut self, cx: &mut Context, error: Error) -> Result<()> {
        Err(error)
    }

    /// What the play-tester calls it.
    #[doc(hidden)]
    fn name_of_type(&self) -> &'static str {
        type_name::<Self>()
    }
}

/// A screen that is all entities and scripts.
impl Screen for () {}

pub(crate) type Opener = Box<dyn FnOnce(&mut Context) -> Result<Box<dyn Screen>>>;
type Finisher = Box<dyn FnOnce(Box<dyn Any>) -> Result<()>>;

/// The task that awaits a pushed screen, and what hands it that screen's result.
pub(super) struct Closer {
    pub task: Rc<TaskState>,
    pub finish: Finisher,
}

pub(crate) fn opener<S: Screen>(open: impl FnOnce(&mut Context) -> Result<S> + 'static) -> Opener {
    Box::new(|cx| Ok(Box::new(open(cx)?)))
}

/// Per-screen work of a module above this one, such as the UI.
#[derive(Clone, Copy)]
pub(crate) struct Service {
    /// Before the screen's own tick, so that it can consume input.
    pub early: fn(&mut Context) -> Result<()>,
    /// After everything has moved.
    pub late: fn(&mut Context) -> Result<()>,
}

pub(super) enum StackChange {
    Push(Opener, Closer),
    Replace(u64, Opener),
    Pop(u64, Box<dyn Any>),
}

/// All that belongs to one screen, but for the game's own value and its running scripts.
pub(super) struct ScreenData {
    pub id: u64,
    pub stage: Stage,
    pub background: Color,
    /// The colour of a fade or flash.
    pub overlay_color: Color,
    pub paused: bool,
    pub time_scale: f32,
    pub time: Duration,
    pub runs_when_covered: bool,
    pub tasks: TaskList,
    pub notices: Rc<Notices>,
    pub schedule: Schedule,
    pub conditions: Conditions,
    pub new_scripts: NewScripts,
    pub deferred: Vec<Deferred>,
    pub has_focused_window: bool,
    pub resyncs: Vec<Resync>,
    /// What resumable scripts have added, some of which may be gone.
    pub added_by_scripts: Vec<EntityId>,
    pub router: Router,
    pub services: Vec<Service>,
    pub locals: TypeMap,
    pub errors: Vec<Error>,
    pub closer: Option<Closer>,
}

impl ScreenData {
    pub fn new(id: u64, size: Vec2, background: Color, closer: Option<Closer>) -> Self {
        Self {
            id,
            stage: Stage::new(size),
            background,
            overlay_color: Color::TRANSPARENT,
            paused: false,
            time_scale: 1.0,
            time: Duration::ZERO,
            runs_when_covered: false,
            tasks: TaskList::default(),
            notices: Rc::default(),
            schedule: Schedule::default(),
            conditions: Conditions::default(),
            new_scripts: NewScripts::default(),
            deferred: Vec::new(),
            has_focused_window: false,
            resyncs: Vec::new(),
            added_by_scripts: Vec::new(),
            router: Router::default(),
            services: Vec::new(),
            locals: TypeMap::default(),
            errors: Vec::new(),
            closer,
        }
    }
}

/// The stack of screens. Changes to it take effect at the end of the tick.
impl Context {
    /// Opens a screen over this one, which freezes, gets no input, and shows through until the new
    /// one has an opaque [background](Self::set_background). The task finishes when it is popped.
    #[track_caller]
    pub fn push<S: Screen>(&mut self, open: impl FnOnce(&mut Self) -> Result<S> + 'static) -> Task {
        self.push_then(opener(open), |_| Some(()))
    }

    /// As [`Self::push`], for a screen that ends with [`Self::pop_with`] and an `R`.
    /// If it ends with a plain [`Self::pop`], the task is cancelled.
    #[track_caller]
    pub fn push_for<R: 'static, S: Screen>(
        &mut self,
        open: impl FnOnce(&mut Self) -> Result<S> + 'static,
    ) -> Task<R> {
        self.push_then(opener(open), |result| result.downcast().ok().map(|result| *result))
    }

    #[track_caller]
    fn push_then<R: 'static>(
        &mut self,
        open: Opener,
        read: fn(Box<dyn Any>) -> Option<R>,
    ) -> Task<R> {
        let promise = self.promise();
        let task = promise.task().for_player();
        let finish = move |result: Box<dyn Any>| {
            let is_plain = result.is::<()>();
            match read(result) {
                Some(result) => promise.finish(result),
                None if is_plain => {}
                None => {
                    return Err(invalid!(
                        "this screen must be popped with a `{}`",
                        type_name::<R>()
                    ));
                }
            }
            Ok(())
        };
        self.stack_changes.push_back(StackChange::Push(
            open,
            Closer { task: task.state.clone(), finish: Box::new(finish) },
        ));
        task
    }

    /// Closes this screen, and any over it, and opens another in its place, with the same
    /// background. Whoever awaits this one gets the new one's result.
    pub fn replace<S: Screen>(&mut self, open: impl FnOnce(&mut Self) -> Result<S> + 'static) {
        self.stack_changes.push_back(StackChange::Replace(self.screen().id, opener(open)));
    }

    /// Closes this screen, and any over it. Closing the first screen ends the game.
    pub fn pop(&mut self) {
        self.pop_with(());
    }

    /// As [`Self::pop`], with a result for [`Self::push_for`].
    pub fn pop_with(&mut self, result: impl Any) {
        self.stack_changes.push_back(StackChange::Pop(self.screen().id, Box::new(result)));
    }

    /// Whether no screen is over this one.
    pub fn is_on_top(&self) -> bool {
        self.current + 1 == self.screens.len()
    }

    /// Keeps this screen running, without input, while another is over it.
    pub fn set_runs_when_covered(&mut self, runs: bool) {
        self.screen_mut().runs_when_covered = runs;
    }

    /// Sets the colour behind this screen. An opaque one hides the screens below.
    pub fn set_background(&mut self, color: Color) {
        self.screen_mut().background = color;
    }

    /// Whether this screen is paused.
    pub fn is_paused(&self) -> bool {
        self.screen().paused
    }

    /// Stops or restarts this screen's time: its scripts, tweens, timers and clips.
    pub fn set_paused(&mut self, paused: bool) {
        self.screen_mut().paused = paused;
    }

    /// How fast this screen's time runs.
    pub fn time_scale(&self) -> f32 {
        self.screen().time_scale
    }

    /// Makes this screen's time run slower or faster, from 0 to 1000 times. Ticks come as often as
    /// before, with another [`Self::dt`].
    pub fn set_time_scale(&mut self, scale: f32) {
        self.screen_mut().time_scale = if scale > 0.0 { scale.min(1000.0) } else { 0.0 };
    }

    /// How much game time has passed on this screen.
    pub fn time(&self) -> Duration {
        self.screen().time
    }

    /// How much game time passes in this tick, in seconds.
    pub fn dt(&self) -> f32 {
        self.step().as_secs_f32()
    }

    pub(crate) fn step(&self) -> Duration {
        self.step_of(self.current)
    }

    /// How much game time passes in a tick of the screen at an index.
    pub(super) fn step_of(&self, index: usize) -> Duration {
        let screen = &self.screens[index];
        let scale = if screen.paused { 0.0 } else { f64::from(screen.time_scale) };
        Duration::from_nanos((self.tick_length.as_nanos() as f64 * scale).ceil() as u64)
    }

    /// Whether another screen is over this one, and this one does not run on.
    pub(crate) fn is_frozen(&self) -> bool {
        !self.is_awake(self.current)
    }

    /// Whether a screen's time can pass, as far as the stack decides.
    pub(super) fn is_awake(&self, index: usize) -> bool {
        index + 1 == self.screens.len() || self.screens[index].runs_when_covered
    }

    /// Every screen's stage, bottom first.
    pub(crate) fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.screens.iter().map(|screen| &screen.stage)
    }

    /// What is behind the top screen's entities, and what is over them.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn backgrounds(&self) -> [Color; 2] {
        [self.screen().background, self.screen().overlay_color]
    }

    /// Runs code on every screen in turn.
    pub(crate) fn on_each_screen(&mut self, mut run: impl FnMut(&mut Self)) {
        let current = self.current;
        for index in 0..self.screens.len() {
            self.current = index;
            run(self);
        }
        self.current = current;
    }

    /// The screen's id, if just one is open.
    pub(crate) fn only_screen(&self) -> Option<u64> {
        (self.screens.len() == 1).then(|| self.screen().id)
    }

    pub(super) fn index_of(&self, screen: u64) -> Option<usize> {
        self.screens.iter().position(|data| data.id == screen)
    }

    /// A service's state for this screen.
    pub(crate) fn local<T: 'static>(&self) -> Option<&T> {
        self.screen().locals.get()
    }

    /// State for this screen that can be held while the context is used. It is made if need be.
    pub(crate) fn shared_local<T: Default + 'static>(&mut self) -> Rc<T> {
        if let Some(known) = self.local::<Rc<T>>() {
            return known.clone();
        }
        let new = Rc::<T>::default();
        self.set_local(new.clone());
        new
    }

    pub(crate) fn local_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.screen_mut().locals.get_mut()
    }

    pub(crate) fn set_local<T: 'static>(&mut self, state: T) {
        self.screen_mut().locals.insert(state);
    }

    pub(crate) fn overlay_color(&mut self) -> &mut Color {
        &mut self.screen_mut().overlay_color
    }

    /// Starts a service on this screen.
    pub(crate) fn install<T: 'static>(&mut self, state: T, service: Service) {
        self.set_local(state);
        self.screen_mut().services.push(service);
    }
}
