//! Imports Tiled's maps. XML is first turned into the shape of Tiled's JSON, so that one reader serves both.

mod cells;
mod layers;
mod objects;
mod old_json;
mod schema;
mod tilesets;
mod xml;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;

use self::schema::{LayerSource, MapSource};
use self::tilesets::Tilesets;
use super::library::Catalog;
use super::native::Budget;
use super::tile_layer::MAX_CELLS;
use super::{CellArea, Grid, GridShape, Map, Stagger};
use crate::assets::{Asset, Assets, File, Handle, normalize};
use crate::error::{Error, Result, invalid};
use crate::geom::{IVec2, Vec2, ivec2, vec2};
use crate::typos;

/// A map, tileset or template, in either format.
struct Document(Handle<Parsed>);

struct Parsed(Value);

impl Asset for Document {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        assets.cached(path, |file| parse(file).map(Parsed)).map(Self)
    }
}

/// Tiled's own extensions do not settle the format, but the first character does.
fn parse(file: &File) -> Result<Value> {
    let text = file.text()?;
    if text.trim_start().starts_with('<') {
        xml::to_json(&text)
    } else {
        let explained = |error| Error::other(typos::explain(&text, error));
        let mut document = serde_json::from_str(&text).map_err(explained)?;
        old_json::upgrade(&mut document);
        Ok(document)
    }
}

fn convert<T: for<'de> Deserialize<'de>>(value: &Value) -> Result<T> {
    serde_path_to_error::deserialize(value)
        .map_err(|error| Error::other(typos::with_suggestion(error, &[])))
}

/// What all the parts of an import share.
struct Import<'a> {
    file: &'a File<'a>,
    grid: Grid,
    /// Where Tiled's pixel (0, 0) lies on our map.
    corner: Vec2,
    tilesets: Tilesets,
    warnings: BTreeSet<String>,
}

impl Import<'_> {
    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.insert(warning.into());
    }

    /// Warns of each key that nothing has read.
    fn warn_of_rest(
        &mut self,
        place: &str,
        rest: &serde_json::Map<String, Value>,
        harmless: &[&str],
    ) {
        let is_blank =
            |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        for (key, _) in
            rest.iter().filter(|(key, value)| !harmless.contains(&key.as_str()) && !is_blank(value))
        {
            self.warn(format!("{place}: `{key}` is not supported"));
        }
    }
}

/// A path written in the file `from`, as seen from the map.
fn beside(from: &Path, path: &str) -> PathBuf {
    normalize(&from.with_file_name("").join(path))
}

pub(super) fn read(file: &File) -> Result<Map> {
    let document = parse(file)?;
    let version = document["version"].to_string();
    if version.trim_matches('"').split('.').next().and_then(|major| major.parse::<u32>().ok())
        > Some(1)
    {
        return Err(invalid!("it is of version {version}, and this program reads Tiled's 1.x"));
    } else if document.get("orientation").is_none() {
        return Err(invalid!("there is no `orientation`; is this a map from Tiled?"));
    }
    let mut source: MapSource = convert(&document)?;
    drop(document);
    let (grid, area) = (grid_of(&source)?, area_of(&source));
    grid.check().and(area.check(MAX_CELLS))?;
    let corner = if grid.shape == GridShape::Isometric {
        vec2(source.height as f32 * grid.tile.x / -2.0, 0.0)
    } else {
        Vec2::ZERO
    };
    let mut import =
        Import { file, grid, corner, tilesets: Tilesets::default(), warnings: BTreeSet::new() };
    import.warn_of_rest("the map", &source.rest, schema::HARMLESS_IN_MAP);
    for tileset in &source.tilesets {
        import.add_tileset(tileset, Path::new(""))?;
    }
    import.prepare_layers(&mut source.layers)?;

    let mut map = Map::new(grid, area);
    let mut catalog = Catalog::new(std::mem::take(&mut import.tilesets.shelf), file.path());
    for id in catalog.drop_missing_frames(file.assets()) {
        import.warn(format!("the animation of `{id}` has frames that its tileset lacks"));
    }
    map.own = Rc::new(catalog);
    map.background = source.backgroundcolor.as_deref().map(schema::color).transpose()?;
    map.parallax_origin = corner + vec2(source.parallaxoriginx, source.parallaxoriginy);
    map.data = schema::properties(&source.properties, &source.class)?;
    map.layers = import.layers(&source.layers, &map, &mut Budget::new())?;
    map.warnings = import.warnings.into_iter().collect();
    Ok(map)
}

fn grid_of(map: &MapSource) -> Result<Grid> {
    let stagger = match (map.staggeraxis == "x", map.staggerindex == "even") {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    // On zigzag grids, Tiled rounds a tile's size down to even numbers.
    let (tile, even) = (
        vec2(map.tilewidth, map.tileheight),
        (vec2(map.tilewidth, map.tileheight) / 2.0).floor() * 2.0,
    );
    let grid = match map.orientation.to_ascii_lowercase().as_str() {
        "orthogonal" => Grid::orthogonal(tile),
        "isometric" => Grid::new(GridShape::Isometric, tile),
        "staggered" => Grid::new(GridShape::Staggered { stagger }, even),
        "hexagonal" => Grid::new(GridShape::Hexagonal { stagger, side: map.hexsidelength }, even),
        other => return Err(invalid!("the orientation `{other}` is not supported")),
    };
    Ok(Grid { order: map.renderorder, ..grid })
}

/// An infinite map is as large as its chunks.
fn area_of(map: &MapSource) -> CellArea {
    let (mut ends, mut waiting): (Option<(IVec2, IVec2)>, Vec<&LayerSource>) =
        (None, map.layers.iter().collect());
    while let Some(layer) = waiting.pop() {
        waiting.extend(&layer.layers);
        for chunk in &layer.chunks {
            let (min, max) = (
                ivec2(chunk.x, chunk.y),
                ivec2(chunk.x, chunk.y).saturating_add_unsigned((chunk.width, chunk.height).into()),
            );
            ends = Some(ends.map_or((min, max), |(least, most)| (least.min(min), most.max(max))));
        }
    }
    ends.map_or((map.width, map.height).into(), |(first, end)| CellArea {
        first,
        size: end.wrapping_sub(first).as_uvec2(),
    })
}
