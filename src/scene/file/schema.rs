//! What a scene file says of any entity.

use serde::{Deserialize, Serialize};
use toml::Table;

use crate::color::Color;
use crate::geom::{Rect, Vec2};
use crate::scene::{Anchor, Entity, Layer, Sorting};

/// Version 2 added `elevation`. A scene without that is written as version 1.
pub(super) const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Document<R> {
    pub version: u32,
    #[serde(default = "Vec::new")]
    pub entities: Vec<R>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Row {
    pub kind: String,
    pub id: Option<String>,
    pub name: Option<String>,
    pub parent: Option<String>,
    pub at: Option<Vec2>,
    pub elevation: Option<f32>,
    pub rotation: Option<f32>,
    pub scale: Option<Vec2>,
    pub anchor: Option<Anchor>,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub tint: Option<Color>,
    pub z: Option<i32>,
    pub layer: Option<i16>,
    pub sorting: Option<Sorting>,
    pub pickable: Option<bool>,
    pub clip: Option<Rect>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub with: Table,
}

/// A value, unless it need not be written.
pub(super) fn unless<T: PartialEq>(usual: T, value: T) -> Option<T> {
    (value != usual).then_some(value)
}

impl Row {
    pub fn new(kind: &str, with: Table, entity: &Entity) -> Self {
        let usual = Entity::group();
        Self {
            kind: kind.into(),
            id: None,
            name: entity.name().map(Into::into),
            parent: None,
            at: unless(usual.position, entity.position),
            elevation: unless(usual.elevation, entity.elevation),
            rotation: unless(usual.rotation, entity.rotation),
            scale: unless(usual.scale, entity.scale),
            anchor: unless(usual.anchor, entity.anchor),
            visible: unless(usual.visible, entity.visible),
            opacity: unless(usual.opacity, entity.opacity),
            tint: unless(usual.tint, entity.tint),
            z: unless(usual.z, entity.z),
            layer: entity.layer.map(|layer| layer.0),
            sorting: unless(usual.sorting, entity.sorting),
            pickable: unless(usual.pickable, entity.pickable),
            clip: entity.clip(),
            with,
        }
    }

    pub fn apply(&self, entity: &mut Entity) {
        self.name.iter().for_each(|name| entity.set_name(name));
        self.clip.iter().for_each(|&clip| entity.set_clip(Some(clip)));
        entity.position = self.at.unwrap_or(entity.position);
        entity.elevation = self.elevation.unwrap_or(entity.elevation);
        entity.rotation = self.rotation.unwrap_or(entity.rotation);
        entity.scale = self.scale.unwrap_or(entity.scale);
        entity.anchor = self.anchor.unwrap_or(entity.anchor);
        entity.visible = self.visible.unwrap_or(entity.visible);
        entity.opacity = self.opacity.unwrap_or(entity.opacity);
        entity.tint = self.tint.unwrap_or(entity.tint);
        entity.z = self.z.unwrap_or(entity.z);
        entity.layer = self.layer.map(Layer).or(entity.layer);
        entity.sorting = self.sorting.unwrap_or(entity.sorting);
        entity.pickable = self.pickable.unwrap_or(entity.pickable);
    }
}
