use super::Edges;
use crate::assets::Image;
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::{Rect, UVec2, Vec2, uvec2, vec2};
use crate::paint::Painter;

/// Past this many copies along one side, a slice is stretched instead.
const MAX_TILES: f32 = 512.0;

/// A picture cut three by three, whose corners keep their size while the rest fills any rectangle.
#[derive(Clone, Debug)]
#[must_use]
pub struct NineSlice {
    /// Row by row.
    slices: Vec<Image>,
    scale: f32,
    is_tiled: bool,
    is_hollow: bool,
}

impl NineSlice {
    /// Cuts an image this many pixels in from each side.
    pub fn new(image: &Image, borders: impl Into<Edges>) -> Result<Self> {
        let Edges { left, top, right, bottom } = borders.into();
        let (near, far) = (vec2(left, top).as_uvec2(), vec2(right, bottom).as_uvec2());
        let size = image.size().as_uvec2();
        if near.saturating_add(far).cmpge(size).any() {
            return Err(invalid!("the borders leave no middle in a {}x{} image", size.x, size.y));
        }
        let cuts = [UVec2::ZERO, near, size - far, size];
        let slices = (0..9).map(|index| {
            let corner = |step: usize| uvec2(cuts[index % 3 + step].x, cuts[index / 3 + step].y);
            image.region(corner(0), corner(1) - corner(0))
        });
        Ok(Self {
            slices: slices.collect::<Result<_>>()?,
            scale: 1.0,
            is_tiled: false,
            is_hollow: false,
        })
    }

    /// Cuts a slice of an Aseprite file where the artist has marked its middle.
    #[cfg(feature = "aseprite")]
    pub fn from_slice(slice: &crate::anim::Slice) -> Result<Self> {
        let center = slice
            .center
            .ok_or_else(|| invalid!("the slice is not marked as 9-slices in Aseprite"))?;
        let far = slice.bounds.size() - center.max;
        Self::new(
            &slice.image,
            Edges { left: center.min.x, top: center.min.y, right: far.x, bottom: far.y },
        )
    }

    /// Repeats the edges and the middle, instead of stretching them.
    pub fn tiled(self) -> Self {
        Self { is_tiled: true, ..self }
    }

    /// Leaves the middle out.
    pub fn hollow(self) -> Self {
        Self { is_hollow: true, ..self }
    }

    /// Makes each of its pixels this many units wide.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Draws it over a rectangle. In one too small for the corners, they shrink.
    pub fn draw(&self, painter: &mut Painter, rect: Rect) {
        let (near, far) = (self.slices[0].size() * self.scale, self.slices[8].size() * self.scale);
        let squeeze = (rect.size() / (near + far)).min(Vec2::ONE);
        // Neighbours share each cut exactly, so there is no seam at any size or angle.
        let cuts = [rect.min, rect.min + near * squeeze, rect.max - far * squeeze, rect.max];
        let cuts = cuts.map(|cut| painter.snap(cut));
        for (index, slice) in
            self.slices.iter().enumerate().filter(|&(index, _)| index != 4 || !self.is_hollow)
        {
            let (column, row) = (index % 3, index / 3);
            let spans = |axis: usize, place: usize| {
                let ends = (cuts[place][axis], cuts[place + 1][axis]);
                self.spans(ends, slice.size()[axis], self.is_tiled && place == 1)
            };
            for (top, bottom, height) in spans(1, row) {
                for (left, right, width) in spans(0, column) {
                    if let Ok(part) = slice.region((0, 0), (width, height)) {
                        painter
                            .image(&part, Rect { min: vec2(left, top), max: vec2(right, bottom) });
                    }
                }
            }
        }
    }

    /// Along one axis: the start and end of each copy, and how many of its pixels fit.
    fn spans(
        &self,
        (start, end): (f32, f32),
        pixels: f32,
        repeats: bool,
    ) -> impl Iterator<Item = (f32, f32, u32)> {
        let natural = pixels * self.scale;
        let repeats = repeats && natural > 0.0 && (end - start) / natural <= MAX_TILES;
        let (step, count) =
            if repeats { (natural, ((end - start) / natural).ceil()) } else { (end - start, 1.0) };
        (0..count as u32).map(move |index| {
            let from = start + step * index as f32;
            let to =
                if index + 1 == count as u32 { end } else { start + step * (index + 1) as f32 };
            (from, to, ((to - from) / step * pixels).round().max(1.0).min(pixels) as u32)
        })
    }

    pub(super) fn borders(&self) -> Edges {
        let (near, far) = (self.slices[0].size() * self.scale, self.slices[8].size() * self.scale);
        Edges { left: near.x, top: near.y, right: far.x, bottom: far.y }
    }

    /// The two outermost solid colours of the bottom edge, for a bubble's tail to match.
    pub(super) fn rim_colors(&self) -> [Color; 2] {
        let edge = &self.slices[7];
        let column = (0..edge.size().y as u32).rev().map(|y| edge.color_at(uvec2(0, y)));
        let mut solid = column.filter(|color| color.a > 0.5);
        let outer = solid.next().unwrap_or(Color::BLACK);
        [outer, solid.next().unwrap_or(outer)]
    }
}
