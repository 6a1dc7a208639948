//! Images and plain rectangles as batched quads.

use super::Painter;
use super::list::Vertex;
use crate::assets::Image;
use crate::assets::bitmap::Piece;
use crate::color::Color;
use crate::geom::{Rect, Vec2, vec2};

/// One of the eight ways to mirror and turn a picture within its rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Left and right swap.
    pub x: bool,
    /// Top and bottom swap.
    pub y: bool,
    /// Rows and columns swap, before the other two. With `x` this is a quarter turn clockwise.
    pub diagonal: bool,
}

impl Flip {
    /// As it is.
    pub const NONE: Self = Self { x: false, y: false, diagonal: false };
    /// Left and right swap.
    pub const X: Self = Self { x: true, ..Self::NONE };
    /// Top and bottom swap.
    pub const Y: Self = Self { y: true, ..Self::NONE };

    /// Where a point of the picture ends up, both as fractions of the rectangle.
    #[inline]
    pub fn apply(self, point: Vec2) -> Vec2 {
        let Vec2 { x, y } = if self.diagonal { vec2(point.y, point.x) } else { point };
        vec2(if self.x { 1.0 - x } else { x }, if self.y { 1.0 - y } else { y })
    }
}

#[inline]
fn corners(rect: Rect) -> [Vec2; 4] {
    [rect.min, vec2(rect.max.x, rect.min.y), rect.max, vec2(rect.min.x, rect.max.y)]
}

impl Painter<'_> {
    /// Fills a rectangle with one colour. It is batched with images, and its edges are not smoothed.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        if let Some(white) = self.glyphs.white().cloned() {
            self.tinted(color).image(&white, rect);
        }
    }

    /// Stretches an image over a rectangle.
    #[inline]
    pub fn image(&mut self, image: &Image, rect: Rect) {
        self.flipped_image(image, rect, Flip::NONE);
    }

    /// Stretches an image over a rectangle, mirrored or turned.
    #[inline]
    pub fn flipped_image(&mut self, image: &Image, rect: Rect, flip: Flip) {
        let region = Rect::from_size(image.size()).translated(image.origin.as_vec2());
        self.list.keep(&image.bitmap);
        match image.bitmap.pieces.as_slice() {
            [piece] if flip == Flip::NONE => self.quad(image, piece, region, region, corners(rect)),
            _ => self.image_part(image, rect, flip, Rect::EVERYTHING),
        }
    }

    /// Stretches an image between four corners, clockwise from its top left.
    pub fn warped_image(&mut self, image: &Image, at: [Vec2; 4]) {
        self.pieces(image, Rect::EVERYTHING, |Vec2 { x, y }| {
            at[0].lerp(at[1], x).lerp(at[3].lerp(at[2], x), y)
        });
    }

    /// Draws only some whole pixels of an image, where they would be if all of it were drawn.
    /// Parts that touch join as smoothly as if they were one.
    pub fn image_part(&mut self, image: &Image, rect: Rect, flip: Flip, pixels: Rect) {
        self.pieces(image, pixels, |fraction| rect.point_at(flip.apply(fraction)));
    }

    /// Draws some pixels of an image, each where `place` puts its fraction of the whole.
    fn pieces(&mut self, image: &Image, pixels: Rect, place: impl Fn(Vec2) -> Vec2) {
        let region = Rect::from_size(image.size()).translated(image.origin.as_vec2());
        let wanted = Rect { min: pixels.min.round(), max: pixels.max.round() }
            .translated(region.min)
            .intersection(region);
        self.list.keep(&image.bitmap);
        for piece in image.bitmap.pieces.iter().filter(|piece| piece.drawn.overlaps(wanted)) {
            let part = wanted.intersection(piece.drawn);
            let place = |texel: Vec2| place((texel - region.min) / region.size());
            self.quad(
                image,
                piece,
                part,
                region.intersection(piece.stored),
                corners(part).map(place),
            );
        }
    }

    /// Draws `part` of a bitmap at four corners, never sampling outside `readable`.
    #[inline]
    fn quad(&mut self, image: &Image, piece: &Piece, part: Rect, readable: Rect, at: [Vec2; 4]) {
        let page = &piece.slot.page;
        if part.is_empty() || self.surface.target == Some(page.id) {
            return;
        }
        let shift = piece.slot.origin.as_vec2() - piece.stored.min;
        let texels = |rect: Rect| {
            let (min, max) = ((rect.min + shift).as_u16vec2(), (rect.max + shift).as_u16vec2());
            [min.x, min.y, max.x, max.y]
        };
        let ([left, mut top, right, mut bottom], mut region) = (texels(part), texels(readable));
        if page.is_target() {
            // GL stores what it draws from the bottom row up.
            let height = page.size.y as u16;
            (top, bottom) = (height - top, height - bottom);
            (region[1], region[3]) = (height - region[3], height - region[1]);
        }
        let sampling = image.sampling.unwrap_or(self.surface.sampling);
        let texture = self.list.join_batch((page.id, sampling), self.blend, self.clip.as_ref());
        let color = self.tint.premultiplied().to_bytes();
        let vertex = |corner: usize, texel| {
            let position = self.transform.transform_point2(at[corner]);
            Vertex { position, texel, region, color, texture }
        };
        self.list.quads.push([
            vertex(0, [left, top]),
            vertex(1, [right, top]),
            vertex(2, [right, bottom]),
            vertex(3, [left, bottom]),
        ]);
    }
}
