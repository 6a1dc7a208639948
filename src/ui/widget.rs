use std::any::Any;
use std::rc::Rc;

use super::{Description, Edges, Theme, UiEvent};
use crate::Result;
use crate::anim::Direction;
use crate::game::Context;
use crate::geom::{IVec2, Rect, Vec2, ivec2};
use crate::input::{Key, PointerPhase};
use crate::paint::Painter;
use crate::scene::EntityId;
use crate::text::Phrase;

/// What a window knows about one of its widgets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Look {
    /// The size that layout gave it.
    pub size: Vec2,
    /// The screen's theme.
    pub theme: Rc<Theme>,
    /// Whether the mouse is over it.
    pub hovered: bool,
    /// Whether a pointer went down on it and has not come up.
    pub pressed: bool,
    /// Whether the press is a finger's inside a scroller, and so may become a swipe, which cancels it.
    /// Then wait for a tap or a sideways drag before acting.
    pub may_swipe: bool,
    /// Whether it has the keyboard.
    pub focused: bool,
    /// Whether it takes input. A disabled widget is dimmed for it.
    pub enabled: bool,
    /// Whether it runs from right to left, as the language does. Layout mirrors its children; what it
    /// draws itself, it should pass through [`Self::mirror`].
    pub mirrored: bool,
}

impl Look {
    /// Its rectangle, in its own coordinates.
    pub fn rect(&self) -> Rect {
        Rect::from_size(self.size)
    }

    /// A part of it, moved to the other side if it is [mirrored](#structfield.mirrored).
    pub fn mirror(&self, part: Rect) -> Rect {
        if !self.mirrored {
            return part;
        }
        Rect {
            min: part.min.with_x(self.size.x - part.max.x),
            max: part.max.with_x(self.size.x - part.min.x),
        }
    }

    /// As [`Self::mirror`], for a point.
    pub fn mirror_point(&self, point: Vec2) -> Vec2 {
        self.mirror(Rect { min: point, max: point }).min
    }

    /// A step as an unmirrored widget would see it.
    pub fn mirror_step(&self, way: Direction) -> IVec2 {
        way.offset() * if self.mirrored { ivec2(-1, 1) } else { IVec2::ONE }
    }
}

/// What the player did to a widget.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WidgetInput {
    /// The primary button or a finger did something at a point, in the widget's own coordinates.
    Pointer(PointerPhase, Vec2),
    /// The wheel turned this many lines. Positive is up or left.
    Wheel(Vec2),
    /// `left`, `right`, `up` or `down`. Unless it is consumed, the focus moves that way.
    Move(Direction),
    /// `confirm`.
    Confirm,
    /// A key and whether Shift is down, before it is read as an action.
    Key(Key, bool),
    /// Text that was typed or pasted.
    Text(String),
    /// Text that an input method is composing.
    Compose(String),
    /// A letter with Control or Command.
    Shortcut(char),
    /// Left, Right, Backspace or Delete with Control or Alt, for a widget with a caret, and whether
    /// Shift is down. Unless it is consumed, it comes again as a [`Key`](Self::Key).
    WordKey(Key, bool),
    /// A double click or more at a point: how many, after the last has come as a press.
    Clicks(u32, Vec2),
    /// A drag or a glide would move a scroller's content this far. Consume it only if that moved, so
    /// that at its end the scroller around it takes over.
    Swipe(Vec2),
    /// Its [`focus_rect`](Widget::focus_rect) has been scrolled out of sight, and this is what shows.
    /// Unless it moves its cursor there, the focus goes to another widget.
    InView(Rect),
}

/// A widget's answer to input.
#[derive(Debug, Default)]
pub struct Reply {
    pub(super) is_consumed: bool,
    pub(super) events: Vec<UiEvent>,
    pub(super) has_changed: bool,
    pub(super) copied: Option<String>,
}

impl Reply {
    /// Keeps the input from the widgets around this one.
    pub fn consume(&mut self) {
        self.is_consumed = true;
    }

    /// Consumes the input, and sends an event once the widget has returned.
    pub fn send(&mut self, event: UiEvent) {
        self.consume();
        self.events.push(event);
    }

    /// Has the widget prepared and laid out again.
    pub fn refresh(&mut self) {
        self.has_changed = true;
    }

    /// Puts text on the clipboard.
    pub fn copy(&mut self, text: impl Into<String>) {
        self.copied = Some(text.into());
    }
}

/// A part of a window. The built-in widgets use nothing but this trait and the rest of the public API,
/// so yours can do all that they do.
///
/// ```
/// use proscenium::prelude::*;
/// use proscenium::ui::{Description, Look, Role, Theme, Widget};
///
/// /// A dot for each life.
/// struct Lives(u8);
///
/// impl Widget for Lives {
///     fn measure(&self, _: &Theme, _: Option<f32>) -> Vec2 {
///         vec2(12.0 * f32::from(self.0), 12.0)
///     }
///
///     fn draw(&self, painter: &mut Painter, _: &Look) {
///         for life in 0..self.0 {
///             let dot = Path::circle((6.0 + 12.0 * f32::from(life), 6.0), 5.0);
///             painter.fill(&dot, Color::hex(0xe2524b));
///         }
///     }
///
///     fn describe(&self, look: &Look) -> Option<Description> {
///         Some(Description::new(Role::Bar, "Lives", look.rect()).value(self.0))
///     }
/// }
///
/// fn show_lives(cx: &mut Context) -> Result<EntityId> {
///     cx.open(Window::new(Lives(3)).place(Place::TOP))
/// }
/// ```
#[allow(unused_variables)]
pub trait Widget: Any {
    /// Draws it within [`Look::rect`].
    fn draw(&self, painter: &mut Painter, look: &Look);

    /// Called before layout whenever it, the theme or the language has changed: the time to shape text.
    fn prepare(&mut self, cx: &Context, theme: &Theme) {}

    /// The size that it would like, if it has no children. `width` is the room that there is, if
    /// that is limited; zero asks for the least that it can do with.
    fn measure(&self, theme: &Theme, width: Option<f32>) -> Vec2 {
        Vec2::ZERO
    }

    /// As [`Self::measure`], with a limit on its height, if it can make do with one by scrolling.
    /// This is asked when its window would not fit the screen.
    fn measure_within(&self, theme: &Theme, width: Option<f32>, height: f32) -> Option<Vec2> {
        None
    }

    /// The room that it keeps for itself around its children. This is never mirrored.
    fn insets(&self, theme: &Theme) -> Edges {
        Edges::default()
    }

    /// Called after layout, if it has been prepared or its size has changed.
    fn arrange(&mut self, look: &Look) {}

    /// Says what it is, for tests, the play-tester and screen readers. One that only holds others, or
    /// is only for looks, has nothing to say.
    fn describe(&self, look: &Look) -> Option<Description> {
        None
    }

    /// Whether the keyboard's focus can rest on it.
    fn is_focusable(&self) -> bool {
        false
    }

    /// The part of it that the focus moves to and from.
    fn focus_rect(&self, look: &Look) -> Rect {
        look.rect()
    }

    /// A tooltip for the part of it that the cursor is on. It wins over the whole widget's.
    fn hint(&self) -> Option<&Phrase> {
        None
    }

    /// Where its caret is, if it takes text. That turns the system's input method on.
    fn caret(&self, look: &Look) -> Option<Rect> {
        None
    }

    /// How far it may draw outside its rectangle.
    fn overhang(&self, look: &Look) -> f32 {
        0.0
    }

    /// How far it has scrolled, if it has more than it can show. That makes it a *scroller*: its
    /// children are moved back by this, and it gets [swipes](WidgetInput::Swipe). It takes the focus
    /// only while nothing in view inside it can.
    fn scroll_offset(&self) -> Option<Vec2> {
        None
    }

    /// Asks a scroller to bring a rectangle of its own coordinates into view.
    fn reveal(&mut self, rect: Rect) {}

    /// Reacts to the player. What it does not consume goes on to its parent.
    fn input(&mut self, input: &WidgetInput, look: &Look, reply: &mut Reply) {}

    /// Called every tick after layout, for a widget that moves, hides or adds its children.
    fn manage_children(cx: &mut Context, id: EntityId) -> Result<()>
    where
        Self: Sized,
    {
        Ok(())
    }
}
