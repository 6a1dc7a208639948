use std::collections::hash_map::Entry;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::schema::{self, LayerSource, ObjectSource};
use super::{Import, cells, convert, tilesets};
use crate::error::{Result, invalid};
use crate::geom::{ivec2, uvec2, vec2};
use crate::map::library::Picture;
use crate::map::native::Budget;
use crate::map::tile_layer::MAX_CELLS;
use crate::map::{CellArea, Content, Map, MapLayer, Prop, TileLayer};

fn blame<T>(layer: &str, outcome: Result<T>) -> Result<T> {
    outcome.map_err(|cause| invalid!("layer `{layer}`: {cause}"))
}

impl Import<'_> {
    /// Adds to the library what layers bring with them: templates' tilesets, and images.
    pub(super) fn prepare_layers(&mut self, layers: &mut [LayerSource]) -> Result<()> {
        for layer in layers {
            blame(
                &layer.name,
                layer.objects.iter_mut().try_for_each(|object| self.apply_template(object)),
            )?;
            if !layer.image.is_empty() {
                let source = blame(
                    &layer.name,
                    tilesets::source(
                        &layer.image,
                        Path::new(""),
                        layer.transparentcolor.as_deref(),
                    ),
                )?;
                let pictures = &mut self.tilesets.shelf.pictures;
                layer.picture = format!("image {}", pictures.len() + 1);
                pictures.insert(layer.picture.clone(), Picture { source, ..Picture::default() });
            }
            self.prepare_layers(&mut layer.layers)?;
        }
        Ok(())
    }

    pub(super) fn layers(
        &mut self,
        sources: &[LayerSource],
        map: &Map,
        budget: &mut Budget,
    ) -> Result<Vec<MapLayer>> {
        let mut layers = Vec::new();
        for source in sources {
            self.warn_of_rest(
                &format!("layer `{}`", source.name),
                &source.rest,
                schema::HARMLESS_IN_LAYER,
            );
            for content in blame(&source.name, self.contents(source, map, budget))? {
                let plain = MapLayer::new(&source.name, content);
                layers.push(MapLayer {
                    visible: source.visible.unwrap_or(true),
                    opacity: source.opacity.unwrap_or(1.0),
                    tint: blame(
                        &source.name,
                        source.tintcolor.as_deref().map_or(Ok(plain.tint), schema::color),
                    )?,
                    offset: vec2(source.offsetx, source.offsety),
                    parallax: vec2(
                        source.parallaxx.unwrap_or(1.0),
                        source.parallaxy.unwrap_or(1.0),
                    ),
                    data: blame(
                        &source.name,
                        schema::properties(&source.properties, &source.class),
                    )?,
                    ..plain
                });
            }
        }
        Ok(layers)
    }

    fn contents(
        &mut self,
        source: &LayerSource,
        map: &Map,
        budget: &mut Budget,
    ) -> Result<Vec<Content>> {
        budget.spend(
            map.area.size.as_u64vec2().element_product() * u64::from(source.kind == "tilelayer"),
        )?;
        Ok(match source.kind.as_str() {
            "tilelayer" => vec![Content::Tiles(self.tiles(source, map)?)],
            "group" => vec![Content::Group(self.layers(&source.layers, map, budget)?)],
            "objectgroup" => self.objects(source, map)?,
            "imagelayer" => {
                let art = (!source.image.is_empty())
                    .then(|| map.art(self.file.assets(), &source.picture))
                    .transpose()?;
                let prop = |art| Prop {
                    repeats: [source.repeatx, source.repeaty],
                    ..Prop::new(art, self.corner)
                };
                vec![Content::Cover(art.map(prop).into_iter().collect())]
            }
            other => {
                self.warn(format!("layer `{}`: the type `{other}` is not supported", source.name));
                Vec::new()
            }
        })
    }

    fn tiles(&mut self, source: &LayerSource, map: &Map) -> Result<TileLayer> {
        let (mut layer, mut codes) = (TileLayer::new(map.grid, map.area)?, FxHashMap::default());
        let chunks = source.chunks.iter().map(|it| {
            (CellArea { first: ivec2(it.x, it.y), size: uvec2(it.width, it.height) }, &it.data)
        });
        let size =
            if source.width == 0 { map.area.size } else { uvec2(source.width, source.height) };
        let whole = (!source.data.is_null()).then_some((size.into(), &source.data));
        let mut room = map.area.check(MAX_CELLS)?;
        // The first cell with an id that no tileset has, that id, and how many such cells there are.
        let mut stale = None;
        for (area, data) in whole.into_iter().chain(chunks) {
            let count = area.check(MAX_CELLS)?;
            room = room
                .checked_sub(count)
                .ok_or_else(|| invalid!("it has more cells than the map"))?;
            for (cell, gid) in area
                .cells()
                .zip(cells::decode(source, data, count)?)
                .filter(|(_, gid)| gid & 0x0fff_ffff != 0)
            {
                let blame = |cause| invalid!("cell ({}, {}): {cause}", cell.x, cell.y);
                let code = match codes.entry(gid) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        let tile = self.tile(map, gid, None).map_err(blame)?;
                        let code = tile.map(|(tile, _)| layer.intern(tile)).transpose();
                        *new.insert(code.map_err(blame)?)
                    }
                };
                match code {
                    Some(code) => layer.put(cell, code).map_err(blame)?,
                    None => stale.get_or_insert((cell, gid & 0x0fff_ffff, 0)).2 += 1,
                }
            }
        }
        if let Some((cell, id, count)) = stale {
            self.warn(format!(
                "layer `{}`: the tile id {id} in cell ({}, {}) is in no tileset; cells left empty for that: {count}",
                source.name, cell.x, cell.y
            ));
        }
        Ok(layer)
    }

    /// One object layer gives a layer of props, a layer of regions, or both.
    fn objects(&mut self, source: &LayerSource, map: &Map) -> Result<Vec<Content>> {
        let (mut props, mut regions) = (Vec::new(), Vec::new());
        for value in &source.objects {
            let add = |object: ObjectSource| {
                match object.gid.map(|gid| self.prop(&object, gid, map)).transpose()? {
                    Some(Some(prop)) => props.push(prop),
                    Some(None) => regions.push(self.stand_in(&object, &source.name)?),
                    None => regions.push(self.region(&object, self.projection())?),
                }
                Ok(())
            };
            convert(value)
                .and_then(add)
                .map_err(|cause| invalid!("object {}: {cause}", value["id"]))?;
        }
        let has_props = !props.is_empty() || regions.is_empty();
        let props = if source.draworder == "index" {
            Content::Decals(props)
        } else {
            Content::Objects(props)
        };
        let regions = (!regions.is_empty()).then_some(Content::Regions(regions));
        Ok(has_props.then_some(props).into_iter().chain(regions).collect())
    }
}
