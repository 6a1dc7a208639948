//! Tile objects become props, and all others regions.

use std::f32::consts::TAU;
use std::path::Path;

use serde_json::{Value, json};

use super::schema::{self, ObjectSource};
use super::{Document, Import, beside};
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::{Affine2, Rect, Vec2, vec2};
use crate::map::{GridShape, Map, Outline, Prop, Region};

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

    pub(super) fn prop(&mut self, object: &ObjectSource, gid: u32, map: &Map) -> Result<Prop> {
        self.warn_of_rest("an object", &object.rest, &[]);
        let (tile, set) = self.tile(map, gid, object.gid_in)?;
        let (own, asked) = (tile.art.size(), vec2(object.width, object.height));
        Ok(Prop {
            pivot: (set.alignment - Vec2::Y) * own,
            scale: Vec2::select(asked.cmpgt(Vec2::ZERO), asked / own, Vec2::ONE),
            rotation: object.rotation.to_radians(),
            flip: tile.flip,
            tint: Color::WHITE.with_alpha(object.opacity.unwrap_or(1.0)),
            visible: object.visible.unwrap_or(true),
            name: object.name.clone(),
            kind: kind_of(object).or(tile.art.data().get("class").ok()).unwrap_or_default(),
            data: schema::properties(&object.properties, "")?,
            ..Prop::new(tile.art, self.projection().transform_point2(vec2(object.x, object.y)))
        })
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
        if let Some(text) = object.text["text"].as_str() {
            self.warn(format!(
                "the text object `{id}` is not drawn; it is a region with a `text` property"
            ));
            data.set("text", text)?;
        }
        Ok(Region { id, kind: kind_of(object).unwrap_or_default(), outline, data })
    }
}

/// Tiled 1.9 alone called it `class`.
fn kind_of(object: &ObjectSource) -> Option<String> {
    [&object.kind, &object.class].into_iter().find(|kind| !kind.is_empty()).cloned()
}
