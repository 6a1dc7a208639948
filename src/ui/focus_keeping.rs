//! Keeps the focus on something that is visible and enabled, as near as can be to where it was.
//!
//! A window notes where its focus is at the end of each tick. If the player then scrolls it out of
//! sight, the focus moves; if layout pushes it out, the view follows.

use smallvec::SmallVec;

use super::WidgetInput;
use super::manager::{FocusPlace, OpenWindow};
use super::scrolling::Sight;
use crate::Result;
use crate::game::Context;
use crate::geom::{Rect, Vec2};
use crate::scene::EntityId;

/// Further than any window is tall.
const FAR: f32 = 1e4;

impl Context {
    /// Call this once the windows are laid out.
    pub(super) fn keep_focus_in_sight(&mut self) -> Result<()> {
        let Some(window) = self.active_window() else { return Ok(()) };
        // A widget must not slip away from under the pointer that presses it.
        if self.focus().is_some_and(|id| self.as_node(id).is_some_and(|node| node.look.pressed)) {
            return Ok(());
        }
        let has_scrolled = self.has_scrolled(&window);
        if has_scrolled && let Some((focus, sight)) = self.hidden_focus() {
            self.offer(focus, &|_| WidgetInput::InView(sight.view))?;
        }
        if self.focus().is_none() || (has_scrolled && self.hidden_focus().is_some()) {
            self.choose_focus(&window);
        }

        let place = window.focus_place.borrow().as_ref().map(|place| (place.widget, place.rect));
        if let Some((focus, sight)) = self.hidden_focus()
            && !has_scrolled
            && place != Some((focus, sight.rect))
        {
            self.reveal(focus)?;
            self.update_window(&window, &mut Vec::new())?;
        }
        self.note_focus_place(&window);
        Ok(())
    }

    pub(super) fn note_focus_place(&self, window: &OpenWindow) {
        let Some(widget) = window.focus.get() else { return };
        if let Some(Sight { rect, .. }) = self.sight_of(widget) {
            let scrollers: SmallVec<_> = self.scrollers(widget).collect();
            window.focus_place.replace(Some(FocusPlace { widget, rect, scrollers }));
        }
    }

    /// Has the focus go to the top or the bottom of its list, once that has scrolled there.
    pub(super) fn send_focus_to_end(&self, window: &OpenWindow, way: Vec2) {
        if let Some(place) = &mut *window.focus_place.borrow_mut() {
            place.rect = place.rect.translated(way * FAR);
            window.focus.set(None);
        }
    }

    /// Gives a window's focus to the widget nearest to where it was, or else to the first in sight.
    pub(super) fn choose_focus(&self, window: &OpenWindow) {
        // Most windows that get here have nothing to choose from, in tick after tick.
        let Some(first) = self.find_node(window.panel, &|id| self.can_focus(id)) else {
            return window.focus.set(None);
        };
        let all = self.focusable_in(window).into_iter();
        let mut all = all.filter_map(|id| Some((id, self.sight_of(id)?)));
        let chosen = match &*window.focus_place.borrow() {
            None => all.find(|(_, sight)| !sight.is_hidden()).map(|(id, _)| id),
            Some(place) => self.nearest(all, place, self.has_scrolled(window)),
        };
        window.focus.set(chosen.or(Some(first)));
    }

    fn nearest(
        &self,
        all: impl DoubleEndedIterator<Item = (EntityId, Sight)>,
        place: &FocusPlace,
        has_scrolled: bool,
    ) -> Option<EntityId> {
        let list = place.scrollers.iter().map(|&(id, _)| id).find(|&id| self.contains(id));
        let cost = |id: EntityId, sight: Sight| {
            let would_scroll_back = has_scrolled && sight.is_hidden();
            let leaves_list =
                list.is_some_and(|list| self.widget_lineage(id).all(|(outer, _)| outer != list));
            let is_list = Some(id) == list && id != place.widget;
            let faults =
                [would_scroll_back, leaves_list, is_list, sight.is_hidden(), sight.is_cut()];
            (faults, distance(sight.rect, place.rect))
        };
        // Of two that are as near, the later wins.
        let costs = all.rev().map(|(id, sight)| (id, cost(id, sight)));
        let least = costs.min_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        least.map(|(id, _)| id)
    }

    /// Whether anything around the focus has scrolled since its place was noted.
    fn has_scrolled(&self, window: &OpenWindow) -> bool {
        let has_moved = |&(id, offset): &(EntityId, Vec2)| {
            self.as_node(id)
                .and_then(|node| node.widget.scroll_offset())
                .is_some_and(|it| it != offset)
        };
        window.focus_place.borrow().as_ref().is_some_and(|it| it.scrollers.iter().any(has_moved))
    }

    fn hidden_focus(&self) -> Option<(EntityId, Sight)> {
        let focus = self.focus()?;
        Some((focus, self.sight_of(focus).filter(Sight::is_hidden)?))
    }
}

/// The gap between two rectangles, and a little of that between their middles to settle ties.
fn distance(a: Rect, b: Rect) -> f32 {
    let gap = (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO);
    gap.length() + a.center().distance(b.center()) / 10.0
}
