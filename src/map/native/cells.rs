//! Grids as text: a line for each row, and a sign for each cell.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::assets::Assets;
use crate::error::{Result, invalid};
use crate::geom::{IVec2, ivec2};
use crate::map::{Art, Blocks, CellArea, Map, Mask, Tile, TileLayer};
use crate::paint::Flip;

const EMPTY: &str = ".";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TileRows {
    /// The sign for every cell, instead of `rows`.
    fill: Option<String>,
    rows: Option<String>,
    /// From each sign to an id, perhaps followed by `|` and a flip.
    #[serde(default)]
    legend: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MaskRows {
    #[serde(default = "usual_subdivisions")]
    subdivisions: u32,
    rows: Option<String>,
}

fn usual_subdivisions() -> u32 {
    2
}

impl TileRows {
    pub fn read(self, map: &Map, assets: &Assets) -> Result<TileLayer> {
        let (mut layer, mut codes) = (TileLayer::new(map.grid, map.area)?, FxHashMap::default());
        for (sign, entry) in &self.legend {
            let (id, letters) = entry.rsplit_once('|').unwrap_or((entry, ""));
            let tile = read_flip(letters).and_then(|(flip, sixths)| {
                Ok(Tile { flip, sixths, ..map.art(assets, id)?.into() })
            });
            let code = tile
                .and_then(|tile| layer.intern(tile))
                .map_err(|cause| invalid!("the sign `{sign}`: {cause}"))?;
            layer.palette[usize::from(code) - 1].1 = Some(sign.clone());
            codes.insert(sign.as_str(), code);
        }
        let code_of = |sign: &str| {
            codes.get(sign).copied().ok_or_else(|| invalid!("`{sign}` is not in the legend"))
        };
        if let Some(sign) = &self.fill {
            layer.fill(layer.palette[usize::from(code_of(sign)?) - 1].0.clone())?;
        }
        read_rows(self.rows.as_deref(), map.area, |cell, sign| layer.put(cell, code_of(sign)?))?;
        Ok(layer)
    }

    pub fn write(layer: &TileLayer, map: &Map) -> Result<Self> {
        if (*layer.grid(), layer.area()) != (map.grid, map.area) {
            return Err(invalid!("it is of another grid or area than the map"));
        }
        let mut uses = vec![0_u64; layer.palette.len() + 1];
        layer.area().cells().for_each(|cell| uses[usize::from(layer.code(cell))] += 1);
        // A tile keeps the sign that it was read with, so that an edit changes few lines.
        let taken: FxHashSet<_> =
            layer.palette.iter().filter_map(|(_, sign)| sign.clone()).collect();
        let mut free =
            (1_u32..).map(|number| number.to_string()).filter(|sign| !taken.contains(sign));
        let (mut signs, mut legend) = (vec![EMPTY.to_owned()], BTreeMap::new());
        for ((tile, sign), &count) in layer.palette.iter().zip(&uses[1..]) {
            let sign = if count > 0 { sign.clone().or_else(|| free.next()) } else { None };
            if let Some(sign) = &sign {
                let (id, letters) = (id_of(&tile.art)?, write_flip(tile.flip, tile.sixths));
                let is_plain = letters.is_empty() && !id.contains('|');
                legend.insert(
                    sign.clone(),
                    if is_plain { id.into() } else { format!("{id}|{letters}") },
                );
            }
            signs.push(sign.unwrap_or_default());
        }
        let fill = legend.keys().next().filter(|_| legend.len() == 1 && uses[0] == 0).cloned();
        let is_plain = fill.is_some() || legend.is_empty();
        let rows =
            (!is_plain).then(|| write_rows(layer.area(), &signs, |cell| layer.code(cell).into()));
        Ok(Self { fill, rows, legend })
    }
}

impl MaskRows {
    /// How many cells it would have, on a map with so many.
    pub fn cost(&self, map_cells: u64) -> u64 {
        map_cells.saturating_mul(u64::from(self.subdivisions).pow(2))
    }

    pub fn read(self, map: &Map) -> Result<Mask> {
        let mut mask = Mask::new(map.grid, map.area, self.subdivisions)?;
        read_rows(self.rows.as_deref(), mask.area(), |cell, sign| {
            let flags = u8::from_str_radix(sign, 16)
                .map_err(|_| invalid!("`{sign}` is not `.` or flags from 0 to ff"))?;
            mask.set(cell, Blocks(flags))
        })?;
        Ok(mask)
    }

    pub fn write(mask: &Mask, map: &Map) -> Result<Self> {
        let blank = Mask::new(map.grid, map.area, mask.subdivisions)?;
        if (mask.grid(), mask.area()) != (blank.grid(), blank.area()) {
            return Err(invalid!("it is of another grid or area than the map"));
        }
        let most = mask.area().cells().map(|cell| mask.get(cell).0).max().unwrap_or(0);
        let signs: Vec<_> = (0..=most)
            .map(|flags| if flags == 0 { EMPTY.into() } else { format!("{flags:x}") })
            .collect();
        let rows =
            (most > 0).then(|| write_rows(mask.area(), &signs, |cell| mask.get(cell).0.into()));
        Ok(Self { subdivisions: mask.subdivisions, rows })
    }
}

/// Calls `put` for each cell that is not empty.
fn read_rows(
    text: Option<&str>,
    area: CellArea,
    mut put: impl FnMut(IVec2, &str) -> Result<()>,
) -> Result<()> {
    let Some(text) = text else { return Ok(()) };
    let rows = text.lines().filter(|row| !row.trim().is_empty());
    if rows.clone().count() != area.size.y as usize {
        return Err(invalid!("it has {} rows, not {}", rows.count(), area.size.y));
    }
    for (y, row) in (0..).zip(rows) {
        let count = row.split_whitespace().count();
        if count != area.size.x as usize {
            return Err(invalid!("row {} has {count} cells, not {}", y + 1, area.size.x));
        }
        for (x, sign) in (0..).zip(row.split_whitespace()).filter(|(_, sign)| *sign != EMPTY) {
            put(area.first + ivec2(x, y), sign)
                .map_err(|cause| invalid!("row {}, column {}: {cause}", y + 1, x + 1))?;
        }
    }
    Ok(())
}

fn write_rows(area: CellArea, signs: &[String], sign_at: impl Fn(IVec2) -> usize) -> String {
    let (width, mut text) =
        (signs.iter().map(|sign| sign.chars().count()).max().unwrap_or(1), String::new());
    for cell in area.cells() {
        let end = if cell.x == area.last().x { '\n' } else { ' ' };
        _ = write!(text, "{:>width$}{end}", signs[sign_at(cell)]);
    }
    text
}

pub(super) fn id_of(art: &Art) -> Result<&str> {
    Some(art.id())
        .filter(|id| !id.is_empty())
        .ok_or_else(|| invalid!("it has art that is from no library"))
}

/// Any of `d` (diagonal), `x` and `y`, and a digit for sixths of a turn.
pub(super) fn read_flip(letters: &str) -> Result<(Flip, u8)> {
    letters.to_ascii_lowercase().bytes().try_fold((Flip::NONE, 0), |(flip, sixths), letter| {
        match letter {
            b'x' => Ok((Flip { x: true, ..flip }, sixths)),
            b'y' => Ok((Flip { y: true, ..flip }, sixths)),
            b'd' => Ok((Flip { diagonal: true, ..flip }, sixths)),
            b'1'..=b'5' => Ok((flip, letter - b'0')),
            _ => Err(invalid!(
                "`{letters}` is not a flip; that is any of d, x and y, and a digit to 5"
            )),
        }
    })
}

pub(super) fn write_flip(flip: Flip, sixths: u8) -> String {
    let letters = [
        (flip.diagonal, 'd'),
        (flip.x, 'x'),
        (flip.y, 'y'),
        (!sixths.is_multiple_of(6), char::from(b'0' + sixths % 6)),
    ];
    letters.into_iter().filter(|(is_set, _)| *is_set).map(|(_, letter)| letter).collect()
}
