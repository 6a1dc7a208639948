//! Turns Tiled's tilesets into the map's own library, and its global ids into art.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::schema::{self, TileSource, TilesetSource};
use super::{Document, Import, beside, convert};
use crate::error::{Result, invalid};
use crate::geom::{Affine2, Vec2, uvec2, vec2};
use crate::map::library::{Shelf, Source, TileDetails, Tileset};
use crate::map::{GridShape, Map, Region, Tile};
use crate::ordered;
use crate::paint::Flip;

pub(super) struct Known {
    name: String,
    path: Option<PathBuf>,
    /// The point of a tile that lies at an object's position, as a fraction of it.
    pub alignment: Vec2,
}

#[derive(Default)]
pub(super) struct Tilesets {
    pub shelf: Shelf,
    known: Vec<Known>,
    /// Those that the map itself lists, with their first ids.
    ranges: Vec<(usize, u32)>,
}

pub(super) fn source(image: &str, from: &Path, transparent: Option<&str>) -> Result<Source> {
    let image = if image.is_empty() {
        String::new()
    } else {
        beside(from, image).display().to_string().replace('\\', "/")
    };
    Ok(Source { image, region: None, transparent: transparent.map(schema::color).transpose()? })
}

impl Import<'_> {
    /// Adds the tileset that a map or a template lists. Returns its place and its first id there.
    pub(super) fn add_tileset(&mut self, entry: &Value, from: &Path) -> Result<(usize, u32)> {
        let first = entry["firstgid"].as_u64().and_then(|id| u32::try_from(id).ok()).unwrap_or(1);
        let path = entry["source"].as_str().map(|source| beside(from, source));
        let index =
            match self.tilesets.known.iter().position(|known| path.is_some() && known.path == path)
            {
                Some(index) => index,
                None => {
                    let outside =
                        path.as_ref().map(|path| self.file.load::<Document>(path)).transpose();
                    let outside =
                        outside.map_err(|cause| invalid!("the tileset at id {first}: {cause}"))?;
                    let read = convert(outside.as_ref().map_or(entry, |document| &document.0.0.0));
                    let known = read
                        .and_then(|set| self.convert_tileset(set, path.as_deref().unwrap_or(from)));
                    let known =
                        known.map_err(|cause| invalid!("the tileset at id {first}: {cause}"))?;
                    self.tilesets.known.push(Known { path, ..known });
                    self.tilesets.known.len() - 1
                }
            };
        if from.as_os_str().is_empty() {
            self.tilesets.ranges.push((index, first));
        }
        Ok((index, first))
    }

    fn convert_tileset(&mut self, set: TilesetSource, from: &Path) -> Result<Known> {
        let mut names = std::iter::once(set.name.clone())
            .chain((2..).map(|number| format!("{} {number}", set.name)));
        let name =
            names.find(|name| !self.tilesets.shelf.tilesets.contains_key(name)).unwrap_or_default();
        let place = format!("the tileset `{name}`");
        self.warn_of_rest(&place, &set.rest, schema::HARMLESS_IN_TILESET);
        let tiles = set
            .tiles
            .iter()
            .map(|tile| Ok((tile.id.to_string(), self.convert_tile(tile, from, &place)?)));
        let converted = Tileset {
            tiles: ordered::try_map_of(tiles)?,
            source: source(&set.image, from, set.transparentcolor.as_deref())?,
            size: uvec2(set.tilewidth, set.tileheight),
            margin: set.margin,
            spacing: set.spacing,
            offset: set.tileoffset.into(),
            data: schema::properties(&set.properties, &set.class)?,
        };
        self.tilesets.shelf.tilesets.insert(name.clone(), converted);
        let side = |near, far| {
            if set.objectalignment.contains(near) {
                0.0
            } else if set.objectalignment.contains(far) {
                1.0
            } else {
                0.5
            }
        };
        let alignment = match set.objectalignment.as_str() {
            "" | "unspecified" => {
                vec2(if self.grid.shape == GridShape::Isometric { 0.5 } else { 0.0 }, 1.0)
            }
            _ => vec2(side("left", "right"), side("top", "bottom")),
        };
        Ok(Known { name, path: None, alignment })
    }

    fn convert_tile(&mut self, tile: &TileSource, from: &Path, place: &str) -> Result<TileDetails> {
        self.warn_of_rest(place, &tile.rest, schema::HARMLESS_IN_TILE);
        let region =
            tile.width.zip(tile.height).map(|(width, height)| [tile.x, tile.y, width, height]);
        let shapes = tile.objectgroup.objects.iter().map(|object| {
            let shape = self.region(&convert(object)?, Affine2::IDENTITY)?;
            Ok(Region { number: None, lettering: None, ..shape })
        });
        Ok(TileDetails {
            shapes: shapes.collect::<Result<_>>()?,
            source: Source {
                region,
                ..source(&tile.image, from, tile.transparentcolor.as_deref())?
            },
            frames: tile
                .animation
                .iter()
                .map(|frame| (frame.tileid, f64::from(frame.duration) / 1000.0))
                .collect(),
            data: schema::properties(&tile.properties, &tile.class)?,
        })
    }

    /// The tile with a global id, which counts in the map's tilesets or else in a template's.
    /// It is `None` if there is no such tile, as happens when a tileset has been made smaller.
    pub(super) fn tile(
        &self,
        map: &Map,
        gid: u32,
        within: Option<(usize, u32)>,
    ) -> Result<Option<(Tile, &Known)>> {
        let (id, bit) = (gid & 0x0fff_ffff, |number: u32| gid >> number & 1 == 1);
        let ranges = within.as_ref().map_or(self.tilesets.ranges.as_slice(), std::slice::from_ref);
        let range = ranges.iter().filter(|(_, first)| *first <= id).max_by_key(|(_, first)| *first);
        let found =
            range.and_then(|&(index, first)| Some((self.tilesets.known.get(index)?, first)));
        let Some((set, first)) = found else { return Ok(None) };
        let (assets, number) = (self.file.assets(), id - first);
        let art = match map.own.art(assets, &format!("{}:{number}", set.name)) {
            Some(Ok(art)) => art,
            Some(Err(cause)) if map.own.has_tile(assets, &set.name, number).unwrap_or(true) => {
                return Err(invalid!("the tile id {id}, {cause}"));
            }
            _ => return Ok(None),
        };
        // On hexagons, the last two flags mean turns of 60 and 120 degrees.
        let is_hexagon = matches!(self.grid.shape, GridShape::Hexagonal { .. });
        let flip = Flip { x: bit(31), y: bit(30), diagonal: bit(29) && !is_hexagon };
        let sixths = if is_hexagon { u8::from(bit(29)) + 2 * u8::from(bit(28)) } else { 0 };
        Ok(Some((Tile { art, flip, sixths }, set)))
    }
}
