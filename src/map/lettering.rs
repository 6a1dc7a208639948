//! The words of one of Tiled's text objects.

use serde::{Deserialize, Serialize};

use crate::color::Color;
use crate::geom::Vec2;
use crate::scene::{Anchor, Entity, Text};
use crate::text::{TextAlign, TextStyle};

/// Text in a box, which is turned about its top left corner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Lettering {
    pub text: String,
    pub at: Vec2,
    pub room: Vec2,
    pub rotation: f32,
    pub size: f32,
    pub color: Color,
    pub bold: bool,
    pub wrap: bool,
    pub align: TextAlign,
    /// How much of the spare height goes above the text, from 0 to 1.
    pub sink: f32,
}

/// Tiled's defaults.
impl Default for Lettering {
    fn default() -> Self {
        Self {
            text: String::new(),
            at: Vec2::ZERO,
            room: Vec2::ZERO,
            rotation: 0.0,
            size: 16.0,
            color: Color::BLACK,
            bold: false,
            wrap: false,
            align: TextAlign::Left,
            sink: 0.0,
        }
    }
}

impl Lettering {
    pub fn to_entity(&self) -> Entity {
        let mut style =
            TextStyle::new(self.size).color(self.color).align(self.align).line_height(1.2);
        style.bold = self.bold;
        let mut text = Text::new(self.text.as_str(), style);
        if self.wrap {
            text = text.wrap(self.room.x);
        }
        let across = match self.align {
            TextAlign::Left => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right => 1.0,
        };
        let indent = (self.room - text.layout().size()) * Vec2::new(across, self.sink);
        let mut entity = Entity::new(text).at(self.at).anchor(Anchor::Point(-indent));
        entity.rotation = self.rotation;
        entity
    }
}
