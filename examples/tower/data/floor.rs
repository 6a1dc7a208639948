use std::collections::BTreeMap;

use proscenium::events::Events;
use proscenium::map::Content;
use proscenium::prelude::*;
use serde::{Deserialize, Serialize};

use super::{FloorSettings, Stairs};
use crate::rules::OwnCommand;

pub struct Floor {
    pub id: String,
    pub index: usize,
    /// The key of its section in the history.
    pub key: String,
    pub settings: FloorSettings,
    pub events: Events<OwnCommand>,
    pub map: Map,
    pub start: FloorState,
    /// Where its stairs up and down are.
    pub stairs: [Option<IVec2>; 2],
    pub(super) ground: TileLayer,
}

/// All of a floor that play can change. Cells are keyed by row and then column.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FloorState {
    things: BTreeMap<(i32, i32), String>,
    /// Only where it differs from the map.
    ground: BTreeMap<(i32, i32), String>,
    pub respawning: Vec<(IVec2, String)>,
    pub is_visited: bool,
    pub was_left: bool,
    /// What events have taken from cells, or `None` where it is gone for good.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    stowed: BTreeMap<(i32, i32), Option<String>>,
}

pub(super) fn tiles<'a>(map: &'a Map, name: &str) -> Option<&'a TileLayer> {
    if let Content::Tiles(tiles) = &map.layer(name)?.content { Some(tiles) } else { None }
}

impl Floor {
    pub fn size(&self) -> IVec2 {
        self.map.area.size.as_ivec2()
    }

    pub fn cell_side(&self) -> f32 {
        self.map.bounds().size().x / self.size().x as f32
    }

    pub fn ground<'a>(&'a self, now: &'a FloorState, cell: IVec2) -> Option<&'a str> {
        now.ground
            .get(&(cell.y, cell.x))
            .map(String::as_str)
            .or_else(|| Some(self.ground.get(cell)?.art.id()))
    }

    /// Where one arrives who has gone up, or down.
    pub fn landing(&self, way: Stairs) -> Option<IVec2> {
        self.stairs[way.opposite() as usize]
    }
}

impl FloorState {
    pub fn thing(&self, cell: IVec2) -> Option<&str> {
        self.things.get(&(cell.y, cell.x)).map(String::as_str)
    }

    /// In row order.
    pub fn things(&self) -> impl Iterator<Item = (IVec2, &str)> {
        self.things.iter().map(|(&(y, x), id)| (ivec2(x, y), id.as_str()))
    }

    /// An empty id clears the cell. Returns what was there.
    pub fn set_thing(&mut self, cell: IVec2, id: &str) -> String {
        let key = (cell.y, cell.x);
        (if id.is_empty() { self.things.remove(&key) } else { self.things.insert(key, id.into()) })
            .unwrap_or_default()
    }

    pub fn is_stowed(&self, cell: IVec2) -> bool {
        self.stowed.contains_key(&(cell.y, cell.x))
    }

    pub fn stow(&mut self, cell: IVec2) {
        if !self.is_stowed(cell) {
            let thing = self.set_thing(cell, "");
            self.stowed.insert((cell.y, cell.x), Some(thing));
        }
    }

    pub fn unstow(&mut self, cell: IVec2) {
        if let Some(Some(thing)) = self.stowed.get(&(cell.y, cell.x)).cloned() {
            self.stowed.remove(&(cell.y, cell.x));
            self.set_thing(cell, &thing);
        }
    }

    pub fn clear(&mut self, cell: IVec2) {
        self.set_thing(cell, "");
        self.stowed.insert((cell.y, cell.x), None);
    }

    pub fn put(&mut self, cell: IVec2, id: &str) {
        match self.stowed.get_mut(&(cell.y, cell.x)) {
            Some(Some(thing)) => *thing = id.into(),
            _ => {
                self.stowed.remove(&(cell.y, cell.x));
                self.set_thing(cell, id);
            }
        }
    }

    pub fn changed_ground(&self) -> impl Iterator<Item = (IVec2, &str)> {
        self.ground.iter().map(|(&(y, x), id)| (ivec2(x, y), id.as_str()))
    }

    pub fn set_ground(&mut self, cell: IVec2, id: &str) {
        self.ground.insert((cell.y, cell.x), id.into());
    }
}
