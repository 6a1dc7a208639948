//! A bitmap font: its letters are cut from pictures.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::bmfont::{Description, Letter};
use super::{Raster, Run, RunGlyph, is_sane};
use crate::assets::{File, Pixels};
use crate::error::{Result, invalid};
use crate::geom::{Rect, Vec2};
use crate::text::clusters::is_invisible;
use crate::text::picture::Picture;

const MAX_PAGES: usize = 256;
/// The glyph of a character that the font lacks, unless it has one for that.
const NO_GLYPH: u16 = u16::MAX;
const BRACKETS: [(char, char); 5] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>'), ('«', '»')];

pub(super) struct Sheet {
    base: f32,
    pages: BTreeMap<u32, Page>,
    /// A glyph's id is its place here.
    letters: Vec<Letter>,
    glyphs: FxHashMap<u32, u16>,
    kerning: FxHashMap<(u32, u32), f32>,
}

struct Page {
    pixels: Pixels,
    /// It has light letters on black.
    is_opaque: bool,
}

impl Sheet {
    pub fn load(description: Description, file: &File) -> Result<Self> {
        let Description { base, pages: names, letters, kerning, .. } = description;
        if names.len() > MAX_PAGES || letters.len() >= NO_GLYPH.into() {
            return Err(invalid!("a bitmap font may have {MAX_PAGES} pages and 65,534 characters"));
        }
        let mut pages = BTreeMap::new();
        for (id, name) in names {
            let path = file.path().with_file_name("").join(name);
            let pixels = file.assets().read(path, |page| Pixels::decode(page.bytes()))?;
            let is_opaque = pixels.bytes().chunks_exact(4).all(|pixel| pixel[3] == 255);
            pages.insert(id, Page { pixels, is_opaque });
        }
        for letter in letters.iter().filter(|letter| letter.size.min_element() > 0) {
            let Letter { code, page, corner, size, .. } = *letter;
            let page = pages.get(&page);
            if !page.is_some_and(|page| (corner + size).cmple(page.pixels.size()).all()) {
                return Err(invalid!(
                    "the character with the id {code} lies outside the font's pages"
                ));
            }
        }
        let glyphs = letters.iter().map(|letter| letter.code).zip(0..).collect();
        Ok(Self { base, pages, letters, glyphs, kerning: kerning.into_iter().collect() })
    }

    pub fn has(&self, character: char) -> bool {
        self.glyphs.contains_key(&character.into())
    }

    pub fn shape(&self, run: &Run, glyphs: &mut Vec<RunGlyph>) {
        let mut characters: Vec<_> =
            run.text.char_indices().filter(|&(_, it)| !is_invisible(it)).collect();
        if run.is_rtl {
            characters.reverse();
        }
        let mut previous = None;
        for (byte, character) in characters {
            let code = u32::from(if run.is_rtl { mirrored(character) } else { character });
            let stand_in = if character.is_whitespace() { ' '.into() } else { u32::MAX };
            let id =
                self.glyphs.get(&code).or(self.glyphs.get(&stand_in)).copied().unwrap_or(NO_GLYPH);
            if let (Some(before), Some(glyph)) = (previous.replace(code), glyphs.last_mut()) {
                glyph.advance += self.kerning.get(&(before, code)).unwrap_or(&0.0);
            }
            let advance = self.letters.get(usize::from(id)).map_or(0.0, |letter| letter.advance);
            glyphs.push(RunGlyph { id, byte: byte as u32, advance, offset: Vec2::ZERO });
        }
    }

    pub fn rasterize(&self, glyph: u16, scale: f32, size: f32) -> Option<Raster> {
        let letter = self.letters.get(usize::from(glyph))?;
        let page = self.pages.get(&letter.page)?;
        let corner = (letter.offset - Vec2::Y * self.base) * scale;
        let rect = Rect { min: corner, max: corner + letter.size.as_vec2() * scale };
        if !is_sane(rect.size().ceil(), size) {
            return None;
        }
        let pixel = |x, y| page.ink(letter.corner.x + x, letter.corner.y + y, letter.channels);
        let pixels = Pixels::from_fn(letter.size, pixel).ok()?;
        // Letters with no soft edge are pixel art, which stays crisp when it is enlarged.
        let is_crisp = pixels.bytes().chunks_exact(4).all(|pixel| matches!(pixel[3], 0 | 255));
        Picture::from_pixels(pixels).stretched(rect, is_crisp && scale >= 1.0).map(Raster::Tinted)
    }
}

impl Page {
    fn ink(&self, x: u32, y: u32, channels: u8) -> [u8; 4] {
        let [red, green, blue, alpha] = self.pixels.get(x, y).unwrap_or_default();
        let coverage = match channels {
            1 => blue,
            2 => green,
            4 => red,
            8 => alpha,
            _ if self.is_opaque => red.max(green).max(blue),
            _ => return [red, green, blue, alpha],
        };
        [255, 255, 255, coverage]
    }
}

fn mirrored(character: char) -> char {
    let pairs = BRACKETS.into_iter().flat_map(|(open, close)| [(open, close), (close, open)]);
    pairs.into_iter().find(|&(from, _)| from == character).map_or(character, |(_, to)| to)
}
