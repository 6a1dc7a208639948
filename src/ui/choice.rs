//! A menu that a script awaits, and the rest of what scripts do with windows.

use super::{DialogSettings, Menu, Place, UiEvent, Window};
use crate::Result;
use crate::game::{Context, Message, Script, Task};
use crate::scene::EntityId;
use crate::text::Phrase;

impl Context {
    /// Opens a menu in a modal window, which closes when the task ends. That gives the index of the
    /// entry chosen, or `None` after `cancel`.
    #[track_caller]
    pub fn choose(&mut self, menu: Menu, place: Place) -> Task<Option<usize>> {
        self.spawn(async move |cx| {
            let window = cx.open(Window::new(menu).place(place).modal().close_with(&cx.task()))?;
            let promise = cx.context().promise();
            let chosen = promise.task().owned_by(window);
            let hear = move |_: &mut Self, event: &mut Message<UiEvent>| {
                match **event {
                    UiEvent::Chosen(index) => promise.finish(Some(index)),
                    UiEvent::Cancelled | UiEvent::Closing => promise.finish(None),
                    _ => {}
                }
                Ok(())
            };
            let _listener = cx.context().listen_at(window, hear).cancel_on_drop();
            chosen.await
        })
        .for_player()
    }
}

/// Windows.
impl Script {
    /// See [`Context::choose`].
    #[track_caller]
    pub fn choose(&self, menu: Menu, place: Place) -> Task<Option<usize>> {
        self.context().choose(menu, place)
    }

    /// See [`Context::open`].
    pub fn open(&self, window: Window) -> Result<EntityId> {
        self.context().open(window)
    }

    /// Opens a window, and waits until it closes. If this script is cancelled, so it does.
    pub async fn show(&self, window: Window) -> Result<()> {
        let closed = self.context().show(window.close_with(&self.task()))?;
        closed.await
    }

    /// See [`Context::closed`].
    #[track_caller]
    pub fn closed(&self, window: EntityId) -> Task {
        self.context().closed(window)
    }

    /// See [`Context::set_enabled`].
    pub fn set_enabled(&self, id: EntityId, enabled: bool) -> Result<()> {
        self.context().set_enabled(id, enabled)
    }

    /// See [`Context::bind_text`].
    pub fn bind_text(&self, id: EntityId, phrase: impl Into<Phrase>) -> Result<()> {
        let phrase = phrase.into();
        self.context().bind_text(id, phrase)
    }

    /// See [`Context::configure_dialog`].
    pub fn configure_dialog(&self, change: impl FnOnce(&mut DialogSettings) + 'static) {
        self.context().configure_dialog(change);
    }

    /// See [`Context::close`].
    pub fn close(&self, window: EntityId) -> Result<()> {
        self.context().close(window)
    }

    /// See [`Context::toast`].
    pub fn toast(&self, notice: impl Into<Phrase>) -> Result<EntityId> {
        let notice = notice.into();
        self.context().toast(notice)
    }
}
