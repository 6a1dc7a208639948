//! Still shapes to test against, on parry's geometry.

use parry2d::bounding_volume::Aabb;
use parry2d::math::{Pose, Vector};
use parry2d::partitioning::Bvh;
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::{Ball, Cuboid, Shape, SharedShape, TriMesh};

use super::{Blocks, Content, GridShape, Map, Mask, Outline, Region};
use crate::geom::{Rect, Vec2, ivec2};

/// A shape that moves or is asked about. A [`Rect`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Body {
    /// An upright rectangle.
    Rect(Rect),
    /// A centre and a radius.
    Circle(Vec2, f32),
}

/// Names something that was added to [`Colliders`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId(usize);

/// Where a ray or a moving body first touches a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it touches.
    pub collider: ColliderId,
    /// How much of the way it gets, from 0 to 1.
    pub share: f32,
    /// Where it touches.
    pub point: Vec2,
    /// Of length 1, out of the collider.
    pub normal: Vec2,
}

/// A convex part of a collider.
pub(super) struct Piece {
    pub collider: ColliderId,
    pub is_one_way: bool,
    shape: SharedShape,
}

/// Shapes that do not move, for overlap tests, ray casts, area queries and a [`Mover`](super::Mover).
/// A query costs time only for those near it.
#[derive(Default)]
pub struct Colliders {
    regions: Vec<Option<Region>>,
    pieces: Vec<Piece>,
    tree: Bvh,
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

fn point(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

impl From<Rect> for Body {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

impl Body {
    /// The box round it.
    pub fn bounds(self) -> Rect {
        match self {
            Self::Rect(rect) => rect,
            Self::Circle(center, radius) => Rect::from_center(center, Vec2::splat(radius * 2.0)),
        }
    }

    /// Moved by `offset`.
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        match self {
            Self::Rect(rect) => Self::Rect(rect.translated(offset)),
            Self::Circle(center, radius) => Self::Circle(center + offset, radius),
        }
    }

    /// Whether it overlaps another body.
    pub fn overlaps(self, other: impl Into<Self>) -> bool {
        other.into().with_shape(|pose, shape| self.contact(pose, shape, 0.0).is_some())
    }

    fn with_shape<R>(self, run: impl FnOnce(&Pose, &dyn Shape) -> R) -> R {
        let (center, half) = (self.bounds().center(), self.bounds().size().abs() / 2.0);
        let pose = Pose::translation(center.x, center.y);
        match self {
            Self::Rect(_) => run(&pose, &Cuboid::new(vector(half))),
            Self::Circle(..) => run(&pose, &Ball::new(half.x)),
        }
    }

    /// The way out from a shape nearer than `reach`, and the distance, which is negative inside it.
    fn contact(self, pose: &Pose, shape: &dyn Shape, reach: f32) -> Option<(Vec2, f32)> {
        let contact = self
            .with_shape(|own_pose, own| query::contact(pose, shape, own_pose, own, reach))
            .ok()??;
        (contact.dist < reach).then(|| (point(contact.normal1), contact.dist))
    }
}

impl Piece {
    pub fn contact(&self, body: Body, reach: f32) -> Option<(Vec2, f32)> {
        body.contact(&Pose::IDENTITY, &*self.shape, reach)
    }

    pub fn overlaps(&self, body: Body) -> bool {
        self.contact(body, 0.0).is_some()
    }

    /// Where a moving body first comes within `gap` of it. A body that is moving away does not.
    pub fn stop(&self, body: Body, motion: Vec2, gap: f32) -> Option<Hit> {
        let options = ShapeCastOptions {
            max_time_of_impact: 1.0,
            target_distance: gap,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let cast = |pose: &Pose, own: &dyn Shape| {
            query::cast_shapes(
                &Pose::IDENTITY,
                Vector::ZERO,
                &*self.shape,
                pose,
                vector(motion),
                own,
                options,
            )
        };
        let hit = body.with_shape(cast).ok()??;
        let hit = Hit {
            collider: self.collider,
            share: hit.time_of_impact,
            point: point(hit.witness1),
            normal: point(hit.normal1),
        };
        (hit.normal.dot(motion) < 0.0).then_some(hit)
    }
}

impl Colliders {
    /// The `type` of a region that stops a body only as it comes down from above.
    pub const ONE_WAY: &str = "one_way";

    /// No shapes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a polygon, which may be concave, or a polyline. Points and cells are not solid.
    pub fn add(&mut self, region: Region) -> ColliderId {
        let (collider, is_one_way) =
            (ColliderId(self.regions.len()), region.kind.eq_ignore_ascii_case(Self::ONE_WAY));
        for shape in convex_parts(&region.outline) {
            self.tree.insert(shape.compute_local_aabb(), self.pieces.len() as u32);
            self.pieces.push(Piece { collider, is_one_way, shape });
        }
        self.regions.push(Some(region));
        collider
    }

    /// Adds the cells of a mask that block `who`, as regions of the type `mask`.
    pub fn add_mask(&mut self, mask: &Mask, who: Blocks) {
        let (grid, area) = (mask.grid(), mask.area());
        let is_lattice = matches!(grid.shape, GridShape::Orthogonal | GridShape::Isometric);
        let is_solid = |cell| area.contains(cell) && mask.get(cell).intersects(who);
        for cell in area
            .cells()
            .filter(|&cell| is_solid(cell) && !(is_lattice && is_solid(cell - ivec2(1, 0))))
        {
            let mut corners = grid.corners(cell);
            if is_lattice {
                // A run of cells along a row becomes one shape, with no joints to catch on.
                let run = (0..).map(|x| cell + ivec2(x, 0)).take_while(|&next| is_solid(next));
                corners[1..3].copy_from_slice(&grid.corners(run.last().unwrap_or(cell))[1..3]);
            }
            self.add(Region::new("", "mask", Outline::Polygon(corners)));
        }
    }

    /// Adds the collision shapes of a map's tiles and objects, and its regions of the type `solid` or
    /// `one_way`. Its mask is left to [`Self::add_mask`].
    pub fn add_map(&mut self, map: &Map) {
        for (layer, offset) in map.leaves() {
            let mut add = |shapes: &[Region], place: &dyn Fn(Vec2) -> Vec2| {
                shapes.iter().for_each(|shape| _ = self.add(shape.mapped(|at| place(at) + offset)));
            };
            match &layer.content {
                Content::Tiles(tiles) => {
                    for (cell, tile) in
                        tiles.area().cells().filter_map(|cell| Some((cell, tiles.get(cell)?)))
                    {
                        add(tile.art.shapes(), &|at| tile.place(tiles.grid().cell_rect(cell), at));
                    }
                }
                Content::Cover(props) | Content::Decals(props) | Content::Objects(props) => {
                    props.iter().for_each(|prop| add(prop.art.shapes(), &|at| prop.place(at)));
                }
                _ => {}
            }
        }
        let is_solid = |region: &Region| {
            ["solid", Self::ONE_WAY].iter().any(|kind| region.kind.eq_ignore_ascii_case(kind))
        };
        for region in map.regions().into_iter().filter(is_solid) {
            match &region.outline {
                Outline::Cells(cells) => cells.iter().for_each(|&cell| {
                    self.add(Region::new(
                        &region.id,
                        &region.kind,
                        Outline::Polygon(map.grid.corners(cell)),
                    ));
                }),
                _ => _ = self.add(region),
            }
        }
    }

    /// What was added.
    pub fn get(&self, id: ColliderId) -> Option<&Region> {
        self.regions.get(id.0)?.as_ref()
    }

    /// Takes one away, as when a door opens.
    pub fn remove(&mut self, id: ColliderId) -> Option<Region> {
        self.regions.get_mut(id.0)?.take()
    }

    /// Whether a body overlaps any.
    pub fn overlaps(&self, body: impl Into<Body>) -> bool {
        !self.within(body).is_empty()
    }

    /// All that a body overlaps, in the order in which they were added.
    pub fn within(&self, body: impl Into<Body>) -> Vec<ColliderId> {
        let body = body.into();
        let mut found: Vec<_> =
            self.near(body.bounds()).filter(|it| it.overlaps(body)).map(|it| it.collider).collect();
        found.dedup();
        found
    }

    /// The first that a straight line meets.
    pub fn cast_ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Option<Hit> {
        let (from, to) = (from.into(), to.into());
        let ray = Ray::new(vector(from), vector(to - from));
        let hits = self.near(Rect { min: from.min(to), max: from.max(to) }).filter_map(|piece| {
            let hit = piece.shape.cast_local_ray_and_get_normal(&ray, 1.0, true)?;
            let (share, normal) = (hit.time_of_impact, point(hit.normal).normalize_or_zero());
            Some(Hit { collider: piece.collider, share, point: from.lerp(to, share), normal })
        });
        hits.min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// The pieces whose boxes touch a rectangle, in the order in which they were added.
    pub(super) fn near(&self, rect: Rect) -> impl Iterator<Item = &Piece> {
        let mut found = Vec::new();
        if rect.size().is_finite() {
            found.extend(self.tree.intersect_aabb(&Aabb::new(vector(rect.min), vector(rect.max))));
        }
        found.sort_unstable();
        found
            .into_iter()
            .map(|index| &self.pieces[index as usize])
            .filter(|piece| self.get(piece.collider).is_some())
    }
}

fn convex_parts(outline: &Outline) -> Vec<SharedShape> {
    let (Outline::Polygon(points) | Outline::Polyline(points)) = outline else { return Vec::new() };
    let mut points: Vec<_> =
        points.iter().copied().filter(|point| point.is_finite()).map(vector).collect();
    points.dedup();
    let segments = |points: &[Vector]| {
        points.windows(2).map(|ends| SharedShape::segment(ends[0], ends[1])).collect()
    };
    if matches!(outline, Outline::Polyline(_)) {
        return segments(&points);
    }
    let corner = |index: usize| points[index % points.len()];
    let area: f32 = (0..points.len())
        .map(|at| (corner(at) - corner(0)).perp_dot(corner(at + 1) - corner(0)))
        .sum();
    let is_convex = (0..points.len()).all(|at| {
        (corner(at + 1) - corner(at)).perp_dot(corner(at + 2) - corner(at + 1)) * area >= 0.0
    });
    if area < 0.0 {
        points.reverse();
    }
    let parts = match area.abs() > 1e-3 {
        true if is_convex => SharedShape::convex_polyline(points.clone()).map(|shape| vec![shape]),
        true => TriMesh::from_polygon(points.clone())
            .map(|mesh| mesh.triangles().map(SharedShape::new).collect()),
        false => None,
    };
    // One with no area, or that crosses itself, is solid along its sides.
    points.extend(points.first().copied().filter(|_| points.len() > 2));
    parts.unwrap_or_else(|| segments(&points))
}
