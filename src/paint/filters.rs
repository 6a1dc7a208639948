//! What can be done to a picture of many entities as a whole.

use std::rc::Rc;

use glam::{Mat4, Vec3, Vec4};

use super::{Blend, Painter, Path};
use crate::assets::Image;
use crate::color::Color;
use crate::geom::{Rect, Vec2};

/// How bright each of red, green and blue looks.
const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// Post-processing effects, such as blur and outline, for an entity with its descendants or for all
/// that a camera shows. Those are drawn together first. The steps then come in the order of the
/// fields; for another, nest two entities.
///
/// Lengths are in the entity's own units, or for a camera in screen units. Any field that is a number
/// or a colour can be tweened, and so can the whole.
///
/// ```
/// # use proscenium::prelude::*;
/// fn highlight(cx: &mut Context, chest: EntityId) -> Result<()> {
///     let filters = Filters::new().outline(2.0, Color::WHITE);
///     *cx.entity_mut(chest)?.filters_mut() = filters;
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Filters {
    /// Only what lies inside this is drawn, or picked.
    pub stencil: Option<Stencil>,
    /// The width of a line around everything opaque. It is smooth up to about 16 device pixels.
    pub outline: f32,
    /// The colour of that line.
    pub outline_color: Color,
    /// The standard deviation of a Gaussian blur.
    pub blur: f32,
    /// A fragment shader of the game's own.
    pub shader: Option<Shader>,
    /// What the shader gets as `parameters`.
    pub parameters: [f32; 4],
    /// How far past the entities the shader may draw.
    pub margin: f32,
    /// A change of colours, such as a tone.
    pub colors: ColorMatrix,
    /// How the result combines with what is behind it.
    pub blend: Blend,
}

impl Filters {
    /// Filters that change nothing, except that an entity with them fades as one picture.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the stencil.
    pub fn stencil(self, stencil: impl Into<Stencil>) -> Self {
        Self { stencil: Some(stencil.into()), ..self }
    }

    /// Sets the outline.
    pub fn outline(self, outline: f32, outline_color: Color) -> Self {
        Self { outline, outline_color, ..self }
    }

    /// Sets the blur.
    pub fn blur(self, blur: f32) -> Self {
        Self { blur, ..self }
    }

    /// Sets the shader, and how far past the entities it may draw.
    pub fn shader(self, shader: Shader, margin: f32) -> Self {
        Self { shader: Some(shader), margin, ..self }
    }

    /// Sets the change of colours.
    pub fn colors(self, colors: ColorMatrix) -> Self {
        Self { colors, ..self }
    }

    /// Sets the blend mode.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// How far past its content the result may reach.
    pub(crate) fn reach(&self) -> f32 {
        self.outline.max(0.0) + self.blur.max(0.0) * 3.0 + self.margin.max(0.0)
    }

    pub(crate) fn reads_time(&self) -> bool {
        self.shader.as_ref().is_some_and(|shader| shader.0.reads_time)
    }

    /// Whether they change anything, at full opacity.
    pub(crate) fn have_effect(&self) -> bool {
        self.stencil.is_some() || self.change_colors()
    }

    /// Whether they do more than cut the picture out.
    pub(crate) fn change_colors(&self) -> bool {
        let Self { outline, blur, shader, colors, blend, .. } = self;
        (shader.is_some() || *outline > 0.0 || *blur > 0.0)
            || (*colors, *blend) != Default::default()
    }
}

/// A shape to clip by. For a rectangle, [`Entity::set_clip`](crate::scene::Entity::set_clip) costs less.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stencil {
    /// The inside of a path.
    Path(Path),
    /// An image's opacity, stretched over a rectangle.
    Image(Image, Rect),
}

impl From<Path> for Stencil {
    fn from(path: Path) -> Self {
        Self::Path(path)
    }
}

impl Stencil {
    pub(crate) fn draw(&self, painter: &mut Painter) {
        match self {
            Self::Path(path) => painter.fill(path, Color::WHITE),
            Self::Image(image, rect) => painter.image(image, *rect),
        }
    }

    pub(crate) fn contains(&self, point: Vec2) -> bool {
        match self {
            Self::Path(path) => path.contains(point),
            Self::Image(image, rect) => {
                let pixel = ((point - rect.min) / rect.size() * image.size()).as_uvec2();
                rect.contains(point) && image.color_at(pixel).a >= 0.5
            }
        }
    }
}

/// A fragment shader that has compiled. See [`Context::shader`](crate::game::Context::shader).
#[derive(Clone, Debug, PartialEq)]
pub struct Shader(pub(crate) CompiledShader);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompiledShader {
    pub source: Rc<str>,
    /// The driver has found that it uses `time`, so its picture is never still.
    pub reads_time: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum ShaderUse {
    Filter,
    Material,
}

/// A linear change of red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct ColorMatrix {
    pub(crate) factors: Mat4,
    pub(crate) offset: Vec4,
}

impl Default for ColorMatrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl ColorMatrix {
    /// No change.
    pub const IDENTITY: Self = Self { factors: Mat4::IDENTITY, offset: Vec4::ZERO };

    /// From one row for each of red, green, blue and alpha: four factors, then a constant.
    pub fn new(rows: [[f32; 5]; 4]) -> Self {
        let column = |index: usize| Vec4::from(rows.map(|row| row[index]));
        Self {
            factors: Mat4::from_cols(column(0), column(1), column(2), column(3)),
            offset: column(4),
        }
    }

    /// Drains a share of the colour, then adds -1 to 1 to each channel, as RPG Maker's tones do.
    pub fn tone(red: f32, green: f32, blue: f32, gray: f32) -> Self {
        let column = |axis: Vec3| axis.lerp(Vec3::splat(axis.dot(LUMA)), gray).extend(0.0);
        let factors = Mat4::from_cols(column(Vec3::X), column(Vec3::Y), column(Vec3::Z), Vec4::W);
        Self { factors, offset: Vec4::new(red, green, blue, 0.0) }
    }

    /// Multiplies by a colour, as a tint does.
    pub fn multiply(Color { r, g, b, a }: Color) -> Self {
        Self { factors: Mat4::from_diagonal(Vec4::new(r, g, b, a)), ..Self::IDENTITY }
    }

    /// Lays a colour over everything as far as its alpha says: the white flash of a hit.
    pub fn cover(Color { r, g, b, a }: Color) -> Self {
        Self {
            factors: Mat4::from_scale(Vec3::splat(1.0 - a)),
            offset: Vec4::new(r, g, b, 0.0) * a,
        }
    }

    /// Turns every hue by an angle. A third of a turn makes red green.
    pub fn hue(angle: f32) -> Self {
        Self { factors: Mat4::from_axis_angle(Vec3::ONE.normalize(), angle), ..Self::IDENTITY }
    }

    /// This change, and then another.
    pub fn then(self, next: Self) -> Self {
        Self {
            factors: next.factors * self.factors,
            offset: next.factors * self.offset + next.offset,
        }
    }
}
