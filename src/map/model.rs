use std::path::Path;
use std::rc::Rc;

use super::library::{Catalog, Library};
use super::{Art, CellArea, Grid, Mask, Prop, Properties, Region, TileLayer, native, tiled};
use crate::assets::{Asset, Assets, File};
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::{Rect, Vec2};

/// What a [`MapLayer`] holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Content {
    /// A grid of tiles and terrain.
    Tiles(TileLayer),
    /// Whole pictures or picture animations, such as a painted ground, in order.
    Cover(Vec<Prop>),
    /// Small pictures that lie flat, in order.
    Decals(Vec<Prop>),
    /// Things that stand up, sorted by y together with the actors.
    Objects(Vec<Prop>),
    /// What blocks whom.
    Mask(Mask),
    /// A number for each cell. A map with one cannot be saved.
    #[cfg(feature = "ldtk")]
    IntGrid(super::IntGrid),
    /// Places that send messages.
    Regions(Vec<Region>),
    /// Layers that share an offset, tint and so on.
    Group(Vec<MapLayer>),
    /// A layer of the game's own, with its `type` and all its other keys. It is saved as it was read.
    Extension(String, Properties),
}

/// One layer of a [`Map`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapLayer {
    /// The name of its entity.
    pub name: String,
    /// What it holds.
    pub content: Content,
    /// Whether it is drawn. A hidden mask still blocks, and hidden regions still send messages.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Multiplies its colours.
    pub tint: Color,
    /// Moves it. A mask cannot be moved.
    pub offset: Vec2,
    /// How fast it scrolls, as a multiple of the camera's speed.
    pub parallax: Vec2,
    /// The game's own data.
    pub data: Properties,
    /// Of a group: its members do not show through each other where it is translucent.
    pub(super) fades_as_one: bool,
}

impl MapLayer {
    /// A plain, visible layer.
    pub fn new(name: impl Into<String>, content: Content) -> Self {
        let (tint, offset, parallax, data) =
            (Color::WHITE, Vec2::ZERO, Vec2::ONE, Properties::default());
        Self {
            name: name.into(),
            content,
            visible: true,
            opacity: 1.0,
            tint,
            offset,
            parallax,
            data,
            fades_as_one: false,
        }
    }
}

/// A map as data: its grid, its layers from the bottom up, and the libraries that its art comes from.
///
/// Load one from a native `.toml` file, or from Tiled's `.tmx`, `.tmj` or `.json`. With the feature
/// `ldtk`, `world.ldtk#Cave` is a level of an LDtk project, and `world.ldtk` its first. Each load gives a
/// copy to change freely; pictures are shared.
///
/// ```
/// # use proscenium::prelude::*;
/// fn enter_village(cx: &mut Context, hero: EntityId) -> Result<()> {
///     let map: Map = cx.load("village.tmx")?;
///     let shown = cx.add_map(&map)?;
///     cx.scene_mut().reparent(hero, shown.actors)?; // y-sorted with the map's objects
///     cx.camera_mut().bounds = Some(map.bounds());
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The geometry of its cells.
    pub grid: Grid,
    /// Its cells. Tile layers and masks must be of this grid and area to be saved.
    pub area: CellArea,
    /// Its layers, bottom first.
    pub layers: Vec<MapLayer>,
    /// The colour that it asks to have behind it.
    pub background: Option<Color>,
    /// The camera position at which its parallax layers line up.
    pub parallax_origin: Vec2,
    /// The game's own data.
    pub data: Properties,
    /// What could not be imported, or looks like a slip. Each has been logged too.
    pub warnings: Vec<String>,
    /// For a level of an LDtk project, where it lies and what it touches.
    #[cfg(feature = "ldtk")]
    pub level: Option<super::Level>,
    /// Each with its path as the map's file gives it.
    pub(super) libraries: Vec<(String, Library)>,
    pub(super) own: Rc<Catalog>,
    /// The file that it was loaded from.
    pub(super) path: Option<std::path::PathBuf>,
}

impl Map {
    /// A map with no layers. Its paths are relative to the top of the assets.
    pub fn new(grid: Grid, area: impl Into<CellArea>) -> Self {
        Self {
            grid,
            area: area.into(),
            layers: Vec::new(),
            background: None,
            parallax_origin: Vec2::ZERO,
            data: Properties::default(),
            warnings: Vec::new(),
            #[cfg(feature = "ldtk")]
            level: None,
            libraries: Vec::new(),
            own: Rc::default(),
            path: None,
        }
    }

    /// Lets it use the art of a library file, by a path relative to the map's own.
    pub fn add_library(&mut self, assets: &Assets, path: &str) -> Result<()> {
        self.libraries.push((path.into(), assets.load(self.own.folder.join(path))?));
        Ok(())
    }

    /// The art with an id, from the map itself or else from the first library that has it.
    /// Its picture is loaded now, unless something uses it already.
    pub fn art(&self, assets: &Assets, id: &str) -> Result<Art> {
        let shared = self.libraries.iter().map(|(_, library)| &*library.0);
        let found =
            [&*self.own].into_iter().chain(shared).find_map(|library| library.art(assets, id));
        found.unwrap_or_else(|| {
            let shared = self.libraries.iter().flat_map(|(_, library)| library.0.ids_like(id));
            let known = self.own.ids_like(id).chain(shared);
            Err(invalid!("no library of the map has `{id}`").suggesting(id, known))
        })
    }

    /// Every layer that is not a group, bottom first, with its offset and those of its groups added up.
    pub fn leaves(&self) -> Vec<(&MapLayer, Vec2)> {
        let (mut leaves, mut waiting) =
            (Vec::new(), self.layers.iter().rev().map(|it| (it, it.offset)).collect::<Vec<_>>());
        while let Some((layer, offset)) = waiting.pop() {
            match &layer.content {
                Content::Group(inner) => {
                    waiting.extend(inner.iter().rev().map(|it| (it, offset + it.offset)))
                }
                _ => leaves.push((layer, offset)),
            }
        }
        leaves
    }

    /// The first layer with a name, groups aside.
    pub fn layer(&self, name: &str) -> Option<&MapLayer> {
        self.leaves().into_iter().map(|(layer, _)| layer).find(|layer| layer.name == name)
    }

    /// Its first mask.
    pub fn mask(&self) -> Option<&Mask> {
        self.leaves().into_iter().find_map(|(layer, _)| match &layer.content {
            Content::Mask(mask) => Some(mask),
            _ => None,
        })
    }

    /// The values of the first IntGrid layer with a name.
    #[cfg(feature = "ldtk")]
    pub fn int_grid(&self, name: &str) -> Option<&super::IntGrid> {
        self.leaves().into_iter().find_map(|(layer, _)| match &layer.content {
            Content::IntGrid(values) if layer.name == name => Some(values),
            _ => None,
        })
    }

    /// The regions of all its layers, with each layer's offset applied.
    pub fn regions(&self) -> Vec<Region> {
        let of_layer = |(layer, offset): (&MapLayer, Vec2)| match &layer.content {
            Content::Regions(regions) => {
                regions.iter().map(|region| region.mapped(|point| point + offset)).collect()
            }
            _ => Vec::new(),
        };
        self.leaves().into_iter().flat_map(of_layer).collect()
    }

    /// The box that Tiled would give it: round its cells as each layer's offset moves them, and round
    /// its covers. For a level of LDtk's, it is that level's own size.
    pub fn bounds(&self) -> Rect {
        #[cfg(feature = "ldtk")]
        if let Some(level) = &self.level {
            return Rect::from_size(level.bounds.size());
        }
        let cells = self.grid.bounds(self.area);
        let bounds =
            self.leaves().into_iter().fold(cells, |bounds, (layer, offset)| match &layer.content {
                Content::Cover(props) => (props.iter().filter(|prop| prop.repeats == [false; 2]))
                    .fold(bounds, |bounds, prop| bounds.union(prop.bounds().translated(offset))),
                _ => bounds.union(cells.translated(offset)),
            });
        Rect { min: bounds.min.floor(), max: bounds.max.ceil() }
    }

    /// The text of a native map file. Its paths are relative to where the map was loaded from.
    ///
    /// # Errors
    /// If some art has no id, or a layer is of another grid or area than the map.
    pub fn to_toml(&self) -> Result<String> {
        native::write(self)
    }
}

/// Two maps are equal when saving them would keep the same things.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        (self.grid, self.area, self.background, self.parallax_origin)
            == (other.grid, other.area, other.background, other.parallax_origin)
            && (&self.layers, &self.data, &self.own.shelf)
                == (&other.layers, &other.data, &other.own.shelf)
            && self
                .libraries
                .iter()
                .map(|(path, _)| path)
                .eq(other.libraries.iter().map(|(path, _)| path))
    }
}

impl Asset for Map {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        let read = |file: &File| {
            let map =
                match file.path().extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                    Some("toml") => native::read(file),
                    Some("tmx" | "xml" | "tmj" | "json") => tiled::read(file),
                    #[cfg(feature = "ldtk")]
                    Some("ldtk") => super::ldtk::read(file),
                    #[cfg(not(feature = "ldtk"))]
                    Some("ldtk") => Err(invalid!("reading it needs Proscenium's feature `ldtk`")),
                    Some("ldtkl") => {
                        Err(invalid!("load a level through its project, as `world.ldtk#Level_0`"))
                    }
                    _ => {
                        Err(invalid!("a map's name must end in .toml, .tmx, .tmj, .json or .ldtk"))
                    }
                }?;
            map.warnings
                .iter()
                .for_each(|warning| log::warn!("{}: {warning}", file.path().display()));
            Ok(Self { path: Some(crate::assets::normalize(path)), ..map })
        };
        assets.read(path, read)
    }
}
