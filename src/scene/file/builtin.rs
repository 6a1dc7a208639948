//! Blueprints of the kinds that every registry knows.

use std::rc::Rc;

use kurbo::BezPath;
use serde::{Deserialize, Serialize};

use super::schema::unless;
use super::{Blueprint, Saving};
use crate::assets::{File, Image, Sampling};
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::{Rect, UVec2, Vec2};
use crate::paint::{Blend, Brush, Path, Stroke};
use crate::scene::text::Fit;
use crate::scene::{Entity, Kind, Shape, Sprite, Text};
use crate::text::{Font, RichText, TextAlign, TextStyle};

/// An entity's kind, if that is a `K` and is what draws it.
fn plain<K: Kind>(entity: &Entity) -> Option<&K> {
    entity.kind().filter(|_| entity.closure().is_none())
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GroupPlan {}

impl Blueprint for GroupPlan {
    fn build(&self, _: &File) -> Result<Entity> {
        Ok(Entity::group())
    }

    fn describe(entity: &Entity, _: &Saving) -> Result<Option<Self>> {
        Ok((entity.any_kind().is_none() && entity.closure().is_none()).then_some(Self {}))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpritePlan {
    image: String,
    region: Option<[u32; 4]>,
    sampling: Option<Sampling>,
    flip_x: Option<bool>,
    flip_y: Option<bool>,
    blend: Option<Blend>,
    /// These three are for frames that have a pivot, or that a packer trimmed or turned.
    bounds: Option<Rect>,
    trimmed: Option<Vec2>,
    turned: Option<bool>,
}

impl Blueprint for SpritePlan {
    fn build(&self, file: &File) -> Result<Entity> {
        let mut image: Image = file.load(&self.image)?;
        if let Some([left, top, width, height]) = self.region {
            image = image.region((left, top), (width, height))?;
        }
        image.sampling = self.sampling;
        let bounds = self.bounds.unwrap_or(Rect::from_size(image.size()));
        let picture = self.trimmed.map_or(bounds, |min| Rect { min, max: min });
        let sprite = Sprite::packed(image, self.turned == Some(true), bounds, picture);
        let sprite = sprite.flipped(self.flip_x == Some(true), self.flip_y == Some(true));
        Ok(Entity::sprite(sprite.blend(self.blend.unwrap_or_default())))
    }

    fn describe(entity: &Entity, saving: &Saving) -> Result<Option<Self>> {
        let Some(sprite) = plain::<Sprite>(entity) else { return Ok(None) };
        let image = sprite.image();
        let (corner, size, whole) =
            (UVec2::from(image.origin), UVec2::from(image.extent), image.bitmap.size);
        Ok(Some(Self {
            image: saving.path_of(image)?,
            region: unless([0, 0, whole.x, whole.y], [corner.x, corner.y, size.x, size.y]),
            sampling: image.sampling,
            flip_x: unless(false, sprite.flip_x),
            flip_y: unless(false, sprite.flip_y),
            blend: unless(Blend::Normal, sprite.blend),
            bounds: unless(Rect::from_size(image.size()), sprite.bounds()),
            trimmed: unless(sprite.bounds(), sprite.picture()).map(|picture| picture.min),
            turned: unless(false, sprite.turned),
        }))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ShapePlan {
    path: String,
    fill: Option<Brush>,
    stroke: Option<Stroke>,
    blend: Option<Blend>,
}

impl Blueprint for ShapePlan {
    fn build(&self, _: &File) -> Result<Entity> {
        let path = BezPath::from_svg(&self.path).map_err(|error| invalid!("in `path`: {error}"))?;
        let (fill, stroke) = (self.fill.clone(), self.stroke.clone());
        let blend = self.blend.unwrap_or_default();
        Ok(Entity::new(Shape { path: Path(Rc::new(path)), fill, stroke, blend }))
    }

    fn describe(entity: &Entity, _: &Saving) -> Result<Option<Self>> {
        Ok(plain(entity).cloned().map(|Shape { path, fill, stroke, blend }| Self {
            path: path.0.to_svg(),
            fill,
            stroke,
            blend: unless(Blend::Normal, blend),
        }))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TextPlan {
    text: String,
    size: Option<f32>,
    color: Option<Color>,
    bold: Option<bool>,
    weight: Option<u16>,
    italic: Option<bool>,
    letter_spacing: Option<f32>,
    align: Option<TextAlign>,
    line_height: Option<f32>,
    outline: Option<(f32, Color)>,
    shadow: Option<(Vec2, Color)>,
    wrap: Option<f32>,
    shrink_to_fit: Option<Vec2>,
}

impl Blueprint for TextPlan {
    fn build(&self, _: &File) -> Result<Entity> {
        let mut style = TextStyle::default();
        style.size = self.size.unwrap_or(style.size);
        style.color = self.color.unwrap_or(style.color);
        style.line_height = self.line_height.unwrap_or(style.line_height);
        style.bold = self.bold == Some(true);
        style.align = self.align.unwrap_or_default();
        style.weight = self.weight.unwrap_or(style.weight);
        style.italic = self.italic == Some(true);
        style.letter_spacing = self.letter_spacing.unwrap_or(style.letter_spacing);
        style.outline = self.outline;
        style.shadow = self.shadow;
        let text = Text::new(self.text.as_str(), style);
        Ok(Entity::new(match (self.shrink_to_fit, self.wrap) {
            (Some(size), _) => text.shrink_to_fit(size),
            (_, Some(width)) => text.wrap(width),
            _ => text,
        }))
    }

    fn describe(entity: &Entity, _: &Saving) -> Result<Option<Self>> {
        let Some(kind) = plain::<Text>(entity) else { return Ok(None) };
        let (text, style, usual) =
            (kind.layout().text(), kind.layout().style(), TextStyle::default());
        if style.font != Font::default() || *text != RichText::from(text.as_str()) {
            return Err(invalid!("text with a font or spans of its own needs its own blueprint"));
        }
        Ok(Some(Self {
            text: text.as_str().into(),
            size: unless(usual.size, style.size),
            color: unless(usual.color, style.color),
            bold: unless(false, style.bold),
            weight: unless(usual.weight, style.weight),
            italic: unless(false, style.italic),
            letter_spacing: unless(usual.letter_spacing, style.letter_spacing),
            align: unless(usual.align, style.align),
            line_height: unless(usual.line_height, style.line_height),
            outline: style.outline,
            shadow: style.shadow,
            wrap: if let Fit::Wrap(width) = kind.fit { Some(width) } else { None },
            shrink_to_fit: if let Fit::Shrink(size) = kind.fit { Some(size) } else { None },
        }))
    }
}
