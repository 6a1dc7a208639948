//! Makes a sheet of an Aseprite file's frames, tags and slices.

use super::json::MAX_CLIP_FRAMES;
use super::{Contents, SpriteSheet};
use crate::anim::Clip;
use crate::assets::aseprite::{Document, SliceKey, Tag};
use crate::assets::{File, Image};
use crate::error::{Result, invalid};
use crate::geom::{Rect, Vec2};
use crate::scene::Sprite;

/// A named rectangle of an Aseprite file. See [`SpriteSheet::slice`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slice {
    /// What the frame shows there.
    pub image: Image,
    /// Where it lies in the frame, from the top left corner.
    pub bounds: Rect,
    /// The middle part of a nine-slice, within the slice.
    pub center: Option<Rect>,
    /// Its pivot, within the slice.
    pub pivot: Option<Vec2>,
}

impl SpriteSheet {
    /// A slice of an Aseprite file as it is on one frame: for a hit box, an icon, or a
    /// [`NineSlice`](crate::ui::NineSlice::from_slice).
    pub fn slice(&self, name: &str, frame: usize) -> Result<Slice> {
        let names = self.0.slices.iter().map(|(name, _)| name);
        let unknown = || invalid!("the sheet has no slice `{name}`").suggesting(name, names);
        let (_, keys) =
            self.0.slices.iter().find(|(known, _)| known == name).ok_or_else(unknown)?;
        let key = key_at(keys, frame)
            .ok_or_else(|| invalid!("the slice `{name}` is not on frame {frame}"))?;
        let whole = self.frame(frame)?.image().clone();
        let [min, max] = [key.bounds.min, key.bounds.max]
            .map(|at| at.clamp(Vec2::ZERO, whole.size()).as_uvec2());
        let image = whole.region(min, max.saturating_sub(min))?;
        Ok(Slice { image, bounds: key.bounds, center: key.center, pivot: key.pivot })
    }
}

/// A key holds from its frame until the next. One of no size takes the slice away.
fn key_at(keys: &[SliceKey], frame: usize) -> Option<&SliceKey> {
    keys[..keys.partition_point(|key| key.frame <= frame)]
        .last()
        .filter(|key| !key.bounds.is_empty())
}

pub(super) fn read(file: &File) -> Result<Contents> {
    let document = Document::read(file.bytes())?;
    // As an asset of its own, the picture changes in place when the file is saved.
    let image = file.assets().load::<Image>(format!("{}#{}*", file.path().display(), file.part()));
    let image = image.map_err(crate::Error::without_file)?;
    let has_pivot = |keys: &&Vec<SliceKey>| keys.iter().any(|key| key.pivot.is_some());
    let pivots = document.slices.iter().map(|(_, keys)| keys).find(has_pivot);

    let mut contents =
        Contents { warnings: document.warnings.iter().cloned().collect(), ..Contents::default() };
    for (number, frame) in document.frames.iter().enumerate() {
        let key = pivots.and_then(|keys| key_at(keys, number));
        let origin = key.and_then(|key| Some(key.bounds.min + key.pivot?)).unwrap_or_default();
        let bounds = Rect::from_size(document.size.as_vec2()).translated(-origin);
        let picture = image.region(document.corner_of(number), document.size)?;
        contents.frames.push(Sprite::packed(picture, false, bounds, bounds));
        contents.durations.push(frame.duration);
    }
    if document.tags.iter().map(|tag| tag.frames.len()).sum::<usize>() > MAX_CLIP_FRAMES {
        return Err(invalid!("the tags are past the limit of {MAX_CLIP_FRAMES} frames in all"));
    }
    for tag in &document.tags {
        let clip = clip_of(tag, &contents);
        contents.add_clip(&tag.name, clip)?;
    }
    Ok(Contents { slices: document.slices, ..contents })
}

fn clip_of(tag: &Tag, sheet: &Contents) -> Clip {
    let frames = tag.frames.clone().filter_map(|index| Some((index, *sheet.durations.get(index)?)));
    let clip = if tag.is_reversed { Clip::timed(frames.rev()) } else { Clip::timed(frames) };
    let clip = if tag.is_ping_pong { clip.ping_pong() } else { clip };
    if tag.repeats > 0 { clip.times(tag.repeats.into()) } else { clip }
}
