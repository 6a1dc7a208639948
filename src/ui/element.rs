use std::any::Any;
use std::panic::Location;
use std::rc::Rc;

use taffy::prelude::{auto, fr, length, minmax, percent, span, zero};

use super::dragging::DropHandler;
use super::panel::Container;
use super::{Button, Edges, UiEvent, Widget};
use crate::Result;
use crate::game::{Context, Message};
use crate::scene::EntityId;
use crate::text::Phrase;

pub(super) type EventListener = Box<dyn Fn(&mut Context, &mut Message<UiEvent>) -> Result<()>>;
pub(super) type Manager = fn(&mut Context, EntityId) -> Result<()>;

/// Where children lie in the room that they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// At the left or top.
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
    /// Across a row or column, stretched. Along it, spread to both ends.
    Fill,
}

/// A widget with its layout and its children, before it is put in a window.
///
/// Layout is CSS's flexbox and grid. Any widget converts into an element, and has the methods of
/// [`IntoElement`].
///
/// ```
/// # use proscenium::prelude::*;
/// let buttons = Element::row()
///     .gap(8.0)
///     .child(Button::new("Buy").grow())
///     .child(Button::new("Leave").grow());
/// let content = Element::column()
///     .gap(12.0)
///     .child(Label::new("A potion costs 20 gold."))
///     .child(buttons);
/// let window = Window::new(content);
/// ```
#[must_use = "an element is not shown until it is in an open window"]
pub struct Element {
    pub(super) widget: Box<dyn Widget>,
    pub(super) manager: Manager,
    pub(super) style: Box<taffy::Style>,
    pub(super) padding: Edges,
    /// Its children lie on top of each other, and take room even while hidden.
    pub(super) stacks: bool,
    pub(super) children: Vec<Self>,
    pub(super) name: Option<String>,
    pub(super) tooltip: Option<Phrase>,
    pub(super) enabled: bool,
    pub(super) may_mirror: bool,
    pub(super) listeners: Vec<(&'static Location<'static>, EventListener)>,
    pub(super) payload: Option<Rc<dyn Any>>,
    pub(super) drop_handlers: Vec<DropHandler>,
}

impl Element {
    /// A widget, with any children in a column.
    pub fn new<W: Widget>(widget: W) -> Self {
        let (flex_direction, position) = (taffy::FlexDirection::Column, taffy::Position::Relative);
        let style = taffy::Style { flex_direction, position, ..<_>::default() };
        Self {
            widget: Box::new(widget),
            manager: W::manage_children,
            style: Box::new(style),
            padding: Edges::default(),
            stacks: false,
            children: Vec::new(),
            name: None,
            tooltip: None,
            enabled: true,
            may_mirror: true,
            listeners: Vec::new(),
            payload: None,
            drop_handlers: Vec::new(),
        }
    }

    /// Children from top to bottom, each as wide as the column.
    pub fn column() -> Self {
        Self::new(Container)
    }

    /// Children from left to right, centred on one line.
    pub fn row() -> Self {
        Self::column()
            .styled(|style| style.flex_direction = taffy::FlexDirection::Row)
            .align(Align::Center)
    }

    /// Children in equal columns, from 1 to 1000, row after row.
    pub fn grid(columns: u16) -> Self {
        Self::column().styled(|style| {
            style.display = taffy::Display::Grid;
            style.grid_template_columns = vec![fr(1.0); columns.clamp(1, 1000).into()];
        })
    }

    /// Children on top of each other, in a box as large as the largest, even of those that are hidden.
    pub fn stack() -> Self {
        Self { stacks: true, ..Self::column() }.styled(|style| {
            style.display = taffy::Display::Grid;
            style.grid_template_columns = vec![minmax(zero(), fr(1.0))];
        })
    }

    /// Empty room that pushes its neighbours apart.
    pub fn spacer() -> Self {
        Self::column().grow()
    }

    /// Adds a child.
    pub fn child(mut self, child: impl IntoElement) -> Self {
        self.children.push(child.into_element());
        self
    }

    /// Adds several children. An `Option` will do for one that may be absent.
    pub fn children(self, children: impl IntoIterator<Item: IntoElement>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// Sets the space between children.
    pub fn gap(self, gap: f32) -> Self {
        self.styled(|style| style.gap = length(gap))
    }

    /// Sets where children lie across a row or column, or within the height of a grid's cells.
    pub fn align(self, align: Align) -> Self {
        self.styled(|style| style.align_items = align.items())
    }

    /// Sets where children lie along a row or column.
    pub fn justify(self, justify: Align) -> Self {
        self.styled(|style| {
            style.justify_content = match justify {
                Align::Start => taffy::AlignContent::START,
                Align::Center => taffy::AlignContent::CENTER,
                Align::End => taffy::AlignContent::END,
                Align::Fill => taffy::AlignContent::SPACE_BETWEEN,
            };
        })
    }

    /// Lets a row go on to further lines.
    pub fn wrap(self) -> Self {
        self.styled(|style| style.flex_wrap = taffy::FlexWrap::Wrap)
    }

    /// Whether anything in it grows sideways, and so needs it to be as wide as it can be.
    fn has_growth_across(&self) -> bool {
        let is_row = self.style.flex_direction == taffy::FlexDirection::Row;
        let grows = |child: &Self| is_row && child.style.flex_grow > 0.0;
        self.children.iter().any(|child| grows(child) || child.has_growth_across())
    }

    pub(super) fn styled(mut self, change: impl FnOnce(&mut taffy::Style)) -> Self {
        change(&mut self.style);
        self
    }
}

impl Button {
    /// Puts something else than text on it, such as a picture or a row of labels. That is centred,
    /// unless it or a part of it [grows](IntoElement::grow).
    pub fn around(self, content: impl IntoElement) -> Element {
        let content = content.into_element();
        let grows = content.style.flex_grow > 0.0 || content.has_growth_across();
        let fills =
            grows && content.style.size.width.is_auto() && content.style.max_size.width.is_auto();
        let align = if fills { Align::Fill } else { Align::Center };
        Element::new(self).align(align).justify(Align::Center).padding(4.0).child(content)
    }
}

impl Align {
    fn items(self) -> taffy::AlignItems {
        match self {
            Self::Start => taffy::AlignItems::START,
            Self::Center => taffy::AlignItems::CENTER,
            Self::End => taffy::AlignItems::END,
            Self::Fill => taffy::AlignItems::STRETCH,
        }
    }
}

/// Anything that can go in a window, and the settings that all such things share.
/// These give an [`Element`], so call a widget's own methods first.
pub trait IntoElement: Sized {
    /// Converts it.
    fn into_element(self) -> Element;

    /// Fixes its width.
    fn width(self, width: f32) -> Element {
        self.into_element().styled(|style| {
            style.size.width = length(width);
            style.min_size.width = length(width);
        })
    }

    /// Fixes its height.
    fn height(self, height: f32) -> Element {
        self.into_element().styled(|style| {
            style.size.height = length(height);
            style.min_size.height = length(height);
        })
    }

    /// Makes it a share of its parent's width, from 0 to 1.
    fn width_share(self, share: f32) -> Element {
        self.into_element().styled(|style| style.size.width = percent(share))
    }

    /// Keeps it from being narrower than this.
    fn min_width(self, width: f32) -> Element {
        self.into_element().styled(|style| style.min_size.width = length(width))
    }

    /// Keeps it from being wider than this.
    fn max_width(self, width: f32) -> Element {
        self.into_element().styled(|style| style.max_size.width = length(width))
    }

    /// Lets it take the room that its siblings leave, and give way when there is too little.
    fn grow(self) -> Element {
        self.into_element().styled(|style| {
            style.flex_grow = 1.0;
            if style.min_size.width.is_auto() {
                style.min_size.width = zero();
            }
        })
    }

    /// Overrides its parent's [`align`](Element::align) for this child.
    fn align_self(self, align: Align) -> Element {
        self.into_element().styled(|style| style.align_self = Some(align.items()))
    }

    /// In a grid, makes it several columns wide.
    fn span(self, columns: u16) -> Element {
        self.into_element().styled(|style| style.grid_column = span(columns.clamp(1, 1000)))
    }

    /// Takes it out of the flow, so that it has no say in its parent's size. It lies across its parent,
    /// this far from the top.
    fn floating(self, top: f32) -> Element {
        self.into_element().styled(|style| {
            style.position = taffy::Position::Absolute;
            style.inset =
                taffy::Rect { left: zero(), right: zero(), top: length(top), bottom: auto() };
        })
    }

    /// Sets the space around its children.
    fn padding(self, padding: impl Into<Edges>) -> Element {
        Element { padding: padding.into(), ..self.into_element() }
    }

    /// Sets the space around it.
    fn margin(self, margin: impl Into<Edges>) -> Element {
        let Edges { left, top, right, bottom } = margin.into();
        let [left, top, right, bottom] = [left, top, right, bottom].map(length);
        self.into_element().styled(|style| style.margin = taffy::Rect { left, right, top, bottom })
    }

    /// Names its entity, for [`Context::find_in`].
    fn named(self, name: impl Into<String>) -> Element {
        Element { name: Some(name.into()), ..self.into_element() }
    }

    /// Shows a hint when the mouse or the focus rests on it.
    fn tooltip(self, hint: impl Into<Phrase>) -> Element {
        Element { tooltip: Some(hint.into()), ..self.into_element() }
    }

    /// Sets whether it takes input.
    fn enabled(self, enabled: bool) -> Element {
        Element { enabled, ..self.into_element() }
    }

    /// Keeps it and all inside it running left to right in a right-to-left language, as a map, a
    /// keypad or a timeline should. For a window's content, that also keeps the window in its place.
    fn unmirrored(self) -> Element {
        Element { may_mirror: false, ..self.into_element() }
    }

    /// Listens to the events of this widget and its descendants.
    #[track_caller]
    fn on_event(
        self,
        listener: impl Fn(&mut Context, &mut Message<UiEvent>) -> Result<()> + 'static,
    ) -> Element {
        let mut element = self.into_element();
        element.listeners.push((Location::caller(), Box::new(listener)));
        element
    }

    /// Lets the player drag it onto another widget, which gets `payload`: see [`Self::on_drop`].
    /// In a list, a finger must go sideways or rest first, since it scrolls otherwise.
    fn draggable(self, payload: impl Any) -> Element {
        Element { payload: Some(Rc::new(payload)), ..self.into_element() }
    }

    /// Takes the payloads of one type that are dropped on this widget, unless one inside it does.
    fn on_drop<T: Any>(
        self,
        handler: impl Fn(&mut Context, &T) -> Result<()> + 'static,
    ) -> Element {
        let mut element = self.into_element();
        element
            .drop_handlers
            .push(Rc::new(move |cx, payload| Some(handler(cx, payload.downcast_ref()?))));
        element
    }

    /// Listens for [`UiEvent::Pressed`].
    #[track_caller]
    fn on_press(self, listener: impl Fn(&mut Context) -> Result<()> + 'static) -> Element {
        self.on_event(
            move |cx, event| if **event == UiEvent::Pressed { listener(cx) } else { Ok(()) },
        )
    }
}

impl IntoElement for Element {
    fn into_element(self) -> Element {
        self
    }
}

impl<W: Widget> IntoElement for W {
    fn into_element(self) -> Element {
        Element::new(self)
    }
}
