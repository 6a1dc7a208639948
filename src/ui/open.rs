//! Opening, stacking and closing windows.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::manager::{OpenWindow, SharedList, WindowBounds};
use super::panel::Panel;
use super::{Component, Opening, Place, Skin, UiEvent, Window};
use crate::error::{Result, invalid};
use crate::game::{Context, Message, PointerEvent, Task};
use crate::geom::Rect;
use crate::ordered;
use crate::scene::{Entity, EntityId};

/// The range of `z` for each of: plain windows, modal ones, and those that stay on top.
const BAND: i32 = 1 << 29;

/// Windows.
impl Context {
    /// Opens a window, and returns its entity. That can be moved, scaled, rotated and hidden like
    /// any other.
    pub fn open(&mut self, window: Window) -> Result<EntityId> {
        let entity = Entity::new(WindowBounds(Rect::ZERO));
        let id = match window.parent {
            Some(parent) => self.add_child(parent, entity)?,
            None => {
                let id = self.ui_scene_mut().add(entity);
                self.note_added(id)
            }
        };
        let panel = self.build(Some(id), window.panel)?;
        self.widget_mut::<Panel>(panel)?.skin = window.skin;
        let color = window.backdrop;
        let backdrop = Entity::group().z(-1).drawn_with(Rect::EVERYTHING, move |_, painter| {
            if color.a > 0.0 {
                painter.rect(painter.visible_rect(), color);
            }
        });
        let is_open = window.starts_open || window.opening == Opening::Instant;
        let open = Rc::new(OpenWindow {
            id,
            panel,
            serial: self.window_manager().raises.get(),
            backdrop: window.is_modal.then(|| self.add_child(id, backdrop)).transpose()?,
            place: Cell::new(window.place),
            margin: Cell::new(window.margin),
            takes_focus: window.takes_focus,
            focus: Cell::new(None),
            focus_place: RefCell::default(),
            is_closing: Cell::new(false),
            layout: RefCell::default(),
            styled_for: Cell::default(),
            opening: window.opening,
            // One step short, so that it sends `Opened` like any other.
            openness: Cell::new(if is_open { 1_f32.next_down() } else { 0.0 }),
            is_on_top: window.is_on_top,
            lifetime: window.lifetime,
            waiters: RefCell::default(),
            components: SharedList::default(),
        });
        for component in window.components {
            open.components.push(Rc::new(RefCell::new(component)));
        }
        self.window_manager().windows.push(open.clone());
        self.raise(id)?;
        self.detached(|cx| {
            cx.listen_at(id, move |cx, event: &mut Message<PointerEvent>| cx.pointer_in(id, event))
                .priority(i32::MIN);
            cx.listen_at(id, move |cx, event: &mut Message<UiEvent>| {
                cx.window(id)?.each_component(cx, |component, cx| component.event(cx, id, event))
            });
        });
        self.update_window(&open, &mut Vec::new())?;
        if window.is_modal {
            self.interrupt_presses();
        }
        if open.takes_focus {
            self.focus_window(&open);
        }
        Ok(id)
    }

    /// Starts to close a window, unless a listener vetoes [`UiEvent::Closing`]. It stops taking input
    /// at once, and its entity is removed when it has gone.
    pub fn close(&mut self, id: EntityId) -> Result<()> {
        let Ok(window) = self.window(id) else { return Ok(()) };
        if window.is_closing.replace(true) {
            return Ok(());
        }
        window.is_closing.set(!self.send_to(id, UiEvent::Closing)?.is_vetoed());
        if window.is_closing.get() {
            window.tell_waiters();
        }
        if window.is_closing.get() && window.opening == Opening::Instant {
            self.remove(id);
        } else if let Ok(entity) = self.entity_mut(id) {
            entity.pickable &= !window.is_closing.get();
        }
        Ok(())
    }

    /// Opens a window, and returns a task that finishes when that [closes](Self::closed).
    #[track_caller]
    pub fn show(&mut self, window: Window) -> Result<Task> {
        let id = self.open(window)?;
        Ok(self.closed(id))
    }

    /// A task that finishes when a window starts to close, or is removed. Cancelling it leaves the
    /// window open.
    #[track_caller]
    pub fn closed(&mut self, id: EntityId) -> Task {
        let promise = self.promise();
        let task = promise.task().for_player();
        match self.window(id).ok().filter(|window| !window.is_closing.get()) {
            Some(window) => window.waiters.borrow_mut().push(promise),
            None => promise.finish(()),
        }
        task
    }

    /// Whether a window is open and not closing.
    pub fn is_open(&self, id: EntityId) -> bool {
        self.window(id).is_ok_and(|window| !window.is_closing.get())
    }

    /// Brings a window in front of the others. A plain one stays behind those that are modal.
    pub fn raise(&mut self, id: EntityId) -> Result<()> {
        let window = self.window(id)?;
        let manager = self.window_manager();
        // A modal window goes over another that is open, whatever that one's band.
        let covers =
            |other: &Rc<OpenWindow>| other.is_modal() && other.is_on_top && self.is_open(other.id);
        let band = match window.backdrop {
            _ if window.is_on_top => 2,
            Some(_) if manager.windows.snapshot().iter().any(covers) => 2,
            Some(_) => 1,
            None => 0,
        };
        manager.raises.update(|count| (count + 1) % BAND);
        self.entity_mut(id)?.z = manager.raises.get() + band * BAND;
        let z_of = |window: &Rc<OpenWindow>| self.entity(window.id).map_or(0, |entity| entity.z);
        manager.windows.change(|windows| ordered::sort_by_key(windows, z_of));
        Ok(())
    }

    /// Moves a window.
    pub fn set_place(&mut self, id: EntityId, place: Place) -> Result<()> {
        self.window(id).map(|window| window.place.set(place))
    }

    /// Swaps a window's skin. `None` is the theme's.
    pub fn set_skin(&mut self, id: EntityId, skin: Option<Skin>) -> Result<()> {
        self.widget_mut::<Panel>(self.window(id)?.panel).map(|panel| panel.skin = skin)
    }

    /// Attaches a behaviour to an open window.
    pub fn add_component(&mut self, id: EntityId, component: impl Component) -> Result<()> {
        self.window(id)?.components.push(Rc::new(RefCell::new(Box::new(component))));
        Ok(())
    }

    /// Runs code with a window's component of one type, and the context.
    pub fn with_component<C: Component, R>(
        &mut self,
        id: EntityId,
        run: impl FnOnce(&mut C, &mut Self) -> R,
    ) -> Result<R> {
        let (mut run, mut result) = (Some(run), None);
        self.window(id)?.each_component(self, |component, cx| {
            if let Some(component) = (component as &mut dyn Any).downcast_mut() {
                result = run.take().map(|run| run(component, cx)).or(result.take());
            }
            Ok(())
        })?;
        result.ok_or_else(|| {
            invalid!("that window has no `{}`, or it is in use", std::any::type_name::<C>())
        })
    }
}
