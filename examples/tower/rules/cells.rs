//! What events do to the things on cells, on this floor or another.

use proscenium::prelude::*;
use serde::Deserialize;

use super::{Game, Message};

/// A cell, on the hero's floor unless another is named.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub at: IVec2,
    pub floor: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CellChange {
    /// Takes the thing away, and keeps it.
    Stow,
    Unstow,
    /// Takes it away for good.
    Clear,
    /// Replaces the thing, even one that is stowed.
    Put(String),
    /// Moves the thing to another cell.
    Carry(IVec2),
}

/// One of those commands as it is written. It has just one of the first five keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenChange {
    stow: Option<IVec2>,
    unstow: Option<IVec2>,
    clear: Option<IVec2>,
    put: Option<String>,
    carry: Option<IVec2>,
    at: Option<IVec2>,
    to: Option<IVec2>,
    floor: Option<String>,
}

#[derive(Deserialize)]
#[serde(try_from = "WrittenChange")]
pub struct CellCommand(pub Cell, pub CellChange);

impl TryFrom<WrittenChange> for CellCommand {
    type Error = &'static str;

    fn try_from(written: WrittenChange) -> Result<Self, Self::Error> {
        let (at, change) = match written {
            WrittenChange { stow: Some(at), .. } => (at, CellChange::Stow),
            WrittenChange { unstow: Some(at), .. } => (at, CellChange::Unstow),
            WrittenChange { clear: Some(at), .. } => (at, CellChange::Clear),
            WrittenChange { carry: Some(at), to, .. } => {
                (at, CellChange::Carry(to.ok_or("`to` is missing")?))
            }
            WrittenChange { ref put, at, .. } => {
                (at.ok_or("`at` is missing")?, CellChange::Put(put.clone().unwrap_or_default()))
            }
        };
        Ok(Self(Cell { at, floor: written.floor }, change))
    }
}

impl Game<'_> {
    pub(super) fn change_cell(
        &mut self,
        Cell { at, floor }: Cell,
        change: CellChange,
    ) -> Result<()> {
        let here = self.state()?.hero.floor.clone();
        let floor = floor.unwrap_or_else(|| here.clone());
        let now = self.floor_named(&floor)?;
        let before = now.thing(at).unwrap_or_default().to_owned();
        match &change {
            CellChange::Stow => now.stow(at),
            CellChange::Unstow => now.unstow(at),
            CellChange::Clear => now.clear(at),
            CellChange::Put(id) => now.put(at, id),
            CellChange::Carry(to) => {
                now.clear(at);
                now.put(*to, &before);
            }
        }
        let shown =
            |cell| Message::Thing { at: cell, id: now.thing(cell).unwrap_or_default().into() };
        let messages = match change {
            _ if floor != here => Vec::new(),
            CellChange::Carry(to) if now.thing(to).is_some() && to != at => {
                vec![Message::Thing { at: to, id: String::new() }, Message::Moved { from: at, to }]
            }
            _ => vec![shown(at)],
        };
        self.pending.messages.extend(messages);
        Ok(())
    }
}
