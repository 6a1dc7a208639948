//! The last resort for a character: the fonts installed on the machine. They are not looked at
//! until a character is missing from every other font.

use std::cell::{LazyCell, OnceCell};
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use super::face::Face;

thread_local! {
    static INSTALLED: LazyCell<Installed> = const { LazyCell::new(Installed::scan) };
}

struct Installed {
    database: fontdb::Database,
    /// Best first.
    candidates: Vec<Candidate>,
}

struct Candidate {
    id: fontdb::ID,
    characters: OnceCell<Vec<RangeInclusive<u32>>>,
    face: OnceCell<Option<Rc<Face>>>,
}

pub(super) fn face_with(character: char) -> Option<Rc<Face>> {
    INSTALLED.with(|installed| {
        let Installed { database, candidates } = &**installed;
        candidates.iter().filter(|font| font.has(database, character)).find_map(|font| {
            let read = |bytes: &[u8], index| Face::read(Arc::new(bytes.to_vec()), index).ok();
            font.face.get_or_init(|| database.with_face_data(font.id, read)?.map(Rc::new)).clone()
        })
    })
}

impl Installed {
    fn scan() -> Self {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().collect();
        // Plain sans-serif faces sit best beside the bundled font. The name settles ties, so that
        // the choice does not depend on the order of files on disk.
        faces.sort_by_key(|face| {
            let name = face.post_script_name.as_str();
            let slanted = face.style != fontdb::Style::Normal;
            let weight = face.weight.0.abs_diff(400);
            (
                slanted,
                weight,
                name.contains("Mono"),
                !name.contains("Sans"),
                !name.contains("sc-"),
                name,
            )
        });
        let candidate = |id| Candidate { id, characters: OnceCell::new(), face: OnceCell::new() };
        let candidates = faces.iter().map(|face| candidate(face.id)).collect();
        Self { database, candidates }
    }
}

impl Candidate {
    fn has(&self, database: &fontdb::Database, character: char) -> bool {
        let ranges = self.characters.get_or_init(|| {
            database.with_face_data(self.id, outlined_characters).flatten().unwrap_or_default()
        });
        let code = u32::from(character);
        let at = ranges.partition_point(|range| *range.end() < code);
        ranges.get(at).is_some_and(|range| range.contains(&code))
    }
}

/// What a font can draw, as sorted ranges. Bitmap fonts, such as colour emoji, can draw nothing.
fn outlined_characters(bytes: &[u8], index: u32) -> Option<Vec<RangeInclusive<u32>>> {
    let face = ttf_parser::Face::parse(bytes, index).ok()?;
    let tables = face.tables();
    if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
        return None;
    }
    let mut codes = Vec::new();
    for subtable in tables.cmap?.subtables.into_iter().filter(|subtable| subtable.is_unicode()) {
        subtable.codepoints(|code| {
            codes.extend(subtable.glyph_index(code).filter(|glyph| glyph.0 != 0).map(|_| code));
        });
    }
    codes.sort_unstable();
    let runs = codes.chunk_by(|a, b| b - a <= 1);
    runs.map(|run| Some(*run.first()?..=*run.last()?)).collect()
}
