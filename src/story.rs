//! Stories written in [Ink](https://www.inklestudios.com/ink), played through dialog. This needs the
//! feature `story`.
//!
//! In a [resumable script](crate::game::Context::add_script), a story can be saved on any line and
//! rolled back. Its variables and visit counts lie in the history.
//!
//! ```no_run
//! use proscenium::prelude::*;
//! use proscenium::story::{Story, Value};
//!
//! fn open(cx: &mut Context) -> Result<()> {
//!     let story = Story::new("tale.ink.json").bind("roll", |cx, _| Ok(Some(Value::Int(cx.random().int(1..=6)))));
//!     cx.add_script("tale", async move |cx| cx.play_story(&story).await);
//!     if cx.current_script().is_none() { cx.start_script("tale") } else { Ok(()) }
//! }
//! ```

mod play;
mod revision;
mod runtime;
mod source;
mod state;
mod tags;
mod texts;
mod value;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use self::source::Source;
use self::state::Sections;
pub use self::value::Value;
use crate::assets::Handle;
use crate::error::{Error, Result, invalid};
use crate::game::Context;
use crate::scene::Sprite;

type Function = Rc<dyn Fn(&mut Context, &[Value]) -> Result<Option<Value>>>;

/// The messages that a story sends as it plays. It waits for async listeners.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum StoryEvent {
    /// A tag that is the game's to follow, before its line: `# weather: rain`, or `# thunder` with an
    /// empty value. Going back to a line does not send its tags again: see [`Story::last_tag`].
    #[non_exhaustive]
    Tag {
        /// What stands before the colon.
        name: String,
        /// What stands after it.
        value: String,
    },
    /// The story has changed one of its variables.
    #[non_exhaustive]
    Variable {
        /// Its name.
        name: String,
        /// What it is now.
        value: Value,
    },
    /// A line is about to be shown, perhaps again. All is as the story has it, untranslated.
    #[non_exhaustive]
    Line {
        /// It is empty if choices or the end come with no line.
        text: String,
        /// All of its tags.
        tags: Vec<String>,
        /// The answers to it, if it is a question.
        choices: Vec<String>,
    },
}

/// A compiled Ink story, with the functions and portraits that the game gives it. Cloning is cheap.
///
/// Play it with [`Script::play_story`](crate::game::Script::play_story).
///
/// ```
/// # use proscenium::prelude::*;
/// use proscenium::story::Story;
///
/// async fn visit_inn(cx: &Script, face: Image) -> Result<()> {
///     let story = Story::new("inn.ink.json").portrait("host", face, 2.0);
///     cx.play_story(&story).await?;
///     Ok(())
/// }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Story {
    path: Rc<Path>,
    functions: Rc<BTreeMap<String, Function>>,
    portraits: Rc<BTreeMap<String, (Sprite, f32)>>,
}

impl Story {
    /// The story in a `.ink.json` file among the assets. That is read when it is first needed, and
    /// its path is where its state is kept in the history.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let path = crate::assets::normalize(path.as_ref()).into();
        Self { path, functions: Rc::default(), portraits: Rc::default() }
    }

    /// Gives it the function that it declares with `EXTERNAL name(...)`.
    ///
    /// A player who steps back over a call and comes the same way again does not cause a second one.
    pub fn bind(
        mut self,
        name: &str,
        function: impl Fn(&mut Context, &[Value]) -> Result<Option<Value>> + 'static,
    ) -> Self {
        Rc::make_mut(&mut self.functions).insert(name.into(), Rc::new(function));
        self
    }

    /// Names a picture for the tag `portrait`, with each pixel `scale` units wide. Any other name in
    /// that tag is the path of an image.
    pub fn portrait(mut self, name: &str, picture: impl Into<Sprite>, scale: f32) -> Self {
        Rc::make_mut(&mut self.portraits).insert(name.into(), (picture.into(), scale));
        self
    }

    /// One of its global variables, as of the line that it is at.
    pub fn variable(&self, cx: &Context, name: &str) -> Result<Value> {
        let usual = self.usual_value(cx, name)?;
        Ok(self.sections().variable(cx.history(), name)?.unwrap_or(usual))
    }

    /// Sets one of its global variables, before or while it plays. It is an error if that is a list.
    pub fn set_variable(
        &self,
        cx: &mut Context,
        name: &str,
        value: impl Into<Value>,
    ) -> Result<()> {
        let value = value.into();
        let usual = self.usual_value(cx, name)?;
        if matches!(usual, Value::List(_)) || matches!(value, Value::List(_)) {
            let refusal = invalid!("`{name}` was not set, since only the story can set a list");
            return Err(Error::file(&*self.path, refusal));
        }
        self.sections().set_variable(cx.history_mut(), name, &value)
    }

    /// The value that one of the game's [tags](StoryEvent::Tag) last had. It is saved and rolled back
    /// with the story, so [`Screen::restored`](crate::game::Screen::restored) can set the scene by it.
    pub fn last_tag<'a>(&self, cx: &'a Context, name: &str) -> Option<&'a str> {
        self.sections().last_tag(cx.history(), name)
    }

    fn usual_value(&self, cx: &Context, name: &str) -> Result<Value> {
        let source = self.source(cx)?;
        let unknown =
            || invalid!("there is no variable `{name}`").suggesting(name, source.variables.keys());
        source.variables.get(name).cloned().ok_or_else(|| Error::file(&*self.path, unknown()))
    }

    fn source(&self, cx: &Context) -> Result<Handle<Source>> {
        let source = cx.assets().cached(&self.path, Source::read)?;
        // A restore drops the script that holds it, and it must not be read anew for each step back.
        cx.assets().keep(&self.path, &source);
        Ok(source)
    }

    fn sections(&self) -> Sections {
        Sections::of(&self.path)
    }
}
