//! One tick of the whole game: input, then each screen that is awake, then changes to the stack.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use super::conditions::Lane;
use super::executor::{Executor, with_script_context};
use super::resume::Resumption;
use super::schedule::Skip;
use super::screen::{ScreenData, StackChange};
use super::task::spin::MAX_STALLS;
use super::{Context, Opener, Restored, Screen};
use crate::color::Color;
use crate::error::{Error, Result, invalid};
use crate::geom::Vec2;
use crate::history::History;
use crate::input::Notification;
use crate::input::gesture::Gesture;
use crate::time::Duration;

const MAX_CHANGES: u32 = 1000;

/// The parts of a screen that must be able to borrow the context.
struct Open {
    screen: Box<dyn Screen>,
    scripts: Executor,
    was_resized: bool,
}

pub(crate) struct Runner {
    /// In step with the context's screens.
    open: Vec<Open>,
    /// Between ticks, as the top screen sees it.
    pub context: Context,
    /// Holds a blank context, except while a script runs.
    script_context: Rc<RefCell<Context>>,
    gestures: Vec<Gesture>,
    screens_opened: u64,
}

impl Runner {
    pub fn start(context: Context, first: Opener) -> Result<Self> {
        let blank = Context::new(context.viewport, Duration::ZERO);
        let script_context = Rc::new(RefCell::new(blank));
        let mut runner = Self {
            open: Vec::new(),
            context,
            script_context,
            gestures: Vec::new(),
            screens_opened: 0,
        };
        runner.open_top(first)?;
        runner.end_tick()?;
        Ok(runner)
    }

    pub fn screen<S: Screen>(&mut self) -> Option<&mut S> {
        self.open
            .iter_mut()
            .rev()
            .find_map(|open| (&mut *open.screen as &mut dyn Any).downcast_mut())
    }

    /// The types of the open screens, bottom first.
    #[cfg(not(target_family = "wasm"))]
    pub fn screen_names(&self) -> impl Iterator<Item = &'static str> {
        self.open.iter().map(|open| open.screen.name_of_type())
    }

    /// Whether a script or some loading is under way.
    #[cfg(not(target_family = "wasm"))]
    pub fn is_busy(&self) -> bool {
        self.context.busy_scripts().next().is_some() || self.context.is_loading()
    }

    pub fn resize(&mut self, size: Vec2) -> Result<()> {
        for index in 0..self.open.len() {
            let cx = &mut self.context;
            cx.current = index;
            cx.stage_mut().resize(size);
            self.open[index].was_resized = true;
            run_services(cx, false)?;
        }
        Ok(())
    }

    /// The only screen's id, if the history holds all of the game's state now.
    pub fn restorable_screen(&self) -> Option<u64> {
        let cx = &self.context;
        let is_restorable = self.open.iter().all(|open| open.screen.is_restorable(cx));
        cx.only_screen()
            .filter(|_| is_restorable && cx.busy_scripts().next().is_none() && !cx.is_loading())
    }

    /// Puts the game back to a moment at which it was restorable.
    pub fn rewind(&mut self, history: History, time: Duration) -> Result<()> {
        self.context.screen_mut().time = time;
        self.context.restore(history)?;
        self.end_tick()
    }

    /// One fixed step of the game.
    pub fn tick(&mut self) -> Result<()> {
        // Input becomes actions and gestures. What moves from here on is interpolated from where it is.
        let cx = &mut self.context;
        self.gestures.clear();
        cx.input.begin_tick(cx.tick_length, &mut self.gestures);
        for screen in &mut cx.screens {
            screen.stage.begin_tick();
        }
        cx.catch_binding();
        cx.update_prompts();
        cx.window.caret = None;
        cx.renderer.advance(cx.tick_length);
        if let Some(run) = cx.before_tick {
            run(cx)?;
        }
        self.notify()?;

        // Each screen, from the bottom up.
        for index in 0..self.open.len() {
            self.context.current = index;
            if std::mem::take(&mut self.open[index].was_resized) {
                self.open[index].screen.resized(&mut self.context)?;
            }
            if self.context.is_awake(index) {
                self.tick_screen(index)?;
            } else {
                // A frozen screen's windows still close, and follow the language.
                run_services(&mut self.context, true)?;
                run_services(&mut self.context, false)?;
            }
        }

        // What was put off until now: restores, errors, and screens that open or close.
        self.context.age_deferred();
        let outcome = self.end_tick();
        self.context.host.audio.advance(self.context.tick_length);
        outcome
    }

    /// Passes on what the window has said since the last tick.
    fn notify(&mut self) -> Result<()> {
        let cx = &mut self.context;
        let Some(top) = self.open.last_mut() else { return Ok(()) };
        for notification in std::mem::take(&mut cx.input.notifications) {
            match notification {
                Notification::CloseRequested => top.screen.close_requested(cx)?,
                Notification::Focus(has_focus) => top.screen.focus_changed(cx, has_focus)?,
                Notification::Pad(event) => {
                    let sent = cx.send(event).map(drop);
                    cx.keep_task_error(sent)?;
                }
                Notification::FilePicked(file) => {
                    if let Some(promise) = cx.file_promise.take() {
                        promise.finish(file);
                    }
                }
            }
        }
        Ok(())
    }

    fn tick_screen(&mut self, index: usize) -> Result<()> {
        let (cx, screen) = (&mut self.context, &mut *self.open[index].screen);
        // Pointers and the UI come first, so that they can keep input from the game.
        if cx.is_on_top() {
            let routed = cx.route_pointers(&self.gestures, screen);
            cx.keep_task_error(routed)?;
        }
        run_services(cx, true)?;

        // The screen's own code.
        if cx.is_paused() {
            screen.paused_tick(cx)?
        } else {
            screen.tick(cx)?
        }
        if !cx.is_paused() {
            cx.check_conditions(Lane::Normal);
        }

        // Tweens, clips and scripts; then cameras and layout.
        self.pass_time(index, self.context.step())?;
        self.context.check_script_waits();
        Ok(())
    }

    fn pass_time(&mut self, index: usize, dt: Duration) -> Result<()> {
        self.context.sweep();
        if self.context.is_paused() {
            self.drop_ended_tasks(index);
        } else {
            self.context.begin_steps(dt);
            let outcome = self.run_tasks(index, dt);
            self.context.catch_up_all();
            outcome?;
        }
        let cx = &mut self.context;
        let shaking = cx.comfort.shaking;
        cx.stage_mut().set_shaking(shaking);
        cx.stage_mut().advance_cameras(dt);
        let outcome = run_services(cx, false);
        cx.stage_mut().forget_jumps();
        outcome
    }

    /// Steps do this as they go, but a paused screen takes none.
    fn drop_ended_tasks(&mut self, index: usize) {
        let cx = &mut self.context;
        cx.screen_mut().new_scripts.drop_ended();
        self.open[index].scripts.drop_ended(cx, &self.script_context);
        cx.read_notices();
        cx.drop_ended_activities();
        cx.begin_steps(Duration::ZERO);
    }

    /// Cuts `left` into steps, and runs the scripts that each one wakes.
    fn run_tasks(&mut self, index: usize, mut left: Duration) -> Result<()> {
        let cx = &mut self.context;
        let mut skip = Skip::default();
        // Since time last passed. One `wait(0)` takes one of each.
        let (mut passes, mut steps) = (0, 0);
        while passes.max(steps) <= MAX_STALLS {
            if self.open[index].scripts.poll(cx, &self.script_context) {
                passes += 1;
                continue;
            }
            cx.read_notices();
            if skip.try_step(cx) {
                passes = 0;
                steps = 0;
                continue;
            }

            let next_cut = cx.next_cut();
            if left.is_zero() && next_cut != Some(Duration::ZERO) {
                if skip.has_stepped() {
                    cx.stage_mut().cut();
                }
                return Ok(());
            }
            let step = next_cut.map_or(left, |cut| cut.min(left));
            if step.is_zero() {
                steps += 1;
            } else {
                passes = 0;
                steps = 0;
            }
            left -= step;
            cx.screen_mut().time += step;
            cx.advance(step);
        }
        Err(invalid!(
            "scripts, timers or listeners started each other {MAX_STALLS} times with no time passing"
        ))
    }

    fn end_tick(&mut self) -> Result<()> {
        for _ in 0..MAX_CHANGES {
            self.context.run_deferred();
            self.report_restore()?;
            self.report_errors()?;
            let change = self.context.stack_changes.pop_front();
            match change {
                Some(change) => self.apply(change)?,
                None if self.context.restored.is_some() => {}
                None => {
                    self.context.bus.forget_ended();
                    return Ok(());
                }
            }
        }
        Err(invalid!("screens opened and closed each other {MAX_CHANGES} times in one tick"))
    }

    fn report_restore(&mut self) -> Result<()> {
        let Some(mut restored) = self.context.restored.take() else { return Ok(()) };
        let mut resumption = self.context.plan_resume(&mut restored)?;
        for index in 0..self.open.len() {
            self.context.current = index;
            if let Some(resumption) = resumption.take_if(|it| it.screen == index) {
                self.resume(resumption, &restored)?;
            } else {
                self.open[index].screen.restored(&mut self.context, &restored)?;
                self.pass_time(index, Duration::ZERO)?;
            }
            self.context.resync_scenery();
            self.context.stage_mut().cut();
        }
        Ok(())
    }

    /// Tells a screen of a restore, and brings its script back to its line, even if it is frozen.
    fn resume(&mut self, mut resumption: Resumption, restored: &Restored) -> Result<()> {
        let (cx, index) = (&mut self.context, resumption.screen);
        cx.begin_resume(&mut resumption);
        let told = self.open[index].screen.restored(cx, restored);
        let started = cx.start_resumed(resumption);
        let was_paused = std::mem::take(&mut cx.screen_mut().paused);
        let ran_when_covered = std::mem::replace(&mut cx.screen_mut().runs_when_covered, true);
        let ran = told.and(started).and_then(|()| self.pass_time(index, Duration::ZERO));
        self.context.set_paused(was_paused);
        self.context.set_runs_when_covered(ran_when_covered);
        let ended = self.context.end_resume();
        ran.and(ended)
    }

    /// Tells each screen of its errors, and leaves the top one current.
    fn report_errors(&mut self) -> Result<()> {
        let cx = &mut self.context;
        for (index, open) in self.open.iter_mut().enumerate() {
            cx.current = index;
            let errors: Vec<Error> = std::mem::take(&mut cx.screen_mut().errors);
            errors.into_iter().try_for_each(|error| open.screen.error(cx, error))?;
        }
        Ok(())
    }

    fn apply(&mut self, change: StackChange) -> Result<()> {
        let size = self.context.stage().size();
        self.screens_opened += 1;
        let id = self.screens_opened;
        match change {
            StackChange::Push(open, closer) => {
                self.context.cancel_pointers()?;
                self.context.screens.push(ScreenData::new(
                    id,
                    size,
                    Color::TRANSPARENT,
                    Some(closer),
                ));
                self.open_top(open)
            }
            StackChange::Replace(old, open) => {
                let Some(mut old) = self.close(old) else { return Ok(()) };
                self.context.screens.push(ScreenData::new(
                    id,
                    size,
                    old.background,
                    old.closer.take(),
                ));
                // The old screen is dropped last, so that assets which both use stay loaded.
                self.open_top(open)
            }
            StackChange::Pop(old, result) => {
                if self.context.index_of(old) == Some(0) {
                    self.context.quit();
                    return Ok(());
                }
                self.close(old)
                    .and_then(|old| old.closer)
                    .map_or(Ok(()), |closer| (closer.finish)(result))
            }
        }
    }

    /// Closes a screen and those over it, and returns what is left of it.
    fn close(&mut self, id: u64) -> Option<ScreenData> {
        let index = self.context.index_of(id)?;
        let cx = &mut self.context;
        cx.leave_script_from(index);
        for (offset, open) in self.open.drain(index..).enumerate().rev() {
            cx.current = index + offset;
            with_script_context(cx, &self.script_context, || drop(open));
        }
        let closed = cx.screens.split_off(index);
        cx.current = index.saturating_sub(1);
        closed.iter().flat_map(|screen| screen.tasks.iter()).for_each(|task| task.cancel());
        closed.into_iter().next()
    }

    /// Makes the game's value for the newest screen, and runs its scripts up to their first wait.
    fn open_top(&mut self, open: Opener) -> Result<()> {
        let index = self.open.len();
        self.context.current = index;
        let opened = open(&mut self.context);
        let (screen, outcome) = match opened {
            Ok(screen) => (screen, Ok(())),
            Err(error) => (Box::new(()) as Box<dyn Screen>, Err(error)),
        };
        self.open.push(Open { screen, scripts: Executor::default(), was_resized: false });
        outcome.and_then(|()| self.pass_time(index, Duration::ZERO))
    }
}

fn run_services(cx: &mut Context, early: bool) -> Result<()> {
    for index in 0..cx.screen().services.len() {
        let service = cx.screen().services[index];
        let outcome = if early { (service.early)(cx) } else { (service.late)(cx) };
        cx.keep_task_error(outcome)?;
    }
    Ok(())
}
