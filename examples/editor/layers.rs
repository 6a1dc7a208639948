//! Carries out the orders that are about layers.

use proscenium::map::{Content, MapLayer, Mask};
use proscenium::prelude::*;

use crate::document::siblings;
use crate::orders::Order;
use crate::tools::Workbench;

pub fn edit(bench: &mut Workbench, order: Order) -> Result<()> {
    bench.deselect();
    let Workbench { document, layer, locked, .. } = bench;
    let names: Vec<_> =
        document.map().leaves().iter().map(|(layer, _)| layer.name.clone()).collect();
    match order {
        Order::Layer(index) => *layer = index,
        Order::Lock(index, true) => _ = locked.insert(names[index].clone()),
        Order::Lock(index, false) => _ = locked.remove(&names[index]),
        Order::Show(index, visible) => {
            document.edit_layer("step.show", index, |layer| layer.visible = visible)?
        }
        Order::Rename(name) => {
            document.edit_layer("step.rename", *layer, |layer| layer.name = name)?
        }
        Order::RemoveLayer => document.edit("step.remove_layer", |map| {
            siblings(map, *layer).map(|(layers, place)| _ = layers.remove(place))
        })?,
        Order::RaiseLayer(by) => document.edit("step.reorder", |map| {
            let (layers, place) = siblings(map, *layer)?;
            if let Some(other) = place.checked_add_signed(by).filter(|other| *other < layers.len())
            {
                layers.swap(place, other);
                *layer =
                    map.leaves().iter().position(|it| it.0.name == names[*layer]).unwrap_or(*layer);
            }
            Ok(())
        })?,
        Order::AddLayer(kind) => document.edit("step.add_layer", |map| {
            let candidates = std::iter::once(kind.to_owned())
                .chain((2..).map(|number| format!("{kind} {number}")));
            let name =
                candidates.into_iter().find(|name| !names.contains(name)).unwrap_or_default();
            map.layers.push(MapLayer::new(name, empty_content(map, kind)?));
            *layer = names.len();
            Ok(())
        })?,
        _ => {}
    }
    Ok(())
}

pub const LAYER_KINDS: [&str; 7] =
    ["tiles", "cover", "decals", "objects", "mask", "regions", "data"];

fn empty_content(map: &Map, kind: &str) -> Result<Content> {
    Ok(match kind {
        "tiles" => Content::Tiles(TileLayer::new(map.grid, map.area)?),
        "cover" => Content::Cover(Vec::new()),
        "decals" => Content::Decals(Vec::new()),
        "objects" => Content::Objects(Vec::new()),
        "mask" => Content::Mask(Mask::new(map.grid, map.area, 2)?),
        "regions" => Content::Regions(Vec::new()),
        _ => Content::Extension(kind.into(), <_>::default()),
    })
}
