//! Shapes to test against, in a tree of their boxes.

use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::Bvh;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::body::vector;
use super::piece::{Piece, convex_parts};
use super::{Blocks, Body, ColliderId, Content, GridShape, Hit, Map, Mask, Outline, Region};
use crate::geom::{Rect, Vec2, ivec2};

struct Collider {
    region: Region,
    offset: Vec2,
    leaves: SmallVec<[u32; 2]>,
}

/// A set of collision shapes, for overlap tests, ray casts, area queries and a
/// [`Mover`](super::Mover). A query costs time only for the shapes near it.
///
/// ```
/// # use proscenium::prelude::*;
/// use proscenium::map::{Colliders, Outline, Region};
///
/// let corners = vec![vec2(50.0, 0.0), vec2(90.0, 40.0), vec2(50.0, 40.0)];
/// let mut colliders = Colliders::new();
/// let rock = colliders.add(Region::new("rock", "solid", Outline::Polygon(corners)));
///
/// assert!(colliders.overlaps(Rect::new(40.0, 20.0, 16.0, 16.0)));
/// let hit = colliders.cast_ray((0.0, 20.0), (100.0, 20.0));
/// assert_eq!(hit.map(|hit| hit.collider), Some(rock));
/// ```
#[derive(Default)]
pub struct Colliders {
    colliders: FxHashMap<ColliderId, Collider>,
    added: u64,
    tree: Bvh,
    /// By the tree's leaf.
    pieces: Vec<Option<Piece>>,
    free_leaves: Vec<u32>,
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
        let collider = ColliderId(self.added);
        self.added += 1;
        let is_one_way = region.kind.eq_ignore_ascii_case(Self::ONE_WAY);
        let offset = Vec2::ZERO;
        let mut leaves = SmallVec::new();
        for (part, shape) in convex_parts(&region.outline).into_iter().enumerate() {
            leaves.push(self.add_piece(Piece::new(collider, part, is_one_way, shape)));
        }
        self.colliders.insert(collider, Collider { region, offset, leaves });
        collider
    }

    fn add_piece(&mut self, piece: Piece) -> u32 {
        let leaf = self.free_leaves.pop().unwrap_or_else(|| {
            self.pieces.push(None);
            self.pieces.len() as u32 - 1
        });
        self.tree.insert(piece.bounds(), leaf);
        self.pieces[leaf as usize] = Some(piece);
        leaf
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

    /// What was added, where it was added.
    pub fn get(&self, id: ColliderId) -> Option<&Region> {
        Some(&self.colliders.get(&id)?.region)
    }

    /// Takes one away, as when a door opens.
    pub fn remove(&mut self, id: ColliderId) -> Option<Region> {
        let Collider { region, leaves, .. } = self.colliders.remove(&id)?;
        for leaf in leaves {
            self.tree.remove(leaf);
            self.pieces[leaf as usize] = None;
            self.free_leaves.push(leaf);
        }
        Some(region)
    }

    /// How far one is from where it was added.
    pub fn offset(&self, id: ColliderId) -> Option<Vec2> {
        Some(self.colliders.get(&id)?.offset)
    }

    /// Moves one to `offset` from where it was added, as a lift or a ferry moves. It carries a body
    /// that has its [`Footing`](super::Footing) on it, and a solid one pushes what is in its way.
    ///
    /// Nothing happens if it has been removed, or `offset` is not finite.
    pub fn set_offset(&mut self, id: ColliderId, offset: impl Into<Vec2>) {
        let offset = offset.into();
        let Some(collider) = self.colliders.get_mut(&id).filter(|_| offset.is_finite()) else {
            return;
        };
        collider.offset = offset;
        for &leaf in &collider.leaves {
            let Some(piece) = &mut self.pieces[leaf as usize] else { continue };
            piece.last_move = offset - piece.offset;
            piece.offset = offset;
            // Updating a leaf in place would stretch the boxes above it along its whole path.
            self.tree.remove(leaf);
            self.tree.insert(piece.bounds(), leaf);
        }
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
        let near = self.near(Rect { min: from.min(to), max: from.max(to) });
        let hits = near.filter_map(|piece| piece.cast_ray(from, to));
        hits.min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// The pieces whose boxes touch a rectangle, in the order in which they were added.
    pub(super) fn near(&self, rect: Rect) -> impl Iterator<Item = &Piece> {
        let mut found = SmallVec::<[&Piece; 16]>::new();
        if rect.size().is_finite() {
            let area = Aabb::new(vector(rect.min), vector(rect.max));
            let leaves = self.tree.intersect_aabb(&area);
            found.extend(leaves.filter_map(|leaf| self.pieces[leaf as usize].as_ref()));
        }
        found.sort_unstable_by_key(|piece| (piece.collider, piece.part));
        found.into_iter()
    }
}
