//! One typeface at one weight: how it shapes text, and what its glyphs look like.

mod bmfont;
#[cfg(feature = "emoji")]
mod colr;
mod opentype;
mod outline;
mod sheet;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use unicode_script::Script;

use self::opentype::OpenType;
use self::sheet::Sheet;
use super::coverage::Coverage;
use super::language::Language;
use super::picture::Picture;
use crate::assets::{Bytes, File};
use crate::error::{Result, invalid};
use crate::geom::Vec2;

/// How far from its origin a glyph may reach, in ems. Only a broken font goes further.
const MAX_REACH: f32 = 8.0;
/// A variable font's weights are rounded to this, so that a tween makes few instances of it.
const WEIGHT_STEP: u16 = 10;

/// What tells the faces of one family apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub weight: u16,
    pub is_italic: bool,
}

impl Variant {
    pub const REGULAR: Self = Self { weight: 400, is_italic: false };
    pub const BOLD: Self = Self { weight: 700, is_italic: false };

    pub fn is_bold(self) -> bool {
        self.weight >= 600
    }
}

pub(crate) struct Face {
    pub id: u32,
    pub units_per_em: f32,
    /// How far the baseline lies below the middle of a line, in ems.
    pub baseline_drop: f32,
    pub variant: Variant,
    /// It has glyphs with colours of their own, as emoji are.
    pub is_color: bool,
    /// One bit for each ASCII character that it has.
    ascii: u128,
    source: Source,
    /// Of a variable font, by what was asked for.
    instances: RefCell<Vec<(Variant, Rc<Face>)>>,
}

enum Source {
    OpenType(OpenType),
    Sheet(Sheet),
}

/// Text of one script and direction, to shape in one face.
pub(super) struct Run<'a> {
    pub text: &'a str,
    /// What stands on each side, which decides how its first and last letters join.
    pub context: (&'a str, &'a str),
    pub script: Option<Script>,
    pub language: Option<&'a Language>,
    pub is_rtl: bool,
    pub has_ligatures: bool,
}

/// A glyph of a run, in font units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RunGlyph {
    pub id: u16,
    /// The offset in the run of the first character that it stands for.
    pub byte: u32,
    pub advance: f32,
    /// With y up.
    pub offset: Vec2,
}

/// Where a run is shaped. Its memory serves one run after another.
#[derive(Default)]
pub(super) struct ShapeBuffer {
    harfrust: harfrust::Buffer,
    /// From left to right.
    pub glyphs: Vec<RunGlyph>,
}

pub(super) enum Raster {
    Mask(Coverage),
    /// To multiply by the colour of the text.
    Tinted(Picture),
    Color(Picture),
}

impl Face {
    pub(super) fn read(bytes: Bytes, index: u32) -> Result<Self> {
        if bmfont::is_bmfont((*bytes).as_ref()) {
            return Err(invalid!(
                "a BMFont has pictures beside it, so it must be loaded as an asset"
            ));
        }
        OpenType::read(bytes, index).map(Self::from_opentype)
    }

    pub(super) fn load(file: &File) -> Result<Self> {
        let is_named_so = file.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("fnt"));
        let is_bmfont = bmfont::is_bmfont(file.bytes());
        if !is_bmfont {
            let other = OpenType::read(file.shared_bytes(), 0).map(Self::from_opentype);
            let refusal = || invalid!("not a BMFont file in text, XML or binary form");
            return other.map_err(|error| if is_named_so { refusal() } else { error });
        }
        let description = bmfont::Description::read(file.bytes())?;
        let (size, variant) = (description.size, description.variant);
        let drop = (description.base - description.line_height / 2.0) / size;
        Ok(Self::new(Source::Sheet(Sheet::load(description, file)?), size, drop, variant))
    }

    fn from_opentype(font: OpenType) -> Self {
        let (units, drop, variant) = (font.units_per_em(), font.baseline_drop(), font.variant);
        Self {
            is_color: font.is_color(),
            ..Self::new(Source::OpenType(font), units, drop, variant)
        }
    }

    fn new(source: Source, units_per_em: f32, baseline_drop: f32, variant: Variant) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let codes = (0..128_u8).filter(|&code| source.has(code.into()));
        Self {
            id: COUNT.fetch_add(1, Ordering::Relaxed),
            units_per_em,
            baseline_drop,
            variant,
            is_color: false,
            ascii: codes.map(|code| 1 << code).sum(),
            source,
            instances: RefCell::default(),
        }
    }

    #[inline]
    pub fn has(&self, character: char) -> bool {
        if character.is_ascii() {
            self.ascii & (1 << u32::from(character)) != 0
        } else {
            self.source.has(character)
        }
    }

    /// Whether it has glyphs that are pictures, which take no position within a pixel.
    #[inline]
    pub fn has_pictures(&self) -> bool {
        self.is_color || matches!(self.source, Source::Sheet(_))
    }

    /// Whether shaping gave this glyph for want of a better.
    pub(super) fn is_stand_in(&self, glyph: u16) -> bool {
        glyph == 0 && matches!(self.source, Source::OpenType(_))
    }

    /// As near to `wanted` as its axes go. A font that is not variable is itself.
    pub(super) fn varied(self: &Rc<Self>, wanted: Variant) -> Rc<Self> {
        let font = match &self.source {
            Source::OpenType(font) if font.is_variable => font,
            _ => return self.clone(),
        };
        let weight = (wanted.weight + WEIGHT_STEP / 2) / WEIGHT_STEP * WEIGHT_STEP;
        let wanted = Variant { weight, ..wanted };
        let mut instances = self.instances.borrow_mut();
        if let Some((_, known)) = instances.iter().find(|(variant, _)| *variant == wanted) {
            return known.clone();
        }
        let instance = Rc::new(Self::from_opentype(font.instance(wanted)));
        instances.push((wanted, instance.clone()));
        instance
    }

    pub(super) fn shape(&self, run: &Run, buffer: &mut ShapeBuffer) {
        buffer.glyphs.clear();
        match &self.source {
            Source::OpenType(font) => font.shape(run, buffer),
            Source::Sheet(sheet) => sheet.shape(run, &mut buffer.glyphs),
        }
    }

    /// Draws a glyph at `size` pixels to the em, shifted right by `phase` parts of a pixel.
    pub(super) fn rasterize(&self, glyph: u16, size: f32, phase: u8) -> Option<Raster> {
        match &self.source {
            Source::OpenType(font) => font.rasterize(glyph, size, phase),
            Source::Sheet(sheet) => sheet.rasterize(glyph, size / self.units_per_em, size),
        }
    }
}

impl Source {
    fn has(&self, character: char) -> bool {
        match self {
            Self::OpenType(font) => font.has(character),
            Self::Sheet(sheet) => sheet.has(character),
        }
    }
}

/// Whether a glyph of this many pixels each way is worth drawing at `size` pixels to the em.
fn is_sane(extent: Vec2, size: f32) -> bool {
    let sane = 1.0..=MAX_REACH * size + 2.0;
    sane.contains(&extent.x) && sane.contains(&extent.y)
}
