//! The words of one of Tiled's text objects.

use serde::{Deserialize, Serialize};

use super::Region;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2};
use crate::paint::Painter;
use crate::scene::{Kind, Text};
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
    fn lay_out(&self) -> (Text, Affine2) {
        let mut style =
            TextStyle::new(self.size).color(self.color).align(self.align).line_height(1.2);
        style.bold = self.bold;
        let mut text = Text::new(self.text.as_str(), style);
        if self.wrap {
            text = text.wrap(self.room.x);
        }
        let across = match self.align {
            TextAlign::Left | TextAlign::Start => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right => 1.0,
        };
        let indent = (self.room - text.layout().size()) * Vec2::new(across, self.sink);
        let placed = Affine2::from_angle_translation(self.rotation, self.at);
        (text, placed * Affine2::from_translation(indent))
    }
}

/// The kind of a layer of regions that have words. They are no entities of their own, so that a map
/// has the same entities, and a replay the same hashes, whether it has any or not.
pub(super) struct Letterings(Vec<(Text, Affine2)>);

impl Letterings {
    pub fn of(regions: &[Region]) -> Option<Self> {
        let all = regions.iter().filter_map(|region| region.lettering.as_deref());
        let texts: Vec<_> = all.map(Lettering::lay_out).collect();
        (!texts.is_empty()).then_some(Self(texts))
    }
}

impl Kind for Letterings {
    fn bounds(&self) -> Rect {
        let covered = |(text, to_layer): &(Text, Affine2)| {
            text.bounds().expanded(text.overhang()).transformed(*to_layer)
        };
        self.0.iter().map(covered).reduce(Rect::union).unwrap_or_default()
    }

    fn draw(&self, painter: &mut Painter) {
        for (text, to_layer) in &self.0 {
            text.draw(&mut painter.transformed(*to_layer));
        }
    }

    fn contains(&self, _: Vec2) -> bool {
        false
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
