//! RPG Maker XP's autotile layout: a sheet of 6 by 8 quarter tiles.

use crate::geom::{IVec2, ivec2};

pub(super) const COLUMNS: u32 = 6;
pub(super) const ROWS: u32 = 8;

/// The neighbour that each bit of a mask stands for.
pub(super) const NEIGHBOURS: [IVec2; 8] = [
    ivec2(0, 1),
    ivec2(1, 0),
    ivec2(0, -1),
    ivec2(-1, 0),
    ivec2(1, 1),
    ivec2(1, -1),
    ivec2(-1, -1),
    ivec2(-1, 1),
];

/// Top left, top right, bottom left and bottom right.
pub(super) const QUARTERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)];

/// The cell of the sheet for each quarter of a tile whose joined neighbours are `mask`.
pub(super) fn pick(mask: u8) -> [u8; 4] {
    let joins = |step: IVec2| {
        NEIGHBOURS.iter().position(|&it| it == step).is_some_and(|bit| mask >> bit & 1 == 1)
    };
    QUARTERS.map(|quarter| {
        let outward = quarter * 2 - 1;
        // Below its first two rows, the sheet is a patch of three tiles by three.
        let place = |axis: usize| match (joins(-IVec2::AXES[axis]), joins(IVec2::AXES[axis])) {
            (true, true) => 2 + quarter[axis],
            (true, false) => 4 + quarter[axis],
            (false, true) => quarter[axis],
            (false, false) => 5 * quarter[axis],
        };
        let is_inner_corner =
            joins(outward * IVec2::X) && joins(outward * IVec2::Y) && !joins(outward);
        let cell =
            if is_inner_corner { quarter + ivec2(4, 0) } else { ivec2(place(0), place(1) + 2) };
        (cell.y * COLUMNS as i32 + cell.x) as u8
    })
}
