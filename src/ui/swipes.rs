//! Scrolling by the wheel and by swipes, as phones and browsers do it.
//!
//! A swipe or a turn of the wheel goes to the innermost scroller that can move that way, and stays
//! with that one to its end. A list glides on after a finger that lets go while moving.

use std::cell::Cell;

use super::WidgetInput;
use crate::Result;
use crate::game::{Context, PointerEvent};
use crate::geom::Vec2;
use crate::scene::EntityId;
use crate::time::Duration;

/// Notches closer together than this are one turn of the wheel.
const WHEEL_PAUSE: Duration = Duration::from_millis(400);
/// In this many seconds, a glide slows to about a third.
const GLIDE_TIME: f32 = 0.325;
/// In units a second: the least that starts a glide, the most, and where it ends.
const FLICK_SPEED: f32 = 150.0;
const TOP_SPEED: f32 = 6000.0;
const REST_SPEED: f32 = 20.0;

/// A scroller that follows a pointer.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Swipe {
    pub scroller: EntityId,
    /// The one of its axes along which the swipe began.
    axis: Vec2,
}

#[derive(Clone, Copy)]
struct Glide {
    swipe: Swipe,
    velocity: Vec2,
    ticks: u32,
}

#[derive(Clone, Copy)]
struct WheelTurn {
    scroller: EntityId,
    mouse: Vec2,
    left: Duration,
}

#[derive(Default)]
struct Swipes {
    glide: Cell<Option<Glide>>,
    wheel: Cell<Option<WheelTurn>>,
}

impl Context {
    /// Returns whether the wheel is over anything that takes it.
    pub(super) fn turn_wheel(&mut self, widget: EntityId, event: &PointerEvent) -> Result<bool> {
        let swipes = self.shared_local::<Swipes>();
        swipes.glide.set(None);
        // A list that passes under a still mouse must not take the wheel from the page.
        let goes_on = |turn: &WheelTurn| {
            turn.mouse == event.screen_position
                && self.widget_lineage(widget).any(|(id, _)| id == turn.scroller)
        };
        let first = swipes.wheel.get().filter(goes_on).map_or(widget, |turn| turn.scroller);
        let is_over_scroller = self.scrollers(widget).next().is_some();
        let taker = self.give(Some(first), |_| WidgetInput::Wheel(event.delta))?;
        if let Some(scroller) = taker {
            let mouse = event.screen_position;
            swipes.wheel.set(Some(WheelTurn { scroller, mouse, left: WHEEL_PAUSE }));
        }
        Ok(taker.is_some() || is_over_scroller)
    }

    /// The swipe that a press would make of a widget after `travel`, if that scrolls.
    pub(super) fn swipe_of(&self, id: EntityId, travel: Vec2) -> Option<Swipe> {
        self.as_node(id)?.widget.scroll_offset()?;
        let to_local = self.stage().scene(id).ok()?.world_transform(id).ok()?.inverse();
        let travel = to_local.transform_vector2(travel).abs();
        Some(Swipe { scroller: id, axis: if travel.x > travel.y { Vec2::X } else { Vec2::Y } })
    }

    /// Returns whether the scroller moved.
    pub(super) fn swipe_by(&mut self, swipe: Swipe, delta: Vec2) -> Result<bool> {
        self.offer(swipe.scroller, &|to_local| {
            WidgetInput::Swipe(to_local.transform_vector2(delta) * swipe.axis)
        })
    }

    pub(super) fn let_glide(&mut self, swipe: Swipe, velocity: Vec2) {
        if velocity.length() >= FLICK_SPEED {
            let velocity = velocity.clamp_length_max(TOP_SPEED);
            self.shared_local::<Swipes>().glide.set(Some(Glide { swipe, velocity, ticks: 0 }));
        }
    }

    /// Returns the scroller that was gliding, if that was too fast to aim at.
    pub(super) fn stop_glide(&mut self) -> Option<EntityId> {
        let glide = self.shared_local::<Swipes>().glide.take()?;
        let is_fast = glide.ticks > 1 && glide.velocity.length() >= FLICK_SPEED / 2.0;
        is_fast.then_some(glide.swipe.scroller)
    }

    pub(super) fn advance_swipes(&mut self) -> Result<()> {
        let swipes = self.shared_local::<Swipes>();
        let age = |turn: WheelTurn| {
            Some(WheelTurn { left: turn.left.checked_sub(self.tick_length)?, ..turn })
        };
        swipes.wheel.set(swipes.wheel.get().and_then(age));

        let Some(mut glide) = swipes.glide.take() else { return Ok(()) };
        let dt = self.tick_length.as_secs_f32();
        // In the tick of letting go, the finger has moved it already.
        let goes_on = glide.ticks == 0 || self.swipe_by(glide.swipe, glide.velocity * dt)?;
        glide.ticks += 1;
        // Not `exp`, whose last bit differs between systems: replays must not.
        glide.velocity /= 1.0 + dt / GLIDE_TIME;
        if goes_on && glide.velocity.length() > REST_SPEED {
            swipes.glide.set(Some(glide));
        }
        Ok(())
    }
}
