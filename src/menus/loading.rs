//! What shows while files load in the background.

use super::text;
use crate::Result;
use crate::game::{Context, Loading, Script, Task};
use crate::paint::Painter;
use crate::scene::EntityId;
use crate::text::{Phrase, TextAlign};
use crate::ui::{
    Bar, Button, Component, Element, IntoElement, Label, Look, Opening, Tone, Widget, Window,
};

/// Holds the bar and the rest, and keeps them up to date.
struct Watcher {
    loading: Loading,
    /// The progress and the failure that are shown.
    shown: Option<(f32, Option<String>)>,
}

impl Widget for Watcher {
    fn draw(&self, _: &mut Painter, _: &Look) {}

    fn manage_children(cx: &mut Context, id: EntityId) -> Result<()> {
        let watcher = cx.widget::<Self>(id)?;
        let (progress, failure) = (watcher.loading.progress(), watcher.loading.failure());
        if watcher.shown == Some((progress, failure.clone())) {
            return Ok(());
        }
        cx.widget_mut::<Self>(id)?.shown = Some((progress, failure.clone()));
        cx.widget_mut::<Bar>(cx.find_in(id, "bar")?)?.value = progress;
        cx.entity_mut(cx.find_in(id, "failure")?)?.visible = failure.is_some();
        let cause = Phrase::plain(failure.unwrap_or_default());
        cx.widget_mut::<Label>(cx.find_in(id, "cause")?)?.set_text(cause);
        Ok(())
    }
}

/// A bar that follows some loading. After a failure it says why, with a button to try again.
pub fn loading_bar(cx: &Context, loading: &Loading) -> Element {
    let (retried, gap) = (loading.clone(), cx.theme().inset());
    let retry = Button::new(text("retry")).on_press(move |_| {
        retried.retry();
        Ok(())
    });
    let cause = Label::new("").tone(Tone::Muted).text_align(TextAlign::Center).named("cause");
    Element::new(Watcher { loading: loading.clone(), shown: None })
        .gap(gap)
        .child(Bar::new(0.0).named("bar"))
        .child(Element::column().gap(gap).child(cause).child(retry).named("failure"))
}

struct CloseWhenDone(Loading);

impl Component for CloseWhenDone {
    fn tick(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        if self.0.is_done() { cx.close(window) } else { Ok(()) }
    }
}

impl Context {
    /// Covers the screen with a [`loading_bar`]. The task finishes once all the files are ready.
    #[track_caller]
    pub fn show_loading(&mut self, loading: &Loading) -> Result<Task> {
        let theme = self.theme();
        let title =
            Label::new(text("loading")).bold().tone(Tone::Accent).text_align(TextAlign::Center);
        let content =
            Element::column().gap(theme.inset()).child(title).child(loading_bar(self, loading));
        let window = Window::new(content).width(theme.text.size * 20.0).backdrop(theme.sunken);
        self.show(window.opening(Opening::Instant).component(CloseWhenDone(loading.clone())))
    }
}

impl Script {
    /// See [`Context::show_loading`].
    pub async fn show_loading(&self, loading: &Loading) -> Result<()> {
        if self.context().is_resuming() {
            return Ok(());
        }
        // Unlike other windows, it is not the player's to end.
        let done = self.context().show_loading(loading)?;
        while done.is_running() {
            self.next_tick().await?;
        }
        Ok(())
    }
}
