//! Lines, questions and prompts that a script awaits, built from ordinary windows.

mod backlog;
mod line;
mod speech;
mod turn;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub use self::backlog::BacklogEntry;
pub use self::line::Line;
use super::{
    Button, Edges, Element, IntoElement, Menu, MenuEntry, Place, TextField, UiEvent, Window,
};
use crate::error::{Error, Result, invalid};
use crate::game::{Context, Script, Task};
use crate::scene::EntityId;
use crate::text::Phrase;
use crate::time::Duration;

/// How dialog behaves, on every screen. Changes reach the line being typed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DialogSettings {
    /// Graphemes a second.
    pub speed: f32,
    /// How many lines a page has.
    pub lines: u32,
    /// How long to wait at the end of a page before going on without a press.
    pub auto_advance: Option<Duration>,
    /// Whether lines fly past, as while `skip_text` is held. A question switches this off.
    pub skipping: bool,
    /// Whether both ways of skipping stop at a line that the player has not read, in this game or any
    /// before it.
    pub skips_only_read: bool,
    /// Where the box goes.
    pub place: Place,
    /// How far the box keeps from the edges of the screen.
    pub margin: Edges,
}

impl Default for DialogSettings {
    fn default() -> Self {
        Self {
            speed: 40.0,
            lines: 3,
            auto_advance: None,
            skipping: false,
            skips_only_read: false,
            place: Place::BOTTOM,
            margin: 16.0.into(),
        }
    }
}

#[derive(Default)]
struct Dialogs {
    /// Those that are speaking or waiting to, in order.
    turns: RefCell<BTreeMap<u64, Task>>,
    /// The last box, which the next line takes over from without closing and opening.
    last_box: Cell<Option<EntityId>>,
}

impl Dialogs {
    /// The last line before this one that has not ended.
    fn turn_before(&self, number: u64) -> Option<Task> {
        let mut turns = self.turns.borrow_mut();
        loop {
            let (&earlier, task) = turns.range(..number).next_back()?;
            if task.is_running() {
                return Some(task.clone());
            }
            turns.remove(&earlier);
        }
    }
}

/// Dialog. Each line waits for those started before it.
impl Context {
    /// Types a line out in a modal box. The task finishes when the player has pressed past its end.
    #[track_caller]
    pub fn say(&mut self, line: impl Into<Line>) -> Task {
        self.in_turn(line.into(), None, async |cx, line| {
            speech::deliver(cx, line, false).await.map(|_| ((), None))
        })
    }

    /// Types a line out, then offers choices. The task gives the index of the one chosen.
    #[track_caller]
    pub fn ask(
        &mut self,
        line: impl Into<Line>,
        choices: impl IntoIterator<Item: Into<MenuEntry>>,
    ) -> Task<usize> {
        let choices: Vec<MenuEntry> = choices.into_iter().map(Into::into).collect();
        let offered = choices.iter().map(|choice| choice.phrase().clone()).collect();
        self.in_turn(line.into(), Some(offered), async move |cx, line| {
            if !choices.iter().any(MenuEntry::is_enabled) {
                return Err(invalid!("a question needs at least one choice that is enabled"));
            }
            let menu = Menu::new(choices.clone()).max_rows(6).min_width(140.0);
            let UiEvent::Chosen(index) = answer(cx, line, menu).await? else {
                return Err(Error::Cancelled);
            };
            Ok((index, Some(choices[index].phrase().clone())))
        })
    }

    /// Types a line out, then lets the player fill a text field in. The task gives the text.
    #[track_caller]
    pub fn prompt(&mut self, line: impl Into<Line>, field: TextField) -> Task<String> {
        self.in_turn(line.into(), Some(Vec::new()), async move |cx, line| {
            let row = with_submit_button(field);
            let UiEvent::Submitted(text) = answer(cx, line, row).await? else {
                return Err(Error::Cancelled);
            };
            let shown = (!text.is_empty()).then(|| Phrase::plain(&text));
            Ok((text, shown))
        })
    }

    /// How dialog behaves.
    pub fn dialog_settings(&self) -> DialogSettings {
        self.state::<DialogSettings>().cloned().unwrap_or_default()
    }

    /// Changes how dialog behaves.
    pub fn configure_dialog(&mut self, change: impl FnOnce(&mut DialogSettings)) {
        let mut settings = self.dialog_settings();
        change(&mut settings);
        self.set_state(settings);
    }

    /// Whether a line or a question is being shown, or waits to be.
    pub fn is_talking(&self) -> bool {
        let dialogs = self.local::<Rc<Dialogs>>();
        dialogs.is_some_and(|dialogs| dialogs.turns.borrow().values().any(Task::is_running))
    }
}

/// A player with no keyboard at hand needs something to tap.
fn with_submit_button(field: TextField) -> Element {
    let row = Element::row().gap(8.0).child(field.named("field")).child(Button::new("OK"));
    row.on_event(|cx, event| {
        if let (UiEvent::Pressed, Some(window)) =
            (&**event, event.target().and_then(|id| cx.window_of(id)))
        {
            let field = cx.find_in(window.id, "field")?;
            let text = cx.widget::<TextField>(field)?.text().to_owned();
            cx.send_to(field, UiEvent::Submitted(text))?;
        }
        Ok(())
    })
}

/// Shows a line, and beside it a window of `controls`, until one of them gives an answer.
async fn answer(cx: &Script, line: Line, controls: Element) -> Result<UiEvent> {
    let speech = if line.is_blank() { None } else { speech::deliver(cx, line, true).await? };
    let answered = cx.with(move |cx| {
        cx.configure_dialog(|settings| settings.skipping = false);
        let promise = cx.promise();
        let answered = promise.task();
        let controls = controls.on_event(move |_, event| {
            if matches!(**event, UiEvent::Chosen(_) | UiEvent::Submitted(_)) {
                promise.finish((**event).clone());
            }
            Ok(())
        });
        cx.open(
            Window::new(controls).modal().close_with(&answered).component(speech::Beside(speech)),
        )?;
        Result::<_>::Ok(answered)
    })?;
    answered.await
}

/// Dialog.
impl Script {
    /// See [`Context::say`].
    #[track_caller]
    pub fn say(&self, line: impl Into<Line>) -> Task {
        let line = line.into();
        self.context().say(line)
    }

    /// See [`Context::ask`].
    #[track_caller]
    pub fn ask(
        &self,
        line: impl Into<Line>,
        choices: impl IntoIterator<Item: Into<MenuEntry>>,
    ) -> Task<usize> {
        let (line, choices): (_, Vec<MenuEntry>) =
            (line.into(), choices.into_iter().map(Into::into).collect());
        self.context().ask(line, choices)
    }

    /// See [`Context::prompt`].
    #[track_caller]
    pub fn prompt(&self, line: impl Into<Line>, field: TextField) -> Task<String> {
        let line = line.into();
        self.context().prompt(line, field)
    }
}
