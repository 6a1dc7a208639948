use std::any::Any;

use super::{Place, UiEvent};
use crate::Result;
use crate::game::{Context, Message, PointerEvent};
use crate::geom::{Affine2, Vec2, vec2};
use crate::input::PointerPhase;
use crate::scene::{Anchor, EntityId};
use crate::time::Duration;

/// A behaviour attached to a window, which hears its messages and can change it.
///
/// ```
/// use proscenium::prelude::*;
/// use proscenium::ui::Component;
///
/// /// Closes its window when the action `map` is pressed.
/// struct CloseOnMapKey;
///
/// impl Component for CloseOnMapKey {
///     fn tick(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
///         if cx.input().pressed("map") {
///             cx.close(window)?;
///         }
///         Ok(())
///     }
/// }
///
/// let window = Window::new(Label::new("You are here.")).component(CloseOnMapKey);
/// ```
#[allow(unused_variables)]
pub trait Component: Any {
    /// Called each tick while the window is open, before the screen's own tick.
    fn tick(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        Ok(())
    }

    /// Called when the window opens, and at the end of each tick, once it is laid out and everything
    /// else has moved.
    fn arrange(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        Ok(())
    }

    /// Called with each event of the window and its widgets, but for those that this one sends.
    fn event(
        &mut self,
        cx: &mut Context,
        window: EntityId,
        event: &mut Message<UiEvent>,
    ) -> Result<()> {
        Ok(())
    }

    /// Called with each pointer event on the window that no widget consumed. For a modal window,
    /// that includes those outside it.
    fn pointer(
        &mut self,
        cx: &mut Context,
        window: EntityId,
        event: &mut Message<PointerEvent>,
    ) -> Result<()> {
        Ok(())
    }
}

/// Closes the window on a tap, and while it has the keyboard on `confirm` or `cancel`.
#[derive(Clone, Copy, Debug, Default)]
pub struct CloseOnTap;

impl Component for CloseOnTap {
    fn event(
        &mut self,
        cx: &mut Context,
        window: EntityId,
        event: &mut Message<UiEvent>,
    ) -> Result<()> {
        if matches!(**event, UiEvent::Confirmed | UiEvent::Cancelled) {
            cx.close(window)
        } else {
            Ok(())
        }
    }

    fn pointer(
        &mut self,
        cx: &mut Context,
        window: EntityId,
        event: &mut Message<PointerEvent>,
    ) -> Result<()> {
        if event.phase == PointerPhase::Tap { cx.close(window) } else { Ok(()) }
    }
}

pub(super) struct CloseOnCancel;

impl Component for CloseOnCancel {
    fn event(
        &mut self,
        cx: &mut Context,
        window: EntityId,
        event: &mut Message<UiEvent>,
    ) -> Result<()> {
        if **event != UiEvent::Cancelled {
            return Ok(());
        }
        // The window under it keeps the focus, and must not take this for its own.
        event.consume();
        cx.close(window)
    }
}

/// Closes the window after some real time, whether or not the screen is paused.
#[derive(Clone, Copy, Debug)]
pub struct CloseAfter(Duration);

impl CloseAfter {
    /// Closes it after `delay`.
    pub fn new(delay: Duration) -> Self {
        Self(delay)
    }
}

impl Component for CloseAfter {
    fn tick(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        self.0 = self.0.saturating_sub(cx.tick_length);
        if self.0.is_zero() { cx.close(window) } else { Ok(()) }
    }
}

/// Lets the player drag the window by any part that is not itself dragged, such as a slider.
#[derive(Clone, Copy, Debug, Default)]
pub struct Draggable;

impl Component for Draggable {
    fn pointer(
        &mut self,
        cx: &mut Context,
        window: EntityId,
        event: &mut Message<PointerEvent>,
    ) -> Result<()> {
        if event.phase != PointerPhase::Drag || event.entity == cx.window(window)?.backdrop {
            return Ok(());
        }
        let (scene, camera) = (cx.stage().scene(window)?, &cx.stage().view(event.view)?.camera);
        // Its middle stays in view, so that it cannot be lost.
        let (view, middle) = (camera.visible_rect(), scene.world_bounds(window)?.center());
        let delta = (middle + event.delta).max(view.min).min(view.max) - middle;
        let frame = scene
            .parent(window)
            .map_or(Ok(Affine2::IDENTITY), |parent| scene.world_transform(parent))?;
        cx.set_place(window, Place::Free)?;
        cx.entity_mut(window)?.position += frame.inverse().transform_vector2(delta);
        Ok(())
    }
}

/// Keeps the window over an entity of any scene, as a name plate is, and closes it when that is
/// removed. For a speech bubble, use [`Place::Beside`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct FollowEntity {
    target: EntityId,
    offset: Vec2,
}

impl FollowEntity {
    /// Puts the middle of the window's bottom edge on the top of `target`.
    pub fn new(target: EntityId) -> Self {
        Self { target, offset: Vec2::ZERO }
    }

    /// Shifts the window, in the UI's units.
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        Self { offset: offset.into(), ..self }
    }
}

impl Component for FollowEntity {
    fn tick(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        if cx.contains(self.target) { Ok(()) } else { cx.close(window) }
    }

    fn arrange(&mut self, cx: &mut Context, window: EntityId) -> Result<()> {
        let Some(rect) = cx.ui_rect_of(self.target) else { return Ok(()) };
        let position = rect.point_at(vec2(0.5, 0.0)) + self.offset;
        cx.set_place(window, Place::Free)?;
        if (cx.entity(window)?.anchor, cx.entity(window)?.position) != (Anchor::BOTTOM, position) {
            let entity = cx.entity_mut(window)?;
            entity.anchor = Anchor::BOTTOM;
            entity.position = position;
        }
        Ok(())
    }
}
