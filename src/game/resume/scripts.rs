//! Starts and ends resumable scripts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::Location;
use std::rc::Rc;

use futures_util::future::LocalBoxFuture;

use super::Progress;
use super::records::{Call, ENTRY, JOURNAL, Journal, PLACE, Place, QUEUE};
use crate::error::{Result, invalid};
use crate::game::screen::ScreenData;
use crate::game::task::{Awaits, TaskState};
use crate::game::{Context, Script, Task};
use crate::history::History;
use crate::scene::EntityId;

/// Scripts that start each other with no end would otherwise fill the save.
const MAX_QUEUED: usize = 1000;

/// It is given its arguments.
type Body = Rc<dyn for<'a> Fn(&'a Script, String) -> LocalBoxFuture<'a, Result<()>>>;

/// One screen's, each with the line that added it.
#[derive(Default)]
struct Scripts(RefCell<BTreeMap<String, (Body, &'static Location<'static>)>>);

/// Scripts that can be saved on any line, and rolled back. See the manual's page on stories.
impl Context {
    /// Gives this screen a script under a name, for [`Self::start_script`].
    ///
    /// The game can be saved whenever that script waits for a line or a question, and the player can
    /// [step back](Self::step_back). After a load it goes on by itself, on the screen that has it.
    ///
    /// To get there, it is run again from its start, in silence. So it may depend only on the history,
    /// [`Script::random`], and what `say`, `ask`, `prompt` and [`Script::remember`] give it. A restore
    /// removes the entities and windows that it has added.
    #[track_caller]
    pub fn add_script(
        &mut self,
        name: &str,
        script: impl AsyncFn(&Script) -> Result<()> + 'static,
    ) {
        self.add_script_taking(name, async move |cx, _| script(cx).await);
    }

    #[track_caller]
    pub(crate) fn add_script_taking(
        &mut self,
        name: &str,
        script: impl AsyncFn(&Script, String) -> Result<()> + 'static,
    ) {
        self.bind_story_actions();
        let script = Rc::new(script);
        let body: Body = Rc::new(move |cx, arguments| {
            let script = script.clone();
            Box::pin(async move { script(cx, arguments).await })
        });
        self.shared_local::<Scripts>()
            .0
            .borrow_mut()
            .insert(name.into(), (body, Location::caller()));
        if self.current_script().is_some() && !self.is_running_script() {
            self.restore_in_place();
            self.resumer.stops_again = true;
        }
    }

    /// Starts a script that this screen [has](Self::add_script). One runs at a time, so if another is
    /// half done, this one follows it. The player can step back from one into the other.
    pub fn start_script(&mut self, name: &str) -> Result<()> {
        self.start_script_with(name, String::new())
    }

    pub(crate) fn start_script_with(&mut self, name: &str, arguments: String) -> Result<()> {
        self.script_named(name)?;
        let is_idle = !self.is_running_script() && !self.is_restoring();
        if is_idle && self.current_script().is_some() {
            // Its screen was closed under it.
            self.drop_script()?;
        }
        let call = Call { name: name.into(), arguments };
        let queue = self.history.get_any::<Vec<Call>>(QUEUE)?.map_or(&[][..], Vec::as_slice);
        if queue.len() >= MAX_QUEUED {
            return Err(invalid!("over {MAX_QUEUED} scripts wait for their turn"));
        }
        // A trigger that is raised in every tick is run once.
        if call.arguments.is_empty() || !queue.contains(&call) {
            self.history.get_or_default::<Vec<Call>>(QUEUE)?.push(call);
        }
        if is_idle {
            self.launch(name, None, false)?;
        }
        Ok(())
    }

    /// The name of the script that the history is in the middle of, or about to start.
    pub fn current_script(&self) -> Option<&str> {
        self.current_call().map(|call| call.name.as_str())
    }

    pub(super) fn current_call(&self) -> Option<&Call> {
        if let Some(replay) = &self.resumer.replay {
            return Some(&replay.call);
        }
        let journal = self.history.get_any::<Journal>(JOURNAL).ok()?;
        let queued = || self.history.get_any::<Vec<Call>>(QUEUE).ok()??.first();
        self.resumer.resuming.as_ref().or(journal.map(|journal| &journal.call)).or_else(queued)
    }

    fn is_running_script(&self) -> bool {
        self.resumer.resuming.is_some() || self.resumer.root.as_ref().is_some_and(Task::is_running)
    }

    /// Whether this screen has any script, and whether it has that one.
    pub(super) fn has_script(&self, name: &str) -> Option<bool> {
        Some(self.local::<Rc<Scripts>>()?.0.borrow().contains_key(name))
    }

    fn script_named(&mut self, name: &str) -> Result<(Body, &'static Location<'static>)> {
        let scripts = self.shared_local::<Scripts>();
        let scripts = scripts.0.borrow();
        let unknown =
            || invalid!("this screen has no script `{name}`").suggesting(name, scripts.keys());
        scripts.get(name).cloned().ok_or_else(unknown)
    }

    /// Starts the task that runs the script which is `resumed`, if any, and then those in the queue.
    pub(super) fn launch(
        &mut self,
        name: &str,
        resumed: Option<Call>,
        mut follows: bool,
    ) -> Result<Task> {
        let (_, origin) = self.script_named(name)?;
        let run = async move |cx: &Script| {
            let mut resumed = resumed;
            loop {
                let call = match resumed.take() {
                    Some(call) => call,
                    None => match cx.context().begin_next(follows)? {
                        Some(call) => call,
                        None => return Ok(()),
                    },
                };
                let found = cx.context().script_named(&call.name);
                let outcome = match found {
                    Ok((body, _)) => body(cx, call.arguments).await,
                    Err(error) => Err(error),
                };
                // After a restore, the history is another. A replay's end is judged by its caller.
                if !cx.task().is_running() || cx.context().is_resuming() {
                    return Ok(());
                }
                cx.context().end_script(outcome)?;
                follows = true;
            }
        };
        let task = self.detached(|cx| cx.spawn_from(origin, run));
        task.state.is_resumable.set(true);
        self.resumer.root = Some(task.clone());
        self.resumer.progress = Progress::default();
        self.resumer.is_back_in_story = false;
        self.resumer.has_strayed = false;
        Ok(task)
    }

    /// `follows` says that it comes straight after another script.
    fn begin_next(&mut self, follows: bool) -> Result<Option<Call>> {
        let queue = self.history.get_any::<Vec<Call>>(QUEUE)?;
        let Some((call, rest)) = queue.and_then(|queue| queue.split_first()) else {
            return Ok(None);
        };
        let (call, rest) = (call.clone(), rest.to_vec());

        // A game's own undo that comes to the start of a first script must find it not begun, or could
        // never get past. Between two scripts, the game would be left with nothing running.
        let between = follows.then(|| self.history.checkpoint_once("")).transpose()?;
        if rest.is_empty() {
            self.history.remove(QUEUE)
        } else {
            self.history.insert(QUEUE, rest)
        }
        let start = between.map_or_else(|| self.history.checkpoint_once(""), Ok)?;

        self.history.insert(History::KEPT, start);
        self.history.insert(JOURNAL, Journal { call: call.clone(), ..Journal::default() });
        self.resumer.progress = Progress::default();
        self.resumer.sources.clear();
        Ok(Some(call))
    }

    fn end_script(&mut self, outcome: Result<()>) -> Result<()> {
        self.store_read_lines();
        if outcome.is_ok() && self.history.contains(QUEUE) {
            self.history.remove(JOURNAL);
            self.history.remove(ENTRY);
            return Ok(());
        }
        self.drop_script()?;
        outcome
    }

    /// Call this before the screens from an index up close. A script that is at a line can go on from there on another screen.
    /// One that is not would go back to its last line, and might close that screen too.
    pub(in crate::game) fn leave_script_from(&mut self, index: usize) {
        let Some(root) = self.resumer.root.clone().filter(Task::is_running) else { return };
        let has_root =
            |screen: &ScreenData| screen.tasks.iter().any(|it| Rc::ptr_eq(it, &root.state));
        if !self.rests_at_line(&root.state) && self.screens[index..].iter().any(has_root) {
            self.drop_script().unwrap_or_else(|error| log::error!("{error}"));
        }
    }

    /// Leaves the history in no script. What the player does next cannot be stepped back over.
    pub(super) fn drop_script(&mut self) -> Result<()> {
        for section in [JOURNAL, ENTRY, QUEUE, History::KEPT] {
            self.history.remove(section);
        }
        let place = self.history.get_or_default::<Place>(PLACE)?;
        place.shown = None;
        place.way.is_barred = true;
        Ok(())
    }

    /// Whether the code that is running was started by a resumable script, however indirectly.
    #[inline]
    pub(in crate::game) fn is_in_script(&self) -> bool {
        self.running.as_ref().is_some_and(|task| task.is_resumable.get())
    }

    /// Notes an entity for the next restore to remove, if a resumable script added it.
    #[inline]
    pub(crate) fn note_added(&mut self, id: EntityId) -> EntityId {
        if self.is_in_script() {
            let mut added = std::mem::take(&mut self.screen_mut().added_by_scripts);
            if added.len() == added.capacity() {
                added.retain(|&id| self.contains(id));
                added.reserve(added.len());
            }
            added.push(id);
            self.screen_mut().added_by_scripts = added;
        }
        id
    }

    /// Whether a task need not hold up a save, since its script rests at a line.
    pub(in crate::game) fn rests_at_line(&self, task: &TaskState) -> bool {
        task.is_resumable.get() && self.resumer.line.as_ref().is_some_and(Task::is_running)
    }

    /// Fails a script that waits for the player in a way that its journal would not hold. A replay
    /// would find that out too, but perhaps only on a player's machine.
    pub(in crate::game) fn check_script_waits(&mut self) {
        let resumer = &self.resumer;
        let Some(root) = resumer.root.as_ref().filter(|root| root.is_running()) else { return };
        let scopes = [
            resumer.speaking.strong_count(),
            resumer.remembering.strong_count(),
            resumer.story.strong_count(),
        ];
        if scopes != [0; 3] {
            return;
        }
        let is_breach = |task: &&Rc<TaskState>| {
            task.awaits.get() == Awaits::Player
                && task.is_running()
                && task.awaiters().iter().any(|awaiter| Rc::ptr_eq(awaiter, &root.state))
        };
        let Some(task) = self.screen().tasks.iter().find(is_breach).cloned() else { return };
        let name = self.current_script().unwrap_or_default();
        let error = invalid!(
            "the script `{name}` could not be resumed after waiting for the player or a message here; \
             use `say`, `ask` or `prompt`, or put this inside `remember`"
        );
        self.fail(&task, error);
    }
}

impl Script {
    /// See [`Context::start_script`].
    pub fn start_script(&self, name: &str) -> Result<()> {
        self.context().start_script(name)
    }
}
