use std::cell::OnceCell;
use std::rc::Rc;

use glam::{U16Vec2, Vec4};

use super::{Properties, Region, autotile};
use crate::assets::Image;
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::geom::{Affine2, Rect, Vec2, uvec2, vec2};
use crate::paint::{Flip, Painter};
use crate::scene::Kind;
use crate::time::Duration;

#[derive(Debug)]
pub(super) struct Frame {
    pub image: Image,
    /// When it ends, from the start of the loop.
    ends: Duration,
    /// For a terrain, the cells of its sheet.
    pub quarters: Vec<Image>,
}

#[derive(Debug, Default)]
pub(super) struct ArtData {
    pub id: String,
    /// Never empty.
    pub frames: Vec<Frame>,
    /// The point of the picture that lies at a prop's position, or at a cell's bottom left corner.
    pub origin: Vec2,
    pub joins: Vec<String>,
    pub depth_line: Vec<Vec2>,
    pub shapes: Vec<Region>,
    pub data: Properties,
    /// The frames' `ends`, and the mean colour of the first, once they are needed.
    pub ends: OnceCell<Rc<[Duration]>>,
    pub mean_color: OnceCell<Color>,
}

/// Something that maps show: a tile, an autotiled terrain, a decal or an object. Cloning is cheap.
///
/// Get one by its id from [`Map::art`](super::Map::art). One made from an image has no id, and so
/// cannot be saved.
#[derive(Clone, Debug)]
pub struct Art(pub(super) Rc<ArtData>);

/// Tells one art from another for as long as both are alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum ArtKey {
    /// The address of its data.
    Shared(usize),
    /// The address of a bitmap, a rectangle of that, and its sampling.
    Image(usize, U16Vec2, U16Vec2, Option<u8>),
}

impl Art {
    pub(super) fn key(&self) -> ArtKey {
        match &self.0.frames[..] {
            [Frame { image, quarters, .. }] if self.0.id.is_empty() && quarters.is_empty() => {
                let sampling = image.sampling.map(|sampling| sampling as u8);
                ArtKey::Image(
                    Rc::as_ptr(&image.bitmap).addr(),
                    image.origin,
                    image.extent,
                    sampling,
                )
            }
            _ => ArtKey::Shared(Rc::as_ptr(&self.0).addr()),
        }
    }

    /// A terrain from an autotile sheet in RPG Maker XP's layout: 96x128 or a multiple, or several
    /// of those side by side as frames.
    pub fn terrain(sheet: &Image, frame_time: Duration) -> Result<Self> {
        ArtData::terrain(sheet, None, frame_time).map(|data| Self(Rc::new(data)))
    }

    /// Its id in its library, such as `grass:3` or `house`.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The game's own data, from the library.
    pub fn data(&self) -> &Properties {
        &self.0.data
    }

    /// Its collision shapes, from the top left corner of its picture.
    pub fn shapes(&self) -> &[Region] {
        &self.0.shapes
    }

    /// The size of its picture. For a terrain, that of one frame's whole sheet.
    pub fn size(&self) -> Vec2 {
        self.0.frames[0].image.size()
    }

    /// Its first frame. For a terrain, a sample tile.
    pub fn image(&self) -> Image {
        self.0.frames[0].sample()
    }

    /// Whether it is an autotiled terrain.
    pub fn is_terrain(&self) -> bool {
        !self.0.frames[0].quarters.is_empty()
    }

    /// Whether two terrains meet with no border. If either says so, both do.
    pub(super) fn joins(&self, other: &Self) -> bool {
        self == other || self.0.joins.contains(&other.0.id) || other.0.joins.contains(&self.0.id)
    }

    /// Draws the frame that shows now, by `draw`.
    #[inline]
    pub(super) fn animate(&self, painter: &mut Painter, draw: impl Fn(&mut Painter, &Frame)) {
        let frames = &self.0.frames;
        if let [only] = frames.as_slice() {
            return draw(painter, only);
        }
        let ends = self.0.ends.get_or_init(|| frames.iter().map(|frame| frame.ends).collect());
        painter.flipbook(ends, |painter, index| draw(painter, &frames[index]));
    }

    /// What it looks like from afar, premultiplied.
    pub(super) fn mean_color(&self) -> Color {
        *self.0.mean_color.get_or_init(|| {
            let image = self.image();
            let size = image.size().as_uvec2();
            let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
            let sum: Vec4 = pixels.map(|at| image.color_at(at).premultiplied().lanes()).sum();
            let [r, g, b, a] = (sum / size.element_product().max(1) as f32).to_array();
            Color { r, g, b, a }
        })
    }
}

impl Frame {
    fn sample(&self) -> Image {
        let tile = self.image.size().as_uvec2() / uvec2(3, 4);
        let sample = self.image.region((0, 0), tile).ok().filter(|_| !self.quarters.is_empty());
        sample.unwrap_or_else(|| self.image.clone())
    }
}

/// As an entity, it shows its animation with its origin at the entity's.
impl Kind for Art {
    fn bounds(&self) -> Rect {
        Rect::from_size(self.image().size()).translated(-self.0.origin)
    }

    fn draw(&self, painter: &mut Painter) {
        self.animate(painter, |painter, frame| painter.image(&frame.sample(), self.bounds()));
    }

    fn is_self_contained(&self) -> bool {
        true
    }
}

impl ArtData {
    pub fn new(frames: impl IntoIterator<Item = (Image, Duration)>) -> Result<Self> {
        let mut ends = Duration::ZERO;
        let frames = frames.into_iter().map(|(image, time)| {
            ends = ends.saturating_add(time.max(Duration::from_millis(1)));
            Frame { image, ends, quarters: Vec::new() }
        });
        let data = Self { frames: frames.collect(), ..Self::default() };
        if data.frames.is_empty() { Err(invalid!("it has no frames")) } else { Ok(data) }
    }

    /// Frames that lie side by side.
    pub fn strip(image: &Image, count: u32, frame_time: Duration) -> Result<Self> {
        let size = image.size().as_uvec2();
        if count == 0 || !size.x.is_multiple_of(count) {
            return Err(invalid!("a picture {} wide cannot be cut into {count} frames", size.x));
        }
        Self::new(
            image.cells((size.x / count, size.y))?.into_iter().map(|frame| (frame, frame_time)),
        )
    }

    pub fn terrain(sheet: &Image, frames: Option<u32>, frame_time: Duration) -> Result<Self> {
        let (size, cells) = (sheet.size().as_uvec2(), uvec2(autotile::COLUMNS, autotile::ROWS));
        let frames = frames.unwrap_or(size.x * cells.y / (size.y * cells.x).max(1)).clamp(1, 1024);
        if !size.x.is_multiple_of(frames * cells.x) || !size.y.is_multiple_of(cells.y) {
            return Err(invalid!(
                "a {}x{} picture is not {frames} autotile sheets of 6 by 8 cells",
                size.x,
                size.y
            ));
        }
        let mut data = Self::strip(sheet, frames, frame_time)?;
        for frame in &mut data.frames {
            frame.quarters = frame.image.cells(frame.image.size().as_uvec2() / cells)?;
        }
        Ok(data)
    }
}

/// As a tile, it stands on the bottom left corner of its cell.
impl From<Image> for Art {
    fn from(image: Image) -> Self {
        let origin = vec2(0.0, image.size().y);
        let frames = vec![Frame { image, ends: Duration::ZERO, quarters: Vec::new() }];
        Self(Rc::new(ArtData { frames, origin, ..ArtData::default() }))
    }
}

/// Equal by id, or if there is none by being clones or being made from the same image.
impl PartialEq for Art {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key() || (!self.0.id.is_empty() && self.0.id == other.0.id)
    }
}

/// What is in a cell of a [`TileLayer`](super::TileLayer). An [`Art`] converts into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Tile {
    /// What it shows.
    pub art: Art,
    /// How it is mirrored or turned. A terrain is neither.
    pub flip: Flip,
    /// For hexagons: sixths of a turn clockwise, after the flip.
    pub sixths: u8,
}

impl Tile {
    /// Sets the flip.
    pub fn flipped(self, flip: Flip) -> Self {
        Self { flip, ..self }
    }

    /// Where its picture lies, before any turn, for a cell with this box.
    #[inline]
    pub(super) fn rect(&self, cell: Rect) -> Rect {
        let (size, origin) = (self.art.size(), self.art.0.origin);
        let shift = vec2(-origin.x, size.y - origin.y);
        let size = if self.flip.diagonal { vec2(size.y, size.x) } else { size };
        // A tile of the cell's own size takes its very edges, so that no seam can open.
        let spare = size - cell.size();
        Rect { min: cell.min - Vec2::Y * spare.y, max: cell.max + Vec2::X * spare.x }
            .translated(shift)
    }

    pub(super) fn turn(&self, rect: Rect) -> Affine2 {
        let angle = f32::from(self.sixths) * std::f32::consts::FRAC_PI_3;
        Affine2::from_angle_translation(angle, rect.center())
            * Affine2::from_translation(-rect.center())
    }

    /// Where a point of its picture ends up, for a cell with this box.
    pub(super) fn place(&self, cell: Rect, point: Vec2) -> Vec2 {
        let (rect, own) = (self.rect(cell), self.art.size());
        self.turn(rect).transform_point2(rect.point_at(self.flip.apply(point / own)))
    }
}

impl<T: Into<Art>> From<T> for Tile {
    fn from(art: T) -> Self {
        Self { art: art.into(), flip: Flip::NONE, sixths: 0 }
    }
}
