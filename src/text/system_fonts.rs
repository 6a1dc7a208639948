//! The last resort for a character: the fonts installed on the machine. They are not looked at
//! until a character is missing from every other font.

mod ranking;

use std::cell::{Cell, LazyCell, OnceCell, RefCell};
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use skrifa::raw::tables::cmap::Cmap;
use skrifa::raw::{FontRef, TableProvider};
use unicode_script::Script;

use self::ranking::{Purpose, rank};
use super::face::{Face, Variant};
use super::family::Family;
use super::language::{HanForms, Language};

use crate::ordered;

thread_local! {
    static INSTALLED: LazyCell<Installed> = const { LazyCell::new(Installed::scan) };
    /// Of the game on this thread, for text that was made with no context at hand.
    static GAME_FORMS: Cell<Option<HanForms>> = const { Cell::new(None) };
}

/// A place among the installed fonts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FontId(usize);

/// What a font is wanted for.
pub(super) struct Need<'a> {
    pub first: char,
    pub script: Script,
    pub is_emoji: bool,
    pub language: Option<&'a Language>,
}

struct Installed {
    database: fontdb::Database,
    fonts: Vec<InstalledFont>,
    /// Best first.
    rankings: RefCell<FxHashMap<Purpose, Rc<[FontId]>>>,
}

struct InstalledFont {
    id: fontdb::ID,
    characters: OnceCell<Vec<RangeInclusive<u32>>>,
    face: OnceCell<Option<Rc<Face>>>,
    /// The other faces of its family that have been asked for.
    siblings: RefCell<Vec<(Variant, FontId)>>,
}

pub(super) fn set_game_language(language: Option<&Language>) {
    GAME_FORMS.set(language.and_then(Language::han_forms));
}

pub(super) fn has(font: FontId, character: char) -> bool {
    INSTALLED.with(|installed| installed.has(font, character))
}

/// Of the fonts with the character that is needed, the best of those that have most of the sentence.
pub(super) fn find(need: &Need, sentence: impl Iterator<Item = char>) -> Option<FontId> {
    let forms = need.language.and_then(Language::han_forms).or(GAME_FORMS.get());
    let purpose = match need.script {
        _ if need.is_emoji => Purpose::Emoji,
        Script::Han => Purpose::Han(forms.unwrap_or(HanForms::Simplified)),
        script => Purpose::Script(script),
    };
    INSTALLED.with(|installed| {
        let ranking = installed.ranking(purpose);
        let mut having =
            ranking.iter().copied().filter(|&font| installed.has(font, need.first)).peekable();
        having.peek()?;
        let sentence: Vec<char> = sentence.collect();
        let mut best: Option<(FontId, usize)> = None;
        for font in having {
            let count =
                sentence.iter().filter(|&&character| installed.has(font, character)).count();
            if best.is_none_or(|(_, most)| count > most) && installed.face(font).is_some() {
                best = Some((font, count));
            }
            if best.is_some_and(|(_, most)| most == sentence.len()) {
                break;
            }
        }
        best.map(|(font, _)| font)
    })
}

/// A font, with the face of its family that is nearest to `wanted`.
pub(super) fn family(font: FontId, wanted: Variant) -> Option<Family> {
    INSTALLED.with(|installed| {
        let mut family = Family::new(installed.face(font)?);
        let sibling = Some(installed.sibling(font, wanted)).filter(|&it| it != font);
        if let Some(face) = sibling.and_then(|sibling| installed.face(sibling)) {
            family.add(face.variant, face);
        }
        Some(family)
    })
}

impl Installed {
    fn scan() -> Self {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let font = |face: &fontdb::FaceInfo| {
            let (characters, loaded, siblings) = Default::default();
            InstalledFont { id: face.id, characters, face: loaded, siblings }
        };
        let fonts = database.faces().map(font).collect();
        Self { database, fonts, rankings: RefCell::default() }
    }

    fn ranking(&self, purpose: Purpose) -> Rc<[FontId]> {
        let mut rankings = self.rankings.borrow_mut();
        let ranking = rankings.entry(purpose).or_insert_with(|| {
            let mut fonts: Vec<_> = self.database.faces().enumerate().collect();
            fonts.sort_by_cached_key(|(_, face)| rank(face, purpose));
            fonts.into_iter().map(|(index, _)| FontId(index)).collect()
        });
        ranking.clone()
    }

    fn has(&self, FontId(index): FontId, character: char) -> bool {
        let font = &self.fonts[index];
        let ranges = font.characters.get_or_init(|| {
            self.database.with_face_data(font.id, drawn_characters).flatten().unwrap_or_default()
        });
        let code = u32::from(character);
        let at = ranges.partition_point(|range| *range.end() < code);
        ranges.get(at).is_some_and(|range| range.contains(&code))
    }

    fn face(&self, FontId(index): FontId) -> Option<Rc<Face>> {
        let font = &self.fonts[index];
        let read = |bytes: &[u8], index| Face::read(Arc::new(bytes.to_vec()), index).ok();
        font.face.get_or_init(|| self.database.with_face_data(font.id, read)?.map(Rc::new)).clone()
    }

    fn sibling(&self, font: FontId, wanted: Variant) -> FontId {
        if wanted == Variant::REGULAR {
            return font;
        }
        let mut siblings = self.fonts[font.0].siblings.borrow_mut();
        if let Some(&(_, known)) = siblings.iter().find(|(variant, _)| *variant == wanted) {
            return known;
        }
        let found = self.query(self.fonts[font.0].id, wanted);
        let index = self.fonts.iter().position(|font| Some(font.id) == found);
        let sibling = index.map_or(font, FontId);
        siblings.push((wanted, sibling));
        sibling
    }

    fn query(&self, like: fontdb::ID, wanted: Variant) -> Option<fontdb::ID> {
        let face = self.database.face(like)?;
        self.database.query(&fontdb::Query {
            families: &[fontdb::Family::Name(&face.families.first()?.0)],
            weight: fontdb::Weight(wanted.weight),
            stretch: face.stretch,
            style: if wanted.is_italic { fontdb::Style::Italic } else { fontdb::Style::Normal },
        })
    }
}

/// What a font can draw, as sorted ranges.
fn drawn_characters(bytes: &[u8], index: u32) -> Option<Vec<RangeInclusive<u32>>> {
    let font = FontRef::from_index(bytes, index).ok()?;
    let has = |tag: &[u8; 4]| font.table_data(skrifa::Tag::new(tag)).is_some();
    // Version 1 of COLR leaves no plain outlines to draw in place of its own.
    let is_unpaintable =
        !cfg!(feature = "emoji") && font.colr().is_ok_and(|it| it.num_base_glyph_records() == 0);
    if is_unpaintable || ![b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"].into_iter().any(has) {
        return None;
    }
    let mut codes = mapped_codes(&font.cmap().ok()?)?;
    ordered::sort(&mut codes);
    let runs = codes.chunk_by(|a, b| b - a <= 1);
    runs.map(|run| Some(*run.first()?..=*run.last()?)).collect()
}

fn mapped_codes(cmap: &Cmap) -> Option<Vec<u32>> {
    let (.., subtable) = cmap.best_subtable()?;
    let mapped = subtable.iter().take(char::MAX as usize).filter(|(_, glyph)| glyph.to_u32() != 0);
    Some(mapped.map(|(code, _)| code).collect())
}
