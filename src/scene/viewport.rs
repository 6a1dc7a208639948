use crate::geom::{Rect, UVec2, Vec2};

/// How the game's screen is fitted into the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scaling {
    /// The screen is as large as the window, in logical pixels. A larger window shows more.
    #[default]
    Expand,
    /// The screen keeps the app's size, and is scaled to fit, with bars on two sides.
    Letterbox,
    /// As `Letterbox`, but only by whole factors, with nearest sampling and pixel snapping.
    /// In a window too small for one to one, it is the same as `Letterbox`.
    PixelPerfect,
    /// As `PixelPerfect`, but as large as `Letterbox`. It is drawn at the next whole factor and then
    /// shrunk, so the art's pixels stay equal, with at most one blended pixel between two.
    Sharp,
}

/// Where the screen lies in the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    /// In device pixels.
    pub window: UVec2,
    /// The screen's top left corner, in device pixels.
    pub origin: Vec2,
    /// Device pixels to a screen unit.
    pub scale: f32,
    /// In screen units.
    pub size: Vec2,
    pub pixel_art: bool,
    /// Pixel art at a factor that is not whole: see [`Self::whole`].
    is_resampled: bool,
}

impl Viewport {
    pub fn new(scaling: Scaling, design: Vec2, window: UVec2, scale_factor: f32) -> Self {
        let pixels = window.max(UVec2::ONE).as_vec2();
        let fit = (pixels / design).min_element();
        let (scale, size) = match scaling {
            Scaling::Expand => (scale_factor, pixels / scale_factor),
            Scaling::PixelPerfect if fit >= 1.0 => (fit.floor(), design),
            Scaling::PixelPerfect | Scaling::Letterbox | Scaling::Sharp => (fit, design),
        };
        let origin = ((pixels - size * scale) / 2.0).round();
        let pixel_art = matches!(scaling, Scaling::PixelPerfect | Scaling::Sharp);
        let is_resampled = pixel_art && scale > 1.0 && scale.fract() > 0.0;
        Self { window, origin, scale, size, pixel_art, is_resampled }
    }

    /// The screen alone at the next whole factor, if it is to be drawn there and then shrunk.
    pub fn whole(&self) -> Option<Self> {
        let scale = self.scale.ceil();
        let window = (self.size * scale).as_uvec2();
        let whole = Self { window, origin: Vec2::ZERO, scale, is_resampled: false, ..*self };
        self.is_resampled.then_some(whole)
    }

    /// The same window, with a screen of any size fitted into it.
    pub fn showing(self, size: Vec2) -> Self {
        if size == self.size { self } else { Self::new(Scaling::Letterbox, size, self.window, 1.0) }
    }

    /// A texture, as the screen of a camera that draws into it.
    pub fn texture(&self, size: UVec2) -> Self {
        Self {
            window: size,
            origin: Vec2::ZERO,
            scale: 1.0,
            size: size.as_vec2(),
            is_resampled: false,
            ..*self
        }
    }

    pub fn to_screen(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.scale
    }

    pub fn to_pixel(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    /// The whole device pixels of a rectangle of the screen.
    pub fn pixels_of(self, rect: Rect) -> Rect {
        let rect = rect.intersection(Rect::from_size(self.size));
        Rect { min: self.to_pixel(rect.min).round(), max: self.to_pixel(rect.max).round() }
    }
}
