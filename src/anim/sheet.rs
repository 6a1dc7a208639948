#[cfg(feature = "aseprite")]
mod aseprite;
mod json;
mod numbering;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

#[cfg(feature = "aseprite")]
pub use self::aseprite::Slice;
use super::Clip;
#[cfg(feature = "tools")]
use crate::assets::Renewal;
use crate::assets::{Asset, Assets, File, Image};
use crate::error::{Result, invalid};
use crate::geom::{UVec2, Vec2};
use crate::scene::Sprite;
use crate::time::Duration;

/// How long a frame lasts where its file does not say.
const DEFAULT_FRAME_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Default)]
struct Contents {
    frames: Vec<Sprite>,
    durations: Vec<Duration>,
    names: BTreeMap<String, usize>,
    clips: Vec<(String, Clip)>,
    #[cfg(feature = "aseprite")]
    slices: Vec<(String, Vec<crate::assets::aseprite::SliceKey>)>,
    warnings: Vec<String>,
    /// The sheet that it was made from and how, so that this can be done again after a reload.
    origin: Option<(SpriteSheet, Edit)>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
enum Edit {
    Pivot(Vec2),
    Clip(String, Clip),
}

/// The frames of a sprite, and its named animations, which are called *clips*. Cloning is cheap.
///
/// Load one from Aseprite's or TexturePacker's JSON, or cut one from a grid. With the feature `aseprite`,
/// `hero.aseprite` loads as it is, and `hero.aseprite#Hair` is one layer or group of it.
///
/// ```
/// # use proscenium::prelude::*;
/// # let image = Image::new(Pixels::from_fn((96, 24), |_, _| [255; 4])?)?;
/// let walk = Clip::new(0..4, secs(0.1));
/// let attack = Clip::new(4..6, secs(0.08)).times(1);
/// let sheet = SpriteSheet::grid(&image, (16, 24))?
///     .with_clip("walk", walk)?
///     .with_clip("attack", attack)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SpriteSheet(Rc<Contents>);

impl SpriteSheet {
    /// A sheet of any frames, with no clips yet.
    pub fn new(frames: impl IntoIterator<Item: Into<Sprite>>) -> Self {
        let frames: Vec<_> = frames.into_iter().map(Into::into).collect();
        let durations = vec![DEFAULT_FRAME_TIME; frames.len()];
        Self(Rc::new(Contents { frames, durations, ..Contents::default() }))
    }

    /// A sheet of an image's cells, row by row.
    pub fn grid(image: &Image, cell: impl Into<UVec2>) -> Result<Self> {
        image.cells(cell).map(Self::new)
    }

    /// Puts every frame's origin at a fraction of its size: see [`Sprite::pivot`].
    pub fn pivot(mut self, fraction: impl Into<Vec2>) -> Self {
        let fraction = fraction.into();
        for frame in &mut self.edit(Edit::Pivot(fraction)).frames {
            *frame = frame.clone().pivot(fraction);
        }
        self
    }

    /// Adds or replaces a clip. Clips named like `walk_south` and `walk_east` play as `walk`, in the
    /// direction that the sprite faces.
    pub fn with_clip(mut self, name: &str, clip: Clip) -> Result<Self> {
        let contents = self.edit(Edit::Clip(name.into(), clip.clone()));
        contents.clips.retain(|(known, _)| known != name);
        contents.add_clip(name, clip)?;
        Ok(self)
    }

    /// Its frames, in the file's order.
    #[inline]
    pub fn frames(&self) -> &[Sprite] {
        &self.0.frames
    }

    /// A frame by its index.
    pub fn frame(&self, index: usize) -> Result<Sprite> {
        let missing =
            || invalid!("there is no frame {index} in a sheet of {}", self.0.frames.len());
        self.0.frames.get(index).cloned().ok_or_else(missing)
    }

    /// A frame by its name in the file, or else the first frame of the clip with that name.
    pub fn frame_named(&self, name: &str) -> Result<Sprite> {
        let index = self.0.names.get(name).or_else(|| self.clip(name)?.frames.first());
        let unknown = || {
            let frames = self.0.names.keys().map(String::as_str);
            let known = frames.chain(self.clips().map(|(name, _)| name));
            invalid!("the sheet has no frame or clip named `{name}`").suggesting(name, known)
        };
        self.frame(*index.ok_or_else(unknown)?)
    }

    /// A clip by its name.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips().find(|(known, _)| *known == name).map(|(_, clip)| clip)
    }

    /// Its clips, in the file's order.
    pub fn clips(&self) -> impl Iterator<Item = (&str, &Clip)> + Clone {
        self.0.clips.iter().map(|(name, clip)| (name.as_str(), clip))
    }

    /// What was wrong in its file, and was worked round. Each has been logged too.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    fn edit(&mut self, edit: Edit) -> &mut Contents {
        // Only the cache holds weak references, so this tells a loaded sheet from one made in code.
        let is_loaded = Rc::weak_count(&self.0) > 0 || self.0.origin.is_some();
        let origin = (cfg!(feature = "tools") && is_loaded).then(|| (self.clone(), edit));
        let contents = Rc::make_mut(&mut self.0);
        contents.origin = origin;
        contents
    }

    /// The same sheet from its file as that is now, if the file has changed.
    #[cfg(feature = "tools")]
    pub(crate) fn renewed(&self, renewal: &Renewal) -> Result<Option<Self>> {
        let Some((base, edit)) = &self.0.origin else {
            return renewal.of(&self.0, |new: &Self| &new.0);
        };
        let redo = |base: Self| match edit.clone() {
            Edit::Pivot(fraction) => Ok(base.pivot(fraction)),
            Edit::Clip(name, clip) => base.with_clip(&name, clip),
        };
        base.renewed(renewal)?.map(redo).transpose()
    }

    #[inline]
    pub(super) fn clip_at(&self, index: usize) -> Option<&Clip> {
        self.0.clips.get(index).map(|(_, clip)| clip)
    }

    /// A looping clip of every frame, with the file's durations.
    pub fn whole_clip(&self) -> Clip {
        Clip::timed(self.0.durations.iter().copied().enumerate())
    }
}

impl Contents {
    fn add_clip(&mut self, name: &str, clip: Clip) -> Result<()> {
        clip.timing.check().map_err(|cause| invalid!("clip `{name}`: {cause}"))?;
        let count = self.frames.len();
        if let Some(frame) = clip.frames.iter().find(|&&frame| frame >= count) {
            return Err(invalid!("clip `{name}`: there is no frame {frame} in a sheet of {count}"));
        }
        self.clips.push((name.into(), clip));
        Ok(())
    }
}

impl Asset for SpriteSheet {
    fn load(assets: &Assets, path: &Path) -> Result<Self> {
        let read = |file: &File| match file.is_aseprite() {
            false => json::read(file),
            #[cfg(feature = "aseprite")]
            true => aseprite::read(file),
            #[cfg(not(feature = "aseprite"))]
            true => Err(invalid!("reading it needs Proscenium's feature `aseprite`")),
        };
        Ok(Self(assets.cached(path, read)?.0))
    }
}
