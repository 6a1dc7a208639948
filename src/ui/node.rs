//! The entity kind that holds a widget, and the ways to reach it.

use std::any::{Any, type_name};

use taffy::prelude::line;

use super::dragging::DropHandler;
use super::element::Manager;
use super::{Edges, Element, IntoElement, Look, Widget};
use crate::color::Color;
use crate::error::{Error, Result, invalid};
use crate::game::{Context, Property};
use crate::geom::{Rect, Vec2};
use crate::paint::Painter;
use crate::scene::{Entity, EntityId, Kind};
use crate::text::Phrase;

const DIMMED: Color = Color::WHITE.with_alpha(0.4);

pub(super) struct Node {
    pub widget: Box<dyn Widget>,
    pub look: Look,
    pub manager: Manager,
    pub style: Box<taffy::Style>,
    pub padding: Edges,
    pub stacks: bool,
    /// Its own setting. That in `look` also follows its ancestors'.
    pub is_enabled: bool,
    pub may_mirror: bool,
    pub tooltip: Option<Phrase>,
    pub drop_handlers: Vec<DropHandler>,
    /// Where layout put it, before its parent scrolled.
    pub location: Vec2,
    /// How far its children have been moved back from where layout put them.
    pub scrolled: Vec2,
    /// It must be prepared, and its window laid out, again.
    pub has_changed: bool,
    /// Its widget has been arranged since it was last prepared.
    pub is_arranged: bool,
}

impl Kind for Node {
    fn bounds(&self) -> Rect {
        self.look.rect()
    }

    fn draw(&self, painter: &mut Painter) {
        let tint = if self.look.enabled { Color::WHITE } else { DIMMED };
        self.widget.draw(&mut painter.tinted(tint), &self.look);
    }

    fn overhang(&self) -> f32 {
        // Text strays a little outside its box.
        self.widget.overhang(&self.look) + self.look.theme.text.size
    }
}

impl Node {
    pub fn widget<W: Widget>(&self) -> Result<&W> {
        (&*self.widget as &dyn Any).downcast_ref().ok_or_else(wrong_widget::<W>)
    }

    pub fn widget_mut<W: Widget>(&mut self) -> Result<&mut W> {
        (&mut *self.widget as &mut dyn Any).downcast_mut().ok_or_else(wrong_widget::<W>)
    }
}

/// Widgets. Each is an entity: remove or hide one, and its window is laid out again.
impl Context {
    /// A widget. It is an error if the entity is not a `W`.
    pub fn widget<W: Widget>(&self, id: EntityId) -> Result<&W> {
        self.node(id)?.widget()
    }

    /// A widget, to change. Its window is laid out again at the end of the tick.
    pub fn widget_mut<W: Widget>(&mut self, id: EntityId) -> Result<&mut W> {
        let node = self.node_mut(id)?;
        node.has_changed = true;
        node.widget_mut()
    }

    /// A widget's size and state.
    pub fn look(&self, id: EntityId) -> Result<&Look> {
        Ok(&self.node(id)?.look)
    }

    /// Sets whether a widget and those inside it take input.
    pub fn set_enabled(&mut self, id: EntityId, enabled: bool) -> Result<()> {
        self.node_mut(id)?.is_enabled = enabled;
        self.spread_enabled(id)
    }

    /// A widget takes input only if all those around it do.
    fn spread_enabled(&mut self, top: EntityId) -> Result<()> {
        let mut nodes = Vec::new();
        self.nodes_under(top, &mut nodes);
        nodes.into_iter().try_for_each(|id| {
            let enabled = self.node(id)?.is_enabled
                && self.is_enabled_around(self.stage().scene(id)?.parent(id));
            self.set_look(id, |look| &mut look.enabled, enabled)
        })
    }

    fn is_enabled_around(&self, parent: Option<EntityId>) -> bool {
        parent.and_then(|parent| self.node(parent).ok()).is_none_or(|parent| parent.look.enabled)
    }

    pub(super) fn is_mirrored_around(&self, parent: Option<EntityId>) -> bool {
        let parent = parent.and_then(|parent| self.as_node(parent));
        parent.map_or_else(|| self.strings().is_right_to_left(), |parent| parent.look.mirrored)
    }

    /// Adds a widget to an open window, as the last child of another.
    pub fn add_widget(&mut self, parent: EntityId, element: impl IntoElement) -> Result<EntityId> {
        self.node(parent)?;
        self.build(Some(parent), element.into_element())
    }

    /// Makes entities of an element and its descendants, in the UI's scene if it has no parent.
    pub(super) fn build(&mut self, parent: Option<EntityId>, element: Element) -> Result<EntityId> {
        let Element {
            widget,
            manager,
            mut style,
            padding,
            stacks,
            children,
            name,
            tooltip,
            enabled,
            may_mirror,
            listeners,
            payload,
            drop_handlers,
        } = element;
        if parent.and_then(|parent| self.as_node(parent)).is_some_and(|parent| parent.stacks) {
            style.grid_row = line(1);
            style.grid_column = line(1);
        }
        let theme = self.window_manager().theme();
        let (is_enabled, enabled) = (enabled, enabled && self.is_enabled_around(parent));
        let look = Look {
            size: Vec2::ZERO,
            theme,
            hovered: false,
            pressed: false,
            may_swipe: false,
            focused: false,
            enabled,
            mirrored: may_mirror && self.is_mirrored_around(parent),
        };
        let node = Node {
            widget,
            look,
            manager,
            style,
            padding,
            stacks,
            is_enabled,
            may_mirror,
            tooltip,
            drop_handlers,
            location: Vec2::ZERO,
            scrolled: Vec2::ZERO,
            has_changed: true,
            is_arranged: false,
        };
        let entity = name.into_iter().fold(Entity::new(node), Entity::named);
        let id = match parent {
            Some(parent) => self.add_child(parent, entity)?,
            None => self.ui_scene_mut().add(entity),
        };
        if let Some(payload) = payload {
            self.make_draggable(id, payload);
        }
        for (origin, listener) in listeners {
            self.listen_for(origin, id, listener);
        }
        children.into_iter().try_for_each(|child| self.build(Some(id), child).map(drop))?;
        Ok(id)
    }

    pub(super) fn node(&self, id: EntityId) -> Result<&Node> {
        self.entity(id)?.kind().ok_or_else(not_a_widget)
    }

    /// As [`Self::node`], where no widget is no mistake. This spares making an error.
    pub(super) fn as_node(&self, id: EntityId) -> Option<&Node> {
        self.entity(id).ok()?.kind()
    }

    pub(super) fn node_mut(&mut self, id: EntityId) -> Result<&mut Node> {
        self.entity_mut(id)?.kind_mut().ok_or_else(not_a_widget)
    }

    /// Sets a flag, without having the widget drawn again if that changes nothing.
    pub(super) fn set_look(
        &mut self,
        id: EntityId,
        flag: fn(&mut Look) -> &mut bool,
        value: bool,
    ) -> Result<()> {
        if *flag(&mut self.node(id)?.look.clone()) != value {
            *flag(&mut self.node_mut(id)?.look) = value;
        }
        Ok(())
    }

    /// The widgets among an entity and its descendants, parents first, but for those of other
    /// windows inside it.
    pub(super) fn nodes_under(&self, top: EntityId, found: &mut Vec<EntityId>) {
        found.clear();
        self.collect_nodes(top, found);
    }

    fn collect_nodes(&self, id: EntityId, found: &mut Vec<EntityId>) {
        found.push(id);
        self.child_nodes(id).for_each(|child| self.collect_nodes(child, found));
    }

    /// The first among a widget and those inside it that passes a test, parents first.
    pub(super) fn find_node(
        &self,
        top: EntityId,
        test: &impl Fn(EntityId) -> bool,
    ) -> Option<EntityId> {
        if test(top) {
            return Some(top);
        }
        self.child_nodes(top).find_map(|child| self.find_node(child, test))
    }

    /// A widget, and each around it up to its window's panel.
    pub(super) fn widget_lineage(&self, id: EntityId) -> impl Iterator<Item = (EntityId, &Node)> {
        let lineage = self.stage().scene(id).into_iter().flat_map(move |scene| scene.lineage(id));
        lineage.map_while(|id| Some((id, self.as_node(id)?)))
    }

    pub(super) fn child_nodes(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        let children = self.stage().scene(id).into_iter().flat_map(move |scene| scene.children(id));
        children.filter(|&child| self.as_node(child).is_some())
    }
}

impl<T: Clone + 'static> Property<T> {
    /// A field of a widget, such as a [`Bar`](super::Bar)'s value.
    pub fn widget<W: Widget>(id: EntityId, field: fn(&mut W) -> &mut T) -> Self {
        Self::field_of(id, move |cx| cx.widget_mut(id).map(field))
    }
}

fn not_a_widget() -> Error {
    invalid!("that entity is not a widget; `find_in` finds one within a window by its name")
}

fn wrong_widget<W>() -> Error {
    invalid!("that widget is not a `{}`", type_name::<W>())
}
