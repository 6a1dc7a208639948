//! The native map file. `docs/maps.md` describes it.

mod cells;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use self::cells::{MaskRows, TileRows};
use super::library::{Catalog, Shelf, suggest_key};
use super::properties::is_default;
use super::tile_layer::MAX_CELLS;
use super::{CellArea, Content, Grid, Map, MapLayer, Prop, Properties, Region};
use crate::assets::{Assets, File};
use crate::color::Color;
use crate::error::{Error, Result, invalid};
use crate::geom::{IVec2, UVec2, Vec2};
use crate::paint::Flip;

/// Version 2 added `object_id` and `lettering`. A map with neither is written as version 1.
const VERSION: u32 = 2;
const BUILT_IN_TYPES: [&str; 7] =
    ["tiles", "cover", "decals", "objects", "mask", "regions", "group"];

/// What a map may ask for in all, since an empty layer takes only a line of its file.
pub(super) struct Budget {
    layers: u32,
    cells: u64,
}

impl Budget {
    const LAYERS: u32 = 1024;
    const CELLS: u64 = 1 << 29;

    pub fn new() -> Self {
        Self { layers: 0, cells: 0 }
    }

    pub fn spend(&mut self, cells: u64) -> Result<()> {
        self.layers += 1;
        self.cells = self.cells.saturating_add(cells);
        if self.layers > Self::LAYERS || self.cells > Self::CELLS {
            return Err(invalid!(
                "the map is past the limit of {} layers or {} cells in all",
                Self::LAYERS,
                Self::CELLS
            ));
        }
        Ok(())
    }
}

/// Layers are read as plain tables first, since their `type` says what the other keys mean.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MapFile<B> {
    version: u32,
    size: UVec2,
    #[serde(default, skip_serializing_if = "is_default")]
    first_cell: IVec2,
    background: Option<Color>,
    #[serde(default, skip_serializing_if = "is_default")]
    parallax_origin: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    libraries: Vec<String>,
    grid: Grid,
    #[serde(default, skip_serializing_if = "is_default")]
    data: Properties,
    #[serde(flatten)]
    shelf: Shelf,
    #[serde(default = "Vec::new")]
    layers: Vec<LayerFile<B>>,
}

#[derive(Serialize, Deserialize)]
struct LayerFile<B> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default, skip_serializing_if = "is_default")]
    name: String,
    visible: Option<bool>,
    opacity: Option<f32>,
    tint: Option<Color>,
    offset: Option<Vec2>,
    parallax: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    data: Properties,
    #[serde(flatten)]
    body: B,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body {
    Tiles(TileRows),
    Mask(MaskRows),
    Props(Items<PropFile>),
    Regions(Items<Region>),
    Group(Group<Body>),
    Extension(Properties),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Items<T> {
    #[serde(default = "Vec::new")]
    items: Vec<T>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Group<B> {
    #[serde(default = "Vec::new")]
    layers: Vec<LayerFile<B>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PropFile {
    art: String,
    at: Vec2,
    name: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    pivot: Option<Vec2>,
    scale: Option<Vec2>,
    rotation: Option<f32>,
    flip: Option<String>,
    tint: Option<Color>,
    visible: Option<bool>,
    repeats: Option<[bool; 2]>,
    object_id: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    data: Properties,
}

pub(super) fn read(file: &File) -> Result<Map> {
    let source: MapFile<Properties> = file.parse_versioned(VERSION).map_err(suggest_key)?;
    let area = CellArea { first: source.first_cell, size: source.size };
    source.grid.check().and(area.check(MAX_CELLS))?;
    let own = Rc::new(Catalog::new(source.shelf, file.path()));
    let (background, parallax_origin, data) =
        (source.background, source.parallax_origin, source.data);
    let mut map = Map { own, background, parallax_origin, data, ..Map::new(source.grid, area) };
    source.libraries.iter().try_for_each(|path| map.add_library(file.assets(), path))?;
    map.layers = read_layers(source.layers, &map, file.assets(), &mut Budget::new())?;
    map.warnings = map.leaves().into_iter().filter_map(|(layer, _)| mistyped(layer)).collect();
    Ok(map)
}

/// Any unknown type is the game's own, so a slip in a built-in one would hide its layer in silence.
fn mistyped(layer: &MapLayer) -> Option<String> {
    let Content::Extension(kind, Properties(body)) = &layer.content else { return None };
    let first_item = body.get("items").and_then(|items| items.get(0));
    let item_has = |key| first_item.is_some_and(|item| item.get(key).is_some());
    let looks_built_in =
        ["legend", "subdivisions", "layers"].iter().any(|&key| body.contains_key(key))
            || ["art", "polygon", "polyline", "cells"].into_iter().any(item_has);
    looks_built_in.then(|| {
        let known = BUILT_IN_TYPES.join(", ");
        format!(
            "layer `{}` is kept as the game's own data, since `{kind}` is none of {known}{}",
            layer.name,
            crate::typos::suggestion(kind, BUILT_IN_TYPES)
        )
    })
}

fn read_layers(
    layers: Vec<LayerFile<Properties>>,
    map: &Map,
    assets: &Assets,
    budget: &mut Budget,
) -> Result<Vec<MapLayer>> {
    let read = |(number, layer): (usize, LayerFile<Properties>)| {
        let content = read_content(layer.kind, layer.body, map, assets, budget);
        let plain = MapLayer::new(
            &layer.name,
            content.map_err(|cause| invalid!("layer {number} `{}`: {cause}", layer.name))?,
        );
        Ok(MapLayer {
            visible: layer.visible.unwrap_or(plain.visible),
            opacity: layer.opacity.unwrap_or(plain.opacity),
            tint: layer.tint.unwrap_or(plain.tint),
            offset: layer.offset.unwrap_or(plain.offset),
            parallax: layer.parallax.unwrap_or(plain.parallax),
            data: layer.data,
            ..plain
        })
    };
    (1..).zip(layers).map(read).collect()
}

fn read_content(
    kind: String,
    body: Properties,
    map: &Map,
    assets: &Assets,
    budget: &mut Budget,
) -> Result<Content> {
    let props = || {
        let read = |(number, prop)| {
            read_prop(prop, map, assets).map_err(|cause| invalid!("item {number}: {cause}"))
        };
        (1..).zip(body.parse::<Items<PropFile>>()?.items).map(read).collect::<Result<Vec<_>>>()
    };
    let (lower, cells) = (kind.to_ascii_lowercase(), map.area.size.as_u64vec2().element_product());
    let mask: Option<MaskRows> = (lower == "mask").then(|| body.parse()).transpose()?;
    budget.spend(
        mask.as_ref().map_or(cells * u64::from(lower == "tiles"), |mask| mask.cost(cells)),
    )?;
    Ok(match (lower.as_str(), mask) {
        (_, Some(mask)) => Content::Mask(mask.read(map)?),
        ("tiles", _) => Content::Tiles(body.parse::<TileRows>()?.read(map, assets)?),
        ("cover", _) => Content::Cover(props()?),
        ("decals", _) => Content::Decals(props()?),
        ("objects", _) => Content::Objects(props()?),
        ("regions", _) => Content::Regions(body.parse::<Items<Region>>()?.items),
        ("group", _) => Content::Group(read_layers(
            body.parse::<Group<Properties>>()?.layers,
            map,
            assets,
            budget,
        )?),
        _ => Content::Extension(kind, body),
    })
}

fn read_prop(file: PropFile, map: &Map, assets: &Assets) -> Result<Prop> {
    let plain = Prop::new(map.art(assets, &file.art)?, file.at);
    Ok(Prop {
        name: file.name.unwrap_or_default(),
        kind: file.kind.unwrap_or_default(),
        pivot: file.pivot.unwrap_or(plain.pivot),
        scale: file.scale.unwrap_or(plain.scale),
        rotation: file.rotation.unwrap_or(plain.rotation),
        flip: file
            .flip
            .map_or(Ok(Flip::NONE), |letters| cells::read_flip(&letters).map(|(flip, _)| flip))?,
        tint: file.tint.unwrap_or(plain.tint),
        visible: file.visible.unwrap_or(plain.visible),
        repeats: file.repeats.unwrap_or(plain.repeats),
        data: file.data,
        number: file.object_id,
        ..plain
    })
}

pub(super) fn write(map: &Map) -> Result<String> {
    let file = MapFile {
        version: if map.leaves().iter().any(|(layer, _)| needs_version_2(layer)) {
            VERSION
        } else {
            1
        },
        size: map.area.size,
        first_cell: map.area.first,
        background: map.background,
        parallax_origin: map.parallax_origin,
        libraries: map.libraries.iter().map(|(path, _)| path.clone()).collect(),
        grid: map.grid,
        data: map.data.clone(),
        shelf: map.own.shelf.clone(),
        layers: write_layers(&map.layers, map)?,
    };
    toml::to_string(&file).map_err(Error::other)
}

fn needs_version_2(layer: &MapLayer) -> bool {
    match &layer.content {
        Content::Cover(props) | Content::Decals(props) | Content::Objects(props) => {
            props.iter().any(|prop| prop.number.is_some())
        }
        Content::Regions(regions) => {
            regions.iter().any(|region| region.number.is_some() || region.lettering.is_some())
        }
        _ => false,
    }
}

/// `None` for the usual value, which files leave out.
fn unless<T: PartialEq>(usual: T, value: T) -> Option<T> {
    (value != usual).then_some(value)
}

fn write_layers(layers: &[MapLayer], map: &Map) -> Result<Vec<LayerFile<Body>>> {
    let write = |layer: &MapLayer| {
        let (kind, body) = write_content(&layer.content, map)
            .map_err(|cause| invalid!("layer `{}`: {cause}", layer.name))?;
        Ok(LayerFile {
            kind: kind.into(),
            name: layer.name.clone(),
            visible: unless(true, layer.visible),
            opacity: unless(1.0, layer.opacity),
            tint: unless(Color::WHITE, layer.tint),
            offset: unless(Vec2::ZERO, layer.offset),
            parallax: unless(Vec2::ONE, layer.parallax),
            data: layer.data.clone(),
            body,
        })
    };
    layers.iter().map(write).collect()
}

fn write_content<'a>(content: &'a Content, map: &Map) -> Result<(&'a str, Body)> {
    let props = |props: &[Prop]| {
        Result::<_>::Ok(Body::Props(Items {
            items: props.iter().map(write_prop).collect::<Result<_>>()?,
        }))
    };
    Ok(match content {
        Content::Tiles(tiles) => ("tiles", Body::Tiles(TileRows::write(tiles, map)?)),
        Content::Mask(mask) => ("mask", Body::Mask(MaskRows::write(mask, map)?)),
        #[cfg(feature = "ldtk")]
        Content::IntGrid(_) => {
            return Err(invalid!("an IntGrid cannot be saved; make a mask of it"));
        }
        Content::Cover(items) => ("cover", props(items)?),
        Content::Decals(items) => ("decals", props(items)?),
        Content::Objects(items) => ("objects", props(items)?),
        Content::Regions(items) => ("regions", Body::Regions(Items { items: items.clone() })),
        Content::Group(layers) => {
            ("group", Body::Group(Group { layers: write_layers(layers, map)? }))
        }
        Content::Extension(kind, _)
            if BUILT_IN_TYPES.contains(&kind.to_ascii_lowercase().as_str()) =>
        {
            return Err(invalid!("an extension layer cannot be of the type `{kind}`"));
        }
        Content::Extension(kind, contents) => {
            let common =
                ["type", "name", "visible", "opacity", "tint", "offset", "parallax", "data"];
            if let Some(key) = contents.names().find(|key| common.contains(key)) {
                return Err(invalid!("an extension layer cannot have a key `{key}` of its own"));
            }
            (kind, Body::Extension(contents.clone()))
        }
    })
}

fn write_prop(prop: &Prop) -> Result<PropFile> {
    Ok(PropFile {
        art: cells::id_of(&prop.art)?.into(),
        at: prop.at,
        name: unless(String::new(), prop.name.clone()),
        kind: unless(String::new(), prop.kind.clone()),
        pivot: unless(Vec2::ZERO, prop.pivot),
        scale: unless(Vec2::ONE, prop.scale),
        rotation: unless(0.0, prop.rotation),
        flip: unless(String::new(), cells::write_flip(prop.flip, 0)),
        tint: unless(Color::WHITE, prop.tint),
        visible: unless(true, prop.visible),
        repeats: unless([false; 2], prop.repeats),
        object_id: prop.number,
        data: prop.data.clone(),
    })
}
