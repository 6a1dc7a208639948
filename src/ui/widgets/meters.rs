//! Widgets that show a number as a length.

use std::ops::RangeInclusive;

use super::grip::Grip;
use crate::anim::Direction;
use crate::color::Color;
use crate::geom::{Rect, Vec2, vec2};
use crate::input::PointerPhase;
use crate::paint::{Brush, Painter, Path, Stroke};
use crate::ui::{Description, Look, Reply, Role, Theme, UiEvent, Widget, WidgetInput};

fn draw_track(painter: &mut Painter, look: &Look, rect: Rect, share: f32, color: Color) {
    let theme = &look.theme;
    theme.draw_sunken(painter, rect);
    let inside = rect.expanded(-2.0);
    let filled = look.mirror(Rect { max: inside.point_at((share.min(1.0), 1.0)), ..inside });
    if share > 0.0 && !filled.is_empty() {
        let stops = [(0.0, color), (1.0, color * Color::rgb(0.8, 0.72, 0.72))];
        let brush = Brush::linear(inside.min, (inside.min.x, inside.max.y), stops);
        painter.fill(&Path::rounded_rect(filled, theme.radius - 2.0), brush);
    }
}

/// A gauge, such as for health.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Bar {
    /// How full it is, from 0 to 1.
    pub value: f32,
    color: Option<Color>,
}

impl Bar {
    /// A bar in the theme's accent.
    pub fn new(value: f32) -> Self {
        Self { value, color: None }
    }

    /// Uses a colour of its own.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }
}

impl Widget for Bar {
    fn describe(&self, look: &Look) -> Option<Description> {
        let percent = format!("{:.0}%", self.value * 100.0);
        Some(Description::new(Role::Bar, "", look.rect()).value(percent))
    }

    fn draw(&self, painter: &mut Painter, look: &Look) {
        draw_track(painter, look, look.rect(), self.value, self.color.unwrap_or(look.theme.accent));
    }

    fn measure(&self, theme: &Theme, _: Option<f32>) -> Vec2 {
        (vec2(4.0, 0.8) * theme.text.size).round()
    }
}

/// A number to drag, or to step with `left` and `right`. Sends [`UiEvent::Slid`].
///
/// ```
/// use proscenium::prelude::*;
/// use proscenium::ui::{Slider, UiEvent};
///
/// fn open_volume(cx: &mut Context) -> Result<()> {
///     let window = cx.open(Window::new(Slider::new(0.0..=1.0, 0.8).step(0.1)).modal())?;
///     cx.listen_at(window, |cx, event: &mut Message<UiEvent>| {
///         if let UiEvent::Slid(volume) = **event {
///             cx.audio().set_volume("music", volume);
///         }
///         Ok(())
///     });
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Slider {
    /// The number.
    pub value: f32,
    range: RangeInclusive<f32>,
    step: Option<f32>,
    grip: Grip,
}

impl Slider {
    /// A slider that drags smoothly, and that keys cross in twenty steps.
    pub fn new(range: RangeInclusive<f32>, value: f32) -> Self {
        Self { value, range, step: None, grip: Grip::default() }
    }

    /// Makes it move only by this much, from the start of its range.
    pub fn step(self, step: f32) -> Self {
        Self { step: Some(step).filter(|step| *step > 0.0), ..self }
    }

    fn span(&self) -> f32 {
        self.range.end() - self.range.start()
    }

    fn step_length(&self) -> f64 {
        let span = decimal(*self.range.end()) - decimal(*self.range.start());
        self.step.map_or(span / 20.0, decimal)
    }

    fn slide_to(&mut self, mut value: f64, reply: &mut Reply) {
        let (start, end) = (decimal(*self.range.start()), decimal(*self.range.end()));
        let step = self.step_length();
        if self.step.is_some() {
            value = start + ((value - start) / step).round() * step;
        }
        // Three steps of a third must reach 1.
        let mark = [start, 0.0, end].into_iter().find(|mark| (value - mark).abs() < step * 1e-4);
        let value = mark.unwrap_or(value).min(end).max(start) as f32;
        reply.consume();
        if std::mem::replace(&mut self.value, value) != value {
            reply.send(UiEvent::Slid(value));
        }
    }

    /// The handle's radius, and the line along which its centre moves.
    fn rail(look: &Look) -> (f32, Rect) {
        let radius = (look.theme.text.size * 0.55).round();
        (radius, Rect::from_center(look.size / 2.0, (look.size.x - 2.0 * radius, 0.0)))
    }
}

/// A number as it was written: 0.1, and not the 0.100000001 that stands for it.
fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

impl Widget for Slider {
    fn describe(&self, look: &Look) -> Option<Description> {
        Some(Description::new(Role::Slider, "", look.rect()).value(self.value))
    }

    fn draw(&self, painter: &mut Painter, look: &Look) {
        let (theme, (radius, rail)) = (&look.theme, Self::rail(look));
        let share = ((self.value - self.range.start()) / self.span().max(f32::MIN_POSITIVE))
            .clamp(0.0, 1.0);
        draw_track(painter, look, rail.expanded(radius / 2.0), share, theme.accent);
        let center = look.mirror_point(rail.point_at((share, 0.5)));
        let handle =
            Path::circle(center, radius - if look.hovered || look.pressed { 0.5 } else { 1.5 });
        painter.fill(&handle, theme.text.color);
        painter.stroke(&handle, &Stroke::new(1.5, theme.sunken));
        if look.focused {
            painter.stroke(&Path::circle(center, radius + 1.0), &Stroke::new(2.0, theme.accent));
        }
    }

    fn measure(&self, theme: &Theme, _: Option<f32>) -> Vec2 {
        (vec2(6.0, 1.5) * theme.text.size).round().max(Vec2::splat(theme.touch_size))
    }

    fn is_focusable(&self) -> bool {
        true
    }

    fn input(&mut self, input: &WidgetInput, look: &Look, reply: &mut Reply) {
        if let Some(hold) = self.grip.follow(input, look) {
            let (_, rail) = Self::rail(look);
            let share = (look.mirror_point(hold.at).x - rail.min.x) / rail.size().x;
            self.slide_to((self.range.start() + share * self.span()).into(), reply);
        }
        match *input {
            WidgetInput::Pointer(PointerPhase::DragStart | PointerPhase::Tap, _) => reply.consume(),
            WidgetInput::Move(way @ (Direction::East | Direction::West)) => {
                let change = f64::from(look.mirror_step(way).x) * self.step_length();
                self.slide_to(decimal(self.value) + change, reply);
            }
            _ => {}
        }
    }
}
