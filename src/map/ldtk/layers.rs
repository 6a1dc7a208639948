//! One LDtk layer gives a layer of values, of tiles or of regions, or both of the first two.

use rustc_hash::FxHashMap;

use super::schema::{EntitySource, LayerDefinition, LayerSource, TileSource, TilesetDefinition};
use super::{Import, Levels, cells_over, fields};
use crate::assets::Image;
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::{IVec2, Rect, UVec2, Vec2, ivec2, uvec2, vec2};
use crate::map::{
    Art, CellArea, Content, Grid, IntGrid, MapLayer, Outline, Prop, Region, Tile, TileLayer,
};
use crate::paint::Flip;

/// How many cells across a tile may be.
const MAX_TILE_CELLS: u32 = 32;

/// Tiles that do not overlap each other: those that fit a cell, and the rest.
#[derive(Default)]
struct Stratum {
    tiles: Option<TileLayer>,
    loose: Vec<Prop>,
}

impl Import<'_> {
    pub(super) fn layer(&mut self, source: &LayerSource, levels: &Levels) -> Result<Vec<MapLayer>> {
        let usual = LayerDefinition::default();
        let mut definitions = self.project.defs.layers.iter();
        let definition = definitions.find(|it| it.uid == source.layer_def_uid).unwrap_or(&usual);
        let size =
            uvec2(source.columns, source.rows).saturating_mul(UVec2::splat(source.grid_size));
        let (grid, area) = cells_over(size, source.grid_size)?;
        self.budget.spend(0)?;

        let mut contents = Vec::new();
        match source.kind.as_str() {
            "Entities" => {
                let regions =
                    source.entity_instances.iter().map(|entity| region_of(entity, levels));
                contents.push(Content::Regions(regions.collect::<Result<_>>()?));
            }
            "IntGrid" => {
                contents.push(Content::IntGrid(values_of(source, definition, grid, area)?))
            }
            "Tiles" | "AutoLayer" => {}
            other => self.warn(source, &format!("the type `{other}`")),
        }
        contents.extend(self.tiles(source, definition, grid, area)?);

        let parallax = 1.0 - vec2(definition.parallax_factor_x, definition.parallax_factor_y);
        if definition.parallax_scaling && parallax != Vec2::ONE {
            self.warn(source, "scaling by parallax");
        }
        let layer = |content| MapLayer {
            visible: source.visible,
            opacity: source.opacity,
            offset: vec2(source.offset_x, source.offset_y),
            parallax,
            fades_as_one: source.opacity < 1.0 && matches!(content, Content::Group(_)),
            ..MapLayer::new(&source.identifier, content)
        };
        Ok(contents.into_iter().map(layer).collect())
    }

    fn warn(&mut self, layer: &LayerSource, unsupported: &str) {
        self.warnings
            .insert(format!("layer `{}`: {unsupported} is not supported", layer.identifier));
    }

    /// Each tile goes just above all that it overlaps, so most layers need one stratum or two.
    fn tiles(
        &mut self,
        source: &LayerSource,
        definition: &LayerDefinition,
        grid: Grid,
        area: CellArea,
    ) -> Result<Option<Content>> {
        let placed = || source.auto_layer_tiles.iter().chain(&source.grid_tiles);
        let set = self.project.defs.tilesets.iter().find(|set| Some(set.uid) == source.tileset);
        let Some(set) = set.filter(|_| placed().next().is_some()) else { return Ok(None) };
        let Some(path) = &set.rel_path else {
            self.warn(source, "LDtk's own set of icons");
            return Ok(None);
        };
        if !(1..=source.grid_size.saturating_mul(MAX_TILE_CELLS)).contains(&set.tile_grid_size) {
            return Err(invalid!("a tile must be from 1 px to {MAX_TILE_CELLS} cells wide"));
        }
        let sheet: Image = self.file.load(path)?;
        let (cell, size) = (source.grid_size as i32, set.tile_grid_size as i32);
        let pivot = vec2(definition.tile_pivot_x, definition.tile_pivot_y);
        let shift = (pivot * (cell - size) as f32).round().as_ivec2();

        let mut arts = FxHashMap::default();
        let mut heights: FxHashMap<IVec2, usize> = FxHashMap::default();
        let mut strata: Vec<Stratum> = Vec::new();
        for tile in placed() {
            let art = arts.entry(tile.src).or_insert_with(|| self.art(tile, set, &sheet, source));
            let Some(art) = art.clone() else { continue };
            let corner = tile.px.saturating_add(shift);
            let cell_of = |point: IVec2| point.div_euclid(IVec2::splat(cell));
            let (first, last) =
                (cell_of(corner), cell_of(corner.saturating_add(IVec2::splat(size - 1))));
            let covered =
                (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
            let height =
                covered.clone().filter_map(|cell| heights.get(&cell)).max().copied().unwrap_or(0);
            heights.extend(covered.map(|cell| (cell, height + 1)));
            if height == strata.len() {
                self.budget.spend(area.size.as_u64vec2().element_product())?;
                strata.push(Stratum::default());
            }

            let flip = Flip { x: tile.flips & 1 != 0, y: tile.flips & 2 != 0, diagonal: false };
            let alpha = tile.alpha.unwrap_or(1.0);
            let stratum = &mut strata[height];
            if size == cell && first == last && area.contains(first) && alpha >= 1.0 {
                let tiles = match &mut stratum.tiles {
                    Some(tiles) => tiles,
                    none => none.insert(TileLayer::new(grid, area)?),
                };
                tiles.set(first, Tile::from(art).flipped(flip))?;
            } else {
                let foot = corner.as_vec2() + Vec2::Y * size as f32;
                stratum.loose.push(Prop {
                    flip,
                    tint: Color::WHITE.with_alpha(alpha),
                    ..Prop::new(art, foot)
                });
            }
        }
        Ok(flattened(strata, &source.identifier))
    }

    /// By where it lies in the picture, which is what LDtk draws. Its number can be out of date.
    fn art(
        &mut self,
        tile: &TileSource,
        set: &TilesetDefinition,
        sheet: &Image,
        layer: &LayerSource,
    ) -> Option<Art> {
        let pitch = set.tile_grid_size.saturating_add(set.spacing);
        let columns =
            (sheet.size().x as u32).saturating_add(set.spacing).saturating_sub(set.padding) / pitch;
        let place = tile.src.saturating_sub(UVec2::splat(set.padding)) / pitch;
        let number = place.y.saturating_mul(columns).saturating_add(place.x);
        let art = self.map.art(self.file.assets(), &format!("{}:{number}", set.identifier));
        let art = art.ok().filter(|_| place.x < columns);
        if art.is_none() {
            self.warnings.insert(format!(
                "layer `{}`: tiles that lie outside `{}` are left out",
                layer.identifier, set.identifier
            ));
        }
        art
    }
}

/// A lone stratum stands for itself. Several are a group, each with the layer's name and its number.
fn flattened(strata: Vec<Stratum>, name: &str) -> Option<Content> {
    let parts = strata.into_iter().flat_map(|Stratum { tiles, loose }| {
        tiles
            .map(Content::Tiles)
            .into_iter()
            .chain((!loose.is_empty()).then_some(Content::Decals(loose)))
    });
    let mut parts: Vec<Content> = parts.collect();
    if parts.len() <= 1 {
        return parts.pop();
    }
    let numbered =
        (1..).zip(parts).map(|(number, part)| MapLayer::new(format!("{name} {number}"), part));
    Some(Content::Group(numbered.collect()))
}

fn values_of(
    source: &LayerSource,
    definition: &LayerDefinition,
    grid: Grid,
    area: CellArea,
) -> Result<IntGrid> {
    let (count, cells) = (source.int_grid_csv.len(), area.size.element_product() as usize);
    if count != cells {
        return Err(invalid!("it has {count} values for {cells} cells"));
    }
    let names =
        definition.int_grid_values.iter().filter_map(|it| Some((it.value, it.identifier.clone()?)));
    Ok(IntGrid {
        grid,
        area,
        values: source.int_grid_csv.as_slice().into(),
        names: names.collect(),
    })
}

/// Its `__pivot` and `__tags` are among its properties. No field's name can begin so.
fn region_of(entity: &EntitySource, levels: &Levels) -> Result<Region> {
    let size = vec2(entity.width, entity.height);
    let Rect { min, max } = Rect::from_size(size).translated(entity.px - entity.pivot * size);
    let outline = Outline::Polygon(vec![min, min.with_x(max.x), max, min.with_y(max.y)]);
    let data = fields::properties(&entity.field_instances, levels);
    let mut data = data.map_err(|cause| invalid!("entity `{}`: {cause}", entity.identifier))?;
    data.set("__pivot", entity.pivot)?;
    data.set("__tags", &entity.tags)?;
    Ok(Region { data, ..Region::new(&entity.iid, &entity.identifier, outline) })
}
