//! What follows from a widget's [`scroll_offset`](super::Widget::scroll_offset): where its children
//! lie, and how much of each can be seen.

use crate::Result;
use crate::game::Context;
use crate::geom::{Affine2, Rect, Vec2};
use crate::scene::EntityId;

/// How a widget's [`focus_rect`](super::Widget::focus_rect) appears through the scrollers around it.
pub(super) struct Sight {
    /// In the window's own coordinates.
    pub rect: Rect,
    /// What those scrollers show, in the widget's coordinates.
    pub view: Rect,
    /// How much of it is shown, out of as much as could be.
    share: f32,
}

impl Sight {
    pub fn is_hidden(&self) -> bool {
        self.share < 0.5
    }

    pub fn is_cut(&self) -> bool {
        self.share < 0.99
    }
}

impl Context {
    /// The scrollers among a widget and those around it, from the innermost, with their offsets.
    pub(super) fn scrollers(&self, id: EntityId) -> impl Iterator<Item = (EntityId, Vec2)> {
        self.widget_lineage(id).filter_map(|(id, node)| Some((id, node.widget.scroll_offset()?)))
    }

    pub(super) fn sight_of(&self, id: EntityId) -> Option<Sight> {
        let node = self.as_node(id)?;
        let rect = node.widget.focus_rect(&node.look);
        let mut to_outer = Affine2::IDENTITY;
        let mut view = Rect::EVERYTHING;
        let mut most = rect.size();
        for ((inner, _), (_, outer)) in self.widget_lineage(id).zip(self.widget_lineage(id).skip(1))
        {
            to_outer = self.entity(inner).ok()?.transform() * to_outer;
            if outer.widget.scroll_offset().is_some() {
                let shown = outer.look.rect().transformed(to_outer.inverse());
                view = view.intersection(shown);
                most = most.min(shown.size());
            }
        }
        let has_area = most.min_element() > 0.0;
        let share =
            if has_area { (rect.intersection(view).size() / most).min_element() } else { 1.0 };
        Some(Sight { rect: rect.transformed(to_outer), view, share })
    }

    /// Scrolls everything around a widget so that it is in view.
    pub(super) fn reveal(&mut self, id: EntityId) -> Result<()> {
        let scrollers: Vec<_> = self.scrollers(id).filter(|&(outer, _)| outer != id).collect();
        for (scroller, _) in scrollers {
            // A list that makes its own rows may have just made this one anew.
            let Some(node) = self.as_node(id) else { break };
            let mut rect = node.widget.focus_rect(&node.look);
            for (inner, _) in self.widget_lineage(id).take_while(|&(inner, _)| inner != scroller) {
                rect = rect.transformed(self.entity(inner)?.transform());
            }
            self.node_mut(scroller)?.widget.reveal(rect);
            self.manage_children(scroller)?;
        }
        Ok(())
    }

    /// Lets a widget manage its children, and moves them by as much as it has scrolled.
    pub(super) fn manage_children(&mut self, id: EntityId) -> Result<()> {
        let Some(node) = self.as_node(id) else { return Ok(()) };
        (node.manager)(self, id)?;

        let Some(node) = self.as_node(id) else { return Ok(()) };
        let offset = node.widget.scroll_offset().filter(|it| it.is_finite()).unwrap_or_default();
        if offset != node.scrolled {
            self.node_mut(id)?.scrolled = offset;
            for child in self.child_nodes(id).collect::<Vec<_>>() {
                let position = self.node(child)?.location - offset;
                self.entity_mut(child)?.teleport(position);
            }
        }
        Ok(())
    }
}
