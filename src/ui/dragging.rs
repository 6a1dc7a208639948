//! Drag and drop between widgets.
//!
//! The ghost is the widget itself, lifted over everything and moved by its anchor, since its position
//! is the layout's.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use crate::Result;
use crate::game::{Context, Message, PointerEvent};
use crate::geom::Vec2;
use crate::input::{PointerButton, PointerId, PointerPhase};
use crate::scene::{Anchor, EntityId, Layer};

const GHOST_LAYER: Layer = Layer(i16::MAX);
const GHOST_OPACITY: f32 = 0.8;

/// Returns `None` for a payload that is not of its type.
pub(super) type DropHandler = Rc<dyn Fn(&mut Context, &dyn Any) -> Option<Result<()>>>;

#[derive(Clone, Copy)]
enum Drag {
    None,
    /// Where the pointer went down, and whether only a sideways drag counts: a finger in a list
    /// scrolls that, unless it has rested first.
    Pressed(Vec2, bool),
    Carried(Vec2),
}

impl Context {
    pub(super) fn make_draggable(&mut self, id: EntityId, payload: Rc<dyn Any>) {
        let drag = Cell::new(Drag::None);
        let follow = move |cx: &mut Self, event: &mut Message<PointerEvent>| {
            if event.button == Some(PointerButton::Primary) {
                let before = drag.replace(Drag::None);
                drag.set(cx.follow_drag(id, &*payload, before, event)?);
            }
            Ok(())
        };
        self.detached(|cx| cx.listen_at(id, follow));
    }

    fn follow_drag(
        &mut self,
        id: EntityId,
        payload: &dyn Any,
        drag: Drag,
        event: &mut Message<PointerEvent>,
    ) -> Result<Drag> {
        Ok(match (event.phase, drag) {
            (PointerPhase::Down, Drag::None | Drag::Pressed(..)) if self.look(id)?.enabled => {
                let may_swipe =
                    event.pointer != PointerId::Mouse && self.scrollers(id).next().is_some();
                Drag::Pressed(event.position, may_swipe)
            }
            (PointerPhase::LongPress, Drag::Pressed(start, _)) => Drag::Pressed(start, false),
            (PointerPhase::DragStart, Drag::Pressed(start, may_swipe)) => {
                let travel = (event.position - start).abs();
                if may_swipe && travel.y > travel.x {
                    return Ok(Drag::None);
                }
                self.cancel_press(event.entity.unwrap_or(id))?;
                self.carry(id, start, event)?
            }
            (PointerPhase::Drag, Drag::Carried(start)) => self.carry(id, start, event)?,
            (PointerPhase::DragEnd, Drag::Carried(_)) => {
                let ghost = self.entity_mut(id)?;
                ghost.anchor = Anchor::ORIGIN;
                ghost.layer = None;
                ghost.opacity = 1.0;
                ghost.pickable = true;
                ghost.teleport(ghost.position);
                self.drop_on(event.drop_target, payload)?;
                Drag::None
            }
            (_, drag) => drag,
        })
    }

    fn carry(
        &mut self,
        id: EntityId,
        start: Vec2,
        event: &mut Message<PointerEvent>,
    ) -> Result<Drag> {
        let to_own = self.stage().scene(id)?.world_transform(id)?.inverse();
        let ghost = self.entity_mut(id)?;
        ghost.anchor = Anchor::Point(to_own.transform_vector2(start - event.position));
        ghost.layer = Some(GHOST_LAYER);
        ghost.opacity = GHOST_OPACITY;
        ghost.pickable = false;
        event.consume();
        Ok(Drag::Carried(start))
    }

    /// Gives a payload to the innermost widget under the pointer that takes its type.
    fn drop_on(&mut self, target: Option<EntityId>, payload: &dyn Any) -> Result<()> {
        let around = self.lineage(target).into_iter().filter_map(|id| self.as_node(id));
        let handlers: Vec<_> = around
            .filter(|node| node.look.enabled)
            .flat_map(|node| node.drop_handlers.clone())
            .collect();
        handlers.iter().find_map(|handler| handler(self, payload)).unwrap_or(Ok(()))
    }
}
