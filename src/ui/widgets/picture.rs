use crate::geom::{Affine2, Vec2};
use crate::paint::Painter;
use crate::scene::{Kind, Sprite};
use crate::ui::{Look, Theme, Widget};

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
