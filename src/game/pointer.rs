//! Decides which entities hear of each thing that a pointer does.

use rustc_hash::FxHashSet;

use super::{Context, Message, Screen};
use crate::Result;
use crate::geom::Vec2;
use crate::input::gesture::Gesture;
use crate::input::{PointerButton, PointerId, PointerPhase};
use crate::scene::{EntityId, Layer, Scene, ViewId};

/// Something that the mouse or a finger did. Hear it with [`Context::listen_at`].
///
/// It goes to the topmost entity under the pointer and bubbles up through its ancestors. Unless it is
/// consumed, it does the same in each lower view that it is let through to, and ends at
/// [`Screen::pointer`]. Once a `Down` is consumed, the rest of that press stays in that view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointerEvent {
    /// What it did.
    pub phase: PointerPhase,
    /// Which pointer it is.
    pub pointer: PointerId,
    /// The button of the press that this is part of.
    pub button: Option<PointerButton>,
    /// Where it is in the scene of `view`.
    pub position: Vec2,
    /// Where it is in screen units.
    pub screen_position: Vec2,
    /// How far it moved in the scene, or for `Wheel` how many lines that turned.
    pub delta: Vec2,
    /// The view that it is going through.
    pub view: ViewId,
    /// The entity that it hit in that view. During a press, the one that the press began on.
    pub entity: Option<EntityId>,
    /// During a drag, the entity being dragged.
    pub dragged: Option<EntityId>,
    /// During a drag, the topmost entity under the pointer that is no part of the dragged one.
    pub drop_target: Option<EntityId>,
}

/// A view, and what was hit in it.
type Stop = (ViewId, Option<EntityId>);

/// Where the events of one press go.
struct Route {
    last: Gesture,
    stops: Vec<Stop>,
    reaches_screen: bool,
    dragged: Option<EntityId>,
    /// Those that get the rest of the press if what it hit is removed, from the nearest.
    heirs: Vec<EntityId>,
}

#[derive(Default)]
pub(super) struct Router {
    presses: Vec<Route>,
    is_interrupted: bool,
    wants_heirs: bool,
    /// What the last press of this tick hit, if there was one.
    pressed: Option<Option<EntityId>>,
    /// The entity under the mouse and its ancestors.
    hovered: Vec<(ViewId, EntityId)>,
}

impl Context {
    /// The topmost entity under the mouse, then its ancestors.
    pub fn hovered(&self) -> impl Iterator<Item = EntityId> {
        self.screen().router.hovered.iter().map(|&(_, entity)| entity)
    }

    /// What a press at a point of the screen would hit.
    pub(crate) fn entity_at(&self, point: Vec2) -> Option<EntityId> {
        self.stops(point, None).find_map(|(_, entity)| entity)
    }

    pub(crate) fn listens_for_pointers(&self, id: EntityId) -> bool {
        self.bus.is_heard::<PointerEvent>(id)
    }

    /// Where pointers are listened for, in order. `None` is everywhere.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn pointer_listeners(&self) -> Vec<Option<EntityId>> {
        let mut places: Vec<_> = self.bus.places::<PointerEvent>().collect();
        places.sort_unstable();
        places
    }

    pub(super) fn route_pointers(
        &mut self,
        gestures: &[Gesture],
        screen: &mut dyn Screen,
    ) -> Result<()> {
        self.screen_mut().router.pressed = None;
        gestures.iter().try_for_each(|gesture| self.route(*gesture, screen))?;
        // Things move under a still mouse too.
        self.hover(self.input.mouse_place())
    }

    /// If a pointer went down in this tick, what it hit.
    pub(crate) fn last_pressed(&self) -> Option<Option<EntityId>> {
        self.screen().router.pressed.filter(|_| self.is_on_top())
    }

    /// Ends every press and hover, as the screen is about to be covered.
    pub(super) fn cancel_pointers(&mut self) -> Result<()> {
        self.cancel_presses()?;
        self.hover(None)
    }

    /// Takes away the presses in progress when the next pointer event is due.
    pub(crate) fn interrupt_presses(&mut self) {
        self.screen_mut().router.is_interrupted = true;
    }

    /// Call this while a `Down` is delivered. If what it hit is removed, the nearest ancestor that is
    /// left gets the rest of the press, but for a tap.
    pub(crate) fn let_ancestors_inherit_press(&mut self) {
        self.screen_mut().router.wants_heirs = true;
    }

    fn cancel_presses(&mut self) -> Result<()> {
        for mut route in std::mem::take(&mut self.screen_mut().router.presses) {
            let drag_end =
                (route.last.phase == PointerPhase::Drag).then_some(PointerPhase::DragEnd);
            for phase in [PointerPhase::Cancel].into_iter().chain(drag_end) {
                self.follow_route(
                    Gesture { phase, cancelled: true, ..route.last },
                    &mut route,
                    &mut (),
                )?;
            }
        }
        Ok(())
    }

    fn route(&mut self, gesture: Gesture, screen: &mut dyn Screen) -> Result<()> {
        if std::mem::take(&mut self.screen_mut().router.is_interrupted) {
            self.cancel_presses()?;
        }
        let presses = &mut self.screen_mut().router.presses;
        let is_pressed = gesture.button.is_some();
        let known = presses
            .extract_if(.., |route| is_pressed && route.last.pointer == gesture.pointer)
            .next();
        let mut route = match known {
            _ if gesture.phase == PointerPhase::Down || !is_pressed => {
                self.new_route(gesture, None)
            }
            Some(route) => route,
            // The press began before this screen was on top.
            None => return Ok(()),
        };
        route.last = gesture;
        if gesture.phase == PointerPhase::Down {
            self.screen_mut().router.pressed =
                Some(route.stops.iter().find_map(|&(_, entity)| entity));
        }
        let drop_target = self.follow_route(gesture, &mut route, screen)?;
        if std::mem::take(&mut self.screen_mut().router.wants_heirs) {
            route.heirs = self.lineage(route.stops.last().and_then(|&(_, entity)| entity));
        }
        if gesture.phase == PointerPhase::DragEnd && drop_target.is_some() {
            let drop = Gesture { phase: PointerPhase::Drop, ..gesture };
            self.follow_route(drop, &mut self.new_route(drop, route.dragged), screen)?;
        }
        if is_pressed && !gesture.is_last {
            self.screen_mut().router.presses.push(route);
        }
        Ok(())
    }

    fn new_route(&self, last: Gesture, dragged: Option<EntityId>) -> Route {
        Route {
            last,
            stops: self.stops(last.position, dragged).collect(),
            reaches_screen: true,
            dragged,
            heirs: Vec::new(),
        }
    }

    fn stops(&self, point: Vec2, except: Option<EntityId>) -> impl Iterator<Item = Stop> {
        self.stage().views_at(point).map(move |(id, view)| {
            let scene = self.stage().scene(view.scene).ok();
            let pick = |scene: &Scene| {
                let excepted: FxHashSet<_> =
                    except.into_iter().flat_map(|id| scene.subtree(id)).collect();
                view.pick(scene, point, |hit| !excepted.contains(&hit))
            };
            (id, scene.and_then(pick))
        })
    }

    /// Sends a gesture down a route. Returns the drop target, if it is part of a drag.
    fn follow_route(
        &mut self,
        gesture: Gesture,
        route: &mut Route,
        screen: &mut dyn Screen,
    ) -> Result<Option<EntityId>> {
        use PointerPhase::*;
        let heir = route.heirs.iter().copied().find(|&id| self.contains(id));
        if let (Some(heir), Some((_, entity))) = (heir, route.stops.last_mut()) {
            if matches!(gesture.phase, Tap | LongPress) && heir != route.heirs[0] {
                return Ok(None);
            }
            *entity = Some(heir);
        }
        if gesture.phase == DragStart {
            route.dragged = route.stops.iter().find_map(|&(_, entity)| entity);
        }
        let seeks_target = matches!(gesture.phase, Drag | DragEnd | Drop) && !gesture.cancelled;
        let under = || self.stops(gesture.position, route.dragged).find_map(|(_, entity)| entity);
        let drop_target = seeks_target.then(under).flatten();
        let mut last = None;
        for (index, &stop) in route.stops.clone().iter().enumerate() {
            let Some(event) = self.describe(gesture, stop) else { continue };
            let event = PointerEvent { dragged: route.dragged, drop_target, ..event };
            let message = last.insert(Message::new(event, stop.1));
            for entity in self.lineage(stop.1) {
                self.deliver(Some(entity), message, true)?;
                if message.is_stopped() {
                    if matches!(gesture.phase, Down | DragStart) {
                        route.stops.truncate(index + 1);
                        route.reaches_screen = false;
                    }
                    route.dragged =
                        if gesture.phase == DragStart { Some(entity) } else { route.dragged };
                    return Ok(drop_target);
                }
            }
        }
        if let Some(mut message) = last.filter(|_| route.reaches_screen) {
            self.deliver(None, &mut message, true)?;
            if !message.is_stopped() {
                screen.pointer(self, &message)?;
            } else if gesture.phase == Down {
                route.reaches_screen = false;
            }
        }
        Ok(drop_target)
    }

    fn describe(&self, gesture: Gesture, (view, entity): Stop) -> Option<PointerEvent> {
        let layer = entity.and_then(|id| self.stage().scene(id).ok()?.world_layer(id).ok());
        let to_scene = self
            .stage()
            .view(view)
            .ok()?
            .camera
            .layer_to_screen(layer.unwrap_or(Layer(0)))
            .inverse();
        let Gesture { phase, pointer, button, position, delta, .. } = gesture;
        Some(PointerEvent {
            phase,
            pointer,
            button,
            position: to_scene.transform_point2(position),
            screen_position: position,
            delta: if phase == PointerPhase::Wheel {
                delta
            } else {
                to_scene.transform_vector2(delta)
            },
            view,
            entity,
            dragged: None,
            drop_target: None,
        })
    }

    fn hover(&mut self, mouse: Option<Vec2>) -> Result<()> {
        let top =
            mouse.and_then(|point| self.stops(point, None).find(|(_, entity)| entity.is_some()));
        let stage = self.stage();
        let lineage = |(view, entity): Stop| {
            let ids = entity.and_then(|id| Some(stage.scene(id).ok()?.lineage(id)));
            ids.into_iter().flatten().map(move |id| (view, id))
        };
        let now = || top.into_iter().flat_map(lineage);
        if now().eq(self.screen().router.hovered.iter().copied()) {
            return Ok(());
        }
        let now: Vec<_> = now().collect();
        let before = std::mem::replace(&mut self.screen_mut().router.hovered, now.clone());
        let shared = before.iter().rev().zip(now.iter().rev()).take_while(|(a, b)| a == b).count();
        let left = before[..before.len() - shared].iter().map(|stop| (PointerPhase::Leave, stop));
        let entered =
            now[..now.len() - shared].iter().rev().map(|stop| (PointerPhase::Enter, stop));
        for (phase, &(view, entity)) in left.chain(entered) {
            let gesture = Gesture::mouse(phase, mouse.unwrap_or_default(), Vec2::ZERO);
            if let Some(event) = self.describe(gesture, (view, Some(entity))) {
                self.deliver(Some(entity), &mut Message::new(event, Some(entity)), true)?;
            }
        }
        Ok(())
    }
}
