//! Colours.

use std::ops::Mul;
use std::str::FromStr;

use glam::{Vec4, Vec4Swizzles};

use crate::error::{Error, invalid};

/// An sRGB colour with straight (not premultiplied) alpha. Channels run from 0 to 1.
///
/// The default is transparent. Data files and [`str::parse`] take any CSS colour. It is stored
/// exactly: as `#rrggbbaa` where that can hold it, and otherwise as `color(srgb r g b / a)`.
///
/// ```
/// # use proscenium::prelude::*;
/// assert_eq!("gold".parse::<Color>()?, Color::hex(0xffd700));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

impl Color {
    /// Opaque white. As a tint it changes nothing.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::BLACK.with_alpha(0.0);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// The same colour with another opacity.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// Red, green, blue and alpha as bytes.
    #[inline]
    pub fn to_bytes(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a].map(|channel| (channel * 255.0 + 0.5) as u8)
    }

    #[inline]
    pub(crate) fn lanes(self) -> Vec4 {
        Vec4::new(self.r, self.g, self.b, self.a)
    }

    /// What a vertex holds.
    #[inline]
    pub(crate) fn premultiplied_bytes(self) -> [u8; 4] {
        let unit = |lanes: Vec4| lanes.max(Vec4::ZERO).min(Vec4::ONE);
        let alpha = unit(self.lanes()).wwww().with_w(1.0);
        // Adding 2^23 leaves the nearest whole number in the lowest bits, far faster than a cast.
        (unit(self.lanes() * alpha) * 255.0 + 8_388_608.0).to_array().map(|it| it.to_bits() as u8)
    }

    #[inline]
    pub(crate) fn premultiplied(self) -> Self {
        let a = self.a.clamp(0.0, 1.0);
        Self { r: self.r * a, g: self.g * a, b: self.b * a, a }
    }
}

/// Multiplies channel by channel, as a tint does.
impl Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let [r, g, b, a] = (self.lanes() * other.lanes()).to_array();
        Self { r, g, b, a }
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(exact) = parse_exact(text) {
            return Ok(exact);
        }
        let [r, g, b, a] = csscolorparser::parse(text)
            .map_err(|_| invalid!("`{text}` is not a colour; try `gold` or `#ffd700`"))?
            .to_array();
        Ok(Self { r, g, b, a })
    }
}

/// The one form of CSS's that keeps any channel as it is. `csscolorparser` lacks it.
fn parse_exact(text: &str) -> Option<Color> {
    let inside = text.trim().strip_prefix("color(srgb ")?.strip_suffix(')')?;
    let (channels, alpha) = inside.split_once('/').unwrap_or((inside, "1"));
    let numbers = channels.split_whitespace().chain([alpha.trim()]).map(|it| it.parse().ok());
    let [r, g, b, a] = numbers.collect::<Option<Vec<f32>>>()?.try_into().ok()?;
    Some(Color { r, g, b, a })
}

impl serde::Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { r, g, b, a } = *self;
        if self.to_bytes().map(|byte| f32::from(byte) / 255.0) == [r, g, b, a] {
            serializer.serialize_str(&String::from(*self))
        } else {
            serializer.serialize_str(&format!("color(srgb {r} {g} {b} / {a})"))
        }
    }
}

impl TryFrom<String> for Color {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

/// As `#rrggbbaa`, which rounds it.
impl From<Color> for String {
    fn from(color: Color) -> Self {
        format!("#{:08x}", u32::from_be_bytes(color.to_bytes()))
    }
}
