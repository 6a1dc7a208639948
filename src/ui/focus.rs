//! Which window and widget have the keyboard.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::WidgetInput;
use super::manager::{OpenWindow, WindowManager};
use crate::anim::Direction;
use crate::error::{Result, invalid};
use crate::game::Context;
use crate::geom::Rect;
use crate::ordered;
use crate::scene::EntityId;

#[derive(Default)]
struct Focus {
    /// The windows that the player has turned to. The last that is still open has the keyboard, unless
    /// a modal one overrides it.
    chosen_windows: RefCell<Vec<EntityId>>,
    /// The widget that is drawn as focused.
    shown: Cell<Option<EntityId>>,
}

/// The keyboard's focus.
impl Context {
    /// The widget that has the keyboard.
    pub fn focus(&self) -> Option<EntityId> {
        self.active_window()?.focus.get().filter(|&id| self.can_focus(id))
    }

    /// Gives a widget the keyboard, and scrolls it into view. Under a modal window, it must wait.
    pub fn set_focus(&mut self, id: EntityId) -> Result<()> {
        let window = self.window_of(id).filter(|_| self.can_focus(id));
        let window =
            window.ok_or_else(|| invalid!("that is not a widget that can take the focus"))?;
        window.focus.set(Some(id));
        self.focus_window(&window);
        self.reveal(id)?;
        self.note_focus_place(&window);
        Ok(())
    }

    /// Gives the keyboard back to the game, unless a modal window is open.
    pub fn clear_focus(&mut self) {
        self.shared_local::<Focus>().chosen_windows.take();
    }

    /// The window that keys go to.
    pub(super) fn active_window(&self) -> Option<Rc<OpenWindow>> {
        let windows = self.local::<Rc<WindowManager>>()?.windows.snapshot();
        let reachable = || windows.iter().filter(|window| self.is_reachable(window));
        if let Some(modal) = reachable().rfind(|window| window.is_modal()) {
            return Some(modal.clone());
        }
        let chosen = self.local::<Rc<Focus>>()?.chosen_windows.borrow();
        chosen.iter().rev().find_map(|&id| reachable().find(|window| window.id == id)).cloned()
    }

    /// The topmost modal window alone, or else every window, bottom first.
    pub(super) fn reachable_windows(&self) -> Vec<Rc<OpenWindow>> {
        let Some(manager) = self.local::<Rc<WindowManager>>() else { return Vec::new() };
        let mut windows = manager.windows.snapshot().to_vec();
        windows.retain(|window| self.is_reachable(window));
        let modal = windows.iter().rfind(|window| window.is_modal()).cloned();
        modal.map_or(windows, |modal| vec![modal])
    }

    pub(super) fn is_reachable(&self, window: &OpenWindow) -> bool {
        !window.is_closing.get() && self.is_shown(window.id)
    }

    pub(super) fn focus_window(&mut self, window: &OpenWindow) {
        // A modal window has the keyboard anyway, and the one before gets it back afterwards.
        if window.backdrop.is_none() {
            let focus = self.shared_local::<Focus>();
            let mut chosen = focus.chosen_windows.borrow_mut();
            chosen.retain(|&id| id != window.id && self.is_open(id));
            chosen.push(window.id);
        }
        self.settle_focus();
    }

    pub(super) fn focus_by_pointer(&mut self, window: &OpenWindow, widget: EntityId) {
        let target = self.lineage(Some(widget)).into_iter().find(|&id| self.can_focus(id));
        let takes_text = target.is_some_and(|id| self.caret_of(id).is_some());
        // Clicking a button of a status bar must not take the arrows from the game.
        if window.takes_focus || takes_text {
            window.focus.set(target.or(window.focus.get()));
            // One that barely shows counts as having moved, and is scrolled to after the press.
            if target.and_then(|id| self.sight_of(id)).is_none_or(|sight| !sight.is_hidden()) {
                self.note_focus_place(window);
            }
            self.focus_window(window);
        } else {
            self.clear_focus();
        }
    }

    /// Moves the focus off a widget that can no longer have it, and shows where it is.
    pub(super) fn settle_focus(&mut self) {
        if let Some(window) = self.active_window().filter(|_| self.focus().is_none()) {
            self.choose_focus(&window);
            if window.focus_place.borrow().is_none() {
                self.note_focus_place(&window);
            }
        }
        let now = self.focus();
        let before = self.shared_local::<Focus>().shown.replace(now);
        if let Some(left) = before.filter(|&id| Some(id) != now && self.caret_of(id).is_some()) {
            // Ending a composition sends no event, so it cannot fail.
            _ = self.give(Some(left), |_| WidgetInput::Compose(String::new()));
        }
        for id in before.into_iter().chain(now) {
            // The one before may be gone.
            _ = self.set_look(id, |look| &mut look.focused, Some(id) == now);
        }
        if self.is_on_top() {
            self.window.caret = self.focused_caret();
        }
    }

    /// Moves to the next or previous widget in the order of the tree. Returns whether there was one.
    pub(super) fn cycle_focus(&mut self, backwards: bool) -> bool {
        let mut all = self.all_focusable();
        if backwards {
            all.reverse();
        }
        let next = all.iter().position(|&id| Some(id) == self.focus()).map_or(0, |index| index + 1);
        all.get(next).or(all.first()).is_some_and(|&id| self.set_focus(id).is_ok())
    }

    /// Moves to the nearest widget of the same window in a direction, if there is one.
    pub(super) fn move_focus(&mut self, direction: Direction) -> Option<()> {
        let (window, way) = (self.active_window()?, direction.vector());
        // In the window's own coordinates, so that a tilted one is walked like an upright one.
        let rect_of = |id| {
            let (scene, node) = (self.stage().scene(id).ok()?, self.node(id).ok()?);
            let to_window = scene.world_transform(window.panel).ok()?.inverse()
                * scene.world_transform(id).ok()?;
            Some(node.widget.focus_rect(&node.look).transformed(to_window))
        };
        let from = rect_of(self.focus()?)?;
        let cost = |to: Rect| {
            let gap = (to.min - from.max).max(from.min - to.max);
            let (ahead, aside) = (gap.dot(way.abs()), gap.dot(way.perp().abs()) + 0.5);
            let is_that_way = (to.center() - from.center()).dot(way) > 0.0 && ahead > -1.0;
            // What is in line comes first, however far, and of that what starts at the same edge.
            let detour = if aside > 0.0 {
                1e5 + aside
            } else {
                (to.min - from.min).dot(way.perp()).abs() / 100.0
            };
            is_that_way.then_some(ahead + detour)
        };
        let costs =
            self.focusable_in(&window).into_iter().filter_map(|id| Some((id, cost(rect_of(id)?)?)));
        let (nearest, _) = costs.min_by(|a, b| a.1.total_cmp(&b.1))?;
        self.set_focus(nearest).ok()
    }

    /// The focused text field's caret, in screen units.
    pub(super) fn focused_caret(&self) -> Option<Rect> {
        self.caret_of(self.focus()?)
    }

    fn caret_of(&self, id: EntityId) -> Option<Rect> {
        let (scene, node) = (self.stage().scene(id).ok()?, self.node(id).ok()?);
        let caret = node.widget.caret(&node.look)?.transformed(scene.world_transform(id).ok()?);
        let (_, view) = self.stage().views().find(|(_, view)| view.scene == scene.id())?;
        Some(caret.transformed(view.camera.layer_to_screen(scene.world_layer(id).ok()?)))
    }

    /// Windows are taken in the order in which they opened, which raising one does not change.
    fn all_focusable(&self) -> Vec<EntityId> {
        let mut windows = self.reachable_windows();
        ordered::sort_by_key(&mut windows, |window| window.serial);
        windows.iter().flat_map(|window| self.focusable_in(window)).collect()
    }

    pub(super) fn focusable_in(&self, window: &OpenWindow) -> Vec<EntityId> {
        let mut nodes = Vec::new();
        self.nodes_under(window.panel, &mut nodes);
        nodes.retain(|&id| self.can_focus(id));
        nodes
    }

    pub(super) fn can_focus(&self, id: EntityId) -> bool {
        let Some(node) = self.as_node(id) else { return false };
        let stands_in = |inner| {
            self.can_focus(inner) && self.sight_of(inner).is_some_and(|sight| !sight.is_hidden())
        };
        let gives_way = || {
            node.widget.scroll_offset().is_some()
                && self.child_nodes(id).any(|child| self.find_node(child, &stands_in).is_some())
        };
        node.look.enabled && node.widget.is_focusable() && self.is_shown(id) && !gives_way()
    }

    fn is_shown(&self, id: EntityId) -> bool {
        self.stage().scene(id).is_ok_and(|scene| scene.is_visible(id))
    }
}
