//! Starting on any cell, for an author who wants to try a floor.

use std::str::FromStr;

use proscenium::prelude::*;

use crate::data::{Start, Tower};

/// A state that moves the start of every tower that is loaded.
#[derive(Clone)]
pub struct Trial(Start);

impl Trial {
    pub fn apply(&self, tower: &mut Tower) -> Result<()> {
        let Start { floor, at } = &self.0;
        if !tower.floor(floor)?.map.area.contains(*at) {
            return Err(Error::other(format!("{at} is outside the floor `{floor}`")));
        }
        tower.rules.start = self.0.clone();
        Ok(())
    }
}

impl FromStr for Trial {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts: Vec<_> = text.split(',').map(str::trim).collect();
        let start = || {
            let [floor, x, y] = parts[..] else { return None };
            Some(Start { floor: floor.into(), at: ivec2(x.parse().ok()?, y.parse().ok()?) })
        };
        start().map(Self).ok_or("write a floor and a cell, as f3,6,11")
    }
}
