//! Tiled's JSON format. Each `rest` collects the keys that are not read, to warn of.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::JsonPoint;
use crate::map::{Properties, RenderOrder};

// Keys that matter only to the editor, or that repeat what is known.
pub(super) const HARMLESS_IN_MAP: &[&str] = &[
    "type",
    "version",
    "tiledversion",
    "infinite",
    "nextlayerid",
    "nextobjectid",
    "compressionlevel",
    "editorsettings",
    "propertytypes",
];
pub(super) const HARMLESS_IN_TILESET: &[&str] = &[
    "type",
    "version",
    "tiledversion",
    "firstgid",
    "tilecount",
    "columns",
    "imagewidth",
    "imageheight",
    "grid",
    "transformations",
    "backgroundcolor",
    "editorsettings",
];
pub(super) const HARMLESS_IN_TILE: &[&str] =
    &["imagewidth", "imageheight", "probability", "terrain"];
pub(super) const HARMLESS_IN_LAYER: &[&str] = &[
    "id",
    "x",
    "y",
    "startx",
    "starty",
    "locked",
    "color",
    "imagewidth",
    "imageheight",
    "propertytypes",
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct MapSource {
    pub orientation: String,
    pub renderorder: RenderOrder,
    pub width: u32,
    pub height: u32,
    pub tilewidth: f32,
    pub tileheight: f32,
    pub hexsidelength: f32,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub backgroundcolor: Option<String>,
    pub parallaxoriginx: f32,
    pub parallaxoriginy: f32,
    pub class: String,
    pub properties: Value,
    pub tilesets: Vec<Value>,
    pub layers: Vec<LayerSource>,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TilesetSource {
    pub name: String,
    pub class: String,
    pub image: String,
    pub transparentcolor: Option<String>,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub tileoffset: JsonPoint,
    pub objectalignment: String,
    pub properties: Value,
    pub tiles: Vec<TileSource>,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TileSource {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub image: String,
    pub transparentcolor: Option<String>,
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub animation: Vec<FrameSource>,
    pub objectgroup: LayerSource,
    pub properties: Value,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

#[derive(Deserialize)]
pub(super) struct FrameSource {
    pub tileid: u32,
    pub duration: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct LayerSource {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub tintcolor: Option<String>,
    pub offsetx: f32,
    pub offsety: f32,
    pub parallaxx: Option<f32>,
    pub parallaxy: Option<f32>,
    pub properties: Value,
    pub width: u32,
    pub height: u32,
    pub data: Value,
    pub chunks: Vec<ChunkSource>,
    pub encoding: String,
    pub compression: String,
    pub draworder: String,
    /// Left as they are, until their templates have been merged in.
    pub objects: Vec<Value>,
    pub image: String,
    pub transparentcolor: Option<String>,
    pub repeatx: bool,
    pub repeaty: bool,
    pub layers: Vec<LayerSource>,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
    /// For an image layer, the id of its picture.
    #[serde(skip)]
    pub picture: String,
}

#[derive(Deserialize)]
pub(super) struct ChunkSource {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    #[serde(default)]
    pub data: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ObjectSource {
    pub id: u32,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub rotation: f32,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub gid: Option<u32>,
    /// Not Tiled's: the tileset that a template's `gid` counts in, and its first id there.
    pub gid_in: Option<(usize, u32)>,
    pub ellipse: bool,
    pub point: bool,
    pub polygon: Vec<JsonPoint>,
    pub polyline: Vec<JsonPoint>,
    pub text: Option<TextSource>,
    pub properties: Value,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct TextSource {
    pub text: String,
    pub pixelsize: Option<f32>,
    pub color: Option<String>,
    pub bold: bool,
    pub wrap: bool,
    pub halign: String,
    pub valign: String,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

/// `#RRGGBB` or `#AARRGGBB`, where the `#` may be missing.
pub(super) fn color(text: &str) -> Result<Color> {
    let digits = text.trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| matches!(digits.len(), 6 | 8));
    let number = number.ok_or_else(|| invalid!("`{text}` is not a colour"))?;
    Ok(Color::hex(number).with_alpha(if digits.len() == 8 {
        (number >> 24) as f32 / 255.0
    } else {
        1.0
    }))
}

/// Custom properties, with a class under the name `class` unless one has that name.
pub(super) fn properties(list: &Value, class: &str) -> Result<Properties> {
    let mut properties = Properties::default();
    if !class.is_empty() {
        properties.set("class", class)?;
    }
    for property in list.as_array().into_iter().flatten() {
        let (name, value) = (property["name"].as_str().unwrap_or_default(), value_of(property));
        properties.set(name, value).map_err(|cause| invalid!("the property `{name}`: {cause}"))?;
    }
    Ok(properties)
}

/// A property's value, with colours in CSS's order and lists without their types.
pub(super) fn value_of(property: &Value) -> Value {
    match (property["type"].as_str(), &property["value"]) {
        (Some("color"), Value::String(text)) => {
            color(text).map_or(text.clone(), String::from).into()
        }
        (Some("list"), Value::Array(items)) => items.iter().map(value_of).collect(),
        (Some("class"), Value::Null) => Value::Object(Map::new()),
        (_, Value::Null) => "".into(),
        (_, value) => value.clone(),
    }
}
