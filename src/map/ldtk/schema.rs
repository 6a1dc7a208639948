//! What is read of LDtk's JSON.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::assets::File;
use crate::error::{Error, Result};
use crate::geom::{IVec2, UVec2, Vec2};
use crate::typos;

pub(super) fn parse<T: DeserializeOwned>(file: &File) -> Result<T> {
    let text = file.text()?;
    serde_json::from_str(&text).map_err(|error| Error::other(typos::explain(&text, error)))
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub json_version: String,
    #[serde(default = "usual_grid_size")]
    pub default_grid_size: u32,
    pub defs: Definitions,
    pub world_layout: Option<String>,
    #[serde(default)]
    pub levels: Vec<LevelSource>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

fn usual_grid_size() -> u32 {
    16
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<LevelSource>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    pub parallax_scaling: bool,
    pub tile_pivot_x: f32,
    pub tile_pivot_y: f32,
    pub int_grid_values: Vec<ValueDefinition>,
}

#[derive(Debug, Deserialize)]
pub(super) struct ValueDefinition {
    pub value: u32,
    pub identifier: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    pub custom_data: Vec<CustomData>,
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LevelSource {
    pub identifier: String,
    pub iid: String,
    pub world_x: i32,
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub bg_color: String,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_pos: Option<BackgroundPlace>,
    #[serde(rename = "bgPos")]
    pub bg_mode: Option<String>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    pub layer_instances: Option<Vec<LayerSource>>,
    #[serde(default, rename = "__neighbours")]
    pub neighbours: Vec<NeighbourSource>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlace {
    pub top_left_px: Vec2,
    pub scale: Vec2,
    pub crop_rect: [f32; 4],
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NeighbourSource {
    pub level_iid: String,
    pub dir: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerSource {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__opacity")]
    pub opacity: f32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: bool,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<TileSource>,
    #[serde(default)]
    pub grid_tiles: Vec<TileSource>,
    #[serde(default)]
    pub entity_instances: Vec<EntitySource>,
}

#[derive(Debug, Deserialize)]
pub(super) struct TileSource {
    pub px: IVec2,
    /// Its corner in the tileset's picture.
    pub src: UVec2,
    #[serde(rename = "f")]
    pub flips: u8,
    #[serde(rename = "a")]
    pub alpha: Option<f32>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntitySource {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot")]
    pub pivot: Vec2,
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    pub iid: String,
    pub px: Vec2,
    pub width: f32,
    pub height: f32,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
