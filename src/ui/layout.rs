//! Lays a window out with taffy, when something in it has changed.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use taffy::prelude::{TaffyMaxContent, length, zero};
use taffy::{AvailableSpace, NodeId, Size, Style, TaffyTree};

use super::desktop::{OpenWindow, WindowBounds};
use super::widgets::Container;
use crate::error::{Error, Result};
use crate::game::Context;
use crate::geom::{Rect, Vec2, vec2};
use crate::scene::EntityId;

/// A widget that adds children after layout needs another pass, and those children may too.
const MAX_PASSES: usize = 6;

impl Context {
    /// Brings a window's layout up to date, within `room`. `nodes` is working memory.
    pub(super) fn lay_out(
        &mut self,
        window: &OpenWindow,
        room: Vec2,
        nodes: &mut Vec<EntityId>,
    ) -> Result<()> {
        let text = (self.text_revision, self.desktop().theme_revision.get());
        let is_restyled = window.styled_for.replace(text) != text;
        for pass in 0..MAX_PASSES {
            self.nodes_under(window.panel, nodes);
            let mut has_changed = false;
            // Adding, removing and hiding widgets go through the scene, so they are found by comparing.
            let mut shape = FxHasher::default();
            room.to_array().map(f32::to_bits).hash(&mut shape);
            for &id in nodes.iter() {
                (id, self.entity(id)?.visible).hash(&mut shape);
                if self.node(id)?.has_changed || (is_restyled && pass == 0) {
                    self.prepare(id)?;
                    has_changed = true;
                }
            }
            if window.shape.replace(shape.finish()) != shape.finish() || has_changed {
                self.compute(window, room)?;
            } else if pass > 0 {
                break;
            }
            for &id in nodes.iter() {
                if let Ok(node) = self.node(id) {
                    (node.manager)(self, id)?;
                }
            }
        }
        Ok(())
    }

    fn prepare(&mut self, id: EntityId) -> Result<()> {
        let theme = self.desktop().theme();
        // The widget lives inside the context that it is about to read.
        let mut widget = std::mem::replace(&mut self.node_mut(id)?.widget, Box::new(Container));
        widget.prepare(self, &theme);
        let node = self.node_mut(id)?;
        (node.widget, node.look.theme, node.has_changed) = (widget, theme, false);
        Ok(())
    }

    fn compute(&mut self, window: &OpenWindow, room: Vec2) -> Result<()> {
        let (mut tree, mut placed) = (TaffyTree::new(), Vec::new());
        // Skins and glyphs snap to device pixels themselves, and text must wrap at its exact width.
        tree.disable_rounding();
        let panel = self.mirror(window.panel, true, &mut tree, &mut placed)?;
        let size = Size { width: length(room.x), height: length(room.y) };
        let screen = Style { size, align_items: taffy::AlignItems::START, ..Style::default() };
        let screen = tree.new_with_children(screen, &[panel]).map_err(Error::other)?;
        tree.compute_layout_with_measure(screen, Size::MAX_CONTENT, |inputs, _, id, style| {
            let node = id.and_then(|id| self.node(*id).ok());
            let measure = |known: Size<Option<f32>>, space: Size<AvailableSpace>| {
                let width = match space.width {
                    AvailableSpace::Definite(width) => Some(width),
                    AvailableSpace::MinContent => Some(0.0),
                    AvailableSpace::MaxContent => None,
                };
                let size =
                    node.map_or(Vec2::ZERO, |node| node.widget.measure(&node.look.theme, width));
                known.unwrap_or(Size { width: size.x, height: size.y })
            };
            taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
        })
        .map_err(Error::other)?;

        for (id, twin) in placed {
            let layout = tree.layout(twin).map_err(Error::other)?;
            let node = self.node_mut(id)?;
            node.look.size = vec2(layout.size.width, layout.size.height);
            node.widget.arrange(&node.look);
            if id != window.panel {
                node.location = vec2(layout.location.x, layout.location.y);
                let position = node.location + node.shift;
                self.entity_mut(id)?.teleport(position);
            }
        }
        let rect = Rect::from_size(self.node(window.panel)?.look.size);
        self.kind_mut::<WindowBounds>(window.id)?.0 = rect;
        self.desktop().layouts.update(|count| count + 1);
        Ok(())
    }

    /// Copies a widget and its descendants into taffy's tree.
    fn mirror(
        &self,
        id: EntityId,
        takes_room: bool,
        tree: &mut TaffyTree<EntityId>,
        placed: &mut Vec<(EntityId, NodeId)>,
    ) -> Result<NodeId> {
        let node = self.node(id)?;
        let (own, insets) = (node.padding, node.widget.insets(&node.look.theme));
        let mut style = (*node.style).clone();
        style.padding = taffy::Rect {
            left: length(own.left + insets.left),
            right: length(own.right + insets.right),
            top: length(own.top + insets.top),
            bottom: length(own.bottom + insets.bottom),
        };
        if !takes_room {
            (style.display, style.size) = (taffy::Display::None, zero());
        }
        let twin = tree.new_leaf_with_context(style, id).map_err(Error::other)?;
        placed.push((id, twin));
        for child in self.child_nodes(id) {
            let child =
                self.mirror(child, node.stacks || self.entity(child)?.visible, tree, placed)?;
            tree.add_child(twin, child).map_err(Error::other)?;
        }
        Ok(twin)
    }
}
