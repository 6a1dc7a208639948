//! A rasterised glyph: how much of each pixel it covers.

use crate::geom::{IVec2, UVec2, vec2};

/// How many horizontal positions within a pixel a glyph can take.
pub(super) const PHASES: u8 = 3;

pub(super) struct Coverage {
    /// The top left corner, from the glyph's origin on the baseline.
    pub corner: IVec2,
    pub size: UVec2,
    pub values: Vec<u8>,
}

impl Coverage {
    pub fn blank(corner: IVec2, size: UVec2) -> Self {
        Self { corner, size, values: vec![0; size.element_product() as usize] }
    }

    /// Averages three samples a pixel into one, after shifting them right by `phase` samples.
    pub fn from_thirds(corner: IVec2, size: UVec2, thirds: &[u8], phase: u8) -> Self {
        let mut coverage = Self::blank(corner, size + UVec2::X);
        let rows = coverage.values.chunks_mut(size.x as usize + 1);
        for (row, samples) in rows.zip(thirds.chunks(size.x as usize * 3)) {
            for (x, value) in row.iter_mut().enumerate() {
                let covered = (x * 3..x * 3 + 3).filter_map(|at| at.checked_sub(phase.into()));
                let sum: u32 =
                    covered.filter_map(|at| samples.get(at)).map(|&v| u32::from(v)).sum();
                *value = (sum / 3) as u8;
            }
        }
        coverage
    }

    pub fn raise(&mut self, x: u32, y: u32, amount: u8) {
        if let Some(value) = self.values.get_mut((y * self.size.x + x) as usize) {
            *value = amount.max(*value);
        }
    }

    fn get(&self, x: u32, y: u32) -> u8 {
        let inside = x < self.size.x && y < self.size.y;
        if inside { self.values[(y * self.size.x + x) as usize] } else { 0 }
    }

    /// Thickened by `radius` pixels all round, inside a clear border for filtering to fade into.
    pub fn grown(&self, radius: f32) -> Self {
        let reach = radius.ceil() as u32;
        let margin = reach + 1;
        let mut grown = Self::blank(self.corner - margin as i32, self.size + 2 * margin);
        let span = || 0..=2 * reach;
        let offsets = span().flat_map(|dy| span().map(move |dx| (dx, dy)));
        // How much of a pixel at each offset is covered, beyond what the source pixel covers.
        let brush: Vec<_> = offsets
            .map(|(dx, dy)| {
                let distance = (vec2(dx as f32, dy as f32) - reach as f32).length();
                (dx + 1, dy + 1, ((radius - distance) * 255.0) as i32)
            })
            .filter(|&(.., gain)| gain > -255)
            .collect();
        for y in 0..self.size.y {
            for x in 0..self.size.x {
                let value = self.get(x, y);
                let around =
                    [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
                grown.raise(x + margin, y + margin, value);
                // Only the edge can reach further than its neighbours do.
                if value > 0 && around.iter().any(|&(x, y)| self.get(x, y) < 255) {
                    for &(dx, dy, gain) in &brush {
                        grown.raise(x + dx, y + dy, (i32::from(value) + gain).clamp(0, 255) as u8);
                    }
                }
            }
        }
        grown
    }
}
