//! One screen's open windows and its theme: the state that the rest of the UI works on.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use smallvec::SmallVec;

use super::layout_tree::LayoutTree;
use super::{Component, Edges, Opening, Place, Theme};
use crate::error::{Result, invalid};
use crate::game::{Context, Promise, Task};
use crate::geom::{Rect, Vec2};
use crate::paint::Painter;
use crate::scene::{EntityId, Kind};

/// The kind of a window's own entity. Opening animates the panel inside it, which leaves this one's
/// scale, rotation and opacity to the game.
pub(super) struct WindowBounds(pub Rect);

impl Kind for WindowBounds {
    fn bounds(&self) -> Rect {
        self.0
    }

    fn draw(&self, _: &mut Painter) {}
}

/// A list that may be changed by the code that is going through it. It is copied only then.
pub(super) struct SharedList<T>(RefCell<Rc<Vec<Rc<T>>>>);

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> SharedList<T> {
    pub fn snapshot(&self) -> Rc<Vec<Rc<T>>> {
        self.0.borrow().clone()
    }

    pub fn push(&self, item: Rc<T>) {
        self.change(|items| items.push(item));
    }

    /// `change` must not reach this list again.
    pub fn change(&self, change: impl FnOnce(&mut Vec<Rc<T>>)) {
        change(Rc::make_mut(&mut self.0.borrow_mut()));
    }
}

/// Where a window's focus was last seen.
pub(super) struct FocusPlace {
    pub widget: EntityId,
    /// In the window's own coordinates.
    pub rect: Rect,
    /// Those around it, from the innermost, with their offsets.
    pub scrollers: SmallVec<[(EntityId, Vec2); 4]>,
}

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
    pub focus_place: RefCell<Option<FocusPlace>>,
    pub is_closing: Cell<bool>,
    pub layout: RefCell<LayoutTree>,
    /// The revisions of the strings and the theme that its widgets were prepared for.
    pub styled_for: Cell<(u64, u64)>,
    pub opening: Opening,
    pub openness: Cell<f32>,
    pub is_on_top: bool,
    pub lifetime: Option<Task>,
    /// Those who wait for it to close.
    pub waiters: RefCell<Vec<Promise>>,
    pub components: SharedList<RefCell<Box<dyn Component>>>,
}

impl OpenWindow {
    pub fn is_modal(&self) -> bool {
        self.backdrop.is_some()
    }

    pub fn tell_waiters(&self) {
        self.waiters.take().iter().for_each(|waiter| waiter.finish(()));
    }

    /// Calls each component while the window exists, but for any that is already being called.
    pub fn each_component(
        &self,
        cx: &mut Context,
        mut call: impl FnMut(&mut dyn Component, &mut Context) -> Result<()>,
    ) -> Result<()> {
        for component in self.components.snapshot().iter() {
            if let Ok(mut component) = component.try_borrow_mut()
                && cx.contains(self.panel)
            {
                call(&mut **component, cx)?;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct WindowManager {
    /// Bottom first.
    pub windows: SharedList<OpenWindow>,
    pub theme: RefCell<Rc<Theme>>,
    pub theme_revision: Cell<u64>,
    pub layouts: Cell<u64>,
    pub raises: Cell<i32>,
    /// Working memory.
    pub nodes: RefCell<Vec<EntityId>>,
}

impl WindowManager {
    pub fn theme(&self) -> Rc<Theme> {
        self.theme.borrow().clone()
    }
}

/// Finding windows.
impl Context {
    /// How many times this screen has laid a window out: a measure of its work.
    #[doc(hidden)]
    pub fn layout_count(&self) -> u64 {
        self.local::<Rc<WindowManager>>().map_or(0, |manager| manager.layouts.get())
    }

    pub(super) fn window(&self, id: EntityId) -> Result<Rc<OpenWindow>> {
        self.entity(id)?;
        let find = |manager: &Rc<WindowManager>| {
            manager.windows.snapshot().iter().find(|window| window.id == id).cloned()
        };
        self.local().and_then(find).ok_or_else(|| invalid!("that entity is not a window"))
    }

    /// The window that a widget is in.
    pub fn window_around(&self, widget: EntityId) -> Option<EntityId> {
        self.window_of(widget).map(|window| window.id)
    }

    /// The window that an entity is in, or is.
    pub(super) fn window_of(&self, id: EntityId) -> Option<Rc<OpenWindow>> {
        let mut lineage = self.stage().scene(id).ok()?.lineage(id);
        let is_window = |&id: &EntityId| {
            self.entity(id).is_ok_and(|entity| entity.kind::<WindowBounds>().is_some())
        };
        self.window(lineage.find(is_window)?).ok()
    }
}
