use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::face::Face;
use super::family::Family;
use super::language::Language;
use crate::Result;
use crate::assets::{Asset, Assets, Handle};

const REGULAR: &[u8] = include_bytes!("../../assets/fonts/Nunito-SemiBold.ttf");
const BOLD: &[u8] = include_bytes!("../../assets/fonts/Nunito-ExtraBold.ttf");

thread_local! {
    static BUNDLED: Font = match (Font::from_bytes(REGULAR), Font::from_bytes(BOLD)) {
        (Ok(regular), Ok(bold)) => regular.with_bold(&bold),
        _ => Font(Rc::new([])),
    };
}

/// A typeface and the chain of those to fall back on. Cloning is cheap.
///
/// As an asset it is a TrueType or OpenType font, which may be variable or in colour, or a BMFont
/// file with its pictures. A character that the whole chain lacks comes from the bundled font, and
/// then from the system's fonts. The default is the bundled Nunito, which covers Latin and Cyrillic.
///
/// ```
/// # use proscenium::prelude::*;
/// fn story_style(cx: &mut Context) -> Result<TextStyle> {
///     let latin: Font = cx.load("serif.ttf")?;
///     let chinese: Font = cx.load("kai.otf")?;
///     Ok(TextStyle::new(18.0).font(latin.with_fallback(&chinese)))
/// }
/// ```
#[derive(Clone, PartialEq)]
pub struct Font(Rc<[Family]>);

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

    pub(crate) fn from_face(face: Rc<Face>) -> Self {
        Self(Rc::new([Family::new(face)]))
    }

    /// A chain of every font that is loaded.
    pub(crate) fn all_in(assets: &Assets) -> Self {
        Self(assets.all::<Face>().into_iter().map(Family::new).collect())
    }

    /// Uses another font for bold text. Without one, bold is made by thickening.
    #[must_use]
    pub fn with_bold(self, bold: &Self) -> Self {
        self.with_first_family(bold, |family, bold| family.set_bold(bold.first().clone()))
    }

    /// Adds another file of the same family, such as its italic or its light. That is used for the
    /// weight and slant that it says it has. Without an italic one, italic is made by slanting.
    #[must_use]
    pub fn with_face(self, face: &Self) -> Self {
        self.with_first_family(face, Family::add_all)
    }

    fn with_first_family(self, other: &Self, change: fn(&mut Family, &Family)) -> Self {
        let mut families = self.0.to_vec();
        if let (Some(first), Some(other)) = (families.first_mut(), other.0.first()) {
            change(first, other);
        }
        Self(families.into())
    }

    /// Adds a font to try for characters that this one and its earlier fallbacks lack.
    #[must_use]
    pub fn with_fallback(self, fallback: &Self) -> Self {
        Self(self.0.iter().chain(fallback.0.iter()).cloned().collect())
    }

    /// Adds a fallback that comes before the others in one language, and after them in the rest.
    /// Chinese and Japanese need that, since they draw many of the same characters differently.
    #[must_use]
    pub fn with_fallback_for(self, language: &str, fallback: &Self) -> Self {
        let mut added = fallback.0.to_vec();
        for family in &mut added {
            family.language = Some(Language::new(language));
        }
        self.with_fallback(&Self(added.into()))
    }

    pub(super) fn baseline_drop(&self) -> f32 {
        self.0.first().map_or(0.35, |family| family.first().baseline_drop)
    }

    pub(super) fn families(&self) -> &[Family] {
        &self.0
    }
}

impl Asset for Font {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        let Handle(face) = assets.cached(path, Face::load)?;
        Ok(Self::from_face(face))
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} faces)", self.0.len())
    }
}
