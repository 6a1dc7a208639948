//! A tower as its files describe it. Nothing here changes during play.

mod check;
mod floor;
mod load;
mod schema;
mod words;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use proscenium::events::Events;
use proscenium::map::Library;
use proscenium::prelude::*;
use proscenium::text::{StringTable, Strings};

pub use self::check::{ANIMATIONS, SOUNDS};
pub use self::floor::{Floor, FloorState};
pub use self::schema::*;
pub use self::words::{looks_like_key, table_of};
use crate::rules::OwnCommand;

pub struct Tower {
    /// Among the assets.
    pub folder: PathBuf,
    pub rules: Rules,
    pub events: Events<OwnCommand>,
    pub blocks: BTreeMap<String, Block>,
    pub items: BTreeMap<String, Item>,
    pub monsters: BTreeMap<String, Monster>,
    pub shops: BTreeMap<String, Shop>,
    /// From the bottom up.
    pub floors: Vec<Floor>,
    pub library: Library,
    /// By language. Each has what is written in place, and then its own file if there is one.
    pub texts: Vec<(String, StringTable)>,
    /// All of those.
    pub strings: Strings,
    floor_indices: HashMap<String, usize>,
}

impl Tower {
    pub fn floor(&self, id: &str) -> Result<&Floor> {
        let index = self
            .floor_indices
            .get(id)
            .ok_or_else(|| Error::other(format!("the tower has no floor `{id}`")));
        Ok(&self.floors[*index?])
    }

    /// The side of a cell, in the pixels of its art.
    pub fn cell_side(&self) -> f32 {
        self.floors.first().map_or(16.0, Floor::cell_side)
    }

    /// Whether a name among amounts is the cap on health. A tower may have an item of that id instead.
    pub fn is_hp_cap(&self, name: &str) -> bool {
        name == HP_CAP && !self.items.contains_key(name)
    }

    /// The item that grants something.
    pub fn granter(&self, gift: Gift) -> Option<&str> {
        self.items.iter().find(|(_, item)| item.grants == Some(gift)).map(|(id, _)| id.as_str())
    }

    /// The floor that some stairs lead to.
    pub fn beyond(&self, floor: &Floor, stairs: Stairs) -> Option<&Floor> {
        self.floors.get(floor.index.checked_add_signed(if stairs == Stairs::Up {
            1
        } else {
            -1
        })?)
    }
}
