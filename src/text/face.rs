//! One typeface: its shaping tables and its rasteriser.

use std::cell::{OnceCell, RefCell};
use std::sync::atomic::{AtomicU32, Ordering};

use ab_glyph::Font as _;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};

use super::coverage::{Coverage, PHASES};
use crate::assets::Bytes;
use crate::error::{Result, invalid};
use crate::geom::{ivec2, uvec2};

/// fontdue outlines every glyph when it loads a font, which takes a second and hundreds of
/// megabytes for a CJK one. Fonts larger than this are rasterised a glyph at a time instead.
const MAX_EAGER_GLYPHS: u16 = 2000;
/// How far from its origin a glyph may reach, in ems. Only a broken font goes further.
const MAX_REACH: f32 = 8.0;

pub(crate) struct Face {
    pub id: u32,
    pub units_per_em: f32,
    /// How far the baseline lies below the middle of a line, in ems.
    pub baseline_drop: f32,
    bytes: Bytes,
    index: u32,
    glyph_count: u16,
    tables: harfrust::Font,
    plans: RefCell<Vec<(Option<Script>, ShapePlan)>>,
    eager: OnceCell<Option<fontdue::Font>>,
}

impl Face {
    pub(super) fn read(bytes: Bytes, index: u32) -> Result<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let refuse =
            |why: &dyn std::fmt::Display| invalid!("not a TrueType or OpenType font: {why}");
        let parsed =
            ttf_parser::Face::parse((*bytes).as_ref(), index).map_err(|error| refuse(&error))?;
        let units_per_em = f32::from(parsed.units_per_em());
        let middle = (f32::from(parsed.ascender()) + f32::from(parsed.descender())) / 2.0;
        let glyph_count = parsed.number_of_glyphs();
        let tables = harfrust::Font::new(bytes.clone(), index);
        Ok(Self {
            id: COUNT.fetch_add(1, Ordering::Relaxed),
            units_per_em,
            baseline_drop: middle / units_per_em,
            glyph_count,
            tables: tables.ok_or_else(|| refuse(&"its tables cannot be read"))?,
            bytes,
            index,
            plans: RefCell::default(),
            eager: OnceCell::new(),
        })
    }

    pub fn has(&self, character: char) -> bool {
        self.tables.charmap().map_unicode(character).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// Fills `buffer` with the glyphs of `text`, in font units. Clusters are byte offsets.
    pub fn shape(&self, text: &str, buffer: &mut Buffer) {
        buffer.reset();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        buffer.set_direction(Direction::LeftToRight);
        let script = buffer.script();
        let mut plans = self.plans.borrow_mut();
        let index = plans.iter().position(|(known, _)| *known == script).unwrap_or_else(|| {
            let plan = ShapePlan::new(&self.tables, Direction::LeftToRight, script, None, &[]);
            plans.push((script, plan));
            plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&plans[index].1));
        if let Err(error) = harfrust::shape(&ShaperFont::new(&self.tables), buffer, options) {
            log::warn!("some text could not be shaped: {error:?}");
            buffer.reset();
        }
    }

    /// Draws a glyph at `size` pixels to the em, shifted right by `phase` parts of a pixel.
    pub(super) fn rasterize(&self, glyph: u16, size: f32, phase: u8) -> Option<Coverage> {
        if glyph >= self.glyph_count {
            return None;
        }
        self.rasterize_eagerly(glyph, size, phase)
            .or_else(|| self.rasterize_lazily(glyph, size, phase))
    }

    fn rasterize_eagerly(&self, glyph: u16, size: f32, phase: u8) -> Option<Coverage> {
        let font = self.eager.get_or_init(|| {
            let collection_index = self.index;
            let settings =
                fontdue::FontSettings { collection_index, scale: 96.0, ..<_>::default() };
            (self.glyph_count <= MAX_EAGER_GLYPHS)
                .then(|| fontdue::Font::from_bytes((*self.bytes).as_ref(), settings).ok())?
        });
        let font = font.as_ref()?;
        let metrics = font.metrics_indexed(glyph, size);
        let extent = uvec2(metrics.width as u32, metrics.height as u32);
        if extent.min_element() == 0 || extent.max_element() as f32 > MAX_REACH * size + 2.0 {
            return None;
        }
        let corner = ivec2(metrics.xmin, -metrics.ymin - metrics.height as i32);
        let thirds = font.rasterize_indexed_subpixel(glyph, size).1;
        Some(Coverage::from_thirds(corner, extent, &thirds, phase))
    }

    fn rasterize_lazily(&self, glyph: u16, size: f32, phase: u8) -> Option<Coverage> {
        let bytes = (*self.bytes).as_ref();
        let font = ab_glyph::FontRef::try_from_slice_and_index(bytes, self.index).ok()?;
        // ab_glyph measures a font by ascent plus descent, not by the em.
        let scale = size * font.height_unscaled() / self.units_per_em;
        let at = (f32::from(phase) / f32::from(PHASES), 0.0);
        let outline =
            font.outline_glyph(ab_glyph::GlyphId(glyph).with_scale_and_position(scale, at))?;
        let bounds = outline.px_bounds();
        let sane = 1.0..MAX_REACH * size + 2.0;
        if !sane.contains(&bounds.width()) || !sane.contains(&bounds.height()) {
            return None;
        }
        let corner = ivec2(bounds.min.x as i32, bounds.min.y as i32);
        let mut coverage =
            Coverage::blank(corner, uvec2(bounds.width() as u32, bounds.height() as u32));
        outline.draw(|x, y, amount| coverage.raise(x, y, (amount * 255.0) as u8));
        Some(coverage)
    }
}
