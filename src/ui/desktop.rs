//! One screen's open windows: opening, stacking, closing, and the work of each tick.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::hints::Hints;
use super::routing::Routing;
use super::widgets::Panel;
use super::{Component, Edges, Opening, Place, Skin, Theme, UiEvent, Window};
use crate::anim::{Curve, Ease};
use crate::error::{Result, invalid};
use crate::game::{Context, Message, PointerEvent, Service, Task};
use crate::geom::{Rect, Vec2, vec2};
use crate::paint::Painter;
use crate::scene::{Anchor, Entity, EntityId, Kind, Text};
use crate::text::Phrase;

/// How long a window takes to open or close, in seconds.
const OPENING_TIME: f32 = 0.15;
/// The range of `z` for each of: plain windows, modal ones, and those that stay on top.
const BAND: i32 = 1 << 29;

/// The kind of a window's own entity. Opening animates the panel inside it, which leaves this one's
/// scale, rotation and opacity to the game.
pub(super) struct WindowBounds(pub Rect);

impl Kind for WindowBounds {
    fn bounds(&self) -> Rect {
        self.0
    }

    fn draw(&self, _: &mut Painter) {}
}

type SharedComponent = Rc<RefCell<Box<dyn Component>>>;

pub(super) struct OpenWindow {
    pub id: EntityId,
    pub panel: EntityId,
    pub serial: i32,
    /// For a modal window, the child that catches pointers everywhere else.
    pub backdrop: Option<EntityId>,
    pub place: Cell<Place>,
    pub margin: Cell<Edges>,
    pub takes_focus: bool,
    /// The widget that has the focus, or will when this window next gets it.
    pub focus: Cell<Option<EntityId>>,
    pub is_closing: Cell<bool>,
    /// What its layout was computed from.
    pub shape: Cell<u64>,
    pub styled_for: Cell<(u64, u64)>,
    opening: Opening,
    openness: Cell<f32>,
    is_on_top: bool,
    lifetime: Option<Task>,
    components: RefCell<Vec<SharedComponent>>,
}

#[derive(Default)]
pub(super) struct Desktop {
    /// Bottom first.
    pub windows: RefCell<Vec<Rc<OpenWindow>>>,
    pub routing: Routing,
    pub hints: Hints,
    pub dialogs: super::dialog::Dialogs,
    pub theme_revision: Cell<u64>,
    pub layouts: Cell<u64>,
    theme: RefCell<Rc<Theme>>,
    raises: Cell<i32>,
    bound_texts: RefCell<Vec<(EntityId, Phrase)>>,
    texts_for: Cell<u64>,
    scratch: RefCell<Vec<EntityId>>,
}

/// The theme that new screens start with.
struct LastTheme(Rc<Theme>);

impl Desktop {
    pub fn theme(&self) -> Rc<Theme> {
        self.theme.borrow().clone()
    }

    /// Visits the windows, bottom first. They may open and close others on the way.
    pub fn each(&self, mut visit: impl FnMut(&Rc<OpenWindow>) -> Result<()>) -> Result<()> {
        let windows = self.windows.borrow().clone();
        windows.iter().try_for_each(&mut visit)
    }
}

impl OpenWindow {
    /// Calls each component while the window exists, but for any that is already being called.
    pub fn each_component(
        &self,
        cx: &mut Context,
        mut call: impl FnMut(&mut dyn Component, &mut Context) -> Result<()>,
    ) -> Result<()> {
        let components = self.components.borrow().clone();
        let mut free = components.iter().filter_map(|component| component.try_borrow_mut().ok());
        free.try_for_each(
            |mut component| {
                if cx.contains(self.panel) { call(&mut **component, cx) } else { Ok(()) }
            },
        )
    }
}

/// Windows.
impl Context {
    /// Opens a window, and returns its entity. That can be moved, scaled, rotated and hidden like
    /// any other.
    pub fn open(&mut self, window: Window) -> Result<EntityId> {
        let entity = Entity::new(WindowBounds(Rect::ZERO));
        let id = match window.parent {
            Some(parent) => self.add_child(parent, entity)?,
            None => self.ui_scene_mut().add(entity),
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
            serial: self.desktop().raises.get(),
            backdrop: window.is_modal.then(|| self.add_child(id, backdrop)).transpose()?,
            place: Cell::new(window.place),
            margin: Cell::new(window.margin),
            takes_focus: window.takes_focus,
            focus: Cell::new(None),
            is_closing: Cell::new(false),
            shape: Cell::new(0),
            styled_for: Cell::default(),
            opening: window.opening,
            // One step short, so that it sends `Opened` like any other.
            openness: Cell::new(if is_open { 1_f32.next_down() } else { 0.0 }),
            is_on_top: window.is_on_top,
            lifetime: window.lifetime,
            components: RefCell::new(
                window.components.into_iter().map(RefCell::new).map(Rc::new).collect(),
            ),
        });
        self.desktop().windows.borrow_mut().push(open.clone());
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
        if window.is_closing.get() && window.opening == Opening::Instant {
            self.remove(id);
        } else if let Ok(entity) = self.entity_mut(id) {
            entity.pickable &= !window.is_closing.get();
        }
        Ok(())
    }

    /// Whether a window is open and not closing.
    pub fn is_open(&self, id: EntityId) -> bool {
        self.window(id).is_ok_and(|window| !window.is_closing.get())
    }

    /// Brings a window in front of the others. A plain one stays behind those that are modal.
    pub fn raise(&mut self, id: EntityId) -> Result<()> {
        let (window, desktop) = (self.window(id)?, self.desktop());
        // A modal window goes over another that is open, whatever that one's band.
        let covers = |other: &Rc<OpenWindow>| {
            other.backdrop.is_some() && other.is_on_top && self.is_open(other.id)
        };
        let band = match window.backdrop {
            _ if window.is_on_top => 2,
            Some(_) if desktop.windows.borrow().iter().any(covers) => 2,
            Some(_) => 1,
            None => 0,
        };
        desktop.raises.update(|count| (count + 1) % BAND);
        self.entity_mut(id)?.z = desktop.raises.get() + band * BAND;
        desktop
            .windows
            .borrow_mut()
            .sort_by_key(|window| self.entity(window.id).map_or(0, |entity| entity.z));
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
        self.window(id)?.components.borrow_mut().push(Rc::new(RefCell::new(Box::new(component))));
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

    /// This screen's theme.
    pub fn theme(&self) -> Rc<Theme> {
        let inherited = || self.state::<LastTheme>().map(|last| last.0.clone()).unwrap_or_default();
        self.local::<Rc<Desktop>>().map_or_else(inherited, |desktop| desktop.theme())
    }

    /// Restyles this screen's windows, open ones too, and those of screens opened later.
    pub fn set_theme(&mut self, theme: Theme) {
        let (desktop, theme) = (self.desktop(), Rc::new(theme));
        desktop.theme.replace(theme.clone());
        desktop.theme_revision.update(|revision| revision + 1);
        self.set_state(LastTheme(theme));
    }

    /// Sets what a [`Text`] entity says, now and whenever the language changes.
    pub fn bind_text(&mut self, id: EntityId, phrase: impl Into<Phrase>) -> Result<()> {
        let (phrase, desktop) = (phrase.into(), self.desktop());
        self.show_phrase(id, &phrase)?;
        let mut bound = desktop.bound_texts.borrow_mut();
        bound.retain(|(known, _)| *known != id && self.contains(*known));
        bound.push((id, phrase));
        Ok(())
    }

    /// How many times this screen has laid a window out: a measure of its work.
    pub fn layout_count(&self) -> u64 {
        self.local::<Rc<Desktop>>().map_or(0, |desktop| desktop.layouts.get())
    }

    fn show_phrase(&mut self, id: EntityId, phrase: &Phrase) -> Result<()> {
        let text = self.rich_text(phrase);
        self.kind_mut::<Text>(id).map(|shown| shown.set_text(text))
    }

    pub(super) fn desktop(&mut self) -> Rc<Desktop> {
        self.local().cloned().unwrap_or_else(|| {
            let desktop =
                Rc::new(Desktop { theme: RefCell::new(self.theme()), ..Desktop::default() });
            self.install(
                desktop.clone(),
                Service { early: Self::begin_ui_tick, late: Self::end_ui_tick },
            );
            desktop
        })
    }

    pub(super) fn window(&self, id: EntityId) -> Result<Rc<OpenWindow>> {
        self.entity(id)?;
        let find =
            |desktop: &Rc<Desktop>| desktop.windows.borrow().iter().find(|it| it.id == id).cloned();
        self.local().and_then(find).ok_or_else(|| invalid!("that entity is not a window"))
    }

    /// The window that an entity is in, or is.
    pub(super) fn window_of(&self, id: EntityId) -> Option<Rc<OpenWindow>> {
        let mut lineage = self.stage().scene(id).ok()?.lineage(id);
        self.window(lineage.find(|&id| self.kind::<WindowBounds>(id).is_ok())?).ok()
    }

    fn begin_ui_tick(&mut self) -> Result<()> {
        let desktop = self.desktop();
        if self.last_pressed().is_some_and(|hit| hit.and_then(|id| self.window_of(id)).is_none()) {
            self.clear_focus();
        }
        self.route_keys()?;
        // Real time, so that a menu can open over a paused game.
        let step = self.tick_length.as_secs_f32() / OPENING_TIME;
        desktop.each(|window| {
            let before = window.openness.get();
            window
                .openness
                .set((before + if window.is_closing.get() { -step } else { step }).clamp(0.0, 1.0));
            if window.is_closing.get() && window.openness.get() == 0.0 {
                self.remove(window.id);
            } else if before < 1.0 && window.openness.get() == 1.0 {
                self.send_to(window.id, UiEvent::Opened)?;
            }
            window.each_component(self, |component, cx| {
                if cx.is_open(window.id) && !cx.is_frozen() {
                    component.tick(cx, window.id)
                } else {
                    Ok(())
                }
            })
        })?;
        self.update_hover();
        self.update_tooltip()
    }

    fn end_ui_tick(&mut self) -> Result<()> {
        let desktop = self.desktop();
        if desktop.texts_for.replace(self.text_revision) != self.text_revision {
            desktop
                .bound_texts
                .borrow_mut()
                .retain(|(id, phrase)| self.show_phrase(*id, phrase).is_ok());
        }
        desktop.each(|window| match &window.lifetime {
            Some(task) if !task.is_running() => self.close(window.id),
            _ => Ok(()),
        })?;
        desktop
            .windows
            .borrow_mut()
            .retain(|window| self.contains(window.id) && self.contains(window.panel));
        self.stack_toasts();
        let mut nodes = desktop.scratch.take();
        desktop.each(|window| self.update_window(window, &mut nodes))?;
        desktop.scratch.replace(nodes);
        self.settle_focus();
        Ok(())
    }

    fn update_window(&mut self, window: &OpenWindow, nodes: &mut Vec<EntityId>) -> Result<()> {
        // Its own component, or another window's, may have removed it.
        if !self.contains(window.panel) {
            return Ok(());
        }
        self.lay_out(window, self.room_for(window).size(), nodes)?;
        self.place(window)?;
        window.each_component(self, |component, cx| component.arrange(cx, window.id))?;
        if !self.contains(window.panel) {
            return Ok(());
        }
        let shown = Ease::Out(Curve::Cubic).apply(window.openness.get());
        let center = self.entity(window.id)?.bounds().center();
        let (opacity, scale, position) = match window.opening {
            Opening::Instant => (1.0, Vec2::ONE, center),
            Opening::Fade => (shown, Vec2::ONE, center),
            Opening::Pop => (shown, Vec2::splat(1.0 - 0.1 * (1.0 - shown)), center),
            Opening::Slide => (shown, Vec2::ONE, center + vec2(0.0, 20.0 * (1.0 - shown))),
            Opening::Unfold => (1.0, vec2(1.0, shown.max(0.01)), center),
        };
        let panel = self.entity(window.panel)?;
        if (panel.opacity, panel.scale, panel.position, panel.anchor)
            != (opacity, scale, position, Anchor::CENTER)
        {
            let panel = self.entity_mut(window.panel)?;
            (panel.opacity, panel.scale, panel.position, panel.anchor) =
                (opacity, scale, position, Anchor::CENTER);
        }
        if let Some(backdrop) =
            window.backdrop.filter(|&id| self.entity(id).is_ok_and(|it| it.opacity != shown))
        {
            self.entity_mut(backdrop)?.opacity = shown;
        }
        Ok(())
    }
}
