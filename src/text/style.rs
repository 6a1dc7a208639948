use super::Font;
use crate::color::Color;
use crate::geom::Vec2;

/// Where lines lie within the width of their text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TextAlign {
    /// At the left.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
    /// Where each paragraph begins: at the right if it runs from right to left.
    Start,
}

/// How a whole text looks. Control codes override parts of it.
///
/// ```
/// # use proscenium::prelude::*;
/// let heading = TextStyle::new(24.0).bold().color(Color::hex(0xfbcf4f)).outline(2.0, Color::BLACK);
/// let banner = Entity::text("Floor 2", heading).anchor(Anchor::CENTER);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct TextStyle {
    /// The font and its fallbacks.
    pub font: Font,
    /// The height of an em, in local units.
    pub size: f32,
    /// The colour of the letters.
    pub color: Color,
    /// Whether it is bold.
    pub bold: bool,
    /// From 100 for thin to 900 for black. The default is 400, and bold is at least 700. A variable
    /// font has every weight in its range; another gives the nearest of its faces.
    pub weight: u16,
    /// Whether it is italic.
    pub italic: bool,
    /// Space added after each letter, in ems. Scripts whose letters join take none.
    pub letter_spacing: f32,
    /// Where each line lies.
    pub align: TextAlign,
    /// The distance between baselines, as a multiple of the size.
    pub line_height: f32,
    /// The width and colour of a line around the letters.
    pub outline: Option<(f32, Color)>,
    /// The offset and colour of a shadow.
    pub shadow: Option<(Vec2, Color)>,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::new(16.0)
    }
}

impl TextStyle {
    /// White text in the bundled font.
    pub fn new(size: f32) -> Self {
        Self {
            font: Font::default(),
            size,
            color: Color::WHITE,
            bold: false,
            weight: 400,
            italic: false,
            letter_spacing: 0.0,
            align: TextAlign::Left,
            line_height: 1.3,
            outline: None,
            shadow: None,
        }
    }

    /// Sets the font.
    pub fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// Sets the size.
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Makes it bold.
    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Sets the [weight](#structfield.weight).
    pub fn weight(self, weight: u16) -> Self {
        Self { weight, ..self }
    }

    /// Makes it italic.
    pub fn italic(self) -> Self {
        Self { italic: true, ..self }
    }

    /// Sets the space after each letter, in ems.
    pub fn letter_spacing(self, letter_spacing: f32) -> Self {
        Self { letter_spacing, ..self }
    }

    /// Sets the alignment.
    pub fn align(self, align: TextAlign) -> Self {
        Self { align, ..self }
    }

    /// Sets the line height.
    pub fn line_height(self, line_height: f32) -> Self {
        Self { line_height, ..self }
    }

    /// Adds an outline.
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some((width, color)), ..self }
    }

    /// Adds a shadow.
    pub fn shadow(self, offset: impl Into<Vec2>, color: Color) -> Self {
        Self { shadow: Some((offset.into(), color)), ..self }
    }
}
