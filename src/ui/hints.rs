//! Tooltips and toasts: small windows that take no input.

use std::cell::{Cell, RefCell};

use super::{CloseAfter, Edges, Label, Opening, Place, Window};
use crate::Result;
use crate::game::Context;
use crate::scene::EntityId;
use crate::text::Phrase;
use crate::time::Duration;

const TOOLTIP_DELAY: Duration = Duration::from_millis(500);
const TOAST_TIME: Duration = Duration::from_millis(2500);
const MAX_TOASTS: usize = 4;

#[derive(Default)]
struct Hints {
    /// The widget that the mouse or the focus rests on, and for how long.
    resting: Cell<(Option<EntityId>, Duration)>,
    /// What that widget has to say.
    said: RefCell<Option<Phrase>>,
    tooltip: Cell<Option<EntityId>>,
    toasts: RefCell<Vec<EntityId>>,
}

impl Context {
    /// Shows a short notice at the top of the screen for a few seconds. The last four stack.
    pub fn toast(&mut self, notice: impl Into<Phrase>) -> Result<EntityId> {
        let window = Window::new(Label::new(notice)).place(Place::TOP).opening(Opening::Fade);
        let id = self.open_hint(window.component(CloseAfter::new(TOAST_TIME)))?;
        if self.is_resuming() {
            self.remove(id);
            return Ok(id);
        }
        let hints = self.shared_local::<Hints>();
        let mut toasts = hints.toasts.take();
        toasts.push(id);
        for old in toasts.drain(..toasts.len().saturating_sub(MAX_TOASTS)) {
            self.remove(old);
        }
        hints.toasts.replace(toasts);
        Ok(id)
    }

    fn open_hint(&mut self, window: Window) -> Result<EntityId> {
        let theme = self.theme();
        let padding = theme.skin.padding;
        let skin = theme.skin.clone().padding((padding.left, padding.top * 0.7));
        let id = self.open(window.skin(skin).max_width(theme.text.size * 24.0).on_top())?;
        self.entity_mut(id)?.pickable = false;
        Ok(id)
    }

    pub(super) fn stack_toasts(&mut self) {
        let mut top = 16.0;
        self.shared_local::<Hints>().toasts.borrow_mut().retain(|&id| {
            let Ok(window) = self.window(id) else { return false };
            window.margin.set(Edges { top, ..window.margin.get() });
            top += self.entity(id).map_or(0.0, |toast| toast.bounds().size().y + 6.0);
            true
        });
    }

    pub(super) fn update_tooltip(&mut self) -> Result<()> {
        let hints = self.shared_local::<Hints>();
        let Hints { resting, said, tooltip, .. } = &*hints;
        let hint_of = |id| {
            let node = self.as_node(id)?;
            Some((id, node.widget.hint().or(node.tooltip.as_ref())?))
        };
        let hint = self.hovered().chain(self.focus()).find_map(hint_of);
        let hint = hint.filter(|_| !self.input.is_dragging());
        let (widget, (before, time)) = (hint.map(|(id, _)| id), resting.get());
        let phrase = hint.map(|(_, phrase)| phrase);
        if widget != before || said.borrow().as_ref() != phrase {
            said.replace(phrase.cloned());
            resting.set((widget, Duration::ZERO));
            return tooltip.take().map_or(Ok(()), |id| self.close(id));
        }
        resting.set((widget, time + self.tick_length));
        if let Some((id, hint)) = hint.filter(|_| time >= TOOLTIP_DELAY && tooltip.get().is_none())
        {
            let label = Label::new(hint.clone()).text_size(self.theme().text.size * 0.85);
            let window =
                Window::new(label).place(Place::Beside(id)).margin(4.0).opening(Opening::Fade);
            tooltip.set(Some(self.open_hint(window)?));
        }
        Ok(())
    }
}
