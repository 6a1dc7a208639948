//! Works a widget on someone's behalf, with the input that a player would give. So what a test or a
//! screen reader does is recorded and replayed like anything else.

use super::Description;
use crate::game::Context;
use crate::geom::Vec2;
use crate::input::{Binding, InputEvent, PointerButton, PointerId};
use crate::scene::EntityId;

/// A widget, or one of the [parts](Description::parts) of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Target {
    pub widget: EntityId,
    pub part: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Intent {
    /// With a click if it is in sight, and else with keys.
    Press,
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    PressByKeys,
    /// Give it the focus, and then do an action, if one is named.
    #[cfg_attr(any(not(feature = "accessibility"), target_family = "wasm"), allow(dead_code))]
    Focus(Option<&'static str>),
}

/// What to do next. Ask again once the game has had that.
pub(crate) enum Steer {
    /// Its window is still opening.
    Wait,
    Towards(Binding),
    /// One of these ends it.
    Press(Binding),
    Click(Vec2),
    Done,
    OutOfReach,
}

impl Steer {
    /// More steps than any list of widgets takes.
    pub const MAX_STEPS: usize = 5000;

    pub fn is_last(&self) -> bool {
        !matches!(self, Self::Wait | Self::Towards(_))
    }

    /// The input that goes down, and that comes up again.
    pub fn events(&self) -> Option<[InputEvent; 2]> {
        match *self {
            Self::Towards(binding) | Self::Press(binding) => Some(binding.events(Vec2::ZERO)),
            Self::Click(at) => Some([
                InputEvent::PointerDown(PointerId::Mouse, PointerButton::Primary, at),
                InputEvent::PointerUp(PointerId::Mouse, PointerButton::Primary, at),
            ]),
            Self::Wait | Self::Done | Self::OutOfReach => None,
        }
    }
}

impl Context {
    pub(crate) fn steer(&self, target: Target, intent: Intent) -> Steer {
        self.try_to_steer(target, intent).unwrap_or(Steer::OutOfReach)
    }

    fn try_to_steer(&self, Target { widget, part }: Target, intent: Intent) -> Option<Steer> {
        let window = self.window_of(widget)?;
        self.reachable_windows().iter().find(|it| it.id == window.id)?;
        let node = self.as_node(widget).filter(|node| node.look.enabled)?;
        let parts = node.widget.describe(&node.look).map(|it| it.parts).unwrap_or_default();
        let wanted = match part {
            Some(part) => Some(parts.get(part).filter(|it| it.enabled)?),
            None => None,
        };
        if intent == Intent::Press {
            if window.openness.get() < 1.0 {
                return Some(Steer::Wait);
            }
            let middle = wanted.map_or(node.look.rect(), |it| it.rect).center();
            let point = self.to_screen(widget)?.transform_point2(middle);
            let hit = self.entity_at(point).into_iter().flat_map(|it| self.widget_lineage(it));
            if node.look.rect().contains(middle) && hit.into_iter().any(|(id, _)| id == widget) {
                return Some(Steer::Click(point));
            }
        }

        let press = |action| self.bindings().key_for(action);
        if self.focus() != Some(widget) {
            return press("next").filter(|_| self.can_focus(widget)).map(Steer::Towards);
        }
        let cursor = parts.iter().find(|it| it.selected);
        if let Some(way) = cursor.zip(wanted).and_then(|(from, to)| way_between(from, to)) {
            return press(way).map(Steer::Towards);
        }
        match intent {
            Intent::Focus(None) => Some(Steer::Done),
            Intent::Focus(Some(action)) => press(action).map(Steer::Press),
            Intent::Press | Intent::PressByKeys => press("confirm").map(Steer::Press),
        }
    }
}

fn way_between(from: &Description, to: &Description) -> Option<&'static str> {
    let gap = to.rect.center() - from.rect.center();
    let ways = [(gap.y, "down"), (-gap.y, "up"), (gap.x, "right"), (-gap.x, "left")];
    ways.into_iter().find(|&(distance, _)| distance > 0.5).map(|(_, way)| way)
}
