//! Plays events on a screen, as a resumable script.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::Value as Json;

use super::interpreter::AUTO;
use super::showing::Show;
use super::{Effect, Events, Facts, Interpreter, Value, Variables, Vocabulary, World};
use crate::assets::Handle;
use crate::error::{Error, Result, invalid};
use crate::game::{Context, Script};
use crate::geom::IVec2;
use crate::history::{History, Section};
use crate::map::Grid;

/// The name of its script, and of the section with the paths of the files in use.
const SCRIPT: &str = "events";
const FILES: &str = "events/files";

/// Plays event files. Cloning is cheap.
///
/// It sends each [`Effect`] as a message, and waits for async listeners. Unless one consumes it, it then
/// does what is usual. An `Ask` is asked even so, since a listener cannot answer it.
///
/// | Effect | By default |
/// |---|---|
/// | `Say`, `Ask`, `End` | dialog |
/// | `Move`, `Actors` | walks, places, shows and hides the world's entities that have the actors' names; a look is a clip of theirs |
/// | `Animate` | plays that clip on the entity at its cell, or on the one named `player` |
/// | `Pause`, `WaitForAll` | waits |
/// | `Tone` | tweens the camera's ambient colour |
/// | `Sound` | plays that file, which is an Ogg if it has no extension |
/// | `Block`, `Go`, `Own` | nothing: they are the game's |
///
/// ```no_run
/// # use proscenium::{prelude::*, events::{Runner, Vocabulary}};
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Hero {
///     gold: i64,
/// }
///
/// # let mut game = Harness::new(App::new("Town"))?;
/// # let cx = game.context();
/// cx.history_mut().insert("hero", Hero::default());
/// let events = Runner::new(cx, Vocabulary::<()>::new(), Grid::orthogonal((16.0, 16.0)));
/// events.expose::<Hero>("hero");
/// events.set_files(cx, &["town.toml"])?;
/// events.raise(cx, "collide", Some(ivec2(4, 2)))?;
/// # Ok::<(), Error>(())
/// ```
pub struct Runner<C>(Rc<Shared<C>>);

struct Shared<C> {
    vocabulary: Vocabulary<C>,
    show: Show,
    exposed: RefCell<Vec<Exposed>>,
    /// Keeps the files that were last used in the cache.
    files: RefCell<Vec<Handle<Events<C>>>>,
}

/// A section of the history whose fields are variables.
struct Exposed {
    key: String,
    read: fn(&History, &str) -> Result<Json>,
    write: fn(&mut History, &str, Json) -> Result<()>,
}

impl<C> Clone for Runner<C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<C: Clone + 'static> Runner<C> {
    /// Gives a screen its runner. Actors stand in the middle of the grid's cells.
    ///
    /// If the history is in the middle of an event, as after a load, that goes on.
    #[track_caller]
    pub fn new(cx: &mut Context, vocabulary: Vocabulary<C>, grid: Grid) -> Self {
        let (exposed, files) = <_>::default();
        let runner = Self(Rc::new(Shared { vocabulary, show: Show::new(grid), exposed, files }));
        let playing = runner.clone();
        cx.add_script_taking(SCRIPT, async move |cx, raised| playing.play(cx, &raised).await);

        let (showing, life) = (runner.clone(), cx.detached(Context::promise::<()>));
        cx.keep_through_restores(&life.task(), move |cx| {
            let _life = &life;
            // An event that is being resumed has done this itself, and may be moving someone.
            if cx.current_script() != Some(SCRIPT) {
                showing.show_state(cx).unwrap_or_else(|error| log::error!("{error}"));
            }
        });
        runner
    }

    /// Lets events read and set the fields of a section of the history, such as `gold` or `items.key`.
    pub fn expose<T: Section>(&self, key: &str) {
        self.0.exposed.borrow_mut().push(Exposed {
            key: key.into(),
            read: |history, key| serde_json::to_value(history.get::<T>(key)?).map_err(Error::other),
            write: |history, key, json| {
                history.insert(key, serde_json::from_value::<T>(json).map_err(Error::other)?);
                Ok(())
            },
        });
    }

    /// Says which files hear triggers from now on: the map's first, then the game's. It puts the map's
    /// actors in their places, so add their entities before.
    ///
    /// # Errors
    /// The first mistake in a file, with its line.
    pub fn set_files(&self, cx: &mut Context, paths: &[&str]) -> Result<()> {
        let paths: Vec<String> = paths.iter().map(|&path| path.into()).collect();
        self.load(cx, &paths)?;
        cx.history_mut().insert(FILES, paths);
        self.show_state(cx)
    }

    /// Runs the events that hear a trigger, after any that are running: see [`Interpreter::raise`].
    /// After those, it raises `auto`.
    pub fn raise(&self, cx: &mut Context, trigger: &str, at: Option<IVec2>) -> Result<()> {
        // A script leaves a checkpoint, which most steps of a hero should not.
        if cx.current_script().is_none() && !self.is_due(cx, trigger, at)? {
            return Ok(());
        }
        cx.start_script_with(SCRIPT, serde_json::to_string(&(trigger, at)).map_err(Error::other)?)
    }

    fn is_due(&self, cx: &Context, trigger: &str, at: Option<IVec2>) -> Result<bool> {
        let facts = Game { history: cx.history(), exposed: &self.0.exposed };
        let due = self.files(cx)?.into_iter().map(|file| file.is_due(trigger, at, &facts));
        Ok(due.collect::<Result<Vec<_>>>()?.contains(&true))
    }

    fn files(&self, cx: &Context) -> Result<Vec<Events<C>>> {
        let paths = cx.history().get_any::<Vec<String>>(FILES)?;
        self.load(cx, paths.map_or(&[], Vec::as_slice))
    }

    fn load(&self, cx: &Context, paths: &[String]) -> Result<Vec<Events<C>>> {
        let load = |path: &String| {
            cx.assets().cached(path.as_ref(), |file| {
                let (events, report) = self.0.vocabulary.read(path, &file.text()?);
                let first = report.problems.into_iter().min();
                first.map_or(Ok(events), |(line, problem)| Err(invalid!("line {line}: {problem}")))
            })
        };
        let handles: Vec<Handle<Events<C>>> = paths.iter().map(load).collect::<Result<_>>()?;
        handles.iter().for_each(|events| events.note_use());
        let files = handles.iter().map(|handle| (**handle).clone()).collect();
        self.0.files.replace(handles);
        Ok(files)
    }

    /// Makes the actors and the tone what the history says.
    fn show_state(&self, cx: &mut Context) -> Result<()> {
        self.0.show.tone_as_stored(cx)?;
        self.files(cx)?.first().map_or(Ok(()), |map| self.show_actors(cx, map))
    }

    fn show_actors(&self, cx: &mut Context, map: &Events<C>) -> Result<()> {
        let actors = map.actors(&Game { history: cx.history(), exposed: &self.0.exposed })?;
        let all = map.0.subjects.iter().filter(|subject| subject.is_actor);
        for name in all.map(|actor| &actor.name) {
            self.0.show.actor(cx, name, actors.iter().find(|actor| actor.name == *name))?;
        }
        Ok(())
    }

    async fn play(&self, cx: &Script, raised: &str) -> Result<()> {
        let (trigger, at): (String, _) = serde_json::from_str(raised).map_err(Error::other)?;
        self.show_state(&mut cx.context())?;
        self.play_trigger(cx, &trigger, at).await?;
        self.play_trigger(cx, AUTO, None).await?;
        self.0.show.wait_for_all().await;
        Ok(())
    }

    async fn play_trigger(&self, cx: &Script, trigger: &str, at: Option<IVec2>) -> Result<()> {
        let files = self.files(&cx.context())?;
        for file in &files {
            cx.context().note_script_source(file.0.name.as_ref());
        }
        let mut interpreter = Interpreter::new();
        interpreter.raise(trigger, at, &files.iter().collect::<Vec<_>>());
        loop {
            let effect = interpreter.next(&mut Game {
                history: cx.context().history_mut(),
                exposed: &self.0.exposed,
            })?;
            let Some(effect) = effect else { return Ok(()) };
            let message = cx.send(effect).await?;
            // Only the runner can give the answer.
            if message.is_consumed() && !interpreter.is_asking() {
                continue;
            }
            let phrase = |text: &str| {
                let cx = cx.context();
                interpreter.phrase(
                    text,
                    &Game { history: cx.history(), exposed: &self.0.exposed },
                    cx.strings(),
                )
            };
            let answer = match message.into_inner() {
                Effect::Actors(_) => self.show_state(&mut cx.context()).map(|()| None)?,
                effect => self.0.show.effect(cx, effect, phrase).await?,
            };
            answer.map_or(Ok(()), |answer| interpreter.answer(answer))?;
        }
    }
}

/// The game, as its events see it.
struct Game<'a, H> {
    history: H,
    exposed: &'a RefCell<Vec<Exposed>>,
}

fn pointer_to(name: &str) -> String {
    format!("/{}", name.replace('.', "/"))
}

impl<H: std::ops::Deref<Target = History>> Variables for Game<'_, H> {
    fn get(&self, name: &str) -> Result<Option<Value>> {
        for Exposed { key, read, .. } in self.exposed.borrow().iter() {
            let value = match read(&self.history, key)?.pointer(&pointer_to(name)) {
                None => continue,
                Some(Json::String(text)) => Some(Value::Text(text.clone())),
                Some(&Json::Bool(truth)) => Some(Value::Number(truth.into())),
                Some(other) => other.as_i64().map(Value::Number),
            };
            return value.map(Some).ok_or_else(|| invalid!("`{name}` is no whole number or text"));
        }
        Ok(None)
    }
}

impl<H: std::ops::Deref<Target = History>> Facts for Game<'_, H> {
    fn history(&self) -> &History {
        &self.history
    }
}

impl World for Game<'_, &mut History> {
    fn history_mut(&mut self) -> &mut History {
        self.history
    }

    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        for Exposed { key, read, write } in self.exposed.borrow().iter() {
            let mut section = read(self.history, key)?;
            let Some(field) = section.pointer_mut(&pointer_to(name)) else { continue };
            *field = match value {
                _ if field.is_boolean() => value.is_true().into(),
                Value::Number(number) => number.into(),
                Value::Text(text) => text.into(),
            };
            return write(self.history, key, section)
                .map_err(|error| invalid!("`{name}` cannot be set so: {error}"));
        }
        Err(invalid!("there is no variable `{name}` to set"))
    }
}
