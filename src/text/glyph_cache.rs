//! Rasterised glyphs in a bounded atlas.
//!
//! A glyph is in use while a recording holds its bitmap. Those are never dropped, so text on screen
//! stays cached however much of it there is. The rest go when the atlas has grown past its bound.

use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::coverage::PHASES;
use super::face::{Face, Raster};
use super::picture::Picture;
use crate::assets::atlas::Atlas;
use crate::assets::bitmap::Bitmap;
use crate::assets::{Image, Sampling};
use crate::geom::{Rect, UVec2};

const PAGE_SIDE: u32 = 1024;
const MAX_PAGES: usize = 4;
/// Glyphs without pixels take no atlas space, so they need a bound of their own.
const MAX_ENTRIES: usize = 1 << 16;
/// Larger text is rasterised at this size and stretched.
pub(crate) const MAX_GLYPH_SIZE: f32 = 400.0;
/// Sizes are rounded to this many steps a pixel.
const STEPS: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    face: u32,
    glyph: u16,
    size: u16,
    growth: u8,
    phase: u8,
    /// Only the shape of a picture is wanted, for a shadow or an outline.
    is_silhouette: bool,
}

#[derive(Clone)]
pub(crate) struct CachedGlyph {
    pub image: Image,
    /// Where it goes, in pixels from its origin.
    pub rect: Rect,
    /// It takes nothing from the colour of the text.
    pub is_color: bool,
}

pub(crate) struct GlyphCache {
    atlas: Atlas,
    glyphs: FxHashMap<Key, Option<CachedGlyph>>,
    /// Those that have glyphs here, by id.
    faces: FxHashMap<u32, Weak<Face>>,
    white: Option<Image>,
    /// How many pages it had when unused glyphs were last dropped, or the bound if that is more.
    allowed_pages: usize,
    has_grown: bool,
    /// No glyph is rasterised, since nothing will be shown.
    pub is_off: bool,
}

impl Default for GlyphCache {
    fn default() -> Self {
        Self {
            atlas: Atlas::new(PAGE_SIDE),
            glyphs: FxHashMap::default(),
            faces: FxHashMap::default(),
            white: None,
            allowed_pages: MAX_PAGES,
            has_grown: false,
            is_off: false,
        }
    }
}

impl GlyphCache {
    /// A glyph at `size` pixels to the em, thickened by `growth` pixels and shifted right by
    /// `fraction` of one. `None` if it draws nothing.
    #[inline]
    pub fn get(
        &mut self,
        face: &Rc<Face>,
        glyph: u16,
        size: f32,
        growth: f32,
        fraction: f32,
        is_silhouette: bool,
    ) -> Option<CachedGlyph> {
        let key = Key {
            face: face.id,
            glyph,
            size: (size * STEPS + 0.5) as u16,
            growth: (growth * STEPS + 0.5).min(127.0) as u8,
            phase: ((fraction * f32::from(PHASES)) as u8).min(PHASES - 1),
            is_silhouette: is_silhouette && face.has_pictures(),
        };
        match self.glyphs.get(&key) {
            Some(known) => known.clone(),
            None if self.is_off => None,
            None => self.add(face, key),
        }
    }

    #[cold]
    fn add(&mut self, face: &Rc<Face>, key: Key) -> Option<CachedGlyph> {
        self.faces.entry(face.id).or_insert_with(|| Rc::downgrade(face));
        let glyph = self.rasterize(face, key);
        self.has_grown = true;
        self.glyphs.insert(key, glyph.clone());
        glyph
    }

    /// One white pixel, for plain rectangles. It lives here so that they batch with text.
    pub fn white(&mut self) -> Option<&Image> {
        if self.white.is_none() {
            self.white = self.store(UVec2::ONE, vec![255; 4]);
        }
        self.white.as_ref()
    }

    pub fn page_count(&self) -> usize {
        self.atlas.page_count()
    }

    fn rasterize(&mut self, face: &Face, key: Key) -> Option<CachedGlyph> {
        let raster = face.rasterize(key.glyph, f32::from(key.size) / STEPS, key.phase)?;
        let is_color = matches!(raster, Raster::Color(_)) && !key.is_silhouette;
        let growth = f32::from(key.growth) / STEPS;
        let picture = match raster {
            Raster::Mask(coverage) => Picture::white(&coverage.grown(growth))?,
            Raster::Tinted(picture) | Raster::Color(picture) if key.is_silhouette => {
                Picture::white(&picture.silhouette().grown(growth))?
            }
            Raster::Tinted(picture) | Raster::Color(picture) => picture.bordered(),
        };
        let image = self.store(picture.size(), picture.pixels)?;
        let rect = Rect::from_size(image.size()).translated(picture.corner.as_vec2());
        Some(CachedGlyph { image, rect, is_color })
    }

    fn store(&mut self, size: UVec2, pixels: Vec<u8>) -> Option<Image> {
        let bitmap = Bitmap::new(size, pixels, &mut self.atlas).ok()?;
        Some(Image::whole(Rc::new(bitmap)).with_sampling(Sampling::Linear))
    }

    fn forget_dropped_faces(&mut self) {
        let count = self.faces.len();
        self.faces.retain(|_, face| face.strong_count() > 0);
        if self.faces.len() < count {
            self.glyphs.retain(|key, _| self.faces.contains_key(&key.face));
        }
    }

    /// Drops the glyphs that are not in use, if there are too many. By the end of a frame, all that is
    /// on screen has been recorded.
    pub fn end_frame(&mut self) {
        self.forget_dropped_faces();
        let is_over = self.page_count() > self.allowed_pages || self.glyphs.len() >= MAX_ENTRIES;
        if std::mem::take(&mut self.has_grown) && is_over {
            let is_used = |glyph: &CachedGlyph| Rc::strong_count(&glyph.image.bitmap) > 1;
            self.glyphs.retain(|_, glyph| glyph.as_ref().is_some_and(is_used));
            self.allowed_pages = self.page_count().max(MAX_PAGES);
        }
    }
}
