use taffy::prelude::{length, percent, zero};

use super::component::CloseOnCancel;
use super::panel::Panel;
use super::{Component, Edges, Element, IntoElement, Place, Skin};
use crate::color::Color;
use crate::game::Task;
use crate::scene::EntityId;

/// How a window appears, and backwards how it goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opening {
    /// At once.
    Instant,
    /// It fades in.
    Fade,
    /// It fades in and swells a little.
    #[default]
    Pop,
    /// It fades in and rises a little.
    Slide,
    /// It opens out from a line across its middle.
    Unfold,
}

/// A panel of widgets inside the game, to [open](crate::game::Context::open) on a screen.
///
/// By default it is as large as its content, in the middle of the screen, with the theme's skin.
/// It keeps pointers from what lies under it, and leaves the keyboard to the game.
///
/// ```
/// # use proscenium::prelude::*;
/// # let mut game = Harness::new(App::new("Sign"))?;
/// # let cx = game.context();
/// let content = Label::new("North: the old mine");
/// let window = Window::new(content).place(Place::BOTTOM).modal().cancellable();
/// let id = cx.open(window)?;
/// assert!(cx.is_open(id));
/// # Ok::<(), Error>(())
/// ```
#[must_use = "a window is not shown until it is opened"]
pub struct Window {
    pub(super) panel: Element,
    pub(super) skin: Option<Skin>,
    pub(super) place: Place,
    pub(super) margin: Edges,
    pub(super) parent: Option<EntityId>,
    pub(super) opening: Opening,
    pub(super) starts_open: bool,
    pub(super) is_modal: bool,
    pub(super) backdrop: Color,
    pub(super) takes_focus: bool,
    pub(super) is_on_top: bool,
    pub(super) lifetime: Option<Task>,
    pub(super) components: Vec<Box<dyn Component>>,
}

impl Window {
    /// A window round some content.
    pub fn new(content: impl IntoElement) -> Self {
        let content = content.into_element().styled(|style| style.flex_grow = 1.0);
        let panel = Element { may_mirror: content.may_mirror, ..Panel::default().into_element() };
        Self {
            panel: panel.child(content).styled(|style| style.min_size.width = zero()),
            skin: None,
            place: Place::CENTER,
            margin: 16.0.into(),
            parent: None,
            opening: Opening::default(),
            starts_open: false,
            is_modal: false,
            backdrop: Color::TRANSPARENT,
            takes_focus: false,
            is_on_top: false,
            lifetime: None,
            components: Vec::new(),
        }
    }

    /// Sets where it goes.
    pub fn place(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// Sets how far it keeps from the edges of the screen. The default is 16.
    pub fn margin(self, margin: impl Into<Edges>) -> Self {
        Self { margin: margin.into(), ..self }
    }

    /// Makes it a child of an entity of any scene, placed [freely](Place::Free) at that one's origin.
    pub fn parent(self, parent: EntityId) -> Self {
        Self { parent: Some(parent), place: Place::Free, ..self }
    }

    /// Fixes its width. On a narrower screen it still shrinks to fit.
    pub fn width(self, width: f32) -> Self {
        Self { panel: self.panel.styled(|style| style.size.width = length(width)), ..self }
    }

    /// Fixes its height.
    pub fn height(self, height: f32) -> Self {
        Self { panel: self.panel.height(height), ..self }
    }

    /// Keeps it from being wider than this.
    pub fn max_width(self, width: f32) -> Self {
        Self { panel: self.panel.max_width(width), ..self }
    }

    /// Makes it as wide as the screen, less its margins.
    pub fn fill_width(self) -> Self {
        Self { panel: self.panel.width_share(1.0), ..self }
    }

    /// Makes it as tall as the screen, less its margins.
    pub fn fill_height(self) -> Self {
        Self { panel: self.panel.styled(|style| style.size.height = percent(1.0)), ..self }
    }

    /// Gives it a skin of its own.
    pub fn skin(self, skin: impl Into<Skin>) -> Self {
        Self { skin: Some(skin.into()), ..self }
    }

    /// Sets how it appears and goes.
    pub fn opening(self, opening: Opening) -> Self {
        Self { opening, ..self }
    }

    /// Gives it every key and pointer for as long as it is the topmost such window.
    pub fn modal(self) -> Self {
        Self { is_modal: true, takes_focus: true, ..self }
    }

    /// Makes it modal, and lays a colour over everything behind it.
    pub fn backdrop(self, backdrop: Color) -> Self {
        Self { backdrop, ..self.modal() }
    }

    /// Gives it the focus when it opens and when it is clicked. While it has that, the game does not
    /// see the keys that move through it.
    pub fn focused(self) -> Self {
        Self { takes_focus: true, ..self }
    }

    /// Keeps it over other windows, and within reach of pointers while a modal one is open.
    pub fn on_top(self) -> Self {
        Self { is_on_top: true, ..self }
    }

    /// Closes it when a task ends, however that happens.
    pub fn close_with<T>(self, task: &Task<T>) -> Self {
        Self { lifetime: Some(task.watch()), ..self }
    }

    /// Closes it on `cancel`, while it has the keyboard.
    pub fn cancellable(self) -> Self {
        self.component(CloseOnCancel)
    }

    /// Attaches a behaviour.
    pub fn component(mut self, component: impl Component) -> Self {
        self.components.push(Box::new(component));
        self
    }
}
