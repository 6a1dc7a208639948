//! Turns ids into art. A picture is loaded when something first uses it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::art::ArtData;
use super::properties::is_default;
use super::region::polygon_contains;
use super::{Art, Properties, Region};
use crate::assets::{Asset, Assets, Handle, Image, Pixels};
use crate::color::Color;
use crate::error::{Error, Result, invalid};
use crate::geom::{Rect, UVec2, Vec2, uvec2, vec2};
use crate::time::secs;

const DEFAULT_FRAME_TIME: f64 = 0.15;

/// The keys of the tables of maps and libraries that have a flattened part, which serde cannot list.
const KEYS: &str = "version size first_cell background parallax_origin libraries grid data layers \
    tilesets terrains pictures image region transparent margin spacing offset tiles frames shapes \
    frame_time origin cut depth_line joins";

/// Adds the nearest key to an error about an unknown one.
pub(super) fn suggest_key(error: Error) -> Error {
    Error::other(crate::typos::with_suggestion(error, &KEYS.split_whitespace().collect::<Vec<_>>()))
}

/// Where some pixels are. Paths are relative to the file that names them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Source {
    #[serde(skip_serializing_if = "is_default")]
    pub image: String,
    /// Left, top, width and height.
    pub region: Option<[u32; 4]>,
    /// A colour that stands for no pixel.
    pub transparent: Option<Color>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Tileset {
    #[serde(flatten)]
    pub source: Source,
    pub size: UVec2,
    #[serde(skip_serializing_if = "is_default")]
    pub margin: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub spacing: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub offset: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    pub data: Properties,
    /// By number.
    #[serde(skip_serializing_if = "is_default")]
    pub tiles: BTreeMap<String, TileDetails>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TileDetails {
    /// For a tile with a picture of its own.
    #[serde(flatten)]
    pub source: Source,
    /// Other tiles' numbers, each with its seconds.
    #[serde(skip_serializing_if = "is_default")]
    pub frames: Vec<(u32, f64)>,
    #[serde(skip_serializing_if = "is_default")]
    pub shapes: Vec<Region>,
    #[serde(skip_serializing_if = "is_default")]
    pub data: Properties,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Picture {
    #[serde(flatten)]
    pub source: Source,
    pub frames: Option<u32>,
    pub frame_time: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Vec2,
    /// A polygon to cut out of the image. Other points stay in the whole image's coordinates.
    #[serde(skip_serializing_if = "is_default")]
    pub cut: Vec<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    pub depth_line: Vec<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    pub shapes: Vec<Region>,
    #[serde(skip_serializing_if = "is_default")]
    pub data: Properties,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Terrain {
    #[serde(flatten)]
    pub source: Source,
    pub frames: Option<u32>,
    pub frame_time: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub joins: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub data: Properties,
}

/// What a library file holds, or a map for itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Shelf {
    #[serde(skip_serializing_if = "is_default")]
    pub tilesets: BTreeMap<String, Tileset>,
    #[serde(skip_serializing_if = "is_default")]
    pub terrains: BTreeMap<String, Terrain>,
    #[serde(skip_serializing_if = "is_default")]
    pub pictures: BTreeMap<String, Picture>,
}

impl Shelf {
    pub fn sources(&mut self) -> impl Iterator<Item = &mut Source> {
        let tiles = self.tilesets.values_mut().flat_map(|set| {
            set.tiles.values_mut().map(|tile| &mut tile.source).chain([&mut set.source])
        });
        let terrains = self.terrains.values_mut().map(|terrain| &mut terrain.source);
        tiles.chain(terrains).chain(self.pictures.values_mut().map(|picture| &mut picture.source))
    }
}

impl Tileset {
    /// How many tiles its sheet holds, across and down.
    fn count(&self, sheet: &Image) -> UVec2 {
        let room = sheet.size().as_uvec2().saturating_add(UVec2::splat(self.spacing));
        room.saturating_sub(UVec2::splat(self.margin)).checked_div(self.pitch()).unwrap_or_default()
    }

    fn pitch(&self) -> UVec2 {
        self.size.saturating_add(UVec2::splat(self.spacing))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Catalog {
    pub shelf: Shelf,
    pub folder: PathBuf,
    made: RefCell<FxHashMap<String, Weak<ArtData>>>,
    /// Images with their transparent colour taken out, which every tile of a set shares.
    keyed: RefCell<FxHashMap<(String, [u8; 4]), Image>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LibraryFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(flatten)]
    shelf: Shelf,
}

/// A file of art that maps share. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Library(pub(super) Handle<Catalog>);

impl Library {
    /// The art with an id. Its picture is loaded now, unless something uses it already.
    pub fn art(&self, assets: &Assets, id: &str) -> Result<Art> {
        let unknown = || invalid!("the library has no `{id}`").suggesting(id, self.0.ids_like(id));
        self.0.art(assets, id).unwrap_or_else(|| Err(unknown()))
    }
}

impl Asset for Library {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        assets
            .cached(path, |file| {
                let source: LibraryFile = file.parse_versioned(1).map_err(suggest_key)?;
                Ok(Catalog::new(source.shelf, path))
            })
            .map(Self)
    }
}

impl Catalog {
    /// For the file at `path`.
    pub fn new(shelf: Shelf, path: &Path) -> Self {
        Self { shelf, folder: path.with_file_name(""), ..Self::default() }
    }

    /// `None` if the id is not this library's.
    pub fn art(&self, assets: &Assets, id: &str) -> Option<Result<Art>> {
        if let Some(known) = self.made.borrow().get(id).and_then(Weak::upgrade) {
            return Some(Ok(Art(known)));
        }
        let data = if let Some(picture) = self.shelf.pictures.get(id) {
            self.picture(assets, picture)
        } else if let Some(terrain) = self.shelf.terrains.get(id) {
            self.terrain(assets, terrain)
        } else {
            let (set, number) = id.rsplit_once(':')?;
            self.tile(assets, self.shelf.tilesets.get(set)?, number.parse().ok()?)
        };
        let art = data.map(|data| Rc::new(ArtData { id: id.into(), ..data }));
        let art =
            art.inspect(|art| _ = self.made.borrow_mut().insert(id.into(), Rc::downgrade(art)));
        Some(art.map(Art).map_err(|cause| invalid!("`{id}`: {cause}")))
    }

    /// Terrains, then tiles, then pictures.
    pub fn ids(&self, assets: &Assets) -> Vec<String> {
        let tiles = self.shelf.tilesets.iter().flat_map(|(name, set)| {
            let sheet = self.image(assets, &set.source);
            let on_sheet = 0..sheet.map_or(0, |sheet| set.count(&sheet).element_product());
            let detailed = set.tiles.keys().filter_map(|number| number.parse().ok());
            let numbers: BTreeSet<u32> = on_sheet.chain(detailed).collect();
            numbers.into_iter().map(move |number| format!("{name}:{number}"))
        });
        let (terrains, pictures) = (self.shelf.terrains.keys(), self.shelf.pictures.keys());
        terrains.cloned().chain(tiles).chain(pictures.cloned()).collect()
    }

    /// What an unknown id may have been meant as. No picture is loaded for this.
    pub fn ids_like(&self, id: &str) -> impl Iterator<Item = String> {
        let number = id.rsplit_once(':').map_or("0", |(_, number)| number);
        let tiles = self.shelf.tilesets.keys().map(move |name| format!("{name}:{number}"));
        self.shelf.terrains.keys().chain(self.shelf.pictures.keys()).cloned().chain(tiles)
    }

    /// Whether a tileset reaches to a number. It is an error if its sheet cannot be loaded.
    pub fn has_tile(&self, assets: &Assets, set: &str, number: u32) -> Result<bool> {
        let Some(set) = self.shelf.tilesets.get(set) else { return Ok(false) };
        if set.tiles.get(&number.to_string()).is_some_and(|tile| !tile.source.image.is_empty()) {
            return Ok(true);
        }
        let has_sheet = !set.source.image.is_empty();
        Ok(has_sheet && number < set.count(&self.image(assets, &set.source)?).element_product())
    }

    /// Takes the tiles that their tilesets lack out of animations. Returns the ids of those animations.
    pub fn drop_missing_frames(&mut self, assets: &Assets) -> Vec<String> {
        let mut tilesets = self.shelf.tilesets.clone();
        let mut mended = Vec::new();
        for (name, set) in &mut tilesets {
            // Held so that it is decoded once.
            let _sheet = set
                .tiles
                .values()
                .any(|tile| !tile.frames.is_empty())
                .then(|| self.image(assets, &set.source));
            for (number, tile) in &mut set.tiles {
                let count = tile.frames.len();
                tile.frames
                    .retain(|&(frame, _)| self.has_tile(assets, name, frame).unwrap_or(true));
                if tile.frames.len() < count {
                    mended.push(format!("{name}:{number}"));
                }
            }
        }
        self.shelf.tilesets = tilesets;
        mended
    }

    /// Has an id's art made anew when it is next asked for.
    pub fn forget(&mut self, id: &str) {
        self.made.get_mut().remove(id);
    }

    fn image(&self, assets: &Assets, source: &Source) -> Result<Image> {
        let load = || assets.load::<Image>(self.folder.join(&source.image));
        let image = match source.transparent.map(|color| (source.image.clone(), color.to_bytes())) {
            None => load()?,
            Some(key) if self.keyed.borrow().contains_key(&key) => {
                self.keyed.borrow()[&key].clone()
            }
            Some(key) => {
                let pixels = load()?.to_pixels()?;
                let clear = |x, y| {
                    pixels.get(x, y).filter(|pixel| pixel[..3] != key.1[..3]).unwrap_or_default()
                };
                let image = Image::new(Pixels::from_fn(pixels.size(), clear)?)?;
                self.keyed.borrow_mut().entry(key).or_insert(image).clone()
            }
        };
        source.region.map_or(Ok(image.clone()), |[x, y, width, height]| {
            image.region((x, y), (width, height))
        })
    }

    fn tile(&self, assets: &Assets, set: &Tileset, number: u32) -> Result<ArtData> {
        let details = set.tiles.get(&number.to_string()).cloned().unwrap_or_default();
        let frames = if details.frames.is_empty() { vec![(number, 0.0)] } else { details.frames };
        let frames = frames
            .into_iter()
            .map(|(number, seconds)| Ok((self.tile_image(assets, set, number)?, secs(seconds))));
        let data = ArtData::new(frames.collect::<Result<Vec<_>>>()?)?;
        let origin = vec2(0.0, data.frames[0].image.size().y) - set.offset;
        Ok(ArtData { origin, shapes: details.shapes, data: details.data, ..data })
    }

    fn tile_image(&self, assets: &Assets, set: &Tileset, number: u32) -> Result<Image> {
        match set.tiles.get(&number.to_string()).filter(|details| !details.source.image.is_empty())
        {
            Some(details) => self.image(assets, &details.source),
            None if set.source.image.is_empty() => {
                Err(invalid!("the tileset has no tile {number}"))
            }
            None => {
                let sheet = self.image(assets, &set.source)?;
                let count = set.count(&sheet);
                if number >= count.element_product() {
                    return Err(invalid!(
                        "the tileset has no tile {number}, but only {}",
                        count.element_product()
                    ));
                }
                sheet.region(
                    uvec2(number % count.x, number / count.x) * set.pitch() + set.margin,
                    set.size,
                )
            }
        }
    }

    fn terrain(&self, assets: &Assets, terrain: &Terrain) -> Result<ArtData> {
        let frame_time = secs(terrain.frame_time.unwrap_or(DEFAULT_FRAME_TIME));
        let data =
            ArtData::terrain(&self.image(assets, &terrain.source)?, terrain.frames, frame_time)?;
        Ok(ArtData { joins: terrain.joins.clone(), data: terrain.data.clone(), ..data })
    }

    fn picture(&self, assets: &Assets, picture: &Picture) -> Result<ArtData> {
        if !picture.depth_line.is_sorted_by(|a, b| a.x < b.x) {
            return Err(invalid!("its `depth_line` must run from left to right"));
        }
        let (image, corner) = cut_out(self.image(assets, &picture.source)?, &picture.cut)?;
        let data = ArtData::strip(
            &image,
            picture.frames.unwrap_or(1),
            secs(picture.frame_time.unwrap_or(DEFAULT_FRAME_TIME)),
        )?;
        let shapes =
            picture.shapes.iter().map(|shape| shape.mapped(|point| point - corner)).collect();
        let depth_line = picture.depth_line.iter().map(|point| point - corner).collect();
        Ok(ArtData {
            origin: picture.origin - corner,
            depth_line,
            shapes,
            data: picture.data.clone(),
            ..data
        })
    }
}

/// The pixels whose centres lie inside a polygon, if there is one, and where they start.
fn cut_out(image: Image, polygon: &[Vec2]) -> Result<(Image, Vec2)> {
    let corners = polygon.iter().map(|point| Rect { min: point.floor(), max: point.ceil() });
    let Some(bounds) = corners.reduce(Rect::union) else { return Ok((image, Vec2::ZERO)) };
    let bounds = bounds.intersection(Rect::from_size(image.size()));
    let pixels = image.region(bounds.min.as_uvec2(), bounds.size().as_uvec2())?.to_pixels()?;
    let is_inside = |x, y| polygon_contains(polygon, bounds.min + uvec2(x, y).as_vec2() + 0.5);
    let cut = Pixels::from_fn(pixels.size(), |x, y| {
        pixels.get(x, y).filter(|_| is_inside(x, y)).unwrap_or_default()
    })?;
    Ok((Image::new(cut)?, bounds.min))
}
