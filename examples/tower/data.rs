//! The tower as its files describe it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use proscenium::assets::{Asset, File};
use proscenium::prelude::*;
use serde::Deserialize;

/// The width and height of a floor, in cells.
pub const SIDE: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    Health,
    Attack,
    Defence,
    Gold,
    YellowKey,
    BlueKey,
    RedKey,
}

pub type Amounts = BTreeMap<Stat, u32>;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    pub name: String,
    pub sprite: usize,
    pub health: u32,
    pub attack: u32,
    pub defence: u32,
    pub gold: u32,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    pub sprite: usize,
    #[serde(default)]
    pub gives: Amounts,
    #[serde(default)]
    pub wins: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    pub name: String,
    pub sprite: usize,
    pub key: Stat,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Person {
    pub name: String,
    pub sprite: usize,
    pub lines: Vec<String>,
    /// A gift, given once; or with a price, goods that can be bought again and again.
    #[serde(default)]
    pub gives: Amounts,
    pub price: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Floor,
    Wall,
    Torch,
    Banner,
    Start,
    StairsUp,
    StairsDown,
    Monster(Monster),
    Item(Item),
    Door(Door),
    Person(Person),
}

#[derive(Clone, Debug)]
pub struct Floor {
    pub name: String,
    /// Row by row.
    cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub struct Tower {
    pub hero: Amounts,
    pub floors: Vec<Floor>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TowerFile {
    #[serde(rename = "version")]
    _version: u32,
    floors: Vec<PathBuf>,
    hero: Amounts,
    monsters: BTreeMap<char, Monster>,
    items: BTreeMap<char, Item>,
    doors: BTreeMap<char, Door>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FloorFile {
    name: String,
    map: String,
    #[serde(default)]
    people: BTreeMap<char, Person>,
}

impl Cell {
    pub fn is_wall(&self) -> bool {
        matches!(self, Self::Wall | Self::Torch | Self::Banner)
    }
}

impl Floor {
    /// What is in a cell. Outside the floor, all is wall.
    pub fn get(&self, at: IVec2) -> &Cell {
        Self::index(at).map_or(&Cell::Wall, |index| &self.cells[index])
    }

    pub fn set(&mut self, at: IVec2, cell: Cell) {
        if let Some(index) = Self::index(at) {
            self.cells[index] = cell;
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = (IVec2, &Cell)> {
        (0..)
            .zip(&self.cells)
            .map(|(index, cell)| (ivec2(index % SIDE as i32, index / SIDE as i32), cell))
    }

    pub fn find(&self, wanted: &Cell) -> Option<IVec2> {
        self.cells().find(|(_, cell)| *cell == wanted).map(|(at, _)| at)
    }

    fn index(at: IVec2) -> Option<usize> {
        let (x, y) = (usize::try_from(at.x).ok()?, usize::try_from(at.y).ok()?);
        (x < SIDE && y < SIDE).then_some(y * SIDE + x)
    }
}

impl Asset for Tower {
    fn load(assets: &Assets, path: &std::path::Path) -> Result<Self> {
        assets.cached(path, read_tower).map(|tower| Self::clone(&tower))
    }
}

fn read_tower(file: &File) -> Result<Tower> {
    let tower: TowerFile = file.parse_versioned(1)?;
    if tower.floors.is_empty() {
        return Err(Error::other("a tower needs at least one floor"));
    }
    let read = |(index, path): (usize, &PathBuf)| {
        let source: Handle<FloorFile> = file.load(path)?;
        let floor = read_floor(&source, &tower)
            .and_then(|floor| check_stairs(floor, index, tower.floors.len()));
        floor.map_err(|cause| Error::file(path, cause))
    };
    let floors = tower.floors.iter().enumerate().map(read).collect::<Result<_>>()?;
    Ok(Tower { hero: tower.hero, floors })
}

fn read_floor(floor: &FloorFile, tower: &TowerFile) -> Result<Floor, String> {
    let rows = floor
        .map
        .lines()
        .map(|row| row.chars().filter(|sign| !sign.is_whitespace()).collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
    if rows.len() != SIDE {
        return Err(format!("the map has {} rows, not {SIDE}", rows.len()));
    }
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        if row.len() != SIDE {
            return Err(format!("row {number} of the map has {} cells, not {SIDE}", row.len()));
        }
        for sign in row {
            let unknown =
                || format!("row {number} of the map has `{sign}`, which stands for nothing");
            cells.push(read_cell(sign, floor, tower).ok_or_else(unknown)?);
        }
    }
    Ok(Floor { name: floor.name.clone(), cells })
}

fn read_cell(sign: char, floor: &FloorFile, tower: &TowerFile) -> Option<Cell> {
    match sign {
        '.' => Some(Cell::Floor),
        '#' => Some(Cell::Wall),
        '!' => Some(Cell::Torch),
        '+' => Some(Cell::Banner),
        '@' => Some(Cell::Start),
        '<' => Some(Cell::StairsUp),
        '>' => Some(Cell::StairsDown),
        _ => (floor.people.get(&sign).cloned().map(Cell::Person))
            .or_else(|| tower.monsters.get(&sign).cloned().map(Cell::Monster))
            .or_else(|| tower.items.get(&sign).cloned().map(Cell::Item))
            .or_else(|| tower.doors.get(&sign).cloned().map(Cell::Door)),
    }
}

fn check_stairs(floor: Floor, index: usize, count: usize) -> Result<Floor, String> {
    let wanted = [
        ('@', Cell::Start, index == 0),
        ('>', Cell::StairsDown, index > 0),
        ('<', Cell::StairsUp, index + 1 < count),
    ];
    for (sign, cell, is_wanted) in wanted {
        let (found, wanted) =
            (floor.cells.iter().filter(|other| **other == cell).count(), usize::from(is_wanted));
        if found != wanted {
            return Err(format!(
                "floor {} of {count} needs {wanted} of `{sign}`, and has {found}",
                index + 1
            ));
        }
    }
    Ok(floor)
}
