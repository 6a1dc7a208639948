use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Blocks, CellArea, Grid, Mask};
use crate::Result;
use crate::geom::IVec2;

/// A number for each cell, which means something to the game: one of LDtk's IntGrid layers. It is not drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct IntGrid {
    pub(super) grid: Grid,
    pub(super) area: CellArea,
    /// Row by row.
    pub(super) values: Rc<[u32]>,
    pub(super) names: BTreeMap<u32, String>,
}

impl IntGrid {
    /// The geometry of its cells, which may differ from the map's.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its cells.
    pub fn area(&self) -> CellArea {
        self.area
    }

    /// The value of a cell. Zero is an empty one, or one outside the layer.
    pub fn get(&self, cell: impl Into<IVec2>) -> u32 {
        let index =
            self.area.local(cell.into()).map(|at| (at.y * self.area.size.x + at.x) as usize);
        index.and_then(|index| self.values.get(index)).copied().unwrap_or(0)
    }

    /// What the project calls a value.
    pub fn name(&self, value: u32) -> Option<&str> {
        self.names.get(&value).map(String::as_str)
    }

    /// A mask in which each cell blocks whom `blocks` says for its value.
    pub fn to_mask(&self, blocks: impl Fn(u32) -> Blocks) -> Result<Mask> {
        let mut mask = Mask::new(self.grid, self.area, 1)?;
        self.area.cells().try_for_each(|cell| mask.set(cell, blocks(self.get(cell))))?;
        Ok(mask)
    }
}
