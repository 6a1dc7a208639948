use super::manager::OpenWindow;
use super::panel::Panel;
use crate::Result;
use crate::game::Context;
use crate::geom::{Rect, Vec2, vec2};
use crate::scene::{Anchor, EntityId};

const TAIL_LENGTH: f32 = 14.0;

/// Where a window goes. It is kept there as the screen, the camera and its own size change.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// At a fraction of the screen, inside the window's margin: (1, 0) is the top right corner, or
    /// in a right-to-left language the top left.
    Screen(Vec2),
    /// As a speech bubble over an entity of any scene, or under it if there is no room, with a tail
    /// that points at it. It stays on screen.
    Beside(EntityId),
    /// Wherever the window's entity is put.
    Free,
}

impl Place {
    /// The top left corner.
    pub const TOP_LEFT: Self = Self::Screen(vec2(0.0, 0.0));
    /// The middle of the top edge.
    pub const TOP: Self = Self::Screen(vec2(0.5, 0.0));
    /// The top right corner.
    pub const TOP_RIGHT: Self = Self::Screen(vec2(1.0, 0.0));
    /// The middle of the left edge.
    pub const LEFT: Self = Self::Screen(vec2(0.0, 0.5));
    /// The middle.
    pub const CENTER: Self = Self::Screen(vec2(0.5, 0.5));
    /// The middle of the right edge.
    pub const RIGHT: Self = Self::Screen(vec2(1.0, 0.5));
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Self = Self::Screen(vec2(0.0, 1.0));
    /// The middle of the bottom edge.
    pub const BOTTOM: Self = Self::Screen(vec2(0.5, 1.0));
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Self = Self::Screen(vec2(1.0, 1.0));
}

impl Context {
    /// The rectangle of the UI's scene over which an entity of any scene appears.
    /// For one that draws nothing, that is the rectangle round its descendants.
    pub fn ui_rect_of(&self, id: EntityId) -> Option<Rect> {
        let scene = self.stage().scene(id).ok()?;
        let drawn = |id| scene.world_bounds(id).ok().filter(|rect| !rect.is_empty());
        let rect = drawn(id).or_else(|| scene.subtree(id).filter_map(drawn).reduce(Rect::union));
        let rect =
            rect.or_else(|| Some(Rect::from_center(scene.world_position(id).ok()?, Vec2::ZERO)))?;
        let mut views = self.stage().views().map(|(_, view)| view);
        let view = views.find(|view| {
            view.scene == scene.id() && view.visible && view.camera.target.is_none()
        })?;
        let to_screen = view.camera.layer_to_screen(scene.world_layer(id).ok()?);
        Some(
            rect.transformed(
                self.ui_camera().layer_to_screen(<_>::default()).inverse() * to_screen,
            ),
        )
    }

    /// The part of the UI's scene that a window may take up.
    pub(super) fn room_for(&self, window: &OpenWindow) -> Rect {
        let screen = self.ui_camera().visible_rect();
        let margin = window.margin.get().mirrored_if(self.is_mirrored(window));
        let min = screen.min + vec2(margin.left, margin.top);
        Rect { min, max: (screen.max - vec2(margin.right, margin.bottom)).max(min) }
    }

    fn is_mirrored(&self, window: &OpenWindow) -> bool {
        self.as_node(window.panel).is_some_and(|panel| panel.look.mirrored)
    }

    pub(super) fn place(&mut self, window: &OpenWindow) -> Result<()> {
        let (room, entity) = (self.room_for(window), self.entity(window.id)?);
        let (size, scale) = (entity.bounds().size(), entity.scale);
        let (anchor, position, tip) = match window.place.get() {
            Place::Screen(mut fraction) => {
                if self.is_mirrored(window) {
                    fraction.x = 1.0 - fraction.x;
                }
                (Anchor::Fraction(fraction), room.point_at(fraction), None)
            }
            Place::Beside(target) => {
                let Some(whole) = self.ui_rect_of(target) else { return Ok(()) };
                let (corner, tip) = beside(whole, size * scale, room);
                match self.hinted_part(target, whole) {
                    None => (Anchor::ORIGIN, corner, Some((tip - corner) / scale)),
                    Some(part) => {
                        let level = level_with(part, whole, size * scale, room);
                        (Anchor::ORIGIN, level.unwrap_or(corner), None)
                    }
                }
            }
            Place::Free => (entity.anchor, entity.position, None),
        };
        if entity.anchor != anchor || entity.position != position {
            let entity = self.entity_mut(window.id)?;
            entity.anchor = anchor;
            entity.position = position;
            if !matches!(window.place.get(), Place::Beside(_)) {
                entity.teleport(position);
            }
        }
        if self.widget::<Panel>(window.panel)?.tip != tip {
            self.node_mut(window.panel)?.widget_mut::<Panel>()?.tip = tip;
        }
        Ok(())
    }

    /// The part of a widget that has a hint of its own, such as a menu's entry.
    fn hinted_part(&self, id: EntityId, whole: Rect) -> Option<Rect> {
        let node = self.as_node(id).filter(|node| node.widget.hint().is_some())?;
        let (part, size) = (node.widget.focus_rect(&node.look), node.look.size);
        Some(Rect { min: whole.point_at(part.min / size), max: whole.point_at(part.max / size) })
    }
}

/// A hint's top left corner at one side of a widget, where it covers none of the other parts.
fn level_with(part: Rect, whole: Rect, size: Vec2, room: Rect) -> Option<Vec2> {
    let gap = 2.0 * TAIL_LENGTH;
    let mut sides = [whole.max.x + gap, whole.min.x - gap - size.x].into_iter();
    let left = sides.find(|&left| left >= room.min.x && left + size.x <= room.max.x)?;
    Some(vec2(left, (part.center().y - size.y / 2.0).min(room.max.y - size.y).max(room.min.y)))
}

/// A bubble's top left corner, and the tip of its tail.
fn beside(target: Rect, size: Vec2, room: Rect) -> (Vec2, Vec2) {
    let (above, below) = (target.min.y - room.min.y, room.max.y - target.max.y);
    let is_above = above >= size.y + TAIL_LENGTH || above >= below;
    let top =
        if is_above { target.min.y - TAIL_LENGTH - size.y } else { target.max.y + TAIL_LENGTH };
    let corner = vec2(target.center().x - size.x / 2.0, top).min(room.max - size).max(room.min);
    let y =
        if is_above { corner.y + size.y + TAIL_LENGTH - 2.0 } else { corner.y - TAIL_LENGTH + 2.0 };
    (corner, vec2(target.center().x.min(corner.x + size.x).max(corner.x), y))
}
