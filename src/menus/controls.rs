//! The window that rebinds actions.

use std::mem::discriminant;
use std::rc::Rc;

use super::{frame, show_and_store, text};
use crate::Result;
use crate::game::{Context, Message, PointerEvent, Script, Task};
use crate::input::{Binding, Bindings, Key, PointerId, PointerPhase};
use crate::scene::EntityId;
use crate::text::{Phrase, TextAlign};
use crate::time::Duration;
use crate::ui::{Align, Button, Component, Element, IntoElement, Label, Tone, UiEvent, Window};

/// Every key may be wanted for an action, so the way out of the prompt is to wait.
const PATIENCE: Duration = Duration::from_secs(5);

type Handler = Box<dyn Fn(&mut Context, Table) -> Result<()>>;

/// A column of the table.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Column {
    Keys,
    Pad,
}

impl Column {
    const BOTH: [Self; 2] = [Self::Keys, Self::Pad];

    fn of(binding: Binding) -> Self {
        if matches!(binding, Binding::Pad(_)) { Self::Pad } else { Self::Keys }
    }

    fn bound(self, bindings: &Bindings, action: &str) -> Vec<Binding> {
        bindings.get(action).iter().copied().filter(|&it| Self::of(it) == self).collect()
    }

    fn set(self, bindings: &mut Bindings, action: &str, new: impl IntoIterator<Item = Binding>) {
        let others = bindings.get(action).iter().copied().filter(|&it| Self::of(it) != self);
        let all: Vec<_> = new.into_iter().chain(others).collect();
        bindings.unbind(action);
        for binding in all {
            bindings.bind(action, binding);
        }
    }

    fn cell_name(self, action: &str) -> String {
        format!("{action} {self:?}")
    }

    fn caption(self, cx: &Context, action: &str) -> Phrase {
        let names: Vec<_> =
            self.bound(cx.bindings(), action).into_iter().map(|it| cx.binding_name(it)).collect();
        Phrase::plain(if names.is_empty() { "–".into() } else { names.join(", ") })
    }
}

fn action_name(cx: &Context, action: &str) -> String {
    cx.rich_text(&text(&format!("action.{action}"))).as_str().into()
}

/// One table of actions, as its buttons know it.
#[derive(Clone)]
struct Table {
    actions: Rc<[String]>,
    /// The window that it is in.
    window: EntityId,
}

impl Table {
    fn refresh(&self, cx: &mut Context) -> Result<()> {
        for action in self.actions.iter() {
            for column in Column::BOTH {
                let caption = column.caption(cx, action);
                cx.widget_mut::<Label>(cx.find_in(self.window, &column.cell_name(action))?)?
                    .set_text(caption);
            }
        }
        Ok(())
    }

    /// An action of the table that had the binding loses it. If that was its last, the two swap.
    fn bind(&self, cx: &mut Context, action: &str, binding: Binding) -> Result<()> {
        let column = Column::of(binding);
        // A key takes the place of keys, and leaves a click as it is; and the other way round.
        let is_alike = |other: &Binding| discriminant(other) == discriminant(&binding);
        let (replaced, kept): (Vec<_>, Vec<_>) =
            column.bound(cx.bindings(), action).into_iter().partition(is_alike);
        let mut given_up = replaced.into_iter().filter(|&it| it != binding);
        for other in self.actions.iter().filter(|&other| other != action) {
            if !cx.bindings().triggers(binding, other) {
                continue;
            }
            let mut left = column.bound(cx.bindings(), other);
            left.retain(|&it| it != binding);
            if left.is_empty() {
                left.extend(given_up.next());
            }
            column.set(cx.bindings_mut(), other, left);
            let notice = text("taken").with("binding", cx.binding_name(binding));
            cx.toast(notice.with("action", action_name(cx, other)))?;
        }
        column.set(cx.bindings_mut(), action, [binding].into_iter().chain(kept));
        self.refresh(cx)
    }

    fn reset(&self, cx: &mut Context) -> Result<()> {
        let usual = cx.usual_bindings().clone();
        for action in self.actions.iter() {
            cx.bindings_mut().unbind(action);
            usual
                .get(action)
                .iter()
                .for_each(|&binding| _ = cx.bindings_mut().bind(action, binding));
        }
        self.refresh(cx)
    }
}

/// Waits in its window for a press of the right sort.
struct Prompt {
    table: Table,
    action: String,
    column: Column,
    press: Task<Binding>,
    left: Duration,
}

impl Prompt {
    fn open(cx: &mut Context, table: Table, action: &str, column: Column) -> Result<()> {
        let request = text(if column == Column::Keys { "press_key" } else { "press_button" });
        let request = Label::new(request.with("action", action_name(cx, action))).bold();
        let countdown = Label::new(Self::countdown(PATIENCE)).tone(Tone::Muted);
        let content = Element::column()
            .child(request.text_align(TextAlign::Center))
            .child(countdown.text_align(TextAlign::Center).named("countdown"));
        let press = cx.detached(Context::next_binding);
        let prompt = Self { table, action: action.into(), column, press, left: PATIENCE };
        let shade = cx.theme().sunken.with_alpha(0.55);
        cx.open(Window::new(content).backdrop(shade).component(prompt)).map(drop)
    }

    fn countdown(left: Duration) -> Phrase {
        text("or_wait").with("seconds", left.as_secs_f32().ceil())
    }
}

impl Component for Prompt {
    fn tick(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        match self.press.result().copied() {
            Some(binding) if Column::of(binding) == self.column => {
                cx.close(window)?;
                return self.table.bind(cx, &self.action, binding);
            }
            Some(Binding::Key(Key::Escape)) => return cx.close(window),
            Some(_) => self.press = cx.next_binding(),
            None => {}
        }
        let before = Self::countdown(self.left);
        self.left = self.left.saturating_sub(cx.tick_length);
        if self.left.is_zero() {
            return cx.close(window);
        }
        let countdown = Self::countdown(self.left);
        if countdown != before {
            cx.widget_mut::<Label>(cx.find_in(window, "countdown")?)?.set_text(countdown);
        }
        Ok(())
    }

    fn pointer(
        &mut self,
        cx: &mut Context,
        window: EntityId,
        event: &mut Message<PointerEvent>,
    ) -> Result<()> {
        let is_touch = event.phase == PointerPhase::Tap && event.pointer != PointerId::Mouse;
        if is_touch { cx.close(window) } else { Ok(()) }
    }
}

impl Drop for Prompt {
    fn drop(&mut self) {
        self.press.cancel();
    }
}

/// A table of actions with their keys and their pad's buttons, each a button that rebinds it, and a
/// button that resets them all to the game's own.
///
/// No two of these actions can share a binding. Others, such as `confirm`, are left alone.
pub fn bindings(cx: &Context, actions: &[&str]) -> Element {
    let all: Rc<[String]> = actions.iter().map(|&action| action.into()).collect();
    let on_press = |button: Element, run: Handler| {
        let actions = all.clone();
        button.on_event(move |cx, event| {
            let window = event.target().and_then(|button| cx.window_around(button));
            let (UiEvent::Pressed, Some(window)) = (&**event, window) else { return Ok(()) };
            cx.usual_bindings();
            run(cx, Table { actions: actions.clone(), window })
        })
    };
    let heading = |name| Label::new(text(name)).tone(Tone::Muted).text_align(TextAlign::Center);
    let mut table = Element::grid(8).gap(cx.theme().inset() / 2.0).align(Align::Center);
    table = table.children([
        Element::column().span(2),
        heading("keyboard").span(3),
        heading("gamepad").span(3),
    ]);
    for &action in actions {
        table = table.child(Label::new(text(&format!("action.{action}"))).span(2));
        for column in Column::BOTH {
            let caption = Label::new(column.caption(cx, action))
                .text_align(TextAlign::Center)
                .lines(1)
                .shrink_to_fit();
            let button =
                Button::new("").around(caption.grow().named(column.cell_name(action))).span(3);
            let action = action.to_owned();
            table = table.child(on_press(
                button,
                Box::new(move |cx, table| Prompt::open(cx, table, &action, column)),
            ));
        }
    }
    let reset = Button::new(text("reset")).span(8).named("reset");
    table.child(on_press(reset, Box::new(|cx, table| table.reset(cx))))
}

impl Context {
    /// Opens a window that [rebinds](bindings) some actions. They are stored when it closes, which
    /// finishes the task.
    #[track_caller]
    pub fn show_controls(&mut self, actions: &[&str]) -> Result<Task> {
        actions.iter().try_for_each(|action| self.require_action(action))?;
        let window = frame(self, text("controls"), bindings(self, actions));
        show_and_store(self, window.width(self.theme().text.size * 30.0))
    }
}

impl Script {
    /// See [`Context::show_controls`].
    pub async fn show_controls(&self, actions: &[&str]) -> Result<()> {
        let closed = self.context().show_controls(actions)?;
        closed.await
    }
}
