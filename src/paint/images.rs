//! Images and plain rectangles as batched quads.

use glam::{Vec4, Vec4Swizzles};

use super::Painter;
use super::recording::{Corner, Quad, QuadStyle};
use crate::assets::atlas::TextureId;
use crate::assets::bitmap::Piece;
use crate::assets::{Image, Sampling};
use crate::color::Color;
use crate::geom::{Rect, Vec2, vec2};

/// An image is drawn from a mipmap once it has more texels than this to a device pixel.
pub(crate) const MAX_TEXELS_A_PIXEL: f32 = 2.01;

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
        if let Some(white) = self.resources.glyphs.white().cloned() {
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
        let Some((page, home)) = image.bitmap.home.filter(|_| !flip.diagonal) else {
            // It is turned, cut into pieces or drawn by a camera.
            return self.image_part(image, rect, flip, Rect::EVERYTHING);
        };
        if let Some(shrunk) = self.mipmap(image, || rect.size() / image.size()) {
            return self.image_part(&shrunk, rect, flip, Rect::EVERYTHING);
        }
        self.recording.keep(&image.bitmap);
        // Two coordinates are added at once; neither can carry, since both lie on a page.
        let [home, origin, extent] =
            [home, image.origin, image.extent].map(bytemuck::cast::<_, u32>);
        let (min, max) = (home + origin, home + origin + extent);
        let across = (min ^ max) & bytemuck::cast::<_, u32>([u16::MAX, 0]);
        let texels = [min, min ^ across, max, max ^ across].map(bytemuck::cast);

        let mut edges = rect.lanes();
        edges = if flip.x { edges.zyxw() } else { edges };
        edges = if flip.y { edges.xwzy() } else { edges };
        let matrix = Vec4::from(self.transform.matrix2.to_cols_array());
        let shift = Vec4::from((self.transform.translation, self.transform.translation));
        let sides = matrix.xyxy() * edges.xxzz();
        let [top, bottom] = [edges.yyyy(), edges.wwww()].map(|y| sides + matrix.zwzw() * y + shift);
        let corners = [top.xy(), top.zw(), bottom.zw(), bottom.xy()];
        self.push_quad(image, page, corners, texels, bytemuck::cast([min, max]));
    }

    /// A smaller copy to draw in an image's place, if it would come out below half its size.
    #[inline]
    pub(super) fn mipmap(
        &mut self,
        image: &Image,
        units_per_texel: impl FnOnce() -> Vec2,
    ) -> Option<Image> {
        if image.extent.max_element() <= 1 || image.bitmap.is_mipmap.get() {
            return None;
        }
        let axes =
            vec2(self.transform.x_axis.length_squared(), self.transform.y_axis.length_squared());
        let size = units_per_texel();
        let density = (axes * size * size).max_element().sqrt().recip();
        if !density.is_finite() {
            return None;
        }
        self.recording.density = self.recording.density.max(density);
        let texels_a_pixel = density / self.surface.coarse_scale;
        (texels_a_pixel > MAX_TEXELS_A_PIXEL).then(|| self.shrunk(image, texels_a_pixel))?
    }

    #[cold]
    fn shrunk(&self, image: &Image, texels_a_pixel: f32) -> Option<Image> {
        // A palette swap needs the very colours of pixel art.
        let is_exact = image.sampling.unwrap_or(self.surface.sampling) == Sampling::Nearest;
        if is_exact && self.material.is_some() {
            return None;
        }
        Some(image.halved(texels_a_pixel.log2().round() as u32)?.with_sampling(Sampling::Linear))
    }

    /// Adds a quad whose corners are in the world's coordinates.
    #[inline(always)]
    fn push_quad(
        &mut self,
        image: &Image,
        texture: TextureId,
        positions: [Vec2; 4],
        texels: [[u16; 2]; 4],
        region: [u16; 4],
    ) {
        let color = self.tint.premultiplied_bytes();
        let corners =
            std::array::from_fn(|at| Corner { position: positions[at], texel: texels[at], color });
        let sampling = image.sampling.unwrap_or(self.surface.sampling);
        let style = QuadStyle::new(texture, sampling, self.blend);
        self.push(Quad { corners, region, slot: 0, extra: 0 }, style);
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
    fn pieces(&mut self, image: &Image, mut pixels: Rect, place: impl Fn(Vec2) -> Vec2) {
        let side = |from, to| place(from).distance(place(to));
        let shrunk = self.mipmap(image, || {
            let width = side(Vec2::ZERO, Vec2::X).max(side(Vec2::Y, Vec2::ONE));
            vec2(width, side(Vec2::ZERO, Vec2::Y).max(side(Vec2::X, Vec2::ONE))) / image.size()
        });
        if let Some(shrunk) = &shrunk {
            let ratio = shrunk.size() / image.size();
            pixels = Rect { min: pixels.min * ratio, max: pixels.max * ratio };
        }
        let image = shrunk.as_ref().unwrap_or(image);
        let region = Rect::from_size(image.size()).translated(image.origin.as_vec2());
        let wanted = Rect { min: pixels.min.round(), max: pixels.max.round() }
            .translated(region.min)
            .intersection(region);
        self.recording.keep(&image.bitmap);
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
            top = height - top;
            bottom = height - bottom;
            (region[1], region[3]) = (height - region[3], height - region[1]);
        }
        let corners = at.map(|corner| self.transform.transform_point2(corner));
        let texels = [[left, top], [right, top], [right, bottom], [left, bottom]];
        self.push_quad(image, page.id, corners, texels, region);
    }
}
