use crate::geom::Vec2;
use crate::input::PointerPhase;
use crate::ui::{Look, WidgetInput};

/// How far a resting finger may slip.
const SLIP: f32 = 8.0;

/// Follows a press on a widget that acts where it is pressed. A finger in a list may have come to
/// scroll that, so it counts only once it taps or moves sideways.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grip {
    undecided: Option<Vec2>,
}

pub(super) struct Hold {
    /// Where the press began, the first time that it counts.
    pub start: Option<Vec2>,
    pub at: Vec2,
}

impl Grip {
    pub fn follow(&mut self, input: &WidgetInput, look: &Look) -> Option<Hold> {
        let WidgetInput::Pointer(phase, at) = *input else { return None };
        match phase {
            PointerPhase::Down => {
                self.undecided = look.may_swipe.then_some(at);
                (!look.may_swipe).then_some(Hold { start: Some(at), at })
            }
            PointerPhase::Tap if look.may_swipe => {
                self.undecided = None;
                Some(Hold { start: Some(at), at })
            }
            PointerPhase::Drag => {
                let travel = self.undecided.map_or(Vec2::ZERO, |start| (at - start).abs());
                (travel.x >= travel.y).then(|| Hold { start: self.undecided.take(), at })
            }
            // It rested for too long to be a tap.
            PointerPhase::Up => {
                let start = self.undecided.take().filter(|start| start.distance(at) < SLIP);
                start.map(|_| Hold { start: Some(at), at })
            }
            PointerPhase::Cancel => {
                self.undecided = None;
                None
            }
            _ => None,
        }
    }
}
