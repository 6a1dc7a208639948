//! Rectangles, at any angle, outside which nothing is drawn.

use std::rc::Rc;

use crate::geom::{Affine2, Rect, Vec2, vec2};

/// A rectangle in coordinates of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ClipBox {
    pub rect: Rect,
    pub to_world: Affine2,
}

impl ClipBox {
    /// The upright rectangle around it in other coordinates.
    pub fn seen_from(&self, to_world: Affine2) -> Rect {
        self.rect.transformed(to_world.inverse() * self.to_world)
    }

    /// Whether their sides are parallel, so that what they share is a rectangle too.
    pub fn is_aligned_with(&self, other: &Self) -> bool {
        let [a, b, c, d] = (self.to_world.inverse() * other.to_world).matrix2.abs().to_cols_array();
        (b <= a * 1e-4 && c <= d * 1e-4) || (a <= b * 1e-4 && d <= c * 1e-4)
    }

    fn contains(&self, point: Vec2) -> bool {
        self.rect.contains(self.to_world.inverse().transform_point2(point))
    }

    pub fn corners(&self) -> [Vec2; 4] {
        let Rect { min, max } = self.rect;
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
            .map(|it| self.to_world.transform_point2(it))
    }
}

/// What lies within several boxes. Most are aligned, and so come down to one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clip {
    /// The innermost, narrowed to the upright rectangle around each of the others.
    pub inner: ClipBox,
    /// Those that cut it at an angle. Drawing within these takes a texture of its own.
    pub slanted: Option<Rc<[ClipBox]>>,
}

impl Clip {
    /// `inner` must already be narrowed by `outers`.
    pub fn new(inner: ClipBox, outers: impl Iterator<Item = ClipBox>) -> Self {
        let cuts = |outer: &ClipBox| {
            !inner.is_aligned_with(outer) && !outer.rect.encloses(inner.seen_from(outer.to_world))
        };
        let slanted: Vec<_> = outers.filter(cuts).collect();
        Self { inner, slanted: (!slanted.is_empty()).then(|| slanted.into()) }
    }

    /// What a box and a clip share.
    pub fn within(mut inner: ClipBox, outer: Option<&Self>) -> Self {
        let outers = || outer.into_iter().flat_map(Self::boxes);
        for outer in outers() {
            inner.rect = inner.rect.intersection(outer.seen_from(inner.to_world));
        }
        Self::new(inner, outers())
    }

    fn boxes(&self) -> impl Iterator<Item = ClipBox> {
        std::iter::once(self.inner).chain(self.slanted.iter().flat_map(|it| it.iter().copied()))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.boxes().all(|it| it.contains(point))
    }

    /// The same clip, with the world changed by a transform.
    pub fn transformed(&self, transform: Affine2) -> Self {
        let moved = |it: &ClipBox| ClipBox { to_world: transform * it.to_world, ..*it };
        let slanted = self.slanted.as_ref().map(|boxes| boxes.iter().map(moved).collect());
        Self { inner: moved(&self.inner), slanted }
    }
}
