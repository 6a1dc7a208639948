//! A window's widgets as taffy knows them.
//!
//! The tree lasts as long as the window, since taffy remembers in it what each widget measured.
//! Then a change measures only that widget again, and goes through the lists that it is in.

use rustc_hash::FxHashMap;
use taffy::prelude::{TaffyMaxContent, length};
use taffy::{AvailableSpace, NodeId, Size, Style, TaffyTree};

use crate::error::{Error, Result};
use crate::geom::{Vec2, vec2};
use crate::scene::EntityId;

/// Where layout put a widget within its parent.
pub(super) struct Placed {
    pub location: Vec2,
    pub size: Vec2,
}

#[derive(Clone, Copy)]
struct Twin {
    node: NodeId,
    takes_room: bool,
    /// The last pass over the window's structure that found it.
    seen_in: u64,
}

pub(super) struct LayoutTree {
    tree: TaffyTree<EntityId>,
    twins: FxHashMap<EntityId, Twin>,
    /// Stands for the room that the window has.
    root: Option<NodeId>,
    pass: u64,
    /// The widgets that were last measured with a limit on their height.
    limited: Vec<EntityId>,
    /// A hash of the room and of which widgets there were, when it was last laid out.
    pub structure: u64,
}

impl Default for LayoutTree {
    fn default() -> Self {
        let mut tree = TaffyTree::with_capacity(0);
        // Skins and glyphs snap to device pixels themselves, and text must wrap at its exact width.
        tree.disable_rounding();
        Self {
            tree,
            twins: FxHashMap::default(),
            root: None,
            pass: 0,
            limited: Vec::new(),
            structure: 0,
        }
    }
}

impl LayoutTree {
    /// Begins to go over the window's structure. Each widget must then be [kept](Self::keep).
    pub fn begin_pass(&mut self) {
        self.pass += 1;
    }

    /// Makes sure that a widget is in the tree, with these children. `style` is asked for only if
    /// it is new, or has been hidden or shown.
    pub fn keep(
        &mut self,
        id: EntityId,
        takes_room: bool,
        children: &[NodeId],
        style: impl FnOnce() -> Style,
    ) -> Result<NodeId> {
        let known = self.twins.get(&id).copied();
        let node = match known {
            Some(twin) => twin.node,
            None => self.tree.new_leaf_with_context(Style::DEFAULT, id).map_err(Error::other)?,
        };
        self.twins.insert(id, Twin { node, takes_room, seen_in: self.pass });
        if known.is_none_or(|twin| twin.takes_room != takes_room) {
            self.restyle(id, style())?;
        }
        self.set_children(node, children)?;
        Ok(node)
    }

    /// Drops the widgets that this pass did not find.
    pub fn end_pass(&mut self, panel: NodeId, room: Vec2) -> Result<()> {
        let size = Size { width: length(room.x), height: length(room.y) };
        let style = Style { size, align_items: taffy::AlignItems::START, ..Style::default() };
        let root = match self.root {
            Some(root) => root,
            None => *self.root.insert(self.tree.new_leaf(Style::DEFAULT).map_err(Error::other)?),
        };
        self.tree.set_style(root, style).map_err(Error::other)?;
        self.set_children(root, &[panel])?;

        let gone: Vec<_> = self.twins.extract_if(|_, twin| twin.seen_in != self.pass).collect();
        // Emptying them first saves taffy a search of its parent's list for each.
        for (_, twin) in &gone {
            self.set_children(twin.node, &[])?;
        }
        for (_, twin) in gone {
            self.tree.set_node_context(twin.node, None).map_err(Error::other)?;
            self.tree.remove(twin.node).map_err(Error::other)?;
        }
        Ok(())
    }

    fn set_children(&mut self, node: NodeId, children: &[NodeId]) -> Result<()> {
        let known = taffy::TraversePartialTree::child_ids(&self.tree, node);
        if known.eq(children.iter().copied()) {
            return Ok(());
        }
        self.tree.set_children(node, children).map_err(Error::other)
    }

    /// Also has it measured again.
    pub fn restyle(&mut self, id: EntityId, mut style: Style) -> Result<()> {
        let Some(twin) = self.twins.get(&id) else { return Ok(()) };
        if !twin.takes_room {
            style.display = taffy::Display::None;
            style.size = Size::zero();
        }
        self.tree.set_style(twin.node, style).map_err(Error::other)
    }

    /// `measure` gives a widget's size for a width, as [`Widget::measure`](super::Widget::measure) does.
    /// For those that are `limited`, it may give another than last time.
    pub fn compute(
        &mut self,
        limited: &[EntityId],
        measure: impl Fn(EntityId, Option<f32>) -> Vec2,
    ) -> Result<()> {
        let Some(root) = self.root else { return Ok(()) };
        for twin in self.limited.iter().chain(limited).filter_map(|id| self.twins.get(id)) {
            self.tree.mark_dirty(twin.node).map_err(Error::other)?;
        }
        self.limited = limited.to_vec();
        let outcome = self.tree.compute_layout_with_measure(
            root,
            Size::MAX_CONTENT,
            |inputs, _, id, style| {
                let id = id.copied();
                let measure_leaf = |known: Size<Option<f32>>, space: Size<AvailableSpace>| {
                    let width = match space.width {
                        AvailableSpace::Definite(width) => Some(width),
                        AvailableSpace::MinContent => Some(0.0),
                        AvailableSpace::MaxContent => None,
                    };
                    let size = id.map_or(Vec2::ZERO, |id| measure(id, width));
                    known.unwrap_or(Size { width: size.x, height: size.y })
                };
                taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure_leaf)
            },
        );
        outcome.map_err(Error::other)
    }

    /// How much taller a widget is than `room`, or its children than it.
    pub fn excess(&self, id: EntityId, room: f32) -> f32 {
        let Some(twin) = self.twins.get(&id) else { return 0.0 };
        let Ok(own) = self.tree.layout(twin.node) else { return 0.0 };
        let children = taffy::TraversePartialTree::child_ids(&self.tree, twin.node);
        let bottoms = children
            .filter_map(|child| self.tree.layout(child).ok())
            .map(|child| child.location.y + child.size.height + own.padding.bottom);
        (own.size.height - room).max(bottoms.fold(0.0, f32::max) - own.size.height)
    }

    pub fn placed(&self, id: EntityId) -> Option<Placed> {
        let layout = self.tree.layout(self.twins.get(&id)?.node).ok()?;
        let location = vec2(layout.location.x, layout.location.y);
        Some(Placed { location, size: vec2(layout.size.width, layout.size.height) })
    }
}
