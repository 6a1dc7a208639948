//! What an editor does to a map as a whole.

use std::path::Path;
use std::rc::Rc;

use super::library::{Catalog, Picture, Source};
use super::{Art, CellArea, Content, GridShape, Map, MapLayer, Mask, Outline, TileLayer};
use crate::assets::{Assets, normalize};
use crate::error::{Result, invalid};
use crate::geom::{IVec2, Vec2};
use crate::ordered;

/// Editing.
impl Map {
    /// All the art of the map and of its libraries: terrains, then tiles, then pictures. This loads
    /// every image. What cannot be loaded is logged and left out.
    pub fn arts(&self, assets: &Assets) -> Vec<Art> {
        let mut seen = rustc_hash::FxHashSet::default();
        let ids = self
            .catalogs()
            .flat_map(|catalog| catalog.ids(assets))
            .filter(|id| seen.insert(id.clone()));
        ids.filter_map(|id| self.art(assets, &id).inspect_err(|error| log::warn!("{error}")).ok())
            .collect()
    }

    /// Makes an image a picture of this map's own, such as its painting. The id is from its name.
    pub fn add_picture(&mut self, assets: &Assets, image: impl AsRef<Path>) -> Result<Art> {
        let (image, stem) =
            (image.as_ref(), image.as_ref().file_stem().unwrap_or_default().display().to_string());
        let mut ids =
            std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}{number}")));
        let id = ids
            .find(|id| self.catalogs().all(|catalog| catalog.art(assets, id).is_none()))
            .unwrap_or(stem);
        let source = Source { image: relative(image, &self.own.folder), ..Source::default() };
        self.define(assets, &id, Picture { source, ..Picture::default() })
    }

    /// Gives a picture another depth line on this map, in the picture's pixels; with no points, none.
    /// A picture from a library is copied into the map, so other maps keep theirs.
    pub fn set_depth_line(
        &mut self,
        assets: &Assets,
        id: &str,
        line: impl IntoIterator<Item = Vec2>,
    ) -> Result<()> {
        let found = self
            .catalogs()
            .find_map(|catalog| Some((catalog, catalog.shelf.pictures.get(id)?.clone())));
        let (catalog, mut picture) =
            found.ok_or_else(|| invalid!("`{id}` is no picture, so it has no depth line"))?;
        // The file counts from the whole image, of which the art may be a cut.
        let corner = picture.origin - self.art(assets, id)?.0.origin;
        picture.depth_line = line.into_iter().map(|point| point + corner).collect();
        ordered::sort_by(&mut picture.depth_line, |a, b| a.x.total_cmp(&b.x));
        picture.depth_line.dedup_by(|a, b| a.x == b.x);
        picture.source.image =
            relative(&catalog.folder.join(&picture.source.image), &self.own.folder);
        let art = self.define(assets, id, picture)?;
        each_content(&mut self.layers, &mut |content| {
            if let Content::Cover(props) | Content::Decals(props) | Content::Objects(props) =
                content
            {
                props
                    .iter_mut()
                    .filter(|prop| prop.art.id() == id)
                    .for_each(|prop| prop.art = art.clone());
            }
            Ok(())
        })
    }

    fn define(&mut self, assets: &Assets, id: &str, picture: Picture) -> Result<Art> {
        let mut own = self.own.as_ref().clone();
        own.shelf.pictures.insert(id.into(), picture);
        own.forget(id);
        let art =
            own.art(assets, id).unwrap_or_else(|| Err(invalid!("`{id}` cannot be defined")))?;
        self.own = Rc::new(own);
        Ok(art)
    }

    /// Crops or extends it to an area of its cells. On a square or isometric grid, everything then
    /// shifts so that the first cell keeps its number. Props and regions outside are kept.
    pub fn resize(&mut self, area: CellArea) -> Result<()> {
        let renumbers = matches!(self.grid.shape, GridShape::Orthogonal | GridShape::Isometric);
        let shift = if renumbers { self.area.first.wrapping_sub(area.first) } else { IVec2::ZERO };
        let (grid, area) = (self.grid, CellArea { first: area.first.wrapping_add(shift), ..area });
        area.check(super::tile_layer::MAX_CELLS)?;
        let (by, mut layers) = (grid.center(shift) - grid.center(IVec2::ZERO), self.layers.clone());
        each_content(&mut layers, &mut |content| {
            match content {
                Content::Tiles(old) => {
                    let mut new = TileLayer::new(grid, area)?;
                    new.copy_from(old, shift)?;
                    *old = new;
                }
                Content::Mask(old) => {
                    let mut new = Mask::new(grid, area, old.subdivisions)?;
                    for cell in new.area().cells() {
                        let from = old.grid().cell_at(new.grid().center(cell) - by);
                        old.area()
                            .contains(from)
                            .then(|| new.set(cell, old.get(from)))
                            .transpose()?;
                    }
                    *old = new;
                }
                Content::Cover(props) | Content::Decals(props) | Content::Objects(props) => {
                    props.iter_mut().for_each(|it| it.at += by)
                }
                Content::Regions(regions) => {
                    regions.iter_mut().for_each(|region| region.outline.shift(by, shift))
                }
                #[cfg(feature = "ldtk")]
                Content::IntGrid(_) => {
                    return Err(invalid!("an IntGrid cannot be resized; make a mask of it"));
                }
                Content::Group(_) | Content::Extension(..) => {}
            }
            Ok(())
        })?;
        self.area = area;
        self.layers = layers;
        Ok(())
    }

    /// The same map, with its paths relative to another file, to be [saved](Self::to_toml) there.
    #[must_use]
    pub fn for_file(&self, path: impl AsRef<Path>) -> Self {
        let (mut map, mut own) = (self.clone(), self.own.as_ref().clone());
        own.folder = normalize(path.as_ref()).with_file_name("");
        let rebase =
            |path: &mut String| *path = relative(&self.own.folder.join(&*path), &own.folder);
        map.libraries.iter_mut().for_each(|(path, _)| rebase(path));
        own.shelf
            .sources()
            .filter(|source| !source.image.is_empty())
            .for_each(|source| rebase(&mut source.image));
        Self { own: Rc::new(own), path: Some(path.as_ref().into()), ..map }
    }

    fn catalogs(&self) -> impl Iterator<Item = &Catalog> {
        [&*self.own].into_iter().chain(self.libraries.iter().map(|(_, library)| &*library.0))
    }
}

impl Outline {
    /// The smallest convex polygon round some points, unless they are all in line.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        let mut points: Vec<_> = points.into_iter().filter(|point| point.is_finite()).collect();
        ordered::sort_by(&mut points, |a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mut corners = Vec::new();
        for _ in 0..2 {
            let mut side: Vec<Vec2> = Vec::new();
            for &point in &points {
                while side.last_chunk().is_some_and(|[a, b]| (b - a).perp_dot(point - a) <= 0.0) {
                    side.pop();
                }
                side.push(point);
            }
            side.pop();
            corners.extend(side);
            points.reverse();
        }
        (corners.len() >= 3).then_some(Self::Polygon(corners))
    }

    /// Moves its points by a distance, or its cells by a number of cells.
    pub fn shift(&mut self, distance: Vec2, cells: IVec2) {
        match self {
            Self::Polygon(points) | Self::Polyline(points) => {
                points.iter_mut().for_each(|it| *it += distance)
            }
            Self::Point(point) => *point += distance,
            Self::Cells(list) => list.iter_mut().for_each(|it| *it = it.saturating_add(cells)),
        }
    }
}

fn relative(path: &Path, folder: &Path) -> String {
    let path = normalize(path);
    pathdiff::diff_paths(&path, folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

fn each_content(
    layers: &mut [MapLayer],
    change: &mut dyn FnMut(&mut Content) -> Result<()>,
) -> Result<()> {
    layers.iter_mut().try_for_each(|layer| match &mut layer.content {
        Content::Group(inner) => each_content(inner, change),
        content => change(content),
    })
}
