//! Widgets that only show or hold something.

use crate::geom::{Affine2, Vec2};
use crate::paint::Painter;
use crate::scene::{Kind, Sprite};
use crate::ui::{Edges, Look, Skin, Theme, Widget};

/// A row, column or grid.
pub(in crate::ui) struct Container;

impl Widget for Container {
    fn draw(&self, _: &mut Painter, _: &Look) {}
}

/// A window's background.
#[derive(Default)]
pub(in crate::ui) struct Panel {
    pub skin: Option<Skin>,
    /// The tip of a bubble's tail.
    pub tip: Option<Vec2>,
}

impl Panel {
    fn skin<'a>(&'a self, theme: &'a Theme) -> &'a Skin {
        self.skin.as_ref().unwrap_or(&theme.skin)
    }
}

impl Widget for Panel {
    fn draw(&self, painter: &mut Painter, look: &Look) {
        self.skin(&look.theme).draw_with_tail(painter, look.rect(), self.tip);
    }

    fn insets(&self, theme: &Theme) -> Edges {
        self.skin(theme).padding
    }

    fn overhang(&self, look: &Look) -> f32 {
        self.skin(&look.theme).overhang()
            + self.tip.map_or(0.0, |tip| (tip.y - look.size.y).max(-tip.y))
    }
}

/// An image or a sprite. In a box of another shape, it keeps its own and is centred.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    sprite: Sprite,
    scale: f32,
}

impl Picture {
    /// A picture with each pixel one unit wide.
    pub fn new(picture: impl Into<Sprite>) -> Self {
        Self { sprite: picture.into(), scale: 1.0 }
    }

    /// Makes each pixel this many units wide.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Shows another picture.
    pub fn set_picture(&mut self, picture: impl Into<Sprite>) {
        self.sprite = picture.into();
    }
}

impl Widget for Picture {
    fn draw(&self, painter: &mut Painter, look: &Look) {
        let bounds = self.sprite.bounds();
        let scale = (look.size / bounds.size()).min_element();
        let corner = painter.snap((look.size - bounds.size() * scale) / 2.0) - bounds.min * scale;
        self.sprite.draw(&mut painter.transformed(Affine2::from_scale_angle_translation(
            Vec2::splat(scale),
            0.0,
            corner,
        )));
    }

    fn measure(&self, _: &Theme, _: Option<f32>) -> Vec2 {
        self.sprite.bounds().size() * self.scale
    }
}
