//! Follows each pointer that is down in a window, and decides what it is doing there.
//!
//! A press begins as its widget's. When it drags, the first to take that keeps it: the widget, one
//! around it, or a scroller. A scroller that takes it cancels every press inside, so a swipe presses
//! nothing. Of several fingers on one scroller, the first moves it until it lifts.

use std::cell::{Cell, RefCell};

use super::WidgetInput;
use super::manager::OpenWindow;
use super::swipes::Swipe;
use crate::Result;
use crate::game::{Context, Message, PointerEvent};
use crate::geom::Vec2;
use crate::input::{PointerButton, PointerId, PointerPhase};
use crate::scene::EntityId;
use crate::time::Duration;

/// Presses this close in time, and in screen units, are a double click.
const CLICK_PAUSE: Duration = Duration::from_millis(400);
const MOUSE_SLIP: f32 = 5.0;
const FINGER_SLIP: f32 = 20.0;
/// A press's velocity is that of about this many seconds past.
const VELOCITY_TIME: f32 = 0.03;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Pressing,
    /// A widget takes its drag.
    Dragging,
    Swiping(Swipe),
    /// It presses nothing, but may yet swipe.
    Idle,
}

#[derive(Clone, Copy)]
struct Press {
    pointer: PointerId,
    widget: EntityId,
    role: Role,
    may_swipe: bool,
    clicks: u32,
    is_lifted: bool,
    /// Where it began, and where its widget was then.
    start: Vec2,
    widget_start: Vec2,
    /// How far it has dragged in this tick.
    step: Vec2,
    velocity: Vec2,
}

#[derive(Clone, Copy)]
struct Click {
    position: Vec2,
    count: u32,
    left: Duration,
}

#[derive(Default)]
struct Presses {
    /// In the order of going down.
    all: RefCell<Vec<Press>>,
    last_click: Cell<Option<Click>>,
    hovered: RefCell<Vec<EntityId>>,
}

impl Presses {
    fn of(&self, pointer: PointerId) -> Option<Press> {
        self.all.borrow().iter().find(|press| press.pointer == pointer).copied()
    }

    fn change(&self, pointer: PointerId, change: impl FnOnce(&mut Press)) {
        if let Some(press) = self.all.borrow_mut().iter_mut().find(|it| it.pointer == pointer) {
            change(press);
        }
    }

    fn down(&self) -> Vec<Press> {
        self.all.borrow().iter().filter(|press| !press.is_lifted).copied().collect()
    }

    /// The pointer that moves a scroller.
    fn leader(&self, scroller: EntityId) -> Option<PointerId> {
        let is_on_it = |it: &Press| matches!(it.role, Role::Swiping(on) if on.scroller == scroller);
        self.down().into_iter().find(is_on_it).map(|press| press.pointer)
    }

    fn count_click(&self, event: &PointerEvent) -> u32 {
        let slip = if event.pointer == PointerId::Mouse { MOUSE_SLIP } else { FINGER_SLIP };
        let position = event.screen_position;
        let last = self.last_click.get().filter(|last| last.position.distance(position) <= slip);
        let count = last.map_or(1, |last| last.count.saturating_add(1));
        self.last_click.set(Some(Click { position, count, left: CLICK_PAUSE }));
        count
    }
}

impl Context {
    /// Handles a pointer event that has bubbled up to a window, which lets none past.
    pub(super) fn pointer_in(
        &mut self,
        id: EntityId,
        event: &mut Message<PointerEvent>,
    ) -> Result<()> {
        let window = self.window(id)?;
        let widget = self.lineage(event.entity).into_iter().find(|&id| self.as_node(id).is_some());
        let is_primary = event.button.is_none_or(|button| button == PointerButton::Primary);
        let is_used = match widget {
            Some(widget) if is_primary => self.point_at(&window, widget, event)?,
            _ => false,
        };
        if !is_used {
            window.each_component(self, |component, cx| {
                let is_wanted = !event.is_consumed() && cx.is_open(id);
                if is_wanted { component.pointer(cx, id, event) } else { Ok(()) }
            })?;
        }
        event.consume();
        Ok(())
    }

    /// Returns whether widgets used the event.
    fn point_at(
        &mut self,
        window: &OpenWindow,
        widget: EntityId,
        event: &PointerEvent,
    ) -> Result<bool> {
        let presses = self.shared_local::<Presses>();
        let press = presses.of(event.pointer).filter(|_| event.button.is_some());
        match (event.phase, press) {
            (PointerPhase::Enter | PointerPhase::Leave, _) => Ok(false),
            (PointerPhase::Wheel, _) => self.turn_wheel(widget, event),
            (PointerPhase::Down, _) => self.begin_press(window, widget, event),
            (PointerPhase::Drop, _) | (_, None) => self.give_pointer(widget, event, false),
            (PointerPhase::Drag, Some(press)) => self.drag(press, widget, event),
            (PointerPhase::Up | PointerPhase::Cancel, Some(press)) => {
                self.end_press(window, press, event)
            }
            (_, Some(Press { role: Role::Swiping(_) | Role::Idle, .. })) => Ok(true),
            (_, Some(press)) => {
                let is_used = self.give_pointer(press.widget, event, press.may_swipe)?;
                if event.phase == PointerPhase::Tap && press.may_swipe {
                    self.give_clicks(press, event)?;
                }
                Ok(is_used)
            }
        }
    }

    fn begin_press(
        &mut self,
        window: &OpenWindow,
        widget: EntityId,
        event: &PointerEvent,
    ) -> Result<bool> {
        let presses = self.shared_local::<Presses>();
        presses.all.borrow_mut().retain(|press| press.pointer != event.pointer);
        let gliding = self.stop_glide();
        let is_taken = |id: EntityId| {
            let is_held = presses.down().iter().any(|it| it.widget == id && it.role != Role::Idle);
            let takes_input = self.as_node(id).is_some_and(|node| node.widget.is_focusable());
            (is_held && takes_input) || presses.leader(id).is_some() || gliding == Some(id)
        };
        let is_idle = self.widgets_around(widget).into_iter().any(is_taken);
        let is_finger = event.pointer != PointerId::Mouse;
        let press = Press {
            pointer: event.pointer,
            widget,
            role: if is_idle { Role::Idle } else { Role::Pressing },
            may_swipe: is_finger && self.scrollers(widget).any(|(id, _)| id != widget),
            clicks: presses.count_click(event),
            is_lifted: false,
            start: event.position,
            widget_start: self.world_position(widget)?,
            step: Vec2::ZERO,
            velocity: Vec2::ZERO,
        };
        presses.all.borrow_mut().push(press);
        // A list of rows removes the one that was pressed as it scrolls away.
        self.let_ancestors_inherit_press();
        self.raise(window.id)?;
        if is_idle {
            return Ok(true);
        }

        self.show_pressed(widget, true);
        if !press.may_swipe {
            self.focus_by_pointer(window, widget);
        }
        let is_used = self.give_pointer(widget, event, press.may_swipe)?;
        if !press.may_swipe {
            self.give_clicks(press, event)?;
        }
        Ok(is_used)
    }

    /// `hit` is the widget that was pressed, or the nearest around it that is left.
    fn drag(&mut self, press: Press, hit: EntityId, event: &PointerEvent) -> Result<bool> {
        let presses = self.shared_local::<Presses>();
        presses.change(press.pointer, |press| press.step += event.delta);
        match press.role {
            Role::Dragging => self.give_pointer(press.widget, event, press.may_swipe),
            Role::Swiping(swipe) if presses.leader(swipe.scroller) == Some(press.pointer) => {
                self.swipe_by(swipe, event.delta).map(|_| true)
            }
            Role::Swiping(_) => Ok(true),
            Role::Pressing | Role::Idle => {
                let Some(role) = self.find_taker(press, hit, event)? else {
                    // A list that is at its end must not drag its window.
                    return Ok(self.scrollers(hit).next().is_some());
                };
                if let Role::Swiping(swipe) = role {
                    self.cancel_presses_in(swipe.scroller)?;
                }
                presses.change(press.pointer, |press| press.role = role);
                Ok(true)
            }
        }
    }

    fn find_taker(
        &mut self,
        press: Press,
        hit: EntityId,
        event: &PointerEvent,
    ) -> Result<Option<Role>> {
        let presses = self.shared_local::<Presses>();
        let around = self.widgets_around(hit);
        let travel = event.position - press.start;
        if let Some(&moving) = around.iter().find(|&&id| presses.leader(id).is_some()) {
            return Ok(self.swipe_of(moving, travel).map(Role::Swiping));
        }
        for id in around {
            if press.role == Role::Pressing && self.offer_pointer(id, event, press.may_swipe)? {
                return Ok(Some(Role::Dragging));
            }
            if let Some(swipe) = self.swipe_of(id, travel)
                && self.swipe_by(swipe, event.delta)?
            {
                return Ok(Some(Role::Swiping(swipe)));
            }
        }
        Ok(None)
    }

    fn cancel_presses_in(&mut self, scroller: EntityId) -> Result<()> {
        let presses = self.shared_local::<Presses>();
        presses.last_click.set(None);
        for press in presses.down() {
            let is_inside = self.widget_lineage(press.widget).any(|(id, _)| id == scroller);
            if is_inside && press.role == Role::Pressing {
                presses.change(press.pointer, |press| press.role = Role::Idle);
                self.cancel_press(press.widget)?;
            }
        }
        Ok(())
    }

    pub(super) fn cancel_press(&mut self, widget: EntityId) -> Result<()> {
        self.show_pressed(widget, false);
        self.give(Some(widget), |_| WidgetInput::Pointer(PointerPhase::Cancel, Vec2::ZERO))
            .map(drop)
    }

    fn end_press(
        &mut self,
        window: &OpenWindow,
        press: Press,
        event: &PointerEvent,
    ) -> Result<bool> {
        let presses = self.shared_local::<Presses>();
        presses.change(press.pointer, |press| press.is_lifted = true);
        let is_up = event.phase == PointerPhase::Up;
        if let Role::Swiping(swipe) = press.role {
            let is_finger = press.pointer != PointerId::Mouse;
            if is_up && is_finger && presses.leader(swipe.scroller).is_none() {
                self.let_glide(swipe, press.velocity);
            }
            return Ok(false);
        }
        if press.role == Role::Idle {
            return Ok(false);
        }
        let Ok(place) = self.world_position(press.widget) else {
            self.show_pressed(event.entity.unwrap_or(press.widget), false);
            return Ok(false);
        };

        self.show_pressed(press.widget, false);
        // A press that drags the window along is no press of the widget under it.
        let travel = press.start.distance(event.position);
        if is_up && travel > 0.0 && place.distance(press.widget_start) > travel / 2.0 {
            self.cancel_press(press.widget)?;
        } else if is_up && press.may_swipe {
            self.focus_by_pointer(window, press.widget);
        }
        self.give_pointer(press.widget, event, press.may_swipe)
    }

    /// What lies on a button presses that too.
    fn show_pressed(&mut self, widget: EntityId, is_pressed: bool) {
        for id in self.widgets_around(widget) {
            _ = self.set_look(id, |look| &mut look.pressed, is_pressed);
        }
    }

    fn give_pointer(
        &mut self,
        first: EntityId,
        event: &PointerEvent,
        may_swipe: bool,
    ) -> Result<bool> {
        for id in self.widgets_around(first) {
            if self.offer_pointer(id, event, may_swipe)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn offer_pointer(
        &mut self,
        id: EntityId,
        event: &PointerEvent,
        may_swipe: bool,
    ) -> Result<bool> {
        // It may be gone.
        _ = self.set_look(id, |look| &mut look.may_swipe, may_swipe);
        self.offer(id, &|to_local| {
            WidgetInput::Pointer(event.phase, to_local.transform_point2(event.position))
        })
    }

    fn give_clicks(&mut self, press: Press, event: &PointerEvent) -> Result<()> {
        if press.clicks > 1 && self.host.edits_by_word {
            self.give(Some(press.widget), |to_local| {
                WidgetInput::Clicks(press.clicks, to_local.transform_point2(event.position))
            })?;
        }
        Ok(())
    }

    /// Call this in each tick, after its pointer events.
    pub(super) fn advance_presses(&mut self) {
        let presses = self.shared_local::<Presses>();
        let dt = self.tick_length.as_secs_f32();
        presses.all.borrow_mut().retain_mut(|press| {
            let velocity = std::mem::take(&mut press.step) / dt;
            press.velocity = press.velocity.lerp(velocity, dt / (dt + VELOCITY_TIME));
            self.input.is_pressing(press.pointer)
        });
        let age =
            |click: Click| Some(Click { left: click.left.checked_sub(self.tick_length)?, ..click });
        presses.last_click.set(presses.last_click.get().and_then(age));
        self.update_hover(&mut presses.hovered.borrow_mut());
    }

    fn update_hover(&mut self, before: &mut Vec<EntityId>) {
        if !self.hovered().eq(before.iter().copied()) {
            let now: Vec<_> = self.hovered().collect();
            // Most of these entities may not be widgets, and then there is nothing to set.
            for &id in before.iter().chain(&now) {
                _ = self.set_look(id, |look| &mut look.hovered, now.contains(&id));
            }
            *before = now;
        }
    }
}
