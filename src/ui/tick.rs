//! What the UI does in each tick, before the screen's own code and after it.

use std::cell::RefCell;
use std::rc::Rc;

use super::Opening;
use super::UiEvent;
use super::manager::{OpenWindow, WindowManager};
use crate::Result;
use crate::anim::{Curve, Ease};
use crate::game::{Context, Service};
use crate::geom::{Vec2, vec2};
use crate::scene::{Anchor, EntityId};

/// How long a window takes to open or close, in seconds.
const OPENING_TIME: f32 = 0.15;

impl Context {
    /// The first call on a screen starts its UI.
    pub(super) fn window_manager(&mut self) -> Rc<WindowManager> {
        if let Some(manager) = self.local::<Rc<WindowManager>>() {
            return manager.clone();
        }
        let theme = RefCell::new(self.theme());
        let manager = Rc::new(WindowManager { theme, ..WindowManager::default() });
        let service = Service { early: Self::begin_ui_tick, late: Self::end_ui_tick };
        self.install(manager.clone(), service);
        manager
    }

    fn begin_ui_tick(&mut self) -> Result<()> {
        if self.last_pressed().is_some_and(|hit| hit.and_then(|id| self.window_of(id)).is_none()) {
            self.clear_focus();
        }
        self.keep_mouse_from_game();
        self.route_keys()?;
        for window in self.window_manager().windows.snapshot().iter() {
            self.advance_opening(window)?;
            window.each_component(self, |component, cx| {
                let is_live = cx.is_open(window.id) && !cx.is_frozen();
                if is_live { component.tick(cx, window.id) } else { Ok(()) }
            })?;
        }
        self.set_window_focused(self.active_window().is_some());
        self.advance_presses();
        self.advance_swipes()?;
        self.update_tooltip()
    }

    fn advance_opening(&mut self, window: &OpenWindow) -> Result<()> {
        // Real time, so that a menu can open over a paused game.
        let step = self.tick_length.as_secs_f32() / OPENING_TIME;
        let before = window.openness.get();
        let now = if window.is_closing.get() { before - step } else { before + step };
        let now = now.clamp(0.0, 1.0);
        window.openness.set(now);
        if window.is_closing.get() && now == 0.0 {
            self.remove(window.id);
        } else if before < 1.0 && now == 1.0 {
            self.send_to(window.id, UiEvent::Opened)?;
        }
        Ok(())
    }

    fn end_ui_tick(&mut self) -> Result<()> {
        let manager = self.window_manager();
        if manager.theme.borrow().text_scale() != self.comfort().text_size {
            self.set_theme(super::Theme::clone(&manager.theme()));
        }
        self.update_bound_texts();
        for window in manager.windows.snapshot().iter() {
            if window.lifetime.as_ref().is_some_and(|task| !task.is_running()) {
                self.close(window.id)?;
            }
        }
        manager.windows.change(|windows| {
            let is_gone =
                |it: &mut Rc<OpenWindow>| !self.contains(it.id) || !self.contains(it.panel);
            windows.extract_if(.., is_gone).for_each(|window| window.tell_waiters());
        });
        self.stack_toasts();
        let mut nodes = manager.nodes.take();
        for window in manager.windows.snapshot().iter() {
            self.update_window(window, &mut nodes)?;
        }
        manager.nodes.replace(nodes);
        self.keep_focus_in_sight()?;
        self.settle_focus();
        self.update_touch_controls()
    }

    /// Lays a window out and puts it in its place. `nodes` is working memory.
    pub(super) fn update_window(
        &mut self,
        window: &OpenWindow,
        nodes: &mut Vec<EntityId>,
    ) -> Result<()> {
        // Its own component, or another window's, may have removed it.
        if !self.contains(window.panel) {
            return Ok(());
        }
        self.lay_out(window, self.room_for(window).size(), nodes)?;
        self.place(window)?;
        window.each_component(self, |component, cx| component.arrange(cx, window.id))?;
        if self.contains(window.panel) { self.show_opening(window) } else { Ok(()) }
    }

    fn show_opening(&mut self, window: &OpenWindow) -> Result<()> {
        let shown = Ease::Out(Curve::Cubic).apply(window.openness.get());
        let center = self.entity(window.id)?.bounds().center();
        let (opacity, scale, position) = match window.opening {
            Opening::Instant => (1.0, Vec2::ONE, center),
            Opening::Fade => (shown, Vec2::ONE, center),
            Opening::Pop => (shown, Vec2::splat(1.0 - 0.1 * (1.0 - shown)), center),
            Opening::Slide => (shown, Vec2::ONE, center + vec2(0.0, 20.0 * (1.0 - shown))),
            Opening::Unfold => (1.0, vec2(1.0, shown.max(0.01)), center),
        };
        // A widget that is borrowed is painted again, so look before borrowing.
        let panel = self.entity(window.panel)?;
        let wanted = (opacity, scale, position, Anchor::CENTER);
        if (panel.opacity, panel.scale, panel.position, panel.anchor) != wanted {
            let panel = self.entity_mut(window.panel)?;
            panel.opacity = opacity;
            panel.scale = scale;
            panel.position = position;
            panel.anchor = Anchor::CENTER;
        }
        if let Some(backdrop) = window.backdrop
            && self.entity(backdrop).is_ok_and(|backdrop| backdrop.opacity != shown)
        {
            self.entity_mut(backdrop)?.opacity = shown;
        }
        Ok(())
    }
}
