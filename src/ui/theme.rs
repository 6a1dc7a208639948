use super::{Skin, VectorSkin};
use crate::color::Color;
use crate::geom::Rect;
use crate::paint::{Brush, Painter, Path, Stroke};
use crate::text::TextStyle;

/// Which of a theme's colours some text has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// The usual one.
    #[default]
    Normal,
    /// For headings and names.
    Accent,
    /// For hints.
    Muted,
}

/// How windows and widgets look. Change the fields of the default, and pass it to
/// [`Context::set_theme`](crate::game::Context::set_theme).
///
/// Widgets take their measures from the size of the text.
///
/// ```
/// # use proscenium::prelude::*;
/// fn restyle(cx: &mut Context) {
///     let mut theme = Theme::default();
///     theme.text.size = 22.0;
///     theme.accent = Color::hex(0x79cbf2);
///     cx.set_theme(theme);
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Theme {
    /// The skin of windows that have none of their own.
    pub skin: Skin,
    /// The style of all text.
    pub text: TextStyle,
    /// Headings, focus, and the filled parts of bars, sliders and checkboxes.
    pub accent: Color,
    /// Hints and outlines.
    pub muted: Color,
    /// Raised things: buttons and handles.
    pub raised: Color,
    /// Sunken things: tracks and text fields.
    pub sunken: Color,
    /// The radius of widgets' corners.
    pub radius: f32,
    /// The least height of a button, a row of a menu and all else that is pressed, and the least width of a
    /// button. On a phone, make it about 40 of the window's logical pixels.
    pub touch_size: f32,
    text_scale: f32,
}

impl Default for Theme {
    fn default() -> Self {
        let skin = VectorSkin::new(Color::hex(0x352d4d).with_alpha(0.97))
            .gradient_to(Color::hex(0x221c35).with_alpha(0.97))
            .border(2.0, Color::hex(0x8b94b3))
            .shadow(14.0, Color::hex(0x14101f).with_alpha(0.55));
        Self {
            skin: skin.into(),
            text: TextStyle::new(18.0).color(Color::hex(0xf2f4f7)),
            accent: Color::hex(0xfbcf4f),
            muted: Color::hex(0x9aa3c0),
            raised: Color::hex(0x54567a),
            sunken: Color::hex(0x14101f),
            radius: 6.0,
            touch_size: 0.0,
            text_scale: 1.0,
        }
    }
}

impl Theme {
    /// By how much the player has [enlarged](crate::game::Comfort::text_size) text. The size of
    /// [`Self::text`] includes this, and a label's own size is multiplied by it.
    pub fn text_scale(&self) -> f32 {
        self.text_scale
    }

    pub(super) fn with_text_scale(mut self, scale: f32) -> Self {
        if scale != self.text_scale {
            self.text.size *= scale / self.text_scale.max(f32::EPSILON);
            self.text_scale = scale;
        }
        self
    }

    /// The colour of text in a tone.
    pub fn color(&self, tone: Tone) -> Color {
        match tone {
            Tone::Normal => self.text.color,
            Tone::Accent => self.accent,
            Tone::Muted => self.muted,
        }
    }

    /// The height of a button, a row of a menu and the like.
    pub fn row_height(&self) -> f32 {
        (self.text.size * 1.9).round().max(self.touch_size)
    }

    /// The space between a widget's edge and its text.
    pub fn inset(&self) -> f32 {
        (self.text.size * 0.65).round()
    }

    /// Draws something that can be pressed. `light` brightens it, or darkens it if negative.
    pub fn draw_raised(&self, painter: &mut Painter, rect: Rect, light: f32) {
        let shade = |amount: f32| {
            let factor = 1.0 + amount + light;
            self.raised * Color::rgb(factor, factor, factor)
        };
        let brush = Brush::linear(
            rect.min,
            (rect.min.x, rect.max.y),
            [(0.0, shade(0.1)), (1.0, shade(-0.12))],
        );
        painter.fill(&Path::rounded_rect(rect, self.radius), brush);
        self.draw_outline(painter, rect, 1.0, self.muted.with_alpha(0.55));
    }

    /// Draws something that holds a value.
    pub fn draw_sunken(&self, painter: &mut Painter, rect: Rect) {
        painter.fill(&Path::rounded_rect(rect, self.radius), self.sunken);
        self.draw_outline(painter, rect, 1.0, self.muted.with_alpha(0.4));
    }

    /// Draws the ring that shows the keyboard's focus, just inside `rect`.
    pub fn draw_focus(&self, painter: &mut Painter, rect: Rect) {
        self.draw_outline(painter, rect, 2.0, self.accent);
    }

    fn draw_outline(&self, painter: &mut Painter, rect: Rect, width: f32, color: Color) {
        let rect = Rect { min: painter.snap(rect.min), max: painter.snap(rect.max) };
        let path = Path::rounded_rect(rect.expanded(-width / 2.0), self.radius - width / 2.0);
        painter.stroke(&path, &Stroke::new(width, color));
    }
}
