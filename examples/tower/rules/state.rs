//! Reads the state of a game: the hero, each floor and the route, as sections of a history.

use proscenium::prelude::*;

use super::{Hero, Route};
use crate::data::{Floor, FloorState, Tower};

pub(super) const HERO: &str = "hero";
/// The route is kept in sections of this many commands, so that a checkpoint holds only the last.
pub(super) const ROUTE_CHUNK: usize = 64;

pub(super) fn route_key(command: usize) -> String {
    format!("route/{}", command / ROUTE_CHUNK)
}

#[derive(Clone, Copy)]
pub struct State<'a> {
    pub tower: &'a Tower,
    pub history: &'a History,
    pub hero: &'a Hero,
    /// The one that the hero is on.
    pub floor: &'a Floor,
}

impl<'a> State<'a> {
    pub fn new(tower: &'a Tower, history: &'a History) -> Result<Self> {
        let hero: &Hero = history.get(HERO)?;
        Ok(Self { tower, history, hero, floor: tower.floor(&hero.floor)? })
    }

    /// A floor that has not been changed has no section.
    pub fn of(&self, floor: &'a Floor) -> Result<&'a FloorState> {
        if self.history.contains(&floor.key) {
            self.history.get(&floor.key)
        } else {
            Ok(&floor.start)
        }
    }

    pub fn visited(&self) -> Result<Vec<&'a Floor>> {
        let floors =
            self.tower.floors.iter().map(|floor| Ok(self.of(floor)?.is_visited.then_some(floor)));
        floors.filter_map(Result::transpose).collect()
    }

    pub fn route(&self) -> Result<Route> {
        route_in(self.history)
    }
}

/// The moves that made a game. This needs no tower, which may have changed since.
pub fn route_in(history: &History) -> Result<Route> {
    let hero: &Hero = history.get(HERO)?;
    let mut route = Route { difficulty: hero.difficulty.clone(), commands: Vec::new() };
    for first in (0..hero.commands).step_by(ROUTE_CHUNK) {
        for line in history.get::<Vec<String>>(&route_key(first))? {
            route.commands.push((route.commands.len() + 2, line.parse()?));
        }
    }
    Ok(route)
}
