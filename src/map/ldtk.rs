//! Imports the levels of LDtk's projects.

mod fields;
mod layers;
mod schema;
mod world;

use std::collections::BTreeSet;
use std::rc::Rc;

use self::schema::{LevelSource, Project, TilesetDefinition};
pub use self::world::{Level, Levels, Neighbour};
use super::library::{Catalog, Picture, Shelf, Source, Tileset};
use super::native::Budget;
use super::tile_layer::MAX_CELLS;
use super::{CellArea, Content, Grid, Map, MapLayer, Prop};
use crate::assets::File;
use crate::error::{Result, invalid};
use crate::geom::{Rect, UVec2, Vec2, uvec2};

const BACKGROUND: &str = "background";

/// What all the parts of an import share.
struct Import<'a> {
    file: &'a File<'a>,
    project: &'a Project,
    map: Map,
    budget: Budget,
    warnings: BTreeSet<String>,
}

pub(super) fn read(file: &File) -> Result<Map> {
    let levels = Levels::of(file)?;
    let (project, index) = (levels.project(), levels.find(&file.part())?);
    let listed = levels.source(index);
    let separate: Option<LevelSource> = match &listed.external_rel_path {
        Some(path) => {
            Some(file.assets().read(file.path().with_file_name("").join(path), schema::parse)?)
        }
        None => None,
    };
    let source = separate.as_ref().unwrap_or(listed);

    let size = uvec2(source.px_wid, source.px_hei);
    let (grid, area) = cells_over(size, project.default_grid_size)?;
    let mut map = Map::new(grid, area);
    map.own = Rc::new(Catalog::new(shelf_of(project, source), file.path()));
    map.background = Some(source.bg_color.parse()?);
    map.data = fields::properties(&source.field_instances, &levels)?;
    map.level = Some(levels.all()[index].clone());

    let mut import =
        Import { file, project, map, budget: Budget::new(), warnings: BTreeSet::new() };
    let mut layers = Vec::from_iter(import.background(source)?);
    // LDtk lists the top layer first.
    for layer in source.layer_instances.iter().flatten().rev() {
        let imported = import.layer(layer, &levels);
        layers.extend(imported.map_err(|cause| invalid!("layer `{}`: {cause}", layer.identifier))?);
    }
    Ok(Map { layers, warnings: import.warnings.into_iter().collect(), ..import.map })
}

fn cells_over(size: UVec2, side: u32) -> Result<(Grid, CellArea)> {
    let grid = Grid::orthogonal(Vec2::splat(side as f32));
    grid.check()?;
    let area = CellArea::from(size.map(|length| length.div_ceil(side.max(1))));
    area.check(MAX_CELLS).map(|_| (grid, area))
}

fn shelf_of(project: &Project, level: &LevelSource) -> Shelf {
    let mut shelf = Shelf::default();
    shelf
        .tilesets
        .extend(project.defs.tilesets.iter().map(|set| (set.identifier.clone(), tileset_of(set))));
    if let Some((image, place)) = level.bg_rel_path.clone().zip(level.bg_pos.as_ref()) {
        let [x, y, width, height] = place.crop_rect;
        let region = [x, y, (x + width).round() - x.round(), (y + height).round() - y.round()];
        let source =
            Source { image, region: Some(region.map(|it| it.round() as u32)), transparent: None };
        shelf.pictures.insert(BACKGROUND.into(), Picture { source, ..Picture::default() });
    }
    shelf
}

/// A tile's custom data becomes its property `data`, and its enum values `tags`.
fn tileset_of(definition: &TilesetDefinition) -> Tileset {
    let mut set = Tileset {
        source: Source {
            image: definition.rel_path.clone().unwrap_or_default(),
            ..Source::default()
        },
        size: UVec2::splat(definition.tile_grid_size),
        margin: definition.padding,
        spacing: definition.spacing,
        ..Tileset::default()
    };
    for custom in &definition.custom_data {
        let data = &mut set.tiles.entry(custom.tile_id.to_string()).or_default().data.0;
        data.insert("data".into(), custom.data.clone().into());
    }
    for tag in &definition.enum_tags {
        for tile in &tag.tile_ids {
            let data = &mut set.tiles.entry(tile.to_string()).or_default().data.0;
            if let toml::Value::Array(tags) =
                data.entry("tags").or_insert(toml::Value::Array(Vec::new()))
            {
                tags.push(tag.enum_value_id.clone().into());
            }
        }
    }
    set
}

impl Import<'_> {
    fn background(&mut self, level: &LevelSource) -> Result<Option<MapLayer>> {
        let Some(place) = level.bg_pos.as_ref().filter(|_| level.bg_rel_path.is_some()) else {
            return Ok(None);
        };
        let art = self.map.art(self.file.assets(), BACKGROUND)?;
        let [.., width, height] = place.crop_rect;
        let drawn =
            Rect::from_size(Vec2::new(width, height) * place.scale).translated(place.top_left_px);
        let mut prop =
            Prop { scale: drawn.size() / art.size().max(Vec2::ONE), ..Prop::new(art, drawn.min) };
        if level.bg_mode.as_deref() == Some("Repeat") {
            prop.repeats = [true; 2];
            self.warnings.insert("the background repeats past the level's edges too".into());
        }
        Ok(Some(MapLayer::new(BACKGROUND, Content::Cover(vec![prop]))))
    }
}
