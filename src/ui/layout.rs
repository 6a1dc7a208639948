//! Lays a window out, when something in it has changed.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use taffy::prelude::length;
use taffy::{NodeId, Style};

use super::layout_tree::{LayoutTree, Placed};
use super::manager::{OpenWindow, WindowBounds};
use super::node::Node;
use super::panel::Container;
use crate::Result;
use crate::game::Context;
use crate::geom::{Rect, Vec2};
use crate::scene::EntityId;

/// A widget that adds children after layout needs another pass, and those children may too.
const MAX_PASSES: usize = 10;
/// Each try at fitting a window to the screen halves what is left over, if two menus stand side by side.
const MAX_TRIES: usize = 16;

impl Context {
    /// Brings a window's layout up to date, within `room`. `nodes` is working memory.
    pub(super) fn lay_out(
        &mut self,
        window: &OpenWindow,
        room: Vec2,
        nodes: &mut Vec<EntityId>,
    ) -> Result<()> {
        let revisions = (self.text_revision, self.window_manager().theme_revision.get());
        let is_restyled = window.styled_for.replace(revisions) != revisions;
        for pass in 0..MAX_PASSES {
            self.nodes_under(window.panel, nodes);
            let has_changed = self.update_layout(window, room, nodes, is_restyled && pass == 0)?;
            if !has_changed && pass > 0 {
                break;
            }
            for &id in nodes.iter() {
                self.manage_children(id)?;
            }
        }
        Ok(())
    }

    /// Returns whether anything had changed.
    fn update_layout(
        &mut self,
        window: &OpenWindow,
        room: Vec2,
        nodes: &[EntityId],
        is_restyled: bool,
    ) -> Result<bool> {
        // No code that runs under this can change the context, and so come back here.
        let tree = &mut *window.layout.borrow_mut();
        // Adding, removing and hiding widgets go through the scene, so they are found by comparing.
        let mut structure = FxHasher::default();
        room.to_array().map(f32::to_bits).hash(&mut structure);
        let mut has_changed = false;
        for &id in nodes {
            let scene = self.stage().scene(id)?;
            (id, scene.parent(id), scene.entity(id)?.visible).hash(&mut structure);
            if is_restyled || self.node(id)?.has_changed {
                self.prepare(id)?;
                tree.restyle(id, style_of(self.node(id)?))?;
                has_changed = true;
            }
        }
        if std::mem::replace(&mut tree.structure, structure.finish()) != tree.structure {
            tree.begin_pass();
            let panel = self.copy_to(window.panel, true, tree)?;
            tree.end_pass(panel, room)?;
        } else if !has_changed {
            return Ok(false);
        }

        self.fit_to_room(window.panel, room.y, nodes, tree)?;
        for &id in nodes {
            if let Some(placed) = tree.placed(id) {
                self.arrange(id, placed, id == window.panel)?;
            }
        }
        let rect = Rect::from_size(self.node(window.panel)?.look.size);
        self.kind_mut::<WindowBounds>(window.id)?.0 = rect;
        self.window_manager().layouts.update(|count| count + 1);
        Ok(true)
    }

    /// Computes the layout. While the window is too tall, widgets that can scroll are given less height.
    fn fit_to_room(
        &self,
        panel: EntityId,
        room: f32,
        nodes: &[EntityId],
        tree: &mut LayoutTree,
    ) -> Result<()> {
        let mut limit = f32::INFINITY;
        let mut limited = Vec::new();
        for _ in 0..MAX_TRIES {
            tree.compute(&limited, |id, width| {
                let Some(Node { widget, look, .. }) = self.as_node(id) else { return Vec2::ZERO };
                let within = || widget.measure_within(&look.theme, width, limit);
                let size = if limited.contains(&id) { within() } else { None };
                size.unwrap_or_else(|| widget.measure(&look.theme, width))
            })?;
            let excess = tree.excess(panel, room);
            if excess < 0.5 || limit <= 0.0 {
                break;
            }
            limited = nodes.iter().copied().filter(|&id| self.can_give_way(id)).collect();
            if limited.is_empty() {
                break;
            }
            let heights = || limited.iter().filter_map(|&id| Some(tree.placed(id)?.size.y));
            let tallest = heights().fold(0.0, f32::max).min(limit);
            let sharers = heights().filter(|&height| height > tallest - excess).count();
            limit = tallest - excess / sharers.max(1) as f32;
        }
        Ok(())
    }

    fn can_give_way(&self, id: EntityId) -> bool {
        let floats = |(_, node): (_, &Node)| node.style.position == taffy::Position::Absolute;
        let can_scroll =
            |node: &Node| node.widget.measure_within(&node.look.theme, None, 0.0).is_some();
        self.as_node(id).is_some_and(can_scroll) && !self.widget_lineage(id).any(floats)
    }

    fn prepare(&mut self, id: EntityId) -> Result<()> {
        let theme = self.theme();
        // The widget lives inside the context that it is about to read.
        let mut widget = std::mem::replace(&mut self.node_mut(id)?.widget, Box::new(Container));
        widget.prepare(self, &theme);
        let is_mirrored = self.is_mirrored_around(self.stage().scene(id)?.parent(id));
        let node = self.node_mut(id)?;
        node.look.mirrored = is_mirrored && node.may_mirror;
        node.widget = widget;
        node.look.theme = theme;
        node.has_changed = false;
        node.is_arranged = false;
        Ok(())
    }

    /// Makes the tree hold a widget and its descendants as they are now.
    fn copy_to(&self, id: EntityId, takes_room: bool, tree: &mut LayoutTree) -> Result<NodeId> {
        let node = self.node(id)?;
        let mut children = Vec::new();
        for child in self.child_nodes(id) {
            let takes_room = node.stacks || self.entity(child)?.visible;
            children.push(self.copy_to(child, takes_room, tree)?);
        }
        tree.keep(id, takes_room, &children, || style_of(node))
    }

    /// Leaves alone a widget that is as it was, so that it is not painted again.
    fn arrange(&mut self, id: EntityId, mut placed: Placed, is_panel: bool) -> Result<()> {
        let node = self.node(id)?;
        let parent = self.widget_lineage(id).nth(1);
        if let Some((_, parent)) = parent.filter(|(_, parent)| parent.look.mirrored) {
            placed.location.x = parent.look.size.x - placed.location.x - placed.size.x;
        }
        let position = placed.location - parent.map_or(Vec2::ZERO, |(_, parent)| parent.scrolled);
        let has_moved = node.location != placed.location || self.entity(id)?.position != position;
        if !node.is_arranged || node.look.size != placed.size {
            let node = self.node_mut(id)?;
            node.look.size = placed.size;
            node.widget.arrange(&node.look);
            node.is_arranged = true;
        }
        // The panel is placed by its window.
        if has_moved && !is_panel {
            self.node_mut(id)?.location = placed.location;
            self.entity_mut(id)?.teleport(position);
        }
        Ok(())
    }
}

fn style_of(node: &Node) -> Style {
    let own = node.padding;
    // Layout is worked out from left to right and then mirrored, which a skin is not.
    let insets = node.widget.insets(&node.look.theme).mirrored_if(node.look.mirrored);
    let padding = taffy::Rect {
        left: length(own.left + insets.left),
        right: length(own.right + insets.right),
        top: length(own.top + insets.top),
        bottom: length(own.bottom + insets.bottom),
    };
    let mut style = Style { padding, ..(*node.style).clone() };
    // A button around other widgets is as large as they are, and is never measured.
    let least = node.look.theme.touch_size;
    if least > 0.0 && (&*node.widget as &dyn std::any::Any).is::<super::Button>() {
        style.min_size =
            style.min_size.map(|side| if side.is_auto() { length(least) } else { side });
    }
    style
}
