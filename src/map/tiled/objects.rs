//! Tile objects become props, and all others regions.

use std::f32::consts::TAU;
use std::path::Path;

use serde_json::{Value, json};

use super::schema::{self, ObjectSource, TextSource};
use super::{Document, Import, beside};
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::{Affine2, Rect, Vec2, vec2};
use crate::map::lettering::Lettering;
use crate::map::{GridShape, Map, Outline, Prop, Region};
use crate::text::TextAlign;

const ELLIPSE_CORNERS: u8 = 24;

impl Import<'_> {
    /// Fills in from an object's template whatever it does not set itself.
    pub(super) fn apply_template(&mut self, object: &mut Value) -> Result<()> {
        let Some(own) = object.as_object_mut() else { return Ok(()) };
        let Some(Value::String(path)) = own.remove("template") else { return Ok(()) };
        let document: Document = self.file.load(&path)?;
        let template = &document.0.0.0;
        if template["tileset"].is_object() && !own.contains_key("gid") {
            own.insert(
                "gid_in".into(),
                json!(self.add_tileset(&template["tileset"], &beside(Path::new(""), &path))?),
            );
        }
        let inherited =
            template["object"].as_object().ok_or_else(|| invalid!("`{path}` is not a template"))?;
        for (key, value) in inherited {
            match (own.get_mut(key), value) {
                // Of two properties with one name, the later wins.
                (Some(Value::Array(properties)), Value::Array(first)) if key == "properties" => {
                    _ = properties.splice(..0, first.clone())
                }
                (Some(_), _) => {}
                (None, _) => _ = own.insert(key.clone(), value.clone()),
            }
        }
        Ok(())
    }

    /// From objects' coordinates to the map's. On an isometric map, they count tile heights along both axes.
    pub(super) fn projection(&self) -> Affine2 {
        let half_width = self.grid.tile.x / self.grid.tile.y / 2.0;
        match self.grid.shape {
            GridShape::Isometric => {
                Affine2::from_cols(vec2(half_width, 0.5), vec2(-half_width, 0.5), Vec2::ZERO)
            }
            _ => Affine2::IDENTITY,
        }
    }

    /// `None` if no tileset has the object's tile.
    pub(super) fn prop(
        &mut self,
        object: &ObjectSource,
        gid: u32,
        map: &Map,
    ) -> Result<Option<Prop>> {
        self.warn_of_rest("an object", &object.rest, &[]);
        let Some((tile, set)) = self.tile(map, gid, object.gid_in)? else { return Ok(None) };
        // The tile's class becomes the prop's kind.
        let mut data = tile.art.data().clone();
        data.remove("class");
        data.0.extend(schema::properties(&object.properties, "")?.0);
        let (own, asked) = (tile.art.size(), vec2(object.width, object.height));
        Ok(Some(Prop {
            pivot: (set.alignment - Vec2::Y) * own,
            scale: Vec2::select(asked.cmpgt(Vec2::ZERO), asked / own, Vec2::ONE),
            rotation: object.rotation.to_radians(),
            flip: tile.flip,
            tint: Color::WHITE.with_alpha(object.opacity.unwrap_or(1.0)),
            visible: object.visible.unwrap_or(true),
            name: object.name.clone(),
            kind: kind_of(object).or(tile.art.data().get("class").ok()).unwrap_or_default(),
            data,
            number: number_of(object),
            ..Prop::new(tile.art, self.projection().transform_point2(vec2(object.x, object.y)))
        }))
    }

    /// A tile object whose tile is gone still has a place, a name and data that the game may need.
    pub(super) fn stand_in(&mut self, object: &ObjectSource, layer: &str) -> Result<Region> {
        let id = object.gid.unwrap_or_default() & 0x0fff_ffff;
        self.warn(format!(
            "layer `{layer}`: the tile id {id} is in no tileset, so its objects are regions of one point"
        ));
        let at = self.projection().transform_point2(vec2(object.x, object.y));
        Ok(Region { outline: Outline::Point(at), ..self.region(object, self.projection())? })
    }

    pub(super) fn region(&mut self, object: &ObjectSource, projection: Affine2) -> Result<Region> {
        self.warn_of_rest("an object", &object.rest, &[]);
        // Tiled turns a shape on the screen, after projecting it.
        let at = projection.transform_point2(vec2(object.x, object.y));
        let transform =
            Affine2::from_angle_translation(object.rotation.to_radians(), at) * projection;
        let place = |point: Vec2| transform.transform_point2(point);
        let rect = Rect::from_size((object.width, object.height));
        let outline = if !object.polygon.is_empty() {
            Outline::Polygon(object.polygon.iter().map(|&point| place(point.into())).collect())
        } else if !object.polyline.is_empty() {
            Outline::Polyline(object.polyline.iter().map(|&point| place(point.into())).collect())
        } else if object.point || rect.size() == Vec2::ZERO {
            Outline::Point(at)
        } else if object.ellipse {
            let angles = (0..ELLIPSE_CORNERS)
                .map(|corner| f32::from(corner) * TAU / f32::from(ELLIPSE_CORNERS));
            Outline::Polygon(
                angles
                    .map(|angle| place(rect.point_at(0.5 + Vec2::from_angle(angle) / 2.0)))
                    .collect(),
            )
        } else {
            Outline::Polygon(
                [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                    .map(|corner| place(rect.point_at(corner)))
                    .into(),
            )
        };
        let id = if object.name.is_empty() { object.id.to_string() } else { object.name.clone() };
        let mut data = schema::properties(&object.properties, "")?;
        let mut lettering = None;
        if let Some(text) = &object.text {
            self.warn_of_rest(&format!("the text object `{id}`"), &text.rest, &["kerning"]);
            data.set("text", &text.text)?;
            lettering = Some(Box::new(to_lettering(object, text, at)?));
            lettering.take_if(|_| object.visible == Some(false));
        }
        let (kind, number) = (kind_of(object).unwrap_or_default(), number_of(object));
        Ok(Region { id, kind, outline, data, number, lettering })
    }
}

fn to_lettering(object: &ObjectSource, text: &TextSource, at: Vec2) -> Result<Lettering> {
    let plain = Lettering::default();
    let color = text.color.as_deref().map_or(Ok(plain.color), schema::color)?;
    Ok(Lettering {
        text: text.text.clone(),
        at,
        room: vec2(object.width, object.height),
        rotation: object.rotation.to_radians(),
        size: text.pixelsize.unwrap_or(plain.size),
        color: color.with_alpha(color.a * object.opacity.unwrap_or(1.0)),
        bold: text.bold,
        wrap: text.wrap,
        align: match text.halign.as_str() {
            "center" => TextAlign::Center,
            "right" => TextAlign::Right,
            _ => TextAlign::Left,
        },
        sink: match text.valign.as_str() {
            "center" => 0.5,
            "bottom" => 1.0,
            _ => 0.0,
        },
    })
}

/// Tiled counts from 1, and before 0.11 did not count.
fn number_of(object: &ObjectSource) -> Option<u32> {
    Some(object.id).filter(|&id| id > 0)
}

/// Tiled 1.9 alone called it `class`.
fn kind_of(object: &ObjectSource) -> Option<String> {
    [&object.kind, &object.class].into_iter().find(|kind| !kind.is_empty()).cloned()
}
