//! Widgets that are pressed.

use super::caption::Caption;
use crate::game::Context;
use crate::geom::{Rect, Vec2, vec2};
use crate::input::PointerPhase;
use crate::paint::{Painter, Path, Stroke};
use crate::text::Phrase;
use crate::ui::{Description, Look, Reply, Role, Theme, UiEvent, Widget, WidgetInput};

/// Whether the input presses the widget. A slow or shaky click counts, and one let go outside does not.
fn is_press(input: &WidgetInput, look: &Look, is_armed: &mut bool, reply: &mut Reply) -> bool {
    match *input {
        WidgetInput::Pointer(PointerPhase::Down, _) => *is_armed = true,
        WidgetInput::Pointer(PointerPhase::Cancel, _) => *is_armed = false,
        WidgetInput::Pointer(PointerPhase::Up, at) => {
            return std::mem::take(is_armed) && look.rect().contains(at);
        }
        WidgetInput::Pointer(PointerPhase::Tap, _) => reply.consume(),
        WidgetInput::Confirm => return true,
        _ => {}
    }
    false
}

/// A push button. Sends [`UiEvent::Pressed`].
///
/// ```
/// # use proscenium::prelude::*;
/// let quit = Button::new("Quit").on_press(|cx| {
///     cx.quit();
///     Ok(())
/// });
/// let window = Window::new(quit).focused();
/// ```
#[derive(Debug)]
#[must_use]
pub struct Button {
    /// Whether it is shown as the chosen one of several, as in a toolbar.
    pub selected: bool,
    caption: Caption,
    is_armed: bool,
}

impl Button {
    /// A button with some text.
    pub fn new(text: impl Into<Phrase>) -> Self {
        Self { selected: false, caption: Caption::new(text), is_armed: false }
    }

    /// Sets whether it is [selected](#structfield.selected).
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    /// Changes what it says.
    pub fn set_text(&mut self, text: impl Into<Phrase>) {
        self.caption.phrase = text.into();
    }
}

impl Widget for Button {
    fn describe(&self, look: &Look) -> Option<Description> {
        Some(
            Description::new(Role::Button, self.caption.text(), look.rect())
                .selected(self.selected),
        )
    }

    fn draw(&self, painter: &mut Painter, look: &Look) {
        let light = match (look.enabled, look.pressed, look.hovered) {
            (true, true, _) => -0.2,
            (true, _, true) => 0.15,
            _ => 0.0,
        };
        look.theme.draw_raised(painter, look.rect(), light);
        if self.selected {
            let Theme { radius, accent, .. } = *look.theme;
            painter.fill(&Path::rounded_rect(look.rect(), radius), accent.with_alpha(0.4));
        }
        if look.focused {
            look.theme.draw_focus(painter, look.rect());
        }
        self.caption.draw(painter, look.rect().translated((0.0, f32::from(light < 0.0))), 0.5);
    }

    fn prepare(&mut self, cx: &Context, theme: &Theme) {
        self.caption.prepare(cx, &theme.text);
    }

    fn measure(&self, theme: &Theme, _: Option<f32>) -> Vec2 {
        (self.caption.size() + vec2(2.0, 0.5) * theme.inset()).max(Vec2::splat(theme.row_height()))
    }

    fn is_focusable(&self) -> bool {
        true
    }

    fn input(&mut self, input: &WidgetInput, look: &Look, reply: &mut Reply) {
        if is_press(input, look, &mut self.is_armed, reply) {
            reply.send(UiEvent::Pressed);
        }
    }
}

/// A box to tick, with some text. Sends [`UiEvent::Toggled`].
#[derive(Debug)]
#[must_use]
pub struct Checkbox {
    /// Whether it is ticked.
    pub checked: bool,
    caption: Caption,
    is_armed: bool,
}

impl Checkbox {
    /// A checkbox with some text.
    pub fn new(text: impl Into<Phrase>, checked: bool) -> Self {
        Self { checked, caption: Caption::new(text), is_armed: false }
    }

    fn side(theme: &Theme) -> f32 {
        (theme.text.size * 1.25).round()
    }
}

impl Widget for Checkbox {
    fn describe(&self, look: &Look) -> Option<Description> {
        Some(
            Description::new(Role::Checkbox, self.caption.text(), look.rect())
                .selected(self.checked),
        )
    }

    fn draw(&self, painter: &mut Painter, look: &Look) {
        let (theme, side) = (&look.theme, Self::side(&look.theme));
        let square = look.mirror(Rect::new(0.0, (look.size.y - side) / 2.0, side, side));
        theme.draw_sunken(painter, square);
        if look.hovered {
            painter.fill(&Path::rounded_rect(square, theme.radius), theme.accent.with_alpha(0.15));
        }
        if self.checked {
            let tick = Path::polyline(
                [(0.26, 0.52), (0.44, 0.7), (0.75, 0.32)].map(|at| square.point_at(at)),
            );
            painter.stroke(&tick, &Stroke::new(side / 8.0, theme.accent));
        }
        if look.focused {
            theme.draw_focus(painter, square.expanded(1.0));
        }
        let beside = look.rect().translated((side + theme.inset() * 0.7, 0.0));
        self.caption.draw_at_start(painter, look.mirror(beside), look);
    }

    fn prepare(&mut self, cx: &Context, theme: &Theme) {
        self.caption.prepare(cx, &theme.text);
    }

    fn measure(&self, theme: &Theme, _: Option<f32>) -> Vec2 {
        let text = self.caption.size();
        vec2(
            Self::side(theme) + theme.inset() * 0.7 + text.x,
            text.y.max(Self::side(theme) + 4.0).max(theme.touch_size),
        )
    }

    fn is_focusable(&self) -> bool {
        true
    }

    fn input(&mut self, input: &WidgetInput, look: &Look, reply: &mut Reply) {
        if is_press(input, look, &mut self.is_armed, reply) {
            self.checked ^= true;
            reply.send(UiEvent::Toggled(self.checked));
        }
    }
}
