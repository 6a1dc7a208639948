//! A TrueType or OpenType font, at one place on its axes.

use std::cell::{OnceCell, RefCell};

use harfrust::{Direction, Feature, ShapeOptions, ShapePlan, ShaperFont};
use skrifa::font::attribute::Style;
use skrifa::font::glyph::bitmap::{BitmapSource, Pixels as BitmapPixels};
use skrifa::raw::FontRef;
use skrifa::{GlyphId, Tag};
use unicode_script::Script;

use super::{Raster, Run, RunGlyph, ShapeBuffer, Variant, is_sane, outline};
use crate::assets::{Bytes, Pixels};
use crate::error::{Result, invalid};
use crate::geom::{Rect, ivec2, uvec2, vec2};
use crate::text::coverage::Coverage;
use crate::text::language::Language;
use crate::text::picture::Picture;

/// fontdue outlines every glyph when it loads a font, which takes a second and hundreds of
/// megabytes for a CJK one. Fonts larger than this are rasterised a glyph at a time instead.
const MAX_EAGER_GLYPHS: u32 = 2000;
/// The largest real pictures of emoji are a sixth of this.
const MAX_PICTURE_SIDE: u32 = 1024;
const WEIGHT: Tag = Tag::new(b"wght");
const ITALIC: Tag = Tag::new(b"ital");
const SLANT: Tag = Tag::new(b"slnt");
/// What browsers take for italic on the axis of slant, in degrees.
const ITALIC_SLANT: f32 = -14.0;
const NEEDED_TABLES: [&[u8; 4]; 3] = [b"head", b"hhea", b"maxp"];
const GLYPH_TABLES: [&[u8; 4]; 9] =
    [b"cmap", b"hmtx", b"loca", b"glyf", b"CFF ", b"CFF2", b"COLR", b"CBDT", b"sbix"];

pub(super) struct OpenType {
    pub variant: Variant,
    pub is_variable: bool,
    bytes: Bytes,
    index: u32,
    font: skrifa::Font,
    plans: RefCell<Vec<(PlanKey, ShapePlan)>>,
    eager: OnceCell<Option<Box<fontdue::Font>>>,
}

#[derive(PartialEq)]
struct PlanKey {
    script: Option<Script>,
    language: Option<Language>,
    is_rtl: bool,
    has_ligatures: bool,
}

impl OpenType {
    pub fn read(bytes: Bytes, index: u32) -> Result<Self> {
        let refuse =
            |why: &dyn std::fmt::Display| invalid!("not a TrueType or OpenType font: {why}");
        let file = FontRef::from_index((*bytes).as_ref(), index).map_err(|error| refuse(&error))?;
        let listed = file.table_directory().table_records().iter().map(|record| record.tag());
        let listed = listed.filter(|tag| GLYPH_TABLES.contains(&&tag.to_be_bytes()));
        let mut tables = NEEDED_TABLES.into_iter().map(Tag::new).chain(listed);
        if let Some(tag) = tables.find(|&tag| file.table_data(tag).is_none()) {
            return Err(refuse(&format_args!("its table `{tag}` is missing or cut short")));
        }
        let font = skrifa::Font::new(bytes.clone(), index);
        let font =
            font.filter(|font| font.num_glyphs() > 0 && font.metrics().raw_units_per_em >= 16);
        let font = font.ok_or_else(|| refuse(&"its tables cannot be read"))?;
        let attributes = font.default_attributes();
        let variant = Variant {
            weight: attributes.weight.value() as u16,
            is_italic: attributes.style != Style::Normal,
        };
        let is_variable =
            [WEIGHT, ITALIC, SLANT].iter().any(|&it| font.axes().get_by_tag(it).is_some());
        let (plans, eager) = Default::default();
        Ok(Self { variant, is_variable, bytes, index, font, plans, eager })
    }

    pub fn instance(&self, wanted: Variant) -> Self {
        let axes = self.font.axes();
        let mut variant = self.variant;
        let mut settings = vec![(WEIGHT, f32::from(wanted.weight))];
        if let Some(axis) = axes.get_by_tag(WEIGHT) {
            variant.weight = settings[0].1.max(axis.min_value()).min(axis.max_value()) as u16;
        }
        let mut slants = [(ITALIC, 1.0), (SLANT, ITALIC_SLANT)].into_iter();
        if let Some(slant) =
            slants.find(|&(tag, _)| wanted.is_italic && axes.get_by_tag(tag).is_some())
        {
            settings.push(slant);
            variant.is_italic = true;
        }
        let font = self.font.instance_builder().variations(settings).build();
        let (plans, eager) = Default::default();
        let (bytes, index) = (self.bytes.clone(), self.index);
        Self { variant, is_variable: false, bytes, index, font, plans, eager }
    }

    pub fn units_per_em(&self) -> f32 {
        self.font.units_per_em().into()
    }

    pub fn baseline_drop(&self) -> f32 {
        let line = self.font.metrics().h_line();
        let middle =
            line.map_or(0.0, |line| (line.ascender.to_f32() + line.descender.to_f32()) / 2.0);
        middle / self.units_per_em()
    }

    pub fn is_color(&self) -> bool {
        self.has_pictures() || (cfg!(feature = "emoji") && !self.font.color_glyphs().is_empty())
    }

    fn has_pictures(&self) -> bool {
        matches!(self.font.bitmap_strikes().source(), Some(BitmapSource::Sbix | BitmapSource::Cbdt))
    }

    pub fn has(&self, character: char) -> bool {
        self.font.charmap().map_unicode(character).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    pub fn shape(&self, run: &Run, ShapeBuffer { harfrust: buffer, glyphs }: &mut ShapeBuffer) {
        let Run { script, is_rtl, has_ligatures, .. } = *run;
        let key = PlanKey { script, language: run.language.cloned(), is_rtl, has_ligatures };
        let mut plans = self.plans.borrow_mut();
        let index = plans.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            let plan = self.plan(&key);
            plans.push((key, plan));
            plans.len() - 1
        });
        let plan = &plans[index].1;

        buffer.reset();
        buffer.push_str(run.text);
        buffer.set_pre_context(run.context.0);
        buffer.set_post_context(run.context.1);
        buffer.set_direction(plan.direction());
        buffer.set_script(plan.script());
        buffer.set_language(plan.language().cloned());
        let features = features(has_ligatures);
        let options = ShapeOptions::new().plan(Some(plan)).features(&features);
        if let Err(error) = harfrust::shape(&ShaperFont::new(&self.font), buffer, options) {
            return log::warn!("some text could not be shaped: {error:?}");
        }
        let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        glyphs.extend(shaped.map(|(info, at)| RunGlyph {
            id: info.glyph_id as u16,
            byte: info.cluster,
            advance: at.x_advance as f32,
            offset: vec2(at.x_offset as f32, at.y_offset as f32),
        }));
    }

    fn plan(&self, key: &PlanKey) -> ShapePlan {
        let direction = if key.is_rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let tag = key.script.map(|script| Tag::from_u32(script.as_iso15924_tag()));
        let script = tag.and_then(harfrust::Script::from_iso15924_tag);
        let language = key.language.as_ref().and_then(|it| harfrust::Language::new(it.as_str()));
        let features = features(key.has_ligatures);
        ShapePlan::new(&self.font, direction, script, language.as_ref(), &features)
    }

    pub fn rasterize(&self, glyph: u16, size: f32, phase: u8) -> Option<Raster> {
        if u32::from(glyph) >= self.font.num_glyphs() {
            return None;
        }
        let id = GlyphId::from(glyph);
        #[cfg(feature = "emoji")]
        if let Some(picture) = super::colr::paint(&self.font, id, size) {
            return Some(Raster::Color(picture));
        }
        if let Some(picture) = self.picture(id, size) {
            return Some(Raster::Color(picture));
        }
        let coverage = self.rasterize_eagerly(glyph, size, phase);
        coverage.or_else(|| outline::rasterize(&self.font, id, size, phase)).map(Raster::Mask)
    }

    fn picture(&self, glyph: GlyphId, size: f32) -> Option<Picture> {
        let strikes = self.has_pictures().then(|| self.font.bitmap_strikes())?;
        let bitmap = strikes.select_bitmap(glyph, Some(size))?;
        let BitmapPixels::Png(png) = bitmap.pixels() else { return None };
        let (extents, scale) = (bitmap.extents(), size / self.units_per_em());
        let rect = Rect::new(extents.x_bearing, -extents.y_bearing, extents.width, extents.height);
        let rect = Rect { min: rect.min * scale, max: rect.max * scale };
        if bitmap.width().max(bitmap.height()) > MAX_PICTURE_SIDE || !is_sane(rect.size(), size) {
            return None;
        }
        let pixels = Pixels::decode(png).ok()?;
        Picture::from_pixels(pixels).stretched(rect, false)
    }

    fn rasterize_eagerly(&self, glyph: u16, size: f32, phase: u8) -> Option<Coverage> {
        let font = self.eager.get_or_init(|| {
            // fontdue knows nothing of axes.
            if self.font.num_glyphs() > MAX_EAGER_GLYPHS || !self.font.axes().is_empty() {
                return None;
            }
            let settings = fontdue::FontSettings {
                collection_index: self.index,
                scale: 96.0,
                ..<_>::default()
            };
            fontdue::Font::from_bytes((*self.bytes).as_ref(), settings).ok().map(Box::new)
        });
        let font = font.as_ref().filter(|font| glyph < font.glyph_count())?;
        let metrics = font.metrics_indexed(glyph, size);
        let extent = uvec2(metrics.width as u32, metrics.height as u32);
        if !is_sane(extent.as_vec2(), size) {
            return None;
        }
        let corner = ivec2(metrics.xmin, -metrics.ymin - metrics.height as i32);
        let thirds = font.rasterize_indexed_subpixel(glyph, size).1;
        Some(Coverage::from_thirds(corner, extent, &thirds, phase))
    }
}

fn features(has_ligatures: bool) -> Vec<Feature> {
    if has_ligatures {
        return Vec::new();
    }
    [b"liga", b"clig"].map(|tag| Feature::new(Tag::new(tag), 0, ..)).into()
}
