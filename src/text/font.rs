use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::face::Face;
use super::system_fonts;
use crate::Result;
use crate::assets::{Asset, Assets, Handle};

const REGULAR: &[u8] = include_bytes!("../../assets/fonts/Nunito-SemiBold.ttf");
const BOLD: &[u8] = include_bytes!("../../assets/fonts/Nunito-ExtraBold.ttf");

thread_local! {
    static BUNDLED: Font = {
        let face = |bytes: &'static [u8]| Face::read(Arc::new(bytes), 0).ok().map(Rc::new);
        let family = face(REGULAR).map(|regular| Family { regular, bold: face(BOLD) });
        Font(family.into_iter().collect())
    };
}

#[derive(Clone)]
struct Family {
    regular: Rc<Face>,
    bold: Option<Rc<Face>>,
}

/// A typeface and the chain of those to fall back on. Cloning is cheap.
///
/// A character that the whole chain lacks comes from the bundled font, and then from the system's
/// fonts. The default is the bundled Nunito, which covers Latin and Cyrillic.
#[derive(Clone)]
pub struct Font(Rc<[Family]>);

/// The face that draws a character.
pub(super) struct Choice {
    pub face: Rc<Face>,
    /// Bold was asked for, and this face is not.
    pub thicken: bool,
}

impl Default for Font {
    fn default() -> Self {
        BUNDLED.with(Self::clone)
    }
}

impl Font {
    /// Reads a TrueType or OpenType font, or the first in a collection.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::from_collection(bytes, 0)
    }

    /// Reads one font of a collection (`.ttc`).
    pub fn from_collection(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        index: u32,
    ) -> Result<Self> {
        Face::read(Arc::new(bytes), index).map(Rc::new).map(Self::from_face)
    }

    fn from_face(regular: Rc<Face>) -> Self {
        Self(Rc::new([Family { regular, bold: None }]))
    }

    /// Uses another font for bold text. Without one, bold is made by thickening.
    #[must_use]
    pub fn with_bold(self, bold: &Self) -> Self {
        let mut families = self.0.to_vec();
        if let (Some(first), Some(bold)) = (families.first_mut(), bold.0.first()) {
            first.bold = Some(bold.regular.clone());
        }
        Self(families.into())
    }

    /// Adds a font to try for characters that this one and its earlier fallbacks lack.
    #[must_use]
    pub fn with_fallback(self, fallback: &Self) -> Self {
        Self(self.0.iter().chain(fallback.0.iter()).cloned().collect())
    }

    pub(super) fn baseline_drop(&self) -> f32 {
        self.0.first().map_or(0.35, |family| family.regular.baseline_drop)
    }

    /// The first face with all of a grapheme, or failing that with its first character.
    pub(super) fn choose(&self, grapheme: &str, bold: bool) -> Option<Choice> {
        let bundled = Self::default();
        let mut chain = self.0.iter().chain(bundled.0.iter());
        let first = grapheme.chars().next()?;
        let system = || Some(Family { regular: system_fonts::face_with(first)?, bold: None });
        let family = (chain.clone().find(|family| grapheme.chars().all(|c| family.regular.has(c))))
            .or_else(|| chain.find(|family| family.regular.has(first)))
            .cloned()
            .or_else(system)
            .or_else(|| self.0.first().cloned())?;
        Some(match family.bold.filter(|face| bold && face.has(first)) {
            Some(face) => Choice { face, thicken: false },
            None => Choice { face: family.regular, thicken: bold },
        })
    }
}

impl Asset for Font {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        let Handle(face) = assets.cached(path, |file| Face::read(file.shared_bytes(), 0))?;
        Ok(Self::from_face(face))
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        let ids = |family: &Family| (family.regular.id, family.bold.as_ref().map(|face| face.id));
        self.0.iter().map(ids).eq(other.0.iter().map(ids))
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} faces)", self.0.len())
    }
}
