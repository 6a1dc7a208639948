use super::{Art, Properties};
use crate::Result;
use crate::assets::Image;
use crate::color::Color;
use crate::geom::{Affine2, Rect, Vec2, vec2};
use crate::paint::{Flip, Painter};
use crate::scene::{Anchor, Entity, EntityId, Kind, Scene, Sorting};

/// How wide a strip is where a depth line slopes, in pixels.
const STRIP_WIDTH: f32 = 4.0;
/// Bounds the work for a small picture repeated over a vast view.
const MAX_REPEATS: f32 = 512.0;

/// A picture placed freely on a map: a cover, a decal or an object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Prop {
    /// What it shows.
    pub art: Art,
    /// Where the art's origin lies. An object without a depth line is sorted by this.
    pub at: Vec2,
    /// Moves the origin, in the art's pixels.
    pub pivot: Vec2,
    /// Its size along each axis.
    pub scale: Vec2,
    /// Radians, clockwise about the origin.
    pub rotation: f32,
    /// Mirrors it in place.
    pub flip: Flip,
    /// Multiplies its colours; the alpha is its opacity.
    pub tint: Color,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether it repeats without end, sideways and up and down.
    pub repeats: [bool; 2],
    /// The name of its entity.
    pub name: String,
    /// What sort of thing it is to the game: `type` in a file.
    pub kind: String,
    /// The game's own data.
    pub data: Properties,
    /// Its object's id in Tiled, which other objects' properties refer to it by: `object_id` in a file.
    pub number: Option<u32>,
}

impl Prop {
    /// Some art, as it is, at a point.
    pub fn new(art: impl Into<Art>, at: impl Into<Vec2>) -> Self {
        Self {
            art: art.into(),
            at: at.into(),
            pivot: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            flip: Flip::NONE,
            tint: Color::WHITE,
            visible: true,
            repeats: [false; 2],
            name: String::new(),
            kind: String::new(),
            data: Properties::default(),
            number: None,
        }
    }

    /// Adds it to a scene. Its entity has the prop as its [data](Entity::data).
    ///
    /// If its art has a depth line, it is cut into upright strips, each of which takes its own place
    /// in the parent's y-sort at the height of the line there.
    pub fn add_to(&self, scene: &mut Scene, parent: EntityId) -> Result<EntityId> {
        let picture = |columns| Picture {
            art: self.art.clone(),
            rect: self.rect(),
            flip: self.flip,
            repeats: self.repeats,
            columns,
        };
        let strips = self.strips();
        let mut entity = if strips.is_empty() {
            Entity::new(picture(None))
        } else {
            Entity::group().sorting(Sorting::Shared)
        };
        entity.position = self.at;
        entity.scale = self.scale;
        entity.rotation = self.rotation;
        let entity = entity.tint(self.tint).visible(self.visible).with_data(self.clone());
        let id = scene.add_child(
            parent,
            if self.name.is_empty() { entity } else { entity.named(&self.name) },
        )?;
        for (columns, depth) in strips {
            // The anchor undoes the position, so all strips have one transform and no seam can open.
            let foot = self.to_local(vec2((columns.0 + columns.1) / 2.0, depth));
            scene.add_child(
                id,
                Entity::new(picture(Some(columns))).at(foot).anchor(Anchor::Point(foot)),
            )?;
        }
        Ok(id)
    }

    /// The box round it on the map, not counting repeats.
    pub fn bounds(&self) -> Rect {
        self.rect().transformed(self.transform())
    }

    /// Its art's depth line, on the map.
    pub fn depth_line(&self) -> Vec<Vec2> {
        self.art.0.depth_line.iter().map(|&point| self.place(point)).collect()
    }

    /// The point of its art's picture that lies at a point of the map.
    pub fn to_picture(&self, point: Vec2) -> Vec2 {
        let (local, size) = (self.transform().inverse().transform_point2(point), self.art.size());
        let fraction = (local - self.rect().min) / size;
        // A flip is linear, and its inverse is its transpose.
        let middle = Vec2::splat(0.5);
        let [x, y] = [Vec2::X, Vec2::Y].map(|axis| self.flip.apply(middle + axis) - middle);
        (middle + vec2(x.dot(fraction - middle), y.dot(fraction - middle))) * size
    }

    /// Where a point of its art's picture lies on the map.
    pub(super) fn place(&self, point: Vec2) -> Vec2 {
        self.transform().transform_point2(self.to_local(point))
    }

    fn transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, self.rotation, self.at)
    }

    fn rect(&self) -> Rect {
        Rect::from_size(self.art.size()).translated(-self.art.0.origin - self.pivot)
    }

    fn to_local(&self, point: Vec2) -> Vec2 {
        self.rect().point_at(self.flip.apply(point / self.art.size()))
    }

    /// The columns of each strip, and the height of the depth line in its middle.
    fn strips(&self) -> Vec<((f32, f32), f32)> {
        let (line, width) = (&self.art.0.depth_line, self.art.size().x);
        let (Some(first), Some(last)) = (line.first(), line.last()) else { return Vec::new() };
        let depth_at = |x: f32| match line.partition_point(|point| point.x <= x) {
            0 => first.y,
            next if next == line.len() => last.y,
            next => {
                line[next - 1]
                    .lerp(line[next], (x - line[next - 1].x) / (line[next].x - line[next - 1].x))
                    .y
            }
        };
        let lefts =
            (0..(width / STRIP_WIDTH).ceil() as u32).map(|index| index as f32 * STRIP_WIDTH);
        let mut strips: Vec<_> = lefts
            .map(|left| ((left, width.min(left + STRIP_WIDTH)), depth_at(left + STRIP_WIDTH / 2.0)))
            .collect();
        strips.dedup_by(|next, strip| {
            strip.0.1 = if next.1 == strip.1 { next.0.1 } else { strip.0.1 };
            next.1 == strip.1
        });
        strips
    }
}

/// The kind that draws a prop, or one strip of it.
struct Picture {
    art: Art,
    rect: Rect,
    flip: Flip,
    repeats: [bool; 2],
    columns: Option<(f32, f32)>,
}

impl Picture {
    fn draw_frame(&self, painter: &mut Painter, image: &Image) {
        if let Some((left, right)) = self.columns {
            return painter.image_part(
                image,
                self.rect,
                self.flip,
                Rect { min: vec2(left, 0.0), max: vec2(right, f32::MAX) },
            );
        } else if self.repeats == [false; 2] {
            return painter.flipped_image(image, self.rect, self.flip);
        }
        let (visible, size) = (painter.visible_rect(), self.rect.size());
        let copies = |axis: usize| {
            let first = ((visible.min - self.rect.min) / size)[axis].floor();
            let end = ((visible.max - self.rect.min) / size)[axis].ceil().min(first + MAX_REPEATS);
            if self.repeats[axis] { first as i32..end as i32 } else { 0..1 }
        };
        for at in copies(1).flat_map(|y| copies(0).map(move |x| vec2(x as f32, y as f32))) {
            let rect =
                Rect { min: self.rect.min + at * size, max: self.rect.min + (at + 1.0) * size };
            painter.flipped_image(image, rect, self.flip);
        }
    }
}

impl Kind for Picture {
    fn bounds(&self) -> Rect {
        let Some((left, right)) = self.columns else {
            return if self.repeats == [false; 2] { self.rect } else { Rect::EVERYTHING };
        };
        let width = self.art.size().x;
        let [a, b] = [vec2(left / width, 0.0), vec2(right / width, 1.0)]
            .map(|it| self.rect.point_at(self.flip.apply(it)));
        Rect { min: a.min(b), max: a.max(b) }
    }

    fn draw(&self, painter: &mut Painter) {
        self.art.animate(painter, |painter, frame| self.draw_frame(painter, &frame.image));
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}
