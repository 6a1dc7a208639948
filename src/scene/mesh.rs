//! Kinds made of textured triangles.

use super::Kind;
use crate::assets::Image;
use crate::geom::{Rect, Vec2, vec2};
use crate::paint::{Blend, Painter, Vertex};

/// A tiled sprite with more copies than this draws only those in view.
const FEW_TILES: f32 = 1024.0;
/// With more than this in view, each is a speck, and the image's mean colour stands for them.
const MAX_TILES: f32 = 131_072.0;

/// The kind that draws textured triangles. Pointers hit only those.
///
/// ```
/// # use proscenium::prelude::*;
/// use proscenium::paint::Vertex;
/// use proscenium::scene::Mesh;
/// let corners = [((0.0, 0.0), 0xe2524b), ((80.0, 0.0), 0xfbcf4f), ((0.0, 80.0), 0x79cbf2)];
/// let vertices = corners.map(|(at, color)| Vertex::new(at, Vec2::ZERO).color(Color::hex(color)));
///
/// let mut scene = Scene::new();
/// let sail = scene.add(Entity::new(Mesh::new(None, vertices, [[0, 1, 2]])));
/// assert_eq!(scene.pick((10.0, 10.0)), Some(sail));
/// assert_eq!(scene.pick((70.0, 70.0)), None);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Mesh {
    /// With none, it has only its vertices' colours.
    pub image: Option<Image>,
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Back to front, each of three indices into the vertices. One with an index past the end is left out.
    pub triangles: Vec<[u32; 3]>,
    /// How it combines with what is behind it.
    pub blend: Blend,
}

impl Mesh {
    /// A mesh of any triangles.
    pub fn new(
        image: impl Into<Option<Image>>,
        vertices: impl Into<Vec<Vertex>>,
        triangles: impl Into<Vec<[u32; 3]>>,
    ) -> Self {
        Self {
            image: image.into(),
            vertices: vertices.into(),
            triangles: triangles.into(),
            blend: Blend::Normal,
        }
    }

    /// An image at its own size, cut into up to 256 by 256 cells whose corners can then be moved.
    /// The vertices go row by row.
    pub fn grid(image: Image, columns: u32, rows: u32) -> Self {
        let [columns, rows] = [columns, rows].map(|count| count.clamp(1, 256));
        let places = |columns, rows| (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y)));
        let vertices = places(columns + 1, rows + 1).map(|(x, y)| {
            let uv = vec2(x as f32 / columns as f32, y as f32 / rows as f32);
            Vertex::new(uv * image.size(), uv)
        });
        let triangles = places(columns, rows).flat_map(|(x, y)| {
            let (above, below) = (y * (columns + 1) + x, (y + 1) * (columns + 1) + x);
            [[above, above + 1, below + 1], [above, below + 1, below]]
        });
        let vertices: Vec<_> = vertices.collect();
        Self::new(image, vertices, triangles.collect::<Vec<_>>())
    }
}

impl Kind for Mesh {
    fn bounds(&self) -> Rect {
        Rect::around(self.vertices.iter().map(|vertex| vertex.position))
    }

    fn draw(&self, painter: &mut Painter) {
        painter.blended(self.blend).mesh(self.image.as_ref(), &self.vertices, &self.triangles);
    }

    fn contains(&self, point: Vec2) -> bool {
        self.triangles.iter().any(|triangle| {
            let corners =
                triangle.map(|index| self.vertices.get(index as usize).map(|it| it.position));
            matches!(corners, [Some(a), Some(b), Some(c)] if triangle_contains([a, b, c], point))
        })
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

pub(crate) fn triangle_contains([a, b, c]: [Vec2; 3], point: Vec2) -> bool {
    let area = (b - a).perp_dot(c - a);
    area != 0.0
        && [(a, b), (b, c), (c, a)]
            .iter()
            .all(|&(from, to)| (to - from).perp_dot(point - from) * area >= 0.0)
}

/// The kind that bends an image along a line of points, from the image's left to its right.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Rope {
    /// What it shows.
    pub image: Image,
    /// The line through its middle. [`Path::points`](crate::paint::Path::points) gives those of a curve.
    pub points: Vec<Vec2>,
    /// How wide it is.
    pub width: f32,
    /// Whether the image repeats along it in its own proportions, as a chain's does, or is stretched.
    pub repeats: bool,
}

impl Rope {
    /// An image stretched along some points, as wide as the image is tall.
    pub fn new(image: Image, points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self { width: image.size().y, image, points, repeats: false }
    }

    /// Repeats the image.
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Its two edges at a point.
    fn rib(&self, index: usize) -> [Vec2; 2] {
        let point = self.points[index];
        let before = (point - self.points[index.saturating_sub(1)]).normalize_or_zero();
        let after =
            (self.points[(index + 1).min(self.points.len() - 1)] - point).normalize_or_zero();
        let way = (before + after).normalize_or(before);
        // A bend is wider, so that the rope beside it keeps its width.
        let half = way.perp() * self.width / 2.0 / way.dot(before).max(way.dot(after)).max(0.5);
        [point - half, point + half]
    }

    fn quads(&self) -> Vec<[Vertex; 4]> {
        let lengths = || self.points.windows(2).map(|pair| pair[0].distance(pair[1]));
        let whole: f32 = lengths().sum();
        let copy = self.image.size().x * self.width / self.image.size().y;
        let copy = if self.repeats { copy.max(whole / MAX_TILES) } else { whole };
        let (mut quads, mut start) = (Vec::new(), 0.0_f32);
        for (index, length) in lengths().enumerate().filter(|_| copy > 0.0 && whole.is_finite()) {
            let (near, far, end) = (self.rib(index), self.rib(index + 1), start + length / copy);
            // It is cut wherever a copy of the image ends.
            for number in start as u32..end.ceil() as u32 {
                let vertex = |at: f32, side: usize| {
                    let position = near[side].lerp(far[side], (at - start) / (end - start));
                    Vertex::new(position, (at - number as f32, side as f32))
                };
                let (from, to) = (start.max(number as f32), end.min(number as f32 + 1.0));
                if from < to {
                    quads.push([vertex(from, 0), vertex(to, 0), vertex(to, 1), vertex(from, 1)]);
                }
            }
            start = end;
        }
        quads
    }
}

impl Kind for Rope {
    fn bounds(&self) -> Rect {
        Rect::around((0..self.points.len()).flat_map(|index| self.rib(index)))
    }

    fn draw(&self, painter: &mut Painter) {
        painter.quads(Some(&self.image), self.quads().iter().copied());
    }

    fn contains(&self, point: Vec2) -> bool {
        (1..self.points.len()).any(|index| {
            let ([a, b], [c, d]) = (self.rib(index - 1), self.rib(index));
            triangle_contains([a, c, d], point) || triangle_contains([a, d, b], point)
        })
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

/// The kind that fills a rectangle with copies of an image, which can scroll.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct TiledSprite {
    /// What it shows.
    pub image: Image,
    /// The size of the rectangle, whose top left corner is the origin.
    pub size: Vec2,
    /// How far the copies have been moved.
    pub scroll: Vec2,
}

impl TiledSprite {
    /// Copies at the image's own size.
    pub fn new(image: Image, size: impl Into<Vec2>) -> Self {
        Self { image, size: size.into(), scroll: Vec2::ZERO }
    }
}

impl Kind for TiledSprite {
    fn bounds(&self) -> Rect {
        Rect::from_size(self.size)
    }

    fn draw(&self, painter: &mut Painter) {
        let tile = self.image.size();
        let count_in = |area: Rect| (area.size() / tile + 1.0).element_product();
        let mut area = self.bounds();
        if count_in(area) > FEW_TILES {
            area = area.intersection(painter.visible_rect());
        }
        if area.is_empty() || !count_in(area).is_finite() {
            return;
        }
        if count_in(area) > MAX_TILES {
            return self.image.halved(u32::MAX).iter().for_each(|mean| painter.image(mean, area));
        }
        let shift = self.scroll.rem_euclid(tile);
        let first = ((area.min - shift) / tile).floor();
        let count = (((area.max - shift) / tile).ceil() - first).as_uvec2();
        let quads = (0..count.x * count.y).map(|index| {
            let corner =
                (first + vec2((index % count.x) as f32, (index / count.x) as f32)) * tile + shift;
            let part = Rect { min: corner.max(area.min), max: (corner + tile).min(area.max) };
            let corners =
                [part.min, part.min.with_x(part.max.x), part.max, part.min.with_y(part.max.y)];
            corners.map(|at| Vertex::new(at, (at - corner) / tile))
        });
        painter.quads(Some(&self.image), quads);
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
